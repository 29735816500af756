#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"

/* Whether the run was played on this chart's track: the target angles, directions, BPM and floor
 * hash agree. Otherwise fails with RP_CHART_ERROR_MISFIT and says what differs. */
gboolean rp_fit_check (const RpRun *run, const RpChart *chart, GError **error);

/* Angles say nothing of speeds and pauses; the speed hash and the time hash do. Returns those of
 * the two that differ. rp-doubt.h says what that means. */
RpHashKinds rp_fit_find_other_hashes (const RpRun *run, const RpChart *chart);

static inline gboolean
rp_fit_matches_hashes (const RpRun *run, const RpChart *chart)
{
  return rp_fit_find_other_hashes (run, chart) == 0;
}
