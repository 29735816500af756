#include "rp-test-game.h"

#include "app/game/rp-game-setup.h"
#include "app/work/rp-work.h"
#include "util/rp-file.h"

static const char *
get_settings_path (void)
{
  static char path[4096];

  g_snprintf (path, sizeof path, "%s/reprise/preferences.ini", g_get_user_config_dir ());
  g_assert_true (rp_file_make_parent (path, NULL));
  return path;
}

static gboolean
uninstall (RpGame *game, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_game_uninstall_async (game, rp_work_store_result, &result);
  return rp_game_uninstall_finish (rp_work_wait (&result), error);
}

static void
test_options_follow_the_settings (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpGameSession *session = rp_game_session_new (NULL, NULL);
  RpGame *game = rp_game_session_get_game (session);

  g_assert_false (rp_game_get_options (game)->microphone);
  g_assert_true (rp_game_get_options (game)->keep_failed);
  g_assert_cmpuint (rp_game_get_options (game)->save_key, ==, RP_DEFAULT_SAVE_KEY);
  g_assert_cmpuint (rp_game_get_options (game)->discard_key, ==, RP_DEFAULT_DISCARD_KEY);
  g_assert_true (rp_game_is_hotkey (RP_DEFAULT_SAVE_KEY));
  g_assert_false (rp_game_is_hotkey (120));

  rp_settings_set_path (settings, "copy-folder", "/a; b\\[ä]\xff");
  g_settings_set_boolean (settings, "record", FALSE);
  g_settings_set_uint (settings, "save-key", 113);
  g_assert_true (rp_settings_save (settings, NULL));
  g_clear_object (&settings);
  g_assert_finalize_object (session);

  session = rp_game_session_new (NULL, NULL);
  game = rp_game_session_get_game (session);
  g_assert_cmpstr (rp_game_get_options (game)->copy_folder, ==, "/a; b\\[ä]\xff");
  g_assert_false (rp_game_get_options (game)->record);
  g_assert_cmpuint (rp_game_get_options (game)->save_key, ==, 113);
  g_assert_finalize_object (session);
}

static void
test_a_commands_change_is_taken_in (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  cli_succeeds ("game", "install", "--game", test->folder);
  rp_test_wait_for (*rp_game_get_options (test->app)->folder != '\0');
  g_settings_set_boolean (test->settings, "follow", FALSE);
  g_assert_true (rp_settings_save (test->settings, NULL));

  g_assert_false (rp_game_get_options (test->app)->follow);
  assert_prints ("2", "grep -c 'game-folder\\|follow=false' '%s'", get_settings_path ());
}

static void
test_overrides_are_not_saved (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpGameSession *session = rp_game_session_new ("/elsewhere", "filters");
  RpGame *game = rp_game_session_get_game (session);
  RpStripOptions removed;

  g_settings_set_boolean (settings, "follow", FALSE);
  g_assert_true (rp_settings_save (settings, NULL));

  g_assert_cmpstr (rp_game_get_options (game)->folder, ==, "/elsewhere");
  g_assert_true (rp_game_get_removed (game, &removed, NULL));
  g_assert_cmphex (removed.switches, ==, 1u << RP_STRIP_FILTERS);
  assert_prints ("follow=false", "grep = '%s'", get_settings_path ());
  g_assert_finalize_object (session);
}

static void
test_damaged_settings_are_not_obeyed (void)
{
  g_autoptr (GError) error = NULL;
  RpGameSession *session;
  RpGame *game;

  rp_test_write_text (get_settings_path (), "[settings]\nrecord=perhaps\n");
  session = rp_game_session_new (NULL, NULL);
  game = rp_game_session_get_game (session);

  g_assert_false (rp_game_connect (game, &error));
  rp_assert_contains (error->message, "preferences.ini");
  g_assert_false (rp_game_choose_folder (game, "", NULL));
  assert_prints ("record=perhaps", "grep = '%s'", get_settings_path ());
  g_assert_finalize_object (session);
}

