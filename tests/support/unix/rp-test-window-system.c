#include "rp-test-window-system.h"

#include <gdk/x11/gdkx.h>

gulong
rp_test_get_xid (GtkWidget *widget)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
  G_GNUC_END_IGNORE_DEPRECATIONS
}

void
rp_test_raise (GtkWidget *window)
{
}

/* In one piece, as the chooser's completion garbles a path that is typed quickly. */
static void
enter_path (GtkWidget *chooser, const char *path)
{
  GtkWidget *entry;

  rp_test_wait_for ((entry = rp_test_widget (chooser, "GtkFileChooserEntry")) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), path);
  rp_test_input ("key Return");
}

void
rp_test_save_as (const char *path)
{
  enter_path (rp_test_dialog ("Name:"), path);
}

void
rp_test_choose_folder (const char *path)
{
  GtkWidget *chooser = rp_test_dialog ("Other Locations");

  rp_test_input ("key ctrl+l");
  enter_path (chooser, path);
}
