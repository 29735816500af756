#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives the window the size that it last had, and saves its size when it is closed. */
void rp_geometry_remember (GtkWindow *window);

G_END_DECLS
