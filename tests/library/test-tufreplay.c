/* No real database was available. These are written with SQL, from the format's description. */

#include "rp-launcher.h"
#include "rp-test-cli.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <utime.h>

#include "app/library/rp-library-service.h"
#include "library/browse/rp-opened-run.h"
#include "library/browse/rp-overview.h"
#include "library/core/rp-trash.h"
#include "model/analysis/rp-run-end.h"
#include "util/rp-file.h"

#define DATABASE "in/tufreplay.sqlite"
#define N_LIVE_ROWS 60

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)

/* `runs.level_id` and `level_sessions.run_id` stand for columns that the mod adds later. */
static const char schema[] =
  "PRAGMA application_id = 0x54554652; PRAGMA user_version = 1; PRAGMA synchronous = OFF;"
  "CREATE TABLE levels (id TEXT PRIMARY KEY, adofai_path, level_tile_count, song, artist,"
  " gameplay_hash BLOB, last_seen_at_utc);"
  "CREATE TABLE level_sessions (id TEXT PRIMARY KEY, level_id, app_session_id, run_id);"
  "CREATE TABLE runs (level_id, id TEXT PRIMARY KEY, level_session_id DEFAULT 's', started_at_utc"
  " DEFAULT '2026-11-18T11:09:05.1234567Z', start_tile DEFAULT 0, last_tile, result, no_fail_mode,"
  " gameplay_start_song_position, level_pitch_percent DEFAULT 100, effective_pitch DEFAULT 1,"
  " x_accuracy, judgment_difficulty DEFAULT 1, judgment_system DEFAULT 0, judgment_overload DEFAULT 0,"
  " judgment_too_early DEFAULT 0, judgment_early DEFAULT 0, judgment_early_perfect DEFAULT 0,"
  " judgment_perfect DEFAULT 0, judgment_perfect_minus DEFAULT 0, judgment_x_perfect DEFAULT 0,"
  " judgment_perfect_plus DEFAULT 0, judgment_late_perfect DEFAULT 0, judgment_late DEFAULT 0,"
  " judgment_too_late DEFAULT 0, judgment_miss DEFAULT 0, replay_unavailable_reason);"
  "CREATE TABLE replay_artifacts (run_id TEXT PRIMARY KEY, engine_id DEFAULT 'tufreplay.replay.v2',"
  " format_version DEFAULT 1, input_csv BLOB, hit_context_csv BLOB, metadata_json DEFAULT '{}');"
  "INSERT INTO level_sessions VALUES ('s', 'l', 'a', NULL);"
  "INSERT INTO levels (id, adofai_path, level_tile_count, song) VALUES ('l', '', 10, 'Ridge');";

/* The game's judgements, by their numbers. */
static const char *const old_names[] = {
  "TooEarly",   "VeryEarly", "EarlyPerfect", "Perfect", "LatePerfect", "VeryLate", "TooLate",
  "Multipress", "FailMiss",  "FailOverload", "Auto",    "OverPress",   NULL
};
static const char *const new_names[] = { "TooEarly", "VeryEarly",   "EarlyPerfect", "PerfectMinus",
                                         "XPerfect", "PerfectPlus", "LatePerfect",  "VeryLate",
                                         "TooLate",  "Multipress",  "FailMiss",     "FailOverload",
                                         "Auto",     "OverPress",   "Midspin",      "FailedFloor",
                                         NULL };

/* The format is SQLite's, where %Q quotes a text. */
static void
run_sql (sqlite3 *db, const char *format, ...)
{
  va_list arguments;
  char *sql;

  va_start (arguments, format);
  sql = sqlite3_vmprintf (format, arguments);
  va_end (arguments);

  if (sqlite3_exec (db, sql, NULL, NULL, NULL) != SQLITE_OK)
    g_error ("%s", sqlite3_errmsg (db));
  sqlite3_free (sql);
}

/* It has no busy timeout, so any lock of a reader's fails the test. */
static sqlite3 *
create_database (const char *relative)
{
  sqlite3 *db = NULL;

  g_assert_cmpint (sqlite3_open (rp_test_home (relative), &db), ==, SQLITE_OK);
  run_sql (db, "%s", schema);
  return db;
}

