#pragma once

#include "render/scene/rp-track.h"

/* When and how a floor appears and disappears. Both are tweens of what MoveTrack changes, so each
 * undoes the moves before it, and later moves undo it. */
typedef struct
{
  float arrival; /* when it starts to appear; infinite if it is there from the start */
  float departure;
  float length; /* of either animation */
  float ahead;
  float unit;
  guint8 appear;
  guint8 disappear;
} RpEntrance;

typedef struct
{
  float low;
  float high;
} RpInterval;

/* One for each floor. */
RpEntrance *rp_entrances_new (const RpChart *chart, const RpEffects *effects);

/* How many tiles from its place the animations can take a floor. */
double rp_entrance_get_reach (const RpEntrance *self, const RpFloor *floor);

/* Outside of this time the floor cannot be seen. Within `opaque` and `sized` start all the moves
 * that give it an opacity or a scale. */
RpInterval rp_entrance_get_lifetime (const RpEntrance *self, RpInterval opaque, RpInterval sized);

/* `moves` are the last two that have started on that property, in order. Either may be NULL. */
double rp_entrance_get_value (const RpEntrance *self, const RpChart *chart, guint floor,
                              RpMove move, const RpEffect *const moves[2], double time);
