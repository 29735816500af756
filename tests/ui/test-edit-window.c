#include "rp-test-media.h"
#include "rp-test-window.h"

#include "ui/player/rp-timeline.h"

static GtkWidget *
open_editor (const char *path)
{
  GtkWidget *window = rp_test_window_open (rp_test_home (path));

  rp_test_wait_for (rp_test_widget (window, "timeline") != NULL);
  rp_test_input ("key ctrl+e");
  rp_test_wait_for_text (window, "Drag on the timeline");
  return window;
}

static void
drag (GtkWidget *window, double from, double to)
{
  GtkWidget *timeline = rp_test_widget (window, "timeline");

  for (int i = 0; i < 2; i++)
    {
      RpGraph graph = rp_timeline_get_graph (RP_TIMELINE (timeline));

      rp_test_point (timeline, rp_graph_time_to_x (&graph, i == 0 ? from : to), 60);
      rp_test_input (i == 0 ? "mousedown 1" : "mouseup 1");
    }
}

static void
answer (GtkWidget *window, const char *question, const char *button)
{
  rp_test_click_text (rp_test_dialog (question), button);
  rp_test_focus (window);
}

static void
retitle (GtkWidget *window)
{
  gtk_widget_grab_focus (rp_test_widget (window, "song"));
  rp_test_input ("key ctrl+a type New");
  rp_test_input ("key Return");
  rp_test_wait_for_text (window, "• New");
}

static void
test_trim_undo_and_save (void)
{
  g_autoptr (RpRun) saved = NULL;
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  cli_succeeds ("index", g_get_home_dir ());
  window = open_editor ("run.psprp");

  drag (window, 3.2, 5.2);
  rp_test_wait_for_text (window, "Tiles 3 to 7");
  rp_test_click_text (window, "Trim");
  rp_test_wait_for_text (window, "· 4 hits");
  retitle (window);

  rp_test_click (rp_test_widget (window, "undo_button"));
  rp_test_wait_for_text (window, "• Song");
  rp_test_input ("key ctrl+z");
  rp_test_wait_for_text (window, "12 hits");
  g_assert_null (rp_test_text (window, "Unsaved"));
  rp_test_input ("key ctrl+shift+z");
  rp_test_wait_for_text (window, "Unsaved changes");

  rp_test_input ("key ctrl+s");
  rp_test_save_as (rp_test_home ("copy.sprp"));
  rp_test_wait_for_text (window, "This is an edited copy: trimmed to tiles 3–7.");
  saved = rp_test_load_run (rp_test_home ("copy.sprp"));
  g_assert_cmpuint (saved->n_hits, ==, 4);

  rp_test_focus (window);
  rp_test_click (rp_test_widget (window, "source_button"));
  rp_test_wait_for_text (window, "12 hits");
  rp_test_input ("key alt+Left");
  rp_test_wait_for (rp_test_widget (window, "RpLibraryPage") != NULL
                    && rp_test_text (window, "Edited") != NULL);
  rp_test_window_close (window);
}

static void
test_unsaved_work_is_guarded (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  window = open_editor ("run.psprp");
  retitle (window);

  rp_test_input ("key ctrl+q");
  answer (window, "Discard Your Edits?", "Cancel");
  rp_test_input ("key alt+Left");
  answer (window, "Discard Your Edits?", "Cancel");
  g_assert_nonnull (rp_test_text (window, "• New"));

  rp_test_input ("key ctrl+j");
  rp_test_dialog ("Discard Your Edits?");
  rp_test_input ("key alt+d");
  rp_test_wait_for (rp_test_widget (window, "RpQueuePage") != NULL);
  rp_test_window_close (window);
}

static void
test_launch_asks_once (void)
{
  g_autoptr (GFile) first = g_file_new_for_path (rp_test_home ("one/a b.sprp"));
  g_autoptr (GFile) second = g_file_new_for_path (rp_test_home ("two/c.sprp"));
  GtkWidget *window, *library_page;

  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), g_file_peek_path (first));
  rp_test_copy (rp_test_data ("replays/clear-r148.sprp"), g_file_peek_path (second));
  rp_test_write_level ("x12", "", "");
  window = open_editor ("run.psprp");
  retitle (window);

  g_application_open (g_application_get_default (), (GFile *[]){ first, second }, 2, "");
  answer (window, "Discard Your Edits?", "Cancel");
  g_assert_nonnull (rp_test_text (window, "• New"));

  g_application_open (g_application_get_default (), (GFile *[]){ first, second }, 2, "");
  rp_test_dialog ("Discard Your Edits?");
  rp_test_input ("key alt+d");
  rp_test_wait_for ((library_page = rp_test_widget (window, "RpLibraryPage")) != NULL);
  rp_test_wait_for_text (library_page, "a b.sprp");
  rp_test_wait_for_text (library_page, "c.sprp");
  rp_test_window_close (window);
}

