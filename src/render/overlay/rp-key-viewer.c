#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/replay/rp-keys.h"

#define CAP_SIZE 68
#define FOOT_HEIGHT 46
#define TOTALS_HEIGHT 42
#define GAP 6
#define MIN_TOTALS_COLUMNS 4
#define LEAST_CAP_OPACITY 0xb3
#define GLOW_REACH 10

#define BARS_HEIGHT 190
#define BARS_SECONDS 0.6
#define BAR_EDGE 2
#define MAX_BARS 32 /* for each key */

enum
{
  STAMP_TOTALS,
  STAMP_BAR,                                        /* two for each row: its edge, and its body */
  STAMP_CAP = STAMP_BAR + 2 * RP_KEY_PLAN_MAX_KEYS, /* two for each key: up, and down */
};

static guint
count_columns (const RpKeyPlan *plan, const RpLayout *layout)
{
  return MAX (plan->n_columns, layout->has_key_totals ? MIN_TOTALS_COLUMNS : 1);
}

static double
get_row_top (const RpLayout *layout, guint row)
{
  return (layout->bars != RP_BARS_NONE ? BARS_HEIGHT + GAP : 0) + row * (CAP_SIZE + GAP);
}

static RpVector
measure (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  const RpKeyPlan *plan = &moment->keys;
  const RpLayout *layout = brush->layout;

  if (plan->n_keys == 0)
    return (RpVector){ 0 };

  return (RpVector){ count_columns (plan, layout) * (CAP_SIZE * stretch + GAP) - GAP,
                     get_row_top (layout, plan->n_hand_rows) - GAP
                       + (plan->has_feet ? FOOT_HEIGHT + GAP : 0)
                       + (layout->has_key_totals ? TOTALS_HEIGHT + GAP : 0) };
}

static cairo_rectangle_t
find_cap (const RpKeyPlan *plan, const RpPlannedKey *key, const RpBrush *brush)
{
  guint n_columns = count_columns (plan, brush->layout);
  double step = (brush->width + GAP) / n_columns;

  return (cairo_rectangle_t){ (key->column + (n_columns - plan->n_columns) / 2.0) * step,
                              get_row_top (brush->layout, key->row), step - GAP,
                              key->is_foot ? FOOT_HEIGHT : CAP_SIZE };
}

static guint
count_presses (const RpKeyLane *lane, double time)
{
  return rp_times_count_until ((const double *) (gpointer) lane->downs->data, lane->downs->len,
                               time);
}

/* The whole track of a bar, of which each press shows a piece. It fades towards the top. */
static void
paint_bar (RpBrush *brush, gconstpointer data)
{
  guint32 colour = *(const guint32 *) data;
  cairo_rectangle_t box = rp_brush_snap (brush, 0, 0, brush->width, brush->height);

  for (int y = 0; y < box.height; y++)
    {
      cairo_rectangle (brush->cr, box.x, box.y + y, box.width, 1);
      rp_cairo_set_rgba (brush->cr, rp_rgba_fade (colour, y / (0.45 * box.height)));
      cairo_fill (brush->cr);
    }
}

/* Adds a box for each press that is in sight. Each is as long as the key was held. */
static void
trace_bars (const RpMoment *moment, const RpBrush *brush, const RpKeyLane *lane, double left,
            double width, double edge)
{
  gboolean is_rising = brush->layout->bars == RP_BARS_RISING;
  double speed = (is_rising ? 1 : -1) * BARS_HEIGHT / (BARS_SECONDS * moment->scene->rate);
  int index = MAX ((int) count_presses (lane, moment->time) - 1, 0);

  for (int n_seen = 0; n_seen < MAX_BARS && index >= 0 && index < (int) lane->downs->len;
       n_seen++, index += is_rising ? -1 : 1)
    {
      double down = (moment->time - g_array_index (lane->downs, double, index)) * speed;
      double up = (moment->time - g_array_index (lane->ups, double, index)) * speed;
      double near = fmax (fmin (down, up), 0), far = fmin (fmax (down, up), BARS_HEIGHT);
      cairo_rectangle_t box;

      if (near >= BARS_HEIGHT)
        break;
      if (far < 0)
        continue;

      box = rp_brush_snap (brush, left, BARS_HEIGHT - far - edge, width, far - near + 2 * edge);
      cairo_rectangle (brush->cr, box.x, box.y, box.width, box.height);
    }
}

