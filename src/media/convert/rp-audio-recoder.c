#include "media/convert/rp-recoder-private.h"

#include <glib/gi18n.h>
#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
#include <math.h>

#define BITS_PER_CHANNEL 96000
#define OPUS_RATE 48000
#define PCM_FRAME_SIZE 1024
/* Sound that is further than this from its time is put in place. */
#define GAP_SECONDS 0.02
/* The times of ASF and RealMedia are rough. So are those that FFmpeg works out from the first
 * sample rate, once that has changed. */
#define ROUGH_GAP_SECONDS 0.3
/* A longer gap is a damaged time, not a silence. */
#define MAX_GAP_SECONDS 3600
/* A briefer change of the layout is a damaged frame. */
#define LEAST_CHANGE_SECONDS 0.25

#define BACK_PAIR (AV_CH_BACK_LEFT | AV_CH_BACK_RIGHT)
#define SIDE_PAIR (AV_CH_SIDE_LEFT | AV_CH_SIDE_RIGHT)

typedef struct
{
  guint64 channels;
  int rate;
  enum AVSampleFormat format;
} Kind;

typedef struct
{
  RpRecoder recoder;
  Kind planned;
  Kind current; /* what the converter takes */
  double current_seconds;
  int first_rate;
  SwrContext *converter;
  AVAudioFifo *fifo;
  gboolean has_started;
  gboolean is_at_seam; /* no sound of this part has been kept yet */
  gint64 position;     /* of the first sample in the FIFO */
  gint64 slip;         /* samples of gaps that were not filled */
} AudioRecoder;

/* The layouts that each codec has a standard number for, from the smallest. Players put the
 * channels of any other in the wrong speakers. */
static const guint64 aac_layouts[] = {
  AV_CH_LAYOUT_MONO,         AV_CH_LAYOUT_STEREO,       AV_CH_LAYOUT_SURROUND, AV_CH_LAYOUT_4POINT0,
  AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK, AV_CH_LAYOUT_7POINT1,
};
static const guint64 opus_layouts[] = {
  AV_CH_LAYOUT_MONO,         AV_CH_LAYOUT_STEREO,       AV_CH_LAYOUT_SURROUND, AV_CH_LAYOUT_QUAD,
  AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK, AV_CH_LAYOUT_6POINT1,  AV_CH_LAYOUT_7POINT1,
};

/* Channels without names are taken for the usual layout of that many. */
static guint64
get_channels (const AVChannelLayout *layout)
{
  AVChannelLayout usual;

  if (layout->order == AV_CHANNEL_ORDER_NATIVE && layout->nb_channels > 1)
    return layout->u.mask;

  av_channel_layout_default (&usual, layout->nb_channels);
  return usual.order == AV_CHANNEL_ORDER_NATIVE
           ? usual.u.mask
           : (G_GUINT64_CONSTANT (1) << MIN (layout->nb_channels, 63)) - 1;
}

/* A lone pair of surround channels is called side by some formats and back by others. */
static gboolean
holds (guint64 layout, guint64 channels)
{
  guint64 surround = channels & (BACK_PAIR | SIDE_PAIR);

  if ((surround == BACK_PAIR || surround == SIDE_PAIR) && (layout & (BACK_PAIR | SIDE_PAIR)) != 0)
    channels &= ~surround;

  return (channels & ~layout) == 0;
}

static guint64
choose_layout (guint64 channels, const guint64 *layouts, guint n_layouts)
{
  for (guint i = 0; i < n_layouts; i++)
    if (holds (layouts[i], channels))
      return layouts[i];

  return channels == AV_CH_LAYOUT_STEREO_DOWNMIX ? AV_CH_LAYOUT_STEREO : layouts[n_layouts - 1];
}

static int
choose_aac_rate (int rate)
{
  static const int rates[] = { 16000, 22050, 24000, 32000, 44100, 48000, 88200, 96000 };
  guint i = 0;

  while (rates[i] < rate && i + 1 < G_N_ELEMENTS (rates))
    i++;

  return rates[i];
}

/* PCM that only needs its gaps filled or its channels named loses nothing. */
static const char *
choose_encoder (const AudioRecoder *self)
{
  const RpCarrier *carrier = &self->recoder.carrier;
  enum AVCodecID codec = carrier->from->codecpar->codec_id;

  if (carrier->sink->format == RP_VIDEO_WEBM)
    return "libopus";
  if (rp_codec_is_pcm (codec) && rp_video_format_accepts (carrier->sink->format, carrier->from))
    return avcodec_get_name (codec);
  if ((rp_codec_is_pcm (codec) || codec == AV_CODEC_ID_FLAC)
      && carrier->sink->format == RP_VIDEO_MKV && av_popcount64 (self->planned.channels) <= 8)
    return "flac";

  return "aac";
}

