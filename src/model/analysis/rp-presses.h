#pragma once

#include "model/analysis/rp-analysis.h"

/* One key going down and, usually, up again. */
typedef struct
{
  double down;       /* chart seconds */
  double up;         /* NaN if it was never released */
  gint32 down_event; /* indexes into the run's keys */
  gint32 up_event;   /* -1 if it was never released */
  guint16 code;
} RpPress;

/* The run's presses in time order, as a GArray of RpPress, with Shift, Ctrl and Alt counted once.
 */
GArray *rp_presses_collect (const RpRun *run);

/* The presses that surely made hits, timed so that each hit's key is down at that hit's time. The
 * times are on the keys' clock, as above. */
GArray *rp_presses_collect_played (const RpAnalysis *analysis);

/* Keeps only the presses of keys that are used throughout the run. */
GArray *rp_presses_keep_lasting_keys (GArray *presses);

/* The index of the first press at or after `time`. */
guint rp_presses_find (GArray *presses, double time);
