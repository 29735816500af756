#pragma once

#include "render/gl/rp-gl.h"

/* Makes the bright parts of a picture glow. */

typedef struct _RpGlBloom RpGlBloom;

RpGlBloom *rp_gl_bloom_new (RpGl *gl);
void rp_gl_bloom_free (RpGlBloom *self);

/* `threshold` and `intensity` are 1 for 100%. `colour` is red, green and blue. */
void rp_gl_bloom_add (RpGlBloom *self, const RpGlTarget *picture, double threshold,
                      double intensity, const float colour[3]);
