#include "rp-test-media.h"
#include "rp-test-window.h"

#include "ui/player/rp-preview.h"
#include "ui/run/rp-run-page.h"

#define CHANGED "has changed on disk"

/* A run of 12 hits, and beside it one of 5 to put in its place. */
static GtkWidget *
open_run (void)
{
  GtkWidget *window;

  rp_test_write_level ("x5", "", "");
  shell_succeeds ("mv run.psprp other.psprp");
  rp_test_write_level ("x12", "", "");
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for_text (window, "12 hits");
  return window;
}

static const RpScene *
get_scene (GtkWidget *window)
{
  RpPreview *preview = rp_test_widget (window, "RpPreview");

  return preview != NULL ? rp_preview_get_scene (preview) : NULL;
}

static void
test_replay_is_rewritten (void)
{
  GtkWidget *window = open_run ();

  shell_succeeds ("cp run.psprp first.psprp; cat other.psprp > run.psprp");
  rp_test_wait_for_text (window, "5 hits");
  shell_succeeds ("mv first.psprp run.psprp");
  rp_test_wait_for_text (window, "12 hits");
  g_assert_null (rp_test_widget (window, "file_banner"));
  rp_test_window_close (window);
}

static void
test_replay_goes_and_returns (void)
{
  GtkWidget *window = open_run ();

  shell_succeeds ("rm run.psprp");
  rp_test_wait_for_text (window, "has been moved or deleted");
  shell_succeeds ("head -c 40 other.psprp > run.psprp");
  rp_test_wait_for_text (window, "cannot be used");
  g_assert_nonnull (rp_test_text (window, "12 hits"));
  g_assert_null (rp_test_widget (window, "reload_button"));

  shell_succeeds ("tail -c +41 other.psprp >> run.psprp");
  rp_test_wait_for_text (window, "5 hits");
  g_assert_null (rp_test_widget (window, "file_banner"));
  rp_test_window_close (window);
}

static gboolean
shows_file (GtkWidget *window, const char *name)
{
  RpRunPage *page = rp_test_widget (window, "RpRunPage");

  return page != NULL && g_str_equal (rp_run_page_get_run (page)->path, rp_test_home (name));
}

static void
test_replay_moves_in_the_library (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  cli_succeeds ("index", g_get_home_dir ());
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for (shows_file (window, "run.psprp"));

  shell_succeeds ("mv run.psprp chart/moved.psprp");
  rp_test_wait_for (shows_file (window, "chart/moved.psprp"));
  g_assert_null (rp_test_widget (window, "file_banner"));
  rp_test_window_close (window);
}

static void
test_chart_goes_and_returns (void)
{
  GtkWidget *window = open_run ();

  shell_succeeds ("mv chart/*.adofai away");
  rp_test_wait_for_text (window, "ms unavailable");
  shell_succeeds ("mv away chart/level.adofai");
  rp_test_wait_for (rp_test_text (window, "ms unavailable") == NULL);
  rp_test_window_close (window);
}

static void
test_chart_turns_up (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  shell_succeeds ("mkdir runs; mv run.psprp runs; mv chart away");
  cli_succeeds ("index", rp_test_home ("runs"));
  window = rp_test_window_open (rp_test_home ("runs/run.psprp"));
  rp_test_wait_for_text (window, "ms unavailable");

  shell_succeeds ("mv away runs");
  rp_test_wait_for (rp_test_text (window, "ms unavailable") == NULL);
  rp_test_window_close (window);
}

/* Only the chart's looks change, which the library does not keep. */
static void
assert_follows_the_looks (GtkWidget *window)
{
  g_autoptr (RpScene) before = NULL;

  rp_test_wait_for (get_scene (window) != NULL);
  before = rp_scene_ref ((RpScene *) get_scene (window));
  shell_succeeds ("sed -i s/ff0000/0000ff/ chart/level.adofai");
  rp_test_wait_for (get_scene (window) != NULL && get_scene (window) != before);
}

static void
test_place_is_kept (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "'trackColor': 'ff0000'", "");
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for_text (window, "12 hits");
  rp_test_input ("key Right Right shift+Right less");
  rp_test_wait_for_text (window, "· 2 hits");

  assert_follows_the_looks (window);
  g_assert_nonnull (rp_test_text (window, "· 2 hits"));
  g_assert_nonnull (rp_test_text (window, "Tile 3 ·"));
  g_assert_nonnull (rp_test_text (window, "0.75×"));
  rp_test_input ("key Right");
  rp_test_wait_for_text (window, "Tile 4 ·");
  rp_test_window_close (window);
}

static void
test_chart_page (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "'trackColor': 'ff0000'", "");
  cli_succeeds ("index", g_get_home_dir ());
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for_text (window, "12 hits");
  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.attempts", NULL);
  rp_test_wait_for (rp_test_widget (window, "RpChartView") != NULL);

  /* The run's page, which lies under it, follows too, and stays there. */
  assert_follows_the_looks (window);
  shell_succeeds ("rm run.psprp");
  rp_test_wait_for_text (window, "No Attempts Yet");
  gtk_widget_activate_action (window, "win.back", NULL);
  rp_test_wait_for_text (window, "has been moved or deleted");
  rp_test_window_close (window);
}

