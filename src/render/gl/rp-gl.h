#pragma once

#include <epoxy/gl.h>
#include <gio/gio.h>

/* An OpenGL context that draws to no window, and the few things that all its users need.
 *
 * Every texture holds its pixels as Cairo does: the top row first, blue before red, and the colours
 * premultiplied. So pictures pass between the two as they are. */

typedef struct _RpGl RpGl;

/* A texture that can be drawn on. It is read smoothly, and its edges are stretched outwards. */
typedef struct
{
  GLuint texture;
  GLuint framebuffer;
  int width;
  int height;
} RpGlTarget;

/* It starts out entered. */
RpGl *rp_gl_new (GError **error);
/* It must be entered. */
void rp_gl_free (RpGl *self);

/* One thread at a time may use it, between these two. Entering fails if the driver has lost it. */
gboolean rp_gl_enter (RpGl *self);
void rp_gl_leave (RpGl *self);

/* Whether the processor does the drawing, for want of a graphics card. */
gboolean rp_gl_is_software (RpGl *self);
/* Whether a program has failed to compile or link, and so draws nothing. */
gboolean rp_gl_has_bad_shader (RpGl *self);
/* The longest side that a texture can have. */
int rp_gl_get_max_size (RpGl *self);

/* The text of a built-in file, such as "shaders/bloom.glsl". */
char *rp_gl_dup_source (const char *name);

/* Starts to use the program of a pass, which is compiled once for each `source`. That is a fragment
 * shader without a #version, and comes after shaders/pass.glsl. */
GLuint rp_gl_use_pass (RpGl *self, const char *source);
/* Runs the pass in use over all of `to`. */
void rp_gl_run_pass (RpGl *self, const RpGlTarget *from, const RpGlTarget *to);

/* A program from a built-in vertex shader, and the two parts of a fragment shader's text. */
GLuint rp_gl_compile (RpGl *self, const char *vertex, const char *prelude, const char *fragment);

/* It is read as a target is. `pixels` may be NULL. */
GLuint rp_gl_texture_new (int width, int height, gconstpointer pixels);
void rp_gl_bind_texture (guint unit, GLuint texture);

/* A target starts as zeros. One that changes its size loses its picture. */
void rp_gl_target_resize (RpGlTarget *self, int width, int height);
void rp_gl_target_clear (RpGlTarget *self);
/* Makes it what is drawn on. */
void rp_gl_target_bind (const RpGlTarget *self);
/* Stretches one over the other. */
void rp_gl_target_copy (const RpGlTarget *from, const RpGlTarget *to);

static inline void
rp_gl_target_swap (RpGlTarget *a, RpGlTarget *b)
{
  RpGlTarget kept = *a;

  *a = *b;
  *b = kept;
}
