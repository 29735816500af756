#include "model/chart/rp-zipped-level.h"

#include <glib/gi18n.h>

#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-chart.h"
#include "model/chart/rp-level-cache.h"
#include "model/chart/rp-zip-names.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

typedef struct
{
  const RpZipEntry *entry;
  char *name; /* UTF-8, with "/" between its parts */
} File;

struct _RpZippedLevel
{
  RpZip *zip;
  char *zip_path;
  GPtrArray *files;
  GHashTable *by_name;        /* of File */
  GHashTable *by_folded_name; /* the first File with that name in any letter case */
  GStrv charts;
  char *cache_folder;
  gboolean has_room;
};

char *
rp_zipped_level_dup_zip_path (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);

  if (rp_zip_has_extension (path) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_strdup (path);

  return strlen (parent) < strlen (path) ? rp_zipped_level_dup_zip_path (parent) : NULL;
}

static void
file_free (gpointer data)
{
  g_free (((File *) data)->name);
  g_free (data);
}

static void
list_files (RpZippedLevel *self)
{
  const GArray *entries = rp_zip_get_entries (self->zip);
  const char *encoding = rp_zip_names_choose_encoding (self->zip);

  for (guint i = entries->len; i-- > 0;)
    {
      const RpZipEntry *entry = &g_array_index (entries, RpZipEntry, i);
      File named = { entry, rp_zip_name_decode (entry, encoding) };
      File *file;

      if (named.name == NULL)
        continue;

      file = g_memdup2 (&named, sizeof named);
      g_ptr_array_add (self->files, file);
      g_hash_table_insert (self->by_name, file->name, file);
      g_hash_table_insert (self->by_folded_name, rp_text_fold_case (file->name), file);
    }
}

/* The game's editor offers "level", and the Workshop asks for "main". */
static int
rank_chart (const File *file)
{
  g_autofree char *name = g_path_get_basename (file->name);

  return g_ascii_strcasecmp (name, "main.adofai") == 0          ? 0
         : g_ascii_strcasecmp (name, "level.adofai") == 0       ? 1
         : g_ascii_strcasecmp (name, RP_CHART_BACKUP_NAME) != 0 ? 2
                                                                : 3;
}

/* Of two versions, the larger is the one with effects. */
static int
compare_charts (gconstpointer a, gconstpointer b)
{
  const File *first = *(const File *const *) a, *second = *(const File *const *) b;

  if (rank_chart (first) != rank_chart (second))
    return rank_chart (first) - rank_chart (second);
  if (first->entry->size != second->entry->size)
    return first->entry->size > second->entry->size ? -1 : 1;

  return strcmp (first->name, second->name);
}

static char *
dup_path (const RpZippedLevel *self, const File *file)
{
  g_autofree char *name = g_strdelimit (g_strdup (file->name), "/", G_DIR_SEPARATOR);

  return g_strconcat (self->zip_path, G_DIR_SEPARATOR_S, name, NULL);
}

static GStrv
list_charts (RpZippedLevel *self)
{
  g_autoptr (GPtrArray) charts = g_ptr_array_new ();
  GStrv paths;

  for (guint i = 0; i < self->files->len; i++)
    {
      File *file = self->files->pdata[i];

      if (rp_chart_has_extension (file->name)
          && g_hash_table_lookup (self->by_name, file->name) == file)
        g_ptr_array_add (charts, file);
    }

  g_ptr_array_sort (charts, compare_charts);
  paths = g_new0 (char *, charts->len + 1);
  for (guint i = 0; i < charts->len; i++)
    paths[i] = dup_path (self, charts->pdata[i]);

  return paths;
}

static gboolean
has_chart (const RpZip *zip)
{
  const GArray *entries = rp_zip_get_entries (zip);

  for (guint i = 0; i < entries->len; i++)
    if (rp_chart_has_extension (g_array_index (entries, RpZipEntry, i).name))
      return TRUE;

  return FALSE;
}

