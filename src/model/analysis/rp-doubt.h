#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"

/* A chart that fits a run has the track that was played, but its author may have changed speeds or
 * pauses since. A doubt is the reason why the chart's timing is not confirmed. The index stores
 * these numbers. */
typedef enum
{
  RP_DOUBT_NONE,
  RP_DOUBT_SPEEDS,
  RP_DOUBT_TIMES,
  RP_DOUBT_PRESSES,
  RP_DOUBT_TOTALS,
  RP_DOUBT_FEW_PRESSES,
  RP_N_DOUBTS,
} RpDoubt;

/* For a chart that fits. The run's hashes decide where they can, and otherwise its key presses and
 * totals do. */
RpDoubt rp_doubt_find (RpRun *run, RpChart *chart);

/* The same, as an RP_CHART_ERROR_MISFIT. */
gboolean rp_doubt_check (RpRun *run, RpChart *chart, GError **error);

/* Only the quick part of rp_doubt_find(): a doubt that a differing hash proves. */
RpDoubt rp_doubt_find_in_hashes (const RpRun *run, const RpChart *chart);

/* A sentence; NULL for no doubt. */
const char *rp_doubt_describe (RpDoubt doubt);

/* As rp_chart_resolve_path(), but of a zipped level's charts it takes the one that suits the run
 * best. */
char *rp_doubt_choose_chart (RpRun *run, const char *path);
