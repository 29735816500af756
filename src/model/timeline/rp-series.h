#pragma once

#include "model/analysis/rp-comparison.h"
#include "model/analysis/rp-run-end.h"
#include "model/insight/rp-insight.h"

/* A run laid out along the time axis, so that drawing and scrubbing can bisect. Immutable.
 * Times are chart seconds. Errors are in ms or, without a chart, in degrees. */

/* Totals over all points before a given one. Two of these give the mean over any range. */
typedef struct
{
  double n_counted;
  double error;      /* each clamped to the axis */
  double cost;       /* 0 for a pure hit, up to 1 for a miss */
  double windows[3]; /* pure, perfect, counted */
  guint grades[RP_N_GRADES];
} RpTotals;

typedef struct
{
  float error; /* NaN for a hit that has no timing of its own */
  guint8 grade;
} RpPoint;

typedef struct
{
  char *label;
  guint code;    /* of its first key */
  GArray *downs; /* of double; the spans are in order and do not overlap */
  GArray *ups;
} RpKeyLane;

/* A trace's channel. */
typedef struct
{
  const char *name;
  double first_tick;
  guint n_ticks;
  float *changes;      /* at each tick, from 0 for none to 1 for the most */
  GArray *divergences; /* of double: ticks, in order */
} RpChannelLane;

typedef struct _RpSeries RpSeries;

struct _RpSeries
{
  RpAnalysis *analysis; /* NULL for a trace, which has only `channels`, and ticks for times */
  GArray *channels;     /* of RpChannelLane */
  double start;
  double end;
  double error_limit; /* the axis runs from minus this to this */
  RpRunEnd ending;    /* its time is on this axis, also without a chart */

  guint n_points; /* one for each hit, in time order */
  double *times;
  RpPoint *points;
  RpTotals *totals; /* n_points + 1 */
  guint *hit_of_point;
  guint *point_of_hit;

  GArray *lanes;        /* of RpKeyLane: every press, for the user's own eyes */
  GArray *played_lanes; /* only the presses that made hits, for pictures and videos */

  /* Where the real BPM changes, both of double; empty without a chart. */
  GArray *speed_times;
  GArray *speeds;
  double min_speed;
  double max_speed;

  /* NULL unless it is compared with another run. */
  RpComparison *comparison;
  RpSeries *rival;

  /* NULL unless it stands for all attempts; if there are none, only `floor_times` is set. */
  RpInsight *insight;
  double *floor_times; /* when each is left */
  float *heat;         /* from 0 for no trouble to 1 for the most */
};

RpSeries *rp_series_new (RpAnalysis *analysis);
/* `comparison` is of that analysis, or NULL. */
RpSeries *rp_series_new_compared (RpAnalysis *analysis, RpComparison *comparison);
RpSeries *rp_series_new_for_insight (RpAnalysis *analysis, RpInsight *insight);
/* Takes the channels. */
RpSeries *rp_series_new_for_ticks (GArray *channels, double first, double last);
RpSeries *rp_series_ref (RpSeries *self);
void rp_series_unref (RpSeries *self);

/* How many of the ordered `times` are before `time`. */
guint rp_times_bisect (const double *times, guint n_times, double time);

/* How many are before it or at it. */
guint rp_times_count_until (const double *times, guint n_times, double time);

/* As rp_times_bisect(), but at least `from`; quick when the answer is near that. */
guint rp_times_advance (const double *times, guint n_times, guint from, double time);

static inline guint
rp_series_count_before (const RpSeries *self, double time)
{
  return rp_times_bisect (self->times, self->n_points, time);
}

/* How fast to play it: the run's rate, or 1 if it stores none that can be used. */
static inline double
rp_series_get_rate (const RpSeries *self)
{
  return self->analysis->rate >= 0.01 && self->analysis->rate <= 100 ? self->analysis->rate : 1;
}

/* FALSE for autoplay, whose hits are all exact, unless other runs add their errors. */
static inline gboolean
rp_series_has_errors (const RpSeries *self)
{
  return self->analysis == NULL || self->n_points == 0 || self->totals[self->n_points].n_counted > 0
         || self->rival != NULL || self->insight != NULL;
}

/* Where to start watching in order to see how the run ended. */
double rp_series_find_last_seconds (const RpSeries *self);

/* The series must have a point. */
guint rp_series_find_nearest (const RpSeries *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSeries, rp_series_unref)
