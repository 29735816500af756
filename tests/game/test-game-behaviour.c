/* The hook against each way in which the game is described to get in its way. */

#include "rp-test-game.h"

#include <glib/gstdio.h>

#include "shared/rp-catalog.h"

/* tricks.adofai has two multi-tap floors, with three first taps in all, and a free roam. */
#define N_FIRST_TAPS 3
#define FREE_ROAM_FLOOR 10
#define STEADY_ROBOT "robot true;errors -8 35 -45 5 50"

typedef struct
{
  const char *variant;
  const char *switches;
  const char *commands;
} Build;

static RpTestGame *
launch (const char *variant, const char *switches, const char *chart)
{
  RpTestGame *test = rp_test_game_new (variant);

  rp_test_copy (rp_test_data (chart), test->chart);
  rp_stand_in_set_switches (test->folder, switches);
  rp_test_game_launch (test, TRUE);
  return test;
}

/* Returns once the game has obeyed them. */
static void
command (RpTestGame *test, const char *commands)
{
  rp_stand_in_say (test->game, "%s;say done", commands);
  rp_stand_in_expect (test->game, "done");
}

static const char *
simulate (RpTestGame *test, RpSimulatedPlayer player)
{
  g_autoptr (RpChart) chart = rp_chart_load (test->chart, NULL);
  const char *path = rp_test_home ("simulated.psprp");

  player.level_path = test->chart;
  rp_test_simulate (chart, player, path);
  return path;
}

static const RpPlaybackResult *
play (RpTestGame *test, const char *run, int from_floor)
{
  rp_test_game_start_playback (test, run, NULL, from_floor, FALSE);
  return rp_test_game_finish_well (test);
}

/* How many lines with this start the game has said since last asked. */
static guint
count_said (RpTestGame *test, const char *start)
{
  g_auto (GStrv) lines = NULL;

  command (test, "settings");
  lines = rp_stand_in_take (test->game, start);
  return g_strv_length (lines);
}

static guint
sum_totals (const RpPlaybackResult *ending)
{
  guint sum = 0;

  for (guint i = 0; i < RP_N_VERDICTS; i++)
    sum += ending->totals.counts[i];
  return sum;
}

static const char *
record_official (RpTestGame *test, const char *id)
{
  g_autofree char *path = g_build_filename (test->folder, "Official", id, NULL);

  rp_test_copy (test->chart, path);
  rp_stand_in_say (test->game, RP_ROBOT ";official %s", id);
  rp_stand_in_expect (test->game, "cleared");
  return rp_test_game_leave_and_collect (test);
}

/* Verifies the attempt that the robot has just finished, which began with these words. */
static void
assert_verifies (RpTestGame *test, const char *start)
{
  g_auto (GStrv) moves = rp_stand_in_take (test->game, "roamed ");
  g_autoptr (RpOpenedRun) opened = rp_test_game_open (rp_test_game_leave_and_collect (test), NULL);
  g_auto (GStrv) moves_again = NULL;
  const RpVerification *verification;

  g_assert_true (rp_game_play (test->app, opened, (RpPlayOptions){ .verify = TRUE }, NULL));
  rp_test_game_finish_well (test);
  g_assert_true (g_str_has_prefix (rp_stand_in_expect (test->game, "started "), start));
  verification = rp_game_playback_get_verification (rp_game_get_playback (test->app));
  if (!rp_verification_has_passed (verification))
    g_error ("from “%s”: %s", start, rp_json_format (verification->report));
  g_assert_null (strstr (verification->actual_path, ".."));

  rp_test_game_unload (test);
  moves_again = rp_stand_in_take (test->game, "roamed ");
  g_assert_nonnull (moves[0]);
  g_assert_cmpstrv (moves_again, moves);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "forced"), ==, "0");
}

