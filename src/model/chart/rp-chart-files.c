#include "model/chart/rp-chart-files.h"

#include "model/chart/rp-chart.h"
#include "model/chart/rp-zipped-level.h"
#include "util/rp-file-name.h"
#include "util/rp-file.h"

#define MAX_NAME_LENGTH 1024
#define BORROWED_FOLDER "reprise-borrowed"
#define MISSING_FOLDER "reprise-missing"
#define ASSET_PATTERN                                                                              \
  "\"[^\"\\n]{1," G_STRINGIFY (MAX_NAME_LENGTH) "}\\.(?:" RP_CHART_FILE_EXTENSIONS ")\""

struct _RpChartFiles
{
  const char *chart_path;
  GCancellable *cancellable;
  char *own_folder;         /* NULL for a chart in a zip */
  GHashTable *read_folders; /* whose charts have been looked through */
  GHashTable *lent_files;   /* that those charts name below their own folder */
  RpZippedLevel *zipped;
  GError *error;
};

char *
rp_chart_find_file (const char *chart_path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (chart_path);
  g_autofree char *path = rp_file_find_in_any_case (folder, name);

  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path)
                                                                    : NULL;
}

char *
rp_chart_files_find_song (RpChartFiles *files, const char *name)
{
  static const char *const extensions[] = { "ogg", "mp3", "wav", "flac" };
  const char *dot = strrchr (name, '.');
  char *path = rp_chart_files_find (files, name);

  for (guint i = 0; path == NULL && dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *other = g_strdup_printf ("%.*s.%s", (int) (dot - name), name, extensions[i]);

      path = rp_chart_files_find (files, other);
    }

  return path;
}

char *
rp_chart_find_song (const char *chart_path, const char *name, GError **error)
{
  g_autoptr (RpChartFiles) files = rp_chart_files_new (chart_path, NULL);
  char *path = rp_chart_files_find_song (files, name);

  if (path == NULL)
    rp_chart_files_check (files, error);
  return path;
}

GArray *
rp_chart_find_file_names (GBytes *chart)
{
  g_autoptr (GRegex) asset = g_regex_new (ASSET_PATTERN, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *names = g_array_new (FALSE, FALSE, sizeof (RpSpan));
  gsize size;
  const char *text = g_bytes_get_data (chart, &size);

  g_regex_match_full (asset, size > 0 ? text : "", (gssize) size, 0, 0, &match, NULL);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      g_array_append_vals (names, &(RpSpan){ text + start, end - start }, 1);
    }

  return names;
}

char *
rp_chart_unquote_file_name (RpSpan quoted)
{
  return g_strdelimit (rp_span_dup_string (quoted), "\\", '/');
}

char *
rp_chart_tidy_file_name (const char *name)
{
  g_auto (GStrv) parts = g_strsplit_set (name, "/\\", -1);
  g_autoptr (GString) tidy = g_string_new (NULL);

  for (char **part = parts; *part != NULL; part++)
    if (g_str_equal (*part, ".."))
      {
        if (tidy->len == 0)
          return NULL;
        g_string_truncate (tidy, strrchr (tidy->str, '/') - tidy->str);
      }
    else if (**part != '\0' && !g_str_equal (*part, "."))
      g_string_append_printf (tidy, "/%s", *part);

  return tidy->len > 0 ? g_strdup (tidy->str + 1) : NULL;
}

gboolean
rp_chart_is_backup (const char *path)
{
  return g_str_has_suffix (path, G_DIR_SEPARATOR_S RP_CHART_BACKUP_NAME);
}

static char *
resolve_asset (const char *chart_path, const char *name)
{
  g_autofree char *found = rp_chart_find_file (chart_path, name);

  return found != NULL ? rp_file_resolve (found) : NULL;
}

static void
note_lent_files (RpChartFiles *self, const char *folder, const char *chart_name)
{
  g_autofree char *path = g_build_filename (folder, chart_name, NULL);
  g_autoptr (GBytes) text = rp_file_read (path, RP_CHART_MAX_SIZE, NULL);
  g_autoptr (GArray) names = text != NULL ? rp_chart_find_file_names (text) : NULL;
  g_autoptr (GHashTable) met = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *name = rp_chart_unquote_file_name (g_array_index (names, RpSpan, i));
      g_autofree char *asset =
        g_hash_table_add (met, g_strdup (name)) ? resolve_asset (path, name) : NULL;

      if (asset != NULL && rp_file_is_within (asset, folder))
        g_hash_table_add (self->lent_files, g_steal_pointer (&asset));
    }
}

/* Whether a chart in `folder` or above it names the file. */
static gboolean
is_lent (RpChartFiles *self, const char *path, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autoptr (GDir) dir =
    g_hash_table_add (self->read_folders, g_strdup (folder)) ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL
         && !g_cancellable_is_cancelled (self->cancellable))
    if (rp_chart_has_extension (name))
      note_lent_files (self, folder, name);

  return g_hash_table_contains (self->lent_files, path)
         || (!g_str_equal (parent, folder) && is_lent (self, path, parent));
}

