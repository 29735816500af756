#include "rp-test-game.h"

#include <glib/gstdio.h>

#include "game/recording/rp-collector.h"
#include "util/rp-file.h"

typedef struct
{
  const char *variant;
  int recording_fps;
  int playback_fps;
} RoundTrip;

/* The stand-in logs "FLOOR VERDICT ANGLE TARGET OVERLOAD at TIME" for each hit, with the verdict
 * that it reached itself, before the hook forced one. */
static guint
count_differences (GStrv played, GStrv replayed)
{
  guint n_differences = 0;

  g_assert_cmpuint (g_strv_length (replayed), ==, g_strv_length (played));
  for (guint i = 0; played[i] != NULL; i++)
    n_differences +=
      strncmp (played[i], replayed[i], strstr (played[i], " at ") - played[i] + 1) != 0;

  return n_differences;
}

static char *
ask (RpTestGame *test, const char *question)
{
  rp_stand_in_say (test->game, "%s", question);
  return g_strdup (rp_stand_in_expect (test->game, question));
}

/* Plays the run back, and holds it against the hits that the game has logged since last asked. */
static GStrv
assert_plays_alike (RpTestGame *test, const char *path, const char *last_words)
{
  g_auto (GStrv) played = rp_stand_in_take (test->game, "hit ");
  g_autoptr (RpRun) run = rp_test_load_run (path);
  RpScore score = rp_score_for_run (run);
  const RpPlaybackResult *ending;
  GStrv replayed;

  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  ending = rp_test_game_finish_well (test);
  rp_stand_in_expect (test->game, last_words);
  replayed = rp_stand_in_take (test->game, "hit ");

  g_assert_cmpuint (g_strv_length (played), ==, run->n_hits);
  g_assert_cmpuint (count_differences (played, replayed), ==, 0);
  g_assert_cmpuint (ending->n_overridden, ==, 0);
  g_assert_cmpmem (ending->totals.counts, sizeof score.counts, score.counts, sizeof score.counts);
  rp_test_game_unload (test);

  return replayed;
}

static void
test_round_trip (gconstpointer data)
{
  const RoundTrip *trip = data;
  g_autoptr (RpTestGame) test = rp_test_game_new (trip->variant);
  g_autofree char *commands = g_strdup_printf ("fps %d;early 4", trip->recording_fps);
  g_autoptr (RpOpenedRun) opened = NULL;
  g_auto (GStrv) replayed = NULL;
  const RpAnalysis *analysis;
  const char *path;
  guint n_kinds = 0;

  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, commands);
  rp_stand_in_say (test->game, "fps %d", trip->playback_fps);
  replayed = assert_plays_alike (test, path, "cleared");

  opened = rp_test_game_open (path, NULL);
  analysis = opened->analysis;
  for (guint i = 0; i < RP_N_JUDGEMENTS; i++)
    n_kinds += analysis->score.counts[i] > 0;
  g_assert_cmpuint (n_kinds, >=, g_str_equal (trip->variant, "r148") ? 7 : 10);

  /* Our judge agrees with the stand-in's, and each hit came in the first frame that was due. */
  for (guint i = 0; replayed[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (replayed[i], " ", -1);
      double delay = g_ascii_strtod (words[6], NULL) - analysis->hits[i].song_time;

      g_assert_cmpstr (words[1], ==, rp_judgement_get_name (analysis->hits[i].judgement));
      /* A midspin's comes with the one before, though its angle may be of a frame later. */
      if (analysis->run->hits[i].midspin)
        {
          g_assert_cmpstr (strstr (replayed[i], " at "), ==, strstr (replayed[i - 1], " at "));
          continue;
        }

      g_assert_cmpfloat (delay, >, -1e-5);
      g_assert_cmpfloat (delay, <, 1.0 / trip->playback_fps + (i == 0 ? 0.022 : 0.001));
    }
}

