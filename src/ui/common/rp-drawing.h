#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The screen's own pixels under a widget, for a widget that draws its picture into memory. At a
 * scale such as 125%, a picture stays sharp only if it has their number and lies exactly on them.
 */
typedef struct
{
  double scale; /* pixels per unit of the widget */
  int width;    /* in pixels */
  int height;
  graphene_rect_t bounds; /* in the widget's units */
} RpPixelGrid;

RpPixelGrid rp_pixel_grid_for_widget (GtkWidget *widget);

/* GTK itself does so only when the scale, rounded up, changes. */
void rp_widget_redraw_on_scale_change (GtkWidget *widget);

G_END_DECLS
