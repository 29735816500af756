#include "rp-test-cli.h"

#include "model/replay/rp-edit-mark.h"
#include "render/scene/rp-scene.h"

#define BENDY "0, 0, 90, 0, 0, 270, 0, 45, 0, 0, 0, 0, 135, 0, 0, 0, 90, 0, 0, 0"

static const char *
fixture (const char *name)
{
  return rp_test_sibling (rp_test_data ("faults/changed-chart/run.sprp"), name);
}

static void
forget_hashes (RpRun *run)
{
  run->sections[RP_SECTION_HASHES].present = FALSE;
  run->meta.legacy_hashes.speed = run->meta.legacy_hashes.time = 0;
}

static void
assert_json_says (json_object *root, const char *pointer, const char *part)
{
  rp_assert_contains (json_object_to_json_string (rp_test_get (root, pointer)), part);
}

static void
test_right_chart (void)
{
  const char *trimmed = rp_test_home ("trimmed.sprp");
  g_autoptr (json_object) whole =
    cli_json (0, "info", "--json", fixture ("run.sprp"), "--chart", fixture ("right.adofai"));
  g_autoptr (json_object) part = NULL;

  cli_succeeds ("edit", fixture ("run.sprp"), "--chart", fixture ("right.adofai"), "--floors",
                "11..54", "-o", trimmed);
  part = cli_json (0, "info", "--json", trimmed);

  rp_assert_near (rp_test_get_number (whole, "/timing/unstable_rate"), 320, 0.5);
  rp_assert_near (rp_test_get_number (part, "/x_accuracy"), 0.9646, 0.00005);
}

/* With the run's hashes, and then by its presses alone. */
static void
test_changed_chart (gconstpointer name)
{
  const char *chart = rp_test_home ("runs/level.adofai"), *path = rp_test_home ("runs/run.sprp");
  g_autoptr (RpRun) run = rp_test_load_run (fixture ("run.sprp"));

  rp_test_copy (fixture (name), chart);
  for (int has_hashes = TRUE; has_hashes >= FALSE; has_hashes--, forget_hashes (run))
    {
      g_autoptr (json_object) info = NULL;
      g_autoptr (json_object) hits = NULL;
      g_autoptr (json_object) list = NULL;
      g_autoptr (json_object) insight = NULL;
      g_auto (RpOutput) table = { 0 };
      g_auto (RpOutput) trim = { 0 };

      rp_test_save_run (run, path);
      cli_succeeds ("index", rp_test_home ("runs"));

      info = cli_json (0, "info", "--json", path);
      g_assert_null (rp_test_get (info, "/timing"));
      g_assert_cmpstr (rp_test_get_string (info, "/chart"), ==, chart);
      g_assert_cmpfloat (rp_test_get_number (info, "/angles/sigma_deg"), >, 0);
      assert_json_says (info, "/notes", "changed since the run");

      hits = cli_json (0, "hits", "--json", path);
      g_assert_null (rp_test_get (hits, "/30/error_ms"));
      g_assert_null (rp_test_get (hits, "/30/song_time"));

      list = cli_json (0, "list", "--json");
      table = cli (0, "list");
      g_assert_null (rp_test_get (list, "/0/unstable_rate"));
      assert_json_says (list, "/0/timing_doubt", "changed since the run");
      rp_assert_contains (table.err, "changed since the run");

      insight = cli_json (0, "insight", "--json", chart);
      rp_assert_near (rp_test_get_number (insight, "/floors/30/attempts"), 1, 0);
      g_assert_null (rp_test_get (insight, "/floors/30/mean_ms"));
      assert_json_says (insight, "/notes", "changed since the run");

      trim = cli (1, "edit", path, "--floors", "11..54", "-o", rp_test_home ("trimmed.sprp"));
      rp_assert_contains (trim.err, "totals of a part");
      g_assert_false (g_file_test (rp_test_home ("trimmed.sprp"), G_FILE_TEST_EXISTS));
    }
}

