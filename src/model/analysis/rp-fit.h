#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"

/* Whether the run was played on this chart's track: the target angles, directions, BPM and floor
 * hash agree. Otherwise fails with RP_CHART_ERROR_MISFIT and says what differs. */
gboolean rp_fit_check (const RpRun *run, const RpChart *chart, GError **error);

/* Angles say nothing of speeds and pauses; these two hashes do. rp-doubt.h says what it means when
 * they differ. */
gboolean rp_fit_matches_speed_hash (const RpRun *run, const RpChart *chart);
gboolean rp_fit_matches_time_hash (const RpRun *run, const RpChart *chart);

static inline gboolean
rp_fit_matches_hashes (const RpRun *run, const RpChart *chart)
{
  return rp_fit_matches_speed_hash (run, chart) && rp_fit_matches_time_hash (run, chart);
}
