#include "render/graph/rp-graph-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* What other runs add to the graph. */

#define STRIP_GAP 3
#define WIDEST_BAR 9
#define NARROWEST_PASSAGE 6
#define RING_RADIUS 2.6
/* Beyond so many for each pixel, the other run's hits are specks and not rings. */
#define RING_DENSITY 0.6

typedef enum
{
  STRIP_MEAN,
  STRIP_MISTAKES,
  STRIP_STOPS,
  N_STRIPS,
} Strip;

/* The floors under a few pixels. Rates are their highest, so that one hard floor stays in sight. */
typedef struct
{
  double x;
  double width;
  double rates[N_STRIPS];
  double attempts;
  RpMoments errors;
} Bar;

static void
add_floor (Bar *bar, const RpFloorInsight *floor)
{
  bar->rates[STRIP_MISTAKES] =
    fmax (bar->rates[STRIP_MISTAKES], (double) floor->mistakes / MAX (floor->attempts, 1));
  bar->rates[STRIP_STOPS] =
    fmax (bar->rates[STRIP_STOPS], (double) floor->stops / MAX (floor->attempts, 1));
  bar->attempts = fmax (bar->attempts, floor->attempts);
  rp_moments_merge (&bar->errors, &floor->errors);
}

/* Also gives the highest rates in `most`. */
static GArray *
gather_bars (const RpGraphPainter *self, Bar *most)
{
  const RpGraph *graph = self->graph;
  const GArray *floors = self->series->insight->floors;
  const double *times = self->series->floor_times;
  GArray *bars = g_array_new (FALSE, FALSE, sizeof (Bar));

  for (guint i = 0; i < floors->len; i++)
    add_floor (most, &g_array_index (floors, RpFloorInsight, i));

  for (guint i = rp_times_bisect (times, floors->len, graph->start);
       i < floors->len && times[i] < graph->end;)
    {
      Bar bar = { .x = floor (rp_graph_time_to_x (graph, times[i])) };

      for (; i < floors->len && rp_graph_time_to_x (graph, times[i]) < bar.x + 2; i++)
        add_floor (&bar, &g_array_index (floors, RpFloorInsight, i));

      bar.width = i < floors->len ? CLAMP (floor (rp_graph_time_to_x (graph, times[i])) - bar.x - 1,
                                           2, WIDEST_BAR)
                                  : 2;
      bar.x -= floor (bar.width / 2);
      g_array_append_val (bars, bar);
    }

  return bars;
}

static void
paint_strip (const RpGraphPainter *self, const char *label, int top, int height)
{
  rp_graph_painter_add_row (self, top, height);
  rp_graph_painter_fill (self, self->palette->foreground, 0.045);
  rp_graph_painter_gutter_label (self, label, top + height / 2.0);
}

/* Takes the text. */
static void
paint_scale (const RpGraphPainter *self, char *text, int top)
{
  rp_graph_painter_label (self, text, self->graph->right - 3, top + 8, 1, INFINITY, 0.55);
  g_free (text);
}

/* Each is a line at the mean, on a band of one standard error. */
static void
paint_means (const RpGraphPainter *self, const GArray *bars, int top, int height)
{
  double limit = ceil (self->series->error_limit / 20) * 10, middle = top + height / 2.0,
         scale = (height / 2.0 - 1) / limit;

  rp_graph_painter_add_row (self, floor (middle), 1);
  rp_graph_painter_fill (self, self->palette->foreground, 0.2);

  for (int is_line = FALSE; is_line <= TRUE; is_line++)
    {
      for (guint i = 0; i < bars->len; i++)
        {
          const Bar *bar = &g_array_index (bars, Bar, i);
          double mean = rp_moments_get_mean (&bar->errors),
                 reach =
                   is_line ? 0 : fmin (rp_moments_get_standard_error (&bar->errors), 2 * limit);
          double high = round (middle - CLAMP (mean + reach, -limit, limit) * scale),
                 low = round (middle - CLAMP (mean - reach, -limit, limit) * scale);

          if (bar->errors.n > 0)
            cairo_rectangle (self->cr, bar->x, high - 1, bar->width, low - high + 2);
        }

      rp_graph_painter_fill (self, self->palette->accent, is_line ? 1 : 0.3);
    }

  if (self->series->analysis->has_ms)
    paint_scale (self, g_strdup_printf (_ ("%+.0f ms"), limit), top);
}

static void
paint_rates (const RpGraphPainter *self, const GArray *bars, const Bar *most, Strip strip, int top,
             int height)
{
  for (guint i = 0; strip == STRIP_STOPS && i < bars->len; i++)
    {
      const Bar *bar = &g_array_index (bars, Bar, i);
      double from = i > 0 ? bar[-1].x : bar->x;

      cairo_rectangle (self->cr, from, top + height, bar->x - from,
                       -round (bar->attempts / MAX (most->attempts, 1) * height));
    }
  rp_graph_painter_fill (self, self->palette->foreground, 0.12);

  for (guint i = 0; most->rates[strip] > 0 && i < bars->len; i++)
    {
      const Bar *bar = &g_array_index (bars, Bar, i);

      cairo_rectangle (self->cr, bar->x, top + height, bar->width,
                       -ceil (bar->rates[strip] / most->rates[strip] * height));
    }

  rp_graph_painter_fill (
    self, self->palette->grades[strip == STRIP_STOPS ? RP_GRADE_MISS : RP_GRADE_FAR], 1);
  paint_scale (self, g_strdup_printf (_ ("%.0f%%"), rp_percent_to_show (most->rates[strip], 0)),
               top);
}

