#pragma once

#include <gtk/gtk.h>

/* Makes a widget insensitive while it waits for work that must not be cut short. The widget and the
 * application stay until the work ends. Returns the widget, for use as the callback's data. */
gpointer rp_busy_begin (gpointer widget);
/* Gives the focus back. If it returns FALSE, the widget has left its window: do not use it. */
gboolean rp_busy_end (gpointer widget);
