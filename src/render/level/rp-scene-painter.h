#pragma once

#include "render/draw/rp-palette.h"
#include "render/scene/rp-scene.h"

/* Draws a scene at one size, on one thread. It keeps labels between frames, but a picture
 * depends on its time alone. */

typedef struct _RpScenePainter RpScenePainter;

/* An overlay has no level behind it, and is transparent. */
RpScenePainter *rp_scene_painter_new (RpScene *scene, int width, int height, gboolean is_overlay);
void rp_scene_painter_free (RpScenePainter *self);

/* Draws the overlay no smaller than in a picture of this height, as far as it fits. */
void rp_scene_painter_keep_legible (RpScenePainter *self, int height);

/* The picture is the painter's: an ARGB32 image that lasts until the next one is drawn. */
cairo_surface_t *rp_scene_painter_draw (RpScenePainter *self, double time);

/* For a picture that the game drew: put it into the surface, and then draw the overlay onto it. */
cairo_surface_t *rp_scene_painter_get_surface (RpScenePainter *self);
void rp_scene_painter_draw_over (RpScenePainter *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpScenePainter, rp_scene_painter_free)
