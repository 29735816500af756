#pragma once

#include "render/gl/rp-gl.h"
#include "render/scene/rp-draw-list.h"

/* Applies a draw list's passes to the finished level. The context must be entered. */

typedef struct _RpGlFilters RpGlFilters;

RpGlFilters *rp_gl_filters_new (RpGl *gl);
void rp_gl_filters_free (RpGlFilters *self);

/* `picture` may get another texture. The output's size is what sizes in pixels refer to, and need
 * not be the picture's. */
void rp_gl_filters_apply (RpGlFilters *self, const RpDrawList *list, int output_width,
                          int output_height, RpGlTarget *picture);
