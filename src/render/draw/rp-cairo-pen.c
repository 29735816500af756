#include "render/draw/rp-pen.h"

#include "media/rp-pixels.h"

/* What an even band has of a fade's width and of its alpha. */
#define FADE_REACH 0.6
#define FADE_ALPHA 0.65
#define FAINT_ALPHA 0.3
/* A speck has a picture for each of this many offsets within a pixel, both ways. */
#define N_OFFSETS 3

typedef struct
{
  RpPen pen;
  cairo_t *const *cr;
  RpSpeck speck;
  cairo_surface_t *specks[N_OFFSETS * N_OFFSETS]; /* its pictures, or NULL */
} CairoPen;

static cairo_t *
set_colour (cairo_t *cr, RpColour colour)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha);
  return cr;
}

static cairo_t *
begin (RpPen *pen, RpColour colour)
{
  return set_colour (*((CairoPen *) pen)->cr, colour);
}

static void
wash (RpPen *pen, RpColour colour)
{
  cairo_paint (begin (pen, colour));
}

static void
fill_outline (cairo_t *cr, const RpOutline *outline)
{
  for (guint i = 0; i < outline->n_points; i++)
    cairo_line_to (cr, outline->points[i].x, outline->points[i].y);
  cairo_fill (cr);
}

/* The edge of a faint shape shows no steps, and is quicker to find without smoothing. */
static void
smooth_for (cairo_t *cr, float alpha)
{
  cairo_set_antialias (cr, alpha < FAINT_ALPHA ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
}

static void
fill (RpPen *pen, const RpOutline *outline, RpColour colour, const RpGrain *grain)
{
  cairo_t *cr = begin (pen, colour);

  smooth_for (cr, colour.alpha);
  fill_outline (cr, outline);
  smooth_for (cr, 1);
}

static void
forget_specks (CairoPen *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->specks); i++)
    g_clear_pointer (&self->specks[i], cairo_surface_destroy);
}

static cairo_surface_t *
get_speck (CairoPen *self, int reach, int across, int down)
{
  cairo_surface_t **speck = &self->specks[down * N_OFFSETS + across];
  g_autoptr (cairo_t) cr = NULL;

  if (*speck != NULL)
    return *speck;

  *speck = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * reach + 1, 2 * reach + 1);
  cr = cairo_create (*speck);
  cairo_paint (set_colour (cr, self->speck.ground));
  cairo_translate (cr, reach + (across + 0.5) / N_OFFSETS, reach + (down + 0.5) / N_OFFSETS);
  fill_outline (set_colour (cr, self->speck.colour), &self->speck.outline);
  cairo_surface_flush (*speck);
  return *speck;
}

static void
paste (cairo_surface_t *from, cairo_surface_t *to, int left, int top)
{
  gssize width = cairo_image_surface_get_width (to), side = cairo_image_surface_get_width (from);
  gssize start = MAX (left, 0), end = MIN (left + side, width);
  gssize bottom = MIN (top + side, cairo_image_surface_get_height (to));
  const guint32 *source = (const guint32 *) cairo_image_surface_get_data (from);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (to);

  for (gssize y = MAX (top, 0); start < end && y < bottom; y++)
    memcpy (pixels + y * width + start, source + (y - top) * side + start - left,
            (end - start) * sizeof *pixels);
}

static gboolean
is_same_colour (RpColour a, RpColour b)
{
  return a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha;
}

static gboolean
is_same_speck (const RpSpeck *a, const RpSpeck *b)
{
  gboolean is_same = a->outline.n_points == b->outline.n_points
                     && is_same_colour (a->colour, b->colour)
                     && is_same_colour (a->ground, b->ground);

  for (guint i = 0; is_same && i < a->outline.n_points; i++)
    is_same = a->outline.points[i].x == b->outline.points[i].x
              && a->outline.points[i].y == b->outline.points[i].y;

  return is_same;
}

