#include "rp-test.h"

#include "model/analysis/rp-describe.h"
#include "model/analysis/rp-fit.h"
#include "model/analysis/rp-hits-csv.h"

#define BENDY "0, 0, 90, 0, 0, 270, 0, 45, 0, 0, 0, 0"

static void
check_real_stats (GArray *values, json_object *expected)
{
  RpStats stats = rp_stats_compute (&g_array_index (values, double, 0), values->len);

  rp_assert_near (stats.n, rp_test_get_number (expected, "/n"), 0);
  rp_assert_near (stats.mean, rp_test_get_number (expected, "/mean_ms"), 1e-6);
  rp_assert_near (stats.median, rp_test_get_number (expected, "/median_ms"), 1e-6);
  rp_assert_near (stats.sigma, rp_test_get_number (expected, "/sigma_ms"), 1e-6);
  rp_assert_near (rp_stats_get_unstable_rate (&stats),
                  rp_test_get_number (expected, "/unstable_rate"), 1e-5);
  rp_assert_near (stats.min, rp_test_get_number (expected, "/min_ms"), 1e-6);
  rp_assert_near (stats.max, rp_test_get_number (expected, "/max_ms"), 1e-6);
}

static void
test_real_timing_log (void)
{
  const char *path = rp_test_shared ("imports/real-timing-log.json");
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) landed = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (json_object) log = NULL;
  g_autoptr (json_object) expected = NULL;
  RpJudgementWindows fast_strict =
    rp_judgement_windows_compute (5000, 1, 1, rp_judge_mode_get_counted_ms ("Strict"));
  RpScore score = { .era = RP_ERA_OLD };
  guint n_codes;
  const RpJudgement *by_code = rp_era_get_judgements (RP_ERA_OLD, &n_codes);
  json_object *entries;

  if (path == NULL)
    return;

  log = rp_test_load_json (path);
  expected = rp_test_load_json (rp_test_sibling (path, "real-timing-log.expected.json"));
  entries = rp_test_get (log, "/offsets");

  for (gsize i = 0; i < json_object_array_length (entries); i++)
    {
      double error = rp_test_item_number (json_object_array_get_idx (entries, i), 0);
      guint code = (guint) rp_test_item_number (json_object_array_get_idx (entries, i), 1);
      /* The logging mod's own code 12 is a Perfect. */
      RpJudgement judgement = code < n_codes ? by_code[code] : RP_JUDGEMENT_PERFECT;

      score.counts[judgement]++;
      g_array_append_val (all, error);
      if (judgement != RP_JUDGEMENT_TOO_EARLY)
        g_array_append_val (landed, error);

      /* From here on the tiles are so fast that the windows are times. */
      if (i >= 240)
        g_assert_cmpint (rp_judgement_windows_judge (&fast_strict, error, RP_ERA_OLD), ==,
                         judgement);
    }

  rp_score_compute (&score, 0);
  rp_assert_near (score.x_accuracy, rp_test_get_number (expected, "/x_accuracy"), 1e-9);
  check_real_stats (all, rp_test_get (expected, "/all_hits"));
  check_real_stats (landed, rp_test_get (expected, "/without_too_early"));
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
test_median_against_sorting (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  double values[64];

  for (guint round = 0; round < 2000; round++)
    {
      guint n = 1 + round % G_N_ELEMENTS (values);
      double median;

      for (guint i = 0; i < n; i++)
        values[i] = g_rand_int_range (random, -5, 1 + (int) round % 50);

      median = rp_stats_compute (values, n).median;
      qsort (values, n, sizeof *values, compare_doubles);
      rp_assert_near (median, (values[(n - 1) / 2] + values[n / 2]) / 2, 0);
    }
}

static void
test_window_edges (void)
{
  /* At this speed a degree is 2 ms. */
  RpJudgementWindows windows = rp_judgement_windows_compute (500 / 3.0, 1, 1, 65);
  RpJudgementWindows trial = rp_judgement_windows_compute (5000, 1, 2, 91);

  g_assert_cmpint (rp_judgement_windows_judge (&windows, -120, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_TOO_EARLY);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, -90, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_VERY_EARLY);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, -60, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_EARLY_PERFECT);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, 60, RP_ERA_OLD), ==, RP_JUDGEMENT_PERFECT);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, 90, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_LATE_PERFECT);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, 120, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_VERY_LATE);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, 120.01, RP_ERA_OLD), ==,
                   RP_JUDGEMENT_TOO_LATE);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, -25, RP_ERA_NEW), ==,
                   RP_JUDGEMENT_PERFECT_MINUS);
  g_assert_cmpint (rp_judgement_windows_judge (&windows, 25, RP_ERA_NEW), ==,
                   RP_JUDGEMENT_X_PERFECT);
  rp_assert_near (trial.perfect, 25, 0);
  rp_assert_near (trial.counted, 45.5, 0);
}

