#include "rp-test-window.h"

#include "library/browse/rp-annotations.h"
#include "ui/player/rp-timeline.h"
#include "ui/rp-window.h"

#define RUN rp_test_data ("replays/clear-r150.sprp")

static void
give_file (GtkWidget *window, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  rp_window_open_files (RP_WINDOW (window), &file, 1);
}

static GtkWidget *
open_run (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  GtkWidget *window;

  rp_test_scan (library, rp_test_data ("replays/charts"));
  window = rp_test_window_open (RUN);
  rp_test_wait_for_text (rp_test_widget (window, "hit_details"), "Tile 0 · -10.2 ms");
  return window;
}

static RpGraph
get_graph (GtkWidget *window)
{
  return rp_timeline_get_graph (rp_test_widget (window, "timeline"));
}

static double
get_view_length (GtkWidget *window)
{
  return get_graph (window).end - get_graph (window).start;
}

/* Over the key lanes, where there is no dot to pick. */
static void
point_at_time (GtkWidget *window, double time)
{
  RpGraph graph = get_graph (window);

  rp_test_point (rp_test_widget (window, "timeline"), rp_graph_time_to_x (&graph, time),
                 graph.keys_top + 2);
}

#define wait_for_hit(window, text)                                                                 \
  rp_test_wait_for_text (rp_test_widget (window, "hit_details"), text)

static void
test_scrub (void)
{
  GtkWidget *window = open_run ();
  GtkColumnView *table;

  rp_test_click_text (window, "Hits");
  rp_test_wait_for (rp_test_widget (window, "RpHitTable") != NULL);
  table = rp_test_widget (rp_test_widget (window, "RpHitTable"), "view");

  point_at_time (window, 4.2);
  rp_test_input ("mousedown 1");
  wait_for_hit (window, "Tile 7 · -13.5 ms · -6.1° · Key ");
  point_at_time (window, 16.84);
  wait_for_hit (window, "Tile 52 · +44.5 ms");
  rp_test_input ("mouseup 1");

  g_assert_nonnull (rp_test_text (rp_test_widget (window, "hit_judgement"), "Perfect+"));
  g_assert_true (gtk_selection_model_is_selected (gtk_column_view_get_model (table), 53));

  rp_test_wait_for_text (GTK_WIDGET (table), "+14.4 ms");
  rp_test_wait_for (
    gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (table))) > 0);
  rp_test_click_text (GTK_WIDGET (table), "+14.4 ms");
  wait_for_hit (window, "Tile 51 · ");
  rp_test_window_close (window);
}

static void
test_keys (void)
{
  GtkWidget *window = open_run ();

  rp_test_input ("key Right Right Left");
  wait_for_hit (window, "Tile 1 · -26.1 ms");
  rp_test_input ("key m");
  wait_for_hit (window, "Tile 10 · -157.5 ms");
  rp_test_input ("key m m");
  wait_for_hit (window, "Tile 31 · -54.4 ms");
  rp_test_input ("key shift+m");
  wait_for_hit (window, "Tile 30 · -51.1 ms");
  rp_test_input ("key End");
  wait_for_hit (window, "Tile 53 · ");

  /* A midspin shares its time with the hit before it, and is a stop of its own. */
  rp_test_input ("key Home ctrl+Right ctrl+Right Right");
  rp_test_wait_for_text (rp_test_widget (window, "hit_judgement"), "Midspin");
  rp_test_window_close (window);
}

