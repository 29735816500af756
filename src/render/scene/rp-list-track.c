#include "render/scene/rp-draw-list-private.h"

#include "render/scene/rp-noise.h"

#define LIGHT 0.4
#define LIGHT_SECONDS 0.35
#define NOTABLE_SPEED_CHANGE 0.05
#define DOUBLE_RABBIT_SPEED 2.05
#define DOUBLE_SNAIL_SPEED 0.45
/* A hold is drawn with its first floor, which may be far out of sight. */
#define HOLDS_AHEAD 48
#define HOLDS_BEHIND 4

#define TRAIL_SECONDS 0.42
#define TRAIL_DEGREES 260
#define LEAP 1.5 /* tiles */
#define N_SHARDS 16
#define BURST_SECONDS 1.1
#define SHARD_TRAIL 0.08 /* of those seconds */

typedef struct
{
  RpDrawList *list;
  RpCast *cast;
} Visit;

/* Real seconds since the planets landed. */
static double
get_landing_age (const RpDrawList *self, guint landing)
{
  return (self->time - self->scene->planets->times[landing]) / self->scene->rate;
}

static float
get_rainbow_channel (double hue, double peak, RpColour like)
{
  double distance = fabs (remainder (hue - peak, 1));

  return rp_channel_mix (MIN (like.red, MIN (like.green, like.blue)),
                         MAX (like.red, MAX (like.green, like.blue)),
                         CLAMP (2 - 6 * distance, 0, 1));
}

RpColour
rp_draw_list_colour_track (const RpDrawList *self, RpColouring colouring, RpColour first,
                           RpColour second, double phase)
{
  if ((self->scene->hidden & RP_SCENE_FLASHES)
      && (colouring == RP_COLOURING_BLINK || colouring == RP_COLOURING_SWITCH))
    colouring = RP_COLOURING_GLOW;

  phase = isfinite (phase) ? phase - floor (phase) : 0;
  switch (colouring)
    {
    case RP_COLOURING_GLOW:
      return rp_colour_mix (first, second, (1 - cos (2 * G_PI * phase)) / 2);
    case RP_COLOURING_BLINK:
      return rp_colour_mix (first, second, phase);
    case RP_COLOURING_SWITCH:
      return phase < 0.5 ? first : second;
    case RP_COLOURING_RAINBOW:
      return (RpColour){ get_rainbow_channel (phase, 0, first),
                         get_rainbow_channel (phase, 1 / 3.0, first),
                         get_rainbow_channel (phase, 2 / 3.0, first), first.alpha };
    case RP_COLOURING_VOLUME: /* the hits stand in for the song's loudness */
      return rp_colour_mix (first, second, exp (-get_landing_age (self, self->landing) / 0.2));
    default:
      return first;
    }
}

/* `effect` may be NULL. A RecolorTrack counts in the song's time, and from its own first floor. */
static RpColour
get_look_colour (const RpDrawList *self, const RpEffect *effect, guint floor)
{
  const RpLook *look = effect != NULL ? &effect->look : &rp_default_look;
  gboolean is_timed = effect != NULL && isfinite (effect->time);
  gboolean is_odd =
    look->colouring == RP_COLOURING_STRIPES && (floor - (is_timed ? effect->first : 0)) % 2 == 1;

  return rp_draw_list_colour_track (
    self, look->colouring, rp_colour_unpack (look->colours[is_odd]),
    rp_colour_unpack (look->colours[1]),
    (look->period > 0 ? (is_timed ? self->time : self->seconds) / look->period : 0)
      + floor * (double) look->phase_per_floor);
}

static RpColour
get_colour (const RpDrawList *self, const RpTile *tile)
{
  const float *heat = self->scene->series->heat;
  const RpEffect *effect = tile->recolourings[1];
  double share = 1;

  /* From slate through yellow to red. */
  if (heat != NULL)
    return rp_colour_mix (rp_colour_unpack (0xf6d32dff),
                          rp_colour_unpack (heat[tile->floor] < 0.5 ? 0x56617aff : 0xf0222fff),
                          fabs (2.0 * heat[tile->floor] - 1));

  if (effect != NULL && effect->look.colouring <= RP_COLOURING_STRIPES)
    share = rp_ease_apply (effect->ease, rp_draw_list_get_chart_time (self) - effect->time,
                           effect->duration);

  return share == 1 ? get_look_colour (self, effect, tile->floor)
                    : rp_colour_mix (get_look_colour (self, tile->recolourings[0], tile->floor),
                                     get_look_colour (self, effect, tile->floor), share);
}

