#pragma once

#include "model/replay/rp-run.h"

/* What the index keeps of a run: enough to fit a chart and compute its statistics, in about 16
 * bytes a hit. Key times are rounded to 50 µs. Cursor, audio, device id and mod list stay out of
 * the cache. */
GBytes *rp_outline_pack (const RpRun *run);
RpRun *rp_outline_unpack (GBytes *outline, GError **error);
