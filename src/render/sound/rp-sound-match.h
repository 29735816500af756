#pragma once

#include "render/sound/rp-soundtrack.h"

/* Finds a run in recorded sound. That sound is one channel of gint16 at RP_MATCH_RATE. */

#define RP_MATCH_RATE 8000

/* Times are seconds of the recording. */
typedef struct
{
  double time;      /* the best guess; NaN if nothing stands out from chance */
  double rival;     /* the next best */
  gboolean is_sure; /* it is clearly better than any other time */
  double strength;  /* to compare matches of one kind by */
} RpSoundMatch;

#define RP_NO_SOUND_MATCH ((RpSoundMatch){ NAN, NAN, FALSE, 0 })

/* Looks for the song as it sounds from the chart time `start` to `end`, at the run's speed. The
 * match says when `start` is heard. */
RpSoundMatch rp_sound_match_song (const GArray *heard, RpSoundtrack *soundtrack, double start,
                                  double end, GCancellable *cancellable);
/* Looks for sounds of any kind that begin in this rhythm. `times` are real seconds, in order. The
 * match says when time 0 is. */
RpSoundMatch rp_sound_match_rhythm (const GArray *heard, const double *times, guint n_times,
                                    GCancellable *cancellable);
