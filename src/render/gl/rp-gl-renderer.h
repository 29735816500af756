#pragma once

#include "render/gl/rp-gl-filters.h"
#include "render/gl/rp-gl-sprites.h"

/* All that OpenGL needs to draw one list again and again. Its `gl` must be entered. */

typedef struct
{
  RpGl *gl;
  const RpDrawList *list;
  RpGlBatch *batch;
  RpGlPictures *pictures;
  RpGlSprites *sprites;
  RpGlFilters *filters;
  RpPen *pen;
  RpGlTarget picture;
} RpGlRenderer;

RpGlRenderer *rp_gl_renderer_new (RpDrawList *list, GError **error);
void rp_gl_renderer_free (RpGlRenderer *self);

/* Between these, draw with the pen and the sprites. The picture starts as the list's background, or
 * as the last one. The passes come at the end, and count their pixels in the given size. */
void rp_gl_renderer_begin (RpGlRenderer *self, gboolean keeps_last);
void rp_gl_renderer_end (RpGlRenderer *self, int output_width, int output_height);

/* Fails if a picture of this size is too large, if a shader was rejected, or if the card ran out of
 * memory since the last call. */
gboolean rp_gl_renderer_check (RpGlRenderer *self, int width, int height, GError **error);

/* Into as many pixels as the picture has, with no gap between the rows. */
void rp_gl_renderer_read (RpGlRenderer *self, guint32 *pixels);
