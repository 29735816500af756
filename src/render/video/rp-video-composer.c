#include "render/video/rp-video-composer.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "render/sound/rp-mixer.h"
#include "render/video/rp-paint-crew.h"
#include "util/rp-text.h"

/* What the painters' pictures may take together. */
#define PAINTING_BYTES ((gint64) 768 << 20)
/* Fewer would not make up for the texts and icons that each painter draws for itself first. */
#define FRAMES_PER_PAINTER 30
#define MAX_PAINTERS 16

struct _RpVideoComposer
{
  const RpRenderOptions *options;
  RpVideoSpec video;
  GPtrArray *painters;
  RpScenePainter *painter; /* the first of them */
  RpPaintCrew *crew;       /* NULL if the game or a graphics card draws */
  RpMixer *mixer;
  RpVideoWriter *writer;
  GStrvBuilder *notes;
  double start;
  double frame_length;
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
  RpSounds sounds = rp_render_options_get_sounds (self->options)
                    & (is_drawn_here (self) ? RP_ALL_SOUNDS : RP_SOUND_MICROPHONE);
  g_autoptr (RpSoundtrack) soundtrack = rp_soundtrack_new_mixed (
    scene, source->replay_path, source->chart_path, sounds, &self->options->mix,
    self->start + (double) (self->video.n_pictures + 1) * self->frame_length, cancellable);

  if (soundtrack->failure != NULL)
    {
      g_propagate_error (error, g_error_copy (soundtrack->failure));
      return FALSE;
    }

  g_strv_builder_addv (self->notes, (const char **) soundtrack->notes);
  self->mixer = rp_mixer_new (soundtrack, sounds, self->start, self->options->speed);
  return TRUE;
}

static void
note_changes (RpVideoComposer *self)
{
  const RpVideoSpec *asked = &self->options->video, *video = &self->video;

  if (video->width != asked->width || video->height != asked->height)
    rp_video_composer_take_note (
      self, g_strdup_printf (self->options->source == RP_SOURCE_GAME
                               ? _ ("The size is %d×%d, from the game’s window.")
                               : _ ("The size is %d×%d, as players need even sides."),
                             video->width, video->height));
  if (video->fps_n != asked->fps_n || video->fps_d != asked->fps_d)
    rp_video_composer_take_note (
      self, g_strdup (_ ("The frame rate is 50, as browsers slow down a faster GIF.")));
}

static gboolean
add_painter (RpVideoComposer *self, RpScene *scene, int supersampling, GCancellable *cancellable,
             GError **error)
{
  const RpVideoSpec *video = &self->video;
  RpScenePainter *painter =
    rp_scene_painter_new (scene, video->width * supersampling, video->height * supersampling,
                          video->has_alpha || !is_drawn_here (self));

  g_ptr_array_add (self->painters, painter);
  rp_scene_painter_set_layout (painter, &self->options->layout);
  rp_scene_painter_set_supersampling (painter, supersampling);
  rp_scene_painter_set_frame_rate (painter, scene->rate / self->frame_length);
  rp_scene_painter_set_cancellable (painter, cancellable);
  return rp_cairo_check (cairo_surface_status (rp_scene_painter_get_surface (painter)), error);
}

/* Cairo draws on one core. OpenGL has threads of its own or a card, and its pictures may build on
 * earlier ones, so it gets one painter. */
static gint64
count_painters (const RpVideoComposer *self, const RpScene *scene, int supersampling)
{
  const RpVideoSpec *video = &self->video;
  gint64 bytes = (gint64) video->width * video->height * 4 * (supersampling * supersampling + 2);
  gint64 n_useful = MIN (g_get_num_processors (), video->n_pictures / FRAMES_PER_PAINTER);

  if (!is_drawn_here (self) || (scene->has_visuals && !video->has_alpha)
      || rp_scene_painter_has_card (self->painter))
    return 1;

  return CLAMP (MIN (n_useful, PAINTING_BYTES / bytes), 1, MAX_PAINTERS);
}

static gboolean
add_painters (RpVideoComposer *self, RpScene *scene, int supersampling, GCancellable *cancellable,
              GError **error)
{
  if (!add_painter (self, scene, supersampling, cancellable, error))
    return FALSE;

  self->painter = self->painters->pdata[0];
  self->uses_card =
    rp_video_spec_has_planes (&self->video) && rp_scene_painter_has_card (self->painter);
  for (gint64 n = count_painters (self, scene, supersampling); n > 1; n--)
    if (!add_painter (self, scene, supersampling, cancellable, error))
      return FALSE;

  return TRUE;
}

static gpointer
convert (const RpPicture *picture, gpointer writer)
{
  return rp_video_writer_convert (writer, picture);
}

double
rp_video_plan_get_frame_length (const RpVideoComposerPlan *plan, const RpRenderOptions *options)
{
  return rp_series_get_rate (plan->series) * options->speed * plan->video.fps_d / plan->video.fps_n;
}

