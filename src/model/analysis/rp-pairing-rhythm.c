#include "model/analysis/rp-analysis-private.h"

#include <math.h>

/* The records tell how far the planet travelled from hit to hit, though not how fast. Speed is
 * mostly steady, so the right presses are those whose gaps keep in proportion to that travel. A
 * beam search finds the cheapest such pairing. */

#define BEAM_WIDTH 24
/* Players tap along with the countdown, so the search starts wide. */
#define OPENING_WIDTH 128
#define OPENING_HITS 48
#define FIRST_PRESSES 96
#define NEXT_PRESSES 4

#define JITTER 0.008 /* real seconds, from polling keys once a frame */
#define COST_OF_SPEED_CHANGE 4.0
#define COST_OF_STRAY_PRESS 2.5
#define COST_OF_COUNTDOWN_PRESS 1.0
#define COST_OF_UNPAIRED_HIT 6.0

#define UNPAIRED (-1)

typedef struct
{
  double cost;
  double time; /* at the last paired hit */
  double travel;
  double steady_time; /* where the present speed began */
  double steady_travel;
  double pace; /* chart seconds per degree; 0 if unknown */
  gint32 last_press;
  gboolean is_steady; /* that press kept the pace, and followed no stray one */
} Path;

/* How a path came about, to walk the best one backwards. */
typedef struct
{
  gint32 press;
  guint8 parent;
  guint8 is_steady;
} Choice;

typedef struct
{
  Path path;
  Choice choice;
  double outlook; /* its cost, with what it is bound to pay later */
} Candidate;

/* The cheapest candidates, in order. */
typedef struct
{
  Candidate items[OPENING_WIDTH];
  guint length;
} Beam;

/* The planet's total travel at each hit, in degrees. */
static double *
measure_travel (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  double *travel = g_new0 (double, run->n_hits);
  double at_target = 0;
  int direction = 1;

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      double error = analysis->hits[i].error_degrees;

      if (!hit->midspin && rp_hit_get_direction (hit) != 0)
        direction = rp_hit_get_direction (hit);

      if (i > 0 && hit->floor != hit[-1].floor && !hit->midspin)
        {
          double turn = (hit->target_angle - hit[-1].target_angle - G_PI) * direction * 180 / G_PI;

          turn -= 360 * floor (turn / 360);
          at_target += turn > 0.01 ? turn : 360;
        }

      travel[i] = at_target + (isfinite (error) ? error : 0);
    }

  return travel;
}

/* What the search knows at one hit. */
typedef struct
{
  GArray *presses;
  double rate;
  double travel;
  guint width;
  gint32 hits_left; /* that need a press, after this one */
} Step;

static gboolean
beam_has_room (const Beam *beam, const Step *step, double outlook)
{
  return beam->length < step->width || !(beam->items[step->width - 1].outlook <= outlook);
}

static inline void
beam_offer (Beam *beam, const Step *step, Path path, Choice choice)
{
  gint32 presses_left = (gint32) step->presses->len - path.last_press - 1;
  double outlook = path.cost + COST_OF_UNPAIRED_HIT * MAX (step->hits_left - presses_left, 0);
  guint place = MIN (beam->length, step->width - 1);

  if (!beam_has_room (beam, step, outlook))
    return;

  /* Paths that have used the same presses and agree on the speed have the same future. */
  for (guint i = 0; i < beam->length; i++)
    {
      const Path *rival = &beam->items[i].path;

      if (rival->last_press == path.last_press && rival->travel == path.travel
          && fabs (rival->pace - path.pace) <= 0.05 * path.pace)
        {
          if (rival->cost <= path.cost)
            return;
          place = i;
          break;
        }
    }

  if (place == beam->length)
    beam->length++;

  for (; place > 0 && beam->items[place - 1].outlook > outlook; place--)
    beam->items[place] = beam->items[place - 1];
  choice.is_steady = path.is_steady;
  beam->items[place] = (Candidate){ path, choice, outlook };
}

static double
get_cost_of_strays (const Path *path, gint32 press)
{
  return (isnan (path->time) ? COST_OF_COUNTDOWN_PRESS : COST_OF_STRAY_PRESS)
         * (press - path->last_press - 1);
}

static Path
extend_path (Path path, gint32 press, double time, double travel, double rate)
{
  double gap = time - path.time, expected = (travel - path.travel) * path.pace;
  double miss = (gap - expected) / (JITTER * rate + 0.02 * fabs (expected));
  gboolean is_first = isnan (path.time);

  path.cost += get_cost_of_strays (&path, press);
  path.is_steady = !is_first && miss * miss < COST_OF_SPEED_CHANGE && press == path.last_press + 1;

  if (is_first)
    {
      path.steady_time = time;
      path.steady_travel = travel;
    }
  else
    {
      if (miss * miss < COST_OF_SPEED_CHANGE)
        path.cost += miss * miss;
      else
        {
          path.cost += COST_OF_SPEED_CHANGE;
          path.steady_time = path.time;
          path.steady_travel = path.travel;
        }

      if (travel > path.steady_travel + 1)
        path.pace = (time - path.steady_time) / (travel - path.steady_travel);
    }

  path.last_press = press;
  path.time = time;
  path.travel = travel;
  return path;
}

