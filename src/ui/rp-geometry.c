#include "ui/rp-geometry.h"

#include "util/rp-settings-file.h"

#define GROUP "window"

/* A size that cannot be saved is not worth keeping the window open for. */
static void
save (GtkWindow *window)
{
  g_autoptr (GKeyFile) file = rp_settings_file_load (NULL);
  int width, height;

  if (file == NULL)
    return;

  gtk_window_get_default_size (window, &width, &height);
  g_key_file_set_integer (file, GROUP, "width", width);
  g_key_file_set_integer (file, GROUP, "height", height);
  g_key_file_set_boolean (file, GROUP, "maximized", gtk_window_is_maximized (window));
  rp_settings_file_save (file, NULL);
}

void
rp_geometry_remember (GtkWindow *window)
{
  g_autoptr (GKeyFile) file = rp_settings_file_load (NULL);

  if (file != NULL && g_key_file_has_group (file, GROUP))
    {
      gtk_window_set_default_size (
        window, CLAMP (g_key_file_get_integer (file, GROUP, "width", NULL), 0, G_MAXINT16),
        CLAMP (g_key_file_get_integer (file, GROUP, "height", NULL), 0, G_MAXINT16));
      g_object_set (window, "maximized", g_key_file_get_boolean (file, GROUP, "maximized", NULL),
                    NULL);
    }

  g_signal_connect (window, "unmap", G_CALLBACK (save), NULL);
}
