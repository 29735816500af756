#pragma once

#include "rp-test-cli.h"

/* A short video as the ffmpeg program decodes it. Times are in seconds from its first frame. */

#define RP_CLIP_CELLS 6
#define RP_CLIP_CHANNELS 6

typedef struct
{
  double time;
  guint8 cells[RP_CLIP_CELLS * RP_CLIP_CELLS * 3]; /* RGB, evenly over the upright picture */
} RpClipFrame;

typedef struct
{
  GArray *frames;
  double shape;                    /* the width over the height, as it is shown */
  double length;                   /* as the file states it; 0 if it does not */
  GArray *beeps[RP_CLIP_CHANNELS]; /* of double: when each starts, in the speakers of 5.1 */
} RpClip;

/* Reads files of the test's home, all with one run of ffmpeg, which is slow to start. */
void rp_clips_read (const char *const *names, gboolean has_sound, RpClip *clips);
void rp_clip_clear (RpClip *self);

/* The frame that is shown at that time. */
const RpClipFrame *rp_clip_get_frame (const RpClip *self, double time);
