#include "render/scene/rp-draw-list-private.h"

#include <glib/gi18n.h>

#define PLAIN_BACKGROUND 0x101121ff
/* In pixels. Far beyond this, single floats and Cairo's numbers lose their sense. */
#define LARGEST 1e12
#define LEAST_AREA 1e-12
/* The title's offset counts in pixels of a picture of this height. */
#define TITLE_ROWS 1080

RpDrawList *
rp_draw_list_new (RpScene *scene)
{
  RpDrawList *self = g_new (RpDrawList, 1);

  *self = (RpDrawList){
    .scene = rp_scene_ref (scene),
    .picture_sizes = g_new0 (RpVector, scene->chart != NULL ? scene->pictures->len : 0),
    .lost_floor = scene->has_effects ? rp_scene_find_lost_floor (scene) : 0,
    .layers = g_array_new (FALSE, FALSE, sizeof (RpLayer)),
    .sprites = g_array_new (FALSE, FALSE, sizeof (RpSprite)),
    .masks = g_array_new (FALSE, FALSE, sizeof (RpSprite)),
    .texts = g_array_new (FALSE, FALSE, sizeof (RpText)),
    .holds = g_array_new (FALSE, FALSE, sizeof (RpShownHold)),
    .tiles = g_array_new (FALSE, FALSE, sizeof (RpShownTile)),
    .planets = g_array_new (FALSE, FALSE, sizeof (RpShownPlanet)),
    .passes = g_array_new (FALSE, FALSE, sizeof (RpPass)),
  };
  return self;
}

static void
for_each_array (RpDrawList *self, void (*act) (GArray *array))
{
  GArray *arrays[] = { self->layers, self->sprites, self->masks,   self->texts,
                       self->holds,  self->tiles,   self->planets, self->passes };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    act (arrays[i]);
}

void
rp_draw_list_free (RpDrawList *self)
{
  for_each_array (self, g_array_unref);
  g_free (self->picture_sizes);
  rp_scene_unref (self->scene);
  g_free (self);
}

cairo_matrix_t
rp_draw_list_look_through (const RpDrawList *self, RpView view)
{
  double size = self->height / view.height;
  cairo_matrix_t matrix;

  cairo_matrix_init_translate (&matrix, self->width / 2.0, self->height / 2.0);
  cairo_matrix_scale (&matrix, size, -size);
  cairo_matrix_rotate (&matrix, -view.rotation * G_PI / 180);
  cairo_matrix_translate (&matrix, -view.centre.x, -view.centre.y);
  return matrix;
}

cairo_matrix_t
rp_matrix_place (cairo_matrix_t parent, RpVector place, double degrees, RpVector scale)
{
  RpVector axis =
    degrees != 0 ? rp_vector_step ((RpVector){ 0, 0 }, degrees, 1) : (RpVector){ 1, 0 };
  cairo_matrix_t own = { axis.x * scale.x, axis.y * scale.x, -axis.y * scale.y,
                         axis.x * scale.y, place.x,          place.y };

  cairo_matrix_multiply (&own, &own, &parent);
  return own;
}

gboolean
rp_draw_list_shows (const RpDrawList *self, const cairo_matrix_t *matrix, RpVector size)
{
  double across = (fabs (matrix->xx) * size.x + fabs (matrix->xy) * size.y) / 2;
  double up = (fabs (matrix->yx) * size.x + fabs (matrix->yy) * size.y) / 2;

  return fabs (matrix->xx * matrix->yy - matrix->xy * matrix->yx) > LEAST_AREA
         && fabs (matrix->xx) + fabs (matrix->xy) + fabs (matrix->yx) + fabs (matrix->yy) < LARGEST
         && fabs (matrix->x0 - self->width / 2.0) < fmin (self->width / 2.0 + across, LARGEST)
         && fabs (matrix->y0 - self->height / 2.0) < fmin (self->height / 2.0 + up, LARGEST);
}

void
rp_draw_list_add (RpDrawList *self, RpLayerKind kind, gconstpointer item)
{
  GArray *const arrays[] = { [RP_LAYER_SPRITES] = self->sprites,
                             [RP_LAYER_TEXTS] = self->texts,
                             [RP_LAYER_HOLDS] = self->holds,
                             [RP_LAYER_TILES] = self->tiles,
                             [RP_LAYER_PLANETS] = self->planets };
  RpLayer *last =
    self->layers->len > 0 ? &g_array_index (self->layers, RpLayer, self->layers->len - 1) : NULL;
  RpLayer layer = { kind, item != NULL ? arrays[kind]->len : 0, 1 };

  if (item != NULL)
    g_array_append_vals (arrays[kind], item, 1);

  if (item != NULL && last != NULL && last->kind == kind)
    last->count++;
  else
    g_array_append_val (self->layers, layer);
}

