#pragma once

#include <adwaita.h>

#include "model/timeline/rp-series.h"

/* How the errors of some hits are spread, by grade, under a bar of their judgements. */

#define RP_TYPE_HISTOGRAM (rp_histogram_get_type ())

G_DECLARE_FINAL_TYPE (RpHistogram, rp_histogram, RP, HISTOGRAM, GtkWidget)

void rp_histogram_set_hits (RpHistogram *self, const RpSeries *series, guint first_hit,
                            guint n_hits, const RpScore *score);
