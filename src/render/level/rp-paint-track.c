#include "render/level/rp-scene-frame-private.h"

#include <math.h>

/* In tiles. */
#define ARM_LENGTH 0.5
#define HALF_WIDTH 0.275
#define BORDER 0.032
#define HALO 0.06

/* Below this many pixels for a tile, borders and icons would only muddy it. */
#define DETAIL_SIZE 14
#define FLASH_SECONDS 0.35
/* A hold is drawn with its first floor, which may be far out of sight. */
#define HOLDS_AHEAD 48

typedef struct
{
  double red, green, blue, alpha;
} Colour;

static const Colour black = { 0, 0, 0, 1 }, white = { 1, 1, 1, 1 };

/* How much of the track's colour each part has; the rest is black. */
static const struct
{
  double inside;
  double border;
  double halo; /* its opacity */
} styles[] = {
  [RP_STYLE_STANDARD] = { 1, 0.5, 0 },      [RP_STYLE_NEON] = { 0, 1, 0.2 },
  [RP_STYLE_NEON_LIGHT] = { 0.45, 1, 0.2 }, [RP_STYLE_BASIC] = { 1, 0, 0 },
  [RP_STYLE_MINIMAL] = { 1, 1, 0 },         [RP_STYLE_GEMS] = { 1, 0.6, 0 },
};

static Colour
unpack (guint32 colour)
{
  return (Colour){ (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                   (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0 };
}

static Colour
mix (Colour a, Colour b, double share)
{
  return (Colour){ a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                   a.blue + (b.blue - a.blue) * share, a.alpha + (b.alpha - a.alpha) * share };
}

static double
get_rainbow_channel (double hue, double peak, double lowest, double highest)
{
  double distance = fabs (remainder (hue - peak, 1));

  return lowest + (highest - lowest) * CLAMP (2 - 6 * distance, 0, 1);
}

/* Real seconds since the planets last landed. */
static double
get_landing_age (const RpSceneFrame *frame, guint landing)
{
  return (frame->time - frame->scene->planets->times[landing]) / frame->rate;
}

/* From slate through yellow to red. */
static Colour
get_heat_colour (double heat)
{
  return heat < 0.5 ? mix (unpack (0x56617aff), unpack (0xf6d32dff), 2 * heat)
                    : mix (unpack (0xf6d32dff), unpack (0xf0222fff), 2 * heat - 1);
}

static Colour
get_colour (const RpSceneFrame *frame, const RpTile *tile)
{
  const RpLook *look = tile->look;
  Colour first = unpack (look->colours[0]), second = unpack (look->colours[1]);
  double phase = (look->period > 0 ? frame->time / frame->rate / look->period : 0)
                 + tile->floor * (double) look->phase_per_floor;
  double lowest = MIN (first.red, MIN (first.green, first.blue)),
         highest = MAX (first.red, MAX (first.green, first.blue));

  phase -= floor (phase);
  switch ((RpColouring) look->colouring)
    {
    case RP_COLOURING_STRIPES:
      return tile->floor % 2 == 0 ? first : second;
    case RP_COLOURING_GLOW:
      return mix (first, second, (1 - cos (2 * G_PI * phase)) / 2);
    case RP_COLOURING_BLINK:
      return mix (first, second, phase);
    case RP_COLOURING_SWITCH:
      return phase < 0.5 ? first : second;
    case RP_COLOURING_RAINBOW:
      return (Colour){ get_rainbow_channel (phase, 0, lowest, highest),
                       get_rainbow_channel (phase, 1 / 3.0, lowest, highest),
                       get_rainbow_channel (phase, 2 / 3.0, lowest, highest), first.alpha };
    case RP_COLOURING_VOLUME: /* the hits stand in for the song's loudness */
      return mix (first, second, exp (-get_landing_age (frame, frame->landing) / 0.2));
    case RP_COLOURING_SINGLE:
    default:
      return first;
    }
}

static void
add_point (cairo_t *cr, const cairo_matrix_t *to_pixels, double x, double y)
{
  RpVector pixel = rp_matrix_apply (to_pixels, (RpVector){ x, y });

  cairo_line_to (cr, pixel.x, pixel.y);
}

/* The outline of a tile whose arms lie `spread` radians to either side of the x axis. */
static void
add_outline (cairo_t *cr, const cairo_matrix_t *to_pixels, double spread, double length,
             double width, double size)
{
  double sine = sin (spread), cosine = cos (spread);
  int n_steps = (int) ceil ((G_PI - 2 * spread) * sqrt (MIN (size, 2000) * width) * 0.6);
  gboolean has_notch = width * cosine < length * sine;

  cairo_new_sub_path (cr);
  add_point (cr, to_pixels, length * cosine - width * sine, length * sine + width * cosine);

  for (int i = 0; n_steps > 0 && i <= n_steps; i++)
    {
      double angle = spread + G_PI_2 + (G_PI - 2 * spread) * i / n_steps;

      add_point (cr, to_pixels, width * cos (angle), width * sin (angle));
    }

  add_point (cr, to_pixels, length * cosine - width * sine, -length * sine - width * cosine);
  if (has_notch)
    {
      add_point (cr, to_pixels, length * cosine + width * sine, width * cosine - length * sine);
      add_point (cr, to_pixels, width / sine, 0);
      add_point (cr, to_pixels, length * cosine + width * sine, length * sine - width * cosine);
    }
  else
    add_point (cr, to_pixels, length / cosine, 0);

  cairo_close_path (cr);
}

typedef struct
{
  cairo_matrix_t to_pixels; /* with the x axis between the arms */
  double spread;
  double size; /* pixels */
  gboolean is_gem;
  gboolean is_midspin;
} Shape;

static void
add_polygon (cairo_t *cr, const cairo_matrix_t *to_pixels, const RpVector *points, guint n_points)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < n_points; i++)
    add_point (cr, to_pixels, points[i].x, points[i].y);
  cairo_close_path (cr);
}

