#include "rp-test-media.h"

#include "render/gl/rp-gl-renderer.h"
#include "render/level/rp-scene-painter.h"

/* The view is 10 units high, so a unit is 10 pixels, and a tile 15. Places are in pixels from the
 * centre, with y up. */

#define WIDTH 160
#define HEIGHT 100
#define NO_OVERLAY                                                                                 \
  (RP_SCENE_JUDGEMENTS | RP_SCENE_METER | RP_SCENE_KEYS | RP_SCENE_SCORE | RP_SCENE_TITLE)

/* At 120 BPM with four countdown ticks, straight floor n is at 1.5 + n / 2 on the game's clock. */
#define FLOOR(n) (1.5 + (n) / 2.0)
#define NOW FLOOR (4)

#define GROUND 0x3366cc
#define STILL "'pulseOnFloor': false, 'showDefaultBGIfNoImage': false, 'backgroundColor': '3366cc',"
/* The camera looks at a place far above the track. */
#define AWAY STILL "'relativeTo': 'Global', 'position': [0, 40],"
#define ADD(type, keys)                                                                            \
  "{'floor': 0, 'eventType': '" type "', 'relativeTo': 'Global', 'position': [0, 40], "            \
  "'parallax': [0, 0], 'imageSmoothing': false, " keys "}"
/* Each picture has 2 by 2 pixels, which this makes 40 by 40. */
#define PICTURE(name, keys)                                                                        \
  ADD ("AddDecoration", "'decorationImage': '" name ".png', 'scale': [20000, 20000], " keys)
#define UNSEEN_PICTURE ADD ("AddDecoration", "'decorationImage': 'white.png'")
#define FILM "--hide judgements,meter,keys,score,title --size 160x100 --cpu --tail 0"

/* The pixels are premultiplied. */
static void
write_picture (const char *name, const guint32 pixels[4])
{
  g_autofree char *path = g_strdup_printf ("chart/%s.png", name);
  g_autoptr (cairo_surface_t) surface =
    cairo_image_surface_create_for_data ((guint8 *) pixels, CAIRO_FORMAT_ARGB32, 2, 2, 8);

  g_assert_cmpint (cairo_surface_write_to_png (surface, rp_test_home (path)), ==, 0);
}

static void
write_level (const char *settings, const char *actions)
{
  write_picture ("quarters", (const guint32[]){ 0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff });
  write_picture ("white", (const guint32[]){ 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff });
  write_picture ("veil", (const guint32[]){ 0xffffffff, 0x99999999, 0x33333333, 0 });
  rp_test_write_level ("x12", settings, actions);
}

static RpScenePainter *
open_painter (int width, int height)
{
  g_autoptr (RpScene) scene = rp_test_load_scene (NO_OVERLAY);

  return rp_scene_painter_new (scene, width, height, FALSE);
}

static RpScenePainter *
paint (const char *settings, const char *actions)
{
  RpScenePainter *painter;

  write_level (settings, actions);
  painter = open_painter (WIDTH, HEIGHT);
  rp_scene_painter_draw (painter, NOW);
  return painter;
}

static guint32 *
get_pixels (RpScenePainter *painter)
{
  return (guint32 *) cairo_image_surface_get_data (rp_scene_painter_get_surface (painter));
}

static guint32
get_pixel (RpScenePainter *painter, int x, int y)
{
  cairo_surface_t *surface = rp_scene_painter_get_surface (painter);
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);

  return get_pixels (painter)[(height / 2 - 1 - y) * width + width / 2 + x];
}

static int
get_difference (guint32 a, guint32 b)
{
  int most = 0;

  for (int shift = 0; shift < 32; shift += 8)
    most = MAX (most, ABS ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff)));
  return most;
}

#define assert_pixel_near(painter, x, y, expected, tolerance)                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    guint32 actual_ = get_pixel (painter, x, y), expected_ = 0xff000000 | (expected);              \
    if (get_difference (actual_, expected_) > (tolerance))                                         \
      g_error ("%s: %d, %d is %08x, not %08x", G_STRLOC, x, y, actual_, expected_);                \
  }                                                                                                \
  G_STMT_END
#define assert_pixel(painter, x, y, expected) assert_pixel_near (painter, x, y, expected, 2)

/* The share of the pixels that differ by more than `tolerance`. */
static double
compare (RpScenePainter *a, RpScenePainter *b, int tolerance)
{
  cairo_surface_t *surface = rp_scene_painter_get_surface (a);
  int n_pixels = cairo_image_surface_get_width (surface) * cairo_image_surface_get_height (surface);
  double n_different = 0;

  for (int i = 0; i < n_pixels; i++)
    n_different += get_difference (get_pixels (a)[i], get_pixels (b)[i]) > tolerance;
  return n_different / n_pixels;
}

