#pragma once

#include <glib.h>

#include "shared/rp-protocol.h"

/* Turns the game's mixdown into stereo at RP_MIX_RATE, and lines it up with the pictures. */

typedef struct _RpGameSound RpGameSound;

/* `speed` is the video's, against the game's own time. */
RpGameSound *rp_game_sound_new (const RpCaptureFormat *format, double speed);
void rp_game_sound_free (RpGameSound *self);

/* Fails if the samples cannot belong where the shot says. */
gboolean rp_game_sound_add (RpGameSound *self, const RpVideoFrame *shot, const float *samples);
/* The video begins with the picture of this many of the game's seconds after the first. */
void rp_game_sound_cue (RpGameSound *self, double seconds);

/* Takes up to `*n_frames`, and says how many. They last until the next call. */
const float *rp_game_sound_take (RpGameSound *self, gsize *n_frames);

/* Whether anything but silence has been taken. */
gboolean rp_game_sound_was_heard (RpGameSound *self);
/* How much silence stands in for sound that a restart of the capture lost. */
double rp_game_sound_get_lost_seconds (RpGameSound *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpGameSound, rp_game_sound_free)