static void
test_broken_injector_is_noticed (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (GStrv) played = NULL;
  g_auto (GStrv) replayed = NULL;
  g_autoptr (RpRun) run = NULL;
  const RpPlaybackResult *ending;
  const char *path;

  g_assert_true (rp_game_connect (test->app, NULL));
  rp_stand_in_copy_part ("libreversed-hook.so", test->folder, "Reprise/libreprise-hook.so");
  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "fps 60");
  played = rp_stand_in_take (test->game, "hit ");

  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  ending = rp_test_game_finish_well (test);
  rp_stand_in_expect (test->game, "cleared");
  replayed = rp_stand_in_take (test->game, "hit ");

  /* The forced totals look right, which is why the round trip does not go by them alone. */
  run = rp_test_load_run (path);
  g_assert_cmpint (ending->totals.counts[RP_JUDGEMENT_EARLY_PERFECT], ==,
                   rp_score_for_run (run).counts[RP_JUDGEMENT_EARLY_PERFECT]);
  g_assert_cmpuint (count_differences (played, replayed), >, 10);
  g_assert_cmpuint (ending->n_overridden, >, 5);
}

static void
test_fixture (gconstpointer expected_path)
{
  g_autoptr (json_object) expected = rp_test_load_json (expected_path);
  g_autoptr (RpTestGame) test = NULL;
  const char *path = rp_test_sibling (expected_path, rp_test_get_string (expected, "/file"));
  const RpPlaybackResult *ending;

  test = rp_test_game_new (
    g_str_equal (rp_test_get_string (expected, "/score/era"), "new") ? "r150" : "r148");
  rp_test_game_launch (test, TRUE);
  rp_test_game_start_playback (test, path, rp_test_sibling (expected_path, "charts/basic.adofai"),
                               0, FALSE);
  ending = rp_test_game_finish_well (test);

  g_assert_cmpuint (ending->n_hits, ==, rp_test_get_number (expected, "/hits/count"));
  g_assert_cmpuint (ending->n_overridden, ==, 0);
  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    g_assert_cmpint (ending->totals.counts[i], ==,
                     json_object_get_int (json_object_object_get (
                       rp_test_get (expected, "/score/counts"), rp_judgement_get_name (i))));
}

static void
test_shared_fixture (gconstpointer name)
{
  g_autofree char *relative = g_strdup_printf ("replays/%s.expected.json", (const char *) name);
  const char *path = rp_test_shared (relative);

  if (path != NULL)
    test_fixture (path);
}

static void
test_speed_trial_from_checkpoint (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *settings = NULL;
  g_auto (GStrv) starts = NULL;
  const char *path;

  rp_test_game_launch (test, TRUE);
  path =
    rp_test_game_record (test, "speed 1.25;from 9;difficulty Strict;async true;errors 0 -40 25");
  rp_stand_in_say (test->game, "speed 1;from 0;difficulty Lenient");
  g_strfreev (assert_plays_alike (test, path, "cleared"));

  starts = rp_stand_in_take (test->game, "started ");
  g_assert_cmpstrv (starts, ((const char *[]){ "9 1.25 Strict", "9 1.25 Strict", NULL }));
  settings = ask (test, "settings");
  g_assert_cmpstr (settings, ==, " Lenient False 1 0");
}

static void
test_death_and_no_fail (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r148");

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";miss 10;play %s", test->chart);
  rp_stand_in_expect (test->game, "died 10");
  g_strfreev (assert_plays_alike (test, rp_test_game_leave_and_collect (test), "died 10"));
  g_strfreev (assert_plays_alike (test, rp_test_game_record (test, "no-fail true"), "cleared"));
  g_strfreev (assert_plays_alike (test, rp_test_game_record (test, "auto true"), "cleared"));
}

