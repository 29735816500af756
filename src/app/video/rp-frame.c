#include "app/video/rp-frame.h"

#include "app/work/rp-work.h"
#include "render/level/rp-scene-painter.h"
#include "render/video/rp-render.h"
#include "util/rp-file.h"

gboolean
rp_frame_find_landing (RpOpenedRun *run, int floor, double *time, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  double end;

  return rp_render_find_span (
    series, &(RpRenderOptions){ .first_floor = floor, .last_floor = floor }, time, &end, error);
}

static gboolean
save (cairo_surface_t *surface, const char *path, gboolean overwrite, GError **error)
{
  GByteArray *file = g_byte_array_new ();
  cairo_status_t status =
    cairo_surface_write_to_png_stream (surface, rp_cairo_append_to_array, file);
  g_autoptr (GBytes) contents = g_byte_array_free_to_bytes (file);

  return rp_cairo_check (status, error) && rp_file_export (path, contents, overwrite, error);
}

RpFrame *
rp_frame_draw (const RpFrameOrder *order, GError **error)
{
  const RpOpenedRun *run = order->run;
  const RpRenderOptions *options = &order->options;
  g_autoptr (RpSeries) series = NULL;
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (RpScenePainter) painter = NULL;
  cairo_surface_t *surface;
  RpFrame frame = { .width = options->video.width, .height = options->video.height };

  if (order->output != NULL && !rp_file_check_free (order->output, options->overwrite, error))
    return NULL;

  series = rp_series_new_compared (run->analysis, run->comparison);
  scene = rp_scene_new (series, run->chart_path, options->hidden);
  painter = rp_scene_painter_new (scene, frame.width, frame.height, FALSE);
  rp_scene_painter_set_layout (painter, &options->layout);
  surface = rp_scene_painter_draw (painter, order->time);
  if (!rp_cairo_check (cairo_surface_status (surface), error)
      || (order->output != NULL && !save (surface, order->output, options->overwrite, error)))
    return NULL;

  frame.pixels = g_bytes_new (cairo_image_surface_get_data (surface),
                              sizeof (guint32) * frame.width * frame.height);
  frame.output = order->output != NULL ? g_canonicalize_filename (order->output, NULL) : NULL;
  frame.notes = rp_scene_painter_dup_notes (painter);
  return g_memdup2 (&frame, sizeof frame);
}

static gpointer
draw (gpointer order, GCancellable *cancellable, GError **error)
{
  return rp_frame_draw (order, error);
}

static void
order_free (gpointer data)
{
  RpFrameOrder *order = data;

  rp_opened_run_unref (order->run);
  g_free ((char *) order->output);
  g_free (order);
}

void
rp_frame_draw_async (const RpFrameOrder *order, GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { draw, order_free, (GDestroyNotify) rp_frame_free };
  RpFrameOrder *copy = g_memdup2 (order, sizeof *order);

  copy->run = rp_opened_run_ref (order->run);
  copy->output = g_strdup (order->output);
  rp_work_async (&work, copy, NULL, callback, user_data);
}

RpFrame *
rp_frame_draw_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error);
}

void
rp_frame_free (RpFrame *self)
{
  g_bytes_unref (self->pixels);
  g_free (self->output);
  g_strfreev (self->notes);
  g_free (self);
}