/* Filling some hundred specks would take longer than all the rest of a picture. */
static void
scatter (RpPen *pen, const RpSpeck *speck, const RpVector *places, guint n_places)
{
  CairoPen *self = (CairoPen *) pen;
  cairo_surface_t *target = cairo_get_target (*self->cr);
  int reach = 0;

  if (!is_same_speck (speck, &self->speck))
    forget_specks (self);
  self->speck = *speck;

  for (guint i = 0; i < speck->outline.n_points; i++)
    reach = MAX (reach, (int) ceil (fmax (fabs (speck->outline.points[i].x),
                                          fabs (speck->outline.points[i].y))));

  cairo_surface_flush (target);
  for (guint i = 0; i < n_places; i++)
    {
      int x = (int) floor (places[i].x), y = (int) floor (places[i].y);
      int across = MIN ((int) ((places[i].x - x) * N_OFFSETS), N_OFFSETS - 1);
      int down = MIN ((int) ((places[i].y - y) * N_OFFSETS), N_OFFSETS - 1);

      paste (get_speck (self, reach, across, down), target, x - reach, y - reach);
    }
  cairo_surface_mark_dirty (target);
}

/* Out along the inner outline, and back along one that is `reach` of the way to the outer. */
static void
fill_between (RpPen *pen, const RpOutline *inner, const RpOutline *outer, double reach,
              RpColour colour)
{
  cairo_t *cr = begin (pen, (RpColour){ colour.red, colour.green, colour.blue, 1 });

  for (guint i = 0; i < inner->n_points; i++)
    cairo_line_to (cr, inner->points[i].x, inner->points[i].y);
  if (!inner->is_open)
    cairo_new_sub_path (cr);

  for (guint i = inner->n_points; i-- > 0;)
    {
      RpVector point = rp_vector_mix (inner->points[i], outer->points[i], reach);

      cairo_line_to (cr, point.x, point.y);
    }

  /* The same as a fill, but a third quicker for a thin and translucent shape. */
  cairo_save (cr);
  smooth_for (cr, colour.alpha);
  cairo_clip (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint_with_alpha (cr, colour.alpha);
  cairo_restore (cr);
}

static void
band (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  fill_between (pen, inner, outer, 1, colour);
}

static void
fade (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  fill_between (pen, inner, outer, FADE_REACH, rp_colour_fade (colour, FADE_ALPHA));
}

static void
glow (RpPen *pen, RpVector centre, double radius, RpColour colour)
{
  cairo_surface_t *target = cairo_get_target (*((CairoPen *) pen)->cr);
  int width = cairo_image_surface_get_width (target);
  RpPicture picture = { (guint32 *) cairo_image_surface_get_data (target), width,
                        cairo_image_surface_get_height (target), width };
  const float channels[] = { colour.alpha, colour.red, colour.green, colour.blue };
  guint32 argb = 0;

  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    argb = argb << 8 | (guint32) lroundf (255 * CLAMP (channels[i], 0, 1));

  cairo_surface_flush (target);
  rp_picture_add_glow (&picture, centre.x, centre.y, radius, argb);
  cairo_surface_mark_dirty (target);
}

static void
stamp (RpPen *pen, cairo_surface_t *picture, const cairo_matrix_t *matrix, RpColour colour)
{
  cairo_t *cr = *((CairoPen *) pen)->cr;

  cairo_set_matrix (cr, matrix);
  cairo_set_source_surface (cr, picture, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_identity_matrix (cr);
  cairo_paint_with_alpha (cr, colour.alpha);
}

RpPen *
rp_cairo_pen_new (cairo_t *const *cr)
{
  CairoPen self = { .pen = { wash, fill, scatter, band, fade, glow, stamp }, .cr = cr };

  return g_memdup2 (&self, sizeof self);
}

void
rp_cairo_pen_free (RpPen *self)
{
  forget_specks ((CairoPen *) self);
  g_free (self);
}