static void
configure_encoder (AudioRecoder *self)
{
  AVCodecContext *encoder = self->recoder.encoder;
  Kind kind = self->planned;

  if (encoder->codec_id == AV_CODEC_ID_OPUS)
    kind = (Kind){ choose_layout (kind.channels, opus_layouts, G_N_ELEMENTS (opus_layouts)),
                   OPUS_RATE, AV_SAMPLE_FMT_FLT };
  else if (encoder->codec_id == AV_CODEC_ID_AAC)
    kind = (Kind){ choose_layout (kind.channels, aac_layouts, G_N_ELEMENTS (aac_layouts)),
                   choose_aac_rate (kind.rate), AV_SAMPLE_FMT_FLTP };
  else if (encoder->codec_id == AV_CODEC_ID_FLAC && kind.format != AV_SAMPLE_FMT_S16)
    kind.format = AV_SAMPLE_FMT_S32;

  av_channel_layout_from_mask (&encoder->ch_layout, kind.channels);
  encoder->sample_fmt = kind.format;
  encoder->sample_rate = kind.rate;
  encoder->time_base = (AVRational){ 1, kind.rate };
  encoder->bit_rate = (gint64) BITS_PER_CHANNEL * encoder->ch_layout.nb_channels;
}

static gboolean
open_recoder (RpCarrier *carrier, GError **error)
{
  AudioRecoder *self = (AudioRecoder *) carrier;
  RpRecoder *recoder = &self->recoder;
  const AVCodecParameters *from = carrier->from->codecpar;

  if (!rp_recoder_open_decoder (recoder, error))
    return FALSE;

  self->planned = (Kind){
    carrier->plan->channels != 0 ? carrier->plan->channels : get_channels (&from->ch_layout),
    MAX (carrier->plan->sample_rate, from->sample_rate),
    recoder->decoder->sample_fmt,
  };
  self->first_rate = from->sample_rate;
  if (!rp_recoder_create_encoder (recoder, choose_encoder (self), error))
    return FALSE;

  /* With its default mapping, FFmpeg's Opus encoder puts some layouts in the wrong order. */
  configure_encoder (self);
  if (!rp_recoder_start_encoder (
        recoder, recoder->encoder->ch_layout.nb_channels > 2 ? "mapping_family=1" : "", error))
    return FALSE;

  self->fifo = av_audio_fifo_alloc (recoder->encoder->sample_fmt,
                                    recoder->encoder->ch_layout.nb_channels, PCM_FRAME_SIZE);
  return TRUE;
}

/* Of the encoder's kind, and silent. */
static AVFrame *
create_frame (const AudioRecoder *self, int n_samples, GError **error)
{
  const AVCodecContext *encoder = self->recoder.encoder;
  g_autoptr (AVFrame) frame = av_frame_alloc ();

  frame->format = encoder->sample_fmt;
  frame->sample_rate = encoder->sample_rate;
  frame->ch_layout = encoder->ch_layout;
  frame->nb_samples = n_samples;
  if (!rp_check_encoding (av_frame_get_buffer (frame, 0), error))
    return NULL;

  av_samples_set_silence (frame->extended_data, 0, n_samples, frame->ch_layout.nb_channels,
                          frame->format);
  return g_steal_pointer (&frame);
}

static gboolean
encode_fifo (AudioRecoder *self, gboolean is_end, GError **error)
{
  int size =
    self->recoder.encoder->frame_size > 0 ? self->recoder.encoder->frame_size : PCM_FRAME_SIZE;

  while (av_audio_fifo_size (self->fifo) >= (is_end ? 1 : size))
    {
      g_autoptr (AVFrame) frame =
        create_frame (self, MIN (size, av_audio_fifo_size (self->fifo)), error);

      if (frame == NULL)
        return FALSE;

      av_audio_fifo_read (self->fifo, (void **) frame->extended_data, frame->nb_samples);
      frame->pts = self->position;
      self->position += frame->nb_samples;
      if (!rp_recoder_encode (&self->recoder, frame, error))
        return FALSE;
    }

  return TRUE;
}

/* How many more samples would reach that time of the result. */
static double
count_until (const AudioRecoder *self, double time)
{
  return fmax (round (time * self->recoder.encoder->sample_rate) - (double) self->position
                 - av_audio_fifo_size (self->fifo),
               0);
}