/* `growth` moves the outline outwards. */
static void
add_shape (cairo_t *cr, const Shape *shape, double growth)
{
  double length = ARM_LENGTH + MIN (growth, 0), width = HALF_WIDTH + growth;
  double gem = 0.36 + growth * 1.15;

  if (shape->is_gem)
    add_polygon (cr, &shape->to_pixels,
                 (RpVector[]){ { 0, gem },
                               { -gem * 0.866, gem / 2 },
                               { -gem * 0.866, -gem / 2 },
                               { 0, -gem },
                               { gem * 0.866, -gem / 2 },
                               { gem * 0.866, gem / 2 } },
                 6);
  else if (shape->is_midspin)
    add_polygon (cr, &shape->to_pixels,
                 (RpVector[]){ { length, width },
                               { 0.22, width },
                               { 0.22 - width, 0 },
                               { 0.22, -width },
                               { length, -width } },
                 5);
  else
    add_outline (cr, &shape->to_pixels, shape->spread, length, width, shape->size);
}

static void
fill (cairo_t *cr, Colour colour, double alpha)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
  cairo_fill (cr);
}

static void
draw_shape (const RpSceneFrame *frame, const RpTile *tile, const Shape *shape, double light)
{
  cairo_t *cr = frame->cr;
  const float *heat = frame->scene->series->heat;
  Colour colour = heat != NULL ? get_heat_colour (heat[tile->floor]) : get_colour (frame, tile);
  double alpha = colour.alpha * tile->opacity;
  Colour inside = heat != NULL
                    ? colour
                    : mix (mix (black, colour, styles[tile->look->style].inside), white, light);
  Colour border = mix (mix (black, colour, styles[tile->look->style].border), white, light);

  if (shape->size < DETAIL_SIZE || tile->look->style == RP_STYLE_MINIMAL)
    {
      add_shape (cr, shape, 0);
      fill (cr, mix (inside, border, 0.3), alpha);
      return;
    }

  if (styles[tile->look->style].halo > 0)
    {
      add_shape (cr, shape, HALO);
      fill (cr, colour, styles[tile->look->style].halo * alpha * alpha);
    }

  /* Where it can be seen through, the border is a ring; otherwise that would leave a seam. */
  add_shape (cr, shape, 0);
  if (alpha < 1)
    add_shape (cr, shape, -BORDER);
  fill (cr, border, alpha);

  add_shape (cr, shape, -BORDER);
  fill (cr, inside, alpha);
}

