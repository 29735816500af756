#pragma once

#include <cairo.h>

#include "render/overlay/rp-layout.h"

/* The changes that a user makes to a layout. Boxes are in the layout's lengths. */

/* Puts the part where the box is, anchored to the side or corner of the picture that it is near. */
void rp_placement_move_to (RpPlacement *self, RpShape shape, cairo_rectangle_t box);
/* Within the limits, and in whole percent. */
void rp_placement_resize (RpPlacement *self, double size);

/* Moves the box by up to `reach` each way, to line it up with the picture's margins and middle or
 * with the other boxes. `lines` gets the x and the y that it now touches, or NaN. */
void rp_layout_snap (cairo_rectangle_t *box, RpShape shape, const cairo_rectangle_t *others,
                     guint n_others, double reach, double lines[2]);

/* The colour of the cards, and of each part that had none of its own. */
void rp_layout_recolour (RpLayout *self, RpInk ink, guint32 colour);
