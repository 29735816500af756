#include "media/cut/rp-splicer-private.h"

#include <libavutil/opt.h>

#include "media/convert/rp-video-recoder-private.h"
#include "media/cut/rp-blend-private.h"

/* What is encoded lies beside untouched frames, and should not be told from them. */
#define H264_OPTIONS "crf=16:preset=veryfast:x264-params=sps-id=%d"
#define VP9_OPTIONS "crf=18:cpu-used=4:row-mt=1"
/* x264's B-frames need this depth. */
#define PYRAMID_DEPTH 2
#define MAX_B_FRAMES 3
#define PROFILE_MASK 0xff

typedef struct
{
  RpVideoRecoder video;
  const RpSplicePlan *plan;
  const RpMontage *montage;
  int width; /* of the result, as it is stored */
  int height;
  AVRational aspect;

  /* These are set if anything is copied. */
  GArray *times; /* of gint64: those of the result's frames so far, in the order of showing */
  guint n_written;
  RpBitstream *own_bitstream; /* of what we encode, if that is H.264 */
  RpParameterSets *own_sets;

  /* The piece. */
  guint n_entered;
  const RpSplice *splice;
  RpBitstream *bitstream;
  guint n_packets;
  guint n_decoded;
  guint first_frame; /* these two bound the stretch that is being encoded */
  guint end_frame;   /* 0 outside one */
  guint next_frame;
} Splicer;

static gboolean
is_h264 (const Splicer *self)
{
  return self->plan->model->codec->codec_id == AV_CODEC_ID_H264;
}

static gint64
to_ticks (const Splicer *self, double seconds)
{
  return llround (seconds / av_q2d (self->plan->time_base));
}

/* From the survey's clock to the result's. */
static gint64
move_time (const Splicer *self, gint64 time)
{
  const RpSurvey *survey = self->splice->survey;

  if (time == AV_NOPTS_VALUE)
    return time;

  return av_sat_add64 (av_rescale_q (time, survey->time_base, self->plan->time_base),
                       to_ticks (self, self->video.recoder.carrier.span.from)
                         - to_ticks (self, survey->span.from));
}

/* A piece may start while its first frame is already on show. */
static gint64
start_inside (const Splicer *self, gint64 time)
{
  return MAX (time, to_ticks (self, self->video.recoder.carrier.span.from));
}

static gint64
get_frame_time (const Splicer *self, guint frame)
{
  return move_time (self, RP_SURVEY_TIME (self->splice->survey, frame));
}

/* Each packet is decoded as many frames before its turn as the deepest part needs, so that the
 * times of decoding rise across every seam. */
static gboolean
write_packet (Splicer *self, AVPacket *packet, GError **error)
{
  RpCarrier *carrier = &self->video.recoder.carrier;
  gint64 turn = (gint64) MIN (self->n_written, self->times->len - 1) - self->plan->depth;

  self->n_written++;
  packet->dts =
    g_array_index (self->times, gint64, MAX (turn, 0)) + MIN (turn, 0) * self->video.period;
  return packet->size == 0
         || rp_sink_write (carrier->sink, carrier->to, packet, carrier->time_base, error);
}

/* The sets are in the header, but some players read only the first that it lists. */
static gboolean
write_encoded (RpRecoder *recoder, AVPacket *packet, GError **error)
{
  Splicer *self = (Splicer *) recoder;

  return (!is_h264 (self)
          || rp_check_encoding (
            rp_h264_rewrite_packet (self->own_bitstream, packet,
                                    packet->flags & AV_PKT_FLAG_KEY ? self->own_sets : NULL),
            error))
         && write_packet (self, packet, error);
}

static gboolean
copy_packet (Splicer *self, guint index, AVPacket *packet, GError **error)
{
  RpCarrier *carrier = &self->video.recoder.carrier;
  const RpSplice *splice = self->splice;
  const RpSurvey *survey = splice->survey;
  gint64 time =
    start_inside (self, get_frame_time (self, splice->n_head + index - splice->body_first));

  g_array_append_val (self->times, time);
  packet->pts = start_inside (self, move_time (self, RP_SURVEY_PACKET (survey, index).time));
  packet->duration = MIN (packet->duration, to_ticks (self, carrier->span.to) - packet->pts);
  av_packet_free_side_data (packet);

  if (!rp_bitstream_is_whole (self->bitstream, packet))
    rp_carrier_report_damage (carrier, (double) packet->pts * av_q2d (carrier->time_base));
  rp_bitstream_remove_private (self->bitstream, packet, carrier->notes);

  return (!is_h264 (self)
          || rp_check_encoding (
            rp_h264_rewrite_packet (
              self->bitstream, packet,
              index == splice->body_first && self->n_written > 0 ? survey->sets : NULL),
            error))
         && write_packet (self, packet, error);
}

