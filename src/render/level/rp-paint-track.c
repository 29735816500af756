#include "render/level/rp-scene-frame-private.h"

/* In tiles. */
#define ARM_LENGTH 0.5
#define BORDER 0.032
#define GEM_RADIUS 0.36
#define MIDSPIN_SHOULDER 0.22
#define GLOW_RADIUS 0.56
#define MOTTLE_SIZE 0.2

/* The opacity of the glow's own middle, which the chart's then multiplies. */
#define GLOW_PEAK 0.42

/* Below this many pixels for a tile, borders and icons would only muddy it. */
#define DETAIL_SIZE 14

/* `inside`, `border` and `aura` are how much of the track's colour each part has; the rest is
 * black. So an aura is a shadow or a halo. */
static const struct
{
  double half_width;
  float inside, border, aura;
  double aura_alpha, aura_width;
} styles[] = {
  [RP_STYLE_STANDARD] = { 0.275, 1, 0.5F, 0, 0.45, 0.1 },
  [RP_STYLE_NEON] = { 0.3, 0, 1, 1, 0.35, 0.14 },
  [RP_STYLE_NEON_LIGHT] = { 0.3, 0.45F, 1, 1, 0.35, 0.14 },
  [RP_STYLE_BASIC] = { 0.3, 1, 0, 0, 0, 0 },
  [RP_STYLE_MINIMAL] = { 0.3, 1, 1, 0, 0, 0 },
  [RP_STYLE_GEMS] = { 0.275, 1, 0.6F, 0, 0, 0 },
};

typedef struct
{
  const RpShownTile *tile;
  cairo_matrix_t matrix; /* with the x axis between the arms */
  double spread;         /* radians from that axis to either arm */
  int n_steps;           /* of the rounded outside */
} Shape;

static void
trace_arms (RpOutline *outline, const Shape *shape, double length, double width)
{
  const cairo_matrix_t *matrix = &shape->matrix;
  double sine = sin (shape->spread), cosine = cos (shape->spread);

  rp_outline_begin (outline, matrix, (RpVector){ 0, 0 });
  rp_outline_add (outline, matrix, length * cosine - width * sine, length * sine + width * cosine);

  for (int i = 0; shape->n_steps > 0 && i <= shape->n_steps; i++)
    {
      double angle = shape->spread + G_PI_2 + (G_PI - 2 * shape->spread) * i / shape->n_steps;

      rp_outline_add (outline, matrix, width * cos (angle), width * sin (angle));
    }

  rp_outline_add (outline, matrix, length * cosine - width * sine, -length * sine - width * cosine);

  /* Arms that overlap have no notch between them, and its three points fall together. */
  if (width * cosine < length * sine)
    {
      rp_outline_add (outline, matrix, length * cosine + width * sine,
                      width * cosine - length * sine);
      rp_outline_add (outline, matrix, width / sine, 0);
      rp_outline_add (outline, matrix, length * cosine + width * sine,
                      length * sine - width * cosine);
    }
  else
    for (int i = 0; i < 3; i++)
      rp_outline_add (outline, matrix, length / cosine, 0);
}

static void
trace_gem (RpOutline *outline, const cairo_matrix_t *matrix, double radius)
{
  rp_outline_begin (outline, matrix, (RpVector){ 0, 0 });
  for (int i = 0; i < 6; i++)
    rp_outline_add (outline, matrix, radius * sin (i * G_PI / 3), radius * cos (i * G_PI / 3));
}

static void
trace_midspin (RpOutline *outline, const cairo_matrix_t *matrix, double length, double width)
{
  double shoulder = MIN (MIDSPIN_SHOULDER, length);

  rp_outline_begin (outline, matrix, (RpVector){ shoulder - width / 4, 0 });
  rp_outline_add (outline, matrix, length, width);
  rp_outline_add (outline, matrix, shoulder, width);
  rp_outline_add (outline, matrix, shoulder - width, 0);
  rp_outline_add (outline, matrix, shoulder, -width);
  rp_outline_add (outline, matrix, length, -width);
}

/* `growth` moves the outline outwards, but never on to the neighbours. It has no bearing on the
 * number of points. */
static void
trace (RpOutline *outline, const Shape *shape, double growth)
{
  const RpShownTile *tile = shape->tile;
  double length = fmax (ARM_LENGTH * tile->length + MIN (growth, 0), 1e-3);
  double width = fmax (styles[tile->style].half_width * tile->width + growth, 1e-3);

  if (tile->style == RP_STYLE_GEMS)
    trace_gem (outline, &shape->matrix, GEM_RADIUS + growth * 1.15);
  else if (tile->is_midspin)
    trace_midspin (outline, &shape->matrix, length, width);
  else
    trace_arms (outline, shape, length, width);
}

/* The colour with only `share` of its brightness, and then mixed with white. */
static RpColour
shade (RpColour colour, float share, float light)
{
  share *= 1 - light;
  return (RpColour){ colour.red * share + light, colour.green * share + light,
                     colour.blue * share + light, colour.alpha };
}

