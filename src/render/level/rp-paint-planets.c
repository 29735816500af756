#include "render/level/rp-scene-frame-private.h"

#include <math.h>

#define RADIUS 0.23 /* tiles */
#define TRAIL_SECONDS 0.42
#define TRAIL_DEGREES 260
#define N_TRAIL_POINTS 28
#define LEAP 1.5 /* tiles */

#define JUDGEMENT_SECONDS 0.9
#define RIPPLE_SECONDS 0.3
/* A fast passage would bury the track, and its mistakes, under texts. */
#define MAX_JUDGEMENTS 48
#define MAX_PURE_JUDGEMENTS 2

static const struct
{
  guint32 body;
  guint32 shine;
} colours[RP_N_PLANETS] = { { 0xff3b30, 0xffb199 },
                            { 0x2484ff, 0xa8dcff },
                            { 0x35c759, 0xc2f5c0 } };

/* One shape from the planet back to `n_points`, where it has tapered away. */
static void
add_trail (cairo_t *cr, const RpVector *points, guint n_points, double radius)
{
  RpVector sides[N_TRAIL_POINTS][2];
  RpVector normal = { 0, 0 };
  double to_end[N_TRAIL_POINTS] = { 0 };

  for (guint i = n_points - 1; i-- > 0;)
    to_end[i] =
      to_end[i + 1] + hypot (points[i + 1].x - points[i].x, points[i + 1].y - points[i].y);

  for (guint i = 0; i < n_points; i++)
    {
      RpVector before = points[MAX (i, 1) - 1], after = points[MIN (i + 1, n_points - 1)];
      double length = hypot (after.x - before.x, after.y - before.y);
      double width = radius * to_end[i] / MAX (to_end[0], radius);

      if (length > radius / 100)
        normal = (RpVector){ (before.y - after.y) / length, (after.x - before.x) / length };
      sides[i][0] = (RpVector){ points[i].x + normal.x * width, points[i].y + normal.y * width };
      sides[i][1] = (RpVector){ points[i].x - normal.x * width, points[i].y - normal.y * width };
    }

  for (guint i = 0; i < n_points; i++)
    cairo_line_to (cr, sides[i][0].x, sides[i][0].y);
  for (guint i = n_points; i-- > 0;)
    cairo_line_to (cr, sides[i][1].x, sides[i][1].y);
}

static void
draw_trail (const RpSceneFrame *frame, RpPlanet planet, const RpVector *points, double radius)
{
  add_trail (frame->cr, points, N_TRAIL_POINTS, radius);
  rp_cairo_fill (frame->cr, colours[planet].body, 0.38);

  add_trail (frame->cr, points, N_TRAIL_POINTS * 2 / 3, radius * 0.7);
  rp_cairo_fill (frame->cr, colours[planet].body, 0.55);
}

