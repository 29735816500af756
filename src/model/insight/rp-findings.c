#include "model/insight/rp-insight-private.h"

#include <math.h>

#include "util/rp-macros.h"

#define OFFSET_CHANCE 0.01

#define FEWEST_RUNS 3
#define FEWEST_EVENTS 5
/* Less than this is not worth a player's attention, however sure. */
#define LEAST_RATIO 2
#define LEAST_DRIFT_MS 4
#define LEAST_LAG_MS 5
/* Floors with one Pure window are each other's measure, if there are this many. */
#define FEWEST_PEERS 8
#define WINDOW_CLASSES 64

#define SECTION_FLOORS 16
#define MAX_FINDINGS 5

#define RECENT_RUNS 30
#define FEWEST_RUN_HITS 5
#define FEWEST_OFFSET_HITS 50
/* A median's standard error over a mean's, for normal values. */
#define MEDIAN_FACTOR 1.2533

RP_DEFINE_COMPARE (compare_strengths, RpFinding, strength, -1)

static void
rank (GArray *findings)
{
  g_array_sort (findings, compare_strengths);
  g_array_set_size (findings, MIN (findings->len, MAX_FINDINGS));
}

static void
find_bests (RpInsight *self)
{
  const RpAttempt *best = NULL;

  self->best = -1;
  for (guint i = 0; i < self->attempts->len; i++)
    {
      RpAttempt *attempt = &g_array_index (self->attempts, RpAttempt, i);

      attempt->was_best = attempt->start_floor == 0 && attempt->end_floor >= 0
                          && (best == NULL || attempt->end_floor > best->end_floor
                              || (attempt->end_floor == best->end_floor
                                  && attempt->x_accuracy > fmax (best->x_accuracy, -1)));
      if (attempt->was_best)
        {
          best = attempt;
          self->best = (int) i;
        }
    }
}

typedef struct
{
  double events;
  double attempts;
  guint n_floors;
} Pool;

static guint
classify (const RpFloorInsight *floor)
{
  return (guint) fmin (4 * log2 (fmax (floor->window, 1)), WINDOW_CLASSES - 1);
}

/* The chance among the others, on the high side. */
static double
get_usual_rate (Pool pool, double events, double attempts)
{
  double others = pool.events - events;

  return fmin ((others + 2 * sqrt (others) + 1) / (pool.attempts - attempts + 1), 0.999);
}

/* A fast passage has more mistakes without being hard for its speed. */
static void
find_hard_floors (RpInsight *self)
{
  const RpFloorInsight *floors = &g_array_index (self->floors, RpFloorInsight, 0);
  double limit = log (FALSE_ALARM_CHANCE / self->floors->len);
  Pool classes[WINDOW_CLASSES] = { 0 }, all = { 0 };

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->floors->len; i++)
      {
        double events = floors[i].mistakes, attempts = floors[i].attempts;
        Pool *peers = &classes[classify (&floors[i])];
        double usual, log_chance;

        if (pass == 0)
          {
            *peers = (Pool){ peers->events + events, peers->attempts + attempts,
                             peers->n_floors + (attempts > 0) };
            all = (Pool){ all.events + events, all.attempts + attempts, 0 };
            continue;
          }

        usual = get_usual_rate (peers->n_floors >= FEWEST_PEERS ? *peers : all, events, attempts);
        log_chance = events >= FEWEST_EVENTS && events >= LEAST_RATIO * usual * attempts
                       ? rp_binomial_log_tail (events, attempts, usual)
                       : 0;
        if (log_chance < limit)
          g_array_append_vals (
            self->hard_floors,
            &(RpFinding){ RP_FINDING_MISTAKES, i, i, events / attempts, -log_chance }, 1);
      }

  rank (self->hard_floors);
}

/* Runs are the samples, since the hits of one run are not independent. */
static gboolean
differs_from (const RpMoments *by_run, double usual, double least, guint n_tries)
{
  double mean = rp_moments_get_mean (by_run) - usual;

  return by_run->n >= FEWEST_RUNS && fabs (mean) >= least
         && rp_student_tail (mean / rp_moments_get_standard_error (by_run), (guint) by_run->n - 1)
              < FALSE_ALARM_CHANCE / n_tries;
}

/* Means are compared with means, or errors with a long tail would make every stretch late. But a
 * drifting stretch pulls its run's mean along, so the middle stretch is the measure. */
static double
find_usual_stretch (const RpInsight *self)
{
  g_autofree double *means = g_new (double, self->stretches->len);
  guint count = 0;

  for (guint i = 0; i < self->stretches->len; i++)
    if (g_array_index (self->stretches, RpMoments, i).n >= FEWEST_RUNS)
      means[count++] = rp_moments_get_mean (&g_array_index (self->stretches, RpMoments, i));

  return rp_stats_compute (means, count).median;
}

