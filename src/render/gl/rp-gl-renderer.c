#include "render/gl/rp-gl-renderer.h"

#include <glib/gi18n.h>

#include "render/gl/rp-gl-pen.h"
#include "util/rp-error.h"

RpGlRenderer *
rp_gl_renderer_new (RpDrawList *list, GError **error)
{
  RpGlRenderer self = { .gl = rp_gl_new (error), .list = list };

  if (self.gl == NULL)
    return NULL;

  self.batch = rp_gl_batch_new (self.gl);
  self.pictures = rp_gl_pictures_new (self.gl, list, RP_GL_PICTURE_BUDGET);
  self.sprites = rp_gl_sprites_new (self.batch, self.pictures, list);
  self.filters = rp_gl_filters_new (self.gl);
  self.pen = rp_gl_pen_new (self.batch, self.pictures);
  return g_memdup2 (&self, sizeof self);
}

void
rp_gl_renderer_free (RpGlRenderer *self)
{
  rp_gl_target_clear (&self->picture);
  rp_gl_pen_free (self->pen);
  rp_gl_filters_free (self->filters);
  rp_gl_sprites_free (self->sprites);
  rp_gl_pictures_free (self->pictures);
  rp_gl_batch_free (self->batch);
  rp_gl_free (self->gl);
  g_free (self);
}

void
rp_gl_renderer_begin (RpGlRenderer *self, gboolean keeps_last)
{
  const RpDrawList *list = self->list;
  RpColour colour = list->background;

  if (self->picture.width != list->width || self->picture.height != list->height)
    {
      RpGlTarget resized = { 0 };

      rp_gl_target_resize (&resized, list->width, list->height);
      if (keeps_last)
        rp_gl_target_copy (&self->picture, &resized);
      rp_gl_target_clear (&self->picture);
      self->picture = resized;
    }

  rp_gl_target_bind (&self->picture);
  if (!keeps_last)
    glClearBufferfv (GL_COLOR, 0, (const float[]){ colour.blue, colour.green, colour.red, 1 });

  rp_gl_batch_aim (self->batch, &self->picture);
  rp_gl_pictures_begin_frame (self->pictures);
  rp_gl_sprites_begin_frame (self->sprites);
}

void
rp_gl_renderer_end (RpGlRenderer *self, int output_width, int output_height)
{
  rp_gl_pen_tidy (self->pen);
  rp_gl_filters_apply (self->filters, self->list, output_width, output_height, &self->picture);
}

gboolean
rp_gl_renderer_check (RpGlRenderer *self, int width, int height, GError **error)
{
  GLenum failure = glGetError ();

  if (MAX (width, height) > rp_gl_get_max_size (self->gl))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _ ("The graphics driver allows only %d pixels a side"),
                    rp_gl_get_max_size (self->gl));

  if (failure == GL_OUT_OF_MEMORY)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                    _ ("The graphics driver ran out of memory"));

  if (rp_gl_has_bad_shader (self->gl))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _ ("The graphics driver has rejected a shader"));

  if (failure != GL_NO_ERROR)
    g_warning ("OpenGL reports the error 0x%x", failure);
  return TRUE;
}

void
rp_gl_renderer_read (RpGlRenderer *self, guint32 *pixels)
{
  rp_gl_target_bind (&self->picture);
  glReadPixels (0, 0, self->picture.width, self->picture.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