typedef double (*Formula) (double below, double above);

static guint32
blend (Formula formula, guint32 below, guint32 above, double alpha)
{
  guint32 result = 0;

  for (int shift = 0; shift < 24; shift += 8)
    {
      double b = (below >> shift & 0xff) / 255.0, a = (above >> shift & 0xff) / 255.0;

      result |= (guint32) lround (255 * fmin (b + (formula (b, a) - b) * alpha, 1)) << shift;
    }

  return result;
}

static double
normal (double below, double above)
{
  return above;
}

static double
screen (double below, double above)
{
  return 1 - (1 - below) * (1 - above);
}

static double
add (double below, double above)
{
  return below + above;
}

static double
multiply (double below, double above)
{
  return below * above;
}

static double
overlay (double below, double above)
{
  return below < 0.5 ? 2 * below * above : screen (2 * below - 1, above);
}

static double
soft_light (double below, double above)
{
  return above < 0.5 ? 2 * below * above + below * below * (1 - 2 * above)
                     : 2 * below * (1 - above) + sqrt (below) * (2 * above - 1);
}

static double
difference (double below, double above)
{
  return fabs (below - above);
}

static char *
dup_notes (RpScenePainter *painter)
{
  g_auto (GStrv) notes = rp_scene_painter_dup_notes (painter);

  return g_strjoinv ("\n", notes);
}

static void
test_background (void)
{
  g_autoptr (RpScenePainter) painter = paint (
    AWAY "'bgImage': 'quarters.png', 'bgImageColor': 'ff80ff', 'parallax': [100, 100],"
         "'bgDisplayMode': 'FitToScreen', 'imageSmoothing': false",
    "{'floor': 6, 'eventType': 'CustomBackground', 'color': '000000', 'parallax': [100, 100],"
    " 'bgImage': 'quarters.png', 'imageColor': 'ffffff', 'bgDisplayMode': 'Tiled',"
    " 'loopBG': true, 'scalingRatio': 10000, 'imageSmoothing': false}");
  g_autofree char *notes = dup_notes (painter);

  g_assert_cmpstr (notes, ==, "");
  assert_pixel (painter, -80, 49, 0xff0000);
  assert_pixel (painter, 0, 0, 0x008000);
  assert_pixel (painter, -1, -1, 0x0000ff);
  assert_pixel (painter, 79, -50, 0xff80ff);

  /* Now it repeats every 20 pixels. */
  rp_scene_painter_draw (painter, FLOOR (7));
  assert_pixel (painter, 65, 45, 0x00ff00);
  assert_pixel (painter, 75, 45, 0xff0000);
  assert_pixel (painter, -65, -45, 0x0000ff);
}

static void
test_decorations (void)
{
  g_autoptr (RpScenePainter) painter =
    paint (AWAY, PICTURE ("quarters", "'depth': 5, 'rotation': 90, 'tag': 'a'") PICTURE (
                   "veil", "'depth': 4, 'color': 'ffff00', 'opacity': 50, 'pivotOffset': [0.02, 0]")
                   PICTURE ("quarters", "'depth': 3, 'tile': [2, 1], 'pivotOffset': [-0.02, 0]"));

  assert_pixel (painter, -10, -10, 0xff0000);
  assert_pixel (painter, -20, 19, 0x00ff00);
  assert_pixel (painter, -21, 19, GROUND);
  assert_pixel (painter, 10, 20, GROUND);

  /* A pivot's offset is scaled too, and so comes to 60 pixels. */
  assert_pixel (painter, 50, 10, blend (normal, GROUND, 0xffff00, 0.5));
  assert_pixel (painter, 70, 10, blend (normal, GROUND, 0xffff00, 0.3));
  assert_pixel (painter, 70, -10, GROUND);
  assert_pixel (painter, -75, 10, 0xff0000);
  assert_pixel (painter, -65, 10, 0x00ff00);
  assert_pixel (painter, -55, 10, 0xff0000);
}

static void
test_blend_modes (void)
{
  static const struct
  {
    const char *name;
    Formula formula;
  } modes[] = { { "None", normal },          { "Screen", screen },   { "LinearDodge", add },
                { "Multiply", multiply },    { "Overlay", overlay }, { "SoftLight", soft_light },
                { "Difference", difference } };
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (RpScenePainter) painter = NULL;

  /* Twice each, so that the second has the first below it. */
  for (guint i = 0; i < 2 * G_N_ELEMENTS (modes); i++)
    g_string_append_printf (
      actions,
      "{'floor': 0, 'eventType': 'AddDecoration', 'relativeTo': 'Global', 'position': [%d, 40],"
      " 'parallax': [0, 0], 'decorationImage': 'white.png', 'scale': [5000, %d],"
      " 'color': 'e040a0', 'opacity': 60, 'blendMode': '%s'}",
      (int) i / 2 - 3, i % 2 == 0 ? 20000 : 5000, modes[i / 2].name);
  painter = paint (AWAY, actions->str);

  for (int i = 0; i < (int) G_N_ELEMENTS (modes); i++)
    {
      guint32 once = blend (modes[i].formula, GROUND, 0xe040a0, 0.6);

      assert_pixel (painter, 15 * (i - 3), 15, once);
      assert_pixel (painter, 15 * (i - 3), 0, blend (modes[i].formula, once, 0xe040a0, 0.6));
    }
}

