#pragma once

#include "model/analysis/rp-analysis.h"

G_BEGIN_DECLS

/* Fills in the outcome and the progress of an analysis that is being made. */
void rp_analysis_read_progress (RpAnalysis *self);

G_END_DECLS
