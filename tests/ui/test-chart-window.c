#include "rp-test-game.h"
#include "rp-test-window.h"

#include "ui/player/rp-transport.h"

static void
add_attempts (RpChart *chart, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);

      rp_test_simulate (chart,
                        (RpSimulatedPlayer){ .seed = i,
                                             .bias_ms = 9,
                                             .sigma_ms = 14,
                                             .slip_rate = 0.05,
                                             .stop_floor = i % 2 == 0 ? 41 : 0,
                                             .start_time = 1790000000000 + i * 3600000L },
                        rp_test_home (name));
    }
}

static gboolean
is_looping (GtkWidget *window)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (
    rp_transport_get_actions (rp_test_widget (window, "RpTransport")), "loop");

  return g_variant_get_boolean (state);
}

static void
test_chart_page (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window;

  add_attempts (chart, 0, 20);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 5, .speed_trial = 1.2 },
                    rp_test_home ("in/fast.sprp"));
  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "21 attempts");
  rp_test_wait_for_text (window, "Tile 41 · 20 attempts · 10 stops");
  rp_test_wait_for_text (rp_test_widget (window, "clear_chance"), "50%");

  rp_test_click_text (window, "10 of 20 attempts died here");
  rp_test_wait_for (is_looping (window));
  rp_test_input ("key space less");
  rp_test_wait_for (rp_test_text (rp_test_widget (window, "RpTransport"), "1×") == NULL);
  rp_test_click (rp_test_widget (window, "dismiss_button"));

  /* A new attempt leaves the panel on its tab, and the preview as it was set. */
  rp_test_click_text (window, "Timing");
  rp_test_wait_for_text (window, "ms late");
  add_attempts (chart, 20, 21);
  rp_test_wait_for_text (window, "Normal (21)");
  rp_test_wait_for_text (window, "21 recent runs");
  g_assert_true (is_looping (window));
  g_assert_null (rp_test_text (rp_test_widget (window, "RpTransport"), "1×"));
  g_assert_null (rp_test_text (window, "The redder a tile"));
  rp_test_input ("key l");
  rp_test_wait_for (!is_looping (window));

  gtk_drop_down_set_selected (rp_test_widget (window, "groups"), 1);
  rp_test_wait_for_text (window, "FailSave");

  rp_test_click_text (rp_test_widget (window, "RpInsightPanel"), "Progress");
  rp_test_wait_for_text (window, "Days of Practice");
  rp_test_click_text (window, "Personal Best");
  rp_test_wait_for (rp_test_widget (window, "RpRunPage") != NULL);
  rp_test_input ("key alt+Left");
  rp_test_wait_for_text (window, "FailSave");
  rp_test_input ("key alt+Left");
  rp_test_wait_for_text (window, "22 attempts");
  rp_test_window_close (window);
}

typedef struct
{
  const char *chart; /* in the shared fixtures, or NULL for a composed one */
  guint n_attempts;
} Grind;

/* A third of the attempts die on 6 floors early on. Most of the rest die on 6 floors near the end.
 */
static void
grind (RpChart *chart, guint n_attempts, guint early, guint late)
{
  for (guint i = 0; i < n_attempts; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", i);
      guint passage = i % 3 == 0 ? early : i % 10 != 1 ? late : 0;

      rp_test_simulate (chart,
                        (RpSimulatedPlayer){ .seed = i,
                                             .sigma_ms = 14,
                                             .stop_floor = passage > 0 ? passage + i / 3 % 6 : 0,
                                             .start_time = 1790000000000 + i * 900000LL },
                        rp_test_home (name));
    }
}

static void
test_from_launch_to_practice (gconstpointer data)
{
  const Grind *wanted = data;
  const char *path = rp_test_home ("in/main.adofai");
  g_autoptr (RpTestGame) test = NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autofree char *attempts = g_strdup_printf ("%u attempts", wanted->n_attempts);
  g_autofree char *tiles = NULL, *start = NULL;
  GtkWidget *window, *worst;
  guint late;

  if (wanted->chart == NULL)
    rp_chart_unref (rp_test_compose_chart ("Ridge", 120, path));
  else if (rp_test_shared (wanted->chart) != NULL)
    rp_test_copy (rp_test_shared (wanted->chart), path);
  else
    return;

  chart = rp_chart_load (path, NULL);
  late = chart->n_floors * 3 / 4;
  tiles = g_strdup_printf ("Tiles %u–%u", late, late + 5);
  start = g_strdup_printf ("%u 1 Normal", late - 8);
  grind (chart, wanted->n_attempts, chart->n_floors / 4, late);
  test = rp_test_game_new ("r150");
  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "robot true;halt 0");

  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, attempts);
  rp_test_wait_for ((worst = rp_test_widget (window, "RpPassageRow")) != NULL);
  g_assert_nonnull (rp_test_text (worst, tiles));

  rp_test_click_text (worst, "Practise");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "started "), ==, start);
  rp_test_window_close (window);
}

