#include "rp-test-media.h"

#include <glib/gstdio.h>
#include <pango/pango.h>

#include "render/scene/rp-draw-list.h"
#include "util/rp-file.h"

/* At 120 BPM with four countdown ticks, straight floor n is at 1.5 + n / 2 on the game's clock. */
#define FLOOR(n) (1.5 + (n) / 2.0)

/* The camera stands on the origin. A view of 10 units has 1000 rows, so a unit and a picture's 100
 * pixels take 100 pixels, and a tile takes 150. */
#define WIDTH 2000
#define HEIGHT 1000
#define STILL "'relativeTo': 'Global', 'pulseOnFloor': false, 'showDefaultBGIfNoImage': false, "

#define EVENT(floor, type, keys) "{'floor': " #floor ", 'eventType': '" type "', " keys "}"
#define PICTURE(keys)                                                                              \
  EVENT (0, "AddDecoration", "'decorationImage': 'a.png', 'parallax': [0, 0], " keys)
#define EMITTER(keys) EVENT (0, "AddParticle", "'tag': 'p', 'scale': [0, 0], " keys)

static RpDrawList *
load_list (RpSceneParts hidden)
{
  g_autoptr (RpScene) scene = rp_test_load_scene (hidden);

  return rp_draw_list_new (scene);
}

static RpDrawList *
make_list (const char *settings, const char *actions)
{
  g_autofree char *all = g_strconcat (STILL, settings, NULL);

  rp_test_write_text (rp_test_home ("chart/a.png"), "");
  rp_test_write_text (rp_test_home ("chart/Art/B.png"), "");
  rp_test_write_level ("x20", all, actions);
  return load_list (0);
}

static RpDrawList *
at (RpDrawList *list, double time)
{
  rp_draw_list_fill (list, time, WIDTH, HEIGHT);
  return list;
}

#define DEFINE_GETTER(Type, name, array)                                                           \
  static const Type *name (const RpDrawList *list, guint index)                                    \
  {                                                                                                \
    g_assert_cmpuint (index, <, list->array->len);                                                 \
    return &g_array_index (list->array, Type, index);                                              \
  }

DEFINE_GETTER (RpSprite, sprite, sprites)
DEFINE_GETTER (RpSprite, mask, masks)
DEFINE_GETTER (RpText, text, texts)
DEFINE_GETTER (RpPass, pass, passes)
DEFINE_GETTER (RpShownTile, tile, tiles)
DEFINE_GETTER (RpShownPlanet, planet, planets)

/* The pixel is counted from the middle of the picture, with y up. */
#define assert_maps(matrix, x, y, right, up)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    double x_ = (x), y_ = (y);                                                                     \
    cairo_matrix_transform_point (&(matrix), &x_, &y_);                                            \
    rp_assert_near (x_ - WIDTH / 2.0, right, 0.01);                                                \
    rp_assert_near (HEIGHT / 2.0 - y_, up, 0.01);                                                  \
  }                                                                                                \
  G_STMT_END

#define assert_colour(colour, r, g, b, a)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    RpColour colour_ = (colour);                                                                   \
    rp_assert_near (colour_.red, r, 0.003);                                                        \
    rp_assert_near (colour_.green, g, 0.003);                                                      \
    rp_assert_near (colour_.blue, b, 0.003);                                                       \
    rp_assert_near (colour_.alpha, a, 0.003);                                                      \
  }                                                                                                \
  G_STMT_END

static void
assert_layers (const RpDrawList *list, const char *expected)
{
  g_autoptr (GString) kinds = g_string_new (NULL);

  for (guint i = 0; i < list->layers->len; i++)
    g_string_append_c (kinds, "VGFSXHTMP"[g_array_index (list->layers, RpLayer, i).kind]);
  g_assert_cmpstr (kinds->str, ==, expected);
}

static const RpShownTile *
find_tile (const RpDrawList *list, guint floor)
{
  for (guint i = 0; i < list->tiles->len; i++)
    if (fabs (tile (list, i)->matrix.x0 - WIDTH / 2.0 - 150 * floor) < 1)
      return tile (list, i);

  g_assert_not_reached ();
}

static void
test_order (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'bgImage': 'a.png'",
    PICTURE ("'depth': -5, 'position': [5, 0]") PICTURE ("'depth': 0, 'position': [2, 0]")
      PICTURE ("'depth': 7, 'position': [1, 0]") PICTURE ("'depth': 0, 'position': [3, 0]")
        PICTURE ("'depth': -1, 'position': [4, 0]") PICTURE ("'visible': false")
          PICTURE ("'opacity': 0") PICTURE ("'scale': [0, 100]") PICTURE ("'active': false")
            EVENT (1, "Flash", "'plane': 'Background', 'endOpacity': 50")
              EVENT (1, "Flash", "'plane': 'Foreground', 'endOpacity': 50"));

  assert_layers (at (list, FLOOR (2)), "SFSTMPSF");
  g_assert_cmpuint (list->sprites->len, ==, 6);
  for (guint i = 1; i <= 5; i++)
    assert_maps (sprite (list, i)->matrix, 0, 0, 150 * i, 0);
  g_assert_true (list->scene->has_visuals);
}

static void
test_parts_can_be_hidden (void)
{
  g_autoptr (RpDrawList) whole = make_list (
    "'bgImage': 'a.png', 'backgroundColor': 'ff0000', 'trackTexture': 'a.png'",
    PICTURE ("") EVENT (1, "Flash", "'endOpacity': 50") EVENT (1, "SetFilter", "'filter': 'Glitch'")
      EVENT (1, "SetFilter", "'filter': 'Sepia'") EVENT (1, "ShakeScreen", "'duration': 8"));
  g_autoptr (RpDrawList) calm = load_list (RP_SCENE_FLASHES | RP_SCENE_SHAKES);
  g_autoptr (RpDrawList) bare =
    load_list (RP_SCENE_BACKGROUND | RP_SCENE_DECORATIONS | RP_SCENE_FILTERS);

  assert_layers (at (whole, FLOOR (2.1)), "SFTMPS");
  g_assert_cmpuint (whole->passes->len, ==, 2);
  g_assert_cmpfloat (whole->view.centre.x, !=, 0);

  assert_layers (at (calm, FLOOR (2.1)), "STMPS");
  g_assert_cmpuint (calm->passes->len, ==, 1);
  g_assert_cmpfloat (calm->view.centre.x, ==, 0);

  assert_layers (at (bare, FLOOR (2.1)), "FTMP");
  assert_colour (bare->background, 1, 0, 0, 1);
  g_assert_false (bare->scene->has_visuals);
}