RpChartFiles *
rp_chart_files_new (const char *chart_path, GCancellable *cancellable)
{
  g_autofree char *folder = g_path_get_dirname (chart_path);
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (chart_path);
  RpChartFiles self = {
    .chart_path = chart_path,
    .cancellable = cancellable,
    .own_folder = zip_path == NULL ? rp_file_resolve (folder) : NULL,
    .read_folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .lent_files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  return g_memdup2 (&self, sizeof self);
}

void
rp_chart_files_free (RpChartFiles *self)
{
  g_free (self->own_folder);
  g_hash_table_unref (self->read_folders);
  g_hash_table_unref (self->lent_files);
  g_clear_pointer (&self->zipped, rp_zipped_level_free);
  g_clear_error (&self->error);
  g_free (self);
}

static char *
find_in_zip (RpChartFiles *self, const char *name)
{
  if (self->zipped == NULL && self->error == NULL)
    self->zipped = rp_zipped_level_open (self->chart_path, &self->error);

  return self->zipped != NULL ? rp_zipped_level_unpack (self->zipped, self->chart_path, name,
                                                        self->error == NULL ? &self->error : NULL)
                              : NULL;
}

static char *
find_on_drive (RpChartFiles *self, const char *name)
{
  g_autofree char *path = resolve_asset (self->chart_path, name);
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  return path != NULL
             && (rp_file_is_within (path, self->own_folder) || is_lent (self, path, folder))
           ? g_steal_pointer (&path)
           : NULL;
}

char *
rp_chart_files_find (RpChartFiles *self, const char *name)
{
  if (strlen (name) > MAX_NAME_LENGTH)
    return NULL;

  return self->own_folder == NULL ? find_in_zip (self, name) : find_on_drive (self, name);
}

gboolean
rp_chart_files_check (const RpChartFiles *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

/* A song may be another kind of sound file than the chart says. */
static gboolean
gather_file (RpChartFiles *self, const char *name, const char *new_name, GHashTable *paths)
{
  gboolean is_sound = g_regex_match_simple ("\\.(?:ogg|mp3|wav|flac)$", name, G_REGEX_CASELESS, 0);
  char *path = rp_chart_files_find (self, name);
  const char *extension = strrchr (new_name, '.');

  if (path == NULL && is_sound && (path = rp_chart_files_find_song (self, name)) != NULL
      && strrchr (path, '.') != NULL)
    extension = strrchr (path, '.');

  if (path != NULL)
    g_hash_table_insert (
      paths,
      g_strdup_printf ("%.*s%s", (int) (strrchr (new_name, '.') - new_name), new_name, extension),
      path);
  return path != NULL;
}

/* Returns the name for the chart's text, or NULL if it can stay. */
static char *
gather_name (RpChartFiles *self, const char *name, GHashTable *paths)
{
  g_autofree char *tidy =
    name[0] != '/' && strchr (name, ':') == NULL ? rp_chart_tidy_file_name (name) : NULL;
  g_autofree char *borrowed = NULL;

  if (strrchr (name, '.') == NULL)
    return NULL;

  if (tidy != NULL)
    {
      gather_file (self, name, tidy, paths);
      return NULL;
    }

  /* The name of a file that is missing may still show the user's folders. */
  borrowed =
    g_strdup_printf (BORROWED_FOLDER "/%u%s", g_hash_table_size (paths), strrchr (name, '.'));
  return gather_file (self, name, borrowed, paths)
           ? g_steal_pointer (&borrowed)
           : g_strconcat (MISSING_FOLDER, strrchr (name, '/') != NULL ? strrchr (name, '/') : "/",
                          NULL);
}

GBytes *
rp_chart_files_gather (RpChartFiles *self, GBytes *chart, GHashTable **paths)
{
  g_autoptr (GArray) names = rp_chart_find_file_names (chart);
  g_autoptr (GHashTable) new_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GString *rewritten = g_string_new (NULL);
  gsize size;
  const char *text = g_bytes_get_data (chart, &size), *rest = text;

  *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < names->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      RpSpan quoted = g_array_index (names, RpSpan, i);
      g_autofree char *name = rp_chart_unquote_file_name (quoted);
      const char *new_name;

      if (!g_hash_table_contains (new_names, name))
        g_hash_table_insert (new_names, g_strdup (name), gather_name (self, name, *paths));

      new_name = g_hash_table_lookup (new_names, name);
      if (new_name == NULL)
        continue;

      g_string_append_len (rewritten, rest, quoted.start - rest);
      g_string_append_printf (rewritten, "\"%s\"", new_name);
      rest = quoted.start + quoted.length;
    }

  g_string_append_len (rewritten, rest, text + size - rest);
  return g_string_free_to_bytes (rewritten);
}