static void
test_zoom (void)
{
  GtkWidget *window = open_run ();
  GtkWidget *timeline = rp_test_widget (window, "timeline");
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (timeline);
  double whole = get_view_length (window), before, x;
  RpGraph graph;

  point_at_time (window, 12);
  graph = get_graph (window);
  x = rp_graph_time_to_x (&graph, 12);
  rp_test_input ("click --repeat 6 --delay 20 4");
  rp_test_wait_for (get_view_length (window) < whole / 3);
  graph = get_graph (window);
  rp_assert_near (rp_graph_x_to_time (&graph, x), 12, 0.05);

  rp_test_point (timeline, graph.left + 1, graph.overview_top + 5);
  rp_test_input ("click 1");
  rp_test_wait_for (get_graph (window).start == graph.series->start);
  rp_test_input ("key End");
  rp_test_wait_for (get_graph (window).end > 17.3);

  /* An X server without a touchpad cannot pinch, so the gesture's signals are emitted directly. */
  before = get_view_length (window);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_ZOOM (controller))
        {

          g_signal_emit_by_name (controller, "scale-changed", 1.5);
          g_signal_emit_by_name (controller, "scale-changed", 2.0);
        }
    }
  rp_assert_near (get_view_length (window), before / 2, 1e-9);

  rp_test_input ("key 0");
  rp_test_wait_for (fabs (get_view_length (window) - whole) < 1e-9);
  g_clear_object (&controllers);
  rp_test_window_close (window);
}

static void
test_range (void)
{
  GtkWidget *window = open_run ();
  GtkWidget *summary = rp_test_widget (window, "RpSummaryPanel");

  g_assert_nonnull (rp_test_text (summary, "Clear · 55 hits"));
  point_at_time (window, 4.92);
  rp_test_input ("keydown shift mousedown 1");
  point_at_time (window, 5.33);
  rp_test_input ("mouseup 1 keyup shift");
  rp_test_wait_for_text (summary, "Tiles 10–11 · 2 hits");
  g_assert_nonnull (rp_test_text (rp_test_widget (summary, "mean"), "-98.6 ms"));
  g_assert_nonnull (rp_test_text (rp_test_widget (summary, "x_accuracy"), "60.00%"));

  rp_test_input ("key Escape Home shift+Right shift+Right");
  rp_test_wait_for_text (summary, "Tiles 0–3 · 3 hits");
  rp_test_input ("key Escape");
  rp_test_wait_for_text (summary, "95.75%");
  rp_test_window_close (window);
}

static void
test_notes_and_bookmarks (void)
{
  GtkWidget *window = open_run ();
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpRun) run = rp_test_load_run (RUN);
  g_autofree char *id = rp_run_dup_id (run);
  g_autoptr (RpAnnotations) annotations = NULL;

  rp_test_click_text (window, "Notes");
  rp_test_input ("key m b");
  rp_test_wait_for_text (rp_test_widget (window, "bookmarks"), "Tile 10");
  rp_test_input ("key End");
  wait_for_hit (window, "Tile 53");
  rp_test_input ("key bracketleft");
  wait_for_hit (window, "Tile 10");

  rp_test_click (rp_test_widget (rp_test_widget (window, "bookmarks"), "GtkEntry"));
  rp_test_input ("type 'boom'");

  rp_test_click (gtk_widget_get_next_sibling (
    rp_test_widget (rp_test_widget (window, "bookmarks"), "GtkEntry")));
  rp_test_wait_for (rp_test_text (rp_test_widget (window, "bookmarks"), "Tile 10") == NULL);
  rp_test_click_text (window, "Undo");
  rp_test_wait_for_text (rp_test_widget (window, "bookmarks"), "Tile 10");

  /* Closing at once must not lose the note, and its letters are no shortcuts. */
  rp_test_click (rp_test_widget (window, "note_view"));
  rp_test_input ("type 'b-m0'");
  rp_test_window_close (window);

  annotations = rp_library_get_annotations (library, id, NULL);
  g_assert_cmpstr (annotations->note, ==, "b-m0");
  g_assert_cmpuint (annotations->bookmarks->len, ==, 1);
  g_assert_cmpuint (g_array_index (annotations->bookmarks, RpBookmark, 0).hit, ==, 10);
  g_assert_cmpstr (g_array_index (annotations->bookmarks, RpBookmark, 0).label, ==, "boom");
}

