#include "render/scene/rp-scene.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

#define PLAIN_SECONDS_BEHIND 0.6

const char *const rp_scene_part_names[] = { "camera",     "colours",     "moves",   "judgements",
                                            "meter",      "keys",        "score",   "title",
                                            "background", "decorations", "filters", "flashes",
                                            "shakes",     "cards",       NULL };

static RpEffectTypes
choose_types (RpSceneParts hidden)
{
  /* A type is left out if all of its parts are hidden. */
  static const RpSceneParts parts[] = {
    [RP_EFFECT_CAMERA] = RP_SCENE_CAMERA,
    [RP_EFFECT_MOVE] = RP_SCENE_MOVES,
    [RP_EFFECT_LOOK] = RP_SCENE_COLOURS,
    [RP_EFFECT_ANIMATION] = RP_SCENE_MOVES,
    [RP_EFFECT_FLASH] = RP_SCENE_FLASHES,
    [RP_EFFECT_SHAKE] = RP_SCENE_SHAKES,
    [RP_EFFECT_FILTER] = RP_SCENE_FILTERS,
    [RP_EFFECT_BACKGROUND] = RP_SCENE_BACKGROUND | RP_SCENE_COLOURS,
    [RP_EFFECT_DECORATION] = RP_SCENE_DECORATIONS,
    [RP_EFFECT_SCREEN] = RP_SCENE_FILTERS,
    [RP_EFFECT_WORDS] = RP_SCENE_DECORATIONS,
    [RP_EFFECT_PLANETS] = RP_SCENE_MOVES,
    [RP_EFFECT_FLOOR] = RP_SCENE_MOVES,
  };
  RpEffectTypes wanted = 0;

  for (RpEffectType type = 0; type < G_N_ELEMENTS (parts); type++)
    if (parts[type] == 0 || (parts[type] & ~hidden) != 0)
      wanted |= 1U << type;

  return wanted;
}

/* A track that does not move is all there, but clears up behind the planets: it would otherwise
 * hide itself wherever it crosses. */
static void
hold_track_still (RpEffects *effects, const RpChart *chart)
{
  const RpEffect plain[] = {
    { .time = -INFINITY,
      .type = RP_EFFECT_ANIMATION,
      .animation = { RP_ANIMATION_NONE, RP_ANIMATION_FADE, 0, PLAIN_SECONDS_BEHIND } },
    { .time = -INFINITY,
      .type = RP_EFFECT_MOVE,
      .last = chart->n_floors - 1,
      .step = 1,
      .move = { NAN, NAN, NAN, NAN, NAN, 1 } },
  };

  g_array_prepend_vals (effects->timeline, plain, G_N_ELEMENTS (plain));
}

/* With all else hidden that needs OpenGL, a texture must not call for it. */
static void
drop_textures (RpEffects *effects)
{
  for (guint i = 0; i < effects->timeline->len; i++)
    if (g_array_index (effects->timeline, RpEffect, i).type == RP_EFFECT_LOOK)
      g_array_index (effects->timeline, RpEffect, i).look.texture = 0;
}

/* Takes the effects. */
static gboolean
lay_track (RpScene *self, RpChart *chart, RpEffects *effects, const char *path, GError **error)
{
  g_autoptr (RpScenery) scenery = NULL;

  if (path == NULL || (self->hidden & RP_SCENE_MOVES))
    hold_track_still (effects, chart);
  if (!(~self->hidden & (RP_SCENE_BACKGROUND | RP_SCENE_DECORATIONS | RP_SCENE_FILTERS)))
    drop_textures (effects);

  scenery = rp_scenery_new (effects, path, !(self->hidden & RP_SCENE_BACKGROUND), error);
  self->track = scenery != NULL ? rp_track_new (chart, effects, error) : NULL;
  if (self->track == NULL)
    return FALSE;

  self->chart = rp_chart_ref (chart);
  self->effects = effects->timeline;
  self->song_volume = effects->song_volume;
  self->pictures = scenery->pictures;
  self->video = scenery->video;
  self->video_loops = rp_scenery_has (scenery, RP_PROPERTY_VIDEO_LOOPS, 0);
  self->has_effects = path != NULL;
  self->has_visuals = !scenery->is_plain;
  self->scenery = g_steal_pointer (&scenery);
  return TRUE;
}

