#include "rp-test-game.h"

#include "model/replay/rp-practice-mark.h"
#include "model/strip/rp-practice-chart.h"

/* The player's own: a speed trial on Strict. */
#define CHOICES "difficulty Strict;trial 1.3"
#define SETTINGS "Strict True 1.3 0"

static RpTestGame *
launch (const char *variant)
{
  RpTestGame *test = rp_test_game_new (variant);

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, CHOICES);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, SETTINGS);
  return test;
}

static void
ask_for (RpTestGame *test, RpPractice wanted)
{
  g_autoptr (RpPractice) practice = rp_practice_new (&wanted);

  g_assert_true (rp_game_practise (test->app, practice, NULL));
}

/* `official_id` is NULL for the course's own file. */
static void
practise (RpTestGame *test, const char *official_id, guint first, guint last)
{
  ask_for (test, (RpPractice){ official_id == NULL ? test->chart : NULL, official_id,
                               RP_COURSE_LAST_FLOOR + 1, first, last, 0.8 });
  rp_stand_in_expect (test->game, "prompt");
  rp_test_wait_for (rp_game_playback_get_state (rp_game_get_playback (test->app))
                    == RP_PLAYBACK_PLAYING);
}

static void
await_end (RpTestGame *test)
{
  rp_test_game_assert_refused (test, G_IO_ERROR, G_IO_ERROR_CANCELLED, "stopped");
  rp_test_wait_for (!rp_game_playback_is_loaded (rp_game_get_playback (test->app)));
}

/* And that the save guard is down. */
static void
assert_next_level_is_the_players (RpTestGame *test)
{
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "0 1.3 Strict");
  rp_assert_contains (rp_stand_in_expect (test->game, "cleared"), "best=True");
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, SETTINGS);
  rp_assert_contains (rp_stand_in_ask (test->game, "progress"), "attempts=1");
}

static void
test_player_plays (gconstpointer variant)
{
  g_autoptr (RpTestGame) test = launch (variant);
  g_autofree char *progress = g_strdup (rp_stand_in_ask (test->game, "progress"));
  guint n_passed = 0;

  /* The checkpoint on floor 9 does not move the start. */
  practise (test, NULL, 5, 14);
  rp_stand_in_say (test->game, "robot true;miss 11");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "5 0.8 Strict");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "died "), ==, "11");
  rp_stand_in_say (test->game, "miss -1;tap Space");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "5 0.8 Strict");
  rp_stand_in_expect (test->game, "cleared");
  rp_assert_contains (rp_stand_in_ask (test->game, "state"), " floor=14 ");

  rp_stand_in_say (test->game, "robot false;menu");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "menu "), ==, "scnLevelSelect");
  await_end (test);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, SETTINGS);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "progress"), ==, progress);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "forced"), ==, "0");

  /* Both attempts are the player's, on their own file. */
  rp_test_wait_for (test->saved->len == 2);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (RpOpenedRun) opened = rp_test_game_open (test->saved->pdata[i], NULL);
      const RpRun *run = opened->analysis->run;

      g_assert_cmpstr (opened->chart_path, ==, test->chart);
      g_assert_cmpint (run->meta.start_floor, ==, 5);
      g_assert_cmpint (rp_run_get_end_floor (run), ==, rp_run_has_passed_practice (run) ? 14 : 11);
      g_assert_cmpuint (rp_analysis_count_disagreements (opened->analysis), ==, 0);
      rp_assert_near (opened->analysis->rate, 0.8, 1e-6);
      n_passed += rp_run_has_passed_practice (run);
    }
  g_assert_cmpuint (n_passed, ==, 1);

  rp_stand_in_say (test->game, "robot true;play %s", test->chart);
  assert_next_level_is_the_players (test);
}

static void
test_official_level (void)
{
  g_autoptr (RpTestGame) test = launch ("r150");

  /* Floor 7 is a midspin. A restart loads the scene again. */
  practise (test, "1-X", 7, 11);
  rp_stand_in_say (test->game, "robot true;miss 10");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "6 0.8 Strict");
  rp_stand_in_expect (test->game, "died");
  rp_stand_in_say (test->game, "miss -1;tap Space");
  rp_stand_in_expect (test->game, "scene 1-X");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "6 0.8 Strict");
  rp_stand_in_expect (test->game, "cleared");

  rp_test_game_unload (test);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, SETTINGS);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "progress"), ==, "");
}

static void
test_another_level (gconstpointer is_official)
{
  g_autoptr (RpTestGame) test = launch ("r150");

  practise (test, NULL, 5, 14);
  if (is_official != NULL)
    rp_stand_in_say (test->game, "official 1-X");
  else
    rp_stand_in_say (test->game, "play %s", test->chart);

  await_end (test);
  rp_stand_in_say (test->game, "robot true");
  assert_next_level_is_the_players (test);
}

