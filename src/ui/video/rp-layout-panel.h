#pragma once

#include <adwaita.h>

#include "ui/video/rp-layout-stage.h"

/* The settings of one part of a layout, or with RP_NO_PART those of all. Like the stage, it emits
 * "picked" and "edited". */

#define RP_TYPE_LAYOUT_PANEL (rp_layout_panel_get_type ())
G_DECLARE_FINAL_TYPE (RpLayoutPanel, rp_layout_panel, RP, LAYOUT_PANEL, AdwBin)

void rp_layout_panel_show (RpLayoutPanel *self, const RpLayout *layout, RpShape shape, RpPart part);

const RpLayout *rp_layout_panel_get_layout (RpLayoutPanel *self);
RpPart rp_layout_panel_get_part (RpLayoutPanel *self);
/* Fails while an entry holds what the layout could not take. */
gboolean rp_layout_panel_check (RpLayoutPanel *self, GError **error);
