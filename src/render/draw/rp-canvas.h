#pragma once

#include <pango/pangocairo.h>

#include "render/draw/rp-palette.h"
#include "render/scene/rp-draw-list.h"

/* A picture of a scene, for one thread at a time to draw on. The level and the overlay both draw on
 * it, and neither needs the other. */

#define RP_FONT "Cantarell, Sans Bold"
#define RP_GHOST_COLOUR 0xd9b8ff

typedef struct
{
  RpScene *scene;
  const RpDrawList *list; /* of the level under the overlay, or NULL if that is not ours */
  int width;
  int height;
  double unit;              /* pixels for each pixel of a 1080p picture */
  cairo_surface_t *surface; /* ARGB32 */
  PangoLayout *layout;
  GHashTable *labels;  /* a description to its cairo_surface_t */
  GHashTable *figures; /* the same, for the latest ones */

  /* From rp_canvas_begin() to rp_canvas_end(). */
  cairo_t *cr;
  double time;
  guint n_hits; /* how many of the series' points have passed */
} RpCanvas;

typedef struct
{
  double size; /* pixels */
  guint32 colour;
  gboolean is_outlined;
  double max_width; /* 0 for any */
} RpTextStyle;

void rp_canvas_init (RpCanvas *self, RpScene *scene, int width, int height);
void rp_canvas_clear (RpCanvas *self);
/* It gets a new, transparent surface. */
void rp_canvas_resize (RpCanvas *self, int width, int height);

/* The surface keeps what it showed before. */
void rp_canvas_begin (RpCanvas *self, double time);
void rp_canvas_end (RpCanvas *self);

/* A label is text that recurs from frame to frame, so the canvas keeps its picture. */
cairo_surface_t *rp_canvas_get_label (const RpCanvas *self, const char *text, RpTextStyle style);
/* For text that keeps changing. The picture lasts until the next figure is asked for. */
cairo_surface_t *rp_canvas_get_figure (const RpCanvas *self, const char *text, RpTextStyle style);

static inline guint32
rp_grade_get_colour (RpGrade grade)
{
  return rp_palette_get (TRUE)->grades[grade];
}
