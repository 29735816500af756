#pragma once

#include <math.h>

#include "model/chart/rp-dialect.h"

/* A chart with every floor timed and placed. Immutable; may be shared between threads. */

#define RP_CHART_MAX_SIZE ((gsize) 1024 * 1024 * 1024)
#define RP_CHART_MAX_FLOORS 10000000
/* The game's editor keeps an earlier save beside a chart, under this name. */
#define RP_CHART_BACKUP_NAME "backup.adofai"

typedef enum
{
  RP_FLOOR_COUNTER_CLOCKWISE = 1 << 0,
  RP_FLOOR_MIDSPIN = 1 << 1,
  RP_FLOOR_U_TURN = 1 << 2,
  RP_FLOOR_AUTO = 1 << 3,
  RP_FLOOR_HOLD = 1 << 4,
  RP_FLOOR_PAUSE = 1 << 5,
  RP_FLOOR_FREE_ROAM = 1 << 7,
  RP_FLOOR_THREE_PLANETS = 1 << 8,
  RP_FLOOR_CHECKPOINT = 1 << 9,
  RP_FLOOR_PLANETS_STICK = 1 << 10,
  /* Its speed is zero or less, so no later floor is reached. Its `bpm` is the last playable one. */
  RP_FLOOR_STOPPED = 1 << 11,
  RP_FLOOR_MULTI_TAP = 1 << 12, /* it is reached by the last of several presses */
} RpFloorFlags;

typedef struct
{
  double entry_time; /* on the game's clock, which replays use; infinite if it is never reached */
  double bpm;
  double x; /* in tiles, y up */
  double y;
  float direction;    /* to the next floor: degrees, 0 is right, 90 up */
  float turn;         /* degrees that the planet sweeps here */
  float target_angle; /* where the sweep ends: radians clockwise from up, within one turn */
  float margin_scale;
  float radius_scale;
  float rotation; /* degrees */
  float scale;
  float opacity;
  guint32 hold_turns;
  guint32 flags;
} RpFloor;

typedef enum
{
  RP_HASH_FLOOR = 1 << 0,
  RP_HASH_SPEED = 1 << 1,
  RP_HASH_TIME = 1 << 2,
} RpHashKinds;

/* One of the mod's chart hashes, in its current and its legacy form. */
typedef struct
{
  gint32 current;
  gint32 legacy;
} RpHashPair;

typedef struct
{
  char *id;   /* a digest of the floors' directions and times */
  char *song; /* plain text */
  char *artist;
  char *author;
  char *song_file_name;
  double bpm;
  double offset;     /* seconds */
  double clock_lead; /* a floor's entry time minus its position in the audio file */
  gint32 format_version;
  gint32 pitch;
  gint32 countdown_ticks;
  guint32 n_events; /* effects and decorations included */

  RpHashPair floor_hash;
  RpHashPair speed_hash;
  RpHashPair time_hash;
  /* RpHashKind flags for the hashes that we are sure to compute as the mod does, in their current
   * form. Only these prove a change to the chart when they differ from a run's. */
  guint32 certain_hashes;

  guint32 n_floors;
  RpFloor *floors;

  gboolean is_garbled; /* its settings are not UTF-8. A floor table does not keep this. */
} RpChart;

RpChart *rp_chart_parse (GBytes *text, GError **error);
/* A chart's path may be that of a zipped level, or lead into one: see rp-zipped-level.h. */
RpChart *rp_chart_load (const char *path, GError **error);
GBytes *rp_chart_read_text (const char *path, GError **error);
/* As rp_file_resolve(). A zipped level's path becomes that of its main chart. */
char *rp_chart_resolve_path (const char *path);
/* The file that holds the chart: its zip, or itself. */
char *rp_chart_dup_file_path (const char *path);
/* The caller may change the copy until it shares it. */
RpChart *rp_chart_copy (const RpChart *self);
RpChart *rp_chart_ref (RpChart *self);
void rp_chart_unref (RpChart *self);

/* A sentence for a garbled chart, or NULL. */
const char *rp_chart_explain_text (const RpChart *self);

gboolean rp_chart_has_extension (const char *path);

/* Seconds into the audio file; NaN for floor 0, which is not hit, and for one that is not reached.
 */
double rp_chart_get_time (const RpChart *self, guint floor);

/* Radians that a run which starts on this floor adds to the target angles, up to the next Pause or
 * free roam. It is 0 with two planets. */
double rp_chart_get_start_shift (const RpChart *self, guint start_floor);

/* Whether the two time and judge every hit alike. Their looks may differ. */
gboolean rp_chart_plays_alike (const RpChart *self, const RpChart *other);

/* The floor table: the chart without its events, in a form that can be stored. */
GBytes *rp_chart_to_table (const RpChart *self);
char *rp_chart_dup_table_digest (const RpChart *self);
RpChart *rp_chart_from_table (GBytes *table, GError **error);
/* The same for a table that someone else wrote, and that may hold what no chart gives. */
RpChart *rp_chart_from_foreign_table (GBytes *table, GError **error);

static inline int
rp_floor_get_spin (const RpFloor *floor)
{
  return floor->flags & RP_FLOOR_COUNTER_CLOCKWISE ? -1 : 1;
}

static inline gboolean
rp_floor_is_reached (const RpFloor *floor)
{
  return isfinite (floor->entry_time);
}

/* Some builds of the game make such a floor one beat shorter than we do. */
static inline gboolean
rp_floor_is_u_turn_pause (const RpFloor *floor)
{
  return (floor->flags & RP_FLOOR_U_TURN) && (floor->flags & RP_FLOOR_PAUSE);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpChart, rp_chart_unref)
