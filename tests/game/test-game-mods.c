#include "rp-test-game.h"

#include "game/link/rp-launch-option.h"

/* The hook beside other mods, and what keeps it from doing harm. */

#define SCRIPT "\"/g a/Reprise/run\""
#define GAME "./ADanceOfFireAndIce"

static void
set_steam_option (const char *account, const char *escaped)
{
  g_autofree char *path =
    g_strdup_printf (".local/share/Steam/userdata/%s/config/localconfig.vdf", account);
  g_autofree char *text = g_strdup_printf (
    "\"UserLocalConfigStore\"\n{\n\t\"apps\" { \"977950\" { \"LaunchOptions\" \"elsewhere\" } }\n"
    "\t\"Software\" { \"valve\" { \"Steam\" { \"Apps\" {\n"
    "\t\t\"440\" { \"LaunchOptions\" \"-novid\" \"note\" \"} \\\" {\" }\n"
    "\t\t\"977950\" { \"cloud\" { \"state\" \"\" } \"LaunchOptions\"\t\t\"%s\" }\n"
    "\t} } } }\n}\n",
    escaped);

  rp_test_write_text (rp_test_home (path), text);
}

static void
test_script_is_added (void)
{
  static const char *const cases[][2] = {
    { "", SCRIPT " %command%" },
    { "-screen-width 800", SCRIPT " %command% -screen-width 800" },
    { "./run.sh %command%", SCRIPT " ./run.sh %command%" },
    { "A='b  c' gamemoderun %command% -x", "A='b  c' " SCRIPT " gamemoderun %command% -x" },
    { "xset r off; A=1 %command%; xset r on", "xset r off; A=1 " SCRIPT " %command%; xset r on" },
    { "./run.sh \"/old place/Reprise/run\" %command%", SCRIPT " ./run.sh %command%" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *once = rp_launch_option_add_script (cases[i][0], SCRIPT);
      g_autofree char *twice = rp_launch_option_add_script (once, SCRIPT);

      g_assert_cmpstr (once, ==, cases[i][1]);
      g_assert_cmpstr (twice, ==, once);
    }
}

/* A shell says what Wine would get. */
static void
test_overrides_are_merged (void)
{
  static const char *const libraries[] = { "winhttp", "version", NULL };
  static const char *const cases[][2] = {
    { "", "winhttp,version=n,b" },
    { "A=1 WINEDLLOVERRIDES=\"winhttp=n,b\" %command%", "winhttp=n,b;version=n,b" },
    { "WINEDLLOVERRIDES=winhttp.dll=n,b %command%", "winhttp.dll=n,b;version=n,b" },
    { "env WINEDLLOVERRIDES='dxgi=n;version=b' %command%", "dxgi=n;version=b;winhttp,version=n,b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *once = rp_launch_option_add_overrides (cases[i][0], libraries);
      g_autofree char *twice = rp_launch_option_add_overrides (once, libraries);
      g_autoptr (GString) command = g_string_new (once);

      g_string_replace (command, "%command%", "printenv WINEDLLOVERRIDES", 1);
      assert_prints (cases[i][1], "%s", command->str);
      g_assert_cmpstr (twice, ==, once);
    }
}

static void
assert_both_load (RpTestGame *test, const char *option)
{
  g_autoptr (GString) command = g_string_new (option);
  g_auto (GStrv) loaded = NULL;

  /* As Steam's runtime does, `env` drops what was preloaded outside it. */
  g_string_replace (command, "%command%", "env LD_PRELOAD= " GAME, 1);
  g_assert_true (rp_game_connect (test->app, NULL));
  test->game = rp_stand_in_start_command (test->folder, command->str);
  rp_stand_in_expect (test->game, "menu");
  loaded = rp_stand_in_take (test->game, "doorstop loaded");
  g_assert_nonnull (loaded[0]);
  rp_test_wait_for (rp_test_game_is_linked (test) && !rp_game_get_status (test->app)->is_hopeless);
}

static void
test_keeps_doorstop (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *expected =
    g_strdup_printf ("A=\"b c\" \"%s/Reprise/run\" ./run.sh %%command%% -x", test->folder);
  g_autoptr (json_object) installed = NULL;
  g_auto (GStrv) replaced = NULL;
  const RpPlaybackResult *ending;
  const char *run;

  rp_stand_in_add_doorstop (test->folder);
  set_steam_option ("11", "-another-account");
  shell_succeeds ("touch -d yesterday .local/share/Steam/userdata/11/config/*");
  set_steam_option ("22", "A=\\\"b c\\\" ./run.sh %command% -x");
  installed = cli_json (0, "game", "install", "--json");
  g_assert_cmpstr (rp_test_get_string (installed, "/launch_option"), ==, expected);
  assert_both_load (test, expected);

  run = rp_test_game_record (test, "async true");
  replaced = rp_stand_in_take (test->game, "mod replaced UpdateInput");
  g_assert_nonnull (replaced[0]);
  rp_test_game_start_playback (test, run, NULL, 0, FALSE);
  ending = rp_test_game_finish_playback (test, NULL);
  g_assert_nonnull (ending);
  g_assert_cmpint (ending->totals.floor, ==, RP_COURSE_LAST_FLOOR);
}

static void
test_either_order (gconstpointer option)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  rp_stand_in_add_doorstop (test->folder);
  assert_both_load (test, option);
}

/* The real script takes its first argument for the game, unless Steam's runtime is to come. */
static void
test_doorstop_gets_the_game (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *option = NULL;

  rp_stand_in_add_doorstop (test->folder);
  shell_succeeds ("echo 'echo $LD_PRELOAD \"$@\"' >'%s/run.sh'", test->folder);
  assert_prints ("libreprise-hook.so " GAME " -x",
                 "cd '%s'; LD_PRELOAD= Reprise/run ./run.sh env " GAME " -x", test->folder);
  assert_prints ("libreprise-hook.so " GAME " run.sh",
                 "cd '%s'; LD_PRELOAD= Reprise/run sh run.sh env " GAME " run.sh", test->folder);
  assert_prints ("other.exe", "cd '%s'; LD_PRELOAD= Reprise/run ./run.sh other.exe", test->folder);

  /* Steam's settings cannot be read here. */
  option = rp_game_folder_dup_launch_option (test->folder);
  g_assert_true (g_str_has_suffix (option, "/Reprise/run\" ./run.sh %command%"));
}

static void
test_doctor_names_mods (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (RpOutput) plain = cli (0, "game", "doctor");
  g_auto (RpOutput) modded = { 0 };

  g_assert_null (strstr (plain.out, "Mod"));
  rp_stand_in_add_doorstop (test->folder);
  rp_stand_in_copy_part ("assemblies/SpectreReplay.dll", test->folder, "Mods/Harmless/Code.dll");
  modded = cli (0, "game", "doctor");
  rp_assert_contains (modded.out, "Mod loader: Doorstop\n"
                                  "Mod loader: Unity Mod Manager\n"
                                  "Mod: AsyncInputOptimize 1.0.0\n"
                                  "  may replace: scrController.UpdateInput\n"
                                  "Mod: Harmless\n\n");
}

static void
play_once (RpTestGame *test)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Song", 8, rp_test_home ("level.adofai"));

  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = rp_test_home ("level.adofai") },
                    rp_test_home ("run.sprp"));
  rp_test_game_start_playback (test, rp_test_home ("run.sprp"), NULL, 0, FALSE);
}

