/* Scanning, linking charts, problems and the trash. */

#include "rp-test-cli.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

#include "app/library/rp-demo.h"
#include "library/browse/rp-opened-run.h"
#include "library/browse/rp-overview.h"
#include "library/core/rp-trash.h"
#include "library/scan/rp-index-entry.h"

#define BENDY "0, 0, 90, 0, 0, 270, 0, 45, 0, 0, 0, 0"
#define FASTER "{\"floor\": 3, \"eventType\": \"SetSpeed\", \"beatsPerMinute\": 240}"
#define TWIRL "{\"floor\": 4, \"eventType\": \"Twirl\"}"
#define FLASH "{\"floor\": 1, \"eventType\": \"Flash\"}"

#define assert_report(report, a, u, same, m, f)                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual =                                                                      \
      g_strdup_printf ("%u %u %u %u %u", (report).added, (report).updated, (report).unchanged,     \
                       (report).missing, (report).failed);                                         \
    g_assert_cmpstr (actual, ==, #a " " #u " " #same " " #m " " #f);                               \
  }                                                                                                \
  G_STMT_END

static void
write_chart (const char *path, const char *events)
{
  g_autofree char *text = rp_test_chart_text (BENDY, events);

  rp_test_write_text (path, text);
}

static const char *
write_run (const char *path, guint32 seed, const char *events, const char *level_path)
{
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, events);

  return rp_test_simulate (
    chart, (RpSimulatedPlayer){ .seed = seed, .sigma_ms = 15, .level_path = level_path }, path);
}

static void
test_scan_counts (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *first = rp_test_home ("runs/a.sprp"), *second = rp_test_home ("runs/deep/er/b.SPRP");
  g_autoptr (RpLibrary) observer = NULL;
  RpScanReport report;
  gint64 revision;

  write_run (first, 1, "", NULL);
  write_run (second, 2, "", NULL);
  write_run (rp_test_home ("runs/.Trash-1000/c.sprp"), 3, "", NULL);
  write_run (rp_test_home ("runs/c.sprp.tmp"), 4, "", NULL);
  write_run (rp_test_home ("runs0/beside.sprp"), 5, "", NULL);
  rp_test_write_text (rp_test_home ("runs/bad.sprp"), "not a replay at all");
  shell_succeeds ("ln -s .. runs/deep/loop");

  report = rp_test_scan (library, rp_test_home ("runs"));
  assert_report (report, 2, 0, 0, 0, 1);
  observer = rp_test_open_library ();
  revision = rp_library_get_revision (observer);
  report = rp_test_scan (library, NULL);
  assert_report (report, 0, 0, 2, 0, 1);
  g_assert_cmpint (rp_library_get_revision (observer), ==, revision);

  write_run (first, 6, "", NULL);
  g_assert_no_errno (g_unlink (second));
  report = rp_test_scan (library, NULL);
  assert_report (report, 0, 1, 0, 1, 1);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 1);
}

static void
test_nothing_is_decrypted_twice (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *path = rp_test_home ("runs/z.sprp"), *folder = rp_test_home ("runs");
  g_autoptr (RpRunRow) row = NULL;

  write_run (path, 1, "", NULL);
  rp_test_copy (path, rp_test_home ("runs/backup/z.sprp"));
  g_assert_cmpuint (rp_test_scan (library, folder).decoded, ==, 1);
  row = rp_test_find (library, "");
  g_assert_cmpstr (row->path, ==, path);

  shell_succeeds ("touch -d @1 runs/z.sprp");
  g_assert_cmpuint (rp_test_scan (library, NULL).decoded, ==, 0);

  rp_test_move (path, rp_test_home ("runs/renamed.sprp"));
  write_chart (rp_test_home ("runs/chart.adofai"), "");
  g_assert_cmpuint (rp_test_scan (library, NULL).decoded, ==, 0);
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 1);

  rp_test_move (folder, rp_test_home ("away"));
  g_assert_cmpuint (rp_test_scan (library, NULL).missing, ==, 2);
  rp_test_move (rp_test_home ("away"), folder);
  g_assert_cmpuint (rp_test_scan (library, NULL).decoded, ==, 0);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 1);
}

