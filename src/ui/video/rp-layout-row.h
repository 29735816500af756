#pragma once

#include <adwaita.h>

/* Shows the chosen layout, and lets the user choose or import another. The choice goes straight to
 * the settings. Its pencil emits "edit", for the dialog to present an RpLayoutEditor on its run. */

#define RP_TYPE_LAYOUT_ROW (rp_layout_row_get_type ())
G_DECLARE_FINAL_TYPE (RpLayoutRow, rp_layout_row, RP, LAYOUT_ROW, AdwComboRow)