static void
test_masks (void)
{
  g_autoptr (RpScenePainter) soft =
    paint (AWAY, PICTURE ("veil", "'maskingType': 'Mask', 'maskingTarget': 'a'")
                   PICTURE ("white", "'maskingType': 'VisibleInsideMask', 'tag': 'a'"));
  g_autoptr (RpScenePainter) hard = paint (AWAY, PICTURE ("veil", "'maskingType': 'Mask'") PICTURE (
                                                   "white", "'maskingType': 'VisibleOutsideMask'"));

  assert_pixel (soft, -10, 10, 0xffffff);
  assert_pixel (soft, 10, 10, blend (normal, GROUND, 0xffffff, 0.6));
  assert_pixel (soft, -10, -10, blend (normal, GROUND, 0xffffff, 0.2));
  assert_pixel (soft, 10, -10, GROUND);

  assert_pixel (hard, -10, 10, GROUND);
  assert_pixel (hard, 10, 10, GROUND);
  assert_pixel (hard, -10, -10, 0xffffff);
  assert_pixel (hard, 10, -10, 0xffffff);
}

#define FLASH(floor, plane, colour, opacity)                                                       \
  "{'floor': " floor ", 'eventType': 'Flash', 'plane': '" plane "', 'duration': 0, "               \
  "'startColor': '" colour "', 'endColor': '" colour "', 'startOpacity': " opacity ", "            \
  "'endOpacity': " opacity "}"

static void
test_flashes (void)
{
  g_autoptr (RpScenePainter) painter =
    paint (AWAY, PICTURE ("quarters", "'depth': 5") FLASH ("1", "Background", "000000", "100")
                   FLASH ("2", "Foreground", "ffff00", "40"));

  assert_pixel (painter, -10, -10, blend (normal, 0x0000ff, 0xffff00, 0.4));
  assert_pixel (painter, 79, 49, blend (normal, 0x000000, 0xffff00, 0.4));
}

/* The block stands on the upper line, and so above the centre. */
static void
test_text (void)
{
  g_autoptr (RpScenePainter) painter =
    paint (AWAY, ADD ("AddText", "'decText': '<color=#ffff00>█</color>\\n ', 'color': 'ff80ff',"
                                 "'scale': [300, 300]"));

  assert_pixel (painter, 0, 18, 0xff8000);
  assert_pixel (painter, 0, -18, GROUND);
  assert_pixel (painter, 25, 18, GROUND);
}

#define TRACK                                                                                      \
  STILL "'relativeTo': 'Global', 'position': [9, 0], 'zoom': 10, 'trackColor': '00c080',"

/* A tile is 150 pixels here. With an unseen picture, OpenGL draws it. */
static void
test_styles (gconstpointer actions)
{
  g_autoptr (RpScenePainter) standard = paint (TRACK, actions);
  g_autoptr (RpScenePainter) neon = paint (TRACK "'trackStyle': 'Neon'", actions);
  g_autoptr (RpScenePainter) minimal = paint (TRACK "'trackStyle': 'Minimal'", actions);

  assert_pixel_near (standard, 0, 0, 0x00c080, 10);
  assert_pixel_near (standard, 0, 43, blend (normal, GROUND, 0x000000, 0.45), 35);
  assert_pixel (neon, 0, 0, 0x000000);
  assert_pixel (neon, 0, 43, 0x00c080);
  assert_pixel_near (neon, 0, 47, blend (normal, GROUND, 0x00c080, 0.35), 15);
  assert_pixel (minimal, 0, 44, 0x00c080);
  assert_pixel (minimal, 0, 45, GROUND);
  assert_pixel (minimal, 0, -45, 0x00c080);
  assert_pixel (minimal, 0, -46, GROUND);
}

/* The squares are 9% of the height apart, on lines that are tilted by 29°. */
static void
test_default_pattern (gconstpointer actions)
{
  g_autoptr (RpScenePainter) painter = NULL;

  write_level ("'relativeTo': 'Global', 'position': [0, 40], 'defaultBGTileColor': 'ff0000'",
               actions);
  painter = open_painter (400, 400);
  rp_scene_painter_draw (painter, NOW);

  for (int i = -6; i <= 6; i++)
    {
      RpVector place = rp_vector_step ((RpVector){ 0, 0 }, 29, 36 * i);

      assert_pixel (painter, (int) place.x, (int) place.y, 0xff0000);
      assert_pixel (painter, (int) place.x, (int) place.y + 9, 0x000000);
    }
}