/* The index works from outlines; it must agree with the files themselves. */
static void
test_index_agrees_with_files (void)
{
  const char *folder = rp_test_shared ("replays");
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  guint n_charted = 0;

  if (folder == NULL)
    return;

  g_assert_cmpuint (rp_test_scan (library, folder).failed, ==, 27);
  g_assert_cmpuint (rp_test_count (library, "-is:charted"), ==, 1);
  g_assert_cmpuint (rp_test_count (library, "is:auto"), ==, 0);

  for (guint32 key = 1; key <= rp_test_count (library, ""); key++)
    {
      g_autoptr (RpRunRow) row = rp_library_get_row (library, key);
      g_autoptr (RpOpenedRun) opened = rp_opened_run_new (library, row->path, NULL, NULL);

      g_assert_cmpstr (row->id, ==, opened->id);
      g_assert_cmpstr (row->chart_path, ==, opened->chart_path);
      rp_assert_near (row->x_accuracy, opened->analysis->score.x_accuracy, 0);
      rp_assert_near (row->mean_ms, opened->analysis->summary.timing.mean, 1e-9);
      rp_assert_near (row->progress, opened->analysis->progress, 0);
      n_charted += row->chart_path != NULL;
    }

  g_assert_cmpuint (n_charted, >, 20);
}

static void
test_problems (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOverview) overview = NULL;
  const RpOverviewItem *problems;

  rp_test_write_text (rp_test_home ("runs/a.adofai"), "{\"angleData\": [");
  rp_test_copy (rp_test_data ("replays/damaged/bad-mac.sprp"), rp_test_home ("runs/b.sprp"));
  /* Only Unix has names that are not text. */
  rp_test_copy (rp_test_data ("replays/damaged/bad-mac.sprp"),
                rp_test_home (rp_process_is_on_windows ? "runs/c.sprp" : "runs/c\xff.sprp"));
  write_run (rp_test_home (rp_process_is_on_windows ? "runs/d.sprp" : "runs/d\xff.sprp"), 1, "",
             NULL);
  rp_test_scan (library, rp_test_home ("runs"));

  overview = rp_library_get_overview (library, NULL);
  problems = &g_array_index (overview->problems, RpOverviewItem, 0);
  g_assert_cmpuint (overview->n_runs, ==, 1);
  g_assert_cmpuint (overview->problems->len, ==, 3);
  rp_assert_contains (problems[0].detail, "cut short");
  rp_assert_contains (problems[1].detail, "altered or incomplete");
  rp_assert_contains (problems[2].detail, "altered or incomplete");
}

static void
assert_chart (RpLibrary *library, const char *path)
{
  g_autoptr (RpRunRow) row = rp_test_find (library, "");

  g_assert_cmpstr (row->chart_path, ==, path);
  g_assert_cmpint (isnan (row->unstable_rate) != 0, ==, path == NULL);
}

static void
test_chart_indexed_later (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *stripped = rp_test_home ("charts/a.adofai"), *full = rp_test_home ("charts/b.adofai");

  write_run (rp_test_home ("runs/run.sprp"), 1, "", "C:\\nowhere\\level.adofai");
  write_chart (rp_test_home ("runs/twirled.adofai"), TWIRL);
  rp_test_scan (library, rp_test_home ("runs"));
  assert_chart (library, NULL);

  write_chart (stripped, "");
  write_chart (full, FLASH);
  write_chart (rp_test_home ("charts/c.adofai"), FASTER "," FLASH "," FLASH);
  rp_test_scan (library, rp_test_home ("charts"));
  assert_chart (library, full);
}

static void
test_chart_at_recorded_path (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *recorded = rp_test_home ("Charts/Été/Main.adofai"),
             *copy = rp_test_home ("runs/copy.adofai");
  g_autofree char *shouted = g_strdelimit (g_utf8_strup (recorded, -1), "/", '\\');
  g_autofree char *level_path = g_strconcat (rp_process_is_on_windows ? "" : "Z:", shouted, NULL);

  write_run (rp_test_home ("runs/run.sprp"), 1, "", level_path);
  write_chart (copy, FLASH);
  rp_test_scan (library, rp_test_home ("runs"));
  assert_chart (library, copy);

  write_chart (recorded, "");
  rp_test_scan (library, NULL);
  assert_chart (library, recorded);
}

static double
get_mean (RpLibrary *library)
{
  g_autoptr (RpRunRow) row = NULL;
  g_autoptr (RpOpenedRun) opened = NULL;

  rp_test_scan (library, NULL);
  row = rp_test_find (library, "");
  opened = rp_opened_run_new (library, row->path, NULL, NULL);
  rp_assert_near (opened->analysis->summary.timing.mean, row->mean_ms, 1e-9);

  return row->mean_ms;
}