static RpIcon
get_icon (const RpScene *scene, guint index)
{
  const RpFloor *floor = &scene->chart->floors[index];
  const RpTween *forced = rp_tweens_find (scene->scenery->level, RP_PROPERTY_FLOOR_ICON, index);
  guint32 changed = floor->flags ^ (index > 0 ? floor[-1].flags : 0);
  double speed = index > 0 ? floor->bpm / floor[-1].bpm : 1;

  if (rp_scenery_has (scene->scenery, RP_PROPERTY_HIDES_ICON, index))
    return RP_ICON_NONE;
  if (forced != NULL && forced->time == index)
    return (RpIcon) forced->goal;

  if (index + 1 == scene->chart->n_floors)
    return RP_ICON_PORTAL;
  if (speed > 1 + NOTABLE_SPEED_CHANGE)
    return speed >= DOUBLE_RABBIT_SPEED ? RP_ICON_DOUBLE_RABBIT : RP_ICON_RABBIT;
  if (speed < 1 - NOTABLE_SPEED_CHANGE)
    return speed <= DOUBLE_SNAIL_SPEED ? RP_ICON_DOUBLE_SNAIL : RP_ICON_SNAIL;
  if (changed & RP_FLOOR_COUNTER_CLOCKWISE)
    return RP_ICON_SWIRL;
  if (changed & RP_FLOOR_THREE_PLANETS)
    return floor->flags & RP_FLOOR_THREE_PLANETS ? RP_ICON_THREE_PLANETS : RP_ICON_TWO_PLANETS;

  return floor->flags & RP_FLOOR_CHECKPOINT ? RP_ICON_CHECKPOINT : RP_ICON_NONE;
}

/* A floor lights up as the planets land on it, and keeps a glow. */
static void
light_up (const RpDrawList *self, const RpTile *tile, RpShownTile *shown)
{
  guint behind = self->floor - tile->floor;

  if (tile->floor > self->floor || tile->floor <= self->scene->planets->floors[0]
      || shown->is_filled)
    return;

  shown->glow = rp_colour_fade (rp_colour_unpack (0xffffffff),
                                RP_GLOW_ALPHA * tile->opacity * tile->look->glow);
  if (behind < self->landing)
    shown->light =
      (float) (LIGHT
               * fmax (1 - get_landing_age (self, self->landing - behind) / LIGHT_SECONDS, 0));
}

static void
add_tile (const RpTile *tile, gpointer data)
{
  const Visit *visit = data;
  RpDrawList *self = visit->list;
  const RpScenery *scenery = self->scene->scenery;
  const RpFloor *floor = &self->scene->chart->floors[tile->floor];
  RpShownTile shown = {
    .matrix = rp_matrix_place (self->camera, tile->centre, tile->rotation, tile->scale),
    .length = (float) rp_scenery_get (scenery, RP_PROPERTY_TILE_LENGTH, tile->floor),
    .width = (float) (rp_scenery_get (scenery, RP_PROPERTY_TILE_WIDTH, tile->floor)
                      * scenery->effects->unit / RP_UNIT),
  };
  double span = RP_TILE_SPAN * fmaxf (fmaxf (shown.length, shown.width), 1);

  if (!rp_draw_list_shows (self, &shown.matrix, (RpVector){ span, span }))
    return;

  shown.colour = rp_colour_fade (get_colour (self, tile), tile->opacity);
  shown.back = tile->floor > 0 ? floor[-1].direction + 180 : 180;
  shown.out = floor->direction;
  shown.texture = tile->first_look->texture_size > 0
                    ? scenery->picture_of_file[tile->first_look->texture]
                    : RP_NO_PICTURE;
  shown.texture_size = (float) (tile->first_look->texture_size * scenery->effects->unit);
  shown.style = tile->look->style;
  shown.is_midspin = (floor->flags & RP_FLOOR_MIDSPIN) != 0;
  shown.is_filled = self->scene->series->heat != NULL;
  shown.icon = get_icon (self->scene, tile->floor);
  shown.is_icon_red = floor->turn < 180;
  shown.icon_spin = (gint8) (shown.icon == RP_ICON_SWIRL ? rp_floor_get_spin (floor) : 1);
  shown.icon_alpha = (float) tile->opacity;
  light_up (self, tile, &shown);

  rp_cast_add_behind (visit->cast, (int) tile->floor);
  rp_draw_list_add (self, RP_LAYER_TILES, &shown);
}

static void
add_hold (RpDrawList *self, guint index)
{
  const RpFloor *floor = &self->scene->chart->floors[index];
  double time = rp_draw_list_get_chart_time (self);
  RpTile tile = rp_track_get_tile (self->scene->track, index, time);
  double alpha = index < self->floor
                   ? 1 - (self->time - floor[1].entry_time) / self->scene->rate / LIGHT_SECONDS
                 : index == self->floor ? 1
                                        : tile.opacity * fmin (fabs (tile.scale.x), 1);
  RpShownHold hold = {
    rp_matrix_apply (&self->camera, tile.centre),
    rp_matrix_apply (&self->camera, rp_track_locate (self->scene->track, index + 1, time)),
    (float) (index == self->floor ? rp_ease_apply ((RpEase){ 0 }, self->time - floor->entry_time,
                                                   floor[1].entry_time - floor->entry_time)
                                  : index < self->floor),
    (float) fmin (alpha, 1),
  };

  if (alpha > RP_LEAST_ALPHA)
    rp_draw_list_add (self, RP_LAYER_HOLDS, &hold);
}