static void
test_changed_chart (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("faults/changed-chart/run.sprp"));

  wait_for_hit (window, "ms unavailable");
  give_file (window, rp_test_data ("faults/changed-chart/speed-half.adofai"));
  rp_test_wait_for_text (window, "speeds have changed since the run");
  wait_for_hit (window, "ms unavailable");
  g_assert_nonnull (rp_test_text (rp_test_widget (window, "unstable_rate"), "—"));
  g_assert_nonnull (rp_test_widget (window, "locate_button"));

  give_file (window, rp_test_data ("faults/changed-chart/right.adofai"));
  rp_test_wait_for_text (rp_test_widget (window, "unstable_rate"), "320");
  g_assert_null (rp_test_text (window, "changed since the run"));
  rp_test_window_close (window);
}

static void
test_locate_chart (void)
{
  GtkWidget *window = rp_test_window_open (RUN);

  wait_for_hit (window, "Tile 0 · ms unavailable · -4.6°");
  g_assert_nonnull (rp_test_text (window, "estimated"));
  g_assert_nonnull (rp_test_widget (window, "locate_button"));

  give_file (window, rp_test_data ("replays/charts/short.adofai"));
  rp_test_click_text (rp_test_dialog ("does not fit"), "Close");
  g_assert_nonnull (rp_test_text (window, "ms unavailable"));

  give_file (window, rp_test_data ("replays/charts/basic.adofai"));
  wait_for_hit (window, "Tile 0 · -10.2 ms");
  give_file (window, rp_test_data ("replays/clear-r148.sprp"));
  wait_for_hit (window, "Tile 0 · +15.8 ms");
  rp_test_window_close (window);
}

static void
test_export (void)
{
  GtkWidget *window = open_run ();
  const char *path = rp_test_home ("out/hits.csv");
  g_autofree char *csv = NULL;

  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.export", "s", "csv");
  rp_test_save_as (path);
  rp_test_wait_for_text (window, "Saved “hits.csv”");

  g_assert_true (g_file_get_contents (path, &csv, NULL, NULL));
  rp_assert_contains (csv, "\n10,-70.8825,-157.5166,5.042483,TooEarly,");
  rp_test_window_close (window);
}

static void
test_odd_files (void)
{
  g_autoptr (RpRun) empty = rp_run_new ();
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/damaged/plain-named-sprp.sprp"));

  rp_test_wait_for_text (window, "The mod would refuse");

  rp_test_save_run (empty, rp_test_home ("empty.sprp"));
  give_file (window, rp_test_home ("empty.sprp"));
  rp_test_wait_for_text (window, "0 hits");
  rp_test_click (rp_test_widget (window, "timeline"));
  rp_test_input ("key Right m shift+m shift+End b plus");

  give_file (window, rp_test_data ("replays/damaged/container-v4.sprp"));
  rp_test_click_text (rp_test_dialog ("newer version"), "Close");
  rp_test_window_close (window);
}

static gboolean
is_row_in_sight (GtkColumnView *table)
{
  GtkSingleSelection *selection = GTK_SINGLE_SELECTION (gtk_column_view_get_model (table));
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (table));
  double middle = (gtk_single_selection_get_selected (selection) + 0.5)
                    * gtk_adjustment_get_upper (scroll)
                    / g_list_model_get_n_items (G_LIST_MODEL (selection))
                  - gtk_adjustment_get_value (scroll);

  return middle > 0 && middle < gtk_adjustment_get_page_size (scroll);
}

static guint
get_selected_row (GtkColumnView *table)
{
  return gtk_single_selection_get_selected (
    GTK_SINGLE_SELECTION (gtk_column_view_get_model (table)));
}

