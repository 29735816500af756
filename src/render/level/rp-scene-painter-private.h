#pragma once

#include <pango/pangocairo.h>

#include "render/level/rp-scene-painter.h"

G_BEGIN_DECLS

/* Around the picture, in units. */
#define RP_MARGIN 36
#define RP_GHOST_COLOUR 0xd9b8ff

struct _RpScenePainter
{
  RpScene *scene;
  int width;
  int height;
  double unit; /* pixels for each of a 1080p picture's */
  gboolean is_overlay;
  cairo_surface_t *surface;
  PangoLayout *layout;
  GHashTable *letterings; /* a description to its cairo_surface_t */
};

/* One picture being drawn. */
typedef struct
{
  RpScenePainter *painter;
  const RpScene *scene;
  cairo_t *cr;
  double time;
  double rate;
  guint n_hits; /* of the series' points, so far */

  /* With a world. */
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
void rp_scene_frame_draw_keys (const RpSceneFrame *frame, double left, double bottom, double room,
                               double unit);
void rp_scene_frame_draw_meter (const RpSceneFrame *frame, double centre, double bottom,
                                double unit);
void rp_scene_frame_draw_heading (const RpSceneFrame *frame);

typedef struct
{
  double size; /* pixels */
  guint32 colour;
  gboolean is_outlined;
  double max_width; /* 0 for any */
} RpLettering;

/* Text that is met again and again. The painter keeps its picture. */
cairo_surface_t *rp_scene_painter_letter (RpScenePainter *self, const char *text,
                                          RpLettering lettering);
/* `x_align` runs from 0, for starting at `x`, to 1. `y` is the middle. */
void rp_scene_frame_place (const RpSceneFrame *frame, cairo_surface_t *picture, double x, double y,
                           double x_align, double alpha);
/* The same for text that changes, in white. It is taken. */
void rp_scene_frame_write (const RpSceneFrame *frame, char *text, double size, double x, double y,
                           double x_align, double alpha);

void rp_cairo_add_rounded_box (cairo_t *cr, double x, double y, double width, double height,
                               double radius);
void rp_cairo_fill_disc (cairo_t *cr, RpVector centre, double radius);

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
  return pixel.x > -radius && pixel.x < frame->painter->width + radius && pixel.y > -radius
         && pixel.y < frame->painter->height + radius;
}

/* Real seconds since one of the series' points. */
static inline double
rp_scene_frame_get_age (const RpSceneFrame *frame, guint point)
{
  return (frame->time - frame->scene->series->times[point]) / frame->rate;
}

static inline guint32
rp_grade_get_colour (RpGrade grade)
{
  return rp_palette_get (TRUE)->grades[grade];
}

G_END_DECLS
