#include "render/level/rp-scene-frame-private.h"

#define MAX_GRID_REACH 200

/* Stars lie this many times as far away as the track, this many tiles apart. */
#define STAR_DEPTH 3
#define STAR_SPACING 1.7
#define MAX_STAR_REACH 20

/* An item of a layer. */
typedef struct
{
  guint layer;
  guint item;
} Position;

static void
trace_square (RpOutline *outline, const cairo_matrix_t *matrix, RpVector centre, double side)
{
  rp_outline_begin (outline, matrix, centre);
  rp_outline_add (outline, matrix, centre.x - side / 2, centre.y - side / 2);
  rp_outline_add (outline, matrix, centre.x + side / 2, centre.y - side / 2);
  rp_outline_add (outline, matrix, centre.x + side / 2, centre.y + side / 2);
  rp_outline_add (outline, matrix, centre.x - side / 2, centre.y + side / 2);
}

static void
fill_square (const RpSceneFrame *frame, const cairo_matrix_t *matrix, RpVector centre, double side,
             RpColour colour)
{
  RpOutline outline;

  trace_square (&outline, matrix, centre, side);
  frame->pen->fill (frame->pen, &outline, colour, NULL);
}

static void
draw_grid (const RpSceneFrame *frame)
{
  const RpDrawList *list = frame->list;
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (RpVector));
  cairo_matrix_t matrix = list->grid.matrix;
  double period = rp_matrix_get_scale (&matrix).x;
  int reach = (int) fmin (hypot (list->width, list->height) / 2 / period + 1, MAX_GRID_REACH);
  RpSpeck square = { .colour = list->grid.colour, .ground = list->background };

  for (int row = -reach; row <= reach; row++)
    for (int column = -reach; column <= reach; column++)
      {
        RpVector place = rp_matrix_apply (&matrix, (RpVector){ column, row });

        if (rp_scene_frame_shows (frame, place, period * list->grid.side * 0.75))
          g_array_append_val (places, place);
      }

  matrix.x0 = matrix.y0 = 0;
  trace_square (&square.outline, &matrix, (RpVector){ 0, 0 }, list->grid.side);
  frame->pen->scatter (frame->pen, &square, (const RpVector *) places->data, places->len);
}

/* They stand in for the chart's background, so that a straight track is still seen to move. */
static void
draw_stars (const RpSceneFrame *frame)
{
  const RpDrawList *list = frame->list;
  double spacing = STAR_SPACING * list->height / (4 * cbrt (fmin (list->view.height, 200)));
  RpVector middle = { fmod (list->view.centre.x / STAR_DEPTH / STAR_SPACING, 1e6),
                      fmod (list->view.centre.y / STAR_DEPTH / STAR_SPACING, 1e6) };
  int reach = (int) fmin (hypot (list->width, list->height) / 2 / spacing + 2, MAX_STAR_REACH);
  double unit = frame->canvas->unit * list->height / frame->canvas->height;
  cairo_matrix_t matrix = { spacing, 0, 0, -spacing, list->width / 2.0, list->height / 2.0 };

  if (!isfinite (middle.x + middle.y))
    return;

  cairo_matrix_rotate (&matrix, -list->view.rotation * G_PI / 180);
  cairo_matrix_translate (&matrix, -middle.x, -middle.y);
  for (int row = (int) middle.y - reach; row <= (int) middle.y + reach; row++)
    for (int column = (int) middle.x - reach; column <= (int) middle.x + reach; column++)
      {
        guint32 noise = ((guint32) row * 0x9e3779b1 ^ (guint32) column * 0x85ebca6b) + 1;
        RpVector place;
        double weight;

        noise = (noise ^ noise >> 15) * 0xc2b2ae35;
        place = (RpVector){ column + (noise >> 24) / 256.0, row + (noise >> 16 & 0xff) / 256.0 };
        weight = (noise >> 8 & 0xff) / 255.0;
        if (rp_scene_frame_shows (frame, rp_matrix_apply (&matrix, place), 4 * unit))
          fill_square (frame, &matrix, place, (2.5 + 2.5 * weight) * unit / spacing,
                       rp_colour_from_hex (list->background.green > 0.5 ? 0x000000 : 0xc8d4ff,
                                           0.1 + 0.2 * weight));
      }
}

