#include "ui/chart/rp-passage-pictures.h"

#include <math.h>

#include "ui/common/rp-drawing.h"

/* Shown before and after the passage. */
#define CONTEXT_FLOORS 3
#define TRACK_WIDTH 0.58
#define LARGEST_TILE 26
#define SMALLEST_OUTLINED_TILE 7
#define SMALLEST_MARKED_TILE 13
#define MARGIN 6

#define NARROWEST_DAY 6
#define WIDEST_DAY 22
/* A day with fewer attempts says little, and is drawn paler. */
#define TELLING_ATTEMPTS 10

typedef struct
{
  const RpInsight *insight;
  const RpPassage *passage;
  guint first;
  guint last;
  double scale;
  guint most_deaths;
} Track;

static RpFloor
get_floor (const Track *self, guint index)
{
  return self->insight->chart != NULL ? self->insight->chart->floors[index]
                                      : (RpFloor){ .x = index };
}

static guint
count_deaths (const Track *self, guint index)
{
  return g_array_index (self->insight->floors, RpFloorInsight, index).deaths;
}

/* Scales and centres the track. FALSE if a chart's events have moved it to no finite place. */
static gboolean
fit (Track *self, cairo_t *cr, int width, int height)
{
  double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;

  for (guint i = self->first; i <= self->last; i++)
    {
      RpFloor floor = get_floor (self, i);

      left = fmin (left, floor.x);
      right = fmax (right, floor.x);
      bottom = fmin (bottom, floor.y);
      top = fmax (top, floor.y);
    }

  self->scale = fmin (
    fmin ((width - 2 * MARGIN) / (right - left + 1), (height - 2 * MARGIN) / (top - bottom + 1)),
    LARGEST_TILE);
  if (!(self->scale > 1e-6) || !isfinite (left + right + bottom + top))
    return FALSE;

  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_scale (cr, self->scale, -self->scale);
  cairo_translate (cr, -(left + right) / 2, -(bottom + top) / 2);
  return TRUE;
}

static void
trace_tile (const Track *self, cairo_t *cr, guint index, double reach)
{
  RpFloor floor = get_floor (self, index);
  double in = index > 0 ? get_floor (self, index - 1).direction * G_PI / 180 : 0;
  double out = floor.direction * G_PI / 180;

  cairo_move_to (cr, floor.x - reach * cos (in), floor.y - reach * sin (in));
  cairo_line_to (cr, floor.x, floor.y);
  if (!(floor.flags & RP_FLOOR_MIDSPIN))
    cairo_line_to (cr, floor.x + reach * cos (out), floor.y + reach * sin (out));
}

/* A ring for a twirl, and arrows for a change of speed: up for faster. */
static void
mark_tile (const Track *self, cairo_t *cr, guint index, guint32 colour)
{
  RpFloor floor = get_floor (self, index), before = get_floor (self, MAX (index, 1) - 1);
  double rise = floor.bpm > before.bpm ? 0.12 : -0.12;

  if (floor.bpm != before.bpm)
    for (int i = -1; i <= 0; i++)
      {
        cairo_move_to (cr, floor.x - 0.15, floor.y + i * rise * 1.2);
        cairo_rel_line_to (cr, 0.15, rise);
        cairo_rel_line_to (cr, 0.15, -rise);
      }
  else if (rp_floor_get_spin (&floor) != rp_floor_get_spin (&before))
    cairo_arc (cr, floor.x, floor.y, 0.14, 0, 2 * G_PI);

  rp_cairo_stroke (cr, 1.2 / self->scale, colour, 0.85);
}

static void
draw_tile (const Track *self, cairo_t *cr, guint index)
{
  const RpPalette *palette = rp_palette_get_current ();
  gboolean is_inside = index >= self->passage->first_floor && index <= self->passage->last_floor;
  double heat = (double) count_deaths (self, index) / MAX (self->most_deaths, 1);
  double pixel = 1 / self->scale, thickness = fmax (TRACK_WIDTH, 2.5 * pixel);
  guint32 colour = is_inside
                     ? rp_palette_tint (palette, palette->grades[RP_GRADE_MISS], 0.35 + 0.65 * heat)
                     : rp_palette_tint (palette, palette->foreground, 0.25);
  gboolean is_large = self->scale >= SMALLEST_OUTLINED_TILE;

  if (is_large)
    {
      trace_tile (self, cr, index, 0.5);
      rp_cairo_stroke (cr, thickness + 2 * pixel, palette->background, 1);
    }

  trace_tile (self, cr, index, is_large ? 0.5 - pixel / 2 : 0.55);
  rp_cairo_stroke (cr, thickness, colour, 1);
  if (self->scale >= SMALLEST_MARKED_TILE)
    mark_tile (self, cr, index, palette->foreground);
}

/* The planet shows where the piece begins. */
static void
draw_planet (const Track *self, cairo_t *cr)
{
  RpFloor floor = get_floor (self, self->first);

  cairo_arc (cr, floor.x, floor.y, fmax (0.3, 3.5 / self->scale), 0, 2 * G_PI);
  rp_cairo_fill (cr, rp_palette_get_current ()->accent, 1);
}

void
rp_passage_draw_track (cairo_t *cr, const RpInsight *insight, const RpPassage *passage, int width,
                       int height)
{
  Track self = { .insight = insight,
                 .passage = passage,
                 .first = passage->first_floor - MIN (passage->first_floor, CONTEXT_FLOORS),
                 .last = MIN (passage->last_floor + CONTEXT_FLOORS, insight->floors->len - 1) };

  for (guint i = passage->first_floor; i <= passage->last_floor; i++)
    self.most_deaths = MAX (self.most_deaths, count_deaths (&self, i));
  if (!fit (&self, cr, width, height))
    return;

  /* As in the game, an earlier tile covers a later one. But nothing covers the passage. */
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = self.last + 1; i-- > self.first;)
    if (i < passage->first_floor || i > passage->last_floor)
      draw_tile (&self, cr, i);
  for (guint i = passage->last_floor + 1; i-- > passage->first_floor;)
    draw_tile (&self, cr, i);
  draw_planet (&self, cr);
}

static int
get_day_width (const RpPassage *passage, int width)
{
  return CLAMP (width / (int) MAX (passage->days->len, 1), NARROWEST_DAY, WIDEST_DAY);
}

const RpPassageDay *
rp_passage_find_day (const RpPassage *passage, int width, int x)
{
  int pitch = get_day_width (passage, width), n_days = (int) passage->days->len;
  int index = MAX (n_days - width / pitch, 0) + x / pitch;

  return x >= 0 && index < n_days ? &g_array_index (passage->days, RpPassageDay, index) : NULL;
}

void
rp_passage_draw_days (cairo_t *cr, const RpPassage *passage, int width, int height)
{
  const RpPalette *palette = rp_palette_get_current ();
  int pitch = get_day_width (passage, width);
  const RpPassageDay *day;

  for (int x = 0; (day = rp_passage_find_day (passage, width, x)) != NULL; x += pitch)
    {
      cairo_rectangle (cr, x, 0, pitch - 2, height);
      rp_cairo_fill (cr, palette->foreground, 0.07);
      cairo_rectangle (cr, x, height, pitch - 2,
                       -ceil ((double) height * day->deaths / day->attempts));
      rp_cairo_fill (cr, palette->grades[RP_GRADE_MISS],
                     day->attempts < TELLING_ATTEMPTS ? 0.4 : 0.9);
    }
}