static RpScore
score_totals (const char *build, const char *totals, double stored)
{
  g_autoptr (RpRun) run = rp_run_new ();

  rp_run_set_string (&run->meta.game_build, build);
  rp_run_set_string (&run->meta.judgement_list, totals);
  run->meta.stored_x_accuracy = stored;
  return rp_score_for_run (run);
}

static void
test_totals (void)
{
  /* 10 X-Perfect, 2 Multipress, 1 Auto, 3 OverPress, 1 FailedFloor. */
  RpScore rare = score_totals ("r151", "[0,0,0,0,10,0,0,0,0,2,0,0,1,3,0,1]", 0);

  rp_assert_near (rare.accuracy, 13 / 17.0 + 0.0012, 1e-12);
  rp_assert_near (rare.x_accuracy, 10.2 / 12, 1e-12);
  rp_assert_near (score_totals ("r148", "[0,0,0,10,0,0,0,2,0,0,1,3]", 0).x_accuracy, 11 / 13.0,
                  1e-12);

  g_assert_false (score_totals ("r148", "[0,0,0,-1,0,0,0,0,0,0,0,0]", 0).has_counts);
  g_assert_cmpuint (
    score_totals ("r150", "[0,0,0,10,0,0,0,0,0,0,0,0]", 0).counts[RP_JUDGEMENT_PERFECT], ==, 10);
  g_assert_false (score_totals ("r150", "[0,0,0,10,0,0,0,0,0,0,0,0,0]", 0).has_counts);
  g_assert_cmpint (score_totals ("r149", "", 0).era, ==, RP_ERA_NEW);
  g_assert_cmpint (score_totals ("r148", "", 0).era, ==, RP_ERA_OLD);
  rp_assert_near (score_totals ("", "[", 0.9).x_accuracy, 0.9, 0);
  rp_assert_near (score_totals ("", "", 0).x_accuracy, NAN, 0);
}

static RpRun *
simulate (RpChart *chart)
{
  return rp_simulate_run (chart, &(RpSimulatedPlayer){ .seed = 3, .sigma_ms = 15 });
}

static void
assert_misfit (RpRun *run, const char *angles, const char *events, const char *reason)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (angles, events);
  g_autoptr (GError) error = NULL;

  g_assert_null (rp_analysis_new (run, chart, &error));
  g_assert_error (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT);
  rp_assert_contains (error->message, reason);
}

static void
test_misfits (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, "");
  g_autoptr (RpRun) run = simulate (chart);

  g_assert_true (rp_fit_check (run, chart, NULL));

  /* The same floor hash, but another rhythm. */
  assert_misfit (run, BENDY, "{'floor': 4, 'eventType': 'Twirl'}", "other way on floor 4");
  assert_misfit (run, BENDY ", 0", "", "not the ones recorded");
  assert_misfit (run, "0, 0, 90", "", "ends on floor 3");

  run->sections[RP_SECTION_HASHES].present = FALSE;
  assert_misfit (run, "0, 0, 90, 0, 0, 270, 0, 45.1, 0, 0, 0, 0", "", "differs on floor 7");

  run->meta.bpm = 121;
  assert_misfit (run, BENDY, "", "BPM is 120");
}

static void
test_unconfirmed_rules_never_refuse (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (
    BENDY,
    "{'floor': 3, 'eventType': 'Pause', 'duration': 0.5}, {'floor': 8, 'eventType': 'FreeRoam', 'duration': 8}");
  g_autoptr (RpChart) letters = rp_test_parse_chart (
    "{'pathData': 'RRURRDRERRRR', 'settings': {'version': 15, 'bpm': 120}}", NULL);
  g_autoptr (RpRun) run = simulate (chart);
  g_autoptr (RpRun) lettered = simulate (letters);

  lettered->hashes.floor++;
  g_assert_true (rp_fit_check (lettered, letters, NULL));

  for (guint i = 3; i < run->n_hits; i++)
    {
      run->hits[i].target_angle += G_PI / 2;
      run->hits[i].angle += G_PI / 2;
    }
  run->hits[8].target_angle = 5;
  g_assert_true (rp_fit_check (run, chart, NULL));
}

