#include "render/scene/rp-draw-list-private.h"

#include "util/rp-bisect.h"

#define IDLE_WITHIN 1e-4

void
rp_draw_list_add_flash (RpDrawList *self, gboolean is_in_front)
{
  GArray *flashes = self->scene->scenery->flashes[is_in_front];
  double time = rp_draw_list_get_chart_time (self);
  guint n_started = rp_effects_count_started (flashes, time);
  const RpEffect *effect = n_started > 0 ? &g_array_index (flashes, RpEffect, n_started - 1) : NULL;
  RpColour *colour = &self->flashes[is_in_front];
  RpLayer layer = { RP_LAYER_FLASH, is_in_front, 1 };
  double share;

  *colour = (RpColour){ 0 };
  if (effect == NULL || effect->flash.is_in_front != is_in_front)
    return;

  share = rp_ease_apply (effect->ease, time - effect->time, effect->duration);
  *colour = rp_colour_mix (rp_colour_unpack (effect->flash.colours[0]),
                           rp_colour_unpack (effect->flash.colours[1]), share);
  colour->alpha = rp_channel_mix (effect->flash.opacities[0], effect->flash.opacities[1], share);
  if (colour->alpha > RP_LEAST_ALPHA)
    g_array_append_val (self->layers, layer);
}

/* The intensity at which it changes nothing, or NaN. */
static double
get_idle_intensity (RpFilter filter)
{
  switch (filter)
    {
    case RP_FILTER_ABERRATION:
    case RP_FILTER_FISHEYE:
      return 0.5;
    case RP_FILTER_STATIC:
    case RP_FILTER_DRAWING:
    case RP_FILTER_COMPRESSION:
    case RP_FILTER_WAVES:
    case RP_FILTER_PIXELATE:
    case RP_FILTER_SEPIA:
    case RP_FILTER_GRAYSCALE:
    case RP_FILTER_RAIN:
    case RP_FILTER_MOTION_BLUR:
    case RP_FILTER_GRAIN:
    case RP_FILTER_BLOOM:
    case RP_FILTER_BLUR:
    case RP_FILTER_SHARPEN:
    case RP_FILTER_CONTRAST:
    case RP_FILTER_OIL_PAINT:
    case RP_FILTER_LIGHT_WATER:
      return 0;
    default:
      return NAN;
    }
}

/* These flicker by themselves, or are switched on and off to the beat. */
static gboolean
is_restless (RpFilter filter)
{
  return filter == RP_FILTER_GLITCH || filter == RP_FILTER_COMPRESSION || filter == RP_FILTER_FUNK
         || filter == RP_FILTER_STATIC || filter == RP_FILTER_VHS || filter == RP_FILTER_INVERT;
}

static RpVector
get_motion (const RpDrawList *self)
{
  RpView before =
    rp_scene_frame_view (self->scene, self->time - RP_SHUTTER_SECONDS * self->scene->rate,
                         (double) self->width / self->height);
  RpVector pixels = { before.centre.x - self->view.centre.x,
                      before.centre.y - self->view.centre.y };

  cairo_matrix_transform_distance (&self->camera, &pixels.x, &pixels.y);
  return (RpVector){ pixels.x / self->width / RP_SHUTTER_SECONDS,
                     -pixels.y / self->height / RP_SHUTTER_SECONDS };
}

static gboolean
find_filter (const RpDrawList *self, double time, RpPass *pass)
{
  const RpTweens *filters = self->scene->scenery->filters;

  for (guint family = RP_FILTER_IS_ON; family < RP_N_FILTER_PROPERTIES; family += 2)
    {
      guint property = pass->filter * RP_N_FILTER_PROPERTIES + family;
      const RpTween *switching = rp_tweens_find (filters, property, time);

      if (switching == NULL || switching->goal == 0)
        continue;

      pass->age = (time - fmax (switching->time, 0)) / self->scene->rate;
      pass->intensity = (float) rp_tweens_get (
        filters, property + 1, time,
        rp_filter_get_first_intensity (pass->filter, family != RP_FILTER_IS_ON));
      if (pass->filter == RP_FILTER_MOTION_BLUR)
        pass->vector = get_motion (self);

      return pass->filter != RP_FILTER_MOTION_BLUR
             || hypot (pass->vector.x, pass->vector.y) > IDLE_WITHIN;
    }

  return FALSE;
}

static RpVector
get_scroll (const RpScenery *scenery, double time)
{
  const RpScroll *scroll =
    &g_array_index (scenery->scrolls, RpScroll,
                    rp_bisect (scenery->scrolls->data, scenery->scrolls->len, sizeof (RpScroll),
                               offsetof (RpScroll, time), nextafter (time, INFINITY))
                      - 1);
  RpVector shift = { scroll->shift.x + scroll->speed.x * (time - scroll->time),
                     scroll->shift.y + scroll->speed.y * (time - scroll->time) };

  return (RpVector){ shift.x - floor (shift.x), shift.y - floor (shift.y) };
}

static gboolean
find_pass (const RpDrawList *self, double time, RpPass *pass)
{
  const RpScenery *scenery = self->scene->scenery;

  switch (pass->filter)
    {
    case RP_FILTER_BLOOM:
      pass->intensity = (float) rp_scenery_get (scenery, RP_PROPERTY_BLOOM_INTENSITY, time);
      pass->vector.x = rp_scenery_get (scenery, RP_PROPERTY_BLOOM_THRESHOLD, time);
      pass->colour = rp_scenery_get_colour (scenery, RP_PROPERTY_BLOOM_COLOUR, time);
      return rp_scenery_has (scenery, RP_PROPERTY_BLOOMS, time);
    case RP_FILTER_SCREEN_TILE:
      pass->vector = rp_scenery_get_pair (scenery, RP_PROPERTY_SCREEN_TILES, time);
      return pass->vector.x != 1 || pass->vector.y != 1;
    case RP_FILTER_SCREEN_SCROLL:
      pass->vector = get_scroll (scenery, time);
      return pass->vector.x != 0 || pass->vector.y != 0;
    default:
      return find_filter (self, time, pass);
    }
}

void
rp_draw_list_add_passes (RpDrawList *self)
{
  const RpScene *scene = self->scene;
  double time = rp_draw_list_get_chart_time (self);
  const RpTween *mirrors = rp_tweens_find (scene->scenery->level, RP_PROPERTY_MIRRORS, time);

  for (RpFilter filter = 0; scene->has_visuals && filter < RP_N_FILTERS; filter++)
    {
      RpPass pass = { .filter = filter, .intensity = 1 };

      if (!((scene->hidden & RP_SCENE_FLASHES) && is_restless (filter))
          && find_pass (self, time, &pass)
          && !(fabs (pass.intensity - get_idle_intensity (filter)) < IDLE_WITHIN))
        g_array_append_val (self->passes, pass);
    }

  if (mirrors != NULL && mirrors->goal != 0 && self->time >= 0)
    self->mirrors_since = fmax (mirrors->time, 0);
}
