#include "render/level/rp-scene-painter.h"

#include <math.h>

#include "render/level/rp-scene-frame-private.h"
#include "render/overlay/rp-overlay.h"

/* The backdrop's stars lie this many times as far away as the track, this many tiles apart. */
#define STAR_DEPTH 3
#define STAR_SPACING 1.7
#define MAX_STAR_ROWS 40

struct _RpScenePainter
{
  RpCanvas canvas;
  gboolean is_overlay;
};

RpScenePainter *
rp_scene_painter_new (RpScene *scene, int width, int height, gboolean is_overlay)
{
  RpScenePainter *self = g_new (RpScenePainter, 1);

  rp_canvas_init (&self->canvas, scene, width, height);
  self->is_overlay = is_overlay;
  return self;
}

void
rp_scene_painter_free (RpScenePainter *self)
{
  rp_canvas_clear (&self->canvas);
  g_free (self);
}

void
rp_scene_painter_keep_legible (RpScenePainter *self, int height)
{
  RpCanvas *canvas = &self->canvas;

  canvas->unit =
    MAX (canvas->unit, MIN (MIN (height, canvas->height * 1.8), canvas->width * 0.8) / 1080);
}

static cairo_matrix_t
make_camera (const RpCanvas *canvas, RpView view)
{
  double size = canvas->height / view.height;
  cairo_matrix_t matrix;

  cairo_matrix_init_translate (&matrix, canvas->width / 2.0, canvas->height / 2.0);
  cairo_matrix_scale (&matrix, size, -size);
  cairo_matrix_rotate (&matrix, -view.rotation * G_PI / 180);
  cairo_matrix_translate (&matrix, -view.centre.x, -view.centre.y);
  return matrix;
}

static RpBounds
get_bounds (const RpCanvas *canvas, RpView view)
{
  double width = view.height * canvas->width / canvas->height;
  double sine = fabs (sin (view.rotation * G_PI / 180)),
         cosine = fabs (cos (view.rotation * G_PI / 180));
  double across = (width * cosine + view.height * sine) / 2,
         up = (width * sine + view.height * cosine) / 2;

  return (RpBounds){ view.centre.x - across, view.centre.y - up, view.centre.x + across,
                     view.centre.y + up };
}

/* They stand in for the chart's backdrop, so that a straight track is still seen to move. */
static void
draw_stars (const RpCanvas *canvas, RpView view, guint32 background)
{
  RpView far = { { fmod (view.centre.x / STAR_DEPTH, 1e6), fmod (view.centre.y / STAR_DEPTH, 1e6) },
                 view.rotation,
                 4 * cbrt (fmin (view.height, 200)) };
  cairo_matrix_t camera = make_camera (canvas, far);
  RpBounds bounds = get_bounds (canvas, far);
  int left = (int) floor (bounds.left / STAR_SPACING),
      bottom = (int) floor (bounds.bottom / STAR_SPACING);

  for (int row = bottom; row < bottom + MAX_STAR_ROWS && row * STAR_SPACING < bounds.top; row++)
    for (int column = left; column < left + MAX_STAR_ROWS && column * STAR_SPACING < bounds.right;
         column++)
      {
        guint32 noise = ((guint32) row * 0x9e3779b1 ^ (guint32) column * 0x85ebca6b) + 1;
        RpVector pixel;

        noise = (noise ^ noise >> 15) * 0xc2b2ae35;
        pixel = rp_matrix_apply (&camera,
                                 (RpVector){ (column + (noise >> 24) / 256.0) * STAR_SPACING,
                                             (row + (noise >> 16 & 0xff) / 256.0) * STAR_SPACING });
        rp_cairo_set_colour (canvas->cr, (background >> 8 & 0xff) > 0x80 ? 0x000000 : 0xc8d4ff,
                             0.1 + (noise >> 8 & 0xff) / 1200.0);
        rp_cairo_fill_disc (canvas->cr, pixel, canvas->unit * (1.4 + (noise >> 8 & 0xff) / 170.0));
      }
}

static void
draw_level (const RpCanvas *canvas, guint32 background)
{
  const RpScene *scene = canvas->scene;
  RpView view = rp_camera_get_view (scene->camera, fmax (canvas->time, 0));
  guint landing = rp_planets_find_landing (scene->planets, canvas->time);
  const RpSceneFrame frame = { .canvas = canvas,
                               .scene = scene,
                               .cr = canvas->cr,
                               .time = canvas->time,
                               .rate = scene->rate,
                               .landing = landing,
                               .floor = scene->planets->floors[landing],
                               .camera = make_camera (canvas, view),
                               .tile_size = canvas->height / view.height };

  if (!isfinite (view.centre.x + view.centre.y))
    return;

  draw_stars (canvas, view, background);
  rp_scene_frame_draw_track (&frame, get_bounds (canvas, view));
  if (!(scene->hidden & RP_SCENE_JUDGEMENTS))
    rp_scene_frame_draw_judgements (&frame);
  if (scene->ghost != NULL)
    rp_scene_frame_draw_ghost (&frame);
  rp_scene_frame_draw_planets (&frame);
}

cairo_surface_t *
rp_scene_painter_get_surface (RpScenePainter *self)
{
  return self->canvas.surface;
}

cairo_surface_t *
rp_scene_painter_draw (RpScenePainter *self, double time)
{
  RpCanvas *canvas = &self->canvas;
  guint32 background = rp_scene_get_background (canvas->scene, fmax (time, 0));

  rp_canvas_begin (canvas, time);
  cairo_set_operator (canvas->cr, CAIRO_OPERATOR_SOURCE);
  rp_cairo_set_colour (canvas->cr, background, self->is_overlay ? 0 : 1);
  cairo_paint (canvas->cr);
  cairo_set_operator (canvas->cr, CAIRO_OPERATOR_OVER);

  if (canvas->scene->chart != NULL && !self->is_overlay)
    draw_level (canvas, background);
  rp_overlay_draw (canvas, self->is_overlay);
  rp_canvas_end (canvas);
  return canvas->surface;
}

void
rp_scene_painter_draw_over (RpScenePainter *self, double time)
{
  cairo_surface_mark_dirty (self->canvas.surface);
  rp_canvas_begin (&self->canvas, time);
  rp_overlay_draw (&self->canvas, TRUE);
  rp_canvas_end (&self->canvas);
}
