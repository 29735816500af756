#include "model/strip/rp-strip-files.h"

#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-chart.h"
#include "model/chart/rp-zipped-level.h"
#include "util/rp-file.h"

struct _RpStripFiles
{
  char *source_path;
  char *folder;
  gboolean is_moved;
  char *home_name;
  char *zip_stem; /* NULL unless the source is zipped */
  RpChartFiles *level_files;
  GHashTable *names;  /* each name in the source, to the new one or to NULL */
  GHashTable *copies; /* the path of each copy, to its file's */
};

/* The stem of `name`, with each of its parts made fit for any system. */
static char *
dup_safe_stem (const char *name)
{
  g_autofree char *stem = g_strndup (name, strrchr (name, '.') - name);
  g_auto (GStrv) parts = g_strsplit (stem, "/", -1);

  for (char **part = parts; *part != NULL; part++)
    {
      g_autofree char *unsafe = *part;

      *part = rp_file_name_from_text (unsafe);
    }

  return g_strjoinv ("/", parts);
}

RpStripFiles *
rp_strip_files_new (const char *source_path, const char *new_path)
{
  RpStripFiles *self = g_new (RpStripFiles, 1);
  g_autofree char *old_folder = g_path_get_dirname (source_path);
  g_autofree char *home = rp_file_resolve (g_get_home_dir ());
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (source_path);
  g_autofree char *zip_name = zip_path != NULL ? g_filename_display_basename (zip_path) : NULL;

  self->source_path = g_strdup (source_path);
  self->folder = g_path_get_dirname (new_path);
  self->is_moved = !rp_file_is_same (old_folder, self->folder);
  self->home_name = g_path_get_basename (home);
  self->zip_stem = zip_name != NULL ? dup_safe_stem (zip_name) : NULL;
  self->level_files = rp_chart_files_new (self->source_path, NULL);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
rp_strip_files_free (RpStripFiles *self)
{
  rp_chart_files_free (self->level_files);
  g_free (self->source_path);
  g_free (self->folder);
  g_free (self->home_name);
  g_free (self->zip_stem);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->copies);
  g_free (self);
}

/* Removable drives are mounted below the user's name too. */
static gboolean
tells_user (const RpStripFiles *self, const char *way)
{
  g_auto (GStrv) parts = g_strsplit_set (way, "/\\", -1);

  for (char **folder = parts; folder[0] != NULL && folder[1] != NULL; folder++)
    if (g_str_equal (*folder, self->home_name) || g_str_equal (*folder, g_get_user_name ()))
      return TRUE;

  return FALSE;
}

static char *
dup_last_part (const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');

  return g_path_get_basename (slashed);
}

static gboolean
is_copy_of (const char *path, const char *file)
{
  g_autoptr (GBytes) present = rp_file_read (path, RP_CHART_MAX_SIZE, NULL);
  g_autoptr (GBytes) wanted = present != NULL ? rp_file_read (file, RP_CHART_MAX_SIZE, NULL) : NULL;

  return wanted != NULL && g_bytes_equal (present, wanted);
}

/* Returns the copy's name. One from an earlier time will do. */
static char *
plan_copy (RpStripFiles *self, const char *file, const char *name)
{
  const char *extension = strrchr (name, '.');

  for (guint number = 1;; number++)
    {
      g_autofree char *copy =
        number == 1
          ? g_strdup (name)
          : g_strdup_printf ("%.*s (%u)%s", (int) (extension - name), name, number, extension);
      g_autofree char *path = g_build_filename (self->folder, copy, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS) && !g_hash_table_contains (self->copies, path))
        g_hash_table_insert (self->copies, g_strdup (path), g_strdup (file));
      if (g_strcmp0 (g_hash_table_lookup (self->copies, path), file) == 0
          || is_copy_of (path, file))
        return g_steal_pointer (&copy);
    }
}

static gboolean
is_level_file (const char *name)
{
  return g_regex_match_simple ("\\.(?:" RP_CHART_FILE_EXTENSIONS ")$", name,
                               G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* A chart is anyone's text, and may name any file of the user's. */
static gboolean
may_be_copied (const RpStripFiles *self, const char *file)
{
  g_autofree char *folder = g_path_get_dirname (self->source_path);
  g_autofree char *way = rp_file_dup_relative (file, folder);
  g_autofree char *found = rp_chart_files_find (self->level_files, way);

  return found != NULL && is_level_file (file);
}

/* Nothing can refer to a file in a zip. A level may have thousands, so their copies get a folder.
 */
static char *
find_zipped_name (RpStripFiles *self, const char *name)
{
  g_autofree char *file =
    is_level_file (name) ? rp_chart_files_find (self->level_files, name) : NULL;
  g_autofree char *tidy = NULL, *stem = NULL, *copy = NULL;

  if (file == NULL)
    return NULL;

  if ((tidy = rp_chart_tidy_file_name (name)) == NULL)
    tidy = dup_last_part (name);
  stem = dup_safe_stem (tidy);
  copy = g_strconcat (self->zip_stem, " files/", stem, strrchr (tidy, '.'), NULL);
  return plan_copy (self, file, copy);
}

static char *
find_name (RpStripFiles *self, const char *name)
{
  g_autofree char *file = NULL, *way = NULL, *own_name = NULL;

  if (self->zip_stem != NULL)
    return find_zipped_name (self, name);
  if (!self->is_moved && !tells_user (self, name))
    return NULL;

  file = g_path_is_absolute (name) && g_file_test (name, G_FILE_TEST_IS_REGULAR)
           ? g_strdup (name)
           : rp_chart_find_file (self->source_path, name);
  if (file == NULL)
    return tells_user (self, name) ? dup_last_part (name) : NULL;

  way = rp_file_dup_relative (file, self->folder);
  if (!tells_user (self, way))
    return g_steal_pointer (&way);

  own_name = g_path_get_basename (file);
  return may_be_copied (self, file) ? plan_copy (self, file, own_name) : dup_last_part (name);
}

const char *
rp_strip_files_rename (RpStripFiles *self, const char *name)
{
  if (!g_hash_table_contains (self->names, name))
    g_hash_table_insert (self->names, g_strdup (name), find_name (self, name));

  return g_hash_table_lookup (self->names, name);
}

gboolean
rp_strip_files_copy (RpStripFiles *self, GError **error)
{
  GHashTableIter iter;
  gpointer path, file;

  if (!rp_chart_files_check (self->level_files, error))
    return rp_file_prefix_error (error, self->source_path);

  g_hash_table_iter_init (&iter, self->copies);
  while (g_hash_table_iter_next (&iter, &path, &file))
    {
      g_autoptr (GBytes) contents = rp_file_read (file, RP_CHART_MAX_SIZE, error);

      if (contents == NULL || !rp_file_make_parent (path, error)
          || !rp_file_publish (path, contents, FALSE, error))
        return rp_file_prefix_error (error, contents == NULL ? file : path);
    }

  return TRUE;
}
