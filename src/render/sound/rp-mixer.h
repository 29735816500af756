#pragma once

#include "render/sound/rp-soundtrack.h"

/* Plays a soundtrack into stereo floats at RP_MIX_RATE. */

typedef struct _RpMixer RpMixer;

/* `start` is a chart time. At a `speed` of 1 it goes as fast as the run did. */
RpMixer *rp_mixer_new (RpSoundtrack *soundtrack, RpSounds sounds, double start, double speed);
void rp_mixer_free (RpMixer *self);

void rp_mixer_read (RpMixer *self, float *samples, gsize n_frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpMixer, rp_mixer_free)