static void
test_clip (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window, *button;
  const char *path;
  int first, last;

  add_attempts (chart, 0, 20);
  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "20 attempts");
  rp_test_wait_for ((button = rp_test_widget (window, "clip_button")) != NULL);

  /* A button whose action is missing or takes something else is insensitive. */
  g_assert_true (gtk_widget_is_sensitive (button));
  g_variant_get (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)), "(^&ayii)",
                 &path, &first, &last);
  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR) && first < 41 && last > 42);
  rp_test_window_close (window);
}

/* The even attempts die on tile 41, so the 19th is the last to do so. */
static void
test_last_death (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window;

  add_attempts (chart, 0, 20);
  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "20 attempts");
  rp_test_click_text (window, "Last Death");
  rp_test_wait_for_text (window, "Attempt 19 of 20");
  rp_test_wait_for_text (window, "No press on tile 41");
  g_assert_null (rp_test_text (rp_test_widget (window, "hit_details"), "Tile 0 ·"));

  rp_test_input ("key alt+Left");
  rp_test_wait_for_text (window, "Sections That Cost the Most");
  rp_test_window_close (window);
}

static void
test_no_attempts (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window = rp_test_window_open (rp_test_home ("in"));

  rp_test_click_text (window, "Charts");
  rp_test_click_text (window, "Ridge");
  rp_test_wait_for_text (window, "No Attempts Yet");
  g_assert_null (rp_test_widget (window, "RpPractiseButton"));
  rp_test_input ("key shift+Right shift+Right shift+Right");
  rp_test_wait_for (rp_test_widget (window, "RpPractiseButton") != NULL);

  add_attempts (chart, 0, 1);
  rp_test_wait_for_text (window, "1 death is too few");
  rp_test_window_close (window);
}

static void
test_compare (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 120, rp_test_home ("in/main.adofai"));
  GtkWidget *window;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 2, .start_time = 1790000000000 },
                    rp_test_home ("in/best.sprp"));
  rp_test_simulate (
    chart, (RpSimulatedPlayer){ .sigma_ms = 45, .stop_floor = 100, .start_time = 1790000900000 },
    rp_test_home ("in/worse.sprp"));
  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_wait_for_text (window, "Clear");
  rp_test_click_text (rp_test_widget (window, "RpRunTable"), "Ridge");
  rp_test_click_text (window, "Compare");
  rp_test_wait_for_text (window, "over 100 shared tiles");
  rp_test_click_text (window, " against ");
  rp_test_wait_for (rp_test_text (rp_test_widget (window, "hit_details"), "Tile 0 ·") == NULL);
  g_assert_nonnull (rp_preview_get_scene (rp_test_widget (window, "RpPreview"))->ghost);

  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.attempts", NULL);
  rp_test_wait_for_text (window, "Normal (2)");
  rp_test_input ("key Escape");
  rp_test_wait_for_text (window, "shared tiles");
  rp_test_window_close (window);
}

static void
test_imports (void)
{
  const char *const files[][2] = { { "imports/crp4.crpl2", "+3.1 ms" },
                                   { "imports/ych-v2.ychreplaygz", "Unknown speed" },
                                   { "imports/spectre-v1.sprp", "· Spectre" } };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      GtkWidget *window = rp_test_window_open (rp_test_data (files[i][0]));

      rp_test_wait_for_text (window, files[i][1]);
      rp_test_input ("key End");
      rp_test_wait_for_text (rp_test_widget (window, "hit_details"), "23 ·");
      rp_test_window_close (window);
    }
}

int
main (int argc, char **argv)
{
  static const Grind small = { NULL, 72 }, real = { "charts/plum-r.adofai", 1000 };

  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/chart-window/chart-page", test_chart_page);
  g_test_add_data_func ("/chart-window/from-launch-to-practice", &small,
                        test_from_launch_to_practice);
  if (g_test_slow ())
    g_test_add_data_func ("/chart-window/real-chart", &real, test_from_launch_to_practice);
  g_test_add_func ("/chart-window/clip", test_clip);
  g_test_add_func ("/chart-window/last-death", test_last_death);
  g_test_add_func ("/chart-window/no-attempts", test_no_attempts);
  g_test_add_func ("/chart-window/compare", test_compare);
  g_test_add_func ("/chart-window/imports", test_imports);

  return g_test_run ();
}
