#include "rp-bench.h"

#include <math.h>
#include <signal.h>

#include "library/browse/rp-levels.h"
#include "model/formats/rp-replay-file.h"
#include "render/graph/rp-graph.h"

#define N_ATTEMPTS 1000
#define N_FLOORS 3000
#define N_PASSAGES 8
#define N_ROUNDS 5

typedef struct
{
  RpChart *chart;
  const char *folder;
  guint n_passages; /* with none, all are clears, which is the most to add up */
} Attempts;

/* Four in five die: half of those in a passage, and the others anywhere. */
static guint
choose_stop (const Attempts *attempts, guint index)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (index);
  guint spacing = N_FLOORS / (attempts->n_passages + 1);

  if (attempts->n_passages == 0 || index % 5 == 0)
    return 0;

  return index % 2 == 0
           ? (guint) g_rand_int_range (random, 1, N_FLOORS)
           : (index / 10 % attempts->n_passages + 1) * spacing + g_rand_int_range (random, 0, 12);
}

static void
write_attempt (guint index, gpointer data)
{
  const Attempts *attempts = data;
  g_autoptr (RpRun) run = rp_simulate_run (
    attempts->chart, &(RpSimulatedPlayer){ .seed = index,
                                           .sigma_ms = 18,
                                           .slip_rate = 0.02,
                                           .stop_floor = choose_stop (attempts, index),
                                           .start_time = 1790000000000 + index * 900000L });
  g_autofree char *path = g_strdup_printf ("%s/%u.psprp", attempts->folder, index);

  g_assert_true (rp_replay_save (run, path, TRUE, NULL));
}

/* What the page does off the main thread, and then its timeline's first picture. */
static double
time_page (RpLibrary *library, const Attempts *attempts, guint n_attempts)
{
  g_autoptr (GObject) context =
    G_OBJECT (pango_font_map_create_context (pango_cairo_font_map_get_default ()));
  g_autoptr (PangoLayout) text = pango_layout_new (PANGO_CONTEXT (context));
  double start = rp_bench_now ();
  g_autoptr (RpLevelReport) report =
    rp_library_report_level (library, rp_level_key (attempts->chart->id), 0, 0, NULL);
  g_autoptr (RpSeries) series =
    rp_series_new_for_insight (report->shown->analysis, report->insight);
  RpGraph graph = rp_graph_lay_out (series, series->start, series->end, 1600, 400, 0);

  cairo_surface_destroy (rp_graph_rasterize (&graph, 1, text, rp_palette_get (FALSE)));
  g_assert_cmpuint (report->insight->attempts->len, ==, n_attempts);
  g_assert_cmpuint (report->insight->passages->len, ==, attempts->n_passages);
  return rp_bench_now () - start;
}

static char *
read_until (GDataInputStream *output, const char *text)
{
  for (;;)
    {
      g_autofree char *line = g_data_input_stream_read_line (output, NULL, NULL, NULL);

      g_assert_nonnull (line);
      if (strstr (line, text) != NULL)
        return g_strdup (strstr (line, text) + strlen (text));
    }
}

/* Launches the window, and clicks Charts and then the first of them. The window times the rest. */
static void
time_window (double *seconds, double *processor_seconds)
{
  g_autoptr (GSubprocess) window =
    g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "timeout", "60", "env",
                      "G_MESSAGES_DEBUG=Reprise-ui", RP_WINDOW, NULL);
  g_autoptr (GDataInputStream) output =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (window));
  g_autofree char *times = NULL;

  g_free (read_until (output, "First rows painted"));
  rp_bench_time_command (".", "xdotool sleep 1 mousemove 66 189 click 1"
                              " sleep 1 mousemove 500 90 sleep 0.2 click 1");
  times = read_until (output, "Report painted after ");
  *seconds = g_ascii_strtod (times, NULL) / 1000;
  *processor_seconds = g_ascii_strtod (strstr (times, "and") + strlen ("and"), NULL) / 1000;

  g_subprocess_send_signal (window, SIGTERM);
  g_subprocess_wait (window, NULL, NULL);
}

static void
measure (const char *home, const char *song, guint n_passages, const char *label)
{
  g_autofree char *folder = g_build_filename (home, song, NULL);
  g_autoptr (RpChart) chart = rp_bench_compose (song, N_FLOORS, folder);
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, NULL);
  Attempts attempts = { chart, folder, n_passages };
  double seconds[N_ROUNDS], processor_seconds[N_ROUNDS], scan;

  rp_bench_for_each (N_ATTEMPTS, write_attempt, &attempts);
  rp_bench_index (folder, NULL, NULL);
  sync ();
  for (guint i = 0; i < N_ROUNDS; i++)
    seconds[i] = time_page (library, &attempts, N_ATTEMPTS);
  rp_bench_report (label, rp_bench_median (seconds, N_ROUNDS), "s", NAN);

  for (guint i = 0; i < N_ROUNDS; i++)
    time_window (&seconds[i], &processor_seconds[i]);
  rp_bench_report ("  the page in a new window, from the click until painted",
                   rp_bench_median (seconds, N_ROUNDS), "s", 0.3);
  rp_bench_report ("  that in processor time, of all threads",
                   rp_bench_median (processor_seconds, N_ROUNDS), "s", NAN);

  write_attempt (N_ATTEMPTS, &attempts);
  scan = rp_bench_index (folder, NULL, NULL);
  rp_bench_report ("Indexing one more, and the sums again",
                   scan + time_page (library, &attempts, N_ATTEMPTS + 1), "s", NAN);
  g_assert_true (rp_library_forget_source (library, folder, NULL));
}

void
rp_bench_insight (void)
{
  g_autofree char *home = rp_bench_enter_home ("search");

  measure (home, "Marathon", 0, "The sums of 1,000 clears of 3,000 floors");
  measure (home, "Gauntlet", N_PASSAGES, "The sums of 1,000 attempts with 8 passages");
}