static void
test_track_texture (void)
{
  g_autoptr (RpScenePainter) painter = paint (
    TRACK "'trackStyle': 'Minimal', 'trackTexture': 'quarters.png', 'trackTextureScale': 0.4", "");

  /* It repeats every 40 pixels. These are the middles of its four. */
  assert_pixel_near (painter, 10, 10, 0x000080, 10);
  assert_pixel_near (painter, 30, 10, 0x00c080, 10);
  assert_pixel_near (painter, 30, 30, 0x00c000, 10);
  assert_pixel_near (painter, 50, 10, 0x000080, 10);
}

static void
test_both_pens_draw_one_track (void)
{
  static const char angles[] = "0, 90, 999, 0, 45, 200, 0, 180, 0, 0, 270, 0";
  static const char settings[] = "'zoom': 60, 'trackStyle': 'Basic', 'trackColor': 'ffe080c0'";
  g_autoptr (RpScenePainter) with_cairo = NULL;
  g_autoptr (RpScenePainter) with_gl = NULL;

  write_level ("", "");
  rp_test_write_level (angles, settings, "{'floor': 4, 'eventType': 'Twirl'}");
  with_cairo = open_painter (480, 270);
  rp_test_write_level (angles, settings, "{'floor': 4, 'eventType': 'Twirl'}" UNSEEN_PICTURE);
  with_gl = open_painter (480, 270);

  rp_scene_painter_draw (with_cairo, FLOOR (3.3));
  rp_scene_painter_draw (with_gl, FLOOR (3.3));
  g_assert_cmpfloat (compare (with_cairo, with_gl, 40), <, 0.001);
}

static void
test_bloom (void)
{
  g_autoptr (RpScenePainter) painter =
    paint (AWAY, PICTURE ("white",
                          "'color': '80c080'") "{'floor': 1, 'eventType': 'Bloom', 'enabled': true,"
                                               " 'threshold': 60, 'intensity': 100, 'duration': 0,"
                                               " 'color': 'ff00ff'}");

  assert_pixel (painter, 0, 0, 0xc0c0c0);
  assert_pixel (painter, 30, 0, GROUND);
  g_assert_cmphex (get_pixel (painter, 20, 0) & 0xff0000, >, (GROUND & 0xff0000) + 0x40000);
}

/* From floor 2 on, a square moves 60 pixels to the right in a second. */
#define SLIDING                                                                                    \
  PICTURE ("white", "'tag': 'a', 'opacity': 50")                                                   \
  "{'floor': 2, 'eventType': 'MoveDecorations', 'tag': 'a', 'duration': 2, "                       \
  "'positionOffset': [4, 0]}"

static void
test_hall_of_mirrors (void)
{
  g_autoptr (RpScenePainter) played =
    paint (AWAY, SLIDING "{'floor': 2, 'eventType': 'HallOfMirrors', 'enabled': true}"
                         "{'floor': 5, 'eventType': 'HallOfMirrors', 'enabled': false}");
  g_autoptr (RpScenePainter) sought = open_painter (WIDTH, HEIGHT);
  const double start = FLOOR (2) - 10.25 / 60;
  gboolean is_rough;

  for (int frame = 0; frame <= 60; frame++)
    rp_scene_painter_draw (played, start + frame / 60.0);
  assert_pixel (played, -10, 0, 0xffffff);
  assert_pixel (played, 69, 0, blend (normal, GROUND, 0xffffff, 0.5));

  rp_scene_painter_sketch (sought, start + 1, 1, &is_rough);
  g_assert_true (is_rough);
  assert_pixel (sought, -10, 0, GROUND);
  rp_scene_painter_draw (sought, start + 1);
  g_assert_cmpfloat (compare (played, sought, 0), ==, 0);

  rp_scene_painter_draw (played, FLOOR (5.1));
  assert_pixel (played, -10, 0, GROUND);
}

static void
test_frame_rate (void)
{
  g_autoptr (RpScenePainter) painter = paint (
    AWAY, SLIDING "{'floor': 2, 'eventType': 'SetFrameRate', 'enabled': true, 'frameRate': 2}");

  rp_scene_painter_draw (painter, FLOOR (2) + 0.45);
  assert_pixel (painter, 21, 0, GROUND);
  rp_scene_painter_draw (painter, FLOOR (2) + 0.95);
  assert_pixel (painter, 49, 0, blend (normal, GROUND, 0xffffff, 0.5));
  assert_pixel (painter, 51, 0, GROUND);
}

