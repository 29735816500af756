#include "library/scan/rp-scan-private.h"

#include "library/browse/rp-trace-rows.h"
#include "library/core/rp-chart-finder.h"
#include "trace/rp-trace.h"

/* Charts and traces each have a table with one row for each file. */
typedef struct
{
  const char *select_stamps;
  const char *delete_row;
  RpScanSteps steps;
} Table;

typedef struct
{
  const RpFoundFile *file;
  RpHashPair floor_hash;
  gint32 title_hash;
  RpTraceRow trace;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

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

static void
read_chart (gpointer data, gpointer library)
{
  Job *job = data;
  g_autoptr (RpChart) chart = rp_chart_load (job->file->path, &job->error);

  if (chart != NULL)
    {
      job->floor_hash = chart->floor_hash;
      job->title_hash = rp_chart_clue_hash_title (chart->song, chart->n_floors);
    }
}

static void
store_chart (gpointer data, gpointer user_data)
{
  RpLibrary *library = user_data;
  Job *job = data;

  rp_db_run (library->db, "REPLACE INTO charts VALUES (?, ?, ?, ?, ?, ?)", "slkkks",
             job->file->path, get_stamp (job), (gint64) job->floor_hash.current,
             (gint64) job->floor_hash.legacy, (gint64) job->title_hash,
             job->error != NULL ? job->error->message : NULL);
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

gboolean
rp_scan_charts (RpScan *scan, GError **error)
{
  static const Table table = { "SELECT path, stamp FROM charts WHERE " RP_SQL_WITHIN,
                               "DELETE FROM charts WHERE path = ?",
                               { read_chart, NULL, store_chart } };

  return update_table (scan, &table, scan->walk->charts, error);
}

gboolean
rp_scan_traces (RpScan *scan, GError **error)
{
  static const Table table = { "SELECT path, stamp FROM traces WHERE " RP_SQL_WITHIN,
                               "DELETE FROM traces WHERE path = ?",
                               { read_trace, NULL, store_trace } };

  return update_table (scan, &table, scan->walk->traces, error);
}
