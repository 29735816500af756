#include "media/rp-gif-private.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/intreadwrite.h>

#define STRETCH_SECONDS 2
#define STRETCH_BYTES (64 << 20)

/* The sizes of a GIF's blocks. A frame starts with its controls, and then its descriptor. */
#define PALETTE_SIZE 768
#define HEADER_SIZE (13 + PALETTE_SIZE)
#define FRAME_START_SIZE (8 + 10)
/* In the descriptor's last byte: a palette follows, and has 256 colours. */
#define HAS_PALETTE 0x80
#define IS_FULL_PALETTE 0x07

/* An ordered dither is the same from frame to frame, so what stands still costs nothing. */
#define FILTERS                                                                                    \
  "buffer=video_size=%dx%d:pix_fmt=bgra:time_base=1/100:pixel_aspect=1/1,split[all][later];"       \
  "[all]palettegen[palette];"                                                                      \
  "[later][palette]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle,buffersink@out"

struct _RpGif
{
  RpVideoSpec spec;
  RpGifWriteFunc write;
  gpointer user_data;
  gint64 stretch_length;
  gint64 n_added;
  gint64 n_written;
  AVFilterGraph *graph; /* holds the stretch; NULL between two */
};

RpGif *
rp_gif_new (const RpVideoSpec *spec, RpGifWriteFunc write, gpointer user_data)
{
  gint64 length = MIN (STRETCH_SECONDS * spec->fps_n / spec->fps_d,
                       STRETCH_BYTES / ((gint64) 4 * spec->width * spec->height));
  RpGif self = { *spec, write, user_data, .stretch_length = MAX (length, 1) };

  return g_memdup2 (&self, sizeof self);
}

void
rp_gif_free (RpGif *self)
{
  avfilter_graph_free (&self->graph);
  g_free (self);
}

/* Rounding the times, and not the delays, keeps the errors from adding up. */
static gint64
get_time (const RpGif *self, gint64 number)
{
  return av_rescale_q (number, (AVRational){ self->spec.fps_d, self->spec.fps_n },
                       RP_GIF_TIME_BASE);
}

static int
begin_stretch (RpGif *self)
{
  g_autofree char *filters = g_strdup_printf (FILTERS, self->spec.width, self->spec.height);
  AVFilterInOut *inputs = NULL, *outputs = NULL;
  int result;

  self->graph = avfilter_graph_alloc ();
  self->graph->nb_threads = 1;
  result = avfilter_graph_parse2 (self->graph, filters, &inputs, &outputs);
  return result < 0 ? result : avfilter_graph_config (self->graph, NULL);
}

/* Each stretch's encoder takes itself for the file's first, and puts its palette in a header. After
 * the first stretch, that header must go, and every frame must carry the palette itself. */
static int
make_palette_local (AVPacket *packet, const guint32 *palette, gboolean has_header)
{
  guint8 *flags, *colours;
  int result;

  if (has_header)
    {
      packet->size -= HEADER_SIZE;
      memmove (packet->data, packet->data + HEADER_SIZE, packet->size);
    }

  if (packet->data[FRAME_START_SIZE - 1] & HAS_PALETTE)
    return 0;
  if ((result = av_grow_packet (packet, PALETTE_SIZE)) < 0)
    return result;

  flags = packet->data + FRAME_START_SIZE - 1;
  colours = flags + 1;
  *flags |= HAS_PALETTE | IS_FULL_PALETTE;
  memmove (colours + PALETTE_SIZE, colours, packet->size - FRAME_START_SIZE - PALETTE_SIZE);
  for (gssize i = 0; i < AVPALETTE_COUNT; i++)
    AV_WB24 (colours + 3 * i, palette[i]);
  return 0;
}

static int
encode (RpGif *self, AVCodecContext *encoder, AVFrame *frame)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  int result;

  if ((result = avcodec_send_frame (encoder, frame)) < 0
      || (result = avcodec_receive_packet (encoder, packet)) < 0)
    return result;

  if (self->n_written >= self->stretch_length
      && (result = make_palette_local (packet, (gconstpointer) frame->data[1],
                                       self->n_written % self->stretch_length == 0))
           < 0)
    return result;

  packet->pts = packet->dts = get_time (self, self->n_written++);
  packet->duration = get_time (self, self->n_written) - packet->pts;
  return self->write (packet, self->user_data);
}

/* FFmpeg's encoder leaves out what has not changed only while it has its first palette. So each
 * stretch gets an encoder of its own. */
static int
end_stretch (RpGif *self)
{
  const AVCodec *codec = avcodec_find_encoder (AV_CODEC_ID_GIF);
  AVFilterContext *sink = avfilter_graph_get_filter (self->graph, "buffersink@out");
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  AVCodecContext *encoder;
  int result;

  if (codec == NULL)
    return AVERROR_ENCODER_NOT_FOUND;

  encoder = avcodec_alloc_context3 (codec);
  encoder->width = self->spec.width;
  encoder->height = self->spec.height;
  encoder->pix_fmt = AV_PIX_FMT_PAL8;
  encoder->time_base = RP_GIF_TIME_BASE;
  if ((result = avcodec_open2 (encoder, codec, NULL)) >= 0)
    result = av_buffersrc_add_frame (self->graph->filters[0], NULL);

  while (result >= 0 && (result = av_buffersink_get_frame (sink, frame)) >= 0)
    {
      result = encode (self, encoder, frame);
      av_frame_unref (frame);
    }

  avcodec_free_context (&encoder);
  avfilter_graph_free (&self->graph);
  return result == AVERROR_EOF ? 0 : result;
}

int
rp_gif_add (RpGif *self, GstBuffer *picture)
{
  g_autoptr (AVFrame) frame = av_frame_alloc ();
  int row_size = 4 * self->spec.width, result;

  frame->format = AV_PIX_FMT_BGRA;
  frame->width = self->spec.width;
  frame->height = self->spec.height;
  frame->pts = get_time (self, self->n_added++);
  if ((result = av_frame_get_buffer (frame, 0)) < 0
      || (self->graph == NULL && (result = begin_stretch (self)) < 0))
    return result;

  for (gssize y = 0; y < frame->height; y++)
    gst_buffer_extract (picture, y * row_size, frame->data[0] + y * frame->linesize[0], row_size);

  result = av_buffersrc_add_frame (self->graph->filters[0], frame);
  return result >= 0 && self->n_added % self->stretch_length == 0 ? end_stretch (self) : result;
}

int
rp_gif_finish (RpGif *self)
{
  return self->graph != NULL ? end_stretch (self) : 0;
}
