#include "ui/common/rp-task.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"

typedef struct
{
  const RpTask *task;
  GtkWidget *widget;
  GtkWidget *focus; /* may be NULL */
  gpointer data;
  gpointer result;
  GError *error;
} Run;

static void
work_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Run *run = data;

  run->result = run->task->work (run->data, &run->error);
  g_task_return_boolean (task, TRUE);
}

static void
report (const Run *run)
{
  if (run->focus != NULL && gtk_widget_get_root (run->focus) != NULL)
    gtk_widget_grab_focus (run->focus);

  if (run->result != NULL)
    run->task->succeeded (run->widget, run->result, run->data);
  else if (run->task->failed != NULL)
    run->task->failed (run->widget, run->error);
  else
    rp_show_error (run->widget, _ (run->task->heading), run->error->message);
}

static void
done_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree Run *run = data;
  GtkRoot *root = gtk_widget_get_root (run->widget);

  if (root != NULL && gtk_widget_get_visible (GTK_WIDGET (root)))
    {
      gtk_widget_set_sensitive (run->widget, TRUE);
      report (run);
    }

  if (run->task->free_result != NULL)
    g_clear_pointer (&run->result, run->task->free_result);
  run->task->free_data (run->data);
  g_clear_error (&run->error);
  g_clear_object (&run->focus);
  g_object_unref (run->widget);
  g_application_release (g_application_get_default ());
}

void
rp_task_run (const RpTask *task, GtkWidget *widget, gpointer data)
{
  Run *run =
    g_memdup2 (&(Run){ .task = task, .widget = g_object_ref (widget), .data = data }, sizeof (Run));
  g_autoptr (GTask) thread = g_task_new (NULL, NULL, done_cb, run);

  g_set_object (&run->focus, gtk_root_get_focus (gtk_widget_get_root (widget)));
  gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
  gtk_widget_set_sensitive (widget, FALSE);

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (thread, run, NULL);
  g_task_run_in_thread (thread, work_in_thread);
}
