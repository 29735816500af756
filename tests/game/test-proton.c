#include "config.h"

#include "rp-test-game.h"

#include "shared/rp-catalog.h"

/* The hook for Windows, under Wine and with a stub for Mono. */

#define PROGRAM "A Dance of Fire and Ice.exe"
#define ASSEMBLY "A Dance of Fire and Ice_Data/Managed/Assembly-CSharp.dll"

/* NULL if the test is skipped. */
static const char *
set_up (gboolean needs_wine)
{
  const char *folder = rp_test_home ("게임/A Dance of Fire and Ice");

  if (!HAVE_PROTON || (needs_wine && g_getenv ("RP_HAS_WINE_PREFIX") == NULL))
    {
      g_test_skip ("It needs mingw-w64 and Wine");
      return NULL;
    }

  rp_stand_in_copy_part ("game.exe", folder, PROGRAM);
  rp_stand_in_copy_part ("UnityPlayer.dll", folder, "UnityPlayer.dll");
  rp_stand_in_copy_part ("mono-2.0-bdwgc.dll", folder, "mono-2.0-bdwgc.dll");
  rp_stand_in_copy_part ("assemblies/r150/Assembly-CSharp.dll", folder, ASSEMBLY);
  return folder;
}

static void
test_install (void)
{
  const char *folder = set_up (FALSE);
  g_autoptr (json_object) installed = NULL;
  g_autoptr (json_object) report = NULL;
  g_autofree char *before = NULL;
  g_auto (RpOutput) refusal = { 0 };

  if (folder == NULL)
    return;

  before = shell ("ls -A '%s'", folder);
  installed = cli_json (0, "game", "install", "--game", folder, "--json");
  g_assert_cmpstr (rp_test_get_string (installed, "/launch_option"), ==,
                   "WINEDLLOVERRIDES=\"version=n,b\" %command%");
  report = cli_json (0, "game", "doctor", "--json");
  g_assert_cmpstr (rp_test_get_string (report, "/platform"), ==, "Windows");
  g_assert_true (json_object_get_boolean (rp_test_get (report, "/installed")));
  cli_succeeds ("game", "uninstall");
  assert_prints (before, "ls -A '%s'", folder);

  shell_succeeds ("echo another loader > '%s/version.dll'", folder);
  refusal = cli (1, "game", "install");
  rp_assert_contains (refusal.err, "version.dll of another mod");
  cli_succeeds ("game", "uninstall");
  assert_prints ("another loader", "cat '%s/version.dll'", folder);
}

static gboolean
was_woven (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "loaded.dll", NULL);
  g_autoptr (GBytes) image = rp_test_read (path);
  RpAssembly *assembly =
    rp_assembly_open (g_bytes_get_data (image, NULL), g_bytes_get_size (image));
  gboolean has_gate;

  g_assert_nonnull (assembly);
  has_gate = rp_assembly_find_type (assembly, "Reprise.Gate") != 0;
  rp_assembly_close (assembly);
  return has_gate;
}

static RpStandIn *
launch (const char *folder, const char *option)
{
  g_autoptr (GString) command = g_string_new (option);
  RpStandIn *game;

  g_string_replace (command, "%command%", "LC_ALL=C.UTF-8 wine '" PROGRAM "'", 1);
  game = rp_stand_in_start_command (folder, command->str);
  g_assert_true (g_str_has_prefix (rp_stand_in_expect (game, "version "), "works"));
  return game;
}

