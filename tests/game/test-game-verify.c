#include "rp-test-game.h"

#define FIRST(channel) "/diff/channel_first_mismatches/" channel
#define FIELD(channel) FIRST (channel) "/detail/mismatches/0"

/* Records on `test`'s game, and plays back on this variant. */
static json_object *
verify_on (RpTestGame *test, const char *run, const char *variant, const char *commands, int status)
{
  g_autoptr (GSubprocess) process = NULL;

  rp_game_disconnect (test->app);
  g_clear_pointer (&test->game, rp_stand_in_free);
  rp_stand_in_set_up (test->folder, variant);
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "%s", commands);

  process = cli_start ("game", "play", run, "--verify", "--json");
  return rp_test_parse_output (rp_test_finish (process, status));
}

static const char *
record (RpTestGame *test, const char *commands)
{
  const char *run;

  rp_test_game_launch (test, TRUE);
  run = rp_test_game_record (test, commands);
  cli_succeeds ("index");
  return run;
}

static guint
find_hit (const char *path, int floor)
{
  g_autoptr (RpRun) run = rp_test_load_run (path);
  guint hit = 0;

  while (run->hits[hit].floor != floor)
    hit++;
  return hit;
}

static void
test_faithful (gconstpointer variant)
{
  g_autoptr (RpTestGame) test = rp_test_game_new (variant);
  g_autoptr (json_object) result = NULL, recorded = NULL, between = NULL;
  g_autoptr (RpRun) replay = NULL;
  const char *run, *recording;

  g_settings_set_boolean (test->settings, "capture-traces", TRUE);
  run = record (test, "fps 240");
  replay = rp_test_load_run (run);
  recorded = cli_json (0, "trace", "list", "--json");
  recording = rp_test_get_string (recorded, "/0/path");
  g_assert_cmpstr (rp_test_get_string (recorded, "/0/kind"), ==, "recording");

  result = verify_on (test, run, variant, "fps 30", 0);
  g_assert_true (rp_json_get_boolean (result, "verified"));
  g_assert_cmpfloat (rp_test_get_number (result, "/diff/compared_count"), ==, replay->n_hits);
  g_assert_cmpstr (rp_test_get_string (result, "/diff/origins/state/observed/0"), ==,
                   "target_angle");
  g_assert_cmpstr (rp_test_get_string (result, "/diff/origins/state/imposed/0"), ==, "angle");

  cli_succeeds ("trace", "health", recording);
  cli_succeeds ("trace", "health", rp_test_get_string (result, "/actual"));
  cli_succeeds ("trace", "diff", rp_test_get_string (result, "/expected"), recording);
  cli_succeeds ("trace", "diff", recording, rp_test_get_string (result, "/actual"));
  between = cli_json (0, "trace", "query", rp_test_get_string (result, "/expected"),
                      "ticks where checkpoint.counts.perfect >= 0");
  g_assert_cmpfloat (rp_test_get_number (between, "/match_count"), ==, replay->n_hits);
}

static void
test_one_ulp (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *run = record (test, "fps 60");
  g_autoptr (json_object) result = verify_on (test, run, "one-ulp", "fps 60", 1);

  g_assert_cmpfloat (rp_test_get_number (result, "/diff/mismatch/tick_index"), ==,
                     find_hit (run, 9));
  g_assert_cmpstr (rp_test_get_string (result, FIELD ("state") "/path"), ==, "state.target_angle");
  g_assert_cmpfloat (rp_test_get_number (result, FIELD ("state") "/f64_ulp_distance"), ==, 1);
  g_assert_cmpint (
    json_object_object_length (rp_test_get (result, "/diff/channel_first_mismatches")), ==, 1);
}

/* The forced totals are right all the same. */
static void
test_changed_window (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *run = record (test, "fps 240;errors 0 0 0 0 73 0 0 0");
  g_autoptr (json_object) result = verify_on (test, run, "narrow", "fps 60", 1);
  g_autoptr (RpOpenedRun) opened = rp_test_game_open (run, NULL);
  guint hit = 0;

  while (fabs (opened->analysis->hits[hit].error_degrees) <= 24)
    hit++;

  g_assert_cmpint (opened->analysis->hits[hit].judgement, ==, RP_JUDGEMENT_PERFECT_PLUS);
  g_assert_cmpfloat (rp_test_get_number (result, "/diff/mismatch/tick_index"), ==, hit);
  g_assert_cmpstr (rp_test_get_string (result, FIELD ("checkpoint") "/path"), ==,
                   "checkpoint.counts.perfect");
  g_assert_cmpstr (
    rp_test_get_string (result,
                        "/diff/channel_first_diagnostics/checkpoint/detail/mismatches/0/actual"),
    ==, "LatePerfect");
}

static void
change_chart (RpTestGame *test, const char *pointer, double by)
{
  g_autoptr (json_object) chart = rp_test_load_json (test->chart);

  g_assert_no_errno (json_pointer_set (
    &chart, pointer, json_object_new_double (rp_test_get_number (chart, pointer) + by)));
  rp_test_write_text (test->chart, rp_json_format (chart));
}

static void
test_changed_chart (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *run = record (test, "fps 60");
  g_autoptr (json_object) result = NULL;

  change_chart (test, "/angleData/5", 15);
  result = verify_on (test, run, "r150", "fps 60", 1);
  g_assert_cmpfloat (rp_test_get_number (result, "/diff/mismatch/tick_index"), ==,
                     find_hit (run, 5));
  g_assert_cmpstr (rp_test_get_string (result, FIELD ("state") "/path"), ==, "state.target_angle");
  rp_assert_contains (rp_test_get_string (result, "/problem"), "does not fit");
}

/* Speed is derived, so no tick diverges; but that is no faithful playback either. */
static void
test_changed_speed (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *run = record (test, "errors 0");
  g_autoptr (json_object) result = NULL;

  change_chart (test, "/actions/5/bpmMultiplier", 0.01);
  result = verify_on (test, run, "r150", "fps 60", 1);
  g_assert_null (rp_test_get (result, "/diff/mismatch"));
  g_assert_cmpfloat (
    rp_test_get_number (result, "/diff/channel_first_diagnostics/state/tick_index"), ==,
    find_hit (run, 14));
  rp_assert_contains (rp_test_get_string (result, "/problem"), "speeds have changed");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/game-verify/faithful/r148", "r148", test_faithful);
  g_test_add_data_func ("/game-verify/faithful/r149", "r149", test_faithful);
  g_test_add_data_func ("/game-verify/faithful/r150", "r150", test_faithful);
  g_test_add_func ("/game-verify/one-ulp", test_one_ulp);
  g_test_add_func ("/game-verify/changed-window", test_changed_window);
  g_test_add_func ("/game-verify/changed-chart", test_changed_chart);
  g_test_add_func ("/game-verify/changed-speed", test_changed_speed);

  return g_test_run ();
}
