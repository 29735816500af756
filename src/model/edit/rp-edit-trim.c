#include "model/edit/rp-edit-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Real seconds of keyboard audio kept after the last hit, for its sound to end. */
#define AUDIO_TAIL 0.25

/* The cursor is stored only when it moves, so its last place before the start is kept too. */
static void
cut_cursor (RpRun *run, double start, double end)
{
  guint n_kept = 0;

  for (guint i = 0; i < run->n_cursor; i++)
    if (run->cursor[i].song_time <= end
        && (i + 1 == run->n_cursor || run->cursor[i + 1].song_time > start))
      run->cursor[n_kept++] = run->cursor[i];

  run->n_cursor = n_kept;
}

/* The file does not say where checkpoints were used, so the penalty for them stays. */
static void
recount (RpEditing *self, guint first, guint n_hits)
{
  RpScore score = rp_analysis_summarize (self->before->analysis, first, n_hits).score;
  RpMetadata *meta = &self->run->meta;
  g_autofree char *list = rp_score_to_list (&score);

  rp_run_set_string (&meta->judgement_list, list);
  meta->stored_x_accuracy = fmax (rp_score_for_run (self->run).x_accuracy, 0);
}

/* The end of the stored name is how the mod, and a library without the chart, tell a clear. */
static void
rename_for_range (RpEditing *self)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (self->run, self->chart);
  g_autofree char *result = rp_analysis_dup_result_name (analysis);
  g_autofree char *name = g_steal_pointer (&self->run->meta.file_name);
  const char *separator = strrchr (name, '_');

  self->run->meta.file_name = g_strdup_printf (
    "%.*s_%s", (int) (separator != NULL ? (gsize) (separator - name) : strlen (name)), name,
    result);
}

/* A part's totals are derived from the chart, so it must be shown to give those of the whole. */
static gboolean
check_totals (const RpAnalysis *analysis, GError **error)
{
  const char *message = _ ("The totals of a part cannot be known without the run’s chart");
  RpDoubt doubt =
    rp_analysis_count_disagreements (analysis) > 0 ? RP_DOUBT_TOTALS : analysis->doubt;

  if (doubt != RP_DOUBT_NONE)
    return rp_edit_refuse (
      error, "%s %s", rp_doubt_describe (doubt),
      _ ("The totals of a part can be known only from the chart as it was played."));
  if (analysis->chart != NULL)
    return TRUE;

  if (analysis->run->meta.is_official)
    message = _ (
      "The totals of a part depend on the level’s speeds. Play this level once with Reprise’s hook, and they are known.");

  return rp_fail (error, RP_EDIT_ERROR, RP_EDIT_ERROR_NEEDS_CHART, "%s", message);
}

gboolean
rp_edit_trim (RpEditing *self, GError **error)
{
  const RpAnalysis *analysis = self->before->analysis;
  RpRun *run = self->run;
  int first_floor = self->edit->first, last_floor = self->edit->second;
  guint first = rp_run_find_hit (run, 0, first_floor);
  guint end = last_floor == rp_run_get_end_floor (run) ? run->n_hits
                                                       : rp_run_find_hit (run, first, last_floor);
  double start_time, end_time;

  if (first >= end || first_floor < run->hits[0].floor || last_floor > rp_run_get_end_floor (run)
      || first_floor >= last_floor)
    return rp_edit_refuse (error, _ ("The run has hits only on the floors %d..%d"),
                           run->n_hits > 0 ? run->hits[0].floor : 0, rp_run_get_end_floor (run));
  if (end - first == run->n_hits)
    return TRUE;

  if (!check_totals (analysis, error))
    return FALSE;

  start_time = first > 0 ? analysis->hits[first - 1].song_time : -INFINITY;
  end_time = end < run->n_hits ? analysis->hits[end - 1].song_time : INFINITY;
  if (isnan (start_time) || isnan (end_time))
    return rp_edit_refuse (error, _ ("The run cannot be cut there, as that hit’s time is unknown"));

  rp_editing_keep_presses (self, first, end, nextafter (start_time, INFINITY), end_time);
  cut_cursor (run, start_time, end_time);
  recount (self, first, end - first);

  run->n_hits = end - first;
  memmove (run->hits, run->hits + first, run->n_hits * sizeof *run->hits);
  run->meta.start_floor = first_floor;
  run->meta.total_floor_count = last_floor + 1;
  rename_for_range (self);

  return rp_editing_cut_audio (self, start_time, end_time + AUDIO_TAIL * analysis->rate, error);
}
