#pragma once

#include "game/link/rp-game-level.h"
#include "library/browse/rp-opened-run.h"
#include "model/strip/rp-practice.h"

/* What the hook is told in order to play a run. */

typedef struct
{
  gint32 from_floor;  /* anything up to the run's own first floor plays all of it */
  gboolean in_editor; /* a run that was recorded there plays there anyway */
  gboolean inject_keys;
  gboolean verify; /* capture it, even on a chart that has changed */
  gboolean record; /* as RP_TRIAL_RECORDING */
  RpStripRequest strip;
  RpCaptureRequest capture;
} RpPlayOptions;

/* Fails if the run cannot be played. For a custom level, `request->level` is left to the caller. */
gboolean rp_plan_request (const RpOpenedRun *opened, RpPlayOptions options, RpOpenRequest *request,
                          GError **error);
/* The same for practice. */
gboolean rp_plan_request_practice (const RpPractice *practice, RpStripRequest strip,
                                   RpOpenRequest *request, GError **error);

typedef enum
{
  RP_CHART_FROM_FILE,
  RP_CHART_FROM_GAME,
} RpChartOrigin;

/* Fails with RP_CHART_ERROR_MISFIT unless the run was played on this chart. */
gboolean rp_plan_check_chart (const RpOpenedRun *opened, RpChart *chart, RpChartOrigin origin,
                              GError **error);

/* The payload of RP_MESSAGE_PLAN, for a chart that has passed the check and a game of this era.
 * Sets `totals` to what playing it should add up to. */
GBytes *rp_plan_make (const RpOpenedRun *opened, RpPlayOptions options, RpChart *chart, RpEra era,
                      RpScore *totals);

/* Fails with RP_GAME_ERROR_DESYNC if a game of this era has counted otherwise. */
gboolean rp_plan_check_totals (const RpScore *expected, const RpGameTotals *totals, RpEra era,
                               GError **error);
