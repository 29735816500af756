#include "render/scene/rp-stages.h"

#include "model/analysis/rp-run-end.h"

/* Real seconds. In mid-level, the speed can be too high to count along with. */
#define SHORTEST_BEAT 0.3

static void
find_countdown (RpStages *self, const RpChart *chart, guint start, double rate)
{
  const RpFloor *floor = &chart->floors[start];
  double beat = 60 / floor->bpm;

  if (start + 1 >= chart->n_floors || !rp_floor_is_reached (&floor[1]))
    return;

  self->n_ticks = chart->countdown_ticks;
  if (start == 0)
    {
      self->beat = 60 / chart->bpm;
      self->last_tick = floor[1].entry_time - floor->turn / 180 * beat;
      return;
    }

  self->beat = beat * exp2 (ceil (log2 (fmax (SHORTEST_BEAT * rate / beat, 1))));
  self->last_tick = floor[1].entry_time - self->beat;
}

/* The scene's own floors serve where the chart's timing is not confirmed. */
static double
find_miss (const RpSeries *series, const RpFloor *floor)
{
  const RpAnalysis *analysis = series->analysis;

  return rp_floor_get_miss_time (floor, analysis->hits[analysis->run->n_hits - 1].windows.counted,
                                 rp_series_get_rate (series));
}

RpStages
rp_stages_find (const RpSeries *series, const RpPlanets *planets)
{
  const RpChart *chart = planets->chart;
  guint last = planets->floors[planets->n_landings - 1];
  RpStages self = { .end = INFINITY };
  RpRunEnd end;

  if (series->n_points == 0 || series->insight != NULL)
    return self;

  find_countdown (&self, chart, planets->floors[0], rp_series_get_rate (series));
  self.end = series->times[series->n_points - 1];
  end = rp_analysis_find_end (series->analysis);

  if (last + 1 == chart->n_floors)
    self.ending = RP_ENDING_FINISH;
  else if (!rp_end_cause_is_death (end.cause) || !rp_floor_is_reached (&chart->floors[last + 1]))
    self.ending = RP_ENDING_STOP;
  else
    {
      self.ending = RP_ENDING_DEATH;
      if (!end.is_instant)
        self.end = fmax (self.end, find_miss (series, &chart->floors[last]));
    }

  return self;
}
