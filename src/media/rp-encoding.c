#include "media/rp-encoding-private.h"

#include <glib/gi18n.h>

#include "media/rp-muxer-private.h"
#include "util/rp-error.h"

#define MAX_WAITING_PICTURES 3
#define POLL_INTERVAL (2 * GST_MSECOND)

struct _RpEncoding
{
  RpVideoSpec spec;
  RpEncoderChoice encoder;
  GCancellable *cancellable;
  RpDraft draft;
  RpPipeline *pipeline;
  GstAppSrc *source;
  GstVideoInfo info;
  GstBufferPool *pool;
  guint64 n_pictures;
  guint64 n_sound_frames;

  /* The pipeline's last thread does the writing, so that drawing does not wait for it. */
  RpMuxer *muxer;
  GAsyncQueue *sounds; /* of GBytes */
  GError *write_error; /* atomic */
  guint64 n_written;
};

static gboolean
write_sounds (RpEncoding *self, GError **error)
{
  for (;;)
    {
      g_autoptr (GBytes) samples = g_async_queue_try_pop (self->sounds);

      if (samples == NULL)
        return TRUE;
      if (!rp_muxer_add_sound (self->muxer, samples, error))
        return FALSE;
    }
}

static GstFlowReturn
write_picture (GstAppSink *sink, gpointer data)
{
  RpEncoding *self = data;
  g_autoptr (GstSample) picture = gst_app_sink_pull_sample (sink);
  GError *error = NULL;

  if (picture == NULL)
    return GST_FLOW_FLUSHING;

  if (!rp_muxer_add_picture (self->muxer, picture, &error) || !write_sounds (self, &error))
    {
      g_atomic_pointer_set (&self->write_error, error);
      return GST_FLOW_ERROR;
    }

  self->n_written++;
  return GST_FLOW_OK;
}

static gboolean
fail_encoding (RpEncoding *self, const char *cause, GError **error)
{
  return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                  _ ("The video cannot be encoded with %s: %s"), self->encoder.name, cause);
}

static void
set_up_source (RpEncoding *self)
{
  g_autofree char *description = rp_video_spec_dup_caps (&self->spec);
  g_autoptr (GstCaps) caps = gst_caps_from_string (description);
  GstStructure *config;

  self->source = rp_pipeline_get (self->pipeline, "source");
  gst_app_src_set_caps (self->source, caps);

  gst_video_info_from_caps (&self->info, caps);
  self->pool = gst_buffer_pool_new ();
  config = gst_buffer_pool_get_config (self->pool);
  gst_buffer_pool_config_set_params (config, caps, self->info.size, 0, 0);
  gst_buffer_pool_set_config (self->pool, config);
  gst_buffer_pool_set_active (self->pool, TRUE);
}

RpEncoding *
rp_encoding_new (const RpVideoSpec *spec, const RpCompression *compression, const char *path,
                 const char *title, GCancellable *cancellable, GError **error)
{
  g_autoptr (RpEncoding) self = g_new (RpEncoding, 1);
  g_autoptr (GError) failure = NULL;

  *self = (RpEncoding){ .spec = *spec,
                        .sounds = g_async_queue_new_full ((GDestroyNotify) g_bytes_unref) };
  g_set_object (&self->cancellable, cancellable);
  if (!rp_draft_open (&self->draft, path, error)
      || (self->muxer =
            rp_muxer_new (spec, compression->sound_bit_rate, self->draft.path, title, error))
           == NULL)
    return NULL;

  self->pipeline = rp_encoder_open (spec, compression->quantizer, &self->encoder, &failure);
  if (self->pipeline == NULL)
    {
      fail_encoding (self, failure->message, error);
      return NULL;
    }

  set_up_source (self);
  gst_app_sink_set_callbacks (rp_pipeline_get (self->pipeline, "sink"),
                              &(GstAppSinkCallbacks){ .new_sample = write_picture }, self, NULL);
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);

  return g_steal_pointer (&self);
}

static void
stop (RpEncoding *self)
{
  g_clear_pointer (&self->pipeline, rp_pipeline_free);
  if (self->pool != NULL)
    gst_buffer_pool_set_active (self->pool, FALSE);
  g_clear_pointer (&self->pool, gst_object_unref);
  g_clear_pointer (&self->muxer, rp_muxer_free);
}

void
rp_encoding_free (RpEncoding *self)
{
  stop (self);
  g_async_queue_unref (self->sounds);
  g_clear_error (&self->write_error);
  rp_draft_clear (&self->draft);
  g_clear_object (&self->cancellable);
  g_free (self->encoder.reason);
  g_free (self);
}