static void
test_records_and_verifies (gconstpointer data)
{
  const Build *build = data;
  g_autoptr (RpTestGame) test = launch (build->variant, build->switches, "tricks.adofai");

  rp_stand_in_say (test->game, STEADY_ROBOT ";%s;trial 1.5;play %s", build->commands, test->chart);
  rp_stand_in_expect (test->game, "cleared");
  assert_verifies (test, "0 1.5");

  /* A death, and then the same scene again from its checkpoint. */
  rp_stand_in_say (test->game, STEADY_ROBOT ";trial 1;miss 8;play %s", test->chart);
  rp_stand_in_expect (test->game, "died");
  rp_stand_in_say (test->game, "miss -1;halt 9;tap Space");
  rp_test_wait_for (test->saved->len == 2);
  rp_stand_in_say (test->game, "halt -1");
  rp_stand_in_expect (test->game, "cleared");
  assert_verifies (test, "5 1 ");

  rp_stand_in_say (test->game, STEADY_ROBOT ";edit %s;select 2;play-in-editor 1.5", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  assert_verifies (test, "2 1.5");
}

static void
test_real_chart (gconstpointer expected_path)
{
  g_autoptr (json_object) expected = rp_test_load_json (expected_path);
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) run = NULL;
  const char *path;

  test->chart = rp_test_sibling (expected_path, rp_test_get_string (expected, "/chart"));
  path = simulate (
    test, (RpSimulatedPlayer){ .seed = 1, .sigma_ms = 20, .slip_rate = 0.03, .no_fail = TRUE });
  run = rp_test_load_run (path);

  g_settings_set_boolean (test->settings, "inject-keys", FALSE);
  rp_test_game_launch (test, TRUE);
  command (test, "fps 10");
  g_assert_cmpuint (play (test, path, 0)->n_hits, ==, run->n_hits);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "totals"), ==, run->meta.judgement_list);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "forced"), ==, "0");
}

static void
test_grid_moves_and_first_taps (void)
{
  g_autoptr (RpTestGame) test = launch ("r148", "", "tricks.adofai");
  const char *path = rp_test_game_record (test, STEADY_ROBOT ";async true;roam 99");
  g_autoptr (RpOpenedRun) opened = rp_test_game_open (path, NULL);
  RpRun *run = opened->analysis->run;
  RpScore derived = rp_analysis_summarize (opened->analysis, 0, run->n_hits).score;
  guint n_moves = count_said (test, "roamed "), n_kept = 0;

  g_assert_cmpuint (n_moves, >, 3);
  g_assert_cmpuint (count_said (test, "multi-tap "), ==, N_FIRST_TAPS);
  g_assert_cmpuint (run->n_hits, ==, count_said (test, "hit ") + n_moves + N_FIRST_TAPS);
  g_assert_cmpmem (derived.counts, sizeof derived.counts, opened->analysis->score.counts,
                   sizeof derived.counts);

  /* Frames so long that the last move and the end of the free roam come in one. */
  command (test, "fps 1");
  play (test, path, 0);
  g_assert_cmpuint (count_said (test, "roamed "), ==, n_moves);
  g_assert_cmpuint (count_said (test, "multi-tap "), ==, N_FIRST_TAPS);

  command (test, "fps 60;multi-taps HitOnce");
  play (test, path, FREE_ROAM_FLOOR);
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "9 1 Normal");

  /* As SpectreReplay would have recorded it. */
  for (guint i = 0; i < run->n_hits; i++)
    if (!opened->analysis->hits[i].first_tap)
      run->hits[n_kept++] = run->hits[i];
  run->n_hits = n_kept;
  rp_test_save_run (run, rp_test_home ("last-taps.psprp"));
  command (test, "multi-taps Normal");
  g_assert_cmpuint (play (test, rp_test_home ("last-taps.psprp"), 0)->n_hits, ==, n_kept);
}

static void
test_swallowed_hit (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");
  const char *run = simulate (test, (RpSimulatedPlayer){ 0 });

  command (test, "at 3 swallow 2");
  g_assert_cmpuint (sum_totals (play (test, run, 0)), ==, RP_COURSE_LAST_FLOOR);
  rp_test_game_unload (test);

  command (test, "at 3 swallow 1000");
  rp_test_game_start_playback (test, run, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_DESYNC, "floor 3");
}

static void
test_start_floor (void)
{
  g_autoptr (RpTestGame) test = launch ("r148", "", "course.adofai");
  const char *official = record_official (test, "1-X");

  /* The player's saved progress is on floor 9, and their totals stay up to there. */
  rp_stand_in_say (test->game, RP_ROBOT ";miss 11;official 1-X");
  rp_stand_in_expect (test->game, "died");
  rp_stand_in_say (test->game, "robot false");
  rp_assert_contains (rp_stand_in_ask (test->game, "progress"), "checkpoint=1-X 9");

  g_assert_cmpuint (sum_totals (play (test, official, 15)), ==, RP_COURSE_LAST_FLOOR - 15);
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "15 1 Normal");

  play (test, simulate (test, (RpSimulatedPlayer){ .speed_trial = 1.5 }), 16);
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "16 1.5 Normal");
}

static void
test_other_totals (void)
{
  g_autoptr (RpTestGame) test = launch ("r148", "", "course.adofai");
  const char *path = simulate (test, (RpSimulatedPlayer){ 0 });
  g_autoptr (RpRun) run = rp_test_load_run (path);

  /* The totals of r150 in the names of r148 are the same result. */
  play (test, path, 0);

  rp_run_set_string (&run->meta.judgement_list, "[0,0,1,21,0,0,0,0,0,0,2,0]");
  rp_test_save_run (run, path);
  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_DESYNC, "other totals");
}