static void
test_hit_table (void)
{
  GtkWidget *window = open_run ();
  GtkColumnView *table;
  GtkAdjustment *scroll;

  /* The playhead moved while the table was hidden. */
  rp_test_input ("key End");
  rp_test_click_text (window, "Hits");
  rp_test_wait_for (rp_test_widget (window, "RpHitTable") != NULL);
  table = rp_test_widget (rp_test_widget (window, "RpHitTable"), "view");
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (table));
  rp_test_wait_for (get_selected_row (table) == 54 && is_row_in_sight (table));

  /* It follows without waiting for the hits to stop coming. */
  for (guint i = 0; gtk_adjustment_get_value (scroll) > 0; i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (table), "playhead.go-to-hit", "u", i % 2);
      g_main_context_iteration (NULL, FALSE);
    }

  rp_test_input ("key Home m");
  wait_for_hit (window, "Tile 10 · -157.5 ms");
  rp_test_click_text (GTK_WIDGET (table), "Error");
  rp_test_wait_for (get_selected_row (table) == 0);
  rp_test_click_text (GTK_WIDGET (table), "Error");
  rp_test_wait_for (get_selected_row (table) == 54);
  rp_test_click_text (GTK_WIDGET (table), "Judgement");
  rp_test_wait_for (get_selected_row (table) == 0);
  g_assert_nonnull (rp_test_text (rp_test_widget (window, "hit_details"), "Tile 10 · -157.5 ms"));

  rp_test_click_text (GTK_WIDGET (table), "-54.4 ms");
  wait_for_hit (window, "Tile 31 · -54.4 ms");
  rp_test_window_close (window);
}

static void
test_long_hit_table (void)
{
  const char *chart_path = rp_test_home ("main.adofai");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Long", 400, chart_path);
  g_autoptr (RpRun) run = NULL;
  GtkWidget *window;
  GtkColumnView *table;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 5, .level_path = chart_path },
                    rp_test_home ("long.sprp"));
  run = rp_test_load_run (rp_test_home ("long.sprp"));
  window = rp_test_window_open (rp_test_home ("long.sprp"));
  rp_test_wait_for (rp_test_widget (window, "RpRunPage") != NULL);

  rp_test_input ("key End");
  rp_test_click_text (window, "Hits");
  rp_test_wait_for (rp_test_widget (window, "RpHitTable") != NULL);
  table = rp_test_widget (rp_test_widget (window, "RpHitTable"), "view");
  rp_test_wait_for (get_selected_row (table) == run->n_hits - 1 && is_row_in_sight (table));
  rp_test_window_close (window);
}

/* Three attempts, oldest first, of which the second dies early. */
static GtkWidget *
open_attempts (gboolean has_chart)
{
  static const guint stops[] = { 50, 10, 0 };
  const char *chart_path = rp_test_home (has_chart ? "in/main.adofai" : "elsewhere/main.adofai");
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 60, chart_path);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  GtkWidget *window;

  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.sprp", 2 - i);

      rp_test_simulate (
        chart,
        (RpSimulatedPlayer){
          .seed = i, .sigma_ms = 5, .stop_floor = stops[i], .start_time = (i + 1) * 86400000LL },
        rp_test_home (name));
    }

  rp_test_scan (library, rp_test_home ("in"));
  window = rp_test_window_open (rp_test_home ("in/2.sprp"));
  rp_test_wait_for_text (window, "Attempt 1 of 3");
  return window;
}

static void
test_attempts (gconstpointer has_chart)
{
  GtkWidget *window = open_attempts (has_chart != NULL);

  rp_test_input ("key ctrl+Right ctrl+Right ctrl+Right");
  wait_for_hit (window, "Tile 30 · ");
  rp_test_input ("key n");
  rp_test_wait_for_text (window, "Attempt 2 of 3");
  wait_for_hit (window, "Tile 9 · ");
  rp_test_input ("key n");
  rp_test_wait_for_text (window, "Attempt 3 of 3");
  wait_for_hit (window, "Tile 30 · ");

  /* A place that the user chose in the short attempt is the one that counts. The keys also
   * work while the enlarged preview hides the timeline. */
  rp_test_input ("key f shift+n");
  rp_test_wait_for_text (window, "Attempt 2 of 3");
  rp_test_input ("key Left Left");
  wait_for_hit (window, "Tile 7 · ");
  rp_test_input ("key shift+n");
  rp_test_wait_for_text (window, "Attempt 1 of 3");
  wait_for_hit (window, "Tile 7 · ");
  rp_test_window_close (window);
}

