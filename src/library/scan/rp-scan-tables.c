#include "library/scan/rp-scan-private.h"

#include "library/browse/rp-levels.h"
#include "library/browse/rp-trace-rows.h"
#include "library/core/rp-chart-finder.h"
#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-zipped-level.h"
#include "model/formats/rp-share-file.h"
#include "trace/rp-trace.h"

#define DELETE_CHARTS "DELETE FROM charts WHERE " RP_SQL_WITHIN

/* Charts and traces each have a table with one row for each file. */
typedef struct
{
  const char *select_stamps;
  const char *delete_row;
  RpScanSteps steps;
} Table;

typedef struct
{
  char *path;
  RpChart *chart; /* without its floors; may be NULL */
  char *problem;
  gint64 play_hash;
  gboolean has_run;
} ChartRow;

typedef struct
{
  const RpFoundFile *file;
  GArray *charts; /* of ChartRow, the file's own first */
  RpTraceRow trace;
  GError *error;
} Job;

static void
chart_row_clear (gpointer data)
{
  ChartRow *row = data;

  g_free (row->path);
  g_free (row->problem);
  g_clear_pointer (&row->chart, rp_chart_unref);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->charts, g_array_unref);
  rp_trace_row_clear (&job->trace);
  g_clear_error (&job->error);
  g_free (job);
}

/* A file that could not be read is tried again even if it has not changed. */
static gint64
get_stamp (const Job *job)
{
  return job->error != NULL && job->error->domain == G_IO_ERROR ? 0 : job->file->stamp;
}

/* Takes the text, which may be NULL if `error` is set. */
static void
add_chart (Job *job, const char *path, GBytes *text, GError **error)
{
  g_autoptr (RpChart) chart = text != NULL ? rp_chart_parse (text, error) : NULL;
  ChartRow row = { .path = g_strdup (path) };

  if (chart != NULL)
    {
      row.play_hash = rp_chart_clue_hash_play (chart);
      row.chart = g_steal_pointer (&chart);
      g_clear_pointer (&row.chart->floors, g_free);
    }
  else
    row.problem = g_strdup ((*error)->message);

  g_array_append_val (job->charts, row);
  g_clear_pointer (&text, g_bytes_unref);
}

/* Only its charts are unpacked, and only into memory. */
static void
read_zip (Job *job)
{
  RpZip *zip = rp_zip_open (job->file->path, &job->error);
  g_autoptr (RpZippedLevel) level = NULL;
  ChartRow own = { .path = g_strdup (job->file->path) };

  own.has_run = zip != NULL && rp_share_is_in_zip (zip);
  level = zip != NULL ? rp_zipped_level_new (zip, job->file->path, &job->error) : NULL;
  own.problem = job->error != NULL ? g_strdup (job->error->message) : NULL;
  g_array_append_val (job->charts, own);

  for (const char *const *path = level != NULL ? rp_zipped_level_get_charts (level) : NULL;
       path != NULL && *path != NULL; path++)
    {
      g_autoptr (GError) error = NULL;

      add_chart (job, *path, rp_zipped_level_read_chart (level, *path, &error), &error);
    }
}

static void
read_chart (gpointer data, gpointer library)
{
  Job *job = data;

  job->charts = g_array_new (FALSE, FALSE, sizeof (ChartRow));
  g_array_set_clear_func (job->charts, chart_row_clear);
  if (rp_zip_has_extension (job->file->path))
    read_zip (job);
  else
    add_chart (job, job->file->path, rp_chart_read_text (job->file->path, &job->error),
               &job->error);
}

/* A stripped copy has fewer events, and a file is quicker to read than a zip. */
static gint64
get_preference (const ChartRow *row, gboolean is_zipped)
{
  return rp_chart_is_backup (row->path) ? -1 : (gint64) row->chart->n_events * 2 + !is_zipped;
}

static void
store_chart (gpointer data, gpointer user_data)
{
  RpDb *db = ((RpLibrary *) user_data)->db;
  Job *job = data;

  rp_db_run (db, DELETE_CHARTS, "s", job->file->path);
  for (guint i = 0; i < job->charts->len; i++)
    {
      const ChartRow *row = &g_array_index (job->charts, ChartRow, i);
      const RpChart *chart = row->chart;

      rp_db_run (db,
                 "REPLACE INTO charts (path, stamp, has_run, problem)"
                 " VALUES (?, iif (?, ?, NULL), ?, ?)",
                 "silis", row->path, i == 0, get_stamp (job), row->has_run, row->problem);
      if (chart != NULL)
        rp_db_run (
          db,
          "UPDATE charts SET (floor_hash, legacy_floor_hash, title_hash, level, song,"
          " artist, charter, n_floors, preference, play_hash, speed_hash, time_hash,"
          " legacy_speed_hash, legacy_time_hash) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
          " WHERE path = ?",
          "kkklsssilliiiis", (gint64) chart->floor_hash.current, (gint64) chart->floor_hash.legacy,
          (gint64) rp_chart_clue_hash_title (chart->song, chart->n_floors),
          rp_level_key (chart->id), chart->song, chart->artist, chart->author, chart->n_floors,
          get_preference (row, i > 0), row->play_hash, chart->speed_hash.current,
          chart->time_hash.current, chart->speed_hash.legacy, chart->time_hash.legacy, row->path);
    }
}