static void
test_sprite_tiles_and_a_pause (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r148");
  g_autoptr (RpOpenedRun) opened = NULL;
  const char *path;

  rp_test_write_text (
    test->chart,
    "{\"pathData\": \"RRURRDRR\", \"settings\": {\"version\": 2, \"bpm\": 120}, \"actions\": [{\"floor\": 4, \"eventType\": \"Pause\", \"duration\": 1.5}]}");
  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "fps 60");
  g_strfreev (assert_plays_alike (test, path, "cleared"));

  opened = rp_test_game_open (path, NULL);
  g_assert_false (opened->analysis->run->sections[RP_SECTION_HASHES].present);
  g_assert_cmpint (opened->analysis->run->meta.legacy_hashes.floor, ==,
                   opened->analysis->chart->floor_hash.legacy);
  g_assert_cmpint (opened->analysis->run->meta.legacy_hashes.time, ==,
                   opened->analysis->chart->time_hash.legacy);
}

static void
test_from_the_playhead (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (GStrv) played = NULL;
  g_auto (GStrv) replayed = NULL;
  const char *path;

  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "fps 60");
  played = rp_stand_in_take (test->game, "hit ");

  /* Floor 7 is a midspin. The second playback replaces the first. */
  rp_stand_in_say (test->game, "halt 3");
  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  rp_stand_in_expect (test->game, "halted");
  rp_test_game_start_playback (test, path, NULL, 7, FALSE);
  rp_stand_in_expect (test->game, "menu");
  g_strfreev (rp_stand_in_take (test->game, "hit "));
  rp_stand_in_say (test->game, "halt -1");

  rp_test_game_finish_well (test);
  rp_stand_in_expect (test->game, "cleared");
  replayed = rp_stand_in_take (test->game, "hit ");
  g_assert_cmpuint (count_differences (played + 6, replayed), ==, 0);
}

static void
test_editor (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (GStrv) starts = NULL;
  g_auto (GStrv) scenes = NULL;
  const char *path;

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";edit %s", test->chart);
  rp_stand_in_expect (test->game, "loaded");
  rp_stand_in_say (test->game, "play-in-editor 0.5");
  rp_stand_in_expect (test->game, "cleared");
  path = rp_test_game_leave_and_collect (test);
  g_strfreev (assert_plays_alike (test, path, "cleared"));

  starts = rp_stand_in_take (test->game, "started ");
  scenes = rp_stand_in_take (test->game, "loaded ");
  g_assert_cmpstrv (starts, ((const char *[]){ "0 0.5 Normal", "0 0.5 Normal", NULL }));
  g_assert_cmpstrv (scenes, ((const char *[]){ "scnEditor", "scnEditor", NULL }));

  rp_test_game_start_playback (test, rp_test_game_record (test, "fps 60"), NULL, 15, TRUE);
  rp_stand_in_expect (test->game, "loaded scnEditor");
  g_assert_cmpuint (rp_test_game_finish_well (test)->n_hits, ==, RP_COURSE_LAST_FLOOR - 15);
  rp_test_game_unload (test);

  rp_stand_in_say (test->game, "edit %s", test->chart);
  rp_stand_in_expect (test->game, "loaded");
  rp_stand_in_say (test->game, "change-level");
  g_free (ask (test, "settings"));
  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED, "unsaved changes");
}

static void
test_official_level (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpOpenedRun) opened = NULL;
  g_autoptr (RpChart) chart = rp_chart_load (test->chart, NULL);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  const char *path;

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";official 1-X");
  rp_stand_in_expect (test->game, "cleared");
  path = rp_test_game_leave_and_collect (test);

  opened = rp_test_game_open (path, NULL);
  g_assert_cmpstr (opened->analysis->run->meta.level_path, ==, "OfficialLevel 1-X");
  g_assert_cmpint (opened->analysis->run->hashes.floor, ==, 0);
  g_assert_nonnull (opened->analysis->chart);
  g_assert_null (opened->notes[0]);
  for (guint i = 0; i < RP_COURSE_LAST_FLOOR; i++)
    {
      rp_assert_near (opened->analysis->chart->floors[i].entry_time, chart->floors[i].entry_time,
                      1e-6);
      rp_assert_near (opened->analysis->chart->floors[i].turn, chart->floors[i].turn, 1e-3);
    }
  rp_assert_near (opened->analysis->chart->floors[11].y, chart->floors[11].y, 1e-6);

  before = ask (test, "progress");
  g_strfreev (assert_plays_alike (test, path, "cleared"));
  after = ask (test, "progress");
  g_assert_cmpstr (after, ==, before);
}

