#pragma once

#include "media/rp-av-private.h"

/* Makes decoded frames, whose size and colours may change at any time, into frames of one kind. */
typedef struct _RpPictureFilter RpPictureFilter;

typedef struct
{
  int width; /* before it is turned */
  int height;
  AVRational aspect; /* of a pixel; 0 if it is unknown */
  enum AVPixelFormat format;
  enum AVColorSpace space;
  gboolean is_full_range;
  const gint32 *turn;   /* a display matrix, or NULL */
  AVRational time_base; /* of the frames that go in and come out */
} RpPictureKind;

/* It takes frames like `frame`. Interlaced ones give a frame for each field. */
RpPictureFilter *rp_picture_filter_new (const AVFrame *frame, const RpPictureKind *kind,
                                        GError **error);
void rp_picture_filter_free (RpPictureFilter *self);

gboolean rp_picture_filter_takes (const RpPictureFilter *self, const AVFrame *frame);
/* These return as FFmpeg does. A NULL frame ends the stream. */
int rp_picture_filter_push (RpPictureFilter *self, AVFrame *frame);
int rp_picture_filter_pull (RpPictureFilter *self, AVFrame *frame);

/* Whether a picture has the shape of the kind, and so needs no black bars. */
gboolean rp_picture_kind_is_filled (const RpPictureKind *kind, const AVFrame *frame);

/* Whether a display matrix, which may be NULL, swaps the width and the height. */
static inline gboolean
rp_turn_is_sideways (const gint32 *turn)
{
  return turn != NULL && turn[0] == 0;
}

static inline gboolean
rp_transfer_is_hdr (enum AVColorTransferCharacteristic transfer)
{
  return transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67;
}

gboolean rp_av_frame_is_rgb (const AVFrame *frame);
gboolean rp_av_frame_is_interlaced (const AVFrame *frame);
void rp_av_frame_set_interlaced (AVFrame *frame, gboolean is_top_first);
