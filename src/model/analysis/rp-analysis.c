#include "model/analysis/rp-analysis.h"

#include <math.h>

#include "model/analysis/rp-analysis-private.h"
#include "model/analysis/rp-fit.h"
#include "util/rp-macros.h"

/* Official levels do not overload beyond this share of their floors. */
#define OFFICIAL_OVERLOAD_END 0.96
#define PURE_DEGREES 30

/* The judgement that a record settles whatever its timing. */
static RpJudgement
judge_by_flags (const RpHit *hit, RpEra era)
{
  if (hit->next_floor_auto)
    return RP_JUDGEMENT_AUTO;
  if (hit->midspin)
    return era == RP_ERA_OLD ? RP_JUDGEMENT_PERFECT : RP_JUDGEMENT_MIDSPIN;
  if (hit->is_auto || hit->autoplay) /* XPerfect is unconfirmed */
    return era == RP_ERA_OLD ? RP_JUDGEMENT_PERFECT : RP_JUDGEMENT_X_PERFECT;
  if (hit->no_fail_miss)
    return RP_JUDGEMENT_FAIL_MISS;

  return RP_JUDGEMENT_UNKNOWN;
}

static RpJudgement
read_verdict (guint verdict, RpEra era)
{
  guint count;
  const RpJudgement *judgements = rp_era_get_judgements (era, &count);

  return verdict < count                   ? judgements[verdict]
         : verdict == RP_VERDICT_HOLD_MISS ? RP_JUDGEMENT_FAIL_MISS
                                           : RP_JUDGEMENT_UNKNOWN;
}

/* A record is a grid move if fewer free roams have ended than when its floor is left. For a run
 * that ends on a grid, only the chart has that number. */
static gint32
count_final_free_roams (const RpAnalysis *self)
{
  const RpRun *run = self->run;
  gint32 floor = run->n_hits > 0 ? run->hits[run->n_hits - 1].floor : -1, count = 0;

  if (self->fitted == NULL || (guint) floor >= self->fitted->n_floors
      || !(self->fitted->floors[floor].flags & RP_FLOOR_FREE_ROAM) || !rp_run_has_angles (run))
    return G_MININT32;

  for (gint32 i = 0; i <= floor; i++)
    count += (self->fitted->floors[i].flags & RP_FLOOR_FREE_ROAM) != 0;

  return count;
}

static void
read_records (RpAnalysis *self)
{
  const RpRun *run = self->run;
  gint32 next_floor = rp_run_get_end_floor (run);
  gint32 free_roams = count_final_free_roams (self);

  for (guint i = run->n_hits; i-- > 0;)
    {
      const RpHit *hit = &run->hits[i];
      guint verdict = rp_run_get_verdict (run, i);
      gboolean is_attempt = verdict != RP_VERDICT_HOLD_PRESS;
      gboolean advanced = next_floor > hit->floor && is_attempt;
      gboolean grid_move = !advanced && hit->free_roam_section < free_roams;
      /* The game stores a float; anything larger is nonsense that would overflow the sums. */
      gboolean has_error = fabs (hit->error) <= G_MAXFLOAT && is_attempt && !grid_move;
      double seconds =
        run->import.hits != NULL && !grid_move ? run->import.hits[i].time_error : NAN;
      RpHitInfo *info = &self->hits[i];

      *info = (RpHitInfo){
        .error_degrees = has_error ? hit->error * 180 / G_PI : NAN,
        .error_ms = fabs (seconds) <= G_MAXFLOAT ? seconds * 1000 : NAN,
        .song_time = NAN,
        .windows = { NAN, NAN, NAN, NAN },
        .key_event = RP_NO_KEY_EVENT,
        .judgement = verdict != RP_VERDICT_NONE ? read_verdict (verdict, self->score.era)
                     : grid_move                ? RP_JUDGEMENT_UNKNOWN
                                                : judge_by_flags (hit, self->score.era),
        .advanced = advanced,
        .counted = !hit->is_auto && !hit->midspin && has_error && verdict != RP_VERDICT_HOLD_MISS,
        .grid_move = grid_move,
      };

      info->landed = info->counted && !isnan (info->error_ms) && advanced && !hit->no_fail_miss;
      self->has_ms |= !isnan (info->error_ms);
      next_floor = is_attempt ? hit->floor : next_floor;
      free_roams = advanced ? hit->free_roam_section : MAX (free_roams, hit->free_roam_section);
    }

  for (guint i = 0; self->has_ms && self->chart == NULL && i < run->n_hits; i++)
    self->hits[i].counted &= !isnan (self->hits[i].error_ms);
}

