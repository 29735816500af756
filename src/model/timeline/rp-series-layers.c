#include "model/timeline/rp-series.h"

#include <math.h>

/* What other runs add to one run's series. */

/* For floors that the run did not reach, without a chart to time them. */
#define GUESSED_FLOOR_SECONDS 0.3
/* As if so many more attempts had gone well, so that one bad attempt out of one is not the hottest.
 */
#define DOUBT 4

RpSeries *
rp_series_new_compared (RpAnalysis *analysis, RpComparison *comparison)
{
  RpSeries *self = rp_series_new (analysis);

  if (comparison == NULL)
    return self;

  self->comparison = rp_comparison_ref (comparison);
  self->rival = rp_series_new (comparison->runs[1]);
  if (analysis->chart != NULL && self->rival->analysis->chart != NULL)
    {
      self->start = fmin (self->start, self->rival->start);
      self->end = fmax (self->end, self->rival->end);
    }

  return self;
}

static void
time_floors (RpSeries *self, guint n_floors)
{
  const RpChart *chart = self->analysis->chart;
  const RpRun *run = self->analysis->run;
  double time = chart != NULL && rp_floor_is_reached (&chart->floors[MIN (1, n_floors - 1)])
                  ? -INFINITY
                  : self->times[0];
  guint hit = 0;

  for (guint i = 0; i < n_floors; i++)
    {
      const RpFloor *next;

      hit = rp_run_find_hit (run, hit, (gint32) i);
      next = chart != NULL ? &chart->floors[MIN (i + 1, n_floors - 1)] : NULL;
      time = fmax (time, next != NULL && rp_floor_is_reached (next) ? next->entry_time
                         : hit < run->n_hits ? self->times[self->point_of_hit[hit]]
                                             : time + GUESSED_FLOOR_SECONDS);
      self->floor_times[i] = time;
    }

  self->start = fmin (self->start, self->floor_times[0] - 1);
  self->end = fmax (self->end, time + 1);
}

RpSeries *
rp_series_new_for_insight (RpAnalysis *analysis, RpInsight *insight)
{
  RpSeries *self = rp_series_new (analysis);
  guint n_floors = insight->floors->len;
  float hottest = G_MINFLOAT;

  self->floor_times = g_new0 (double, n_floors + 1);
  time_floors (self, n_floors);
  if (insight->attempts->len == 0)
    return self;

  self->insight = rp_insight_ref (insight);
  self->heat = g_new0 (float, n_floors + 1);
  for (guint i = 0; i < n_floors; i++)
    {
      const RpFloorInsight *floor = &g_array_index (insight->floors, RpFloorInsight, i);

      self->heat[i] = (float) (floor->mistakes + floor->stops) / (float) (floor->attempts + DOUBT);
      hottest = MAX (hottest, self->heat[i]);
    }
  for (guint i = 0; i < n_floors; i++)
    self->heat[i] /= hottest;

  return self;
}
