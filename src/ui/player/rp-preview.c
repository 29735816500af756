#include "ui/player/rp-preview.h"

#include "render/level/rp-scene-painter.h"
#include "ui/common/rp-pixel-grid.h"
#include "ui/common/rp-ui-util.h"

/* In a small preview, lettering stays as large as in a picture this high. */
#define LEGIBLE_HEIGHT 620

struct _RpPreview
{
  GtkWidget parent_instance;

  RpOpenedRun *run;
  RpPlayhead *playhead;
  RpVideoSettings *settings;
  GCancellable *loading;
  RpSceneParts hidden; /* in the scene that was last asked for */
  RpScene *scene;
  RpScenePainter *painter;
  int width; /* the painter's, in pixels */
  int height;
  GdkTexture *picture; /* NULL when it is out of date */
};

typedef struct
{
  RpSeries *series;
  char *chart_path;
  RpSceneParts hidden;
} Request;

G_DEFINE_FINAL_TYPE (RpPreview, rp_preview, GTK_TYPE_WIDGET)

static guint scene_changed_signal;

static void
invalidate (RpPreview *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
request_free (gpointer data)
{
  Request *request = data;

  rp_series_unref (request->series);
  g_free (request->chart_path);
  g_free (request);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task, rp_scene_new (request->series, request->chart_path, request->hidden),
                         (GDestroyNotify) rp_scene_unref);
}

static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpScene *scene = g_task_propagate_pointer (G_TASK (result), NULL);
  RpPreview *self = data;

  if (scene == NULL)
    return;

  g_clear_pointer (&self->painter, rp_scene_painter_free);
  g_clear_pointer (&self->scene, rp_scene_unref);
  self->scene = scene;
  invalidate (self);
  g_signal_emit (self, scene_changed_signal, 0);
}

/* The window's heading has the title already. */
static void
load (RpPreview *self)
{
  RpSceneParts hidden = rp_video_settings_get_hidden (self->settings) | RP_SCENE_TITLE;
  g_autoptr (GTask) task = NULL;
  Request *request;

  if (hidden == self->hidden)
    return;

  self->hidden = hidden;
  request = g_new (Request, 1);
  *request = (Request){ rp_series_ref ((RpSeries *) rp_playhead_get_series (self->playhead)),
                        g_strdup (self->run->chart_path), hidden };

  task = g_task_new (NULL, rp_cancellable_renew (&self->loading), loaded_cb, self);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, load_in_thread);
}

static GdkTexture *
paint (RpPreview *self)
{
  cairo_surface_t *surface =
    rp_scene_painter_draw (self->painter, rp_playhead_get_time (self->playhead));
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) bytes =
    g_bytes_new (cairo_image_surface_get_data (surface), stride * self->height);

  return gdk_memory_texture_new (self->width, self->height, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void
rp_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpPreview *self = RP_PREVIEW (widget);
  RpPixelGrid grid = rp_pixel_grid_for_widget (widget);

  if (self->scene == NULL || grid.width == 0 || grid.height == 0)
    return;

  if (self->painter == NULL || self->width != grid.width || self->height != grid.height)
    {
      self->width = grid.width;
      self->height = grid.height;
      g_clear_object (&self->picture);
      g_clear_pointer (&self->painter, rp_scene_painter_free);
      self->painter = rp_scene_painter_new (self->scene, self->width, self->height, FALSE);
      rp_scene_painter_keep_legible (self->painter, (int) (LEGIBLE_HEIGHT * grid.scale));
    }

  if (self->picture == NULL)
    self->picture = paint (self);
  gtk_snapshot_append_texture (snapshot, self->picture, &grid.bounds);
}

static void
rp_preview_dispose (GObject *object)
{
  RpPreview *self = RP_PREVIEW (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_object (&self->picture);
  g_clear_object (&self->playhead);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->painter, rp_scene_painter_free);
  g_clear_pointer (&self->scene, rp_scene_unref);
  g_clear_pointer (&self->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_preview_parent_class)->dispose (object);
}

static void
rp_preview_class_init (RpPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_preview_dispose;
  widget_class->snapshot = rp_preview_snapshot;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  scene_changed_signal = g_signal_new ("scene-changed", RP_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void
rp_preview_init (RpPreview *self)
{
  rp_widget_redraw_on_scale_change (GTK_WIDGET (self));
}

void
rp_preview_set_run (RpPreview *self, RpOpenedRun *run, RpPlayhead *playhead,
                    RpVideoSettings *settings)
{
  self->run = rp_opened_run_ref (run);
  self->playhead = g_object_ref (playhead);
  self->settings = g_object_ref (settings);

  g_signal_connect_object (playhead, "moved", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "action-state-changed", G_CALLBACK (load), self,
                           G_CONNECT_SWAPPED);
  load (self);
}

RpScene *
rp_preview_get_scene (RpPreview *self)
{
  return self->scene;
}
