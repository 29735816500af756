#include "render/overlay/rp-layout-edit.h"

#include <math.h>

#define MARGIN 36
#define GAP 8

static void
anchor_span (double start, double length, double room, int *anchor, int *offset)
{
  double spare = fmax (room - length, 0);

  start = CLAMP (start, 0, spare);
  *anchor = (int) CLAMP (floor (3 * (start + length / 2) / room), 0, 2);
  *offset = (int) lround (start - spare * *anchor / 2);
}

void
rp_placement_move_to (RpPlacement *self, RpShape shape, cairo_rectangle_t box)
{
  anchor_span (box.x, box.width, rp_shape_get_width (shape), &self->column, &self->x);
  anchor_span (box.y, box.height, rp_shape_get_height (shape), &self->row, &self->y);
}

void
rp_placement_resize (RpPlacement *self, double size)
{
  self->size = round (CLAMP (size, RP_LAYOUT_MIN_SIZE, RP_LAYOUT_MAX_SIZE) * 100) / 100;
}

/* A box along one axis, and the nearest line so far. */
typedef struct
{
  double start;
  double length;
  double shift;
  double line;
} Snap;

/* `share` says which point of the box is to meet the line. */
static void
try_line (Snap *self, double line, double share)
{
  double shift = line - (self->start + self->length * share);

  if (fabs (shift) < fabs (self->shift))
    *self = (Snap){ self->start, self->length, shift, line };
}

static void
try_within (Snap *self, double start, double length)
{
  for (int half = 0; half <= 2; half++)
    try_line (self, start + length * half / 2, half / 2.0);
}

static void
try_neighbour (Snap *self, double start, double length)
{
  try_within (self, start, length);
  try_line (self, start - GAP, 1);
  try_line (self, start + length + GAP, 0);
}

void
rp_layout_snap (cairo_rectangle_t *box, RpShape shape, const cairo_rectangle_t *others,
                guint n_others, double reach, double lines[2])
{
  Snap across = { box->x, box->width, reach, NAN }, down = { box->y, box->height, reach, NAN };

  try_within (&across, MARGIN, rp_shape_get_width (shape) - 2 * MARGIN);
  try_within (&down, MARGIN, rp_shape_get_height (shape) - 2 * MARGIN);
  for (guint i = 0; i < n_others; i++)
    {
      try_neighbour (&across, others[i].x, others[i].width);
      try_neighbour (&down, others[i].y, others[i].height);
    }

  box->x += isnan (across.line) ? 0 : across.shift;
  box->y += isnan (down.line) ? 0 : down.shift;
  lines[0] = across.line;
  lines[1] = down.line;
}

void
rp_layout_recolour (RpLayout *self, RpInk ink, guint32 colour)
{
  for (RpPart part = 0; part < RP_N_PARTS; part++)
    if (self->part_colours[part][ink] == self->colours[ink])
      self->part_colours[part][ink] = colour;

  self->colours[ink] = colour;
}