static void
test_hold_takes_the_release (void)
{
  g_autoptr (RpChart) chart =
    rp_test_make_chart (BENDY, "{'floor': 3, 'eventType': 'Hold', 'duration': 1}");
  g_autoptr (RpRun) run = simulate (chart);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  const RpKeyEvent *began = &run->keys[analysis->hits[2].key_event];
  const RpKeyEvent *ended = &run->keys[analysis->hits[3].key_event];

  g_assert_true (began->pressed);
  g_assert_false (ended->pressed);
  g_assert_cmpuint (ended->code, ==, began->code);
  rp_assert_near (ended->song_time, analysis->hits[3].song_time, 0.005);
}

static void
test_u_turn_pause_follows_the_presses (void)
{
  g_autoptr (RpChart) as_played = rp_test_make_chart (
    "0, 0, 180, 90, 45, 0, 0, 300, 0", "{'floor': 2, 'eventType': 'Pause', 'duration': 1}");
  g_autoptr (RpChart) as_read = rp_test_make_chart (
    "0, 0, 180, 90, 45, 0, 0, 300, 0", "{'floor': 2, 'eventType': 'Pause', 'duration': 2}");
  g_autoptr (RpRun) run = simulate (as_played);
  g_autoptr (RpAnalysis) truth = rp_analysis_new (run, as_played, NULL);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, as_read, NULL);

  for (guint i = 0; i < run->n_hits; i++)
    {
      rp_assert_near (analysis->hits[i].song_time, truth->hits[i].song_time, 1e-9);
      g_assert_cmpint (analysis->hits[i].key_event, !=, RP_NO_KEY_EVENT);
    }
}

/* Adds presses that hit nothing, at random times. */
static void
add_stray_presses (RpRun *run, guint count)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  double duration = rp_run_get_duration (run);

  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + count);
  for (guint i = 0; i < count; i++)
    run->keys[run->n_keys++] = (RpKeyEvent){ g_rand_double_range (random, 0, duration), ' ', TRUE };
}

/* The share of hits that pairing by rhythm puts within 30 ms of their true time. */
static double
measure_estimates (RpChart *chart)
{
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .seed = 9, .sigma_ms = 14, .slip_rate = 0.03, .no_fail = TRUE });
  g_autoptr (RpAnalysis) exact = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpAnalysis) estimated = NULL;
  guint n_close = 0;

  g_assert_nonnull (exact);
  add_stray_presses (run, run->n_hits / 50);
  estimated = rp_analysis_new (run, NULL, NULL);

  for (guint i = 0; i < run->n_hits; i++)
    n_close += fabs (estimated->hits[i].song_time - exact->hits[i].song_time) < 0.03 * exact->rate;

  return (double) n_close / run->n_hits;
}

static void
test_estimates_with_stray_presses (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Stray", 3000, NULL);

  g_assert_cmpfloat (measure_estimates (chart), >, 0.99);
}

static void
test_estimates_on_real_charts (void)
{
  static const char *const names[] = {
    "cry-v2",      "dark-sheep",      "december-25", "flower-rocket-windcloud",
    "highscore",   "plum-r",          "rave-girls",  "scattered-faith",
    "secret-boss", "trokreskita-v15", "unravel",     "voids-blossom"
  };
  const char *folder = rp_test_shared ("charts");

  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s.adofai", folder, names[i]);
      g_autoptr (RpChart) chart = rp_chart_load (path, NULL);
      double share = measure_estimates (chart);

      g_test_message ("%s: %.1f%% of hits within 30 ms", names[i], 100 * share);
      g_assert_cmpfloat (share, >, 0.9);
    }
}