static const char *
get_row_path (const char *id)
{
  g_autofree char *path = g_build_filename (rp_test_home (DATABASE), id, NULL);

  return g_intern_string (path);
}

static RpOpenedRun *
open_row (const char *id, const char *chart_path)
{
  g_autoptr (GError) error = NULL;
  RpOpenedRun *opened = rp_opened_run_new (NULL, get_row_path (id), chart_path, &error);

  g_assert_no_error (error);
  return opened;
}

/* One hit, whose error makes it a run of its own. */
static void
add_short_row (sqlite3 *db, guint number)
{
  run_sql (db,
           "BEGIN; INSERT INTO runs (id, result, judgment_perfect) VALUES ('r%u', 'failed', 1);"
           "INSERT INTO replay_artifacts (run_id, hit_context_csv)"
           " VALUES ('r%u', '0,%uE-04,0,0,0,0,1.6,1.57,0,0,0,3,5\n'); COMMIT",
           number, number, number);
}

static char *
write_hits (const RpRun *run, json_object *planted, const char *const *names, double zero)
{
  GString *csv = g_string_new (NULL);

  for (guint i = 0; i < run->n_hits; i++)
    {
      json_object *facts = json_object_array_get_idx (planted, i);
      const RpHit *hit = &run->hits[i];
      guint judgement = 0;

      while (!g_str_equal (names[judgement], rp_test_get_string (facts, "/4")))
        judgement++;

      /* The frame comes 7 ms after the hit. */
      g_string_append_printf (csv, "%d,%.9G,%.9G,%d,%d,%d,%.17G,%.17G,%d,%d,%d,%u,%.0f\n",
                              hit->floor, hit->error, hit->overload, hit->no_fail_miss,
                              hit->is_auto, hit->next_floor_auto, hit->angle, hit->target_angle,
                              hit->midspin, hit->autoplay, hit->free_roam_section, judgement,
                              (rp_test_item_number (facts, 3) + 0.007 - zero) * 1e6);
    }

  return g_string_free (csv, FALSE);
}

/* Stores a sample replay as TUFReplay would have recorded it, with the sample's planted facts.
 * Returns those facts. */
static json_object *
add_sample (sqlite3 *db, const char *name, int system)
{
  g_autofree char *stem = g_build_filename (rp_test_data ("replays"), name, NULL);
  g_autofree char *replay = g_strconcat (stem, ".sprp", NULL);
  g_autofree char *facts = g_strconcat (stem, ".expected.json", NULL);
  json_object *expected = rp_test_load_json (facts),
              *counts = rp_test_get (expected, "/score/counts");
  g_autoptr (RpRun) run = rp_test_load_run (replay);
  g_autoptr (GString) inputs = g_string_new (NULL);
  const double zero = 0.25;
  g_autofree char *hits = write_hits (run, rp_test_get (expected, "/planted/hits"),
                                      system == 0 ? old_names : new_names, zero);

#define COUNT(judgement) (int) rp_json_get_int (counts, judgement)
  for (guint i = 0; i < run->n_keys; i++)
    g_string_append_printf (inputs, "%.0f,%u,%d,-1,18446744073709551615\n",
                            (run->keys[i].song_time - zero) * 1e6, run->keys[i].code,
                            2 + run->keys[i].pressed);

  run_sql (db, "UPDATE levels SET adofai_path = %Q, level_tile_count = 55, song = %Q",
           "C:\\Charts\\main.adofai", run->meta.song_name);
  run_sql (
    db,
    "INSERT INTO runs (id, result, last_tile, gameplay_start_song_position, effective_pitch,"
    " judgment_difficulty, judgment_system, judgment_too_early, judgment_early,"
    " judgment_early_perfect, judgment_late_perfect, judgment_late, judgment_perfect,"
    " judgment_perfect_minus, judgment_x_perfect, judgment_perfect_plus)"
    " VALUES (%Q, 'cleared', 55, %f, %.9f, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d)",
    name, zero, (double) (float) rp_test_get_number (expected, "/planted/rate"),
    g_str_equal (run->meta.judge_mode, "Strict") ? 2 : g_str_equal (run->meta.judge_mode, "Normal"),
    system, COUNT ("TooEarly"), COUNT ("VeryEarly"), COUNT ("EarlyPerfect"), COUNT ("LatePerfect"),
    COUNT ("VeryLate"),
    (system < 2)
      * (COUNT ("Perfect") + COUNT ("PerfectMinus") + COUNT ("XPerfect") + COUNT ("PerfectPlus")
         + COUNT ("Auto")),
    (system == 2) * COUNT ("PerfectMinus"), (system == 2) * (COUNT ("XPerfect") + COUNT ("Auto")),
    (system == 2) * COUNT ("PerfectPlus"));
  run_sql (
    db,
    "INSERT INTO replay_artifacts (run_id, hit_context_csv, input_csv) VALUES (%Q, CAST (%Q AS BLOB), CAST (%Q AS BLOB))",
    name, hits, inputs->str);
  return expected;
}

