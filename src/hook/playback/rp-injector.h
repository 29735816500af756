#pragma once

#include "hook/mono/rp-patcher.h"

/* Makes the recorded hits, each in the first frame in which the planet has reached its angle. */

typedef enum
{
  RP_INJECTOR_GOING,
  RP_INJECTOR_FINISHED,
  RP_INJECTOR_DESYNC,
} RpInjectorResult;

/* The hits must outlive the playback. */
void rp_injector_start (const RpGameHit *hits, size_t n_hits, bool ends_in_death);
RpInjectorResult rp_injector_advance (double song_time);

/* Fills in how many hits were played, and how many of them overridden. */
void rp_injector_report (RpPlaybackResult *result);
