#include "app/video/rp-viewer.h"

#include "app/work/rp-work.h"
#include "render/level/rp-scene-painter.h"

/* A sketch should take less than SLOW_MS. Each step down halves its pixels. */
#define SLOW_MS 28
#define QUICK_MS 11
#define MAX_STEPS_DOWN 5
/* One slow picture may only have had a file to decode, so it takes some in a row. */
#define N_SLOW 3
#define N_QUICK 20
#define REST_MS 150

/* What the thread works on. The main thread leaves it alone meanwhile. */
typedef struct
{
  RpViewerView view;
  double scale;               /* 0 for a full picture */
  GCancellable *interruption; /* cancelled when another picture is wanted */
  GCancellable *closing;

  RpScenePainter *painter;
  RpViewerView painters_view;
  GBytes *pixels;
  GStrv notes;
  gboolean is_rough;
  double milliseconds;
} Easel;

struct _RpViewer
{
  RpViewerFunc show; /* NULL once it has been freed */
  gpointer user_data;
  GApplication *application;
  RpViewerView wanted;
  gboolean is_outdated;
  gboolean is_busy;
  guint rest;
  int n_steps_down;
  int streak; /* of quick sketches, or below 0 of slow ones */
  Easel easel;
};

static guint n_at_work;

/* A graphics driver may crash if the program ends while it works. */
static void
begin_work (RpViewer *self, const RpWork *work, GAsyncReadyCallback callback)
{
  n_at_work++;
  if (g_set_object (&self->application, g_application_get_default ()))
    g_application_hold (self->application);
  rp_work_async (work, &self->easel, NULL, callback, self);
}

static void
end_work (RpViewer *self)
{
  n_at_work--;
  if (self->application != NULL)
    g_application_release (self->application);
  g_clear_object (&self->application);
}

gboolean
rp_viewer_is_any_at_work (void)
{
  return n_at_work > 0;
}

static void
set_view (RpViewerView *view, const RpViewerView *other)
{
  rp_scene_ref (other->scene);
  g_clear_pointer (&view->scene, rp_scene_unref);
  *view = *other;
}

static gboolean
has_same_size (const RpViewerView *a, const RpViewerView *b)
{
  return a->width == b->width && a->height == b->height && a->legible_height == b->legible_height;
}

static void
prepare_painter (Easel *easel)
{
  const RpViewerView *view = &easel->view;

  if (view->scene != easel->painters_view.scene)
    {
      g_clear_pointer (&easel->painter, rp_scene_painter_free);
      easel->painter = rp_scene_painter_new (view->scene, view->width, view->height, FALSE);
    }
  else if (!has_same_size (view, &easel->painters_view))
    rp_scene_painter_resize (easel->painter, view->width, view->height);

  easel->painters_view = *view;
  rp_scene_painter_set_layout (easel->painter, &view->layout);
  rp_scene_painter_keep_legible (easel->painter, view->legible_height);
  rp_scene_painter_set_interruption (easel->painter, easel->interruption);
  rp_scene_painter_set_cancellable (easel->painter, easel->closing);
}

static gpointer
paint (gpointer data, GCancellable *cancellable, GError **error)
{
  Easel *easel = data;
  const RpViewerView *view = &easel->view;
  gint64 start = g_get_monotonic_time ();
  cairo_surface_t *surface;

  prepare_painter (easel);
  easel->is_rough = FALSE;
  surface = easel->scale > 0
              ? rp_scene_painter_sketch (easel->painter, view->time, easel->scale, &easel->is_rough)
              : rp_scene_painter_draw (easel->painter, view->time);

  if (cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS)
    easel->pixels = g_bytes_new (cairo_image_surface_get_data (surface),
                                 sizeof (guint32) * view->width * view->height);
  easel->notes = rp_scene_painter_dup_notes (easel->painter);
  easel->milliseconds = (double) (g_get_monotonic_time () - start) / 1000;
  return NULL;
}

static void
adapt_scale (RpViewer *self, double milliseconds)
{
  self->streak = milliseconds > SLOW_MS    ? MIN (self->streak, 0) - 1
                 : milliseconds < QUICK_MS ? MAX (self->streak, 0) + 1
                                           : 0;

  if (self->streak <= -N_SLOW || self->streak >= N_QUICK)
    {
      self->n_steps_down =
        CLAMP (self->n_steps_down + (self->streak < 0 ? 1 : -1), 0, MAX_STEPS_DOWN);
      self->streak = 0;
    }
}

static void painted_cb (GObject *object, GAsyncResult *result, gpointer data);

static void
start (RpViewer *self, double scale)
{
  static const RpWork work = { paint, NULL, NULL };

  g_clear_handle_id (&self->rest, g_source_remove);
  set_view (&self->easel.view, &self->wanted);
  self->easel.scale = scale;
  rp_cancellable_renew (&self->easel.interruption);
  self->is_outdated = FALSE;
  self->is_busy = TRUE;
  begin_work (self, &work, painted_cb);
}

static void
rested_cb (gpointer data)
{
  RpViewer *self = data;

  self->rest = 0;
  start (self, 0);
}

/* The painter's OpenGL would displace GTK's on the main thread. */
static gpointer
put_away (gpointer data, GCancellable *cancellable, GError **error)
{
  Easel *easel = data;

  g_clear_pointer (&easel->painter, rp_scene_painter_free);
  return NULL;
}

static void
put_away_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpViewer *self = data;

  end_work (self);
  g_clear_object (&self->easel.interruption);
  g_clear_object (&self->easel.closing);
  g_clear_pointer (&self->easel.view.scene, rp_scene_unref);
  g_clear_pointer (&self->wanted.scene, rp_scene_unref);
  g_free (self);
}

static void
go_on (RpViewer *self)
{
  static const RpWork putting_away = { put_away, NULL, NULL };

  if (self->is_busy)
    g_cancellable_cancel (self->easel.interruption);
  else if (self->show == NULL)
    begin_work (self, &putting_away, put_away_cb);
  else if (self->is_outdated)
    start (self, exp2 (-self->n_steps_down / 2.0));
  else if (self->easel.is_rough)
    self->rest = g_timeout_add_once (REST_MS, rested_cb, self);
}

static void
painted_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpViewer *self = data;
  g_autoptr (GBytes) pixels = g_steal_pointer (&self->easel.pixels);
  g_auto (GStrv) notes = g_steal_pointer (&self->easel.notes);

  if (self->show != NULL && pixels != NULL)
    self->show (&self->easel.view, pixels, notes, self->user_data);
  if (self->easel.scale > 0)
    adapt_scale (self, self->easel.milliseconds);

  end_work (self);
  self->is_busy = FALSE;
  go_on (self);
}

RpViewer *
rp_viewer_new (RpViewerFunc show, gpointer user_data)
{
  RpViewer self = { .show = show, .user_data = user_data, .easel.closing = g_cancellable_new () };

  return g_memdup2 (&self, sizeof self);
}

void
rp_viewer_free (RpViewer *self)
{
  g_clear_handle_id (&self->rest, g_source_remove);
  g_cancellable_cancel (self->easel.closing);
  self->show = NULL;
  go_on (self);
}

void
rp_viewer_ask (RpViewer *self, const RpViewerView *view)
{
  if (view->scene == self->wanted.scene && view->time == self->wanted.time
      && has_same_size (view, &self->wanted)
      && rp_layout_equal (&view->layout, &self->wanted.layout))
    return;

  set_view (&self->wanted, view);
  self->is_outdated = TRUE;
  go_on (self);
}