static void
advance_beam (const Beam *beam, Beam *next, const Step *step)
{
  next->length = 0;

  for (guint parent = 0; parent < beam->length; parent++)
    {
      Path path = beam->items[parent].path;
      gint32 end = MIN (path.last_press + 1 + (isnan (path.time) ? FIRST_PRESSES : NEXT_PRESSES),
                        (gint32) step->presses->len);

      for (gint32 press = path.last_press + 1;
           press < end && beam_has_room (next, step, path.cost + get_cost_of_strays (&path, press));
           press++)
        beam_offer (next, step,
                    extend_path (path, press, g_array_index (step->presses, RpPress, press).down,
                                 step->travel, step->rate),
                    (Choice){ .press = press, .parent = parent });

      path.cost += COST_OF_UNPAIRED_HIT;
      beam_offer (next, step, path, (Choice){ .press = UNPAIRED, .parent = parent });
    }
}

/* Returns what the pairing costs. It changes the hits only if that is less than `limit`. */
static double
pair_hits (RpAnalysis *analysis, GArray *presses, const double *travel, double pace, double limit)
{
  const RpRun *run = analysis->run;
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_autofree guint *first_choices = g_new0 (guint, run->n_hits);
  Step step = { .presses = presses, .rate = isfinite (analysis->rate) ? analysis->rate : 1 };
  Beam beams[2] = { { .length = 1 } };
  guint present = 0, best = 0;
  double cost;

  for (guint i = 0; i < run->n_hits; i++)
    step.hits_left += rp_hit_needs_press (&run->hits[i]);

  /* No floor is reached before the game's clock is at 0. */
  beams[0].items[0].path =
    (Path){ .time = NAN, .pace = pace, .last_press = (gint32) rp_presses_find (presses, 0) - 1 };

  for (guint i = 0; i < run->n_hits; i++)
    {
      if (!rp_hit_needs_press (&run->hits[i]))
        continue;

      step.travel = travel[i];
      step.width = i < OPENING_HITS ? OPENING_WIDTH : BEAM_WIDTH;
      step.hits_left--;
      advance_beam (&beams[present], &beams[!present], &step);
      present = !present;

      first_choices[i] = choices->len;
      for (guint j = 0; j < beams[present].length; j++)
        g_array_append_val (choices, beams[present].items[j].choice);
    }

  cost = beams[present].items[0].path.cost;
  for (guint i = run->n_hits; cost < limit && i-- > 0;)
    {
      RpHitInfo *info = &analysis->hits[i];
      const RpPress *press;
      Choice choice;

      if (!rp_hit_needs_press (&run->hits[i]))
        continue;

      choice = g_array_index (choices, Choice, first_choices[i] + best);
      best = choice.parent;
      press = choice.press != UNPAIRED ? &g_array_index (presses, RpPress, choice.press) : NULL;
      info->key_event = press != NULL ? press->down_event : RP_NO_KEY_EVENT;
      info->song_time = press != NULL ? press->down : NAN;
      info->off_rhythm = !choice.is_steady;
    }

  return cost;
}

/* Places the hits without a press by their travel: between their neighbours, or at the base BPM. */
static void
place_unpaired_hits (RpAnalysis *analysis, const double *travel, double pace)
{
  RpHitInfo *hits = analysis->hits;
  guint n_hits = analysis->run->n_hits;

  for (guint first = 0, end = 0; first < n_hits; first = ++end)
    {
      while (end < n_hits && isnan (hits[end].song_time))
        end++;

      for (guint i = first; i < end; i++)
        if (first > 0 && end < n_hits)
          {
            double share = (travel[i] - travel[first - 1]) / (travel[end] - travel[first - 1]);

            hits[i].song_time = hits[first - 1].song_time
                                + (share > 0 ? MIN (share, 1) : 0)
                                    * (hits[end].song_time - hits[first - 1].song_time);
          }
        else if (first > 0 || end < n_hits)
          {
            guint anchor = first > 0 ? first - 1 : end;

            hits[i].song_time = hits[anchor].song_time + (travel[i] - travel[anchor]) * pace;
          }
        else if (pace > 0)
          hits[i].song_time = travel[i] * pace;
    }
}

void
rp_pair_keys_by_rhythm (RpAnalysis *analysis, GArray *presses)
{
  g_autofree double *travel = measure_travel (analysis);
  double pace = analysis->run->meta.bpm > 0 ? 1 / (3 * analysis->run->meta.bpm) : 0;
  g_autoptr (GArray) lasting = rp_presses_keep_lasting_keys (presses);
  double cost;

  /* Typed text has more strays in a row than the search can step over. So it also runs without the
   * keys of only one stretch, and the cheaper result stands. */
  cost = pair_hits (analysis, presses, travel, pace, INFINITY);
  if (lasting->len < presses->len)
    pair_hits (analysis, lasting, travel, pace,
               cost - COST_OF_COUNTDOWN_PRESS * (presses->len - lasting->len));

  place_unpaired_hits (analysis, travel, pace);
}
