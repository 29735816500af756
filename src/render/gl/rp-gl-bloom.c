#include "render/gl/rp-gl-bloom.h"

#define N_ROWS 198

typedef enum
{
  STEP_PICK,
  STEP_BLUR,
  STEP_ADD,
  N_STEPS,
} Step;

struct _RpGlBloom
{
  RpGl *gl;
  char *sources[N_STEPS];
  RpGlTarget glow;
  RpGlTarget spare;
};

RpGlBloom *
rp_gl_bloom_new (RpGl *gl)
{
  static const char *const defines[] = { "#define PICK\n", "#define BLUR\n", "#define ADD\n" };
  g_autofree char *source = rp_gl_dup_source ("shaders/bloom.glsl");
  RpGlBloom *self = g_new0 (RpGlBloom, 1);

  self->gl = gl;
  for (Step step = 0; step < N_STEPS; step++)
    self->sources[step] = g_strconcat (defines[step], source, NULL);

  return self;
}

void
rp_gl_bloom_free (RpGlBloom *self)
{
  for (Step step = 0; step < N_STEPS; step++)
    g_free (self->sources[step]);
  rp_gl_target_clear (&self->glow);
  rp_gl_target_clear (&self->spare);
  g_free (self);
}

static void
run (RpGlBloom *self, Step step, const double amounts[3], const RpGlTarget *from,
     const RpGlTarget *to)
{
  GLuint program = rp_gl_use_pass (self->gl, self->sources[step]);

  glUniform3f (glGetUniformLocation (program, "amounts"), (float) amounts[0], (float) amounts[1],
               (float) amounts[2]);
  rp_gl_run_pass (self->gl, from, to);
}

void
rp_gl_bloom_add (RpGlBloom *self, const RpGlTarget *picture, double threshold, double intensity,
                 const float colour[3])
{
  int n_columns =
    CLAMP (N_ROWS * picture->width / picture->height, 1, rp_gl_get_max_size (self->gl));
  double across = 1.0 / n_columns, up = 1.0 / N_ROWS, gain = intensity / 2;

  rp_gl_target_resize (&self->glow, n_columns, N_ROWS);
  rp_gl_target_resize (&self->spare, n_columns, N_ROWS);
  run (self, STEP_PICK, (double[]){ across, up, threshold }, picture, &self->glow);
  run (self, STEP_BLUR, (double[]){ across, 0, 0 }, &self->glow, &self->spare);
  run (self, STEP_BLUR, (double[]){ 0, up, 0 }, &self->spare, &self->glow);

  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE);
  run (self, STEP_ADD, (double[]){ colour[0] * gain, colour[1] * gain, colour[2] * gain },
       &self->glow, picture);
  glDisable (GL_BLEND);
}
