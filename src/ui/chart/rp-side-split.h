#pragma once

#include <adwaita.h>

/* Lays out two children side by side. The second is a panel that widens with the window, within
 * limits. */

#define RP_TYPE_SIDE_SPLIT (rp_side_split_get_type ())

G_DECLARE_FINAL_TYPE (RpSideSplit, rp_side_split, RP, SIDE_SPLIT, GtkWidget)
