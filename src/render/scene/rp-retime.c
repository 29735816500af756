#include "render/scene/rp-retime.h"

#include <math.h>

/* As the chart has it, or one beat where a zero speed leaves it none. */
static double
get_length (const RpFloor *floor)
{
  return rp_floor_is_reached (&floor[1]) ? floor[1].entry_time - floor->entry_time
                                         : 60 / floor->bpm;
}

RpChart *
rp_retime_chart (const RpChart *chart, const RpSeries *series)
{
  const RpRun *run = series->analysis->run;
  RpChart *copy = rp_chart_copy (chart);
  RpFloor *floors = copy->floors;
  guint first = 0;

  for (guint i = 1; i < copy->n_floors; i++)
    floors[i].entry_time = NAN;

  for (guint i = run->n_hits; i-- > 0;)
    if (series->analysis->hits[i].advanced && (guint) run->hits[i].floor < copy->n_floors - 1)
      {
        first = run->hits[i].floor + 1;
        floors[first].entry_time = series->times[series->point_of_hit[i]];
      }

  for (guint i = first; i-- > 0;)
    floors[i].entry_time = floors[i + 1].entry_time - get_length (&chart->floors[i]);

  for (guint i = first; i + 1 < copy->n_floors; i++)
    {
      double played = floors[i + 1].entry_time - floors[i].entry_time;

      floors[i + 1].entry_time =
        floors[i].entry_time + (isnan (played) ? get_length (&chart->floors[i]) : MAX (played, 0));
    }

  return copy;
}
