#pragma once

#include "model/chart/rp-effect-reader.h"
#include "model/strip/rp-strip-private.h"

/* Floors that a practice chart adds before the first that it keeps. */
#define RP_N_COUNT_IN_FLOORS 2

/* Where a practice chart is cut from its level. Floors are counted as in the level. */
typedef struct
{
  const RpStrip *level;
  const RpChart *chart; /* the level's */
  guint first;          /* 0 if the level's own start is kept, and then no floor is added */
  guint last;
  guint shift; /* a kept floor's number in the level, less its new one */
  double end_time;
  double count_in_bpm; /* of the new floor 1 */

  /* Known once the new floors have been laid out. */
  double origin[2];  /* where the new floor 0 is in the level */
  double start_time; /* and when, on the level's clock */
  double start_bpm;
} RpCut;

static inline gboolean
rp_cut_keeps (const RpCut *self, guint floor)
{
  return floor >= self->first && floor <= self->last;
}

/* Adds the level's events that time and shape the kept floors, apart from PositionTrack. */
void rp_cut_add_floor_events (const RpCut *self, json_object *settings, json_object *actions);
/* All other events that leave a trace in the passage. It fails if their repeats are too many. */
gboolean rp_cut_add_effects (const RpCut *self, json_object *settings, json_object *actions,
                             json_object *decorations, GError **error);

/* For working on events. */

/* The value that starts there in the level's text. */
json_object *rp_cut_read (const RpCut *self, RpSpan value);
json_object *rp_event_add (json_object *actions, guint floor, const char *type);
gboolean rp_event_is_among (json_object *event, const char *const *types);
gboolean rp_event_is_on (json_object *event, const char *key);
/* Charts may quote their numbers. */
double rp_event_get_number (json_object *event, const char *key, double fallback);
json_object *rp_event_number_new (double value);
void rp_event_set_number (json_object *event, const char *key, double value);
/* NaN stands for a coordinate that is left out. */
void rp_event_get_pair (json_object *event, const char *key, double pair[2]);
void rp_event_set_pair (json_object *event, const char *key, const double pair[2]);

/* An event that the camera follows, from the level's floor `floor`. */
typedef struct
{
  double time;
  guint floor;
  json_object *event;
} RpCameraMove;

/* Changes the positions in the settings and in `moves`, of RpCameraMove, so that the camera shows
 * the same floors as in the level. */
void rp_cut_aim_camera (const RpCut *self, json_object *settings, GArray *moves);
/* The same for a decoration, which also gets its new floor. */
void rp_cut_place_decoration (const RpCut *self, json_object *decoration);