static void
draw_sprite (const RpSceneFrame *frame, const RpSprite *sprite)
{
  if (sprite->picture == RP_NO_PICTURE && sprite->blend == RP_BLEND_NONE
      && sprite->masking == RP_MASKING_NONE)
    fill_square (frame, &sprite->matrix, (RpVector){ 0, 0 }, 1, sprite->colour);
  else if (frame->sprites != NULL)
    rp_gl_sprites_draw (frame->sprites, sprite);
}

static void
draw_layer (const RpSceneFrame *frame, const RpLayer *layer, guint n_skipped)
{
  const RpDrawList *list = frame->list;
  guint first = layer->first + n_skipped, end = layer->first + layer->count;

  switch (layer->kind)
    {
    case RP_LAYER_VIDEO:
      if (frame->sprites != NULL)
        rp_gl_sprites_draw_video (frame->sprites);
      break;
    case RP_LAYER_GRID:
      draw_grid (frame);
      break;
    case RP_LAYER_FLASH:
      frame->pen->wash (frame->pen, list->flashes[first]);
      break;
    case RP_LAYER_SPRITES:
      for (guint i = first; i < end; i++)
        draw_sprite (frame, &g_array_index (list->sprites, RpSprite, i));
      break;
    case RP_LAYER_TEXTS:
      for (guint i = first; frame->sprites != NULL && i < end; i++)
        rp_scene_frame_draw_text (frame, &g_array_index (list->texts, RpText, i));
      break;
    case RP_LAYER_HOLDS:
      for (guint i = first; i < end; i++)
        rp_scene_frame_draw_hold (frame, &g_array_index (list->holds, RpShownHold, i));
      break;
    case RP_LAYER_TILES:
      for (guint i = first; i < end; i++)
        rp_scene_frame_draw_tile (frame, &g_array_index (list->tiles, RpShownTile, i));
      break;
    case RP_LAYER_MARKS:
      rp_scene_frame_draw_marks (frame);
      break;
    case RP_LAYER_PLANETS:
      rp_scene_frame_draw_planets (frame, &g_array_index (list->planets, RpShownPlanet, first),
                                   layer->count);
      break;
    }
}

/* Finds the foremost thing that covers the whole picture. */
static gboolean
find_curtain (const RpSceneFrame *frame, Position *found)
{
  const RpDrawList *list = frame->list;

  for (guint i = list->layers->len; i-- > 0;)
    {
      const RpLayer *layer = &g_array_index (list->layers, RpLayer, i);

      *found = (Position){ i, 0 };
      if (layer->kind == RP_LAYER_FLASH && list->flashes[layer->first].alpha >= 1)
        return TRUE;

      if (layer->kind == RP_LAYER_SPRITES && frame->sprites != NULL)
        for (found->item = layer->count; found->item-- > 0;)
          if (rp_gl_sprites_hides_all (frame->sprites, &g_array_index (list->sprites, RpSprite,
                                                                       layer->first + found->item)))
            return TRUE;
    }

  *found = (Position){ 0, 0 };
  return FALSE;
}

gboolean
rp_scene_frame_is_opaque (const RpSceneFrame *frame)
{
  Position curtain;

  return find_curtain (frame, &curtain);
}

void
rp_scene_frame_draw (const RpSceneFrame *frame)
{
  const RpScene *scene = frame->list->scene;
  GArray *layers = frame->list->layers;
  Position start;

  if (!find_curtain (frame, &start) && scene->chart != NULL
      && (!scene->has_effects || (scene->hidden & RP_SCENE_BACKGROUND)))
    draw_stars (frame);

  for (guint i = start.layer; i < layers->len; i++)
    draw_layer (frame, &g_array_index (layers, RpLayer, i), i == start.layer ? start.item : 0);
}