static void
test_later_damage_keeps_the_options (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpGameSession *session = rp_game_session_new (NULL, NULL);

  g_settings_set_boolean (settings, "record", FALSE);
  g_assert_true (rp_settings_save (settings, NULL));
  rp_test_write_text (get_settings_path (), "[settings]\nrecord=perhaps\n");
  rp_test_wait_for (g_settings_get_boolean (settings, "record"));
  while (g_main_context_iteration (NULL, FALSE))
    ;

  g_assert_false (rp_game_get_options (rp_game_session_get_game (session))->record);

  /* A change that cannot be obeyed must not leave the old choice in force. */
  g_settings_set_boolean (settings, "follow", FALSE);
  rp_test_wait_for (rp_game_get_options (rp_game_session_get_game (session))->error != NULL);
  g_assert_finalize_object (session);
}

static void
test_uninstall_collects_first (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);

  /* The game records while Reprise is away. */
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_say (test->game, "robot false;menu");
  rp_stand_in_expect (test->game, "menu");
  shell_succeeds ("until ls '%s'/*.run; do sleep 0.05; done", spool);
  rp_stand_in_kill (test->game);

  g_assert_true (uninstall (test->app, NULL));
  g_assert_false (rp_game_folder_has_hook (test->folder));
  g_assert_cmpuint (rp_game_session_get_saved (test->session)->len, ==, 1);
}

static void
test_uninstall_needs_the_link (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  RpGameSession *other = rp_game_session_new (NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (rp_game_connect (test->app, NULL));
  g_assert_false (uninstall (rp_game_session_get_game (other), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_true (rp_game_folder_has_hook (test->folder));
  g_assert_finalize_object (other);
}

static void
keep_message (char **message, const GError *error)
{
  *message = g_strdup (error->message);
}

static void
test_launch_failure_is_told (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GAppLaunchContext) context = g_app_launch_context_new ();
  g_autofree char *message = NULL;

  /* The test's own folders name no program for Steam's links. */
  g_signal_connect_swapped (test->session, "launch-failed", G_CALLBACK (keep_message), &message);
  rp_game_session_allow_launch (test->session, context);
  rp_test_game_start_playback (test, rp_test_data ("replays/official-level.sprp"), NULL, 0, FALSE);

  rp_test_wait_for (message != NULL
                    || rp_game_playback_get_state (rp_game_get_playback (test->app))
                         == RP_PLAYBACK_ENDED);
  g_assert_true (rp_game_is_awaited (test->app));
  rp_assert_contains (message, "Steam could not be started: ");
}

static void
log_notification (GString *log, GParamSpec *property)
{
  g_string_append_printf (log, "%s ", property->name);
}

static void
test_only_changes_are_notified (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GString) log = g_string_new (NULL);

  g_signal_connect_swapped (test->app, "notify::running", G_CALLBACK (log_notification), log);
  g_signal_connect_swapped (test->app, "notify::incomplete", G_CALLBACK (log_notification), log);
  g_signal_connect_swapped (test->app, "notify::fault", G_CALLBACK (log_notification), log);
  rp_test_game_launch (test, TRUE);
  rp_game_disconnect (test->app);

  g_assert_cmpstr (log->str, ==, "running running ");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/game-session/options-follow-the-settings", test_options_follow_the_settings);
  g_test_add_func ("/game-session/a-commands-change-is-taken-in",
                   test_a_commands_change_is_taken_in);
  g_test_add_func ("/game-session/overrides-are-not-saved", test_overrides_are_not_saved);
  g_test_add_func ("/game-session/damaged-settings-are-not-obeyed",
                   test_damaged_settings_are_not_obeyed);
  g_test_add_func ("/game-session/later-damage-keeps-the-options",
                   test_later_damage_keeps_the_options);
  g_test_add_func ("/game-session/uninstall-collects-first", test_uninstall_collects_first);
  g_test_add_func ("/game-session/uninstall-needs-the-link", test_uninstall_needs_the_link);
  g_test_add_func ("/game-session/launch-failure-is-told", test_launch_failure_is_told);
  g_test_add_func ("/game-session/only-changes-are-notified", test_only_changes_are_notified);
  return g_test_run ();
}
