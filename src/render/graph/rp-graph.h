#pragma once

#include <pango/pangocairo.h>

#include "model/timeline/rp-series.h"
#include "render/draw/rp-palette.h"

/* The picture of a run's timeline, for the window and for export alike. */

/* Where its parts lie, in whole logical pixels. From the top: ruler, errors, strips, speed, keys,
 * overview.
 */
typedef struct
{
  const RpSeries *series;
  double start; /* the times at `left` and `right` */
  double end;
  int width;
  int height;
  int left;
  int right;
  int top;
  int errors_top;
  int errors_bottom; /* the same as the top if there are no errors to show */
  int strips_top;
  int strips_height; /* 0 for a run on its own */
  int speed_top;
  int speed_height; /* 0 without a chart */
  int keys_top;
  int lane_height;
  int overview_top;
  int overview_bottom;
} RpGraph;

typedef enum
{
  RP_GRAPH_FORMAT_PNG,
  RP_GRAPH_FORMAT_SVG,
} RpGraphFormat;

/* `top` leaves room for a heading. */
RpGraph rp_graph_lay_out (const RpSeries *series, double start, double end, int width, int height,
                          int top);

/* The height at which every part can be read, each key's lane included. */
int rp_graph_get_wanted_height (const RpSeries *series);

/* Where the lane of `series->lanes` with this index lies. The lanes run as on a keyboard, from left
 * to right. */
int rp_graph_get_lane_top (const RpGraph *self, guint lane);

/* `cr` may have a device scale but no other transformation. */
void rp_graph_paint (const RpGraph *self, cairo_t *cr, PangoLayout *text, const RpPalette *palette);
cairo_surface_t *rp_graph_rasterize (const RpGraph *self, double scale, PangoLayout *text,
                                     const RpPalette *palette);

/* The stretch from `start` to `end` as a file's contents, under a heading with the run's figures.
 */
GBytes *rp_graph_export (const RpSeries *series, double start, double end, const RpPalette *palette,
                         RpGraphFormat format, GError **error);

static inline double
rp_graph_time_to_x (const RpGraph *self, double time)
{
  return self->left + (time - self->start) / (self->end - self->start) * (self->right - self->left);
}

static inline double
rp_graph_x_to_time (const RpGraph *self, double x)
{
  return self->start + (x - self->left) / (self->right - self->left) * (self->end - self->start);
}

/* Late is up. The margin keeps a hit on the limit whole. */
static inline double
rp_graph_error_to_y (const RpGraph *self, double error)
{
  double half_height = (self->errors_bottom - self->errors_top) / 2.0;

  return self->errors_top + half_height - error / self->series->error_limit * (half_height - 6);
}

/* The overview is the same graph, zoomed all the way out. */
static inline RpGraph
rp_graph_get_whole (const RpGraph *self)
{
  RpGraph whole = *self;

  whole.start = self->series->start;
  whole.end = self->series->end;
  return whole;
}
