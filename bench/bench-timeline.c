#include "rp-bench.h"

#include <math.h>

#include "render/graph/rp-graph.h"

#define WIDTH 1600
#define HEIGHT 400
#define N_FRAMES 31

/* Each frame is drawn from nothing, at another place, as when zooming. */
static double
measure_zoom (const RpSeries *series, double zoom, PangoLayout *text)
{
  double whole = series->end - series->start, length = whole / zoom;
  double seconds[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      double from = series->start + (whole - length) * i / N_FRAMES;
      double start = rp_bench_now ();
      RpGraph graph = rp_graph_lay_out (series, from, from + length, WIDTH, HEIGHT, 0);

      cairo_surface_destroy (rp_graph_rasterize (&graph, 1, text, rp_palette_get (FALSE)));
      seconds[i] = rp_bench_now () - start;
    }

  return rp_bench_median (seconds, N_FRAMES);
}

static void
measure_run (guint n_hits, PangoLayout *text)
{
  g_autoptr (RpChart) chart = rp_bench_compose ("Marathon", n_hits + 1, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .sigma_ms = 18, .slip_rate = 0.03, .no_fail = TRUE });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autofree char *whole = g_strdup_printf ("%u hits, the whole run", n_hits);
  g_autofree char *worst = NULL;
  double slowest = 0;
  guint slowest_zoom = 0;

  for (guint zoom = 2; zoom < n_hits / 10; zoom *= 2)
    {
      double seconds = measure_zoom (series, zoom, text);

      slowest_zoom = seconds > slowest ? zoom : slowest_zoom;
      slowest = MAX (slowest, seconds);
    }

  worst = g_strdup_printf ("%u hits, the slowest zoom (%u×)", n_hits, slowest_zoom);
  rp_bench_report (whole, 1000 * measure_zoom (series, 1, text), "ms", 8);
  rp_bench_report (worst, 1000 * slowest, "ms", 8);
}

void
rp_bench_timeline (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell 12px");
  g_autoptr (PangoLayout) text = pango_layout_new (context);

  pango_layout_set_font_description (text, font);
  measure_run (20000, text);
  measure_run (200000, text);
  g_object_unref (context);
}
