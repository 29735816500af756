#include "app/library/rp-library-service-private.h"

#include "app/library/rp-demo.h"
#include "library/scan/rp-scan.h"
#include "library/scan/rp-watcher.h"

/* How often a running scan is shown. */
#define PROGRESS_INTERVAL_MS 300

struct _RpLibraryService
{
  GObject parent_instance;

  RpLibraryKind kind;
  RpLibrary *for_rows;
  RpLibrary *for_requests;
  RpLibrary *for_scans;
  GThreadPool *requests; /* NULL once closed */
  GThreadPool *scans;
  RpWatcher *watcher;
  gint64 revision;

  GCancellable *scan; /* of the running scan */
  gboolean scan_again;
  guint progress_source;
  guint scan_done;  /* atomic */
  guint scan_total; /* atomic */
};

G_DEFINE_FINAL_TYPE (RpLibraryService, rp_library_service, G_TYPE_OBJECT)

enum
{
  CHANGED,
  SCAN_PROGRESS,
  FAILED,
  DAMAGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

void
rp_library_service_check_for_changes (RpLibraryService *self)
{
  gint64 revision =
    self->for_rows != NULL ? rp_library_get_revision (self->for_rows) : self->revision;

  if (revision == self->revision)
    return;

  self->revision = revision;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
notice_damage (RpLibraryService *self, const GError *error)
{
  if (g_error_matches (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_DAMAGED))
    g_signal_emit (self, signals[DAMAGED], 0);
}

static void
report_failure (RpLibraryService *self, const GError *error)
{
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_signal_emit (self, signals[FAILED], 0, error->message);
}

static void
request_free (gpointer data)
{
  RpRequest *request = data;

  g_clear_pointer (&request->keys, g_array_unref);
  g_strfreev (request->run_ids);
  g_strfreev (request->paths);
  g_clear_pointer (&request->analysis, rp_analysis_unref);
  g_free (request->name);
  g_free (request->text);
  g_free (request);
}

static void
request_worker (gpointer data, gpointer library)
{
  g_autoptr (GTask) task = data;
  RpRequest *request = g_task_get_task_data (task);
  GError *error = NULL;
  gpointer answer = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;

  if (request->keys != NULL)
    request->run_ids = rp_library_dup_run_ids (library, request->keys, &error);

  if (error == NULL && request->ask != NULL)
    answer = request->ask (library, request, &error);
  else if (error == NULL)
    request->change (library, request, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, answer, request->free_answer);
}

void
rp_library_service_submit_question (RpLibraryService *self, RpRequest request,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);

  if (self->requests != NULL)
    g_thread_pool_push (self->requests, g_steal_pointer (&task), NULL);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The library is closed");
}

gpointer
rp_library_service_finish (GAsyncResult *result, GError **error)
{
  const RpRequest *request = g_task_get_task_data (G_TASK (result));
  RpLibraryService *self = g_task_get_source_object (G_TASK (result));
  GError *failure = NULL;
  gpointer answer = g_task_propagate_pointer (G_TASK (result), &failure);

  if (request->then_scan)
    rp_library_service_scan (self);

  notice_damage (self, failure);
  if (failure != NULL)
    g_propagate_error (error, failure);

  return answer;
}

static void
change_made_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  rp_library_service_finish (result, &error);
  rp_library_service_check_for_changes (RP_LIBRARY_SERVICE (source));
  report_failure (RP_LIBRARY_SERVICE (source), error);
}

void
rp_library_service_submit_change (RpLibraryService *self, RpRequest request)
{
  rp_library_service_submit_question (self, request, NULL, change_made_cb, NULL);
}

static void
record_progress (guint done, guint total, gpointer data)
{
  RpLibraryService *self = data;

  g_atomic_int_set (&self->scan_done, done);
  g_atomic_int_set (&self->scan_total, total);
}

static void
scan_worker (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  RpLibraryService *self = user_data;
  g_auto (RpScanReport) report = { 0 };
  GError *error = NULL;

  if ((self->kind != RP_LIBRARY_DEMO || rp_demo_populate (self->for_scans, &error))
      && rp_library_scan (self->for_scans, NULL, record_progress, self,
                          g_task_get_cancellable (task), &report, &error))
    g_task_return_pointer (task, g_steal_pointer (&report.directories),
                           (GDestroyNotify) g_strfreev);
  else
    g_task_return_error (task, error);
}