static void
test_milliseconds_outlive_the_chart (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpChart) chart = rp_test_make_chart (BENDY, "");
  g_autofree char *cache = rp_library_dup_cache_dir (RP_LIBRARY_PLAYER);
  const char *path = rp_test_home ("runs/chart.adofai");
  g_autoptr (RpRun) run =
    rp_simulate_run (chart, &(RpSimulatedPlayer){ .bias_ms = 10, .level_path = path });

  /* Without a hash to tell the versions apart, only the saved link can. */
  run->hashes.speed = 0;
  rp_test_save_run (run, rp_test_home ("runs/run.sprp"));
  write_chart (path, "");
  rp_test_scan (library, rp_test_home ("runs"));
  rp_assert_near (get_mean (library), 10, 1e-4);

  write_chart (path, FASTER);
  rp_assert_near (get_mean (library), 10, 1e-4);

  g_assert_no_errno (g_unlink (path));
  g_clear_pointer (&library, rp_library_close);
  rp_test_move (cache, rp_test_home ("old-cache"));
  library = rp_test_open_library ();
  rp_assert_near (get_mean (library), 10, 1e-4);
}

static void
test_picked_chart (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *right = rp_test_home ("elsewhere/right.adofai"),
             *wrong = rp_test_home ("elsewhere/wrong.adofai");
  g_autoptr (RpRun) run = NULL;
  g_autoptr (GError) error = NULL;
  guint n_relinked;

  write_run (rp_test_home ("runs/a.sprp"), 1, "", "D:\\a.adofai");
  write_run (rp_test_home ("runs/b.sprp"), 2, "", "E:\\moved.adofai");
  write_run (rp_test_home ("runs/other.sprp"), 3, TWIRL, "D:\\a.adofai");
  write_chart (right, "");
  write_chart (wrong, TWIRL);
  rp_test_scan (library, rp_test_home ("runs"));
  run = rp_test_load_run (rp_test_home ("runs/a.sprp"));

  g_assert_false (rp_library_pick_chart (library, run, wrong, &error));
  g_assert_error (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT);

  g_assert_true (rp_library_pick_chart (library, run, right, NULL));
  g_assert_true (rp_library_relink (library, NULL, &n_relinked, NULL));
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 2);

  write_run (rp_test_home ("runs/later.sprp"), 4, "", "D:\\a.adofai");
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 3);

  write_chart (wrong, FASTER);
  g_assert_false (rp_library_pick_chart (library, run, wrong, NULL));
}

static void
test_forget (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  write_run (rp_test_home ("runs/a.sprp"), 1, "", NULL);
  write_run (rp_test_home ("runs/inner/b.sprp"), 2, "", NULL);
  write_run (rp_test_home ("runs 2/c.sprp"), 3, "", NULL);
  rp_test_scan (library, rp_test_home ("runs"));
  rp_test_scan (library, rp_test_home ("runs/inner"));
  rp_test_scan (library, rp_test_home ("runs 2/c.sprp"));
  g_assert_cmpuint (rp_test_count (library, ""), ==, 3);

  g_assert_true (rp_library_forget_source (library, rp_test_home ("runs"), NULL));
  g_assert_cmpuint (rp_test_count (library, ""), ==, 2);
  g_assert_false (rp_library_forget_source (library, rp_test_home ("runs"), NULL));
  g_assert_false (rp_library_add_source (library, rp_test_home ("nothing"), NULL));
  g_assert_true (g_file_test (rp_test_home ("runs/a.sprp"), G_FILE_TEST_EXISTS));
}

static void
test_trash (void)
{
  static const char wav[] = "20261120163946_Reprise Test_Short_8-31.wav";
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *original = rp_test_data ("replays/audio-sidecar.sprp");
  const char *copies[] = { rp_test_home ("runs/a.sprp"), rp_test_home ("runs/backup/a.sprp"),
                           rp_test_home ("runs/c/a.sprp") };
  g_autofree char *trash = rp_test_dup_trash_folder ();
  g_autofree char *in_trash = g_build_filename (trash, wav, NULL);
  g_autoptr (RpRunRow) row = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      rp_test_copy (original, copies[i]);
      rp_test_copy (rp_test_sibling (original, wav), rp_test_sibling (copies[i], wav));
    }
  rp_test_write_text (rp_test_sibling (copies[2], wav),
                      "another recording that only shares the sidecar's name");

  rp_test_scan (library, rp_test_home ("runs"));
  row = rp_test_find (library, "");
  rp_test_tag (library, row->id, "kept");
  paths = rp_library_list_run_files (library, (const char *const[]){ row->id, NULL }, NULL);
  g_assert_cmpuint (g_strv_length (paths), ==, 5);

  rp_library_trash_files (library, (const char *const *) paths, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 0);
  g_assert_true (g_file_test (in_trash, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (rp_test_sibling (copies[2], wav), G_FILE_TEST_EXISTS));

  rp_test_move (rp_test_sibling (in_trash, "a.sprp"), copies[0]);
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, "tag:kept"), ==, 1);
}

