#include "rp-test-media.h"

#include <glib/gstdio.h>

#include "library/browse/rp-opened-run.h"
#include "render/level/rp-scene-painter.h"
#include "render/scene/rp-draw-list.h"

/* Single pictures, autoplay, and the cards at a run's start and end. */

/* At 120 BPM with four countdown ticks, straight floor n is at 1.5 + n / 2 on the game's clock. */
#define FLOOR(n) (1.5 + (n) / 2.0)
#define CHART rp_test_home ("chart/level.adofai")
#define RUN rp_test_home ("run.psprp")
#define OUT rp_test_home ("out.png")

#define frame(status, input, ...)                                                                  \
  cli_json (status, "frame", "--json", input, "-o", OUT, "--size", "161x90", __VA_ARGS__)
#define assert_refused(status, part, ...)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_auto (RpOutput) output_ = cli (status, __VA_ARGS__);                                         \
    rp_assert_contains (output_.err, part);                                                        \
  }                                                                                                \
  G_STMT_END

#define PLAIN "'showDefaultBGIfNoImage': false, 'backgroundColor': '204060'"

static guint32
get_pixel (cairo_surface_t *surface, int x, int y)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);

  return pixels[y * cairo_image_surface_get_width (surface) + x] & 0xffffff;
}

static guint32
read_corner (void)
{
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create_from_png (OUT);

  g_assert_cmpint (cairo_image_surface_get_width (surface), ==, 161);
  g_assert_cmpint (cairo_image_surface_get_height (surface), ==, 90);
  return get_pixel (surface, 0, 0);
}

static void
write_white (const char *path)
{
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 4, 4);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  g_assert_cmpint (cairo_surface_write_to_png (surface, path), ==, CAIRO_STATUS_SUCCESS);
}

static void
test_landing (void)
{
  rp_test_write_level (
    "x8", PLAIN,
    "{'floor': 4, 'eventType': 'CustomBackground', 'color': '802000', 'angleOffset': 10}");

  for (int floor = 4; floor <= 5; floor++)
    {
      g_autoptr (json_object) result =
        frame (0, floor == 4 ? RUN : CHART, "--floor", floor == 4 ? "4" : "5", "--overwrite");

      g_assert_cmpstr (rp_test_get_string (result, "/output"), ==, OUT);
      rp_assert_near (rp_test_get_number (result, "/song_time"), FLOOR (floor), 1e-6);
      g_assert_cmphex (read_corner (), ==, floor == 4 ? 0x204060 : 0x802000);
    }
}

static void
test_layers (void)
{
  static const struct
  {
    const char *hidden;
    guint32 colour;
  } rows[] = {
    { "", 0x00ffff },
    { "filters", 0xff0000 },
    { "filters,flashes", 0x00ff00 },
    { "filters,flashes,decorations", 0x0000ff },
    { "filters,flashes,decorations,background", 0x204060 },
  };

  rp_test_write_level (
    "x8", "'backgroundColor': '204060', 'bgImage': 'white.png', 'bgImageColor': '0000ff'",
    "{'floor': 1, 'eventType': 'AddDecoration', 'decorationImage': 'white.png', 'color': '00ff00', 'depth': 1, 'scale': [90000, 90000]},"
    "{'floor': 1, 'eventType': 'Flash', 'plane': 'Foreground', 'duration': 0, 'endColor': 'ff0000', 'endOpacity': 100},"
    "{'floor': 1, 'eventType': 'SetFilter', 'filter': 'Invert', 'enabled': true}");
  write_white (rp_test_home ("chart/white.png"));

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      /* On Windows, GLib drops an empty argument. */
      g_autofree char *option = g_strconcat ("--hide=", rows[i].hidden, NULL);

      json_object_put (frame (0, CHART, "--floor", "3", "--overwrite", option));
      g_assert_cmphex (read_corner (), ==, rows[i].colour);
    }

  json_object_put (frame (0, CHART, "--floor", "3", "--overwrite", "--calm"));
  g_assert_cmphex (read_corner (), ==, 0x00ff00);
}

static void
test_notes (void)
{
  g_autoptr (json_object) result = NULL;

  rp_test_write_level (
    "x8", "'bgImage': 'damaged.png'",
    "{'floor': 1, 'eventType': 'Fireworks'}, {'floor': 2, 'eventType': 'Fireworks'}");
  rp_test_write_text (rp_test_home ("chart/damaged.png"), "no picture");
  result = frame (0, CHART, "--floor", "3");

  g_assert_cmpuint (json_object_array_length (rp_test_get (result, "/notes")), ==, 2);
  g_assert_cmpstr (rp_test_get_string (result, "/notes/0"), ==,
                   "These effects are not drawn: Fireworks.");
  rp_assert_contains (rp_test_get_string (result, "/notes/1"), "damaged.png");
}