static void
change_chart (const char *path, const char *from, const char *to)
{
  g_autoptr (GBytes) bytes = rp_test_read (rp_test_data ("course.adofai"));
  g_autoptr (GString) text =
    g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));

  g_assert_cmpuint (g_string_replace (text, from, to, 1), ==, 1);
  rp_test_write_text (path, text->str);
}

static void
test_wrong_chart (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autofree char *official = g_build_filename (test->folder, "Official", "1-X", NULL);
  g_auto (GStrv) hits = NULL;
  const char *custom_run, *official_run;

  rp_test_game_launch (test, TRUE);
  custom_run = rp_test_game_record (test, "fps 60");
  rp_stand_in_say (test->game, RP_ROBOT ";official 1-X");
  rp_stand_in_expect (test->game, "cleared");
  official_run = rp_test_game_leave_and_collect (test);
  rp_test_scan (library, NULL);
  g_strfreev (rp_stand_in_take (test->game, "hit "));

  change_chart (test->chart, "0.75", "0.5");
  rp_test_game_start_playback (test, custom_run, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT, "speeds have changed");

  /* Only the game can tell of this one. */
  change_chart (official, "135", "120");
  rp_test_game_start_playback (test, official_run, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT, "floor 10");
  rp_stand_in_expect (test->game, "menu");
  hits = rp_stand_in_take (test->game, "hit ");
  g_assert_null (hits[0]);
}

static void
test_desync (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) run = NULL;
  const char *edited = rp_test_home ("edited.psprp");

  rp_test_game_launch (test, TRUE);
  run = rp_test_load_run (rp_test_game_record (test, "fps 60"));

  /* Far too early to advance, and no second try follows. */
  run->hits[3].error = -1.5;
  run->hits[3].angle = run->hits[3].target_angle - 1.5;
  rp_test_save_run (run, edited);
  rp_test_game_start_playback (test, edited, NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_DESYNC, "floor 3");
  rp_stand_in_expect (test->game, "menu");
}

static void
test_keys_on_both_paths (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RpRun) run = NULL;
  g_auto (GStrv) expected = NULL;
  const char *path;

  /* Otherwise a key is a frame later than its hit's angle, and the last comes after the end. */
  rp_stand_in_set_switches (test->folder, "planet-before-controller");
  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "fps 60");
  run = rp_test_load_run (path);
  for (guint i = 0; i < run->n_keys; i++)
    if (run->keys[i].pressed)
      g_strv_builder_add (builder, run->keys[i].code == 'F' ? "F" : "J");
  expected = g_strv_builder_end (builder);
  g_assert_cmpuint (g_strv_length (expected), >, 15);

  for (guint round = 0; round < 2; round++)
    {
      g_auto (GStrv) sync = NULL;
      g_auto (GStrv) async = NULL;

      g_strfreev (rp_stand_in_take (test->game, "sync "));
      g_settings_set_boolean (test->settings, "inject-keys", round == 0);
      rp_test_game_start_playback (test, path, NULL, 0, FALSE);
      rp_test_game_finish_well (test);
      rp_test_game_unload (test);
      sync = rp_stand_in_take (test->game, "sync ");
      async = rp_stand_in_take (test->game, "async ");

      /* The last press ends the playback within its frame. */
      g_assert_cmpuint (g_strv_length (async), ==, round == 0 ? g_strv_length (expected) : 0);
      g_assert_cmpuint (g_strv_length (sync), ==, round == 0 ? g_strv_length (expected) - 1 : 0);
      for (guint i = 0; sync[i] != NULL; i++)
        {
          g_assert_cmpstr (sync[i], ==, expected[i]);
          g_assert_cmpstr (async[i], ==, expected[i]);
        }
    }
}

