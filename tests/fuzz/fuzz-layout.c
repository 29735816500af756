#include "rp-fuzz.h"

#include "model/simulate/rp-composer.h"
#include "model/simulate/rp-simulator.h"
#include "render/level/rp-scene-painter.h"

static RpScenePainter *painter;

static void
start_layout (void)
{
  g_autoptr (GBytes) text = rp_compose_chart (&(RpComposition){ "A", "B", NULL, 1, 150, 20, 1 });
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 20 });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, NULL, 0);
  guint n_layouts;
  const RpLayout *layouts = rp_layout_list_shipped (&n_layouts);

  painter = rp_scene_painter_new (scene, 160, 90, TRUE);
  for (guint i = 0; i < n_layouts; i++)
    {
      g_autoptr (json_object) object = rp_layout_to_json (&layouts[i]);
      const char *seed = json_object_to_json_string (object);

      rp_fuzz_add_seed (g_bytes_new (seed, strlen (seed)));
    }
}

static void
run_layout (GBytes *input)
{
  g_autoptr (json_object) written = NULL;
  RpLayout layout, again;

  if (!rp_layout_load (&layout, rp_fuzz_write ("layout.json", input), NULL))
    return;

  written = rp_layout_to_json (&layout);
  g_assert_true (rp_layout_from_json (&again, written, NULL));
  rp_scene_painter_set_layout (painter, &layout);
  rp_scene_painter_draw (painter, 4);
}

const RpFuzzTarget rp_fuzz_layout = { start_layout, run_layout };
