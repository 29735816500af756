#include "render/level/rp-scene-painter.h"

#include <glib/gi18n.h>

#include "platform/rp-gl-context.h"
#include "render/gl/rp-gl-planes.h"
#include "render/gl/rp-gl-renderer.h"
#include "render/level/rp-scene-frame-private.h"
#include "render/overlay/rp-overlay.h"
#include "util/rp-error.h"

/* A hall of mirrors is drawn at this rate after a jump, for so many pictures at most. A step of up
 * to MAX_STEP real seconds is no jump. */
#define MIRROR_FPS 60.0
#define N_MIRROR_FRAMES 60
#define MAX_STEP 0.11

G_STATIC_ASSERT (RP_SCENE_PAINTER_QUEUE_LENGTH <= RP_GL_PLANES_DEPTH);

struct _RpScenePainter
{
  RpCanvas canvas;
  RpOverlay *overlay;
  gboolean is_overlay;
  int supersampling;
  double max_step;
  GCancellable *interruption;
  GCancellable *cancellable;
  RpDrawList *list;
  RpStamps stamps;
  RpPen *cairo_pen;

  gboolean has_chosen;
  RpGlRenderer *renderer; /* NULL if Cairo draws */
  GError *failure;        /* why OpenGL does not */
  RpGlPlanes *planes;
  cairo_surface_t *small; /* a sketch, before it is stretched */

  /* Of the renderer's picture. The times are NaN if it is of no use. */
  double asked_time;
  double shown_time;
  gboolean is_rough;
};

RpScenePainter *
rp_scene_painter_new (RpScene *scene, int width, int height, gboolean is_overlay)
{
  RpScenePainter *self = g_new (RpScenePainter, 1);

  *self = (RpScenePainter){
    .overlay = rp_overlay_new (scene, is_overlay),
    .is_overlay = is_overlay,
    .supersampling = 1,
    .max_step = MAX_STEP,
    .list = rp_draw_list_new (scene),
    .stamps = { g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cairo_surface_destroy),
                g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify) cairo_surface_destroy),
                0 },
    .cairo_pen = rp_cairo_pen_new (&self->canvas.cr),
    .asked_time = NAN,
    .shown_time = NAN,
  };
  rp_canvas_init (&self->canvas, scene, width, height);
  self->canvas.list = is_overlay ? NULL : self->list;
  return self;
}

static void
drop_renderer (RpScenePainter *self)
{
  if (self->renderer == NULL)
    return;

  /* Freeing calls OpenGL, which can crash without a context. */
  if (rp_gl_enter (self->renderer->gl))
    {
      g_clear_pointer (&self->planes, rp_gl_planes_free);
      rp_gl_renderer_free (self->renderer);
    }
  self->renderer = NULL;
}

void
rp_scene_painter_free (RpScenePainter *self)
{
  drop_renderer (self);
  g_clear_pointer (&self->small, cairo_surface_destroy);
  g_clear_object (&self->interruption);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->failure);
  g_hash_table_unref (self->stamps.icons);
  g_hash_table_unref (self->stamps.texts);
  rp_cairo_pen_free (self->cairo_pen);
  rp_draw_list_free (self->list);
  rp_overlay_free (self->overlay);
  rp_canvas_clear (&self->canvas);
  g_free (self);
}

void
rp_scene_painter_resize (RpScenePainter *self, int width, int height)
{
  rp_canvas_resize (&self->canvas, width, height);
  self->shown_time = NAN;
}

void
rp_scene_painter_set_layout (RpScenePainter *self, const RpLayout *layout)
{
  rp_overlay_set_layout (self->overlay, layout);
}

void
rp_scene_painter_keep_legible (RpScenePainter *self, int height)
{
  RpCanvas *canvas = &self->canvas;

  canvas->unit =
    MAX (canvas->unit, MIN (MIN (height, canvas->height * 1.8), canvas->width * 0.8) / 1080);
}

void
rp_scene_painter_set_supersampling (RpScenePainter *self, int factor)
{
  self->supersampling = factor;
}

void
rp_scene_painter_set_frame_rate (RpScenePainter *self, double fps)
{
  self->max_step = fmax (MAX_STEP, 1.1 / fps);
}

void
rp_scene_painter_set_interruption (RpScenePainter *self, GCancellable *interruption)
{
  g_set_object (&self->interruption, interruption);
}

void
rp_scene_painter_set_cancellable (RpScenePainter *self, GCancellable *cancellable)
{
  g_set_object (&self->cancellable, cancellable);
}

cairo_surface_t *
rp_scene_painter_get_surface (RpScenePainter *self)
{
  return self->canvas.surface;
}

