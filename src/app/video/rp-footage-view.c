#include "app/video/rp-footage-view.h"

#include <cairo.h>
#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "media/rp-movie.h"
#include "util/rp-error.h"
#include "util/rp-macros.h"

struct _RpFootageView
{
  char *path;
  RpMovie *movie;
  double length;

  RpFootageOverlay *overlay; /* for these two */
  RpAnalysis *analysis;
  RpLayout layout;
};

typedef struct
{
  RpFootageView *view;
  RpFootageRequest request;
} Drawing;

RpFootageView *
rp_footage_view_new (const char *path)
{
  RpFootageView *self = g_atomic_rc_box_new0 (RpFootageView);

  self->path = g_strdup (path);
  return self;
}

static void
view_clear (RpFootageView *self)
{
  g_free (self->path);
  g_clear_pointer (&self->movie, rp_movie_free);
  g_clear_pointer (&self->overlay, rp_footage_overlay_free);
  g_clear_pointer (&self->analysis, rp_analysis_unref);
}

RP_DEFINE_REF_COUNTING (RpFootageView, rp_footage_view, view_clear)

/* A recording that was never closed states no length, so its last frame is looked up. */
static gboolean
open_movie (RpFootageView *self, GError **error)
{
  double start;
  gboolean is_new;

  if ((self->movie = rp_movie_open_footage (self->path, error)) == NULL)
    return FALSE;

  self->length = rp_movie_get_length (self->movie);
  if (self->length <= 0 && rp_movie_get_picture (self->movie, INFINITY, 1, 1, &is_new) != NULL)
    rp_movie_get_frame_span (self->movie, &start, &self->length);
  return TRUE;
}

static gboolean
update_overlay (RpFootageView *self, const RpFootageRequest *request, GError **error)
{
  if (self->overlay != NULL && request->analysis == self->analysis
      && rp_layout_equal (&request->layout, &self->layout))
    return TRUE;

  g_clear_pointer (&self->overlay, rp_footage_overlay_free);
  g_clear_pointer (&self->analysis, rp_analysis_unref);
  self->analysis = rp_analysis_ref (request->analysis);
  self->layout = request->layout;
  self->overlay = rp_footage_overlay_new (self->analysis, &self->layout, error);
  return self->overlay != NULL;
}

/* About the origin, at that size. */
static void
paint_picture (cairo_t *cr, const RpPicture *picture, double width, double height)
{
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
    (guint8 *) picture->pixels, CAIRO_FORMAT_ARGB32, picture->width, picture->height,
    (int) picture->stride * (int) sizeof (guint32));

  cairo_save (cr);
  cairo_scale (cr, width / picture->width, height / picture->height);
  cairo_set_source_surface (cr, surface, -picture->width / 2.0, -picture->height / 2.0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

static GBytes *
compose (const RpFootageFrame *frame, const RpPicture *picture, const int turn[4],
         const RpPicture *overlay)
{
  gsize size = sizeof (guint32) * frame->width * frame->height;
  guint8 *pixels = g_malloc0 (size);
  cairo_surface_t *surface =
    cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, frame->width, frame->height,
                                         frame->width * (int) sizeof (guint32));
  cairo_t *cr = cairo_create (surface);

  cairo_translate (cr, frame->width / 2.0, frame->height / 2.0);
  cairo_save (cr);
  cairo_transform (cr, &(cairo_matrix_t){ turn[0], turn[1], turn[2], turn[3], 0, 0 });
  paint_picture (cr, picture, turn[0] != 0 ? frame->width : frame->height,
                 turn[0] != 0 ? frame->height : frame->width);
  cairo_restore (cr);
  if (overlay != NULL)
    paint_picture (cr, overlay, frame->width, frame->height);

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return g_bytes_new_take (pixels, size);
}

static gpointer
draw (gpointer data, GCancellable *cancellable, GError **error)
{
  RpFootageView *self = ((Drawing *) data)->view;
  const RpFootageRequest *request = &((Drawing *) data)->request;
  const RpPicture *picture, *overlay = NULL;
  RpFootageFrame frame;
  gboolean is_new;
  double shape;
  int turn[4];

  if ((self->movie == NULL && !open_movie (self, error))
      || (request->analysis != NULL && !update_overlay (self, request, error)))
    return NULL;

  shape = rp_movie_get_shape (self->movie, turn);
  frame.width = (int) fmax (round (request->longest_side * fmin (shape, 1)), 1);
  frame.height = (int) fmax (round (request->longest_side / fmax (shape, 1)), 1);
  picture =
    rp_movie_get_picture (self->movie, request->time, turn[0] != 0 ? frame.width : frame.height,
                          turn[0] != 0 ? frame.height : frame.width, &is_new);
  if (picture == NULL)
    return rp_fail_null (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, _ ("It cannot be decoded"));

  rp_movie_get_frame_span (self->movie, &frame.start, &frame.end);
  frame.length = self->length = fmax (self->length, frame.end);
  if (request->analysis != NULL)
    overlay = rp_footage_overlay_draw (self->overlay, frame.start - request->offset, frame.width,
                                       frame.height, 1);

  frame.pixels = compose (&frame, picture, turn, overlay);
  return g_memdup2 (&frame, sizeof frame);
}

static void
drawing_free (gpointer data)
{
  Drawing *self = data;

  rp_footage_view_unref (self->view);
  g_clear_pointer (&self->request.analysis, rp_analysis_unref);
  g_free (self);
}

void
rp_footage_view_draw_async (RpFootageView *self, const RpFootageRequest *request,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data)
{
  static const RpWork work = { draw, drawing_free, (GDestroyNotify) rp_footage_frame_free };
  Drawing drawing = { rp_footage_view_ref (self), *request };

  if (request->analysis != NULL)
    rp_analysis_ref (request->analysis);
  rp_work_async (&work, g_memdup2 (&drawing, sizeof drawing), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpFootageFrame *, rp_footage_view_draw_finish)

void
rp_footage_frame_free (RpFootageFrame *self)
{
  g_bytes_unref (self->pixels);
  g_free (self);
}
