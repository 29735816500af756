#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/replay/rp-keys.h"

#define MARGIN 36
/* An upright picture is seen on a phone, so its overlay is as large as this width allows. */
#define UPRIGHT_WIDTH 960.0

#define MAX_KEYS 16
#define KEY_SIZE 78
#define RAIN_HEIGHT 190
#define RAIN_SECONDS 0.6
#define MAX_DROPS 32

#define METER_REACH 230 /* to the Counted limit */
#define METER_OVERHANG 1.12
#define TICK_SECONDS 3
#define MAX_TICKS 40

static void
fill_panel (cairo_t *cr, double x, double y, double width, double height, double radius)
{
  rp_cairo_add_rounded_box (cr, x, y, width, height, radius);
  rp_cairo_fill (cr, RP_PANEL_COLOUR, RP_PANEL_ALPHA);
}

/* Each press rises from its key as a bar, as long as it was held. */
static void
draw_rain (const RpCanvas *canvas, const RpKeyLane *lane, guint n_presses, double x, double bottom,
           double width, double height)
{
  double pixels_per_second = height / (RAIN_SECONDS * canvas->scene->rate);

  for (guint i = n_presses; i-- > 0 && i + MAX_DROPS >= n_presses;)
    {
      double near =
        fmax (canvas->time - g_array_index (lane->ups, double, i), 0) * pixels_per_second;
      double far =
        fmin ((canvas->time - g_array_index (lane->downs, double, i)) * pixels_per_second, height);

      if (near >= height)
        break;

      cairo_rectangle (canvas->cr, round (x), bottom - far, round (width), MAX (far - near, 1));
      rp_cairo_fill (canvas->cr, RP_OVERLAY_ACCENT, 0.8 * (1 - near / height));
    }
}

static void
draw_key (const RpCanvas *canvas, const RpKeyLane *lane, double x, double bottom, double size,
          double unit)
{
  guint n_presses =
    rp_times_count_until (&g_array_index (lane->downs, double, 0), lane->downs->len, canvas->time);
  gboolean is_down =
    n_presses > 0 && canvas->time < g_array_index (lane->ups, double, n_presses - 1);
  gboolean is_word = g_utf8_strlen (lane->label, -1) > 2;
  RpTextStyle style = { size * (is_word ? 0.2 : 0.42), 0xffffff, FALSE, size * 0.94 };

  draw_rain (canvas, lane, n_presses, x + size * 0.2, bottom - size * 1.08, size * 0.6,
             RAIN_HEIGHT * unit);

  rp_cairo_add_rounded_box (canvas->cr, x, bottom - size, size, size, size * 0.16);
  rp_cairo_fill (canvas->cr, is_down ? 0x2f7bf5 : 0x262836, is_down ? 1 : 0.85);

  rp_canvas_draw_label (canvas, lane->label, style, x + size / 2, bottom - size * 0.62, 0.5, 1);
  rp_canvas_draw_figure (canvas, g_strdup_printf ("%u", n_presses), size * 0.21, x + size / 2,
                         bottom - size * 0.2, 0.5, 0.75);
}

static int
compare_positions (const void *a, const void *b)
{
  return rp_key_get_position ((*(const RpKeyLane *const *) a)->code)
         - rp_key_get_position ((*(const RpKeyLane *const *) b)->code);
}

/* A `left` of NaN centres them. */
static void
draw_keys (const RpCanvas *canvas, double left, double bottom, double room, double unit)
{
  GArray *lanes = canvas->scene->series->played_lanes;
  guint n_keys = MIN (lanes->len, MAX_KEYS);
  double step = MIN (KEY_SIZE * 1.1 * unit, room / MAX (n_keys, 1));
  const RpKeyLane *shown[MAX_KEYS];

  for (guint i = 0; i < n_keys; i++)
    shown[i] = &g_array_index (lanes, RpKeyLane, i);
  qsort (shown, n_keys, sizeof *shown, compare_positions);

  if (isnan (left))
    left = (canvas->width - step * (n_keys - 0.1)) / 2;
  for (guint i = 0; i < n_keys; i++)
    draw_key (canvas, shown[i], left + i * step, bottom, step / 1.1, unit);
}

