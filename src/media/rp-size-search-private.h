#pragma once

#include "media/rp-encoder-private.h"

/* Looks for settings with which a video fills its limit on size. No encoder keeps a promise about
 * size, so each attempt is measured, and the next is worked out from that. */

/* For the first encoding of such a video. No eye tells it from a better one. */
#define RP_FINEST_QUANTIZER 14

typedef struct
{
  int width;
  int height;
  RpCompression compression;
  int frame_step; /* it keeps one frame in so many */
} RpAttempt;

/* The search turns one knob, which shrinks the video as it goes up: the quantiser, or else the
 * number of times that the picture's sides are halved. A GIF drops frames before that. */
typedef struct
{
  RpVideoSpec spec;
  RpAttempt attempt; /* the latest */
  guint n_attempts;
  guint64 best_size; /* the largest within the limit; or 0 */

  gboolean is_scaling;
  double knob;
  double too_low; /* where the video was too large, and where it fitted; or infinite */
  double high_enough;
  double earlier_knob; /* of the attempt before, if only the knob has changed since; or NaN */
  double earlier_bytes;
} RpSizeSearch;

/* The first attempt is at the spec's size, with the finest quantiser and the usual sound. */
void rp_size_search_init (RpSizeSearch *self, const RpVideoSpec *spec);
/* Takes the size of the latest attempt, and works out the next. FALSE if there is none to make. */
gboolean rp_size_search_advance (RpSizeSearch *self, const RpEncodedSize *size);
