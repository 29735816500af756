#include "cli/media/rp-long-work.h"

#include <glib/gi18n.h>

#include "cli/rp-output.h"
#include "model/analysis/rp-describe.h"
#include "platform/rp-awake.h"
#include "platform/rp-interrupt.h"

#define REPORT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  RpLongWorkFunc work;
  gpointer data;
  GCancellable *cancellable;
  gboolean is_done;
} Work;

static gint64 start_time, report_time;

static gpointer
run (gpointer data)
{
  Work *self = data;

  self->work (self->data, self->cancellable);
  g_atomic_int_set (&self->is_done, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

void
rp_long_work_run (RpLongWorkFunc work, gpointer data)
{
  g_auto (RpInterrupt) interrupt = rp_interrupt_catch ();
  G_GNUC_UNUSED g_auto (RpAwake) awake = rp_awake_keep ();
  Work self = { work, data, interrupt.cancellable, FALSE };
  GThread *thread;

  start_time = g_get_monotonic_time ();
  thread = g_thread_new ("work", run, &self);
  while (!g_atomic_int_get (&self.is_done))
    g_main_context_iteration (NULL, TRUE);

  g_thread_join (thread);
  rp_erase_progress ();
}

void
rp_long_work_report (double fraction, gpointer unused)
{
  gint64 now = g_get_monotonic_time ();
  g_autofree char *label = NULL;

  if (now < report_time + REPORT_INTERVAL)
    return;

  report_time = now;
  label = rp_describe_time_left (fraction, now - start_time);
  rp_print_progress (fraction, label != NULL ? label : "");
}
