#include "render/graph/rp-graph-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-keys.h"

/* The strips under the errors. Each skips to the next pixel by bisection, so its cost follows the
 * graph's width and not the run's length. */

/* Labels stand in one column beside lanes this tall, and in two beside lanes half as tall. */
#define LABEL_HEIGHT 12
#define NARROWEST_BAR 3
#define HITS_PER_BAR 4

static int
get_column (const RpGraph *graph, double time)
{
  double x = round (rp_graph_time_to_x (graph, time));

  return (int) CLAMP (x, graph->left, graph->right);
}

static void
paint_speed_labels (const RpGraphPainter *self, guint first)
{
  const RpGraph *graph = self->graph;
  const double *times = &g_array_index (self->series->speed_times, double, 0);
  guint n_changes = self->series->speeds->len;

  for (guint i = first; i < n_changes && times[i] < graph->end; i++)
    {
      int x = get_column (graph, times[i]) + 4;
      int room = (i + 1 < n_changes ? get_column (graph, times[i + 1]) : graph->right) - x;

      if (room > 24)
        {
          g_autofree char *label =
            g_strdup_printf ("%.0f", g_array_index (self->series->speeds, double, i));

          rp_graph_painter_label (self, label, x, graph->speed_top + graph->speed_height / 2.0, 0,
                                  room, 0.85);
        }
    }
}

void
rp_paint_speed (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const RpSeries *series = self->series;
  const double *times = &g_array_index (series->speed_times, double, 0);
  guint n_changes = series->speeds->len;
  guint first = MAX (rp_times_bisect (times, n_changes, graph->start), 1) - 1;
  double range = log (series->max_speed / series->min_speed);

  if (n_changes == 0)
    return;

  for (guint i = first; i < n_changes && times[i] < graph->end;)
    {
      int x = get_column (graph, times[i]);
      guint next = rp_times_advance (times, n_changes, i + 1, rp_graph_x_to_time (graph, x + 1));
      double level =
        range > 0
          ? log (g_array_index (series->speeds, double, next - 1) / series->min_speed) / range
          : 0.5;
      double height = round (graph->speed_height * (0.25 + 0.75 * level));

      cairo_rectangle (self->cr, x, graph->speed_top + graph->speed_height - height,
                       (next < n_changes ? get_column (graph, times[next]) : graph->right) - x,
                       height);
      i = next;
    }

  rp_graph_painter_fill (self, self->palette->accent, 0.22);
  paint_speed_labels (self, first);
  rp_graph_painter_gutter_label (self, _ ("BPM"), graph->speed_top + graph->speed_height / 2.0);
}

static void
trace_lane (const RpGraphPainter *self, const RpKeyLane *lane, int top, int height)
{
  const RpGraph *graph = self->graph;
  const double *downs = &g_array_index (lane->downs, double, 0);
  const double *ups = &g_array_index (lane->ups, double, 0);
  guint n_spans = lane->downs->len;
  int from = 0, to = 0; /* the bar so far; those that touch are one */

  for (guint i = rp_times_bisect (ups, n_spans, graph->start);
       i < n_spans && downs[i] < graph->end;)
    {
      int down = MIN (get_column (graph, downs[i]), graph->right - 1);

      if (down > to)
        {
          cairo_rectangle (self->cr, from, top, to - from, height);
          from = down;
        }

      to = MAX (MAX (to, down + 1), get_column (graph, ups[i]));
      i = rp_times_advance (ups, n_spans, i + 1, rp_graph_x_to_time (graph, to));
    }

  cairo_rectangle (self->cr, from, top, to - from, height);
}

int
rp_graph_get_lane_top (const RpGraph *self, guint lane)
{
  const RpKeyLane *lanes = &g_array_index (self->series->lanes, RpKeyLane, 0);
  int position = rp_key_get_position (lanes[lane].code), row = 0;

  for (guint i = 0; i < self->series->lanes->len; i++)
    row += rp_key_get_position (lanes[i].code) < position;

  return self->keys_top + row * self->lane_height;
}

void
rp_paint_keys (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  GArray *lanes = self->series->lanes;
  int inset = graph->lane_height >= 10 ? 2 : graph->lane_height >= 5 ? 1 : 0;

  for (guint i = 0; i < lanes->len; i++)
    {
      const RpKeyLane *lane = &g_array_index (lanes, RpKeyLane, i);
      int top = rp_graph_get_lane_top (graph, i);
      gboolean is_even = (top - graph->keys_top) / graph->lane_height % 2 == 0;

      if (is_even)
        {
          cairo_rectangle (self->cr, 0, top, graph->right, graph->lane_height);
          rp_graph_painter_fill (self, self->palette->foreground, 0.06);
        }

      trace_lane (self, lane, top + inset, graph->lane_height - 2 * inset);
      rp_graph_painter_fill (self, self->palette->accent, 0.8);

      if (graph->lane_height >= LABEL_HEIGHT)
        rp_graph_painter_gutter_label (self, lane->label, top + graph->lane_height / 2.0);
      else if (graph->lane_height >= LABEL_HEIGHT / 2)
        rp_graph_painter_clipped_label (self, lane->label,
                                        is_even ? graph->left : graph->left / 2 + 2,
                                        top + graph->lane_height / 2.0, graph->left / 2 + 2);
    }

  if (lanes->len > 0 && graph->lane_height < LABEL_HEIGHT / 2)
    rp_graph_painter_gutter_label (self, _ ("Keys"),
                                   graph->keys_top + lanes->len * graph->lane_height / 2.0);
}

