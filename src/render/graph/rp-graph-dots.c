#include "render/graph/rp-graph-private.h"

#include <math.h>

/* Cairo takes microseconds for each shape, far too long for a marathon. On an image, each shape is
 * therefore drawn once and then stamped, at most once for each pixel and grade. Other surfaces
 * get the same shapes as paths. */

#define DOT_ALPHA 0.85

typedef struct
{
  guint first;
  guint end;
  guint counts[RP_N_GRADES];
  double radii[RP_N_GRADES];
  double alphas[RP_N_GRADES];
} Plan;

/* The plot's pixels. */
typedef struct
{
  guint32 *pixels;
  int stride;
  int width;
  int height;
  double scale;
} Canvas;

/* Grades differ by shape as well as by colour. */
static void
trace_shape (cairo_t *cr, RpGrade grade, double x, double y, double radius)
{
  static const double diamond[][2] = { { 0, -1.3 }, { 1.3, 0 }, { 0, 1.3 }, { -1.3, 0 } };
  static const double triangle[][2] = { { 0, -1.35 }, { 1.3, 1 }, { -1.3, 1 } };
  static const double cross[][2] = { { 0, -0.5 }, { 0.85, -1.35 },  { 1.35, -0.85 },
                                     { 0.5, 0 },  { 1.35, 0.85 },   { 0.85, 1.35 },
                                     { 0, 0.5 },  { -0.85, 1.35 },  { -1.35, 0.85 },
                                     { -0.5, 0 }, { -1.35, -0.85 }, { -0.85, -1.35 } };
  static const struct
  {
    const double (*corners)[2];
    guint n_corners;
  } shapes[RP_N_GRADES] = {
    [RP_GRADE_NEAR] = { diamond, G_N_ELEMENTS (diamond) },
    [RP_GRADE_FAR] = { triangle, G_N_ELEMENTS (triangle) },
    [RP_GRADE_MISS] = { cross, G_N_ELEMENTS (cross) },
  };

  cairo_new_sub_path (cr);
  if (shapes[grade].n_corners == 0)
    cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  for (guint i = 0; i < shapes[grade].n_corners; i++)
    cairo_line_to (cr, x + radius * shapes[grade].corners[i][0],
                   y + radius * shapes[grade].corners[i][1]);
  cairo_close_path (cr);
}

/* The more there are of a grade, the smaller and fainter its marks, so a lone miss stands out. */
static Plan
make_plan (const RpGraphPainter *self)
{
  const RpGraph *graph = self->graph;
  Plan plan = { .first = rp_series_count_before (self->series, graph->start),
                .end = rp_series_count_before (self->series, graph->end) };

  for (RpGrade grade = 0; grade < RP_N_GRADES; grade++)
    {
      guint count = self->series->totals[plan.end].grades[grade]
                    - self->series->totals[plan.first].grades[grade];
      double per_pixel = (double) count / (graph->right - graph->left);
      double radius = 1.9 / pow (per_pixel + 1e-9, 0.28);

      plan.counts[grade] = count;
      plan.radii[grade] = CLAMP (radius, 0.7, 3.3);
      plan.alphas[grade] = per_pixel > 4 ? 0.5 : DOT_ALPHA;
    }

  return plan;
}

static void
fill_paths (const RpGraphPainter *self, const Plan *plan)
{
  for (RpGrade grade = 0; grade < RP_N_GRADES; grade++)
    {
      for (guint i = plan->first; i < plan->end; i++)
        {
          const RpPoint *point = &self->series->points[i];

          if (point->grade == grade && !isnan (point->error))
            trace_shape (self->cr, grade, rp_graph_time_to_x (self->graph, self->series->times[i]),
                         rp_graph_error_to_y (self->graph, point->error), plan->radii[grade]);
        }

      rp_cairo_fill (self->cr, self->palette->grades[grade], DOT_ALPHA);
    }
}

/* The pixels that have a hit of one grade, each with its y in the upper 16 bits. */
typedef struct
{
  guint32 *items;
  guint length;
} Pixels;

static void
collect_pixels (const RpGraphPainter *self, const Plan *plan, const Canvas *canvas, Pixels *pixels)
{
  const RpGraph *graph = self->graph;
  const RpSeries *series = self->series;
  double x_scale = canvas->width / (graph->end - graph->start);
  double y_origin = (rp_graph_error_to_y (graph, 0) - graph->errors_top) * canvas->scale;
  double y_scale =
    (rp_graph_error_to_y (graph, 1) - rp_graph_error_to_y (graph, 0)) * canvas->scale;
  /* Points come column by column, so it is enough to know each row's latest. */
  g_autofree int *latest = g_new0 (int, (gsize) canvas->height *RP_N_GRADES);

  for (guint i = plan->first; i < plan->end; i++)
    {
      RpPoint point = series->points[i];
      int x = (int) ((series->times[i] - graph->start) * x_scale);
      int y = isnan (point.error) ? -1 : (int) (y_origin + point.error * y_scale);
      Pixels *list = &pixels[point.grade];

      if (y < 0 || y >= canvas->height)
        continue;

      /* Written always and kept only if new: a branch here would be a coin toss. */
      list->items[list->length] = (guint32) y << 16 | x;
      list->length += latest[y * RP_N_GRADES + point.grade] != x + 1;
      latest[y * RP_N_GRADES + point.grade] = x + 1;
    }
}

