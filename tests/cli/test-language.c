#include "rp-test-game.h"

#include "app/settings/rp-language.h"
#include "app/settings/rp-settings.h"

#define GERMAN "LC_ALL=de_DE.UTF-8 "
#define USAGE "$RP_CLI --help | head -n 1 | grep -o 'Usage\\|Aufruf\\|사용법'"

static void
choose (const char *language)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  g_settings_set_string (settings, "language", language);
  g_assert_true (rp_settings_save (settings, NULL));
}

static gboolean
knows_language_of_game (void)
{
  g_autofree char *code = rp_settings_peek_string ("game-language");

  return code != NULL;
}

static void
test_choice (void)
{
  g_autoptr (RpTestGame) game = rp_test_game_new ("r150");

  assert_prints ("Usage", USAGE);
  assert_prints ("Aufruf", GERMAN USAGE);

  choose ("en");
  assert_prints ("Usage", GERMAN USAGE);

  /* The stand-in is set to Korean. */
  choose (RP_LANGUAGE_OF_GAME);
  assert_prints ("Aufruf", GERMAN USAGE);
  rp_test_game_launch (game, TRUE);
  rp_test_wait_for (knows_language_of_game ());
  assert_prints ("사용법", GERMAN USAGE);
}

static void
test_choice_stays_in_reprise (void)
{
  G_GNUC_UNUSED g_autoptr (RpTestGame) game = NULL;
  g_autoptr (GAppInfo) steam = NULL;
  g_autoptr (GSubprocess) process = NULL;

  if (rp_test_skip_on_windows ("GLib cannot register a stand-in for Steam"))
    return;

  game = rp_test_game_new ("r150");
  steam =
    g_app_info_create_from_commandline ("sh -c 'echo $LANGUAGE $0 >~/asking; mv ~/asking ~/asked'",
                                        "Steam", G_APP_INFO_CREATE_SUPPORTS_URIS, NULL);
  g_assert_true (g_app_info_set_as_default_for_type (steam, "x-scheme-handler/steam", NULL));
  choose ("de");

  g_assert_true (g_setenv ("LANGUAGE", "fr", TRUE));
  process = cli_start ("game", "record", "--launch");
  g_unsetenv ("LANGUAGE");
  rp_test_wait_for (g_file_test (rp_test_home ("asked"), G_FILE_TEST_EXISTS));
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  assert_prints ("fr " RP_GAME_LAUNCH_URI, "cat asked");
}

static void
test_data_ignores_the_locale (void)
{
  shell_succeeds ("cp -r '%s' in; rm -r in/damaged; cp '%s' '%s' .", rp_test_data ("replays"),
                  rp_test_data ("effects.adofai"), rp_test_data ("traces/capture.jsonl"));
  rp_test_write_text (
    rp_test_home ("all.sh"),
    "set -e; run=in/clear-r150.sprp; rm -rf out $RP_CACHE; mkdir out\n"
    "$RP_CLI index in --json >/dev/null; $RP_CLI list --json 'xacc:>50,5'\n"
    "$RP_CLI info in/official-level.sprp --json; $RP_CLI hits $run --json; $RP_CLI hits $run --csv\n"
    "$RP_CLI insight $run --json; $RP_CLI compare $run in/clear-r148.sprp --json\n"
    "$RP_CLI chart info effects.adofai --json; $RP_CLI chart floors effects.adofai --json\n"
    "$RP_CLI chart strip effects.adofai -o out/a.adofai --remove visual >&2; cat out/a.adofai\n"
    "$RP_CLI edit $run -o out/a.psprp --floors 2..9 >&2; sha256sum out/a.psprp\n"
    "$RP_CLI trace finalize capture.jsonl -o out >&2; $RP_CLI trace tick out/*.cdt 1 --json\n"
    "$RP_CLI render $run -o q.mp4 --tail 0,5 --queue >&2; mv $XDG_DATA_HOME/reprise/queue.json .\n"
    "cat queue.json; $RP_CLI render $run -o out/ --size 64x36 --fps 7,5 --tail 0,5 --json\n");

  shell_succeeds ("sh all.sh >plain; " GERMAN "sh all.sh >german; diff plain german >&2");
  shell_succeeds ("grep -q 'Official levels' plain");
  shell_succeeds (GERMAN "$RP_CLI info in/clear-r150.sprp | grep -E '[0-9],[0-9]+.{0,2}%%'");
}

