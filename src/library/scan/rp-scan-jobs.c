/* Reads changed files on all cores, and stores what they hold in batches. */

#include "library/scan/rp-scan-private.h"

/* Rows reach the index, and the window, this often. */
#define BATCH_TIME (400 * G_TIME_SPAN_MILLISECOND)
#define BATCH_SIZE 1024
/* Enough that no core waits while a batch is stored, few enough to bound the memory. */
#define QUEUED_JOBS_PER_CORE 160

typedef struct
{
  const RpScanSteps *steps;
  gpointer data;
  GPtrArray *jobs;
  guint group_size;
  GAsyncQueue *finished;
} Pipeline;

/* A group is the address of its first job in the array. */
static guint
count_group (const Pipeline *pipeline, gpointer *group)
{
  return MIN (pipeline->group_size, pipeline->jobs->pdata + pipeline->jobs->len - group);
}

static void
read_worker (gpointer group, gpointer data)
{
  Pipeline *pipeline = data;

  if (pipeline->steps->read_group != NULL)
    pipeline->steps->read_group (group, count_group (pipeline, group), pipeline->data);
  else
    pipeline->steps->read (*(gpointer *) group, pipeline->data);

  g_async_queue_push (pipeline->finished, group);
}

/* Returns how many jobs it has queued. */
static guint
queue_group (Pipeline *pipeline, GThreadPool *pool, gpointer *group)
{
  guint count = count_group (pipeline, group);

  for (guint i = 0; pipeline->steps->fetch != NULL && i < count; i++)
    pipeline->steps->fetch (group[i], pipeline->data);

  g_thread_pool_push (pool, group, NULL);
  return count;
}

gboolean
rp_scan_run_jobs (RpScan *scan, GPtrArray *jobs, const RpScanSteps *steps, gpointer data,
                  GError **error)
{
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  guint n_cores = g_get_num_processors ();
  guint group_size = MAX (MIN (steps->group_size, (jobs->len + n_cores - 1) / n_cores), 1);
  Pipeline pipeline = { steps, data, jobs, group_size, finished };
  GThreadPool *pool = g_thread_pool_new (read_worker, &pipeline, (int) n_cores, FALSE, NULL);
  gint64 deadline = 0;
  guint queued = 0, done = 0;
  gboolean success = TRUE;

  while (success && done < jobs->len)
    {
      gpointer *group;

      while (queued < jobs->len && queued - done < n_cores * QUEUED_JOBS_PER_CORE)
        queued += queue_group (&pipeline, pool, &jobs->pdata[queued]);

      group = g_async_queue_timeout_pop (finished, BATCH_TIME);
      for (guint i = 0; group != NULL && i < count_group (&pipeline, group); i++, done++)
        g_ptr_array_add (batch, group[i]);

      if (batch->len > 0
          && (done == jobs->len || batch->len >= BATCH_SIZE || g_get_monotonic_time () > deadline))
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