static void
test_loads_weaves_and_links (void)
{
  const char *folder = set_up (TRUE);
  g_autoptr (RpGameSession) session = rp_game_session_new (folder, NULL);
  RpGame *app = rp_game_session_get_game (session);
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Song", 20, rp_test_home ("level.adofai"));
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpStandIn) game = NULL;
  g_autofree char *option = NULL;
  g_autoptr (GError) error = NULL;

  if (folder == NULL)
    return;

  g_assert_true (rp_game_install (app, NULL) && rp_game_connect (app, NULL));
  game = launch (folder, "%command%");
  g_assert_false (was_woven (folder));
  g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
  g_clear_pointer (&game, rp_stand_in_free);

  option = rp_game_folder_dup_launch_option (folder);
  game = launch (folder, option);
  g_assert_true (was_woven (folder));

  /* The stub has none of the game's members, so the hook answers a playback by naming them, but
   * none of the methods that it has woven. */
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = rp_test_home ("level.adofai") },
                    rp_test_home ("run.sprp"));
  run = rp_test_game_open (rp_test_home ("run.sprp"), NULL);
  g_assert_true (rp_game_play (app, run, (RpPlayOptions){ 0 }, NULL));
  rp_test_wait_for (rp_game_playback_get_state (rp_game_get_playback (app)) == RP_PLAYBACK_ENDED);
  g_assert_null (rp_game_playback_get_result (rp_game_get_playback (app), &error));
  rp_assert_contains (error->message, " ADOBase.controller ");
  g_assert_null (strstr (error->message, "Start_Rewind"));
  g_assert_cmpint (rp_game_get_status (app)->build, ==, 150);

  g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
  rp_test_wait_for (rp_game_get_status (app) == NULL && !rp_game_is_collecting (app));
}

/* Wine loads the hook first, and Doorstop gives up unless it finds the player's slot untouched. */
static void
test_beside_doorstop (void)
{
  const char *folder = set_up (TRUE);
  g_autoptr (json_object) installed = NULL;
  g_autoptr (RpStandIn) game = NULL;
  g_auto (GStrv) loaded = NULL;

  if (folder == NULL)
    return;

  rp_stand_in_copy_part ("winhttp.dll", folder, "winhttp.dll");
  installed = cli_json (0, "game", "install", "--game", folder, "--json");
  game = launch (folder, rp_test_get_string (installed, "/launch_option"));
  loaded = rp_stand_in_take (game, "doorstop loaded");
  g_assert_nonnull (loaded[0]);
  g_assert_true (was_woven (folder));
  g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
}

static void
test_fuse (void)
{
  const char *folder = set_up (TRUE);
  g_autofree char *option = NULL;
  g_autofree char *fault = NULL;

  if (folder == NULL)
    return;

  cli_succeeds ("game", "install", "--game", folder);
  option = rp_game_folder_dup_launch_option (folder);

  /* The stub cannot die on request. So after a clean launch, its first work is counted as begun. */
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (RpStandIn) game = launch (folder, option);

      g_assert_cmpint (was_woven (folder), ==, i == 0);
      g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
      if (i == 0)
        shell_succeeds ("printf '\\1' 1<>'%s/Reprise/" RP_WORK_FILE "'", folder);
    }

  fault = rp_game_folder_dup_fault (folder);
  g_assert_cmpstr (fault, ==, "weaving");
}

/* What it writes is no run, so collecting it sets it aside. */
static void
test_live_recording_is_left_alone (void)
{
  const char *folder = set_up (TRUE);
  g_autoptr (RpStandIn) game = NULL;
  g_auto (RpOutput) output = { 0 };

  if (folder == NULL)
    return;

  cli_succeeds ("game", "install", "--game", folder);
  game = rp_stand_in_start_command (folder, "LC_ALL=C.UTF-8 wine '" PROGRAM "' record");
  rp_stand_in_expect (game, "writing");
  cli_succeeds ("game", "record", "--once");
  assert_prints ("곡.part", "ls '%s/Reprise/spool'", folder);

  g_assert_cmpint (rp_stand_in_quit (game), ==, 0);
  assert_prints ("곡.run", "ls '%s/Reprise/spool'", folder);
  output = cli (1, "game", "record", "--once");
  rp_assert_contains (output.err, "could not be read");
  assert_prints ("곡.run.damaged", "ls '%s/Reprise/spool'", folder);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/proton/install", test_install);
  g_test_add_func ("/proton/loads-weaves-and-links", test_loads_weaves_and_links);
  g_test_add_func ("/proton/beside-doorstop", test_beside_doorstop);
  g_test_add_func ("/proton/fuse", test_fuse);
  g_test_add_func ("/proton/live-recording-is-left-alone", test_live_recording_is_left_alone);

  return g_test_run ();
}
