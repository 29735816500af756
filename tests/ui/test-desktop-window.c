#include "rp-test-cli.h"
#include "rp-test-window.h"

#include "app/settings/rp-settings.h"
#include "game/link/rp-game-folder.h"
#include "platform/rp-instance.h"
#include "ui/video/rp-queue-page.h"

static void
test_geometry (void)
{
  GtkWidget *window;

  if (rp_test_skip_on_windows ("Wine takes a new size only from a window manager"))
    return;

  window = rp_test_window_open (rp_test_data ("replays/charts"));
  rp_test_input ("getwindowfocus windowsize 900 640");
  rp_test_wait_for (gtk_widget_get_height (window) <= 640);
  rp_test_window_close (window);

  window = rp_test_window_open (rp_test_data ("replays/charts"));
  rp_assert_near (gtk_widget_get_width (window), 900, 12);
  rp_assert_near (gtk_widget_get_height (window), 640, 12);
  rp_test_window_close (window);
}

/* As a double click on a replay does. */
static void
test_second_start (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  const char *path = rp_test_home ("얼불춤.sprp");
  g_autoptr (GSubprocess) process = NULL;

  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), path);
  g_assert_false (rp_instance_hand_over (g_application_get_default (), NULL));
  /* GTK warns as it starts under Wine. */
  g_unsetenv ("G_DEBUG");
  process = rp_test_spawn (g_getenv ("RP_WINDOW"), (const char *const[]){ path, NULL });
  rp_test_wait_for_success (process);
  rp_test_wait_for_text (window, "Clear · 55 hits");
  rp_test_window_close (window);
}

static void
convert (RpQueuePage *page, const char *name)
{
  rp_queue_page_add (page, (const char *const[]){ rp_test_home (name), NULL });
}

static void
notify_and_withdraw (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  GtkWidget *other = gtk_window_new ();
  g_autofree char *shown = NULL;
  RpQueuePage *page;

  shell_succeeds ("mkdir in; ffmpeg -v error -f lavfi -i testsrc2=d=1 a.mkv; cp a.mkv in/b.mkv;"
                  "cp a.mkv in/c.mkv; echo no >in/d.mkv");
  rp_test_input ("key ctrl+j");
  rp_test_wait_for ((page = rp_test_widget (window, "RpQueuePage")) != NULL);
  convert (page, "a.mkv");
  rp_test_wait_for_text (window, "Done");
  rp_test_input ("key alt+Left");
  g_assert_null (rp_test_take_notification ());

  gtk_window_present (GTK_WINDOW (other));
  rp_test_focus (other);
  convert (page, "in");
  rp_test_wait_for ((shown = rp_test_take_notification ()) != NULL);
  rp_assert_contains (shown, "1 video could not be made");
  rp_assert_contains (shown, "2 videos are ready");
  rp_assert_contains (shown, "app.show-videos");

  gtk_window_destroy (GTK_WINDOW (other));
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "show-videos",
                                  NULL);
  rp_test_wait_for_text (window, "It is damaged");
  rp_test_window_close (window);
  g_clear_pointer (&shown, g_free);
  rp_test_wait_for ((shown = rp_test_take_notification ()) != NULL);
  g_assert_cmpstr (shown, ==, "withdrawn");
}

static void
test_notification (void)
{
  if (!rp_test_skip_on_windows ("GLib sends no notifications"))
    notify_and_withdraw ();
}

static void
test_language (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *choice = NULL;
  GtkWidget *dialog;

  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("Set-Up");
  rp_test_click_text (dialog, "General");
  rp_test_wait_for_text (dialog, "The Desktop’s");

  adw_combo_row_set_selected (rp_test_widget (dialog, "language_row"), 1);
  rp_test_wait_for_text (dialog, "unknown until it has run");
  adw_combo_row_set_selected (rp_test_widget (dialog, "language_row"), 3);
  rp_test_wait_for_text (dialog, "Deutsch");
  rp_test_wait_for (!g_settings_get_has_unapplied (settings));
  choice = rp_settings_peek_string ("language");
  g_assert_cmpstr (choice, ==, "de");
  rp_test_window_close (window);
}

static void
test_playback_and_video (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *backups = rp_game_dup_backup_folder ();
  GtkWidget *dialog;

  rp_test_input ("key ctrl+comma");
  dialog = rp_test_dialog ("Set-Up");
  rp_test_click_text (dialog, "Video");
  rp_test_wait_for (rp_test_widget (dialog, "use_graphics_card") != NULL);
  rp_test_click (rp_test_widget (dialog, "use_graphics_card"));
  rp_test_wait_for (!g_settings_get_boolean (settings, "use-graphics-card"));

  /* A file is in the folder's place, so that no file manager opens. */
  g_assert_true (g_file_set_contents (backups, "", 0, NULL));
  rp_test_click_text (dialog, "Playback");
  rp_test_wait_for (rp_test_widget (dialog, "backups_button") != NULL);
  rp_test_click (rp_test_widget (dialog, "backups_button"));
  rp_test_dialog ("Cannot Open This Folder");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/desktop/geometry", test_geometry);
  g_test_add_func ("/desktop/second-start", test_second_start);
  g_test_add_func ("/desktop/notification", test_notification);
  g_test_add_func ("/desktop/language", test_language);
  g_test_add_func ("/desktop/playback-and-video", test_playback_and_video);

  return g_test_run ();
}
