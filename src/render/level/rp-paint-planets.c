#include "render/level/rp-scene-frame-private.h"

#define JUDGEMENT_SECONDS 0.9
#define RIPPLE_SECONDS 0.3
/* A fast passage would bury the track, and its mistakes, under texts. */
#define MAX_JUDGEMENTS 48
#define MAX_PURE_JUDGEMENTS 2

/* The number of points follows from `size` alone. */
static void
trace_circle (RpOutline *outline, RpVector centre, double radius, double size)
{
  const cairo_matrix_t matrix = { radius, 0, 0, radius, centre.x, centre.y };
  int n_points = (int) fmin (6 + 5 * sqrt (fmax (size, 0)), RP_MAX_OUTLINE_POINTS);

  rp_outline_begin (outline, &matrix, (RpVector){ 0, 0 });
  for (int i = 0; i < n_points; i++)
    rp_outline_add (outline, &matrix, cos (2 * G_PI * i / n_points), sin (2 * G_PI * i / n_points));
}

static void
draw_disc (RpPen *pen, RpVector centre, double radius, RpColour colour)
{
  RpOutline outline;

  trace_circle (&outline, centre, radius, radius);
  pen->fill (pen, &outline, colour, NULL);
}

static void
draw_ring (RpPen *pen, RpVector centre, double radius, double width, RpColour colour)
{
  RpOutline inner, outer;

  trace_circle (&inner, centre, radius - width / 2, radius);
  trace_circle (&outer, centre, radius + width / 2, radius);
  pen->band (pen, &inner, &outer, colour);
}

/* One shape from the planet back to `n_points`, where it has tapered away. */
static void
draw_trail (RpPen *pen, const RpVector *points, guint n_points, double radius, RpColour colour)
{
  static const cairo_matrix_t unchanged = { .xx = 1, .yy = 1 };
  RpOutline left = { .is_open = TRUE }, right = { .is_open = TRUE };
  RpVector normal = { 0, 0 };
  double to_end[RP_N_TRAIL_POINTS] = { 0 };

  for (guint i = n_points - 1; i-- > 0;)
    to_end[i] =
      to_end[i + 1] + hypot (points[i + 1].x - points[i].x, points[i + 1].y - points[i].y);
  if (!(to_end[0] > 0))
    return;

  for (guint i = 0; i < n_points; i++)
    {
      RpVector before = points[MAX (i, 1) - 1], after = points[MIN (i + 1, n_points - 1)];
      double length = hypot (after.x - before.x, after.y - before.y);
      double width = radius * to_end[i] / MAX (to_end[0], radius);

      if (length > radius / 100)
        normal = (RpVector){ (before.y - after.y) / length, (after.x - before.x) / length };
      rp_outline_add (&left, &unchanged, points[i].x + normal.x * width,
                      points[i].y + normal.y * width);
      rp_outline_add (&right, &unchanged, points[i].x - normal.x * width,
                      points[i].y - normal.y * width);
    }

  pen->band (pen, &left, &right, colour);
}

void
rp_scene_frame_draw_planets (const RpSceneFrame *frame, const RpShownPlanet *planets,
                             guint n_planets)
{
  RpPen *pen = frame->pen;

  for (const RpShownPlanet *planet = planets; planet < planets + n_planets; planet++)
    {
      draw_trail (pen, planet->points, RP_N_TRAIL_POINTS, planet->radius,
                  rp_colour_fade (planet->trail, 0.38));
      draw_trail (pen, planet->points, RP_N_TRAIL_POINTS * 2 / 3, planet->radius * 0.7,
                  rp_colour_fade (planet->trail, 0.55));
    }

  for (const RpShownPlanet *planet = planets; planet < planets + n_planets; planet++)
    if (planet->radius > 0 && planet->radius < 1e4
        && rp_scene_frame_shows (frame, planet->points[0], 2 * planet->radius))
      {
        pen->glow (pen, planet->points[0], 1.8 * planet->radius,
                   rp_colour_fade (planet->body, 0.7));
        draw_disc (pen, planet->points[0], planet->radius, planet->body);
        pen->glow (pen, planet->points[0], planet->radius, planet->shine);
      }
}

static void
draw_ghostly_disc (const RpSceneFrame *frame, RpVector place, double radius, guint32 colour,
                   double alpha)
{
  RpVector pixel = rp_matrix_apply (&frame->list->camera, place);
  double size = frame->list->tile_size;

  draw_disc (frame->pen, pixel, radius * size, rp_colour_from_hex (colour, 0.25 * alpha));
  draw_ring (frame->pen, pixel, radius * size, size * 0.035,
             rp_colour_from_hex (colour, 0.9 * alpha));
}

/* Real seconds. */
static double
get_age (const RpDrawList *list, double time)
{
  return (list->time - time) / list->scene->rate;
}

/* The other run's planets are mostly where this run's are, so they are drawn larger, and leave a
 * mark where each of its hits was made. It fades when its run is over. */
