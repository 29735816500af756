#include "render/gl/rp-gl-pen.h"

/* An edge is drawn this many pixels further out, and fades in over twice that. */
#define FRINGE 0.5
/* How sharp a corner can be and still have its fringe mitred: 1 plus the cosine of the turn. */
#define SHARPEST 0.25
#define NO_EDGE 1
/* One frame can have any number of texts, so it is tidied after this many new pixels. */
#define MAX_UNTIDY_PIXELS (4 << 20)

typedef struct
{
  RpPen pen;
  RpGlBatch *batch;
  RpGlPictures *pictures;
  GHashTable *stamps; /* a surface to its texture */
  gsize n_untidy_pixels;
} GlPen;

static const RpGlManner as_shape = { .features = RP_GL_SHAPE };

static RpGlVertex
make_vertex (RpVector place, double edge, double other_edge)
{
  return (RpGlVertex){ .x = (float) place.x,
                       .y = (float) place.y,
                       .edges = { (float) edge, (float) other_edge } };
}

static void
wash (RpPen *pen, RpColour colour)
{
  GlPen *self = (GlPen *) pen;
  const RpGlTarget *target = rp_gl_batch_get_target (self->batch);
  float width = (float) target->width, height = (float) target->height;

  rp_gl_batch_add (
    self->batch, (RpGlManner){ .mix = colour.alpha >= 1 ? RP_GL_MIX_REPLACE : RP_GL_MIX_OVER },
    colour,
    (RpGlVertex[]){ { .x = 0 }, { .x = width }, { .x = width, .y = height }, { .y = height } }, 4);
}

/* The normal that points away from `core`. */
static RpVector
get_normal (RpVector from, RpVector to, RpVector core)
{
  double x = to.y - from.y, y = from.x - to.x;
  double length = copysign (sqrt (x * x + y * y), x * (from.x - core.x) + y * (from.y - core.y));

  return (RpVector){ x / length, y / length };
}

static guint
drop_repeats (const RpOutline *outline, RpVector *points)
{
  guint count = 0;

  for (guint i = 0; i < outline->n_points; i++)
    {
      RpVector point = outline->points[i], next = outline->points[(i + 1) % outline->n_points];

      if (fabs (point.x - next.x) + fabs (point.y - next.y) > 1e-3)
        points[count++] = point;
    }

  return count;
}

static RpGlManner
get_grain_manner (GlPen *self, const RpGrain *grain)
{
  const RpGlPicture *picture = grain != NULL && grain->picture != RP_NO_PICTURE
                                 ? rp_gl_pictures_get (self->pictures, grain->picture)
                                 : NULL;

  if (picture == NULL)
    return as_shape;

  return (RpGlManner){
    .features = RP_GL_SHAPE | RP_GL_PICTURE,
    .texture = picture->texture,
    .sampling = RP_GL_REPEAT
                | rp_gl_pictures_use (self->pictures, grain->picture,
                                      1 / rp_matrix_get_scale (&grain->matrix).x / picture->size.x),
  };
}

/* A fan of triangles from the core. Each knows how far its pixels are from its one outer edge. */
static void
fill (RpPen *pen, const RpOutline *outline, RpColour colour, const RpGrain *grain)
{
  GlPen *self = (GlPen *) pen;
  RpGlManner manner = get_grain_manner (self, grain);
  RpVector points[RP_MAX_OUTLINE_POINTS], normals[RP_MAX_OUTLINE_POINTS], core = outline->core;
  RpGlVertex corners[RP_MAX_OUTLINE_POINTS + 1];
  guint n = drop_repeats (outline, points);

  if (n < 3)
    return;

  for (guint i = 0; i < n; i++)
    normals[i] = get_normal (points[i], points[(i + 1) % n], core);
  for (guint i = 0; i < n; i++)
    {
      RpVector before = normals[(i + n - 1) % n], after = normals[i];
      double mitre = FRINGE / fmax (1 + before.x * after.x + before.y * after.y, SHARPEST);

      corners[i] = make_vertex ((RpVector){ points[i].x + (before.x + after.x) * mitre,
                                            points[i].y + (before.y + after.y) * mitre },
                                0, NO_EDGE);
    }

  corners[n] = make_vertex (core, 0, NO_EDGE);
  for (guint i = 0; grain != NULL && i <= n; i++)
    {
      RpVector place = rp_matrix_apply (&grain->matrix, (RpVector){ corners[i].x, corners[i].y });

      corners[i].u = (float) place.x;
      corners[i].v = (float) -place.y;
    }

  for (guint i = 0; i < n; i++)
    {
      corners[n].edges[0] = (float) (FRINGE + normals[i].x * (points[i].x - core.x)
                                     + normals[i].y * (points[i].y - core.y));
      rp_gl_batch_add (self->batch, manner, colour,
                       (RpGlVertex[]){ corners[n], corners[i], corners[(i + 1) % n] }, 3);
    }
}

static void
scatter (RpPen *pen, const RpSpeck *speck, const RpVector *places, guint n_places)
{
  RpOutline copy = speck->outline;

  for (guint place = 0; place < n_places; place++)
    {
      copy.core = places[place];
      for (guint i = 0; i < copy.n_points; i++)
        copy.points[i] = rp_vector_add (speck->outline.points[i], places[place]);
      fill (pen, &copy, speck->colour, NULL);
    }
}

