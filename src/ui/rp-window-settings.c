#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"

/* Saves the settings for as long as the window is open, and remembers its size in them. */

typedef struct
{
  GtkWindow *window;
  GSettings *settings;
  guint save_source;
  gboolean has_complained;
} Keeper;

static void
save_cb (gpointer data)
{
  Keeper *self = data;
  g_autoptr (GError) error = NULL;

  self->save_source = 0;
  if (!rp_settings_save (self->settings, &error) && !self->has_complained)
    rp_show_error (GTK_WIDGET (self->window), _ ("Could Not Save the Preferences"), error->message);
  self->has_complained = error != NULL;
}

/* A dialog changes several keys at once, and one write does for all. */
static void
changed_cb (Keeper *self)
{
  if (self->save_source == 0)
    self->save_source = g_idle_add_once (save_cb, self);
}

/* A size that cannot be saved is not worth keeping the window open for. */
static void
unmap_cb (Keeper *self)
{
  int width, height;

  gtk_window_get_default_size (self->window, &width, &height);
  g_settings_set_int (self->settings, "window-width", CLAMP (width, 0, G_MAXINT16));
  g_settings_set_int (self->settings, "window-height", CLAMP (height, 0, G_MAXINT16));
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (self->window));
  rp_settings_save (self->settings, NULL);
  g_clear_handle_id (&self->save_source, g_source_remove);
}

static void
keeper_free (gpointer data, GClosure *closure)
{
  g_autofree Keeper *self = data;

  g_clear_handle_id (&self->save_source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->settings, self);
  g_object_unref (self->settings);
}

void
rp_window_keep_settings (RpWindow *window)
{
  Keeper *self = g_new0 (Keeper, 1);

  self->window = GTK_WINDOW (window);
  self->settings = rp_settings_dup ();
  g_object_set (window, "default-width", g_settings_get_int (self->settings, "window-width"),
                "default-height", g_settings_get_int (self->settings, "window-height"), "maximized",
                g_settings_get_boolean (self->settings, "window-maximized"), NULL);

  g_signal_connect_swapped (self->settings, "changed", G_CALLBACK (changed_cb), self);
  g_signal_connect_data (window, "unmap", G_CALLBACK (unmap_cb), self, keeper_free,
                         G_CONNECT_SWAPPED);
}
