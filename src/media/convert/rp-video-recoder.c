#include "media/convert/rp-video-recoder-private.h"

#include <glib/gi18n.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>

/* Fine enough for the fields between the frames. */
#define MIN_TICKS_PER_SECOND 1000
#define MAX_RATE 240
#define USUAL_RATE 60
/* A picture that grows by less than this is not worth starting over. */
#define LEAST_GROWTH 1.2

static gboolean
is_webm (const RpVideoRecoder *self)
{
  return self->recoder.carrier.sink->format == RP_VIDEO_WEBM;
}

/* Puts on the frame what only the container knows of it. */
static void
complete_frame (const RpCarrier *carrier, AVFrame *frame)
{
  const AVCodecParameters *codec = carrier->from->codecpar;
  gboolean marks_frames = codec->codec_id == AV_CODEC_ID_H264
                          || codec->codec_id == AV_CODEC_ID_MPEG2VIDEO
                          || codec->codec_id == AV_CODEC_ID_HEVC;

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 10, 100)
  const guint8 *crop = rp_av_stream_get_side_data (carrier->from, AV_PKT_DATA_FRAME_CROPPING, NULL);

  if (crop != NULL)
    {
      frame->crop_top = AV_RL32 (crop);
      frame->crop_bottom = AV_RL32 (crop + 4);
      frame->crop_left = AV_RL32 (crop + 8);
      frame->crop_right = AV_RL32 (crop + 12);
      av_frame_apply_cropping (frame, AV_FRAME_CROP_UNALIGNED);
    }
#endif

  /* The container's ratio is that of the picture's first size. */
  if (frame->sample_aspect_ratio.num <= 0
      || av_cmp_q (frame->sample_aspect_ratio, codec->sample_aspect_ratio) == 0
      || (frame->width == codec->width && frame->height == codec->height
          && av_cmp_q (carrier->from->sample_aspect_ratio, codec->sample_aspect_ratio) != 0))
    frame->sample_aspect_ratio = av_guess_sample_aspect_ratio (NULL, carrier->from, frame);

  if (frame->colorspace == AVCOL_SPC_UNSPECIFIED)
    frame->colorspace = codec->color_space;
  if (frame->color_range == AVCOL_RANGE_UNSPECIFIED)
    frame->color_range = codec->color_range;
  if (frame->color_primaries == AVCOL_PRI_UNSPECIFIED)
    frame->color_primaries = codec->color_primaries;
  if (frame->color_trc == AVCOL_TRC_UNSPECIFIED)
    frame->color_trc = codec->color_trc;

  if (rp_av_frame_is_rgb (frame))
    frame->colorspace = AVCOL_SPC_RGB;
  else if (frame->colorspace == AVCOL_SPC_RGB || frame->colorspace == AVCOL_SPC_RESERVED)
    frame->colorspace = AVCOL_SPC_UNSPECIFIED;

  if (codec->field_order > AV_FIELD_PROGRESSIVE && !marks_frames
      && !rp_av_frame_is_interlaced (frame))
    rp_av_frame_set_interlaced (frame, codec->field_order == AV_FIELD_TT
                                         || codec->field_order == AV_FIELD_TB);
}

static gboolean
keep_first (RpRecoder *recoder, AVFrame *frame, GError **error)
{
  RpVideoRecoder *self = (RpVideoRecoder *) recoder;

  if (self->first == NULL)
    self->first = av_frame_clone (frame);
  return TRUE;
}