static gboolean
append (AudioRecoder *self, const AVFrame *frame, int n_samples, GError **error)
{
  n_samples = (int) fmin (n_samples, count_until (self, self->recoder.carrier.span.to));
  return rp_check_encoding (
           av_audio_fifo_write (self->fifo, (void **) frame->extended_data, n_samples), error)
         && encode_fifo (self, FALSE, error);
}

/* A NULL frame takes out what the converter still holds, and ends it. */
static gboolean
convert (AudioRecoder *self, const AVFrame *frame, GError **error)
{
  int n_in = frame != NULL ? frame->nb_samples : 0, n_out;
  g_autoptr (AVFrame) converted = NULL;

  if (self->converter == NULL)
    return TRUE;

  converted = create_frame (self, MAX (swr_get_out_samples (self->converter, n_in), 1), error);
  if (converted == NULL)
    return FALSE;

  n_out = swr_convert (self->converter, converted->extended_data, converted->nb_samples,
                       frame != NULL ? (const guint8 **) frame->extended_data : NULL, n_in);
  if (frame == NULL)
    swr_free (&self->converter);

  return rp_check_decoding (n_out, error) && append (self, converted, n_out, error);
}

static gboolean
append_silence (AudioRecoder *self, gint64 n_samples, GError **error)
{
  g_autoptr (AVFrame) silence = create_frame (self, PCM_FRAME_SIZE, error);

  for (; silence != NULL && n_samples > 0; n_samples -= PCM_FRAME_SIZE)
    if (g_cancellable_set_error_if_cancelled (self->recoder.carrier.cancellable, error)
        || !append (self, silence, (int) MIN (n_samples, PCM_FRAME_SIZE), error))
      return FALSE;

  return silence != NULL;
}

static gboolean
open_converter (AudioRecoder *self, GError **error)
{
  AVCodecContext *encoder = self->recoder.encoder;
  AVChannelLayout layout;

  av_channel_layout_from_mask (&layout, self->current.channels);
  return rp_check_decoding (swr_alloc_set_opts2 (&self->converter, &encoder->ch_layout,
                                                 encoder->sample_fmt, encoder->sample_rate, &layout,
                                                 self->current.format, self->current.rate, 0, NULL),
                            error)
         && rp_check_decoding (swr_init (self->converter), error);
}

static void
note_kind (AudioRecoder *self)
{
  const RpCarrier *carrier = &self->recoder.carrier;
  const AVCodecContext *encoder = self->recoder.encoder;
  char from[128], to[128];
  AVChannelLayout layout;

  av_channel_layout_from_mask (&layout, self->current.channels);
  av_channel_layout_describe (&layout, from, sizeof from);
  av_channel_layout_describe (&encoder->ch_layout, to, sizeof to);

  if (!holds (encoder->ch_layout.u.mask, layout.u.mask)
      || layout.nb_channels != encoder->ch_layout.nb_channels)
    rp_notes_add (carrier->notes, _ ("Remixed the %s sound of stream %d to %s"), from,
                  carrier->from->index, to);
  if (self->current.rate != encoder->sample_rate)
    rp_notes_add (carrier->notes, _ ("Resampled stream %d from %d Hz to %d Hz"),
                  carrier->from->index, self->current.rate, encoder->sample_rate);
}

/* The result has one layout and rate throughout, which should be the fullest of the source. */
static gboolean
check_plan (AudioRecoder *self, GError **error)
{
  RpCarrierPlan *plan = self->recoder.carrier.plan;
  const AVCodecContext *encoder = self->recoder.encoder;
  const Kind *current = &self->current;
  gboolean is_wider = av_popcount64 (current->channels) > av_popcount64 (self->planned.channels);

  if (self->current_seconds < LEAST_CHANGE_SECONDS
      || (!is_wider
          && (current->rate <= self->planned.rate || encoder->codec_id == AV_CODEC_ID_OPUS)))
    return TRUE;

  plan->channels = is_wider ? current->channels : self->planned.channels;
  plan->sample_rate = MAX (current->rate, self->planned.rate);
  return rp_start_over (error);
}

static gboolean
follow_kind (AudioRecoder *self, const AVFrame *frame, GError **error)
{
  Kind kind = { get_channels (&frame->ch_layout), frame->sample_rate, frame->format };

  if (av_popcount64 (kind.channels) != frame->ch_layout.nb_channels)
    return rp_check_decoding (AVERROR_INVALIDDATA, error);

  if (memcmp (&kind, &self->current, sizeof kind) != 0)
    {
      self->current = kind;
      self->current_seconds = 0;
      note_kind (self);
      if (!convert (self, NULL, error))
        return FALSE;
    }

  self->current_seconds += (double) frame->nb_samples / frame->sample_rate;
  return check_plan (self, error);
}

