#include "app/work/rp-work.h"

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const RpWork *work = g_task_get_source_tag (task);
  GError *error = NULL;
  gpointer result = work->func (data, cancellable, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, result != NULL ? work->free_result : NULL);
}

void
rp_work_async (const RpWork *work, gpointer data, GCancellable *cancellable,
               GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_source_tag (task, (gpointer) work);
  g_task_set_task_data (task, data, work->free_data);
  g_task_run_in_thread (task, run_in_thread);
}

gpointer
rp_work_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
rp_cancellable_clear (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

GCancellable *
rp_cancellable_renew (GCancellable **cancellable)
{
  rp_cancellable_clear (cancellable);
  return *cancellable = g_cancellable_new ();
}

void
rp_work_store_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

GAsyncResult *
rp_work_wait (GAsyncResult **place)
{
  while (*place == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *place;
}
