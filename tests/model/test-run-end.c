#include "rp-test-cli.h"

#include "library/browse/rp-opened-run.h"
#include "model/analysis/rp-run-end.h"
#include "model/replay/rp-practice-mark.h"
#include "model/timeline/rp-series.h"

/* At 120 BPM a straight floor takes half a second, and the Counted window is 167 ms. */
#define STRAIGHT "0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0"
#define STOP 6
#define ESCAPE 27

static RpRun *
play (RpChart *chart, RpSimulatedPlayer player)
{
  player.stop_floor = STOP;
  return rp_simulate_run (chart, &player);
}

static void
add_rejected_press (RpRun *run, RpChart *chart, double degrees, float overload)
{
  double error = degrees * G_PI / 180, target = chart->floors[STOP].target_angle;

  run->hits = g_renew (RpHit, run->hits, run->n_hits + 1);
  run->hits[run->n_hits++] = (RpHit){
    .floor = STOP,
    .error = error,
    .target_angle = target,
    .angle = target + error * rp_floor_get_spin (&chart->floors[STOP]),
    .overload = overload,
  };
}

static void
add_escape (RpRun *run, double time)
{
  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + 1);
  run->keys[run->n_keys++] = (RpKeyEvent){ time, ESCAPE, TRUE };
}

static RpRunEnd
find_end (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, chart);

  return rp_analysis_find_end (analysis);
}

/* `time` counts from when the next floor was due. */
static void
test_fatal_presses (void)
{
  static const struct
  {
    float degrees;
    float overload;
    const char *limit;
    RpRunEndCause cause;
    double time;
  } cases[] = {
    { -90, 0, NULL, RP_END_TOO_EARLY, 0.5 },
    { 90, 0, NULL, RP_END_TOO_LATE, 0.5 },
    { 90, 0.9F, NULL, RP_END_TOO_LATE, 0.5 },
    { -90, 0.9F, NULL, RP_END_OVERLOAD, -0.25 },
    { -54, 0, "PerfectsOnly", RP_END_TOO_EARLY, 0.5 },
    { 36, 0, "PurePerfectOnly", RP_END_TOO_LATE, 0.1 },
  };
  g_autoptr (RpChart) chart = rp_test_make_chart (STRAIGHT, "");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpRun) run = play (chart, (RpSimulatedPlayer){ .margin_limit = cases[i].limit });
      RpRunEnd end;

      add_rejected_press (run, chart, cases[i].degrees, cases[i].overload);
      end = find_end (run, chart);
      g_assert_cmpint (end.cause, ==, cases[i].cause);
      g_assert_cmpint (end.floor, ==, STOP);
      g_assert_cmpint (end.fatal_hit, ==, STOP);
      rp_assert_near (end.time, chart->floors[STOP + 1].entry_time + cases[i].time, 1e-6);

      if (cases[i].cause != RP_END_OVERLOAD)
        g_assert_cmpint (find_end (run, NULL).cause, ==, cases[i].cause);
    }
}

static void
test_without_a_fatal_press (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (STRAIGHT, "");
  g_autoptr (RpRun) clear = rp_simulate_run (chart, &(RpSimulatedPlayer){ 0 });
  g_autoptr (RpRun) rest = rp_simulate_run (chart, &(RpSimulatedPlayer){ .start_floor = 4 });
  g_autoptr (RpRun) no_fail = play (chart, (RpSimulatedPlayer){ .no_fail = TRUE });
  g_autoptr (RpRun) run = play (chart, (RpSimulatedPlayer){ 0 });
  double due = chart->floors[STOP + 1].entry_time;

  g_assert_cmpint (find_end (clear, chart).cause, ==, RP_END_FINISHED);
  g_assert_cmpint (find_end (clear, NULL).cause, ==, RP_END_FINISHED);
  g_assert_cmpint (find_end (rest, chart).cause, ==, RP_END_FINISHED);
  add_rejected_press (no_fail, chart, -90, 0.9F);
  g_assert_cmpint (find_end (no_fail, chart).cause, ==, RP_END_QUIT);

  g_assert_cmpint (find_end (run, chart).cause, ==, RP_END_NO_PRESS);
  g_assert_cmpint (find_end (run, chart).fatal_hit, ==, -1);
  rp_assert_near (find_end (run, chart).time, due + 0.5, 1e-6);

  /* A pause in mid-run, and leaving after the death, are no quitting. */
  add_escape (run, chart->floors[2].entry_time);
  add_escape (run, due + 0.6);
  g_assert_cmpint (find_end (run, chart).cause, ==, RP_END_NO_PRESS);
  add_escape (run, due + 0.4);
  g_assert_cmpint (find_end (run, chart).cause, ==, RP_END_QUIT);
  g_assert_cmpint (find_end (run, NULL).cause, ==, RP_END_UNKNOWN);

  rp_run_set_string (&run->meta.loaded_mods, RP_EDIT_LINE_PREFIX);
  g_assert_cmpint (find_end (run, chart).cause, ==, RP_END_UNKNOWN);
  rp_run_set_string (&run->meta.mod_version, RP_RECORDER_NAME RP_PASSED_PRACTICE_MARK);
  g_assert_cmpint (find_end (run, chart).cause, ==, RP_END_PASSED);
  rp_run_set_string (&clear->meta.file_name, "renamed");
  g_assert_cmpint (find_end (clear, NULL).cause, ==, RP_END_UNKNOWN);
}

