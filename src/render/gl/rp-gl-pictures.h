#pragma once

#include "render/gl/rp-gl-batch.h"

/* A scene's pictures and video as textures. A picture is decoded when it is first asked for. When
 * the budget is spent, those that were drawn longest ago make room. */

#define RP_GL_PICTURE_BUDGET ((gsize) 1 << 30)

typedef struct _RpGlPictures RpGlPictures;

typedef struct
{
  GLuint texture;
  RpVector size; /* in the file's pixels */
  RpBounds ink;  /* the part that is not transparent, from 0 to 1, with y up */
  gboolean is_opaque;
} RpGlPicture;

/* It tells `list` the pictures' sizes. */
RpGlPictures *rp_gl_pictures_new (RpGl *gl, RpDrawList *list, gsize budget);
void rp_gl_pictures_free (RpGlPictures *self);

/* Once it is cancelled, no more pictures are decoded. */
void rp_gl_pictures_set_cancellable (RpGlPictures *self, GCancellable *cancellable);
void rp_gl_pictures_begin_frame (RpGlPictures *self);

/* NULL if it cannot be had, and a note says why. RP_NO_PICTURE is one white pixel. */
const RpGlPicture *rp_gl_pictures_get (RpGlPictures *self, guint index);
/* The same for a sprite, but NULL if its picture is not decoded yet and lies out of view. */
const RpGlPicture *rp_gl_pictures_get_for (RpGlPictures *self, const RpSprite *sprite);
/* As rp_gl_pictures_get(), but only if it needs no decoding. */
const RpGlPicture *rp_gl_pictures_peek (RpGlPictures *self, guint index);
/* Keeps a picture that was got until the frame ends. Returns the flag to read it with if one of its
 * pixels covers `scale` of the target's. */
RpGlSampling rp_gl_pictures_use (RpGlPictures *self, guint index, double scale);

/* The list's frame of the video, or NULL. */
const RpGlPicture *rp_gl_pictures_get_video (RpGlPictures *self);

void rp_gl_pictures_add_notes (RpGlPictures *self, GStrvBuilder *notes);
