#pragma once

#include "media/rp-pcm.h"
#include "model/replay/rp-audio.h"
#include "render/sound/rp-hit-sounds.h"

/* What there is to hear in a run. Immutable; may be shared between threads. */

typedef enum
{
  RP_SOUND_SONG = 1 << 0,
  RP_SOUND_HITS = 1 << 1,
  RP_SOUND_MICROPHONE = 1 << 2, /* the replay's keyboard audio */
} RpSounds;

#define RP_ALL_SOUNDS (RP_SOUND_SONG | RP_SOUND_HITS | RP_SOUND_MICROPHONE)

/* How the user wants it to sound. */
typedef struct
{
  double song_volume; /* these three are factors */
  double hit_volume;
  double microphone_volume;
  const char *song;   /* the interned path of a file to play in place of the chart's, or NULL */
  double song_offset; /* by how many of its own seconds the song comes later */
} RpMix;

#define RP_PLAIN_MIX                                                                               \
  {                                                                                                \
    .song_volume = 1, .hit_volume = 1, .microphone_volume = 1                                      \
  }

typedef struct
{
  RpPcm *pcm;   /* NULL if there is none */
  double start; /* the chart time of its first sample */
  double pace;  /* chart seconds for each second of the sound */
  float volume;
} RpRecordedSound;

typedef struct
{
  double rate;
  RpRecordedSound song;
  RpRecordedSound microphone;
  RpHitSounds *hits; /* may be NULL */
  float hit_volume;
  GStrv notes;     /* on what was asked for and is not there */
  GError *failure; /* why something that is there could not be decoded, or NULL */
} RpSoundtrack;

/* Decodes the `sounds` as far as the chart time `end`. */
RpSoundtrack *rp_soundtrack_new (const RpScene *scene, const char *replay_path,
                                 const char *chart_path, RpSounds sounds, double end,
                                 GCancellable *cancellable);
RpSoundtrack *rp_soundtrack_new_mixed (const RpScene *scene, const char *replay_path,
                                       const char *chart_path, RpSounds sounds, const RpMix *mix,
                                       double end, GCancellable *cancellable);
RpSoundtrack *rp_soundtrack_ref (RpSoundtrack *self);
void rp_soundtrack_unref (RpSoundtrack *self);

/* The song's path, or else NULL and a sentence on why there is none. `chart` may be NULL. */
char *rp_soundtrack_find_song (const RpChart *chart, const char *chart_path, char **reason);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSoundtrack, rp_soundtrack_unref)
