#include "model/insight/rp-insight-private.h"

#include <math.h>

#include "model/analysis/rp-presses.h"
#include "model/replay/rp-practice-mark.h"
#include "util/rp-macros.h"

/* Real ms. No finger presses one key twice so fast; and a longer press is a hold. */
#define CHATTER_MS 30
#define LONGEST_TAP_MS 500
#define N_KEY_CODES 256
#define FEWEST_KEY_HITS 3

static void
passage_clear (gpointer data)
{
  g_array_unref (((RpPassage *) data)->days);
}

RpInsight *
rp_insight_new (RpChart *chart, guint n_floors)
{
  RpInsight *self = g_atomic_rc_box_new0 (RpInsight);

  n_floors = chart != NULL ? chart->n_floors : MIN (n_floors, RP_CHART_MAX_FLOORS);
  self->chart = chart != NULL ? rp_chart_ref (chart) : NULL;
  self->attempts = g_array_new (FALSE, FALSE, sizeof (RpAttempt));
  self->floors = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (RpFloorInsight)), n_floors);
  self->stretches = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (RpMoments)),
                                      n_floors / RP_STRETCH_FLOORS + 1);
  self->keys = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (RpKeyInsight)), N_KEY_CODES);
  self->lives = g_array_new (FALSE, FALSE, sizeof (RpLife));
  self->slips = g_array_new (FALSE, FALSE, sizeof (RpSlip));
  self->days = g_array_new (FALSE, FALSE, sizeof (RpDay));
  self->passages = g_array_new (FALSE, FALSE, sizeof (RpPassage));
  g_array_set_clear_func (self->passages, passage_clear);
  self->hard_floors = g_array_new (FALSE, FALSE, sizeof (RpFinding));
  self->drifts = g_array_new (FALSE, FALSE, sizeof (RpFinding));
  self->odd_keys = g_array_new (FALSE, FALSE, sizeof (RpFinding));
  self->costly_sections = g_array_new (FALSE, FALSE, sizeof (RpFinding));
  return self;
}

static void
insight_clear (gpointer data)
{
  RpInsight *self = data;
  GArray *const arrays[] = {
    self->attempts,    self->floors, self->stretches, self->keys,
    self->lives,       self->slips,  self->days,      self->passages,
    self->hard_floors, self->drifts, self->odd_keys,  self->costly_sections
  };

  g_clear_pointer (&self->chart, rp_chart_unref);
  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
}

RP_DEFINE_REF_COUNTING (RpInsight, rp_insight, insight_clear)

static RpAttempt
describe_attempt (const RpInsight *self, const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  g_autofree double *errors = g_new (double, run->n_hits + 1);
  RpMoments counted = { 0 };
  guint n_landed = 0;
  gint64 date = rp_run_get_date (run);
  RpStats landed;

  for (guint i = 0; i < run->n_hits && analysis->has_ms; i++)
    {
      if (analysis->hits[i].counted)
        rp_moments_add (&counted, analysis->hits[i].error_ms);
      if (analysis->hits[i].landed)
        errors[n_landed++] = analysis->hits[i].error_ms;
    }

  landed = rp_stats_compute (errors, n_landed);
  return (RpAttempt){ .date = date,
                      .day = rp_day_from_date (date),
                      .seconds = rp_insight_time_run (self, run),
                      .start_floor = run->meta.start_floor,
                      .end_floor = rp_run_knows_end (run) ? rp_run_get_end_floor (run) : -1,
                      .x_accuracy = analysis->score.x_accuracy,
                      .unstable_rate =
                        10 * rp_moments_get_sigma (&counted) * sqrt ((counted.n - 1) / counted.n),
                      .progress = analysis->progress,
                      .n_landed = n_landed,
                      .median_ms = landed.median,
                      .sigma_ms = landed.sigma,
                      .is_clear = analysis->outcome == RP_OUTCOME_CLEAR };
}

/* Without a chart, a hit's key is only an estimate, unless the keys know their floors. */
static guint
get_sure_key (const RpAnalysis *analysis, guint hit)
{
  return analysis->chart != NULL || analysis->run->import.key_floors != NULL
           ? rp_analysis_get_key (analysis, hit)
           : 0;
}

static void
add_slip (RpInsight *self, const RpAnalysis *analysis, guint hit)
{
  const RpHitInfo *info = &analysis->hits[hit];
  double error = isnan (info->error_ms) ? info->error_degrees : info->error_ms;
  guint key = get_sure_key (analysis, hit);
  RpSlip slip = { analysis->run->hits[hit].floor, key < N_KEY_CODES ? key : 0, error > 0 };

  if (!isnan (error))
    g_array_append_val (self->slips, slip);
}

