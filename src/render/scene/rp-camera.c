#include "render/scene/rp-camera.h"

#include <math.h>

#define UNITS_IN_VIEW 10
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
  gboolean follows;    /* whether X and Y count from the follow point, or from the origin */
  double anchor[2];    /* what a position is added to */
  double position[2];  /* the last that was given */
  RpCameraAnchor mode; /* the last that was named */
  guint floor;         /* where that was */
} Shot;

struct _RpCamera
{
  const RpPlanets *planets;
  double unit;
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

RpVector
rp_camera_get_follow_point (const RpCamera *self, double time)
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
change_anchor (const RpCamera *self, Shot *shot, const RpEffect *effect, RpCameraAnchor mode)
{
  const RpFloor *floor = &self->planets->chart->floors[effect->floor];
  gboolean follows = mode == RP_CAMERA_PLAYER;
  gboolean is_on_tile = mode == RP_CAMERA_TILE;

  if (follows != shot->follows && isfinite (effect->time))
    {
      RpVector point = rp_camera_get_follow_point (self, effect->time);

      shot->tweens[X].to += follows ? -point.x : point.x;
      shot->tweens[Y].to += follows ? -point.y : point.y;
    }

  shot->follows = follows;
  shot->anchor[X] = is_on_tile ? floor->x : 0;
  shot->anchor[Y] = is_on_tile ? floor->y : 0;
}

/* Naming the present anchor again does not count where a coordinate is left out. */
static gboolean
names_anchor (const Shot *shot, const RpEffect *effect)
{
  RpCameraAnchor mode = effect->camera.anchor;
  gboolean is_partial =
    effect->camera.has_position && isnan (effect->camera.position[X] + effect->camera.position[Y]);

  return mode != RP_CAMERA_UNCHANGED
         && !(is_partial && mode == shot->mode
              && (mode == RP_CAMERA_PLAYER
                  || (mode == RP_CAMERA_TILE && effect->floor == shot->floor)));
}

static void
apply_effect (const RpCamera *self, Shot *shot, const RpEffect *effect, gboolean is_old)
{
  gboolean is_named = names_anchor (shot, effect);
  RpCameraAnchor mode = is_named ? effect->camera.anchor
                        : is_old ? RP_CAMERA_LAST_POSITION_NO_ROTATION
                                 : shot->mode;
  gboolean is_relative = mode >= RP_CAMERA_LAST_POSITION;
  const Shot before = *shot;

  if (is_named)
    {
      shot->mode = mode;
      shot->floor = effect->floor;
    }
  if (!is_relative && (is_named || effect->camera.has_position))
    change_anchor (self, shot, effect, mode);

  for (guint axis = X; axis <= Y; axis++)
    {
      double position = effect->camera.position[axis];

      if (isnan (position) && is_named && effect->camera.has_position)
        position = 0;
      else if (isnan (position) && is_named
               && (shot->follows != before.follows || shot->anchor[axis] != before.anchor[axis]))
        position = shot->position[axis];

      if (!isnan (position))
        shot->position[axis] = position + (is_relative ? shot->position[axis] : 0);
      aim (&shot->tweens[axis],
           position + (is_relative ? shot->tweens[axis].to : shot->anchor[axis]), effect);
    }

  aim (&shot->tweens[ROTATION],
       effect->camera.rotation + (mode == RP_CAMERA_LAST_POSITION ? shot->tweens[ROTATION].to : 0),
       effect);
  aim (&shot->tweens[ZOOM], effect->camera.zoom, effect);
}

RpCamera *
rp_camera_new (const RpPlanets *planets, const RpEffects *effects)
{
  RpCamera *self = g_new (RpCamera, 1);
  Shot shot = { .tweens[ZOOM].to = PLAIN_ZOOM, .follows = TRUE };

  *self = (RpCamera){ planets, effects->unit, g_malloc_n (planets->n_landings, sizeof *self->moves),
                      g_array_new (FALSE, FALSE, sizeof (Shot)),
                      g_array_sized_new (FALSE, FALSE, sizeof (double), 1) };
  plan_following (self);

  g_array_append_val (self->shots, shot);
  shot.tweens[ZOOM].to = 1;

  for (guint i = 0; i < effects->timeline->len; i++)
    {
      const RpEffect *effect = &g_array_index (effects->timeline, RpEffect, i);

      if (effect->type != RP_EFFECT_CAMERA)
        continue;

      apply_effect (self, &shot, effect, effects->has_old_camera);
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

  return (RpView){ shot->follows ? rp_vector_add (centre, rp_camera_get_follow_point (self, time))
                                 : centre,
                   get_value (&shot->tweens[ROTATION], time) + (zoom < 0 ? 180 : 0),
                   UNITS_IN_VIEW * self->unit * fmax (fabs (zoom), LEAST_ZOOM) };
}
