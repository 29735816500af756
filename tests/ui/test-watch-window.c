#include "rp-test-media.h"
#include "rp-test-window.h"

#include "app/video/rp-video-choices.h"
#include "ui/player/rp-preview.h"

static GtkWidget *
open_run (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_home ("run.psprp"));

  rp_test_wait_for (rp_test_widget (window, "preview") != NULL
                    && rp_preview_get_scene (rp_test_widget (window, "preview")) != NULL);
  return window;
}

static double
get_time (GtkWidget *window)
{
  return g_ascii_strtod (strchr (gtk_label_get_text (rp_test_widget (window, "time")), ':') + 1,
                         NULL);
}

static gboolean
is_playing (GtkWidget *window)
{
  return strstr (gtk_button_get_icon_name (
                   rp_test_widget (rp_test_widget (window, "transport"), "play_button")),
                 "pause")
         != NULL;
}

static void
test_play_and_step (void)
{
  GtkWidget *window;

  rp_test_set_speakers (1);
  rp_test_write_level ("x6", "'songFilename': 'song.wav', 'hitsound': 'None', 'pitch': 120", "");
  rp_test_write_clicks (1, 3.5);
  window = open_run ();

  rp_test_input ("key period period comma");
  rp_assert_near (get_time (window), 2.02, 1e-9);

  /* It loops, since a machine that falls behind may drop any one click. */
  rp_test_input ("key l space");
  rp_test_wait_for (get_time (window) > 2.6 && rp_test_get_loudest () > 0.3);
  rp_test_input ("key l greater greater greater greater");
  rp_test_wait_for_text (window, "2×");

  rp_test_wait_for (!is_playing (window));
  rp_test_wait_for_text (window, "Tile 5");
  g_assert_null (rp_test_widget (window, "preview_notes"));

  /* From the end it starts over, and closing the window stops it. */
  rp_test_input ("key less less less less less less less");
  rp_test_wait_for_text (window, "0.1×");
  gtk_widget_activate_action (rp_test_widget (window, "transport"), "watch.play", NULL);
  g_assert_true (is_playing (window));
  g_assert_cmpfloat (get_time (window), <, 2);
  rp_test_window_close (window);
}

static void
test_loop_in_silence (void)
{
  GtkWidget *window;

  rp_test_set_speakers (0);
  rp_test_write_level ("x12", "'songFilename': '<b>gone.ogg'", "");
  window = open_run ();

  rp_test_input ("key Right Right shift+Right shift+Right l space");
  rp_test_wait_for_text (window, "The song “<b>gone.ogg” is not in");
  rp_test_wait_for_text (window, "No sound device");
  for (guint lap = 0; lap < 2; lap++)
    {
      rp_test_wait_for (get_time (window) > 3.6);
      rp_test_wait_for (get_time (window) < 3.4);
      rp_assert_near (get_time (window), 3.5, 0.5);
    }

  /* Moving the playhead takes the sound along. */
  rp_test_input ("key l End");
  rp_test_wait_for (get_time (window) > 7.6);
  rp_test_window_close (window);
}

static void
test_switches_are_kept (void)
{
  GtkWidget *window;

  rp_test_write_level ("x12", "", "");
  window = open_run ();
  gtk_widget_activate_action (rp_test_widget (window, "preview"), "video.show-camera", NULL);
  rp_test_wait_for (rp_preview_get_scene (rp_test_widget (window, "preview"))->hidden
                    & RP_SCENE_CAMERA);

  rp_test_input ("key f");
  rp_test_wait_for (rp_test_widget (window, "timeline") == NULL
                    && gtk_widget_get_height (rp_test_widget (window, "preview")) > 600);
  rp_test_input ("key f");
  rp_test_wait_for (rp_test_widget (window, "timeline") != NULL);
  rp_test_window_close (window);

  window = open_run ();
  g_assert_true (rp_preview_get_scene (rp_test_widget (window, "preview"))->hidden
                 & RP_SCENE_CAMERA);
  rp_test_window_close (window);
}