static RpJudgement
judge_press (const RpAnalysis *self, const RpHit *hit, const RpHitInfo *info, RpGrade limit)
{
  RpJudgement timed = rp_judgement_windows_judge (&info->windows, info->error_ms, self->score.era);
  const RpMetadata *meta = &self->run->meta;

  if (!rp_judgement_is_rejected (timed, limit) || timed == RP_JUDGEMENT_TOO_LATE)
    return timed;

  /* No-fail carries on after a Hold that was let go too soon. */
  if (timed == RP_JUDGEMENT_TOO_EARLY && info->advanced && meta->no_fail
      && (self->chart->floors[hit->floor].flags & RP_FLOOR_HOLD))
    return RP_JUDGEMENT_FAIL_MISS;

  if (meta->is_official && hit->floor + 1 >= OFFICIAL_OVERLOAD_END * self->chart->n_floors)
    return timed;

  return rp_overload_is_one_press_away (hit->overload) ? RP_JUDGEMENT_FAIL_OVERLOAD : timed;
}

static void
time_hits (RpAnalysis *self, RpGrade limit)
{
  const RpRun *run = self->run;
  double counted_ms = rp_judge_mode_get_counted_ms (run->meta.judge_mode);
  double speed_trial = rp_run_get_speed_trial (run);
  const RpFloor *timed = NULL; /* the floor that has these windows */
  RpJudgementWindows windows = { 0 };

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      RpHitInfo *info = &self->hits[i];
      const RpFloor *floor;

      if (hit->floor < 0 || (guint) hit->floor + 1 >= self->chart->n_floors)
        {
          info->counted = info->landed = FALSE;
          continue;
        }

      floor = &self->chart->floors[hit->floor];
      if (isnan (info->error_ms))
        info->error_ms = info->error_degrees * 1000 / (3 * floor->bpm * self->rate);
      info->song_time = floor[1].entry_time + info->error_degrees / (3 * floor->bpm);
      if (timed == NULL || floor->bpm != timed->bpm
          || floor[1].margin_scale != timed[1].margin_scale)
        windows = rp_judgement_windows_compute (floor->bpm * self->rate, floor[1].margin_scale,
                                                speed_trial, counted_ms);
      timed = floor;
      info->windows = windows;

      if (info->judgement == RP_JUDGEMENT_UNKNOWN && rp_run_get_verdict (run, i) == RP_VERDICT_NONE)
        info->judgement = judge_press (self, hit, info, limit);

      info->first_tap = (floor[1].flags & RP_FLOOR_MULTI_TAP) && !info->advanced
                        && info->judgement <= RP_JUDGEMENT_TOO_LATE
                        && !rp_judgement_is_rejected (info->judgement, limit);
      if (info->first_tap)
        info->judgement = RP_JUDGEMENT_UNKNOWN;

      info->counted &= isfinite (info->error_ms) != 0;
      info->landed = info->counted && info->advanced && info->judgement != RP_JUDGEMENT_FAIL_MISS
                     && !hit->no_fail_miss;
    }
}

/* The mod drops a record that changed nothing, such as a first tap on a multi-tap tile, only when
 * the next one comes. So the last may be well timed, and yet be in no total. */
static void
unjudge_idle_end (RpAnalysis *self, RpGrade limit)
{
  RpHitInfo *last = self->run->n_hits > 0 ? &self->hits[self->run->n_hits - 1] : NULL;
  guint count = 0;

  if (last == NULL || last->advanced || last->judgement == RP_JUDGEMENT_UNKNOWN
      || rp_judgement_is_rejected (last->judgement, limit) || !self->score.has_counts)
    return;

  for (guint i = 0; i < self->run->n_hits; i++)
    count += self->hits[i].judgement == last->judgement;
  if (count == self->score.counts[last->judgement] + 1)
    last->judgement = RP_JUDGEMENT_UNKNOWN;
}

RpAnalysis *
rp_analysis_new_with_doubt (RpRun *run, RpChart *chart, RpDoubt doubt)
{
  RpAnalysis *self = g_atomic_rc_box_new0 (RpAnalysis);
  RpGrade limit = rp_margin_limit_get_grade (run->meta.hit_margin_limit);

  self->run = rp_run_ref (run);
  self->hits = g_new (RpHitInfo, run->n_hits);
  self->score = rp_score_for_run (run);
  self->rate = rp_run_get_rate (run);
  self->start_progress = self->progress = NAN;
  self->fitted = chart != NULL ? rp_chart_ref (chart) : NULL;
  self->doubt = doubt;
  self->chart = doubt == RP_DOUBT_NONE ? chart : NULL;
  self->has_ms = self->chart != NULL;
  if (rp_run_lacks_pitch (run) && chart != NULL && chart->pitch > 0)
    self->rate *= chart->pitch / 100.0;

  read_records (self);
  if (self->chart != NULL)
    {
      time_hits (self, limit);
      unjudge_idle_end (self, limit);
    }

  rp_analysis_read_progress (self);
  return self;
}

