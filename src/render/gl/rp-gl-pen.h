#pragma once

#include "render/gl/rp-gl-pictures.h"

/* The pen that makes triangles. It smooths their edges itself, since multisampling is slow without
 * a graphics card. */

RpPen *rp_gl_pen_new (RpGlBatch *batch, RpGlPictures *pictures);
void rp_gl_pen_free (RpPen *self);

/* Flushes the batch, and drops the textures of the stamps that their owners have let go of. */
void rp_gl_pen_tidy (RpPen *pen);
