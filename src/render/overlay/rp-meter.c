#include "render/overlay/rp-overlay-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

#define WIDTH 560
#define HEIGHT 86
#define PADDING 20
#define TEXT_Y 24
#define SCALE_Y 59
#define OVERHANG 1.12 /* past the Counted limit */
#define TICK_SECONDS 3
#define MAX_TICKS 40

static RpVector
measure (const RpMoment *moment, const RpBrush *brush, double stretch)
{
  return rp_moment_is_played (moment) ? (RpVector){ WIDTH * stretch, HEIGHT } : (RpVector){ 0 };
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

/* From the middle to an error that is this share of the Counted limit. */
static double
get_reach (const RpBrush *brush, double share)
{
  return CLAMP (share / OVERHANG, -1, 1) * (brush->width / 2 - PADDING);
}

static void
paint_backdrop (RpBrush *brush, gconstpointer data)
{
  RpLetters letters = { 17, rp_brush_get_dim (brush), 0, brush->width * 0.16 };

  rp_brush_fill_panel (brush, 0, 0, brush->width, brush->height, brush->panel);
  rp_brush_outline_box (brush, PADDING, SCALE_Y - 3, brush->width - 2 * PADDING, 6);
  rp_brush_outline_box (brush, brush->width / 2 - 1, SCALE_Y - 17, 2, 34);
  rp_brush_draw_text (brush, _ ("Early"), letters, PADDING, TEXT_Y);
  letters.align = 1;
  rp_brush_draw_text (brush, _ ("Late"), letters, brush->width - PADDING, TEXT_Y);
}

static void
draw_bands (const RpBrush *brush, RpJudgementWindows windows)
{
  const double limits[] = { [RP_GRADE_PURE] = windows.pure,
                            [RP_GRADE_NEAR] = windows.perfect,
                            [RP_GRADE_FAR] = windows.counted,
                            [RP_GRADE_MISS] = windows.counted * OVERHANG };

  for (RpGrade grade = RP_GRADE_MISS; grade >= RP_GRADE_PURE; grade--)
    {
      double reach = get_reach (brush, limits[grade] / windows.counted);

      rp_brush_fill_box (brush, brush->width / 2 - reach, SCALE_Y - 3, 2 * reach, 6,
                         rp_brush_get_grade (brush, grade));
    }
}

static void
draw_reading (const RpMoment *moment, RpBrush *brush, guint point)
{
  const RpSeries *series = moment->scene->series;
  RpJudgement judgement = series->analysis->hits[series->hit_of_point[point]].judgement;
  double error = get_error (series, point), centre = brush->width / 2, room = brush->width * 0.29;
  double alpha = TICK_SECONDS - rp_moment_get_age (moment, series->times[point]);
  gboolean is_named = moment->is_separate && judgement != RP_JUDGEMENT_UNKNOWN
                      && !(moment->scene->hidden & RP_SCENE_JUDGEMENTS);
  guint32 colour = rp_brush_get_grade (brush, series->points[point].grade);

  rp_brush_draw_figure (
    brush,
    series->analysis->chart != NULL ? rp_describe_signed_ms (error)
                                    : rp_describe_signed_degrees (error),
    (RpLetters){ 22, rp_rgba_fade (brush->text, alpha), is_named ? 0 : 0.5, room },
    centre + (is_named ? 8 : 0), TEXT_Y);
  if (is_named)
    rp_brush_draw_text (brush, rp_judgement_get_label (judgement),
                        (RpLetters){ 22, rp_rgba_fade (colour, alpha), 1, room }, centre - 8,
                        TEXT_Y);
}

static void
draw (const RpMoment *moment, RpBrush *brush)
{
  const RpSeries *series = moment->scene->series;
  guint latest = G_MAXUINT;

  rp_brush_draw_backdrop (brush, paint_backdrop, NULL);
  draw_bands (brush, get_windows (series, MAX (moment->n_hits, 1) - 1));

  for (guint point = MAX (moment->n_hits, MAX_TICKS) - MAX_TICKS; point < moment->n_hits; point++)
    {
      double share = get_error (series, point) / get_windows (series, point).counted;
      double life = fmin (1 - rp_moment_get_age (moment, series->times[point]) / TICK_SECONDS,
                          1 - (moment->n_hits - 1.0 - point) / MAX_TICKS);
      double x = brush->width / 2 + get_reach (brush, share);
      RpGrade grade = series->points[point].grade;
      guint32 colour = grade != RP_GRADE_NONE ? rp_brush_get_grade (brush, grade) : brush->text;

      if (isnan (share) || life <= 0)
        continue;

      if (rp_brush_is_bare (brush))
        rp_brush_fill_box (brush, x - 3.5, SCALE_Y - 14.5, 7, 29,
                           rp_rgba_fade (brush->panel | 0xff, 0.7 * life * life));
      rp_brush_fill_box (brush, x - 2, SCALE_Y - 13, 4, 26, rp_rgba_fade (colour, life * life));
      latest = point;
    }

  rp_brush_fill_box (brush, brush->width / 2 - 1, SCALE_Y - 17, 2, 34, brush->text);
  if (latest != G_MAXUINT)
    draw_reading (moment, brush, latest);
}

const RpPartKind rp_meter_part = { RP_SCENE_METER, measure, draw };