static double
get_unstable_rate (const char *run)
{
  g_autoptr (json_object) info = cli_json (0, "info", "--json", run);

  g_assert_cmpuint (json_object_array_length (rp_test_get (info, "/notes")), ==, 0);
  return rp_test_get_number (info, "/timing/unstable_rate");
}

static void
test_saved_floors_outrank_the_file (void)
{
  const char *chart = rp_test_home ("runs/level.adofai"), *path = rp_test_home ("runs/run.sprp");
  g_autoptr (RpRun) run = rp_test_load_run (fixture ("run.sprp"));
  g_autoptr (json_object) list = NULL;
  g_auto (RpOutput) insight = { 0 };
  g_auto (RpOutput) link = { 0 };

  forget_hashes (run);
  rp_run_set_string (&run->meta.level_path, chart);
  rp_test_save_run (run, path);
  rp_test_copy (fixture ("right.adofai"), chart);
  cli_succeeds ("index", rp_test_home ("runs"));

  rp_test_copy (fixture ("speed-half.adofai"), chart);
  rp_assert_near (get_unstable_rate (path), 320, 0.5);
  cli_succeeds ("index");
  list = cli_json (0, "list", "--json");
  rp_assert_near (rp_test_get_number (list, "/0/unstable_rate"), 320, 0.5);

  insight = cli (0, "insight", chart);
  rp_assert_contains (insight.err, "version that was played");
  link = cli (1, "chart", "link", chart, path);
  rp_assert_contains (link.err, "changed since the run");
}

static void
test_editors_backup (void)
{
  const char *chart = rp_test_home ("level/main.adofai"), *path = rp_test_home ("run.sprp");
  g_autoptr (RpRun) run = rp_test_load_run (fixture ("run.sprp"));
  g_autoptr (json_object) info = NULL;

  rp_run_set_string (&run->meta.level_path, chart);
  rp_test_save_run (run, path);
  rp_test_copy (fixture ("pause.adofai"), chart);
  rp_test_copy (fixture ("right.adofai"), rp_test_home ("level/backup.adofai"));
  rp_assert_near (get_unstable_rate (path), 320, 0.5);

  /* Between equals the backup loses, also for a run that names neither. */
  rp_test_copy (fixture ("right.adofai"), chart);
  cli_succeeds ("index", rp_test_home ("level"));
  info = cli_json (0, "info", "--json", fixture ("run.sprp"));
  g_assert_cmpstr (rp_test_get_string (info, "/chart"), ==, chart);
}

/* No hash covers ScaleMargin. */
static void
test_changed_margin (void)
{
  const char *chart = rp_test_home ("level.adofai"), *path = rp_test_home ("run.sprp");
  g_autofree char *played = rp_test_chart_text (BENDY, "");
  g_autofree char *wider =
    rp_test_chart_text (BENDY, "{\"floor\": 1, \"eventType\": \"ScaleMargin\", \"scale\": 300}");
  g_autoptr (RpChart) original = rp_test_parse_chart (played, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (
    original, &(RpSimulatedPlayer){ .seed = 1, .sigma_ms = 70, .level_path = chart });
  g_autoptr (RpChart) changed = rp_test_parse_chart (wider, NULL);
  g_auto (RpOutput) trim = { 0 };

  rp_test_save_run (run, path);
  rp_test_write_text (chart, wider);
  trim = cli (1, "edit", path, "--floors", "2..18", "-o", rp_test_home ("trimmed.sprp"));
  rp_assert_contains (trim.err, "other judgements");

  rp_test_write_text (rp_test_home ("backup.adofai"), played);
  cli_succeeds ("edit", path, "--floors", "2..18", "-o", rp_test_home ("trimmed.sprp"));

  forget_hashes (run);
  g_assert_cmpint (rp_doubt_find (run, changed), ==, RP_DOUBT_TOTALS);
}

static void
drop_key (RpRun *run, guint code)
{
  guint n_kept = 0;

  for (guint i = 0; i < run->n_keys; i++)
    if (run->keys[i].code != code)
      run->keys[n_kept++] = run->keys[i];
  run->n_keys = n_kept;
}

static void
test_missing_presses (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, "");
  g_autoptr (RpChart) paused =
    rp_test_make_chart (BENDY, "{'floor': 14, 'eventType': 'Pause', 'duration': 0.3}");
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 15 });

  forget_hashes (run);
  run->n_keys -= 2;
  g_assert_cmpint (rp_doubt_find (run, chart), ==, RP_DOUBT_NONE);

  drop_key (run, 'J');
  g_assert_cmpint (rp_doubt_find (run, chart), ==, RP_DOUBT_PRESSES);
  rp_run_mark (run, (const char *const[]){ "remove-key", NULL }, NULL);
  g_assert_cmpint (rp_doubt_find (run, chart), ==, RP_DOUBT_NONE);
  g_assert_cmpint (rp_doubt_find (run, paused), ==, RP_DOUBT_PRESSES);

  run->n_keys = 0;
  g_assert_cmpint (rp_doubt_find (run, chart), ==, RP_DOUBT_FEW_PRESSES);
}

