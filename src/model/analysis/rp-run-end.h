#pragma once

#include "model/analysis/rp-analysis.h"

/* How a run ended. A replay does not store that, so it is read from the last records.
 * docs/analysis.md has the rules. */

typedef enum
{
  RP_END_UNKNOWN,
  RP_END_FINISHED, /* on the last floor, wherever it began */
  RP_END_PASSED,   /* through a passage that it practised */
  RP_END_QUIT,
  /* The rest are deaths. */
  RP_END_TOO_EARLY,
  RP_END_TOO_LATE,
  RP_END_NO_PRESS, /* also of a run that was saved by hand, which looks the same */
  RP_END_OVERLOAD,
  RP_N_END_CAUSES,
} RpRunEndCause;

typedef struct
{
  RpRunEndCause cause;
  gint32 floor;        /* that the run stood on */
  gint32 fatal_hit;    /* the press that the game turned down last, or -1 */
  gboolean is_instant; /* that press killed; in any other death the game waited for a better one */
  double time;         /* chart seconds; NaN without a confirmed chart */
} RpRunEnd;

/* A brief analysis will do. */
RpRunEnd rp_analysis_find_end (const RpAnalysis *self);

static inline gboolean
rp_end_cause_is_death (RpRunEndCause cause)
{
  return cause >= RP_END_TOO_EARLY;
}

/* When the game gives up on a run that stays on `floor`, which must not be the chart's last. */
double rp_floor_get_miss_time (const RpFloor *floor, double counted_ms, double rate);

/* Such as "too-early"; NULL for unknown. */
const char *rp_end_cause_get_name (RpRunEndCause cause);
/* Such as "Too early", and a sentence on what it means. Both are NULL if it is unknown or the run
 * finished. */
const char *rp_end_cause_get_label (RpRunEndCause cause);
const char *rp_end_cause_explain (RpRunEndCause cause);

/* Such as "Too early on tile 412"; NULL where the label is. */
char *rp_run_end_describe (const RpRunEnd *self);