/* The header of the result needs what only a frame tells, such as its HDR mastering data. */
static gboolean
read_first_frame (RpVideoRecoder *self, GError **error)
{
  RpRecoder *recoder = &self->recoder;
  RpCarrier carrier = recoder->carrier;
  g_autoptr (RpAvInput) input = rp_source_reopen_input (carrier.source, error);
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  gboolean success = input != NULL && rp_recoder_open_decoder (recoder, error);

  for (gboolean has_more = TRUE; success && has_more && self->first == NULL;)
    {
      has_more = av_read_frame (input, packet) >= 0;
      success = !g_cancellable_set_error_if_cancelled (carrier.cancellable, error)
                && ((has_more && packet->stream_index != carrier.from->index)
                    || rp_recoder_decode (recoder, has_more ? packet : NULL, keep_first, error));
      av_packet_unref (packet);
    }

  rp_recoder_clear (&recoder->carrier);
  *recoder = (RpRecoder){ .carrier = carrier };
  if (!success || self->first == NULL)
    return success && rp_check_decoding (AVERROR_INVALIDDATA, error);

  complete_frame (&carrier, self->first);
  return TRUE;
}

/* Deep colour is kept for HDR alone: many players refuse 10-bit H.264. */
static void
choose_kind (RpVideoRecoder *self)
{
  const RpCarrier *carrier = &self->recoder.carrier;
  const AVFrame *first = self->first;
  gboolean has_alpha = (av_pix_fmt_desc_get (first->format)->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  gboolean is_hdr = rp_transfer_is_hdr (first->color_trc);
  RpCarrierPlan size = *carrier->plan;
  RpPictureKind *kind = &self->kind;

  if (size.width == 0)
    size = (RpCarrierPlan){ .width = first->width,
                            .height = first->height,
                            .aspect = first->sample_aspect_ratio };
  self->largest = size;

  /* H.264 needs even sides. */
  kind->width = size.width + (is_webm (self) ? 0 : size.width % 2);
  kind->height = size.height + (is_webm (self) ? 0 : size.height % 2);
  kind->aspect =
    av_mul_q (size.aspect, (AVRational){ size.width * kind->height, size.height * kind->width });
  kind->format = is_hdr                        ? AV_PIX_FMT_YUV420P10
                 : has_alpha && is_webm (self) ? AV_PIX_FMT_YUVA420P
                                               : AV_PIX_FMT_YUV420P;
  kind->space = !rp_av_frame_is_rgb (first)                  ? first->colorspace
                : first->color_primaries == AVCOL_PRI_BT2020 ? AVCOL_SPC_BT2020_NCL
                                                             : AVCOL_SPC_BT709;
  kind->turn = rp_av_stream_get_display_matrix (carrier->from);

  kind->time_base = carrier->time_base;
  while (av_q2d (kind->time_base) > 1.0 / MIN_TICKS_PER_SECOND)
    kind->time_base = av_mul_q (kind->time_base, (AVRational){ 1, 2 });
}

void
rp_video_recoder_choose_rate (RpVideoRecoder *self, gboolean has_fields)
{
  RpCarrier *carrier = &self->recoder.carrier;
  AVRational rate = carrier->to->avg_frame_rate;
  AVRational n_fields = { has_fields ? 2 : 1, 1 };

  if (rate.num <= 0)
    rate = av_guess_frame_rate (carrier->source->input, carrier->from, NULL);
  if (rate.num <= 0 || rate.den <= 0 || av_q2d (rate) > MAX_RATE)
    rate = (AVRational){ USUAL_RATE, 1 };

  self->period = MAX (av_rescale_q (1, av_inv_q (rate), self->kind.time_base), 1);
  self->rate = av_mul_q (rate, n_fields);
  if (carrier->to->avg_frame_rate.num > 0)
    {
      carrier->to->avg_frame_rate = self->rate;
      self->recoder.frame_duration = self->period / n_fields.num;
    }
}

void
rp_video_recoder_configure (RpVideoRecoder *self, enum AVColorPrimaries primaries,
                            enum AVColorTransferCharacteristic transfer)
{
  const RpPictureKind *kind = &self->kind;
  AVCodecContext *encoder = self->recoder.encoder;
  gboolean is_sideways = rp_turn_is_sideways (kind->turn);

  encoder->width = is_sideways ? kind->height : kind->width;
  encoder->height = is_sideways ? kind->width : kind->height;
  encoder->sample_aspect_ratio =
    is_sideways && kind->aspect.num > 0 ? av_inv_q (kind->aspect) : kind->aspect;
  encoder->time_base = kind->time_base;
  encoder->bit_rate = 0;
  encoder->pix_fmt = kind->format;
  encoder->field_order = AV_FIELD_PROGRESSIVE;
  encoder->color_range = kind->is_full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  encoder->colorspace = kind->space;
  encoder->color_primaries = primaries;
  encoder->color_trc = transfer;
  encoder->framerate = self->rate;
}

/* What says how the picture is to be shown is in the container, or else in the frames. */
static void
copy_side_data (RpVideoRecoder *self)
{
  static const struct
  {
    enum AVPacketSideDataType of_stream;
    enum AVFrameSideDataType of_frame;
  } types[] = {
    { AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA },
    { AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL },
    { AV_PKT_DATA_SPHERICAL, AV_FRAME_DATA_SPHERICAL },
    { AV_PKT_DATA_STEREO3D, AV_FRAME_DATA_STEREO3D },
  };
  RpCarrier *carrier = &self->recoder.carrier;

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      const AVFrameSideData *found = av_frame_get_side_data (self->first, types[i].of_frame);
      gsize size;
      gconstpointer data = rp_av_stream_get_side_data (carrier->from, types[i].of_stream, &size);

      if (data != NULL)
        rp_av_stream_add_side_data (carrier->to, types[i].of_stream, data, size);
      else if (found != NULL)
        rp_av_stream_add_side_data (carrier->to, types[i].of_stream, found->data, found->size);
    }

  if (rp_av_stream_get_side_data (carrier->from, AV_PKT_DATA_DOVI_CONF, NULL) != NULL
      || av_frame_get_side_data (self->first, AV_FRAME_DATA_DYNAMIC_HDR_PLUS) != NULL)
    rp_notes_add (carrier->notes, _ ("Left out the Dolby Vision or HDR10+ data of stream %d"),
                  carrier->from->index);
  if (is_webm (self) && av_frame_get_side_data (self->first, AV_FRAME_DATA_A53_CC) != NULL)
    rp_notes_add (carrier->notes, _ ("Left out the closed captions of stream %d"),
                  carrier->from->index);
}

