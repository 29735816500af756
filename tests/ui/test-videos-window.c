#include "rp-test-media.h"
#include "rp-test-window.h"

static RpTestPortal portal;

static GtkWidget *
open_videos (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts"));

  rp_test_input ("key ctrl+j");
  rp_test_wait_for (rp_test_widget (window, "RpQueuePage") != NULL);
  return window;
}

static void
install_player (void)
{
  g_autoptr (GAppInfo) player =
    g_app_info_create_from_commandline ("sh -c 'touch \"$0.opened\"'", "Player", 0, NULL);

  g_assert_true (g_app_info_set_as_default_for_type (player, "video/mp4", NULL));
}

static void
test_fail_and_retry (void)
{
  GtkWidget *window;

  /* GLib cannot register one on Windows. */
  if (!rp_process_is_on_windows)
    install_player ();

  shell_succeeds (
    "mkdir in; ffmpeg -v error -f lavfi -i testsrc2=duration=1 in/b.flv; echo no >'in/a &b;.mkv'; echo Notes >in/c.txt");
  window = open_videos ();
  rp_test_wait_for_text (window, "Nothing in the Queue");

  rp_test_drop (window, rp_test_home ("in"));
  rp_test_wait_for_text (window, "a &b;.mkv → a &b;.mp4");
  rp_test_wait_for_text (window, "It is damaged");
  rp_test_wait_for_text (window, "It is not a video");
  rp_test_wait_for_text (window, "Done");

  shell_succeeds ("test -s Reprise/b.mp4; cp in/b.flv in/a*");
  rp_test_click (rp_test_widget (window, "retry_button"));
  rp_test_wait_for (g_file_test (rp_test_home ("Reprise/a &b;.mp4"), G_FILE_TEST_EXISTS));

  rp_test_wait_for (rp_test_widget (window, "retry_button") == NULL
                    && rp_test_text (window, "job left") == NULL);
  if (!rp_process_is_on_windows)
    {
      rp_test_click (rp_test_widget (window, "open_button"));
      rp_test_wait_for (
        g_file_test (rp_test_home ("Reprise/a &b;.mp4.opened"), G_FILE_TEST_EXISTS));
    }

  gtk_widget_activate_action (rp_test_widget (window, "RpQueuePage"), "videos.clear", NULL);
  rp_test_wait_for_text (window, "Nothing in the Queue");

  rp_test_input ("key alt+Left");
  rp_test_wait_for (rp_test_widget (window, "RpLibraryPage") != NULL);
  rp_test_window_close (window);
}

/* GTK's requests also reach a desktop without the portal. These two stand in for them. */
static int n_inhibitions;

guint __wrap_gtk_application_inhibit (GtkApplication *application, GtkWindow *window,
                                      GtkApplicationInhibitFlags flags, const char *reason);
void __wrap_gtk_application_uninhibit (GtkApplication *application, guint cookie);

guint
__wrap_gtk_application_inhibit (GtkApplication *application, GtkWindow *window,
                                GtkApplicationInhibitFlags flags, const char *reason)
{
  g_assert_cmpint (flags, ==, GTK_APPLICATION_INHIBIT_SUSPEND);
  return ++n_inhibitions;
}

void
__wrap_gtk_application_uninhibit (GtkApplication *application, guint cookie)
{
  g_assert_cmpuint (cookie, ==, n_inhibitions--);
}

static void
test_resume_and_cancel (void)
{
  GtkWidget *window;

  shell_succeeds (
    "ffmpeg -v error -f lavfi -i testsrc2=size=640x360:duration=1 one.mkv; ffmpeg -v error -stream_loop 1000 -i one.mkv -c copy a.mkv");
  window = open_videos ();
  gtk_drop_down_set_selected (rp_test_widget (window, "format"), 2);
  portal.requester = NULL;
  rp_test_drop (window, rp_test_home ("a.mkv"));
  rp_test_wait_for (rp_process_is_on_windows || rp_test_portal_is_inhibited (&portal));
  rp_test_wait_for_text (window, "%, about");
  g_assert_true (rp_process_is_on_windows || n_inhibitions == 1);
  rp_test_window_close (window);
  shell_succeeds ("test -z \"$(ls -A Reprise)\"");

  window = open_videos ();
  rp_test_wait_for_text (window, "a.mkv → a.webm");
  rp_test_wait_for_text (window, "1 job left");
  g_assert_cmpuint (gtk_drop_down_get_selected (rp_test_widget (window, "format")), ==, 2);
  rp_test_click (rp_test_widget (window, "cancel_button"));
  rp_test_wait_for_text (window, "Cancelled");
  g_assert_cmpint (n_inhibitions, ==, 0);
  shell_succeeds ("test -z \"$(ls -A Reprise)\"");
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  /* Newer GTKs would overlook a portal that the bus cannot start. */
  if (GTK_CHECK_VERSION (4, 18, 0))
    g_setenv ("GDK_DEBUG", "portals", TRUE);
  if (!rp_process_is_on_windows)
    rp_test_portal_open (&portal, g_getenv ("DBUS_SESSION_BUS_ADDRESS"));
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/videos-window/fail-and-retry", test_fail_and_retry);
  g_test_add_func ("/videos-window/resume-and-cancel", test_resume_and_cancel);

  return g_test_run ();
}