static void
test_decimal_comma (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 200, rp_test_home ("in/a.adofai"));

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 1 }, rp_test_home ("in/good.sprp"));
  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 40 }, rp_test_home ("in/poor.sprp"));
  shell_succeeds ("$RP_CLI index in");
  assert_prints ("good.sprp", GERMAN "$RP_CLI list 'xacc:>98,5' | grep -o '[a-z]*.sprp'");
}

static void
test_key_names (void)
{
  shell_succeeds ("for key in Backspace Rücktaste; do " GERMAN "$RP_CLI edit '%s' -o $key.psprp "
                  "--relabel-key J=$key || exit; done; cmp Backspace.psprp Rücktaste.psprp",
                  rp_test_data ("replays/clear-r150.sprp"));
}

/* What a fresh index says in a language is what an old one must say in it. */
static void
test_stored_problems (void)
{
  shell_succeeds ("mkdir in; cp '%s'/*sprp in; echo '{\"angleData\": [0, }' >in/cut.adofai;"
                  "head -c 700 '%s' >in/cut.crpl2; echo no >in/It\\ is\\ hidden.cdt",
                  rp_test_data ("replays/damaged"), rp_test_data ("imports/crp4.crpl2"));
  rp_test_write_text (rp_test_home ("all.sh"),
                      "export LC_ALL=de_DE.UTF-8; last=\n"
                      "for LANGUAGE in en de ko fr zh_CN ru ja en; do export LANGUAGE\n"
                      "  $RP_CLI index in 2>stored >/dev/null; rm -r $RP_CACHE\n"
                      "  $RP_CLI index in 2>fresh >/dev/null; diff stored fresh >&2 || exit\n"
                      "  test \"$(cat fresh)\" != \"$last\" || exit; last=$(cat fresh)\n"
                      "done\n");
  shell_succeeds ("sh all.sh; grep -q 'altered or incomplete' fresh");
}

/* The first release wrote one queue in German and in English. Its last message is no longer in the
 * catalogues, and so stays as it is. */
static void
test_stored_jobs (void)
{
  g_autoptr (json_object) expected = rp_test_load_json (rp_test_data ("released-queue/en.json"));
  g_autoptr (json_object) listed = NULL;
  json_object *jobs = rp_test_get (expected, "/jobs");
  /* The third message is the C library's, which not every system has in German. */
  gsize n_known = 2
                  + g_file_test ("/usr/share/locale/de/LC_MESSAGES/libc.mo", G_FILE_TEST_EXISTS)
                      * !rp_process_is_on_windows;

  shell_succeeds ("mkdir -p $XDG_DATA_HOME/reprise; cp '%s' $XDG_DATA_HOME/reprise/queue.json",
                  rp_test_data ("released-queue/de.json"));
  listed = cli_json (0, "queue", "list", "--json");
  g_assert_cmpuint (json_object_array_length (listed), ==, json_object_array_length (jobs));
  rp_assert_contains (rp_test_get_string (listed, "/3/message"), "Die Datei ist beschädigt oder");
  for (gsize i = 0; i < n_known; i++)
    g_assert_cmpstr (rp_test_get_string (json_object_array_get_idx (listed, i), "/message"), ==,
                     rp_test_get_string (json_object_array_get_idx (jobs, i), "/message"));

  shell_succeeds (GERMAN "$RP_CLI queue list | grep -q 'verändert oder unvollständig'");
}

int
main (int argc, char **argv)
{
  g_autofree char *locales = NULL;

  rp_test_init (&argc, &argv);
  locales = g_strconcat ("/usr/lib/locale:", g_getenv ("RP_LOCALES"), NULL);
  g_setenv ("LOCPATH", locales, TRUE);
  g_unsetenv ("LANGUAGE");

  g_test_add_func ("/language/choice", test_choice);
  g_test_add_func ("/language/choice-stays-in-reprise", test_choice_stays_in_reprise);
  g_test_add_func ("/language/data-ignores-the-locale", test_data_ignores_the_locale);
  g_test_add_func ("/language/decimal-comma", test_decimal_comma);
  g_test_add_func ("/language/key-names", test_key_names);
  g_test_add_func ("/language/stored-problems", test_stored_problems);
  g_test_add_func ("/language/stored-jobs", test_stored_jobs);

  return g_test_run ();
}