/* Bars of how many hits fall in each stretch; the share that cost accuracy is marked on top. */
static void
paint_overview_bars (const RpGraphPainter *self, const RpGraph *whole)
{
  const RpSeries *series = self->series;
  double width = whole->right - whole->left;
  int n_bars = (int) MIN (width / NARROWEST_BAR, MAX (series->n_points / HITS_PER_BAR, 24));
  int height = whole->overview_bottom - whole->overview_top - 4;
  g_autofree guint *starts = g_new0 (guint, n_bars + 1);
  guint busiest = 1;

  for (int i = 1; i <= n_bars; i++)
    {
      starts[i] = i < n_bars ? rp_series_count_before (
                    series, rp_graph_x_to_time (whole, whole->left + i * width / n_bars))
                             : series->n_points;
      busiest = MAX (busiest, starts[i] - starts[i - 1]);
    }

  for (int mistakes = 0; mistakes <= 1; mistakes++)
    {
      for (int i = 0; i < n_bars; i++)
        {
          double cost = series->totals[starts[i + 1]].cost - series->totals[starts[i]].cost;
          double share = mistakes ? sqrt (MAX (cost - 1e-6, 0) / busiest)
                                  : 0.8 * (starts[i + 1] - starts[i]) / busiest;
          double bar = ceil (share * height);
          double left = round (i * width / n_bars);

          cairo_rectangle (self->cr, whole->left + left, whole->overview_bottom - 2 - bar,
                           round ((i + 1) * width / n_bars) - left - 1, bar);
        }

      rp_graph_painter_fill (
        self, mistakes ? self->palette->grades[RP_GRADE_FAR] : self->palette->foreground,
        mistakes ? 0.9 : 0.25);
    }
}

void
rp_paint_overview (const RpGraphPainter *self)
{
  RpGraph whole = rp_graph_get_whole (self->graph);
  int height = whole.overview_bottom - whole.overview_top;
  int from = MIN (get_column (&whole, self->graph->start), whole.right - 4);
  int width = MAX (get_column (&whole, self->graph->end) - from, 4);

  cairo_rectangle (self->cr, whole.left, whole.overview_top, whole.right - whole.left, height);
  rp_graph_painter_fill (self, self->palette->foreground, 0.045);
  cairo_rectangle (self->cr, from, whole.overview_top, width, height);
  rp_graph_painter_fill (self, self->palette->accent, 0.12);

  (self->series->channels != NULL ? rp_paint_divergences : paint_overview_bars) (self, &whole);

  cairo_rectangle (self->cr, from + 0.5, whole.overview_top + 0.5, width - 1, height - 1);
  rp_cairo_stroke (self->cr, 1, self->palette->accent, 1);

  rp_graph_painter_gutter_label (self, _ ("Whole run"), whole.overview_top + height / 2.0);
}

/* The flag points left, since little of the axis lies after the end. */
static RpGraphSpan
paint_flag (const RpGraphPainter *self, const char *text, int x, guint32 colour)
{
  const RpGraph *graph = self->graph;
  int width, height, left;

  pango_layout_set_text (self->text, text, -1);
  pango_layout_get_pixel_size (self->text, &width, &height);
  width += 2 * RP_GRAPH_GAP;
  left = x + 1 - width >= graph->left ? x + 1 - width : x - 1;

  cairo_rectangle (self->cr, left, graph->top + 3, width, graph->errors_top - graph->top - 3);
  rp_graph_painter_fill (self, colour, 0.35);
  rp_graph_painter_label (self, text, left + RP_GRAPH_GAP,
                          (graph->top + graph->errors_top) / 2.0 + 1, 0, INFINITY, 1);
  return (RpGraphSpan){ left, left + width };
}

RpGraphSpan
rp_paint_ending (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const RpRunEnd *ending = &self->series->ending;
  RpGraph whole = rp_graph_get_whole (graph);
  g_autofree char *text = rp_run_end_describe (ending);
  guint32 colour =
    self->palette->grades[rp_end_cause_is_death (ending->cause) ? RP_GRADE_MISS : RP_GRADE_NONE];
  RpGraphSpan flag = { 0 };

  if (text == NULL || self->series->insight != NULL)
    return flag;

  if (ending->time >= graph->start && ending->time <= graph->end)
    {
      int x = get_column (graph, ending->time);

      flag = paint_flag (self, text, x, colour);
      cairo_rectangle (self->cr, x - 1, graph->top + 3, 2, graph->overview_top - graph->top - 7);
    }

  cairo_rectangle (self->cr, get_column (&whole, ending->time) - 1, whole.overview_top, 2,
                   whole.overview_bottom - whole.overview_top);
  rp_cairo_fill (self->cr, colour, 1);
  return flag;
}
