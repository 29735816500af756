#include "render/graph/rp-graph-private.h"

#include <math.h>

/* A trace's lanes: how much each channel changes, and where it diverges. */

#define FLAG_SIZE 7

/* The ticks that a column of pixels touches. */
static void
get_ticks (const RpGraph *graph, int x, double *first, double *last)
{
  *first = floor (rp_graph_x_to_time (graph, x) + 0.5);
  *last = fmax (*first, floor (rp_graph_x_to_time (graph, x + 1) + 0.5) - 1);
}

static void
trace_changes (const RpGraphPainter *self, const RpChannelLane *lane, int top, int height)
{
  for (int x = self->graph->left; x < self->graph->right; x++)
    {
      double first, last, most = 0;

      get_ticks (self->graph, x, &first, &last);
      for (gint64 i = (gint64) MAX (first - lane->first_tick, 0);
           i < lane->n_ticks && lane->first_tick + (double) i <= last; i++)
        most = MAX (most, lane->changes[i]);

      cairo_rectangle (self->cr, x, top + height, 1, -ceil (most * height));
    }
}

static void
trace_divergences (const RpGraphPainter *self, const RpGraph *graph, const RpChannelLane *lane,
                   int top, int height)
{
  const double *ticks = (const double *) (gconstpointer) lane->divergences->data;

  for (int x = graph->left; x < graph->right && ticks != NULL; x++)
    {
      double first, last;
      guint next;

      get_ticks (graph, x, &first, &last);
      next = rp_times_bisect (ticks, lane->divergences->len, first);
      if (next < lane->divergences->len && ticks[next] <= last)
        cairo_rectangle (self->cr, x, top, 1, height);
    }
}

static void
paint_first_divergence (const RpGraphPainter *self, double tick, int top, int height)
{
  double x = round (rp_graph_time_to_x (self->graph, tick));

  if (x < self->graph->left || x > self->graph->right)
    return;

  cairo_rectangle (self->cr, x - 1, top, 2, height);
  cairo_move_to (self->cr, x - FLAG_SIZE, top);
  cairo_line_to (self->cr, x + FLAG_SIZE, top);
  cairo_line_to (self->cr, x, top + FLAG_SIZE * 1.4);
  rp_graph_painter_fill (self, self->palette->grades[RP_GRADE_MISS], 1);
}

void
rp_paint_channels (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const GArray *lanes = self->series->channels;
  int pitch = (graph->errors_bottom - graph->errors_top) / (int) lanes->len, height = pitch - 3;

  for (guint i = 0; i < lanes->len; i++)
    {
      const RpChannelLane *lane = &g_array_index (lanes, RpChannelLane, i);
      int top = graph->errors_top + (int) i * pitch;

      rp_graph_painter_add_row (self, top, height);
      rp_graph_painter_fill (self, self->palette->foreground, 0.045);
      trace_changes (self, lane, top + 3, height - 3);
      rp_graph_painter_fill (self, self->palette->accent, 0.35);
      trace_divergences (self, graph, lane, top, height);
      rp_cairo_fill (self->cr, self->palette->grades[RP_GRADE_MISS], 0.35);

      if (lane->divergences->len > 0)
        paint_first_divergence (self, g_array_index (lane->divergences, double, 0), top, height);
      rp_graph_painter_gutter_label (self, lane->name, top + height / 2.0);
    }
}

void
rp_paint_divergences (const RpGraphPainter *self, const RpGraph *whole)
{
  for (guint i = 0; i < self->series->channels->len; i++)
    trace_divergences (self, whole, &g_array_index (self->series->channels, RpChannelLane, i),
                       whole->overview_top + 2, whole->overview_bottom - whole->overview_top - 4);

  rp_graph_painter_fill (self, self->palette->grades[RP_GRADE_MISS], 0.7);
}
