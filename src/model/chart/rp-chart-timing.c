#include "model/chart/rp-chart-private.h"

#include <math.h>

#include "util/rp-macros.h"

#define U_TURN_TOLERANCE 0.00006

/* What carries over from floor to floor. Angles are in degrees. */
typedef struct
{
  RpChart *chart;
  const RpChartSource *source;
  guint next_event;
  double back; /* towards the previous floor */
  double bpm;
  float speed;
  float margin_scale;
  guint32 running_flags;
  GArray *speed_events; /* of RpEvent, on the present floor */
} Walk;

/* The events that last one floor. */
typedef struct
{
  double pause_beats;
  double free_roam_beats;
} Extras;

static Extras
apply_events (Walk *walk, guint index)
{
  RpFloor *floors = walk->chart->floors;
  Extras extras = { 0 };
  const RpEvent *event;

  while ((event = rp_chart_source_next_event (walk->source, index, &walk->next_event)))
    switch (event->type)
      {
      case RP_EVENT_TWIRL:
        walk->running_flags ^= RP_FLOOR_COUNTER_CLOCKWISE;
        break;
      case RP_EVENT_SET_SPEED:
        g_array_append_vals (walk->speed_events, event, 1);
        break;
      case RP_EVENT_PAUSE:
        extras.pause_beats += event->amount;
        break;
      case RP_EVENT_HOLD:
        floors[index].flags |= RP_FLOOR_HOLD;
        floors[index].hold_turns = event->hold.turns;
        break;
      case RP_EVENT_MULTI_PLANET:
        rp_flags_set (&walk->running_flags, RP_FLOOR_THREE_PLANETS, event->amount == 3);
        break;
      case RP_EVENT_FREE_ROAM:
        floors[index].flags |= RP_FLOOR_FREE_ROAM;
        extras.free_roam_beats = event->amount;
        break;
      case RP_EVENT_MULTI_TAP:
        floors[index].flags |= RP_FLOOR_MULTI_TAP;
        break;
      case RP_EVENT_AUTO_PLAY_TILES:
        rp_flags_set (&walk->running_flags, RP_FLOOR_AUTO, event->amount != 0);
        break;
      case RP_EVENT_SCALE_MARGIN:
        walk->margin_scale = (float) event->amount;
        break;
      case RP_EVENT_CHECKPOINT:
        floors[(guint) CLAMP (index + event->amount, 0, walk->chart->n_floors - 1)].flags |=
          RP_FLOOR_CHECKPOINT;
        break;
      case RP_EVENT_SCALE_RADIUS:
      case RP_EVENT_POSITION_TRACK:
      default:
        break;
      }

  floors[index].flags |= walk->running_flags | (extras.pause_beats != 0 ? RP_FLOOR_PAUSE : 0);
  floors[index].margin_scale = walk->margin_scale;
  return extras;
}

RP_DEFINE_COMPARE (compare_angle_offsets, RpEvent, speed.angle_offset, 1)

static gboolean
is_playable (double bpm)
{
  return bpm > 0 && isfinite (bpm);
}

/* The game goes from a speed to a BPM and back, and rounds each to 32 bits. Its speed hash shows
 * every one of those bits. */
static void
follow_game_speed (Walk *walk)
{
  const RpEvent *events = &g_array_index (walk->speed_events, RpEvent, 0);
  double base = (float) walk->chart->bpm;
  float bpm = 0;

  for (guint i = 0; i < walk->speed_events->len; i++)
    {
      double value = (float) events[i].speed.value;
      gboolean continues =
        i > 0 && events[i].speed.angle_offset == events[i - 1].speed.angle_offset;

      if (events[i].speed.multiplies)
        value *= continues ? bpm : base * walk->speed;

      bpm = (float) value;
      walk->speed = (float) (bpm / base);

      /* Where a product is rounded, or an offset is used, the last bit is not certain. */
      if ((events[i].speed.multiplies && bpm != value) || events[i].speed.angle_offset != 0)
        walk->chart->certain_hashes &= ~(guint32) RP_HASH_SPEED;
    }
}

/* Applies the floor's SetSpeed events, and returns the BPM that the floor runs at. Where they take
 * effect partway through `turn`, that is the one BPM that gives the same total. */
