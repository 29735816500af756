#pragma once

#include <adwaita.h>

#include "model/analysis/rp-analysis.h"

/* A button that shows a clear's counts for the ranking TUF, and its score for a typed base. For
 * another run that reached the end, it says why that is no clear. Otherwise it hides itself. */

#define RP_TYPE_TUF_PANEL (rp_tuf_panel_get_type ())
G_DECLARE_FINAL_TYPE (RpTufPanel, rp_tuf_panel, RP, TUF_PANEL, AdwBin)

void rp_tuf_panel_set_analysis (RpTufPanel *self, const RpAnalysis *analysis);