static void
find_drifts (RpInsight *self)
{
  double usual = find_usual_stretch (self);

  for (guint i = 0; i < self->stretches->len; i++)
    {
      const RpMoments *stretch = &g_array_index (self->stretches, RpMoments, i);
      RpFinding *last = self->drifts->len > 0
                          ? &g_array_index (self->drifts, RpFinding, self->drifts->len - 1)
                          : NULL;
      guint first = i * RP_STRETCH_FLOORS;
      double mean = rp_moments_get_mean (stretch) - usual;

      if (!differs_from (stretch, usual, LEAST_DRIFT_MS, self->stretches->len))
        continue;

      if (last == NULL || last->last + 1 != first || last->amount * mean < 0)
        last = &g_array_index (
          g_array_append_vals (self->drifts,
                               &(RpFinding){ .kind = RP_FINDING_DRIFT, .first = first }, 1),
          RpFinding, self->drifts->len - 1);

      last->last = MIN (first + RP_STRETCH_FLOORS, self->floors->len - 1) - 1;
      last->strength += fabs (mean);
      last->amount = copysign (
        last->strength * RP_STRETCH_FLOORS / (first + RP_STRETCH_FLOORS - last->first), mean);
    }

  rank (self->drifts);
}

RP_DEFINE_COMPARE (compare_use, RpKeyInsight, presses, -1)

/* One late key makes the others early by comparison; the one furthest from the beat is named. */
static void
find_odd_keys (RpInsight *self)
{
  guint n_used = 0;

  for (guint code = 0; code < self->keys->len; code++)
    {
      g_array_index (self->keys, RpKeyInsight, code).code = code;
      n_used += g_array_index (self->keys, RpKeyInsight, code).presses > 0;
    }

  g_array_sort (self->keys, compare_use);
  g_array_set_size (self->keys, n_used);

  for (guint i = 0; i < n_used; i++)
    {
      const RpKeyInsight *key = &g_array_index (self->keys, RpKeyInsight, i);
      double lag = rp_moments_get_mean (&key->lags);

      if (differs_from (&key->lags, 0, LEAST_LAG_MS, n_used))
        g_array_append_vals (
          self->odd_keys,
          &(RpFinding){ RP_FINDING_KEY, key->code, key->code, lag,
                        fabs (lag) + fabs (rp_moments_get_mean (&key->errors)) / 10 },
          1);
    }

  rank (self->odd_keys);
  for (guint i = self->odd_keys->len; i-- > 1;)
    if (g_array_index (self->odd_keys, RpFinding, i).amount
          * g_array_index (self->odd_keys, RpFinding, 0).amount
        < 0)
      g_array_remove_index (self->odd_keys, i);
}

/* The worst section is taken out, and then the worst of the rest. */
static void
find_costly_sections (RpInsight *self)
{
  guint n_hits = MAX (self->floors->len, 1) - 1;
  g_autofree double *costs = g_new0 (double, n_hits + 1);

  for (guint i = 0; i < n_hits; i++)
    {
      const RpFloorInsight *floor = &g_array_index (self->floors, RpFloorInsight, i);

      costs[i] = floor->loss / MAX (floor->attempts, 1) / n_hits;
    }

  while (self->costly_sections->len < MAX_FINDINGS)
    {
      RpFinding worst = { .kind = RP_FINDING_COST };

      for (guint first = 0; first < n_hits; first++)
        {
          double sum = 0;

          for (guint i = first;
               costs[first] > 0 && i < MIN (first + SECTION_FLOORS, n_hits) && costs[i] >= 0; i++)
            if ((sum += costs[i]) > worst.amount)
              worst = (RpFinding){ RP_FINDING_COST, first, i, sum, sum };
        }

      if (worst.amount == 0)
        return;

      g_array_append_val (self->costly_sections, worst);
      for (guint i = worst.first; i <= worst.last; i++)
        costs[i] = -1;
    }
}

static RpOffset
find_offset (const RpInsight *self)
{
  RpOffset offset = { .low_ms = NAN, .high_ms = NAN };
  double medians[RECENT_RUNS], noise = 0, reach;
  RpMoments moments = { 0 };

  for (guint i = self->attempts->len; i-- > 0 && offset.n_runs < RECENT_RUNS;)
    {
      const RpAttempt *attempt = &g_array_index (self->attempts, RpAttempt, i);

      if (attempt->n_landed < FEWEST_RUN_HITS)
        continue;

      rp_moments_add (&moments, medians[offset.n_runs++] = attempt->median_ms);
      offset.n_hits += attempt->n_landed;
      noise += attempt->sigma_ms * attempt->sigma_ms / attempt->n_landed;
    }

  offset.median_ms = rp_stats_compute (medians, offset.n_runs).median;
  if (offset.n_runs < 2)
    return offset;

  /* Runs that happen to agree are no surer than their own hits make them. */
  reach = rp_student_limit (OFFSET_CHANCE, offset.n_runs - 1) * MEDIAN_FACTOR
          * fmax (rp_moments_get_standard_error (&moments), sqrt (noise) / offset.n_runs);
  offset.low_ms = offset.median_ms - reach;
  offset.high_ms = offset.median_ms + reach;
  offset.is_advised =
    offset.n_hits >= FEWEST_OFFSET_HITS && (offset.low_ms > 0 || offset.high_ms < 0);
  return offset;
}

void
rp_insight_finish (RpInsight *self)
{
  find_bests (self);
  find_hard_floors (self);
  find_drifts (self);
  find_odd_keys (self);
  find_costly_sections (self);
  self->offset = find_offset (self);

  rp_lives_settle (self->lives);
  rp_insight_find_passages (self);
  rp_insight_find_clear_chance (self);
  rp_insight_sum_up_days (self);
}
