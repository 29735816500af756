#pragma once

#include "model/insight/rp-insight.h"

/* That a list of findings has any entry by luck alone. Each divides it among all that it tries. */
#define FALSE_ALARM_CHANCE 0.002

/* A hit that cost accuracy. */
typedef struct
{
  guint32 floor;
  guint8 key; /* 0 if it is unknown */
  guint8 is_late;
} RpSlip;

/* An RpPassage with only its floors set for each place where deaths bunch up, in the level's order.
 */
GArray *rp_scan_for_passages (const RpRisk *risks, guint n_floors);

/* The parts of rp_insight_add() and rp_insight_finish() that have files of their own. */
void rp_insight_add_lives (RpInsight *self, const RpAnalysis *analysis, gint32 day);
double rp_insight_time_run (const RpInsight *self, const RpRun *run);
void rp_insight_find_passages (RpInsight *self);
void rp_insight_find_clear_chance (RpInsight *self);
void rp_insight_sum_up_days (RpInsight *self);
