#include "render/level/rp-scene-painter-private.h"

#include <math.h>

/* The backdrop's stars lie this many times as far away as the track, this many tiles apart. */
#define STAR_DEPTH 3
#define STAR_SPACING 1.7
#define MAX_STAR_ROWS 40

RpScenePainter *
rp_scene_painter_new (RpScene *scene, int width, int height, gboolean is_overlay)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  RpScenePainter *self = g_new (RpScenePainter, 1);

  /* A video must not depend on the screen that it was made at. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  *self = (RpScenePainter){
    .scene = rp_scene_ref (scene),
    .width = width,
    .height = height,
    .unit = MIN (height, width * 0.75) / 1080,
    .is_overlay = is_overlay,
    .surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height),
    .layout = pango_layout_new (context),
    .letterings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) cairo_surface_destroy),
  };

  g_object_unref (context);
  return self;
}

void
rp_scene_painter_free (RpScenePainter *self)
{
  rp_scene_unref (self->scene);
  cairo_surface_destroy (self->surface);
  g_object_unref (self->layout);
  g_hash_table_unref (self->letterings);
  g_free (self);
}

void
rp_scene_painter_keep_legible (RpScenePainter *self, int height)
{
  self->unit = MAX (self->unit, MIN (MIN (height, self->height * 1.8), self->width * 0.8) / 1080);
}

void
rp_cairo_add_rounded_box (cairo_t *cr, double x, double y, double width, double height,
                          double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc (cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

void
rp_cairo_fill_disc (cairo_t *cr, RpVector centre, double radius)
{
  cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_fill (cr);
}

static cairo_matrix_t
make_camera (const RpSceneFrame *frame, RpView view)
{
  double size = frame->painter->height / view.height;
  cairo_matrix_t matrix;

  cairo_matrix_init_translate (&matrix, frame->painter->width / 2.0, frame->painter->height / 2.0);
  cairo_matrix_scale (&matrix, size, -size);
  cairo_matrix_rotate (&matrix, -view.rotation * G_PI / 180);
  cairo_matrix_translate (&matrix, -view.centre.x, -view.centre.y);
  return matrix;
}

static RpBounds
get_bounds (const RpSceneFrame *frame, RpView view)
{
  double width = view.height * frame->painter->width / frame->painter->height;
  double sine = fabs (sin (view.rotation * G_PI / 180)),
         cosine = fabs (cos (view.rotation * G_PI / 180));
  double across = (width * cosine + view.height * sine) / 2,
         up = (width * sine + view.height * cosine) / 2;

  return (RpBounds){ view.centre.x - across, view.centre.y - up, view.centre.x + across,
                     view.centre.y + up };
}

/* They stand in for the chart's backdrop, so that a straight track is still seen to move. */
static void
draw_stars (const RpSceneFrame *frame, RpView view, guint32 background)
{
  RpView far = { { fmod (view.centre.x / STAR_DEPTH, 1e6), fmod (view.centre.y / STAR_DEPTH, 1e6) },
                 view.rotation,
                 4 * cbrt (fmin (view.height, 200)) };
  cairo_matrix_t camera = make_camera (frame, far);
  RpBounds bounds = get_bounds (frame, far);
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
        rp_cairo_set_colour (frame->cr, (background >> 8 & 0xff) > 0x80 ? 0x000000 : 0xc8d4ff,
                             0.1 + (noise >> 8 & 0xff) / 1200.0);
        rp_cairo_fill_disc (frame->cr, pixel,
                            frame->painter->unit * (1.4 + (noise >> 8 & 0xff) / 170.0));
      }
}

static void
draw_world (RpSceneFrame *frame, guint32 background)
{
  RpView view = rp_camera_get_view (frame->scene->camera, fmax (frame->time, 0));

  frame->landing = rp_planets_find_landing (frame->scene->planets, frame->time);
  frame->floor = frame->scene->planets->floors[frame->landing];
  frame->camera = make_camera (frame, view);
  frame->tile_size = frame->painter->height / view.height;

  if (!isfinite (view.centre.x + view.centre.y))
    return;

  draw_stars (frame, view, background);
  rp_scene_frame_draw_track (frame, get_bounds (frame, view));
  if (!(frame->scene->hidden & RP_SCENE_JUDGEMENTS))
    rp_scene_frame_draw_judgements (frame);
  if (frame->scene->ghost != NULL)
    rp_scene_frame_draw_ghost (frame);
  rp_scene_frame_draw_planets (frame);
}

/* With no track to keep clear of, the two instruments take the stage. */
static void
draw_instruments (const RpSceneFrame *frame)
{
  const RpScenePainter *painter = frame->painter;
  gboolean is_alone = frame->scene->chart == NULL && !painter->is_overlay;
  double unit = is_alone ? MIN (painter->height, painter->width * 0.75) / 540 : painter->unit;
  double margin = RP_MARGIN * painter->unit, centre = painter->width / 2.0;

  if (!(frame->scene->hidden & RP_SCENE_KEYS))
    rp_scene_frame_draw_keys (frame, is_alone ? NAN : margin,
                              is_alone ? painter->height * 0.58 : painter->height - margin,
                              is_alone ? painter->width * 0.9 : centre - 330 * unit, unit);
  if (!(frame->scene->hidden & RP_SCENE_METER))
    rp_scene_frame_draw_meter (
      frame, centre, is_alone ? painter->height * 0.58 + 150 * unit : painter->height - margin,
      unit);
}

cairo_surface_t *
rp_scene_painter_get_surface (RpScenePainter *self)
{
  return self->surface;
}

static void
draw (RpScenePainter *self, double time, gboolean clears)
{
  const RpSeries *series = self->scene->series;
  g_autoptr (cairo_t) cr = cairo_create (self->surface);
  guint32 background = rp_scene_get_background (self->scene, fmax (time, 0));
  RpSceneFrame frame = { .painter = self,
                         .scene = self->scene,
                         .cr = cr,
                         .time = time,
                         .rate = self->scene->rate,
                         .n_hits = rp_times_count_until (series->times, series->n_points, time) };

  if (clears)
    {
      cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
      rp_cairo_set_colour (cr, background, self->is_overlay ? 0 : 1);
      cairo_paint (cr);
      cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
    }

  if (self->scene->chart != NULL && !self->is_overlay)
    draw_world (&frame, background);
  draw_instruments (&frame);
  rp_scene_frame_draw_heading (&frame);
  cairo_surface_flush (self->surface);
}

cairo_surface_t *
rp_scene_painter_draw (RpScenePainter *self, double time)
{
  draw (self, time, TRUE);
  return self->surface;
}

void
rp_scene_painter_draw_over (RpScenePainter *self, double time)
{
  cairo_surface_mark_dirty (self->surface);
  draw (self, time, FALSE);
}
