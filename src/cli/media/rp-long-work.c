#include "cli/media/rp-long-work.h"

#include "app/work/rp-work.h"
#include "cli/rp-output.h"
#include "model/analysis/rp-describe.h"
#include "platform/rp-awake.h"
#include "platform/rp-interrupt.h"

typedef struct
{
  RpLongWorkFunc func;
  gpointer data;
  RpWorkProgress *progress;
  GCancellable *cancellable;
  gint64 start_time;
} Work;

static gpointer
run (gpointer data, GCancellable *unused, GError **error)
{
  const Work *self = data;

  return self->func (self->data, self->progress, self->cancellable, error);
}

static void
print_progress (const Work *self)
{
  double fraction = rp_work_progress_get_fraction (self->progress);
  g_autofree char *label =
    rp_describe_time_left (fraction, g_get_monotonic_time () - self->start_time);

  rp_print_progress (fraction, label != NULL ? label : "");
}

gpointer
rp_long_work_run (RpLongWorkFunc func, gpointer data, GError **error)
{
  static const RpWork work = { run, NULL, NULL };
  g_auto (RpInterrupt) interrupt = rp_interrupt_catch ();
  G_GNUC_UNUSED g_auto (RpAwake) awake = rp_awake_keep ();
  g_autoptr (RpWorkProgress) progress = rp_work_progress_new ();
  g_autoptr (GAsyncResult) result = NULL;
  Work self = { func, data, progress, interrupt.cancellable, g_get_monotonic_time () };

  /* The task is not cancellable, so that the command can tell what was done before Ctrl+C. */
  g_signal_connect_swapped (progress, "notify", G_CALLBACK (print_progress), &self);
  rp_work_async (&work, &self, NULL, rp_work_store_result, &result);
  rp_work_wait (&result);

  g_signal_handlers_disconnect_by_data (progress, &self);
  rp_erase_progress ();
  return rp_work_finish (result, error);
}
