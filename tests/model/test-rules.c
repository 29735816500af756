#include "rp-test-cli.h"

#include "model/analysis/rp-analysis.h"
#include "model/analysis/rp-fit.h"

/* The game's rules, one small case each. The values in data/rules come from a separate model of
 * the game. */

static RpChart *
load_chart (const char *name)
{
  g_autofree char *own = g_strdup_printf ("rules/%s.adofai", name);
  gboolean has_own = g_file_test (rp_test_data (own), G_FILE_TEST_EXISTS);
  g_autoptr (GError) error = NULL;
  RpChart *chart = rp_chart_load (rp_test_data (has_own ? own : "rules/plain.adofai"), &error);

  g_assert_no_error (error);
  return chart;
}

static RpRun *
load_run (const char *name)
{
  g_autofree char *path = g_strdup_printf ("rules/%s.psprp", name);

  return rp_test_load_run (rp_test_data (path));
}

static RpAnalysis *
analyse_without_notes (RpRun *run, RpChart *chart)
{
  g_autoptr (GError) error = NULL;
  RpAnalysis *analysis = rp_analysis_new (run, chart, &error);
  g_auto (GStrv) notes = NULL;

  g_assert_no_error (error);
  notes = rp_analysis_dup_notes (analysis);
  g_assert_cmpstr (notes[0], ==, NULL);
  return analysis;
}

static RpAnalysis *
analyse (const char *name)
{
  g_autoptr (RpChart) chart = load_chart (name);
  g_autoptr (RpRun) run = load_run (name);

  return analyse_without_notes (run, chart);
}