/* The chart has text, objects, particles, a mask and passes. Its hall of mirrors comes later. */
static void
test_seeking_is_playing (void)
{
  const char *path = rp_test_home ("chart/visuals.adofai");
  g_autoptr (RpScenePainter) played = NULL;
  g_autoptr (RpScenePainter) sought = NULL;
  g_autoptr (RpChart) chart = NULL;

  write_picture ("sky", (const guint32[]){ 0xff102030, 0xff405060, 0xff708090, 0xff000000 });
  write_picture ("mask", (const guint32[]){ 0xffffffff, 0x99999999, 0x33333333, 0 });
  rp_test_copy (rp_test_data ("visuals.adofai"), path);
  chart = rp_chart_load (path, NULL);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = path }, rp_test_home ("run.psprp"));
  played = open_painter (WIDTH, HEIGHT);
  sought = open_painter (WIDTH, HEIGHT);

  for (guint floor = 1; floor < 11; floor++)
    {
      double time = chart->floors[floor].entry_time + 0.1;

      rp_scene_painter_draw (sought, chart->floors[11 - floor].entry_time);
      for (int frame = 3; frame >= 0; frame--)
        rp_scene_painter_draw (played, time - frame / 30.0);
      g_assert_cmpfloat (compare (played, sought, 0), >, 0);

      rp_scene_painter_draw (sought, time);
      g_assert_cmpfloat (compare (played, sought, 0), ==, 0);
    }
}

/* An error of OpenGL's is a warning, and so fails the test. */
static void
test_wild_values_still_draw (void)
{
  g_autoptr (RpScenePainter) painter = paint (
    "'trackTexture': 'quarters.png', 'trackTextureScale': 0, 'bgImage': 'veil.png', 'loopBG': true,"
    "'bgDisplayMode': 'Tiled', 'scalingRatio': 1e-9",
    PICTURE ("veil", "'tag': 'a', 'tile': [0, 1e30], 'blendMode': 'Difference', 'position': [0, 0]")
      ADD ("AddText", "'tag': 'a', 'decText': '<size=99999>W</size>', 'position': [0, 0]")
        ADD ("AddText", "'tag': 'a', 'decText': ' ', 'position': [0, 0]") //
    "{'floor': 1, 'eventType': 'TileDimensions', 'length': -50, 'width': 1e30}"
    "{'floor': 2, 'eventType': 'MoveDecorations', 'tag': 'a', 'scale': [1e12, -1e-3]}"
    "{'floor': 3, 'eventType': 'MoveTrack', 'scale': [1e-4, 1e9]}"
    "{'floor': 5, 'eventType': 'ScalePlanets', 'targetPlanet': 'All', 'scale': -1e30}"
    "{'floor': 6, 'eventType': 'Bloom', 'enabled': true, 'intensity': -1e30}"
    "{'floor': 7, 'eventType': 'MoveCamera', 'zoom': 0}"
    "{'floor': 9, 'eventType': 'MoveCamera', 'zoom': 1e30, 'rotation': 1e300}");

  for (int floor = -2; floor < 13; floor++)
    {
      rp_scene_painter_draw (painter, FLOOR (floor + 0.3));
      g_assert_cmphex (get_pixel (painter, 0, 0) >> 24, ==, 0xff);
    }
}

static void
test_sketch (void)
{
  g_autoptr (RpScenePainter) painter = paint (AWAY, PICTURE ("quarters", ""));
  gboolean is_rough;

  rp_scene_painter_sketch (painter, NOW, 0.25, &is_rough);
  g_assert_true (is_rough);
  assert_pixel (painter, -10, 10, 0xff0000);
  assert_pixel (painter, 79, -50, GROUND);

  rp_scene_painter_resize (painter, 2 * WIDTH, 2 * HEIGHT);
  rp_scene_painter_sketch (painter, NOW, 1, &is_rough);
  g_assert_false (is_rough);
  assert_pixel (painter, -40, 39, 0xff0000);
  assert_pixel (painter, -41, 39, GROUND);
}

/* Frame n, of ten a second, has the grey 4 n + 16. The video starts at the first hit. */
static void
test_video (void)
{
  static const double times[] = { 0.05, 0.15, 0.25, 4.55, 1.25, 1.35, 0.05, 4.95, 5.05, 12.35 };
  g_autoptr (RpScenePainter) painter = NULL;

  write_level (AWAY "'bgVideo': 'film.mp4', 'loopVideo': true, 'vidOffset': 0", "");
  ffmpeg ("-f lavfi -i 'color=s=32x20:r=10:d=5,geq=lum=16+(4*N+16)*219/255:cb=128:cr=128'"
          " -c:v mpeg4 -q:v 1 -g 12 -bf 2 chart/film.mp4");
  painter = open_painter (WIDTH, HEIGHT);

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      rp_scene_painter_draw (painter, FLOOR (1) + times[i]);
      assert_pixel_near (painter, -80, -50, (4 * ((int) (times[i] * 10) % 50) + 16) * 0x010101, 2);
    }

  rp_scene_painter_draw (painter, FLOOR (0.9));
  assert_pixel (painter, -80, -50, GROUND);
}

