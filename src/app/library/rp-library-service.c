#include "app/library/rp-library-service-private.h"

#include "app/library/rp-index.h"
#include "app/work/rp-work-progress.h"
#include "app/work/rp-work.h"
#include "library/scan/rp-watcher.h"

/* Each time that a scan is shown, the window searches the library again. */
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
  RpWorkProgress *progress;
  guint scan_done;  /* atomic */
  guint scan_total; /* atomic */
};

G_DEFINE_FINAL_TYPE (RpLibraryService, rp_library_service, G_TYPE_OBJECT)

enum
{
  PROP_SCANNING = 1,
  PROP_SCAN_FRACTION,
};

enum
{
  CHANGED,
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
  if (error != NULL && !rp_error_is_cancelled (error))
    g_signal_emit (self, signals[FAILED], 0, error->message);
}

static void
call_free (gpointer data)
{
  RpLibraryCall *call = data;

  g_clear_pointer (&call->runs.keys, g_array_unref);
  g_strfreev ((GStrv) call->strings);
  for (guint i = 0; i < G_N_ELEMENTS (call->texts); i++)
    g_free ((char *) call->texts[i]);
  g_free (call);
}

static void
call_worker (gpointer data, gpointer library)
{
  g_autoptr (GTask) task = data;
  RpLibraryCall *call = g_task_get_task_data (task);
  GError *error = NULL;
  gpointer result;

  if (g_task_return_error_if_cancelled (task))
    return;

  if (call->runs.keys != NULL)
    call->strings = (const char *const *) rp_library_dup_run_ids (library, call->runs.keys, &error);

  result = error == NULL ? call->func (library, call, &error) : NULL;
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, result != NULL ? call->free_result : NULL);
}

gpointer
rp_library_service_call_finish (GAsyncResult *result, GError **error)
{
  const RpLibraryCall *call = g_task_get_task_data (G_TASK (result));
  RpLibraryService *self = g_task_get_source_object (G_TASK (result));
  GError *failure = NULL;
  gpointer answer = g_task_propagate_pointer (G_TASK (result), &failure);

  if (call->then_scan)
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

  rp_library_service_call_finish (result, &error);
  rp_library_service_check_for_changes (RP_LIBRARY_SERVICE (source));
  report_failure (RP_LIBRARY_SERVICE (source), error);
}

void
rp_library_service_call (RpLibraryService *self, RpLibraryCall call, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task =
    g_task_new (self, cancellable, callback != NULL ? callback : change_made_cb, user_data);
  const char *const one_id[] = { g_steal_pointer (&call.runs.id), NULL };

  if (call.runs.keys != NULL)
    g_array_ref (call.runs.keys);
  else
    call.strings =
      (const char *const *) g_strdupv ((GStrv) (one_id[0] != NULL ? one_id : call.strings));
  for (guint i = 0; i < G_N_ELEMENTS (call.texts); i++)
    call.texts[i] = g_strdup (call.texts[i]);
  g_task_set_task_data (task, g_memdup2 (&call, sizeof call), call_free);

  if (self->requests != NULL)
    g_thread_pool_push (self->requests, g_steal_pointer (&task), NULL);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The library is closed");
}

static void
record_progress (guint done, guint total, gpointer data)
{
  RpLibraryService *self = data;

  g_atomic_int_set (&self->scan_done, done);
  g_atomic_int_set (&self->scan_total, total);
  rp_work_progress_report (total > 0 ? (double) done / total : 0, self->progress);
}

static void
scan_worker (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  RpLibraryService *self = user_data;
  g_auto (RpScanReport) report = { 0 };
  GError *error = NULL;

  if (rp_index_update (self->for_scans, NULL, record_progress, self, g_task_get_cancellable (task),
                       &report, &error))
    g_task_return_pointer (task, g_steal_pointer (&report.directories),
                           (GDestroyNotify) g_strfreev);
  else
    g_task_return_error (task, error);
}

static void
show_progress_cb (RpLibraryService *self)
{
  rp_library_service_check_for_changes (self);
  g_object_notify (G_OBJECT (self), "scanning");
  g_object_notify (G_OBJECT (self), "scan-fraction");
}

static void
scan_finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RpLibraryService *self = RP_LIBRARY_SERVICE (source);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) directories = g_task_propagate_pointer (G_TASK (result), &error);

  g_clear_object (&self->scan);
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

GPtrArray *
rp_library_service_get_rows (RpLibraryService *self, GArray *keys)
{
  return self->for_rows != NULL
           ? rp_library_get_rows (self->for_rows, (const guint32 *) keys->data, keys->len)
           : g_ptr_array_new ();
}

/* Not left to dispose: a task may drop the last reference on one of these very threads. */
void
rp_library_service_close (RpLibraryService *self)
{
  rp_library_service_cancel_scan (self);
  g_clear_object (&self->watcher);

  if (self->requests != NULL)
    {
      g_thread_pool_free (g_steal_pointer (&self->scans), FALSE, TRUE);
      g_thread_pool_free (g_steal_pointer (&self->requests), FALSE, TRUE);
    }

  g_clear_object (&self->progress);
  g_clear_pointer (&self->for_rows, rp_library_close);
  g_clear_pointer (&self->for_requests, rp_library_close);
  g_clear_pointer (&self->for_scans, rp_library_close);
}

static void
rp_library_service_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  guint done, total;
  gboolean scanning =
    rp_library_service_get_scan_progress (RP_LIBRARY_SERVICE (object), &done, &total);

  if (id == PROP_SCANNING)
    g_value_set_boolean (value, scanning);
  else
    g_value_set_double (value, done < total ? (double) done / total : total > 0);
}

static void
rp_library_service_class_init (RpLibraryServiceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = rp_library_service_get_property;
  g_object_class_install_property (
    object_class, PROP_SCANNING,
    g_param_spec_boolean ("scanning", NULL, NULL, FALSE, G_PARAM_READABLE));
  g_object_class_install_property (
    object_class, PROP_SCAN_FRACTION,
    g_param_spec_double ("scan-fraction", NULL, NULL, 0, 1, 0, G_PARAM_READABLE));

  signals[CHANGED] = g_signal_new ("changed", RP_TYPE_LIBRARY_SERVICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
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
    if ((*connections[i] = rp_library_open (kind, error)) == NULL)
      {
        rp_library_service_close (self);
        return NULL;
      }

  self->kind = kind;
  self->revision = rp_library_get_revision (self->for_rows);
  self->requests = g_thread_pool_new (call_worker, self->for_requests, 1, FALSE, NULL);
  self->scans = g_thread_pool_new (scan_worker, self, 1, FALSE, NULL);
  self->progress = rp_work_progress_new ();
  rp_work_progress_set_delay (self->progress, PROGRESS_INTERVAL_MS);
  g_signal_connect_object (self->progress, "notify::fraction", G_CALLBACK (show_progress_cb), self,
                           G_CONNECT_SWAPPED);
  self->watcher = rp_watcher_new ();
  g_signal_connect_swapped (self->watcher, "changed", G_CALLBACK (rp_library_service_scan), self);

  return g_steal_pointer (&self);
}

static gpointer
restore (gpointer data, GCancellable *cancellable, GError **error)
{
  return rp_library_restore (error);
}

void
rp_library_restore_async (GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { restore, NULL, (GDestroyNotify) rp_restoration_free };

  rp_work_async (&work, NULL, NULL, callback, user_data);
}

RP_DEFINE_FINISH (RpRestoration *, rp_library_restore_finish)