/* Without a chart, errors are in degrees, and so are the least that the limits can be. */
static RpJudgementWindows
get_windows (const RpSeries *series, guint point)
{
  RpJudgementWindows windows = series->analysis->hits[series->hit_of_point[point]].windows;

  return windows.counted > 0 ? windows : (RpJudgementWindows){ 12.5F, 30, 45, 60 };
}

static double
get_error (const RpSeries *series, guint point)
{
  const RpHitInfo *hit = &series->analysis->hits[series->hit_of_point[point]];

  return !hit->counted ? NAN : series->analysis->chart != NULL ? hit->error_ms : hit->error_degrees;
}

static void
draw_bands (cairo_t *cr, RpJudgementWindows windows, double centre, double y, double unit)
{
  const double limits[] = { [RP_GRADE_PURE] = windows.pure,
                            [RP_GRADE_NEAR] = windows.perfect,
                            [RP_GRADE_FAR] = windows.counted,
                            [RP_GRADE_MISS] = windows.counted * METER_OVERHANG };

  for (RpGrade grade = RP_GRADE_MISS; grade >= RP_GRADE_PURE; grade--)
    {
      double reach = round (limits[grade] / windows.counted * METER_REACH * unit);

      cairo_rectangle (cr, centre - reach, y - 3 * unit, 2 * reach, 6 * unit);
      rp_cairo_fill (cr, rp_grade_get_colour (grade), 1);
    }

  cairo_rectangle (cr, centre - unit, y - 20 * unit, 2 * unit, 40 * unit);
  rp_cairo_fill (cr, 0xffffff, 1);
}

static void
draw_reading (const RpCanvas *canvas, guint point, gboolean names_judgement, double centre,
              double y, double unit)
{
  const RpSeries *series = canvas->scene->series;
  RpJudgement judgement = series->analysis->hits[series->hit_of_point[point]].judgement;
  double error = get_error (series, point);
  double alpha = MIN (TICK_SECONDS - rp_canvas_get_age (canvas, point), 1);

  rp_canvas_draw_figure (canvas,
                         series->analysis->chart != NULL ? rp_describe_signed_ms (error)
                                                         : rp_describe_signed_degrees (error),
                         22 * unit, centre, y, 0.5, alpha);

  if (names_judgement && judgement != RP_JUDGEMENT_UNKNOWN
      && !(canvas->scene->hidden & RP_SCENE_JUDGEMENTS))
    rp_canvas_draw_label (
      canvas, rp_judgement_get_label (judgement),
      (RpTextStyle){ 36 * unit, rp_grade_get_colour (series->points[point].grade), TRUE, 0 },
      centre, y - 56 * unit, 0.5, alpha);
}

static void
draw_meter (const RpCanvas *canvas, gboolean names_judgement, double centre, double bottom,
            double unit)
{
  const RpSeries *series = canvas->scene->series;
  double half_width = (METER_REACH * METER_OVERHANG + 20) * unit, y = bottom - 28 * unit,
         text_y = bottom - 70 * unit;
  RpTextStyle caption = { 17 * unit, 0xffffff, FALSE, 0 };
  guint latest = G_MAXUINT;

  if (!rp_overlay_is_played (canvas))
    return;

  fill_panel (canvas->cr, centre - half_width, bottom - 92 * unit, 2 * half_width, 92 * unit,
              14 * unit);
  draw_bands (canvas->cr, get_windows (series, MAX (canvas->n_hits, 1) - 1), centre, y, unit);
  rp_canvas_draw_label (canvas, _ ("Early"), caption, centre - half_width + 20 * unit, text_y, 0,
                        0.6);
  rp_canvas_draw_label (canvas, _ ("Late"), caption, centre + half_width - 20 * unit, text_y, 1,
                        0.6);

  for (guint point = MAX (canvas->n_hits, MAX_TICKS) - MAX_TICKS; point < canvas->n_hits; point++)
    {
      double share = get_error (series, point) / get_windows (series, point).counted;
      double life = fmin (1 - rp_canvas_get_age (canvas, point) / TICK_SECONDS,
                          1 - (canvas->n_hits - 1.0 - point) / MAX_TICKS);
      RpGrade grade = series->points[point].grade;

      if (isnan (share) || life <= 0)
        continue;

      cairo_rectangle (
        canvas->cr,
        centre + (CLAMP (share, -METER_OVERHANG, METER_OVERHANG) * METER_REACH - 2) * unit,
        y - 15 * unit, 4 * unit, 30 * unit);
      rp_cairo_fill (canvas->cr, grade != RP_GRADE_NONE ? rp_grade_get_colour (grade) : 0xffffff,
                     life * life);
      latest = point;
    }

  if (latest != G_MAXUINT)
    draw_reading (canvas, latest, names_judgement, centre, text_y, unit);
}