static guint
count_children (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (listing != NULL && g_dir_read_name (listing) != NULL)
    count++;

  return count;
}

static void
test_nothing_is_saved (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *save_path = g_build_filename (test->folder, "User", "data.sav", NULL);
  g_autofree char *backups = rp_game_dup_backup_folder ();
  g_autofree char *recordings = rp_collector_dup_folder ();
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);
  g_autoptr (GSubprocess) killed = NULL;
  g_autoptr (GBytes) save = NULL;
  g_autoptr (GBytes) save_after = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autofree char *played_again = NULL;
  const char *clear, *death;

  rp_test_game_launch (test, TRUE);
  g_assert_false (g_file_test (save_path, G_FILE_TEST_EXISTS));
  clear = rp_test_game_record (test, "fps 60");
  rp_stand_in_say (test->game, RP_ROBOT ";miss 11;play %s", test->chart);
  rp_stand_in_expect (test->game, "died");
  death = rp_test_game_leave_and_collect (test);
  before = ask (test, "progress");
  save = rp_test_read (save_path);
  rp_assert_contains (before, "achievements=1;attempts=2");

  rp_test_game_start_playback (test, clear, NULL, 0, FALSE);
  g_assert_true (g_str_has_suffix (rp_stand_in_expect (test->game, "cleared"), "best=False"));
  rp_test_game_start_playback (test, death, NULL, 0, FALSE);
  rp_stand_in_expect (test->game, "died");

  /* Stopped from the app, restarted in the game, and with the app killed. */
  rp_stand_in_say (test->game, "halt 10");
  for (guint i = 0; i < 2; i++)
    {
      rp_test_game_start_playback (test, clear, NULL, 0, FALSE);
      rp_stand_in_expect (test->game, "halted");
      if (i == 0)
        rp_game_playback_stop (rp_game_get_playback (test->app));
      else
        rp_stand_in_say (test->game, "restart");
      rp_test_game_assert_refused (test, G_IO_ERROR, G_IO_ERROR_CANCELLED, "stopped");
      rp_stand_in_expect (test->game, "menu");
      rp_stand_in_say (test->game, "halt 10");
    }

  g_assert_cmpuint (count_children (backups), ==, 1);
  rp_game_disconnect (test->app);
  killed = cli_start ("game", "play", clear);
  rp_stand_in_expect (test->game, "halted");
  g_subprocess_force_exit (killed);
  g_assert_true (g_subprocess_wait (killed, NULL, NULL));
  rp_stand_in_expect (test->game, "menu");

  after = ask (test, "progress");
  save_after = rp_test_read (save_path);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (g_bytes_equal (save_after, save));
  g_assert_cmpuint (count_children (recordings), ==, 2);
  g_assert_cmpuint (count_children (spool), ==, 0);

  /* The guard is down again. */
  rp_stand_in_say (test->game, RP_ROBOT ";halt -1;miss -1;play %s", test->chart);
  rp_assert_contains (rp_stand_in_expect (test->game, "cleared"), "best=True");
  played_again = ask (test, "progress");
  rp_assert_contains (played_again, "achievements=2;attempts=3");
}

