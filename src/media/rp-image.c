#include "media/rp-image-private.h"

#include <glib/gi18n.h>
#include <libavutil/pixdesc.h>

#include "util/rp-error.h"
#include "util/rp-file.h"

#define MAX_FILE_SIZE (256 << 20)
#define SPARE_PIXELS 64

/* By its first bytes, since a level's files often have the wrong extension. */
static const AVCodec *
find_decoder (GBytes *bytes)
{
  static const struct
  {
    const char *start;
    enum AVCodecID codec;
  } formats[] = { { "\x89PNG", AV_CODEC_ID_PNG },
                  { "\xff\xd8", AV_CODEC_ID_MJPEG },
                  { "RIFF", AV_CODEC_ID_WEBP },
                  { "BM", AV_CODEC_ID_BMP },
                  { "GIF8", AV_CODEC_ID_GIF } };

  for (guint i = 0; g_bytes_get_size (bytes) >= 4 && i < G_N_ELEMENTS (formats); i++)
    if (memcmp (g_bytes_get_data (bytes, NULL), formats[i].start, strlen (formats[i].start)) == 0)
      return avcodec_find_decoder (formats[i].codec);

  return NULL;
}

typedef struct
{
  gint64 max_pixels;
  int width, height;
} Gate;

static gboolean
is_too_large (const Gate *gate)
{
  return (gint64) gate->width * gate->height > gate->max_pixels;
}

/* A decoder asks for its memory once it has read the size, and before it reads the pixels. */
static int
allocate_within_limit (AVCodecContext *decoder, AVFrame *frame, int flags)
{
  Gate *gate = decoder->opaque;

  gate->width = decoder->width;
  gate->height = decoder->height;
  return is_too_large (gate) ? AVERROR (ENOMEM)
                             : avcodec_default_get_buffer2 (decoder, frame, flags);
}

static gboolean
decode (GBytes *bytes, Gate *gate, AVFrame *frame, GError **error)
{
  const AVCodec *codec = find_decoder (bytes);
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  AVCodecContext *decoder = avcodec_alloc_context3 (codec);
  gboolean is_decoded = FALSE;

  decoder->opaque = gate;
  decoder->get_buffer2 = allocate_within_limit;
  if (codec != NULL && av_new_packet (packet, (int) g_bytes_get_size (bytes)) >= 0
      && avcodec_open2 (decoder, codec, NULL) >= 0)
    {
      memcpy (packet->data, g_bytes_get_data (bytes, NULL), packet->size);
      is_decoded = avcodec_send_packet (decoder, packet) >= 0
                   && avcodec_send_packet (decoder, NULL) >= 0
                   && avcodec_receive_frame (decoder, frame) >= 0;
    }
  avcodec_free_context (&decoder);

  if (is_too_large (gate))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                    _ ("Its %d×%d pixels pass the limit of 8192×8192"), gate->width, gate->height);

  /* FFmpeg itself takes a size far past our limit for damage. */
  return is_decoded
         || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                     _ ("It is damaged, too large, or not a PNG, JPEG, WebP, BMP or GIF file"));
}

RpPicture
rp_picture_allocate (int width, int height)
{
  return (RpPicture){ g_new (guint32, (gsize) width * height + SPARE_PIXELS), width, height,
                      width };
}

static void
premultiply (const RpPicture *picture)
{
  for (gssize i = 0; i < picture->stride * picture->height; i++)
    {
      guint32 pixel = picture->pixels[i], alpha = pixel >> 24, result = alpha << 24;

      for (int shift = 0; shift < 24; shift += 8)
        result |= ((pixel >> shift & 0xff) * alpha + 127) / 255 << shift;
      picture->pixels[i] = result;
    }
}

gboolean
rp_av_frame_to_picture (const AVFrame *frame, struct SwsContext **scaler, const RpPicture *picture)
{
  /* An untagged picture of high definition is BT.709, as players take it. JPEG is always tagged. */
  const int *matrix = sws_getCoefficients (
    frame->colorspace == AVCOL_SPC_UNSPECIFIED && frame->height >= 720 ? SWS_CS_ITU709
                                                                       : (int) frame->colorspace);

  *scaler =
    sws_getCachedContext (*scaler, frame->width, frame->height, frame->format, picture->width,
                          picture->height, AV_PIX_FMT_RGB32, SWS_BILINEAR, NULL, NULL, NULL);
  if (*scaler == NULL)
    return FALSE;

  sws_setColorspaceDetails (*scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, TRUE,
                            0, 1 << 16, 1 << 16);
  sws_scale (*scaler, (const guint8 *const *) frame->data, frame->linesize, 0, frame->height,
             (guint8 *const[4]){ (guint8 *) picture->pixels },
             (const int[4]){ (int) (picture->stride * sizeof (guint32)) });
  if (av_pix_fmt_desc_get (frame->format)->flags & AV_PIX_FMT_FLAG_ALPHA)
    premultiply (picture);
  return TRUE;
}

gboolean
rp_image_measure (const char *path, int *width, int *height)
{
  g_autoptr (GBytes) bytes = rp_file_read (path, MAX_FILE_SIZE, NULL);
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  Gate gate = { .max_pixels = 0 };

  rp_av_init ();
  if (bytes != NULL)
    decode (bytes, &gate, frame, NULL);

  *width = gate.width;
  *height = gate.height;
  return is_too_large (&gate);
}

gboolean
rp_image_load (const char *path, int max_side, RpPicture *picture, int *width, int *height,
               GError **error)
{
  g_autoptr (GBytes) bytes = rp_file_read (path, MAX_FILE_SIZE, error);
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  struct SwsContext *scaler = NULL;
  gboolean is_converted;

  rp_av_init ();
  if (bytes == NULL || !decode (bytes, &(Gate){ .max_pixels = RP_IMAGE_MAX_PIXELS }, frame, error))
    return FALSE;

  *width = frame->width;
  *height = frame->height;
  *picture = rp_picture_allocate (MIN (*width, max_side), MIN (*height, max_side));
  is_converted = rp_av_frame_to_picture (frame, &scaler, picture);
  sws_freeContext (scaler);
  if (is_converted)
    return TRUE;

  g_clear_pointer (&picture->pixels, g_free);
  return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED, _ ("It cannot be decoded"));
}
