#include "ui/video/rp-job-row.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "util/rp-text.h"

struct _RpJobRow
{
  AdwBin parent_instance;

  GtkLabel *name;
  GtkLabel *status;
  GtkLabel *message;
  GtkProgressBar *bar;
  GtkWidget *cancel_button;
  GtkWidget *retry_button;
  GtkWidget *open_button;
  GtkWidget *show_button;

  RpJob *job;
};

G_DEFINE_FINAL_TYPE (RpJobRow, rp_job_row, ADW_TYPE_BIN)

static void
update (RpJobRow *self)
{
  RpJobState state = rp_job_get_state (self->job);
  g_autofree char *input = g_filename_display_basename (rp_job_get_input (self->job));
  g_autofree char *output = g_filename_display_basename (rp_job_get_output (self->job));
  g_autofree char *name =
    state == RP_JOB_SKIPPED ? g_strdup (input) : g_strconcat (input, " → ", output, NULL);

  rp_label_take_text (self->name, rp_text_printable (name));
  rp_label_take_text (self->status, rp_job_dup_status (self->job));
  rp_widget_set_grade (GTK_WIDGET (self->status), state == RP_JOB_DONE     ? RP_GRADE_PURE
                                                  : state == RP_JOB_FAILED ? RP_GRADE_MISS
                                                                           : RP_GRADE_NONE);
  gtk_label_set_text (self->message, rp_job_get_message (self->job));
  gtk_progress_bar_set_fraction (self->bar, rp_job_get_fraction (self->job));

  gtk_widget_set_visible (GTK_WIDGET (self->message), *rp_job_get_message (self->job) != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->bar), state == RP_JOB_RUNNING);
  gtk_widget_set_visible (self->cancel_button, !rp_job_is_over (self->job));
  gtk_widget_set_visible (self->retry_button, state == RP_JOB_FAILED || state == RP_JOB_CANCELLED);
  gtk_widget_set_visible (self->open_button, state == RP_JOB_DONE);
  gtk_widget_set_visible (self->show_button, state == RP_JOB_DONE);
}

static void
cancel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_job_cancel (RP_JOB_ROW (widget)->job);
}

static void
retry_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_job_retry (RP_JOB_ROW (widget)->job);
}

static void
open_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *uri =
    g_filename_to_uri (rp_job_get_output (RP_JOB_ROW (widget)->job), NULL, NULL);
  g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (widget);
  g_autoptr (GError) error = NULL;

  if (!g_app_info_launch_default_for_uri (uri, context, &error))
    rp_show_error (widget, _ ("Cannot Open This Video"), error->message);
}

static void
show_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_show_in_folder (widget, rp_job_get_output (RP_JOB_ROW (widget)->job));
}

void
rp_job_row_set_job (RpJobRow *self, RpJob *job)
{
  if (self->job != NULL)
    g_signal_handlers_disconnect_by_data (self->job, self);

  g_set_object (&self->job, job);
  if (job == NULL)
    return;

  g_signal_connect_swapped (job, "changed", G_CALLBACK (update), self);
  update (self);
}

static void
rp_job_row_dispose (GObject *object)
{
  rp_job_row_set_job (RP_JOB_ROW (object), NULL);

  G_OBJECT_CLASS (rp_job_row_parent_class)->dispose (object);
}

static void
rp_job_row_class_init (RpJobRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_job_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("video/rp-job-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, name);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, status);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, message);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, bar);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, retry_button);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, open_button);
  gtk_widget_class_bind_template_child (widget_class, RpJobRow, show_button);

  gtk_widget_class_install_action (widget_class, "job.cancel", NULL, cancel_action);
  gtk_widget_class_install_action (widget_class, "job.retry", NULL, retry_action);
  gtk_widget_class_install_action (widget_class, "job.open", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "job.show", NULL, show_action);
}

static void
rp_job_row_init (RpJobRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
