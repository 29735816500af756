#include "model/analysis/rp-score.h"

#include <math.h>

#define FIRST_NEW_BUILD 149
#define CHECKPOINT_FACTOR 0.9875
#define NEAR_WEIGHT 0.75
#define FAR_WEIGHT 0.4
#define OUTSIDE_WEIGHT 0.2

static const RpJudgement old_judgements[] = {
  RP_JUDGEMENT_TOO_EARLY,     RP_JUDGEMENT_VERY_EARLY,   RP_JUDGEMENT_EARLY_PERFECT,
  RP_JUDGEMENT_PERFECT,       RP_JUDGEMENT_LATE_PERFECT, RP_JUDGEMENT_VERY_LATE,
  RP_JUDGEMENT_TOO_LATE,      RP_JUDGEMENT_MULTIPRESS,   RP_JUDGEMENT_FAIL_MISS,
  RP_JUDGEMENT_FAIL_OVERLOAD, RP_JUDGEMENT_AUTO,         RP_JUDGEMENT_OVER_PRESS,
};

static const RpJudgement new_judgements[] = {
  RP_JUDGEMENT_TOO_EARLY,     RP_JUDGEMENT_VERY_EARLY, RP_JUDGEMENT_EARLY_PERFECT,
  RP_JUDGEMENT_PERFECT_MINUS, RP_JUDGEMENT_X_PERFECT,  RP_JUDGEMENT_PERFECT_PLUS,
  RP_JUDGEMENT_LATE_PERFECT,  RP_JUDGEMENT_VERY_LATE,  RP_JUDGEMENT_TOO_LATE,
  RP_JUDGEMENT_MULTIPRESS,    RP_JUDGEMENT_FAIL_MISS,  RP_JUDGEMENT_FAIL_OVERLOAD,
  RP_JUDGEMENT_AUTO,          RP_JUDGEMENT_OVER_PRESS, RP_JUDGEMENT_MIDSPIN,
  RP_JUDGEMENT_FAILED_FLOOR,
};

RpEra
rp_era_for_build (gint64 build)
{
  return build >= FIRST_NEW_BUILD ? RP_ERA_NEW : RP_ERA_OLD;
}

const char *
rp_era_get_name (RpEra era)
{
  return era == RP_ERA_OLD ? "r148" : "r149";
}

const RpJudgement *
rp_era_get_judgements (RpEra era, guint *n_judgements)
{
  *n_judgements = era == RP_ERA_OLD ? G_N_ELEMENTS (old_judgements) : G_N_ELEMENTS (new_judgements);
  return era == RP_ERA_OLD ? old_judgements : new_judgements;
}

/* Reads "[1,2,0]" and returns how many entries it has: 0 if it is malformed. */
static guint
parse_list (const char *list, guint totals[G_N_ELEMENTS (new_judgements)])
{
  g_autofree char *inner = NULL;
  g_auto (GStrv) entries = NULL;
  guint count;

  if (list[0] != '[' || !g_str_has_suffix (list, "]"))
    return 0;

  inner = g_strndup (list + 1, strlen (list) - 2);
  entries = g_strsplit (inner, ",", 256);

  for (count = 0; entries[count] != NULL; count++)
    {
      guint64 total;

      if (!g_ascii_string_to_unsigned (g_strstrip (entries[count]), 10, 0, G_MAXINT32, &total,
                                       NULL))
        return 0;
      if (count < G_N_ELEMENTS (new_judgements))
        totals[count] = total;
    }

  return count;
}

/* The list is as long as the game's own set of judgements, so it outranks the build's name. */
static RpEra
detect_era (const RpRun *run, guint n_totals)
{
  const char *digits = strpbrk (run->meta.game_build, "0123456789");

  if (n_totals == G_N_ELEMENTS (old_judgements))
    return RP_ERA_OLD;

  if (n_totals >= G_N_ELEMENTS (new_judgements))
    return RP_ERA_NEW;

  return rp_era_for_build (digits != NULL ? g_ascii_strtoll (digits, NULL, 10) : 0);
}