static void
test_times (void)
{
  static const struct
  {
    const char *name;
    guint n_times;
    double times[7];
  } cases[] = {
    { "u-turn-pause", 5, { 0, 0.5, 2, 2.5, 3 } },
    { "planets-speed-offset", 4, { 0, 0.3333, 0.5833, 0.75 } },
    { "sprite-letter-after-midspin", 7, { 0, 0.5, 0.75, 0.75, 1.05, 1.5, 2 } },
    { "free-roam-turned", 4, { 0, 0.5, 4, 4.5 } },
    { "stop-on-last-floor", 3, { 0, 0.5, 1 } },
    { "first-floor-back", 3, { -0.5, 0, 0.5 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpChart) chart = load_chart (cases[i].name);

      g_assert_cmpuint (chart->n_floors, ==, cases[i].n_times + 1);
      for (guint floor = 1; floor < chart->n_floors; floor++)
        rp_assert_near (rp_chart_get_time (chart, floor), cases[i].times[floor - 1], 1e-4);
    }
}

static void
assert_angle (double radians, double degrees)
{
  rp_assert_near (remainder (radians * 180 / G_PI - degrees, 360), 0, 1e-3);
}

static void
test_targets (void)
{
  static const double plain[] = { 90, 90, 0, 240, 90, 90, 90 };
  static const double twirled[] = { 90, 90, 0, 240, 330, 330, 330 };
  g_autoptr (RpChart) after_midspin = load_chart ("planets-after-midspin");
  g_autoptr (RpChart) with_twirl = load_chart ("planets-midspin-twirl");

  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    {
      assert_angle (after_midspin->floors[i].target_angle, plain[i]);
      assert_angle (with_twirl->floors[i].target_angle, twirled[i]);
    }
}

/* A Pause, a free roam and a later start each drop what the Twirl added. */
static void
test_targets_restart (void)
{
  static const char *const restarts[] = { "'Pause', 'duration': 1", "'FreeRoam', 'duration': 4" };
  g_autoptr (RpChart) twirled = load_chart ("planets-midspin-twirl");
  g_autoptr (RpRun) late =
    rp_simulate_run (twirled, &(RpSimulatedPlayer){ .start_floor = 5, .sigma_ms = 5 });
  g_autoptr (RpRun) trimmed = load_run ("planets-midspin-twirl");

  for (guint i = 0; i < G_N_ELEMENTS (restarts); i++)
    {
      g_autofree char *events = g_strdup_printf (
        "{'floor': 4, 'eventType': 'MultiPlanet', 'planets': 3}, {'floor': 4, 'eventType': 'Twirl'}, {'floor': 6, 'eventType': %s}",
        restarts[i]);
      g_autoptr (RpChart) chart = rp_test_make_chart ("0, 0, 90, 999, 0, 0, 0, 0", events);

      assert_angle (chart->floors[5].target_angle, 330);
      assert_angle (chart->floors[6].target_angle, 90);
      assert_angle (chart->floors[7].target_angle, 90);
    }

  assert_angle (late->hits[0].target_angle, 90);
  g_assert_true (rp_fit_check (late, twirled, NULL));

  trimmed->meta.start_floor = 5;
  trimmed->n_hits -= 5;
  memmove (trimmed->hits, trimmed->hits + 5, trimmed->n_hits * sizeof (RpHit));
  g_assert_true (rp_fit_check (trimmed, twirled, NULL));
}

static void
test_every_replay_is_confirmed (void)
{
  static const char *const names[] = {
    "build-r149",
    "free-roam-moves",
    "hash-tie",
    "perfects-only",
    "planets-after-midspin",
    "planets-midspin-twirl",
    "planets-speed-offset",
    "speed-multiplier",
    "speed-without-flag",
    "sprite-letter-after-midspin",
    "too-late",
    "u-turn-pause",
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (RpAnalysis) analysis = analyse (names[i]);
      g_autoptr (RpRun) bare = load_run (names[i]);

      g_test_message ("%s", names[i]);
      g_assert_true (rp_fit_matches_hashes (analysis->run, analysis->chart));

      /* Its presses and totals would have been enough. */
      bare->sections[RP_SECTION_HASHES].present = FALSE;
      bare->meta.legacy_hashes = (RpChartHashes){ 0 };
      rp_analysis_unref (analyse_without_notes (bare, analysis->chart));
    }
}

static void
test_hashes (void)
{
  g_autoptr (RpChart) tie = load_chart ("hash-tie");
  g_autoptr (RpChart) multiplied = load_chart ("speed-multiplier");

  g_assert_cmpint (tie->floor_hash.current, ==, -91079329);
  g_assert_cmpint (multiplied->speed_hash.current, ==, -2046152442);
}

static void
test_speed_offset (void)
{
  g_autoptr (RpAnalysis) analysis = analyse ("planets-speed-offset");

  rp_assert_near (analysis->chart->floors[2].bpm, 160, 1e-9);
  rp_assert_near (analysis->hits[2].error_ms, 37.5, 1e-3);
}

static void
assert_stats (RpStats stats, guint n, double mean, double sigma)
{
  g_assert_cmpuint (stats.n, ==, n);
  rp_assert_near (stats.mean, mean, 1e-3);
  rp_assert_near (stats.sigma, sigma, 1e-3);
}

static void
test_grid_moves (void)
{
  g_autoptr (RpAnalysis) analysis = analyse ("free-roam-moves");
  g_autoptr (RpAnalysis) chartless = rp_analysis_new (analysis->run, NULL, NULL);
  g_autoptr (RpRun) unfinished = load_run ("free-roam-moves");
  g_autoptr (RpAnalysis) on_the_grid = NULL;

  for (guint i = 2; i <= 4; i++)
    {
      rp_assert_near (analysis->hits[i].error_degrees, NAN, 0);
      rp_assert_near (analysis->hits[i].song_time, NAN, 0);
      g_assert_cmpint (analysis->hits[i].judgement, ==, RP_JUDGEMENT_UNKNOWN);
      g_assert_false (rp_analysis_is_mistake (analysis, i));
    }

  assert_stats (analysis->summary.timing, 5, 0.2, 3.429);
  g_assert_cmpuint (analysis->summary.score.counts[RP_JUDGEMENT_PERFECT], ==, 5);
  g_assert_cmpuint (chartless->summary.degrees.n, ==, 5);

  unfinished->n_hits = 4;
  unfinished->meta.total_floor_count = unfinished->hits[3].floor + 1;
  on_the_grid = rp_analysis_new (unfinished, analysis->chart, NULL);
  g_assert_cmpuint (on_the_grid->summary.timing.n, ==, 2);
}

static void
test_rejected_presses (void)
{
  g_autoptr (RpAnalysis) late = analyse ("too-late");
  g_autoptr (RpAnalysis) limited = analyse ("perfects-only");

  g_assert_cmpuint (late->summary.timing.n, ==, 6);
  assert_stats (late->summary.landed, 5, 0.2, 3.429);
  assert_stats (limited->summary.landed, 4, 0.5, sqrt (53 / 4.0));
  g_assert_cmpint (limited->hits[limited->run->n_hits - 1].judgement, ==,
                   RP_JUDGEMENT_FAIL_OVERLOAD);
}

/* The first tap on a multi-tap tile is in no total, but stays if it is the last record. */
static void
test_idle_last_record (void)
{
  g_autoptr (RpChart) chart = load_chart ("plain");
  g_autoptr (RpRun) run = load_run ("build-r149");
  g_autoptr (RpAnalysis) analysis = NULL;

  run->meta.total_floor_count--;
  rp_run_set_string (&run->meta.judgement_list, "[0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,0]");
  analysis = analyse_without_notes (run, chart);
  g_assert_cmpuint (analysis->summary.landed.n, ==, 5);
}

static void
test_era_of_r149 (void)
{
  g_autoptr (json_object) info =
    cli_json (0, "info", "--json", rp_test_data ("rules/build-r149.psprp"), "--chart",
              rp_test_data ("rules/plain.adofai"));
  g_auto (RpOutput) old = cli (0, "info", rp_test_data ("rules/too-late.psprp"));

  rp_assert_near (rp_test_get_number (info, "/counts/XPerfect"), 6, 0);
  rp_assert_near (rp_test_get_number (info, "/accuracy"), 1.0006, 1e-9);
  rp_assert_near (rp_test_get_number (info, "/x_accuracy"), 1, 0);
  g_assert_cmpstr (rp_test_get_string (info, "/accuracy_formula"), ==, "r149");
  rp_assert_contains (old.out, "builds up to r148");
}

static void
test_speed_without_flag (void)
{
  g_autoptr (RpAnalysis) analysis = analyse ("speed-without-flag");

  rp_assert_near (analysis->rate, 1.5, 0);
  assert_stats (analysis->summary.timing, 6, 33.333, 0);
}

/* The index works from a shorter copy of each run, which must lead to the same figures. */
static void
test_index_agrees (void)
{
  g_autoptr (json_object) list = NULL;
  g_autoptr (json_object) insight = NULL;

  cli_succeeds ("index", rp_test_data ("rules"));
  list = cli_json (0, "list", "--json");
  g_assert_cmpuint (json_object_array_length (list), ==, 12);

  for (guint i = 0; i < json_object_array_length (list); i++)
    {
      json_object *row = json_object_array_get_idx (list, i);
      g_autoptr (json_object) info =
        cli_json (0, "info", "--json", rp_test_get_string (row, "/path"));

      g_assert_cmpuint (json_object_array_length (rp_test_get (info, "/notes")), ==, 0);
      rp_assert_near (rp_test_get_number (row, "/unstable_rate"),
                      rp_test_get_number (info, "/timing/unstable_rate"), 1e-3);
    }

  insight = cli_json (0, "insight", "--json", rp_test_data ("rules/free-roam-moves.psprp"));
  rp_assert_near (rp_test_get_number (insight, "/floors/2/mistakes"), 0, 0);
  rp_assert_near (rp_test_get_number (insight, "/floors/2/mean_ms"), -2, 1e-3);
}

static void
test_zero_speed (void)
{
  const char *path = rp_test_data ("faults/zero-speed-before-last.adofai");
  g_autoptr (json_object) floors = cli_json (0, "chart", "floors", "--json", path);
  g_autoptr (json_object) info = cli_json (0, "chart", "info", "--json", path);
  g_autoptr (RpChart) backwards = rp_test_make_chart (
    "0, 0, 0, 0",
    "{'floor': 2, 'eventType': 'SetSpeed', 'beatsPerMinute': -5}, {'floor': 3, 'eventType': 'SetSpeed', 'beatsPerMinute': 90}");
  g_autoptr (RpRun) run = rp_simulate_run (backwards, &(RpSimulatedPlayer){ .sigma_ms = 5 });
  g_autoptr (RpAnalysis) analysis = analyse_without_notes (run, backwards);

  rp_assert_near (rp_test_get_number (floors, "/2/time"), 0.6, 1e-9);
  rp_assert_near (rp_test_get_number (floors, "/3/time"), NAN, 0);
  rp_assert_near (rp_test_get_number (floors, "/3/x"), 3, 1e-9);
  rp_assert_near (rp_test_get_number (info, "/last_floor_time"), NAN, 0);
  rp_assert_near (rp_chart_get_time (backwards, 4), NAN, 0);
  g_assert_cmpuint (analysis->summary.timing.n, ==, 2);
}

static void
test_simulator_follows_them (void)
{
  g_autoptr (RpChart) roaming = load_chart ("free-roam-moves");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Limits", 600, NULL);
  g_autoptr (RpRun) roamed = rp_simulate_run (roaming, &(RpSimulatedPlayer){ .sigma_ms = 5 });
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .sigma_ms = 90, .margin_limit = "PerfectsOnly", .no_fail = TRUE });
  g_autoptr (RpAnalysis) grid = analyse_without_notes (roamed, roaming);
  g_autoptr (RpAnalysis) analysis = analyse_without_notes (run, chart);

  g_assert_cmpuint (roamed->n_hits, >, 5);
  g_assert_cmpuint (grid->summary.timing.n, ==, 5);

  g_assert_cmpuint (analysis->score.counts[RP_JUDGEMENT_VERY_EARLY], >, 0);
  g_assert_cmpuint (analysis->score.counts[RP_JUDGEMENT_FAIL_OVERLOAD], >, 0);
  for (guint i = 0; i < run->n_hits; i++)
    g_assert_cmpint (analysis->hits[i].landed, ==,
                     rp_judgement_get_grade (analysis->hits[i].judgement) <= RP_GRADE_NEAR
                       && analysis->hits[i].counted);
}