static void
test_edits_are_kept (void)
{
  GtkWidget *window = open_run ();

  rp_test_input ("key ctrl+e");
  rp_test_wait_for (rp_test_widget (window, "song") != NULL);
  gtk_widget_grab_focus (rp_test_widget (window, "song"));
  rp_test_input ("key ctrl+a type New");
  shell_succeeds ("cp other.psprp run.psprp");
  rp_test_wait_for_text (window, CHANGED);

  /* The half-typed title is still there, and the notice outlasts the edit. */
  rp_test_input ("key Return");
  rp_test_wait_for_text (window, "• New");
  g_assert_nonnull (rp_test_text (window, CHANGED));
  g_assert_nonnull (rp_test_text (window, "12 hits"));

  rp_test_click (rp_test_widget (window, "reload_button"));
  rp_test_click_text (rp_test_dialog ("Discard Your Edits?"), "Cancel");
  rp_test_focus (window);
  g_assert_nonnull (rp_test_text (window, "• New"));

  rp_test_click (rp_test_widget (window, "reload_button"));
  rp_test_dialog ("Discard Your Edits?");
  rp_test_input ("key alt+d");
  rp_test_wait_for_text (window, "5 hits");
  g_assert_null (rp_test_text (window, CHANGED));
  rp_test_window_close (window);
}

static void
test_edit_outlives_its_replay (void)
{
  GtkWidget *window = open_run ();
  g_autoptr (RpRun) saved = NULL;

  rp_test_input ("key ctrl+e");
  rp_test_wait_for (rp_test_widget (window, "song") != NULL);
  gtk_widget_grab_focus (rp_test_widget (window, "song"));
  rp_test_input ("key ctrl+a type New");
  rp_test_input ("key Return");
  rp_test_wait_for_text (window, "• New");
  shell_succeeds ("rm run.psprp");
  rp_test_wait_for_text (window, "has been moved or deleted");

  rp_test_input ("key ctrl+s");
  rp_test_save_as (rp_test_home ("copy.psprp"));
  rp_test_wait_for (shows_file (window, "copy.psprp"));
  g_assert_null (rp_test_widget (window, "file_banner"));
  saved = rp_test_load_run (rp_test_home ("copy.psprp"));
  g_assert_cmpstr (saved->meta.song_name, ==, "New");
  rp_test_window_close (window);
}

static void
test_dialog_is_answered (void)
{
  GtkWidget *window = open_run ();

  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.export", "s", "csv");
  shell_succeeds ("cp other.psprp run.psprp");
  rp_test_wait_for_text (window, CHANGED);
  rp_test_save_as (rp_test_home ("hits.csv"));
  rp_test_wait_for_text (window, "Saved “hits.csv”");
  assert_prints ("13", "wc -l < hits.csv");
  rp_test_window_close (window);
}

static void
test_trace_page (void)
{
  GtkWidget *window;

  rp_test_write_level ("x5", "", "");
  shell_succeeds ("\"$RP_CLI\" trace record run.psprp -o short.cdt");
  rp_test_write_level ("x12", "", "");
  shell_succeeds ("\"$RP_CLI\" trace record run.psprp -o a.cdt");
  window = rp_test_window_open (rp_test_home ("a.cdt"));
  rp_test_wait_for_text (window, "12 valid ticks");
  rp_test_input ("key Right Right");
  rp_test_wait_for_text (window, "Tick 2");

  shell_succeeds ("rm a.cdt");
  rp_test_wait_for_text (window, rp_process_is_on_windows ? "File not found" : "No such file");
  shell_succeeds ("cp short.cdt a.cdt");
  rp_test_wait_for_text (window, "5 valid ticks");
  rp_test_wait_for_text (window, "Tick 2");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/follow-window/replay-is-rewritten", test_replay_is_rewritten);
  g_test_add_func ("/follow-window/replay-goes-and-returns", test_replay_goes_and_returns);
  g_test_add_func ("/follow-window/replay-moves-in-the-library", test_replay_moves_in_the_library);
  g_test_add_func ("/follow-window/chart-goes-and-returns", test_chart_goes_and_returns);
  g_test_add_func ("/follow-window/chart-turns-up", test_chart_turns_up);
  g_test_add_func ("/follow-window/place-is-kept", test_place_is_kept);
  g_test_add_func ("/follow-window/chart-page", test_chart_page);
  g_test_add_func ("/follow-window/edits-are-kept", test_edits_are_kept);
  g_test_add_func ("/follow-window/edit-outlives-its-replay", test_edit_outlives_its_replay);
  g_test_add_func ("/follow-window/dialog-is-answered", test_dialog_is_answered);
  g_test_add_func ("/follow-window/trace-page", test_trace_page);

  return g_test_run ();
}