static void
test_backgrounds (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'bgImage': 'a.png', 'bgImageColor': 'ff000080', 'zoom': 200, 'position': [4, 0], 'showDefaultBGIfNoImage': true",
    EVENT (
      1, "CustomBackground",
      "'bgImage': 'art/b.PNG', 'bgDisplayMode': 'Unscaled', 'unscaledSize': 300, 'parallax': [50, 100]")
      EVENT (2, "CustomBackground",
             "'bgImage': 'gone.png', 'color': '00ff00', 'bgDisplayMode': 'Tiled'")
        EVENT (
          3, "CustomBackground",
          "'bgImage': 'a.png', 'bgDisplayMode': 'Tiled', 'unscaledSize': 300, 'parallax': [100, 100]")
          EVENT (4, "CustomBackground", "'bgImage': ''"));

  assert_maps (sprite (at (list, 0), 0)->matrix, 0.5, 0.5, WIDTH / 2.0, HEIGHT / 2.0);
  assert_colour (sprite (list, 0)->colour, 1, 0, 0, 0.5);

  /* Its centre is at half of the camera's 4 tiles, and at this zoom a tile has 75 pixels. */
  assert_maps (sprite (at (list, FLOOR (2)), 0)->matrix, 100, 0, -150 + 150, 0);
  g_assert_true (
    g_str_has_suffix (list->scene->pictures->pdata[sprite (list, 0)->picture], "B.png"));
  g_assert_cmpint (sprite (list, 0)->shape, ==, RP_SPRITE_PIXELS);
  assert_colour (list->background, 0, 1, 0, 1);
  rp_assert_contains (list->scene->notes[0], "gone.png");

  assert_maps (sprite (at (list, FLOOR (3)), 0)->matrix, 100, 0, 50, 0);
  g_assert_cmpint (sprite (list, 0)->shape, ==, RP_SPRITE_ENDLESS);

  assert_layers (at (list, FLOOR (4)), "GSTMP");
  assert_maps (list->grid.matrix, 1, 0, 90 * cos (29 * G_PI / 180), 90 * sin (29 * G_PI / 180));
}

static void
test_missing_background (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("'bgImage': 'gone.png', 'backgroundColor': 'ffffff', 'bgImageColor': 'ffffff80'",
               EVENT (1, "HallOfMirrors", "'enabled': true"));

  assert_layers (at (list, 0), "GTMP");
  assert_colour (list->grid.colour, 0, 0, 0, 0.06);
  assert_maps (sprite (at (list, FLOOR (1)), 0)->matrix, 0.5, -0.5, WIDTH / 2.0, HEIGHT / 2.0);
  assert_colour (sprite (list, 0)->colour, 1, 1, 1, 0.5);
}

static void
test_video (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("'bgVideo': 'a.png', 'vidOffset': 250, 'loopVideo': true", "");

  /* Floor 1 is at the song's offset. */
  assert_layers (at (list, FLOOR (1)), "VTMP");
  rp_assert_near (list->video_time, 0.25, 1e-9);
  g_assert_true (list->scene->video_loops);
  assert_layers (at (list, FLOOR (1) - 0.3), "TMP");
}

static void
test_placing (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'position': [2, 0]",
    EVENT (
      3, "AddDecoration",
      "'decorationImage': 'a.png', 'position': [0, 1], 'pivotOffset': [1, 0], 'rotation': 90, 'scale': [200, -100]")
      PICTURE ("'relativeTo': 'Global', 'parallax': [50, 0], 'parallaxOffset': [0, 1]") PICTURE (
        "'relativeTo': 'Camera', 'position': [10, -5], 'parallax': [50, 50], 'lockScale': true, 'lockRotation': true")
        PICTURE ("'relativeTo': 'CameraAspect', 'position': [10, 0]") PICTURE (
          "'relativeTo': 'BluePlanet', 'position': [0, 1]") PICTURE ("'stickToFloor': true")
          EVENT (
            1, "MoveTrack",
            "'startTile': [0, 'Start'], 'endTile': [0, 'Start'], 'positionOffset': [0, -2], 'opacity': 50")
            EVENT (4, "MoveCamera", "'zoom': 200, 'rotation': 90"));

  at (list, FLOOR (1.5));
  assert_maps (sprite (list, 0)->matrix, 0, 0, 150, 450);
  assert_maps (sprite (list, 0)->matrix, 10, 10, 160, 470);
  assert_maps (sprite (list, 1)->matrix, 0, 0, -150, 150);
  assert_maps (sprite (list, 2)->matrix, 10, 0, 1010, -250);
  assert_maps (sprite (list, 3)->matrix, 0, 0, 500, 0);
  assert_maps (sprite (list, 4)->matrix, 0, 0, -150, 150);
  assert_maps (sprite (list, 5)->matrix, 0, 0, -300, -300);
  rp_assert_near (sprite (list, 5)->colour.alpha, 0.5, 1e-6);

  /* The picture has turned clockwise. */
  at (list, FLOOR (4));
  assert_maps (sprite (list, 2)->matrix, 10, 0, 1010, -250);
  assert_maps (sprite (list, 3)->matrix, 10, 0, 500, -5);
}

static void
test_old_decorations (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("'position': [2, 0]",
               EVENT (0, "AddDecoration", "'decText': 'A.PNG', 'depth': 50, 'scale': 200")
                 EVENT (0, "AddDecoration", "'decorationImage': 'a.png', 'depth': 1"));

  assert_maps (sprite (at (list, 0), 0)->matrix, 10, 10, -150 + 20, 20);
  assert_colour (sprite (list, 0)->colour, 1, 1, 1, 1);
  assert_maps (sprite (list, 1)->matrix, 0, 0, -300, 0);
  g_assert_cmpuint (list->scene->pictures->len, ==, 1);
}

static void
test_moving (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    PICTURE ("'tag': 'a b', 'position': [1, 0]") PICTURE ("")
      PICTURE ("'tag': 'c', 'relativeTo': 'CameraAspect'") EVENT (
        1, "MoveDecorations",
        "'tag': 'a', 'duration': 4, 'positionOffset': [2, 2], 'color': '000000'")
        EVENT (
          2, "MoveDecorations",
          "'tag': 'b a', 'duration': 2, 'positionOffset': [null, -1], 'relativeTo': 'LastPosition'")
          EVENT (2, "MoveDecorations",
                 "'tag': '', 'duration': 2, 'opacity': 0, 'decorationImage': 'art/b.png'")
            EVENT (2, "MoveDecorations", "'tag': 'c', 'positionOffset': [2, 0]")
              EVENT (6, "MoveDecorations", "'tag': 'c', 'duration': 8, 'depth': 3"));

  at (list, FLOOR (3));
  assert_maps (sprite (list, 0)->matrix, 0, 0, 300, 225);
  assert_colour (sprite (list, 0)->colour, 0.5, 0.5, 0.5, 1);
  rp_assert_near (sprite (list, 1)->colour.alpha, 0.5, 1e-6);
  g_assert_cmpuint (sprite (list, 1)->picture, !=, sprite (list, 0)->picture);
  assert_maps (sprite (list, 2)->matrix, 0, 0, 150, 0);
  assert_layers (at (list, FLOOR (6)), "STMPS");
}