/* `rungs` has the inner and the outer vertex for each of the outline's points. */
static void
add_ladder (GlPen *self, const RpOutline *outline, RpGlVertex rungs[][2], RpColour colour)
{
  for (guint i = 0; i + outline->is_open < outline->n_points; i++)
    {
      guint next = (i + 1) % outline->n_points;

      rp_gl_batch_add (self->batch, as_shape, colour,
                       (RpGlVertex[]){ rungs[i][0], rungs[i][1], rungs[next][1], rungs[next][0] },
                       4);
    }
}

static void
band (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  RpGlVertex rungs[RP_MAX_OUTLINE_POINTS][2];

  for (guint i = 0; i < inner->n_points; i++)
    {
      RpVector from = inner->points[i], to = outer->points[i];
      double width = hypot (to.x - from.x, to.y - from.y), fringe = FRINGE / fmax (width, 1e-3);

      rungs[i][0] = make_vertex (rp_vector_mix (from, to, -fringe), 0, width + 2 * FRINGE);
      rungs[i][1] = make_vertex (rp_vector_mix (from, to, 1 + fringe), width + 2 * FRINGE, 0);
    }

  add_ladder ((GlPen *) pen, inner, rungs, colour);
}

static void
fade (RpPen *pen, const RpOutline *inner, const RpOutline *outer, RpColour colour)
{
  RpGlVertex rungs[RP_MAX_OUTLINE_POINTS][2];

  for (guint i = 0; i < inner->n_points; i++)
    {
      rungs[i][0] = make_vertex (inner->points[i], NO_EDGE, NO_EDGE);
      rungs[i][1] = make_vertex (outer->points[i], NO_EDGE, NO_EDGE);
      rungs[i][1].spot[0] = 1;
    }

  add_ladder ((GlPen *) pen, inner, rungs, colour);
}

static const RpVector square[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

static void
glow (RpPen *pen, RpVector centre, double radius, RpColour colour)
{
  RpGlVertex corners[4];

  for (guint i = 0; i < 4; i++)
    {
      double x = 2 * square[i].x - 1, y = 2 * square[i].y - 1;

      corners[i] =
        make_vertex ((RpVector){ centre.x + x * radius, centre.y + y * radius }, NO_EDGE, NO_EDGE);
      corners[i].spot[0] = (float) x;
      corners[i].spot[1] = (float) y;
    }

  rp_gl_batch_add (((GlPen *) pen)->batch, as_shape, colour, corners, 4);
}

static void
stamp (RpPen *pen, cairo_surface_t *picture, const cairo_matrix_t *matrix, RpColour colour)
{
  GlPen *self = (GlPen *) pen;
  GLuint texture = GPOINTER_TO_UINT (g_hash_table_lookup (self->stamps, picture));
  int width = cairo_image_surface_get_width (picture);
  int height = cairo_image_surface_get_height (picture);
  RpGlVertex corners[4];

  if (texture == 0)
    {
      if (self->n_untidy_pixels >= MAX_UNTIDY_PIXELS)
        rp_gl_pen_tidy (pen);
      self->n_untidy_pixels += (gsize) width * height;

      cairo_surface_flush (picture);
      texture = rp_gl_texture_new (width, height, cairo_image_surface_get_data (picture));
      g_hash_table_insert (self->stamps, cairo_surface_reference (picture),
                           GUINT_TO_POINTER (texture));
    }

  for (guint i = 0; i < 4; i++)
    {
      corners[i] = make_vertex (
        rp_matrix_apply (matrix, (RpVector){ square[i].x * width, square[i].y * height }), 0, 0);
      corners[i].u = (float) square[i].x;
      corners[i].v = (float) square[i].y;
    }

  rp_gl_batch_add (self->batch, (RpGlManner){ .features = RP_GL_PICTURE, .texture = texture },
                   colour, corners, 4);
}

static void
delete_texture (gpointer texture)
{
  glDeleteTextures (1, &(GLuint){ GPOINTER_TO_UINT (texture) });
}

RpPen *
rp_gl_pen_new (RpGlBatch *batch, RpGlPictures *pictures)
{
  GlPen self = { { wash, fill, scatter, band, fade, glow, stamp },
                 batch,
                 pictures,
                 g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy,
                                        delete_texture),
                 0 };

  return g_memdup2 (&self, sizeof self);
}

void
rp_gl_pen_free (RpPen *self)
{
  g_hash_table_unref (((GlPen *) self)->stamps);
  g_free (self);
}

static gboolean
is_abandoned (gpointer surface, gpointer texture, gpointer data)
{
  return cairo_surface_get_reference_count (surface) == 1;
}

void
rp_gl_pen_tidy (RpPen *pen)
{
  GlPen *self = (GlPen *) pen;

  rp_gl_batch_flush (self->batch);
  g_hash_table_foreach_remove (self->stamps, is_abandoned, NULL);
  self->n_untidy_pixels = 0;
}
