#pragma once

#include <math.h>

#include "media/rp-av-private.h"

/* A stretch of time, in seconds. Either end may be infinite. */
typedef struct
{
  double from;
  double to;
} RpPeriod;

#define RP_ALL_TIME ((RpPeriod){ -INFINITY, INFINITY })

/* Moves to a key frame before `time` on the file's own clock, if the file has an index to rely on.
 */
void rp_av_input_skip_to (RpAvInput *input, double time);

/* Matroska and FLV round times to milliseconds, and Matroska and NUT store no decoding times. This
 * restores both, so that a video of constant rate has evenly spaced frames again. */
typedef struct
{
  AVRational time_base;
  AVRational rate;       /* 0 if it is not constant */
  gint64 frame_duration; /* likewise */
  GArray *shown;         /* of gint64: each packet's time, in file order */
  GArray *sorted;
  gint64 reorder_delay;
  gint64 key_time; /* of the latest key frame */
  gboolean is_set_back;
} RpFrameTimes;

/* Reads `span` of the file, and a little more. Fills in `times` for each of the video streams of
 * `input`, which is that file. Other streams are left NULL, as is one whose clock is set back
 * midway. */
gboolean rp_frame_times_read (const char *path, const RpAvInput *input, RpPeriod span,
                              RpFrameTimes **times, GCancellable *cancellable, GError **error);
void rp_frame_times_free (RpFrameTimes *self);

/* The number of the packet whose time is nearest to `time`, in seconds. */
guint rp_frame_times_find (const RpFrameTimes *self, double time);
/* Gives the stream's packet number `index` its times, in `time_base`. */
void rp_frame_times_apply (const RpFrameTimes *self, guint index, AVPacket *packet);
