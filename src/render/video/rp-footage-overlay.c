#include "render/video/rp-footage-overlay.h"

#include <glib/gi18n.h>

#include "media/cut/rp-footage-sound.h"
#include "model/analysis/rp-describe.h"
#include "render/level/rp-scene-painter.h"
#include "render/video/rp-render.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* Real seconds for which the last figures stay. */
#define TAIL 3
#define MAX_HOURS 12
/* A file that claims more is taken to be damaged. */
#define MAX_PIXEL_ASPECT 4

struct _RpFootageOverlay
{
  RpScene *scene;
  RpLayout layout;
  RpScenePainter *painter;   /* NULL until the size is known */
  cairo_surface_t *squeezed; /* for pixels that are not square */
  RpPicture picture;
  double start; /* chart times */
  double end;
};

static gboolean
find_span (const RpSeries *series, double *start, double *end, GError **error)
{
  return rp_render_find_span (series, &rp_default_render_options, start, end, error)
         && (fmax (*end, series->times[series->n_points - 1]) - *start
               <= MAX_HOURS * 3600 * rp_series_get_rate (series)
             || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                         _ ("The run is longer than the limit of %d hours"), MAX_HOURS));
}

RpFootageOverlay *
rp_footage_overlay_new (RpAnalysis *analysis, const RpLayout *layout, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  RpFootageOverlay self = { .layout = *layout };

  if (!find_span (series, &self.start, &self.end, error))
    return NULL;

  self.scene = rp_scene_new (series, NULL, 0);
  return g_memdup2 (&self, sizeof self);
}

void
rp_footage_overlay_free (RpFootageOverlay *self)
{
  g_clear_pointer (&self->painter, rp_scene_painter_free);
  g_clear_pointer (&self->squeezed, cairo_surface_destroy);
  rp_scene_unref (self->scene);
  g_free (self);
}