static void
test_picture_follows_the_presses (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (fixture ("run.sprp"));
  g_autoptr (RpChart) right = rp_chart_load (fixture ("right.adofai"), NULL);
  g_autoptr (RpChart) paused = rp_chart_load (fixture ("pause.adofai"), NULL);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, paused, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, fixture ("pause.adofai"), 0);

  g_assert_null (scene->notes[0]);
  for (guint i = 1; i < right->n_floors; i++)
    rp_assert_near (scene->chart->floors[i].entry_time, right->floors[i].entry_time, 0.12);
}

/* Polls the keys as the mod does on a slow machine, and adds presses that hit nothing. */
static void
roughen_keys (RpRun *run, GRand *random)
{
  double frame = rp_run_get_rate (run) / 30, duration = rp_run_get_duration (run);
  guint n_strays = 4 + run->n_hits / 50;

  for (guint i = 0; i < run->n_keys; i++)
    run->keys[i].song_time = ceil (run->keys[i].song_time / frame) * frame;

  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + n_strays);
  for (guint i = 0; i < n_strays; i++)
    run->keys[run->n_keys++] =
      (RpKeyEvent){ g_rand_double_range (random, -1, duration + 1), ' ', TRUE };
}

/* The floors from `first` on come later by `delay`, or as if played at another speed. */
static RpChart *
change_timing (const RpChart *chart, guint first, double delay, double factor)
{
  RpChart *changed = rp_chart_copy (chart);
  double start = chart->floors[first].entry_time;

  for (guint i = first; i < chart->n_floors; i++)
    {
      changed->floors[i].entry_time =
        start + delay + (chart->floors[i].entry_time - start) / factor;
      changed->floors[i].bpm *= factor;
    }

  return changed;
}

/* Many runs on real charts have a hash that cannot decide. */
static void
test_evidence_on_real_chart (gconstpointer path)
{
  static const double changes[][2] = { { 0.5, 1 }, { -0.1, 1 }, { 0, 2 }, { 0, 0.9 } };
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autoptr (RpChart) chart =
    rp_chart_load (rp_test_sibling (path, rp_test_get_string (expected, "/chart")), NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .seed = 2, .sigma_ms = 18, .slip_rate = 0.02, .no_fail = TRUE });

  forget_hashes (run);
  roughen_keys (run, random);
  g_assert_cmpint (rp_doubt_find (run, chart), ==, RP_DOUBT_NONE);

  for (guint tenth = 1; tenth <= 7; tenth += 3)
    for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
      {
        g_autoptr (RpChart) changed =
          change_timing (chart, chart->n_floors * tenth / 10, changes[i][0], changes[i][1]);

        g_test_message ("Change %u from %u0%%", i, tenth);
        g_assert_cmpint (rp_doubt_find (run, changed), !=, RP_DOUBT_NONE);
      }
}

