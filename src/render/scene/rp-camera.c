#include "render/scene/rp-camera.h"

#include <math.h>

#define TILES_IN_VIEW (20.0 / 3)
#define FOLLOW_BEATS 2
/* Wider than the game's, for reading ahead. */
#define PLAIN_ZOOM 1.6
#define LEAST_ZOOM 0.02

enum
{
  X,
  Y,
  ROTATION,
  ZOOM,
  N_PROPERTIES
};

typedef struct
{
  double from;
  double to;
  const RpEffect *effect; /* NULL once it is at its end */
} Tween;

/* The camera from one of its effects up to the next. */
typedef struct
{
  Tween tweens[N_PROPERTIES];
  gboolean follows;   /* whether X and Y count from the follow point, or from the origin */
  double anchor[2];   /* what a position is added to */
  double position[2]; /* the last that was given */
} Shot;

struct _RpCamera
{
  const RpPlanets *planets;
  RpVector (*moves)[2]; /* where the follow point goes from and to after each landing */
  GArray *shots;        /* of Shot */
  GArray *shot_times;   /* of double, for all shots but the first */
};

static RpVector
follow_from (const RpCamera *self, guint landing, double time)
{
  guint floor = self->planets->floors[landing];
  double share = rp_ease_apply ((RpEase){ 0 }, time - self->planets->times[landing],
                                FOLLOW_BEATS * 60 / self->planets->chart->floors[floor].bpm);

  return rp_vector_add (rp_vector_mix (self->moves[landing][0], self->moves[landing][1], share),
                        rp_planets_get_glide (self->planets, floor, time));
}

static RpVector
get_follow_point (const RpCamera *self, double time)
{
  return follow_from (self, rp_planets_find_landing (self->planets, time), time);
}

static void
plan_following (RpCamera *self)
{
  const RpPlanets *planets = self->planets;

  self->moves[0][0] = self->moves[0][1] = rp_planets_get_foothold (
    planets, planets->floors[0], planets->chart->floors[planets->floors[0]].entry_time);

  for (guint i = 1; i < planets->n_landings; i++)
    {
      self->moves[i][0] = follow_from (self, i - 1, planets->times[i]);
      self->moves[i][1] = rp_planets_get_foothold (planets, planets->floors[i], planets->times[i]);
    }
}

static void
aim (Tween *tween, double goal, const RpEffect *effect)
{
  if (!isnan (goal))
    *tween = (Tween){ tween->to, goal, effect };
}

/* The camera stays where it is; only what its place counts from changes. */
static void
change_anchor (const RpCamera *self, Shot *shot, const RpEffect *effect)
{
  const RpFloor *floor = &self->planets->chart->floors[effect->floor];
  gboolean follows = effect->camera.anchor == RP_CAMERA_PLAYER;
  gboolean is_on_tile = effect->camera.anchor == RP_CAMERA_TILE;

  if (follows != shot->follows && isfinite (effect->time))
    {
      RpVector point = get_follow_point (self, effect->time);

      shot->tweens[X].to += follows ? -point.x : point.x;
      shot->tweens[Y].to += follows ? -point.y : point.y;
    }

  shot->follows = follows;
  shot->anchor[X] = is_on_tile ? floor->x : 0;
  shot->anchor[Y] = is_on_tile ? floor->y : 0;
}

static void
apply_effect (const RpCamera *self, Shot *shot, const RpEffect *effect)
{
  RpCameraAnchor anchor = effect->camera.anchor;
  gboolean is_relative =
    anchor == RP_CAMERA_LAST_POSITION || anchor == RP_CAMERA_LAST_POSITION_NO_ROTATION;
  gboolean names_anchor = !is_relative && anchor != RP_CAMERA_UNCHANGED;
  const Shot before = *shot;

  if (names_anchor)
    change_anchor (self, shot, effect);

  for (guint axis = X; axis <= Y; axis++)
    {
      double position = effect->camera.position[axis];

      if (!isnan (position))
        shot->position[axis] = position + (is_relative ? shot->position[axis] : 0);
      if (!isnan (position) || shot->follows != before.follows
          || shot->anchor[axis] != before.anchor[axis])
        aim (&shot->tweens[axis], shot->anchor[axis] + shot->position[axis], effect);
    }

  aim (&shot->tweens[ROTATION],
       effect->camera.rotation
         + (anchor == RP_CAMERA_LAST_POSITION ? shot->tweens[ROTATION].to : 0),
       effect);
  aim (&shot->tweens[ZOOM], effect->camera.zoom, effect);
}

RpCamera *
rp_camera_new (const RpPlanets *planets, GArray *effects)
{
  RpCamera *self = g_new (RpCamera, 1);
  Shot shot = { .tweens[ZOOM].to = PLAIN_ZOOM, .follows = TRUE };

  *self = (RpCamera){ planets, g_malloc_n (planets->n_landings, sizeof *self->moves),
                      g_array_new (FALSE, FALSE, sizeof (Shot)),
                      g_array_sized_new (FALSE, FALSE, sizeof (double), 1) };
  plan_following (self);

  g_array_append_val (self->shots, shot);
  shot.tweens[ZOOM].to = 1;

  for (guint i = 0; i < effects->len; i++)
    {
      const RpEffect *effect = &g_array_index (effects, RpEffect, i);

      if (effect->type != RP_EFFECT_CAMERA)
        continue;

      apply_effect (self, &shot, effect);
      g_array_append_val (self->shots, shot);
      g_array_append_val (self->shot_times, effect->time);
    }

  return self;
}

void
rp_camera_free (RpCamera *self)
{
  g_free (self->moves);
  g_array_unref (self->shots);
  g_array_unref (self->shot_times);
  g_free (self);
}

static double
get_value (const Tween *tween, double time)
{
  const RpEffect *effect = tween->effect;

  return effect == NULL
           ? tween->to
           : tween->from
               + (tween->to - tween->from)
                   * rp_ease_apply (effect->ease, time - effect->time, effect->duration);
}

RpView
rp_camera_get_view (const RpCamera *self, double time)
{
  const Shot *shot =
    &g_array_index (self->shots, Shot,
                    rp_times_count_until (&g_array_index (self->shot_times, double, 0),
                                          self->shot_times->len, time));
  RpVector centre = { get_value (&shot->tweens[X], time), get_value (&shot->tweens[Y], time) };
  double zoom = get_value (&shot->tweens[ZOOM], time);

  return (RpView){ shot->follows ? rp_vector_add (centre, get_follow_point (self, time)) : centre,
                   get_value (&shot->tweens[ROTATION], time) + (zoom < 0 ? 180 : 0),
                   TILES_IN_VIEW * fmax (fabs (zoom), LEAST_ZOOM) };
}
