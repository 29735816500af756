#include "game/playback/rp-plan.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/link/rp-game-folder.h"
#include "model/analysis/rp-fit.h"
#include "model/formats/rp-import.h"
#include "util/rp-byte-writer.h"
#include "util/rp-error.h"

G_STATIC_ASSERT (RP_N_VERDICTS == RP_N_JUDGEMENTS);

/* Play cannot start on a midspin, whose hit comes with the one before, nor in a free roam. */
static gboolean
can_start_at (const RpRun *run, guint first)
{
  const RpHit *hits = run->hits;
  guint last = first;

  while (last + 1 < run->n_hits && hits[last + 1].floor == hits[first].floor)
    last++;

  return !hits[first].midspin && hits[first - 1].floor != hits[first].floor
         && hits[first - 1].free_roam_section == hits[last].free_roam_section;
}

static guint
find_first_hit (const RpRun *run, gint32 floor)
{
  guint first = 0;

  while (first + 1 < run->n_hits && run->hits[first].floor < floor)
    first++;
  while (first > 0 && !can_start_at (run, first))
    first--;

  return first;
}

gboolean
rp_plan_request (const RpOpenedRun *opened, RpPlayOptions options, RpOpenRequest *request,
                 GError **error)
{
  const RpRun *run = opened->analysis->run;
  const RpMetadata *meta = &run->meta;
  double speed = rp_run_is_in_editor (run) && meta->uses_editor_speed
                   ? meta->editor_speed
                   : rp_run_get_speed_trial (run);

  if (run->n_hits == 0)
    return rp_game_refuse (error, _ ("This run has no hits to play"));
  if (!rp_run_has_angles (run))
    return rp_run_check_convertible (run, error);
  if (!isfinite (opened->analysis->rate))
    return rp_game_refuse (error, _ ("This run’s speed is not a positive number"));
  if (options.from_floor >= rp_run_get_end_floor (run) && options.from_floor > meta->start_floor)
    return rp_game_refuse (error, _ ("The run has ended by that floor"));
  if (meta->is_official && options.in_editor)
    return rp_game_refuse (error, _ ("An official level cannot be opened in the editor"));
  if (!meta->is_official && opened->chart_path == NULL)
    return rp_game_refuse (
      error, _ ("The game needs this run’s chart, which was not found. Locate it first."));

  *request = (RpOpenRequest){
    .speed = speed,
    .kind = meta->is_official                                ? RP_LEVEL_KIND_OFFICIAL
            : options.in_editor || rp_run_is_in_editor (run) ? RP_LEVEL_KIND_EDITOR
                                                             : RP_LEVEL_KIND_CUSTOM,
    .start_floor = run->hits[find_first_hit (run, options.from_floor)].floor,
    .is_traced = options.verify,
    .is_recorded = options.record,
    .strip = options.strip,
    .capture = options.capture,
  };
  g_strlcpy (request->judge_mode, meta->judge_mode, sizeof request->judge_mode);
  g_strlcpy (request->margin_limit, meta->hit_margin_limit, sizeof request->margin_limit);
  if (meta->is_official)
    g_strlcpy (request->level,
               *meta->internal_level_name != '\0' ? meta->internal_level_name : meta->song_name,
               sizeof request->level);

  return TRUE;
}

gboolean
rp_plan_request_practice (const RpPractice *practice, RpStripRequest strip, RpOpenRequest *request,
                          GError **error)
{
  if (practice->official_id == NULL && practice->chart_path == NULL)
    return rp_game_refuse (
      error, _ ("The game needs this run’s chart, which was not found. Locate it first."));

  *request = (RpOpenRequest){
    .speed = practice->speed,
    .kind = practice->official_id != NULL ? RP_LEVEL_KIND_OFFICIAL : RP_LEVEL_KIND_CUSTOM,
    .start_floor = (gint32) practice->first_floor,
    .is_practice = TRUE,
    .end_floor = (gint32) practice->last_floor,
    .strip = strip,
  };

  if (practice->official_id != NULL)
    g_strlcpy (request->level, practice->official_id, sizeof request->level);
  else if (strlen (practice->chart_path) < sizeof request->source_path)
    g_strlcpy (request->source_path, practice->chart_path, sizeof request->source_path);

  return TRUE;
}

static gboolean
has_u_turn_pause (const RpChart *chart)
{
  for (guint i = 0; i < chart->n_floors; i++)
    if (rp_floor_is_u_turn_pause (&chart->floors[i]))
      return TRUE;

  return FALSE;
}

gboolean
rp_plan_check_chart (const RpOpenedRun *opened, RpChart *chart, RpChartOrigin origin,
                     GError **error)
{
  RpRun *run = opened->analysis->run;
  const RpChart *known = opened->analysis->chart;

  if (!rp_fit_check (run, chart, error))
    return FALSE;

  if (run->meta.pitch != 0 && !run->meta.is_official && run->meta.pitch != chart->pitch)
    return rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
                    _ ("The chart does not fit this run: %s"), _ ("its pitch has changed"));

  /* Builds differ in how long that is, so only the game's own floors can settle the timing. */
  if (origin == RP_CHART_FROM_FILE && has_u_turn_pause (chart))
    return TRUE;

  /* The plan forces each hit's verdict, which only the right speeds give. */
  return (known != NULL && rp_chart_plays_alike (known, chart))
         || rp_doubt_check (run, chart, error);
}