/* Enough saves that the runs are indexed first, and so get their charts at the end of the scan. */
static void
test_many_saves (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (GString) effects = g_string_new (NULL);
  RpScanReport report;

  /* Saves 0 to 5 share one speed, and so on. The fullest of each are 3, 9 and 15. */
  for (guint i = 0; i < 18; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/save %02u.adofai", i);
      g_autofree char *text = NULL;

      g_string_printf (effects,
                       "{\"floor\": 4, \"eventType\": \"SetSpeed\", \"beatsPerMinute\": %u}",
                       100 + i / 6 * 30);
      for (guint k = 0; k < i % 6 % 4; k++)
        g_string_append (effects, ", {\"floor\": 2, \"eventType\": \"Flash\"}");
      text = rp_test_chart_text (BENDY, effects->str);
      rp_test_write_text (rp_test_home (name), text);
    }

  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *save = g_strdup_printf ("in/save %02u.adofai", i * 6);
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);
      g_autoptr (RpChart) chart = rp_chart_load (rp_test_home (save), NULL);
      g_autoptr (RpRun) run =
        rp_simulate_run (chart, &(RpSimulatedPlayer){ .seed = i, .sigma_ms = 10 });
      g_autofree char *song = g_strdup_printf ("Version%u", i);

      if (i == 2)
        forget_hashes (run);
      rp_run_set_string (&run->meta.song_name, song);
      rp_test_save_run (run, rp_test_home (name));
    }

  report = rp_test_scan (library, rp_test_home ("in"));
  g_assert_cmpuint (report.added, ==, 3);
  g_assert_cmpuint (report.unchanged + report.missing, ==, 0);
  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *query = g_strdup_printf ("version%u is:charted", i);
      g_autofree char *fullest = g_strdup_printf ("in/save %02u.adofai", i * 6 + 3);
      g_autoptr (RpRunRow) row = rp_test_find (library, query);

      g_assert_cmpstr (row->chart_path, ==, rp_test_home (fullest));
    }
}

static void
count_first_rows (guint done, guint total, gpointer data)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  int *count = data;

  if (*count < 0)
    *count = (int) rp_test_count (library, "is:charted");
}

/* Progress begins with the charts. */
static void
test_newest_runs_come_first (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_auto (RpScanReport) report = { 0 };
  int count = -1;

  for (guint i = 0; i < 16; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.adofai", i);
      g_autoptr (RpChart) chart = rp_test_compose_chart (name, 20, rp_test_home (name));

      if (i == 0)
        rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = rp_test_home (name) },
                          rp_test_home ("in/run.sprp"));
    }

  g_assert_true (rp_library_add_source (library, rp_test_home ("in"), NULL));
  g_assert_true (rp_library_scan (library, NULL, count_first_rows, &count, NULL, &report, NULL));
  g_assert_cmpint (count, ==, 1);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/changed-chart/right", test_right_chart);
  g_test_add_data_func ("/changed-chart/speed-half", "speed-half.adofai", test_changed_chart);
  g_test_add_data_func ("/changed-chart/speed-x8", "speed-x8.adofai", test_changed_chart);
  g_test_add_data_func ("/changed-chart/pause", "pause.adofai", test_changed_chart);
  g_test_add_func ("/changed-chart/saved-floors-outrank-the-file",
                   test_saved_floors_outrank_the_file);
  g_test_add_func ("/changed-chart/editors-backup", test_editors_backup);
  g_test_add_func ("/changed-chart/many-saves", test_many_saves);
  g_test_add_func ("/changed-chart/newest-runs-come-first", test_newest_runs_come_first);
  g_test_add_func ("/changed-chart/margin", test_changed_margin);
  g_test_add_func ("/changed-chart/missing-presses", test_missing_presses);
  g_test_add_func ("/changed-chart/picture-follows-the-presses", test_picture_follows_the_presses);
  rp_test_add_fixtures ("/changed-chart/evidence", "charts", test_evidence_on_real_chart);

  return g_test_run ();
}
