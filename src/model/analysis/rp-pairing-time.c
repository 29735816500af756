#include "model/analysis/rp-analysis-private.h"

#include <math.h>

#include "model/analysis/rp-fit.h"

/* Real seconds around a hit. Polled keys are stamped at the end of their frame, hence late. */
#define EARLIEST_PRESS 0.001
#define LATEST_PRESS 0.050

#define PAUSE_SAMPLE_HITS 64

/* How badly the hits from `first` on miss the presses if they are moved by `shift`. */
static double
measure_mismatch (const RpAnalysis *analysis, GArray *presses, guint first, guint end, double shift)
{
  double mismatch = 0;

  for (guint i = first; i < MIN (end, first + PAUSE_SAMPLE_HITS); i++)
    {
      double time = analysis->hits[i].song_time + shift;
      guint next = rp_presses_find (presses, time - EARLIEST_PRESS * analysis->rate);
      double delay =
        next < presses->len ? g_array_index (presses, RpPress, next).down - time : INFINITY;

      if (rp_hit_needs_press (&analysis->run->hits[i]))
        mismatch += fmin (fabs (delay) / analysis->rate, LATEST_PRESS);
    }

  return mismatch;
}

static guint
find_next_u_turn_pause (const RpChart *chart, guint from)
{
  while (from < chart->n_floors && !rp_floor_is_u_turn_pause (&chart->floors[from]))
    from++;

  return from;
}

/* A Pause on a U-turn lasts a beat less in some builds of the game. Unless the time hash settles
 * it, the recorded presses show which it was, and the later hits move to match. */
static void
settle_u_turn_pauses (RpAnalysis *analysis, GArray *presses)
{
  const RpChart *chart = analysis->chart;
  guint pause = find_next_u_turn_pause (chart, 0);
  double shift = 0;
  guint first = 0;

  while (pause < chart->n_floors)
    {
      const RpFloor *floor = &chart->floors[pause];
      double other = shift - 60 / floor->bpm;
      guint end;

      first = rp_run_find_hit (analysis->run, first, (gint32) pause);
      pause = find_next_u_turn_pause (chart, pause + 1);
      end = rp_run_find_hit (analysis->run, first, (gint32) pause);

      if (measure_mismatch (analysis, presses, first, end, other)
          < measure_mismatch (analysis, presses, first, end, shift))
        shift = other;

      for (; first < end; first++)
        analysis->hits[first].song_time += shift;
    }
}

/* `skips[i]` leads from a used press towards the next unused one. */
static guint
find_unused (guint *skips, guint press)
{
  while (skips[press] != press)
    press = skips[press] = skips[skips[press]];

  return press;
}

/* As rp_presses_find(), but nearly always the answer is the press after `last`. */
static guint
seek (GArray *presses, guint last, double time)
{
  const RpPress *all = &g_array_index (presses, RpPress, 0);

  return last + 1 < presses->len && all[last].down < time && all[last + 1].down >= time
           ? last + 1
           : rp_presses_find (presses, time);
}

void
rp_pair_keys_by_time (RpAnalysis *analysis, GArray *presses)
{
  g_autofree guint *skips = g_new0 (guint, presses->len + 1);
  guint near = 0;
  const RpPress *arrival = NULL; /* the press that reached the present floor */

  for (guint i = 0; i <= presses->len; i++)
    skips[i] = i;

  if (rp_fit_find_other_hashes (analysis->run, analysis->chart) & RP_HASH_TIME)
    settle_u_turn_pauses (analysis, presses);

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      const RpHit *hit = &analysis->run->hits[i];
      RpHitInfo *info = &analysis->hits[i];
      const RpPress *press = NULL;

      if (rp_hit_needs_press (hit) && isfinite (info->song_time))
        {
          const RpFloor *floor = &analysis->chart->floors[hit->floor];
          guint next;

          near = seek (presses, near, info->song_time - EARLIEST_PRESS * analysis->rate);
          next = find_unused (skips, near);

          if ((floor->flags & RP_FLOOR_HOLD) && !(floor[1].flags & RP_FLOOR_HOLD))
            info->key_event = arrival != NULL ? arrival->up_event : RP_NO_KEY_EVENT;
          else if (next < presses->len
                   && g_array_index (presses, RpPress, next).down
                        <= info->song_time + LATEST_PRESS * analysis->rate)
            {
              press = &g_array_index (presses, RpPress, next);
              info->key_event = press->down_event;
              skips[next] = next + 1;
            }
        }

      if (info->advanced && !hit->midspin)
        arrival = press;
    }
}
