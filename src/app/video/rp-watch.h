#pragma once

#include "library/browse/rp-opened-run.h"
#include "render/graph/rp-graph.h"
#include "render/sound/rp-soundtrack.h"

/* The slow parts of watching a run: loading its picture and its sound, and exporting its graph. */

/* For a replay that no page has opened. */
void rp_watch_load_run_async (const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
RpOpenedRun *rp_watch_load_run_finish (GAsyncResult *result, GError **error);

/* `series` may be NULL for the run's own. These return NULL only when they are cancelled. The
 * results' notes say what is missing. */
void rp_watch_load_scene_async (RpOpenedRun *run, RpSeries *series, RpSceneParts hidden,
                                GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);
RpScene *rp_watch_load_scene_finish (GAsyncResult *result, GError **error);

void rp_watch_load_sound_async (RpOpenedRun *run, RpScene *scene, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
/* The same as a video would have it, as far as the chart time `end`. */
void rp_watch_load_mix_async (RpOpenedRun *run, RpScene *scene, RpSounds sounds, const RpMix *mix,
                              double end, GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
RpSoundtrack *rp_watch_load_sound_finish (GAsyncResult *result, GError **error);

typedef struct
{
  const char *format; /* a static string: "png" or "svg" for the graph, or "csv" for the hits */
  double start;       /* the stretch of the run that the graph shows */
  double end;
  const RpPalette *palette;
} RpExportOptions;

/* Replaces the file at `path`. The result is that path. */
void rp_watch_export_async (RpSeries *series, const RpExportOptions *options, const char *path,
                            GAsyncReadyCallback callback, gpointer user_data);
char *rp_watch_export_finish (GAsyncResult *result, GError **error);
