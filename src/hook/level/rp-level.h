#pragma once

#include "hook/mono/rp-access.h"
#include "shared/rp-protocol.h"

/* What recording and playback both read from the running level. */

/* The objects that a hit involves. Any may be NULL while a scene changes. */
typedef struct
{
  void *controller;
  void *player;
  void *planet;
  void *floor;
  int direction; /* 1 clockwise, -1 counter-clockwise */
} RpHitObjects;

static inline void *
rp_level_get_controller (void)
{
  return rp_member_get_object (RP_M_CONTROLLER, NULL);
}

static inline double
rp_level_get_song_time (void)
{
  return rp_member_get (RP_M_SONG_TIME, rp_member_get_object (RP_M_CONDUCTOR, NULL));
}

/* Chart seconds per real second. */
static inline double
rp_level_get_rate (void)
{
  return rp_member_get (
    RP_M_SONG_PITCH, rp_member_get_object (RP_M_SONG, rp_member_get_object (RP_M_CONDUCTOR, NULL)));
}

/* All that a call of Hit can change. The tiles of a grid share one number, so it has the object. */
typedef struct
{
  const void *floor; /* only to be compared */
  int32_t taps;
  RpGameTotals totals;
} RpStanding;

RpHitObjects rp_level_get_hit_objects (void);
/* NULL if there is none with that number. */
void *rp_level_get_floor (int32_t number);
RpStanding rp_level_get_standing (void);
bool rp_standing_equal (const RpStanding *a, const RpStanding *b);
RpGameTotals rp_level_get_totals (void);
/* The hit that the game would make now. */
RpGameHit rp_level_describe_hit (const RpHitObjects *at, bool is_auto);

/* The payload of RP_MESSAGE_LEVEL. */
void rp_level_describe (RpBuffer *out);
/* From now on, that names this file in place of the game's own. NULL ends it. The text must last.
 */
void rp_level_set_source_path (const char *path);

/* The game's number for one of RP_VERDICT_NAMES, or -1 if this build lacks it. */
int32_t rp_level_number_verdict (unsigned verdict);