const RpEncoderChoice *
rp_encoding_get_encoder (RpEncoding *self)
{
  return &self->encoder;
}

RpVideoSpec
rp_encoding_get_spec (RpEncoding *self)
{
  RpVideoSpec spec = self->spec;

  spec.n_pictures = self->n_pictures;
  return spec;
}

/* Returns FALSE on an error, and notes the end in `has_ended`. */
static gboolean
listen (RpEncoding *self, GstClockTime timeout, gboolean *has_ended, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GstMessage) end = rp_pipeline_pop (self->pipeline, timeout, GST_MESSAGE_EOS, &failure);
  const GError *write_error = g_atomic_pointer_get (&self->write_error);

  *has_ended = end != NULL;
  if (write_error != NULL)
    return rp_propagate (error, g_error_copy (write_error));

  return failure != NULL ? fail_encoding (self, failure->message, error)
                         : !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static GstClockTime
get_picture_time (RpEncoding *self, guint64 number)
{
  return gst_util_uint64_scale_round (number, GST_SECOND * self->spec.fps_d, self->spec.fps_n);
}

RpRawPicture *
rp_encoding_new_picture (RpEncoding *self)
{
  RpRawPicture *picture = g_new (RpRawPicture, 1);
  GstBuffer *buffer = NULL;

  gst_buffer_pool_acquire_buffer (self->pool, &buffer, NULL);
  gst_video_frame_map (&picture->frame, &self->info, buffer,
                       GST_MAP_READWRITE | GST_VIDEO_FRAME_MAP_FLAG_NO_REF);
  return picture;
}

static GstBuffer *
free_to_buffer (RpRawPicture *self)
{
  GstBuffer *buffer = self->frame.buffer;

  gst_video_frame_unmap (&self->frame);
  g_free (self);
  return buffer;
}

void
rp_raw_picture_free (RpRawPicture *self)
{
  gst_buffer_unref (free_to_buffer (self));
}

gboolean
rp_encoding_add_picture (RpEncoding *self, RpRawPicture *picture, GError **error)
{
  g_autoptr (GstBuffer) buffer = free_to_buffer (picture);
  gboolean has_ended;

  for (GstClockTime timeout = 0;
       timeout == 0 || gst_app_src_get_current_level_buffers (self->source) >= MAX_WAITING_PICTURES;
       timeout = POLL_INTERVAL)
    if (!listen (self, timeout, &has_ended, error))
      return FALSE;

  GST_BUFFER_PTS (buffer) = get_picture_time (self, self->n_pictures++);
  GST_BUFFER_DURATION (buffer) =
    get_picture_time (self, self->n_pictures) - GST_BUFFER_PTS (buffer);
  gst_app_src_push_buffer (self->source, g_steal_pointer (&buffer));
  return TRUE;
}

guint64
rp_encoding_count_pictures (RpEncoding *self)
{
  return self->n_pictures;
}

gsize
rp_encoding_count_sound_due (RpEncoding *self)
{
  guint64 due = gst_util_uint64_scale (self->n_pictures, (guint64) RP_MIX_RATE * self->spec.fps_d,
                                       self->spec.fps_n);

  return rp_video_spec_has_sound (&self->spec) && due > self->n_sound_frames
           ? due - self->n_sound_frames
           : 0;
}

void
rp_encoding_add_sound (RpEncoding *self, GBytes *samples)
{
  self->n_sound_frames += g_bytes_get_size (samples) / (2 * sizeof (float));
  g_async_queue_push (self->sounds, samples);
}

gboolean
rp_encoding_finish (RpEncoding *self, RpEncodedSize *size, GError **error)
{
  RpFileStatus status;
  gboolean has_ended = FALSE;

  gst_app_src_end_of_stream (self->source);
  while (!has_ended)
    if (!listen (self, 10 * POLL_INTERVAL, &has_ended, error))
      return FALSE;

  if (self->n_written == 0)
    return fail_encoding (self, _ ("It returned no pictures"), error);

  if (!write_sounds (self, error) || !rp_muxer_finish (self->muxer, size, error)
      || !rp_file_query_link (self->draft.path, &status, error))
    return FALSE;

  size->total = status.size;
  stop (self);
  return TRUE;
}

RpDraft *
rp_encoding_get_draft (RpEncoding *self)
{
  return &self->draft;
}
