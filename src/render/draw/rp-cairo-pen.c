#include "render/draw/rp-pen.h"

/* What an even band has of a fade's width and of its alpha. */
#define FADE_REACH 0.6
#define FADE_ALPHA 0.65
/* A glow's radius is rounded to this many steps for each doubling, so that its mask can be kept. */
#define GLOW_STEPS 16
#define MAX_GLOW_RADIUS 512

typedef struct
{
  RpPen pen;
  cairo_t *const *cr;
  GHashTable *glows; /* a radius to its mask */
} CairoPen;

static cairo_t *
begin (RpPen *pen, RpColour colour)
{
  cairo_t *cr = *((CairoPen *) pen)->cr;

  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha);
  return cr;
}

static void
wash (RpPen *pen, RpColour colour)
{
  cairo_paint (begin (pen, colour));
}

static void
fill (RpPen *pen, const RpOutline *outline, RpColour colour, const RpGrain *grain)
{
  cairo_t *cr = begin (pen, colour);

  for (guint i = 0; i < outline->n_points; i++)
    cairo_line_to (cr, outline->points[i].x, outline->points[i].y);
  cairo_fill (cr);
}

/* Out along the inner outline, and back along one that is `reach` of the way to the outer. */
static void
fill_between (cairo_t *cr, const RpOutline *inner, const RpOutline *outer, double reach)
{
  for (guint i = 0; i < inner->n_points; i++)
    cairo_line_to (cr, inner->points[i].x, inner->points[i].y);
  if (!inner->is_open)
    cairo_new_sub_path (cr);

  for (guint i = inner->n_points; i-- > 0;)
    {
      RpVector point = rp_vector_mix (inner->points[i], outer->points[i], reach);

      cairo_line_to (cr, point.x, point.y);
    }
  cairo_fill (cr);
}

static void
band (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  fill_between (begin (pen, colour), inner, outer, 1);
}

static void
fade (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  fill_between (begin (pen, rp_colour_fade (colour, FADE_ALPHA)), inner, outer, FADE_REACH);
}

static cairo_surface_t *
get_glow_mask (CairoPen *self, int radius)
{
  cairo_surface_t *mask = g_hash_table_lookup (self->glows, GINT_TO_POINTER (radius));
  guint8 *row;

  if (mask != NULL)
    return mask;

  mask = cairo_image_surface_create (CAIRO_FORMAT_A8, 2 * radius, 2 * radius);
  row = cairo_image_surface_get_data (mask);
  for (int y = -radius; y < radius; y++, row += cairo_image_surface_get_stride (mask))
    for (int x = -radius; x < radius; x++)
      {
        double rest = 1 - ((x + 0.5) * (x + 0.5) + (y + 0.5) * (y + 0.5)) / radius / radius;

        row[x + radius] = rest > 0 ? (guint8) (255 * rest * rest) : 0;
      }

  cairo_surface_mark_dirty (mask);
  g_hash_table_insert (self->glows, GINT_TO_POINTER (radius), mask);
  return mask;
}

/* A mask on whole pixels is many times faster than a gradient. */
static void
glow (RpPen *pen, RpVector centre, double radius, RpColour colour)
{
  double rounded = round (exp2 (round (log2 (fmax (radius, 1)) * GLOW_STEPS) / GLOW_STEPS));
  double kept = fmin (rounded, MAX_GLOW_RADIUS), stretch = fmin (rounded / kept, 50);
  cairo_t *cr = begin (pen, colour);

  cairo_translate (cr, round (centre.x), round (centre.y));
  cairo_scale (cr, stretch, stretch);
  cairo_mask_surface (cr, get_glow_mask ((CairoPen *) pen, (int) kept), -kept, -kept);
  cairo_identity_matrix (cr);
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
  CairoPen self = { { wash, fill, band, fade, glow, stamp },
                    cr,
                    g_hash_table_new_full (NULL, NULL, NULL,
                                           (GDestroyNotify) cairo_surface_destroy) };

  return g_memdup2 (&self, sizeof self);
}

void
rp_cairo_pen_free (RpPen *self)
{
  g_hash_table_unref (((CairoPen *) self)->glows);
  g_free (self);
}
