#include "render/gl/rp-gl-planes.h"

#include <string.h>

/* The overlay is mostly empty, so only the stripes of it that change go to the card. */
#define STRIPE_HEIGHT 16
#define OVERLAY_UNIT 1

struct _RpGlPlanes
{
  RpGl *gl;
  int width;
  int height;
  char *source;
  RpGlTarget overlay;
  gboolean *was_inked; /* for each stripe */
  RpGlTarget packed;
  GLuint buffers[RP_GL_PLANES_DEPTH];
  guint64 n_pushed;
  guint64 n_popped;
};

static GLsizeiptr
get_buffer_size (const RpGlPlanes *self)
{
  return (GLsizeiptr) 4 * self->packed.width * self->packed.height;
}

RpGlPlanes *
rp_gl_planes_new (RpGl *gl, int width, int height, int factor)
{
  g_autofree char *source = rp_gl_dup_source ("shaders/planes.glsl");
  RpGlPlanes *self = g_new (RpGlPlanes, 1);

  *self = (RpGlPlanes){ .gl = gl,
                        .width = width,
                        .height = height,
                        .source = g_strdup_printf ("#define FACTOR %d\n%s", factor, source),
                        .was_inked = g_new0 (gboolean, height * factor / STRIPE_HEIGHT + 1) };
  rp_gl_target_resize (&self->packed, (width + 7) / 8 * 2, height * 3 / 2);
  rp_gl_target_resize (&self->overlay, width * factor, height * factor);
  glClearBufferfv (GL_COLOR, 0, (const float[4]){ 0 });

  glGenBuffers (RP_GL_PLANES_DEPTH, self->buffers);
  for (guint i = 0; i < RP_GL_PLANES_DEPTH; i++)
    {
      glBindBuffer (GL_PIXEL_PACK_BUFFER, self->buffers[i]);
      glBufferData (GL_PIXEL_PACK_BUFFER, get_buffer_size (self), NULL, GL_STREAM_READ);
    }
  glBindBuffer (GL_PIXEL_PACK_BUFFER, 0);
  return self;
}

void
rp_gl_planes_free (RpGlPlanes *self)
{
  glDeleteBuffers (RP_GL_PLANES_DEPTH, self->buffers);
  rp_gl_target_clear (&self->overlay);
  rp_gl_target_clear (&self->packed);
  g_free (self->was_inked);
  g_free (self->source);
  g_free (self);
}

static void
take_overlay (RpGlPlanes *self, const RpPicture *overlay)
{
  rp_gl_bind_texture (0, self->overlay.texture);

  for (int y = 0; y < overlay->height; y += STRIPE_HEIGHT)
    {
      int n_rows = MIN (STRIPE_HEIGHT, overlay->height - y);
      guint32 *pixels = overlay->pixels + y * overlay->stride;
      gsize size = sizeof *pixels * n_rows * overlay->width;
      gboolean is_inked = *pixels != 0 || memcmp (pixels, pixels + 1, size - sizeof *pixels) != 0;

      if (is_inked || self->was_inked[y / STRIPE_HEIGHT])
        glTexSubImage2D (GL_TEXTURE_2D, 0, 0, y, overlay->width, n_rows, GL_RGBA, GL_UNSIGNED_BYTE,
                         pixels);
      if (is_inked)
        memset (pixels, 0, size);
      self->was_inked[y / STRIPE_HEIGHT] = is_inked;
    }
}

void
rp_gl_planes_push (RpGlPlanes *self, const RpGlTarget *picture, const RpPicture *overlay)
{
  GLuint program = rp_gl_use_pass (self->gl, self->source);

  take_overlay (self, overlay);
  rp_gl_bind_texture (OVERLAY_UNIT, self->overlay.texture);
  glUniform1i (glGetUniformLocation (program, "overlay"), OVERLAY_UNIT);
  glUniform1i (glGetUniformLocation (program, "n_luma_rows"), self->height);
  glUniform1i (glGetUniformLocation (program, "chroma_width"), self->packed.width / 2);
  rp_gl_run_pass (self->gl, picture, &self->packed);

  glBindBuffer (GL_PIXEL_PACK_BUFFER, self->buffers[self->n_pushed++ % RP_GL_PLANES_DEPTH]);
  glReadPixels (0, 0, self->packed.width, self->packed.height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glBindBuffer (GL_PIXEL_PACK_BUFFER, 0);
  glFlush ();
}

gboolean
rp_gl_planes_pop (RpGlPlanes *self, guint8 *const planes[3], const int strides[3])
{
  gssize stride = (gssize) 4 * self->packed.width;
  const guint8 *bytes;
  gboolean is_whole;

  glBindBuffer (GL_PIXEL_PACK_BUFFER, self->buffers[self->n_popped++ % RP_GL_PLANES_DEPTH]);
  bytes = glMapBufferRange (GL_PIXEL_PACK_BUFFER, 0, get_buffer_size (self), GL_MAP_READ_BIT);

  for (gssize y = 0; bytes != NULL && y < self->height; y++)
    {
      guint chroma = 1 + y % 2;

      memcpy (planes[0] + y * strides[0], bytes + y * stride, self->width);
      memcpy (planes[chroma] + y / 2 * strides[chroma],
              bytes + (self->height + y / 2) * stride + y % 2 * stride / 2, self->width / 2);
    }

  is_whole = bytes != NULL && glUnmapBuffer (GL_PIXEL_PACK_BUFFER);
  glBindBuffer (GL_PIXEL_PACK_BUFFER, 0);
  return is_whole;
}