static void
draw_body (cairo_t *cr, RpPlanet planet, RpVector centre, double radius)
{
  cairo_pattern_t *glow = cairo_pattern_create_radial (centre.x, centre.y, radius * 0.1, centre.x,
                                                       centre.y, radius * 1.6);
  const struct
  {
    double offset;
    guint32 colour;
    double alpha;
  } stops[] = { { 0, colours[planet].shine, 1 },
                { 0.57, colours[planet].body, 1 },
                { 0.6, colours[planet].body, 1 },
                { 0.625, colours[planet].body, 0.35 },
                { 1, colours[planet].body, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    cairo_pattern_add_color_stop_rgba (glow, stops[i].offset, (stops[i].colour >> 16) / 255.0,
                                       (stops[i].colour >> 8 & 0xff) / 255.0,
                                       (stops[i].colour & 0xff) / 255.0, stops[i].alpha);

  cairo_set_source (cr, glow);
  rp_cairo_fill_disc (cr, centre, radius * 1.6);
  cairo_pattern_destroy (glow);
}

void
rp_scene_frame_draw_planets (const RpSceneFrame *frame)
{
  const RpPlanets *planets = frame->scene->planets;
  double length = fmin (TRAIL_SECONDS * frame->rate,
                        TRAIL_DEGREES / (3 * planets->chart->floors[frame->floor].bpm));
  double radius = RADIUS * frame->tile_size;
  RpVector points[RP_N_PLANETS][N_TRAIL_POINTS];
  gboolean has_ended[RP_N_PLANETS] = { 0 };
  guint n_planets = rp_planets_get_pose (planets, frame->floor, frame->time).n_planets;

  for (guint i = 0; i < N_TRAIL_POINTS; i++)
    {
      double time = frame->time - length * i / (N_TRAIL_POINTS - 1);
      RpPose pose = rp_planets_get_pose (
        planets, planets->floors[rp_planets_find_landing (planets, time)], time);

      for (RpPlanet planet = 0; planet < RP_N_PLANETS; planet++)
        {
          RpVector *point = &points[planet][i];

          /* A trail ends where its planet appeared, or leapt to a floor that was put elsewhere. */
          *point = rp_matrix_apply (&frame->camera, pose.places[planet]);
          has_ended[planet] |= i > 0
                               && (planet >= pose.n_planets
                                   || hypot (point->x - point[-1].x, point->y - point[-1].y)
                                        > LEAP * frame->tile_size);
          if (has_ended[planet])
            *point = point[-1];
        }
    }

  for (RpPlanet planet = 0; planet < n_planets; planet++)
    draw_trail (frame, planet, points[planet], radius);
  for (RpPlanet planet = 0; planet < n_planets; planet++)
    if (rp_scene_frame_shows (frame, points[planet][0], 2 * radius))
      draw_body (frame->cr, planet, points[planet][0], radius);
}

static void
draw_ring (const RpSceneFrame *frame, RpVector place, double radius, guint32 colour, double alpha)
{
  RpVector pixel = rp_matrix_apply (&frame->camera, place);

  cairo_new_path (frame->cr);
  cairo_arc (frame->cr, pixel.x, pixel.y, radius * frame->tile_size, 0, 2 * G_PI);
  rp_cairo_set_colour (frame->cr, colour, 0.25 * alpha);
  cairo_fill_preserve (frame->cr);
  rp_cairo_stroke (frame->cr, frame->tile_size * 0.035, colour, 0.9 * alpha);
}

/* The other run's planets are mostly where this run's are, so they are drawn larger, and leave a
 * mark where each of its hits was made. It fades when its run is over. */
void
rp_scene_frame_draw_ghost (const RpSceneFrame *frame)
{
  const RpPlanets *ghost = frame->scene->ghost;
  const RpSeries *rival = frame->scene->series->rival;
  guint n_hits = rp_times_count_until (rival->times, rival->n_points, frame->time);
  RpPose pose = rp_planets_get_pose (
    ghost, ghost->floors[rp_planets_find_landing (ghost, frame->time)], frame->time);
  double alpha =
    fmin (fmin (frame->time - rival->start, rival->end - frame->time) / frame->rate, 1);

  for (guint point = n_hits; point-- > 0 && point + MAX_JUDGEMENTS >= n_hits;)
    {
      double life = 1 - (frame->time - rival->times[point]) / frame->rate / JUDGEMENT_SECONDS;
      guint hit = rival->hit_of_point[point], floor = rival->analysis->run->hits[hit].floor;
      RpGrade grade = rival->points[point].grade;

      if (life > 0 && rival->analysis->hits[hit].counted)
        draw_ring (
          frame,
          rp_planets_get_pose (ghost, floor, rival->times[point]).places[ghost->roles[floor][1]],
          RADIUS / 2, grade > RP_GRADE_PURE ? rp_grade_get_colour (grade) : RP_GHOST_COLOUR, life);
    }

  for (RpPlanet planet = 0; alpha > 0 && planet < pose.n_planets; planet++)
    draw_ring (frame, pose.places[planet], RADIUS * 1.45, RP_GHOST_COLOUR, alpha);
}

/* It stands where the planet was as the key went down. */
static void
draw_judgement (const RpSceneFrame *frame, guint point)
{
  const RpSeries *series = frame->scene->series;
  const RpPlanets *planets = frame->scene->planets;
  guint hit = series->hit_of_point[point];
  guint floor = series->analysis->run->hits[hit].floor;
  RpGrade grade = series->points[point].grade;
  RpVector pixel = rp_matrix_apply (
    &frame->camera,
    rp_planets_get_pose (planets, floor, series->times[point]).places[planets->roles[floor][1]]);
  double age = rp_canvas_get_age (frame->canvas, point), unit = frame->canvas->unit;
  double ripple = age / RIPPLE_SECONDS;
  RpTextStyle style = { (grade == RP_GRADE_PURE ? 32 : 40) * unit, rp_grade_get_colour (grade),
                        TRUE, 0 };

  if (!rp_scene_frame_shows (frame, pixel, 300 * unit))
    return;

  if (ripple < 1)
    {
      cairo_arc (frame->cr, pixel.x, pixel.y, frame->tile_size * (RADIUS + 0.32 * sqrt (ripple)), 0,
                 2 * G_PI);
      rp_cairo_stroke (frame->cr, frame->tile_size * 0.05 * (1 - ripple), style.colour,
                       0.9 * (1 - ripple));
    }

  if (series->analysis->hits[hit].judgement == RP_JUDGEMENT_UNKNOWN)
    return;

  rp_canvas_draw_label (
    frame->canvas, rp_judgement_get_label (series->analysis->hits[hit].judgement), style, pixel.x,
    pixel.y - MIN (frame->tile_size * 1.15, 260 * unit) - (16 + 30 * sqrt (age)) * unit, 0.5,
    MIN (2.5 * (1 - age / JUDGEMENT_SECONDS), 1));
}

void
rp_scene_frame_draw_judgements (const RpSceneFrame *frame)
{
  const RpSeries *series = frame->scene->series;
  guint shown[MAX_JUDGEMENTS];
  guint n_shown = 0, n_pure = 0;

  for (guint point = frame->canvas->n_hits;
       point-- > 0 && point + MAX_JUDGEMENTS >= frame->canvas->n_hits
       && rp_canvas_get_age (frame->canvas, point) < JUDGEMENT_SECONDS;)
    if (series->analysis->hits[series->hit_of_point[point]].counted
        && (series->points[point].grade != RP_GRADE_PURE || n_pure++ < MAX_PURE_JUDGEMENTS))
      shown[n_shown++] = point;

  while (n_shown > 0)
    draw_judgement (frame, shown[--n_shown]);
}