/* An encoder that has been drained cannot go on, so each encoded stretch has its own. */
static gboolean
open_matching_encoder (Splicer *self, GError **error)
{
  RpVideoRecoder *video = &self->video;
  const AVCodecParameters *model = self->plan->model->codec;
  g_autofree char *options =
    is_h264 (self) ? g_strdup_printf (H264_OPTIONS, rp_parameter_sets_find_free (self->plan->sets))
                   : g_strdup (VP9_OPTIONS);
  AVCodecContext *encoder;

  if (!rp_recoder_create_encoder (&video->recoder, self->plan->encoder, error))
    return FALSE;

  encoder = video->recoder.encoder;
  rp_video_recoder_configure (video, model->color_primaries, model->color_trc);
  encoder->width = self->width;
  encoder->height = self->height;
  encoder->sample_aspect_ratio = self->aspect;
  encoder->chroma_sample_location = model->chroma_location;
  encoder->max_b_frames = self->plan->depth >= PYRAMID_DEPTH ? MAX_B_FRAMES : 0;
  if (model->profile >= 0)
    encoder->profile = model->profile & PROFILE_MASK;

  av_set_options_string (encoder, options, "=", ":");
  return rp_check_encoding (avcodec_open2 (encoder, NULL, NULL), error);
}

static gboolean
read_own_sets (Splicer *self)
{
  AVCodecParameters *codec = avcodec_parameters_alloc ();
  gboolean success = avcodec_parameters_from_context (codec, self->video.recoder.encoder) >= 0
                     && rp_parameter_sets_read_header (self->own_sets, codec);

  self->own_bitstream = rp_bitstream_new (codec);
  avcodec_parameters_free (&codec);
  return success;
}

static gboolean
open_for_copying (Splicer *self, GError **error)
{
  RpVideoRecoder *video = &self->video;
  RpCarrier *carrier = &video->recoder.carrier;
  const RpSurvey *model = self->plan->model;
  g_autoptr (GPtrArray) sets = rp_parameter_sets_new ();

  if (!rp_copier_copy_setup (carrier, error))
    return FALSE;

  self->times = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->own_sets = rp_parameter_sets_new ();
  self->width = model->codec->width;
  self->height = model->codec->height;
  self->aspect = model->aspect;
  video->recoder.write = write_encoded;
  video->last_time = AV_NOPTS_VALUE;
  video->kind = (RpPictureKind){ .width = self->width,
                                 .height = self->height,
                                 .aspect = self->aspect,
                                 .format = model->codec->format,
                                 .space = model->codec->color_space,
                                 .is_full_range = model->codec->color_range == AVCOL_RANGE_JPEG,
                                 .time_base = carrier->time_base };
  rp_video_recoder_choose_rate (video, FALSE);

  rp_parameter_sets_merge (sets, self->plan->sets);
  if (self->plan->n_encoded > 0
      && (!open_matching_encoder (self, NULL)
          || (is_h264 (self)
              && !(read_own_sets (self) && rp_parameter_sets_merge (sets, self->own_sets)))))
    {
      carrier->plan->must_encode = TRUE;
      return rp_start_over (error);
    }

  if (is_h264 (self))
    rp_parameter_sets_write_header (sets, carrier->to->codecpar);
  return TRUE;
}

static gboolean
touch_up (RpVideoRecoder *video, AVFrame *frame, GError **error)
{
  Splicer *self = (Splicer *) video;
  const RpMontage *montage = self->montage;
  double time = (double) frame->pts * av_q2d (video->kind.time_base) - video->recoder.carrier.shift
                - self->splice->survey->origin;
  const RpPicture *layer =
    montage->paint != NULL ? montage->paint (montage->paint_data, time, frame->width, frame->height,
                                             self->aspect.num > 0 ? av_q2d (self->aspect) : 1)
                           : NULL;

  if (self->times != NULL)
    g_array_append_val (self->times, frame->pts);

  return layer == NULL
         || rp_check_encoding (rp_av_frame_blend (frame, video->recoder.encoder, layer), error);
}

static gboolean
open_splicer (RpCarrier *carrier, GError **error)
{
  Splicer *self = (Splicer *) carrier;
  const RpSplicerSetup *setup = carrier->setup;

  self->plan = setup->plan;
  self->montage = setup->montage;
  self->video.touch_up = touch_up;
  carrier->to->avg_frame_rate = self->plan->rate;
  if (self->plan->n_copied > 0)
    return open_for_copying (self, error);
  if (!rp_video_recoder_class.open (carrier, error))
    return FALSE;

  self->width = self->video.recoder.encoder->width;
  self->height = self->video.recoder.encoder->height;
  self->aspect = self->video.recoder.encoder->sample_aspect_ratio;
  return TRUE;
}

/* A result whose frames are copied keeps their turn. Otherwise each piece is turned upright. */
static void
turn_kind (Splicer *self)
{
  RpPictureKind *kind = &self->video.kind;
  gboolean is_sideways;

  kind->turn =
    self->times != NULL && self->plan->model->turn != NULL ? NULL : self->splice->survey->turn;
  is_sideways = rp_turn_is_sideways (kind->turn);
  kind->width = is_sideways ? self->height : self->width;
  kind->height = is_sideways ? self->width : self->height;
  kind->aspect = is_sideways && self->aspect.num > 0 ? av_inv_q (self->aspect) : self->aspect;
}

