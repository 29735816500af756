#pragma once

#include "render/draw/rp-palette.h"
#include "render/scene/rp-draw-list.h"

/* The few strokes of which the track, the planets and their marks are made. Cairo and OpenGL each
 * have a pen, so the shapes are worked out once. Places are in pixels. */

#define RP_MAX_OUTLINE_POINTS 96

typedef struct
{
  guint n_points;
  gboolean is_open;
  RpVector core; /* for a fill: a place inside, from which every point is in sight */
  RpVector points[RP_MAX_OUTLINE_POINTS];
} RpOutline;

/* A pattern that multiplies a fill. */
typedef struct
{
  guint picture;         /* of the scene, or RP_NO_PICTURE for a faint mottle */
  cairo_matrix_t matrix; /* from pixels to the pattern, which repeats at each whole number */
} RpGrain;

/* A small shape whose copies lie well apart, on a ground that is still plain. */
typedef struct
{
  RpOutline outline; /* around the origin */
  RpColour colour;
  RpColour ground;
} RpSpeck;

typedef struct _RpPen RpPen;

struct _RpPen
{
  /* Covers the whole picture. */
  void (*wash) (RpPen *self, RpColour colour);
  /* `grain` may be NULL. */
  void (*fill) (RpPen *self, const RpOutline *outline, RpColour colour, const RpGrain *grain);
  void (*scatter) (RpPen *self, const RpSpeck *speck, const RpVector *places, guint n_places);
  /* These two cover what lies between outlines with equally many points. A fade thins out to
   * nothing at the outer one. */
  void (*band) (RpPen *self, const RpOutline *inner, const RpOutline *outer, RpColour colour);
  void (*fade) (RpPen *self, const RpOutline *inner, const RpOutline *outer, RpColour colour);
  /* At a share r of the radius from the centre, its alpha is (1 - r²)² of the colour's. */
  void (*glow) (RpPen *self, RpVector centre, double radius, RpColour colour);
  /* `matrix` leads from the pixels of `picture`, an ARGB32 image that never changes. */
  void (*stamp) (RpPen *self, cairo_surface_t *picture, const cairo_matrix_t *matrix,
                 RpColour colour);
};

/* For speed, this pen leaves out grains, draws a fade as an even band, and does not tint a stamp.
 * It draws on what `*cr` is at the time, whose target must be an ARGB32 image. */
RpPen *rp_cairo_pen_new (cairo_t *const *cr);
void rp_cairo_pen_free (RpPen *self);

/* How long a step of 1 along x, and along y, comes out. */
static inline RpVector
rp_matrix_get_scale (const cairo_matrix_t *matrix)
{
  return (RpVector){ hypot (matrix->xx, matrix->yx), hypot (matrix->xy, matrix->yy) };
}

static inline void
rp_outline_begin (RpOutline *self, const cairo_matrix_t *matrix, RpVector core)
{
  self->n_points = 0;
  self->is_open = FALSE;
  self->core = rp_matrix_apply (matrix, core);
}

static inline void
rp_outline_add (RpOutline *self, const cairo_matrix_t *matrix, double x, double y)
{
  self->points[self->n_points++] = rp_matrix_apply (matrix, (RpVector){ x, y });
}

/* From 0xRRGGBB. */
static inline RpColour
rp_colour_from_hex (guint32 colour, double alpha)
{
  return rp_colour_fade (rp_colour_unpack (colour << 8 | 0xff), alpha);
}
