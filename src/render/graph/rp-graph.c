#include "render/graph/rp-graph-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"

#define GUTTER 88
#define WIDE_GUTTER 132
/* With more, there are keys with long names, which may also have to stand in two columns. */
#define FEW_LANES 8
#define MARGIN 12
#define RULER_SPACING 130.0
#define RULER_HEIGHT 22
#define SPEED_HEIGHT 18
#define OVERVIEW_HEIGHT 26
#define READABLE_LANE 13
#define TALLEST_LANE 20
/* Lanes take this share of the height, or what they need to be read if the errors keep enough. */
#define KEYS_PERCENT 20
#define SHORTEST_ERRORS 56
#define READABLE_ERRORS 110
#define LONE_SPEED_HEIGHT 36

static int
count_lanes (const RpSeries *series)
{
  return series->insight == NULL ? (int) series->lanes->len : 0;
}

/* Of the ruler, the speed and the overview, with the gaps. */
static int
measure_fixed_parts (const RpSeries *series)
{
  return RULER_HEIGHT + (series->speeds->len > 0 ? SPEED_HEIGHT + RP_GRAPH_GAP : 0)
         + OVERVIEW_HEIGHT + 3 * RP_GRAPH_GAP + 2;
}

int
rp_graph_get_wanted_height (const RpSeries *series)
{
  return measure_fixed_parts (series) + count_lanes (series) * READABLE_LANE
         + (rp_series_has_errors (series) ? READABLE_ERRORS : LONE_SPEED_HEIGHT - SPEED_HEIGHT);
}

static int
choose_lane_height (const RpSeries *series, int height)
{
  int n_lanes = count_lanes (series);
  int room =
    height - measure_fixed_parts (series) - (rp_series_has_errors (series) ? SHORTEST_ERRORS : 0);

  if (n_lanes == 0)
    return 0;

  return CLAMP (MAX (height * KEYS_PERCENT / 100 / n_lanes, MIN (room / n_lanes, READABLE_LANE)), 2,
                TALLEST_LANE);
}

RpGraph
rp_graph_lay_out (const RpSeries *series, double start, double end, int width, int height, int top)
{
  int gutter = series->channels != NULL || series->insight != NULL || series->rival != NULL
                   || series->lanes->len > FEW_LANES
                 ? WIDE_GUTTER
                 : GUTTER;
  RpGraph self = {
    series,    start, end, width, height, .left = gutter, .right = MAX (width - MARGIN, gutter + 1),
    .top = top
  };
  int strips_percent = series->insight != NULL ? 42 : series->comparison != NULL ? 14 : 0;

  self.overview_bottom = height - RP_GRAPH_GAP - 2;
  self.overview_top = self.overview_bottom - OVERVIEW_HEIGHT;
  self.strips_height = (height - top) * strips_percent / 100;
  self.lane_height = choose_lane_height (series, height - top - self.strips_height);
  self.keys_top = self.overview_top - RP_GRAPH_GAP - count_lanes (series) * self.lane_height;
  self.errors_top = top + RULER_HEIGHT;
  if (series->speeds->len > 0)
    self.speed_height = rp_series_has_errors (series)
                          ? SPEED_HEIGHT
                          : MAX (self.keys_top - RP_GRAPH_GAP - self.errors_top, SPEED_HEIGHT);
  self.speed_top = self.keys_top - (self.speed_height > 0 ? self.speed_height + RP_GRAPH_GAP : 0);
  self.strips_top =
    self.speed_top - (self.strips_height > 0 ? self.strips_height + RP_GRAPH_GAP : 0);
  self.errors_bottom = rp_series_has_errors (series)
                         ? MAX (self.strips_top - RP_GRAPH_GAP, self.errors_top + 16)
                         : self.errors_top;

  return self;
}

static double
choose_time_step (double span, double n_steps)
{
  double least = span / MAX (n_steps, 1);

  if (least > 30)
    return 60 * rp_choose_step (MAX (least / 60, 1), 1);

  return least > 15 ? 30 : least > 10 ? 15 : rp_choose_step (least, 1);
}

/* Each tick has its time and the tile that is up next, which is the axis that a run without a
 * chart can vouch for. A trace is ruled in its own ticks. */
static void
paint_ruler (const RpGraphPainter *self, RpGraphSpan flag)
{
  const RpGraph *graph = self->graph;
  const RpSeries *series = self->series;
  gboolean is_trace = series->channels != NULL;
  double span = graph->end - graph->start, n_steps = (graph->right - graph->left) / RULER_SPACING;
  double step =
    is_trace ? MAX (rp_choose_step (span, n_steps), 1) : choose_time_step (span, n_steps);
  guint decimals = step < 0.01 ? 3 : step < 0.1 ? 2 : step < 1 ? 1 : 0;
  double y = (graph->top + graph->errors_top) / 2.0 + 1;

  rp_graph_painter_gutter_label (self,
                                 is_trace                          ? _ ("Tick")
                                 : series->analysis->chart != NULL ? _ ("Time")
                                                                   : C_ ("time axis", "Estimated"),
                                 y);

  for (gint64 tick = (gint64) ceil (graph->start / step); (double) tick * step < graph->end; tick++)
    {
      double time = (double) tick * step;
      double x = round (rp_graph_time_to_x (graph, time));
      guint next = rp_series_count_before (series, time);
      g_autofree char *time_text =
        is_trace ? g_strdup_printf ("%.0f", time) : rp_describe_time (time, decimals);
      g_autofree char *tile_text = NULL;
      double limit = x < flag.left ? flag.left - RP_GRAPH_GAP : graph->width;

      if (x >= flag.left && x <= flag.right)
        continue;

      cairo_rectangle (self->cr, x, y - 5, 1, graph->errors_top - y + 5);
      rp_graph_painter_fill (self, self->palette->foreground, 0.3);
      x += 4;
      x += rp_graph_painter_label (self, time_text, x, y, 0, limit - x, 0.85) + RP_GRAPH_GAP;

      if (next < series->n_points)
        {
          tile_text = rp_describe_tile (series->analysis, series->hit_of_point[next]);
          rp_graph_painter_label (self, tile_text, x, y, 0,
                                  MIN (limit, rp_graph_time_to_x (graph, time + step)) - x, 0.55);
        }
    }
}

void
rp_graph_paint (const RpGraph *self, cairo_t *cr, PangoLayout *text, const RpPalette *palette)
{
  const RpGraphPainter painter = { self, self->series, palette, cr, text };

  rp_cairo_set_colour (cr, palette->background, 1);
  cairo_paint (cr);

  if (self->series->channels != NULL)
    rp_paint_channels (&painter);
  else
    {
      if (rp_series_has_errors (self->series))
        rp_paint_errors (&painter);
      rp_paint_speed (&painter);
      (self->series->insight != NULL ? rp_paint_attempts : rp_paint_keys) (&painter);
      if (self->series->comparison != NULL)
        rp_paint_gap (&painter);
    }

  rp_paint_overview (&painter);
  paint_ruler (&painter, rp_paint_ending (&painter));
}

cairo_surface_t *
rp_graph_rasterize (const RpGraph *self, double scale, PangoLayout *text, const RpPalette *palette)
{
  cairo_surface_t *surface = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, (int) lround (self->width * scale), (int) lround (self->height * scale));
  g_autoptr (cairo_t) cr = NULL;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  rp_graph_paint (self, cr, text, palette);
  cairo_surface_flush (surface);

  return surface;
}
