#include "rp-bench.h"

#include <math.h>

#include "library/browse/rp-levels.h"
#include "model/formats/rp-replay-file.h"
#include "render/graph/rp-graph.h"

#define N_ATTEMPTS 1000
#define N_FLOORS 3000
#define N_ROUNDS 5

typedef struct
{
  RpChart *chart;
  const char *folder;
} Attempts;

/* All of them clears, which is the most work. */
static void
write_attempt (guint index, gpointer data)
{
  const Attempts *attempts = data;
  g_autoptr (RpRun) run = rp_simulate_run (
    attempts->chart, &(RpSimulatedPlayer){ .seed = index,
                                           .sigma_ms = 18,
                                           .slip_rate = 0.02,
                                           .start_time = 1790000000000 + index * 900000L });
  g_autofree char *path = g_strdup_printf ("%s/%u.psprp", attempts->folder, index);

  g_assert_true (rp_replay_save (run, path, TRUE, NULL));
}

/* What the page does off the main thread, and then its timeline's first picture. */
static double
time_page (RpLibrary *library, const RpChart *chart, guint n_attempts)
{
  g_autoptr (GObject) context =
    G_OBJECT (pango_font_map_create_context (pango_cairo_font_map_get_default ()));
  g_autoptr (PangoLayout) text = pango_layout_new (PANGO_CONTEXT (context));
  double start = rp_bench_now ();
  g_autoptr (RpLevelReport) report =
    rp_library_report_level (library, rp_level_key (chart->id), 0, 0, NULL);
  g_autoptr (RpSeries) series =
    rp_series_new_for_insight (report->shown->analysis, report->insight);
  RpGraph graph = rp_graph_lay_out (series, series->start, series->end, 1600, 400, 0);

  cairo_surface_destroy (rp_graph_rasterize (&graph, 1, text, rp_palette_get (FALSE)));
  g_assert_cmpuint (report->insight->attempts->len, ==, n_attempts);
  return rp_bench_now () - start;
}

void
rp_bench_insight (void)
{
  g_autofree char *home = rp_bench_enter_home ("search");
  g_autofree char *folder = g_build_filename (home, "attempts", NULL);
  g_autoptr (RpChart) chart = rp_bench_compose ("Marathon", N_FLOORS, folder);
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, NULL);
  Attempts attempts = { chart, folder };
  double seconds[N_ROUNDS], scan;

  rp_bench_for_each (N_ATTEMPTS, write_attempt, &attempts);
  rp_bench_index (folder, NULL, NULL);
  sync ();
  for (guint i = 0; i < N_ROUNDS; i++)
    seconds[i] = time_page (library, chart, N_ATTEMPTS);
  rp_bench_report ("The page of 1,000 attempts of 3,000 floors",
                   rp_bench_median (seconds, N_ROUNDS), "s", 0.3);

  write_attempt (N_ATTEMPTS, &attempts);
  scan = rp_bench_index (folder, NULL, NULL);
  rp_bench_report ("Indexing one more, and the page again",
                   scan + time_page (library, chart, N_ATTEMPTS + 1), "s", NAN);
  g_assert_true (rp_library_forget_source (library, folder, NULL));
}