static void
assert_as_planted (const RpAnalysis *analysis, json_object *expected)
{
  json_object *hits = rp_test_get (expected, "/planted/hits");

  g_assert_nonnull (analysis->chart);
  g_assert_cmpint (analysis->outcome, ==, RP_OUTCOME_CLEAR);
  g_assert_cmpuint (analysis->run->n_hits, ==, json_object_array_length (hits));
  rp_assert_near (analysis->score.x_accuracy, rp_test_get_number (expected, "/score/xAccuracy"),
                  1e-9);
  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    g_assert_cmpint (
      analysis->score.counts[i], ==,
      rp_json_get_int (rp_test_get (expected, "/score/counts"), rp_judgement_get_name (i)));

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      json_object *facts = json_object_array_get_idx (hits, i);

      g_assert_cmpstr (rp_judgement_get_name (analysis->hits[i].judgement), ==,
                       rp_test_get_string (facts, "/4"));
      if (analysis->hits[i].counted)
        rp_assert_near (analysis->hits[i].error_ms, rp_test_item_number (facts, 1), 1e-3);
    }
}

static void
test_judgement_systems (void)
{
  for (int system = 0; system <= 2; system++)
    {
      const char *name = system == 0 ? "clear-r148" : "clear-r150";
      g_autoptr (sqlite3) db = create_database (DATABASE);
      g_autoptr (json_object) expected = add_sample (db, name, system);
      g_autoptr (RpOpenedRun) opened =
        open_row (name, rp_test_data ("replays/charts/basic.adofai"));

      assert_as_planted (opened->analysis, expected);
      g_assert_cmpint (opened->analysis->run->meta.start_time, ==,
                       G_GINT64_CONSTANT (1795000145123));
      g_assert_cmpuint (rp_analysis_get_key (opened->analysis, 5), !=, 0);
      g_clear_pointer (&db, sqlite3_close);
      g_assert_true (rp_file_unlink (rp_test_home (DATABASE), NULL));
    }
}

/* The mod has no keys on Linux, so its own clock confirms the chart, or casts doubt on it. */
static void
test_timing_without_keys (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (json_object) expected = add_sample (db, "clear-r150", 2);
  g_autoptr (RpOpenedRun) same = NULL, slower = NULL;
  const char *chart = rp_test_data ("replays/charts/basic.adofai");

  run_sql (db, "UPDATE replay_artifacts SET input_csv = x''");
  same = open_row ("clear-r150", chart);
  assert_as_planted (same->analysis, expected);

  shell_succeeds ("sed -E 's/\"bpm\": *150/\"bpm\": 148/' '%s' >slower.adofai", chart);
  slower = open_row ("clear-r150", rp_test_home ("slower.adofai"));
  g_assert_nonnull (slower->analysis->fitted);
  g_assert_false (slower->analysis->has_ms);
}

