#include "rp-test-footage.h"
#include "rp-test-game.h"
#include "rp-test-media.h"
#include "rp-test-window.h"

#include "util/rp-file.h"

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
paste (GtkWidget *widget)
{
  char *text = NULL;

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (widget), NULL, pasted_cb, &text);
  rp_test_wait_for (text != NULL);
  return text;
}

static void
test_set_up (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("no-guard");
  g_autofree char *option = rp_game_folder_dup_launch_option (test->folder);
  g_autofree char *pasted_option = NULL;
  g_autofree char *report = NULL;
  GtkWidget *window, *dialog;

  /* Without the hook, Play in Game leads to its set-up. */
  g_assert_true (rp_game_folder_uninstall (test->folder, NULL));
  window = rp_test_window_open (rp_test_data ("replays/clear-r150.sprp"));
  rp_test_click_text (window, "Play in Game");
  dialog = rp_test_dialog ("tested against a stand-in");
  rp_test_wait_for_text (dialog, "Not installed");

  rp_test_click (rp_test_widget (dialog, "install_button"));
  rp_test_wait_for_text (dialog, "Waiting for the game");
  if (rp_process_is_on_windows)
    {
      g_assert_null (rp_test_widget (dialog, "copy_button"));
    }
  else
    {
      rp_test_click (rp_test_widget (dialog, "copy_button"));
      pasted_option = paste (window);
      g_assert_cmpstr (pasted_option, ==, option);
    }

  gtk_widget_activate (rp_test_widget (dialog, "report_button"));
  rp_test_wait_for_text (dialog, "Copied");
  report = paste (window);
  rp_assert_contains (report, "Save guard: UNAVAILABLE");

  rp_test_game_launch (test, FALSE);
  rp_test_wait_for_text (dialog, "Not found in the game: scrMistakesManager.SaveCustom");
  rp_test_wait_for_text (window, "does not fully work");
  rp_stand_in_kill (test->game);
  rp_test_wait_for_text (dialog, "Waiting for the game");

  rp_test_input ("key Escape");
  rp_test_window_close (window);
}

static void
test_switch_on_and_self_test (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *off = rp_game_folder_dup_hook_path (test->folder, RP_OFF_FILE);
  GtkWidget *window, *dialog;

  rp_test_write_text (off, "weaving ");
  window = rp_test_window_open (rp_test_data ("replays/charts"));
  rp_test_wait_for_text (window, "The hook is off");
  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("died during its work (weaving)");
  rp_test_click (rp_test_widget (dialog, "switch_on_button"));
  rp_test_wait_for_text (dialog, "Waiting for the game");

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "window 64x36;change-setting 7");
  rp_stand_in_expect (test->game, "saved");
  rp_test_wait_for_text (dialog, "Connected to game build");
  gtk_widget_activate (rp_test_widget (dialog, "self_test_button"));
  rp_test_wait_for_text (dialog, "Every step passed");

  rp_test_input ("key Escape");
  rp_test_window_close (window);
}

static void
test_preferences_are_kept (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  GtkWidget *dialog;

  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("none of Steam’s libraries");
  rp_test_click_text (dialog, "Recording");
  rp_test_click_text (dialog, "Skip Autoplay Runs");
  adw_combo_row_set_selected (rp_test_widget (dialog, "save_key"), 7);
  rp_test_click_text (dialog, "Playback");
  rp_test_click_text (dialog, "Follow the Game");

  assert_prints ("discard-key=118 follow=false save-key=119 skip-autoplay=true",
                 "grep -E 'key|follow|skip' '%s/reprise/preferences.ini' | sort",
                 g_get_user_config_dir ());

  rp_test_input ("key Escape");
  rp_test_window_close (window);
}

static void
test_unreadable_preferences_are_left_alone (void)
{
  static const char choices[] = "[settings]\nrecord=false\nfollow=perhaps\n";
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *path =
    g_build_filename (g_get_user_config_dir (), "reprise", "preferences.ini", NULL);
  g_autofree char *hook_settings = rp_game_folder_dup_hook_path (test->folder, RP_SETTINGS_FILE);
  GtkWidget *window, *dialog;

  g_assert_true (rp_file_make_parent (path, NULL));
  rp_test_write_text (path, choices);
  window = rp_test_window_open (rp_test_data ("replays/charts"));
  rp_test_dialog ("Could Not Read the Preferences");
  rp_test_input ("key Escape");
  rp_test_focus (window);

  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("Not connected");
  rp_test_click_text (dialog, "Recording");
  rp_test_click_text (dialog, "Record Runs");
  rp_test_dialog ("Could Not Save the Preferences");
  rp_test_input ("key Escape");

  assert_prints ("record=false", "grep record '%s'", path);
  g_assert_false (g_file_test (hook_settings, G_FILE_TEST_EXISTS));
  rp_test_focus (dialog);
  rp_test_input ("key Escape");
  rp_test_window_close (window);
}

