#include "cli/media/rp-long-work.h"

#include <glib/gi18n.h>

#include "cli/rp-interrupt.h"
#include "cli/rp-output.h"
#include "model/analysis/rp-describe.h"

#define INHIBIT_SUSPEND 4
#define REPORT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  RpLongWorkFunc work;
  gpointer data;
  GCancellable *cancellable;
  gboolean is_done;
} Work;

static gint64 start_time, report_time;

/* The portal lets go when the connection closes, so it is one of our own. Without a bus at hand,
 * GIO would launch one. */
RpAwake
rp_awake_keep (void)
{
  const char *address = g_getenv ("DBUS_SESSION_BUS_ADDRESS");
  RpAwake self = { address != NULL ? g_dbus_connection_new_for_address_sync (
                     address,
                     G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT
                       | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                     NULL, NULL, NULL)
                                   : NULL };

  if (self.bus != NULL)
    g_dbus_connection_call (
      self.bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.portal.Inhibit", "Inhibit",
      g_variant_new_parsed ("('', %u, {'reason': <%s>})", INHIBIT_SUSPEND, _ ("Making videos")),
      NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);

  return self;
}

void
rp_awake_clear (RpAwake *self)
{
  if (self->bus != NULL)
    g_dbus_connection_close_sync (self->bus, NULL, NULL);
  g_clear_object (&self->bus);
}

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
