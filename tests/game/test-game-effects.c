#include "rp-test-game.h"
#include "rp-test-switches.h"

#define SETTINGS                                                                                   \
  "'bpm': 120, 'zoom': 140, 'relativeTo': 'Tile', 'position': [3, 4], 'bgImage': 'sky.png', 'parallax': [5, 5], 'lockRot': 'Enabled', 'loopBG': true, 'trackColor': '123456', 'beatsAhead': 2"

#define CONDITIONAL                                                                                \
  "{'floor': 1, 'eventType': 'SetConditionalEvents', 'hitTag': 'good great', 'missTag': 'Нет', 'onCheckpointTag': 'saved'}, {'floor': 1, 'eventType': 'MoveDecorations', 'eventTag': 'x great', 'tag': 'star moon'}, {'floor': 1, 'eventType': 'SetText', 'eventTag': 'saved', 'tag': 'sign'}, {'floor': 1, 'eventType': 'MoveDecorations', 'eventTag': 'Нет', 'tag': 'cloud'}, {'floor': 2, 'eventType': 'MoveTrack', 'opacity': 20.5}, {'floor': 2, 'eventType': 'PositionTrack', 'opacity': 0}"

#define DECORATIONS                                                                                \
  "{'eventType': 'AddDecoration', 'tag': 'big moon'}, {'eventType': 'AddText', 'tag': 'sign'}, {'eventType': 'AddDecoration', 'tag': 'cloud'}, {'eventType': 'AddParticle', 'tag': 'star'}"

/* Every type of event, one that no switch knows, and `more`. */
static RpTestGame *
set_up (const char *more, const char *decorations)
{
  g_autoptr (GString) text =
    g_string_new ("{'angleData': [0, 0, 0, 0], 'settings': {" SETTINGS "}, 'actions': [");
  RpTestGame *test = rp_test_game_new ("r150");

  for (guint i = 0; i < G_N_ELEMENTS (removed_types); i++)
    {
      g_auto (GStrv) types = g_strsplit (removed_types[i][1], "|", -1);

      for (guint k = 0; types[k] != NULL; k++)
        g_string_append_printf (text, "{'floor': 1, 'eventType': '%s'}, ", types[k]);
    }

  g_string_append_printf (text, "{'floor': 1, 'eventType': 'Novelty'}, %s], 'decorations': [%s]}",
                          more, decorations);
  rp_test_write_text (test->chart, g_strdelimit (text->str, "'", '"'));
  rp_test_game_launch (test, TRUE);
  rp_test_game_record (test, "errors 0");
  return test;
}

static json_object *
ask_for_chart (RpTestGame *test, const char *command, const char *path)
{
  json_object *chart;

  rp_stand_in_say (test->game, "%s %s", command, path);
  chart = json_tokener_parse (rp_stand_in_expect (test->game, "chart "));
  g_assert_nonnull (chart);
  return chart;
}

static void
play (RpTestGame *test, const char *effects, gboolean in_editor)
{
  g_settings_set_string (test->settings, "effects", effects);
  rp_test_game_start_playback (test, test->saved->pdata[0], test->chart, 0, in_editor);
  g_assert_nonnull (rp_test_game_finish_playback (test, NULL));
}

/* As the game has decoded it. */
static json_object *
play_and_get_chart (RpTestGame *test, const char *effects)
{
  json_object *chart;

  play (test, effects, FALSE);
  chart = ask_for_chart (test, "chart", "");
  rp_test_game_unload (test);
  return chart;
}

static char *
list_types (json_object *events, const char *but_not)
{
  g_autofree char *pattern = g_strdup_printf ("^(%s)$", but_not);
  GString *types = g_string_new (NULL);

  for (gsize i = 0; i < json_object_array_length (events); i++)
    {
      const char *type = rp_test_get_string (json_object_array_get_idx (events, i), "/eventType");

      if (!g_regex_match_simple (pattern, type, 0, 0))
        g_string_append_printf (types, "%s ", type);
    }

  return g_string_free (types, FALSE);
}

static void
test_each_switch (void)
{
  g_autoptr (RpTestGame) test =
    set_up ("", "{'eventType': 'AddText'}, {'eventType': 'AddParticle'}");
  g_autoptr (json_object) whole = ask_for_chart (test, "decode", test->chart);
  g_autoptr (GBytes) before = rp_test_read (test->chart);
  g_autoptr (GBytes) after = NULL;
  g_autoptr (json_object) live = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (removed_types); i++)
    {
      g_autoptr (json_object) chart = play_and_get_chart (test, removed_types[i][0]);

      for (guint k = 0; k < 2; k++)
        {
          const char *list = k == 0 ? "/actions" : "/decorations";
          g_autofree char *left = list_types (rp_test_get (chart, list), "");
          g_autofree char *expected = list_types (rp_test_get (whole, list), removed_types[i][1]);

          g_assert_cmpstr (left, ==, expected);
        }
    }

  after = rp_test_read (test->chart);
  g_assert_true (g_bytes_equal (before, after));
  shell_succeeds ("cmp '%s' '%s/Reprise/stage/level.adofai'", test->chart, test->folder);

  /* The player's own play keeps its effects. */
  rp_stand_in_say (test->game, "play %s", test->chart);
  rp_stand_in_expect (test->game, "loaded");
  live = ask_for_chart (test, "chart", "");
  g_assert_true (json_object_equal (live, whole));
}