/* Without a graphics card, Cairo is the quicker for what it can draw. */
static void
choose_renderer (RpScenePainter *self)
{
  const RpScene *scene = self->canvas.scene;

  if (self->has_chosen)
    return;

  self->has_chosen = TRUE;
  if (!self->is_overlay && scene->chart != NULL
      && (scene->has_visuals || rp_gl_context_may_find_card ()))
    self->renderer = rp_gl_renderer_new (self->list, &self->failure);
  if (self->renderer == NULL)
    return;

  rp_gl_leave (self->renderer->gl);
  if (!scene->has_visuals && rp_gl_is_software (self->renderer->gl))
    drop_renderer (self);
}

/* Gives up on OpenGL for good if it has failed. */
static gboolean
check_renderer (RpScenePainter *self)
{
  if (!rp_gl_renderer_check (self->renderer, self->canvas.width, self->canvas.height,
                             &self->failure))
    drop_renderer (self);
  return self->renderer != NULL;
}

static gboolean
fail_as_lost (GError **error)
{
  return rp_fail (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                  _ ("The graphics driver has lost a picture"));
}

static gboolean
enter_renderer (RpScenePainter *self)
{
  choose_renderer (self);
  if (self->renderer == NULL)
    return FALSE;

  if (!rp_gl_enter (self->renderer->gl))
    {
      drop_renderer (self);
      return fail_as_lost (&self->failure);
    }

  rp_gl_pictures_set_cancellable (self->renderer->pictures, self->cancellable);
  return check_renderer (self);
}

static RpSceneFrame
get_frame (RpScenePainter *self)
{
  return (RpSceneFrame){ self->list, &self->canvas, &self->stamps,
                         self->renderer != NULL ? self->renderer->pen : self->cairo_pen,
                         self->renderer != NULL ? self->renderer->sprites : NULL };
}

static gboolean
has_mirrors (const RpDrawList *list)
{
  return list->mirrors_since < INFINITY;
}

/* Draws the list, unless it shows what the last one did, as under a lowered frame rate. */
static void
render_list (RpScenePainter *self, double time)
{
  const RpSceneFrame frame = get_frame (self);
  const RpGlTarget *picture = &self->renderer->picture;
  const RpDrawList *list = self->list;

  if (list->time != self->shown_time || list->width != picture->width
      || list->height != picture->height)
    {
      rp_gl_renderer_begin (self->renderer, has_mirrors (list) && !isnan (self->asked_time));
      rp_scene_frame_draw (&frame);
      rp_gl_renderer_end (self->renderer, self->canvas.width / self->supersampling,
                          self->canvas.height / self->supersampling);
    }

  self->asked_time = time;
  self->shown_time = list->time;
}

static gboolean
is_interrupted (RpScenePainter *self)
{
  return g_cancellable_is_cancelled (self->interruption)
         || g_cancellable_is_cancelled (self->cancellable);
}

/* Draws what a hall of mirrors still shows at `time`, for which the list is filled. */
static void
render_past (RpScenePainter *self, double time)
{
  RpDrawList *list = self->list;
  double step = list->scene->rate / MIRROR_FPS;
  int n_frames = (int) fmin (floor ((time - list->mirrors_since) / step) + 1, N_MIRROR_FRAMES);

  self->asked_time = self->shown_time = NAN;
  for (int i = n_frames; i > 0 && !is_interrupted (self); i--)
    {
      rp_draw_list_fill (list, time - i * step, list->width, list->height);
      render_list (self, time - i * step);
    }

  self->is_rough = is_interrupted (self);
  rp_draw_list_fill (list, time, list->width, list->height);
}

/* Returns FALSE if OpenGL has failed. */
static gboolean
render (RpScenePainter *self, double time, double scale, gboolean is_hurried)
{
  const RpSceneFrame frame = get_frame (self);
  double step = (time - self->asked_time) / self->list->scene->rate;
  gboolean is_jump = !(step >= 0 && step <= self->max_step);

  rp_draw_list_fill (self->list, time, (int) fmax (round (self->canvas.width * scale), 1),
                     (int) fmax (round (self->canvas.height * scale), 1));

  if (!has_mirrors (self->list) || rp_scene_frame_is_opaque (&frame))
    self->is_rough = FALSE;
  else if (is_hurried)
    self->is_rough |= is_jump || scale < 1;
  else if (is_jump || self->is_rough)
    render_past (self, time);

  render_list (self, time);
  return check_renderer (self);
}

static guint32 *
get_pixels (cairo_surface_t *surface)
{
  return (guint32 *) cairo_image_surface_get_data (surface);
}

