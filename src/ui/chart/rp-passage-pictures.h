#pragma once

#include <adwaita.h>

#include "model/insight/rp-insight.h"

/* The passage's piece of the track, with its deadliest tiles the reddest. Without a chart, the
 * tiles lie in a straight line. */
void rp_passage_draw_track (cairo_t *cr, const RpInsight *insight, const RpPassage *passage,
                            int width, int height);

/* A bar for each of its latest days, as high as the share of attempts that died. */
void rp_passage_draw_days (cairo_t *cr, const RpPassage *passage, int width, int height);
/* The day whose bar is at `x`, or NULL. */
const RpPassageDay *rp_passage_find_day (const RpPassage *passage, int width, int x);
