#pragma once

#include "model/chart/rp-effects.h"

/* The steps from text to chart: read the source, time it, place it, hash it. */

#define RP_MIDSPIN_ANGLE 999
/* Of pathData, in steps of 15 degrees from 0. */
#define RP_PATH_LETTERS "RpJEToUqGQHWLxNZFVDYBCMA"
#define RP_FIRST_FORMAT_WITH_MESH_TILES 5

typedef enum
{
  RP_EVENT_TWIRL,
  RP_EVENT_SET_SPEED,
  RP_EVENT_PAUSE,
  RP_EVENT_HOLD,
  RP_EVENT_MULTI_PLANET,
  RP_EVENT_FREE_ROAM,
  RP_EVENT_MULTI_TAP,
  RP_EVENT_AUTO_PLAY_TILES,
  RP_EVENT_SCALE_MARGIN,
  RP_EVENT_CHECKPOINT,
  RP_EVENT_SCALE_RADIUS,
  RP_EVENT_POSITION_TRACK,
} RpEventType;

typedef enum
{
  RP_ANCHOR_THIS_TILE,
  RP_ANCHOR_START,
  RP_ANCHOR_END,
} RpAnchor;

typedef struct
{
  int offset;
  RpAnchor anchor;
} RpTileReference;

/* An active event that changes when or where floors are. */
typedef struct
{
  RpEventType type;
  int floor;
  union
  {
    double amount; /* of the events that have one value */
    struct
    {
      double value;
      double angle_offset;
      gboolean multiplies;
    } speed;
    struct
    {
      int turns;
      double distance;
    } hold;
    struct
    {
      double x, y;
      float rotation, scale, opacity; /* NaN keeps the running value */
      int stick;                      /* -1 keeps it */
      RpTileReference anchor;
      gboolean just_this_tile;
    } position;
  };
} RpEvent;

typedef struct
{
  GArray *angles;  /* of double, as stored; one fewer than floors */
  GArray *events;  /* of RpEvent, by floor and then in file order; every floor exists */
  char *path_data; /* NULL for an angleData chart */
  gboolean sprite_tiles;
  gboolean planets_stick;
} RpChartSource;

RpChart *rp_chart_alloc (void);

/* These two look at the object that was read last. */
gboolean rp_chart_event_is_active (RpDialect *reader);
RpTileReference rp_tile_reference_read (RpDialect *reader, const char *key);
guint rp_tile_reference_resolve (RpTileReference reference, int floor, const RpChart *chart);

/* Also fills in the chart's settings. */
gboolean rp_chart_source_read (RpChartSource *source, RpChart *chart, GBytes *text, GError **error);
void rp_chart_source_clear (RpChartSource *source);

/* Angles are in degrees. Within `tolerance` of no turn at all, rp_turn_settle() gives a full
 * circle. */
double rp_degrees_wrap (double angle);
double rp_turn_settle (double turn, double tolerance);
/* Sets a floor's direction, turn and U-turn flag from its other flags. Returns the turn unrounded.
 */
double rp_floors_turn (RpFloor *floors, guint index, double back, double out, double tolerance);
/* Sets the target angles from the directions and flags. */
void rp_chart_aim_floors (RpChart *chart);

/* What a free roam adds to its floor's turn. */
double rp_free_roam_get_beats (double back, double out, double duration, double tolerance);
/* Floor 1's entry time, after this turn on floor 0. */
double rp_chart_get_first_entry_time (const RpChart *chart, double turn);

/* `speeds` receives each floor's speed in the game's single precision, for the speed hash. */
void rp_chart_time_floors (RpChart *chart, const RpChartSource *source, float *speeds);
void rp_chart_place_floors (RpChart *chart, const RpChartSource *source);
void rp_chart_compute_hashes (RpChart *chart, const RpChartSource *source, const float *speeds);

/* Computes only the time hash and the id, which need nothing but the floors. */
void rp_chart_hash_times (RpChart *chart);
char *rp_chart_compute_id (const RpChart *chart);

RpHashPair rp_chart_hash_text (const char *text);

static inline void
rp_flags_set (guint32 *flags, guint32 flag, gboolean on)
{
  *flags = on ? *flags | flag : *flags & ~flag;
}

/* Steps through the events of `floor`. Start `*next` at 0 and visit the floors in order. */
static inline const RpEvent *
rp_chart_source_next_event (const RpChartSource *source, guint floor, guint *next)
{
  if (*next == source->events->len
      || (guint) g_array_index (source->events, RpEvent, *next).floor != floor)
    return NULL;

  return &g_array_index (source->events, RpEvent, (*next)++);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpChartSource, rp_chart_source_clear)