/* In the names of the game that plays it. The game derives the rest from the record's flags. */
static RpJudgement
choose_verdict (const RpAnalysis *analysis, guint index, RpEra era)
{
  const RpHit *hit = &analysis->run->hits[index];
  const RpHitInfo *info = &analysis->hits[index];

  if (!rp_hit_needs_press (hit) || !info->counted)
    return RP_JUDGEMENT_UNKNOWN;

  return rp_judgement_windows_judge (&info->windows, info->error_ms, era);
}

static RpGameHit
plan_hit (const RpAnalysis *analysis, guint index, RpEra era)
{
  const RpHit *hit = &analysis->run->hits[index];

  return (RpGameHit){
    .angle = hit->angle,
    .target_angle = hit->target_angle,
    .error = (float) hit->error,
    .overload = hit->overload,
    .floor = hit->floor,
    .free_roam_section = hit->free_roam_section,
    .flags = (hit->no_fail_miss ? RP_GAME_HIT_NO_FAIL_MISS : 0)
             | (hit->is_auto ? RP_GAME_HIT_AUTO : 0) | (hit->midspin ? RP_GAME_HIT_MIDSPIN : 0)
             | (hit->autoplay ? RP_GAME_HIT_AUTOPLAY : 0)
             | (analysis->hits[index].advanced ? RP_GAME_HIT_ADVANCES : 0)
             | (analysis->hits[index].grid_move ? RP_GAME_HIT_GRID_MOVE : 0)
             | (analysis->hits[index].first_tap ? RP_GAME_HIT_FIRST_TAP : 0),
    .verdict = choose_verdict (analysis, index, era),
  };
}

/* The recorded totals of a later start, or from the editor, may include earlier attempts. */
static RpScore
expect_totals (const RpAnalysis *analysis, guint first)
{
  const RpRun *run = analysis->run;

  return analysis->score.has_counts && run->hits[first].floor == 0 && !rp_run_is_in_editor (run)
           ? analysis->score
           : rp_analysis_summarize (analysis, first, run->n_hits - first).score;
}

/* The old era has one name for all of these. */
static RpJudgement
translate (RpJudgement judgement, gboolean across_eras)
{
  return across_eras
             && (judgement == RP_JUDGEMENT_MIDSPIN
                 || (judgement >= RP_JUDGEMENT_PERFECT_MINUS
                     && judgement <= RP_JUDGEMENT_PERFECT_PLUS))
           ? RP_JUDGEMENT_PERFECT
           : judgement;
}

gboolean
rp_plan_check_totals (const RpScore *expected, const RpGameTotals *totals, RpEra era,
                      GError **error)
{
  guint wanted[RP_N_JUDGEMENTS] = { 0 }, counted[RP_N_JUDGEMENTS] = { 0 };

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    {
      wanted[translate (i, era != expected->era)] += expected->counts[i];
      counted[translate (i, era != expected->era)] += totals->counts[i];
    }

  /* The judgements after these need not come from a hit. */
  for (RpJudgement i = 0; i <= RP_JUDGEMENT_TOO_LATE; i++)
    if (counted[i] != wanted[i])
      return rp_fail (
        error, RP_GAME_ERROR, RP_GAME_ERROR_DESYNC,
        /* Translators: the %s is a judgement, such as “Perfect”. */
        _ ("The playback ended with other totals: the game counted %u × %s, and the run has %u"),
        counted[i], rp_judgement_get_label (i), wanted[i]);

  return TRUE;
}

GBytes *
rp_plan_make (const RpOpenedRun *opened, RpPlayOptions options, RpChart *chart, RpEra era,
              RpScore *totals)
{
  RpRun *run = opened->analysis->run;
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_full (run, chart, RP_DOUBT_NONE);
  g_autoptr (GArray) keys = rp_analysis_list_keys (analysis);
  guint first = find_first_hit (run, options.from_floor);
  RpPlanHeader header = {
    .rate = run->meta.is_official ? 0 : analysis->rate,
    .n_hits = run->n_hits - first,
    .n_keys = options.inject_keys ? run->n_keys : 0,
    .ends_in_death = (guint) rp_run_get_end_floor (run) + 1 < chart->n_floors,
  };
  GString *plan = g_string_new (NULL);

  *totals = expect_totals (analysis, first);
  rp_byte_writer_write (plan, header);
  for (guint i = first; i < run->n_hits; i++)
    {
      RpGameHit hit = plan_hit (analysis, i, era);

      rp_byte_writer_write (plan, hit);
    }

  /* A key viewer in the game shows these, also in a video. */
  for (guint i = 0; i < header.n_keys; i++)
    {
      const RpListedKey *listed = &g_array_index (keys, RpListedKey, i);
      RpGameKey key = { listed->event.song_time, listed->event.code, listed->event.pressed != 0,
                        !listed->is_played };

      rp_byte_writer_write (plan, key);
    }

  return g_string_free_to_bytes (plan);
}
