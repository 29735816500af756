#pragma once

#include <adwaita.h>

#include "app/video/rp-footage-view.h"

/* Shows one frame of the user's own video, with a slider and steps of a frame. Times are seconds.
 *
 * Signals: "shown", when a frame has arrived. */

/* Far enough before a frame to be in the one before it. */
#define RP_SCRUBBER_STEP_BACK 0.002

#define RP_TYPE_SCRUBBER (rp_scrubber_get_type ())
G_DECLARE_FINAL_TYPE (RpScrubber, rp_scrubber, RP, SCRUBBER, AdwBin)

void rp_scrubber_open (RpScrubber *self, const char *path);
/* NULL for none. */
void rp_scrubber_set_overlay (RpScrubber *self, RpAnalysis *analysis, const RpLayout *layout,
                              double offset);
/* Marks the times on the slider. Those that are not finite are left out. */
void rp_scrubber_set_marks (RpScrubber *self, const double *times, guint n_times);
void rp_scrubber_seek (RpScrubber *self, double time);

/* The one on show, or NULL. */
const RpFootageFrame *rp_scrubber_get_frame (RpScrubber *self);
