#pragma once

#include "media/convert/rp-carrier-private.h"

/* What the carriers that decode a stream and encode it anew have in common. */
typedef struct _RpRecoder RpRecoder;

struct _RpRecoder
{
  RpCarrier carrier;
  AVCodecContext *decoder;
  AVCodecContext *encoder;
  AVFrame *frame;
  AVPacket *packet;
  gint64 frame_duration; /* for packets that the encoder gives none */
  double time;           /* of the latest frame, in seconds */
  guint n_frames;
  guint n_errors;
  /* Takes the encoder's packets in the sink's place. May be NULL. */
  gboolean (*write) (RpRecoder *recoder, AVPacket *packet, GError **error);
};

typedef gboolean (*RpFrameFunc) (RpRecoder *recoder, AVFrame *frame, GError **error);

/* It replaces the decoder that is open. */
gboolean rp_recoder_open_decoder (RpRecoder *self, GError **error);
/* The encoder is then configured, and started. `options` are as in "crf=17:preset=fast". */
gboolean rp_recoder_create_encoder (RpRecoder *self, const char *name, GError **error);
gboolean rp_recoder_start_encoder (RpRecoder *self, const char *options, GError **error);
void rp_recoder_clear (RpCarrier *carrier);

/* Gives the packet's frames to `take`, and steps over damage. NULL ends the stream. */
gboolean rp_recoder_decode (RpRecoder *self, const AVPacket *packet, RpFrameFunc take,
                            GError **error);
/* Encodes the frame, and writes the packets that result. NULL ends the stream. */
gboolean rp_recoder_encode (RpRecoder *self, const AVFrame *frame, GError **error);

gboolean rp_check_decoding (int result, GError **error);
gboolean rp_check_encoding (int result, GError **error);

static inline gboolean
rp_av_is_drained (int result)
{
  return result == AVERROR (EAGAIN) || result == AVERROR_EOF;
}
