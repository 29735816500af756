#pragma once

#include "media/rp-fades.h"
#include "render/sound/rp-soundtrack.h"

/* Plays a soundtrack aloud, and tells the time by what has been heard. With no sound device it
 * keeps time silently. No call waits for the device. */

typedef struct _RpSpeaker RpSpeaker;

/* Times are chart seconds. */
typedef struct
{
  RpSounds sounds;
  double start;
  double speed;
  double loop_start;
  double loop_end; /* infinite for no loop */
  RpFades fades;   /* in real seconds from `loop_start` */
} RpPlayRange;

RpSpeaker *rp_speaker_new (RpSoundtrack *soundtrack);
void rp_speaker_free (RpSpeaker *self);

/* Replaces whatever is playing. */
void rp_speaker_play (RpSpeaker *self, const RpPlayRange *range);
void rp_speaker_stop (RpSpeaker *self);

/* The time stays at the start of the played range until the sound is heard. */
double rp_speaker_get_time (RpSpeaker *self);
/* A sentence on why nothing can be heard, or NULL. */
const char *rp_speaker_get_problem (RpSpeaker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSpeaker, rp_speaker_free)
