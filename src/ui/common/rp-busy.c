#include "ui/common/rp-busy.h"

#define FOCUS_KEY "rp-focus-before-work"

gpointer
rp_busy_begin (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  if (gtk_root_get_focus (root) != NULL)
    g_object_set_data_full (widget, FOCUS_KEY, g_object_ref (gtk_root_get_focus (root)),
                            g_object_unref);
  gtk_root_set_focus (root, NULL);
  gtk_widget_set_sensitive (widget, FALSE);
  g_application_hold (g_application_get_default ());
  return g_object_ref (widget);
}

gboolean
rp_busy_end (gpointer widget)
{
  g_autoptr (GtkWidget) held = widget;
  g_autoptr (GtkWidget) focus = g_object_steal_data (widget, FOCUS_KEY);
  GtkRoot *root = gtk_widget_get_root (held);

  g_application_release (g_application_get_default ());
  if (root == NULL || !gtk_widget_get_visible (GTK_WIDGET (root)))
    return FALSE;

  gtk_widget_set_sensitive (widget, TRUE);
  if (focus != NULL && gtk_widget_get_root (focus) != NULL)
    gtk_widget_grab_focus (focus);
  return TRUE;
}
