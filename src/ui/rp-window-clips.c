/* Queueing a clip with one click, and saying where it went. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/video/rp-clip.h"
#include "ui/common/rp-ui-util.h"

#define TOAST_SECONDS 10

typedef struct
{
  RpWindow *window;
  int first_floor;
  int last_floor;
} Request;

static void
refuse (RpWindow *self, const char *cause)
{
  rp_show_error (GTK_WIDGET (self), _ ("Cannot Make the Clip"), cause);
}

static void
show_saved (RpWindow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *place = rp_path_dup_display (folder);
  /* Translators: a folder, and a file's name. */
  g_autofree char *title = g_markup_printf_escaped (_ ("Clip saved in %s as “%s”"), place, name);

  adw_toast_overlay_add_toast (
    self->toasts,
    g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("_Show"), "action-name",
                  "win.show-file", "action-target", g_variant_new_bytestring (path), "priority",
                  ADW_TOAST_PRIORITY_HIGH, "timeout", TOAST_SECONDS, NULL));
}

static void
state_changed_cb (RpWindow *self, GParamSpec *spec, RpJob *job)
{
  if (rp_job_get_state (job) == RP_JOB_DONE)
    show_saved (self, rp_job_get_output (job));
  else if (rp_job_get_state (job) == RP_JOB_FAILED)
    refuse (self, rp_job_get_message (job));

  if (rp_job_is_over (job))
    g_signal_handlers_disconnect_by_data (job, self);
}

static void
loaded_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (RpWindow) self = request->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRunPageData) loaded = rp_library_service_load_run_finish (result, &error);
  RpJob *job = NULL;

  if (self->queue == NULL || rp_error_is_cancelled (error))
    return;

  if (loaded != NULL)
    job = rp_clip_add (self->queue, self->settings, loaded->opened, loaded->series,
                       request->first_floor, request->last_floor, &error);
  if (job == NULL)
    refuse (self, error->message);
  else
    g_signal_connect_object (job, "notify::state", G_CALLBACK (state_changed_cb), self,
                             G_CONNECT_SWAPPED);
}

static void
clip_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  const RpOpenedRun *shown = self->run_page != NULL ? rp_run_page_get_run (self->run_page) : NULL;
  Request request;
  const char *path;

  g_variant_get (parameter, "(^&ayii)", &path, &request.first_floor, &request.last_floor);
  if (shown != NULL && (self->over_page != NULL || !g_str_equal (shown->path, path)))
    shown = NULL;

  if (shown != NULL && shown->is_unsaved)
    refuse (self, _ ("A clip is made from the saved replay. Save your edits first."));
  else if (self->library != NULL)
    {
      request.window = g_object_ref (self);
      rp_library_service_load_run_async (self->library, path, NULL,
                                         shown != NULL && shown->rival != NULL ? shown->rival->path
                                                                               : NULL,
                                         NULL, loaded_cb, g_memdup2 (&request, sizeof request));
    }
}

void
rp_window_install_clip_action (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.clip", "(ayii)", clip_action);
}