static void
test_out_of_view (void)
{
  g_autoptr (RpDrawList) list = make_list ("", PICTURE ("'position': [8, 0]"));

  list->picture_sizes[0] = (RpVector){ 402, 10 };
  g_assert_cmpuint (at (list, 0)->sprites->len, ==, 1);
  list->picture_sizes[0] = (RpVector){ 398, 10 };
  g_assert_cmpuint (at (list, 0)->sprites->len, ==, 0);
}

static void
test_masks (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    PICTURE ("'maskingType': 'Mask', 'maskingTarget': 'x', 'opacity': 50") PICTURE (
      "'maskingType': 'Mask', 'useMaskingDepth': true, 'maskingFrontDepth': 2, 'maskingBackDepth': 4, 'opacity': 0")
      PICTURE (
        "'maskingType': 'VisibleInsideMask', 'depth': 4, 'tag': 'w x', 'blendMode': 'LinearDodge'")
        PICTURE ("'maskingType': 'VisibleOutsideMask', 'depth': 3")
          PICTURE ("'maskingType': 'VisibleOutsideMask', 'depth': 1")
            PICTURE ("'maskingType': 'VisibleInsideMask', 'depth': 0"));

  g_assert_cmpuint (at (list, 0)->sprites->len, ==, 3);
  g_assert_cmpint (sprite (list, 0)->blend, ==, RP_BLEND_ADD);
  g_assert_cmpuint (sprite (list, 0)->n_masks, ==, 2);
  g_assert_false (mask (list, sprite (list, 0)->first_mask)->is_hard);
  rp_assert_near (mask (list, sprite (list, 0)->first_mask)->colour.alpha, 0.5, 1e-6);
  g_assert_cmpuint (sprite (list, 1)->n_masks, ==, 1);
  g_assert_true (mask (list, sprite (list, 1)->first_mask)->is_hard);
  g_assert_cmpint (sprite (list, 2)->masking, ==, RP_MASKING_NONE);
}

static void
assert_text (const RpText *shown, const char *plain, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *parsed = NULL;

  pango_parse_markup (shown->markup, -1, 0, NULL, &parsed, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (parsed, ==, plain);
  rp_assert_contains (shown->markup, part);
}

static void
test_text (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'congratsText': '<b>Well done</b>'",
    EVENT (0, "AddText", "'decText': 'R&D <span>', 'font': 'Georgia', 'tag': 't'") EVENT (
      1, "SetText",
      "'tag': 't', 'decText': '<b>a<color=#ff000080>b</b><size=50>c</i><color=nonsense>d<bold>'")
      EVENT (2, "SetText", "'tag': 't', 'decText': ''")
        EVENT (2, "SetDefaultText",
               "'duration': 2, 'defaultTextColor': '000000', 'levelTitleText': 'New'"));

  assert_text (text (at (list, 0), 0), "R&D <span>", "Georgia");
  assert_maps (text (list, 0)->matrix, 1, 0, 100, 0);
  g_assert_cmpstr (list->words.congratulations, ==, "Well done");
  g_assert_null (list->words.title);

  assert_text (text (at (list, FLOOR (1)), 0), "abcd<bold>",
               "<span size='50%' color='#ffff00000000' alpha='32896'>c</span>");
  g_assert_cmpuint (at (list, FLOOR (3))->texts->len, ==, 0);
  g_assert_cmpstr (list->words.title, ==, "New");
  assert_colour (list->words.colour, 0.5, 0.5, 0.5, 1);
}

static void
test_objects (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EVENT (0, "AddObject",
           "'objectType': 'Floor', 'depth': 1, 'trackAngle': 90, 'trackIcon': 'Swirl', 'tag': 'o'")
      EVENT (
        0, "AddObject",
        "'objectType': 'Planet', 'planetColorType': 'Custom', 'planetColor': '00ff00', 'position': [0, 1], 'scale': [200, 200]")
        EVENT (0, "AddObject", "'objectType': 'PlayerBubble'") EVENT (
          1, "SetObject", "'tag': 'o', 'duration': 2, 'trackAngle': 270, 'trackOpacity': 0"));

  rp_assert_near (tile (at (list, 0), 0)->out, 90, 0);
  g_assert_cmpint (tile (list, 0)->icon, ==, RP_ICON_SWIRL);
  assert_colour (planet (list, 2)->body, 0, 1, 0, 1);
  rp_assert_near (planet (list, 2)->radius, 2 * planet (list, 0)->radius, 1e-6);
  rp_assert_near (tile (at (list, FLOOR (2)), 0)->out, 0, 1e-6);
  rp_assert_near (tile (list, 0)->colour.alpha, 0.5, 1e-6);
  rp_assert_contains (list->scene->notes[0], "PlayerBubble");
}

static void
test_particles_live (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EMITTER (
      "'emissionRate': [1, 1], 'playDuration': 2.5, 'particleLifetime': [2, 2], 'velocity': [[1, 0], [1, 0]], 'particleSize': [50, 50], 'sizeOverLifetime': [100, 300], 'color': {'mode': 'Color', 'color1': 'ff0000'}, "
      "'colorOverLifetime': {'mode': 'Gradient', 'gradient1': {'colorKeys': [{'time': 0, 'color': 'ffffff'}], 'alphaKeys': [{'time': 0, 'alpha': 1}, {'time': 1, 'alpha': 0}]}}"));

  g_assert_cmpuint (at (list, 0.9)->sprites->len, ==, 0);
  g_assert_cmpuint (at (list, 2.5)->sprites->len, ==, 2);
  assert_maps (sprite (list, 0)->matrix, 0, 1, 75, 75);
  assert_maps (sprite (list, 1)->matrix, 0, 1, 225, 125);
  assert_colour (sprite (list, 1)->colour, 1, 0, 0, 0.25);
  g_assert_cmpuint (at (list, 3.5)->sprites->len, ==, 1);
  g_assert_cmpuint (at (list, 4.5)->sprites->len, ==, 0);
}

