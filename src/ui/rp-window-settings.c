#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "ui/player/rp-view-menu.h"

/* Saves the settings for as long as the window is open, and remembers its size in them. */

static void
save_cb (gpointer data)
{
  RpWindow *self = data;
  g_autoptr (GError) error = NULL;

  self->save_source = 0;
  if (!rp_settings_save (self->settings, &error) && !self->has_complained)
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Save the Preferences"), error->message);
  self->has_complained = error != NULL;
}

/* A dialog changes several keys at once, and one write does for all. */
static void
changed_cb (RpWindow *self)
{
  if (self->save_source == 0)
    self->save_source = g_idle_add_once (save_cb, self);
}

/* A size that cannot be saved is not worth keeping the window open for. */
static void
unmap_cb (RpWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set_int (self->settings, "window-width", CLAMP (width, 0, G_MAXINT16));
  g_settings_set_int (self->settings, "window-height", CLAMP (height, 0, G_MAXINT16));
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  rp_settings_save (self->settings, NULL);
  g_clear_handle_id (&self->save_source, g_source_remove);
}

void
rp_window_keep_settings (RpWindow *self)
{
  g_autoptr (GAction) calm_view = rp_calm_view_action_new ();

  g_action_map_add_action (G_ACTION_MAP (g_application_get_default ()), calm_view);
  self->settings = rp_settings_dup ();
  g_object_set (self, "default-width", g_settings_get_int (self->settings, "window-width"),
                "default-height", g_settings_get_int (self->settings, "window-height"), "maximized",
                g_settings_get_boolean (self->settings, "window-maximized"), NULL);

  g_signal_connect_object (self->settings, "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "unmap", G_CALLBACK (unmap_cb), NULL);
}
