#include "render/gl/rp-gl-batch.h"

#define MAX_VERTICES 12000
#define N_SAMPLINGS 8

static const char *const feature_names[] = { "SHAPE",   "PICTURE", "HARD",       "INSIDE",
                                             "OUTSIDE", "OVERLAY", "SOFT_LIGHT", "DIFFERENCE" };

typedef struct
{
  RpGlVertex vertex;
  float tint[4];
} Vertex;

struct _RpGlBatch
{
  RpGl *gl;
  const RpGlTarget *target;
  GLuint layout;
  GLuint buffer;
  GLuint samplers[N_SAMPLINGS];
  struct
  {
    GLuint name;
    GLint target_size;
  } programs[1 << G_N_ELEMENTS (feature_names)];

  RpGlManner manner;
  guint n_vertices;
  Vertex vertices[MAX_VERTICES];
};

static void
set_up_sampler (GLuint sampler, RpGlSampling sampling)
{
  GLint filter = sampling & RP_GL_NEAREST ? GL_NEAREST : GL_LINEAR;
  GLint wrap = sampling & RP_GL_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;

  glSamplerParameteri (sampler, GL_TEXTURE_MAG_FILTER, filter);
  glSamplerParameteri (sampler, GL_TEXTURE_MIN_FILTER,
                       sampling & RP_GL_MIPMAPS ? GL_LINEAR_MIPMAP_NEAREST : filter);
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_S, wrap);
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_T, wrap);
}

RpGlBatch *
rp_gl_batch_new (RpGl *gl)
{
  RpGlBatch *self = g_new0 (RpGlBatch, 1);

  self->gl = gl;
  glGenVertexArrays (1, &self->layout);
  glBindVertexArray (self->layout);
  glGenBuffers (1, &self->buffer);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  for (guint i = 0; i < sizeof (Vertex) / sizeof (float[4]); i++)
    {
      glEnableVertexAttribArray (i);
      glVertexAttribPointer (i, 4, GL_FLOAT, GL_FALSE, sizeof (Vertex),
                             GSIZE_TO_POINTER (i * sizeof (float[4])));
    }

  glGenSamplers (N_SAMPLINGS, self->samplers);
  for (guint i = 0; i < N_SAMPLINGS; i++)
    set_up_sampler (self->samplers[i], i);

  return self;
}

/* OpenGL's objects go with the context. */
void
rp_gl_batch_free (RpGlBatch *self)
{
  g_free (self);
}

static GLuint
compile (RpGl *gl, RpGlFeature features)
{
  g_autofree char *source = rp_gl_dup_source ("shaders/shape.glsl");
  g_autoptr (GString) defines = g_string_new (NULL);
  GLuint program;

  for (guint i = 0; i < G_N_ELEMENTS (feature_names); i++)
    if (features & 1 << i)
      g_string_append_printf (defines, "#define %s\n", feature_names[i]);

  program = rp_gl_compile (gl, "shaders/shape-vertex.glsl", defines->str, source);
  glUseProgram (program);
  glUniform1i (glGetUniformLocation (program, "cover"), RP_GL_COVER_UNIT);
  glUniform1i (glGetUniformLocation (program, "backdrop"), RP_GL_BACKDROP_UNIT);
  return program;
}

static void
use_program (RpGlBatch *self, RpGlFeature features)
{
  if (self->programs[features].name == 0)
    {
      self->programs[features].name = compile (self->gl, features);
      self->programs[features].target_size =
        glGetUniformLocation (self->programs[features].name, "target_size");
    }

  glUseProgram (self->programs[features].name);
  glUniform2f (self->programs[features].target_size, (float) self->target->width,
               (float) self->target->height);
}

void
rp_gl_batch_flush (RpGlBatch *self)
{
  /* With each of these, what was opaque stays so. */
  static const GLenum factors[][2] = {
    [RP_GL_MIX_OVER] = { GL_ONE, GL_ONE_MINUS_SRC_ALPHA },
    [RP_GL_MIX_REPLACE] = { GL_ONE, GL_ZERO },
    [RP_GL_MIX_SCREEN] = { GL_ONE, GL_ONE_MINUS_SRC_COLOR },
    [RP_GL_MIX_ADD] = { GL_ONE, GL_ONE },
    [RP_GL_MIX_MULTIPLY] = { GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA },
    [RP_GL_MIX_GREATEST] = { GL_ONE, GL_ONE },
  };
  const RpGlManner *manner = &self->manner;

  if (self->n_vertices == 0)
    return;

  rp_gl_target_bind (self->target);
  use_program (self, manner->features);
  rp_gl_bind_texture (0, manner->texture);
  glBindSampler (0, self->samplers[manner->sampling]);
  if (manner->mix != RP_GL_MIX_REPLACE)
    glEnable (GL_BLEND);
  glBlendFunc (factors[manner->mix][0], factors[manner->mix][1]);
  glBlendEquation (manner->mix == RP_GL_MIX_GREATEST ? GL_MAX : GL_FUNC_ADD);

  glBindVertexArray (self->layout);
  glBindBuffer (GL_ARRAY_BUFFER, self->buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (self->n_vertices * sizeof (Vertex)), self->vertices,
                GL_STREAM_DRAW);
  glDrawArrays (GL_TRIANGLES, 0, (GLsizei) self->n_vertices);
  self->n_vertices = 0;

  glBlendEquation (GL_FUNC_ADD);
  glDisable (GL_BLEND);
  glBindSampler (0, 0);
}

void
rp_gl_batch_aim (RpGlBatch *self, const RpGlTarget *target)
{
  rp_gl_batch_flush (self);
  self->target = target;
}

const RpGlTarget *
rp_gl_batch_get_target (RpGlBatch *self)
{
  return self->target;
}

void
rp_gl_batch_add (RpGlBatch *self, RpGlManner manner, RpColour colour, const RpGlVertex *corners,
                 guint n_corners)
{
  static const guint order[] = { 0, 1, 2, 0, 2, 3 };
  float alpha = CLAMP (colour.alpha, 0, 1);

  if (self->n_vertices + G_N_ELEMENTS (order) > MAX_VERTICES
      || memcmp (&manner, &self->manner, sizeof manner) != 0)
    rp_gl_batch_flush (self);

  self->manner = manner;
  for (guint i = 0; i < 3 * (n_corners - 2); i++)
    self->vertices[self->n_vertices++] =
      (Vertex){ corners[order[i]],
                { colour.blue * alpha, colour.green * alpha, colour.red * alpha, alpha } };
}
