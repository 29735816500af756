#include "model/analysis/rp-run-end.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-practice-mark.h"

#define ESCAPE_KEY 27

static const struct
{
  const char *name;
  const char *label;
  const char *explanation;
} causes[RP_N_END_CAUSES] = {
  [RP_END_FINISHED] = { "finished", NULL, NULL },
  [RP_END_PASSED] = { "passage-cleared", NC_ ("how a run ended", "Passage cleared"),
                      N_ ("The run got through the passage that it practised.") },
  [RP_END_QUIT] = { "quit", NC_ ("how a run ended", "Quit"),
                    N_ ("The run was left before its end, without dying.") },
  [RP_END_TOO_EARLY] = { "too-early", NC_ ("how a run ended", "Too early"),
                         N_ ("The last press or release came too early to count.") },
  [RP_END_TOO_LATE] = { "too-late", NC_ ("how a run ended", "Too late"),
                        N_ ("The last press came too late to count.") },
  [RP_END_NO_PRESS] = { "no-press", NC_ ("how a run ended", "No press"),
                        N_ ("No press came for the next tile. A run that was restarted or saved "
                            "midway looks the same.") },
  [RP_END_OVERLOAD] = { "overload", NC_ ("how a run ended", "Overload"),
                        N_ ("Too many presses came too early within a short time.") },
};

const char *
rp_end_cause_get_name (RpRunEndCause cause)
{
  return causes[cause].name;
}

const char *
rp_end_cause_get_label (RpRunEndCause cause)
{
  return causes[cause].label != NULL ? g_dpgettext2 (NULL, "how a run ended", causes[cause].label)
                                     : NULL;
}

const char *
rp_end_cause_explain (RpRunEndCause cause)
{
  return causes[cause].explanation != NULL ? _ (causes[cause].explanation) : NULL;
}

char *
rp_run_end_describe (const RpRunEnd *self)
{
  const char *label = rp_end_cause_get_label (self->cause);

  /* Translators: how a run ended, such as "Too early" or "Quit", and where. */
  return label != NULL ? g_strdup_printf (_ ("%s on tile %d"), label, self->floor) : NULL;
}

/* The planet must be half a turn late, and no less than twice the Counted window. */
double
rp_floor_get_miss_time (const RpFloor *floor, double counted_ms, double rate)
{
  return floor[1].entry_time + fmax (60 / floor->bpm, 2 * counted_ms / 1000 * rate);
}

/* NULL unless the chart is confirmed and goes on from there. */
static const RpFloor *
get_unfinished_floor (const RpAnalysis *self, gint32 floor)
{
  return self->chart != NULL && floor >= 0 && (guint) floor + 1 < self->chart->n_floors
           ? &self->chart->floors[floor]
           : NULL;
}

/* A file's name has a rounded percentage, so "0-100" is a run that fell just short. */
static gboolean
has_finished (const RpAnalysis *self)
{
  return self->outcome == RP_OUTCOME_CLEAR
         || (self->progress == 1 && self->run->meta.start_floor > 0
             && self->hits[self->run->n_hits - 1].advanced);
}

static gboolean
is_rejected (const RpAnalysis *self, const RpHitInfo *hit, RpGrade limit)
{
  if (hit->advanced || !hit->counted || hit->first_tap)
    return FALSE;

  return hit->judgement != RP_JUDGEMENT_UNKNOWN ? rp_judgement_is_rejected (hit->judgement, limit)
                                                : self->chart == NULL;
}

static gboolean
read_fatal_press (const RpAnalysis *self, const RpFloor *floor, RpRunEnd *end)
{
  const RpHitInfo *hit = &self->hits[self->run->n_hits - 1];
  RpGrade limit = rp_margin_limit_get_grade (self->run->meta.hit_margin_limit);
  gboolean is_held = floor != NULL && (floor->flags & RP_FLOOR_HOLD);

  if (!is_rejected (self, hit, limit))
    return FALSE;

  /* Without a chart, only the game's totals show an overload. */
  if (hit->judgement == RP_JUDGEMENT_FAIL_OVERLOAD
      || (self->score.has_counts && self->score.counts[RP_JUDGEMENT_FAIL_OVERLOAD] > 0))
    end->cause = RP_END_OVERLOAD;
  else
    end->cause = hit->error_degrees < 0 || hit->error_ms < 0 ? RP_END_TOO_EARLY : RP_END_TOO_LATE;

  end->fatal_hit = (gint32) self->run->n_hits - 1;
  end->is_instant = end->cause == RP_END_OVERLOAD || limit == RP_GRADE_PURE
                    || (is_held && hit->judgement == RP_JUDGEMENT_TOO_EARLY);
  return TRUE;
}

/* When Esc went down after the last hit, or infinity. Without that hit's time, any Esc counts. */
static double
find_escape (const RpAnalysis *self)
{
  const RpRun *run = self->run;
  double after = self->chart != NULL ? self->hits[run->n_hits - 1].song_time : NAN;
  double time = INFINITY;

  for (guint i = 0; i < run->n_keys; i++)
    if (run->keys[i].code == ESCAPE_KEY && run->keys[i].pressed
        && !(run->keys[i].song_time < after))
      time = fmin (time, run->keys[i].song_time);

  return time;
}

/* A missed floor leaves no record. But Esc pauses the game, so the run was left if that came in
 * time. YCH's keys are on a clock of their own. */
static RpRunEndCause
explain_silence (const RpAnalysis *self, double miss_time)
{
  double escape = find_escape (self);

  if (self->run->import.shortfall == RP_SHORTFALL_FAILED)
    return RP_END_NO_PRESS;
  if (self->outcome == RP_OUTCOME_UNKNOWN || rp_run_is_edited (self->run))
    return RP_END_UNKNOWN;
  if (isinf (escape))
    return RP_END_NO_PRESS;
  if (isnan (miss_time) || !rp_run_has_angles (self->run))
    return RP_END_UNKNOWN;

  return escape < miss_time ? RP_END_QUIT : RP_END_NO_PRESS;
}

RpRunEnd
rp_analysis_find_end (const RpAnalysis *self)
{
  const RpRun *run = self->run;
  RpRunEnd end = { .floor = rp_run_get_end_floor (run), .fatal_hit = -1, .time = NAN };
  const RpFloor *floor = get_unfinished_floor (self, end.floor);
  double miss_time = NAN;

  if (run->n_hits == 0)
    return end;

  if (self->chart != NULL)
    end.time = self->hits[run->n_hits - 1].song_time;
  if (floor != NULL)
    miss_time =
      rp_floor_get_miss_time (floor, self->hits[run->n_hits - 1].windows.counted, self->rate);

  if (has_finished (self))
    end.cause = RP_END_FINISHED;
  else if (run->import.shortfall == RP_SHORTFALL_ABORTED)
    end.cause = RP_END_QUIT;
  else if (rp_run_has_passed_practice (run))
    end.cause = RP_END_PASSED;
  else if (run->meta.no_fail || rp_run_is_autoplay (run)
           || (floor != NULL && !rp_floor_is_reached (&floor[1])))
    end.cause =
      self->outcome == RP_OUTCOME_UNKNOWN || rp_run_is_edited (run) ? RP_END_UNKNOWN : RP_END_QUIT;
  else if (!read_fatal_press (self, floor, &end))
    end.cause = explain_silence (self, miss_time);

  if (rp_end_cause_is_death (end.cause) && !end.is_instant)
    end.time = fmax (end.time, miss_time);

  return end;
}
