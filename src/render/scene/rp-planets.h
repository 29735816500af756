#pragma once

#include "model/timeline/rp-series.h"
#include "render/scene/rp-track.h"
#include "render/scene/rp-tweens.h"

/* Where the run's planets are at any time. Immutable. */

typedef enum
{
  RP_PLANET_FIRE,
  RP_PLANET_ICE,
  RP_PLANET_GREEN,
  RP_N_PLANETS,
} RpPlanet;

typedef struct
{
  const RpChart *chart;
  const RpTrack *track;
  const RpTweens *sweeps; /* by floor */
  guint n_landings;       /* the first is the start, at minus infinity */
  double *times;
  guint *floors;
  guint8 (*roles)[RP_N_PLANETS]; /* for each floor: the planet on it, the next, the third */
} RpPlanets;

typedef struct
{
  guint floor;
  guint n_planets;
  RpVector places[RP_N_PLANETS]; /* by RpPlanet */
} RpPose;

/* `chart`, `track` and `sweeps` must outlive it. The landings need only the chart. */
RpPlanets *rp_planets_new (const RpSeries *series, const RpChart *chart, const RpTrack *track,
                           const RpTweens *sweeps);
void rp_planets_free (RpPlanets *self);

/* The last landing by `time`. */
guint rp_planets_find_landing (const RpPlanets *self, double time);
/* Where a planet stands on a floor: its centre, or its place before any move if the planets do not
 * stick to floors. */
RpVector rp_planets_get_foothold (const RpPlanets *self, guint floor, double time);
/* How far a Hold has carried the standing planet from its foothold. */
RpVector rp_planets_get_glide (const RpPlanets *self, guint floor, double time);
RpPose rp_planets_get_pose (const RpPlanets *self, guint floor, double time);
