#include "model/analysis/rp-judgement.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHORTEST_WINDOW_MS 25

static const struct
{
  const char *name;
  const char *label;
  RpGrade grade;
} judgements[] = {
  [RP_JUDGEMENT_TOO_EARLY] = { "TooEarly", NC_ ("judgement", "Too Early"), RP_GRADE_MISS },
  [RP_JUDGEMENT_VERY_EARLY] = { "VeryEarly", NC_ ("judgement", "Very Early"), RP_GRADE_FAR },
  [RP_JUDGEMENT_EARLY_PERFECT] = { "EarlyPerfect", NC_ ("judgement", "Early Perfect"),
                                   RP_GRADE_NEAR },
  [RP_JUDGEMENT_PERFECT_MINUS] = { "PerfectMinus", NC_ ("judgement", "Perfect−"), RP_GRADE_PURE },
  [RP_JUDGEMENT_X_PERFECT] = { "XPerfect", NC_ ("judgement", "X-Perfect"), RP_GRADE_PURE },
  [RP_JUDGEMENT_PERFECT] = { "Perfect", NC_ ("judgement", "Perfect"), RP_GRADE_PURE },
  [RP_JUDGEMENT_PERFECT_PLUS] = { "PerfectPlus", NC_ ("judgement", "Perfect+"), RP_GRADE_PURE },
  [RP_JUDGEMENT_LATE_PERFECT] = { "LatePerfect", NC_ ("judgement", "Late Perfect"), RP_GRADE_NEAR },
  [RP_JUDGEMENT_VERY_LATE] = { "VeryLate", NC_ ("judgement", "Very Late"), RP_GRADE_FAR },
  [RP_JUDGEMENT_TOO_LATE] = { "TooLate", NC_ ("judgement", "Too Late"), RP_GRADE_MISS },
  [RP_JUDGEMENT_MULTIPRESS] = { "Multipress", NC_ ("judgement", "Multipress"), RP_GRADE_NONE },
  [RP_JUDGEMENT_FAIL_MISS] = { "FailMiss", NC_ ("judgement", "Miss"), RP_GRADE_MISS },
  [RP_JUDGEMENT_FAIL_OVERLOAD] = { "FailOverload", NC_ ("judgement", "Overload"), RP_GRADE_MISS },
  [RP_JUDGEMENT_AUTO] = { "Auto", NC_ ("judgement", "Auto"), RP_GRADE_NONE },
  [RP_JUDGEMENT_OVER_PRESS] = { "OverPress", NC_ ("judgement", "Overpress"), RP_GRADE_NONE },
  [RP_JUDGEMENT_MIDSPIN] = { "Midspin", NC_ ("judgement", "Midspin"), RP_GRADE_NONE },
  [RP_JUDGEMENT_FAILED_FLOOR] = { "FailedFloor", NC_ ("judgement", "Failed Tile"), RP_GRADE_MISS },
  [RP_JUDGEMENT_UNKNOWN] = { NULL, NC_ ("judgement", "Unknown"), RP_GRADE_NONE },
};

static const struct
{
  const char *name;
  double counted_ms;
} judge_modes[] = {
  { NC_ ("judge mode", "Lenient"), 91 },
  { NC_ ("judge mode", "Normal"), 65 },
  { NC_ ("judge mode", "Strict"), 40 },
};

const char *
rp_judgement_get_name (RpJudgement judgement)
{
  return judgements[judgement].name;
}

const char *
rp_judgement_get_label (RpJudgement judgement)
{
  return g_dpgettext2 (NULL, "judgement", judgements[judgement].label);
}

RpGrade
rp_judgement_get_grade (RpJudgement judgement)
{
  return judgements[judgement].grade;
}

double
rp_judge_mode_get_counted_ms (const char *judge_mode)
{
  for (guint i = 0; i < G_N_ELEMENTS (judge_modes); i++)
    if (g_str_equal (judge_mode, judge_modes[i].name))
      return judge_modes[i].counted_ms;

  return NAN;
}

const char *
rp_judge_mode_get_label (const char *judge_mode)
{
  return isnan (rp_judge_mode_get_counted_ms (judge_mode))
           ? _ ("Unknown mode")
           : g_dpgettext2 (NULL, "judge mode", judge_mode);
}

RpGrade
rp_margin_limit_get_grade (const char *margin_limit)
{
  return g_str_equal (margin_limit, "PurePerfectOnly") ? RP_GRADE_PURE
         : g_str_equal (margin_limit, "PerfectsOnly")  ? RP_GRADE_NEAR
                                                       : RP_GRADE_FAR;
}

static float
widest (double angle_ms, double time_ms)
{
  return (float) MAX (MAX (angle_ms, SHORTEST_WINDOW_MS), time_ms);
}

RpJudgementWindows
rp_judgement_windows_compute (double real_bpm, double margin_scale, double speed_trial,
                              double counted_ms)
{
  double ms_per_degree = 1000 / (3 * real_bpm);

  return (RpJudgementWindows){
    .x = (float) MAX (12.5 * ms_per_degree, 16.667),
    .pure = widest (30 * margin_scale * ms_per_degree, 20 / speed_trial),
    .perfect = widest (45 * margin_scale * ms_per_degree, 30 / speed_trial),
    .counted = widest (60 * margin_scale * ms_per_degree, counted_ms / speed_trial),
  };
}

/* Each band includes its later edge. */
static gboolean
is_within (double error_ms, double half_width)
{
  return error_ms > -half_width && error_ms <= half_width;
}

RpJudgement
rp_judgement_windows_judge (const RpJudgementWindows *windows, double error_ms, RpEra era)
{
  gboolean early = error_ms < 0;

  if (is_within (error_ms, windows->pure))
    {
      if (era == RP_ERA_OLD)
        return RP_JUDGEMENT_PERFECT;
      if (is_within (error_ms, windows->x))
        return RP_JUDGEMENT_X_PERFECT;
      return early ? RP_JUDGEMENT_PERFECT_MINUS : RP_JUDGEMENT_PERFECT_PLUS;
    }

  if (is_within (error_ms, windows->perfect))
    return early ? RP_JUDGEMENT_EARLY_PERFECT : RP_JUDGEMENT_LATE_PERFECT;
  if (isnan (windows->counted) || isnan (error_ms))
    return RP_JUDGEMENT_UNKNOWN;
  if (is_within (error_ms, windows->counted))
    return early ? RP_JUDGEMENT_VERY_EARLY : RP_JUDGEMENT_VERY_LATE;

  return early ? RP_JUDGEMENT_TOO_EARLY : RP_JUDGEMENT_TOO_LATE;
}
