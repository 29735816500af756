#include "render/level/rp-scene-painter-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/replay/rp-keys.h"

/* Lengths are in pixels of a 1080p picture. */

#define PANEL_COLOUR 0x12121c
#define PANEL_ALPHA 0.8

#define MAX_KEYS 16
#define KEY_SIZE 78
#define RAIN_HEIGHT 190
#define RAIN_SECONDS 0.6
#define MAX_DROPS 32
#define KEY_COLOUR 0x8ab8ff

#define METER_REACH 230 /* to the Counted limit */
#define METER_OVERHANG 1.12
#define TICK_SECONDS 3
#define MAX_TICKS 40

static void
fill_panel (cairo_t *cr, double x, double y, double width, double height, double radius)
{
  rp_cairo_add_rounded_box (cr, x, y, width, height, radius);
  rp_cairo_set_colour (cr, PANEL_COLOUR, PANEL_ALPHA);
  cairo_fill (cr);
}

/* Each press rises from its key as a bar, as long as it was held. */
static void
draw_rain (const RpSceneFrame *frame, const RpKeyLane *lane, guint n_presses, double x,
           double bottom, double width, double height)
{
  double pixels_per_second = height / (RAIN_SECONDS * frame->rate);

  for (guint i = n_presses; i-- > 0 && i + MAX_DROPS >= n_presses;)
    {
      double near =
        fmax (frame->time - g_array_index (lane->ups, double, i), 0) * pixels_per_second;
      double far =
        fmin ((frame->time - g_array_index (lane->downs, double, i)) * pixels_per_second, height);

      if (near >= height)
        break;

      cairo_rectangle (frame->cr, round (x), bottom - far, round (width), MAX (far - near, 1));
      rp_cairo_set_colour (frame->cr, KEY_COLOUR, 0.8 * (1 - near / height));
      cairo_fill (frame->cr);
    }
}

static void
draw_key (const RpSceneFrame *frame, const RpKeyLane *lane, double x, double bottom, double size,
          double unit)
{
  guint n_presses =
    rp_times_count_until (&g_array_index (lane->downs, double, 0), lane->downs->len, frame->time);
  gboolean is_down =
    n_presses > 0 && frame->time < g_array_index (lane->ups, double, n_presses - 1);
  gboolean is_word = g_utf8_strlen (lane->label, -1) > 2;
  RpLettering lettering = { size * (is_word ? 0.2 : 0.42), 0xffffff, FALSE, size * 0.94 };

  draw_rain (frame, lane, n_presses, x + size * 0.2, bottom - size * 1.08, size * 0.6,
             RAIN_HEIGHT * unit);

  rp_cairo_add_rounded_box (frame->cr, x, bottom - size, size, size, size * 0.16);
  rp_cairo_set_colour (frame->cr, is_down ? 0x2f7bf5 : 0x262836, is_down ? 1 : 0.85);
  cairo_fill (frame->cr);

  rp_scene_frame_place (frame, rp_scene_painter_letter (frame->painter, lane->label, lettering),
                        x + size / 2, bottom - size * 0.62, 0.5, 1);
  rp_scene_frame_write (frame, g_strdup_printf ("%u", n_presses), size * 0.21, x + size / 2,
                        bottom - size * 0.2, 0.5, 0.75);
}

static int
compare_positions (const void *a, const void *b)
{
  return rp_key_get_position ((*(const RpKeyLane *const *) a)->code)
         - rp_key_get_position ((*(const RpKeyLane *const *) b)->code);
}

/* A `left` of NaN centres them. */
void
rp_scene_frame_draw_keys (const RpSceneFrame *frame, double left, double bottom, double room,
                          double unit)
{
  GArray *lanes = frame->scene->series->played_lanes;
  guint n_keys = MIN (lanes->len, MAX_KEYS);
  double step = MIN (KEY_SIZE * 1.1 * unit, room / MAX (n_keys, 1));
  const RpKeyLane *shown[MAX_KEYS];

  for (guint i = 0; i < n_keys; i++)
    shown[i] = &g_array_index (lanes, RpKeyLane, i);
  qsort (shown, n_keys, sizeof *shown, compare_positions);

  if (isnan (left))
    left = (frame->painter->width - step * (n_keys - 0.1)) / 2;
  for (guint i = 0; i < n_keys; i++)
    draw_key (frame, shown[i], left + i * step, bottom, step / 1.1, unit);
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
      rp_cairo_set_colour (cr, rp_grade_get_colour (grade), 1);
      cairo_fill (cr);
    }

  cairo_rectangle (cr, centre - unit, y - 20 * unit, 2 * unit, 40 * unit);
  rp_cairo_set_colour (cr, 0xffffff, 1);
  cairo_fill (cr);
}

