#pragma once

#include "game/link/rp-game-level.h"
#include "game/recording/rp-microphone.h"
#include "model/replay/rp-run.h"

/* An attempt as the hook spooled it, made into a run. */
typedef struct
{
  RpGameLevel *level;
  RpRun *run;
  RpRecordingEnd how;
  GArray *clock;   /* of RpClockMark */
  GString *trace;  /* its raw capture; empty if none was made */
  GBytes *sidecar; /* a WAV, if the microphone's track is too long to embed */
} RpRecording;

/* A file that was cut short gives the run up to there. `end_time` is in Unix seconds. */
RpRecording *rp_recording_parse (GBytes *spooled, gint64 end_time, GError **error);
void rp_recording_free (RpRecording *self);

/* Keeps only what was heard while the song ran. */
void rp_recording_add_take (RpRecording *self, const RpMicrophoneAudio *microphone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRecording, rp_recording_free)
