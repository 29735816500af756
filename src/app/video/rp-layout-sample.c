#include "app/video/rp-layout-sample.h"

#include "app/work/rp-work.h"
#include "model/simulate/rp-composer.h"
#include "model/simulate/rp-simulator.h"

#define OVERLAY_PARTS                                                                              \
  (RP_SCENE_JUDGEMENTS | RP_SCENE_METER | RP_SCENE_KEYS | RP_SCENE_SCORE | RP_SCENE_TITLE)

typedef struct
{
  RpOpenedRun *run; /* may be NULL */
  RpSceneParts hidden;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->run, rp_opened_run_unref);
  g_free (request);
}

static RpScene *
make_up_scene (RpSceneParts hidden)
{
  g_autoptr (GBytes) text =
    rp_compose_chart (&(RpComposition){ "Aurora", "Reprise Demo", NULL, 23, 176, 330, 2 });
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autoptr (RpRun) run =
    rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 22, .no_fail = TRUE });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);

  return rp_scene_new (series, NULL, hidden);
}

static gpointer
load (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  const RpOpenedRun *run = request->run;
  g_autoptr (RpSeries) series =
    run != NULL && run->analysis->chart != NULL ? rp_series_new (run->analysis) : NULL;

  return series != NULL && series->played_lanes->len > 0
           ? rp_scene_new (series, run->chart_path, request->hidden)
           : make_up_scene (request->hidden);
}

void
rp_layout_sample_load_async (RpOpenedRun *run, RpSceneParts hidden, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { load, request_free, (GDestroyNotify) rp_scene_unref };
  Request request = { run != NULL ? rp_opened_run_ref (run) : NULL,
                      (hidden & ~OVERLAY_PARTS) | RP_SCENE_CARDS | RP_SCENE_RESTLESS };

  rp_work_async (&work, g_memdup2 (&request, sizeof request), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpScene *, rp_layout_sample_load_finish)