static void
test_record_and_play (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  GtkWidget *window = rp_test_window_open (rp_test_home ("Charts"));

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_say (test->game, "robot false;menu;halt 12");

  rp_test_click_text (window, "코스");
  rp_test_input ("key Return");
  rp_test_wait_for_text (window, "Tile 0 ·");

  rp_test_input ("key ctrl+g");
  rp_stand_in_expect (test->game, "halted");
  rp_test_wait_for_text (rp_test_widget (window, "hit_details"), "Tile 11 ·");
  rp_test_click_text (window, "Stop");
  rp_stand_in_expect (test->game, "menu");
  rp_test_wait_for (rp_test_widget (window, "stop_button") == NULL);

  rp_stand_in_say (test->game, "halt -1");
  rp_test_input ("key ctrl+shift+g");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, "11 1 Normal");
  rp_test_wait_for_text (window, "Playback finished");
  rp_test_wait_for_text (window, "Unload");

  /* The window outlives a game that dies in mid-playback. */
  rp_stand_in_say (test->game, "halt 5");
  rp_test_input ("key ctrl+g");
  rp_stand_in_expect (test->game, "halted");
  rp_stand_in_kill (test->game);
  rp_test_dialog ("The game closed during the playback");
  rp_test_input ("key Escape");
  rp_test_focus (window);
  rp_test_input ("key End");
  rp_test_wait_for_text (rp_test_widget (window, "hit_details"), "Tile 23 ·");

  rp_test_window_close (window);
}

static void
test_render_in_the_game (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  GtkWidget *window, *dialog;
  g_autoptr (GArray) pictures = NULL;
  const char *run;

  if (!rp_test_can_render ())
    return;

  rp_test_game_launch (test, TRUE);
  run = rp_test_game_record (test, "errors 0");
  rp_game_disconnect (test->app);
  window = rp_test_window_open (run);

  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("Connected to game build r150");
  rp_test_click_text (dialog, "Video");
  rp_test_click_text (dialog, "Use the Graphics Card");
  rp_test_click_text (dialog, "Accuracy");
  rp_test_click_text (dialog, "Effects");
  rp_test_click_text (dialog, "Decorations");
  rp_test_input ("key Escape");
  rp_test_focus (window);

  rp_stand_in_say (test->game, "window 192x120;at 1 chart");
  rp_test_input ("key ctrl+r");
  dialog = rp_test_dialog ("Drawn by Reprise");
  adw_combo_row_set_selected (rp_test_widget (dialog, "source"), 1);
  rp_test_wait_for_text (dialog, "Those chosen under Preferences");
  g_assert_null (rp_test_widget (dialog, "size"));
  rp_test_click (rp_test_widget (dialog, "start_button"));
  g_assert_null (strstr (rp_stand_in_expect (test->game, "chart "), "AddDecoration"));

  rp_test_focus (window);
  rp_test_input ("key ctrl+j");
  rp_test_wait_for_text (window, "The size is 192×120");
  shell_succeeds ("mv Reprise/*.mp4 a.mp4");
  pictures = rp_test_read_pictures ("a.mp4");
  g_assert_true (g_array_index (pictures, Picture, 0).has_interface);

  rp_test_window_close (window);
}

static GtkWidget *
open_death (RpTestGame *test)
{
  g_autoptr (RpChart) chart = rp_chart_load (test->chart, NULL);

  rp_test_simulate (chart, (RpSimulatedPlayer){ .stop_floor = 16, .level_path = test->chart },
                    rp_test_home ("death.psprp"));
  return rp_test_window_open (rp_test_home ("death.psprp"));
}

static void
test_practise (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  GtkWidget *window = open_death (test);

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "robot true;halt 0");
  rp_test_wait_for_text (window, "Practise");
  gtk_widget_activate_action (rp_test_widget (window, "RpPractiseButton"),
                              "preference.practice-speed", "i", 80);
  rp_test_click_text (window, "Practise at 80%");
  rp_assert_contains (rp_stand_in_expect (test->game, "started"), " 0.8 Normal");
  rp_assert_contains (rp_stand_in_ask (test->game, "state"), "practice=True");
  rp_test_wait_for_text (window, "The passage is open");

  gtk_widget_activate_action (window, "win.stop-practice", NULL);
  rp_stand_in_expect (test->game, "menu");
  g_assert_cmpstr (rp_stand_in_ask (test->game, "settings"), ==, "Normal False 1 0");
  rp_test_window_close (window);
  assert_prints ("practice-speed=80", "grep practice '%s/reprise/preferences.ini'",
                 g_get_user_config_dir ());
}

