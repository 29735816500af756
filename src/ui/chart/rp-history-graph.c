#include "ui/chart/rp-history-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-drawing.h"

#define LINE_HEIGHT 18
#define PADDING 5
#define DOT_OPACITY 0.45
/* Cairo takes too long to fill more dots than this, one by one. */
#define MAX_FILLED_DOTS 2000

static const struct
{
  const char *label;
  gsize offset;
  char *(*describe) (double value);
} plots[] = {
  { N_ ("X-accuracy"), offsetof (RpAttempt, x_accuracy), rp_describe_percent },
  { N_ ("Unstable rate"), offsetof (RpAttempt, unstable_rate), rp_describe_whole },
  { N_ ("Progress"), offsetof (RpAttempt, progress), rp_describe_percent },
};

static void
write_text (GtkWidget *widget, cairo_t *cr, const char *text, double align, double y)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  rp_cairo_set_colour (cr, rp_palette_get_current ()->foreground, 0.7);
  cairo_move_to (cr, round (align * (gtk_widget_get_width (widget) - width)), y);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static double
get_value (const GArray *attempts, guint index, guint plot)
{
  return G_STRUCT_MEMBER (double, &g_array_index (attempts, RpAttempt, index), plots[plot].offset);
}

/* Adds a dot to an A8 image. */
static void
stamp_dot (cairo_surface_t *mask, double scale, double x, double y, double radius)
{
  guint8 *pixels = cairo_image_surface_get_data (mask);
  gsize stride = cairo_image_surface_get_stride (mask);
  int right = MIN ((int) ceil (scale * (x + radius)), cairo_image_surface_get_width (mask));
  int bottom = MIN ((int) ceil (scale * (y + radius)), cairo_image_surface_get_height (mask));

  for (int row = MAX ((int) (scale * (y - radius)), 0); row < bottom; row++)
    for (int column = MAX ((int) (scale * (x - radius)), 0); column < right; column++)
      {
        double across = column + 0.5 - scale * x, down = row + 0.5 - scale * y;
        double cover = scale * radius + 0.5 - sqrt (across * across + down * down);
        guint8 *pixel = &pixels[row * stride + column];

        *pixel += (guint8) lround ((255 - *pixel) * DOT_OPACITY * CLAMP (cover, 0, 1));
      }
}

static void
stamp_dots (GtkWidget *widget, cairo_t *cr, const GArray *dots, double radius)
{
  RpPixelGrid grid = rp_pixel_grid_for_widget (widget);
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, grid.width, grid.height);

  for (guint i = 0; i < dots->len; i++)
    stamp_dot (mask, grid.scale, g_array_index (dots, graphene_point_t, i).x,
               g_array_index (dots, graphene_point_t, i).y, radius);

  cairo_surface_mark_dirty (mask);
  cairo_surface_set_device_scale (mask, grid.scale, grid.scale);
  rp_cairo_set_colour (cr, rp_palette_get_current ()->foreground, 1);
  cairo_mask_surface (cr, mask, 0, 0);
  cairo_surface_destroy (mask);
}

static void
draw_plot (GtkWidget *widget, cairo_t *cr, const GArray *attempts, guint plot, double top,
           double height)
{
  const RpPalette *palette = rp_palette_get_current ();
  double width = gtk_widget_get_width (widget), low = NAN, high = NAN;
  double radius = attempts->len > 200 ? 1.3 : 2.2;
  g_autofree char *from = NULL, *to = NULL, *range = NULL;

  for (guint i = 0; i < attempts->len; i++)
    {
      low = fmin (low, get_value (attempts, i, plot));
      high = fmax (high, get_value (attempts, i, plot));
    }

  from = plots[plot].describe (low);
  to = plots[plot].describe (high);
  range = g_strconcat (from, " – ", to, NULL);
  write_text (widget, cr, _ (plots[plot].label), 0, top);
  write_text (widget, cr, high > low ? range : to, 1, top);
  cairo_rectangle (cr, 0, top + LINE_HEIGHT, width, height - LINE_HEIGHT - 2);
  rp_cairo_fill (cr, palette->foreground, 0.05);

  for (int is_best = FALSE; is_best <= TRUE; is_best++)
    {
      g_autoptr (GArray) stamped = g_array_new (FALSE, FALSE, sizeof (graphene_point_t));

      for (guint i = 0; i < attempts->len; i++)
        {
          double value = get_value (attempts, i, plot),
                 share = high > low ? (value - low) / (high - low) : 0.5;
          double x = PADDING + (i + 0.5) / attempts->len * (width - 2 * PADDING);
          double y = top + height - 2 - PADDING - share * (height - LINE_HEIGHT - 2 - 2 * PADDING);

          if (!isfinite (value) || g_array_index (attempts, RpAttempt, i).was_best != is_best)
            continue;

          if (!is_best && attempts->len > MAX_FILLED_DOTS)
            g_array_append_vals (stamped, &GRAPHENE_POINT_INIT ((float) x, (float) y), 1);
          else
            {
              cairo_arc (cr, x, y, is_best ? 3.4 : radius, 0, 2 * G_PI);
              rp_cairo_fill (cr, is_best ? palette->accent : palette->foreground,
                             is_best ? 1 : DOT_OPACITY);
            }
        }

      if (stamped->len > 0)
        stamp_dots (widget, cr, stamped, radius);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer insight)
{
  GtkWidget *widget = GTK_WIDGET (area);
  const GArray *attempts = ((RpInsight *) insight)->attempts;
  int pitch = (height - LINE_HEIGHT) / (int) G_N_ELEMENTS (plots);
  g_autofree char *first = rp_describe_recent_date (g_array_index (attempts, RpAttempt, 0).date);
  g_autofree char *last =
    rp_describe_recent_date (g_array_index (attempts, RpAttempt, attempts->len - 1).date);

  for (guint i = 0; i < G_N_ELEMENTS (plots); i++)
    draw_plot (widget, cr, attempts, i, (int) i * pitch, pitch);
  write_text (widget, cr, first, 0, height - LINE_HEIGHT);
  write_text (widget, cr, last, 1, height - LINE_HEIGHT);
}

void
rp_history_graph_attach (GtkDrawingArea *area, RpInsight *insight)
{
  gtk_drawing_area_set_draw_func (area, draw, rp_insight_ref (insight),
                                  (GDestroyNotify) rp_insight_unref);
}