static void
play_and_unload (RpTestGame *test)
{
  play_once (test);
  g_assert_nonnull (rp_test_game_finish_playback (test, NULL));
  rp_test_game_unload (test);
}

static void
test_no_save_is_no_backup (gconstpointer switches)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *backups = rp_game_dup_backup_folder ();
  g_auto (RpOutput) doctor = cli (0, "game", "doctor");

  rp_assert_contains (doctor.out, "No save was found");
  rp_stand_in_set_switches (test->folder, switches);
  test->game = rp_stand_in_start (test->folder);
  play_and_unload (test);
  g_assert_false (g_file_test (backups, G_FILE_TEST_EXISTS));

  rp_stand_in_say (test->game, "change-setting 7");
  rp_stand_in_expect (test->game, "saved");
  play_and_unload (test);
  play_and_unload (test);
  assert_prints ("volume=7", "find '%s' -name data.sav -exec cat {} +", backups);
}

static void
test_death_at_work_leaves_the_hook_off (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);
  g_auto (RpOutput) refusal = { 0 };

  /* In a playback, it is the hook that makes the hit. */
  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, "when hit freeze;say ready");
  rp_stand_in_expect (test->game, "ready");
  play_once (test);
  rp_stand_in_expect (test->game, "frozen");
  g_clear_pointer (&test->game, rp_stand_in_free);
  g_assert_null (rp_test_game_finish_playback (test, NULL));

  play_once (test);
  test->game = rp_stand_in_start (test->folder);
  g_assert_null (rp_test_game_finish_playback (test, NULL));
  rp_assert_contains (rp_game_get_fault (test->app), "(scrController.PlayerControl_Update)");

  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 0);
  g_assert_false (g_file_test (spool, G_FILE_TEST_EXISTS));

  rp_game_disconnect (test->app);
  refusal = cli (1, "game", "play", rp_test_home ("run.sprp"));
  rp_assert_contains (refusal.err, "reprise-cli game install");
  cli_succeeds ("game", "install");
  rp_test_game_launch (test, TRUE);
  g_assert_null (rp_game_get_fault (test->app));
}