static void
test_practise_the_worst_passage (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window;
  gint64 start;

  for (guint i = 0; i < 20; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);

      rp_test_simulate (chart,
                        (RpSimulatedPlayer){ .seed = i, .sigma_ms = 9, .stop_floor = i % 2 * 41 },
                        rp_test_home (name));
    }

  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "robot true;halt 41");
  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "20 attempts");
  rp_test_wait_for (rp_test_widget (window, "RpPractiseButton") != NULL);
  rp_test_click_text (rp_test_widget (window, "RpPractiseButton"), "Practise");

  start = g_ascii_strtoll (rp_stand_in_expect (test->game, "started"), NULL, 10);
  g_assert_cmpint (start, >, 20);
  g_assert_cmpint (start, <=, 41);
  rp_stand_in_expect (test->game, "halted");

  /* Closing Reprise ends the practice. */
  rp_test_window_close (window);
  rp_stand_in_expect (test->game, "menu");
}

static void
test_practise_without_the_hook (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *path = rp_test_home ("passage.adofai");
  g_autoptr (RpChart) chart = NULL;
  GtkWidget *window;

  g_assert_true (rp_game_folder_uninstall (test->folder, NULL));
  window = open_death (test);
  rp_test_click_text (window, "Practise");
  rp_test_click_text (rp_test_dialog ("Save a Practice Chart Instead?"), "Set Up the Hook");
  rp_test_dialog ("Set-Up");
  rp_test_input ("key Escape");
  rp_test_focus (window);

  rp_test_click_text (window, "Practise");
  rp_test_click_text (rp_test_dialog ("Save a Practice Chart Instead?"), "Save…");
  rp_test_save_as (path);
  rp_test_wait_for_text (window, "Saved “passage.adofai”");

  chart = rp_chart_load (path, NULL);
  g_assert_nonnull (chart);
  rp_assert_contains (chart->song, "코스 [");

  /* Unlike the hint on intros, a missing song is told of each time. */
  rp_test_click_text (rp_test_dialog ("song was not found"), "Close");
  rp_test_focus (window);
  rp_test_click_text (window, "Practise");
  rp_test_click_text (rp_test_dialog ("Save a Practice Chart Instead?"), "Save…");
  rp_test_save_as (rp_test_home ("again.adofai"));
  rp_test_click_text (rp_test_dialog ("song was not found"), "Close");
  rp_test_window_close (window);
}

static void
test_tuf_score (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Song", 41, rp_test_home ("level.adofai"));
  g_autofree char *pasted = NULL, *expected = NULL;
  GtkWidget *window, *panel;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = rp_test_home ("level.adofai") },
                    rp_test_home ("clear.psprp"));
  window = rp_test_window_open (rp_test_home ("clear.psprp"));
  rp_test_wait_for ((panel = rp_test_widget (window, "RpTufPanel")) != NULL);
  gtk_menu_button_popup (rp_test_widget (panel, "GtkMenuButton"));
  rp_test_wait_for (rp_test_widget (panel, "base") != NULL);

  /* The page has shortcuts on these keys. A pure perfect on this base scores 8.8 times it. */
  rp_test_input ("key space 8 7 comma 5");
  rp_test_wait_for_text (panel, "770.00");
  gtk_widget_activate_action (panel, "tuf.copy", NULL);
  pasted = paste (window);
  expected = g_strdup_printf ("0 0 0 %u 0 0 0\n770.00", chart->n_floors - 1);
  g_assert_cmpstr (pasted, ==, expected);

  rp_test_input ("key x");
  rp_test_wait_for_text (panel, "should be a number");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/game-window/set-up", test_set_up);
  g_test_add_func ("/game-window/switch-on-and-self-test", test_switch_on_and_self_test);
  g_test_add_func ("/game-window/preferences-are-kept", test_preferences_are_kept);
  g_test_add_func ("/game-window/unreadable-preferences-are-left-alone",
                   test_unreadable_preferences_are_left_alone);
  g_test_add_func ("/game-window/record-and-play", test_record_and_play);
  g_test_add_func ("/game-window/render-in-the-game", test_render_in_the_game);
  g_test_add_func ("/game-window/practise", test_practise);
  g_test_add_func ("/game-window/practise-the-worst-passage", test_practise_the_worst_passage);
  g_test_add_func ("/game-window/practise-without-the-hook", test_practise_without_the_hook);
  g_test_add_func ("/game-window/tuf-score", test_tuf_score);

  return g_test_run ();
}
