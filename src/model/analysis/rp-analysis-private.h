#pragma once

#include "model/analysis/rp-analysis.h"
#include "model/analysis/rp-presses.h"

/* A replay does not say which key made a hit. These heuristics pair each hit with a key press,
 * while an analysis is being made. */

/* With a chart: by each hit's exact time. */
void rp_pair_keys_by_time (RpAnalysis *analysis, GArray *presses);

/* Without one: by the rhythm of the recorded angles. Also estimates each hit's time. */
void rp_pair_keys_by_rhythm (RpAnalysis *analysis, GArray *presses);
/* For a run that stores a floor with each key event. It finds `key_shift`, or without a chart the
 * hits' times.
 */
void rp_pair_keys_by_floor (RpAnalysis *analysis, GArray *presses);

/* After any of those: marks the keys that may have been paired by chance. */
void rp_pair_keys_doubt (RpAnalysis *analysis, GArray *presses);

/* Fills in the outcome and the progress of an analysis that is being made. */
void rp_analysis_read_progress (RpAnalysis *self);
