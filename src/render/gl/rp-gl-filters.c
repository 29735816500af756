#include "render/gl/rp-gl-filters.h"

#include <math.h>

#include "render/gl/rp-gl-bloom.h"

/* Writing a picture costs more than most filters do. So filters wait in a queue, and are joined
 * into one program, in which each calls the one before it. A filter that reads several places would
 * repeat the work of all before it, so it starts a new program. */

/* Blurs are made on a picture that is halved until their σ is at most this many of its pixels. */
#define LARGEST_SIGMA 1.5
#define FAINTEST_SIGMA 0.35
#define MAX_HALVINGS 8

#define MAX_SOURCES 256

#define LONGEST_SMEAR 0.1
/* Seconds in which petals fill the picture. */
#define PETALS_FALL 10

typedef enum
{
  READS_AROUND = 1 << 0,  /* several places for each pixel */
  READS_BETWEEN = 1 << 1, /* it needs pixels mixed, which makes a pass half as slow again */
} Reading;

static const struct
{
  const char *file;
  Reading reading;
} shaders[RP_N_FILTERS] = {
  [RP_FILTER_VHS] = { "vhs", READS_AROUND },
  [RP_FILTER_FUNK] = { "funk", 0 },
  [RP_FILTER_LED] = { "led", 0 },
  [RP_FILTER_STATIC] = { "static", 0 },
  [RP_FILTER_FISHEYE] = { "fisheye", READS_BETWEEN },
  [RP_FILTER_FIFTIES_TV] = { "fifties-tv", READS_BETWEEN },
  [RP_FILTER_EIGHTIES_TV] = { "eighties-tv", READS_AROUND },
  [RP_FILTER_DRAWING] = { "drawing", 0 },
  [RP_FILTER_ARCADE] = { "arcade", READS_BETWEEN },
  [RP_FILTER_COMPRESSION] = { "compression", 0 },
  [RP_FILTER_GLITCH] = { "glitch", 0 },
  [RP_FILTER_WAVES] = { "waves", READS_BETWEEN },
  [RP_FILTER_NIGHT_VISION] = { "night-vision", 0 },
  [RP_FILTER_PIXELATE] = { "pixelate", READS_BETWEEN },
  [RP_FILTER_SEPIA] = { "sepia", 0 },
  [RP_FILTER_GRAYSCALE] = { "grayscale", 0 },
  [RP_FILTER_RAIN] = { "rain", 0 },
  [RP_FILTER_INVERT] = { "invert", 0 },
  [RP_FILTER_WEIRD_3D] = { "weird-3d", READS_AROUND },
  [RP_FILTER_BLIZZARD] = { "blizzard", 0 },
  [RP_FILTER_NEON] = { "neon", READS_AROUND },
  [RP_FILTER_HANDHELD] = { "handheld", 0 },
  [RP_FILTER_PIXEL_SNOW] = { "pixel-snow", 0 },
  [RP_FILTER_MOTION_BLUR] = { "motion-blur", READS_AROUND },
  [RP_FILTER_GRAIN] = { "grain", 0 },
  [RP_FILTER_ABERRATION] = { "aberration", READS_AROUND },
  [RP_FILTER_SCREEN_TILE] = { "screen-tile", READS_BETWEEN },
  [RP_FILTER_SCREEN_SCROLL] = { "screen-scroll", READS_BETWEEN },
  [RP_FILTER_TUNNEL] = { "tunnel", READS_BETWEEN },
  [RP_FILTER_HEXAGON_BLACK] = { "hexagon-black", 0 },
  [RP_FILTER_POSTERIZE] = { "posterize", 0 },
  [RP_FILTER_BLUR] = { "blur", READS_AROUND | READS_BETWEEN },
  [RP_FILTER_BLUR_FOCUS] = { "blur-focus", READS_AROUND },
  [RP_FILTER_SHARPEN] = { "sharpen", READS_AROUND | READS_BETWEEN },
  [RP_FILTER_CONTRAST] = { "contrast", 0 },
  [RP_FILTER_EDGE_BLACK_LINE] = { "edge-black-line", READS_AROUND },
  [RP_FILTER_OIL_PAINT] = { "oil-paint", 0 },
  [RP_FILTER_WATER_DROP] = { "water-drop", READS_BETWEEN },
  [RP_FILTER_LIGHT_WATER] = { "light-water", READS_BETWEEN },
  [RP_FILTER_SUPER_DOT] = { "super-dot", 0 },
  [RP_FILTER_PETALS] = { "petals", 0 },
  [RP_FILTER_PETALS_INSTANT] = { "petals", 0 },
};