static void
test_charts_title (void)
{
  g_autoptr (cairo_surface_t) surface = NULL;

  rp_test_write_level (
    "x8", PLAIN,
    "{'floor': 1, 'eventType': 'SetDefaultText', 'duration': 0, 'levelTitleText': '███', 'defaultTextColor': 'ff00ffff'}");
  json_object_put (frame (0, CHART, "--floor", "3", "--size", "640x360"));
  surface = cairo_image_surface_create_from_png (OUT);
  g_assert_cmphex (get_pixel (surface, 320, 62), ==, 0xff00ff);
}

static void
test_refusals (void)
{
  g_autoptr (GBytes) kept = NULL;

  rp_test_write_level ("x8", PLAIN, "");
  assert_refused (2, "--floor", "frame", RUN, "-o", OUT);
  assert_refused (2, "--floor", "frame", RUN, "-o", OUT, "--floor", "-1");
  assert_refused (2, ".png", "frame", CHART, "-o", CHART, "--floor", "1", "--overwrite");
  assert_refused (2, "decorations", "frame", RUN, "-o", OUT, "--floor", "1", "--hide", "sky");
  assert_refused (2, "--chart", "frame", CHART, "-o", OUT, "--floor", "1", "--chart", CHART);
  assert_refused (1, "0..8", "frame", CHART, "-o", OUT, "--floor", "9");
  assert_refused (1, "gone.adofai", "frame", rp_test_home ("gone.adofai"), "-o", OUT, "--floor",
                  "1");
  assert_refused (2, "preview", "render", CHART, "-o", rp_test_home ("a.mp4"), "--source", "game");
  g_assert_false (g_file_test (OUT, G_FILE_TEST_EXISTS));

  rp_test_write_text (OUT, "mine");
  assert_refused (1, "exists", "frame", RUN, "-o", OUT, "--floor", "1");
  kept = rp_test_read (OUT);
  g_assert_cmpuint (g_bytes_get_size (kept), ==, 4);
}

/* A twirl, a midspin, a hold, auto floors and changes of speed. */
static void
test_autoplay (void)
{
  g_autoptr (RpOpenedRun) run = rp_opened_run_new_autoplay (rp_test_data ("course.adofai"), NULL);
  const RpAnalysis *analysis = run->analysis;

  g_assert_cmpuint (analysis->run->n_hits, ==, analysis->chart->n_floors - 1);
  for (guint i = 0; i < analysis->run->n_hits; i++)
    rp_assert_near (analysis->hits[i].song_time, analysis->chart->floors[i + 1].entry_time, 1e-9);

  g_assert_cmpuint (analysis->run->n_keys, ==, 0);
  g_assert_cmpint (analysis->outcome, ==, RP_OUTCOME_CLEAR);
  g_assert_true (rp_run_is_autoplay (analysis->run));
  g_assert_cmpint (rp_run_get_date (analysis->run), ==, RP_TIME_UNKNOWN);
}

/* From floor 2 to floor 6 is two seconds. */
static void
test_render_a_chart (void)
{
  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x8", PLAIN, "");
  cli_succeeds ("render", CHART, "-o", rp_test_home ("chart"), "--size", "64x36", "--fps", "5",
                "--floors", "2..6", "--tail", "0", "--cpu", "--queue");
  cli_succeeds ("queue", "run");
  assert_prints ("11",
                 PROBE "-select_streams v -show_entries stream=nb_frames 'chart/Song 2-6.mp4'");
}

static RpScene *
play (RpSimulatedPlayer player, RpSceneParts hidden)
{
  g_autoptr (RpChart) chart = NULL;

  rp_test_write_level ("x12", PLAIN, "");
  chart = rp_chart_load (CHART, NULL);
  player.level_path = CHART;
  g_assert_cmpint (g_remove (RUN), ==, 0);
  rp_test_simulate (chart, player, RUN);
  return rp_test_load_scene (hidden);
}

/* The run fails when the planet is half a turn late. */
static void
test_stages (void)
{
  g_autoptr (RpScene) clear = play ((RpSimulatedPlayer){ 0 }, 0);
  g_autoptr (RpScene) death = play ((RpSimulatedPlayer){ .start_floor = 4, .stop_floor = 7 }, 0);
  g_autoptr (RpScene) stop = play ((RpSimulatedPlayer){ .stop_floor = 7, .no_fail = TRUE }, 0);

  g_assert_cmpint (clear->stages.n_ticks, ==, 4);
  rp_assert_near (clear->stages.beat, 0.5, 1e-9);
  rp_assert_near (clear->stages.last_tick, FLOOR (1) - 0.5, 1e-9);
  g_assert_cmpint (clear->stages.ending, ==, RP_ENDING_FINISH);
  rp_assert_near (clear->stages.end, FLOOR (12), 1e-6);

  rp_assert_near (death->stages.last_tick, FLOOR (5) - 0.5, 1e-9);
  g_assert_cmpint (death->stages.ending, ==, RP_ENDING_DEATH);
  rp_assert_near (death->stages.end, FLOOR (8) + 0.5, 1e-6);

  g_assert_cmpint (stop->stages.ending, ==, RP_ENDING_STOP);
  rp_assert_near (stop->stages.end, FLOOR (7), 1e-6);
}