static void
test_anonymize_and_replace (void)
{
  g_autofree char *trash = rp_test_dup_trash_folder ();
  g_autoptr (RpRun) run = NULL;
  GtkWidget *window, *dialog;

  rp_test_copy (rp_test_data ("replays/audio-sidecar.sprp"), rp_test_home ("runs/a.sprp"));
  cli_succeeds ("tag", "add", "golden", rp_test_home ("runs/a.sprp"));
  window = open_editor ("runs/a.sprp");

  drag (window, 2.2, 3.2);
  gtk_widget_activate_action (rp_test_widget (window, "form"), "edit.anonymize", NULL);
  dialog = rp_test_dialog ("C:\\Users\\지민");
  rp_test_click_text (dialog, "Device id");
  rp_test_input ("key alt+a");
  rp_test_wait_for_text (window, "presses that played are estimated");

  gtk_widget_activate_action (rp_test_widget (window, "form"), "editor.replace", NULL);
  rp_test_dialog ("Replace the Original?");
  rp_test_input ("key alt+r");
  rp_test_wait_for_text (window, "This is an edited copy: anonymised.");
  rp_test_wait_for_text (window, "golden");

  run = rp_test_load_run (rp_test_home ("runs/a.sprp"));
  g_assert_cmpstr (run->meta.level_path, ==, "short.adofai");
  g_assert_cmpuint (strlen (run->meta.device_id), ==, 40);
  shell_succeeds ("test -s '%s/a (original).sprp'", trash);
  rp_test_window_close (window);
}

static void
test_trim_asks_for_the_chart (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  shell_succeeds ("rm -r chart");
  window = open_editor ("run.psprp");
  drag (window, 3.2, 5.2);
  rp_test_click_text (window, "Trim");
  answer (window, "cannot be known without", "Cancel");
  g_assert_null (rp_test_text (window, "Unsaved"));
  rp_test_window_close (window);
}

static void
test_remove_effects (void)
{
  GtkWidget *window, *dialog;

  rp_test_write_level (
    "x3", "",
    "{'floor': 1, 'eventType': 'Flash'} {'floor': 1, 'eventType': 'MoveCamera'} {'floor': 2, 'eventType': 'Checkpoint'}");
  window = open_editor ("run.psprp");
  gtk_widget_activate_action (rp_test_widget (window, "timeline"), "run.strip", NULL);
  dialog = rp_test_dialog ("2 events will go");
  rp_test_click_text (dialog, "Filters");
  rp_test_wait_for_text (dialog, "1 event will go");

  rp_test_click (rp_test_widget (dialog, "save_button"));
  rp_test_save_as (rp_test_home ("chart/calm.adofai"));
  rp_test_wait_for_text (window, "Saved “calm.adofai”");
  assert_prints ("Flash Checkpoint", "grep -oE 'Flash|MoveCamera|Checkpoint' chart/calm.adofai");
  rp_test_window_close (window);
}

static void
test_convert_a_selection (void)
{
  GtkWidget *window, *dialog;

  rp_test_write_level ("x3", "", "");
  shell_succeeds ("mv run.psprp chart; mkdir out");
  window = rp_test_window_open (rp_test_home ("chart"));
  rp_test_click_text (window, "100.00%");
  rp_test_wait_for_text (window, "1 selected");
  rp_test_click_text (window, "Convert…");

  dialog = rp_test_dialog ("Convert 1 Replay");
  rp_test_click (rp_test_widget (dialog, "start_button"));
  rp_test_choose_folder (rp_test_home ("out"));
  rp_test_wait_for_text (dialog, "Converted: 1. Already current: 0. Failed: 0.");
  assert_prints ("SRC2", "head -c 4 out/run.sprp");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/edit-window/trim-undo-and-save", test_trim_undo_and_save);
  g_test_add_func ("/edit-window/unsaved-work-is-guarded", test_unsaved_work_is_guarded);
  g_test_add_func ("/edit-window/launch-asks-once", test_launch_asks_once);
  g_test_add_func ("/edit-window/anonymize-and-replace", test_anonymize_and_replace);
  g_test_add_func ("/edit-window/trim-asks-for-the-chart", test_trim_asks_for_the_chart);
  g_test_add_func ("/edit-window/remove-effects", test_remove_effects);
  g_test_add_func ("/edit-window/convert-a-selection", test_convert_a_selection);

  return g_test_run ();
}
