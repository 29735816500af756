#pragma once

#include "media/convert/rp-picture-filter-private.h"
#include "media/convert/rp-recoder-private.h"

/* An instance of rp_video_recoder_class, for a class that extends it. */
typedef struct _RpVideoRecoder RpVideoRecoder;

struct _RpVideoRecoder
{
  RpRecoder recoder;
  RpPictureKind kind;
  RpPictureFilter *filter;
  AVFrame *first; /* while the encoder is set up */
  RpCarrierPlan largest;
  AVRational rate; /* the best guess */
  gint64 period;   /* of a frame of the source, by that guess */
  gint64 next_time;
  gint64 last_time; /* that was encoded */
  /* Sees each frame just before the encoder, and may change it. May be NULL. */
  gboolean (*touch_up) (RpVideoRecoder *self, AVFrame *frame, GError **error);
};

/* Sets `rate` and `period`, once `kind` is set. */
void rp_video_recoder_choose_rate (RpVideoRecoder *self, gboolean has_fields);
/* Sets the encoder up for `kind` and `rate`. */
void rp_video_recoder_configure (RpVideoRecoder *self, enum AVColorPrimaries primaries,
                                 enum AVColorTransferCharacteristic transfer);
/* An RpFrameFunc, which brings the frame to `kind` and encodes it. */
gboolean rp_video_recoder_take_frame (RpRecoder *recoder, AVFrame *frame, GError **error);
/* Gives the encoder what the filter still holds. After that, `kind` may change its turn. */
gboolean rp_video_recoder_drain_filter (RpVideoRecoder *self, GError **error);