static void
draw_ghost (const RpSceneFrame *frame)
{
  const RpDrawList *list = frame->list;
  const RpPlanets *ghost = list->scene->ghost;
  const RpSeries *rival = list->scene->series->rival;
  guint n_hits = rp_times_count_until (rival->times, rival->n_points, list->time);
  RpPose pose = rp_planets_get_pose (
    ghost, ghost->floors[rp_planets_find_landing (ghost, list->time)], list->time);
  double alpha = fmin (fmin (get_age (list, rival->start), -get_age (list, rival->end)), 1);

  for (guint point = n_hits; point-- > 0 && point + MAX_JUDGEMENTS >= n_hits;)
    {
      double life = 1 - get_age (list, rival->times[point]) / JUDGEMENT_SECONDS;
      guint hit = rival->hit_of_point[point], floor = rival->analysis->run->hits[hit].floor;
      RpGrade grade = rival->points[point].grade;

      if (life > 0 && rival->analysis->hits[hit].counted)
        draw_ghostly_disc (
          frame,
          rp_planets_get_pose (ghost, floor, rival->times[point]).places[ghost->roles[floor][1]],
          RP_PLANET_RADIUS / 2,
          grade > RP_GRADE_PURE ? rp_grade_get_colour (grade) : RP_GHOST_COLOUR, life);
    }

  for (RpPlanet planet = 0; alpha > 0 && planet < pose.n_planets; planet++)
    draw_ghostly_disc (frame, pose.places[planet], RP_PLANET_RADIUS * 1.45, RP_GHOST_COLOUR, alpha);
}

/* It stands where the planet was as the key went down. */
static void
draw_judgement (const RpSceneFrame *frame, guint point)
{
  const RpDrawList *list = frame->list;
  const RpSeries *series = list->scene->series;
  const RpPlanets *planets = list->scene->planets;
  guint hit = series->hit_of_point[point];
  guint floor = series->analysis->run->hits[hit].floor;
  RpJudgement judgement = series->analysis->hits[hit].judgement;
  RpGrade grade = series->points[point].grade;
  RpVector pixel = rp_matrix_apply (
    &list->camera,
    rp_planets_get_pose (planets, floor, series->times[point]).places[planets->roles[floor][1]]);
  double age = get_age (list, series->times[point]), ripple = age / RIPPLE_SECONDS;
  double scale = (double) list->height / frame->canvas->height, unit = frame->canvas->unit * scale;
  RpTextStyle style = { (grade == RP_GRADE_PURE ? 32 : 40) * frame->canvas->unit,
                        rp_grade_get_colour (grade), TRUE, 0 };
  cairo_surface_t *label;

  if (!rp_scene_frame_shows (frame, pixel, 300 * unit)
      || rp_scene_hides_judgement (list->scene, floor + 1))
    return;

  if (ripple < 1)
    draw_ring (frame->pen, pixel, list->tile_size * (RP_PLANET_RADIUS + 0.32 * sqrt (ripple)),
               list->tile_size * 0.05 * (1 - ripple),
               rp_colour_from_hex (style.colour, 0.9 * (1 - ripple)));

  if (judgement == RP_JUDGEMENT_UNKNOWN)
    return;

  label = rp_canvas_get_label (frame->canvas, rp_judgement_get_label (judgement), style);
  pixel.x -= cairo_image_surface_get_width (label) * scale / 2;
  pixel.y -= cairo_image_surface_get_height (label) * scale / 2
             + MIN (list->tile_size * 1.15, 260 * unit) + (16 + 30 * sqrt (age)) * unit;
  frame->pen->stamp (frame->pen, label,
                     &(cairo_matrix_t){ scale, 0, 0, scale, round (pixel.x), round (pixel.y) },
                     rp_colour_from_hex (0xffffff, MIN (2.5 * (1 - age / JUDGEMENT_SECONDS), 1)));
}

static void
draw_judgements (const RpSceneFrame *frame)
{
  const RpSeries *series = frame->list->scene->series;
  guint n_hits = rp_times_count_until (series->times, series->n_points, frame->list->time);
  guint shown[MAX_JUDGEMENTS];
  guint n_shown = 0, n_pure = 0;

  for (guint point = n_hits; point-- > 0 && point + MAX_JUDGEMENTS >= n_hits
                             && get_age (frame->list, series->times[point]) < JUDGEMENT_SECONDS;)
    if (series->analysis->hits[series->hit_of_point[point]].counted
        && (series->points[point].grade != RP_GRADE_PURE || n_pure++ < MAX_PURE_JUDGEMENTS))
      shown[n_shown++] = point;

  while (n_shown > 0)
    draw_judgement (frame, shown[--n_shown]);
}

void
rp_scene_frame_draw_marks (const RpSceneFrame *frame)
{
  if (!(frame->list->scene->hidden & RP_SCENE_JUDGEMENTS))
    draw_judgements (frame);
  if (frame->list->scene->ghost != NULL)
    draw_ghost (frame);
}