static void
test_picture_formats (void)
{
  static const char *const options[] = { "-c:v mjpeg -q:v 1", "-c:v bmp -pix_fmt bgr24",
                                         "-c:v png -pix_fmt rgb48be", "-c:v png -pix_fmt pal8",
                                         "-c:v gif" };

  write_level (AWAY, PICTURE ("other", ""));
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (RpScenePainter) painter = NULL;

      ffmpeg ("-y -f lavfi -i color=c=0xff0000:s=18x18,format=rgb24 -frames:v 1 %s -f image2 "
              "chart/other.png",
              options[i]);
      painter = open_painter (WIDTH, HEIGHT);
      rp_scene_painter_draw (painter, NOW);
      assert_pixel_near (painter, 0, 0, 0xff0000, 4);
    }
}

static void
test_bad_files_are_named (void)
{
  /* The headers claim 9000 by 8000 pixels, and next to none follow. */
  static const char huge[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x23\x28\0\0\x1f\x40\x08\x06\0\0\0"
                             "CRC!\0\0\0\x02IDAT\x78\x9c"
                             "CRC!";
  g_autoptr (GBytes) bytes = g_bytes_new_static (huge, sizeof huge - 1);
  g_autoptr (RpScenePainter) painter = NULL;
  g_autofree char *notes = NULL;

  rp_test_write (rp_test_home ("chart/huge.png"), bytes);
  rp_test_write (rp_test_home ("chart/far.png"), bytes);
  rp_test_write_text (rp_test_home ("chart/text.png"), "No picture");
  rp_test_write_text (rp_test_home ("chart/film.mp4"), "No video");
  painter =
    paint (AWAY "'bgVideo': 'film.mp4'",
           PICTURE ("quarters", "") PICTURE ("huge", "") PICTURE (
             "text", "") "{'floor': 0, 'eventType': 'AddDecoration', 'decorationImage': 'far.png',"
                         " 'position': [500, 0], 'parallax': [0, 0]}");
  notes = dup_notes (painter);

  assert_pixel (painter, -10, 10, 0xff0000);
  rp_assert_contains (notes, "“huge.png” is left out: Its 9000×8000 pixels pass the limit");
  rp_assert_contains (notes, "“text.png” is left out: It is damaged");
  rp_assert_contains (notes, "“film.mp4” is left out: It is damaged");
  /* What is out of view is not decoded, so nothing is wrong with it yet. */
  g_assert_null (strstr (notes, "far.png"));
}

static gboolean
use_picture (RpGlPictures *pictures, guint index)
{
  if (rp_gl_pictures_get (pictures, index) == NULL)
    return FALSE;

  rp_gl_pictures_use (pictures, index, 1);
  return TRUE;
}

/* With its mipmaps a picture takes 21 bytes, so two fit. */
static void
test_budget (void)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (RpDrawList) list = NULL;
  g_auto (GStrv) notes = NULL;
  RpGl *gl = rp_gl_new (NULL);
  RpGlPictures *pictures;

  write_level (AWAY, PICTURE ("quarters", "") PICTURE ("white", "") PICTURE ("veil", ""));
  scene = rp_test_load_scene (0);
  list = rp_draw_list_new (scene);
  pictures = rp_gl_pictures_new (gl, list, 50);

  for (guint frame = 0; frame < 4; frame++)
    {
      rp_gl_pictures_begin_frame (pictures);
      g_assert_true (use_picture (pictures, frame % 3));
      g_assert_true (use_picture (pictures, (frame + 1) % 3));
    }

  g_assert_false (use_picture (pictures, 2));
  rp_gl_pictures_add_notes (pictures, builder);
  notes = g_strv_builder_end (builder);
  g_assert_cmpuint (g_strv_length (notes), ==, 1);
  rp_assert_contains (notes[0], "The pictures in view pass the limit");

  rp_gl_pictures_free (pictures);
  rp_gl_free (gl);
}

static void
test_cancelling_stops_decoding (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (RpScenePainter) painter = NULL;

  write_level (AWAY, PICTURE ("white", ""));
  painter = open_painter (WIDTH, HEIGHT);
  g_cancellable_cancel (cancellable);
  rp_scene_painter_set_cancellable (painter, cancellable);
  rp_scene_painter_draw (painter, NOW);
  assert_pixel (painter, 0, 0, GROUND);

  rp_scene_painter_set_cancellable (painter, NULL);
  rp_scene_painter_set_interruption (painter, cancellable);
  rp_scene_painter_draw (painter, NOW + 0.01);
  assert_pixel (painter, 0, 0, 0xffffff);
}