static void
test_landed_hits (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("replays/clear-r150.sprp"));
  g_autoptr (RpChart) chart = rp_chart_load (rp_test_data ("replays/charts/basic.adofai"), NULL);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  RpSummary range = rp_analysis_summarize (analysis, 10, 2);

  g_assert_cmpuint (analysis->summary.landed.n, ==, 52);
  rp_assert_near (analysis->summary.landed.min, -54.3946, 0.001);
  rp_assert_near (range.timing.mean, (-157.5166 - 39.7255) / 2, 0.001);
  rp_assert_near (range.score.x_accuracy, 0.6, 1e-12);
  g_assert_false (analysis->hits[10].advanced);
  g_assert_true (rp_analysis_is_mistake (analysis, 10));
  g_assert_false (rp_analysis_is_mistake (analysis, 11));
}

static void
test_totals_are_checked (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, "");
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ 0 });
  g_autoptr (RpAnalysis) analysis = NULL;
  g_auto (GStrv) notes = NULL;

  rp_run_set_string (&run->meta.judgement_list, "[0,0,2,0,10,0,0,0,0,0,0,0,0,0,0,0]");
  analysis = rp_analysis_new (run, chart, NULL);
  notes = rp_analysis_dup_notes (analysis);

  rp_assert_contains (notes[0], "2 judgements");
  rp_assert_near (analysis->score.x_accuracy, 11.5 / 12, 1e-12);
}

static void
test_progress_from_the_name (void)
{
  static const char *const cases[][2] = {
    { "20261118200926_A_Song_95.75", "Clear" },
    { "20261118200926_A_Song_95,75", "Clear" },
    { "20261118200926_A_v1.5_2-62", "62%" },
    { "20261118200926_", "—" },
    { "my run", "—" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpRun) run = rp_run_new ();
      g_autoptr (RpAnalysis) analysis = NULL;
      g_autofree char *text = NULL;

      rp_run_set_string (&run->meta.file_name, cases[i][0]);
      analysis = rp_analysis_new (run, NULL, NULL);
      text = rp_describe_progress (analysis->outcome, analysis->start_progress, analysis->progress);
      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_nonsense_records (void)
{
  static const double values[] = { NAN, INFINITY, -INFINITY, 1e300, -1e30, 0 };
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, "");

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (RpRun) run = simulate (chart);
      g_autoptr (RpAnalysis) estimated = NULL;
      g_autoptr (RpAnalysis) exact = NULL;
      g_autoptr (GBytes) csv = NULL;

      run->hits[2].error = run->hits[3].target_angle = run->keys[4].song_time = values[i];
      run->hits[5].floor = G_MAXINT32;
      run->hits[6].floor = G_MININT32;
      estimated = rp_analysis_new (run, NULL, NULL);
      exact = rp_analysis_new_brief (run, chart);
      csv = rp_hits_to_csv (estimated);

      g_assert_true (isfinite (estimated->summary.degrees.sigma));
      g_assert_true (isfinite (rp_analysis_summarize (exact, 0, run->n_hits).timing.sigma));
      g_assert_cmpuint (rp_analysis_summarize (exact, 0, run->n_hits).timing.n, <=, 10);
      g_assert_null (strstr (g_bytes_get_data (csv, NULL), "nan"));
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/analysis/real-timing-log", test_real_timing_log);
  g_test_add_func ("/analysis/median-against-sorting", test_median_against_sorting);
  g_test_add_func ("/analysis/window-edges", test_window_edges);
  g_test_add_func ("/analysis/totals", test_totals);
  g_test_add_func ("/analysis/misfits", test_misfits);
  g_test_add_func ("/analysis/unconfirmed-rules-never-refuse", test_unconfirmed_rules_never_refuse);
  g_test_add_func ("/analysis/hold-takes-the-release", test_hold_takes_the_release);
  g_test_add_func ("/analysis/u-turn-pause-follows-the-presses",
                   test_u_turn_pause_follows_the_presses);
  g_test_add_func ("/analysis/estimates-with-stray-presses", test_estimates_with_stray_presses);
  g_test_add_func ("/analysis/estimates-on-real-charts", test_estimates_on_real_charts);
  g_test_add_func ("/analysis/landed-hits", test_landed_hits);
  g_test_add_func ("/analysis/totals-are-checked", test_totals_are_checked);
  g_test_add_func ("/analysis/progress-from-the-name", test_progress_from_the_name);
  g_test_add_func ("/analysis/nonsense-records", test_nonsense_records);

  return g_test_run ();
}
