#include "rp-test-cli.h"
#include "rp-test-window.h"
#include "rp-test-zip.h"

#define BASIC rp_test_data ("replays/charts/basic.adofai")
#define SHORT rp_test_data ("replays/charts/short.adofai")

static void
test_levels (void)
{
  const char *zip = rp_test_home ("levels/Two.adozip");
  GtkWidget *window, *dialog;

  write_zip (zip, { "Top/main.adofai", .file = SHORT }, { "Top/basic.adofai", .file = BASIC });
  window = rp_test_window_open (rp_test_home ("levels"));
  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "Not played yet");
  rp_test_wait_for (rp_test_widget (window, "RpChartPage") != NULL
                    && rp_test_widget (window, "RpPreview") != NULL);

  rp_test_drop (window, zip);
  dialog = rp_test_dialog ("has several charts");
  rp_test_click_text (dialog, "Open");
  rp_test_wait_for (rp_test_widget (window, "RpRunPage") != NULL);
  rp_test_wait_for_text (window, "Short");
  rp_test_window_close (window);
}

static void
test_share (void)
{
  const char *level = rp_test_home ("Basic.zip"), *output = rp_test_home ("sent.zip");
  g_autoptr (json_object) info = NULL;
  GtkWidget *window, *dialog;

  write_zip (level, { "basic.adofai", .file = BASIC });
  window = rp_test_window_open (rp_test_data ("shared/version-1.zip"));
  rp_test_wait_for_text (window, "Clear · 55 hits");
  rp_test_window_close (window);

  cli_succeeds ("chart", "link", level, rp_test_data ("replays/clear-r150.sprp"));
  window = rp_test_window_open (rp_test_data ("replays/clear-r150.sprp"));
  rp_test_wait_for_text (window, "Clear · 55 hits");
  gtk_widget_activate_action (window, "win.share", NULL);
  dialog = rp_test_dialog ("Share This Run");
  g_assert_false (GTK_IS_CHECK_BUTTON (gtk_root_get_focus (gtk_widget_get_root (dialog))));
  rp_test_click_text (dialog, "Include the level");
  rp_test_click_text (dialog, "Save…");
  rp_test_save_as (output);
  rp_test_wait_for_text (window, "Saved “sent.zip”");
  rp_test_window_close (window);

  info = cli_json (0, "chart", "info", output, "--json");
  g_assert_cmpfloat (rp_test_get_number (info, "/floors"), >, 50);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/window/zip/levels", test_levels);
  g_test_add_func ("/window/zip/share", test_share);

  return g_test_run ();
}