/* Deaths that spread over many floors make only low bars, so each passage is shaded. */
static void
paint_passages (const RpGraphPainter *self, int top, int height)
{
  const RpGraph *graph = self->graph;
  const RpInsight *insight = self->series->insight;
  const double *times = self->series->floor_times;

  for (guint i = 0; i < insight->passages->len; i++)
    {
      const RpPassage *passage = &g_array_index (insight->passages, RpPassage, i);
      double from = rp_graph_time_to_x (graph, times[passage->first_floor]);
      double to =
        rp_graph_time_to_x (graph, times[MIN (passage->last_floor + 1, insight->floors->len - 1)]);
      double growth = fmax (NARROWEST_PASSAGE - (to - from), 0) / 2;

      from = fmax (round (from - growth), graph->left);
      to = fmin (round (to + growth), graph->right);
      if (to > from)
        cairo_rectangle (self->cr, from, top, to - from, height);
    }

  rp_graph_painter_fill (self, self->palette->grades[RP_GRADE_MISS], 0.3);
}

void
rp_paint_attempts (const RpGraphPainter *self)
{
  const char *const labels[N_STRIPS] = { _ ("Mean error"), _ ("Mistakes"), _ ("Attempts, stops") };
  int pitch = (self->graph->strips_height + STRIP_GAP) / N_STRIPS;
  Bar most = { 0 };
  g_autoptr (GArray) bars = gather_bars (self, &most);

  for (Strip strip = 0; strip < N_STRIPS; strip++)
    {
      int top = self->graph->strips_top + (int) strip * pitch;

      paint_strip (self, labels[strip], top, pitch - STRIP_GAP);
      if (strip == STRIP_STOPS)
        paint_passages (self, top, pitch - STRIP_GAP);

      if (strip == STRIP_MEAN)
        paint_means (self, bars, top, pitch - STRIP_GAP);
      else
        paint_rates (self, bars, &most, strip, top, pitch - STRIP_GAP);
    }
}

/* The other run's hit on a floor stands beside this run's, as their clocks may be estimates. */
static double
get_shared_time (const RpSeries *series, const RpSharedFloor *floor)
{
  return series->times[series->point_of_hit[floor->hits[0]]];
}

static void
trace_rival_hit (const RpGraphPainter *self, double time, double error, gboolean is_ring,
                 double *last_x)
{
  const RpGraph *graph = self->graph;
  double x = rp_graph_time_to_x (graph, time), limit = self->series->error_limit;

  if (time < graph->start || time > graph->end || isnan (error)
      || (!is_ring && fabs (x - *last_x) < 0.25))
    return;

  *last_x = x;
  cairo_new_sub_path (self->cr);
  if (is_ring)
    cairo_arc (self->cr, x, rp_graph_error_to_y (graph, CLAMP (error, -limit, limit)), RING_RADIUS,
               0, 2 * G_PI);
  else
    cairo_rectangle (self->cr, round (x),
                     round (rp_graph_error_to_y (graph, CLAMP (error, -limit, limit))) - 1, 1, 2);
}

void
rp_paint_rival (const RpGraphPainter *self)
{
  const RpSeries *series = self->series, *rival = series->rival;
  gboolean shares_clock = series->analysis->chart != NULL && rival->analysis->chart != NULL;
  gboolean is_ring = rp_series_count_before (series, self->graph->end)
                       - rp_series_count_before (series, self->graph->start)
                     < RING_DENSITY * self->graph->width;
  double last_x = -1;

  for (guint i = 0; i < (shares_clock ? rival->n_points : series->comparison->floors->len); i++)
    {
      const RpSharedFloor *floor =
        shares_clock ? NULL : &g_array_index (series->comparison->floors, RpSharedFloor, i);
      const RpHitInfo *hit =
        &rival->analysis->hits[shares_clock ? rival->hit_of_point[i] : floor->hits[1]];

      if (hit->counted)
        trace_rival_hit (self, shares_clock ? rival->times[i] : get_shared_time (series, floor),
                         series->analysis->has_ms ? hit->error_ms : hit->error_degrees, is_ring,
                         &last_x);
    }

  rp_cairo_set_colour (self->cr, self->palette->bookmark, 0.8);
  cairo_set_line_width (self->cr, 1.2);
  (is_ring ? cairo_stroke : cairo_fill) (self->cr);
}

/* Above the line where this run is ahead. The first floors swing too far to set the scale. */
void
rp_paint_gap (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  const GArray *floors = self->series->comparison->floors;
  double middle = round (graph->strips_top + graph->strips_height / 2.0), limit = 0.001;

  paint_strip (self, _ ("X-Acc gap"), graph->strips_top, graph->strips_height);
  for (guint i = floors->len / 10; i < floors->len; i++)
    limit = fmax (limit, fabs (g_array_index (floors, RpSharedFloor, i).gap));

  for (int sign = -1; sign <= 1; sign += 2)
    {
      for (guint i = 0; i + 1 < floors->len; i++)
        {
          const RpSharedFloor *floor = &g_array_index (floors, RpSharedFloor, i);
          double from = fmax (
            round (rp_graph_time_to_x (graph, get_shared_time (self->series, floor))), graph->left);
          double to =
            fmin (round (rp_graph_time_to_x (graph, get_shared_time (self->series, floor + 1))),
                  graph->right);

          if (to > from && floor->gap * sign > 0)
            cairo_rectangle (
              self->cr, from, middle, to - from,
              -sign
                * ceil (fmin (fabs (floor->gap) / limit, 1) * (graph->strips_height / 2.0 - 1)));
        }

      rp_graph_painter_fill (self, self->palette->grades[sign > 0 ? RP_GRADE_PURE : RP_GRADE_MISS],
                             0.7);
    }

  paint_scale (self, g_strdup_printf ("%+.2f", limit * 100), graph->strips_top);
}
