#include "config.h"

#include "rp-test-footage.h"
#include "rp-test-game.h"

/* The app for Linux, and the game for Windows under Wine. */

#define FOLDER "게임/A Dance of Fire and Ice"
#define ASSEMBLY "A Dance of Fire and Ice_Data/Managed/Assembly-CSharp.dll"

static void
test_install (void)
{
  const char *folder = rp_test_home (FOLDER);
  g_autoptr (json_object) installed = NULL;
  g_autoptr (json_object) report = NULL;
  g_autofree char *before = NULL;
  g_auto (RpOutput) refusal = { 0 };

  if (!HAVE_PROTON)
    {
      g_test_skip ("It needs mingw-w64");
      return;
    }

  rp_stand_in_copy_part ("assemblies/r150/Assembly-CSharp.dll", folder, ASSEMBLY);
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

/* NULL if the test is skipped. */
static RpTestGame *
set_up (void)
{
  const char *folder = rp_test_home (FOLDER);

  if (!HAVE_PROTON || g_getenv ("RP_HAS_WINE_PREFIX") == NULL)
    g_test_skip ("It needs mingw-w64 and Wine");
  else if (!rp_stand_in_set_up_for_proton (folder, "r150"))
    g_test_skip ("It needs Mono for Windows, which “tools/windows/libraries.sh mono” builds");
  else
    {
      cli_succeeds ("game", "install", "--game", folder);
      return rp_test_game_new_in (folder);
    }

  return NULL;
}

static void
launch_with (RpTestGame *test, const char *option)
{
  g_autoptr (GString) command = g_string_new (option);

  g_string_replace (command, "%command%", "LC_ALL=C.UTF-8 exec wine ./*.exe", 1);
  g_clear_pointer (&test->game, rp_stand_in_free);
  test->game = rp_stand_in_start_command (test->folder, command->str);
  rp_stand_in_expect (test->game, "menu");
}

static void
launch (RpTestGame *test, gboolean connect)
{
  g_autofree char *option = rp_game_folder_dup_launch_option (test->folder);

  g_assert_true (!connect || rp_game_connect (test->app, NULL));
  launch_with (test, option);
  rp_test_wait_for (!connect || rp_test_game_is_linked (test));
}

static void
test_needs_the_launch_option (void)
{
  g_autoptr (RpTestGame) test = set_up ();

  if (test == NULL)
    return;

  launch_with (test, "%command%");
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 0);
  g_assert_false (rp_game_folder_has (test->folder, RP_HOOK_FOLDER "/" RP_LOG_FILE));
}

/* Wine loads the hook first, and Doorstop gives up unless it finds the player's slot untouched. */
static void
test_beside_doorstop (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_auto (GStrv) loaded = NULL;

  if (test == NULL)
    return;

  rp_stand_in_set_up_for_proton (test->folder, "doorstop");
  launch (test, TRUE);
  loaded = rp_stand_in_take (test->game, "mod loaded");
  g_assert_nonnull (loaded[0]);
  g_assert_cmpint (rp_game_get_status (test->app)->build, ==, 150);
}

/* The run names its chart by a path of Windows. */
static void
test_records_plays_and_renders (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autofree char *chart = NULL;
  g_autoptr (GArray) pictures = NULL;
  const char *run;

  if (test == NULL)
    return;

  chart = g_strdelimit (g_strconcat ("Z:", test->chart, NULL), "/", '\\');
  test->chart = chart;
  launch (test, TRUE);
  run = rp_test_game_record (test, "fps 60");
  rp_test_game_start_playback (test, run, NULL, 0, FALSE);
  g_assert_cmpint (rp_test_game_finish_well (test)->totals.floor, ==, RP_COURSE_LAST_FLOOR);
  rp_test_game_unload (test);
  rp_game_disconnect (test->app);

  cli_succeeds ("render", run, "-o", rp_test_home ("a.mp4"), "--cpu", "--source", "camera",
                "--size", "96x96", "--floors", "0..8", "--hide", "meter,keys,score,title");
  pictures = rp_test_read_pictures ("a.mp4");
  g_assert_true (rp_test_pictures_are_consecutive (pictures, 1000 / 60.0));
  g_assert_cmpuint (rp_test_read_tone ("a.mp4").n_breaks, ==, 0);
}

static gsize
count_collected (void)
{
  g_autoptr (json_object) saved = cli_json (0, "game", "record", "--once", "--json");

  return json_object_array_length (saved);
}

/* The app must see the lock that Wine has made of the hook's. */
static void
test_live_recording_is_left_alone (void)
{
  g_autoptr (RpTestGame) test = set_up ();

  if (test == NULL)
    return;

  launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";halt 5;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  shell_succeeds ("until [ -s '%s'/Reprise/spool/*.part ]; do sleep 0.05; done", test->folder);
  g_assert_cmpuint (count_collected (), ==, 0);

  /* Wine's server holds the lock, and lets go of it a moment after the game has ended. */
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 0);
  rp_test_wait_for (count_collected () == 1);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/proton/install", test_install);
  g_test_add_func ("/proton/needs-the-launch-option", test_needs_the_launch_option);
  g_test_add_func ("/proton/beside-doorstop", test_beside_doorstop);
  g_test_add_func ("/proton/records-plays-and-renders", test_records_plays_and_renders);
  g_test_add_func ("/proton/live-recording-is-left-alone", test_live_recording_is_left_alone);

  return g_test_run ();
}
