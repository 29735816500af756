#pragma once

#include "render/draw/rp-pen.h"
#include "render/gl/rp-gl.h"

/* Collects triangles, and draws in one call those that follow each other in the same manner. */

typedef struct _RpGlBatch RpGlBatch;

typedef enum
{
  RP_GL_SHAPE = 1 << 0,   /* the vertices' edges and spots count */
  RP_GL_PICTURE = 1 << 1, /* the texture multiplies the colour */
  RP_GL_HARD = 1 << 2,    /* alpha is rounded to 0 or 1 */
  RP_GL_INSIDE = 1 << 3,  /* it shows inside or outside the cover */
  RP_GL_OUTSIDE = 1 << 4,
  RP_GL_OVERLAY = 1 << 5, /* it is blended so with the backdrop */
  RP_GL_SOFT_LIGHT = 1 << 6,
  RP_GL_DIFFERENCE = 1 << 7,
} RpGlFeature;

/* Where the textures that those features read are bound. */
#define RP_GL_COVER_UNIT 1
#define RP_GL_BACKDROP_UNIT 2

typedef enum
{
  RP_GL_NEAREST = 1 << 0,
  RP_GL_REPEAT = 1 << 1,
  RP_GL_MIPMAPS = 1 << 2,
} RpGlSampling;

typedef enum
{
  RP_GL_MIX_OVER,
  RP_GL_MIX_REPLACE,
  RP_GL_MIX_SCREEN,
  RP_GL_MIX_ADD,
  RP_GL_MIX_MULTIPLY,
  RP_GL_MIX_GREATEST,
} RpGlMix;

typedef struct
{
  RpGlFeature features;
  RpGlMix mix;
  GLuint texture;
  RpGlSampling sampling;
} RpGlManner;

typedef struct
{
  float x, y;
  float u, v;
  float edges[2]; /* pixels from two edges; it is whole from 1 on */
  float spot[2];  /* it fades as a glow does, to nothing at a length of 1 */
} RpGlVertex;

RpGlBatch *rp_gl_batch_new (RpGl *gl);
void rp_gl_batch_free (RpGlBatch *self);

/* Draws what is waiting, and then on `target`. */
void rp_gl_batch_aim (RpGlBatch *self, const RpGlTarget *target);
const RpGlTarget *rp_gl_batch_get_target (RpGlBatch *self);

/* A triangle, or with four corners in turn a quadrilateral. */
void rp_gl_batch_add (RpGlBatch *self, RpGlManner manner, RpColour colour,
                      const RpGlVertex *corners, guint n_corners);

/* Draws what is waiting. Do so before a texture that it reads changes. */
void rp_gl_batch_flush (RpGlBatch *self);
