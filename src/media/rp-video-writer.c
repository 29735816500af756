#include "media/rp-video-writer.h"

#include <glib/gi18n.h>
#include <gst/video/video.h>

#include "media/rp-encoder-private.h"
#include "media/rp-gst-private.h"
#include "util/rp-file.h"

#define MAX_WAITING_PICTURES 3
#define POLL_INTERVAL (2 * GST_MSECOND)
/* Each encoder may run this far ahead of the other. */
#define QUEUE "queue max-size-buffers=0 max-size-bytes=0 max-size-time=5000000000"
/* FFmpeg's AAC starts with this much lead-in, of which GStreamer's muxers say nothing to players.
 * We leave out as much sound instead, or all of it would come 21 ms late. */
#define AAC_DELAY 1024
/* GStreamer forces mid/side coding, which halves a sound that is on one side only. */
#define AAC "avenc_aac aac-coder=fast aac-ms=false"
#define PRORES_COLOURS_OFFSET 22

struct _RpVideoWriter
{
  RpVideoSpec spec;
  char *path;
  const char *encoder;
  GCancellable *cancellable;
  RpDraft draft;
  RpDraft media_draft; /* holds the media of an MP4 or MOV until its index has been put in front */
  RpPipeline *pipeline;
  GstAppSrc *video;
  GstAppSrc *sound; /* NULL if there is none */
  GstVideoInfo info;
  GstBufferPool *pool;
  guint32 *shrunk;
  guint64 n_pictures;
  guint64 n_sound_frames;
};

static gboolean
is_quicktime (const RpVideoSpec *spec)
{
  return spec->format == RP_VIDEO_MP4 || spec->format == RP_VIDEO_MOV;
}

static char *
describe_pipeline (RpVideoWriter *self, const char *caps)
{
  static const char *const muxers[RP_N_VIDEO_FORMATS] = { [RP_VIDEO_MP4] = "mp4mux",
                                                          [RP_VIDEO_MKV] = "matroskamux",
                                                          [RP_VIDEO_WEBM] = "webmmux",
                                                          [RP_VIDEO_MOV] = "qtmux" };
  g_autofree char *encoder = rp_encoder_choose (&self->spec, &self->encoder);
  GString *text = g_string_new (NULL);

  g_string_printf (
    text,
    "%s name=muxer ! filesink name=file appsrc name=video format=time max-bytes=0 caps=%s ! %s ! %s ! muxer.video_0",
    muxers[self->spec.format], caps, encoder, self->spec.has_alpha ? "queue" : QUEUE);
  if (!self->spec.has_alpha)
    g_string_append_printf (
      text,
      " appsrc name=sound format=time max-bytes=0 caps=%s ! audioconvert ! %s bitrate=256000 ! " QUEUE
      " ! muxer.audio_0",
      RP_MIX_CAPS, self->spec.format == RP_VIDEO_WEBM ? "opusenc" : AAC);

  return g_string_free (text, FALSE);
}

/* Decoders go by each frame's header, where GStreamer leaves the colours unspecified. */
static GstPadProbeReturn
tag_prores_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  static const guint8 bt709[] = { 1, 1, 1 }; /* primaries, transfer, matrix */

  info->data = gst_buffer_make_writable (GST_PAD_PROBE_INFO_BUFFER (info));
  gst_buffer_fill (info->data, PRORES_COLOURS_OFFSET, bt709, sizeof bt709);
  return GST_PAD_PROBE_OK;
}

static gboolean
set_up_muxer (RpVideoWriter *self, const char *title, GError **error)
{
  GstElement *muxer = rp_pipeline_get (self->pipeline, "muxer");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (muxer, "video_0");

  if (!is_quicktime (&self->spec))
    return TRUE;
  if (!rp_draft_open (&self->media_draft, self->path, error))
    return FALSE;

  /* matroskamux would write it with quotes and escapes. */
  gst_tag_setter_add_tags (GST_TAG_SETTER (muxer), GST_TAG_MERGE_REPLACE, GST_TAG_TITLE, title,
                           NULL);

  if (self->spec.has_alpha)
    gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, tag_prores_frame, NULL, NULL);

  /* Every frame must last a whole number of ticks. */
  g_object_set (pad, "trak-timescale", self->spec.fps_n * MAX (10000 / self->spec.fps_n, 1), NULL);
  g_object_set (muxer, "faststart", TRUE, "faststart-file", self->media_draft.path, NULL);
  return TRUE;
}

static void
make_pool (RpVideoWriter *self, const char *description)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (description);
  GstStructure *config;

  gst_video_info_from_caps (&self->info, caps);
  self->pool = gst_buffer_pool_new ();
  config = gst_buffer_pool_get_config (self->pool);
  gst_buffer_pool_config_set_params (config, caps, self->info.size, 0, 0);
  gst_buffer_pool_set_config (self->pool, config);
  gst_buffer_pool_set_active (self->pool, TRUE);
}

RpVideoWriter *
rp_video_writer_new (const RpVideoSpec *spec, const char *path, const char *title,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (RpVideoWriter) self = g_new (RpVideoWriter, 1);
  g_autofree char *caps = rp_video_spec_dup_caps (spec);
  g_autofree char *description = NULL;

  *self = (RpVideoWriter){ .spec = *spec, .path = g_strdup (path) };
  g_set_object (&self->cancellable, cancellable);
  if (!rp_file_make_parent (path, error) || !rp_draft_open (&self->draft, path, error))
    return NULL;

  description = describe_pipeline (self, caps);
  self->pipeline = rp_pipeline_new (description, error);
  if (self->pipeline == NULL || !set_up_muxer (self, title, error))
    return NULL;

  self->video = rp_pipeline_get (self->pipeline, "video");
  self->sound = spec->has_alpha ? NULL : rp_pipeline_get (self->pipeline, "sound");
  make_pool (self, caps);
  g_object_set (rp_pipeline_get (self->pipeline, "file"), "location", self->draft.path, NULL);
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);

  return g_steal_pointer (&self);
}

