/* Where attempts die, what goes wrong there, and the chance of getting through it all. */

#include "model/insight/rp-insight-private.h"

#include <math.h>

#include "util/rp-macros.h"

/* One stumble in no-fail mode is often several misses, which must count as one death. */
#define RECOVERY_FLOORS 32

/* That a remark on a passage is made by luck alone. */
#define REMARK_CHANCE 0.002
#define LEAST_LEANING 0.65
#define FEWEST_TREND_LIVES 10
#define TREND_LIMIT 3

/* Only the game's practice mode and its editor start elsewhere than on a checkpoint. */
static gboolean
is_practice (const RpAnalysis *analysis)
{
  const RpMetadata *meta = &analysis->run->meta;
  const RpChart *chart = analysis->fitted;

  return meta->start_floor > 0
         && (meta->uses_speed_trial
             || (chart != NULL && (guint) meta->start_floor < chart->n_floors
                 && !(chart->floors[meta->start_floor].flags & RP_FLOOR_CHECKPOINT)));
}

/* Returns the floor on which the last life begins. */
static guint
add_lost_lives (RpInsight *self, const RpAnalysis *analysis, RpLife life)
{
  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      RpJudgement judgement = analysis->hits[i].judgement;

      life.end_floor = analysis->run->hits[i].floor;
      if ((judgement != RP_JUDGEMENT_FAIL_MISS && judgement != RP_JUDGEMENT_FAIL_OVERLOAD)
          || life.end_floor < life.start_floor || life.end_floor >= self->floors->len)
        continue;

      life.cause = judgement == RP_JUDGEMENT_FAIL_OVERLOAD ? RP_END_OVERLOAD
                   : analysis->hits[i].error_degrees < 0   ? RP_END_TOO_EARLY
                                                           : RP_END_NO_PRESS;
      life.died = TRUE;
      g_array_append_val (self->lives, life);
      life.start_floor = life.end_floor + RECOVERY_FLOORS;
    }

  return life.start_floor;
}

void
rp_insight_add_lives (RpInsight *self, const RpAnalysis *analysis, gint32 day)
{
  const RpRun *run = analysis->run;
  RpRunEnd end = rp_analysis_find_end (analysis);
  RpLife life = { day, MAX (run->meta.start_floor, 0), end.floor, .cause = end.cause };

  if (run->meta.no_fail)
    life.start_floor = add_lost_lives (self, analysis, life);
  else
    life.died =
      rp_end_cause_is_death (end.cause) || (end.cause == RP_END_UNKNOWN && rp_run_knows_end (run));

  /* A run whose outcome is unknown may also have ended on the last floor. */
  life.may_stop =
    end.fatal_hit < 0 && (is_practice (analysis) || analysis->outcome == RP_OUTCOME_UNKNOWN);
  if (run->n_hits > 0 && life.start_floor <= life.end_floor && life.end_floor < self->floors->len)
    g_array_append_val (self->lives, life);
}

static gboolean
dies_in (const RpLife *life, const RpPassage *passage)
{
  return life->died && life->end_floor >= passage->first_floor
         && life->end_floor <= passage->last_floor;
}

/* One that was quit in the passage says nothing of it. */
static gboolean
faces (const RpLife *life, const RpPassage *passage)
{
  return dies_in (life, passage)
         || (life->start_floor <= passage->last_floor && life->end_floor > passage->last_floor);
}

static void
count_life (RpPassage *passage, const RpLife *life)
{
  GArray *days = passage->days;
  gboolean dies = dies_in (life, passage);

  passage->attempts++;
  passage->deaths += dies;
  passage->causes[life->cause] += dies;
  if (life->day == RP_DAY_UNKNOWN)
    return;

  if (days->len == 0 || g_array_index (days, RpPassageDay, days->len - 1).day != life->day)
    g_array_append_vals (days, &(RpPassageDay){ .day = life->day }, 1);
  g_array_index (days, RpPassageDay, days->len - 1).attempts++;
  g_array_index (days, RpPassageDay, days->len - 1).deaths += dies;
}

/* Compares the earlier half of its attempts with the later half. */
static void
find_trend (RpPassage *passage, const GArray *lives)
{
  RpMoments halves[2] = { 0 };
  double share = (double) passage->deaths / passage->attempts, change;
  guint count = 0;

  for (guint i = 0; i < lives->len; i++)
    if (faces (&g_array_index (lives, RpLife, i), passage))
      rp_moments_add (&halves[count++ >= passage->attempts / 2],
                      dies_in (&g_array_index (lives, RpLife, i), passage));

  passage->earlier = rp_moments_get_mean (&halves[0]);
  passage->lately = rp_moments_get_mean (&halves[1]);
  change = passage->lately - passage->earlier;
  if (halves[0].n >= FEWEST_TREND_LIVES
      && fabs (change)
           > TREND_LIMIT * sqrt (share * (1 - share) * (1 / halves[0].n + 1 / halves[1].n)))
    passage->trend = change > 0 ? 1 : -1;
}

