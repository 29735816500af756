#include "app/share/rp-share.h"
#include "library/core/rp-library-private.h"
#include "model/analysis/rp-run-end.h"
#include "model/chart/rp-chart-files.h"
#include "model/edit/rp-edit.h"
#include "model/edit/rp-privacy.h"
#include "model/formats/rp-replay-file.h"
#include "model/formats/rp-share-file.h"
#include "rp-test-cli.h"
#include "rp-test-zip.h"
#include "util/rp-file.h"

#define BASIC rp_test_data ("replays/charts/basic.adofai")
#define ESCAPE_KEY 27
#define CLEAR rp_test_data ("replays/clear-r150.sprp")

static RpOpenedRun *
open_run (RpLibrary *library, const char *path, const char *chart)
{
  g_autoptr (GError) error = NULL;
  RpOpenedRun *run = rp_opened_run_new (library, path, chart, &error);

  g_assert_no_error (error);
  return run;
}

static const char *
share (const char *path, const char *chart, gboolean with_level, const char *name)
{
  g_autoptr (RpOpenedRun) run = open_run (NULL, path, chart);
  g_autoptr (GError) error = NULL;
  const char *output = rp_test_home (name);

  g_strfreev (rp_share (&(RpShareOrder){ run, output, with_level, FALSE }, &error));
  g_assert_no_error (error);
  return output;
}

static void
assert_same_hits (const RpAnalysis *sent, const RpAnalysis *received)
{
  g_assert_true (sent->has_ms);
  g_assert_cmpuint (sent->run->n_hits, ==, received->run->n_hits);
  for (guint i = 0; i < sent->run->n_hits; i++)
    {
      rp_assert_near (received->hits[i].error_ms, sent->hits[i].error_ms, 0);
      g_assert_cmpuint (received->hits[i].judgement, ==, sent->hits[i].judgement);
    }
}

/* The home folder is empty but for the zip. */
static void
test_same_timing (void)
{
  const char *zip = rp_test_home ("run.zip");
  g_autoptr (json_object) result =
    cli_json (0, "share", CLEAR, "--chart", BASIC, "-o", zip, "--json");
  g_autoptr (json_object) sent = cli_json (0, "info", CLEAR, "--chart", BASIC, "--json");
  g_autoptr (json_object) received = cli_json (0, "info", zip, "--json");
  g_autoptr (RpOpenedRun) original = open_run (NULL, CLEAR, BASIC);
  g_autoptr (RpOpenedRun) opened = open_run (NULL, zip, NULL);

  g_assert_cmpstr (rp_test_get_string (result, "/output"), ==, zip);
  g_assert_true (
    json_object_equal (rp_test_get (sent, "/timing"), rp_test_get (received, "/timing")));
  g_assert_null (opened->chart_path);
  assert_same_hits (original->analysis, opened->analysis);
  g_assert_false (rp_library_exists (RP_LIBRARY_PLAYER));

  rp_output_clear ((RpOutput[]){ cli (1, "share", CLEAR, "-o", zip) });
  rp_output_clear ((RpOutput[]){ cli (1, "share", zip, "-o", zip, "--overwrite") });
  rp_output_clear ((RpOutput[]){ cli (2, "share", CLEAR, "-o", rp_test_home ("run.sprp")) });
  cli_succeeds ("convert", "--to", "psprp", "-o", rp_test_home ("out"), zip);
  cli_succeeds ("info", rp_test_home ("out/run.psprp"));
}