static guint
count_planets (RpScene *scene, double time)
{
  g_autoptr (RpDrawList) list = rp_draw_list_new (scene);

  rp_draw_list_fill (list, time, 320, 180);
  return list->planets->len;
}

static void
test_planets_burst (void)
{
  g_autoptr (RpScene) scene = play ((RpSimulatedPlayer){ .stop_floor = 7 }, 0);
  g_autoptr (RpScene) without = play ((RpSimulatedPlayer){ .stop_floor = 7 }, RP_SCENE_CARDS);

  g_assert_cmpuint (count_planets (scene, FLOOR (8) + 0.49), ==, 2);
  g_assert_cmpuint (count_planets (scene, FLOOR (8) + 0.51), >, 10);
  g_assert_cmpuint (count_planets (scene, FLOOR (8) + 2), ==, 0);
  g_assert_cmpuint (count_planets (without, FLOOR (8) + 2), ==, 2);
}

/* The box around all that the cards change, in shares of the picture. */
static RpBounds
find_cards (RpScene *scene, RpScene *without, int width, int height, double time)
{
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, width, height, FALSE);
  g_autoptr (RpScenePainter) other = rp_scene_painter_new (without, width, height, FALSE);
  cairo_surface_t *a = rp_scene_painter_draw (painter, time),
                  *b = rp_scene_painter_draw (other, time);
  RpBounds box = { 1, 1, 0, 0 };

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (get_pixel (a, x, y) != get_pixel (b, x, y))
        box =
          (RpBounds){ fmin (box.left, (double) x / width), fmin (box.bottom, (double) y / height),
                      fmax (box.right, (x + 1.0) / width), fmax (box.top, (y + 1.0) / height) };

  return box;
}

static void
test_cards (void)
{
  const RpSimulatedPlayer player = { .sigma_ms = 30 };
  g_autoptr (RpScene) scene = play (player, 0);
  g_autoptr (RpScene) without = play (player, RP_SCENE_CARDS);

  for (int is_upright = FALSE; is_upright <= TRUE; is_upright++)
    {
      int width = is_upright ? 180 : 320, height = is_upright ? 320 : 180;
      RpBounds countdown = find_cards (scene, without, width, height, 0.7);
      RpBounds card = find_cards (scene, without, width, height, FLOOR (12) + 1.9);

      g_assert_cmpfloat (find_cards (scene, without, width, height, -0.1).right, ==, 0);
      g_assert_cmpfloat (find_cards (scene, without, width, height, FLOOR (1.1)).right, ==, 0);
      g_assert_cmpfloat (find_cards (scene, without, width, height, FLOOR (11.5)).right, ==, 0);

      /* The countdown leaves the planets in sight. */
      rp_assert_near (countdown.left + countdown.right, 1, 0.02);
      g_assert_cmpfloat (countdown.top, <, 0.4);

      rp_assert_near (card.left + card.right, 1, 0.02);
      rp_assert_near (card.right - card.left, is_upright ? 0.9 : 0.45, 0.04);
      g_assert_cmpfloat (card.bottom, >, 0.05);
      g_assert_cmpfloat (card.top, <, 0.95);
    }
}

/* The planets burst in the middle of the picture, which the card would cover. */
static void
test_card_waits_for_burst (void)
{
  g_autoptr (RpScene) scene = play ((RpSimulatedPlayer){ .stop_floor = 7 }, 0);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, 320, 180, FALSE);
  const int x = 95, y = 90; /* within the card's left edge, and beyond the shards' reach */
  guint32 bare = get_pixel (rp_scene_painter_draw (painter, scene->stages.end), x, y);

  g_assert_cmphex (get_pixel (rp_scene_painter_draw (painter, scene->stages.end + 0.9), x, y), ==,
                   bare);
  g_assert_cmphex (get_pixel (rp_scene_painter_draw (painter, scene->stages.end + 1.3), x, y), !=,
                   bare);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/frame/landing", test_landing);
  g_test_add_func ("/frame/layers", test_layers);
  g_test_add_func ("/frame/notes", test_notes);
  g_test_add_func ("/frame/charts-title", test_charts_title);
  g_test_add_func ("/frame/refusals", test_refusals);
  g_test_add_func ("/frame/autoplay", test_autoplay);
  g_test_add_func ("/frame/render-a-chart", test_render_a_chart);
  g_test_add_func ("/frame/stages", test_stages);
  g_test_add_func ("/frame/planets-burst", test_planets_burst);
  g_test_add_func ("/frame/cards", test_cards);
  g_test_add_func ("/frame/card-waits-for-burst", test_card_waits_for_burst);

  return g_test_run ();
}
