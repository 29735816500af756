#include "render/graph/rp-graph-private.h"

#include <math.h>

int
rp_graph_painter_label (const RpGraphPainter *self, const char *text, double x, double y,
                        double align, double room, double strength)
{
  int width, height;

  pango_layout_set_text (self->text, text, -1);
  pango_layout_get_pixel_size (self->text, &width, &height);
  if (width > room)
    return 0;

  rp_cairo_set_colour (self->cr, self->palette->foreground, strength);
  cairo_move_to (self->cr, round (x - align * width), round (y - height / 2.0));
  pango_cairo_show_layout (self->cr, self->text);
  cairo_new_path (self->cr);

  return width;
}

void
rp_graph_painter_clipped_label (const RpGraphPainter *self, const char *text, int right, double y,
                                int room)
{
  pango_layout_set_width (self->text, (room - RP_GRAPH_GAP) * PANGO_SCALE);
  pango_layout_set_ellipsize (self->text, PANGO_ELLIPSIZE_END);
  rp_graph_painter_label (self, text, right - RP_GRAPH_GAP, y, 1, INFINITY, 0.7);
  pango_layout_set_width (self->text, -1);
}

void
rp_graph_painter_gutter_label (const RpGraphPainter *self, const char *text, double y)
{
  rp_graph_painter_clipped_label (self, text, self->graph->left, y, self->graph->left - 2);
}

void
rp_graph_painter_add_row (const RpGraphPainter *self, double top, double height)
{
  cairo_rectangle (self->cr, self->graph->left, top, self->graph->right - self->graph->left,
                   height);
}

void
rp_graph_painter_fill (const RpGraphPainter *self, guint32 colour, double strength)
{
  rp_cairo_fill (self->cr, rp_palette_tint (self->palette, colour, strength), 1);
}

double
rp_choose_step (double span, double n_steps)
{
  double least = span / MAX (n_steps, 1);
  double power = pow (10, floor (log10 (least)));

  return least <= power       ? power
         : least <= 2 * power ? 2 * power
         : least <= 5 * power ? 5 * power
                              : 10 * power;
}
