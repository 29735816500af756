#include "library/scan/rp-scan-private.h"

#include <glib/gi18n.h>

#include "library/core/rp-twins.h"
#include "library/scan/rp-index-entry.h"
#include "util/rp-file.h"

/* Rows reach the index, and the window, this often. */
#define BATCH_TIME (400 * G_TIME_SPAN_MILLISECOND)
#define BATCH_SIZE 256
/* Enough that no core waits while a batch is stored, few enough to bound the memory. */
#define QUEUED_JOBS_PER_CORE 160

typedef struct
{
  const RpScanSteps *stages;
  gpointer data;
  GAsyncQueue *finished;
} Pipeline;

static void
read_worker (gpointer job, gpointer data)
{
  Pipeline *pipeline = data;

  pipeline->stages->read (job, pipeline->data);
  g_async_queue_push (pipeline->finished, job);
}

static gboolean
store_batch (RpScan *scan, const Pipeline *pipeline, GPtrArray *batch, GError **error)
{
  rp_db_begin_write (scan->library->db);
  for (guint i = 0; i < batch->len; i++)
    pipeline->stages->store (batch->pdata[i], pipeline->data);

  g_ptr_array_set_size (batch, 0);

  return rp_library_commit (scan->library, error);
}

gboolean
rp_scan_run_jobs (RpScan *scan, GPtrArray *jobs, const RpScanSteps *stages, gpointer data,
                  GError **error)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  Pipeline pipeline = { stages, data, finished };
  guint n_cores = g_get_num_processors ();
  GThreadPool *pool = g_thread_pool_new (read_worker, &pipeline, (int) n_cores, FALSE, NULL);
  gint64 deadline = 0;
  guint queued = 0, done = 0;
  gboolean success = TRUE;

  while (success && done < jobs->len)
    {
      gpointer job;

      for (; queued < jobs->len && queued - done < n_cores * QUEUED_JOBS_PER_CORE; queued++)
        g_thread_pool_push (pool, jobs->pdata[queued], NULL);

      job = g_async_queue_timeout_pop (finished, BATCH_TIME);
      if (job != NULL)
        {
          if (stages->prepare != NULL)
            stages->prepare (job, data);
          g_ptr_array_add (batch, job);
          done++;
        }

      if (batch->len > 0
          && (done == jobs->len || batch->len == BATCH_SIZE || g_get_monotonic_time () > deadline))
        {
          success = store_batch (scan, &pipeline, batch, error);
          deadline = g_get_monotonic_time () + BATCH_TIME;
          if (scan->progress != NULL)
            scan->progress (done, jobs->len, scan->progress_data);
        }

      success = success && !g_cancellable_set_error_if_cancelled (scan->cancellable, error);
    }

  g_thread_pool_free (pool, TRUE, TRUE);
  return success;
}

static gboolean
store_folder_problems (RpScan *scan, GError **error)
{
  RpDb *db = scan->library->db;
  gint64 n_before = rp_db_get_int (db, "SELECT count (*) FROM folder_problems", "");

  if (n_before == 0 && scan->walk->unreadable->len == 0)
    return rp_library_finish (scan->library, error);

  rp_db_begin_write (db);
  for (guint i = 0; scan->roots[i] != NULL; i++)
    rp_db_run (db, "DELETE FROM folder_problems WHERE " RP_SQL_WITHIN, "s", scan->roots[i]);

  for (guint i = 0; i < scan->walk->unreadable->len; i++)
    {
      const RpUnreadable *unreadable = &g_array_index (scan->walk->unreadable, RpUnreadable, i);
      g_autofree char *problem = g_strdup_printf (
        _ ("Cannot be read: %s. Its runs come back, with their tags, when it does."),
        unreadable->reason);

      rp_db_run (db, "REPLACE INTO folder_problems VALUES (?, ?)", "ss", unreadable->path, problem);
    }

  return rp_library_commit (scan->library, error);
}

static GStrv
copy_paths (GPtrArray *paths)
{
  GStrv copy = g_new0 (char *, paths->len + 1);

  for (guint i = 0; i < paths->len; i++)
    copy[i] = g_strdup (paths->pdata[i]);

  return copy;
}

gboolean
rp_library_scan (RpLibrary *self, const char *const *roots, RpScanProgress progress,
                 gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                 GError **error)
{
  g_autofree char *demo_dir = rp_library_dup_data_dir (RP_LIBRARY_DEMO);
  g_autofree char *excluded = self->kind == RP_LIBRARY_PLAYER ? rp_file_resolve (demo_dir) : NULL;
  g_auto (GStrv) resolved =
    roots != NULL ? g_strdupv ((GStrv) roots) : rp_library_dup_sources (self, error);
  g_autoptr (RpWalk) walk = NULL;
  RpScan scan = { self,         (const char *const *) resolved, NULL, report, cancellable, progress,
                  progress_data };
  guint n_relinked;
  gboolean success;

  *report = (RpScanReport){ 0 };
  if (resolved == NULL || self->kind == RP_LIBRARY_STAND_IN)
    return resolved != NULL;

  for (guint i = 0; roots != NULL && roots[i] != NULL; i++)
    {
      g_free (resolved[i]);
      resolved[i] = rp_file_resolve (roots[i]);
    }

  scan.walk = walk = rp_walk_new (scan.roots, excluded, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  report->directories = copy_paths (walk->directories);
  report->charts = walk->charts->len;

  /* Charts go first, so that rows appear with their milliseconds. */
  success = store_folder_problems (&scan, error) && rp_scan_charts (&scan, error)
            && rp_scan_replays (&scan, error) && rp_scan_traces (&scan, error)
            && rp_twins_settle (self, error)
            && rp_library_relink (self, cancellable, &n_relinked, error)
            && rp_library_back_up (self, RP_BACKUP_AFTER_SCAN, error);

  /* A folder that was forgotten meanwhile has had rows added since. */
  for (guint i = 0; resolved[i] != NULL; i++)
    if (!rp_library_has_source (self, resolved[i]))
      return rp_library_drop_uncovered (self, success ? error : NULL) && success;

  return success;
}

void
rp_scan_report_clear (RpScanReport *report)
{
  g_clear_pointer (&report->directories, g_strfreev);
}