static void
test_reprise_closes (void)
{
  g_autoptr (RpTestGame) test = launch ("r150");
  g_autoptr (GSubprocess) command = NULL;

  rp_game_disconnect (test->app);
  rp_stand_in_say (test->game, "robot true;halt 3");
  command = cli_start ("game", "practise", test->chart, "--floors", "0..6", "--speed", "0.5");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "0 0.5 Strict");
  rp_stand_in_expect (test->game, "halted");
  g_subprocess_force_exit (command);
  g_assert_true (g_subprocess_wait (command, NULL, NULL));

  rp_stand_in_expect (test->game, "menu");
  rp_stand_in_say (test->game, "halt -1;play %s", test->chart);
  assert_next_level_is_the_players (test);
}

static void
test_game_closes (void)
{
  g_autoptr (RpTestGame) test = launch ("r150");
  g_autoptr (GSubprocess) command = NULL;
  g_autoptr (json_object) recordings = NULL;

  rp_game_disconnect (test->app);
  command = cli_start ("game", "practise", test->chart, "--floors", "5..14", "--json");
  rp_stand_in_say (test->game, "robot true;miss 11");
  rp_stand_in_expect (test->game, "died");
  rp_stand_in_say (test->game, "pause true;change-setting 7");
  rp_stand_in_expect (test->game, "saved");
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 0);

  recordings = rp_test_parse_output (rp_test_finish (command, 0));
  g_assert_cmpuint (json_object_array_length (recordings), ==, 1);

  /* What they changed in the pause menu is all that was saved. */
  rp_test_game_launch (test, FALSE);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "disk"), ==, "volume=7");
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, "Normal False 1 0");
}

static void
test_own_changes_are_kept (void)
{
  g_autoptr (RpTestGame) test = launch ("r150");

  practise (test, NULL, 5, 14);
  practise (test, NULL, 15, 20);
  rp_stand_in_say (test->game, "difficulty Lenient;robot true");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "15 0.8 Lenient");
  rp_test_game_unload (test);
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, "Lenient True 1.3 0");
}

static void
test_refusals (void)
{
  g_autoptr (RpTestGame) test = launch ("r150");

  ask_for (test, (RpPractice){ test->chart, NULL, 99, 5, 14, 1 });
  rp_test_game_assert_refused (test, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT, "gained or lost");

  /* Only the game knows how long this is. */
  ask_for (test, (RpPractice){ NULL, "1-X", 0, 500, 600, 1 });
  rp_test_game_assert_refused (test, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "floors 0..24");
  rp_test_wait_for (!rp_game_playback_is_loaded (rp_game_get_playback (test->app)));
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, SETTINGS);
}

/* The stand-in times floors with code of its own. */
static void
test_chart_plays_in_the_game (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r148");
  const char *path = rp_test_home ("passage.adofai");
  g_auto (GStrv) times = NULL, original_times = NULL;
  RpPracticeChart saved;

  g_assert_true (rp_practice_chart_save (&(RpPractice){ test->chart, NULL, 0, 15, 22, 1 }, path,
                                         FALSE, &saved, NULL));
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "play %s", test->chart);
  rp_stand_in_expect (test->game, "prompt");
  original_times = g_strsplit (rp_stand_in_ask (test->game, "times"), " ", -1);
  rp_stand_in_say (test->game, "play %s", path);
  rp_stand_in_expect (test->game, "prompt");
  rp_stand_in_say (test->game, "robot true");
  rp_stand_in_expect (test->game, "cleared");
  times = g_strsplit (rp_stand_in_ask (test->game, "times"), " ", -1);

  g_assert_cmpuint (g_strv_length (times), ==, saved.first_floor + 8);
  for (guint i = 0; i < 8; i++)
    rp_assert_near (g_ascii_strtod (times[saved.first_floor + i], NULL),
                    g_ascii_strtod (original_times[15 + i], NULL), 1e-5);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/practice/player-plays/r148", "r148", test_player_plays);
  g_test_add_data_func ("/practice/player-plays/r150", "r150", test_player_plays);
  g_test_add_func ("/practice/official-level", test_official_level);
  g_test_add_data_func ("/practice/another-level/custom", NULL, test_another_level);
  g_test_add_data_func ("/practice/another-level/official", "", test_another_level);
  g_test_add_func ("/practice/reprise-closes", test_reprise_closes);
  g_test_add_func ("/practice/game-closes", test_game_closes);
  g_test_add_func ("/practice/own-changes-are-kept", test_own_changes_are_kept);
  g_test_add_func ("/practice/refusals", test_refusals);
  g_test_add_func ("/practice/chart-plays-in-the-game", test_chart_plays_in_the_game);

  return g_test_run ();
}
