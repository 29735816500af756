#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "ui/common/rp-ui-util.h"
#include "ui/preferences/rp-preferences.h"
#include "ui/rp-application.h"
#include "ui/rp-shortcuts-dialog.h"

G_DEFINE_FINAL_TYPE (RpWindow, rp_window, ADW_TYPE_APPLICATION_WINDOW)

/* The command line may have changed the library. */
static void
active_changed_cb (RpWindow *self)
{
  if (self->library != NULL)
    rp_library_service_check_for_changes (self->library);
}

AdwToast *
rp_window_alert (RpWindow *self, const char *title, const char *button, const char *action)
{
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", button,
                                  "action-name", action, "timeout", 0, NULL);

  adw_toast_overlay_add_toast (self->toasts, toast);
  return toast;
}

static void
renders_added_cb (RpWindow *self, guint n_jobs)
{
  g_autofree char *title = g_strdup_printf (
    ngettext ("%u video added to the queue", "%u videos added to the queue", n_jobs), n_jobs);

  if (gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->queue_page))
    return;

  adw_toast_overlay_add_toast (self->toasts,
                               g_object_new (ADW_TYPE_TOAST, "title", title, "button-label",
                                             _ ("_Show"), "action-name", "win.videos", NULL));
}

static gboolean
rp_window_close_request (GtkWindow *window)
{
  return !rp_window_may_leave (RP_WINDOW (window), rp_window_activate_again, "window.close")
         || GTK_WINDOW_CLASS (rp_window_parent_class)->close_request (window);
}

static void
show_file_action (GtkWidget *widget, const char *name, GVariant *path)
{
  rp_show_in_folder (widget, g_variant_get_bytestring (path));
}

static void
toast_action (GtkWidget *widget, const char *name, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);

  adw_toast_overlay_add_toast (RP_WINDOW (widget)->toasts, adw_toast_new (markup));
}

static void
fullscreen_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (gtk_window_is_fullscreen (GTK_WINDOW (widget)))
    gtk_window_unfullscreen (GTK_WINDOW (widget));
  else
    gtk_window_fullscreen (GTK_WINDOW (widget));
}

static void
shortcuts_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_shortcuts_dialog_present (GTK_WINDOW (widget));
}

static void
preferences_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_preferences_present (widget, RP_WINDOW (widget)->game);
}

static void
rp_window_dispose (GObject *object)
{
  RpWindow *self = RP_WINDOW (object);

  rp_window_close_library (self);
  g_clear_weak_pointer (&self->saved_toast);
  g_clear_weak_pointer (&self->fault_toast);
  g_clear_weak_pointer (&self->practice_toast);
  g_clear_pointer (&self->practice, rp_practice_unref);
  g_clear_pointer (&self->shown_problems, g_hash_table_unref);
  g_clear_object (&self->queue);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", NULL);

  g_clear_object (&self->loading);
  g_clear_object (&self->transfer);
  g_clear_pointer (&self->pending_path, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), RP_TYPE_WINDOW);

  G_OBJECT_CLASS (rp_window_parent_class)->dispose (object);

  /* Only now, or a render in the game would fail rather than wait for the next start. */
  g_clear_object (&self->game_session);

  /* Closing has just saved the window's size. */
  g_clear_handle_id (&self->save_source, g_source_remove);
  g_clear_object (&self->settings);
}

static void
rp_window_class_init (RpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = rp_window_close_request;

  g_type_ensure (GDK_TYPE_FILE_LIST);
  g_type_ensure (RP_TYPE_QUEUE_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("rp-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, restore_button);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, queue_page);
  gtk_widget_class_bind_template_callback (widget_class, active_changed_cb);

  rp_window_install_clip_action (widget_class);
  rp_window_install_file_actions (widget_class);
  rp_window_install_library_actions (widget_class);
  rp_window_install_page_actions (widget_class);
  rp_window_install_practice_actions (widget_class);
  gtk_widget_class_install_action (widget_class, "win.show-file", "ay", show_file_action);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", toast_action);
  gtk_widget_class_install_action (widget_class, "win.fullscreen", NULL, fullscreen_action);
  gtk_widget_class_install_action (widget_class, "win.show-help-overlay", NULL, shortcuts_action);
  gtk_widget_class_install_action (widget_class, "win.preferences", NULL, preferences_action);
}

static void
rp_window_init (RpWindow *self)
{
  g_autoptr (GSimpleActionGroup) switches = rp_settings_create_actions ();

  gtk_widget_insert_action_group (GTK_WIDGET (self), "video", G_ACTION_GROUP (switches));
  gtk_widget_init_template (GTK_WIDGET (self));
}

RpWindow *
rp_window_new (GtkApplication *application, RpLibraryKind kind)
{
  RpWindow *self = g_object_new (RP_TYPE_WINDOW, "application", application, NULL);

  rp_window_keep_settings (self);
  self->game_session =
    g_object_ref (rp_application_get_game_session (RP_APPLICATION (application)));
  self->game = rp_game_session_get_game (self->game_session);
  rp_window_watch_game (self);

  self->queue = g_object_ref (rp_application_get_queue (RP_APPLICATION (application)));
  g_signal_connect_object (self->queue, "renders-added", G_CALLBACK (renders_added_cb), self,
                           G_CONNECT_SWAPPED);
  rp_queue_page_set_queue (self->queue_page, self->queue);
  rp_queue_take (self->queue, NULL);
  rp_queue_start (self->queue, self->game);

  rp_window_show_library (self, kind);
  return self;
}
