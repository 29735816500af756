#include "render/scene/rp-draw-list-private.h"

#include "render/scene/rp-noise.h"

#define PULSE 0.02
#define PULSE_SECONDS 1
/* Charts are made for a screen of this shape. */
#define USUAL_ASPECT (16.0 / 9)
/* A planet's centre stays this many tiles from the side. */
#define MARGIN 0.5
/* An author may let the planets leave during an outro, but hardly for this long. */
#define LOST_SECONDS 20
#define N_LOST_SAMPLES 1000
#define SHAKE_SPREAD 60 /* degrees to either side */

static double
get_pulse (const RpScene *scene, double time)
{
  const RpPlanets *planets = scene->planets;
  double age = (time - planets->times[rp_planets_find_landing (planets, time)]) / scene->rate;

  return scene->scenery->effects->pulses && !(scene->hidden & (RP_SCENE_CAMERA | RP_SCENE_SHAKES))
           ? 1 - PULSE * fmax (1 - age / PULSE_SECONDS, 0)
           : 1;
}

/* A shake swings to and fro, and starts and ends at rest. */
static RpVector
get_turning_point (guint seed, double index, double n_swings)
{
  if (index <= 0 || index >= n_swings)
    return (RpVector){ 0, 0 };

  return rp_vector_step ((RpVector){ 0, 0 },
                         360 * rp_noise (seed, 0) + 180 * index
                           + SHAKE_SPREAD * (2 * rp_noise (seed, (guint64) index) - 1),
                         1);
}

static RpVector
get_shake (const RpScene *scene, double time)
{
  GArray *shakes = scene->scenery->shakes;
  guint n_started = rp_effects_count_started (shakes, time);
  const RpEffect *shake = n_started > 0 ? &g_array_index (shakes, RpEffect, n_started - 1) : NULL;
  double progress, eased, n_swings, swing, share, strength;

  if (shake == NULL || !(time - shake->time < shake->duration))
    return (RpVector){ 0, 0 };

  progress = (time - shake->time) / shake->duration;
  eased = rp_ease_apply (shake->ease, progress, 1);
  n_swings = fmin (fmax (floor (shake->shake.pace * shake->duration / scene->rate), 2), G_MAXINT);
  share = modf (progress * n_swings, &swing);

  strength = shake->shake.strength * scene->scenery->effects->unit;
  strength *= shake->shake.fades ? 1 - progress : 1;
  strength *= shake->ease.eases_in && shake->ease.eases_out ? 1 - fabs (2 * eased - 1)
              : shake->ease.eases_in                        ? eased
              : shake->ease.eases_out                       ? 1 - eased
                                                            : 1;

  return rp_vector_mix ((RpVector){ 0, 0 },
                        rp_vector_mix (get_turning_point (n_started, swing, n_swings),
                                       get_turning_point (n_started, swing + 1, n_swings), share),
                        strength);
}

/* From the view's centre, along the screen's axes. */
static RpVector
see (RpView view, RpVector point)
{
  return rp_vector_turn ((RpVector){ point.x - view.centre.x, point.y - view.centre.y },
                         -view.rotation);
}

/* How far to the right a narrow part of the usual view must lie to have the planets. It follows
 * them softly, and is pushed only where that would lose one. Where the author looks away from
 * them, it returns to the middle. */
static double
find_pan (const RpScene *scene, double time, RpView usual, double half_width)
{
  const RpPlanets *planets = scene->planets;
  RpPose pose =
    rp_planets_get_pose (planets, planets->floors[rp_planets_find_landing (planets, time)], time);
  double usual_half = usual.height * USUAL_ASPECT / 2, room = usual_half - half_width;
  double pan = see (usual, rp_camera_get_follow_point (scene->camera, fmax (time, 0))).x;
  double left = INFINITY, right = -INFINITY, distance = INFINITY;
  double reach = fmax (half_width - MARGIN, 0);

  for (guint i = 0; i < pose.n_planets; i++)
    {
      RpVector place = see (usual, pose.places[i]);

      left = fmin (left, place.x);
      right = fmax (right, place.x);
      distance =
        fmin (distance, fmax (fabs (place.x) / usual_half, 2 * fabs (place.y) / usual.height));
    }

  pan *= fmin (room / (usual_half / 2), 1);
  pan =
    right - left > 2 * reach ? (left + right) / 2 : fmin (fmax (pan, right - reach), left + reach);
  return fmin (fmax (pan, -room), room) * fmin (fmax (2 - distance, 0), 1);
}

RpView
rp_scene_frame_view (const RpScene *scene, double time, double aspect)
{
  RpView view = rp_camera_get_view (scene->camera, fmax (time, 0));

  view.height *= get_pulse (scene, time);

  /* An upright picture is as wide as the usual one is high. */
  if (aspect < USUAL_ASPECT - 0.01)
    {
      view.centre =
        rp_vector_step (view.centre, view.rotation,
                        find_pan (scene, time, view, view.height * fmax (aspect, 1) / 2));
      view.height /= fmin (aspect, 1);
    }

  view.centre = rp_vector_add (view.centre, get_shake (scene, time));
  return view;
}

static gboolean
shows_landing (const RpScene *scene, guint landing)
{
  double time = scene->planets->times[landing];
  RpView view = rp_camera_get_view (scene->camera, fmax (time, 0));
  RpVector place =
    see (view, rp_planets_get_foothold (scene->planets, scene->planets->floors[landing], time));

  return fabs (place.x) < view.height * USUAL_ASPECT / 2 && fabs (place.y) < view.height / 2;
}

guint
rp_scene_find_lost_floor (const RpScene *scene)
{
  const RpPlanets *planets = scene->planets;
  guint last = planets->n_landings - 1, lost = last, step = last / N_LOST_SAMPLES + 1;

  for (guint landing = last; landing >= step && !shows_landing (scene, landing); landing -= step)
    lost = landing;

  return planets->times[last] - planets->times[lost] > LOST_SECONDS ? planets->floors[lost] : 0;
}
