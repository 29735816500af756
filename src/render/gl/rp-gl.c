#include "render/gl/rp-gl.h"

#include "platform/rp-gl-context.h"
#include "rp-gl-resources.h"

#define FOLDER "/io/github/reprise/Reprise/gl/"
#define SOFTWARE_RENDERERS "llvmpipe|softpipe|SwiftShader|Basic Render|Software"
/* Filters can be merged in very many ways. */
#define MAX_PASSES 256

struct _RpGl
{
  RpGlContext *context;
  const char *version; /* what a shader starts with */
  gboolean is_software;
  gboolean has_bad_shader;
  int max_size;
  GLuint no_vertices;
  GHashTable *passes; /* a source to its program */
};

static void
delete_program (gpointer program)
{
  glDeleteProgram (GPOINTER_TO_UINT (program));
}

RpGl *
rp_gl_new (GError **error)
{
  RpGlContext *context = rp_gl_context_new (error);
  const char *renderer;
  RpGl *self;

  if (context == NULL)
    return NULL;

  renderer = (const char *) glGetString (GL_RENDERER);
  g_debug ("Drawing with %s on %s", glGetString (GL_VERSION), renderer);

  self = g_new (RpGl, 1);
  *self = (RpGl){
    .context = context,
    .version = epoxy_is_desktop_gl () ? "#version 330 core\n"
                                      : "#version 300 es\n"
                                        "precision highp float;\n"
                                        "precision highp int;\n"
                                        "precision highp sampler2D;\n",
    .is_software = g_regex_match_simple (SOFTWARE_RENDERERS, renderer, 0, 0),
    .passes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, delete_program),
  };
  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &self->max_size);
  glGenVertexArrays (1, &self->no_vertices);
  glDisable (GL_DITHER);
  return self;
}

void
rp_gl_free (RpGl *self)
{
  g_hash_table_unref (self->passes);
  rp_gl_context_free (self->context);
  g_free (self);
}

gboolean
rp_gl_enter (RpGl *self)
{
  return rp_gl_context_enter (self->context);
}

void
rp_gl_leave (RpGl *self)
{
  rp_gl_context_leave (self->context);
}

gboolean
rp_gl_is_software (RpGl *self)
{
  return self->is_software;
}

gboolean
rp_gl_has_bad_shader (RpGl *self)
{
  return self->has_bad_shader;
}

int
rp_gl_get_max_size (RpGl *self)
{
  return self->max_size;
}

char *
rp_gl_dup_source (const char *name)
{
  g_autofree char *path = g_strconcat (FOLDER, name, NULL);
  g_autoptr (GBytes) text = g_resource_lookup_data (rp_gl_get_resource (), path, 0, NULL);

  return g_strdup (g_bytes_get_data (text, NULL));
}

static void
attach_shader (RpGl *self, GLuint program, GLenum type, const char *start, const char *rest)
{
  GLuint shader = glCreateShader (type);
  GLint is_compiled;
  char log[1024];

  glShaderSource (shader, 3, (const char *[]){ self->version, start, rest }, NULL);
  glCompileShader (shader);
  glGetShaderiv (shader, GL_COMPILE_STATUS, &is_compiled);
  if (!is_compiled)
    {
      glGetShaderInfoLog (shader, sizeof log, NULL, log);
      g_warning ("A shader does not compile: %s", log);
    }

  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
rp_gl_compile (RpGl *self, const char *vertex, const char *prelude, const char *fragment)
{
  g_autofree char *vertex_source = rp_gl_dup_source (vertex);
  GLuint program = glCreateProgram ();
  GLint is_linked;
  char log[1024];

  attach_shader (self, program, GL_VERTEX_SHADER, "", vertex_source);
  attach_shader (self, program, GL_FRAGMENT_SHADER, prelude, fragment);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &is_linked);
  if (!is_linked)
    {
      glGetProgramInfoLog (program, sizeof log, NULL, log);
      g_warning ("A shader does not link: %s", log);
      self->has_bad_shader = TRUE;
    }

  return program;
}

GLuint
rp_gl_use_pass (RpGl *self, const char *source)
{
  GLuint program = GPOINTER_TO_UINT (g_hash_table_lookup (self->passes, source));

  if (program == 0)
    {
      g_autofree char *prelude = rp_gl_dup_source ("shaders/pass.glsl");

      if (g_hash_table_size (self->passes) >= MAX_PASSES)
        g_hash_table_remove_all (self->passes);
      program = rp_gl_compile (self, "shaders/pass-vertex.glsl", prelude, source);
      g_hash_table_insert (self->passes, g_strdup (source), GUINT_TO_POINTER (program));
    }

  glUseProgram (program);
  return program;
}

void
rp_gl_run_pass (RpGl *self, const RpGlTarget *from, const RpGlTarget *to)
{
  rp_gl_target_bind (to);
  rp_gl_bind_texture (0, from->texture);
  glBindVertexArray (self->no_vertices);
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

void
rp_gl_bind_texture (guint unit, GLuint texture)
{
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (GL_TEXTURE_2D, texture);
  glActiveTexture (GL_TEXTURE0);
}

GLuint
rp_gl_texture_new (int width, int height, gconstpointer pixels)
{
  GLuint texture;

  glGenTextures (1, &texture);
  rp_gl_bind_texture (0, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void
rp_gl_target_resize (RpGlTarget *self, int width, int height)
{
  if (self->width == width && self->height == height)
    return;

  rp_gl_target_clear (self);
  *self = (RpGlTarget){ rp_gl_texture_new (width, height, NULL), 0, width, height };
  glGenFramebuffers (1, &self->framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->texture, 0);
}

void
rp_gl_target_clear (RpGlTarget *self)
{
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteTextures (1, &self->texture);
  *self = (RpGlTarget){ 0 };
}

void
rp_gl_target_bind (const RpGlTarget *self)
{
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  glViewport (0, 0, self->width, self->height);
}

void
rp_gl_target_copy (const RpGlTarget *from, const RpGlTarget *to)
{
  glBindFramebuffer (GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, to->framebuffer);
  glBlitFramebuffer (0, 0, from->width, from->height, 0, 0, to->width, to->height,
                     GL_COLOR_BUFFER_BIT, GL_LINEAR);
}