static double
apply_speed_events (Walk *walk, double turn)
{
  const RpEvent *events = &g_array_index (walk->speed_events, RpEvent, 0);
  double swept = 0, minutes = 0;
  gboolean is_partway = FALSE;

  g_array_sort (walk->speed_events, compare_angle_offsets); /* stable */
  follow_game_speed (walk);

  for (guint i = 0; i < walk->speed_events->len; i++)
    is_partway |= events[i].speed.angle_offset > 0 && events[i].speed.angle_offset <= turn;

  for (guint i = 0; i <= walk->speed_events->len; i++)
    {
      double until =
        i < walk->speed_events->len ? CLAMP (events[i].speed.angle_offset, 0, turn) : turn;

      if (until > swept)
        minutes += is_playable (walk->bpm) ? (until - swept) / walk->bpm : INFINITY;
      swept = until;

      if (i < walk->speed_events->len)
        walk->bpm = events[i].speed.value * (events[i].speed.multiplies ? walk->bpm : 1);
    }

  g_array_set_size (walk->speed_events, 0);
  if (is_partway)
    walk->chart->certain_hashes &= ~(guint32) RP_HASH_TIME;

  return is_partway ? turn / minutes : walk->bpm;
}

double
rp_free_roam_get_beats (double back, double out, double duration, double tolerance)
{
  double turn_beats = rp_turn_settle (back - out, tolerance) / 180;

  return MAX (turn_beats, duration - turn_beats);
}

double
rp_chart_get_first_entry_time (const RpChart *chart, double turn)
{
  return (chart->countdown_ticks - 1 + turn / 180 * (chart->bpm / chart->floors[0].bpm)) * 60
         / chart->bpm;
}

/* Sets the floor's angles and speed, and the time of the next floor if there is one. */
static void
time_floor (Walk *walk, guint index, float *speed)
{
  RpChart *chart = walk->chart;
  RpFloor *floor = &chart->floors[index];
  gboolean is_last = index + 1 == chart->n_floors;
  Extras extras = apply_events (walk, index);
  double stored = is_last ? walk->back + 180 : g_array_index (walk->source->angles, double, index);
  double out = stored == RP_MIDSPIN_ANGLE ? walk->back : rp_degrees_wrap (stored);
  double turn = 0, bpm = walk->bpm, beats;

  if (stored == RP_MIDSPIN_ANGLE)
    floor->flags = (floor->flags | RP_FLOOR_MIDSPIN) & ~(guint32) RP_FLOOR_PAUSE;

  floor->direction = (float) out;
  if (!is_last)
    turn = rp_floors_turn (chart->floors, index, walk->back, out, U_TURN_TOLERANCE);

  /* An offset is measured on the turn that two planets would make. */
  if (walk->speed_events->len > 0)
    bpm = apply_speed_events (
      walk, turn > 0
              ? rp_turn_settle ((walk->back - out) * rp_floor_get_spin (floor), U_TURN_TOLERANCE)
              : 0);

  *speed = bpm == walk->bpm ? walk->speed : (float) (bpm / chart->bpm);
  rp_flags_set (&floor->flags, RP_FLOOR_STOPPED, !is_playable (bpm));
  floor->bpm = is_playable (bpm) ? bpm : index > 0 ? floor[-1].bpm : chart->bpm;
  if (is_last)
    return;

  beats = turn / 180 + 2.0 * floor->hold_turns;
  if (floor->flags & RP_FLOOR_PAUSE)
    beats += extras.pause_beats;
  if (floor->flags & RP_FLOOR_FREE_ROAM)
    beats += rp_free_roam_get_beats (walk->back, out, extras.free_roam_beats, U_TURN_TOLERANCE);

  floor[1].entry_time = index == 0 ? rp_chart_get_first_entry_time (chart, turn)
                                   : floor->entry_time + beats * 60 / floor->bpm;
  if ((floor->flags & RP_FLOOR_STOPPED) || !isfinite (floor[1].entry_time))
    floor[1].entry_time = INFINITY;

  walk->back = rp_degrees_wrap (out + 180);
}

void
rp_chart_time_floors (RpChart *chart, const RpChartSource *source, float *speeds)
{
  g_autoptr (GArray) speed_events = g_array_new (FALSE, FALSE, sizeof (RpEvent));
  Walk walk = { .chart = chart,
                .source = source,
                .back = 180,
                .bpm = chart->bpm,
                .speed = 1,
                .margin_scale = 1,
                .speed_events = speed_events };

  for (guint i = 0; i < chart->n_floors; i++)
    time_floor (&walk, i, &speeds[i]);

  rp_chart_aim_floors (chart);
}