/* As in a Proton prefix, whose drive z: is the whole disk. */
static void
test_links_lead_nowhere (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *inside = rp_test_home ("prefix/runs/a.sprp"), *outside = rp_test_home ("safe/a.sprp");
  const char *id = write_run (inside, 1, "", NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = NULL;

  if (rp_test_skip_on_windows ("Wine hides the host’s symbolic links"))
    return;

  rp_test_copy (inside, outside);
  write_run (rp_test_home ("safe/b.sprp"), 2, "", NULL);
  shell_succeeds ("ln -s ~ prefix/z:");
  shell_succeeds ("ln -s ../safe/b.sprp prefix/b.sprp");
  shell_succeeds ("ln -s prefix chosen");

  g_assert_cmpuint (rp_test_scan (library, rp_test_home ("chosen")).added, ==, 1);
  paths = rp_library_list_run_files (library, (const char *const[]){ id, NULL }, NULL);
  g_assert_cmpstrv (paths, ((const char *const[]){ inside, NULL }));

  rp_test_move (rp_test_home ("prefix/runs"), rp_test_home ("moved"));
  shell_succeeds ("ln -s ../safe prefix/runs");
  g_assert_false (rp_library_trash_files (library, (const char *const *) paths, &error));
  rp_assert_contains (error->message, "leads out");
  g_assert_true (g_file_test (outside, G_FILE_TEST_EXISTS));
}

static void
test_newer_user_data_is_left_alone (void)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "library.db", NULL);
  g_autoptr (GError) error = NULL;
  sqlite3 *db;

  rp_library_close (rp_test_open_library ());
  sqlite3_open (path, &db);
  sqlite3_exec (db, "PRAGMA user_version = 1000", NULL, NULL, NULL);
  sqlite3_close (db);

  g_assert_null (rp_library_open (RP_LIBRARY_PLAYER, &error));
  g_assert_error (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_TOO_NEW);
}

static void
test_demo_stays_apart (void)
{
  g_autoptr (RpLibrary) demo = rp_library_open (RP_LIBRARY_DEMO, NULL);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autofree char *folder = rp_library_dup_data_dir (RP_LIBRARY_DEMO);

  g_assert_cmpint (rp_demo_choose_library (), ==, RP_LIBRARY_DEMO);
  g_assert_true (rp_demo_populate (demo, NULL));
  g_assert_cmpuint (rp_test_scan (demo, NULL).added, ==, 45);
  g_assert_cmpuint (rp_test_count (demo, "demo"), ==, 45);
  g_assert_cmpuint (rp_test_count (demo, "is:charted"), ==, 40);
  g_assert_cmpuint (rp_test_count (demo, "tag:showcase is:clear"), ==, 4);

  g_assert_cmpuint (rp_test_scan (library, g_get_user_data_dir ()).added, ==, 0);
  g_assert_cmpint (rp_demo_choose_library (), ==, RP_LIBRARY_PLAYER);
  g_assert_true (rp_library_forget_source (library, g_get_user_data_dir (), NULL));

  g_clear_pointer (&demo, rp_library_close);
  g_assert_true (rp_demo_remove (NULL));
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
  g_assert_cmpint (rp_demo_choose_library (), ==, RP_LIBRARY_PLAYER);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/library/scan-counts", test_scan_counts);
  g_test_add_func ("/library/nothing-is-decrypted-twice", test_nothing_is_decrypted_twice);
  g_test_add_func ("/library/index-agrees-with-files", test_index_agrees_with_files);
  g_test_add_func ("/library/problems", test_problems);
  g_test_add_func ("/library/chart-indexed-later", test_chart_indexed_later);
  g_test_add_func ("/library/chart-at-recorded-path", test_chart_at_recorded_path);
  g_test_add_func ("/library/milliseconds-outlive-the-chart", test_milliseconds_outlive_the_chart);
  g_test_add_func ("/library/picked-chart", test_picked_chart);
  g_test_add_func ("/library/forget", test_forget);
  g_test_add_func ("/library/trash", test_trash);
  g_test_add_func ("/library/links-lead-nowhere", test_links_lead_nowhere);
  g_test_add_func ("/library/newer-user-data-is-left-alone", test_newer_user_data_is_left_alone);
  g_test_add_func ("/library/demo-stays-apart", test_demo_stays_apart);

  return g_test_run ();
}
