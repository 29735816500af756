#include "rp-test.h"

#define SETTINGS "'settings': {'version': 15, 'bpm': 120}"

static void
test_fixture (gconstpointer path)
{
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (RpChart) chart =
    rp_chart_load (rp_test_sibling (path, rp_test_get_string (expected, "/chart")), &error);
  json_object *times = rp_test_get (expected, "/times");
  json_object *positions = rp_test_get (expected, "/positions");
  guint time_stride = (guint) rp_test_get_number (expected, "/time_stride");
  guint position_stride = (guint) rp_test_get_number (expected, "/position_stride");
  guint n_midspins = 0;

  g_assert_no_error (error);
  rp_assert_near (chart->n_floors, rp_test_get_number (expected, "/floors"), 0);
  rp_assert_near (rp_chart_get_time (chart, 1), rp_test_get_number (expected, "/first_floor_time"),
                  1e-4);

  for (guint i = 0; i < json_object_array_length (times); i++)
    rp_assert_near (rp_chart_get_time (chart, i * time_stride), rp_test_item_number (times, i),
                    1e-4);
  rp_assert_near (rp_chart_get_time (chart, chart->n_floors - 1),
                  rp_test_get_number (expected, "/last_floor_time"), 1e-4);

  for (guint i = 0; i < json_object_array_length (positions); i++)
    {
      const RpFloor *floor = &chart->floors[(gsize) i * position_stride];

      rp_assert_near (floor->x, rp_test_item_number (json_object_array_get_idx (positions, i), 0),
                      1e-3);
      rp_assert_near (floor->y, rp_test_item_number (json_object_array_get_idx (positions, i), 1),
                      1e-3);
    }

  for (guint i = 0; i < chart->n_floors; i++)
    n_midspins += (chart->floors[i].flags & RP_FLOOR_MIDSPIN) != 0;
  rp_assert_near (n_midspins, rp_test_get_number (expected, "/midspins"), 0);
}

static RpChart *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  RpChart *chart = rp_test_parse_chart (text, &error);

  g_assert_no_error (error);
  return chart;
}

static void
test_dialect (void)
{
  static const char *const spellings[] = {
    "\xef\xbb\xbf{\r\n'angleData': [0, 90, 0,],\r\n" SETTINGS
    ",\r\n'actions': [{'floor': 1, 'eventType': 'Twirl',},],}",
    "{'angleData': [0 90,,0] " SETTINGS
    " 'actions': [{'floor': 1 'eventType': 'Twirl'} {}]} junk {",
    "{'angleData': ['0', 9E+1, -360], 'settings': {'bpm': 1, 'bpm': '120'}, 'actions': [{'floor': '1', 'eventType': 'Twirl', 'active': 'Disabled'}]}",
    "{'angleData': [5], 'pathData': 'RUR', " SETTINGS
    ", 'actions': [{'floor': 2, 'eventType': 'Twirl'}], 'actions': [{'floor': 1, 'eventType': 'Twirl'}]}",
    "{'actions': [{'floor': 3.9E+14, 'eventType': 'Twirl'}, {'floor': 2, 'eventType': 'Twirl', 'active': false}, {'floor': 2, 'eventType': 'Twirl', 'enabled': false},"
    " {'floor': 1, 'eventType': 'Twirl'}, {'floor': 1, 'eventType': 'Flash', 'x': [null, {'y': ']}'}]}], 'angleData': [0, 450, 0], " SETTINGS
    "}",
  };
  g_autoptr (RpChart) clean = rp_test_make_chart ("0, 90, 0", "{'floor': 1, 'eventType': 'Twirl'}");
  g_autoptr (RpChart) untwirled = rp_test_make_chart ("0, 90, 0", "");

  g_assert_cmpstr (clean->id, !=, untwirled->id);

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (RpChart) chart = parse (spellings[i]);

      g_assert_cmpstr (chart->id, ==, clean->id);
    }
}

static void
test_titles (void)
{
  g_autoptr (RpChart) chart = parse (
    "{'pathData': 'R', 'settings': {'artist': '<size=40><color=#f00>A\nB', 'song': 'I <3 \\u00e9\\ud83d\\udd25\\q\\'</color></size>\\r', 'author': null}}");

  g_assert_cmpstr (chart->artist, ==, "A B");
  g_assert_cmpstr (chart->song, ==, "I <3 é🔥\"");
  g_assert_cmpstr (chart->author, ==, "");
}