static void
test_particles_obey (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EMITTER (
      "'autoPlay': false, 'loop': true, 'emissionRate': 10, 'maxParticles': 30, 'particleLifetime': [99, 99], 'simulationSpace': 'World'")
      EVENT (1, "EmitParticle", "'tag': 'p', 'count': 3")
        EVENT (2, "MoveDecorations", "'tag': 'p', 'positionOffset': [1, 0]")
          EVENT (3, "SetParticle", "'tag': 'p', 'targetMode': 'Start', 'simulationSpeed': 200")
            EVENT (4, "SetParticle", "'tag': 'p', 'targetMode': 'Stop'")
              EVENT (6, "SetParticle", "'tag': 'p', 'targetMode': 'Clear'")
                EVENT (7, "SetParticle", "'tag': 'p', 'targetMode': 'Start'"));

  g_assert_cmpuint (at (list, FLOOR (0.9))->sprites->len, ==, 0);
  g_assert_cmpuint (at (list, FLOOR (5))->sprites->len, ==, 13);
  assert_maps (sprite (list, 0)->matrix, 0, 0, 150, 0);
  assert_maps (sprite (list, 12)->matrix, 0, 0, 0, 0);
  g_assert_cmpuint (at (list, FLOOR (6.5))->sprites->len, ==, 0);
  g_assert_cmpuint (at (list, FLOOR (19))->sprites->len, ==, 30);
}

static void
test_particles_spread (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EMITTER (
      "'scale': [100, 100], 'shapeType': 'Circle', 'shapeRadius': 2, 'arc': 90, 'emissionRate': 400, 'randomTextureTiling': [2, 1]"));
  guint n_near = 0, n_left = 0;

  g_assert_cmpuint (at (list, 1)->sprites->len, ==, 400);
  for (guint i = 0; i < 400; i++)
    {
      double x = sprite (list, i)->matrix.x0 - WIDTH / 2.0,
             y = HEIGHT / 2.0 - sprite (list, i)->matrix.y0;

      g_assert_true (x >= 0 && y >= 0 && hypot (x, y) <= 300);
      n_near += hypot (x, y) < 150;
      n_left += sprite (list, i)->right == 0.5;
    }

  rp_assert_near (n_near, 100, 30);
  rp_assert_near (n_left, 200, 35);
}

static void
test_flashes (void)
{
  const char *actions = EVENT (
    1, "Flash",
    "'plane': 'Foreground', 'duration': 2, 'startColor': 'ff000000', 'endColor': '0000ff', 'startOpacity': 100, 'endOpacity': 20")
    EVENT (5, "Flash", "'plane': 'Background', 'duration': 2");
  g_autoptr (RpDrawList) list = make_list ("", actions);
  g_autoptr (RpDrawList) old = make_list ("'legacyFlash': true", actions);

  assert_colour (at (list, FLOOR (2))->flashes[1], 0.5, 0, 0.5, 0.6);
  assert_colour (at (list, FLOOR (6))->flashes[1], 0, 0, 1, 0.2);
  assert_layers (list, "FTMPF");
  assert_layers (at (old, FLOOR (6)), "FTMP");
}

static void
test_filters (void)
{
  const char *actions = EVENT (
    1, "SetFilter", "'filter': 'Aberration', 'enabled': true, 'intensity': 100, 'duration': 2")
    EVENT (1, "SetFilter", "'filter': 'Grayscale', 'enabled': 'Enabled', 'intensity': 80")
      EVENT (3, "SetFilter", "'filter': 'Grayscale', 'enabled': false, 'intensity': 80") EVENT (
        4, "SetFilter",
        "'filter': 'Grayscale', 'enabled': true, 'intensity': 40, 'duration': 2, 'disableOthers': true")
        EVENT (7, "SetFilter", "'filter': 'Grayscale', 'enabled': true, 'intensity': 0");
  g_autoptr (RpDrawList) list = make_list ("", actions);
  g_autoptr (RpDrawList) old = make_list ("'legacyTween': true", actions);

  g_assert_cmpint (pass (at (list, FLOOR (2)), 0)->filter, ==, RP_FILTER_GRAYSCALE);
  rp_assert_near (pass (list, 1)->intensity, 0.75, 1e-6);
  rp_assert_near (pass (list, 1)->age, 0.5, 1e-6);
  g_assert_cmpint (pass (at (list, FLOOR (3)), 0)->filter, ==, RP_FILTER_ABERRATION);
  g_assert_cmpuint (at (list, FLOOR (5))->passes->len, ==, 1);
  rp_assert_near (pass (list, 0)->intensity, 0.2, 1e-6);
  rp_assert_near (pass (at (old, FLOOR (5)), 0)->intensity, 0.6, 1e-6);
  g_assert_cmpuint (at (list, FLOOR (7))->passes->len, ==, 0);
}

static void
test_advanced_filters (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EVENT (1, "SetFilterAdvanced",
           "'filter': 'CameraFilterPack_Blur_Blurry', 'filterProperties': {'filter_Amount': 300}")
      EVENT (
        2, "SetFilterAdvanced",
        "'filter': 'CameraFilterPack_Blur_Blurry', 'filterProperties': '\\'filter_Amount\\': 100'")
        EVENT (3, "SetFilterAdvanced", "'filter': 'CameraFilterPack_FX_Drunk'") EVENT (
          4, "SetFilterAdvanced", "'filter': 'CameraFilterPack_FX_Drunk', 'disableOthers': true")
          EVENT (4, "NewerEvent", ""));

  g_assert_cmpint (pass (at (list, FLOOR (1)), 0)->filter, ==, RP_FILTER_BLUR);
  rp_assert_near (pass (list, 0)->intensity, 1.5, 1e-6);
  rp_assert_near (pass (at (list, FLOOR (3)), 0)->intensity, 0.5, 1e-6);
  g_assert_cmpuint (at (list, FLOOR (4))->passes->len, ==, 0);
  g_assert_cmpstr (list->scene->notes[0], ==,
                   "These effects are not drawn: CameraFilterPack_FX_Drunk, NewerEvent.");
}