static gboolean
open_recoder (RpCarrier *carrier, GError **error)
{
  RpVideoRecoder *self = (RpVideoRecoder *) carrier;
  RpRecoder *recoder = &self->recoder;

  if (!read_first_frame (self, error) || !rp_recoder_open_decoder (recoder, error)
      || !rp_recoder_create_encoder (recoder, is_webm (self) ? "libvpx-vp9" : "libx264", error))
    return FALSE;

  choose_kind (self);
  rp_video_recoder_choose_rate (self, rp_av_frame_is_interlaced (self->first));
  rp_video_recoder_configure (self, self->first->color_primaries, self->first->color_trc);
  carrier->to->sample_aspect_ratio = recoder->encoder->sample_aspect_ratio;
  if (!rp_recoder_start_encoder (
        recoder, is_webm (self) ? "crf=24:cpu-used=4:row-mt=1" : "crf=17:preset=fast", error))
    return FALSE;

  copy_side_data (self);
  av_frame_free (&self->first);
  self->last_time = AV_NOPTS_VALUE;
  return TRUE;
}

static gboolean
filter_and_encode (RpVideoRecoder *self, AVFrame *frame, GError **error)
{
  g_autoptr (AVFrame) filtered = av_frame_alloc ();
  const AVCodecContext *encoder = self->recoder.encoder;
  int result = rp_picture_filter_push (self->filter, frame);

  while (result >= 0 && (result = rp_picture_filter_pull (self->filter, filtered)) >= 0)
    {
      /* The encoder would otherwise have to repeat the source's choice of key frames. */
      filtered->pict_type = AV_PICTURE_TYPE_NONE;
      filtered->sample_aspect_ratio = encoder->sample_aspect_ratio;
      filtered->pts = self->last_time = MAX (filtered->pts, av_sat_add64 (self->last_time, 1));
      if ((self->touch_up != NULL && !self->touch_up (self, filtered, error))
          || !rp_recoder_encode (&self->recoder, filtered, error))
        return FALSE;
      av_frame_unref (filtered);
    }

  return rp_av_is_drained (result) || rp_check_decoding (result, error);
}

