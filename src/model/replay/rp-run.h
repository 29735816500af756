#pragma once

#include <glib.h>

/* What a replay holds. Whoever creates a run fills it in; from then on it is immutable and may be
 * shared between threads. docs/formats.md covers the file.
 *
 * Flags are bytes where any non-zero value is true, kept as stored so that saving changes nothing.
 */

#define RP_TIME_UNKNOWN G_MININT64

/* Starts the line that an edit adds to the mod list. */
#define RP_EDIT_LINE_PREFIX "[io.github.reprise.Reprise.edit] "

/* Starts the mod version of a run that Reprise recorded. */
#define RP_RECORDER_NAME "Reprise "

typedef enum
{
  RP_SECTION_METADATA,
  RP_SECTION_KEYS,
  RP_SECTION_HITS,
  RP_SECTION_CURSOR,
  RP_SECTION_AUDIO,
  RP_SECTION_AUDIO_PREFS,
  RP_SECTION_STRUCTURE_HASH,
  RP_SECTION_HASHES,
  RP_N_SECTIONS,
} RpSection;

typedef struct
{
  gint32 floor;
  gint32 speed;
  gint32 time;
  gint32 structure;
} RpChartHashes;

/* Strings are valid UTF-8 and never NULL. */
typedef struct
{
  gint32 starting_floor_id;
  gint32 total_floor_count; /* the last floor reached + 1, not the chart's length */
  char *scene_name;
  char *song_name;
  char *artist_name;
  char *file_name;
  char *judge_mode;
  char *level_path;
  char *internal_level_name;
  char *hit_margin_limit;
  char *hold_behavior;
  char *loaded_mods;
  char *device_id;
  char *mod_version;
  char *audio_file_name;
  char *audio_hash;
  gint32 start_floor;
  RpChartHashes legacy_hashes;
  gint32 pitch;
  gint32 level_id;
  gint32 audio_buffer_size;
  double bpm;
  double speed_trial;
  double editor_speed;
  double audio_start;
  guint8 is_official;
  guint8 uses_speed_trial;
  guint8 uses_editor_speed;
  guint8 no_fail;
  gint64 start_time; /* Unix ms, or RP_TIME_UNKNOWN */
  char *game_build;
  double stored_x_accuracy;
  gint32 maximum_used_keys;
  char *judgement_list;
  char *end_time; /* ISO 8601, or empty */
} RpMetadata;

typedef struct
{
  double song_time;
  guint16 code; /* a Windows virtual-key code */
  guint8 pressed;
} RpKeyEvent;

typedef struct
{
  double error; /* radians, positive is late */
  double angle;
  double target_angle;
  gint64 tick;
  gint32 floor; /* the one being left */
  gint32 free_roam_section;
  float overload;
  guint8 no_fail_miss;
  guint8 is_auto;
  guint8 next_floor_auto;
  guint8 midspin;
  guint8 autoplay;
  guint8 has_tick;
} RpHit;

typedef struct
{
  double song_time;
  float x;
  float y;
} RpCursorPoint;

typedef struct
{
  gint32 codec;
  gint32 sample_rate;
  gint32 channels;
  gint32 n_samples;
  GBytes *data;
} RpAudio;

enum
{
  RP_AUDIO_HAS_VOLUME = 1 << 0,
  RP_AUDIO_HAS_OFFSET = 1 << 1,
  RP_AUDIO_IS_MUTED = 1 << 2,
};

typedef struct
{
  guint8 flags;
  gint32 volume;    /* 0 to 10 */
  gint32 offset_ms; /* more makes it heard sooner */
} RpAudioPrefs;

static inline gint32
rp_audio_prefs_get_offset_ms (const RpAudioPrefs *self)
{
  return self->flags & RP_AUDIO_HAS_OFFSET ? self->offset_ms : 0;
}

/* The mod whose file a run was read from. */
typedef enum
{
  RP_ORIGIN_NATIVE,
  RP_ORIGIN_SPECTRE,
  RP_ORIGIN_CREPLAY,
  RP_ORIGIN_YCH,
  RP_ORIGIN_TUFREPLAY,
  RP_N_ORIGINS,
} RpOrigin;

/* A verdict is the game's own number for a judgement, in the run's era, or one of these. */
enum
{
  RP_VERDICT_HOLD_PRESS = 126, /* an extra press, which the game never sees */
  RP_VERDICT_HOLD_MISS = 127,
  RP_VERDICT_NONE = 255,
};

/* What another mod stores of a hit, and SpectreReplay does not. */
typedef struct
{
  double time_error; /* real seconds; NaN for none */
  guint8 verdict;
  guint8 other_flags; /* whose meaning is unconfirmed */
} RpHitExtra;

/* How a run fell short, if its mod says. */
typedef enum
{
  RP_SHORTFALL_UNKNOWN,
  RP_SHORTFALL_FAILED,
  RP_SHORTFALL_ABORTED,
  RP_N_SHORTFALLS,
} RpShortfall;