static void
test_screen (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "",
    EVENT (1, "Bloom",
           "'enabled': true, 'duration': 2, 'threshold': 25, 'intensity': 150, 'color': 'ff0000'")
      EVENT (1, "ScreenTile", "'tile': [3, 1], 'duration': 2")
        EVENT (1, "ScreenScroll", "'scroll': [50, -20]")
          EVENT (3, "ScreenScroll", "'scroll': [10, 0]") EVENT (3, "Bloom", "'enabled': false")
            EVENT (3, "HallOfMirrors", "'enabled': true")
              EVENT (4, "HallOfMirrors", "'enabled': true")
                EVENT (6, "HallOfMirrors", "'enabled': false")
                  EVENT (6, "ScreenScroll", "'scroll': [0, 0]")
                    EVENT (7, "SetFrameRate", "'enabled': true, 'frameRate': 4")
                      EVENT (9, "SetFrameRate", "'enabled': false"));

  rp_assert_near (pass (at (list, FLOOR (2)), 0)->vector.x, 0.5, 1e-6);
  rp_assert_near (pass (list, 0)->intensity, 1, 1e-6);
  assert_colour (pass (list, 0)->colour, 1, 0.5, 0.5, 1);
  rp_assert_near (pass (list, 1)->vector.x, 2, 1e-6);

  rp_assert_near (pass (at (list, FLOOR (5)), 1)->vector.x, 0.6, 1e-6);
  rp_assert_near (pass (list, 1)->vector.y, 0.8, 1e-6);
  rp_assert_near (list->mirrors_since, FLOOR (3), 1e-9);

  rp_assert_near (at (list, FLOOR (7) + 0.6)->time, FLOOR (7) + 0.5, 1e-9);
  g_assert_cmpuint (list->passes->len, ==, 1);
  g_assert_true (isinf (list->mirrors_since));
  rp_assert_near (at (list, FLOOR (9) + 0.1)->time, FLOOR (9) + 0.1, 0);
}

static void
test_shake_and_pulse (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'pulseOnFloor': true",
    EVENT (1, "ShakeScreen", "'duration': 4, 'strength': 150, 'intensity': 50, 'fadeOut': true"));
  RpVector last = { 0, 0 };

  /* It turns ten times a second, at up to a tile from the middle. */
  for (int turn = 1; turn < 20; turn++)
    {
      RpVector centre = at (list, FLOOR (1) + turn / 10.0)->view.centre;

      rp_assert_near (hypot (centre.x, centre.y), 1 - turn / 20.0, 1e-6);
      g_assert_cmpfloat (centre.x * last.x + centre.y * last.y, <=, 0);
      last = centre;
    }

  rp_assert_near (at (list, FLOOR (5.5))->view.centre.x, 0, 0);
  rp_assert_near (list->tile_size, 150 / (0.98 + 0.02 * 0.25), 0.01);
}

static double
add_lateness (guint floor, guint key, GRand *random)
{
  /* At 120 BPM, 100 ms are 36° and 140 ms are 50°. */
  return floor == 3 ? 100 : floor == 5 ? -100 : floor == 7 || floor == 12 ? 140 : 0;
}

static void
test_events_on_a_judgement (void)
{
  g_autoptr (RpDrawList) flawless = make_list (
    "",
    EVENT (
      2, "SetConditionalEvents",
      "'perfectTag': 'NONE', 'hitTag': 'hit', 'earlyPerfectTag': 'early', 'latePerfectTag': 'NONE', 'barelyTag': 'a b', 'lossTag': 'loss'")
      EVENT (2, "CustomBackground", "'color': 'ff0000', 'eventTag': 'hit'")
        EVENT (2, "CustomBackground", "'color': '00ff00', 'eventTag': 'early'")
          EVENT (2, "CustomBackground", "'color': '0000ff', 'eventTag': 'a b'")
            EVENT (2, "Flash", "'endOpacity': 100, 'eventTag': 'a'")
              EVENT (10, "SetConditionalEvents", "'lossTag': 'loss'")
                EVENT (10, "CustomBackground", "'color': 'ffffff', 'eventTag': 'loss'")
                  EVENT (11, "CustomBackground", "'color': '000000'")
                    EVENT (11, "CustomBackground", "'color': '808080', 'eventTag': 'key'")
                      EVENT (11, "CustomBackground", "'color': '808080', 'eventTag': 'box'")
                        EVENT (11, "SetInputEvent", "'targetEventTag': 'key'")
                          PICTURE ("'hitbox': 'Event', 'hitboxEventTag': 'box'"));
  const char *path = rp_test_home ("chart/level.adofai");
  g_autoptr (RpDrawList) list = NULL;

  rp_test_simulate (
    flawless->scene->chart,
    (RpSimulatedPlayer){ .level_path = path, .stop_floor = 15, .add_ms = add_lateness },
    rp_test_home ("run.psprp"));
  list = load_list (0);

  assert_colour (at (flawless, FLOOR (9))->background, 0, 0, 0, 1);
  rp_assert_near (flawless->flashes[0].alpha, 1, 0);
  assert_colour (at (list, FLOOR (4) + 0.09)->background, 0, 0, 0, 1);
  assert_colour (at (list, FLOOR (4) + 0.11)->background, 1, 0, 0, 1);
  assert_colour (at (list, FLOOR (7))->background, 0, 1, 0, 1);
  assert_colour (at (list, FLOOR (9))->background, 0, 0, 1, 1);
  assert_colour (at (list, FLOOR (15))->background, 0, 0, 0, 1);
  assert_colour (at (list, FLOOR (19))->background, 1, 1, 1, 1);
}

static void
test_repeats_by_floor (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'trackColor': '000000'",
    EVENT (1, "RecolorTrack", "'trackColor': 'ffffff', 'duration': 2, 'eventTag': 'r'") EVENT (
      1, "RepeatEvents",
      "'tag': 'r', 'repeatType': 'Floor', 'floorCount': 2, 'gapLength': 1, 'executeOnCurrentFloor': true"));

  at (list, FLOOR (6));
  for (guint floor = 0; floor < 7; floor++)
    rp_assert_near (find_tile (list, floor)->colour.red, floor == 5 ? 0.5 : floor % 2, 1e-6);
}