RpScore
rp_score_for_run (const RpRun *run)
{
  guint totals[G_N_ELEMENTS (new_judgements)] = { 0 };
  guint n_totals = parse_list (run->meta.judgement_list, totals);
  RpScore score = { .era = detect_era (run, n_totals), .accuracy = NAN, .x_accuracy = NAN };
  gint32 checkpoints = rp_run_is_in_editor (run) ? 0 : rp_run_get_checkpoints_used (run);
  guint n_judgements;
  const RpJudgement *judgements = rp_era_get_judgements (score.era, &n_judgements);

  /* A list of neither era's length would put its totals under the wrong names. */
  score.has_counts = score.era == RP_ERA_OLD ? n_totals == n_judgements : n_totals >= n_judgements;

  if (score.has_counts)
    {
      for (guint i = 0; i < n_judgements; i++)
        score.counts[judgements[i]] = totals[i];
      rp_score_compute (&score, MAX (checkpoints, 0));
    }

  /* TUFReplay does not store the checkpoints that were used, which the game's own figure counts. */
  if (run->meta.stored_x_accuracy > 0 && run->meta.stored_x_accuracy <= 1
      && (!score.has_counts
          || (run->import.origin == RP_ORIGIN_TUFREPLAY && run->meta.start_floor > 0)))
    score.x_accuracy = run->meta.stored_x_accuracy;

  return score;
}

static double
divide (double sum, double count)
{
  return count > 0 ? sum / count : NAN;
}

double
rp_judgement_get_loss (RpJudgement judgement)
{
  static const double losses[RP_N_JUDGEMENTS + 1] = { [RP_JUDGEMENT_EARLY_PERFECT] =
                                                        1 - NEAR_WEIGHT,
                                                      [RP_JUDGEMENT_LATE_PERFECT] = 1 - NEAR_WEIGHT,
                                                      [RP_JUDGEMENT_VERY_EARLY] = 1 - FAR_WEIGHT,
                                                      [RP_JUDGEMENT_VERY_LATE] = 1 - FAR_WEIGHT,
                                                      [RP_JUDGEMENT_TOO_EARLY] = 1 - OUTSIDE_WEIGHT,
                                                      [RP_JUDGEMENT_TOO_LATE] = 1 - OUTSIDE_WEIGHT,
                                                      [RP_JUDGEMENT_FAIL_MISS] = 1,
                                                      [RP_JUDGEMENT_FAIL_OVERLOAD] = 1 };

  return losses[judgement];
}

void
rp_score_compute (RpScore *self, guint checkpoints_used)
{
  double n[RP_N_JUDGEMENTS];
  double all = 0, pure, near, fails, dead, automatic, weighted, perfect;

  for (guint i = 0; i < RP_N_JUDGEMENTS; i++)
    all += n[i] = self->counts[i];

  pure = n[RP_JUDGEMENT_PERFECT] + n[RP_JUDGEMENT_PERFECT_MINUS] + n[RP_JUDGEMENT_X_PERFECT]
         + n[RP_JUDGEMENT_PERFECT_PLUS];
  near = n[RP_JUDGEMENT_EARLY_PERFECT] + n[RP_JUDGEMENT_LATE_PERFECT];
  fails = n[RP_JUDGEMENT_FAIL_MISS] + n[RP_JUDGEMENT_FAIL_OVERLOAD];
  dead = n[RP_JUDGEMENT_FAILED_FLOOR];
  automatic = n[RP_JUDGEMENT_AUTO] + n[RP_JUDGEMENT_MIDSPIN];
  weighted = pure + NEAR_WEIGHT * near
             + FAR_WEIGHT * (n[RP_JUDGEMENT_VERY_EARLY] + n[RP_JUDGEMENT_VERY_LATE])
             + OUTSIDE_WEIGHT * (n[RP_JUDGEMENT_TOO_EARLY] + n[RP_JUDGEMENT_TOO_LATE] + dead);
  perfect = pure + automatic;

  if (self->era == RP_ERA_OLD)
    self->x_accuracy = divide (weighted + automatic, all - n[RP_JUDGEMENT_OVER_PRESS]);
  else
    {
      perfect += n[RP_JUDGEMENT_MULTIPRESS];
      self->x_accuracy = divide (weighted, all - automatic - n[RP_JUDGEMENT_MULTIPRESS]
                                             - n[RP_JUDGEMENT_OVER_PRESS] + dead);
    }

  self->accuracy = divide (perfect + near, all + fails) + 0.0001 * (perfect - dead);
  self->x_accuracy *= pow (CHECKPOINT_FACTOR, checkpoints_used);
}

double
rp_percent_to_show (double fraction, int decimals)
{
  return fraction < 1 ? MIN (fraction * 100, 100 - pow (10, -decimals)) : fraction * 100;
}

char *
rp_score_to_list (const RpScore *self)
{
  GString *list = g_string_new ("[");
  guint n_judgements;
  const RpJudgement *judgements = rp_era_get_judgements (self->era, &n_judgements);

  for (guint i = 0; i < n_judgements; i++)
    g_string_append_printf (list, "%u%c", self->counts[judgements[i]],
                            i + 1 < n_judgements ? ',' : ']');

  return g_string_free (list, FALSE);
}