/* How many samples later the frame belongs than it would come; 0 if that is too little to hear. */
static gint64
measure_gap (AudioRecoder *self, const AVFrame *frame)
{
  const RpCarrier *carrier = &self->recoder.carrier;
  int rate = self->recoder.encoder->sample_rate;
  gboolean is_rough = rp_av_input_is (carrier->source->input, "asf,rm")
                      || (frame->sample_rate != self->first_rate && self->converter != NULL);
  gint64 time, gap;

  if (frame->pts == AV_NOPTS_VALUE)
    return 0;

  time = av_rescale_q (frame->pts, carrier->time_base, (AVRational){ 1, rate });
  if (!self->has_started)
    self->position = time;

  gap = av_sat_sub64 (av_sat_sub64 (time, self->slip),
                      self->position + av_audio_fifo_size (self->fifo)
                        + (self->converter != NULL ? swr_get_delay (self->converter, rate) : 0));
  if (fabs ((double) gap) > (double) MAX_GAP_SECONDS * rate)
    {
      rp_carrier_report_damage (carrier, (double) self->position / rate);
      self->slip = av_sat_add64 (self->slip, gap);
      return 0;
    }

  return self->is_at_seam
             || fabs ((double) gap) > (is_rough ? ROUGH_GAP_SECONDS : GAP_SECONDS) * rate
           ? gap
           : 0;
}

/* A gap becomes silence and an overlap is dropped, so that the sound stays with the picture. */
static gboolean
take_frame (RpRecoder *recoder, AVFrame *frame, GError **error)
{
  AudioRecoder *self = (AudioRecoder *) recoder;
  gint64 gap;

  if (!follow_kind (self, frame, error))
    return FALSE;

  gap = measure_gap (self, frame);
  self->has_started = TRUE;
  if (-gap >= av_rescale (frame->nb_samples, recoder->encoder->sample_rate, frame->sample_rate))
    return TRUE;

  self->is_at_seam = FALSE;
  if ((gap > 0 && (!convert (self, NULL, error) || !append_silence (self, gap, error)))
      || (self->converter == NULL && !open_converter (self, error)))
    return FALSE;

  if (gap < 0)
    swr_drop_output (self->converter, (int) -gap);
  return convert (self, frame, error);
}

static gboolean
enter (RpCarrier *carrier, GError **error)
{
  AudioRecoder *self = (AudioRecoder *) carrier;

  self->has_started = self->is_at_seam = TRUE;
  self->slip = 0;
  self->current = (Kind){ 0 };
  self->recoder.time = -INFINITY;
  avcodec_free_context (&self->recoder.decoder);
  if (carrier->from == NULL)
    return TRUE;

  self->first_rate = carrier->from->codecpar->sample_rate;
  return rp_recoder_open_decoder (&self->recoder, error);
}

gboolean
rp_audio_recoder_fill (RpCarrier *carrier, double time, GError **error)
{
  AudioRecoder *self = (AudioRecoder *) carrier;

  return append_silence (self, (gint64) count_until (self, fmin (time, carrier->span.to)), error);
}

static gboolean
drain_decoder (AudioRecoder *self, GError **error)
{
  gboolean success =
    self->recoder.decoder == NULL || rp_recoder_decode (&self->recoder, NULL, take_frame, error);

  avcodec_free_context (&self->recoder.decoder);
  return success && convert (self, NULL, error);
}

static gboolean
leave (RpCarrier *carrier, GError **error)
{
  return drain_decoder ((AudioRecoder *) carrier, error)
         && rp_audio_recoder_fill (carrier, carrier->span.to, error);
}

static gboolean
push (RpCarrier *carrier, AVPacket *packet, GError **error)
{
  AudioRecoder *self = (AudioRecoder *) carrier;

  if (packet != NULL)
    return rp_recoder_decode (&self->recoder, packet, take_frame, error);

  return drain_decoder (self, error) && encode_fifo (self, TRUE, error)
         && rp_recoder_encode (&self->recoder, NULL, error);
}

static void
clear (RpCarrier *carrier)
{
  AudioRecoder *self = (AudioRecoder *) carrier;

  swr_free (&self->converter);
  g_clear_pointer (&self->fifo, av_audio_fifo_free);
  rp_recoder_clear (carrier);
}

const RpCarrierClass rp_audio_recoder_class = {
  sizeof (AudioRecoder), open_recoder, push, clear, enter, leave
};
