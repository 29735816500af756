#pragma once

#include "render/draw/rp-canvas.h"
#include "render/overlay/rp-layout.h"

/* Draws the parts that a layout places, and the cards, over what a canvas shows. What it draws
 * depends on the canvas's time alone. It keeps pictures of what recurs, so one thread at a time may
 * use it. */

typedef struct _RpOverlay RpOverlay;

/* `is_separate` is for footage that Reprise did not draw, such as the game's. There is then no
 * track to show the judgements on, so the meter names them. And it gets no countdown, ending or
 * result, as it has its own. */
RpOverlay *rp_overlay_new (RpScene *scene, gboolean is_separate);
void rp_overlay_free (RpOverlay *self);

/* It starts with the default one. */
void rp_overlay_set_layout (RpOverlay *self, const RpLayout *layout);

/* The canvas is of the same scene, and has begun. */
void rp_overlay_draw (RpOverlay *self, const RpCanvas *canvas);

/* Where that drew a part, in pixels. FALSE if the part is hidden or has nothing to show. */
gboolean rp_overlay_get_box (RpOverlay *self, RpPart part, cairo_rectangle_t *box);
/* Where a part is in a picture of that shape, in the layout's lengths. The canvas only lends its
 * fonts. */
gboolean rp_overlay_find_box (RpOverlay *self, const RpCanvas *canvas, RpShape shape, RpPart part,
                              cairo_rectangle_t *box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpOverlay, rp_overlay_free)
