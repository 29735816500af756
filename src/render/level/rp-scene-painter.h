#pragma once

#include <gio/gio.h>

#include "render/draw/rp-palette.h"
#include "render/overlay/rp-layout.h"
#include "render/scene/rp-scene.h"

/* Draws a scene, with OpenGL if it needs that or there is a graphics card, and with Cairo
 * otherwise. One thread at a time may use it, and not one on which GTK draws.
 *
 * A picture depends on its time alone. Only in a hall of mirrors does it show earlier pictures; a
 * jump in time draws the last second's first. */

typedef struct _RpScenePainter RpScenePainter;

/* An overlay has no level behind it, and is transparent. */
RpScenePainter *rp_scene_painter_new (RpScene *scene, int width, int height, gboolean is_overlay);
void rp_scene_painter_free (RpScenePainter *self);

void rp_scene_painter_resize (RpScenePainter *self, int width, int height);
/* Of the overlay. It starts with the default one. */
void rp_scene_painter_set_layout (RpScenePainter *self, const RpLayout *layout);
/* Until it is resized, draws the overlay no smaller than in a picture of this height, as far as it
 * fits. */
void rp_scene_painter_keep_legible (RpScenePainter *self, int height);
/* For pictures that will be shrunk by this factor. Filters keep the look of the final size. */
void rp_scene_painter_set_supersampling (RpScenePainter *self, int factor);
/* For a video, whose steps from frame to frame are no jumps however long they are. */
void rp_scene_painter_set_frame_rate (RpScenePainter *self, double fps);
/* While it is cancelled, a hall of mirrors gets no earlier pictures. */
void rp_scene_painter_set_interruption (RpScenePainter *self, GCancellable *interruption);
/* The same, and no more files are decoded, so what is drawn is of no use. */
void rp_scene_painter_set_cancellable (RpScenePainter *self, GCancellable *cancellable);

/* The picture is the painter's: an ARGB32 image that lasts until the next one is drawn. */
cairo_surface_t *rp_scene_painter_draw (RpScenePainter *self, double time);
/* The same in a hurry: OpenGL draws the level at `scale` times the size, and no earlier pictures.
 * `is_rough` tells whether rp_scene_painter_draw() would have done better. */
cairo_surface_t *rp_scene_painter_sketch (RpScenePainter *self, double time, double scale,
                                          gboolean *is_rough);

/* For a picture that the game drew: put it into the surface, and then draw the overlay onto it. */
cairo_surface_t *rp_scene_painter_get_surface (RpScenePainter *self);
void rp_scene_painter_draw_over (RpScenePainter *self, double time);

/* With a graphics card, a video is quicker to make through a queue, and then in no other way. Take
 * a picture whenever the queue is full, and the rest at the end. The planes are those of
 * rp_picture_to_i420(), after supersampling. */
#define RP_SCENE_PAINTER_QUEUE_LENGTH 3
gboolean rp_scene_painter_has_card (RpScenePainter *self);
gboolean rp_scene_painter_queue (RpScenePainter *self, double time, GError **error);
gboolean rp_scene_painter_take (RpScenePainter *self, guint8 *const planes[3], const int strides[3],
                                GError **error);

/* The scene's notes, and then what was missing from the pictures so far. */
GStrv rp_scene_painter_dup_notes (RpScenePainter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpScenePainter, rp_scene_painter_free)