static void
test_fixtures (void)
{
  static const char *const cases[][2] = {
    { "replays/failed-miss.sprp", "no-press" },
    { "replays/failed-overload.sprp", "overload" },
    { "replays/clear-r150.sprp", "finished" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases) && rp_test_shared (cases[i][0]) != NULL; i++)
    {
      g_autoptr (RpRun) run = rp_test_load_run (rp_test_shared (cases[i][0]));

      g_assert_cmpstr (rp_end_cause_get_name (find_end (run, NULL).cause), ==, cases[i][1]);
    }
}

static void
test_commands (void)
{
  g_autofree char *text = rp_test_chart_text (STRAIGHT, "");
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);
  const char *chart_path = rp_test_home ("runs/level.adofai");
  const char *path = rp_test_home ("runs/run.psprp");
  g_autoptr (RpRun) run = play (chart, (RpSimulatedPlayer){ .level_path = chart_path });
  g_autoptr (json_object) info = NULL;
  g_autoptr (json_object) list = NULL;
  g_auto (RpOutput) printed = { 0 };

  add_rejected_press (run, chart, 90, 0);
  rp_test_write_text (chart_path, text);
  rp_test_save_run (run, path);
  cli_succeeds ("index", rp_test_home ("runs"));

  info = cli_json (0, "info", "--json", path);
  list = cli_json (0, "list", "--json");
  printed = cli (0, "info", path);
  g_assert_cmpstr (rp_test_get_string (info, "/ending"), ==, "too-late");
  g_assert_cmpstr (rp_test_get_string (list, "/0/ending"), ==, "too-late");
  rp_assert_contains (printed.out, "Too late on tile 6");
}

static gboolean
is_lit (const RpSeries *series, guint code, double time)
{
  for (guint i = 0; i < series->played_lanes->len; i++)
    {
      const RpKeyLane *lane = &g_array_index (series->played_lanes, RpKeyLane, i);
      guint n_presses =
        rp_times_count_until (&g_array_index (lane->downs, double, 0), lane->downs->len, time);

      if (lane->code == code)
        return n_presses > 0 && time < g_array_index (lane->ups, double, n_presses - 1);
    }

  return FALSE;
}

static void
assert_each_hits_key_is_lit (RpAnalysis *analysis)
{
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  guint n_keys = 0;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      guint code = rp_analysis_get_played_key (analysis, i);

      n_keys += code != 0;
      g_assert_true (code == 0 || is_lit (series, code, series->times[series->point_of_hit[i]]));
    }

  g_assert_cmpuint (n_keys, >, 5);
}

static void
test_key_is_lit (void)
{
  static const char *const files[] = { "replays/clear-r150.sprp", "replays/official-level.sprp" };
  g_autoptr (RpChart) chart =
    rp_test_make_chart (STRAIGHT, "{'floor': 3, 'eventType': 'Hold', 'duration': 1}");
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 15 });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  assert_each_hits_key_is_lit (analysis);

  rp_test_scan (library, rp_test_data ("replays/charts"));
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (RpOpenedRun) opened = rp_opened_run_load (rp_test_data (files[i]), NULL, NULL);

      assert_each_hits_key_is_lit (opened->analysis);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/run-end/fatal-presses", test_fatal_presses);
  g_test_add_func ("/run-end/without-a-fatal-press", test_without_a_fatal_press);
  g_test_add_func ("/run-end/fixtures", test_fixtures);
  g_test_add_func ("/run-end/commands", test_commands);
  g_test_add_func ("/keys/the-hits-key-is-lit", test_key_is_lit);

  return g_test_run ();
}