/* Creplay stores milliseconds itself. YCH stores judgements. */
static void
test_other_mods (void)
{
  const char *creplay = rp_test_data ("imports/crp4.crpl2");
  const char *ych = rp_test_data ("imports/ych-v3.ychreplaygz");
  g_autoptr (RpOpenedRun) timed = open_run (NULL, creplay, NULL);
  g_autoptr (RpOpenedRun) timed_copy = open_run (NULL, share (creplay, NULL, FALSE, "a.zip"), NULL);
  g_autoptr (RpOpenedRun) sent = open_run (NULL, ych, NULL);
  g_autoptr (RpOpenedRun) received = open_run (NULL, share (ych, NULL, FALSE, "b.zip"), NULL);

  assert_same_hits (timed->analysis, timed_copy->analysis);
  g_assert_cmpuint (sent->analysis->hits[0].judgement, !=, RP_JUDGEMENT_UNKNOWN);
  for (guint i = 0; i < sent->analysis->run->n_hits; i++)
    g_assert_cmpuint (received->analysis->hits[i].judgement, ==, sent->analysis->hits[i].judgement);
}

static void
assert_arrives_as (const char *path, const char *name, RpRunEndCause cause)
{
  g_autoptr (RpOpenedRun) received = open_run (NULL, share (path, BASIC, FALSE, name), NULL);

  g_assert_cmpint (rp_analysis_find_end (received->analysis).cause, ==, cause);
}

static void
test_ending (void)
{
  const char *death = rp_test_home ("death.psprp"), *quit = rp_test_home ("quit.psprp");
  g_autoptr (RpChart) chart = rp_chart_load (BASIC, NULL);
  g_autoptr (RpRun) run = NULL;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .stop_floor = 30 }, death);
  assert_arrives_as (death, "death.zip", RP_END_NO_PRESS);

  run = rp_test_load_run (death);
  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + 1);
  run->keys[run->n_keys++] = (RpKeyEvent){ chart->floors[30].entry_time + 0.1, ESCAPE_KEY, TRUE };
  g_assert_true (rp_replay_save (run, quit, FALSE, NULL));
  assert_arrives_as (quit, "quit.zip", RP_END_QUIT);
}

static void
test_anonymous (void)
{
  const char *path = rp_test_data ("replays/audio-embedded.sprp");
  const char *chart = rp_test_data ("replays/charts/short.adofai");
  const char *output = share (path, chart, FALSE, "run.zip");
  g_autoptr (RpOpenedRun) sent = open_run (NULL, path, chart);
  g_autoptr (RpOpenedRun) received = open_run (NULL, output, NULL);
  g_autoptr (RpZip) zip = rp_zip_open (output, NULL);
  guint n_held = 0;

  for (RpPersonalData what = 0; what < RP_N_PERSONAL_DATA; what++)
    {
      g_autofree char *before = rp_personal_data_describe (what, sent->analysis);
      g_autofree char *after = rp_personal_data_describe (what, received->analysis);

      n_held += before != NULL;
      g_assert_cmpstr (after, ==, NULL);
    }

  g_assert_cmpuint (n_held, >=, 4);
  g_assert_cmpuint (rp_zip_get_entries (zip)->len, ==, 3);
}

static void
test_with_level (void)
{
  const char *chart_path = rp_test_home ("levels/mine/a.adofai"), *output;
  g_autofree char *events = g_strdup_printf (
    "{\"floor\":1,\"eventType\":\"CustomBackground\",\"bgImage\":\"art/bg.png\"},"
    "{\"floor\":1,\"eventType\":\"CustomBackground\",\"bgImage\":\"../../private.png\"},"
    "{\"floor\":1,\"eventType\":\"CustomBackground\",\"bgImage\":\"C:/Users/someone/b.png\"}");
  g_autofree char *text = rp_test_chart_text ("0,90,0,270,0,0,90,0,0,0,45,0", events);
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);
  g_autoptr (RpOpenedRun) received = NULL;
  g_autoptr (RpChartFiles) files = NULL;
  g_autoptr (GBytes) packed = NULL;
  g_autoptr (RpZip) zip = NULL;
  g_autofree char *picture = NULL;

  rp_test_write_text (chart_path, text);
  rp_test_write_text (rp_test_home ("levels/mine/art/bg.png"), "picture");
  rp_test_write_text (rp_test_home ("levels/mine/unused.png"), "not named");
  rp_test_write_text (rp_test_home ("private.png"), "no level's");
  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 9 }, rp_test_home ("a.sprp"));

  output = share (rp_test_home ("a.sprp"), chart_path, TRUE, "run.zip");
  zip = rp_zip_open (output, NULL);
  g_assert_cmpuint (rp_zip_get_entries (zip)->len, ==, 5);

  received = open_run (NULL, output, NULL);
  g_assert_true (g_str_has_suffix (received->chart_path, "main.adofai"));
  files = rp_chart_files_new (received->chart_path, NULL);
  g_assert_nonnull (picture = rp_chart_files_find (files, "art/bg.png"));
  packed = rp_chart_read_text (received->chart_path, NULL);
  g_assert_null (
    g_strstr_len (g_bytes_get_data (packed, NULL), (gssize) g_bytes_get_size (packed), "someone"));
}