static void
test_tiles_and_planets (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'trackGlowIntensity': 50, 'trackTexture': 'a.png', 'trackTextureScale': 3",
    EVENT (1, "SetFloorIcon", "'icon': 'HoldArrowLong'") EVENT (3, "Twirl", "") EVENT (
      4, "Twirl", "") EVENT (4, "Hide", "'hideTileIcon': true, 'hideJudgment': true")
      EVENT (5, "TileDimensions", "'length': 50, 'width': 200") EVENT (
        1, "RecolorTrack",
        "'startTile': [5, 'Start'], 'endTile': [6, 'Start'], 'trackColorType': 'Stripes', 'trackColor': 'ff0000'")
        EVENT (1, "ScalePlanets", "'targetPlanet': 'IcePlanet', 'scale': 300, 'duration': 2"));

  at (list, FLOOR (2));
  g_assert_cmpint (find_tile (list, 1)->icon, ==, RP_ICON_HOLD);
  g_assert_cmpint (find_tile (list, 2)->icon, ==, RP_ICON_NONE);
  g_assert_cmpint (find_tile (list, 3)->icon, ==, RP_ICON_SWIRL);
  g_assert_cmpint (find_tile (list, 4)->icon, ==, RP_ICON_NONE);
  g_assert_false (rp_scene_hides_judgement (list->scene, 3));
  g_assert_true (rp_scene_hides_judgement (list->scene, 9));
  rp_assert_near (find_tile (list, 4)->length, 1, 0);
  rp_assert_near (find_tile (list, 6)->width, 2, 1e-6);
  rp_assert_near (find_tile (list, 1)->glow.alpha, 0.4, 1e-6);
  rp_assert_near (find_tile (list, 3)->glow.alpha, 0, 0);
  assert_colour (find_tile (list, 5)->colour, 1, 0, 0, 1);
  assert_colour (find_tile (list, 6)->colour, 1, 1, 1, 1);
  g_assert_cmpuint (find_tile (list, 6)->texture, ==, 0);
  rp_assert_near (find_tile (list, 6)->texture_size, 2, 1e-6);
  rp_assert_near (planet (list, 1)->radius, 2 * planet (list, 0)->radius, 1e-6);
}

static void
test_eased_sweep (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("", EVENT (2, "SetPlanetRotation",
                          "'ease': 'InQuad', 'easeParts': 2, 'easePartBehavior': 'Mirror'")
                     EVENT (4, "SetPlanetRotation",
                            "'ease': 'InQuad', 'easeParts': 2, 'easePartBehavior': 'Repeat'"));
  const double floors[] = { 2.25, 2.75, 4.75 }, degrees[] = { 22.5, 157.5, 112.5 };

  for (guint i = 0; i < G_N_ELEMENTS (floors); i++)
    rp_assert_near (planet (at (list, FLOOR (floors[i])), RP_PLANET_ICE)->points[0].x,
                    WIDTH / 2.0 + 150 * (floor (floors[i]) - cos (degrees[i] * G_PI / 180)), 0.01);
}

static void
test_files (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("", EVENT (0, "AddDecoration", "'decorationImage': 'Art'")
                     EVENT (0, "AddDecoration", "'decorationImage': 'no.png'")
                       EVENT (0, "AddDecoration", "'decorationImage': 'no.png'")
                         PICTURE ("'decorationImage': 'ART\\\\b.png', 'rotation': 'askew'"));

  g_assert_cmpuint (at (list, 0)->sprites->len, ==, 1);
  g_assert_cmpstr (list->scene->notes[0], ==, "These effects are not drawn: rotation.");
  g_assert_cmpstr (list->scene->notes[1], ==,
                   "2 pictures or videos of the level are missing, such as Art, no.png.");
}

static void
test_limit (void)
{
  g_autoptr (GString) actions =
    g_string_new (EVENT (1, "MoveDecorations", "'tag': 'all', 'eventTag': 'r', 'opacity': 0")
                    EVENT (1, "RepeatEvents", "'tag': 'r', 'repetitions': 20000, 'interval': 0"));
  g_autoptr (RpDrawList) list = NULL;

  for (guint i = 0; i < 501; i++)
    g_string_append_printf (actions, PICTURE ("'tag': 'all %u'"), i);
  list = make_list ("", actions->str);

  rp_assert_contains (list->scene->notes[0], "limit of 10 million");
  assert_layers (at (list, 0), "TMP");
}

static void
test_only_a_levels_files (void)
{
  g_autoptr (RpDrawList) list = NULL;

  rp_test_write_text (rp_test_home ("own/photo.png"), "");
  rp_test_write_text (rp_test_home ("own/film.mp4"), "");
  rp_test_write_text (rp_test_home ("source/lent.webp"), "");
  rp_test_write_text (rp_test_home ("source/level.adofai"), "{\"bgImage\": \"lent.webp\"}");
  rp_test_write_text (rp_test_home ("chart/a.png"), "");
  /* Where no link can be made, the file is just missing. */
  rp_file_make_symbolic_link (rp_test_home ("chart/link.png"), rp_test_home ("own/photo.png"),
                              NULL);
  list = make_list (
    "'bgImage': '../own/photo.png', 'bgVideo': '../own/film.mp4', 'trackTexture': 'link.png'",
    EVENT (0, "AddDecoration", "'decorationImage': '../source/lent.webp'"));

  g_assert_null (list->scene->video);
  g_assert_cmpuint (list->scene->pictures->len, ==, 1);
  g_assert_true (g_str_has_suffix (list->scene->pictures->pdata[0], "lent.webp"));
  rp_assert_contains (list->scene->notes[0], "3 pictures or videos of the level are missing");
}

static void
test_notes_are_short (void)
{
  g_autofree char *name = g_strnfill (5000, 'n');
  g_autofree char *settings = g_strdup_printf ("'bgImage': 'C:\\\\Users\\\\%s.png'", name);
  g_autofree char *expected =
    g_strdup_printf ("1 picture or video of the level is missing: %.60s….", name);
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (RpDrawList) list = NULL;

  for (guint i = 1; i <= 25; i++)
    g_string_append_printf (actions, "{'floor': 1, 'eventType': 'New%u'}", i);
  list = make_list (settings, actions->str);

  g_assert_true (g_str_has_suffix (list->scene->notes[0], "New19, New20, …."));
  g_assert_cmpstr (list->scene->notes[1], ==, expected);
}

static void
test_long_file_name (void)
{
  g_autofree char *name = g_strnfill (20001, 'n');
  g_autofree char *settings = g_strdup_printf ("'bgImage': '%s'", name);
  g_autoptr (RpDrawList) list = make_list (settings, "");

  rp_assert_contains (list->scene->notes[0], "limit of 20,000 bytes");
}

/* Each of the effects is compared with the tag, whose first word already fits. */
static void
test_long_tags_count (void)
{
  g_autofree char *spaces = g_strnfill (19000, ' ');
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (RpDrawList) list = NULL;

  g_string_printf (actions, EVENT (1, "RepeatEvents", "'tag': 'r%sz'"), spaces);
  for (guint i = 0; i < 110; i++)
    g_string_append (actions, EVENT (1, "Flash", "'eventTag': 'r'"));
  list = make_list ("", actions->str);

  rp_assert_contains (list->scene->notes[0], "limit of 2 million");
}

