#include "model/analysis/rp-tuf.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "model/replay/rp-edit-mark.h"
#include "util/rp-error.h"
#include "util/rp-number.h"

/* The site's curve from this accuracy up to 1. A level may have other values of G and E. */
#define LEAST_REWARDED_ACCURACY 0.95
#define CURVE_G 5.51289781
#define CURVE_E 0.0054017154

#define MAX_BASE 1e9
#define TILES_PER_FORGIVEN_MISS 315
#define NO_HOLD_TAP_FACTOR 0.95

static const struct
{
  RpJudgement judgement;
  double weight;
} kinds[RP_N_TUF_COUNTS] = {
  { RP_JUDGEMENT_TOO_EARLY, 0.2 },      { RP_JUDGEMENT_VERY_EARLY, 0.4 },
  { RP_JUDGEMENT_EARLY_PERFECT, 0.75 }, { RP_JUDGEMENT_PERFECT, 1 },
  { RP_JUDGEMENT_LATE_PERFECT, 0.75 },  { RP_JUDGEMENT_VERY_LATE, 0.4 },
  { RP_JUDGEMENT_TOO_LATE, 0.2 },
};

RpJudgement
rp_tuf_count_get_judgement (RpTufCount count)
{
  return kinds[count].judgement;
}

/* The editor's totals may include earlier attempts. */
static const RpScore *
choose_score (const RpAnalysis *analysis)
{
  gboolean is_doubtful =
    rp_run_is_in_editor (analysis->run) && rp_analysis_count_disagreements (analysis) > 0;

  return analysis->score.has_counts && !is_doubtful ? &analysis->score : &analysis->summary.score;
}

static const char *
find_objection (const RpAnalysis *analysis, const RpScore *score)
{
  const RpRun *run = analysis->run;

  if (rp_run_is_edited (run))
    return _ ("This run was edited, so it does not count as a clear");
  if (rp_run_is_autoplay (run))
    return _ ("Autoplay played this run, so it does not count as a clear");
  if (run->meta.no_fail || score->counts[RP_JUDGEMENT_FAIL_MISS] > 0)
    return _ ("This run was played in no-fail mode, so it does not count as a clear");
  if (run->meta.start_floor > 0 || rp_run_get_checkpoints_used (run) > 0)
    return _ ("This run used a checkpoint or practice mode, so it does not count as a clear");
  if (analysis->outcome == RP_OUTCOME_PARTIAL || score->counts[RP_JUDGEMENT_FAIL_OVERLOAD] > 0)
    return _ ("This run did not reach the end of the level, so it is no clear");
  if (analysis->outcome == RP_OUTCOME_UNKNOWN)
    return _ ("Without its chart, it is unknown whether this run is a clear");
  if (!score->has_counts)
    return _ ("Without its chart, this run’s judgements are unknown");

  return NULL;
}

static gboolean
may_have_holds (const RpChart *chart)
{
  for (guint i = 0; chart != NULL && i < chart->n_floors; i++)
    if (chart->floors[i].flags & RP_FLOOR_HOLD)
      return TRUE;

  return chart == NULL;
}

/* YCH stores only the whole rate, and may lack that too. */
static double
get_speed (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  double speed = rp_run_is_in_editor (run) && run->meta.uses_editor_speed
                   ? run->meta.editor_speed
                   : rp_run_get_speed_trial (run);

  if (!rp_run_has_angles (run))
    speed = analysis->fitted != NULL && !run->import.lacks_rate
              ? analysis->rate * 100 / analysis->fitted->pitch
              : NAN;

  /* The game's 1.1 has 32 bits, and adds up from tenths. The factor jumps at such values. */
  return round (speed * 1000) / 1000;
}

