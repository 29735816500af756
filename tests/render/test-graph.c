#include "rp-test.h"

#include "render/graph/rp-graph.h"

static RpSeries *
make_series (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);

  return rp_series_new (analysis);
}

static RpSeries *
load_series (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("replays/clear-r148.sprp"));
  g_autoptr (RpChart) chart = rp_chart_load (rp_test_data ("replays/charts/basic.adofai"), NULL);

  return make_series (run, chart);
}

static cairo_surface_t *
draw (const RpGraph *graph, double scale)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) text = pango_layout_new (context);
  cairo_surface_t *image = rp_graph_rasterize (graph, scale, text, rp_palette_get (FALSE));

  g_object_unref (context);
  g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

static gboolean
has_colour (cairo_surface_t *image, double x, double y, guint32 colour)
{
  const guint8 *pixel = cairo_image_surface_get_data (image)
                        + (gsize) y * cairo_image_surface_get_stride (image) + (gsize) x * 4;

  for (guint i = 0; i < 3; i++)
    if (abs (pixel[i] - (int) (colour >> (8 * i) & 0xff)) > 48)
      return FALSE;

  return TRUE;
}

static void
test_lanes (void)
{
  static const double speeds[] = { 150, 300, 200, 150 };
  g_autoptr (RpSeries) series = load_series ();

  g_assert_cmpuint (series->speeds->len, ==, G_N_ELEMENTS (speeds));
  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    rp_assert_near (g_array_index (series->speeds, double, i), speeds[i], 1e-9);

  /* The file has Shift twice, as code 16 and as Left Shift. */
  g_assert_cmpuint (series->lanes->len, ==, 5);
  g_assert_cmpstr (g_array_index (series->lanes, RpKeyLane, 0).label, ==, "Left Shift");
}

static RpSeries *
make_sixteen_keys (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Wide", 100, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 5 });

  for (guint i = 0, n_presses = 0; i < run->n_keys; i++)
    run->keys[i].code = (guchar) "PLOKIJUHFRDESWAQ"[(n_presses += run->keys[i].pressed) % 16];

  return make_series (run, chart);
}

static void
test_sixteen_lanes (void)
{
  static const guchar left_to_right[] = "QAWSEDRFHUJIKOLP";
  g_autoptr (RpSeries) series = make_sixteen_keys ();
  RpGraph graph = rp_graph_lay_out (series, 0, 9, 800, rp_graph_get_wanted_height (series), 0);

  g_assert_cmpuint (series->lanes->len, ==, 16);
  g_assert_cmpint (graph.height, <, 420);
  g_assert_cmpint (graph.lane_height, >=, 13);
  g_assert_cmpint (graph.errors_bottom - graph.errors_top, >=, 100);

  for (guint i = 0; i < 16; i++)
    g_assert_cmpint (
      left_to_right[(rp_graph_get_lane_top (&graph, i) - graph.keys_top) / graph.lane_height], ==,
      g_array_index (series->lanes, RpKeyLane, i).code);

  /* In the smallest timeline, the names still fit in two columns. */
  g_assert_cmpint (rp_graph_lay_out (series, 0, 9, 800, 250, 0).lane_height, >=, 6);
}

/* At 120 BPM, the game gives up half a second after a floor was due. */
static void
test_death_is_marked (void)
{
  g_autoptr (RpChart) chart = rp_test_make_chart ("0, 0, 0, 0, 0, 0, 0, 0", "");
  guint32 red = rp_palette_get (FALSE)->grades[RP_GRADE_MISS];

  for (gboolean no_fail = FALSE; no_fail <= TRUE; no_fail++)
    {
      g_autoptr (RpRun) run =
        rp_simulate_run (chart, &(RpSimulatedPlayer){ .stop_floor = 5, .no_fail = no_fail });
      g_autoptr (RpSeries) series = make_series (run, chart);
      RpGraph graph = rp_graph_lay_out (series, series->start, series->end, 800, 300, 0);
      g_autoptr (cairo_surface_t) image = draw (&graph, 1);
      double x = round (rp_graph_time_to_x (&graph, chart->floors[6].entry_time + 0.5));

      g_assert_cmpint (has_colour (image, x, graph.keys_top, red), ==, !no_fail);
    }
}