static void
draw_title (const RpCanvas *canvas)
{
  const RpAnalysis *analysis = canvas->scene->series->analysis;
  const RpMetadata *meta = &analysis->run->meta;
  double unit = canvas->unit, room = canvas->width - 480 * unit;
  g_autofree char *song = rp_describe_song (meta->song_name);
  g_autofree char *artist = rp_describe_artist (meta->artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  cairo_surface_t *first =
    rp_canvas_get_label (canvas, song, (RpTextStyle){ 38 * unit, 0xffffff, FALSE, room });
  cairo_surface_t *second =
    rp_canvas_get_label (canvas, artist, (RpTextStyle){ 22 * unit, 0xffffff, FALSE, room / 2 });
  cairo_surface_t *third = rp_canvas_get_label (
    canvas, conditions, (RpTextStyle){ 22 * unit, RP_OVERLAY_ACCENT, FALSE, room / 2 });
  double indent = cairo_image_surface_get_width (second) + 16 * unit;
  double width =
    MAX (cairo_image_surface_get_width (first), indent + cairo_image_surface_get_width (third));

  fill_panel (canvas->cr, MARGIN * unit, MARGIN * unit, width + 44 * unit, 108 * unit, 14 * unit);
  rp_canvas_draw_picture (canvas, first, (MARGIN + 22) * unit, (MARGIN + 38) * unit, 0, 1);
  rp_canvas_draw_picture (canvas, second, (MARGIN + 22) * unit, (MARGIN + 80) * unit, 0, 0.7);
  rp_canvas_draw_picture (canvas, third, (MARGIN + 22) * unit + indent, (MARGIN + 80) * unit, 0, 1);
}

/* Charts put lyrics and the like in the place of the game's title. */
static void
draw_charts_title (const RpCanvas *canvas)
{
  const RpDrawList *list = canvas->list;
  double unit = canvas->unit;
  cairo_surface_t *text = rp_canvas_get_figure (
    canvas, list->words.title, (RpTextStyle){ 46 * unit, 0xffffff, FALSE, canvas->width });
  double x = (canvas->width - cairo_image_surface_get_width (text)) / 2.0
             + CLAMP (list->words.title_offset.x, -8, 8) * canvas->height;
  double y = (MARGIN + 120) * unit - CLAMP (list->words.title_offset.y, -8, 8) * canvas->height;

  for (int is_shadow = TRUE; is_shadow >= FALSE; is_shadow--)
    {
      RpColour colour = is_shadow ? list->words.shadow : list->words.colour;

      cairo_set_source_rgba (canvas->cr, colour.red, colour.green, colour.blue, colour.alpha);
      cairo_mask_surface (canvas->cr, text, round (x + 3 * unit * is_shadow),
                          round (y + 3 * unit * is_shadow));
    }
}

static void
draw_score (const RpCanvas *canvas)
{
  const RpScene *scene = canvas->scene;
  guint floor = scene->planets->floors[rp_planets_find_landing (scene->planets, canvas->time)];
  double unit = canvas->unit, width = 300 * unit, left = canvas->width - MARGIN * unit - width;
  double progress = floor / MAX (scene->chart->n_floors - 1.0, 1);
  gboolean is_played = rp_overlay_is_played (canvas);
  double accuracy = canvas->n_hits > 0 ? scene->accuracies[canvas->n_hits - 1] : NAN;
  double inner = left + 22 * unit, end = left + width - 22 * unit;

  fill_panel (canvas->cr, left, MARGIN * unit, width, 108 * unit, 14 * unit);
  rp_canvas_draw_figure (canvas,
                         is_played ? rp_describe_percent (accuracy)
                                   : rp_describe_progress (RP_OUTCOME_PARTIAL, 0, progress),
                         42 * unit, end, (MARGIN + 36) * unit, 1, 1);
  rp_canvas_draw_label (canvas, is_played ? _ ("X-Acc") : _ ("Progress"),
                        (RpTextStyle){ 18 * unit, 0xffffff, FALSE, (is_played ? 76 : 130) * unit },
                        inner, (MARGIN + 43) * unit, 0, 0.7);
  rp_canvas_draw_figure (canvas, g_strdup_printf ("%u / %u", floor, scene->chart->n_floors - 1),
                         18 * unit, end, (MARGIN + 74) * unit, 1, 0.7);

  for (int is_done = FALSE; is_done <= TRUE; is_done++)
    {
      cairo_rectangle (canvas->cr, inner, (MARGIN + 90) * unit,
                       (end - inner) * (is_done ? progress : 1), 4 * unit);
      rp_cairo_fill (canvas->cr, is_done ? RP_OVERLAY_ACCENT : 0xffffff, is_done ? 1 : 0.18);
    }
}

static void
draw_ghost_score (const RpCanvas *canvas)
{
  const RpSeries *rival = canvas->scene->series->rival;
  guint n_hits = rp_times_count_until (rival->times, rival->n_points, canvas->time);
  double unit = canvas->unit, width = 300 * unit, left = canvas->width - MARGIN * unit - width,
         y = (MARGIN + 142) * unit;

  fill_panel (canvas->cr, left, y - 24 * unit, width, 48 * unit, 14 * unit);
  rp_canvas_draw_label (canvas, _ ("Ghost"),
                        (RpTextStyle){ 20 * unit, RP_GHOST_COLOUR, FALSE, 140 * unit },
                        left + 22 * unit, y, 0, 1);
  rp_canvas_draw_figure (
    canvas, rp_describe_percent (n_hits > 0 ? canvas->scene->ghost_accuracies[n_hits - 1] : NAN),
    26 * unit, left + width - 22 * unit, y, 1, 0.85);
}

static gboolean
is_upright (const RpCanvas *canvas)
{
  return canvas->height > 1.2 * canvas->width;
}

static void
draw_keys_and_meter (const RpCanvas *canvas, gboolean is_separate)
{
  const RpScene *scene = canvas->scene;
  /* With no track to keep clear of, they fill the picture. */
  gboolean is_alone = scene->chart == NULL && !is_separate;
  gboolean is_stacked = is_alone || is_upright (canvas);
  double unit = is_alone ? MIN (canvas->height, canvas->width * 0.75) / 540 : canvas->unit;
  double margin = MARGIN * canvas->unit, centre = canvas->width / 2.0;
  double bottom = is_alone ? canvas->height * 0.58 + 150 * unit : canvas->height - margin;

  if (!(scene->hidden & RP_SCENE_KEYS))
    draw_keys (canvas, is_stacked ? NAN : margin, is_stacked ? bottom - 150 * unit : bottom,
               is_stacked ? canvas->width * 0.9 : centre - 330 * unit, unit);
  if (!(scene->hidden & RP_SCENE_METER))
    draw_meter (canvas, is_separate, centre, bottom, unit);
}

struct _RpOverlay
{
  gboolean is_separate;
  RpLayout layout;
};

RpOverlay *
rp_overlay_new (RpScene *scene, gboolean is_separate)
{
  return g_memdup2 (&(RpOverlay){ .is_separate = is_separate }, sizeof (RpOverlay));
}

void
rp_overlay_free (RpOverlay *self)
{
  g_free (self);
}

void
rp_overlay_set_layout (RpOverlay *self, const RpLayout *layout)
{
  self->layout = *rp_layout_or_default (layout);
}

void
rp_overlay_draw (RpOverlay *self, const RpCanvas *canvas)
{
  gboolean is_separate = self->is_separate;
  const RpScene *scene = canvas->scene;
  RpCanvas scaled = *canvas;

  if (is_upright (canvas))
    scaled.unit = canvas->width / UPRIGHT_WIDTH;

  if (!is_separate && canvas->list->words.title != NULL)
    draw_charts_title (&scaled);
  draw_keys_and_meter (&scaled, is_separate);
  if (scene->chart != NULL && !(scene->hidden & RP_SCENE_TITLE))
    draw_title (&scaled);
  if (scene->chart != NULL && !(scene->hidden & RP_SCENE_SCORE))
    draw_score (&scaled);
  if (scene->ghost != NULL && !(scene->hidden & RP_SCENE_SCORE))
    draw_ghost_score (&scaled);
  if (!is_separate)
    rp_overlay_draw_cards (canvas);
}