static void
test_keys_and_endings (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (RpOpenedRun) mac = NULL, early = NULL, left = NULL, bare = NULL;
  const RpRun *run;

  /* The gzip is of "0,0.25,0,0,0,0,1.82,1.57,0,0,0,4,5\n". */
  run_sql (
    db,
    "INSERT INTO runs (id, result, last_tile, gameplay_start_song_position, effective_pitch) VALUES"
    " ('mac', 'cleared', 10, 2, 1.2000000476837158), ('early', 'failed', 1, 0, 1),"
    " ('left', 'aborted', 0, 0, NULL), ('../bare', 'failed', 8, 0, 1);"
    "UPDATE runs SET judgment_perfect = 7, judgment_early = 1 WHERE id = '../bare';"
    "INSERT INTO replay_artifacts (run_id, hit_context_csv, input_csv, metadata_json) VALUES"
    " ('mac', '', '-500000,0,3,-1,0\r\n1,49,2,-1,0,7\n2,128,3,-1,0\n3,63,3,-1,0\n4,36,35,-1,0\n5,1,3,-1,0',"
    "  '{\"inputNativePlatform\": \"macos\", \"wonTimeUs\": 4}'),"
    " ('early', '0,0,0,0,0,0,1,1,0,0,0,3,5\n1,-1.5,0,0,0,0,0,1.5,0,0,0,0,9\n', '', 'no JSON'),"
    " ('left', x'1f8b080000000000000333d031d03332d5318042433d0b2320616a0ee59b"
    "e8987201004a4a183723000000', '', '{}')");

  mac = open_row ("mac", NULL);
  run = mac->analysis->run;
  g_assert_cmpuint (run->n_keys, ==, 4);
  for (guint i = 0; i < run->n_keys; i++)
    {
      g_assert_cmpuint (run->keys[i].code, ==, (guint) "A \001\r"[i]);
      g_assert_cmpint (run->keys[i].pressed, ==, i != 1);
    }
  g_assert_cmpfloat (run->keys[0].song_time, ==, 1.5);
  g_assert_cmpfloat (mac->analysis->rate, ==, 1.2);

  early = open_row ("early", NULL);
  g_assert_cmpfloat (early->analysis->progress, ==, 0.2);
  g_assert_cmpint (rp_analysis_find_end (early->analysis).cause, ==, RP_END_TOO_EARLY);

  left = open_row ("left", NULL);
  g_assert_cmpfloat (left->analysis->run->hits[0].error, ==, 0.25);
  g_assert_cmpint (left->analysis->hits[0].judgement, ==, RP_JUDGEMENT_LATE_PERFECT);
  g_assert_cmpint (rp_analysis_find_end (left->analysis).cause, ==, RP_END_QUIT);

  bare = open_row ("%2E%2E%2Fbare", NULL);
  g_assert_cmpint (bare->analysis->outcome, ==, RP_OUTCOME_PARTIAL);
  rp_assert_near (bare->analysis->score.x_accuracy, 7.4 / 8, 1e-9);
  rp_assert_contains (bare->notes[1], "only the totals");
}

