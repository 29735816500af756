#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"
#include "render/overlay/rp-layout.h"

/* Shows the chosen layout, and lets the user choose another, edit it, or import one. The choice
 * goes straight to the settings. */

#define RP_TYPE_LAYOUT_ROW (rp_layout_row_get_type ())
G_DECLARE_FINAL_TYPE (RpLayoutRow, rp_layout_row, RP, LAYOUT_ROW, AdwComboRow)

/* What the editor is to show, as for rp_layout_editor_present(). Without this, it shows a made-up
 * run. */
void rp_layout_row_set_run (RpLayoutRow *self, RpOpenedRun *run, double time, RpShape shape);