/* The rows share their columns, so each lower row's bars are narrower, and in the other colour. */
static void
draw_bars (const RpMoment *moment, RpBrush *brush, const RpPlannedKey *key)
{
  cairo_rectangle_t cap = find_cap (&moment->keys, key, brush);
  double body = cap.width * 0.86 / (1 + 0.9 * key->row);
  guint32 ground = rp_rgba_is_light (brush->panel) ? brush->text : brush->panel | 0xff;
  guint32 other = rp_rgba_is_light (brush->panel) ? brush->panel | 0xff : brush->text;
  const guint32 colours[] = { rp_rgba_fade (ground, 0.75),
                              key->row % 2 == 0 ? brush->accent : other };

  for (guint layer = 0; layer < G_N_ELEMENTS (colours); layer++)
    {
      double edge = layer == 0 ? BAR_EDGE : 0, width = body + 2 * edge;
      double left = cap.x + (cap.width - width) / 2;
      const RpStamp stamp = {
        STAMP_BAR + 2 * key->row + layer, width, BARS_HEIGHT + edge, paint_bar, &colours[layer], 0
      };

      trace_bars (moment, brush, key->lane, left, width, edge);
      if (!cairo_has_current_point (brush->cr))
        return;

      rp_brush_load_stamp (brush, &stamp, left, 0);
      cairo_fill (brush->cr);
    }
}

typedef struct
{
  const RpPlannedKey *key;
  gboolean is_down;
} Cap;

static guint32
get_cap_ink (const RpBrush *brush, gboolean is_down)
{
  return !is_down ? brush->text : rp_rgba_is_light (brush->accent) ? 0x101018ff : 0xffffffff;
}

static void
paint_glow (RpBrush *brush, cairo_rectangle_t box)
{
  for (int reach = GLOW_REACH; reach > 0; reach--)
    {
      rp_brush_trace_box (brush, box, brush->layout->corners, -reach);
      rp_cairo_set_rgba (brush->cr, rp_rgba_fade (brush->accent, 0.012 * (GLOW_REACH + 2 - reach)));
      cairo_fill (brush->cr);
    }

  /* The glow is lost on a bright level. */
  rp_brush_trace_box (brush, box, brush->layout->corners, -BAR_EDGE);
  rp_cairo_set_rgba (brush->cr, brush->panel);
  cairo_fill (brush->cr);
}

/* Signs and short names, as on a keyboard. The lane that stands for all rare keys keeps its own. */
static const char *
get_legend (const RpKeyLane *lane)
{
  static const char *const legends[] = {
    [1] = "M1",       [2] = "M2",       [4] = "M3",      [5] = "M4",      [6] = "M5",
    [8] = "Back",     [20] = "Caps",    [33] = "PgUp",   [34] = "PgDn",   [37] = "←",
    [38] = "↑",       [39] = "→",       [40] = "↓",      [44] = "PrtSc",  [45] = "Ins",
    [46] = "Del",     [91] = "LWin",    [92] = "RWin",   [144] = "NumLk", [145] = "ScrLk",
    [160] = "LShift", [161] = "RShift", [162] = "LCtrl", [163] = "RCtrl", [164] = "LAlt",
    [165] = "RAlt",
  };
  g_autofree char *name = rp_key_dup_name (lane->code);

  return lane->code < G_N_ELEMENTS (legends) && legends[lane->code] != NULL
             && g_str_equal (name, lane->label)
           ? legends[lane->code]
           : lane->label;
}

static double
fit_size (const RpBrush *brush, const char *text, double size, double room)
{
  return floor (size * CLAMP (room / (rp_brush_measure_text (brush, text, size) + 2), 0.45, 1));
}

