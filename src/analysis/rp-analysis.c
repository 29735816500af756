#include "analysis/rp-analysis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/rp-fit.h"
#include "analysis/rp-pairing-private.h"
#include "analysis/rp-presses.h"

#include "util/rp-file.h"
#include "util/rp-text.h"

#define OVERLOAD_PER_PRESS 0.5
#define PURE_DEGREES 30

/* The judgement that a record settles whatever its timing. */
static RpJudgement
judge_by_flags (const RpHit *hit, RpEra era)
{
  if (hit->next_floor_auto)
    return RP_JUDGEMENT_AUTO;
  if (hit->midspin)
    return era == RP_ERA_OLD ? RP_JUDGEMENT_PERFECT : RP_JUDGEMENT_MIDSPIN;
  if (hit->is_auto) /* XPerfect is unconfirmed */
    return era == RP_ERA_OLD ? RP_JUDGEMENT_PERFECT : RP_JUDGEMENT_X_PERFECT;
  if (hit->no_fail_miss)
    return RP_JUDGEMENT_FAIL_MISS;

  return RP_JUDGEMENT_UNKNOWN;
}

static RpJudgement
read_verdict (guint verdict)
{
  guint count;
  const RpJudgement *judgements = rp_era_get_judgements (RP_ERA_OLD, &count);

  return verdict < count                   ? judgements[verdict]
         : verdict == RP_VERDICT_HOLD_MISS ? RP_JUDGEMENT_FAIL_MISS
                                           : RP_JUDGEMENT_UNKNOWN;
}

static void
read_records (RpAnalysis *self)
{
  const RpRun *run = self->run;
  gint32 next_floor = rp_run_get_end_floor (run);

  for (guint i = run->n_hits; i-- > 0;)
    {
      const RpHit *hit = &run->hits[i];
      guint verdict = rp_run_get_verdict (run, i);
      gboolean is_attempt = verdict != RP_VERDICT_HOLD_PRESS;
      /* The game stores a float; anything larger is nonsense that would overflow the sums. */
      gboolean has_error = fabs (hit->error) <= G_MAXFLOAT && is_attempt;
      double seconds = run->import.hits != NULL ? run->import.hits[i].time_error : NAN;
      RpHitInfo *info = &self->hits[i];

      *info = (RpHitInfo){
        .error_degrees = has_error ? hit->error * 180 / G_PI : NAN,
        .error_ms = fabs (seconds) <= G_MAXFLOAT ? seconds * 1000 : NAN,
        .song_time = NAN,
        .windows = { NAN, NAN, NAN, NAN },
        .key_event = RP_NO_KEY_EVENT,
        .judgement = verdict != RP_VERDICT_NONE ? read_verdict (verdict)
                                                : judge_by_flags (hit, self->score.era),
        .advanced = next_floor > hit->floor && is_attempt,
        .counted = !hit->is_auto && !hit->midspin && has_error && verdict != RP_VERDICT_HOLD_MISS,
      };

      info->landed =
        info->counted && !isnan (info->error_ms) && info->advanced && !hit->no_fail_miss;
      self->has_ms |= !isnan (info->error_ms);
      next_floor = is_attempt ? hit->floor : next_floor;
    }

  for (guint i = 0; self->has_ms && self->chart == NULL && i < run->n_hits; i++)
    self->hits[i].counted &= !isnan (self->hits[i].error_ms);
}

static void
time_hits (RpAnalysis *self)
{
  const RpRun *run = self->run;
  double counted_ms = rp_judge_mode_get_counted_ms (run->meta.judge_mode);
  double speed_trial = rp_run_get_speed_trial (run);
  const RpFloor *timed = NULL; /* the floor that has these windows */
  RpWindows windows = { 0 };

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      RpHitInfo *info = &self->hits[i];
      const RpFloor *floor;
      gboolean too_early;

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
        windows = rp_windows_compute (floor->bpm * self->rate, floor[1].margin_scale, speed_trial,
                                      counted_ms);
      timed = floor;
      info->windows = windows;

      if (info->judgement == RP_JUDGEMENT_UNKNOWN && rp_run_get_verdict (run, i) == RP_VERDICT_NONE)
        info->judgement = rp_windows_judge (&info->windows, info->error_ms, self->score.era);

      too_early =
        info->judgement == RP_JUDGEMENT_TOO_EARLY || info->judgement == RP_JUDGEMENT_FAIL_OVERLOAD;
      if (too_early && hit->overload + OVERLOAD_PER_PRESS > 1)
        info->judgement = RP_JUDGEMENT_FAIL_OVERLOAD;

      info->counted &= isfinite (info->error_ms) != 0;
      info->landed = info->counted && !too_early && !hit->no_fail_miss;
    }
}

