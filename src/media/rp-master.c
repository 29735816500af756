#include "media/rp-master-private.h"

#include <glib/gi18n.h>
#include <libavutil/imgutils.h>
#include <libswscale/swscale.h>

#include "media/rp-av-private.h"

typedef struct
{
  RpAvInput *input;
  AVCodecContext *decoder;
  struct SwsContext *scaler;
  AVFrame *scaled;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->input, rp_av_input_close);
  avcodec_free_context (&self->decoder);
  sws_freeContext (self->scaler);
  av_frame_free (&self->scaled);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static gboolean
check (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("The video cannot be made smaller"), error);
}

/* The pictures are the first stream. */
static int
open_decoder (Reading *self)
{
  const AVCodecParameters *parameters = self->input->streams[0]->codecpar;
  const AVCodec *codec = avcodec_find_decoder (parameters->codec_id);
  int result;

  if (codec == NULL)
    return AVERROR_DECODER_NOT_FOUND;

  self->decoder = avcodec_alloc_context3 (codec);
  self->decoder->thread_count = 0;
  result = avcodec_parameters_to_context (self->decoder, parameters);
  return result < 0 ? result : avcodec_open2 (self->decoder, codec, NULL);
}

static int
decode (Reading *self, AVFrame *frame)
{
  int result;

  while ((result = avcodec_receive_frame (self->decoder, frame)) == AVERROR (EAGAIN))
    {
      g_autoptr (AVPacket) packet = av_packet_alloc ();

      result = av_read_frame (self->input, packet);
      if (result == AVERROR_EOF || (result >= 0 && packet->stream_index == 0))
        result = avcodec_send_packet (self->decoder, result >= 0 ? packet : NULL);
      if (result < 0)
        break;
    }

  return result;
}

static int
open_scaler (Reading *self, const AVFrame *frame, const GstVideoInfo *info)
{
  const int *bt709 = sws_getCoefficients (SWS_CS_ITU709);
  gboolean is_rgb = GST_VIDEO_INFO_IS_RGB (info);

  self->scaled = av_frame_alloc ();
  self->scaled->format = is_rgb ? AV_PIX_FMT_BGRA : AV_PIX_FMT_YUV420P;
  self->scaled->width = info->width;
  self->scaled->height = info->height;
  self->scaler = sws_getContext (
    frame->width, frame->height, frame->format, info->width, info->height, self->scaled->format,
    SWS_ACCURATE_RND | (is_rgb ? SWS_AREA | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP : SWS_BICUBIC),
    NULL, NULL, NULL);
  if (self->scaler == NULL)
    return AVERROR (ENOMEM);

  if (self->input->streams[0]->codecpar->codec_id == AV_CODEC_ID_PRORES)
    sws_setColorspaceDetails (self->scaler, bt709, FALSE, bt709, TRUE, 0, 1 << 16, 1 << 16);
  return av_frame_get_buffer (self->scaled, 0);
}

/* The scaler may write past a row's end, so it does not get the picture itself. */
static int
read_picture (Reading *self, int n_skipped, GstVideoFrame *picture)
{
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  int result = 0;

  for (int i = 0; result >= 0 && i <= n_skipped; i++)
    result = decode (self, frame);
  if (result < 0
      || (self->scaled == NULL && (result = open_scaler (self, frame, &picture->info)) < 0))
    return result;

  result = sws_scale (self->scaler, (const guint8 *const *) frame->data, frame->linesize, 0,
                      frame->height, self->scaled->data, self->scaled->linesize);
  for (int i = 0; i < (int) GST_VIDEO_FRAME_N_PLANES (picture); i++)
    av_image_copy_plane (picture->data[i], picture->info.stride[i], self->scaled->data[i],
                         self->scaled->linesize[i],
                         av_image_get_linesize (self->scaled->format, self->scaled->width, i),
                         GST_VIDEO_FRAME_COMP_HEIGHT (picture, i));
  return result;
}

static gboolean
copy_sound (const RpMaster *self, goffset *offset, RpEncoding *copy, GError **error)
{
  gsize size = 2 * sizeof (float) * rp_encoding_count_sound_due (copy);
  g_autofree float *samples = g_malloc0 (size);

  if (size == 0)
    return TRUE;
  if (rp_handle_read (self->sound, *offset, samples, size, error) < 0)
    return FALSE;

  *offset += (goffset) size;
  rp_encoding_add_sound (copy, g_bytes_new_take (g_steal_pointer (&samples), size));
  return TRUE;
}

gboolean
rp_master_copy (const RpMaster *self, int frame_step, RpEncoding *copy, GError **error)
{
  g_auto (Reading)
    reading = { .input = rp_av_input_open (self->path, "mov,matroska,gif",
                                           _ ("The video cannot be made smaller"), error) };
  goffset sound_offset = 0;

  if (reading.input == NULL || !check (open_decoder (&reading), error))
    return FALSE;

  for (guint64 i = 0; i < self->n_pictures; i += frame_step)
    {
      g_autoptr (RpRawPicture) picture = rp_encoding_new_picture (copy);

      if (!check (read_picture (&reading, i > 0 ? frame_step - 1 : 0, &picture->frame), error)
          || !rp_encoding_add_picture (copy, g_steal_pointer (&picture), error)
          || !copy_sound (self, &sound_offset, copy, error))
        return FALSE;

      self->progress ((double) i / (double) self->n_pictures, self->progress_data);
    }

  return TRUE;
}
