#include "rp-test-game.h"
#include "rp-test-window.h"

static gboolean
inspector_has (GtkWidget *window, const char *part)
{
  GtkWidget *inspector = rp_test_widget (window, "RpTraceInspector");
  g_autofree char *text = NULL;

  if (inspector == NULL)
    return FALSE;

  g_object_get (gtk_text_view_get_buffer (rp_test_widget (inspector, "GtkTextView")), "text", &text,
                NULL);
  return strstr (text, part) != NULL;
}

static void
test_inspect (void)
{
  GtkWidget *window;

  cli_succeeds ("trace", "finalize", rp_test_data ("traces/capture.jsonl"), "-o",
                rp_test_home ("out"));
  window = rp_test_window_open (rp_test_home ("out"));
  rp_test_click_text (window, "Traces");
  rp_test_click_text (window, "3 ticks");
  rp_test_wait_for_text (window, "Healthy: 3 valid ticks");
  rp_test_wait_for (inspector_has (window, "checkpoint.tick_index = 0"));
  rp_test_input ("key Right Right Right");
  rp_test_wait_for (inspector_has (window, "checkpoint.tick_index = 2"));

  rp_test_click (rp_test_widget (rp_test_widget (window, "RpTraceQuery"), "entry"));
  rp_test_input ("type 'entities where tick_index == 1 and hp > 0'");
  rp_test_input ("key Return");
  rp_test_click_text (rp_test_widget (window, "RpTraceQuery"), "creature 1");
  rp_test_wait_for (inspector_has (window, "\npool_kind = \"creature\""));
  rp_test_wait_for_text (rp_test_widget (window, "RpTraceInspector"), "Tick 1");

  rp_test_click (rp_test_widget (window, "tag_button"));
  rp_test_wait_for (rp_test_widget (window, "RpTagPopover") != NULL);
  rp_test_input ("type 'golden'");
  rp_test_input ("key Return");
  rp_test_wait_for (rp_test_widget (window, "RpTagPopover") == NULL);
  rp_test_input ("key alt+Left");
  rp_test_wait_for_text (window, "· golden");

  rp_test_click_text (window, "3 ticks");
  rp_test_wait_for_text (window, "Healthy");
  gtk_widget_activate_action (rp_test_widget (window, "RpTracePage"), "trace.trash", NULL);
  rp_test_wait_for (rp_test_text (window, "Traces") == NULL);
  assert_prints ("", "ls -A out");
  rp_test_window_close (window);
}

static void
test_damaged (void)
{
  GtkWidget *window;

  rp_test_write_text (rp_test_home ("&a;.cdt"), "no trace");
  window = rp_test_window_open (rp_test_home ("&a;.cdt"));
  rp_test_wait_for_text (window, "Not fit for comparison");
  rp_test_input ("key plus");
  rp_test_window_close (window);
}

static void
test_verify (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  GtkWidget *window;
  const char *run;

  rp_test_game_launch (test, TRUE);
  run = rp_test_game_record (test, "errors 0");
  rp_game_disconnect (test->app);
  g_clear_pointer (&test->game, rp_stand_in_free);
  rp_stand_in_set_up (test->folder, "one-ulp");

  window = rp_test_window_open (run);
  rp_test_game_launch (test, FALSE);
  rp_test_wait_for_text (window, "Tile 0 ·");
  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "game.verify", NULL);
  rp_test_wait_for_text (window, "state first diverges at tick 9");
  rp_test_wait_for_text (window, "1 ULP apart");
  rp_test_wait_for_text (window, "Imposed on the game");
  rp_test_wait_for (inspector_has (window, "state.target_angle: expected"));

  rp_test_input ("key alt+Left");
  rp_test_wait_for_text (window, "Unload");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/trace-window/inspect", test_inspect);
  g_test_add_func ("/trace-window/damaged", test_damaged);
  g_test_add_func ("/trace-window/verify", test_verify);

  return g_test_run ();
}
