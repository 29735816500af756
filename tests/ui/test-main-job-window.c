#include "rp-test-window.h"

#include "ui/player/rp-preview.h"

/* The run comes from another machine, so its chart must be found in the folder. */
static void
test_open_a_run (void)
{
  const char *fixture = rp_test_shared ("charts/trokreskita-v15.adofai");
  g_autoptr (RpChart) chart = NULL;
  GtkWidget *window;

  if (fixture == NULL)
    return;

  chart = rp_chart_load (fixture, NULL);
  rp_test_copy (fixture, rp_test_home ("game/charts/level.adofai"));
  rp_test_simulate (chart,
                    (RpSimulatedPlayer){ .bias_ms = 4, .level_path = "D:\\Levels\\main.adofai" },
                    rp_test_home ("game/replays/run.sprp"));

  window = rp_test_window_open (rp_test_home ("game"));
  rp_test_click_text (window, "100.00%");
  rp_test_input ("key Return");
  rp_test_wait_for (rp_test_widget (window, "preview") != NULL
                    && rp_preview_get_scene (rp_test_widget (window, "preview")) != NULL);

  rp_test_wait_for_text (rp_test_widget (window, "median"), "+4.0 ms");
  g_assert_null (rp_test_widget (window, "banner_text"));
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/main-job-window/open-a-run", test_open_a_run);

  return g_test_run ();
}
