#pragma once

#include <adwaita.h>

#include "ui/player/rp-playhead.h"

/* The figures of the whole run, or of the selected range. */

#define RP_TYPE_SUMMARY_PANEL (rp_summary_panel_get_type ())

G_DECLARE_FINAL_TYPE (RpSummaryPanel, rp_summary_panel, RP, SUMMARY_PANEL, AdwBin)

void rp_summary_panel_set_playhead (RpSummaryPanel *self, RpPlayhead *playhead);
