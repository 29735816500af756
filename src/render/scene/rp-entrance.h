#pragma once

#include "render/scene/rp-track.h"

/* When and how a floor appears and disappears. */
typedef struct
{
  float start; /* infinite if it is there from the start, or to the end */
  float end;
  float length; /* of either animation */
  guint8 appear;
  guint8 disappear;
} RpEntrance;

/* One for each floor. */
RpEntrance *rp_entrances_new (const RpChart *chart, GArray *effects);

/* How many tiles from its place the animations can take a floor. */
double rp_entrance_get_reach (const RpEntrance *self);
void rp_entrance_apply (const RpEntrance *self, const RpChart *chart, double time, RpTile *tile);
