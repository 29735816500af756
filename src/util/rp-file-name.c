#include "util/rp-file-name.h"

#include "platform/rp-files.h"
#include "util/rp-text.h"

/* Leaves room for the rest within the 255 bytes of a file name. */
#define MAX_STEM_SIZE 180

char *
rp_file_name_from_text (const char *text)
{
  char *name = g_strdelimit (rp_text_printable (text), "/\\:?*<>|\"", '_');

  if (strlen (name) > MAX_STEM_SIZE)
    *g_utf8_prev_char (name + MAX_STEM_SIZE + 1) = '\0';
  if (g_strstrip (name)[0] == '.' || name[0] == '-')
    name[0] = '_';

  /* Windows takes these for its devices, whatever suffix follows. */
  if (g_regex_match_simple ("^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\\.|$)", name, G_REGEX_CASELESS,
                            0))
    {
      g_autofree char *reserved = name;

      return g_strconcat ("_", reserved, NULL);
    }

  return name;
}

char *
rp_file_dup_free_path (const char *folder, const char *stem, const char *extension,
                       GHashTable *taken)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = number == 1 ? g_strconcat (stem, ".", extension, NULL)
                                          : g_strdup_printf ("%s (%u).%s", stem, number, extension);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS)
          && (taken == NULL || !g_hash_table_contains (taken, path)))
        return g_steal_pointer (&path);
    }
}

char *
rp_file_dup_sibling_path (const char *path, const char *remark)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  const char *dot = strrchr (name, '.');
  gsize length = dot != NULL ? (gsize) (dot - name) : strlen (name);
  g_autofree char *stem = NULL;

  if (length > MAX_STEM_SIZE)
    for (length = MAX_STEM_SIZE; length > 0 && (name[length] & 0xc0) == 0x80;)
      length--;

  stem = g_strdup_printf ("%.*s (%s)", (int) length, name, remark);
  return rp_file_dup_free_path (folder, stem, dot != NULL ? dot + 1 : "bak", NULL);
}

static char *
find_child (const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename (folder, name, NULL);
  g_autofree char *wanted = NULL;
  g_autoptr (GDir) listing = NULL;
  const char *entry;

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&exact);

  wanted = rp_text_fold_case (name);
  listing = g_dir_open (folder, 0, NULL);
  while (listing != NULL && (entry = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *folded = rp_text_fold_case (entry);

      if (g_str_equal (folded, wanted))
        return g_build_filename (folder, entry, NULL);
    }

  return NULL;
}

char *
rp_file_find_in_any_case (const char *folder, const char *relative)
{
  g_auto (GStrv) names = g_strsplit_set (relative, "/\\", -1);
  char *path = g_strdup (folder);

  for (char **name = names; *name != NULL && path != NULL; name++)
    {
      g_autofree char *parent = path;

      path = find_child (parent, *name);
    }

  return path;
}

gboolean
rp_file_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

char *
rp_file_dup_relative (const char *path, const char *folder)
{
  g_autofree char *target = rp_file_resolve (path);
  g_autofree char *common = rp_file_resolve (folder);
  g_autoptr (GString) way = g_string_new (NULL);
  const char *rest;

  while (!rp_file_is_within (target, common))
    {
      g_autofree char *child = g_steal_pointer (&common);

      common = g_path_get_dirname (child);
      if (g_str_equal (common, child))
        return g_steal_pointer (&target);
      g_string_append (way, "../");
    }

  rest = target + strlen (common);
  return g_strdelimit (g_strconcat (way->str, rest + G_IS_DIR_SEPARATOR (*rest), NULL),
                       G_DIR_SEPARATOR_S, '/');
}