static void
fill_inside (const RpSceneFrame *frame, const RpShownTile *tile, const RpOutline *outline,
             float share)
{
  gboolean has_texture = tile->texture != RP_NO_PICTURE;
  double period = has_texture ? tile->texture_size : MOTTLE_SIZE;
  RpGrain grain = { tile->texture, tile->matrix };
  gboolean has_grain = has_texture || (tile->style == RP_STYLE_STANDARD && !tile->is_filled);

  cairo_matrix_scale (&grain.matrix, period, period);
  has_grain = has_grain && cairo_matrix_invert (&grain.matrix) == CAIRO_STATUS_SUCCESS;
  frame->pen->fill (frame->pen, outline, shade (tile->colour, share, tile->light),
                    has_grain ? &grain : NULL);
}

/* Cairo spends no time on a shadow that falls on black. */
static gboolean
has_aura (const RpSceneFrame *frame, RpTrackStyle style)
{
  RpColour ground = frame->list->background;

  return styles[style].aura_alpha > 0
         && (styles[style].aura > 0 || frame->sprites != NULL
             || ground.red + ground.green + ground.blue > 0.3);
}

static void
draw_shape (const RpSceneFrame *frame, const Shape *shape, double size)
{
  const RpShownTile *tile = shape->tile;
  float inside = tile->is_filled ? 1 : styles[tile->style].inside;
  float border = styles[tile->style].border;
  RpPen *pen = frame->pen;
  RpOutline edge, other;

  trace (&edge, shape, 0);
  if (size < DETAIL_SIZE || tile->style == RP_STYLE_MINIMAL)
    {
      fill_inside (frame, tile, &edge, 0.7F * inside + 0.3F * border);
      return;
    }

  if (has_aura (frame, tile->style))
    {
      trace (&other, shape, styles[tile->style].aura_width);
      pen->fade (pen, &edge, &other,
                 rp_colour_fade (shade (tile->colour, styles[tile->style].aura, 0),
                                 styles[tile->style].aura_alpha));
    }

  /* Where it can be seen through, the border is a ring; otherwise that would leave a seam. */
  trace (&other, shape, -BORDER);
  if (tile->colour.alpha < 1)
    pen->band (pen, &other, &edge, shade (tile->colour, border, tile->light));
  else
    pen->fill (pen, &edge, shade (tile->colour, border, tile->light), NULL);
  fill_inside (frame, tile, &other, inside);
}

void
rp_scene_frame_draw_tile (const RpSceneFrame *frame, const RpShownTile *tile)
{
  RpVector scale = rp_matrix_get_scale (&tile->matrix);
  double size = MAX (scale.x, scale.y), least_size = MIN (scale.x, scale.y);
  double between = remainder (tile->back - tile->out, 360);
  Shape shape = { tile, tile->matrix, fabs (between) * G_PI / 360, 0 };

  if (!isfinite (between))
    return;

  cairo_matrix_rotate (&shape.matrix, (tile->out + between / 2) * G_PI / 180);
  shape.n_steps = (int) ceil ((G_PI - 2 * shape.spread) * sqrt (fmin (size, 2000)) / 3 - 1e-6);
  if (tile->colour.alpha > 0)
    draw_shape (frame, &shape, size);

  if (tile->glow.alpha > 0 && least_size >= DETAIL_SIZE / 2.0)
    frame->pen->glow (
      frame->pen,
      rp_matrix_apply (&shape.matrix, (RpVector){ tile->is_midspin ? MIDSPIN_SHOULDER : 0, 0 }),
      GLOW_RADIUS * fmin (least_size, 1e4), rp_colour_fade (tile->glow, GLOW_PEAK));
  if (tile->icon != RP_ICON_NONE && size >= DETAIL_SIZE && size < 1e4 && least_size > 1)
    rp_scene_frame_draw_icon (frame, tile);
}

static void
draw_bar (const RpSceneFrame *frame, RpVector from, RpVector to, double width, RpColour colour)
{
  double length = hypot (to.x - from.x, to.y - from.y), share = width / length;
  cairo_matrix_t matrix = { to.x - from.x,           to.y - from.y, (from.y - to.y) * share,
                            (to.x - from.x) * share, from.x,        from.y };
  RpOutline outline;

  if (!(length > 0))
    return;

  rp_outline_begin (&outline, &matrix, (RpVector){ 0.5, 0 });
  rp_outline_add (&outline, &matrix, 0, -0.5);
  rp_outline_add (&outline, &matrix, 1, -0.5);
  rp_outline_add (&outline, &matrix, 1, 0.5);
  rp_outline_add (&outline, &matrix, 0, 0.5);
  frame->pen->fill (frame->pen, &outline, colour, NULL);
}

void
rp_scene_frame_draw_hold (const RpSceneFrame *frame, const RpShownHold *hold)
{
  double size = frame->list->tile_size;

  draw_bar (frame, hold->start, hold->end, size * 0.36,
            rp_colour_from_hex (0x8f7bff, 0.4 * hold->alpha));
  draw_bar (frame, hold->start, rp_vector_mix (hold->start, hold->end, hold->held), size * 0.2,
            rp_colour_from_hex (0xe6e0ff, 0.9 * hold->alpha));
}