static void
test_commands (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (json_object) expected = add_sample (db, "clear-r150", 1);
  g_autoptr (json_object) listed = NULL, insight = NULL, compared = NULL;
  g_autoptr (RpOpenedRun) converted = NULL, received = NULL;
  g_autoptr (GBytes) before = NULL, after = NULL;
  const char *row = get_row_path ("clear-r150");
  g_auto (RpOutput) whole = { 0 }, replaced = { 0 };

  /* The recorded path leads nowhere, so the chart is found by its title and length. */
  rp_test_copy (rp_test_data ("replays/charts/basic.adofai"), rp_test_home ("in/basic.adofai"));
  before = rp_test_read (rp_test_home (DATABASE));
  cli_succeeds ("index", rp_test_home ("in"));
  cli_succeeds ("tag", "add", "pb", row);
  listed = cli_json (0, "list", "--json", "tag:pb is:charted is:clear");
  g_assert_cmpstr (rp_test_get_string (listed, "/0/path"), ==, row);

  insight = cli_json (0, "insight", "--json", row);
  g_assert_cmpfloat (rp_test_get_number (insight, "/runs"), ==, 1);
  compared = cli_json (0, "compare", "--json", row, rp_test_data ("replays/clear-r150.sprp"));
  rp_assert_near (rp_test_get_number (compared, "/floors/3/a_ms"),
                  rp_test_get_number (compared, "/floors/3/b_ms"), 1e-3);
  cli_succeeds ("hits", row, "--csv");
  cli_succeeds ("chart", "practice", row, "--floors", "2..9", "-o", rp_test_home ("cut.adofai"));
  cli_succeeds ("edit", row, "-o", rp_test_home ("cut.sprp"), "--floors", "2..9");
  cli_succeeds ("render", row, "-o", rp_test_home ("cut.mp4"), "--floors", "2..3", "--size",
                "64x36", "--fps", "5", "--tail", "0", "--quality", "fastest");

  cli_succeeds ("convert", "--to", "psprp", "-o", rp_test_home ("out"), rp_test_home (DATABASE));
  converted = rp_opened_run_load (rp_test_home ("out/clear-r150.psprp"), NULL, NULL);
  assert_as_planted (converted->analysis, expected);
  g_assert_cmpstr (converted->id, ==, rp_test_get_string (listed, "/0/id"));
  g_assert_cmpstr (rp_run_get_source_mod (converted->analysis->run), ==, "TUFReplay");
  g_assert_cmpint (converted->analysis->run->meta.legacy_hashes.floor, ==,
                   rp_test_get_number (expected, "/metadata/FloorHash"));

  cli_succeeds ("share", row, "-o", rp_test_home ("sent.zip"));
  received = rp_opened_run_new (NULL, rp_test_home ("sent.zip"), NULL, NULL);
  assert_as_planted (received->analysis, expected);

  whole = cli (1, "info", rp_test_home (DATABASE));
  rp_assert_contains (whole.err, "holds many runs");
  replaced = cli (1, "edit", row, "--replace", "--song", "Other");
  rp_assert_contains (replaced.err, "cannot be replaced");

  after = rp_test_read (rp_test_home (DATABASE));
  g_assert_true (g_bytes_equal (before, after));
  assert_prints ("basic.adofai tufreplay.sqlite", "ls -A in");
}

static void
test_trash (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *paths[] = { get_row_path ("r1"), rp_test_home (DATABASE), NULL };

  add_short_row (db, 1);
  rp_test_scan (library, rp_test_home ("in"));
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (rp_library_trash_files (library, paths + i, &error));
      rp_assert_contains (error->message, "never changes");
    }

  g_assert_cmpuint (rp_test_scan (library, NULL).unchanged, ==, 1);
}

static void
test_only_changes_are_read (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  RpScanReport report;

  add_short_row (db, 1);
  add_short_row (db, 2);
  g_assert_cmpuint (rp_test_scan (library, rp_test_home (DATABASE)).added, ==, 2);

  add_short_row (db, 3);
  run_sql (db, "DELETE FROM runs WHERE id = 'r1'; UPDATE levels SET last_seen_at_utc = 'now'");
  report = rp_test_scan (library, NULL);
  g_assert_cmpuint (report.decoded, ==, 1);
  g_assert_cmpuint (report.missing, ==, 1);

  run_sql (db, "UPDATE levels SET song = 'Read later'");
  g_assert_cmpuint (rp_test_scan (library, NULL).updated, ==, 2);
  g_assert_cmpuint (rp_test_count (library, "later"), ==, 2);
}

static void
assert_problem (RpLibrary *library, const char *words)
{
  g_autoptr (RpOverview) overview = NULL;

  rp_test_scan (library, rp_test_home ("in"));
  overview = rp_library_get_overview (library, NULL);
  g_assert_cmpuint (overview->problems->len, ==, 1);
  rp_assert_contains (g_array_index (overview->problems, RpOverviewItem, 0).detail, words);
}

