#include "ui/video/rp-job-row.h"

#include <glib/gi18n.h>

#include "platform/rp-file-manager.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "util/rp-text.h"

struct _RpJobRow
{
  AdwBin parent_instance;

  RpJob *job;
};

G_DEFINE_FINAL_TYPE (RpJobRow, rp_job_row, ADW_TYPE_BIN)

static char *
dup_name_cb (RpJobRow *self, RpJob *job)
{
  g_autofree char *input = NULL;
  g_autofree char *output = NULL;
  g_autofree char *both = NULL;

  if (job == NULL)
    return NULL;

  input = g_filename_display_basename (rp_job_get_input (job));
  output = g_filename_display_basename (rp_job_get_output (job));
  both = g_strconcat (input, " → ", output, NULL);
  return rp_text_printable (rp_job_get_state (job) == RP_JOB_SKIPPED ? input : both);
}

static GStrv
dup_status_classes_cb (RpJobRow *self, RpJobState state)
{
  const char *grade = state == RP_JOB_DONE     ? "grade-pure"
                      : state == RP_JOB_FAILED ? "grade-miss"
                                               : "grade-none";

  return g_strdupv ((GStrv) (const char *[]){ "numeric", grade, NULL });
}

static gboolean
is_one_of_cb (RpJobRow *self, RpJobState state, const char *state_names)
{
  return strstr (state_names, rp_job_state_get_name (state)) != NULL;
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

  if (!rp_desktop_open_link (uri, context, &error))
    rp_show_error (widget, _ ("Cannot Open This Video"), error->message);
}

static void
show_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_show_in_folder (widget, rp_job_get_output (RP_JOB_ROW (widget)->job));
}

static void
rp_job_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, RP_JOB_ROW (object)->job);
}

static void
rp_job_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_set_object (&RP_JOB_ROW (object)->job, g_value_get_object (value));
}

static void
rp_job_row_dispose (GObject *object)
{
  g_clear_object (&RP_JOB_ROW (object)->job);

  G_OBJECT_CLASS (rp_job_row_parent_class)->dispose (object);
}

static void
rp_job_row_class_init (RpJobRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_job_row_dispose;
  G_OBJECT_CLASS (klass)->get_property = rp_job_row_get_property;
  G_OBJECT_CLASS (klass)->set_property = rp_job_row_set_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_object ("job", NULL, NULL, RP_TYPE_JOB,
                         G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("video/rp-job-row.ui"));
  gtk_widget_class_bind_template_callback (widget_class, dup_name_cb);
  gtk_widget_class_bind_template_callback (widget_class, dup_status_classes_cb);
  gtk_widget_class_bind_template_callback (widget_class, is_one_of_cb);
  gtk_widget_class_bind_template_callback (widget_class, rp_has_text_cb);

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