static void
read_trace (gpointer data, gpointer library)
{
  Job *job = data;
  g_autoptr (RpTrace) trace = rp_trace_open_leniently (job->file->path, &job->error);
  g_autofree char *created = NULL;
  g_autoptr (GDateTime) date = NULL;

  if (trace == NULL)
    return;

  created = rp_value_dup_text (&trace->meta, "created_utc");
  date = g_date_time_new_from_iso8601 (created, NULL);
  job->trace =
    (RpTraceRow){ .id = g_strdup (trace->id),
                  .title = rp_trace_dup_title (trace),
                  .kind = rp_value_dup_text (&trace->meta, "source.kind"),
                  .date = date != NULL ? g_date_time_to_unix (date) : job->file->modified,
                  .n_ticks = trace->ticks.last - trace->ticks.first + 1 };
}

/* A list of problems has each file's name already. */
static const char *
get_trace_problem (const Job *job)
{
  g_autofree char *name = g_filename_display_name (job->file->path);
  g_autofree char *prefix = g_strconcat (name, ": ", NULL);
  const char *message = job->error != NULL ? job->error->message : NULL;

  return message != NULL && g_str_has_prefix (message, prefix) ? message + strlen (prefix)
                                                               : message;
}

static void
store_trace (gpointer data, gpointer library)
{
  const Job *job = data;
  const RpTraceRow *row = &job->trace;

  rp_db_run (((RpLibrary *) library)->db, "REPLACE INTO traces VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
             "slssslls", job->file->path, get_stamp (job), row->id, row->title, row->kind,
             row->date, row->n_ticks, get_trace_problem (job));
}

/* Path to stamp, for the files that the table has under the roots. */
static GHashTable *
load_stamps (RpScan *scan, const Table *table)
{
  GHashTable *stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; scan->roots[i] != NULL; i++)
    {
      g_autoptr (RpRows) rows =
        rp_db_query (scan->library->db, table->select_stamps, "s", scan->roots[i]);

      while (rp_db_step (scan->library->db, rows))
        {
          gint64 stamp = sqlite3_column_int64 (rows, 1);

          g_hash_table_insert (stamps, g_strdup (rp_rows_text (rows, 0)),
                               g_memdup2 (&stamp, sizeof stamp));
        }
    }

  return stamps;
}

static gboolean
remove_rows (RpScan *scan, const Table *table, GHashTable *gone, GError **error)
{
  GHashTableIter iter;
  gpointer path;

  if (g_hash_table_size (gone) == 0)
    return rp_library_finish (scan->library, error);

  rp_db_begin_write (scan->library->db);
  g_hash_table_iter_init (&iter, gone);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    rp_db_run (scan->library->db, table->delete_row, "s", path);

  return rp_library_commit (scan->library, error);
}

static gboolean
update_table (RpScan *scan, const Table *table, const GArray *files, GError **error)
{
  g_autoptr (GHashTable) stamps = load_stamps (scan, table);
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (job_free);

  for (guint i = 0; i < files->len; i++)
    {
      Job job = { .file = &g_array_index (files, RpFoundFile, i) };
      const gint64 *stamp = g_hash_table_lookup (stamps, job.file->path);

      if (stamp == NULL || *stamp != job.file->stamp)
        g_ptr_array_add (jobs, g_memdup2 (&job, sizeof job));
      g_hash_table_remove (stamps, job.file->path);
    }

  return remove_rows (scan, table, stamps, error)
         && rp_scan_run_jobs (scan, jobs, &table->steps, scan->library, error);
}

/* Only now is it known what a zip holds. */
static void
sort_file (RpScan *scan, const RpFoundFile *file)
{
  RpDb *db = scan->library->db;

  if (!rp_zip_has_extension (file->path))
    {
      scan->report->charts++;
      return;
    }

  scan->report->charts += rp_db_get_int (
    db, "SELECT count (*) FROM charts WHERE stamp IS NULL AND " RP_SQL_WITHIN, "s", file->path);
  if (rp_db_get_int (db, "SELECT has_run FROM charts WHERE path = ?", "s", file->path))
    g_array_append_vals (scan->walk->replays, file, 1);
}

gboolean
rp_scan_charts (RpScan *scan, GError **error)
{
  static const Table table = {
    "SELECT path, stamp FROM charts WHERE stamp NOT NULL AND " RP_SQL_WITHIN,
    DELETE_CHARTS,
    { .read = read_chart, .store = store_chart }
  };

  if (!update_table (scan, &table, scan->walk->charts, error))
    return FALSE;

  for (guint i = 0; i < scan->walk->charts->len; i++)
    sort_file (scan, &g_array_index (scan->walk->charts, RpFoundFile, i));

  return rp_library_finish (scan->library, error);
}

gboolean
rp_scan_traces (RpScan *scan, GError **error)
{
  static const Table table = { "SELECT path, stamp FROM traces WHERE " RP_SQL_WITHIN,
                               "DELETE FROM traces WHERE path = ?",
                               { .read = read_trace, .store = store_trace } };

  return update_table (scan, &table, scan->walk->traces, error);
}