static void
test_skewed_errors (void)
{
  const char *chart = rp_test_data ("faults/skewed-errors/c.adofai");
  g_autoptr (json_object) insight = NULL;
  g_auto (RpOutput) text = { 0 };

  cli_succeeds ("index", rp_test_data ("faults/skewed-errors"));
  insight = cli_json (0, "insight", "--json", chart);
  text = cli (0, "insight", chart);

  g_assert_cmpuint (json_object_array_length (rp_test_get (insight, "/drifts")), ==, 0);
  rp_assert_contains (text.out, "median hit is 4.0 ms late");
}

static void
test_nearly_perfect (void)
{
  const char *path = rp_test_shared ("faults/nearly-perfect/a.sprp");
  g_auto (RpOutput) info = { 0 };
  g_auto (RpOutput) list = { 0 };

  if (path == NULL)
    return;

  cli_succeeds ("index", rp_test_shared ("faults/nearly-perfect"));
  info = cli (0, "info", path);
  list = cli (0, "list");
  rp_assert_contains (info.out, "99.99%");
  rp_assert_contains (list.out, "99.99%");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/rules/times", test_times);
  g_test_add_func ("/rules/targets", test_targets);
  g_test_add_func ("/rules/targets-restart", test_targets_restart);
  g_test_add_func ("/rules/every-replay-is-confirmed", test_every_replay_is_confirmed);
  g_test_add_func ("/rules/hashes", test_hashes);
  g_test_add_func ("/rules/speed-offset", test_speed_offset);
  g_test_add_func ("/rules/grid-moves", test_grid_moves);
  g_test_add_func ("/rules/rejected-presses", test_rejected_presses);
  g_test_add_func ("/rules/idle-last-record", test_idle_last_record);
  g_test_add_func ("/rules/era-of-r149", test_era_of_r149);
  g_test_add_func ("/rules/speed-without-flag", test_speed_without_flag);
  g_test_add_func ("/rules/index-agrees", test_index_agrees);
  g_test_add_func ("/rules/zero-speed", test_zero_speed);
  g_test_add_func ("/rules/simulator-follows-them", test_simulator_follows_them);
  g_test_add_func ("/rules/skewed-errors", test_skewed_errors);
  g_test_add_func ("/rules/nearly-perfect", test_nearly_perfect);

  return g_test_run ();
}
