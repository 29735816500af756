#pragma once

#include "render/draw/rp-palette.h"
#include "render/scene/rp-scene.h"

G_BEGIN_DECLS

/* Draws a scene at one size, on one thread. It keeps lettering between frames, but a picture
 * depends on its time alone. */

typedef struct _RpPainter RpPainter;

/* An overlay has no world behind it, and is transparent. */
RpPainter *rp_painter_new (RpScene *scene, int width, int height, gboolean is_overlay);
void rp_painter_free (RpPainter *self);

/* Draws the instruments no smaller than in a picture of this height, as far as they fit. */
void rp_painter_keep_legible (RpPainter *self, int height);

/* The picture is the painter's: an ARGB32 image that lasts until the next one is drawn. */
cairo_surface_t *rp_painter_draw (RpPainter *self, double time);

/* For a picture that the game drew: put it into the surface, and then draw the overlay onto it. */
cairo_surface_t *rp_painter_get_surface (RpPainter *self);
void rp_painter_draw_over (RpPainter *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPainter, rp_painter_free)

G_END_DECLS
