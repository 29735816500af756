#pragma once

#include <glib.h>

/* How a video comes out of black and silence, and goes back. All times are its seconds. */

typedef struct
{
  double in; /* how long each takes; 0 for none */
  double out;
  double end; /* of the second */
} RpFades;

/* How much of the picture and the sound is left, from 0 to 1. */
double rp_fades_get_share (const RpFades *self, double time);
/* `samples` are stereo at RP_MIX_RATE, and start at `time`. */
void rp_fades_apply_to_sound (const RpFades *self, double time, float *samples, gsize n_frames);