static void
await_guard (RpTestGame *test, const char *run)
{
  rp_test_game_start_playback (test, run, NULL, 0, FALSE);
  rp_test_wait_for (rp_game_playback_is_loaded (rp_game_get_playback (test->app)));
}

static void
test_lost_requests (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");

  /* The player's own level is opening just when ours is asked for. */
  rp_stand_in_say (test->game, "hold-time true;play %s", test->chart);
  rp_stand_in_expect (test->game, "closing");
  await_guard (test, simulate (test, (RpSimulatedPlayer){ 0 }));
  command (test, "when lost-request when opening hold-time true;hold-time false");
  rp_stand_in_expect (test->game, "lost-request scnGame");

  rp_test_wait_for (rp_game_playback_get_state (rp_game_get_playback (test->app))
                    >= RP_PLAYBACK_PLAYING);
  g_assert_cmpint (rp_game_playback_get_state (rp_game_get_playback (test->app)), ==,
                   RP_PLAYBACK_PLAYING);
  rp_game_playback_stop (rp_game_get_playback (test->app));
  rp_stand_in_expect (test->game, "lost-request scnLevelSelect");
  rp_stand_in_say (test->game, "hold-time false");
  rp_stand_in_expect (test->game, "menu scnLevelSelect");
}

static void
test_failed_load (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");
  g_autofree char *level = g_build_filename (test->folder, "Official", "AR-X", NULL);
  const char *own_scene = record_official (test, "1-X"), *loaded = record_official (test, "AR-X");

  g_assert_no_errno (g_unlink (level));
  rp_test_game_start_playback (test, loaded, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED, "did not open");
  rp_stand_in_expect (test->game, "menu scnLevelSelect");
  g_assert_cmpuint (count_said (test, "load-failed"), ==, 1);

  /* What is left of that scene still says that it is loading. */
  play (test, own_scene, 0);
}

static void
test_closed_editor (gconstpointer switches)
{
  g_autoptr (RpTestGame) test = launch ("r150", switches, "course.adofai");

  rp_stand_in_say (test->game, "edit %s;select 1;change-level;menu", test->chart);
  rp_stand_in_expect (test->game, "menu");
  play (test, simulate (test, (RpSimulatedPlayer){ 0 }), 0);
}

static void
test_unconfirmed_members (gconstpointer variant)
{
  g_autoptr (RpTestGame) test = launch (variant, "", "course.adofai");
  const RpHookStatus *status = rp_game_get_status (test->app);
  const char *run = rp_test_game_record (test, "async true");
  g_autoptr (RpRun) recorded = rp_test_load_run (run);

  g_assert_cmphex (status->features | RP_FEATURE_RECORD_ASYNC, ==, RP_ALL_FEATURES);
  g_assert_cmpuint (recorded->n_keys, >, 0);
  g_assert_cmpuint (play (test, run, 0)->n_overridden, ==, 0);
  rp_assert_contains (rp_stand_in_ask (test->game, "steam"), "achievements=1 ");
}

static void
test_competitive_mode (gconstpointer switches)
{
  g_autoptr (RpTestGame) test = launch ("r150", switches, "course.adofai");
  const char *run;

  /* At this speed, 50 ms is inside Normal's window and outside Strict's. */
  rp_test_write_text (test->chart,
                      "{\"pathData\": \"RR\", \"settings\": {\"bpm\": 600}, \"actions\": []}");
  run = simulate (test, (RpSimulatedPlayer){ .bias_ms = 50 });
  command (test, "competitive true");
  g_assert_cmpuint (play (test, run, 0)->n_overridden, ==,
                    *(const char *) switches != '\0' ? 2 : 0);
}

static void
test_players_saves_are_kept (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");

  command (test, "hold-time true;change-setting 7;halt 3");
  await_guard (test, simulate (test, (RpSimulatedPlayer){ 0 }));
  rp_stand_in_say (test->game, "hold-time false");
  rp_stand_in_expect (test->game, "halted");
  g_assert_cmpstr (rp_stand_in_ask (test->game, "disk"), ==, "volume=7");

  command (test, "pause true;change-setting 8;pause false;change-setting 9;halt -1");
  rp_test_game_finish_well (test);
  rp_test_game_unload (test);
  rp_stand_in_quit (test->game);
  assert_prints ("volume=8", "cat '%s/User/data.sav'", test->folder);
}

static void
test_no_statistics (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");

  play (test, simulate (test, (RpSimulatedPlayer){ 0 }), 0);

  /* A question takes a frame, and the game uploads every 120 seconds. */
  command (test, "fps 1");
  for (guint i = 0; i < 120; i++)
    rp_stand_in_ask (test->game, "settings");
  rp_test_game_unload (test);
  rp_assert_contains (rp_stand_in_ask (test->game, "steam"), "seconds=0 pending=0 ");
}

