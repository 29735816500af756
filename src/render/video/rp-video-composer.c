#include "render/video/rp-video-composer.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "render/level/rp-scene-painter.h"
#include "render/sound/rp-mixer.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

struct _RpVideoComposer
{
  const RpRenderOptions *options;
  RpScenePainter *painter;
  RpMixer *mixer;
  RpVideoWriter *writer;
  GStrvBuilder *notes;
  double start;
  double frame_length;
  guint64 n_planned;
  guint64 n_added;
  gboolean uses_card;
  guint n_queued; /* on the card */
};

char *
rp_video_composer_dup_title (const char *song, const char *artist)
{
  g_autofree char *plain_song = rp_describe_song (song);
  g_autofree char *plain_artist = rp_text_strip_rich (artist);

  return *plain_artist != '\0' ? g_strconcat (plain_artist, " - ", plain_song, NULL)
                               : g_steal_pointer (&plain_song);
}

static gboolean
is_drawn_here (const RpVideoComposer *self)
{
  return self->options->source == RP_SOURCE_PREVIEW;
}

static gboolean
load_sound (RpVideoComposer *self, const RpRenderSource *source, const RpScene *scene,
            GCancellable *cancellable, GError **error)
{
  RpSounds sounds =
    self->options->video.has_alpha
      ? 0
      : self->options->sounds & (is_drawn_here (self) ? RP_ALL_SOUNDS : RP_SOUND_MICROPHONE);
  g_autoptr (RpSoundtrack) soundtrack = rp_soundtrack_new (
    scene, source->replay_path, source->chart_path, sounds,
    self->start + (double) (self->n_planned + 1) * self->frame_length, cancellable);

  if (soundtrack->failure != NULL)
    {
      g_propagate_error (error, g_error_copy (soundtrack->failure));
      return FALSE;
    }

  g_strv_builder_addv (self->notes, (const char **) soundtrack->notes);
  self->mixer = rp_mixer_new (soundtrack, sounds, self->start, 1);
  return TRUE;
}

static gboolean
start_painting (RpVideoComposer *self, RpScene *scene, const RpVideoComposerPlan *plan,
                GError **error)
{
  const RpVideoSpec *asked = &self->options->video;
  cairo_status_t status;

  if (plan->width != asked->width || plan->height != asked->height)
    rp_video_composer_take_note (
      self, g_strdup_printf (self->options->source == RP_SOURCE_GAME
                               ? _ ("The size is %d×%d, from the game’s window.")
                               : _ ("The size is %d×%d, as players need even sides."),
                             plan->width, plan->height));

  self->painter = rp_scene_painter_new (scene, plan->width * plan->supersampling,
                                        plan->height * plan->supersampling,
                                        asked->has_alpha || !is_drawn_here (self));
  rp_scene_painter_set_layout (self->painter, &self->options->layout);
  rp_scene_painter_set_supersampling (self->painter, plan->supersampling);
  rp_scene_painter_set_frame_rate (self->painter, (double) asked->fps_n / asked->fps_d);
  self->uses_card = rp_scene_painter_has_card (self->painter);
  status = cairo_surface_status (rp_scene_painter_get_surface (self->painter));
  return status == CAIRO_STATUS_SUCCESS
         || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                     _ ("The picture cannot be drawn: %s"), cairo_status_to_string (status));
}

RpVideoComposer *
rp_video_composer_new (const RpRenderSource *source, const char *output,
                       const RpRenderOptions *options, const RpVideoComposerPlan *plan,
                       GCancellable *cancellable, GError **error)
{
  const RpMetadata *meta = &source->analysis->run->meta;
  g_autofree char *title = rp_video_composer_dup_title (meta->song_name, meta->artist_name);
  double rate = rp_series_get_rate (plan->series);
  g_autoptr (RpVideoComposer) self = g_new (RpVideoComposer, 1);
  g_autoptr (RpScene) scene = NULL;
  RpVideoSpec spec = options->video;

  *self = (RpVideoComposer){ .options = options,
                             .notes = g_strv_builder_new (),
                             .start = plan->start,
                             .frame_length = rate * spec.fps_d / spec.fps_n };
  /* The last frame is the first that shows the end. */
  self->n_planned =
    (guint64) ceil (fmax (plan->end + options->tail * rate - plan->start, 0) / self->frame_length)
    + 1;
  spec.width = plan->width;
  spec.height = plan->height;

  scene =
    rp_scene_new (plan->series, is_drawn_here (self) ? source->chart_path : NULL, options->hidden);
  if (!start_painting (self, scene, plan, error)
      || !load_sound (self, source, scene, cancellable, error))
    return NULL;

  rp_scene_painter_set_cancellable (self->painter, cancellable);
  self->writer = rp_video_writer_new (&spec, output, title, cancellable, error);
  return self->writer != NULL ? g_steal_pointer (&self) : NULL;
}