/* RP_N_CUES if no event can wait for it. */
static RpCueKind
get_cue (RpJudgement judgement)
{
  switch (judgement)
    {
    case RP_JUDGEMENT_PERFECT_MINUS:
    case RP_JUDGEMENT_X_PERFECT:
    case RP_JUDGEMENT_PERFECT:
    case RP_JUDGEMENT_PERFECT_PLUS:
    case RP_JUDGEMENT_AUTO:
    case RP_JUDGEMENT_MIDSPIN:
      return RP_CUE_PERFECT;
    case RP_JUDGEMENT_EARLY_PERFECT:
      return RP_CUE_EARLY_PERFECT;
    case RP_JUDGEMENT_LATE_PERFECT:
      return RP_CUE_LATE_PERFECT;
    case RP_JUDGEMENT_VERY_EARLY:
      return RP_CUE_VERY_EARLY;
    case RP_JUDGEMENT_VERY_LATE:
      return RP_CUE_VERY_LATE;
    case RP_JUDGEMENT_TOO_EARLY:
      return RP_CUE_TOO_EARLY;
    case RP_JUDGEMENT_TOO_LATE:
      return RP_CUE_TOO_LATE;
    default:
      return RP_N_CUES;
    }
}

static GArray *
list_cues (const RpSeries *series, const RpChart *chart)
{
  RpPlanets *planets = rp_planets_new (series, chart, NULL, NULL);
  RpStages stages = rp_stages_find (series, planets);
  GArray *cues = g_array_new (FALSE, FALSE, sizeof (RpCue));
  guint start = planets->floors[0];

  if (start > 0 && (chart->floors[start].flags & RP_FLOOR_CHECKPOINT))
    g_array_append_vals (cues,
                         &(RpCue){ chart->floors[start].entry_time, start, RP_CUE_CHECKPOINT }, 1);

  for (guint i = 0; i < series->n_points; i++)
    {
      guint hit = series->hit_of_point[i];
      const RpHitInfo *info = &series->analysis->hits[hit];
      RpCue cue = { series->times[i],
                    (guint) series->analysis->run->hits[hit].floor + info->advanced,
                    get_cue (info->judgement) };

      if (cue.kind != RP_N_CUES)
        g_array_append_val (cues, cue);
    }

  if (stages.ending == RP_ENDING_DEATH)
    g_array_append_vals (
      cues, &(RpCue){ stages.end, planets->floors[planets->n_landings - 1], RP_CUE_LOSS }, 1);

  rp_planets_free (planets);
  return cues;
}

/* As the chart has it, or one beat where a zero speed leaves it none. */
static double
get_length (const RpFloor *floor)
{
  return rp_floor_is_reached (&floor[1]) ? floor[1].entry_time - floor->entry_time
                                         : 60 / floor->bpm;
}

/* A copy of the chart whose floors come when the series' hits do. It is for drawing a run whose
 * chart has the right track but an unconfirmed timing. */
static RpChart *
retime_chart (const RpChart *chart, const RpSeries *series)
{
  const RpRun *run = series->analysis->run;
  RpChart *copy = rp_chart_copy (chart);
  RpFloor *floors = copy->floors;
  guint first = 0;

  for (guint i = 1; i < copy->n_floors; i++)
    floors[i].entry_time = NAN;

  for (guint i = run->n_hits; i-- > 0;)
    if (series->analysis->hits[i].advanced && (guint) run->hits[i].floor < copy->n_floors - 1)
      {
        first = run->hits[i].floor + 1;
        floors[first].entry_time = series->times[series->point_of_hit[i]];
      }

  for (guint i = first; i-- > 0;)
    floors[i].entry_time = floors[i + 1].entry_time - get_length (&chart->floors[i]);

  for (guint i = first; i + 1 < copy->n_floors; i++)
    {
      double played = floors[i + 1].entry_time - floors[i].entry_time;

      floors[i + 1].entry_time =
        floors[i].entry_time + (isnan (played) ? get_length (&chart->floors[i]) : MAX (played, 0));
    }

  return copy;
}

static RpChart *
time_for_run (const RpScene *self, RpChart *chart)
{
  return self->series->analysis->chart != NULL ? rp_chart_ref (chart)
                                               : retime_chart (chart, self->series);
}