struct _RpGlFilters
{
  RpGl *gl;
  RpGlBloom *bloom;
  GHashTable *programs; /* the queue's filters, as bits, to their source */
  GLuint nearest;       /* a sampler */
  RpGlTarget spare;
  RpGlTarget halves[MAX_HALVINGS][2];

  /* During rp_gl_filters_apply(). */
  float size[2];
  float seconds;
  RpGlTarget *picture;
  const RpGlTarget *latest; /* `picture`, or a blur of it that is still small */
  guint64 queued;           /* a bit for each filter */
  int n_queued;
  Reading reading;
  float settings[RP_N_FILTERS][4]; /* the shaders' Pass for each in the queue */
};

G_STATIC_ASSERT (RP_N_FILTERS <= 64);

RpGlFilters *
rp_gl_filters_new (RpGl *gl)
{
  RpGlFilters *self = g_new0 (RpGlFilters, 1);

  self->gl = gl;
  self->bloom = rp_gl_bloom_new (gl);
  self->programs = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);

  glGenSamplers (1, &self->nearest);
  glSamplerParameteri (self->nearest, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glSamplerParameteri (self->nearest, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glSamplerParameteri (self->nearest, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glSamplerParameteri (self->nearest, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return self;
}

void
rp_gl_filters_free (RpGlFilters *self)
{
  for (guint i = 0; i < MAX_HALVINGS; i++)
    {
      rp_gl_target_clear (&self->halves[i][0]);
      rp_gl_target_clear (&self->halves[i][1]);
    }

  rp_gl_target_clear (&self->spare);
  glDeleteSamplers (1, &self->nearest);
  rp_gl_bloom_free (self->bloom);
  g_hash_table_unref (self->programs);
  g_free (self);
}

static void
append_file (GString *source, const char *name)
{
  g_autofree char *path = g_strdup_printf ("filters/%s.glsl", name);
  g_autofree char *text = rp_gl_dup_source (path);

  g_string_append (source, text);
}

static char *
join_shaders (guint64 filters)
{
  GString *source = g_string_new (NULL);
  int n = 0;

  append_file (source, "common");
  g_string_append_printf (source,
                          "uniform vec4 settings[%d];\n"
                          "vec3 stage_0 (vec2 uv) { return read (uv); }\n",
                          RP_N_FILTERS);

  for (RpFilter filter = 0; filter < RP_N_FILTERS; filter++)
    if (filters >> filter & 1)
      {
        g_string_append_printf (source, "#define read stage_%d\n#define apply apply_%d\n", n, n);
        append_file (source, shaders[filter].file);
        g_string_append_printf (
          source,
          "vec3 stage_%d (vec2 uv) {\n"
          "  vec4 s = settings[%d];\n"
          "  return clamp (apply (clamp (uv, 0.0, 1.0), Pass (s.x, s.y, s.zw)), 0.0, 1.0);\n"
          "}\n"
          "#undef read\n#undef apply\n",
          n + 1, n);
        n++;
      }

  g_string_append_printf (source, "void main () { write (stage_%d (place)); }\n", n);
  return g_string_free (source, FALSE);
}

/* Without a filter in the queue, it only scales the picture. */
static void
run_queue (RpGlFilters *self, RpGlTarget *to, int width, int height)
{
  char *source = g_hash_table_lookup (self->programs, &self->queued);
  GLuint program;

  if (source == NULL)
    {
      if (g_hash_table_size (self->programs) >= MAX_SOURCES)
        g_hash_table_remove_all (self->programs);
      source = join_shaders (self->queued);
      g_hash_table_insert (self->programs, g_memdup2 (&self->queued, sizeof self->queued), source);
    }

  rp_gl_target_resize (to, width, height);
  program = rp_gl_use_pass (self->gl, source);
  glUniform2fv (glGetUniformLocation (program, "size"), 1, self->size);
  glUniform1f (glGetUniformLocation (program, "seconds"), self->seconds);
  glUniform4fv (glGetUniformLocation (program, "settings"), self->n_queued, self->settings[0]);
  if (!(self->reading & READS_BETWEEN) && self->latest->width == width
      && self->latest->height == height)
    glBindSampler (0, self->nearest);
  rp_gl_run_pass (self->gl, self->latest, to);
  glBindSampler (0, 0);

  self->latest = to;
  self->queued = 0;
  self->n_queued = 0;
  self->reading = 0;
}

/* Afterwards `picture` has all that was done so far. */
static void
flush (RpGlFilters *self)
{
  if (self->n_queued == 0 && self->latest == self->picture)
    return;

  run_queue (self, &self->spare, self->picture->width, self->picture->height);
  rp_gl_target_swap (self->picture, &self->spare);
  self->latest = self->picture;
}

static void
enqueue (RpGlFilters *self, RpPass pass)
{
  if ((shaders[pass.filter].reading & READS_AROUND) && self->n_queued > 0)
    flush (self);

  memcpy (
    self->settings[self->n_queued++],
    (float[]){ pass.intensity, (float) pass.age, (float) pass.vector.x, (float) pass.vector.y },
    sizeof *self->settings);
  self->reading |= shaders[pass.filter].reading;
  self->queued |= (guint64) 1 << pass.filter;
}

/* In heights of the picture. */
static double
get_sigma (const RpPass *pass)
{
  return fabs ((pass->filter == RP_FILTER_BLUR ? 2.0 : 3.0) * pass->intensity) / 1080;
}

static void
blur (RpGlFilters *self, double sigma)
{
  const RpPass across = { RP_FILTER_BLUR, .vector.x = sigma * self->size[1] / self->size[0] };
  const RpPass up = { RP_FILTER_BLUR, .vector.y = sigma };
  RpGlTarget *small = NULL;

  flush (self);
  for (guint i = 0; i < MAX_HALVINGS && sigma * self->latest->height > LARGEST_SIGMA; i++)
    {
      small = self->halves[i];
      run_queue (self, small, (self->latest->width + 1) / 2, (self->latest->height + 1) / 2);
    }

  enqueue (self, across);
  if (small != NULL)
    run_queue (self, &small[1], small->width, small->height);
  enqueue (self, up);
  if (small != NULL)
    run_queue (self, small, small->width, small->height);
  else
    flush (self);
}

static RpVector
get_smear (const RpPass *pass)
{
  double seconds = fmin (fabs (0.375 * pass->intensity) * RP_SHUTTER_SECONDS,
                         LONGEST_SMEAR / hypot (pass->vector.x, pass->vector.y));

  return (RpVector){ pass->vector.x * seconds, pass->vector.y * seconds };
}

/* Charts often leave these on, at a strength that moves nothing by as much as a pixel. */
static gboolean
shows (const RpPass *pass, const RpDrawList *list)
{
  switch ((int) pass->filter)
    {
    case RP_FILTER_FISHEYE:
      return fabsf (pass->intensity - 0.5F) > 1e-3;
    case RP_FILTER_MOTION_BLUR:
      return hypot (get_smear (pass).x * list->width, get_smear (pass).y * list->height) > 1;
    case RP_FILTER_BLUR:
    case RP_FILTER_GAUSSIAN_BLUR:
      return get_sigma (pass) * list->height > FAINTEST_SIGMA;
    case RP_FILTER_BLUR_FOCUS:
      return pass->intensity > 0.1F;
    default:
      return TRUE;
    }
}

static void
add_pass (RpGlFilters *self, RpPass pass)
{
  if (pass.filter == RP_FILTER_MOTION_BLUR)
    pass.vector = get_smear (&pass);
  else if (pass.filter == RP_FILTER_PETALS_INSTANT)
    pass.age += PETALS_FALL;

  if (pass.filter == RP_FILTER_BLOOM)
    {
      flush (self);
      rp_gl_bloom_add (self->bloom, self->picture, pass.vector.x, pass.intensity,
                       (float[]){ pass.colour.red, pass.colour.green, pass.colour.blue });
    }
  else if (pass.filter == RP_FILTER_BLUR || pass.filter == RP_FILTER_GAUSSIAN_BLUR)
    blur (self, get_sigma (&pass));
  else
    enqueue (self, pass);
}

void
rp_gl_filters_apply (RpGlFilters *self, const RpDrawList *list, int output_width, int output_height,
                     RpGlTarget *picture)
{
  self->size[0] = (float) output_width;
  self->size[1] = (float) output_height;
  self->seconds = (float) list->seconds;
  self->latest = self->picture = picture;

  for (guint i = 0; i < list->passes->len; i++)
    if (shows (&g_array_index (list->passes, RpPass, i), list))
      add_pass (self, g_array_index (list->passes, RpPass, i));

  flush (self);
}
