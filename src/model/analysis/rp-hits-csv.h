#pragma once

#include "model/analysis/rp-analysis.h"

/* One row per hit, the same in every locale. An unknown value is an empty cell. */
GBytes *rp_hits_to_csv (const RpAnalysis *analysis);