static void
test_no_guard_no_playback (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("no-guard");
  g_autofree char *state = NULL;
  g_auto (GStrv) loads = NULL;

  rp_test_game_launch (test, TRUE);
  state = rp_game_dup_link_state (test->app);
  rp_assert_contains (state, "Unavailable: Save guard");
  rp_assert_contains (state, "scrMistakesManager.SaveCustom");

  rp_test_game_start_playback (test, rp_test_game_record (test, "fps 60"), NULL, 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED,
                               "scrMistakesManager.SaveCustom");
  rp_stand_in_quit (test->game);
  loads = rp_stand_in_take (test->game, "loaded");
  g_assert_cmpuint (g_strv_length (loads), ==, 1);
}

static void
test_game_is_killed (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r148");
  g_autofree char *backups = rp_game_dup_backup_folder ();
  const char *path;

  rp_test_game_launch (test, TRUE);
  path = rp_test_game_record (test, "fps 60");
  rp_stand_in_say (test->game, "halt 5");
  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  rp_stand_in_expect (test->game, "halted");
  rp_stand_in_kill (test->game);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_LOST, "closed");

  /* The next playback waits for the next launch. */
  rp_test_game_start_playback (test, path, NULL, 0, FALSE);
  rp_test_wait_for (rp_game_playback_get_state (rp_game_get_playback (test->app))
                    == RP_PLAYBACK_WAITING);
  rp_test_game_launch (test, TRUE);
  g_assert_cmpint (rp_test_game_finish_well (test)->totals.floor, ==, RP_COURSE_LAST_FLOOR);
  g_assert_cmpuint (count_children (backups), ==, 2);
}

static void
test_co_op_is_refused (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, "co-op true");
  g_free (ask (test, "settings"));
  rp_test_game_start_playback (test, rp_test_data ("replays/clear-r150.sprp"),
                               rp_test_data ("replays/charts/basic.adofai"), 0, FALSE);
  rp_test_game_assert_refused (test, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED, "co-op");
}

static void
test_beside_spectre (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (GStrv) said = NULL;

  rp_stand_in_copy_part ("assemblies/SpectreReplay.dll", test->folder,
                         "Mods/SpectreReplay/SpectreReplay.dll");
  rp_test_game_launch (test, TRUE);
  g_strfreev (assert_plays_alike (test, rp_test_game_record (test, "fps 60"), "cleared"));
  rp_test_game_record (test, "fps 60");

  said = rp_stand_in_take (test->game, "spectre ");
  g_assert_cmpstrv (said,
                    ((const char *[]){ "saved", "blocked", "idle", "allowed", "saved", NULL }));
}

static void
test_only_the_chart_and_its_assets_are_staged (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *stage = rp_game_folder_dup_hook_path (test->folder, RP_LEVEL_COPY_FOLDER);
  g_autofree char *star = g_build_filename (stage, "art", "star.png", NULL);
  g_autofree char *escaped = rp_game_folder_dup_hook_path (test->folder, "private.png");

  rp_test_write_text (rp_test_home ("Charts/코스 1/song.ogg"), "music");
  rp_test_write_text (rp_test_home ("Charts/코스 1/art/star.png"), "star");
  rp_test_write_text (rp_test_home ("Charts/코스 1/diary.png"), "not named");
  rp_test_write_text (rp_test_home ("Charts/private.png"), "outside");

  rp_test_game_launch (test, TRUE);
  rp_test_game_start_playback (test, rp_test_game_record (test, "fps 60"), NULL, 0, FALSE);
  rp_test_game_finish_well (test);

  g_assert_cmpuint (count_children (stage), ==, 3);
  g_assert_true (g_file_test (star, G_FILE_TEST_IS_REGULAR));
  g_assert_false (g_file_test (escaped, G_FILE_TEST_EXISTS));
}