/* The mod ends a clear's name with its X-accuracy, "_98.77", and any other with percentages,
 * "_49-100". */
static void
read_progress_from_name (RpAnalysis *self)
{
  const char *suffix = strrchr (self->run->meta.file_name, '_');
  guint64 first, second;
  char *separator, *end;

  if (suffix == NULL || !g_ascii_isdigit (suffix[1]))
    return;

  first = g_ascii_strtoull (suffix + 1, &separator, 10);
  if (*separator == '\0' || !g_ascii_isdigit (separator[1]))
    return;

  second = g_ascii_strtoull (separator + 1, &end, 10);
  if (*end != '\0' || first > 100 || second > 100)
    return;

  if (*separator == '-')
    {
      self->outcome = RP_OUTCOME_PARTIAL;
      self->start_progress = self->run->meta.start_floor > 0 ? (double) first / 100 : 0;
      self->progress = (double) second / 100;
    }
  else if (*separator == '.' || *separator == ',')
    {
      self->outcome = RP_OUTCOME_CLEAR;
      self->start_progress = 0;
      self->progress = 1;
    }
}

char *
rp_analysis_dup_result_name (const RpAnalysis *self)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->outcome == RP_OUTCOME_CLEAR)
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.2f",
                                      rp_percent_to_show (self->score.x_accuracy, 2)));

  return g_strdup_printf ("%.0f-%.0f",
                          100.0 * (self->run->meta.start_floor + 1) / self->chart->n_floors,
                          rp_percent_to_show (self->progress, 0));
}

char *
rp_analysis_dup_file_name (const RpAnalysis *self)
{
  const RpMetadata *meta = &self->run->meta;
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (meta->start_time / 1000);
  g_autofree char *stamp = g_date_time_format (date, "%Y%m%d%H%M%S");
  g_autofree char *rich = g_strconcat (meta->artist_name, "_", meta->song_name, NULL);
  g_autofree char *plain = rp_text_strip_rich (rich);
  g_autofree char *title = rp_file_name_from_text (plain);
  g_autofree char *result = rp_analysis_dup_result_name (self);

  return g_strdup_printf ("%s_%s_%s", stamp, title, result);
}

static void
read_progress (RpAnalysis *self, double n_floors)
{

  gint32 start_floor = self->run->meta.start_floor;

  if (rp_run_get_end_floor (self->run) >= n_floors)
    return;

  self->start_progress = start_floor > 0 ? (start_floor + 1.0) / n_floors : 0;
  self->progress = (rp_run_get_end_floor (self->run) + 1.0) / n_floors;
  self->outcome = start_floor == 0 && self->progress == 1 ? RP_OUTCOME_CLEAR : RP_OUTCOME_PARTIAL;
}

RpAnalysis *
rp_analysis_new_brief (RpRun *run, RpChart *chart)
{
  RpAnalysis *self = g_atomic_rc_box_new0 (RpAnalysis);

  self->run = rp_run_ref (run);
  self->hits = g_new (RpHitInfo, run->n_hits);
  self->score = rp_score_for_run (run);
  self->rate = rp_run_get_rate (run);
  self->start_progress = self->progress = NAN;
  self->chart = chart != NULL ? rp_chart_ref (chart) : NULL;
  self->has_ms = chart != NULL;
  if (run->import.lacks_rate && chart != NULL && chart->pitch > 0)
    self->rate = chart->pitch / 100.0;

  read_records (self);
  if (chart != NULL)
    time_hits (self);

  if (!rp_run_has_angles (run))
    read_progress (self, run->import.last_floor + 1.0);
  else if (chart != NULL && rp_run_knows_end (run))
    read_progress (self, chart->n_floors);
  else
    read_progress_from_name (self);

  return self;
}

