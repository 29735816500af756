#pragma once

#include <math.h>

#include "model/chart/rp-effects.h"

/* Where each floor is and how it looks at any time, after the chart's effects. Immutable.
 * Lengths are in tiles, y is up, and times are on the game's clock. */

typedef struct _RpTrack RpTrack;

typedef struct
{
  double x;
  double y;
} RpVector;

typedef struct
{
  double left, bottom, right, top;
} RpBounds;

typedef struct
{
  guint floor;
  RpVector centre;
  RpVector scale;
  double rotation; /* degrees, counter-clockwise */
  double opacity;
  const RpLook *look;
  const RpLook *first_look;        /* as laid out, which has the texture */
  const RpEffect *recolourings[2]; /* the last two looks, in order; either may be NULL */
} RpTile;

typedef void (*RpTileFunc) (const RpTile *tile, gpointer user_data);

/* Keeps `chart` and the timeline of `effects`. */
RpTrack *rp_track_new (RpChart *chart, const RpEffects *effects, GError **error);
void rp_track_free (RpTrack *self);

RpVector rp_track_locate (const RpTrack *self, guint floor, double time);

RpTile rp_track_get_tile (const RpTrack *self, guint floor, double time);

/* Visits, from the last floor to the first, the tiles that may show within `bounds`. Returns how
 * many floors it had to look at. */
guint rp_track_visit (const RpTrack *self, double time, RpBounds bounds, RpTileFunc visit,
                      gpointer user_data);

static inline RpVector
rp_vector_add (RpVector a, RpVector b)
{
  return (RpVector){ a.x + b.x, a.y + b.y };
}

/* `direction` is in degrees: 0 is right, 90 up. */
static inline RpVector
rp_vector_step (RpVector from, double direction, double distance)
{
  return (RpVector){ from.x + distance * cos (direction * G_PI / 180),
                     from.y + distance * sin (direction * G_PI / 180) };
}

static inline RpVector
rp_vector_turn (RpVector vector, double degrees)
{
  RpVector axis = rp_vector_step ((RpVector){ 0, 0 }, degrees, 1);

  return (RpVector){ vector.x * axis.x - vector.y * axis.y, vector.x * axis.y + vector.y * axis.x };
}

static inline RpVector
rp_vector_mix (RpVector from, RpVector to, double share)
{
  return (RpVector){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}