/* A floor lights up as the planets land on it, and stays a little lit. */
static double
get_light (const RpSceneFrame *frame, guint floor)
{
  guint behind = frame->floor - floor;

  if (floor > frame->floor || floor <= frame->scene->planets->floors[0])
    return 0;

  return 0.14
         + (behind < frame->landing
              ? 0.4 * fmax (1 - get_landing_age (frame, frame->landing - behind) / FLASH_SECONDS, 0)
              : 0);
}

static void
draw_tile (const RpTile *tile, gpointer data)
{
  const RpSceneFrame *frame = data;
  const RpFloor *floor = &frame->scene->chart->floors[tile->floor];
  double back = tile->floor > 0 ? floor[-1].direction + 180 : 180;
  double between = remainder (back - floor->direction, 360);
  cairo_matrix_t to_pixels = frame->camera;
  Shape shape = { .spread = fabs (between) * G_PI / 360,
                  .size = frame->tile_size * MAX (fabs (tile->scale.x), fabs (tile->scale.y)),
                  .is_gem = tile->look->style == RP_STYLE_GEMS,
                  .is_midspin = (floor->flags & RP_FLOOR_MIDSPIN) != 0 };

  if (!rp_scene_frame_shows (frame, rp_matrix_apply (&frame->camera, tile->centre),
                             shape.size * 0.7))
    return;

  cairo_matrix_translate (&to_pixels, tile->centre.x, tile->centre.y);
  cairo_matrix_rotate (&to_pixels, tile->rotation * G_PI / 180);
  cairo_matrix_scale (&to_pixels, tile->scale.x, tile->scale.y);
  shape.to_pixels = to_pixels;
  cairo_matrix_rotate (&shape.to_pixels, (floor->direction + between / 2) * G_PI / 180);

  draw_shape (frame, tile, &shape, get_light (frame, tile->floor));
  if (shape.size >= DETAIL_SIZE && shape.size < 1e4
      && MIN (fabs (tile->scale.x), fabs (tile->scale.y)) > 0.01)
    rp_scene_frame_draw_icon (frame, tile, &to_pixels);
}

static void
draw_hold (const RpSceneFrame *frame, guint index)
{
  const RpFloor *floor = &frame->scene->chart->floors[index];
  RpVector start = rp_matrix_apply (
    &frame->camera, rp_track_locate (frame->scene->track, index, fmax (frame->time, 0)));
  RpVector end = rp_matrix_apply (
    &frame->camera, rp_track_locate (frame->scene->track, index + 1, fmax (frame->time, 0)));
  double held = index == frame->floor
                  ? rp_ease_apply ((RpEase){ 0 }, frame->time - floor->entry_time,
                                   floor[1].entry_time - floor->entry_time)
                  : index < frame->floor;
  RpVector reached = rp_vector_mix (start, end, held);
  double alpha = index < frame->floor
                   ? 1 - (frame->time - floor[1].entry_time) / frame->rate / FLASH_SECONDS
                   : 1;

  if (alpha <= 0)
    return;

  cairo_move_to (frame->cr, start.x, start.y);
  cairo_line_to (frame->cr, end.x, end.y);
  rp_cairo_stroke (frame->cr, frame->tile_size * 0.36, 0x8f7bff, 0.4 * MIN (alpha, 1));

  cairo_move_to (frame->cr, start.x, start.y);
  cairo_line_to (frame->cr, reached.x, reached.y);
  rp_cairo_stroke (frame->cr, frame->tile_size * 0.2, 0xe6e0ff, 0.9 * MIN (alpha, 1));
}

void
rp_scene_frame_draw_track (const RpSceneFrame *frame, RpBounds bounds)
{
  const RpChart *chart = frame->scene->chart;

  for (guint i = MAX (frame->floor, 4) - 4;
       i + 1 < chart->n_floors && i < frame->floor + HOLDS_AHEAD; i++)
    if ((chart->floors[i].flags & RP_FLOOR_HOLD)
        && (i <= frame->floor
            || rp_track_get_tile (frame->scene->track, i, fmax (frame->time, 0)).opacity > 0.1))
      draw_hold (frame, i);

  cairo_set_fill_rule (frame->cr, CAIRO_FILL_RULE_EVEN_ODD);
  rp_track_visit (frame->scene->track, fmax (frame->time, 0), bounds, draw_tile, (gpointer) frame);
  cairo_set_fill_rule (frame->cr, CAIRO_FILL_RULE_WINDING);
}