RpAnalysis *
rp_analysis_new (RpRun *run, RpChart *chart, GError **error)
{
  RpAnalysis *self;

  if (chart != NULL && !rp_fit_check (run, chart, error))
    return NULL;

  self = rp_analysis_new_brief (run, chart);
  self->summary = rp_analysis_summarize (self, 0, run->n_hits);
  g_array_unref (rp_analysis_pair_keys (self));
  return self;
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
  return self->run->import.lacks_rate ? NAN : self->rate;
}

static void
analysis_clear (gpointer data)
{
  RpAnalysis *self = data;

  rp_run_unref (self->run);
  g_clear_pointer (&self->chart, rp_chart_unref);
  g_free (self->hits);
}

RpAnalysis *
rp_analysis_ref (RpAnalysis *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
rp_analysis_unref (RpAnalysis *self)
{
  g_atomic_rc_box_release_full (self, analysis_clear);
}

RpSummary
rp_analysis_summarize (const RpAnalysis *self, guint first_hit, guint n_hits)
{
  g_autofree double *timing = g_new (double, n_hits + 1);
  g_autofree double *landed = g_new (double, n_hits + 1);
  g_autofree double *degrees = g_new (double, n_hits + 1);
  guint n_counted = 0, n_landed = 0;
  RpSummary summary = { .score = { .era = self->score.era,
                                   .has_counts =
                                     self->chart != NULL || !rp_run_has_angles (self->run),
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

/* The records give no sign of these two, so they are left out of the comparison. */
static guint
count_disagreements (const RpAnalysis *self)
{
  guint64 surplus = 0, shortfall = 0;

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    {
      guint derived = self->summary.score.counts[i], recorded = self->score.counts[i];

      if (i == RP_JUDGEMENT_MULTIPRESS || i == RP_JUDGEMENT_OVER_PRESS)
        continue;

      surplus += derived > recorded ? derived - recorded : 0;
      shortfall += recorded > derived ? recorded - derived : 0;
    }

  /* The totals of a run from a checkpoint may include earlier floors (unconfirmed). */
  return self->run->meta.start_floor > 0 ? surplus : MIN (MAX (surplus, shortfall), G_MAXINT);
}

static const char *
explain_chart (const RpAnalysis *self)
{
  if (self->chart == NULL && self->has_ms)
    return _ ("The chart was not found, so hit times and keys are estimated.");
  if (self->chart == NULL && self->run->meta.is_official)
    return _ (
      "Official levels have no chart file, so errors are in degrees and milliseconds are unavailable until you play this one with Reprise’s hook. Hit times and keys are estimated.");
  if (self->chart == NULL)
    return _ (
      "The chart was not found, so errors are in degrees and milliseconds are unavailable. Hit times and keys are estimated.");
  if (self->run->import.lacks_rate)
    return _ (
      "This replay stores neither its speed nor more of its chart than the length. The milliseconds hold if it was played on this chart, at the chart’s own pitch.");
  if (!rp_run_has_angles (self->run))
    return _ (
      "This replay stores only its chart’s length. If the chart was changed after the run, the milliseconds are off.");
  if (!rp_fit_confirms_speeds (self->run, self->chart))
    return _ (
      "The chart’s path fits, but its speeds could not be confirmed. If they were changed after this run, the milliseconds are off.");

  return NULL;
}

GStrv
rp_analysis_dup_notes (const RpAnalysis *self)
{
  GPtrArray *notes = g_ptr_array_new ();
  const char *about_chart = explain_chart (self);
  guint disagreements =
    self->chart != NULL && self->score.has_counts ? count_disagreements (self) : 0;

  if (about_chart != NULL)
    g_ptr_array_add (notes, g_strdup (about_chart));

  if (disagreements > 0)
    g_ptr_array_add (
      notes,
      g_strdup_printf (
        ngettext (
          "%u judgement derived from the hits differs from the game’s totals, which the score follows.",
          "%u judgements derived from the hits differ from the game’s totals, which the score follows.",
          disagreements),
        disagreements));

  g_ptr_array_add (notes, NULL);
  return (GStrv) g_ptr_array_free (notes, FALSE);
}
