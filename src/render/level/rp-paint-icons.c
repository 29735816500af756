#include "render/level/rp-scene-frame-private.h"

/* These draw in tiles, around the origin, with y up. */

#define ICON_SIDE 0.5
#define PORTAL_TURNS_PER_SECOND 0.4
#define RED 0xf03e3e
#define BLUE 0x2f7bf5
#define GREEN 0x14a058
#define INK 0x16161d

static void
add_oval (cairo_t *cr, double x, double y, double half_width, double half_height, double tilt)
{
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_rotate (cr, tilt);
  cairo_scale (cr, half_width, half_height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_restore (cr);
}

static void
add_spiral (cairo_t *cr, double x, double y, double radius)
{
  const int n_steps = 30;

  cairo_new_sub_path (cr);
  for (int i = 2; i <= n_steps; i++)
    {
      double share = (double) i / n_steps, angle = -share * 3.5 * G_PI;

      cairo_line_to (cr, x + radius * share * cos (angle), y + radius * share * sin (angle));
    }
}

static void
draw_rabbit (cairo_t *cr)
{
  add_oval (cr, -0.025, -0.055, 0.115, 0.08, 0.2);
  add_oval (cr, 0.095, 0.015, 0.068, 0.052, -0.3);
  add_oval (cr, 0.02, 0.1, 0.08, 0.022, -0.9);
  add_oval (cr, 0.07, 0.11, 0.075, 0.021, -1.35);
  add_oval (cr, -0.15, -0.04, 0.032, 0.032, 0);
  add_oval (cr, 0.03, -0.122, 0.085, 0.022, 0);
  rp_cairo_fill (cr, RED, 1);

  add_oval (cr, 0.112, 0.025, 0.012, 0.012, 0);
  rp_cairo_fill (cr, 0xffffff, 1);
}

static void
draw_snail (cairo_t *cr)
{
  add_oval (cr, -0.035, 0.005, 0.11, 0.11, 0);
  add_oval (cr, -0.005, -0.105, 0.175, 0.03, 0);
  add_oval (cr, 0.125, -0.04, 0.035, 0.08, -0.2);
  add_oval (cr, 0.16, 0.06, 0.01, 0.05, -0.4);
  add_oval (cr, 0.12, 0.065, 0.01, 0.05, 0.15);
  rp_cairo_fill (cr, BLUE, 1);

  add_spiral (cr, -0.035, 0, 0.085);
  rp_cairo_stroke (cr, 0.016, 0xffffff, 1);
}

static void
draw_checkpoint (cairo_t *cr)
{
  cairo_move_to (cr, -0.1, -0.16);
  cairo_line_to (cr, -0.1, 0.17);
  cairo_line_to (cr, 0.15, 0.07);
  cairo_line_to (cr, -0.065, -0.02);
  cairo_line_to (cr, -0.065, -0.16);
  rp_cairo_fill (cr, GREEN, 1);
}

static void
draw_portal (cairo_t *cr)
{
  add_oval (cr, 0, 0, 0.215, 0.215, 0);
  rp_cairo_fill (cr, INK, 1);

  for (int i = 0; i < 3; i++)
    {
      double angle = 2 * i;

      cairo_arc (cr, 0, 0, 0.17 - 0.055 * i, angle, angle + 4.4);
      rp_cairo_stroke (cr, 0.03, i % 2 == 0 ? 0xb98cff : 0x7fe3ff, 1);
    }
}

static void
draw_pair (cairo_t *cr, void (*draw) (cairo_t *cr))
{
  cairo_scale (cr, 0.72, 0.72);
  cairo_translate (cr, -0.12, 0.1);
  draw (cr);
  cairo_translate (cr, 0.24, -0.21);
  draw (cr);
}

static void
draw_planets (cairo_t *cr, int count)
{
  static const guint32 colours[] = { RED, BLUE, GREEN };

  for (int i = 0; i < count; i++)
    {
      double angle = G_PI * (count == 2 ? 1 : 0.5) + 2 * G_PI * i / count;

      add_oval (cr, 0.11 * cos (angle), 0.11 * sin (angle), 0.075, 0.075, 0);
      rp_cairo_fill (cr, colours[i], 1);
    }
}

static void
draw_icon (cairo_t *cr, RpIcon icon, gboolean is_red)
{
  switch (icon)
    {
    case RP_ICON_SNAIL:
      draw_snail (cr);
      break;
    case RP_ICON_DOUBLE_SNAIL:
      draw_pair (cr, draw_snail);
      break;
    case RP_ICON_RABBIT:
      draw_rabbit (cr);
      break;
    case RP_ICON_DOUBLE_RABBIT:
      draw_pair (cr, draw_rabbit);
      break;
    case RP_ICON_SWIRL:
      add_spiral (cr, 0, -0.015, 0.175);
      rp_cairo_stroke (cr, 0.045, is_red ? RED : BLUE, 1);
      break;
    case RP_ICON_CHECKPOINT:
      draw_checkpoint (cr);
      break;
    case RP_ICON_PORTAL:
      draw_portal (cr);
      break;
    case RP_ICON_HOLD:
      add_oval (cr, 0, 0, 0.14, 0.14, 0);
      rp_cairo_stroke (cr, 0.06, 0x7a5cf0, 1);
      break;
    case RP_ICON_TWO_PLANETS:
    case RP_ICON_THREE_PLANETS:
      draw_planets (cr, icon == RP_ICON_TWO_PLANETS ? 2 : 3);
      break;
    case RP_ICON_NONE:
      break;
    }
}

static cairo_surface_t *
get_icon (RpStamps *stamps, RpIcon icon, gboolean is_red, int side)
{
  gpointer key = GUINT_TO_POINTER ((side * 2 + (is_red != 0)) << 8 | icon);
  cairo_surface_t *picture = g_hash_table_lookup (stamps->icons, key);
  g_autoptr (cairo_t) cr = NULL;

  if (picture != NULL)
    return picture;

  picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side, side);
  cr = cairo_create (picture);
  cairo_translate (cr, side / 2.0, side / 2.0);
  cairo_scale (cr, side / ICON_SIDE, -side / ICON_SIDE);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  draw_icon (cr, icon, is_red);
  g_hash_table_insert (stamps->icons, key, picture);
  return picture;
}

void
rp_scene_frame_draw_icon (const RpSceneFrame *frame, const RpShownTile *tile)
{
  RpVector size = rp_matrix_get_scale (&tile->matrix);
  int side = rp_round_up_size (ICON_SIDE * MAX (size.x, size.y), 8, 512);
  double turns = tile->icon_angle / 360.0;
  cairo_matrix_t matrix = tile->matrix;

  if (tile->icon == RP_ICON_PORTAL)
    turns += frame->list->seconds * PORTAL_TURNS_PER_SECOND;
  if (!isfinite (turns))
    return;

  cairo_matrix_rotate (&matrix, 2 * G_PI * fmod (turns, 1));
  cairo_matrix_scale (&matrix, (tile->icon_spin < 0 ? -ICON_SIDE : ICON_SIDE) / side,
                      -ICON_SIDE / side);
  cairo_matrix_translate (&matrix, -side / 2.0, -side / 2.0);
  frame->pen->stamp (frame->pen, get_icon (frame->stamps, tile->icon, tile->is_icon_red, side),
                     &matrix, rp_colour_from_hex (0xffffff, tile->icon_alpha));
}
