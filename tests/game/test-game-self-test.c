#include "rp-test-game.h"

#include "game/self-test/rp-self-test.h"
#include "platform/rp-folders.h"

#define SAVE "change-setting 7"

typedef struct
{
  const char *name;
  const char *variant;
  const char *switches;
  const char *commands;
  const char *failed; /* the steps */
  const char *seen;   /* in the report */
} Fault;

static const Fault faults[] = {
  { "no-guard", "no-guard", "", SAVE, "files, load", "scrMistakesManager.SaveCustom" },
  { "strict", "r150", "competitive-is-strict", SAVE ";competitive true", "play, midway, speed",
    "The game would have judged" },
  { "engine", "r150", "", "max-texture 100;volume 0", "frames, camera, save", "sound is silent" },
  { "writes-save", "r150", "", SAVE, "save", "The save has changed" },
  { "ignores-preloads", "r150", "loader-ignores-preloads", NULL, "link",
    "ms: loaded into the game\n" },
  { "unweavable", "r150", "", "say nothing", "files, attach",
    "Unity opens the game's code through the wrapped function" },
};

static void
prepare_game (RpTestGame *test, const char *commands)
{
  rp_stand_in_say (test->game, "window 64x36;%s;say ready", commands);
  rp_stand_in_expect (test->game, "ready");
  if (strstr (commands, SAVE) != NULL)
    rp_stand_in_expect (test->game, "saved");
}

static char *
read_report (json_object *outcome)
{
  char *report;

  g_assert_true (
    g_file_get_contents (rp_test_get_string (outcome, "/report"), &report, NULL, NULL));
  g_test_message ("%s", report);

  /* With no separator, it has no path. */
  g_assert_null (strpbrk (report, "/\\"));
  return report;
}

static void
assert_lacks_name (const char *report, const char *name)
{
  static const char *const own_words[] = { "build", "game", "player", "reprise", "test", NULL };
  g_autofree char *word = g_strdup_printf ("\\b\\Q%s\\E\\b", name);

  g_assert_true (g_strv_contains (own_words, name) || !g_regex_match_simple (word, report, 0, 0));
}

static void
test_passes (gconstpointer variant)
{
  g_autoptr (RpTestGame) test = rp_test_game_new (variant);
  g_autoptr (json_object) outcome = NULL;
  g_autofree char *report = NULL;
  g_autofree char *before = NULL;

  /* What the player played before must not show, and recording need not be on. */
  rp_test_game_launch (test, TRUE);
  rp_test_game_record (test, "say recording");
  rp_test_wait_for (!rp_game_is_collecting (test->app));
  rp_game_disconnect (test->app);
  g_settings_set_boolean (test->settings, "record", FALSE);
  g_assert_true (rp_settings_save (test->settings, NULL));
  prepare_game (test, SAVE);
  before = g_strdup (rp_stand_in_ask (test->game, "progress"));

  outcome = cli_json (0, "game", "self-test", "--json");
  report = read_report (outcome);
  rp_assert_contains (report, "play    passed\nmidway  passed\nspeed   passed\nrecord  passed\n"
                              "frames  passed\ncamera  passed\nsave    passed\n");
  rp_assert_contains (report, "from floor 7 at 100%");
  rp_assert_contains (report, "from floor 0 at 150%");
  g_assert_null (strstr (report, "코스"));
  assert_lacks_name (report, g_get_user_name ());
  assert_lacks_name (report, g_get_host_name ());
  /* Device ids, the link's secrets and dates are all long numbers. */
  g_assert_false (g_regex_match_simple ("[0-9a-fA-F]{10}", report, 0, 0));

  g_assert_cmpstr (rp_stand_in_ask (test->game, "progress"), ==, before);
  assert_prints ("1", "find '%s' -name '*sprp' | wc -l", g_get_user_data_dir ());
  assert_prints ("", "ls '%s/Reprise/spool'", test->folder);
}

static void
keep_outcome (GObject *object, GAsyncResult *result, gpointer place)
{
  *(json_object **) place = rp_self_test_finish (result, NULL);
  g_assert_nonnull (*(json_object **) place);
}

/* Mono reads tables of this other kind, and the weaver does not. */
static void
make_unweavable (RpTestGame *test)
{
  g_autofree char *path = rp_game_folder_dup_assembly_path (test->folder, "Assembly-CSharp");

  shell_succeeds ("LC_ALL=C sed -i 's/#~\\x00\\x00/#-\\x00\\x00/' '%s'", path);
}

static void
test_names_the_fault (gconstpointer data)
{
  const Fault *fault = data;
  g_autoptr (RpTestGame) test = rp_test_game_new (fault->variant);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *expected = g_strconcat ("Failed steps: ", fault->failed, NULL);
  g_autoptr (json_object) outcome = NULL;
  g_autofree char *summary = NULL;
  g_autofree char *report = NULL;

  rp_stand_in_add_doorstop (test->folder);
  rp_stand_in_set_switches (test->folder, fault->switches);
  if (g_str_equal (fault->name, "unweavable"))
    make_unweavable (test);
  test->game = rp_stand_in_start (test->folder);
  rp_stand_in_expect (test->game, "menu");
  if (fault->commands != NULL)
    prepare_game (test, fault->commands);

  rp_self_test_run (test->app, cancellable, keep_outcome, &outcome);
  if (g_str_equal (fault->failed, "save"))
    {
      rp_stand_in_expect (test->game, "loaded");
      shell_succeeds ("echo cheated=1 >>'%s/User/data.sav'", test->folder);
    }

  /* It would wait for five minutes. */
  if (fault->commands == NULL)
    g_cancellable_cancel (cancellable);

  rp_test_wait_for (outcome != NULL);
  report = read_report (outcome);
  summary = rp_self_test_summarize (outcome);
  g_assert_cmpstr (summary, ==, expected);
  rp_assert_contains (report, fault->seen);
  g_assert_cmpint (strstr (report, "asked for Mono") == NULL, ==,
                   g_str_equal (fault->failed, "link"));
}

/* The error names the folder that is in the way. */
static void
test_errors_lose_their_paths (void)
{
  G_GNUC_UNUSED g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *folder = rp_folder_dup_path (RP_FOLDER_CACHE, "self-test");
  g_autoptr (json_object) outcome = NULL;
  g_autofree char *report = NULL;

  rp_test_write_text (rp_test_home (folder), "");
  outcome = cli_json (1, "game", "self-test", "--json");
  report = read_report (outcome);
  rp_assert_contains (report, "seen: g-io-error-quark");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/self-test/passes/r148", "r148", test_passes);
  g_test_add_data_func ("/self-test/passes/r150", "r150", test_passes);
  g_test_add_func ("/self-test/errors-lose-their-paths", test_errors_lose_their_paths);
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *path = g_strconcat ("/self-test/names/", faults[i].name, NULL);

      if (g_str_equal (faults[i].name, "ignores-preloads"))
        rp_test_add_for_linux (path, &faults[i], test_names_the_fault, RP_NO_PRELOADS);
      else
        g_test_add_data_func (path, &faults[i], test_names_the_fault);
    }

  return g_test_run ();
}
