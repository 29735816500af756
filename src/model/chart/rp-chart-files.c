#include "model/chart/rp-chart-files.h"

#include <string.h>

static char *
fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

static char *
find_entry (const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename (folder, name, NULL);
  g_autofree char *wanted = fold (name);
  g_autoptr (GDir) dir = NULL;
  const char *entry;

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&exact);

  dir = g_dir_open (folder, 0, NULL);
  while (dir != NULL && (entry = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *folded = fold (entry);

      if (g_str_equal (folded, wanted))
        return g_build_filename (folder, entry, NULL);
    }

  return NULL;
}

char *
rp_chart_find_file (const char *chart_path, const char *name)
{
  g_auto (GStrv) parts = g_strsplit_set (name, "/\\", -1);
  g_autofree char *path = g_path_get_dirname (chart_path);

  for (char **part = parts; *part != NULL && path != NULL; part++)
    {
      g_autofree char *folder = g_steal_pointer (&path);

      path = find_entry (folder, *part);
    }

  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path)
                                                                    : NULL;
}

char *
rp_chart_find_song (const char *chart_path, const char *name)
{
  static const char *const extensions[] = { "ogg", "mp3", "wav", "flac" };
  const char *dot = strrchr (name, '.');
  char *path = rp_chart_find_file (chart_path, name);

  for (guint i = 0; path == NULL && dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *other = g_strdup_printf ("%.*s.%s", (int) (dot - name), name, extensions[i]);

      path = rp_chart_find_file (chart_path, other);
    }

  return path;
}