gboolean
rp_video_recoder_drain_filter (RpVideoRecoder *self, GError **error)
{
  gboolean success = self->filter == NULL || filter_and_encode (self, NULL, error);

  g_clear_pointer (&self->filter, rp_picture_filter_free);
  return success;
}

static gboolean
change_filter (RpVideoRecoder *self, const AVFrame *frame, GError **error)
{
  RpCarrier *carrier = &self->recoder.carrier;
  RpCarrierPlan *largest = &self->largest;

  if (!rp_picture_check_size (frame->width, frame->height, error)
      || !rp_video_recoder_drain_filter (self, error))
    return FALSE;

  if (frame->width * frame->height > largest->width * largest->height)
    *largest = (RpCarrierPlan){ .width = frame->width,
                                .height = frame->height,
                                .aspect = frame->sample_aspect_ratio };

  if (rp_av_frame_is_interlaced (frame))
    rp_notes_add (carrier->notes, _ ("Deinterlaced stream %d, with a frame for each field"),
                  carrier->from->index);
  if (abs (frame->width - self->kind.width) > 1 || abs (frame->height - self->kind.height) > 1
      || !rp_picture_kind_is_filled (&self->kind, frame))
    rp_notes_add (
      carrier->notes, _ ("The picture of stream %d changes size, and was fitted into %d×%d"),
      carrier->from->index, self->recoder.encoder->width, self->recoder.encoder->height);

  self->filter = rp_picture_filter_new (frame, &self->kind, error);
  return self->filter != NULL;
}

gboolean
rp_video_recoder_take_frame (RpRecoder *recoder, AVFrame *frame, GError **error)
{
  RpVideoRecoder *self = (RpVideoRecoder *) recoder;

  complete_frame (&recoder->carrier, frame);
  frame->pts = frame->pts != AV_NOPTS_VALUE
                 ? av_rescale_q (frame->pts, recoder->carrier.time_base, self->kind.time_base)
                 : self->next_time;
  self->next_time = av_sat_add64 (frame->pts, self->period);

  if ((self->filter == NULL || !rp_picture_filter_takes (self->filter, frame))
      && !change_filter (self, frame, error))
    return FALSE;

  return filter_and_encode (self, frame, error);
}

static gboolean
push (RpCarrier *carrier, AVPacket *packet, GError **error)
{
  RpVideoRecoder *self = (RpVideoRecoder *) carrier;

  if (!rp_recoder_decode (&self->recoder, packet, rp_video_recoder_take_frame, error))
    return FALSE;
  if (packet != NULL)
    return TRUE;

  if (self->largest.width * self->largest.height
      > LEAST_GROWTH * self->kind.width * self->kind.height)
    {
      *carrier->plan = self->largest;
      carrier->plan->must_encode = TRUE;
      return rp_start_over (error);
    }

  return rp_video_recoder_drain_filter (self, error)
         && rp_recoder_encode (&self->recoder, NULL, error);
}

static void
clear (RpCarrier *carrier)
{
  RpVideoRecoder *self = (RpVideoRecoder *) carrier;

  g_clear_pointer (&self->filter, rp_picture_filter_free);
  av_frame_free (&self->first);
  rp_recoder_clear (carrier);
}

const RpCarrierClass rp_video_recoder_class = {
  .size = sizeof (RpVideoRecoder), .open = open_recoder, .push = push, .clear = clear
};