static RpDrawList *
make_list (void)
{
  g_autoptr (RpScene) scene = NULL;
  RpDrawList *list;

  write_level (AWAY, "");
  scene = rp_test_load_scene (0);
  list = rp_draw_list_new (scene);
  rp_draw_list_fill (list, NOW, WIDTH, HEIGHT);
  return list;
}

static void
count_freed (void *n_freed)
{
  ++*(guint *) n_freed;
}

static void
test_stamps_are_freed_within_a_frame (void)
{
  static const cairo_user_data_key_t key;
  g_autoptr (RpDrawList) list = make_list ();
  RpGlRenderer *renderer = rp_gl_renderer_new (list, NULL);
  guint n_freed = 0;

  rp_gl_renderer_begin (renderer, FALSE);
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (cairo_surface_t) text =
        cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2048, 2048);

      cairo_surface_set_user_data (text, &key, &n_freed, count_freed);
      renderer->pen->stamp (renderer->pen, text, &(cairo_matrix_t){ .xx = 1, .yy = 1 },
                            (RpColour){ 1, 1, 1, 1 });
    }

  g_assert_cmpuint (n_freed, ==, 2);
  rp_gl_renderer_free (renderer);
}

static void
test_bad_shader_fails (void)
{
  g_autoptr (RpDrawList) list = make_list ();
  g_autoptr (GError) error = NULL;
  RpGlRenderer *renderer = rp_gl_renderer_new (list, NULL);

  g_test_expect_message ("Reprise-render", G_LOG_LEVEL_WARNING, "*does not compile*");
  g_test_expect_message ("Reprise-render", G_LOG_LEVEL_WARNING, "*does not link*");
  rp_gl_compile (renderer->gl, "shaders/pass-vertex.glsl", "", "nonsense");
  g_test_assert_expected_messages ();

  g_assert_false (rp_gl_renderer_check (renderer, WIDTH, HEIGHT, &error));
  rp_assert_contains (error->message, "rejected a shader");
  rp_gl_renderer_free (renderer);
}

/* The mean of a square of the painter's picture, as Y, Cb or Cr of limited-range BT.709. */
static double
expect_sample (RpScenePainter *painter, guint plane, int left, int top, int side)
{
  int width = cairo_image_surface_get_width (rp_scene_painter_get_surface (painter));
  double sum = 0;

  for (int i = 0; i < side * side; i++)
    {
      guint32 pixel = get_pixels (painter)[(top + i / side) * width + left + i % side];
      double red = (pixel >> 16 & 0xff) / 255.0, blue = (pixel & 0xff) / 255.0;
      double luma = 0.2126 * red + 0.7152 * (pixel >> 8 & 0xff) / 255.0 + 0.0722 * blue;

      sum += plane == 0   ? 16 + 219 * luma
             : plane == 1 ? 128 + 224 * (blue - luma) / 1.8556
                          : 128 + 224 * (red - luma) / 1.5748;
    }

  return sum / (side * side);
}

/* The overlay is on, and the width is no multiple of four. */
static void
test_planes (void)
{
  enum
  {
    COLUMNS = 150,
    ROWS = 90,
    FACTOR = 2,
  };
  static guint8 planes[3][ROWS][COLUMNS];
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (RpScenePainter) queued = NULL;
  g_autoptr (RpScenePainter) drawn = NULL;

  write_level (AWAY, SLIDING PICTURE ("quarters", "'rotation': 30"));
  scene = rp_test_load_scene (0);
  queued = rp_scene_painter_new (scene, COLUMNS * FACTOR, ROWS * FACTOR, FALSE);
  drawn = rp_scene_painter_new (scene, COLUMNS * FACTOR, ROWS * FACTOR, FALSE);
  rp_scene_painter_set_supersampling (queued, FACTOR);

  for (int i = 0; i < RP_SCENE_PAINTER_QUEUE_LENGTH; i++)
    g_assert_true (rp_scene_painter_queue (queued, FLOOR (2.2 + 0.7 * i), NULL));

  for (int i = 0; i < RP_SCENE_PAINTER_QUEUE_LENGTH; i++)
    {
      g_assert_true (rp_scene_painter_take (
        queued, (guint8 *const[]){ planes[0][0], planes[1][0], planes[2][0] },
        (const int[]){ COLUMNS, COLUMNS, COLUMNS }, NULL));
      rp_scene_painter_draw (drawn, FLOOR (2.2 + 0.7 * i));

      for (guint plane = 0; plane < 3; plane++)
        for (int y = 0, side = plane == 0 ? FACTOR : 2 * FACTOR; y * side < ROWS * FACTOR; y++)
          for (int x = 0; x * side < COLUMNS * FACTOR; x++)
            rp_assert_near (planes[plane][y][x],
                            expect_sample (drawn, plane, x * side, y * side, side), 2);
    }
}