static void
add_floors (RpInsight *self, const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  RpFloorInsight *floors = &g_array_index (self->floors, RpFloorInsight, 0);
  g_autofree RpMoments *stretches = g_new0 (RpMoments, self->stretches->len);
  guint n_floors = self->floors->len, end = rp_run_get_end_floor (run), mistaken = G_MAXUINT;
  RpMoments whole = { 0 };

  for (guint i = MAX (run->meta.start_floor, 0); i <= end && i < n_floors; i++)
    floors[i].attempts++;
  if (end < n_floors && rp_run_knows_end (run) && !(analysis->progress >= 1)
      && !rp_run_has_passed_practice (run))
    floors[end].stops++;

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHitInfo *hit = &analysis->hits[i];
      guint floor = run->hits[i].floor;
      double loss = rp_judgement_get_loss (hit->judgement);

      if (floor >= n_floors || floors[floor].attempts == 0)
        continue;

      if (hit->judgement == RP_JUDGEMENT_UNKNOWN ? rp_analysis_is_mistake (analysis, i) : loss > 0)
        {
          floors[floor].mistakes += floor != mistaken;
          mistaken = floor;
          add_slip (self, analysis, i);
        }

      floors[floor].loss += loss;
      if (hit->landed)
        {
          floors[floor].window = analysis->chart != NULL ? hit->windows.pure : 0;
          rp_moments_add (&whole, hit->error_ms);
          rp_moments_add (&floors[floor].errors, hit->error_ms);
          rp_moments_add (&stretches[floor / RP_STRETCH_FLOORS], hit->error_ms);
        }
    }

  for (guint i = 0; i < self->stretches->len; i++)
    if (stretches[i].n > 0)
      rp_moments_add (&g_array_index (self->stretches, RpMoments, i),
                      rp_moments_get_mean (&stretches[i]) - rp_moments_get_mean (&whole));
}

static void
add_presses (RpInsight *self, const GArray *presses, double rate)
{
  const RpPress *last[N_KEY_CODES] = { NULL };

  for (guint i = 0; i < presses->len; i++)
    {
      const RpPress *press = &g_array_index (presses, RpPress, i);
      double held_ms = (press->up - press->down) * 1000 / rate;
      RpKeyInsight *key;

      if (press->code >= N_KEY_CODES)
        continue;

      key = &g_array_index (self->keys, RpKeyInsight, press->code);
      key->presses++;
      key->chatters += last[press->code] != NULL
                       && (press->down - last[press->code]->down) * 1000 < CHATTER_MS * rate;
      if (held_ms < LONGEST_TAP_MS)
        rp_moments_add (&key->holds, held_ms);
      last[press->code] = press;
    }
}

static void
add_key_errors (RpInsight *self, const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  RpMoments errors[N_KEY_CODES] = { 0 }, all = { 0 };

  for (guint i = 0; i < run->n_hits; i++)
    {
      guint code = get_sure_key (analysis, i);

      self->n_pressed += rp_hit_needs_press (&run->hits[i]);
      self->n_matched += code != 0;
      if (code != 0 && code < N_KEY_CODES && analysis->hits[i].landed)
        rp_moments_add (&errors[code], analysis->hits[i].error_ms);
    }

  for (guint code = 0; code < N_KEY_CODES; code++)
    rp_moments_merge (&all, &errors[code]);

  for (guint code = 0; code < N_KEY_CODES; code++)
    {
      RpKeyInsight *key = &g_array_index (self->keys, RpKeyInsight, code);
      const RpMoments *own = &errors[code];

      rp_moments_merge (&key->errors, own);
      if (own->n >= FEWEST_KEY_HITS && all.n - own->n >= FEWEST_KEY_HITS)
        rp_moments_add (&key->lags, own->sum / own->n - (all.sum - own->sum) / (all.n - own->n));
    }
}

void
rp_insight_add (RpInsight *self, const RpAnalysis *analysis, const GArray *presses)
{
  RpAttempt attempt = describe_attempt (self, analysis);

  g_array_append_val (self->attempts, attempt);
  add_floors (self, analysis);
  rp_insight_add_lives (self, analysis, attempt.day);
  add_presses (self, presses, analysis->rate);
  add_key_errors (self, analysis);
}

void
rp_insight_merge (RpInsight *self, const RpInsight *later)
{
  g_array_append_vals (self->attempts, later->attempts->data, later->attempts->len);
  g_array_append_vals (self->lives, later->lives->data, later->lives->len);
  g_array_append_vals (self->slips, later->slips->data, later->slips->len);
  self->n_pressed += later->n_pressed;
  self->n_matched += later->n_matched;

  for (guint i = 0; i < self->floors->len; i++)
    {
      RpFloorInsight *floor = &g_array_index (self->floors, RpFloorInsight, i);
      const RpFloorInsight *other = &g_array_index (later->floors, RpFloorInsight, i);

      floor->attempts += other->attempts;
      floor->stops += other->stops;
      floor->mistakes += other->mistakes;
      floor->loss += other->loss;
      floor->window = MAX (floor->window, other->window);
      rp_moments_merge (&floor->errors, &other->errors);
    }

  for (guint i = 0; i < self->stretches->len; i++)
    rp_moments_merge (&g_array_index (self->stretches, RpMoments, i),
                      &g_array_index (later->stretches, RpMoments, i));

  for (guint i = 0; i < N_KEY_CODES; i++)
    {
      RpKeyInsight *key = &g_array_index (self->keys, RpKeyInsight, i);
      const RpKeyInsight *other = &g_array_index (later->keys, RpKeyInsight, i);

      key->presses += other->presses;
      key->chatters += other->chatters;
      rp_moments_merge (&key->errors, &other->errors);
      rp_moments_merge (&key->holds, &other->holds);
      rp_moments_merge (&key->lags, &other->lags);
    }
}

gboolean
rp_insight_has_only_clears (const RpInsight *self)
{
  for (guint i = 0; i < self->attempts->len; i++)
    if (!g_array_index (self->attempts, RpAttempt, i).is_clear)
      return FALSE;

  return self->attempts->len > 0;
}
