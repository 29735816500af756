#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"

/* The rival that a run is compared with, and the tiles on which the rival did better. */

#define RP_TYPE_COMPARISON_PANEL (rp_comparison_panel_get_type ())

G_DECLARE_FINAL_TYPE (RpComparisonPanel, rp_comparison_panel, RP, COMPARISON_PANEL, AdwBin)

void rp_comparison_panel_set_run (RpComparisonPanel *self, const RpOpenedRun *run);
