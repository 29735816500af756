#include "render/level/rp-scene-frame-private.h"

#include <math.h>

/* These draw in tiles, around the origin, with y up. */

#define NOTABLE_SPEED_CHANGE 1.05
#define RED 0xf03e3e
#define BLUE 0x2f7bf5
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
add_spiral (cairo_t *cr, double x, double y, double radius, int spin)
{
  const int n_steps = 30;

  cairo_new_sub_path (cr);
  for (int i = 2; i <= n_steps; i++)
    {
      double share = (double) i / n_steps, angle = -spin * share * 3.5 * G_PI;

      cairo_line_to (cr, x + radius * share * cos (angle), y + radius * share * sin (angle));
    }
}

static void
draw_rabbit (cairo_t *cr, double alpha)
{
  add_oval (cr, -0.025, -0.055, 0.115, 0.08, 0.2);
  add_oval (cr, 0.095, 0.015, 0.068, 0.052, -0.3);
  add_oval (cr, 0.02, 0.1, 0.08, 0.022, -0.9);
  add_oval (cr, 0.07, 0.11, 0.075, 0.021, -1.35);
  add_oval (cr, -0.15, -0.04, 0.032, 0.032, 0);
  add_oval (cr, 0.03, -0.122, 0.085, 0.022, 0);
  rp_cairo_fill (cr, RED, alpha);

  add_oval (cr, 0.112, 0.025, 0.012, 0.012, 0);
  rp_cairo_fill (cr, 0xffffff, alpha);
}

static void
draw_snail (cairo_t *cr, double alpha)
{
  add_oval (cr, -0.035, 0.005, 0.11, 0.11, 0);
  add_oval (cr, -0.005, -0.105, 0.175, 0.03, 0);
  add_oval (cr, 0.125, -0.04, 0.035, 0.08, -0.2);
  add_oval (cr, 0.16, 0.06, 0.01, 0.05, -0.4);
  add_oval (cr, 0.12, 0.065, 0.01, 0.05, 0.15);
  rp_cairo_fill (cr, BLUE, alpha);

  add_spiral (cr, -0.035, 0, 0.085, 1);
  rp_cairo_stroke (cr, 0.016, 0xffffff, alpha);
}

static void
draw_checkpoint (cairo_t *cr, double alpha)
{
  cairo_move_to (cr, -0.1, -0.16);
  cairo_line_to (cr, -0.1, 0.17);
  cairo_line_to (cr, 0.15, 0.07);
  cairo_line_to (cr, -0.065, -0.02);
  cairo_line_to (cr, -0.065, -0.16);
  rp_cairo_fill (cr, 0x14a058, alpha);
}

static void
draw_portal (cairo_t *cr, double seconds, double alpha)
{
  add_oval (cr, 0, 0, 0.215, 0.215, 0);
  rp_cairo_fill (cr, INK, alpha);

  for (int i = 0; i < 3; i++)
    {
      double angle = fmod (seconds * (2 + i), 2 * G_PI) + 2 * i;

      cairo_arc (cr, 0, 0, 0.17 - 0.055 * i, angle, angle + 4.4);
      rp_cairo_stroke (cr, 0.03, i % 2 == 0 ? 0xb98cff : 0x7fe3ff, alpha);
    }
}

void
rp_scene_frame_draw_icon (const RpSceneFrame *frame, const RpTile *tile,
                          const cairo_matrix_t *to_pixels)
{
  const RpChart *chart = frame->scene->chart;
  const RpFloor *floor = &chart->floors[tile->floor];
  double speed_change = tile->floor > 0 ? floor->bpm / floor[-1].bpm : 1;
  gboolean is_last = tile->floor + 1 == chart->n_floors;
  gboolean is_faster = speed_change > NOTABLE_SPEED_CHANGE,
           is_slower = speed_change < 2 - NOTABLE_SPEED_CHANGE;
  gboolean twirls =
    rp_floor_get_spin (floor) != (tile->floor > 0 ? rp_floor_get_spin (floor - 1) : 1);
  double alpha = tile->opacity * (tile->look->colours[0] & 0xff) / 255;
  cairo_t *cr = frame->cr;

  if (!is_last && !is_faster && !is_slower && !twirls && !(floor->flags & RP_FLOOR_CHECKPOINT))
    return;

  cairo_save (cr);
  cairo_set_matrix (cr, to_pixels);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_WINDING);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);

  if (is_last)
    draw_portal (cr, frame->time / frame->rate, alpha);
  else if (is_faster)
    draw_rabbit (cr, alpha);
  else if (is_slower)
    draw_snail (cr, alpha);
  else if (twirls)
    {
      add_spiral (cr, 0, -0.015, 0.175, rp_floor_get_spin (floor));
      rp_cairo_stroke (cr, 0.045, floor->turn < 180 ? RED : BLUE, alpha);
    }
  else
    draw_checkpoint (cr, alpha);

  cairo_restore (cr);
}