static void
test_leaves_nothing_behind (void)
{
  g_autoptr (RpTestGame) test = launch ("r150", "", "course.adofai");
  const char *run = rp_test_game_record (test, "no-fail true;miss 3");

  g_assert_cmpuint (count_said (test, "marked 3"), ==, 1);
  play (test, run, 0);
  g_assert_cmpuint (count_said (test, "marked 3"), ==, 1);
  rp_assert_contains (rp_stand_in_ask (test->game, "state"), "keyTimes=0");
  rp_test_game_unload (test);
  rp_assert_contains (rp_stand_in_ask (test->game, "state"), "customLevelPaths=0");
}

/* The codes of the keys in the trace's ticks up to floor 8, as letters. */
static char *
dup_traced_keys (const char *trace)
{
  GString *letters = g_string_new (NULL);

  for (char tick[] = "0"; tick[0] <= '8'; tick[0]++)
    {
      g_autoptr (json_object) shown = cli_json (0, "trace", "tick", trace, tick, "--json");
      json_object *keys = rp_test_get (shown, "/step/keys");

      for (gsize i = 0; i < json_object_array_length (keys); i++)
        g_string_append_c (letters,
                           (char) rp_json_get_int (json_object_array_get_idx (keys, i), "code"));
    }

  return g_string_free (letters, FALSE);
}

static void
test_typing_stays_in_the_replay (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (json_object) traces = NULL;
  g_autoptr (RpRun) run = NULL;
  const char *path;
  g_autofree char *traced = NULL;
  guint n_typed = 0;

  g_settings_set_boolean (test->settings, "capture-traces", TRUE);
  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "at 4 tap Q");
  run = rp_test_load_run (path);
  for (guint i = 0; i < run->n_keys; i++)
    n_typed += run->keys[i].code == 'Q';
  g_assert_cmpuint (n_typed, ==, 2);

  traces = cli_json (0, "trace", "list", "--json");
  traced = dup_traced_keys (rp_test_get_string (traces, "/0/path"));
  rp_assert_contains (traced, "F");
  g_assert_null (strchr (traced, 'Q'));

  play (test, path, 0);
  g_assert_cmpuint (count_said (test, "async F"), >, 0);
  g_assert_cmpuint (count_said (test, "async Q"), ==, 0);
}

static void
add_cases (const char *name, const char *const *words, GTestDataFunc test)
{
  for (; *words != NULL; words++)
    {
      g_autofree char *path =
        g_strdup_printf ("/behaviour/%s/%s", name, **words != '\0' ? *words : "plain");

      g_test_add_data_func (path, *words, test);
    }
}

int
main (int argc, char **argv)
{
  static const Build builds[] = {
    { "r148", "", "async false" },
    { "r149", "small-handles other-open-function editor-keeps-totals planet-before-controller",
      "async false" },
    { "r150", "conductor-last short-u-turn-pause", "async true" },
  };

  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (builds); i++)
    {
      g_autofree char *name = g_strconcat ("/behaviour/verifies/", builds[i].variant, NULL);

      g_test_add_data_func (name, &builds[i], test_records_and_verifies);
    }

  rp_test_add_fixtures ("/behaviour/chart", "charts", test_real_chart);
  add_cases ("closed-editor", (const char *[]){ "", "editor-instance-cleared", NULL },
             test_closed_editor);
  add_cases ("competitive", (const char *[]){ "", "competitive-is-strict", NULL },
             test_competitive_mode);
  add_cases ("members",
             (const char *[]){ "r149-hit-tick", "no-achievements", "rdfile-in-tools",
                               "no-hook-callback", NULL },
             test_unconfirmed_members);
  g_test_add_func ("/behaviour/grid-moves-and-first-taps", test_grid_moves_and_first_taps);
  g_test_add_func ("/behaviour/swallowed-hit", test_swallowed_hit);
  g_test_add_func ("/behaviour/start-floor", test_start_floor);
  g_test_add_func ("/behaviour/other-totals", test_other_totals);
  g_test_add_func ("/behaviour/lost-requests", test_lost_requests);
  g_test_add_func ("/behaviour/failed-load", test_failed_load);
  g_test_add_func ("/behaviour/players-saves-are-kept", test_players_saves_are_kept);
  g_test_add_func ("/behaviour/no-statistics", test_no_statistics);
  g_test_add_func ("/behaviour/leaves-nothing-behind", test_leaves_nothing_behind);
  g_test_add_func ("/behaviour/typing-stays-in-the-replay", test_typing_stays_in_the_replay);

  return g_test_run ();
}