/* The last frame is the first that shows the end. */
guint64
rp_video_plan_count_frames (const RpVideoComposerPlan *plan, const RpRenderOptions *options)
{
  double length = plan->end + options->tail * rp_series_get_rate (plan->series) - plan->start;

  return (guint64) ceil (fmax (length, 0) / rp_video_plan_get_frame_length (plan, options)) + 1;
}

RpVideoComposer *
rp_video_composer_new (const RpRenderSource *source, const char *output,
                       const RpRenderOptions *options, const RpVideoComposerPlan *plan,
                       GCancellable *cancellable, GError **error)
{
  const RpMetadata *meta = &source->analysis->run->meta;
  g_autofree char *title = rp_video_composer_dup_title (meta->song_name, meta->artist_name);
  g_autoptr (RpVideoComposer) self = g_new (RpVideoComposer, 1);
  g_autoptr (RpScene) scene = NULL;

  *self = (RpVideoComposer){
    .options = options,
    .video = plan->video,
    .painters = g_ptr_array_new_with_free_func ((GDestroyNotify) rp_scene_painter_free),
    .notes = g_strv_builder_new (),
    .start = plan->start,
    .frame_length = rp_video_plan_get_frame_length (plan, options),
  };
  self->video.n_pictures = rp_video_plan_count_frames (plan, options);
  note_changes (self);

  scene =
    rp_scene_new (plan->series, is_drawn_here (self) ? source->chart_path : NULL, options->hidden);
  if (!add_painters (self, scene, plan->supersampling, cancellable, error)
      || !load_sound (self, source, scene, cancellable, error)
      || (self->writer = rp_video_writer_new (&self->video, output, title, cancellable, error))
           == NULL)
    return NULL;

  if (is_drawn_here (self) && !self->uses_card)
    self->crew = rp_paint_crew_new (
      self->painters,
      &(RpPaintOrder){ self->start, self->frame_length, self->video.n_pictures, convert,
                       (GDestroyNotify) rp_raw_picture_free, self->writer });
  return g_steal_pointer (&self);
}

void
rp_video_composer_free (RpVideoComposer *self)
{
  g_clear_pointer (&self->crew, rp_paint_crew_free);
  g_clear_pointer (&self->writer, rp_video_writer_free);
  g_clear_pointer (&self->mixer, rp_mixer_free);
  g_ptr_array_unref (self->painters);
  g_strv_builder_unref (self->notes);
  g_free (self);
}

void
rp_video_composer_set_progress (RpVideoComposer *self, RpProgressFunc progress, gpointer data)
{
  rp_video_writer_set_progress (self->writer, progress, data);
}

guint64
rp_video_composer_count_frames (RpVideoComposer *self)
{
  return self->video.n_pictures;
}

double
rp_video_composer_get_frame_length (RpVideoComposer *self)
{
  return self->frame_length;
}

RpPicture
rp_video_composer_get_canvas (RpVideoComposer *self)
{
  return rp_paint_crew_view_surface (rp_scene_painter_get_surface (self->painter));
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
  guint n_to_keep = self->n_added < self->video.n_pictures ? RP_SCENE_PAINTER_QUEUE_LENGTH - 1 : 0;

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
  RpPicture canvas;

  if (self->crew != NULL)
    return rp_video_writer_add_raw (self->writer, rp_paint_crew_take (self->crew), error);
  if (self->uses_card)
    return add_frame_on_card (self, time, error);

  rp_scene_painter_draw_over (self->painter, time);
  canvas = rp_video_composer_get_canvas (self);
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
    samples[i] += games_sound[i] * (float) self->options->mix.song_volume;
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

static double
get_fps (const RpVideoSpec *video)
{
  return (double) video->fps_n / video->fps_d;
}

static void
note_fitting (RpVideoComposer *self, const RpVideoSpec *made)
{
  g_autofree char *limit = g_format_size (made->max_size);

  if (get_fps (made) < get_fps (&self->video))
    rp_video_composer_take_note (
      /* Translators: two frame rates, and a size such as "10 MB". */
      self, g_strdup_printf (_ ("The frame rate was lowered from %.4g to %.4g, to fit in %s."),
                             get_fps (&self->video), get_fps (made), limit));
  if (made->width != self->video.width || made->height != self->video.height)
    rp_video_composer_take_note (
      /* Translators: a width and a height, and a size such as "10 MB". */
      self, g_strdup_printf (_ ("The picture was shrunk to %d×%d, to fit in %s."), made->width,
                             made->height, limit));
}

gboolean
rp_video_composer_finish (RpVideoComposer *self, RpRenderResult *result, GError **error)
{
  const RpEncoderChoice *encoder;
  RpVideoSpec made;

  g_clear_pointer (&self->crew, rp_paint_crew_free);
  if (!rp_video_writer_finish (self->writer, self->options->overwrite, error))
    return FALSE;

  encoder = rp_video_writer_get_encoder (self->writer);
  made = rp_video_writer_get_spec (self->writer);
  note_fitting (self, &made);

  *result = (RpRenderResult){ .n_frames = made.n_pictures,
                              .start = self->start,
                              .width = made.width,
                              .height = made.height,
                              .encoder = { encoder->name, g_strdup (encoder->reason) },
                              .notes = collect_notes (self) };
  return TRUE;
}
