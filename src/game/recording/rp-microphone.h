#pragma once

#include <glib.h>

#define RP_TAKE_SAMPLE_RATE 16000

/* What the microphone heard. */
typedef struct
{
  GBytes *samples;   /* mono, 16 bits */
  gint64 start_time; /* Unix microseconds */
} RpMicrophoneAudio;

void rp_microphone_audio_free (RpMicrophoneAudio *self);

/* Listens to the system's default input from its creation on. Opening and closing the device are
 * done on a thread. */
typedef struct _RpMicrophone RpMicrophone;

RpMicrophone *rp_microphone_start (void);
void rp_microphone_stop (RpMicrophone *self);
/* Stops it, waits for the device and frees it. */
RpMicrophoneAudio *rp_microphone_finish (RpMicrophone *self, GError **error);
void rp_microphone_discard (RpMicrophone *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpMicrophoneAudio, rp_microphone_audio_free)
