#include "ui/library/rp-sparkline.h"

#include <math.h>

#include "ui/common/rp-drawing.h"

#define BAR_PITCH 4
#define HEIGHT 20

struct _RpSparkline
{
  GtkWidget parent_instance;

  guint8 heights[RP_ROW_HISTOGRAM_BINS];
  gboolean in_ms;
};

G_DEFINE_FINAL_TYPE (RpSparkline, rp_sparkline, GTK_TYPE_WIDGET)

static void
rp_sparkline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpSparkline *self = RP_SPARKLINE (widget);
  const RpPalette *palette = rp_palette_get_current ();

  for (guint i = 0; i < RP_ROW_HISTOGRAM_BINS; i++)
    {
      /* The middle bar is "on time", which shows a run that leans early or late. */
      gboolean is_middle = i == RP_ROW_HISTOGRAM_BINS / 2;
      double alpha =
        (is_middle ? 1 : 0.55) * (self->in_ms ? 1 : 0.55) * (self->heights[i] > 0 ? 1 : 0.4);
      float height = MAX (1, roundf ((float) self->heights[i] * HEIGHT / 255));

      rp_snapshot_append_box (snapshot, self->in_ms ? palette->accent : palette->foreground, alpha,
                              i * BAR_PITCH, HEIGHT - height, BAR_PITCH - 1, height);
    }
}

void
rp_sparkline_set_row (RpSparkline *self, const RpRunRow *row)
{
  memcpy (self->heights, row->histogram, sizeof self->heights);
  self->in_ms = (row->flags & RP_RUN_HAS_CHART) != 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
rp_sparkline_class_init (RpSparklineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = rp_sparkline_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sparkline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
rp_sparkline_init (RpSparkline *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), RP_ROW_HISTOGRAM_BINS * BAR_PITCH, HEIGHT);
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
  rp_widget_redraw_on_style_change (GTK_WIDGET (self));
}

GtkWidget *
rp_sparkline_new (void)
{
  return g_object_new (RP_TYPE_SPARKLINE, NULL);
}