void
rp_video_composer_free (RpVideoComposer *self)
{
  g_clear_pointer (&self->writer, rp_video_writer_free);
  g_clear_pointer (&self->mixer, rp_mixer_free);
  g_clear_pointer (&self->painter, rp_scene_painter_free);
  g_strv_builder_unref (self->notes);
  g_free (self);
}

guint64
rp_video_composer_count_frames (RpVideoComposer *self)
{
  return self->n_planned;
}

double
rp_video_composer_get_frame_length (RpVideoComposer *self)
{
  return self->frame_length;
}

RpPicture
rp_video_composer_get_canvas (RpVideoComposer *self)
{
  cairo_surface_t *surface = rp_scene_painter_get_surface (self->painter);
  int width = cairo_image_surface_get_width (surface);

  return (RpPicture){ (guint32 *) cairo_image_surface_get_data (surface), width,
                      cairo_image_surface_get_height (surface), width };
}

static gboolean
take_planes (gpointer painter, guint8 *const planes[3], const int strides[3], GError **error)
{
  return rp_scene_painter_take (painter, planes, strides, error);
}

/* The writer gets each picture a little later, and all that are left with the last. */
static gboolean
add_frame_on_card (RpVideoComposer *self, double time, GError **error)
{
  guint n_to_keep = self->n_added < self->n_planned ? RP_SCENE_PAINTER_QUEUE_LENGTH - 1 : 0;

  if (!rp_scene_painter_queue (self->painter, time, error))
    return FALSE;

  for (self->n_queued++; self->n_queued > n_to_keep; self->n_queued--)
    if (!rp_video_writer_add_planes (self->writer, take_planes, self->painter, error))
      return FALSE;

  return TRUE;
}

gboolean
rp_video_composer_add_frame (RpVideoComposer *self, GError **error)
{
  double time = self->start + (double) self->n_added++ * self->frame_length;
  RpPicture canvas = rp_video_composer_get_canvas (self);

  if (self->uses_card)
    return add_frame_on_card (self, time, error);

  if (is_drawn_here (self))
    rp_scene_painter_draw (self->painter, time);
  else
    rp_scene_painter_draw_over (self->painter, time);

  return rp_video_writer_add_picture (self->writer, &canvas, error);
}

gsize
rp_video_composer_count_sound_due (RpVideoComposer *self)
{
  return rp_video_writer_count_sound_due (self->writer);
}

void
rp_video_composer_add_sound (RpVideoComposer *self, const float *games_sound, gsize n_frames)
{
  g_autofree float *samples = g_new (float, 2 * n_frames);

  rp_mixer_read (self->mixer, samples, n_frames);
  for (gsize i = 0; games_sound != NULL && i < 2 * n_frames; i++)
    samples[i] += games_sound[i];
  rp_video_writer_add_sound (self->writer, samples, n_frames);
}

void
rp_video_composer_take_note (RpVideoComposer *self, char *note)
{
  g_strv_builder_add (self->notes, note);
  g_free (note);
}

/* Only the finished pictures tell all that is missing from them. */
static GStrv
collect_notes (RpVideoComposer *self)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) on_pictures = rp_scene_painter_dup_notes (self->painter);
  g_auto (GStrv) others = g_strv_builder_end (self->notes);

  if (is_drawn_here (self))
    g_strv_builder_addv (all, (const char **) on_pictures);
  g_strv_builder_addv (all, (const char **) others);
  return g_strv_builder_end (all);
}

gboolean
rp_video_composer_finish (RpVideoComposer *self, RpRenderResult *result, GError **error)
{
  const RpEncoderChoice *encoder = rp_video_writer_get_encoder (self->writer);

  if (!rp_video_writer_finish (self->writer, self->options->overwrite, error))
    return FALSE;

  *result = (RpRenderResult){
    self->n_added, self->start, { encoder->name, g_strdup (encoder->reason) }, collect_notes (self)
  };
  return TRUE;
}
