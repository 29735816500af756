#include "render/graph/rp-graph-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Pixels between samples of the windows and of the rolling mean. */
#define BAND_STEP 3
#define MEAN_STEP 6
/* The mean takes this many hits either side, or this many pixels' worth if that is more. */
#define MEAN_HITS 8
#define MEAN_PIXELS 12

#define N_WINDOWS 3

typedef struct
{
  int x;
  int tops[N_WINDOWS];
} BandEdge;

/* Without a chart, the angles that hold at any speed: the true windows are at least this wide,
 * unless the chart narrows them. */
static const double nominal_degrees[N_WINDOWS] = { 30, 45, 60 };

/* The windows in force at a time are those of the next hit; over many hits, their mean. */
static GArray *
sample_windows (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const RpSeries *series = self->series;
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (BandEdge));
  guint end = rp_series_count_before (series, graph->start);

  for (int x = graph->left; x < graph->right; x += BAND_STEP)
    {
      guint first = MIN (end, series->n_points - 1);
      BandEdge edge = { .x = x };
      guint last;

      end = rp_times_advance (series->times, series->n_points, end,
                              rp_graph_x_to_time (graph, x + BAND_STEP));
      last = MAX (end, first + 1);

      for (guint i = 0; i < N_WINDOWS; i++)
        {
          double window =
            (series->totals[last].windows[i] - series->totals[first].windows[i]) / (last - first);

          edge.tops[i] = window < series->error_limit * 0.9999
                           ? (int) lround (rp_graph_error_to_y (graph, window))
                           : graph->errors_top;
        }

      if (edges->len == 0
          || memcmp (edge.tops, g_array_index (edges, BandEdge, edges->len - 1).tops,
                     sizeof edge.tops)
               != 0)
        g_array_append_val (edges, edge);
    }

  return edges;
}

/* Each band is filled only where it shows, from its own top down to the next one's. */
static void
paint_windows (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  g_autoptr (GArray) edges = sample_windows (self);
  int mirror = graph->errors_top + graph->errors_bottom;

  rp_graph_painter_add_row (self, graph->errors_top, graph->errors_bottom - graph->errors_top);
  rp_graph_painter_fill (self, self->palette->grades[RP_GRADE_PURE], self->palette->band_strength);

  for (guint band = 0; band < N_WINDOWS; band++)
    {
      for (guint i = 0; i < edges->len; i++)
        {
          const BandEdge *edge = &g_array_index (edges, BandEdge, i);
          int width = (i + 1 < edges->len ? edge[1].x : graph->right) - edge->x;
          int top = band + 1 < N_WINDOWS ? edge->tops[band + 1] : graph->errors_top;
          int bottom = edge->tops[band];

          if (bottom > top)
            {
              cairo_rectangle (self->cr, edge->x, top, width, bottom - top);
              cairo_rectangle (self->cr, edge->x, mirror - bottom, width, bottom - top);
            }
        }

      rp_graph_painter_fill (self, self->palette->grades[RP_GRADE_NEAR + band],
                             self->palette->band_strength * 1.35);
    }
}

static void
paint_rule (const RpGraphPainter *self, double error, guint32 colour, double alpha)
{
  rp_graph_painter_add_row (self, floor (rp_graph_error_to_y (self->graph, error)), 1);
  rp_cairo_fill (self->cr, colour, alpha);
}

static void
paint_nominal_windows (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;

  rp_graph_painter_add_row (self, graph->errors_top, graph->errors_bottom - graph->errors_top);
  rp_graph_painter_fill (self, self->palette->foreground, 0.035);

  for (guint i = 0; i < N_WINDOWS; i++)
    {
      paint_rule (self, nominal_degrees[i], self->palette->grades[RP_GRADE_NEAR + i], 0.45);
      paint_rule (self, -nominal_degrees[i], self->palette->grades[RP_GRADE_NEAR + i], 0.45);
    }
}

static void
paint_axis (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  gboolean in_ms = self->series->analysis->has_ms;
  double limit = self->series->error_limit;
  double step =
    in_ms ? rp_choose_step (2 * limit, (graph->errors_bottom - graph->errors_top) / 24.0) : 30;
  int n_ticks = (int) (limit / step);

  for (int tick = -n_ticks; tick <= n_ticks; tick++)
    {
      double y = rp_graph_error_to_y (graph, tick * step);
      g_autofree char *label = tick == 0 ? g_strdup ("0")
                               : in_ms   ? g_strdup_printf (_ ("%+.0f ms"), tick * step)
                                         : g_strdup_printf ("%+.0f°", tick * step);

      if (y > graph->errors_top + 20 && y < graph->errors_bottom - 20)
        rp_graph_painter_gutter_label (self, label, y);
    }

  rp_graph_painter_gutter_label (self, _ ("Late"), graph->errors_top + 7);
  rp_graph_painter_gutter_label (self, _ ("Early"), graph->errors_bottom - 7);
  paint_rule (self, 0, self->palette->foreground, 0.35);
}

/* The mean around a point, or NaN. */
static double
get_rolling_mean (const RpGraphPainter *self, guint point)
{
  const RpSeries *series = self->series;
  double reach =
    rp_graph_x_to_time (self->graph, self->graph->left + MEAN_PIXELS) - self->graph->start;
  guint first = rp_series_count_before (series, series->times[point] - reach);
  guint end = rp_series_count_before (series, series->times[point] + reach);
  const RpTotals *from = &series->totals[MIN (first, point - MIN (point, MEAN_HITS))];
  const RpTotals *to = &series->totals[MAX (end, MIN (point + MEAN_HITS + 1, series->n_points))];

  return to->n_counted > from->n_counted
           ? (to->error - from->error) / (to->n_counted - from->n_counted)
           : NAN;
}

static void
paint_rolling_mean (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const RpSeries *series = self->series;
  guint point = MAX (rp_series_count_before (series, graph->start), 1) - 1;

  while (point < series->n_points)
    {
      double x = rp_graph_time_to_x (graph, series->times[point]);
      double mean = get_rolling_mean (self, point);

      /* Cairo's coordinates are fixed-point, and a neighbour may be far off when zoomed in. */
      if (!isnan (mean))
        cairo_line_to (self->cr, CLAMP (x, -1e5, 1e5), rp_graph_error_to_y (graph, mean));
      if (x > graph->right)
        break;

      point = rp_times_advance (series->times, series->n_points, point + 1,
                                rp_graph_x_to_time (graph, x + MEAN_STEP));
    }

  cairo_set_line_join (self->cr, CAIRO_LINE_JOIN_BEVEL);
  rp_cairo_stroke (self->cr, 1.5, self->palette->foreground, 0.85);
}

void
rp_paint_errors (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;

  if (self->series->analysis->chart != NULL && self->series->n_points > 0)
    paint_windows (self);
  else if (!self->series->analysis->has_ms)
    paint_nominal_windows (self);

  paint_axis (self);

  cairo_save (self->cr);
  rp_graph_painter_add_row (self, graph->errors_top, graph->errors_bottom - graph->errors_top);
  cairo_clip (self->cr);
  if (self->series->rival != NULL)
    rp_paint_rival (self);
  rp_paint_dots (self);
  paint_rolling_mean (self);
  cairo_restore (self->cr);
}
