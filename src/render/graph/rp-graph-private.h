#pragma once

#include "render/graph/rp-graph.h"

#define RP_GRAPH_GAP 6

typedef struct
{
  const RpGraph *graph;
  const RpSeries *series;
  const RpPalette *palette;
  cairo_t *cr;
  PangoLayout *text;
} RpGraphPainter;

typedef struct
{
  int left;
  int right;
} RpGraphSpan;

/* Centres the text on `y`. `align` is 0 to start it at `x` and 1 to end it there. Returns its
 * width, or 0 without drawing if it is wider than `room`. */
int rp_graph_painter_label (const RpGraphPainter *self, const char *text, double x, double y,
                            double align, double room, double strength);
/* Ends just before `right`, shortened to fit. */
void rp_graph_painter_clipped_label (const RpGraphPainter *self, const char *text, int right,
                                     double y, int room);
void rp_graph_painter_gutter_label (const RpGraphPainter *self, const char *text, double y);
/* Adds a rectangle as wide as the graph to the path. */
void rp_graph_painter_add_row (const RpGraphPainter *self, double top, double height);
void rp_graph_painter_fill (const RpGraphPainter *self, guint32 colour, double strength);

/* A round step that makes at most about `n_steps` of `span`. */
double rp_choose_step (double span, double n_steps);

void rp_paint_errors (const RpGraphPainter *self);
void rp_paint_dots (const RpGraphPainter *self);
void rp_paint_speed (const RpGraphPainter *self);
void rp_paint_keys (const RpGraphPainter *self);
void rp_paint_attempts (const RpGraphPainter *self);
void rp_paint_rival (const RpGraphPainter *self);
void rp_paint_gap (const RpGraphPainter *self);
void rp_paint_channels (const RpGraphPainter *self);
/* Marks where any channel diverges. */
void rp_paint_divergences (const RpGraphPainter *self, const RpGraph *whole);
void rp_paint_overview (const RpGraphPainter *self);
/* Flags where and how a run fell short. Returns what the flag takes of the ruler. */
RpGraphSpan rp_paint_ending (const RpGraphPainter *self);