gboolean
rp_tuf_pass_read (RpTufPass *self, const RpAnalysis *analysis, GError **error)
{
  const RpScore *score = choose_score (analysis);
  const char *objection = find_objection (analysis, score);
  const char *holds = analysis->run->meta.hold_behavior;

  if (objection != NULL)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s", objection);

  *self = (RpTufPass){
    .n_unpressed = score->counts[RP_JUDGEMENT_AUTO] + score->counts[RP_JUDGEMENT_MIDSPIN],
    .speed = get_speed (analysis),
    .no_hold_tap =
      *holds != '\0' && !g_str_equal (holds, "Normal") && may_have_holds (analysis->fitted),
  };

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    self->counts[i] = score->counts[kinds[i].judgement];
  self->counts[RP_TUF_PERFECT] += score->counts[RP_JUDGEMENT_PERFECT_MINUS]
                                  + score->counts[RP_JUDGEMENT_X_PERFECT]
                                  + score->counts[RP_JUDGEMENT_PERFECT_PLUS] + self->n_unpressed;
  return TRUE;
}

double
rp_tuf_pass_get_accuracy (const RpTufPass *self)
{
  double sum = 0, total = 0;

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    {
      sum += kinds[i].weight * self->counts[i];
      total += self->counts[i];
    }

  return total > 0 ? sum / total : NAN;
}

static double
get_accuracy_factor (double x, double base)
{
  if (x < LEAST_REWARDED_ACCURACY)
    return 1;
  if (x == 1)
    return 14 - 2100 / (base + 262.5);

  return 1
         + (CURVE_G - 1) * CURVE_E * (x - LEAST_REWARDED_ACCURACY)
             / ((1 - LEAST_REWARDED_ACCURACY) * (1 + CURVE_E - x));
}

static double
get_speed_factor (double speed)
{
  return speed < 1     ? 0
         : speed < 1.1 ? 4.5 - 3.5 * speed
         : speed < 1.5 ? 0.65
         : speed < 2   ? 0.7 * speed - 0.4
         : speed >= 2  ? 1
                       : NAN;
}

static double
get_miss_factor (const guint *counts)
{
  double tiles = 0, misses;

  for (RpTufCount i = RP_TUF_VERY_EARLY; i <= RP_TUF_VERY_LATE; i++)
    tiles += counts[i];
  misses = counts[RP_TUF_TOO_EARLY] - floor (tiles / TILES_PER_FORGIVEN_MISS);

  return counts[RP_TUF_TOO_EARLY] == 0 ? 1.1
         : misses <= 0                 ? 1
         : misses <= 25                ? 0.9 - 0.2 * pow ((misses - 1) / 24.5, 0.7)
         : misses <= 50                ? 0.5 + 0.2 * pow ((50 - misses) / 24.5, 0.7)
                                       : 0.5;
}

double
rp_tuf_pass_get_score (const RpTufPass *self, double base)
{
  return base * get_accuracy_factor (rp_tuf_pass_get_accuracy (self), base)
         * get_speed_factor (self->speed) * get_miss_factor (self->counts)
         * (self->no_hold_tap ? NO_HOLD_TAP_FACTOR : 1);
}

gboolean
rp_tuf_parse_base (const char *text, char decimal_mark, double *base)
{
  return rp_number_parse (text, decimal_mark, base) && *base > 0 && *base <= MAX_BASE;
}

GStrv
rp_tuf_pass_dup_notes (const RpTufPass *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autofree char *unpressed = g_strdup_printf (
    ngettext ("Perfect includes %u automatic hit or midspin.",
              "Perfect includes %u automatic hits and midspins.", self->n_unpressed),
    self->n_unpressed);

  if (isnan (self->speed))
    g_strv_builder_add (notes, _ ("The run’s speed is unknown, and so is its score."));
  else if (self->speed < 1)
    g_strv_builder_add (notes, _ ("A run below normal speed scores nothing."));
  if (rp_tuf_pass_get_accuracy (self) == 1)
    g_strv_builder_add (notes,
                        _ ("If the level has a base score for a pure perfect, use that one."));
  if (self->n_unpressed > 0)
    g_strv_builder_add (notes, unpressed);

  return g_strv_builder_end (notes);
}
