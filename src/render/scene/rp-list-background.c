#include "render/scene/rp-draw-list-private.h"

#define UNITS_IN_PATTERN 10
#define GRID_TILT 29
#define GRID_PERIOD 0.09 /* of the view's height */
#define GRID_SIDE 0.3    /* of the period */
#define GRID_ALPHA_ON_WHITE 0.1
#define STAND_IN_ALPHA 0.06
#define SHAPE_ALPHA 0.09
#define MAX_REPEATS 1000

/* Our own stand-ins for the game's bars and blocks, in its units. */
static const struct
{
  RpVector centre;
  RpVector size;
  guint32 colour;
} shapes[] = {
  { { -7.5, 3.2 }, { 9, 0.9 }, 0x5a6cffff },   { { -4, -3.6 }, { 2, 2 }, 0xff5a8cff },
  { { -0.5, 4.4 }, { 1.3, 1.3 }, 0x4ad0ffff }, { { 3.5, -3.8 }, { 11, 0.6 }, 0x8c6cffff },
  { { 6.5, 3 }, { 2.6, 2.6 }, 0x5a6cffff },    { { 11, -1 }, { 7, 1.2 }, 0x4ad0ffff },
  { { 15, 4 }, { 10, 0.5 }, 0xff5a8cff },      { { 19, -3.4 }, { 1.8, 1.8 }, 0x8c6cffff },
  { { 24, 1.5 }, { 8, 1 }, 0x5a6cffff },
};

static double
get_lightness (RpColour colour)
{
  return (colour.red + colour.green + colour.blue) / 3;
}

static void
add_grid (RpDrawList *self, RpColour colour)
{
  RpView still = { { 0, 0 }, self->view.rotation, 1 };

  self->grid.matrix = rp_matrix_place (rp_draw_list_look_through (self, still), still.centre,
                                       GRID_TILT, (RpVector){ GRID_PERIOD, GRID_PERIOD });
  self->grid.side = GRID_SIDE;
  self->grid.colour = colour;
  if (colour.alpha > RP_LEAST_ALPHA)
    rp_draw_list_add (self, RP_LAYER_GRID, NULL);
}

static void
add_rectangle (RpDrawList *self, cairo_matrix_t matrix, RpColour colour)
{
  rp_draw_list_add_sprite (self, &(RpSprite){ .matrix = matrix,
                                              .colour = colour,
                                              .picture = RP_NO_PICTURE,
                                              .right = 1,
                                              .top = 1,
                                              .shape = RP_SPRITE_SQUARE });
}

/* The author never saw the default pattern here, so it may not suit the colour. And the picture
 * would have covered what a hall of mirrors leaves behind. */
static void
add_stand_in (RpDrawList *self, const RpScenery *scenery, double time)
{
  RpColour colour = self->background;
  float ink = get_lightness (colour) < 0.5 ? 1.0F : 0.0F;

  if (rp_scenery_has (scenery, RP_PROPERTY_MIRRORS, time))
    add_rectangle (
      self,
      (cairo_matrix_t){ self->width, 0, 0, self->height, self->width / 2.0, self->height / 2.0 },
      rp_colour_fade (colour,
                      rp_scenery_get_colour (scenery, RP_PROPERTY_BACKGROUND_TINT, time).alpha));
  else
    add_grid (self, (RpColour){ ink, ink, ink, STAND_IN_ALPHA });
}

static void
add_pattern (RpDrawList *self, const RpScenery *scenery)
{
  double unit = scenery->effects->unit;
  RpShapes kind = (RpShapes) rp_scenery_get (scenery, RP_PROPERTY_SHAPES, 0);
  RpView slow = { { self->view.centre.x / unit / 2, self->view.centre.y / unit / 2 },
                  self->view.rotation,
                  UNITS_IN_PATTERN };
  cairo_matrix_t camera = rp_draw_list_look_through (self, slow);

  /* Its usual colour is made for black, and would outshout the track on a light background. */
  if (rp_scenery_has (scenery, RP_PROPERTY_SHOWS_GRID, 0))
    add_grid (self, rp_colour_fade (
                      rp_scenery_get_colour (scenery, RP_PROPERTY_GRID_COLOUR, 0),
                      1 - (1 - GRID_ALPHA_ON_WHITE) * sqrt (get_lightness (self->background))));

  for (guint i = 0; kind != RP_SHAPES_NONE && i < G_N_ELEMENTS (shapes); i++)
    {
      RpColour colour = kind == RP_SHAPES_DEFAULT
                          ? rp_colour_unpack (shapes[i].colour)
                          : rp_scenery_get_colour (scenery, RP_PROPERTY_SHAPE_COLOUR, 0);

      add_rectangle (self, rp_matrix_place (camera, shapes[i].centre, GRID_TILT, shapes[i].size),
                     rp_colour_fade (colour, SHAPE_ALPHA));
    }
}