static void
assert_same_as_chart_strip (RpTestGame *test, const char *effects)
{
  const char *path = rp_test_sibling (test->chart, "stripped.adofai");
  g_autoptr (json_object) in_game = play_and_get_chart (test, effects);
  g_autoptr (json_object) whole = ask_for_chart (test, "decode", test->chart);
  g_autoptr (json_object) on_disk = NULL;

  cli_succeeds ("chart", "strip", test->chart, "-o", path, "--overwrite", "--remove", effects);
  on_disk = ask_for_chart (test, "decode", path);
  g_assert_false (json_object_equal (in_game, whole));
  g_assert_cmpstr (json_object_to_json_string (in_game), ==, json_object_to_json_string (on_disk));
}

static void
test_options_and_conditions (void)
{
  static const char *const lists[] = { "decorations",  "all-decorations", "track-opacity",
                                       "backgrounds",  "zoom=333",        "reset-animation",
                                       "reset-colour", "visual",          "practice" };
  g_autoptr (RpTestGame) test = set_up (CONDITIONAL, DECORATIONS);
  g_autoptr (json_object) chart = play_and_get_chart (test, "decorations,zoom=333");
  g_autofree char *left = list_types (rp_test_get (chart, "/decorations"), "");

  g_assert_cmpstr (left, ==, "AddDecoration AddText AddParticle ");
  rp_assert_near (rp_test_get_number (chart, "/settings/zoom"), 333, 0);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    assert_same_as_chart_strip (test, lists[i]);
}

static void
test_hitboxes (void)
{
  g_autoptr (RpTestGame) test = set_up (HITBOX_ACTIONS, HITBOX_DECORATIONS);
  g_autoptr (json_object) chart = play_and_get_chart (test, "visual");

  g_assert_cmpuint (json_object_array_length (rp_test_get (chart, "/decorations")), ==, 6);
  assert_same_as_chart_strip (test, "visual");
}

static void
save_in_editor (RpTestGame *test, const char *effects)
{
  play (test, effects, TRUE);
  rp_stand_in_say (test->game, "save-level;export %s;export %s;say done", test->chart,
                   rp_test_home ("notes.txt"));
  rp_stand_in_expect (test->game, "done");
  rp_test_game_unload (test);
}

static void
test_editor_cannot_save (void)
{
  g_autoptr (RpTestGame) test = set_up ("", "");

  rp_test_copy (test->chart, rp_test_home ("original"));
  save_in_editor (test, "filters");
  shell_succeeds ("cmp original '%s' && cmp original '%s/Reprise/stage/level.adofai'", test->chart,
                  test->folder);
  g_assert_true (g_file_test (rp_test_home ("notes.txt"), G_FILE_TEST_EXISTS));

  /* Afterwards the editor is the player's again. */
  rp_stand_in_say (test->game, "edit %s", test->chart);
  rp_stand_in_expect (test->game, "loaded");
  rp_stand_in_say (test->game, "save-level;menu");
  rp_stand_in_expect (test->game, "menu");
  shell_succeeds ("! cmp -s original '%s' && grep -q Bloom '%s'", test->chart, test->chart);

  g_settings_set_boolean (test->settings, "save-stripped", TRUE);
  save_in_editor (test, "filters");
  shell_succeeds ("! grep -q Bloom '%s' '%s/Reprise/stage/level.adofai'", test->chart,
                  test->folder);
}

/* The preferences hold unless the command says otherwise. */
static void
test_command_line (void)
{
  static const struct
  {
    const char *arguments;
    gboolean has_filters;
    gboolean has_camera;
  } cases[] = {
    { "game play", FALSE, TRUE },
    { "game play --remove camera", TRUE, FALSE },
    { "render -o out/ --source camera --size 32x32 --cpu", FALSE, TRUE },
    { "render -o out/ --source game --cpu --remove none", TRUE, TRUE },
  };
  g_autoptr (RpTestGame) test = set_up ("", "");

  g_settings_set_string (test->settings, "effects", "filters");
  g_assert_true (rp_settings_save (test->settings, NULL));
  rp_game_disconnect (test->app);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *chart;

      rp_stand_in_say (test->game, "at 1 chart");
      shell_succeeds ("$RP_CLI %s '%s' --game '%s'", cases[i].arguments,
                      (const char *) test->saved->pdata[0], test->folder);
      chart = rp_stand_in_expect (test->game, "chart ");
      g_assert_cmpint (strstr (chart, "Bloom") != NULL, ==, cases[i].has_filters);
      g_assert_cmpint (strstr (chart, "MoveCamera") != NULL, ==, cases[i].has_camera);
      rp_stand_in_expect (test->game, "menu");
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/game-effects/each-switch", test_each_switch);
  g_test_add_func ("/game-effects/options-and-conditions", test_options_and_conditions);
  g_test_add_func ("/game-effects/hitboxes", test_hitboxes);
  g_test_add_func ("/game-effects/editor-cannot-save", test_editor_cannot_save);
  g_test_add_func ("/game-effects/command-line", test_command_line);

  return g_test_run ();
}
