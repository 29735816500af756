#include "ui/common/rp-drawing.h"

#include <math.h>

const RpPalette *
rp_palette_get_current (void)
{
  return rp_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

void
rp_widget_redraw_on_style_change (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

GdkRGBA
rp_rgba_from_colour (guint32 colour, double alpha)
{
  return (GdkRGBA){ (float) (colour >> 16 & 0xff) / 255, (float) (colour >> 8 & 0xff) / 255,
                    (float) (colour & 0xff) / 255, (float) alpha };
}

void
rp_snapshot_append_box (GtkSnapshot *snapshot, guint32 colour, double alpha, double x, double y,
                        double width, double height)
{
  GdkRGBA rgba = rp_rgba_from_colour (colour, alpha);

  gtk_snapshot_append_color (
    snapshot, &rgba, &GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height));
}

static double
get_scale (GtkNative *native)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  return gdk_surface_get_scale (gtk_native_get_surface (native));
#else
  return gdk_surface_get_scale_factor (gtk_native_get_surface (native));
#endif
}

/* The way from a position to the nearest edge between pixels. */
static float
snap (double position, double scale)
{
  return (float) (round (position * scale) / scale - position);
}

RpPixelGrid
rp_pixel_grid_for_widget (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double scale = get_scale (native), left, top;
  RpPixelGrid grid = { .scale = scale,
                       .width = (int) lround (gtk_widget_get_width (widget) * scale),
                       .height = (int) lround (gtk_widget_get_height (widget) * scale) };
  graphene_point_t origin;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), graphene_point_zero (), &origin))
    origin = *graphene_point_zero ();

  gtk_native_get_surface_transform (native, &left, &top);
  graphene_rect_init (&grid.bounds, snap (left + origin.x, scale), snap (top + origin.y, scale),
                      (float) (grid.width / scale), (float) (grid.height / scale));
  return grid;
}

static void
realize_cb (GtkWidget *widget)
{
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::scale",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

void
rp_widget_redraw_on_scale_change (GtkWidget *widget)
{
  g_signal_connect (widget, "realize", G_CALLBACK (realize_cb), NULL);
}