static cairo_surface_t *
squeeze (RpFootageOverlay *self, cairo_surface_t *shown, int width, int height)
{
  g_autoptr (cairo_t) cr = NULL;

  if (self->squeezed == NULL || width != self->picture.width || height != self->picture.height)
    {
      g_clear_pointer (&self->squeezed, cairo_surface_destroy);
      self->squeezed = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
    }

  cr = cairo_create (self->squeezed);
  cairo_scale (cr, (double) width / cairo_image_surface_get_width (shown), 1);
  cairo_set_source_surface (cr, shown, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint (cr);
  return self->squeezed;
}

const RpPicture *
rp_footage_overlay_draw (RpFootageOverlay *self, double time, int width, int height,
                         double pixel_aspect)
{
  double chart_time = self->scene->series->times[0] + time * self->scene->rate;
  int shown_width =
    (int) ceil (width * CLAMP (pixel_aspect, 1.0 / MAX_PIXEL_ASPECT, MAX_PIXEL_ASPECT));
  cairo_surface_t *surface;

  if (!(chart_time >= self->start && chart_time <= self->end + TAIL * self->scene->rate))
    return NULL;

  if (self->painter == NULL)
    {
      self->painter = rp_scene_painter_new (self->scene, shown_width, height, TRUE);
      rp_scene_painter_set_layout (self->painter, &self->layout);
    }
  else if (width != self->picture.width || height != self->picture.height)
    rp_scene_painter_resize (self->painter, shown_width, height);

  surface = rp_scene_painter_draw (self->painter, chart_time);
  if (shown_width != width)
    surface = squeeze (self, surface, width, height);

  self->picture =
    (RpPicture){ (guint32 *) cairo_image_surface_get_data (surface), width, height, width };
  return self->picture.pixels != NULL ? &self->picture : NULL;
}

static RpSoundMatch
match_song (const GArray *heard, const RpScene *scene, const RpRenderSource *source, double start,
            double end, GCancellable *cancellable)
{
  g_autoptr (RpSoundtrack) soundtrack = rp_soundtrack_new (
    scene, source->replay_path, source->chart_path, RP_SOUND_SONG, end, cancellable);
  const RpRecordedSound *song = &soundtrack->song;
  RpSoundMatch match;

  if (song->pcm == NULL)
    return RP_NO_SOUND_MATCH;

  start = fmax (start, song->start);
  end = fmin (end, song->start + (double) song->pcm->n_frames / song->pcm->rate * song->pace);
  match = rp_sound_match_song (heard, soundtrack, start, end, cancellable);
  match.time += (scene->series->times[0] - start) / scene->rate;
  match.rival += (scene->series->times[0] - start) / scene->rate;
  return match;
}

static gboolean
is_better (const RpSoundMatch *match, const RpSoundMatch *other)
{
  return match->is_sure != other->is_sure ? match->is_sure : match->strength > other->strength;
}

/* The game plays a hit's sound when it is due, and a keyboard is heard when it is pressed. */
static RpSoundMatch
match_hits (const GArray *heard, const RpScene *scene, double start, double end,
            GCancellable *cancellable)
{
  const RpSeries *series = scene->series;
  g_autoptr (GArray) times = g_array_sized_new (FALSE, FALSE, sizeof (double), series->n_points);
  RpSoundMatch pressed, due;

  for (guint i = 0; i < series->n_points; i++)
    g_array_append_vals (times, &(double){ (series->times[i] - series->times[0]) / scene->rate },
                         1);
  pressed = rp_sound_match_rhythm (heard, (double *) times->data, times->len, cancellable);

  g_array_set_size (times, 0);
  for (guint i = 1; scene->planets != NULL && i < scene->planets->n_landings; i++)
    {
      double time = scene->chart->floors[scene->planets->floors[i]].entry_time;

      if (time >= start && time <= end + scene->rate)
        {
          g_array_append_vals (times, &(double){ (time - series->times[0]) / scene->rate }, 1);
          start = time;
        }
    }
  due = rp_sound_match_rhythm (heard, (double *) times->data, times->len, cancellable);

  return is_better (&pressed, &due) ? pressed : due;
}

gboolean
rp_footage_find_offset (const char *path, const RpRenderSource *source, RpFootageOffset *offset,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new (source->analysis);
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (GArray) heard = NULL;
  RpSoundMatch song, hits;
  double start, end;

  if (!find_span (series, &start, &end, error))
    return FALSE;

  heard = rp_footage_read_sound (path, RP_MATCH_RATE, cancellable, error);
  if (heard == NULL)
    return rp_file_prefix_error (error, path);

  *offset = (RpFootageOffset){ RP_CLUE_NO_SOUND, RP_NO_SOUND_MATCH };
  if (heard->len == 0)
    return TRUE;

  scene = rp_scene_new (series, source->chart_path, 0);
  song = match_song (heard, scene, source, start, end, cancellable);
  hits = song.is_sure ? RP_NO_SOUND_MATCH : match_hits (heard, scene, start, end, cancellable);

  if (!isnan (song.time) && !hits.is_sure)
    *offset = (RpFootageOffset){ RP_CLUE_SONG, song };
  else
    *offset = (RpFootageOffset){ isnan (hits.time) ? RP_CLUE_NOTHING : RP_CLUE_HITS, hits };

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

char *
rp_footage_offset_describe (const RpFootageOffset *self)
{
  g_autofree char *time = rp_describe_time (self->match.time, 3);
  g_autofree char *rival = rp_describe_time (self->match.rival, 3);

  if (self->clue == RP_CLUE_NO_SOUND)
    return g_strdup (_ ("No match is sure: the recording has no sound."));
  if (self->clue == RP_CLUE_NOTHING)
    return g_strdup (_ ("No match is sure: neither the song nor the hits can be heard."));
  if (!self->match.is_sure)
    return g_strdup_printf (
      _ ("No match is sure: the first hit could be at %s, but %s fits nearly as well."), time,
      rival);

  return g_strdup_printf (self->clue == RP_CLUE_SONG ? _ ("The song puts the first hit at %s.")
                                                     : _ ("The rhythm puts the first hit at %s."),
                          time);
}
