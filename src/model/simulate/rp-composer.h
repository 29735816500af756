#pragma once

#include "model/chart/rp-chart.h"

/* Makes up charts and their tunes. The same values give the same result. */
typedef struct
{
  const char *song;
  const char *artist;
  const char *song_file_name; /* may be NULL */
  guint32 seed;
  double bpm;
  guint n_floors;   /* the chart has exactly this many */
  guint difficulty; /* 0 to 2: how tricky its rhythms get */
} RpComposition;

/* The text of an .adofai file. */
GBytes *rp_compose_chart (const RpComposition *composition);

/* A WAV file with a note on every floor. */
GBytes *rp_compose_tune (const RpChart *chart, guint32 seed);