RpAnalysis *
rp_analysis_new_full (RpRun *run, RpChart *chart, RpDoubt doubt)
{
  RpAnalysis *self = rp_analysis_new_with_doubt (run, chart, doubt);
  g_autoptr (GArray) presses = rp_analysis_pair_keys (self);

  rp_pair_keys_doubt (self, presses);
  self->summary = rp_analysis_summarize (self, 0, run->n_hits);
  return self;
}

RpAnalysis *
rp_analysis_new (RpRun *run, RpChart *chart, GError **error)
{
  if (chart != NULL && !rp_fit_check (run, chart, error))
    return NULL;

  return rp_analysis_new_full (run, chart,
                               chart != NULL ? rp_doubt_find (run, chart) : RP_DOUBT_NONE);
}

GArray *
rp_analysis_pair_keys (RpAnalysis *self)
{
  GArray *presses = rp_presses_collect (self->run);

  if (self->run->import.key_floors != NULL)
    rp_pair_keys_by_floor (self, presses);
  else if (self->chart != NULL)
    rp_pair_keys_by_time (self, presses);
  else
    rp_pair_keys_by_rhythm (self, presses);

  return presses;
}

double
rp_analysis_get_known_rate (const RpAnalysis *self)
{
  return rp_run_lacks_pitch (self->run) ? NAN : self->rate;
}

static void
analysis_clear (RpAnalysis *self)
{
  rp_run_unref (self->run);
  g_clear_pointer (&self->fitted, rp_chart_unref);
  g_free (self->hits);
}

RP_DEFINE_REF_COUNTING (RpAnalysis, rp_analysis, analysis_clear)

RpSummary
rp_analysis_summarize (const RpAnalysis *self, guint first_hit, guint n_hits)
{
  g_autofree double *timing = g_new (double, n_hits + 1);
  g_autofree double *landed = g_new (double, n_hits + 1);
  g_autofree double *degrees = g_new (double, n_hits + 1);
  guint n_counted = 0, n_landed = 0;
  RpSummary summary = { .score = { .era = self->score.era,
                                   .has_counts =
                                     self->chart != NULL || rp_run_has_verdicts (self->run),
                                   .accuracy = NAN,
                                   .x_accuracy = NAN } };

  g_return_val_if_fail (first_hit + n_hits <= self->run->n_hits, summary);

  for (guint i = first_hit; i < first_hit + n_hits; i++)
    {
      const RpHitInfo *info = &self->hits[i];

      if (info->counted)
        {
          timing[n_counted] = info->error_ms;
          degrees[n_counted++] = info->error_degrees;
        }
      if (info->landed)
        landed[n_landed++] = info->error_ms;
      if (info->judgement != RP_JUDGEMENT_UNKNOWN)
        summary.score.counts[info->judgement]++;
    }

  summary.timing = rp_stats_compute (timing, self->has_ms ? n_counted : 0);
  summary.landed = rp_stats_compute (landed, n_landed);
  summary.degrees = rp_stats_compute (degrees, n_counted);
  if (summary.score.has_counts)
    rp_score_compute (&summary.score, 0);

  return summary;
}

guint
rp_analysis_get_key (const RpAnalysis *self, guint hit)
{
  gint32 event = self->hits[hit].key_event;

  return event == RP_NO_KEY_EVENT ? 0 : self->run->keys[event].code;
}

gboolean
rp_analysis_is_mistake (const RpAnalysis *self, guint hit)
{
  const RpHitInfo *info = &self->hits[hit];

  if (info->judgement == RP_JUDGEMENT_UNKNOWN)
    return info->counted && (!info->advanced || fabs (info->error_degrees) > PURE_DEGREES);

  return rp_judgement_get_grade (info->judgement) > RP_GRADE_PURE;
}

guint
rp_analysis_count_disagreements (const RpAnalysis *self)
{
  guint derived[RP_N_JUDGEMENTS + 1] = { 0 };
  guint64 surplus = 0, shortfall = 0;

  if (self->chart == NULL || !self->score.has_counts
      || (self->run->n_hits == 0 && rp_run_has_verdicts (self->run)))
    return 0;

  for (guint i = 0; i < self->run->n_hits; i++)
    derived[self->hits[i].judgement]++;

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    {
      guint recorded = self->score.counts[i];

      /* The records give no sign of these two. */
      if (i == RP_JUDGEMENT_MULTIPRESS || i == RP_JUDGEMENT_OVER_PRESS)
        continue;

      surplus += derived[i] > recorded ? derived[i] - recorded : 0;
      shortfall += recorded > derived[i] ? recorded - derived[i] : 0;
    }

  /* The totals of a run from a checkpoint include the floors before it. */
  return self->run->meta.start_floor > 0 ? surplus : MIN (MAX (surplus, shortfall), G_MAXINT);
}
