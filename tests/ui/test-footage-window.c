#include "model/simulate/rp-composer.h"
#include "rp-test-cli.h"
#include "rp-test-window.h"

/* Its brightness is four times the frame's number. */
#define NUMBERED "-f lavfi -i 'color=s=32x18:r=10:d=5,geq=4*N:128:128' "
#define NUMBERS                                                                                              \
  "ffmpeg -v error -i Reprise/'%s' -fps_mode passthrough -vf signalstats,metadata=print:file=- -f null - | " \
  "awk -F= '/YAVG/ { printf \"%%.0f\\n\", $2 / 4 }' | sed -n '1p;$p;$='"

static GtkWidget *
open_dialog (GtkWidget *window, const char *action)
{
  gtk_widget_activate_action (window, "win.videos", NULL);
  rp_test_wait_for (rp_test_widget (window, "RpQueuePage") != NULL);
  gtk_widget_activate_action (rp_test_widget (window, "RpQueuePage"), action, NULL);
  return rp_test_dialog ("No Video Yet");
}

static void
type_time (GtkWidget *dialog, const char *field, const char *text)
{
  gtk_widget_grab_focus (rp_test_widget (dialog, field));
  rp_test_input ("key ctrl+a type %s", text);
  rp_test_input ("key Return");
}

static gboolean
can_start (GtkWidget *dialog)
{
  return gtk_widget_get_sensitive (rp_test_widget (dialog, "start_button"));
}

static void
start (GtkWidget *window, GtkWidget *dialog, const char *name)
{
  g_autofree char *path = g_build_filename (rp_test_home ("Reprise"), name, NULL);

  rp_test_wait_for (can_start (dialog));
  rp_test_click (rp_test_widget (dialog, "start_button"));
  rp_test_wait_for (g_file_test (path, G_FILE_TEST_EXISTS));
  rp_test_wait_for_text (window, name);
  rp_test_focus (window);
}

static void
test_cut_and_join (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  GtkWidget *dialog = open_dialog (window, "videos.cut");

  ffmpeg (NUMBERED "-g 10 'a &b.mkv'; echo no >bad.mp4");
  rp_test_drop (dialog, rp_test_home ("bad.mp4"));
  rp_test_wait_for_text (dialog, "It is damaged, or not a video");
  rp_test_drop (dialog, rp_test_home ("a &b.mkv"));
  rp_test_wait_for_text (dialog, "0:00.000 / 0:05.000");
  g_assert_false (can_start (dialog));

  type_time (dialog, "from", "9");
  rp_test_wait_for_text (dialog, "The video ends before the cut starts");
  type_time (dialog, "from", "1,5");
  rp_test_wait_for_text (dialog, "0:01.500 /");
  rp_test_click (rp_test_widget (dialog, "previous_frame"));
  rp_test_wait_for_text (dialog, "0:01.400 /");
  rp_test_click (rp_test_widget (dialog, "mark_from"));

  gtk_widget_grab_focus (rp_test_widget (dialog, "slider"));
  rp_test_input ("key End");
  rp_test_wait_for_text (dialog, "0:04.900 /");
  rp_test_input ("key Left");
  rp_test_wait_for_text (dialog, "0:04.800 /");
  rp_test_click (rp_test_widget (dialog, "mark_to"));
  start (window, dialog, "a &b cut.mp4");
  assert_prints ("14 48 35", NUMBERS, "a &b cut.mp4");

  dialog = open_dialog (window, "videos.join");
  rp_test_drop (dialog, rp_test_home ("a &b.mkv"));
  rp_test_drop (dialog, rp_test_home ("bad.mp4"));
  rp_test_click (rp_test_widget (dialog, "remove_source"));
  rp_test_wait_for (rp_test_text (dialog, "bad.mp4") == NULL);
  rp_test_drop (dialog, rp_test_home ("Reprise/a &b cut.mp4"));
  rp_test_wait_for_text (dialog, "/ 0:03.500");
  rp_test_click (rp_test_widget (dialog, "move_up"));
  rp_test_wait_for_text (dialog, "2. a &b.mkv");
  start (window, dialog, "a &b cut joined.mp4");
  assert_prints ("14 49 85", NUMBERS, "a &b cut joined.mp4");
  rp_test_window_close (window);
}

static void
test_overlay (void)
{
  const char *path = rp_test_home ("level.adofai");
  g_autoptr (GBytes) text =
    rp_compose_chart (&(RpComposition){ "Song", "Artist", "song.wav", 7, 200, 50, 2 });
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (GBytes) tune = NULL;
  GtkWidget *window, *dialog;

  rp_test_write (path, text);
  chart = rp_chart_load (path, NULL);
  tune = rp_compose_tune (chart, 7);
  rp_test_write (rp_test_home ("song.wav"), tune);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = path }, rp_test_home ("run.sprp"));
  ffmpeg (NUMBERED "-i song.wav -c:a copy screen.mkv -an silent.mkv");
  shell_succeeds ("$RP_CLI share run.sprp --with-level -o shared.zip");

  window = rp_test_window_open (rp_test_data ("replays/charts"));
  dialog = open_dialog (window, "videos.overlay");
  rp_test_drop (dialog, rp_test_home ("shared.zip"));
  rp_test_drop (dialog, rp_test_home ("screen.mkv"));
  rp_test_wait_for_text (dialog, "The song puts the first hit at");
  rp_test_wait_for (can_start (dialog));

  /* What is typed while it listens outranks what it finds. */
  rp_test_drop (dialog, rp_test_home ("screen.mkv"));
  gtk_editable_set_text (rp_test_widget (dialog, "offset"), "1.5");
  rp_test_wait_for (can_start (dialog));
  g_assert_cmpstr (gtk_editable_get_text (rp_test_widget (dialog, "offset")), ==, "1.5");

  rp_test_drop (dialog, rp_test_home ("silent.mkv"));
  rp_test_wait_for_text (dialog, "No match is sure");
  g_assert_false (can_start (dialog));
  type_time (dialog, "offset", "2");
  rp_test_wait_for_text (dialog, "0:02.000 /");
  rp_test_click (rp_test_widget (dialog, "nudge_later"));
  rp_test_wait_for (
    g_str_equal (gtk_editable_get_text (rp_test_widget (dialog, "offset")), "0:02.042"));
  start (window, dialog, "silent overlay.mp4");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);
  g_test_add_func ("/footage-window/cut-and-join", test_cut_and_join);
  g_test_add_func ("/footage-window/overlay", test_overlay);
  return g_test_run ();
}
