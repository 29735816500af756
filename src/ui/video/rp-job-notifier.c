#include "ui/video/rp-job-notifier.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "platform/rp-process.h"

#define NOTIFICATION_ID "jobs"

typedef struct
{
  guint n_done;
  guint n_failed;
  char *last_output;
  GApplication *sender; /* NULL until it has notified */
} Tally;

static void
tally_free (gpointer data, GClosure *closure)
{
  Tally *tally = data;

  /* Once Reprise has quit, a click on it would lead nowhere. */
  if (tally->sender != NULL)
    g_application_withdraw_notification (tally->sender, NOTIFICATION_ID);

  g_clear_object (&tally->sender);
  g_free (tally->last_output);
  g_free (tally);
}

static void
notify (GApplication *application, Tally *tally)
{
  g_autofree char *done = g_strdup_printf (
    ngettext ("%u video is ready", "%u videos are ready", tally->n_done), tally->n_done);
  g_autofree char *failed = g_strdup_printf (
    ngettext ("%u video could not be made", "%u videos could not be made", tally->n_failed),
    tally->n_failed);
  g_autofree char *name = g_filename_display_basename (tally->last_output);
  g_autoptr (GNotification) notification = g_notification_new (tally->n_failed > 0 ? failed : done);

  /* GLib has no notifications there, and warns of it. */
  if (rp_process_is_on_windows)
    return;

  if (tally->n_done + tally->n_failed == 1)
    g_notification_set_body (notification, name);
  else if (tally->n_done > 0 && tally->n_failed > 0)
    g_notification_set_body (notification, done);

  g_notification_set_default_action (notification, "app.show-videos");
  g_application_send_notification (application, NOTIFICATION_ID, notification);
  g_set_object (&tally->sender, application);
}

static void
job_ended_cb (RpQueue *queue, RpJob *job, Tally *tally)
{
  GApplication *application = g_application_get_default ();
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  RpJobState state = rp_job_get_state (job);

  if (state == RP_JOB_DONE || state == RP_JOB_FAILED)
    {
      ++*(state == RP_JOB_DONE ? &tally->n_done : &tally->n_failed);
      g_free (tally->last_output);
      tally->last_output = g_strdup (rp_job_get_output (job));
    }

  if (rp_queue_count_unfinished (queue) > 0)
    return;

  if (tally->n_done + tally->n_failed > 0 && (window == NULL || !gtk_window_is_active (window)))
    notify (application, tally);
  tally->n_done = tally->n_failed = 0;
}

void
rp_job_notifier_watch (RpQueue *queue)
{
  g_signal_connect_data (queue, "job-ended", G_CALLBACK (job_ended_cb), g_new0 (Tally, 1),
                         tally_free, 0);
}
