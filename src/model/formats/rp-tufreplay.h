#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"
#include "util/rp-json.h"

/* TUFReplay keeps all its runs in one database, which library/core/ reads. This turns one of its
 * rows into a run. */

typedef struct
{
  json_object *columns; /* the run's, its level's and its artifact's, by name; any may be absent */
  GBytes *hits;         /* the two blobs; NULL if the mod kept only the totals */
  GBytes *inputs;
} RpTufReplayRow;

RpRun *rp_tufreplay_decode (const RpTufReplayRow *row, GError **error);

/* When it was played, from the column `started_at_utc`: Unix ms, or RP_TIME_UNKNOWN. */
gint64 rp_tufreplay_parse_time (const char *text);

/* The mod stores no BPM and none of the hashes that a replay file needs. This takes them from a
 * chart whose timing is confirmed, for a run that is not shared yet. The run keeps its id. */
void rp_tufreplay_complete (RpRun *run, const RpChart *chart);