static gboolean
show_progress_cb (gpointer data)
{
  rp_library_service_check_for_changes (data);
  g_signal_emit (data, signals[SCAN_PROGRESS], 0);
  return G_SOURCE_CONTINUE;
}

static void
scan_finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RpLibraryService *self = RP_LIBRARY_SERVICE (source);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) directories = g_task_propagate_pointer (G_TASK (result), &error);

  g_clear_object (&self->scan);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->requests == NULL)
    return;

  if (directories != NULL)
    rp_watcher_set_directories (self->watcher, (const char *const *) directories);
  if (self->scan_again)
    rp_library_service_scan (self);

  show_progress_cb (self);
  notice_damage (self, error);
  report_failure (self, error);
}

void
rp_library_service_scan (RpLibraryService *self)
{
  self->scan_again = self->scan != NULL;
  if (self->scan != NULL || self->requests == NULL)
    return;

  self->scan = g_cancellable_new ();
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  record_progress (0, 0, self);
  g_thread_pool_push (self->scans, g_task_new (self, self->scan, scan_finished_cb, NULL), NULL);
}

void
rp_library_service_cancel_scan (RpLibraryService *self)
{
  self->scan_again = FALSE;
  g_cancellable_cancel (self->scan);
}

gboolean
rp_library_service_get_scan_progress (RpLibraryService *self, guint *done, guint *total)
{
  *done = g_atomic_int_get (&self->scan_done);
  *total = g_atomic_int_get (&self->scan_total);
  return self->scan != NULL;
}

RpLibraryKind
rp_library_service_get_kind (RpLibraryService *self)
{
  return self->kind;
}

RpRunRow *
rp_library_service_get_row (RpLibraryService *self, guint32 key)
{
  return self->for_rows != NULL ? rp_library_get_row (self->for_rows, key) : NULL;
}

/* Not left to dispose: a task may drop the last reference on one of these very threads. */
void
rp_library_service_close (RpLibraryService *self)
{
  rp_library_service_cancel_scan (self);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->watcher);

  if (self->requests != NULL)
    {
      g_thread_pool_free (g_steal_pointer (&self->scans), FALSE, TRUE);
      g_thread_pool_free (g_steal_pointer (&self->requests), FALSE, TRUE);
    }

  g_clear_pointer (&self->for_rows, rp_library_close);
  g_clear_pointer (&self->for_requests, rp_library_close);
  g_clear_pointer (&self->for_scans, rp_library_close);
}

static void
rp_library_service_class_init (RpLibraryServiceClass *klass)
{
  signals[CHANGED] = g_signal_new ("changed", RP_TYPE_LIBRARY_SERVICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[SCAN_PROGRESS] = g_signal_new ("scan-progress", RP_TYPE_LIBRARY_SERVICE,
                                         G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", RP_TYPE_LIBRARY_SERVICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[DAMAGED] = g_signal_new ("damaged", RP_TYPE_LIBRARY_SERVICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
rp_library_service_init (RpLibraryService *self)
{
}

RpLibraryService *
rp_library_service_new (RpLibraryKind kind, GError **error)
{
  g_autoptr (RpLibraryService) self = g_object_new (RP_TYPE_LIBRARY_SERVICE, NULL);
  RpLibrary **connections[] = { &self->for_rows, &self->for_requests, &self->for_scans };

  for (guint i = 0; i < G_N_ELEMENTS (connections); i++)
    {
      *connections[i] = rp_library_open (kind, error);
      if (*connections[i] == NULL)
        {
          rp_library_service_close (self);
          return NULL;
        }
    }

  self->kind = kind;
  self->revision = rp_library_get_revision (self->for_rows);
  self->requests = g_thread_pool_new (request_worker, self->for_requests, 1, FALSE, NULL);
  self->scans = g_thread_pool_new (scan_worker, self, 1, FALSE, NULL);
  self->watcher = rp_watcher_new ();
  g_signal_connect_swapped (self->watcher, "changed", G_CALLBACK (rp_library_service_scan), self);

  return g_steal_pointer (&self);
}