static gboolean
enter (RpCarrier *carrier, GError **error)
{
  Splicer *self = (Splicer *) carrier;

  self->splice = &g_array_index (self->plan->splices, RpSplice, self->n_entered++);
  self->n_packets = 0;
  g_clear_pointer (&self->bitstream, rp_bitstream_free);
  self->bitstream = rp_bitstream_new (carrier->from->codecpar);
  turn_kind (self);
  return TRUE;
}

static gboolean
start_stretch (Splicer *self, guint first_frame, guint end_frame, GError **error)
{
  self->first_frame = self->next_frame = first_frame;
  self->video.recoder.time = -INFINITY;
  self->end_frame = end_frame;
  self->n_decoded = 0;
  return rp_recoder_open_decoder (&self->video.recoder, error);
}

static void
report_loss (Splicer *self)
{
  const RpCarrier *carrier = &self->video.recoder.carrier;

  rp_carrier_report_damage (carrier, (double) get_frame_time (self, self->next_frame)
                                       * av_q2d (carrier->time_base));
}

/* Frames around the stretch are decoded only because it refers to them. */
static gboolean
take_frame (RpRecoder *recoder, AVFrame *frame, GError **error)
{
  Splicer *self = (Splicer *) recoder;
  const RpSurvey *survey = self->splice->survey;
  gboolean is_timed = !survey->is_untimed && frame->pts != AV_NOPTS_VALUE;
  guint place = self->next_frame;

  if (survey->is_untimed ? self->n_decoded++ < survey->n_before
                         : is_timed && frame->pts < get_frame_time (self, self->first_frame))
    return TRUE;

  while (is_timed && place < self->end_frame && get_frame_time (self, place) < frame->pts)
    place++;
  if (place >= self->end_frame)
    return TRUE;

  if (place > self->next_frame)
    report_loss (self);
  self->next_frame = place + 1;
  frame->pts = start_inside (self, get_frame_time (self, place));
  return (recoder->encoder != NULL || open_matching_encoder (self, error))
         && rp_video_recoder_take_frame (recoder, frame, error);
}

static gboolean
end_stretch (Splicer *self, GError **error)
{
  RpRecoder *recoder = &self->video.recoder;

  if (self->end_frame == 0)
    return TRUE;
  if (!rp_recoder_decode (recoder, NULL, take_frame, error))
    return FALSE;

  if (self->next_frame < self->end_frame)
    report_loss (self);
  self->end_frame = 0;
  return rp_video_recoder_drain_filter (&self->video, error);
}

static gboolean
drain_encoder (Splicer *self, GError **error)
{
  RpRecoder *recoder = &self->video.recoder;
  gboolean success =
    recoder->encoder == NULL || recoder->packet == NULL || rp_recoder_encode (recoder, NULL, error);

  avcodec_free_context (&recoder->encoder);
  return success;
}

static gboolean
push (RpCarrier *carrier, AVPacket *packet, GError **error)
{
  Splicer *self = (Splicer *) carrier;
  const RpSplice *splice = self->splice;
  const RpSurvey *survey = splice->survey;
  guint index = self->n_packets++, tail_first = splice->n_head + splice->n_body;

  if (packet == NULL)
    return drain_encoder (self, error);
  if (index < survey->first_needed || index >= survey->end_needed)
    return TRUE;

  packet->pts = move_time (self, packet->pts);
  packet->dts = move_time (self, packet->dts);
  packet->duration = av_rescale_q (packet->duration, survey->time_base, carrier->time_base);

  if (index == survey->first_needed && splice->n_head > 0
      && !start_stretch (self, 0, splice->n_head, error))
    return FALSE;
  if (index == splice->body_first && splice->n_body > 0
      && !(end_stretch (self, error) && drain_encoder (self, error)))
    return FALSE;
  if (index == splice->tail_entry && tail_first < survey->times->len
      && !start_stretch (self, tail_first, survey->times->len, error))
    return FALSE;

  return (self->end_frame == 0
          || rp_recoder_decode (&self->video.recoder, packet, take_frame, error))
         && (index < splice->body_first || index >= splice->body_end
             || copy_packet (self, index, packet, error));
}

static gboolean
leave (RpCarrier *carrier, GError **error)
{
  return end_stretch ((Splicer *) carrier, error);
}

gboolean
rp_splicer_is_sated (const RpCarrier *carrier)
{
  const Splicer *self = (const Splicer *) carrier;

  return self->n_packets >= self->splice->survey->end_needed;
}

static void
clear (RpCarrier *carrier)
{
  Splicer *self = (Splicer *) carrier;

  g_clear_pointer (&self->times, g_array_unref);
  g_clear_pointer (&self->own_bitstream, rp_bitstream_free);
  g_clear_pointer (&self->own_sets, g_ptr_array_unref);
  g_clear_pointer (&self->bitstream, rp_bitstream_free);
  rp_video_recoder_class.clear (carrier);
}

const RpCarrierClass rp_splicer_class = {
  sizeof (Splicer), open_splicer, push, clear, enter, leave
};
