#include "library/browse/rp-run-row.h"

#include "library/browse/rp-annotations.h"
#include "library/core/rp-library-private.h"
#include "platform/rp-files.h"
#include "util/rp-file.h"

static RpRunRow *
read_row (RpRows *rows)
{
  RpRunRow *row = g_new0 (RpRunRow, 1);
  int column = 0;

  row->path = g_strdup (rp_rows_text (rows, column++));
  row->id = g_strdup (rp_rows_text (rows, column++));
  row->song = g_strdup (rp_rows_text (rows, column++));
  row->artist = g_strdup (rp_rows_text (rows, column++));
  row->judge_mode = g_strdup (rp_rows_text (rows, column++));
  row->chart_path = g_strdup (rp_rows_text (rows, column++));
  row->date = sqlite3_column_int64 (rows, column++);
  row->x_accuracy = rp_rows_double (rows, column++);
  row->accuracy = rp_rows_double (rows, column++);
  row->unstable_rate = rp_rows_double (rows, column++);
  row->mean_ms = rp_rows_double (rows, column++);
  row->start_progress = rp_rows_double (rows, column++);
  row->progress = rp_rows_double (rows, column++);
  row->rate = rp_rows_double (rows, column++);
  row->outcome = sqlite3_column_int (rows, column++);
  row->flags = sqlite3_column_int (rows, column++);
  row->is_best = sqlite3_column_int (rows, column++);
  row->is_favourite = sqlite3_column_int (rows, column++);
  row->has_note = sqlite3_column_int (rows, column++);

  if (sqlite3_column_bytes (rows, column) == sizeof row->histogram)
    memcpy (row->histogram, sqlite3_column_blob (rows, column), sizeof row->histogram);

  return row;
}

RpRunRow *
rp_library_get_row (RpLibrary *self, guint32 key)
{
  g_autoptr (RpRows) rows = rp_db_query (
    self->db,
    "SELECT (SELECT path FROM files WHERE run = key AND missing_since IS NULL"
    "        ORDER BY path LIKE '%" G_DIR_SEPARATOR_S "backup" G_DIR_SEPARATOR_S
    "%', path LIMIT 1),"
    " id, song, artist, judge_mode, chart_path, coalesce (date, ?2), x_accuracy, accuracy,"
    " unstable_rate, mean_ms, start_progress, progress, rate, outcome, flags,"
    " key IN (SELECT run FROM bests), id IN user.favourites,"
    " id IN (SELECT run_id FROM user.notes), histogram"
    " FROM runs JOIN details USING (key) WHERE key = ?1 AND present",
    "ll", (gint64) key, RP_TIME_UNKNOWN);
  g_autoptr (RpRunRow) row = rp_db_step (self->db, rows) ? read_row (rows) : NULL;

  if (row != NULL)
    row->tags = rp_library_dup_tags (self, row->id);

  return rp_library_finish (self, NULL) ? g_steal_pointer (&row) : NULL;
}

GPtrArray *
rp_library_get_rows (RpLibrary *self, const guint32 *keys, guint n_keys)
{
  GPtrArray *rows = g_ptr_array_new_full (n_keys, (GDestroyNotify) rp_run_row_free);

  rp_db_begin_read (self->db);
  for (guint i = 0; i < n_keys; i++)
    {
      RpRunRow *row = rp_library_get_row (self, keys[i]);

      if (row != NULL)
        g_ptr_array_add (rows, row);
    }

  rp_library_commit (self, NULL);
  return rows;
}

RpRunRow *
rp_library_find_row (RpLibrary *self, const char *run_id)
{
  return rp_library_get_row (
    self, rp_db_get_int (
            self->db, "SELECT coalesce (twin, key) FROM details JOIN runs USING (key) WHERE id = ?",
            "s", run_id));
}

void
rp_run_row_free (RpRunRow *row)
{
  g_free (row->id);
  g_free (row->path);
  g_free (row->song);
  g_free (row->artist);
  g_free (row->judge_mode);
  g_free (row->chart_path);
  g_strfreev (row->tags);
  g_free (row);
}

GStrv
rp_library_dup_run_ids (RpLibrary *self, GArray *keys, GError **error)
{
  g_auto (GStrv) ids = g_new0 (char *, keys->len + 1);
  guint count = 0;

  rp_db_begin_read (self->db);
  for (guint i = 0; i < keys->len; i++)
    {
      ids[count] = rp_db_dup_text (self->db, "SELECT id FROM details WHERE key = ?", "l",
                                   (gint64) g_array_index (keys, guint32, i));
      count += ids[count] != NULL;
    }

  return rp_library_commit (self, error) ? g_steal_pointer (&ids) : NULL;
}

char *
rp_library_dup_file_run_id (RpLibrary *self, const char *path)
{
  g_autofree char *resolved = rp_file_resolve (path);
  g_autofree char *id = NULL;
  RpFileStatus status;

  if (rp_file_query (resolved, &status, NULL))
    id = rp_db_dup_text (
      self->db, "SELECT id FROM files JOIN details ON key = run WHERE path = ? AND stamp = ?", "sl",
      resolved, status.stamp);

  return rp_library_finish (self, NULL) ? g_steal_pointer (&id) : NULL;
}
