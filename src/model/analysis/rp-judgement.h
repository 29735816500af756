#pragma once

#include <glib.h>

/* The judgements of both eras, the timed ones from early to late. */
typedef enum
{
  RP_JUDGEMENT_TOO_EARLY,
  RP_JUDGEMENT_VERY_EARLY,
  RP_JUDGEMENT_EARLY_PERFECT,
  RP_JUDGEMENT_PERFECT_MINUS,
  RP_JUDGEMENT_X_PERFECT,
  RP_JUDGEMENT_PERFECT,
  RP_JUDGEMENT_PERFECT_PLUS,
  RP_JUDGEMENT_LATE_PERFECT,
  RP_JUDGEMENT_VERY_LATE,
  RP_JUDGEMENT_TOO_LATE,
  RP_JUDGEMENT_MULTIPRESS,
  RP_JUDGEMENT_FAIL_MISS,
  RP_JUDGEMENT_FAIL_OVERLOAD,
  RP_JUDGEMENT_AUTO,
  RP_JUDGEMENT_OVER_PRESS,
  RP_JUDGEMENT_MIDSPIN,
  RP_JUDGEMENT_FAILED_FLOOR,
  RP_JUDGEMENT_UNKNOWN,
} RpJudgement;

#define RP_N_JUDGEMENTS RP_JUDGEMENT_UNKNOWN

/* An era is the game's builds before r149, or those from r149 on. That build split Perfect in three
 * and changed the accuracy formulas. */
typedef enum
{
  RP_ERA_OLD,
  RP_ERA_NEW,
} RpEra;

/* How good a judgement is; the game shows these green, yellow, orange and red. */
typedef enum
{
  RP_GRADE_NONE,
  RP_GRADE_PURE,
  RP_GRADE_NEAR,
  RP_GRADE_FAR,
  RP_GRADE_MISS,
  RP_N_GRADES,
} RpGrade;

/* Half-widths, in real milliseconds. */
typedef struct
{
  float x;
  float pure;
  float perfect;
  float counted;
} RpJudgementWindows;

/* The game's own name, such as "EarlyPerfect"; NULL for unknown. */
const char *rp_judgement_get_name (RpJudgement judgement);
const char *rp_judgement_get_label (RpJudgement judgement);
RpGrade rp_judgement_get_grade (RpJudgement judgement);

/* The smallest size of the Counted window in ms, for the judge mode "Lenient", "Normal" or
 * "Strict". */
double rp_judge_mode_get_counted_ms (const char *judge_mode);
const char *rp_judge_mode_get_label (const char *judge_mode);

/* The worst grade that the game accepts, for the hit-margin limit "None", "PerfectsOnly" or
 * "PurePerfectOnly". */
RpGrade rp_margin_limit_get_grade (const char *margin_limit);

/* Whether the game turns down a press with this timed judgement. */
static inline gboolean
rp_judgement_is_rejected (RpJudgement judgement, RpGrade limit)
{
  return rp_judgement_get_grade (judgement) > limit;
}

/* Each rejected press but a Too Late one adds this to a meter, which is fatal above 1. */
#define RP_OVERLOAD_PER_PRESS 0.5
#define RP_OVERLOAD_DRAIN_PER_BEAT 0.4

static inline gboolean
rp_overload_is_one_press_away (double meter)
{
  return meter + RP_OVERLOAD_PER_PRESS > 1;
}

/* `real_bpm` includes the run's rate. */
RpJudgementWindows rp_judgement_windows_compute (double real_bpm, double margin_scale,
                                                 double speed_trial, double counted_ms);
RpJudgement rp_judgement_windows_judge (const RpJudgementWindows *windows, double error_ms,
                                        RpEra era);