static void
test_problems (void)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  rp_test_write_text (rp_test_home ("in/tufreplay.microphones.sqlite"), "not read");
  rp_test_write_text (rp_test_home ("in/tufreplay.pre-0.2.sqlite"), "not read");
  add_short_row (db, 1);
  add_short_row (db, 2);
  run_sql (
    db,
    "UPDATE replay_artifacts SET hit_context_csv = hit_context_csv || '1,2,\n3' WHERE run_id = 'r2'");
  assert_problem (library, "line 2 of its hit_context_csv");
  g_assert_cmpuint (rp_test_count (library, ""), ==, 1);

  run_sql (db, "DELETE FROM runs WHERE id = 'r2'");
  add_short_row (db, 3);
  run_sql (db, "UPDATE replay_artifacts SET format_version = 2 WHERE run_id = 'r3'");
  assert_problem (library, "newer version of the mod");

  /* As a crash in the middle of a commit leaves it. */
  rp_test_write_text (rp_test_home (DATABASE "-journal"), "\xd9\xd5\x05\xf9");
  g_assert_no_errno (
    g_utime (rp_test_home (DATABASE "-journal"), &(struct utimbuf){ 1000000000, 1000000000 }));
  assert_problem (library, "not finished writing");
  g_assert_true (rp_file_unlink (rp_test_home (DATABASE "-journal"), NULL));

  run_sql (db, "PRAGMA user_version = 3");
  assert_problem (library, "newer TUFReplay");
  run_sql (db, "PRAGMA application_id = 0");
  assert_problem (library, "0.2 or later");
  g_clear_pointer (&db, sqlite3_close);
  rp_test_write_text (rp_test_home (DATABASE), "This is some text, and long enough for a header.");
  assert_problem (library, "not a database");
}

typedef struct
{
  sqlite3 *db;
  int is_done;
} Writer;

static gpointer
write_rows (gpointer data)
{
  Writer *writer = data;

  for (guint i = 1; i <= N_LIVE_ROWS; i++)
    {
      add_short_row (writer->db, i);
      g_usleep (3000);
    }

  g_atomic_int_set (&writer->is_done, TRUE);
  return NULL;
}

/* A writer that never waits, and scans that never see half a commit. */
static void
test_while_the_game_writes (gconstpointer journal_mode)
{
  g_autoptr (sqlite3) db = create_database (DATABASE);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  Writer writer = { .db = db };
  GThread *thread;

  run_sql (db, "PRAGMA journal_mode = %s; SELECT * FROM runs", journal_mode);
  thread = g_thread_new ("game", write_rows, &writer);
  for (gboolean is_last = FALSE; !is_last;)
    {
      RpScanReport report;

      is_last = g_atomic_int_get (&writer.is_done);
      report = rp_test_scan (library, rp_test_home ("in"));
      g_assert_cmpuint (report.failed + report.missing + report.updated, ==, 0);
    }

  g_thread_join (thread);
  g_assert_cmpuint (rp_test_count (library, ""), ==, N_LIVE_ROWS);
}

static void
test_found_and_followed (gconstpointer journal_mode)
{
  const char *relative = ".local/share/Steam/steamapps/common/A Dance of Fire and Ice/Mods/"
                         "TUFReplay/Data/tufreplay.sqlite";
  g_autoptr (sqlite3) db = create_database (relative);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpLibraryService) service = rp_library_service_new (RP_LIBRARY_PLAYER, NULL);
  g_autoptr (RpOverview) overview = NULL;

  rp_launcher_adopt_home ();
  overview = rp_library_get_overview (library, NULL);
  g_assert_cmpstrv (overview->offers, ((const char *[]){ rp_test_home (relative), NULL }));

  run_sql (db, "PRAGMA journal_mode = %s", journal_mode);
  rp_library_service_set_source (service, overview->offers[0], TRUE);
  for (guint i = 1; i <= 3; i++)
    {
      add_short_row (db, i);
      rp_test_wait_for (rp_test_count (library, "") == i);
    }

  rp_library_service_close (service);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/tufreplay/judgement-systems", test_judgement_systems);
  g_test_add_func ("/tufreplay/timing-without-keys", test_timing_without_keys);
  g_test_add_func ("/tufreplay/keys-and-endings", test_keys_and_endings);
  g_test_add_func ("/tufreplay/commands", test_commands);
  g_test_add_func ("/tufreplay/trash", test_trash);
  g_test_add_func ("/tufreplay/only-changes-are-read", test_only_changes_are_read);
  g_test_add_func ("/tufreplay/problems", test_problems);
  g_test_add_data_func ("/tufreplay/while-the-game-writes", "DELETE", test_while_the_game_writes);
  g_test_add_data_func ("/tufreplay/while-the-game-writes-a-log", "WAL",
                        test_while_the_game_writes);
  g_test_add_data_func ("/tufreplay/found-and-followed", "DELETE", test_found_and_followed);
  g_test_add_data_func ("/tufreplay/followed-through-a-log", "WAL", test_found_and_followed);

  return g_test_run ();
}