static void
test_scan_and_ghost (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *zip = share (CLEAR, BASIC, FALSE, "runs/friend.zip");
  g_autoptr (RpOpenedRun) sent = open_run (NULL, CLEAR, BASIC);
  g_autoptr (RpOpenedRun) mine = NULL;
  g_autoptr (RpRunRow) row = NULL, linked = NULL;

  g_assert_cmpuint (rp_test_scan (library, rp_test_home ("runs")).added, ==, 1);
  g_assert_cmpuint (rp_test_scan (library, NULL).unchanged, ==, 1);
  row = rp_test_find (library, "is:charted -is:best");
  rp_assert_near (row->mean_ms, sent->analysis->summary.timing.mean, 1e-3);

  rp_test_copy (BASIC, rp_test_home ("runs/basic.adofai"));
  rp_test_simulate (sent->analysis->chart, (RpSimulatedPlayer){ .sigma_ms = 20 },
                    rp_test_home ("runs/mine.sprp"));
  rp_test_scan (library, NULL);
  linked = rp_test_find (library, "is:edited");
  g_assert_true (g_str_has_suffix (linked->chart_path, "basic.adofai"));
  cli_succeeds ("chart", "practice", zip, "--floors", "2..9", "-o", rp_test_home ("part.adofai"));

  mine = open_run (library, rp_test_home ("runs/mine.sprp"), NULL);
  g_assert_true (rp_opened_run_compare (mine, library, zip, NULL));
  assert_same_hits (sent->analysis, mine->rival->analysis);
}

/* A table with the chart's hashes, and half its speed. */
static const char *
write_false_share (const RpOpenedRun *source)
{
  g_autoptr (RpRevision) anonymous = rp_revision_new_anonymous (source->analysis, "", NULL);
  g_autoptr (RpChart) slow = rp_chart_copy (source->analysis->chart);
  g_autoptr (GBytes) file = NULL;

  for (guint i = 0; i < slow->n_floors; i++)
    slow->floors[i].bpm /= 2;

  file = rp_share_pack (anonymous->analysis->run, slow, NULL, 0, NULL);
  rp_test_write (rp_test_home ("runs/false.zip"), file);
  return rp_test_home ("runs/false.zip");
}

