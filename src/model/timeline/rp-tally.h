#pragma once

#include "model/timeline/rp-series.h"

/* What a run has come to at any time: its combo, its judgements and its presses. Immutable. */

/* The kinds of judgement that are counted apart, from early to late. */
typedef enum
{
  RP_TALLY_OVERLOAD,
  RP_TALLY_TOO_EARLY,
  RP_TALLY_VERY_EARLY,
  RP_TALLY_EARLY_PERFECT,
  RP_TALLY_PERFECT,
  RP_TALLY_LATE_PERFECT,
  RP_TALLY_VERY_LATE,
  RP_TALLY_TOO_LATE,
  RP_TALLY_MISS,
  RP_N_TALLIES,
} RpTallyKind;

typedef struct _RpTally RpTally;

/* `series` must outlive it. */
RpTally *rp_tally_new (const RpSeries *series);
void rp_tally_free (RpTally *self);

/* The Perfects in a row up to `time`. `since` is when that number last changed, or minus infinity.
 */
guint rp_tally_get_combo (const RpTally *self, double time, double *since);
/* From the last hit on, these are the game's own totals if the replay has them. */
guint rp_tally_count_judged (const RpTally *self, RpTallyKind kind, double time);
RpGrade rp_tally_kind_get_grade (RpTallyKind kind);

/* These count only the presses that played. The second is of the last real second. */
guint rp_series_count_played (const RpSeries *series, double time);
guint rp_series_get_keys_a_second (const RpSeries *series, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTally, rp_tally_free)