static void
test_ending (void)
{
  GtkWidget *window = open_attempts (TRUE);
  RpPlayhead *playhead;
  double death;

  g_assert_nonnull (rp_test_text (window, "No press on tile 50"));
  g_assert_nonnull (rp_test_text (window, "Clip This"));
  death = get_graph (window).series->ending.time;
  g_object_get (rp_test_widget (window, "RpRunPage"), "playhead", &playhead, NULL);

  rp_test_input ("key d");
  rp_test_wait_for (rp_playhead_get_time (playhead) == death - 4);
  g_assert_cmpfloat (get_graph (window).end, >, death);
  g_assert_cmpfloat (get_view_length (window), <, 8);
  g_object_unref (playhead);

  /* A clear offers no passage until one is selected. */
  give_file (window, rp_test_home ("in/0.sprp"));
  rp_test_wait_for_text (window, "Attempt 3 of 3");
  g_assert_null (rp_test_text (window, "Clip This"));
  rp_test_input ("key shift+Right shift+Right");
  rp_test_wait_for_text (window, "Clip This");

  gtk_widget_activate_action (window, "win.search", NULL);
  rp_test_wait_for_text (rp_test_widget (window, "RpRunTable"), "No press");
  rp_test_window_close (window);
}

static void
test_autoplay_has_no_errors (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/charts/basic.adofai"));

  rp_test_wait_for (rp_test_widget (window, "timeline") != NULL);
  g_assert_cmpint (get_graph (window).errors_bottom, ==, get_graph (window).errors_top);
  g_assert_null (rp_test_widget (window, "next_mistake"));
  g_assert_null (rp_test_widget (window, "RpSummaryPanel"));

  rp_test_input ("key shift+Right shift+Right");
  rp_test_wait_for_text (window, "Practise");
  rp_test_window_close (window);
}

static void
test_copied_picture_has_notes (void)
{
  g_autofree char *text =
    rp_test_chart_text ("0, 0, 0, 0", "{\"floor\": 1, \"eventType\": \"Unheard\"}");
  GtkWidget *window;

  rp_test_write_text (rp_test_home ("main.adofai"), text);
  window = rp_test_window_open (rp_test_home ("main.adofai"));
  rp_test_wait_for (rp_test_widget (window, "timeline") != NULL);
  rp_test_input ("key ctrl+shift+c");
  rp_test_wait_for_text (window, "Copied the picture");
  g_assert_nonnull (
    rp_test_text (rp_test_text (window, "Copied the picture"), "not drawn: Unheard"));
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/run-window/scrub", test_scrub);
  g_test_add_func ("/run-window/keys", test_keys);
  g_test_add_func ("/run-window/zoom", test_zoom);
  g_test_add_func ("/run-window/range", test_range);
  g_test_add_func ("/run-window/hit-table", test_hit_table);
  g_test_add_func ("/run-window/long-hit-table", test_long_hit_table);
  g_test_add_data_func ("/run-window/attempts", "with a chart", test_attempts);
  g_test_add_data_func ("/run-window/attempts-without-a-chart", NULL, test_attempts);
  g_test_add_func ("/run-window/ending", test_ending);
  g_test_add_func ("/run-window/autoplay-has-no-errors", test_autoplay_has_no_errors);
  g_test_add_func ("/run-window/copied-picture-has-notes", test_copied_picture_has_notes);
  g_test_add_func ("/run-window/notes-and-bookmarks", test_notes_and_bookmarks);
  g_test_add_func ("/run-window/changed-chart", test_changed_chart);
  g_test_add_func ("/run-window/locate-chart", test_locate_chart);
  g_test_add_func ("/run-window/export", test_export);
  g_test_add_func ("/run-window/odd-files", test_odd_files);

  return g_test_run ();
}
