#include "ui/chart/rp-history-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-drawing.h"

#define LINE_HEIGHT 18
#define PADDING 5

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
    for (guint i = 0; i < attempts->len; i++)
      {
        double value = get_value (attempts, i, plot),
               share = high > low ? (value - low) / (high - low) : 0.5;

        if (!isfinite (value) || g_array_index (attempts, RpAttempt, i).was_best != is_best)
          continue;

        cairo_arc (cr, PADDING + (i + 0.5) / attempts->len * (width - 2 * PADDING),
                   top + height - 2 - PADDING - share * (height - LINE_HEIGHT - 2 - 2 * PADDING),
                   is_best ? 3.4 : radius, 0, 2 * G_PI);
        rp_cairo_fill (cr, is_best ? palette->accent : palette->foreground, is_best ? 1 : 0.45);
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