static void
test_dots_lie_where_their_hits_do (void)
{
  g_autoptr (RpSeries) series = load_series ();
  RpGraph graph = rp_graph_lay_out (series, 2, 4, 800, 400, 0);
  const RpHitInfo *early = &series->analysis->hits[4];
  double x = rp_graph_time_to_x (&graph, early->song_time),
         y = rp_graph_error_to_y (&graph, early->error_ms);
  guint32 yellow = rp_palette_get (FALSE)->grades[RP_GRADE_NEAR];

  g_assert_cmpint (early->judgement, ==, RP_JUDGEMENT_EARLY_PERFECT);
  g_assert_cmpfloat (y, >, rp_graph_error_to_y (&graph, 0));

  for (int percent = 100; percent <= 200; percent += 25)
    {
      double scale = percent / 100.0;
      g_autoptr (cairo_surface_t) image = draw (&graph, scale);

      g_assert_true (has_colour (image, x * scale, y * scale, yellow));
      g_assert_false (has_colour (image, (x + 10) * scale, y * scale, yellow));
    }
}

static void
test_lone_miss_shows_in_a_marathon (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Long", 50000, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 5 });
  g_autoptr (RpSeries) series = NULL;
  g_autoptr (cairo_surface_t) image = NULL;
  guint miss = 30000;
  RpGraph graph;

  while (run->hits[miss].midspin)
    miss++;
  run->hits[miss].no_fail_miss = TRUE;

  series = make_series (run, chart);
  graph = rp_graph_lay_out (series, series->start, series->end, 800, 300, 0);
  image = draw (&graph, 1);

  /* On an arm of the cross, clear of the rolling mean. */
  g_assert_true (
    has_colour (image, rp_graph_time_to_x (&graph, series->analysis->hits[miss].song_time) + 2,
                rp_graph_error_to_y (&graph, series->analysis->hits[miss].error_ms)
                  + (run->hits[miss].error > 0 ? -2 : 2),
                rp_palette_get (FALSE)->grades[RP_GRADE_MISS]));
}

static void
test_any_size_and_any_records (void)
{
  static const double values[] = { NAN, INFINITY, -1e30, 1e5, 0 };
  static const int sizes[][2] = { { 1, 1 }, { 90, 30 }, { 300, 100 } };
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Odd", 60, NULL);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (values); i++)
    {
      g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 10 });
      g_autoptr (RpSeries) series = NULL;

      run->hits[5].error = run->keys[7].song_time = values[i / 2];
      for (guint k = 0; k < run->n_keys; k++)
        run->keys[k].code = k / 2;
      if (i % 2 == 0)
        run->meta.bpm = values[i / 2];

      run->hits[5].angle = run->hits[5].target_angle;
      series = make_series (run, i % 2 == 0 ? NULL : chart);
      g_assert_true (isfinite (series->start) && series->end > series->start);
      g_assert_cmpuint (series->lanes->len, ==, 24);

      for (guint s = 0; s < G_N_ELEMENTS (sizes); s++)
        {
          RpGraph graph =
            rp_graph_lay_out (series, series->start, series->end, sizes[s][0], sizes[s][1], 0);

          cairo_surface_destroy (draw (&graph, 1));
          cairo_surface_destroy (draw (&graph, 1.25));
        }
    }
}

static void
test_export (void)
{
  g_autoptr (RpSeries) series = load_series ();
  g_autoptr (GBytes) png = rp_graph_export (series, series->start, series->end,
                                            rp_palette_get (TRUE), RP_GRAPH_FORMAT_PNG, NULL);
  g_autoptr (GBytes) svg = rp_graph_export (series, series->start, series->end,
                                            rp_palette_get (FALSE), RP_GRAPH_FORMAT_SVG, NULL);
  g_autofree char *svg_text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  g_autoptr (cairo_surface_t) image = NULL;

  rp_test_write (rp_test_home ("graph.png"), png);
  image = cairo_image_surface_create_from_png (rp_test_home ("graph.png"));
  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 2560);
  g_assert_true (has_colour (image, 1, 1, rp_palette_get (TRUE)->background));

  /* The Pure green of the dots, as paths. */
  rp_assert_contains (svg_text, "12.156863%");
  g_assert_true (g_str_has_suffix (svg_text, "</svg>\n"));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/graph/lanes", test_lanes);
  g_test_add_func ("/graph/sixteen-lanes", test_sixteen_lanes);
  g_test_add_func ("/graph/death-is-marked", test_death_is_marked);
  g_test_add_func ("/graph/dots-lie-where-their-hits-do", test_dots_lie_where_their_hits_do);
  g_test_add_func ("/graph/lone-miss-shows-in-a-marathon", test_lone_miss_shows_in_a_marathon);
  g_test_add_func ("/graph/any-size-and-any-records", test_any_size_and_any_records);
  g_test_add_func ("/graph/export", test_export);

  return g_test_run ();
}