void
rp_video_writer_free (RpVideoWriter *self)
{
  g_clear_pointer (&self->pipeline, rp_pipeline_free);
  if (self->pool != NULL)
    gst_buffer_pool_set_active (self->pool, FALSE);
  g_clear_pointer (&self->pool, gst_object_unref);
  rp_draft_clear (&self->draft);
  rp_draft_clear (&self->media_draft);
  g_clear_object (&self->cancellable);
  g_free (self->shrunk);
  g_free (self->path);
  g_free (self);
}

const char *
rp_video_writer_get_encoder (RpVideoWriter *self)
{
  return self->encoder;
}

/* Returns FALSE on an error, and notes the end in `has_ended`. */
static gboolean
listen (RpVideoWriter *self, GstClockTime timeout, gboolean *has_ended, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GstMessage) end = rp_pipeline_pop (self->pipeline, timeout, GST_MESSAGE_EOS, &failure);

  *has_ended = end != NULL;
  if (failure == NULL)
    return !g_cancellable_set_error_if_cancelled (self->cancellable, error);

  if (failure->domain == GST_RESOURCE_ERROR)
    g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                         _ ("The video cannot be written: the disk is full, or refuses the file"));
  else
    g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                 _ ("The video cannot be encoded with %s: %s"), self->encoder, failure->message);
  return FALSE;
}

static void
fill_buffer (RpVideoWriter *self, const RpPicture *picture, GstBuffer *buffer)
{
  RpPicture shrunk = { self->shrunk, self->spec.width, self->spec.height, self->spec.width };
  GstVideoFrame frame;

  if (picture->width > shrunk.width)
    {
      if (shrunk.pixels == NULL)
        shrunk.pixels = self->shrunk = g_new (guint32, (gsize) shrunk.width * shrunk.height);
      rp_picture_shrink (picture, picture->width / shrunk.width, &shrunk);
      picture = &shrunk;
    }

  gst_video_frame_map (&frame, &self->info, buffer, GST_MAP_WRITE);
  if (self->spec.has_alpha)
    rp_picture_to_bgra (picture, frame.data[0]);
  else
    rp_picture_to_i420 (picture, (guint8 *const[]){ frame.data[0], frame.data[1], frame.data[2] },
                        frame.info.stride);
  gst_video_frame_unmap (&frame);
}

static void
stamp (GstBuffer *buffer, guint64 first, guint64 count, int rate_n, int rate_d)
{
  GST_BUFFER_PTS (buffer) = gst_util_uint64_scale_round (first, GST_SECOND * rate_d, rate_n);
  GST_BUFFER_DURATION (buffer) =
    gst_util_uint64_scale_round (first + count, GST_SECOND * rate_d, rate_n)
    - GST_BUFFER_PTS (buffer);
}

gboolean
rp_video_writer_add_picture (RpVideoWriter *self, const RpPicture *picture, GError **error)
{
  GstBuffer *buffer;
  gboolean has_ended;

  for (GstClockTime timeout = 0;
       timeout == 0 || gst_app_src_get_current_level_buffers (self->video) >= MAX_WAITING_PICTURES;
       timeout = POLL_INTERVAL)
    if (!listen (self, timeout, &has_ended, error))
      return FALSE;

  gst_buffer_pool_acquire_buffer (self->pool, &buffer, NULL);
  fill_buffer (self, picture, buffer);
  stamp (buffer, self->n_pictures++, 1, self->spec.fps_n, self->spec.fps_d);
  gst_app_src_push_buffer (self->video, buffer);
  return TRUE;
}

gsize
rp_video_writer_count_sound_due (RpVideoWriter *self)
{
  guint64 due = gst_util_uint64_scale (self->n_pictures, (guint64) RP_MIX_RATE * self->spec.fps_d,
                                       self->spec.fps_n);

  return self->sound != NULL && due > self->n_sound_frames ? due - self->n_sound_frames : 0;
}

void
rp_video_writer_add_sound (RpVideoWriter *self, const float *samples, gsize n_frames)
{
  guint64 delay = self->spec.format == RP_VIDEO_WEBM ? 0 : AAC_DELAY;
  guint64 first = MAX (self->n_sound_frames, delay), end = self->n_sound_frames + n_frames;

  if (first < end)
    {
      GstBuffer *buffer = gst_buffer_new_memdup (samples + 2 * (first - self->n_sound_frames),
                                                 2 * (end - first) * sizeof *samples);

      stamp (buffer, first - delay, end - first, RP_MIX_RATE, 1);
      gst_app_src_push_buffer (self->sound, buffer);
    }

  self->n_sound_frames = end;
}

gboolean
rp_video_writer_finish (RpVideoWriter *self, gboolean overwrite, GError **error)
{
  static const float silence[2 * (AAC_DELAY + 1)];
  gboolean has_ended = FALSE;

  gst_app_src_end_of_stream (self->video);
  if (self->sound != NULL)
    {
      /* A muxer fails on a track that never began. */
      if (self->n_sound_frames <= AAC_DELAY)
        rp_video_writer_add_sound (self, silence, AAC_DELAY + 1);
      gst_app_src_end_of_stream (self->sound);
    }

  while (!has_ended)
    if (!listen (self, 10 * POLL_INTERVAL, &has_ended, error))
      return FALSE;

  /* Closing the file can fail too. */
  gst_element_set_state (self->pipeline, GST_STATE_READY);
  return listen (self, 0, &has_ended, error)
         && rp_draft_publish (&self->draft, self->path, overwrite, error);
}