static void
test_texts_count (void)
{
  static const char *const fonts[] = { "Default", "Arial",  "ComicSansMS",  "CourierNew",
                                       "Georgia", "Impact", "TimesNewRoman" };
  g_autofree char *words = g_strnfill (19900, 'w');
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (RpDrawList) list = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (fonts); i++)
    g_string_append_printf (actions, EVENT (0, "AddText", "'font': '%s'"), fonts[i]);
  for (guint i = 0; i < 290; i++)
    g_string_append_printf (actions, EVENT (1, "SetText", "'decText': '%u%s'"), i, words);
  list = make_list ("", actions->str);

  rp_assert_contains (list->scene->notes[0], "limit of 10 million");
}

static char *
dup_notes (const RpDrawList *list)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) notes = NULL;

  rp_draw_list_add_notes (list, builder);
  notes = g_strv_builder_end (builder);
  return g_strjoinv ("\n", notes);
}

static void
test_particle_limit_is_named (void)
{
  g_autoptr (RpDrawList) list =
    make_list ("", EMITTER ("'autoPlay': true, 'loop': true, 'emissionRate': [10000, 10000],"
                            " 'particleLifetime': [9, 9], 'maxParticles': 90000"));
  g_autofree char *early = dup_notes (at (list, 1));
  g_autofree char *late = dup_notes (at (list, 3));

  g_assert_cmpstr (early, ==, "");
  rp_assert_contains (late, "Some particles");
}

/* The view reaches 5.9 tiles to the right, and a floor lasts half a second. */
static void
test_lost_planets_are_named (void)
{
  g_autoptr (RpDrawList) outro = make_list ("", "");
  g_autoptr (RpDrawList) lost = NULL, followed = NULL;
  g_autofree char *on_lost = NULL;

  rp_test_write_level ("x60", STILL, "");
  lost = load_list (0);
  followed = load_list (RP_SCENE_CAMERA);
  on_lost = dup_notes (lost);

  rp_assert_contains (on_lost, "From about tile 6 on");
  g_assert_cmpuint (outro->lost_floor, ==, 0);
  g_assert_cmpuint (followed->lost_floor, ==, 0);
}

/* Neighbours have other masks, so each needs a range of 128. */
static void
test_masks_are_bounded (void)
{
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (RpDrawList) list = NULL;

  for (guint i = 0; i < 256; i++)
    g_string_append_printf (actions,
                            PICTURE ("'maskingType': 'Mask', 'maskingTarget': 't%u'")
                              PICTURE ("'maskingType': 'VisibleInsideMask', 'tag': 't%u'"),
                            i % 2, i % 2);
  list = make_list ("", actions->str);

  g_assert_cmpuint (at (list, 0)->masks->len, ==, 16384);
  g_assert_cmpuint (list->sprites->len, ==, 128);
  g_assert_true (list->has_passed_limit);
}

static void
assert_sound (const RpDrawList *list)
{
  for (guint i = 0; i < list->sprites->len + list->tiles->len; i++)
    {
      cairo_matrix_t matrix = i < list->sprites->len ? sprite (list, i)->matrix
                                                     : tile (list, i - list->sprites->len)->matrix;

      g_assert_cmpint (cairo_matrix_invert (&matrix), ==, CAIRO_STATUS_SUCCESS);
    }
}

static void
test_wild_values (void)
{
  g_autoptr (RpDrawList) list = make_list (
    "'bgImage': 'a.png', 'loopBG': true, 'scalingRatio': 1e-30, 'parallax': [1e30, 0]",
    PICTURE ("'tag': 'p', 'scale': 1e300, 'depth': -1e300, 'position': [1e300, 0], 'tile': [0, -1]")
      EMITTER (
        "'emissionRate': 1e30, 'maxParticles': 100, 'simulationSpeed': 1e30, 'loop': true, 'particleLifetime': [0, 1e30], 'randomSeed': -1e30, 'color': {'mode': 'TwoGradients', 'gradient1': {'alphaKeys': [{'time': 9, 'alpha': -4}, 3]}}")
        EMITTER (
          "'emissionRate': 1e-300, 'maxParticles': -1, 'playDuration': 0, 'velocity': [[], 3]")
          EVENT (1, "SetParticle",
                 "'tag': 'p', 'duration': 1e308, 'simulationSpeed': -5, 'angleOffset': -1e308")
            EVENT (2, "ShakeScreen", "'duration': 1e308, 'intensity': 1e30, 'strength': 1e30")
              EVENT (3, "SetFrameRate", "'enabled': true, 'frameRate': 0")
                EVENT (4, "MoveCamera", "'zoom': 0"));

  for (int floor = -4; floor < 8; floor++)
    assert_sound (at (list, FLOOR (floor + 0.3)));
}

static void
append_bytes (GByteArray *bytes, gconstpointer items, guint n_items, gsize size, gsize used)
{
  for (guint i = 0; i < n_items; i++)
    g_byte_array_append (bytes, (const guint8 *) items + i * size, used);
}

/* Of each item, the members before its first padding. */
static GByteArray *
describe (const RpDrawList *list)
{
  GByteArray *bytes = g_byte_array_new ();

  append_bytes (bytes, list->layers->data, list->layers->len, sizeof (RpLayer), sizeof (RpLayer));
  append_bytes (bytes, list->sprites->data, list->sprites->len, sizeof (RpSprite),
                offsetof (RpSprite, masking));
  append_bytes (bytes, list->tiles->data, list->tiles->len, sizeof (RpShownTile),
                offsetof (RpShownTile, icon_spin));
  append_bytes (bytes, list->texts->data, list->texts->len, sizeof (RpText),
                offsetof (RpText, markup));
  append_bytes (bytes, list->planets->data, list->planets->len, sizeof (RpShownPlanet),
                sizeof (RpShownPlanet));
  append_bytes (bytes, list->passes->data, list->passes->len, sizeof (RpPass), sizeof (RpPass));
  return bytes;
}

static void
check_seeking (RpDrawList *played, double time)
{
  g_autoptr (RpDrawList) fresh = rp_draw_list_new (played->scene);
  g_autoptr (GByteArray) jumped_to = describe (at (fresh, time));
  g_autoptr (GByteArray) played_to = NULL;

  for (int frame = 3; frame > 0; frame--)
    assert_sound (at (played, time - frame / 30.0));
  played_to = describe (at (played, time));
  g_assert_cmpmem (played_to->data, played_to->len, jumped_to->data, jumped_to->len);
}

static gboolean
has_planets (RpDrawList *list, double time, int width, int height)
{
  rp_draw_list_fill (list, time, width, height);
  for (guint i = 0; i < list->planets->len; i++)
    if (!(fabs (planet (list, i)->points[0].x - width / 2.0) <= width / 2.0
          && fabs (planet (list, i)->points[0].y - height / 2.0) <= height / 2.0))
      return FALSE;

  return TRUE;
}