static void
draw_reading (const RpSceneFrame *frame, guint point, double centre, double y, double unit)
{
  const RpSeries *series = frame->scene->series;
  RpJudgement judgement = series->analysis->hits[series->hit_of_point[point]].judgement;
  double error = get_error (series, point);
  double alpha = MIN (TICK_SECONDS - rp_scene_frame_get_age (frame, point), 1);

  rp_scene_frame_write (frame,
                        series->analysis->chart != NULL ? rp_describe_signed_ms (error)
                                                        : rp_describe_signed_degrees (error),
                        22 * unit, centre, y, 0.5, alpha);

  /* An overlay has no track to show it on. */
  if (frame->painter->is_overlay && judgement != RP_JUDGEMENT_UNKNOWN
      && !(frame->scene->hidden & RP_SCENE_JUDGEMENTS))
    rp_scene_frame_place (
      frame,
      rp_scene_painter_letter (
        frame->painter, rp_judgement_get_label (judgement),
        (RpLettering){ 36 * unit, rp_grade_get_colour (series->points[point].grade), TRUE, 0 }),
      centre, y - 56 * unit, 0.5, alpha);
}

void
rp_scene_frame_draw_meter (const RpSceneFrame *frame, double centre, double bottom, double unit)
{
  const RpSeries *series = frame->scene->series;
  double half_width = (METER_REACH * METER_OVERHANG + 20) * unit, y = bottom - 28 * unit,
         text_y = bottom - 70 * unit;
  RpLettering caption = { 17 * unit, 0xffffff, FALSE, 0 };
  guint latest = G_MAXUINT;

  if (series->n_points == 0)
    return;

  fill_panel (frame->cr, centre - half_width, bottom - 92 * unit, 2 * half_width, 92 * unit,
              14 * unit);
  draw_bands (frame->cr, get_windows (series, MAX (frame->n_hits, 1) - 1), centre, y, unit);
  rp_scene_frame_place (frame, rp_scene_painter_letter (frame->painter, _ ("Early"), caption),
                        centre - half_width + 20 * unit, text_y, 0, 0.6);
  rp_scene_frame_place (frame, rp_scene_painter_letter (frame->painter, _ ("Late"), caption),
                        centre + half_width - 20 * unit, text_y, 1, 0.6);

  for (guint point = MAX (frame->n_hits, MAX_TICKS) - MAX_TICKS; point < frame->n_hits; point++)
    {
      double share = get_error (series, point) / get_windows (series, point).counted;
      double life = fmin (1 - rp_scene_frame_get_age (frame, point) / TICK_SECONDS,
                          1 - (frame->n_hits - 1.0 - point) / MAX_TICKS);
      RpGrade grade = series->points[point].grade;

      if (isnan (share) || life <= 0)
        continue;

      cairo_rectangle (
        frame->cr,
        centre + (CLAMP (share, -METER_OVERHANG, METER_OVERHANG) * METER_REACH - 2) * unit,
        y - 15 * unit, 4 * unit, 30 * unit);
      rp_cairo_set_colour (
        frame->cr, grade != RP_GRADE_NONE ? rp_grade_get_colour (grade) : 0xffffff, life * life);
      cairo_fill (frame->cr);
      latest = point;
    }

  if (latest != G_MAXUINT)
    draw_reading (frame, latest, centre, text_y, unit);
}

