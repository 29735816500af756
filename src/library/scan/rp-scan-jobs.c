/* Reads changed files on all cores, and stores what they hold in batches. */

#include "library/scan/rp-scan-private.h"

/* Rows reach the index, and the window, this often. */
#define BATCH_TIME (400 * G_TIME_SPAN_MILLISECOND)
#define BATCH_SIZE 256
/* Enough that no core waits while a batch is stored, few enough to bound the memory. */
#define QUEUED_JOBS_PER_CORE 160

typedef struct
{
  const RpScanSteps *steps;
  gpointer data;
  GAsyncQueue *finished;
} Pipeline;

static void
read_worker (gpointer job, gpointer data)
{
  Pipeline *pipeline = data;

  pipeline->steps->read (job, pipeline->data);
  g_async_queue_push (pipeline->finished, job);
}

gboolean
rp_scan_run_jobs (RpScan *scan, GPtrArray *jobs, const RpScanSteps *steps, gpointer data,
                  GError **error)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  Pipeline pipeline = { steps, data, finished };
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
          if (steps->prepare != NULL)
            steps->prepare (job, data);
          g_ptr_array_add (batch, job);
          done++;
        }

      if (batch->len > 0
          && (done == jobs->len || batch->len == BATCH_SIZE || g_get_monotonic_time () > deadline))
        {
          rp_db_begin_write (scan->library->db);
          for (guint i = 0; i < batch->len; i++)
            steps->store (batch->pdata[i], data);
          success = rp_library_commit (scan->library, error);

          g_ptr_array_set_size (batch, 0);
          deadline = g_get_monotonic_time () + BATCH_TIME;
          if (scan->progress != NULL)
            scan->progress (done, jobs->len, scan->progress_data);
        }

      success = success && !g_cancellable_set_error_if_cancelled (scan->cancellable, error);
    }

  g_thread_pool_free (pool, TRUE, TRUE);
  return success;
}
