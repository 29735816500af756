#include "rp-test-media.h"
#include "rp-test-window.h"

#include "app/video/rp-video-choices.h"

static void
clip (GtkWidget *window, const char *name, int first, int last)
{
  gtk_widget_activate_action (window, "win.clip", "(^ayii)", rp_test_home (name), first, last);
}

static double
get_shape (GtkWidget *dialog)
{
  GdkPaintable *picture = gtk_picture_get_paintable (rp_test_widget (dialog, "picture"));

  return picture != NULL ? gdk_paintable_get_intrinsic_aspect_ratio (picture) : NAN;
}

static gboolean
is_chosen (GtkWidget *dialog, const char *button)
{
  return gtk_toggle_button_get_active (rp_test_widget (dialog, button));
}

static void
test_presets_and_preview (void)
{
  GtkWidget *window, *dialog;

  if (!rp_test_can_render ())
    return;

  rp_test_set_speakers (1);
  rp_test_write_level ("x6", "", "");
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for (rp_test_widget (window, "preview") != NULL);
  rp_test_input ("key ctrl+r");
  dialog = rp_test_dialog ("1920×1080 · 60 fps");
  rp_test_wait_for (get_shape (dialog) > 1.7);

  rp_test_click (rp_test_widget (dialog, "short_button"));
  rp_test_wait_for (get_shape (dialog) < 0.6);
  g_assert_true (is_chosen (dialog, "short_button"));

  rp_test_click (rp_test_widget (dialog, "play_button"));
  rp_test_wait_for (rp_test_get_loudest () > 0.05);

  rp_test_click (rp_test_widget (dialog, "chat_button"));
  rp_test_wait_for_text (dialog, "up to 1280×720 · 60 fps · at most 10.0");
  gtk_editable_set_text (rp_test_widget (dialog, "max_size"), "3 kB");
  rp_test_wait_for_text (dialog, "cannot fit in 3.0");
  g_assert_false (is_chosen (dialog, "chat_button"));
  g_assert_false (gtk_widget_get_sensitive (rp_test_widget (dialog, "start_button")));

  gtk_editable_set_text (rp_test_widget (dialog, "max_size"), "0,04 mb");
  gtk_editable_set_text (rp_test_widget (dialog, "size"), "64x36");
  gtk_editable_set_text (rp_test_widget (dialog, "fps"), "5");
  gtk_spin_button_set_value (rp_test_widget (dialog, "speed"), 0.5);
  gtk_spin_button_set_value (rp_test_widget (dialog, "tail"), 0);
  rp_test_click (rp_test_widget (dialog, "start_button"));
  rp_test_wait_for (g_file_test (rp_test_home ("Reprise/Song 100.00.mp4"), G_FILE_TEST_EXISTS));
  shell_succeeds ("test $(cat Reprise/* | wc -c) -le 40000");

  /* A second of the run, at the last speed and rate. */
  clip (window, "run.psprp", 2, 4);
  rp_test_wait_for_text (window, "as “Song 2-4.mp4”");
  assert_prints ("64 11",
                 PROBE "-select_streams v -show_entries stream=width,nb_frames Reprise/*2-4*");
  rp_test_window_close (window);
}

static void
test_clips (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  GtkWidget *window;

  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x6", "", "");
  rp_test_write_text (rp_test_home ("Reprise/Song 2-4.gif"), "precious");
  g_settings_set_string (settings, "render-format", "gif");
  g_settings_set_string (settings, "render-size", "64x36");
  g_settings_set_string (settings, "render-fps", "2");
  window = rp_test_window_open (rp_test_home ("run.psprp"));

  clip (window, "run.psprp", 2, 4);
  rp_test_wait_for_text (window, "Reprise as “Song 2-4 (2).gif”");
  assert_prints ("precious", "cat 'Reprise/Song 2-4.gif'");

  /* The game cannot draw a chart without a run. */
  g_settings_set_string (settings, "render-source", "camera");
  clip (window, "chart/level.adofai", 3, G_MAXINT);
  rp_test_wait_for_text (window, "as “Song 3-6.gif”");

  clip (window, "run.psprp", 50, 60);
  rp_test_click_text (rp_test_dialog ("The run covers only the floors 0..6"), "Close");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/clips-window/presets-and-preview", test_presets_and_preview);
  g_test_add_func ("/clips-window/clips", test_clips);

  return g_test_run ();
}