static void
test_narrow_pictures (void)
{
  g_autoptr (RpDrawList) list = make_list ("'position': [5, 0], 'rotation': 10", "");

  for (int step = 4; step < 36; step++)
    {
      double time = FLOOR (step / 4.0), before;

      g_assert_true (has_planets (list, time, 1920, 1080));
      g_assert_true (has_planets (list, time, 1080, 1080));
      g_assert_true (has_planets (list, time, 100, 1000));
      g_assert_true (has_planets (list, time - 0.002, 1080, 1920));
      before = list->view.centre.x;
      g_assert_true (has_planets (list, time + 0.002, 1080, 1920));
      rp_assert_near (list->view.centre.x, before, 0.05);
    }
}

/* The longest time in which the planets land only on floors that cannot be seen, or out of view. */
static double
find_longest_void (const RpScene *scene, gboolean has_camera_work)
{
  const RpPlanets *planets = scene->planets;
  double longest = 0, since = planets->times[1];

  for (guint i = 1; i < planets->n_landings; i++)
    {
      RpTile shown = rp_track_get_tile (scene->track, planets->floors[i], planets->times[i] - 1e-3);
      RpView view = rp_camera_get_view (scene->camera, planets->times[i]);

      if (shown.opacity > 0.05 && fabs (shown.scale.x * shown.scale.y) > 0.01
          && (!has_camera_work
              || hypot (shown.centre.x - view.centre.x, shown.centre.y - view.centre.y)
                   < view.height))
        since = planets->times[MIN (i + 1, planets->n_landings - 1)];
      longest = fmax (longest, planets->times[i] - since);
    }

  return longest;
}

static void
check_chart (const char *path, double longest_void, gboolean has_camera_work)
{
  g_autoptr (RpChart) chart = rp_chart_load (path, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .no_fail = TRUE });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, path, RP_SCENE_SHAKES | RP_SCENE_CARDS);
  g_autoptr (RpDrawList) list = rp_draw_list_new (scene);

  g_assert_true (scene->has_effects);
  g_assert_cmpfloat (find_longest_void (scene, has_camera_work), <, longest_void);

  for (guint i = 0; i < 20; i++)
    {
      double time = series->times[series->n_points * (i * 7 % 20) / 20] + 0.01 * i;

      if (i < 4)
        check_seeking (list, time);
      g_assert_true (!has_planets (list, time, 1920, 1080) || has_planets (list, time, 1080, 1920));
    }
}

static void
test_chart (gconstpointer expected_path)
{
  g_autofree char *stem =
    g_strndup (expected_path, strlen (expected_path) - strlen (".expected.json"));
  g_autofree char *path = g_strconcat (stem, ".adofai", NULL);

  /* The sheets only list every event, and leave the camera behind at the origin. */
  check_chart (path, 1, strstr (path, "sheet-r") == NULL);
}

static void
test_levels (void)
{
  static const struct
  {
    const char *path;
    double longest_void;
    gboolean has_camera_work;
  } levels[] = {
    { "levels/flower-rocket/Flower_Rocket.adofai", 1, TRUE },
    { "levels/future-downloader/future_downloader.adofai", 1, TRUE },
    /* It is unfinished: it hides floors 273 to 375 for good, and leaves the camera on floor 251. */
    { "levels/super-gamer-girl-3d/meganeko - Super Gamer Girl 3D.adofai", 14, FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (levels) && rp_test_shared (levels[i].path) != NULL; i++)
    check_chart (rp_test_shared (levels[i].path), levels[i].longest_void,
                 levels[i].has_camera_work);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/draw-list/order", test_order);
  g_test_add_func ("/draw-list/parts-can-be-hidden", test_parts_can_be_hidden);
  g_test_add_func ("/draw-list/backgrounds", test_backgrounds);
  g_test_add_func ("/draw-list/missing-background", test_missing_background);
  g_test_add_func ("/draw-list/video", test_video);
  g_test_add_func ("/draw-list/placing", test_placing);
  g_test_add_func ("/draw-list/old-decorations", test_old_decorations);
  g_test_add_func ("/draw-list/moving", test_moving);
  g_test_add_func ("/draw-list/out-of-view", test_out_of_view);
  g_test_add_func ("/draw-list/masks", test_masks);
  g_test_add_func ("/draw-list/text", test_text);
  g_test_add_func ("/draw-list/objects", test_objects);
  g_test_add_func ("/draw-list/particles-live", test_particles_live);
  g_test_add_func ("/draw-list/particles-obey", test_particles_obey);
  g_test_add_func ("/draw-list/particles-spread", test_particles_spread);
  g_test_add_func ("/draw-list/flashes", test_flashes);
  g_test_add_func ("/draw-list/filters", test_filters);
  g_test_add_func ("/draw-list/advanced-filters", test_advanced_filters);
  g_test_add_func ("/draw-list/screen", test_screen);
  g_test_add_func ("/draw-list/shake-and-pulse", test_shake_and_pulse);
  g_test_add_func ("/draw-list/events-on-a-judgement", test_events_on_a_judgement);
  g_test_add_func ("/draw-list/repeats-by-floor", test_repeats_by_floor);
  g_test_add_func ("/draw-list/tiles-and-planets", test_tiles_and_planets);
  g_test_add_func ("/draw-list/eased-sweep", test_eased_sweep);
  g_test_add_func ("/draw-list/files", test_files);
  g_test_add_func ("/draw-list/limit", test_limit);
  g_test_add_func ("/draw-list/only-a-levels-files", test_only_a_levels_files);
  g_test_add_func ("/draw-list/particle-limit-is-named", test_particle_limit_is_named);
  g_test_add_func ("/draw-list/lost-planets-are-named", test_lost_planets_are_named);
  g_test_add_func ("/draw-list/notes-are-short", test_notes_are_short);
  g_test_add_func ("/draw-list/long-file-name", test_long_file_name);
  g_test_add_func ("/draw-list/long-tags-count", test_long_tags_count);
  g_test_add_func ("/draw-list/texts-count", test_texts_count);
  g_test_add_func ("/draw-list/masks-are-bounded", test_masks_are_bounded);
  g_test_add_func ("/draw-list/wild-values", test_wild_values);
  g_test_add_func ("/draw-list/narrow-pictures", test_narrow_pictures);
  g_test_add_func ("/draw-list/levels", test_levels);

  rp_test_add_fixtures ("/draw-list/chart", "charts", test_chart);

  return g_test_run ();
}
