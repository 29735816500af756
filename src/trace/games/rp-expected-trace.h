#pragma once

#include "model/analysis/rp-analysis.h"
#include "trace/rp-trace.h"

/* Writes the trace that a faithful playback of the run would give. It needs the chart. */
gboolean rp_expected_trace_write (const RpAnalysis *analysis, const char *path, gboolean overwrite,
                                  GError **error);

/* What such a trace, and the hook's of the same run, give as its song. */
char *rp_expected_trace_dup_song (const RpRun *run);
