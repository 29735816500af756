#pragma once

#include "media/rp-pixels.h"
#include "render/gl/rp-gl.h"

/* Has the graphics card turn pictures into the planes that an encoder takes. They come back some
 * pictures later, so that the card and the processor need not wait for each other. */

/* How many pictures may be pushed and not yet popped. */
#define RP_GL_PLANES_DEPTH 3

typedef struct _RpGlPlanes RpGlPlanes;

/* The size is the video's, and even. Pictures are `factor` times as large. */
RpGlPlanes *rp_gl_planes_new (RpGl *gl, int width, int height, int factor);
void rp_gl_planes_free (RpGlPlanes *self);

/* Lays `overlay`, which has no gap between its rows, over the picture, and leaves it transparent.
 */
void rp_gl_planes_push (RpGlPlanes *self, const RpGlTarget *picture, const RpPicture *overlay);
/* The oldest, as rp_picture_to_i420() would give it. FALSE if the card has lost it. */
gboolean rp_gl_planes_pop (RpGlPlanes *self, guint8 *const planes[3], const int strides[3]);
