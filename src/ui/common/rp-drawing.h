#pragma once

#include <adwaita.h>

#include "render/draw/rp-palette.h"

/* For widgets that draw themselves. */

/* The palette that matches the desktop's style. */
const RpPalette *rp_palette_get_current (void);
void rp_widget_redraw_on_style_change (GtkWidget *widget);
GdkRGBA rp_rgba_from_colour (guint32 colour, double alpha);

void rp_snapshot_append_box (GtkSnapshot *snapshot, guint32 colour, double alpha, double x,
                             double y, double width, double height);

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

/* GTK redraws only when the rounded-up scale changes, so not from 125% to 150%. */
void rp_widget_redraw_on_scale_change (GtkWidget *widget);
