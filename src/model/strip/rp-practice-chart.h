#pragma once

#include "model/strip/rp-practice.h"

/* Writes a passage as a chart of its own. Two floors count the player in, and a few of the level's
 * own floors lead up to the passage. Each of the level's floors keeps its time in the song. */

typedef struct
{
  guint first_floor; /* the passage's, in the new chart */
  double intro;      /* real seconds from the song's start to the first hit */
  gboolean lacks_song;
} RpPracticeChart;

/* The new chart finds the level's files from `path`. It never replaces the level's own chart, and
 * another file only with `overwrite`. */
gboolean rp_practice_chart_save (const RpPractice *practice, const char *path, gboolean overwrite,
                                 RpPracticeChart *saved, GError **error);

/* A sentence on a missing song or on how to skip a long intro, or NULL. */
char *rp_practice_chart_dup_note (const RpPracticeChart *saved);
