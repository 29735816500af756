#include "render/scene/rp-scene.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

#define PLAIN_BACKGROUND 0x101121
#define PLAIN_SECONDS_BEHIND 0.6

const char *const rp_scene_part_names[] = { "camera",     "colours",     "moves",   "judgements",
                                            "meter",      "keys",        "score",   "title",
                                            "background", "decorations", "filters", "flashes",
                                            "shakes",     "cards",       NULL };

static gboolean
is_hidden (const RpEffect *effect, RpSceneParts hidden)
{
  static const RpSceneParts parts[] = {
    [RP_EFFECT_CAMERA] = RP_SCENE_CAMERA,   [RP_EFFECT_MOVE] = RP_SCENE_MOVES,
    [RP_EFFECT_LOOK] = RP_SCENE_COLOURS,    [RP_EFFECT_BACKGROUND] = RP_SCENE_COLOURS,
    [RP_EFFECT_ANIMATION] = RP_SCENE_MOVES, [RP_EFFECT_SOUND] = 0
  };

  return (parts[effect->type] & hidden) != 0;
}

/* A track that does not move is all there, but clears up behind the planets: it would otherwise
 * hide itself wherever it crosses. */
static GArray *
keep_shown (GArray *effects, const RpChart *chart, RpSceneParts hidden)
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
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (RpEffect));

  if (hidden & RP_SCENE_MOVES)
    g_array_append_vals (kept, plain, G_N_ELEMENTS (plain));

  for (guint i = 0; effects != NULL && i < effects->len; i++)
    if (!is_hidden (&g_array_index (effects, RpEffect, i), hidden))
      g_array_append_val (kept, g_array_index (effects, RpEffect, i));

  return kept;
}

static gboolean
lay_track (RpScene *self, RpChart *chart, GArray *effects, RpSceneParts hidden, GError **error)
{
  g_autoptr (GArray) shown = keep_shown (effects, chart, hidden);

  self->track = rp_track_new (chart, shown, error);
  if (self->track == NULL)
    return FALSE;

  self->chart = rp_chart_ref (chart);
  self->effects = g_steal_pointer (&shown);
  return TRUE;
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
  g_autoptr (GBytes) text = rp_file_read (path, RP_CHART_MAX_SIZE, error);
  g_autoptr (RpChart) read = text != NULL ? rp_chart_parse (text, error) : NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (GArray) effects = NULL;

  if (read == NULL)
    return FALSE;

  if (!g_str_equal (read->id, self->series->analysis->fitted->id))
    return rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
                    _ ("The file has changed since this run"));

  chart = time_for_run (self, read);
  effects = rp_effects_read (text, chart, &self->song_volume, error);
  return effects != NULL && lay_track (self, chart, effects, self->hidden, error);
}

static void
build_world (RpScene *self, const char *chart_path, GStrvBuilder *notes)
{
  g_autoptr (GError) error = NULL;

  self->song_volume = 1;
  if (chart_path == NULL || !g_path_is_absolute (chart_path)
      || !lay_track_from_file (self, chart_path, &error))
    {
      g_autoptr (RpChart) plain = time_for_run (self, self->series->analysis->fitted);

      lay_track (self, plain, NULL, RP_SCENE_MOVES, NULL);
    }

  if (error != NULL)
    {
      g_autofree char *note = g_strdup_printf (
        _ ("The track is drawn plain, as the chart’s effects cannot be read: %s."), error->message);

      g_strv_builder_add (notes, note);
    }

  self->planets = rp_planets_new (self->series, self->chart, self->track);
  if (!(self->hidden & RP_SCENE_CARDS))
    self->stages = rp_stages_find (self->series, self->planets);
  self->camera = rp_camera_new (self->planets, self->effects);
  self->backgrounds = g_array_new (FALSE, FALSE, sizeof (RpEffect));

  for (guint i = 0; i < self->effects->len; i++)
    if (g_array_index (self->effects, RpEffect, i).type == RP_EFFECT_BACKGROUND)
      g_array_append_val (self->backgrounds, g_array_index (self->effects, RpEffect, i));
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
      self->ghost = rp_planets_new (series->rival, self->chart, self->track);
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
  g_clear_pointer (&self->backgrounds, g_array_unref);
  g_clear_pointer (&self->effects, g_array_unref);
  g_clear_pointer (&self->chart, rp_chart_unref);
}

RP_DEFINE_REF_COUNTING (RpScene, rp_scene, scene_clear)

guint32
rp_scene_get_background (const RpScene *self, double time)
{
  guint n_started =
    self->backgrounds != NULL ? rp_effects_count_started (self->backgrounds, time) : 0;

  return n_started > 0 ? g_array_index (self->backgrounds, RpEffect, n_started - 1).background >> 8
                       : PLAIN_BACKGROUND;
}