static void
test_other_endings_leave_it_on (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  test->game = rp_stand_in_start (test->folder);
  rp_stand_in_say (test->game, RP_ROBOT ";at 5 freeze;play %s", test->chart);
  rp_stand_in_expect (test->game, "frozen");
  g_clear_pointer (&test->game, rp_stand_in_free);

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (RpStandIn) game = rp_stand_in_start (test->folder);

      rp_stand_in_expect (game, "menu");
      g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
    }

  g_assert_null (rp_game_folder_dup_fault (test->folder));
  assert_prints ("3", "grep -c 'Assembly-CSharp.dll opened, woven' '%s/Reprise/log'", test->folder);
}

/* With a switch that it does not know, the stand-in exits before its first frame. */
static void
test_second_false_start (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  rp_stand_in_set_switches (test->folder, "unknown");
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (RpStandIn) game = rp_stand_in_start (test->folder);
      g_autofree char *fault = NULL;

      g_assert_cmpint (rp_stand_in_quit (game), !=, 0);
      fault = rp_game_folder_dup_fault (test->folder);
      g_assert_cmpstr (fault, ==, i < 2 ? NULL : "start-up");
    }
}

static void
test_log_is_bounded (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  shell_succeeds ("cd '%s/Reprise'; echo oldest >log.old; head -c %d /dev/zero >log", test->folder,
                  RP_LOG_SIZE);
  rp_test_game_launch (test, FALSE);
  assert_prints ("log:0 log.old:0", "cd '%s/Reprise'; grep -c oldest log log.old || true",
                 test->folder);
  assert_prints ("log", "cd '%s/Reprise'; find log -size -2048c", test->folder);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/mods/script-is-added", test_script_is_added);
  g_test_add_func ("/mods/overrides-are-merged", test_overrides_are_merged);
  rp_test_add_for_linux ("/mods/keeps-doorstop", NULL, test_keeps_doorstop, RP_NO_PRELOADS);
  rp_test_add_for_linux ("/mods/doorstop-script-first", "./run.sh Reprise/run %command%",
                         test_either_order, RP_NO_PRELOADS);
  rp_test_add_for_linux ("/mods/hook-preloaded-first",
                         "LD_LIBRARY_PATH=Reprise:. LD_PRELOAD=libreprise-hook.so:libdoorstop.so "
                         "exec " GAME,
                         test_either_order, RP_NO_PRELOADS);
  rp_test_add_for_linux ("/mods/doorstop-gets-the-game", NULL, test_doorstop_gets_the_game,
                         RP_NO_PRELOADS);
  g_test_add_func ("/mods/doctor-names-mods", test_doctor_names_mods);
  g_test_add_data_func ("/saves/in-the-game-folder", "", test_no_save_is_no_backup);
  g_test_add_data_func ("/saves/persistent", "persistent-save", test_no_save_is_no_backup);
  g_test_add_func ("/fuse/death-at-work-leaves-the-hook-off",
                   test_death_at_work_leaves_the_hook_off);
  g_test_add_func ("/fuse/other-endings-leave-it-on", test_other_endings_leave_it_on);
  g_test_add_func ("/fuse/second-false-start", test_second_false_start);
  g_test_add_func ("/fuse/log-is-bounded", test_log_is_bounded);

  return g_test_run ();
}