static RpBounds
get_bounds (const RpDrawList *self)
{
  RpView view = self->view;
  RpVector axis = rp_vector_step ((RpVector){ 0, 0 }, view.rotation, 0.5);
  double width = view.height * self->width / self->height;
  double across = width * fabs (axis.x) + view.height * fabs (axis.y);
  double up = width * fabs (axis.y) + view.height * fabs (axis.x);

  return (RpBounds){ view.centre.x - across, view.centre.y - up, view.centre.x + across,
                     view.centre.y + up };
}

void
rp_draw_list_add_track (RpDrawList *self, RpCast *cast)
{
  const RpChart *chart = self->scene->chart;

  rp_cast_add_behind (cast, (int) chart->n_floors);
  for (guint i = MAX (self->floor, HOLDS_BEHIND) - HOLDS_BEHIND;
       i + 1 < chart->n_floors && i < self->floor + HOLDS_AHEAD; i++)
    if (chart->floors[i].flags & RP_FLOOR_HOLD)
      add_hold (self, i);

  rp_track_visit (self->scene->track, rp_draw_list_get_chart_time (self), get_bounds (self),
                  add_tile, &(Visit){ self, cast });
  rp_cast_add_behind (cast, -1);
}

RpShownPlanet
rp_shown_planet_new (RpPlanet planet, double radius)
{
  static const guint32 colours[RP_N_PLANETS][2] = { { 0xff3b30ff, 0xffb199ff },
                                                    { 0x2484ffff, 0xa8dcffff },
                                                    { 0x35c759ff, 0xc2f5c0ff } };

  return (RpShownPlanet){ .radius = radius,
                          .body = rp_colour_unpack (colours[planet][0]),
                          .shine = rp_colour_unpack (colours[planet][1]),
                          .trail = rp_colour_unpack (colours[planet][0]) };
}

/* At a death, a planet bursts into small ones, which slow down as they shrink away. */
static void
add_shards (RpDrawList *self, const RpShownPlanet *whole, guint seed, double progress)
{
  for (guint n = 0; n < N_SHARDS && progress < 1; n++)
    {
      RpShownPlanet shard = *whole;
      double degrees = 360.0 * (n + rp_noise (seed, n)) / N_SHARDS;
      double speed = rp_noise (seed, N_SHARDS + n);

      shard.radius *= (0.55 - 0.35 * speed) * (1 - progress);
      for (guint i = 0; i < RP_N_TRAIL_POINTS; i++)
        {
          double then = fmax (progress - SHARD_TRAIL * i / RP_N_TRAIL_POINTS, 0);

          shard.points[i] = rp_vector_step (
            whole->points[0], degrees, whole->radius * (3 + 9 * speed) * (1 - pow (1 - then, 4)));
        }

      rp_draw_list_add (self, RP_LAYER_PLANETS, &shard);
    }
}

void
rp_draw_list_add_planets (RpDrawList *self)
{
  const RpScenery *scenery = self->scene->scenery;
  const RpPlanets *planets = self->scene->planets;
  double length = fmin (TRAIL_SECONDS * self->scene->rate,
                        TRAIL_DEGREES / (3 * planets->chart->floors[self->floor].bpm));
  guint n_planets = planets->chart->floors[self->floor].flags & RP_FLOOR_THREE_PLANETS ? 3 : 2;
  const RpStages *stages = &self->scene->stages;
  double death = stages->ending == RP_ENDING_DEATH ? stages->end : INFINITY;
  RpPose poses[RP_N_TRAIL_POINTS];

  for (guint i = 0; i < RP_N_TRAIL_POINTS; i++)
    {
      double time = fmin (self->time, death) - length * i / (RP_N_TRAIL_POINTS - 1);

      poses[i] = rp_planets_get_pose (
        planets, planets->floors[rp_planets_find_landing (planets, time)], time);
    }

  for (RpPlanet planet = 0; planet < n_planets; planet++)
    {
      double scale = rp_scenery_get (scenery, RP_PROPERTY_PLANET_SCALE + planet,
                                     rp_draw_list_get_chart_time (self));
      RpShownPlanet shown =
        rp_shown_planet_new (planet, RP_PLANET_RADIUS / RP_UNIT * scenery->effects->unit
                                       * self->tile_size * fabs (scale));
      gboolean has_ended = FALSE;

      /* A trail ends where its planet appeared, or leapt to a floor that was put elsewhere. */
      for (guint i = 0; i < RP_N_TRAIL_POINTS; i++)
        {
          RpVector *point = &shown.points[i];

          *point = rp_matrix_apply (&self->camera, poses[i].places[planet]);
          has_ended |=
            i > 0
            && (planet >= poses[i].n_planets
                || hypot (point->x - point[-1].x, point->y - point[-1].y) > LEAP * self->tile_size);
          if (has_ended)
            *point = point[-1];
        }

      if (shown.radius > 0 && self->time > death)
        add_shards (self, &shown, planet, (self->time - death) / self->scene->rate / BURST_SECONDS);
      else if (shown.radius > 0)
        rp_draw_list_add (self, RP_LAYER_PLANETS, &shown);
    }
}