/* The run's chart may be a saved floor table, and the file gone or another chart by now. */
static gboolean
lay_track_from_file (RpScene *self, const char *path, GError **error)
{
  g_autoptr (GBytes) text = rp_chart_read_text (path, error);
  g_autoptr (RpChart) read = text != NULL ? rp_chart_parse (text, error) : NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (GArray) cues = NULL;
  RpEffects *effects;

  if (read == NULL)
    return FALSE;

  if (!g_str_equal (read->id, self->series->analysis->fitted->id))
    return rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
                    _ ("The file has changed since this run"));

  chart = time_for_run (self, read);
  cues = list_cues (self->series, chart);
  effects = rp_effects_read (text, chart, choose_types (self->hidden), cues, error);
  return effects != NULL && lay_track (self, chart, effects, path, error);
}

static void
build_world (RpScene *self, const char *chart_path, GStrvBuilder *notes)
{
  g_autoptr (GError) error = NULL;

  if (chart_path == NULL || !g_path_is_absolute (chart_path)
      || !lay_track_from_file (self, chart_path, &error))
    {
      g_autoptr (RpChart) plain = time_for_run (self, self->series->analysis->fitted);

      lay_track (self, plain, rp_effects_new (), NULL, NULL);
    }

  if (error != NULL)
    {
      g_autofree char *note = g_strdup_printf (
        _ ("The track is drawn plain, as the chart’s effects cannot be read: %s."), error->message);

      g_strv_builder_add (notes, note);
    }

  self->planets = rp_planets_new (self->series, self->chart, self->track, self->scenery->level);
  if (!(self->hidden & RP_SCENE_CARDS))
    self->stages = rp_stages_find (self->series, self->planets);
  self->camera = rp_camera_new (self->planets, self->scenery->effects);
  rp_scenery_add_notes (self->scenery, notes);
}

/* It ends on the game's own figure, which also knows of checkpoints and of floors before the start.
 */
static double *
follow_accuracy (const RpSeries *series)
{
  const RpAnalysis *analysis = series->analysis;
  double *accuracies = g_new (double, series->n_points + 1);
  RpScore score = { .era = analysis->score.era };

  for (guint i = 0; i < series->n_points; i++)
    {
      RpJudgement judgement = analysis->hits[series->hit_of_point[i]].judgement;

      if (judgement != RP_JUDGEMENT_UNKNOWN)
        score.counts[judgement]++;
      rp_score_compute (&score, 0);
      accuracies[i] = analysis->summary.score.has_counts ? score.x_accuracy : NAN;
    }

  if (series->n_points > 0 && !isnan (analysis->score.x_accuracy))
    accuracies[series->n_points - 1] = analysis->score.x_accuracy;

  return accuracies;
}

RpScene *
rp_scene_new (RpSeries *series, const char *chart_path, RpSceneParts hidden)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  RpScene *self = g_atomic_rc_box_new0 (RpScene);

  self->series = rp_series_ref (series);
  self->hidden = hidden;
  self->rate = rp_series_get_rate (series);
  self->accuracies = follow_accuracy (series);

  if (series->analysis->fitted != NULL)
    build_world (self, chart_path, notes);
  else
    g_strv_builder_add (notes,
                        _ ("Without the chart, only the keys and the error meter are shown."));

  if (series->analysis->chart != NULL && series->rival != NULL
      && series->rival->analysis->chart != NULL)
    {
      self->ghost = rp_planets_new (series->rival, self->chart, self->track, self->scenery->level);
      self->ghost_accuracies = follow_accuracy (series->rival);
    }

  self->notes = g_strv_builder_end (notes);
  return self;
}

static void
scene_clear (RpScene *self)
{
  rp_series_unref (self->series);
  g_strfreev (self->notes);
  g_free (self->accuracies);
  g_free (self->ghost_accuracies);
  g_clear_pointer (&self->ghost, rp_planets_free);
  g_clear_pointer (&self->camera, rp_camera_free);
  g_clear_pointer (&self->planets, rp_planets_free);
  g_clear_pointer (&self->track, rp_track_free);
  g_clear_pointer (&self->scenery, rp_scenery_free);
  g_clear_pointer (&self->chart, rp_chart_unref);
}

RP_DEFINE_REF_COUNTING (RpScene, rp_scene, scene_clear)

gboolean
rp_scene_hides_judgement (const RpScene *self, guint floor)
{
  return rp_scenery_has (self->scenery, RP_PROPERTY_HIDES_JUDGEMENT, floor);
}
