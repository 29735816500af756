#pragma once

#include "rp-test-window.h"

/* What the window's tests do differently on each system. */

/* The X window that shows a widget, as xdotool names it. */
gulong rp_test_get_xid (GtkWidget *widget);
/* Comes before X gives a window the keyboard. */
void rp_test_raise (GtkWidget *window);
