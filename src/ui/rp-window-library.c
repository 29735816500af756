/* Which library the window shows: opening it, the demo, and restoring a damaged one. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/library/rp-demo.h"
#include "ui/common/rp-busy.h"
#include "ui/common/rp-ui-util.h"
#include "ui/rp-application.h"

void
rp_window_close_library (RpWindow *self)
{
  g_cancellable_cancel (self->loading);
  g_cancellable_cancel (self->transfer);
  if (self->damage_toast != NULL)
    adw_toast_dismiss (self->damage_toast);
  g_clear_weak_pointer (&self->damage_toast);
  rp_window_close_run (self);
  rp_window_remove_page (self, (gpointer *) &self->library_page);
  rp_window_free_removed_pages (self);

  if (self->library != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->library, self);
      rp_application_close_library (RP_APPLICATION (g_application_get_default ()), self->library);
      g_clear_object (&self->library);
    }
}

static void
library_failed_cb (RpWindow *self, const char *message)
{
  rp_show_error (GTK_WIDGET (self), _ ("Could Not Update the Library"), message);
}

static void
library_damaged_cb (RpWindow *self)
{
  if (self->damage_toast == NULL)
    g_set_weak_pointer (&self->damage_toast,
                        rp_window_alert (self, _ ("The library is damaged"),
                                         _ ("_Restore from Backup"), "win.restore-library"));
}

static void
enable_library_actions (RpWindow *self, gboolean enabled)
{
  static const char *const actions[] = { "win.rescan", "win.export-annotations",
                                         "win.import-annotations" };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i], enabled);
}

static void
show_failure (RpWindow *self, const GError *error)
{
  rp_status_page_show_text (self->failure, error->message);
  gtk_widget_set_visible (self->restore_button,
                          g_error_matches (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_DAMAGED));
  gtk_stack_set_visible_child_name (self->pages, "failure");
}

/* Returns whether the library is open. If it is not, files can still be opened on a stand-in. */
gboolean
rp_window_show_library (RpWindow *self, RpLibraryKind kind)
{
  g_autoptr (GError) error = NULL;

  if (self->library != NULL && rp_library_service_get_kind (self->library) == kind)
    return TRUE;
  if (self->is_restoring)
    return FALSE;

  rp_window_close_library (self);
  self->library = g_object_ref (
    rp_application_open_library (RP_APPLICATION (g_application_get_default ()), kind, &error));

  /* What is imported into the demo would go when the demo does. */
  enable_library_actions (self, error == NULL && kind == RP_LIBRARY_PLAYER);

  g_signal_connect_swapped (self->library, "failed", G_CALLBACK (library_failed_cb), self);
  g_signal_connect_swapped (self->library, "damaged", G_CALLBACK (library_damaged_cb), self);
  if (error != NULL)
    {
      show_failure (self, error);
      return FALSE;
    }

  self->library_page = rp_library_page_new (self->library, self->queue);
  gtk_stack_add_child (self->pages, GTK_WIDGET (self->library_page));
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->library_page));
  rp_library_page_focus_search (self->library_page);

  return TRUE;
}

void
rp_window_add_source (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (rp_window_may_leave (self, rp_window_add_source, path)
      && rp_window_show_library (self, RP_LIBRARY_PLAYER))
    {
      rp_window_go_back (self);
      rp_library_service_set_source (self->library, path, TRUE);
    }
}

static void
add_source_action (GtkWidget *widget, const char *name, GVariant *path)
{
  rp_window_add_source (widget, g_variant_get_bytestring (path));
}

static void
rescan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_library_service_scan (RP_WINDOW (widget)->library);
}

static void
show_demo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_window_show_library (RP_WINDOW (widget), RP_LIBRARY_DEMO);
}

static void
remove_demo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;

  rp_window_show_library (RP_WINDOW (widget), RP_LIBRARY_PLAYER);
  if (rp_demo_remove (&error))
    rp_toast (widget, _ ("Demo removed"));
  else
    rp_show_error (widget, _ ("Could Not Remove the Demo"), error->message);
}

static void
restored_cb (GObject *source, GAsyncResult *result, gpointer page)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRestoration) restoration = rp_library_restore_finish (result, &error);
  g_autofree char *sentences = restoration != NULL ? rp_restoration_describe (restoration) : NULL;
  RpWindow *self;

  if (!rp_busy_end (page))
    return;

  self = RP_WINDOW (gtk_widget_get_root (page));
  self->is_restoring = FALSE;
  rp_window_show_library (self, RP_LIBRARY_PLAYER);
  if (restoration != NULL)
    rp_show_error (GTK_WIDGET (self), _ ("Library Restored"), sentences);
  else
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Restore the Library"), error->message);
}

static void
restore_library_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->is_restoring || !rp_window_may_leave (self, rp_window_activate_again, name))
    return;

  rp_window_close_library (self);
  enable_library_actions (self, FALSE);
  self->is_restoring = TRUE;
  gtk_stack_set_visible_child_name (self->pages, "failure");
  rp_library_restore_async (restored_cb, rp_busy_begin (self->failure));
}

void
rp_window_install_library_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.add-source", "ay", add_source_action);
  gtk_widget_class_install_action (widget_class, "win.rescan", NULL, rescan_action);
  gtk_widget_class_install_action (widget_class, "win.restore-library", NULL,
                                   restore_library_action);
  gtk_widget_class_install_action (widget_class, "win.show-demo", NULL, show_demo_action);
  gtk_widget_class_install_action (widget_class, "win.remove-demo", NULL, remove_demo_action);
}
