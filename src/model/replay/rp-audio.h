#pragma once

#include <gio/gio.h>

#include "model/replay/rp-run.h"

/* A replay's microphone track, embedded or in a file beside it, which is called its sidecar. */

#define RP_AUDIO_MAX_SAMPLES 16000000
#define RP_AUDIO_MAX_EMBEDDED_SIZE ((gsize) 4 * 1024 * 1024)

typedef enum
{
  RP_AUDIO_CODEC_ADPCM = 1,
  RP_AUDIO_CODEC_MU_LAW = 2,
  RP_AUDIO_CODEC_PCM16 = 3,
} RpAudioCodec;

/* Returns mono 16-bit samples. */
GBytes *rp_audio_decode (const RpAudio *audio, GError **error);

/* These take mono 16-bit samples. The result of the first is ADPCM. */
RpAudio rp_audio_encode (GBytes *samples, gint32 sample_rate);
GBytes *rp_audio_to_wav (GBytes *samples, gint32 sample_rate);

/* The sidecar's path, if `name` is a bare name beside the replay and `hash` is that file's. */
char *rp_audio_find_sidecar (const char *replay_path, const char *name, const char *hash);

/* Whether the run holds or names keyboard audio. */
gboolean rp_run_has_keyboard_audio (const RpRun *run);
/* Its samples, from either place. Without any, the error is G_IO_ERROR_NOT_FOUND. */
GBytes *rp_run_read_keyboard_audio (const RpRun *run, const char *replay_path, gint32 *sample_rate,
                                    GError **error);
/* For a run that is still being made. FALSE if they are too many even at half their rate. */
gboolean rp_run_embed_audio (RpRun *run, GBytes *samples, gint32 sample_rate);
