#include "app/video/rp-watch.h"

#include "app/work/rp-work.h"
#include "model/analysis/rp-hits-csv.h"
#include "util/rp-file.h"

/* Each kind of work fills in the fields that it needs. */
typedef struct
{
  RpOpenedRun *run;
  RpSeries *series;
  RpScene *scene;
  RpSceneParts hidden;
  RpSounds sounds;
  RpMix mix;
  double end;
  RpExportOptions options;
  char *path;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->run, rp_opened_run_unref);
  g_clear_pointer (&request->series, rp_series_unref);
  g_clear_pointer (&request->scene, rp_scene_unref);
  g_free (request->path);
  g_free (request);
}

static gpointer
load_run (gpointer path, GCancellable *cancellable, GError **error)
{
  return rp_opened_run_load (path, NULL, error);
}

void
rp_watch_load_run_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  static const RpWork work = { load_run, g_free, (GDestroyNotify) rp_opened_run_unref };

  rp_work_async (&work, g_strdup (path), cancellable, callback, user_data);
}

RpOpenedRun *
rp_watch_load_run_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error);
}

static gpointer
load_scene (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  if (request->series == NULL)
    request->series = rp_series_new_compared (request->run->analysis, request->run->comparison);
  return rp_scene_new (request->series, request->run->chart_path, request->hidden);
}

void
rp_watch_load_scene_async (RpOpenedRun *run, RpSeries *series, RpSceneParts hidden,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  static const RpWork work = { load_scene, request_free, (GDestroyNotify) rp_scene_unref };
  Request request = { .run = rp_opened_run_ref (run),
                      .series = series != NULL ? rp_series_ref (series) : NULL,
                      .hidden = hidden };

  rp_work_async (&work, g_memdup2 (&request, sizeof request), cancellable, callback, user_data);
}

RpScene *
rp_watch_load_scene_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error);
}

static gpointer
load_sound (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  const RpOpenedRun *run = request->run;

  return rp_soundtrack_new_mixed (request->scene, run->path, run->chart_path, request->sounds,
                                  &request->mix, request->end, cancellable);
}

void
rp_watch_load_mix_async (RpOpenedRun *run, RpScene *scene, RpSounds sounds, const RpMix *mix,
                         double end, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  static const RpWork work = { load_sound, request_free, (GDestroyNotify) rp_soundtrack_unref };
  Request request = { .run = rp_opened_run_ref (run),
                      .scene = rp_scene_ref (scene),
                      .sounds = sounds,
                      .mix = *mix,
                      .end = end };

  rp_work_async (&work, g_memdup2 (&request, sizeof request), cancellable, callback, user_data);
}

void
rp_watch_load_sound_async (RpOpenedRun *run, RpScene *scene, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  RpSounds absent = rp_run_has_keyboard_audio (run->analysis->run) ? 0 : RP_SOUND_MICROPHONE;

  rp_watch_load_mix_async (run, scene, RP_ALL_SOUNDS & ~absent, &(RpMix) RP_PLAIN_MIX,
                           scene->series->end, cancellable, callback, user_data);
}

RpSoundtrack *
rp_watch_load_sound_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error);
}

static gpointer export(gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  const RpExportOptions *options = &request->options;
  g_autoptr (GBytes) contents = NULL;

  if (g_str_equal (options->format, "csv"))
    contents = rp_hits_to_csv (request->series->analysis);
  else
    contents = rp_graph_export (
      request->series, options->start, options->end, options->palette,
      g_str_equal (options->format, "svg") ? RP_GRAPH_FORMAT_SVG : RP_GRAPH_FORMAT_PNG, error);

  if (contents == NULL || !rp_file_export (request->path, contents, TRUE, error))
    return NULL;

  return g_steal_pointer (&request->path);
}

void
rp_watch_export_async (RpSeries *series, const RpExportOptions *options, const char *path,
                       GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { export, request_free, g_free };
  Request request = { .series = rp_series_ref (series),
                      .options = *options,
                      .path = g_strdup (path) };

  rp_work_async (&work, g_memdup2 (&request, sizeof request), NULL, callback, user_data);
}

char *
rp_watch_export_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error);
}