static void
paint_cap (RpBrush *brush, gconstpointer data)
{
  const Cap *cap = data;
  const RpKeyLane *lane = cap->key->lane;
  const char *label = get_legend (lane);
  gboolean has_count = brush->layout->has_key_counts;
  double size = cap->key->is_foot ? 19 : g_utf8_strlen (label, -1) > 2 ? 20 : 30;
  double room = brush->width - 10;

  if (cap->is_down)
    paint_glow (brush, rp_brush_snap (brush, 0, 0, brush->width, brush->height));
  rp_brush_fill_panel (brush, 0, 0, brush->width, brush->height,
                       cap->is_down ? brush->accent | 0xff : brush->panel);
  rp_brush_draw_text (brush, label,
                      (RpLetters){ fit_size (brush, label, size, room),
                                   get_cap_ink (brush, cap->is_down), 0.5, brush->width },
                      brush->width / 2, brush->height * (has_count ? 0.36 : 0.5));
}

static void
draw_key (const RpMoment *moment, RpBrush *brush, guint index)
{
  const RpPlannedKey *key = &moment->keys.keys[index];
  cairo_rectangle_t box = find_cap (&moment->keys, key, brush);
  guint n_presses = count_presses (key->lane, moment->time);
  const Cap cap = {
    key, n_presses > 0 && moment->time < g_array_index (key->lane->ups, double, n_presses - 1)
  };

  rp_brush_draw_stamp (brush,
                       &(RpStamp){ STAMP_CAP + 2 * index + cap.is_down, box.width, box.height,
                                   paint_cap, &cap, cap.is_down ? GLOW_REACH : 0 },
                       box.x, box.y);

  if (brush->layout->has_key_counts)
    rp_brush_draw_figure (brush, g_strdup_printf ("%u", n_presses),
                          (RpLetters){ key->is_foot ? 14 : 17,
                                       rp_rgba_fade (get_cap_ink (brush, cap.is_down), 0.82), 0.5,
                                       box.width - 8 },
                          box.x + box.width / 2, box.y + box.height * 0.76);
}

static void
paint_totals (RpBrush *brush, gconstpointer data)
{
  /* Translators: keys a second, and all presses so far. Both must be very short. */
  const char *const captions[] = { _ ("KPS"), C_ ("presses", "Total") };
  double width = (brush->width - GAP) / 2;

  for (guint i = 0; i < G_N_ELEMENTS (captions); i++)
    {
      rp_brush_fill_panel (brush, i * (width + GAP), 0, width, TOTALS_HEIGHT, brush->panel);
      rp_brush_draw_text (brush, captions[i],
                          (RpLetters){ 18, rp_brush_get_dim (brush), 0, width * 0.45 },
                          i * (width + GAP) + 14, TOTALS_HEIGHT / 2.0);
    }
}

static void
draw_totals (const RpMoment *moment, RpBrush *brush)
{
  const RpSeries *series = moment->scene->series;
  const guint totals[] = { rp_series_get_keys_a_second (series, moment->time),
                           rp_series_count_played (series, moment->time) };
  double top = brush->height - TOTALS_HEIGHT, width = (brush->width - GAP) / 2;

  rp_brush_draw_stamp (
    brush, &(RpStamp){ STAMP_TOTALS, brush->width, TOTALS_HEIGHT, paint_totals, NULL, 0 }, 0, top);
  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    rp_brush_draw_figure (brush, g_strdup_printf ("%u", totals[i]),
                          (RpLetters){ 24, brush->text, 1, width * 0.58 - 22 },
                          i * (width + GAP) + width - 14, top + TOTALS_HEIGHT / 2.0);
}

static void
draw (const RpMoment *moment, RpBrush *brush)
{
  const RpKeyPlan *plan = &moment->keys;

  /* Caps always have a ground, so that nothing on them needs an outline. */
  brush->panel = rp_rgba_thicken (brush->panel, LEAST_CAP_OPACITY);

  for (guint i = 0; brush->layout->bars != RP_BARS_NONE && i < plan->n_keys; i++)
    if (!plan->keys[i].is_foot)
      draw_bars (moment, brush, &plan->keys[i]);

  for (guint i = 0; i < plan->n_keys; i++)
    draw_key (moment, brush, i);
  if (brush->layout->has_key_totals)
    draw_totals (moment, brush);
}

const RpPartKind rp_key_viewer_part = { RP_SCENE_KEYS, measure, draw };
