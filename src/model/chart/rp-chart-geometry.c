#include "model/chart/rp-chart-private.h"

#include <math.h>

/* What PositionTrack does to a floor. */
typedef struct
{
  double x;
  double y;
  float rotation;
  float scale;
  float opacity;
  gboolean stick;
} Placement;

static void
lay_out_path (RpChart *chart, const RpChartSource *source)
{
  double hold_distance = 0;
  float radius = 1;
  guint next = 0;

  for (guint i = 0; i < chart->n_floors; i++)
    {
      RpFloor *floor = &chart->floors[i];
      double distance = hold_distance;
      const RpEvent *event;

      hold_distance = 0;
      while ((event = rp_chart_source_next_event (source, i, &next)))
        if (event->type == RP_EVENT_SCALE_RADIUS)
          radius = (float) event->amount;
        else if (event->type == RP_EVENT_HOLD && !(floor->flags & RP_FLOOR_U_TURN))
          hold_distance = (2.0 * event->hold.turns + 1) * event->hold.distance;

      floor->radius_scale = radius;
      if (i > 0)
        {
          double direction = floor[-1].direction * G_PI / 180;

          floor->x = floor[-1].x + (radius + distance) * cos (direction);
          floor->y = floor[-1].y + (radius + distance) * sin (direction);
        }
    }
}

static void
apply_position_track (const RpChart *chart, const RpEvent *event, Placement *placement)
{
  const RpFloor *floor = &chart->floors[event->floor];
  const RpFloor *anchor =
    &chart->floors[rp_tile_reference_resolve (event->position.anchor, event->floor, chart)];

  if (anchor != floor)
    {
      placement->x = anchor->x - floor->x;
      placement->y = anchor->y - floor->y;
    }

  placement->x += event->position.x;
  placement->y += event->position.y;

  if (!isnan (event->position.rotation))
    placement->rotation = event->position.rotation;
  if (!isnan (event->position.scale))
    placement->scale = event->position.scale;
  if (!isnan (event->position.opacity))
    placement->opacity = event->position.opacity;
  if (event->position.stick >= 0)
    placement->stick = event->position.stick;
}

void
rp_chart_place_floors (RpChart *chart, const RpChartSource *source)
{
  Placement running = { .scale = 1, .opacity = 1, .stick = source->planets_stick };
  guint next = 0;

  lay_out_path (chart, source);

  for (guint i = 0; i < chart->n_floors; i++)
    {
      RpFloor *floor = &chart->floors[i];
      Placement own = running;
      const RpEvent *event;

      while ((event = rp_chart_source_next_event (source, i, &next)))
        {
          if (event->type != RP_EVENT_POSITION_TRACK)
            continue;

          apply_position_track (chart, event, &own);
          if (!event->position.just_this_tile)
            apply_position_track (chart, event, &running);
        }

      floor->x += own.x;
      floor->y += own.y;
      floor->rotation = own.rotation;
      floor->scale = own.scale;
      floor->opacity = own.opacity;
      if (own.stick)
        floor->flags |= RP_FLOOR_PLANETS_STICK;
    }
}
