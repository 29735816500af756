#pragma once

#include "render/draw/rp-canvas.h"

/* The level at one moment, as the camera sees it. */
typedef struct
{
  const RpCanvas *canvas;
  const RpScene *scene;
  cairo_t *cr;
  double time;
  double rate;
  guint landing;
  guint floor;
  cairo_matrix_t camera; /* from tiles to pixels */
  double tile_size;      /* pixels */
} RpSceneFrame;

void rp_scene_frame_draw_track (const RpSceneFrame *frame, RpBounds bounds);
void rp_scene_frame_draw_icon (const RpSceneFrame *frame, const RpTile *tile,
                               const cairo_matrix_t *to_pixels);
void rp_scene_frame_draw_planets (const RpSceneFrame *frame);
void rp_scene_frame_draw_ghost (const RpSceneFrame *frame);
void rp_scene_frame_draw_judgements (const RpSceneFrame *frame);

static inline void
rp_cairo_fill_disc (cairo_t *cr, RpVector centre, double radius)
{
  cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_fill (cr);
}

/* Cairo's numbers wrap around beyond a few million pixels. */
static inline RpVector
rp_matrix_apply (const cairo_matrix_t *matrix, RpVector point)
{
  const double farthest = 1e5;
  double x = matrix->xx * point.x + matrix->xy * point.y + matrix->x0;
  double y = matrix->yx * point.x + matrix->yy * point.y + matrix->y0;

  return (RpVector){ x > -farthest ? MIN (x, farthest) : -farthest,
                     y > -farthest ? MIN (y, farthest) : -farthest };
}

static inline gboolean
rp_scene_frame_shows (const RpSceneFrame *frame, RpVector pixel, double radius)
{
  return pixel.x > -radius && pixel.x < frame->canvas->width + radius && pixel.y > -radius
         && pixel.y < frame->canvas->height + radius;
}