static void
draw_title (const RpSceneFrame *frame)
{
  const RpAnalysis *analysis = frame->scene->series->analysis;
  const RpMetadata *meta = &analysis->run->meta;
  double unit = frame->painter->unit, room = frame->painter->width - 480 * unit;
  g_autofree char *song = rp_describe_song (meta->song_name);
  g_autofree char *artist = rp_describe_artist (meta->artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  cairo_surface_t *first = rp_scene_painter_letter (
    frame->painter, song, (RpLettering){ 38 * unit, 0xffffff, FALSE, room });
  cairo_surface_t *second = rp_scene_painter_letter (
    frame->painter, artist, (RpLettering){ 22 * unit, 0xffffff, FALSE, room / 2 });
  cairo_surface_t *third = rp_scene_painter_letter (
    frame->painter, conditions, (RpLettering){ 22 * unit, KEY_COLOUR, FALSE, room / 2 });
  double indent = cairo_image_surface_get_width (second) + 16 * unit;
  double width =
    MAX (cairo_image_surface_get_width (first), indent + cairo_image_surface_get_width (third));

  fill_panel (frame->cr, RP_MARGIN * unit, RP_MARGIN * unit, width + 44 * unit, 108 * unit,
              14 * unit);
  rp_scene_frame_place (frame, first, (RP_MARGIN + 22) * unit, (RP_MARGIN + 38) * unit, 0, 1);
  rp_scene_frame_place (frame, second, (RP_MARGIN + 22) * unit, (RP_MARGIN + 80) * unit, 0, 0.7);
  rp_scene_frame_place (frame, third, (RP_MARGIN + 22) * unit + indent, (RP_MARGIN + 80) * unit, 0,
                        1);
}

static void
draw_score (const RpSceneFrame *frame)
{
  const RpScene *scene = frame->scene;
  guint floor = scene->planets->floors[rp_planets_find_landing (scene->planets, frame->time)];
  double unit = frame->painter->unit, width = 300 * unit,
         left = frame->painter->width - RP_MARGIN * unit - width;
  double progress = floor / MAX (scene->chart->n_floors - 1.0, 1);
  double inner = left + 22 * unit, end = left + width - 22 * unit;

  fill_panel (frame->cr, left, RP_MARGIN * unit, width, 108 * unit, 14 * unit);
  rp_scene_frame_write (
    frame, rp_describe_percent (frame->n_hits > 0 ? scene->accuracies[frame->n_hits - 1] : NAN),
    42 * unit, end, (RP_MARGIN + 36) * unit, 1, 1);
  rp_scene_frame_place (
    frame,
    rp_scene_painter_letter (frame->painter, _ ("X-Acc"),
                             (RpLettering){ 18 * unit, 0xffffff, FALSE, 76 * unit }),
    inner, (RP_MARGIN + 43) * unit, 0, 0.7);
  rp_scene_frame_write (frame, g_strdup_printf ("%u / %u", floor, scene->chart->n_floors - 1),
                        18 * unit, end, (RP_MARGIN + 74) * unit, 1, 0.7);

  for (int is_done = FALSE; is_done <= TRUE; is_done++)
    {
      cairo_rectangle (frame->cr, inner, (RP_MARGIN + 90) * unit,
                       (end - inner) * (is_done ? progress : 1), 4 * unit);
      rp_cairo_set_colour (frame->cr, is_done ? KEY_COLOUR : 0xffffff, is_done ? 1 : 0.18);
      cairo_fill (frame->cr);
    }
}

static void
draw_ghost_score (const RpSceneFrame *frame)
{
  const RpSeries *rival = frame->scene->series->rival;
  guint n_hits = rp_times_count_until (rival->times, rival->n_points, frame->time);
  double unit = frame->painter->unit, width = 300 * unit,
         left = frame->painter->width - RP_MARGIN * unit - width, y = (RP_MARGIN + 142) * unit;

  fill_panel (frame->cr, left, y - 24 * unit, width, 48 * unit, 14 * unit);
  rp_scene_frame_place (
    frame,
    rp_scene_painter_letter (frame->painter, _ ("Ghost"),
                             (RpLettering){ 20 * unit, RP_GHOST_COLOUR, FALSE, 140 * unit }),
    left + 22 * unit, y, 0, 1);
  rp_scene_frame_write (
    frame, rp_describe_percent (n_hits > 0 ? frame->scene->ghost_accuracies[n_hits - 1] : NAN),
    26 * unit, left + width - 22 * unit, y, 1, 0.85);
}

void
rp_scene_frame_draw_heading (const RpSceneFrame *frame)
{
  if (frame->scene->chart != NULL && !(frame->scene->hidden & RP_SCENE_TITLE))
    draw_title (frame);
  if (frame->scene->chart != NULL && !(frame->scene->hidden & RP_SCENE_SCORE))
    draw_score (frame);
  if (frame->scene->ghost != NULL && !(frame->scene->hidden & RP_SCENE_SCORE))
    draw_ghost_score (frame);
}