gboolean
rp_draw_list_shows_sprite (const RpDrawList *self, const RpSprite *sprite)
{
  RpVector size =
    sprite->shape == RP_SPRITE_SQUARE ? (RpVector){ 1, 1 } : self->picture_sizes[sprite->picture];

  if (sprite->shape == RP_SPRITE_ENDLESS || size.x == 0)
    size = (RpVector){ LARGEST, LARGEST };

  return sprite->colour.alpha > RP_LEAST_ALPHA && rp_draw_list_shows (self, &sprite->matrix, size);
}

void
rp_draw_list_add_sprite (RpDrawList *self, const RpSprite *sprite)
{
  if (rp_draw_list_shows_sprite (self, sprite))
    rp_draw_list_add (self, RP_LAYER_SPRITES, sprite);
}

/* The time of the last picture that a lowered frame rate lets through. */
static double
hold_back (const RpScene *scene, double time)
{
  const RpScenery *scenery = scene->scenery;
  const RpTween *lowering = rp_tweens_find (scenery->level, RP_PROPERTY_LOWERS_FRAME_RATE, time);
  double length = scene->rate / rp_scenery_get (scenery, RP_PROPERTY_FRAME_RATE, time);
  double since = lowering != NULL ? fmax (lowering->time, 0) : 0;

  if (lowering == NULL || lowering->goal == 0 || time < since || !(length > 0 && length < INFINITY))
    return time;

  return since + floor ((time - since) / length) * length;
}

static void
set_words (RpDrawList *self)
{
  const RpScenery *scenery = self->scene->scenery;
  double time = rp_draw_list_get_chart_time (self);
  RpVector offset = rp_scenery_get_pair (scenery, RP_PROPERTY_TITLE_OFFSET, time);

  self->words.colour = rp_scenery_get_colour (scenery, RP_PROPERTY_WORDS_COLOUR, time);
  self->words.shadow = rp_scenery_get_colour (scenery, RP_PROPERTY_WORDS_SHADOW, time);
  self->words.title_offset = (RpVector){ offset.x / TITLE_ROWS, offset.y / TITLE_ROWS };
  self->words.title =
    scenery->plain_words[(guint) rp_scenery_get (scenery, RP_PROPERTY_TITLE, time)];
  self->words.congratulations =
    scenery->plain_words[(guint) rp_scenery_get (scenery, RP_PROPERTY_CONGRATULATIONS, time)];
  self->words.perfect =
    scenery->plain_words[(guint) rp_scenery_get (scenery, RP_PROPERTY_PERFECT, time)];
}

static void
add_layers (RpDrawList *self)
{
  g_autoptr (RpCast) cast = rp_cast_new (self);

  rp_draw_list_add_background (self);
  rp_draw_list_add_flash (self, FALSE);
  rp_draw_list_add_track (self, cast);
  rp_draw_list_add (self, RP_LAYER_MARKS, NULL);
  rp_draw_list_add_planets (self);
  rp_cast_add_rest (cast);
  rp_draw_list_add_flash (self, TRUE);
}

static void
empty_array (GArray *array)
{
  g_array_set_size (array, 0);
}

void
rp_draw_list_fill (RpDrawList *self, double time, int width, int height)
{
  const RpScene *scene = self->scene;

  for_each_array (self, empty_array);
  self->width = width;
  self->height = height;
  self->time = scene->chart != NULL ? hold_back (scene, time) : time;
  self->seconds = self->time / scene->rate;
  self->background = rp_colour_unpack (PLAIN_BACKGROUND);
  self->words.colour = rp_colour_unpack (0xffffffff);
  self->mirrors_since = INFINITY;

  if (scene->chart == NULL)
    return;

  self->view = rp_scene_frame_view (scene, self->time, (double) width / height);
  self->camera = rp_draw_list_look_through (self, self->view);
  self->tile_size = height / self->view.height;
  self->landing = rp_planets_find_landing (scene->planets, self->time);
  self->floor = scene->planets->floors[self->landing];

  set_words (self);
  add_layers (self);
  rp_draw_list_add_passes (self);
}

void
rp_draw_list_add_notes (const RpDrawList *self, GStrvBuilder *notes)
{
  g_autofree char *on_camera = g_strdup_printf (
    _ ("From about tile %u on, the chart’s camera does not show the planets. Leave "
       "out its camera moves to follow them."),
    self->lost_floor);

  if (self->lost_floor > 0)
    g_strv_builder_add (notes, on_camera);
  if (self->has_passed_limit)
    g_strv_builder_add (
      notes, _ ("Some particles or masked decorations are left out, as they pass the limits."));
}