static void
test_stripped_chart_is_staged_with_its_sources_assets (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *stage = rp_game_folder_dup_hook_path (test->folder, RP_LEVEL_COPY_FOLDER);
  const char *stripped = rp_test_home ("Calm/course.adofai");

  rp_test_write_text (rp_test_home ("Charts/코스 1/song.ogg"), "music\n");
  rp_test_write_text (rp_test_home ("Charts/코스 1/art/star.png"), "star\n");
  rp_test_write_text (rp_test_home ("Charts/private.png"), "outside\n");
  /* Lying beside some chart does not make a file a level's. */
  rp_test_write_text (rp_test_home ("Charts/stray.adofai"), "{}");
  rp_test_write_text (rp_test_home ("Charts/empty.adofai"), "");
  cli_succeeds ("chart", "strip", test->chart, "-o", stripped, "--remove", "filters");

  rp_test_game_launch (test, TRUE);
  rp_test_game_start_playback (test, rp_test_game_record (test, "fps 60"), stripped, 0, FALSE);
  rp_test_game_finish_well (test);

  assert_prints (
    "music star",
    "cd '%s'; grep -Eo '[^\"]+[.](ogg|png)' *.adofai | grep -v '^reprise-missing/' | xargs cat | sort",
    stage);
  assert_prints ("", "grep -rl outside '%s' || true", stage);
}

int
main (int argc, char **argv)
{
  static const RoundTrip trips[] = {
    { "r148", 60, 60 },   { "r148", 240, 30 }, { "r149", 30, 30 },
    { "r150", 240, 240 }, { "r150", 30, 240 },
  };
  static const char *const on_basic_chart[] = {
    "checkpoint-start", "clear-async-keys", "clear-r148",      "clear-r150",   "container-v2",
    "editor-slowed",    "failed-miss",      "failed-overload", "nofail-misses"
  };

  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (trips); i++)
    {
      g_autofree char *name =
        g_strdup_printf ("/playback/round-trip/%s-%d-to-%d-fps", trips[i].variant,
                         trips[i].recording_fps, trips[i].playback_fps);

      g_test_add_data_func (name, &trips[i], test_round_trip);
    }

  for (guint i = 0; i < G_N_ELEMENTS (on_basic_chart); i++)
    {
      g_autofree char *name = g_strconcat ("/playback/fixture/", on_basic_chart[i], NULL);

      g_test_add_data_func (name, on_basic_chart[i], test_shared_fixture);
    }

  g_test_add_data_func ("/playback/fixture/own-copy",
                        rp_test_data ("replays/clear-r150.expected.json"), test_fixture);
  rp_test_add_for_linux ("/playback/broken-injector-is-noticed", NULL,
                         test_broken_injector_is_noticed, RP_NO_FAULTY_HOOKS);
  g_test_add_func ("/playback/speed-trial-from-checkpoint", test_speed_trial_from_checkpoint);
  g_test_add_func ("/playback/death-and-no-fail", test_death_and_no_fail);
  g_test_add_func ("/playback/from-the-playhead", test_from_the_playhead);
  g_test_add_func ("/playback/sprite-tiles-and-a-pause", test_sprite_tiles_and_a_pause);
  g_test_add_func ("/playback/editor", test_editor);
  g_test_add_func ("/playback/official-level", test_official_level);
  g_test_add_func ("/playback/wrong-chart", test_wrong_chart);
  g_test_add_func ("/playback/desync", test_desync);
  g_test_add_func ("/playback/keys-on-both-paths", test_keys_on_both_paths);
  g_test_add_func ("/playback/nothing-is-saved", test_nothing_is_saved);
  g_test_add_func ("/playback/no-guard-no-playback", test_no_guard_no_playback);
  g_test_add_func ("/playback/game-is-killed", test_game_is_killed);
  g_test_add_func ("/playback/co-op-is-refused", test_co_op_is_refused);
  g_test_add_func ("/playback/beside-spectre", test_beside_spectre);
  g_test_add_func ("/playback/only-the-chart-and-its-assets-are-staged",
                   test_only_the_chart_and_its_assets_are_staged);
  g_test_add_func ("/playback/stripped-chart-is-staged-with-its-sources-assets",
                   test_stripped_chart_is_staged_with_its_sources_assets);

  return g_test_run ();
}