static void
read_picture (RpScenePainter *self)
{
  const RpCanvas *canvas = &self->canvas;
  int width = self->list->width, height = self->list->height;
  g_autoptr (cairo_t) cr = NULL;

  if (width == canvas->width && height == canvas->height)
    {
      rp_gl_renderer_read (self->renderer, get_pixels (canvas->surface));
      cairo_surface_mark_dirty (canvas->surface);
      return;
    }

  if (self->small == NULL || cairo_image_surface_get_width (self->small) != width
      || cairo_image_surface_get_height (self->small) != height)
    {
      g_clear_pointer (&self->small, cairo_surface_destroy);
      self->small = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
    }

  rp_gl_renderer_read (self->renderer, get_pixels (self->small));
  cairo_surface_mark_dirty (self->small);
  cr = cairo_create (canvas->surface);
  cairo_scale (cr, (double) canvas->width / width, (double) canvas->height / height);
  cairo_set_source_surface (cr, self->small, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint (cr);

  /* The overlay reads places from the list. */
  rp_draw_list_fill (self->list, self->asked_time, canvas->width, canvas->height);
}

static void
draw_with_cairo (RpScenePainter *self)
{
  const RpSceneFrame frame = get_frame (self);
  const RpCanvas *canvas = &self->canvas;

  if (!self->is_overlay)
    rp_draw_list_fill (self->list, canvas->time, canvas->width, canvas->height);

  cairo_set_operator (canvas->cr, CAIRO_OPERATOR_SOURCE);
  frame.pen->wash (frame.pen, self->is_overlay ? (RpColour){ 0 } : self->list->background);
  cairo_set_operator (canvas->cr, CAIRO_OPERATOR_OVER);

  if (!self->is_overlay)
    rp_scene_frame_draw (&frame);
}

static cairo_surface_t *
draw (RpScenePainter *self, double time, double scale, gboolean is_hurried)
{
  RpCanvas *canvas = &self->canvas;

  if (cairo_surface_status (canvas->surface) != CAIRO_STATUS_SUCCESS)
    return canvas->surface;

  if (enter_renderer (self) && render (self, time, scale, is_hurried))
    {
      read_picture (self);
      rp_gl_leave (self->renderer->gl);
    }

  rp_canvas_begin (canvas, time);
  if (self->renderer == NULL)
    draw_with_cairo (self);
  rp_overlay_draw (self->overlay, canvas);
  rp_canvas_end (canvas);
  return canvas->surface;
}

cairo_surface_t *
rp_scene_painter_draw (RpScenePainter *self, double time)
{
  return draw (self, time, 1, FALSE);
}

cairo_surface_t *
rp_scene_painter_sketch (RpScenePainter *self, double time, double scale, gboolean *is_rough)
{
  cairo_surface_t *surface = draw (self, time, scale, TRUE);

  *is_rough = self->renderer != NULL && (scale < 1 || self->is_rough);
  return surface;
}

void
rp_scene_painter_draw_over (RpScenePainter *self, double time)
{
  cairo_surface_mark_dirty (self->canvas.surface);
  rp_canvas_begin (&self->canvas, time);
  rp_overlay_draw (self->overlay, &self->canvas);
  rp_canvas_end (&self->canvas);
}

gboolean
rp_scene_painter_has_card (RpScenePainter *self)
{
  if (!enter_renderer (self))
    return FALSE;

  rp_gl_leave (self->renderer->gl);
  return !rp_gl_is_software (self->renderer->gl);
}

gboolean
rp_scene_painter_queue (RpScenePainter *self, double time, GError **error)
{
  const RpCanvas *canvas = &self->canvas;

  if (!enter_renderer (self) || !render (self, time, 1, FALSE))
    return rp_propagate (error, g_error_copy (self->failure));

  if (self->planes == NULL)
    self->planes = rp_gl_planes_new (self->renderer->gl, canvas->width / self->supersampling,
                                     canvas->height / self->supersampling, self->supersampling);

  rp_scene_painter_draw_over (self, time);
  rp_gl_planes_push (
    self->planes, &self->renderer->picture,
    &(RpPicture){ get_pixels (canvas->surface), canvas->width, canvas->height, canvas->width });
  if (!check_renderer (self))
    return rp_propagate (error, g_error_copy (self->failure));

  rp_gl_leave (self->renderer->gl);
  return TRUE;
}

gboolean
rp_scene_painter_take (RpScenePainter *self, guint8 *const planes[3], const int strides[3],
                       GError **error)
{
  gboolean is_taken =
    rp_gl_enter (self->renderer->gl) && rp_gl_planes_pop (self->planes, planes, strides);

  rp_gl_leave (self->renderer->gl);
  return is_taken || fail_as_lost (error);
}

GStrv
rp_scene_painter_dup_notes (RpScenePainter *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autofree char *plainness = NULL;

  g_strv_builder_addv (notes, (const char **) self->canvas.scene->notes);
  if (!self->is_overlay)
    rp_draw_list_add_notes (self->list, notes);
  if (self->renderer != NULL)
    rp_gl_pictures_add_notes (self->renderer->pictures, notes);

  if (self->failure != NULL && self->canvas.scene->has_visuals)
    {
      plainness = g_strdup_printf (_ ("The level’s pictures, texts and filters are left out: %s."),
                                   self->failure->message);
      g_strv_builder_add (notes, plainness);
    }

  return g_strv_builder_end (notes);
}