static inline guint32
blend (guint32 under, guint32 colour, guint32 alpha)
{
  guint32 red_blue = ((colour & 0xff00ff) * alpha + (under & 0xff00ff) * (256 - alpha)) >> 8;
  guint32 green = ((colour & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >> 8;

  return 0xff000000 | (red_blue & 0xff00ff) | (green & 0xff00);
}

static void
stamp_pixels (const Canvas *canvas, const Pixels *pixels, cairo_surface_t *stamp, guint32 colour)
{
  const guint8 *coverage = cairo_image_surface_get_data (stamp);
  int stamp_stride = cairo_image_surface_get_stride (stamp);
  int size = cairo_image_surface_get_width (stamp);

  for (guint i = 0; i < pixels->length; i++)
    {
      int left = (int) (pixels->items[i] & 0xffff) - size / 2;
      int top = (int) (pixels->items[i] >> 16) - size / 2;
      int right = MIN (left + size, canvas->width), bottom = MIN (top + size, canvas->height);

      for (int y = MAX (top, 0); y < bottom; y++)
        {
          guint32 *row = canvas->pixels + (gsize) y * canvas->stride;

          for (int x = MAX (left, 0); x < right; x++)
            row[x] = blend (row[x], colour, coverage[(y - top) * stamp_stride + x - left]);
        }
    }
}

static cairo_surface_t *
make_stamp (RpGrade grade, double radius, double alpha)
{
  int size = 2 * (int) ceil (radius * (grade > RP_GRADE_PURE ? 1.35 : 1) - 0.75) + 1;
  cairo_surface_t *stamp = cairo_image_surface_create (CAIRO_FORMAT_A8, size, size);
  g_autoptr (cairo_t) cr = cairo_create (stamp);

  trace_shape (cr, grade, size / 2.0, size / 2.0, radius);
  cairo_set_source_rgba (cr, 0, 0, 0, alpha);
  cairo_fill (cr);
  cairo_surface_flush (stamp);

  return stamp;
}

static void
stamp_dots (const RpGraphPainter *self, const Plan *plan, cairo_surface_t *image)
{
  const RpGraph *graph = self->graph;
  Pixels pixels[RP_N_GRADES];
  Canvas canvas;
  int left, top;

  cairo_surface_get_device_scale (image, &canvas.scale, NULL);
  left = (int) lround (graph->left * canvas.scale);
  top = (int) lround (graph->errors_top * canvas.scale);
  canvas.stride = cairo_image_surface_get_stride (image) / (int) sizeof (guint32);
  canvas.width = (int) lround (MIN (graph->right, graph->width) * canvas.scale) - left;
  canvas.height = (int) lround (MIN (graph->errors_bottom, graph->height) * canvas.scale) - top;
  if (canvas.width <= 0 || canvas.height <= 0)
    return;

  cairo_surface_flush (image);
  canvas.pixels = (guint32 *) (gpointer) cairo_image_surface_get_data (image)
                  + (gsize) top * canvas.stride + left;

  for (RpGrade grade = 0; grade < RP_N_GRADES; grade++)
    pixels[grade] = (Pixels){ g_new (guint32, plan->counts[grade] + 1), 0 };
  collect_pixels (self, plan, &canvas, pixels);

  for (RpGrade grade = 0; grade < RP_N_GRADES; grade++)
    {
      if (pixels[grade].length > 0)
        {
          g_autoptr (cairo_surface_t) stamp =
            make_stamp (grade, plan->radii[grade] * canvas.scale, plan->alphas[grade]);

          stamp_pixels (&canvas, &pixels[grade], stamp, self->palette->grades[grade]);
        }

      g_free (pixels[grade].items);
    }

  cairo_surface_mark_dirty (image);
}

void
rp_paint_dots (const RpGraphPainter *self)
{
  cairo_surface_t *target = cairo_get_target (self->cr);
  Plan plan = make_plan (self);

  if (cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE
      && cairo_surface_status (target) == CAIRO_STATUS_SUCCESS)
    stamp_dots (self, &plan, target);
  else
    fill_paths (self, &plan);
}