static gboolean
is_surely_over (double part, double whole, double share)
{
  return part > 0 && rp_binomial_log_tail (part, whole, share) < log (REMARK_CHANCE);
}

/* A key must make most of the mistakes, and more than its use explains. */
static void
blame_key (RpPassage *passage, const GArray *keys, const guint *slips_by_key)
{
  double n_presses = 0, n_slips = 0;

  for (guint i = 0; i < keys->len; i++)
    {
      n_presses += g_array_index (keys, RpKeyInsight, i).presses;
      n_slips += slips_by_key[g_array_index (keys, RpKeyInsight, i).code];
    }

  for (guint i = 0; i < keys->len; i++)
    {
      const RpKeyInsight *key = &g_array_index (keys, RpKeyInsight, i);

      if (is_surely_over (slips_by_key[key->code], n_slips, fmax (key->presses / n_presses, 0.5)))
        {
          passage->key = key->code;
          passage->key_share = slips_by_key[key->code] / n_slips;
        }
    }
}

static void
examine_slips (RpPassage *passage, const RpInsight *insight)
{
  guint slips_by_key[G_MAXUINT8 + 1] = { 0 }, most, all;

  for (guint i = 0; i < insight->slips->len; i++)
    {
      const RpSlip *slip = &g_array_index (insight->slips, RpSlip, i);

      if (slip->floor < passage->first_floor || slip->floor > passage->last_floor)
        continue;

      passage->n_late += slip->is_late;
      passage->n_early += !slip->is_late;
      slips_by_key[slip->key] += slip->key != 0;
    }

  most = MAX (passage->n_early, passage->n_late);
  all = passage->n_early + passage->n_late;
  if (most >= LEAST_LEANING * all && is_surely_over (most, all, 0.5))
    passage->leaning = passage->n_late > passage->n_early ? 1 : -1;

  blame_key (passage, insight->keys, slips_by_key);
}

static void
examine (RpPassage *passage, const RpInsight *insight, const RpRisk *risks)
{
  RpChance survival = rp_risks_get_survival (risks + passage->first_floor,
                                             passage->last_floor + 1 - passage->first_floor);
  RpMoments errors = { 0 };

  passage->chance = (RpChance){ 1 - survival.estimate, 1 - survival.high, 1 - survival.low };
  passage->days = g_array_new (FALSE, FALSE, sizeof (RpPassageDay));
  passage->key_share = NAN;

  for (guint i = passage->first_floor; i <= passage->last_floor; i++)
    {
      passage->stops += g_array_index (insight->floors, RpFloorInsight, i).stops;
      rp_moments_merge (&errors, &g_array_index (insight->floors, RpFloorInsight, i).errors);
    }
  passage->mean_ms = rp_moments_get_mean (&errors);

  for (guint i = 0; i < insight->lives->len; i++)
    if (faces (&g_array_index (insight->lives, RpLife, i), passage))
      count_life (passage, &g_array_index (insight->lives, RpLife, i));

  find_trend (passage, insight->lives);
  examine_slips (passage, insight);
}

RP_DEFINE_COMPARE (compare_chances, RpPassage, chance.estimate, -1)

void
rp_insight_find_passages (RpInsight *self)
{
  g_autofree RpRisk *risks = rp_lives_count_risks (self->lives, self->floors->len, G_MAXUINT);
  g_autoptr (GArray) found = rp_scan_for_passages (risks, self->floors->len);

  for (guint i = 0; i < self->floors->len; i++)
    self->n_deaths += g_array_index (self->floors, RpFloorInsight, i).deaths = risks[i].deaths;

  for (guint i = 0; i < found->len; i++)
    examine (&g_array_index (found, RpPassage, i), self, risks);

  g_array_append_vals (self->passages, found->data, found->len);
  g_array_sort (self->passages, compare_chances);
}

void
rp_insight_find_clear_chance (RpInsight *self)
{
  guint n_floors = self->floors->len, passed = 0;
  g_autofree RpRisk *risks = rp_lives_count_risks (self->lives, n_floors, RP_CLEAR_CHANCE_TRIES);
  gboolean has_last_floor = self->chart != NULL;

  /* Without a chart, the floors end where the furthest attempt did. */
  for (guint i = 0; i < self->lives->len; i++)
    has_last_floor |= g_array_index (self->lives, RpLife, i).cause == RP_END_FINISHED;
  n_floors -= has_last_floor && n_floors > 0;

  while (passed < n_floors && risks[passed].tries > risks[passed].deaths)
    passed++;

  self->clear_chance = rp_risks_get_survival (risks, n_floors);
  self->first_unpassed = -1;
  if (passed < n_floors || self->lives->len == 0)
    {
      self->clear_chance.estimate = NAN;
      self->clear_chance.low = 0;
      self->first_unpassed = (int) passed;
    }
  /* The mod probably saved no failed run. */
  else if (self->n_deaths == 0 && rp_insight_has_only_clears (self))
    self->clear_chance = (RpChance){ NAN, NAN, NAN };
}
