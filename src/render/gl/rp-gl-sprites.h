#pragma once

#include "render/gl/rp-gl-pictures.h"

/* Draws a list's sprites, with their blend modes and masks, and its video. */

typedef struct _RpGlSprites RpGlSprites;

RpGlSprites *rp_gl_sprites_new (RpGlBatch *batch, RpGlPictures *pictures, const RpDrawList *list);
void rp_gl_sprites_free (RpGlSprites *self);

/* Call it whenever the list has been filled anew. */
void rp_gl_sprites_begin_frame (RpGlSprites *self);

/* Whether nothing that lies behind the sprite can be seen. */
gboolean rp_gl_sprites_hides_all (RpGlSprites *self, const RpSprite *sprite);
void rp_gl_sprites_draw (RpGlSprites *self, const RpSprite *sprite);
/* It keeps its shape, and covers the picture. */
void rp_gl_sprites_draw_video (RpGlSprites *self);
