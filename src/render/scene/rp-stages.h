#pragma once

#include "render/scene/rp-planets.h"

/* How a run begins and ends. Times are chart seconds. */

typedef enum
{
  RP_ENDING_NONE,   /* it has no hits, or stands for many attempts */
  RP_ENDING_STOP,   /* short of the last floor, in a way that rules out a death */
  RP_ENDING_DEATH,  /* also of a run that was saved by hand, since a replay does not say so */
  RP_ENDING_FINISH, /* on the last floor */
} RpEnding;

typedef struct
{
  int n_ticks; /* of the countdown */
  double last_tick;
  double beat;

  RpEnding ending;
  double end;
} RpStages;

RpStages rp_stages_find (const RpSeries *series, const RpPlanets *planets);