RpZippedLevel *
rp_zipped_level_new (RpZip *zip, const char *zip_path, GError **error)
{
  g_autoptr (RpZippedLevel) self = g_new (RpZippedLevel, 1);

  *self = (RpZippedLevel){
    .zip = zip,
    .zip_path = rp_file_resolve (zip_path),
    .files = g_ptr_array_new_with_free_func (file_free),
    .by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .by_folded_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  self->cache_folder = rp_level_cache_dup_folder (self->zip_path);

  /* A scan meets all kinds of zips, and those that are no levels may be of any size. */
  if (has_chart (zip))
    {
      if (!rp_zip_check_limits (zip, error))
        return NULL;
      list_files (self);
    }

  self->charts = list_charts (self);
  return g_steal_pointer (&self);
}

void
rp_zipped_level_free (RpZippedLevel *self)
{
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->by_folded_name);
  g_ptr_array_unref (self->files);
  g_strfreev (self->charts);
  g_free (self->zip_path);
  g_free (self->cache_folder);
  rp_zip_close (self->zip);
  g_free (self);
}

static const File *
find_file (const RpZippedLevel *self, const char *name)
{
  g_autofree char *tidy = rp_chart_tidy_file_name (name);
  g_autofree char *folded = tidy != NULL ? rp_text_fold_case (tidy) : NULL;
  const File *file = tidy != NULL ? g_hash_table_lookup (self->by_name, tidy) : NULL;

  return file != NULL || tidy == NULL ? file : g_hash_table_lookup (self->by_folded_name, folded);
}

static const File *
find_chart (const RpZippedLevel *self, const char *path, GError **error)
{
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (path);
  const char *name = zip_path != NULL ? path + strlen (zip_path) : path;
  const File *chart;

  if (self->charts[0] == NULL)
    return rp_fail_null (error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
                         _ ("The zip holds no .adofai chart"));

  chart = find_file (self, *name != '\0' ? name : self->charts[0] + strlen (self->zip_path));
  return chart != NULL ? chart
                       : rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                                       _ ("The zip holds no chart of that name"));
}

RpZippedLevel *
rp_zipped_level_open (const char *path, GError **error)
{
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (path);
  RpZip *zip = rp_zip_open (zip_path != NULL ? zip_path : path, error);
  g_autoptr (RpZippedLevel) self =
    zip != NULL ? rp_zipped_level_new (zip, zip_path != NULL ? zip_path : path, error) : NULL;

  return self != NULL && rp_zip_check_limits (zip, error) && find_chart (self, path, error) != NULL
           ? g_steal_pointer (&self)
           : NULL;
}

const char *const *
rp_zipped_level_get_charts (const RpZippedLevel *self)
{
  return (const char *const *) self->charts;
}

char *
rp_zipped_level_dup_chart_path (const RpZippedLevel *self, const char *path)
{
  const File *chart = find_chart (self, path, NULL);

  return chart != NULL ? dup_path (self, chart) : NULL;
}

GBytes *
rp_zipped_level_read_chart (RpZippedLevel *self, const char *chart_path, GError **error)
{
  const File *chart = find_chart (self, chart_path, error);

  return chart != NULL ? rp_zip_read (self->zip, chart->entry, RP_CHART_MAX_SIZE, error) : NULL;
}

char *
rp_zipped_level_unpack (RpZippedLevel *self, const char *chart_path, const char *name,
                        GError **error)
{
  const File *chart = find_chart (self, chart_path, error);
  g_autofree char *way = chart != NULL ? g_strconcat (chart->name, "/../", name, NULL) : NULL;
  const File *file = way != NULL ? find_file (self, way) : NULL;

  if (file == NULL)
    return NULL;

  if (!rp_level_cache_has (self->cache_folder, file->entry))
    {
      self->has_room =
        self->has_room
        || rp_level_cache_make_room (self->cache_folder, rp_zip_get_size (self->zip), error);
      if (!self->has_room
          || !rp_level_cache_add (self->cache_folder, self->zip, file->entry, error))
        return NULL;
    }

  return rp_level_cache_dup_path (self->cache_folder, file->entry);
}