/* Grows a square sprite by whole repeats until it covers the output. */
static void
repeat_square (RpDrawList *self, RpSprite *sprite)
{
  cairo_matrix_t inverse = sprite->matrix;
  RpVector middle = { self->width / 2.0, self->height / 2.0 };
  double reach;

  if (cairo_matrix_invert (&inverse) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_matrix_transform_point (&inverse, &middle.x, &middle.y);
  reach = fmax (fabs (inverse.xx) * self->width + fabs (inverse.xy) * self->height,
                fabs (inverse.yx) * self->width + fabs (inverse.yy) * self->height);
  reach = fmin (ceil (reach / 2), MAX_REPEATS);

  sprite->matrix =
    rp_matrix_place (sprite->matrix, (RpVector){ round (middle.x), round (middle.y) }, 0,
                     (RpVector){ 2 * reach + 1, 2 * reach + 1 });
  sprite->left = sprite->bottom = (float) -reach;
  sprite->right = sprite->top = (float) reach + 1;
}

static void
add_picture (RpDrawList *self, const RpScenery *scenery, guint picture, double time)
{
  RpBackgroundMode mode =
    (RpBackgroundMode) rp_scenery_get (scenery, RP_PROPERTY_BACKGROUND_MODE, time);
  gboolean is_fitted = mode == RP_BACKGROUND_FITTED;
  gboolean loops =
    mode == RP_BACKGROUND_TILED || rp_scenery_has (scenery, RP_PROPERTY_BACKGROUND_LOOPS, time);
  RpVector parallax = is_fitted && !loops
                        ? (RpVector){ 1, 1 }
                        : rp_scenery_get_pair (scenery, RP_PROPERTY_BACKGROUND_PARALLAX, time);
  double scale = rp_scenery_get (scenery, RP_PROPERTY_BACKGROUND_SCALE, time)
                 * (is_fitted ? self->view.height : scenery->effects->unit / RP_PIXELS_PER_UNIT);
  RpSprite sprite = {
    .matrix = rp_matrix_place (
      self->camera,
      (RpVector){ self->view.centre.x * parallax.x, self->view.centre.y * parallax.y },
      rp_scenery_has (scenery, RP_PROPERTY_BACKGROUND_UPRIGHT, time) ? self->view.rotation : 0,
      (RpVector){ is_fitted ? scale * self->width / self->height : scale, scale }),
    .colour = rp_scenery_get_colour (scenery, RP_PROPERTY_BACKGROUND_TINT, time),
    .picture = picture,
    .right = 1,
    .top = 1,
    .shape = is_fitted ? RP_SPRITE_SQUARE
             : loops   ? RP_SPRITE_ENDLESS
                       : RP_SPRITE_PIXELS,
    .is_smooth = rp_scenery_has (scenery, RP_PROPERTY_BACKGROUND_SMOOTH, time),
  };

  if (is_fitted && loops)
    repeat_square (self, &sprite);
  rp_draw_list_add_sprite (self, &sprite);
}

void
rp_draw_list_add_background (RpDrawList *self)
{
  const RpScene *scene = self->scene;
  const RpScenery *scenery = scene->scenery;
  double time = rp_draw_list_get_chart_time (self);
  guint picture =
    scenery
      ->picture_of_file[(guint) rp_scenery_get (scenery, RP_PROPERTY_BACKGROUND_PICTURE, time)];

  if (!scene->has_effects)
    return;

  if (!(scene->hidden & RP_SCENE_COLOURS))
    self->background = rp_scenery_get_colour (scenery, RP_PROPERTY_BACKGROUND_COLOUR, time);
  self->background.alpha = 1;

  self->video_time = self->time - scene->chart->clock_lead - scene->chart->offset
                     + rp_scenery_get (scenery, RP_PROPERTY_VIDEO_OFFSET, time) / 1000;
  if (scene->video != NULL && self->video_time >= 0)
    rp_draw_list_add (self, RP_LAYER_VIDEO, NULL);
  self->video_time = fmax (self->video_time, 0);

  if (picture != RP_NO_PICTURE)
    add_picture (self, scenery, picture, time);
  else if (scene->video == NULL
           && (rp_scenery_has (scenery, RP_PROPERTY_BACKGROUND_PICTURE, time)
               || rp_scenery_has (scenery, RP_PROPERTY_VIDEO, time)))
    add_stand_in (self, scenery, time);
  else if (scene->video == NULL && !(scene->hidden & RP_SCENE_BACKGROUND)
           && rp_scenery_has (scenery, RP_PROPERTY_SHOWS_PATTERN, time))
    add_pattern (self, scenery);
}