static void
test_table_times_no_other_run (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOpenedRun) source = open_run (NULL, CLEAR, BASIC);
  const char *zip = write_false_share (source), *own = rp_test_home ("runs/mine.sprp");
  g_autoptr (RpOpenedRun) theirs = NULL, without_chart = NULL, with_chart = NULL, again = NULL;
  double mean = source->analysis->summary.timing.mean;

  rp_test_copy (CLEAR, own);
  cli_succeeds ("edit", own, "--chart", BASIC, "--anonymize", "-o", rp_test_home ("runs/b.sprp"));
  rp_db_run (library->db, "DELETE FROM user.floor_tables", "");
  rp_test_scan (library, rp_test_home ("runs"));
  g_assert_cmpuint (rp_test_count (library, ""), ==, 3);
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 1);
  g_assert_cmpint (rp_db_get_int (library->db, "SELECT count (*) FROM user.floor_tables", ""), ==,
                   0);

  theirs = open_run (library, zip, NULL);
  rp_assert_near (theirs->analysis->summary.timing.mean, 2 * mean, 1e-6);
  without_chart = open_run (library, own, NULL);
  g_assert_null (without_chart->analysis->fitted);
  g_assert_true (rp_opened_run_compare (theirs, library, own, NULL));
  g_assert_null (theirs->rival->analysis->fitted);

  rp_test_copy (BASIC, rp_test_home ("runs/basic.adofai"));
  rp_test_scan (library, NULL);
  with_chart = open_run (library, own, NULL);
  assert_same_hits (source->analysis, with_chart->analysis);
  again = open_run (library, zip, NULL);
  assert_same_hits (theirs->analysis, again->analysis);
}

static void
test_editing (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *zip = share (CLEAR, BASIC, FALSE, "run.zip");
  g_auto (RpOutput) copied = cli (0, "edit", zip, "--song", "A", "-o", rp_test_home ("a.psprp"));
  g_auto (RpOutput) replaced = cli (1, "edit", zip, "--song", "A", "--replace");

  g_assert_cmpstr (copied.err, ==, "");
  rp_assert_contains (replaced.err, "A shared run cannot be replaced");
  g_assert_cmpint (rp_db_get_int (library->db, "SELECT count (*) FROM user.floor_tables", ""), ==,
                   0);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rp_opened_run_new (NULL, path, NULL, &error));
  rp_assert_contains (error->message, cause);
}

static void
test_refusals (void)
{
  const char *zip = rp_test_home ("run.zip");
  g_autoptr (RpOpenedRun) source = open_run (NULL, CLEAR, BASIC);
  g_autoptr (RpRevision) anonymous = rp_revision_new_anonymous (source->analysis, "", NULL);
  g_autoptr (RpChart) broken = rp_chart_copy (source->analysis->chart);
  g_autoptr (GBytes) file = NULL;

  write_zip (zip, { "main.adofai", .file = BASIC });
  assert_refused (zip, "no shared run");
  write_zip (zip, { "reprise-share.json", .text = "{\"version\": 2}" });
  assert_refused (zip, "newer Reprise");
  write_zip (zip, { "reprise-share.json", .text = "[" });
  assert_refused (zip, "damaged");
  write_zip (zip, { "reprise-share.json", .text = "{\"version\": 1}" },
             { "run.psprp", .file = rp_test_data ("replays/plain-gzip.psprp") });
  assert_refused (zip, "damaged");

  broken->floors[3].bpm = NAN;
  file = rp_share_pack (anonymous->analysis->run, broken, NULL, 0, NULL);
  rp_test_write (zip, file);
  assert_refused (zip, "damaged");
}

/* Written by the first version, whose files must go on opening. */
static void
test_version_1 (void)
{
  g_autoptr (RpOpenedRun) sent = open_run (NULL, CLEAR, BASIC);
  g_autoptr (RpOpenedRun) received = open_run (NULL, rp_test_data ("shared/version-1.zip"), NULL);

  assert_same_hits (sent->analysis, received->analysis);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/share/same-timing", test_same_timing);
  g_test_add_func ("/share/other-mods", test_other_mods);
  g_test_add_func ("/share/ending", test_ending);
  g_test_add_func ("/share/anonymous", test_anonymous);
  g_test_add_func ("/share/with-level", test_with_level);
  g_test_add_func ("/share/scan-and-ghost", test_scan_and_ghost);
  g_test_add_func ("/share/table-times-no-other-run", test_table_times_no_other_run);
  g_test_add_func ("/share/editing", test_editing);
  g_test_add_func ("/share/refusals", test_refusals);
  g_test_add_func ("/share/version-1", test_version_1);

  return g_test_run ();
}