static void
test_bad_charts (void)
{
  static const char *const cases[][2] = {
    { "", "not a chart" },
    { "{'a': 1}", "not a chart" },
    { "{'angleData': [0,\n0", "Line 2: the chart is cut short" },
    { "{'angleData': [0], 'settings': {'song': 'abc", "cut short" },
    { "{'angleData': [0, 'x'], " SETTINGS "}", "\"x\" should be a number" },
    { "{'angleData': [0, null], " SETTINGS "}", "floor 1 has no angle" },
    { "{'angleData': [0], 'settings': {\n\n'bpm': '133,3'}}",
      "Line 3: \"133,3\" should be a number" },
    { "{'angleData': [0], 'settings': {'bpm': 133,3}}", "name in straight double quotes" },
    { "{'angleData': [0], 'settings': {'bpm': 0}}", "BPM should be above 0" },
    { "{'pathData': 'RR?', 'settings': {'version': 4}}", "floor 2 has an unknown letter" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (rp_test_parse_chart (cases[i][0], &error));
      rp_assert_contains (error->message, cases[i][1]);
    }
}

static gboolean
accepts_nesting (guint depth)
{
  g_autofree char *open = g_strnfill (depth - 1, '[');
  g_autofree char *close = g_strnfill (depth - 1, ']');
  g_autofree char *text =
    g_strdup_printf ("{'pathData': 'R', " SETTINGS ", 'x': %s%s}", open, close);
  g_autoptr (GError) error = NULL;
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, &error);

  g_assert_true (chart != NULL
                 || g_error_matches (error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT));
  return chart != NULL;
}