static gboolean
is_calm (GtkWidget *window)
{
  return (rp_preview_get_scene (rp_test_widget (window, "preview"))->hidden & RP_SCENE_RESTLESS)
         == RP_SCENE_RESTLESS;
}

static void
test_calm_view (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  GtkWidget *window;

  /* The tests' desktop has animations off. */
  rp_test_write_level ("x12", "", "");
  window = open_run ();
  g_assert_true (is_calm (window));
  g_assert_cmphex (rp_video_choices_get_render (settings).hidden, ==, 0);
  rp_test_click (rp_test_widget (window, "view_button"));
  rp_test_click_text (window, "Calm View");
  rp_test_wait_for (!is_calm (window));
  rp_test_window_close (window);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  for (int was_chosen = FALSE; was_chosen <= TRUE; was_chosen++)
    {
      window = open_run ();
      g_assert_cmpint (is_calm (window), ==, was_chosen);
      gtk_widget_activate_action (window, "app.calm-view", NULL);
      rp_test_window_close (window);
    }
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

static void
test_chart_without_a_run (void)
{
  GtkWidget *window, *dialog;

  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x6", "", "{'floor': 1, 'eventType': 'Fireworks'}");
  window = rp_test_window_open (rp_test_home ("chart/level.adofai"));
  rp_test_wait_for_text (window, "Autoplay");
  rp_test_wait_for_text (window, "not drawn: Fireworks");
  rp_test_click (rp_test_widget (window, "dismiss_button"));
  rp_test_wait_for (rp_test_widget (window, "preview_notes") == NULL);
  g_assert_null (rp_test_widget (window, "summary_panel"));

  rp_test_input ("key ctrl+e End");
  rp_test_wait_for_text (window, "Tile 5");
  g_assert_nonnull (rp_test_widget (window, "preview"));

  rp_test_input ("key ctrl+r");
  dialog = rp_test_dialog ("Drawn by Reprise");
  g_assert_false (gtk_widget_get_sensitive (rp_test_widget (dialog, "source")));
  gtk_editable_set_text (rp_test_widget (dialog, "size"), "64x36");
  gtk_editable_set_text (rp_test_widget (dialog, "fps"), "2");
  rp_test_click (rp_test_widget (dialog, "start_button"));
  gtk_widget_activate_action (window, "win.videos", NULL);
  rp_test_wait_for_text (window, "Encoded on the");
  rp_test_wait_for_text (window, "not drawn: Fireworks");
  assert_prints ("64", PROBE "-select_streams v -show_entries stream=width Reprise/Song.mp4");
  rp_test_window_close (window);
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer texture)
{
  *(GdkTexture **) texture =
    gdk_clipboard_read_texture_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
assert_frame (GdkTexture *texture, guint32 corner)
{
  guint32 pixels[64 * 36];

  g_assert_cmpint (gdk_texture_get_width (texture), ==, 64);
  g_assert_cmpint (gdk_texture_get_height (texture), ==, 36);
  gdk_texture_download (texture, (guint8 *) pixels, sizeof (guint32) * 64);
  g_assert_cmphex (pixels[0], ==, corner);
}

static void
test_copy_and_save_the_picture (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autoptr (GdkTexture) copied = NULL;
  g_autoptr (GdkTexture) saved = NULL;
  GtkWidget *window;

  rp_test_write_level ("x12", "'showDefaultBGIfNoImage': false, 'backgroundColor': '204060'",
                       "{'floor': 6, 'eventType': 'CustomBackground', 'color': '802000'}");
  g_settings_set_string (settings, "render-size", "64x36");
  window = open_run ();

  rp_test_input ("key ctrl+shift+c");
  rp_test_wait_for_text (window, "Copied the picture");
  gdk_clipboard_read_texture_async (gtk_widget_get_clipboard (window), NULL, pasted_cb, &copied);
  rp_test_wait_for (copied != NULL);
  assert_frame (copied, 0xff204060);

  rp_test_input ("key End");
  rp_test_wait_for_text (window, "Tile 11");
  gtk_widget_activate_action (rp_test_widget (window, "preview"), "run.save-frame", NULL);
  rp_test_save_as (rp_test_home ("last.png"));
  rp_test_wait_for (g_file_test (rp_test_home ("last.png"), G_FILE_TEST_EXISTS));
  saved = gdk_texture_new_from_filename (rp_test_home ("last.png"), NULL);
  assert_frame (saved, 0xff802000);
  rp_test_window_close (window);
}

static void
test_render_a_selection (void)
{
  GtkWidget *window, *dialog;

  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x12", "", "");
  window = open_run ();
  rp_test_input ("key Right Right shift+Right ctrl+r");
  dialog = rp_test_dialog ("The chart names no song");
  g_assert_null (rp_test_widget (dialog, "keyboard_row"));

  gtk_editable_set_text (rp_test_widget (dialog, "size"), "huge");
  rp_test_wait_for_text (dialog, "The size should be");
  g_assert_false (gtk_widget_get_sensitive (rp_test_widget (dialog, "start_button")));

  gtk_editable_set_text (rp_test_widget (dialog, "size"), "64 × 36");
  gtk_editable_set_text (rp_test_widget (dialog, "fps"), "10");
  rp_test_click (rp_test_widget (dialog, "start_button"));
  rp_test_click_text (window, "Show");
  rp_test_wait_for_text (window, "Song 2-4.mp4");
  rp_test_wait_for_text (window, "Encoded on the");
  assert_prints ("64", PROBE "-select_streams v -show_entries stream=width Reprise/*");
  assert_prints ("3", PROBE "-show_entries format=duration Reprise/* | cut -c1");
  rp_test_window_close (window);
}

static void
test_render_from_the_library (void)
{
  g_autofree char *settings =
    g_build_filename (g_get_user_config_dir (), "reprise", "video.json", NULL);
  GtkWidget *window;

  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x2", "", "");
  shell_succeeds ("mv run.psprp chart/a.psprp; mkdir -p '%s/reprise'", g_get_user_config_dir ());
  rp_test_write_level ("x3", "", "");
  shell_succeeds ("mv run.psprp chart/b.psprp");
  rp_test_write_text (settings, "{\"size\": \"64x36\", \"fps\": \"2\", \"format\": \"mkv\"}");

  window = rp_test_window_open (rp_test_home ("chart"));
  rp_test_wait_for (rp_test_text (window, "100.00%") != NULL);
  rp_test_wait_for_text (window, "2");
  rp_test_click_text (window, "100.00%");
  rp_test_input ("key ctrl+a ctrl+r");
  rp_test_click (rp_test_widget (rp_test_dialog ("Render 2 Runs"), "start_button"));

  rp_test_wait_for (g_file_test (rp_test_home ("Reprise/Song 100.00 (2).mkv"), G_FILE_TEST_EXISTS));
  assert_prints ("2", "ls -A Reprise | wc -l");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/watch-window/play-and-step", test_play_and_step);
  g_test_add_func ("/watch-window/loop-in-silence", test_loop_in_silence);
  g_test_add_func ("/watch-window/switches-are-kept", test_switches_are_kept);
  g_test_add_func ("/watch-window/calm-view", test_calm_view);
  g_test_add_func ("/watch-window/chart-without-a-run", test_chart_without_a_run);
  g_test_add_func ("/watch-window/copy-and-save-the-picture", test_copy_and_save_the_picture);
  g_test_add_func ("/watch-window/render-a-selection", test_render_a_selection);
  g_test_add_func ("/watch-window/render-from-the-library", test_render_from_the_library);

  return g_test_run ();
}
