#pragma once

#include <adwaita.h>

#include "library/browse/rp-levels.h"

/* What the attempts at a chart say. A passage or a finding activates "chart.loop" with its first
 * and last floor. */

#define RP_TYPE_INSIGHT_PANEL (rp_insight_panel_get_type ())

G_DECLARE_FINAL_TYPE (RpInsightPanel, rp_insight_panel, RP, INSIGHT_PANEL, AdwBin)

/* The report must have a run to show. The panel stays on its tab, and where it was scrolled to. */
void rp_insight_panel_set_report (RpInsightPanel *self, const RpLevelReport *report);