static void
test_limits (void)
{
  g_autofree char *path = g_strnfill (RP_CHART_MAX_FLOORS, 'R');
  g_autofree char *text = g_strconcat ("{'pathData': '", path, "', " SETTINGS "}", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (accepts_nesting (64));
  g_assert_false (accepts_nesting (65));
  g_assert_false (accepts_nesting (1000000));

  g_assert_null (rp_test_parse_chart (text, &error));
  g_assert_error (error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT);
}

static void
test_truncation (void)
{
  g_autoptr (GBytes) text = rp_test_read (rp_test_data ("replays/charts/basic.adofai"));
  const char *data = g_bytes_get_data (text, NULL);
  gsize closing = g_strrstr_len (data, (gssize) g_bytes_get_size (text), "}") - data;

  for (gsize size = 0; size <= closing; size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new (data, size);
      g_autoptr (GError) error = NULL;

      g_assert_null (rp_chart_parse (cut, &error));
      g_assert_error (error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID);
    }
}

static void
test_floor_lengths (void)
{
  static const struct
  {
    const char *angles;
    const char *events;
    double beats; /* on floor 1, at the base BPM */
  } cases[] = {
    { "0, 90", "", 0.5 },
    { "0, 180", "", 2 },
    { "0, 999", "{'floor': 1, 'eventType': 'Pause', 'duration': 3}", 0 },
    { "0, 90", "{'floor': 1, 'eventType': 'Twirl'}", 1.5 },
    { "0, 90", "{'floor': 1, 'eventType': 'Twirl'}, {'floor': 1, 'eventType': 'Twirl'}", 0.5 },
    { "0, 0", "{'floor': 1, 'eventType': 'Pause', 'duration': 1.5}", 2.5 },
    { "180, 0", "{'floor': 1, 'eventType': 'Pause', 'duration': 1}", 3 },
    { "0, 180", "{'floor': 1, 'eventType': 'Pause', 'duration': 1}", 3 },
    { "0, 0", "{'floor': 1, 'eventType': 'Hold', 'duration': 2}", 5 },
    { "0, 0", "{'floor': 1, 'eventType': 'MultiPlanet', 'planets': 3}", 2 / 3.0 },
    { "0, 0", "{'floor': 1, 'eventType': 'FreeRoam', 'duration': 16}", 16 },
    { "0, 0", "{'floor': 1, 'eventType': 'FreeRoam', 'duration': 1}", 1 },
    { "0, 90",
      "{'floor': 1, 'eventType': 'FreeRoam', 'duration': 8}, {'floor': 1, 'eventType': 'Twirl'}",
      9 },
    { "0, 0",
      "{'floor': 1, 'eventType': 'FreeRoam', 'duration': 8}, {'floor': 1, 'eventType': 'MultiPlanet', 'planets': 3}",
      7 + 2 / 3.0 },
    /* An offset beyond the turn applies last, when the turn is over. */
    { "0, 0",
      "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 30, 'angleOffset': 200},"
      "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 240, 'angleOffset': 90}",
      0.75 },
    { "0, 0",
      "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 30, 'angleOffset': 200},"
      "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 240}",
      4 },
    { "0, 0", "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 240, 'angleOffset': 90}",
      0.75 },
    { "0, 0", "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 240, 'angleOffset': 181}",
      0.5 },
    { "0, 0",
      "{'floor': 1, 'eventType': 'SetSpeed', 'beatsPerMinute': 60, 'angleOffset': 90},"
      "{'floor': 1, 'eventType': 'SetSpeed', 'speedType': 'Multiplier', 'bpmMultiplier': 2}",
      1.25 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpChart) chart = rp_test_make_chart (cases[i].angles, cases[i].events);

      rp_assert_near ((rp_chart_get_time (chart, 2) - rp_chart_get_time (chart, 1)) * 2,
                      cases[i].beats, 1e-9);
    }
}

static void
test_format_differences (void)
{
  g_autoptr (RpChart) new_pause = parse (
    "{'angleData': [180, 0], 'settings': {'version': 18, 'bpm': 60}, 'actions': [{'floor': 1, 'eventType': 'Pause', 'duration': 1}]}");
  g_autoptr (RpChart) joined = parse (
    "{'angleData': [0], 'settings': {'bpm': 60, 'offset': 500, 'pitch': 50, 'separateCountdownTime': 'Disabled'}}");
  g_autoptr (RpChart) sprites = parse ("{'pathData': 'Rh!7', 'settings': {'version': 4}}");
  g_autoptr (RpChart) meshes = parse ("{'pathData': 'Rh!7', 'settings': {'version': 5}}");
  g_autoptr (RpChart) unknown = parse ("{'pathData': 'RUé', 'settings': {'version': 5}}");

  rp_assert_near (rp_chart_get_time (new_pause, 2) - rp_chart_get_time (new_pause, 1), 3, 1e-9);
  rp_assert_near (rp_chart_get_time (joined, 1), 4.5, 1e-9);
  rp_assert_near (joined->floors[1].entry_time, 4, 1e-9);
  g_assert_cmpint (joined->pitch, ==, 100);
  rp_assert_near (sprites->floors[3].direction, 60 + 180 + 360 / 7.0, 1e-4);
  rp_assert_near (meshes->floors[3].direction, (999 + 52) % 360, 1e-4);
  g_assert_cmpuint (unknown->n_floors, ==, 4);
  rp_assert_near (unknown->floors[2].direction, 90, 0);
}

/* At 120 BPM, so the countdown's first three beats take 1.5 s. */
static void
test_first_floor (void)
{
  static const struct
  {
    const char *angles;
    const char *events;
    double entry_time;
  } cases[] = {
    { "0, 0", "", 2 },
    { "180, 0", "", 1.5 },
    { "0, 0", "{'floor': 0, 'eventType': 'MultiPlanet', 'planets': 3}", 2 },
    { "0, 0", "{'floor': 0, 'eventType': 'Pause', 'duration': 2}", 2 },
    { "0, 0", "{'floor': 0, 'eventType': 'SetSpeed', 'beatsPerMinute': 240}", 1.75 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpChart) chart = rp_test_make_chart (cases[i].angles, cases[i].events);

      rp_assert_near (chart->floors[1].entry_time, cases[i].entry_time, 1e-9);
    }
}

static void
test_positions (void)
{
  static const struct
  {
    const char *events;
    double x2, y2, x3, y3;
  } cases[] = {
    { "", 2, 0, 3, 0 },
    { "{'floor': 2, 'eventType': 'ScaleRadius', 'scale': 200}", 3, 0, 5, 0 },
    { "{'floor': 1, 'eventType': 'Hold', 'duration': 1, 'distanceMultiplier': 50}", 3.5, 0, 4.5,
      0 },
    { "{'floor': 2, 'eventType': 'PositionTrack', 'positionOffset': [null, 2]}", 2, 2, 3, 2 },
    { "{'floor': 2, 'eventType': 'PositionTrack', 'positionOffset': [1, 2], 'justThisTile': true}",
      3, 2, 3, 0 },
    { "{'floor': 2, 'eventType': 'PositionTrack', 'positionOffset': [1, 2], 'editorOnly': 'Enabled'}",
      2, 0, 3, 0 },
    { "{'floor': 2, 'eventType': 'PositionTrack', 'positionOffset': [0, 1], 'relativeTo': [0, 'Start']}",
      0, 1, 1, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RpChart) chart = rp_test_make_chart ("0, 0, 0", cases[i].events);

      rp_assert_near (chart->floors[2].x, cases[i].x2, 1e-9);
      rp_assert_near (chart->floors[2].y, cases[i].y2, 1e-9);
      rp_assert_near (chart->floors[3].x, cases[i].x3, 1e-9);
      rp_assert_near (chart->floors[3].y, cases[i].y3, 1e-9);
    }
}

static void
test_same_id_across_formats (void)
{
  const char *folder = rp_test_shared ("charts/README.md");
  g_autoptr (RpChart) old = NULL;
  g_autoptr (RpChart) resaved = NULL;

  if (folder == NULL)
    return;

  old = rp_chart_load (rp_test_sibling (folder, "cry-v2.adofai"), NULL);
  resaved = rp_chart_load (rp_test_sibling (folder, "cry-v18.adofai"), NULL);
  g_assert_cmpstr (old->id, ==, resaved->id);
}

/* The stored file pins the layout that users' libraries hold. */
static void
test_floor_table (void)
{
  g_autoptr (RpChart) chart = rp_chart_load (rp_test_data ("replays/charts/basic.adofai"), NULL);
  g_autoptr (GBytes) stored = rp_test_read (rp_test_data ("basic.floor-table-1"));
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (stored, 0, g_bytes_get_size (stored) - 1);
  g_autoptr (RpChart) restored = rp_chart_from_table (stored, NULL);

  g_assert_cmpstr (restored->id, ==, chart->id);
  g_assert_cmpstr (restored->song, ==, "불과 얼음 ~練習曲~ 🔥");
  g_assert_cmpint (restored->speed_hash.current, ==, chart->speed_hash.current);
  g_assert_cmpuint (restored->n_floors, ==, chart->n_floors);

  for (guint i = 0; i < chart->n_floors; i++)
    {
      rp_assert_near (rp_chart_get_time (restored, i), rp_chart_get_time (chart, i), 1e-9);
      rp_assert_near (restored->floors[i].bpm, chart->floors[i].bpm, 1e-9);
      rp_assert_near (restored->floors[i].y, chart->floors[i].y, 1e-9);
      rp_assert_near (restored->floors[i].target_angle, chart->floors[i].target_angle, 1e-6);
      g_assert_cmphex (restored->floors[i].flags, ==, chart->floors[i].flags);
    }

  g_assert_null (rp_chart_from_table (cut, NULL));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  rp_test_add_fixtures ("/chart/fixture", "charts", test_fixture);
  g_test_add_func ("/chart/dialect", test_dialect);
  g_test_add_func ("/chart/titles", test_titles);
  g_test_add_func ("/chart/bad-charts", test_bad_charts);
  g_test_add_func ("/chart/limits", test_limits);
  g_test_add_func ("/chart/truncation", test_truncation);
  g_test_add_func ("/chart/floor-lengths", test_floor_lengths);
  g_test_add_func ("/chart/format-differences", test_format_differences);
  g_test_add_func ("/chart/first-floor", test_first_floor);
  g_test_add_func ("/chart/positions", test_positions);
  g_test_add_func ("/chart/same-id-across-formats", test_same_id_across_formats);
  g_test_add_func ("/chart/floor-table", test_floor_table);

  return g_test_run ();
}
