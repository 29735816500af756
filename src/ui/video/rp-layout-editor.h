#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"
#include "render/overlay/rp-layout.h"

/* A window in which the user shapes a layout over a preview. Saving makes it the chosen one. */

#define RP_TYPE_LAYOUT_EDITOR (rp_layout_editor_get_type ())
G_DECLARE_FINAL_TYPE (RpLayoutEditor, rp_layout_editor, RP, LAYOUT_EDITOR, AdwWindow)

/* It starts with the chosen layout. `run` may be NULL, and so may `time` be NaN. */
void rp_layout_editor_present (GtkWidget *asker, RpOpenedRun *run, double time, RpShape shape);
