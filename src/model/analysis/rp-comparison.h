#pragma once

#include "model/analysis/rp-analysis.h"

/* Two runs of one chart, floor by floor. Immutable. */

/* A floor that both runs got past. */
typedef struct
{
  gint32 floor;
  guint hits[2]; /* that advanced */
  double loss;   /* how many hits' worth of X-accuracy the first run lost here to its rival */
  double gap;    /* the first run's X-accuracy minus its rival's, over the shared floors so far */
} RpSharedFloor;

typedef struct
{
  RpAnalysis *runs[2];
  GArray *floors; /* of RpSharedFloor, in order */
  GArray *losses; /* of the same: where the first lost the most, the worst first */
} RpComparison;

/* Runs of different charts are refused. */
RpComparison *rp_comparison_new (RpAnalysis *first, RpAnalysis *second, GError **error);
RpComparison *rp_comparison_ref (RpComparison *self);
void rp_comparison_unref (RpComparison *self);

/* Each run's judgement and error there. */
char *rp_comparison_describe_floor (const RpComparison *self, const RpSharedFloor *floor);
/* The gap at the end. */
char *rp_comparison_describe_gap (const RpComparison *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpComparison, rp_comparison_unref)
