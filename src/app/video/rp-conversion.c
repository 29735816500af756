#include "app/video/rp-conversion.h"

#include "app/work/rp-work.h"

GPtrArray *
rp_conversion_run (const RpConversion *self, GCancellable *cancellable)
{
  GPtrArray *items = rp_batch_plan (self->kind, (const char *const *) self->paths, self->folder);

  if (self->progress != NULL)
    rp_batch_run (
      self->kind, items,
      &(RpBatchOrder){ self->overwrite, rp_work_progress_report, self->progress, cancellable });
  return items;
}

static gpointer
run (gpointer self, GCancellable *cancellable, GError **error)
{
  return rp_conversion_run (self, cancellable);
}

static void
conversion_free (gpointer data)
{
  RpConversion *self = data;

  g_strfreev (self->paths);
  g_free (self->folder);
  g_clear_object (&self->progress);
  g_free (self);
}

void
rp_conversion_run_async (const RpConversion *self, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { run, conversion_free, (GDestroyNotify) g_ptr_array_unref };
  RpConversion copy = { self->kind, g_strdupv (self->paths), g_strdup (self->folder),
                        self->overwrite, NULL };

  g_set_object (&copy.progress, self->progress);
  rp_work_async (&work, g_memdup2 (&copy, sizeof copy), cancellable, callback, user_data);
}

GPtrArray *
rp_conversion_run_finish (GAsyncResult *result)
{
  return rp_work_finish (result, NULL);
}
