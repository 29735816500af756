#include "model/chart/rp-chart-private.h"

#include <math.h>

/* A third planet waits this far ahead of the second. */
#define THIRD_PLANET_DEGREES 60

double
rp_degrees_wrap (double angle)
{
  if (angle < -360 || angle >= 720)
    angle = fmod (angle, 360);

  if (angle < 0)
    angle += 360;

  return angle >= 360 ? angle - 360 : angle;
}

double
rp_turn_settle (double turn, double tolerance)
{
  turn = rp_degrees_wrap (turn);
  return turn < tolerance || turn > 360 - tolerance ? 360 : turn;
}

static gboolean
follows_midspin (const RpFloor *floors, guint index)
{
  return index > 0 && (floors[index - 1].flags & RP_FLOOR_MIDSPIN);
}

double
rp_floors_turn (RpFloor *floors, guint index, double back, double out, double tolerance)
{
  RpFloor *floor = &floors[index];
  double turn = (back - out) * rp_floor_get_spin (floor);

  if (floor->flags & RP_FLOOR_MIDSPIN)
    turn = 0;
  else if (index == 0)
    turn = rp_degrees_wrap (turn);
  else if ((floor->flags & RP_FLOOR_THREE_PLANETS) && !follows_midspin (floors, index))
    turn = rp_turn_settle (turn - THIRD_PLANET_DEGREES, tolerance);
  else
    turn = rp_turn_settle (turn, tolerance);

  rp_flags_set (&floor->flags, RP_FLOOR_U_TURN, turn == 360);
  floor->direction = (float) out;
  floor->turn = (float) turn;
  return turn;
}

/* The game derives each target from the one before. With two planets that always gives the exit
 * angle. With three, the corrections around a midspin do not always cancel, and what is left over
 * stays until a Pause or a free roam takes the target from the chart again. */
void
rp_chart_aim_floors (RpChart *chart)
{
  RpFloor *floors = chart->floors;
  int sixths = 0; /* of a turn, from the exit angle to the target */

  for (guint i = 0; i + 1 < chart->n_floors; i++)
    {
      RpFloor *floor = &floors[i];

      if (floor->flags & RP_FLOOR_MIDSPIN)
        rp_flags_set (&floor->flags, RP_FLOOR_THREE_PLANETS,
                      (floor[1].flags & RP_FLOOR_THREE_PLANETS) != 0);

      if (floor->flags & (RP_FLOOR_PAUSE | RP_FLOOR_FREE_ROAM))
        sixths = 0;
      else if ((floor->flags & RP_FLOOR_THREE_PLANETS) && follows_midspin (floors, i))
        sixths += rp_floor_get_spin (floor) - 2 * rp_floor_get_spin (floor - 1);
      else if ((floor->flags & RP_FLOOR_THREE_PLANETS) && (floor->flags & RP_FLOOR_MIDSPIN))
        sixths += rp_floor_get_spin (floor);

      sixths %= 6;
      floor->target_angle =
        (float) (rp_degrees_wrap (90.0 - floor->direction + sixths * THIRD_PLANET_DEGREES) * G_PI
                 / 180);
    }
}

double
rp_chart_get_start_shift (const RpChart *self, guint start_floor)
{
  const RpFloor *floor = &self->floors[start_floor];
  double target = 90.0 - floor->direction;

  if (start_floor == 0 || (floor->flags & (RP_FLOOR_PAUSE | RP_FLOOR_FREE_ROAM)))
    return 0;

  if ((floor->flags & RP_FLOOR_THREE_PLANETS) && follows_midspin (self->floors, start_floor))
    target += (rp_floor_get_spin (floor) - rp_floor_get_spin (floor - 1)) * THIRD_PLANET_DEGREES;
  else if ((floor->flags & RP_FLOOR_THREE_PLANETS) && (floor->flags & RP_FLOOR_MIDSPIN))
    target += rp_floor_get_spin (floor) * THIRD_PLANET_DEGREES;

  return round (remainder (target * G_PI / 180 - floor->target_angle, 2 * G_PI) / (G_PI / 3))
         * (G_PI / 3);
}