/* All zero for a native run, but for a shared one's shortfall. None of it is in a payload. */
typedef struct
{
  RpOrigin origin;
  RpHitExtra *hits;   /* one for each hit, or NULL */
  char *other_fields; /* lines of "name=value" that have no place in the metadata, or NULL */

  /* YCH stores these in place of angles and hashes. Its keys are on a clock of their own. */
  gint32 *key_floors;
  gint32 last_floor; /* of the chart; TUFReplay has it too */
  gboolean lacks_rate;

  /* Of the mods, only TUFReplay has these. */
  RpShortfall shortfall;
  double *hit_times; /* the song time of the frame that handled each hit */
} RpImport;

typedef struct
{
  RpImport import;
  gint32 format_version;
  struct
  {
    gboolean present;
    gint32 version;
  } sections[RP_N_SECTIONS];

  RpMetadata meta;
  RpKeyEvent *keys;
  RpHit *hits;
  RpCursorPoint *cursor;
  guint n_keys;
  guint n_hits;
  guint n_cursor;
  RpAudio audio;
  RpAudioPrefs audio_prefs;
  RpChartHashes hashes;

  /* Whatever follows the last known section, or NULL. */
  GBytes *tail;

  /* The floor table that came with a shared run, or NULL. It is part of the run's id, and times no
   * other run. No payload has it. */
  GBytes *floor_table;

  /* Maps a field's offset to its stored bytes, for the rare string that we would write differently,
   * such as one with broken UTF-8. May be NULL. */
  GHashTable *odd_strings;
} RpRun;

/* An empty run in the newest format, with the three required sections. */
RpRun *rp_run_new (void);
RpRun *rp_run_ref (RpRun *self);
void rp_run_unref (RpRun *self);

/* Marks an optional section as present, in its newest version. */
void rp_run_add_section (RpRun *self, RpSection section);
void rp_run_set_string (char **field, const char *text);

char *rp_run_dup_id (const RpRun *self);
char *rp_run_dup_edit_line (const RpRun *self);

/* Chart seconds per real second. */
double rp_run_get_rate (const RpRun *self);
/* Whether that rate leaves out the chart's pitch, because the file does not store it. */
gboolean rp_run_lacks_pitch (const RpRun *self);
/* The factor that narrows the judgement windows; 1 outside a speed trial. */
double rp_run_get_speed_trial (const RpRun *self);
gboolean rp_run_is_in_editor (const RpRun *self);
gboolean rp_run_is_autoplay (const RpRun *self);
/* The first build of Spectre does not store the end floor. We assume that its last hit landed. */
gint32 rp_run_get_end_floor (const RpRun *self);
/* The first hit, at `from` or later, that is on `floor` or beyond it; n_hits if there is none. */
guint rp_run_find_hit (const RpRun *self, guint from, gint32 floor);
gboolean rp_run_knows_end (const RpRun *self);
/* -1 if the file does not say. */
gint32 rp_run_get_checkpoints_used (const RpRun *self);
/* Replaces whatever follows the known sections. */
void rp_run_set_checkpoints_used (RpRun *self, gint32 count);
/* When it was played, in Unix seconds, or RP_TIME_UNKNOWN. */
gint64 rp_run_get_date (const RpRun *self);
/* The song time at which the keyboard audio starts; NaN if there is none. */
double rp_run_get_audio_start (const RpRun *self);
void rp_run_set_audio_start (RpRun *self, double start);
/* The time of the last key event, in chart seconds; NaN without keys. */
double rp_run_get_duration (const RpRun *self);

/* Orders two RpKeyEvents by time. */
int rp_key_event_compare (gconstpointer a, gconstpointer b);

/* +1 clockwise, -1 counter-clockwise, 0 if the hit is too exact to tell. */
int rp_hit_get_direction (const RpHit *hit);

static inline gboolean
rp_run_has_angles (const RpRun *self)
{
  return self->import.origin != RP_ORIGIN_YCH;
}

/* Whether it stores the chart's length, in place of a hash. */
static inline gboolean
rp_run_knows_length (const RpRun *self)
{
  return self->import.origin == RP_ORIGIN_YCH || self->import.last_floor > 0;
}

/* Whether it stores each hit's judgement. */
static inline gboolean
rp_run_has_verdicts (const RpRun *self)
{
  return self->import.origin == RP_ORIGIN_YCH || self->import.origin == RP_ORIGIN_TUFREPLAY;
}

static inline guint
rp_run_get_verdict (const RpRun *self, guint hit)
{
  return self->import.hits != NULL ? self->import.hits[hit].verdict : RP_VERDICT_NONE;
}

static inline gboolean
rp_hit_needs_press (const RpHit *hit)
{
  return !hit->is_auto && !hit->midspin && !hit->no_fail_miss;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRun, rp_run_unref)