/* Renders floors 1 to 5 at ten frames a second, and returns what it printed. The square is red for
 * the last eleven frames. Mesa and libglvnd read the `environment`. */
static char *
render_under (const char *environment, gboolean shows_picture)
{
  char *printed;

  write_level (AWAY, PICTURE ("white", "'tag': 'a', 'color': '000000'") //
               "{'floor': 2, 'eventType': 'MoveDecorations', 'tag': 'a', 'duration': 0,"
               " 'angleOffset': 170, 'color': 'ff0000'}");
  printed = shell ("%s G_MESSAGES_DEBUG=Reprise-render \"$RP_CLI\" render run.psprp -o out.mp4 "
                   "--fps 10 --floors 1..5 " FILM " 2>&1",
                   environment);
  assert_prints (
    shows_picture ? "10 0 11 2" : "21 0",
    "ffmpeg -v error -i out.mp4 -vf crop=2:2,format=rgb24,extractplanes=r -f rawvideo -"
    " | od -An -v -tu1 -w4 | awk '{ print int($1 / 100) }' | uniq -c | xargs");
  return printed;
}

static void
test_render_on_a_card (void)
{
  g_autofree char *printed = NULL;

  if (!rp_test_can_render ())
    return;

  printed = render_under ("force_gl_renderer=Card", TRUE);
  if (strstr (printed, "Mesa") != NULL)
    rp_assert_contains (printed, "on Card");
}

static void
test_render_with_desktop_gl (void)
{
  g_autofree char *printed = NULL;

  if (!rp_test_can_render ())
    return;

  printed = render_under ("force_gl_renderer=Card MESA_GLES_VERSION_OVERRIDE=2.0", TRUE);
  if (strstr (printed, "Mesa") != NULL)
    rp_assert_contains (printed, "Core Profile");
}

static void
test_render_without_gl (void)
{
  g_autofree char *printed = NULL;

  if (rp_test_skip_on_windows ("OpenGL cannot be hidden") || !rp_test_can_render ())
    return;

  printed = render_under ("__EGL_VENDOR_LIBRARY_FILENAMES=none.json", FALSE);
  rp_assert_contains (printed, "texts and filters are left out: No driver for OpenGL");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/painter/background", test_background);
  g_test_add_func ("/painter/decorations", test_decorations);
  g_test_add_func ("/painter/blend-modes", test_blend_modes);
  g_test_add_func ("/painter/masks", test_masks);
  g_test_add_func ("/painter/flashes", test_flashes);
  g_test_add_func ("/painter/text", test_text);
  g_test_add_data_func ("/painter/styles/cairo", "", test_styles);
  g_test_add_data_func ("/painter/styles/gl", UNSEEN_PICTURE, test_styles);
  g_test_add_data_func ("/painter/default-pattern/cairo", "", test_default_pattern);
  g_test_add_data_func ("/painter/default-pattern/gl", UNSEEN_PICTURE, test_default_pattern);
  g_test_add_func ("/painter/track-texture", test_track_texture);
  g_test_add_func ("/painter/both-pens-draw-one-track", test_both_pens_draw_one_track);
  g_test_add_func ("/painter/bloom", test_bloom);
  g_test_add_func ("/painter/hall-of-mirrors", test_hall_of_mirrors);
  g_test_add_func ("/painter/frame-rate", test_frame_rate);
  g_test_add_func ("/painter/seeking-is-playing", test_seeking_is_playing);
  g_test_add_func ("/painter/wild-values-still-draw", test_wild_values_still_draw);
  g_test_add_func ("/painter/sketch", test_sketch);
  g_test_add_func ("/painter/video", test_video);
  g_test_add_func ("/painter/picture-formats", test_picture_formats);
  g_test_add_func ("/painter/bad-files-are-named", test_bad_files_are_named);
  g_test_add_func ("/painter/budget", test_budget);
  g_test_add_func ("/painter/cancelling-stops-decoding", test_cancelling_stops_decoding);
  g_test_add_func ("/painter/stamps-are-freed-within-a-frame",
                   test_stamps_are_freed_within_a_frame);
  g_test_add_func ("/painter/bad-shader-fails", test_bad_shader_fails);
  g_test_add_func ("/painter/planes", test_planes);
  g_test_add_func ("/painter/render/on-a-card", test_render_on_a_card);
  g_test_add_func ("/painter/render/with-desktop-gl", test_render_with_desktop_gl);
  g_test_add_func ("/painter/render/without-gl", test_render_without_gl);

  return g_test_run ();
}
