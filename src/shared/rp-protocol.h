#pragma once

#include <stdint.h>

/* What the hook and the app say to each other, over the link and in files. Each message is an
 * RpMessage followed by its payload. Structures are sent as they lie in little-endian memory.
 * Strings end in NUL, which the receiver enforces. docs/hook.md describes the exchange. */

#define RP_PROTOCOL_VERSION 5
#define RP_SETTINGS_VERSION 1
/* Of the hook's raw capture, and of the trace that is made of it. */
#define RP_TRACE_VERSION 20001

/* The internal call that woven methods make. The app knows a library of ours by this text. */
#define RP_GATE_NAME "Reprise.Gate::Call"

/* In the game's folder. */
#define RP_HOOK_FOLDER "Reprise"
#define RP_LINK_FILE "link"
#define RP_SETTINGS_FILE "settings"
#define RP_SPOOL_FOLDER "spool"
#define RP_LEVEL_COPY_FOLDER "stage"
#define RP_LOG_FILE "log"
#define RP_OLD_LOG_FILE "log.old"
#define RP_WORK_FILE "work"
#define RP_OFF_FILE "off" /* names the work that the game died in */
/* The recording of a playback, which lies in the stage folder and so is never collected. */
#define RP_TRIAL_RECORDING "trial"

/* Past this, the log becomes the old one. */
#define RP_LOG_SIZE 16384

#define RP_DEFAULT_SAVE_KEY 118    /* F7 */
#define RP_DEFAULT_DISCARD_KEY 119 /* F8 */

#define RP_SECRET_SIZE 32
#define RP_MAX_MESSAGE_SIZE (128u << 20)

typedef enum
{
  /* From the hook. */
  RP_MESSAGE_HELLO = 1, /* RpGreeting */
  RP_MESSAGE_STATUS,    /* RpHookStatus */
  RP_MESSAGE_OPENING,   /* the serial of an RpOpenRequest: what follows is about that playback */
  RP_MESSAGE_LEVEL,     /* RpLevelInfo and its arrays; also the first message of a recording */
  RP_MESSAGE_PROGRESS,  /* RpProgress */
  RP_MESSAGE_ENDED,     /* RpPlaybackResult */
  RP_MESSAGE_UNLOADED,  /* nothing: the level is gone and the guard is down */
  RP_MESSAGE_RECORDING, /* RpRecordingNotice */
  RP_MESSAGE_TRACE,     /* a line of a raw capture; also in a recording */

  /* From the app. */
  RP_MESSAGE_WELCOME = 32, /* RpGreeting */
  RP_MESSAGE_SETTINGS,     /* RpHookSettings, which is also the settings file */
  RP_MESSAGE_OPEN,         /* RpOpenRequest */
  RP_MESSAGE_PLAN,         /* RpPlanHeader, its hits, then its keys */
  RP_MESSAGE_STOP,         /* nothing */

  /* In a recording. */
  RP_MESSAGE_HIT = 64, /* RpGameHit */
  RP_MESSAGE_KEY,      /* RpGameKey */
  RP_MESSAGE_TOTALS,   /* RpGameTotals */
  RP_MESSAGE_CLOCK,    /* RpClockMark */
  RP_MESSAGE_END,      /* an RpRecordingEnd as uint32_t */

  /* On a render's own connection, after the greetings. RP_MESSAGE_ENDED may follow. */
  RP_MESSAGE_FORMAT = 96, /* RpCaptureFormat */
  RP_MESSAGE_VIDEO_FRAME, /* RpVideoFrame, its sound, then its pixels */
} RpMessageType;

typedef struct
{
  uint32_t type;
  uint32_t size;
} RpMessage;

typedef struct
{
  uint32_t version;
  uint8_t secret[RP_SECRET_SIZE];
} RpGreeting;

typedef struct
{
  uint32_t port;
  RpGreeting hello;
  RpGreeting welcome;
} RpLinkFile;

typedef struct
{
  int32_t build;     /* 0 if unknown */
  uint32_t features; /* that work, as bits of RpFeature */
  uint32_t has_spectre;
  uint32_t is_hopeless; /* the game's code has loaded, but it will never call the hook */
  char language[32];    /* a name of UnityEngine.SystemLanguage; empty if unknown */
  char missing[4048];   /* the members that did not resolve, one a line */
} RpHookStatus;

typedef enum
{
  RP_RECORD_RUNS = 1 << 0,
  RP_RECORD_TRACES = 1 << 1,
} RpRecordFlags;

typedef struct
{
  uint32_t version;
  uint32_t record;   /* RpRecordFlags */
  uint32_t save_key; /* virtual-key codes */
  uint32_t discard_key;
} RpHookSettings;

/* The members of the game's HitMargin in either era, in the order of the app's RpJudgement. */
#define RP_VERDICT_NAMES                                                                           \
  "TooEarly", "VeryEarly", "EarlyPerfect", "PerfectMinus", "XPerfect", "Perfect", "PerfectPlus",   \
    "LatePerfect", "VeryLate", "TooLate", "Multipress", "FailMiss", "FailOverload", "Auto",        \
    "OverPress", "Midspin", "FailedFloor"
#define RP_N_VERDICTS 17

typedef enum
{
  RP_LEVEL_OFFICIAL = 1 << 0,
  RP_LEVEL_SPEED_TRIAL = 1 << 1,
  RP_LEVEL_EDITOR_SPEED = 1 << 2,
  RP_LEVEL_NO_FAIL = 1 << 3,
  RP_LEVEL_HAS_X_PERFECT = 1 << 4, /* among the game's judgements */
} RpLevelFlags;

/* Followed by its floors, its angleData as floats, and the pathData of a sprite-tile chart. */
typedef struct
{
  int64_t start_time; /* Unix ms */
  double bpm;
  double speed_trial;
  double editor_speed;
  int32_t build;
  int32_t start_floor;
  int32_t pitch;
  int32_t audio_buffer_size;
  uint32_t flags;
  uint32_t n_floors;
  uint32_t n_angles;
  uint32_t path_data_size;
  char scene[64];
  char internal_name[64];
  char judge_mode[32];
  char margin_limit[32];
  char hold_behavior[32];
  char song[1024];
  char artist[1024];
  char path[2048];
} RpLevelInfo;

typedef enum
{
  RP_GAME_FLOOR_COUNTER_CLOCKWISE = 1 << 0,
  RP_GAME_FLOOR_MIDSPIN = 1 << 1,
  RP_GAME_FLOOR_AUTO = 1 << 2,
  RP_GAME_FLOOR_FREE_ROAM = 1 << 3,
} RpGameFloorFlags;

typedef struct
{
  double entry_time;
  double exit_angle;
  float speed;
  float margin_scale;
  float extra_beats;
  int32_t hold_length;
  int32_t taps;
  int32_t planets;
  int32_t free_roam_region;
  int32_t early_end_beats;
  int32_t countdown_ticks;
  uint32_t flags;
} RpGameFloor;

typedef enum
{
  RP_GAME_HIT_NO_FAIL_MISS = 1 << 0,
  RP_GAME_HIT_AUTO = 1 << 1,
  RP_GAME_HIT_NEXT_FLOOR_AUTO = 1 << 2,
  RP_GAME_HIT_MIDSPIN = 1 << 3,
  RP_GAME_HIT_AUTOPLAY = 1 << 4,
  RP_GAME_HIT_HAS_TICK = 1 << 5,
  RP_GAME_HIT_ADVANCES = 1 << 6, /* this and the rest are a plan's */
  RP_GAME_HIT_GRID_MOVE = 1 << 7,
  RP_GAME_HIT_FIRST_TAP = 1 << 8, /* any but the last for a multi-tap floor */
} RpGameHitFlags;

typedef struct
{
  double angle;
  double target_angle;
  int64_t tick;
  float error;
  float overload;
  int32_t floor;
  int32_t free_roam_section;
  uint32_t flags;
  uint32_t verdict; /* in a plan: the one to force, or RP_N_VERDICTS for none */
} RpGameHit;

typedef struct
{
  double song_time;
  uint32_t code;
  uint16_t pressed;
  uint16_t is_withheld; /* in a plan: it is behind no hit, so it is only counted */
} RpGameKey;

typedef struct
{
  int32_t floor;
  int32_t maximum_used_keys;
  int32_t checkpoints_used;
  int32_t counts[RP_N_VERDICTS];
} RpGameTotals;

/* Ties song time to the wall clock, each time the song starts or resumes. */
typedef struct
{
  int64_t wall_time; /* Unix microseconds */
  double song_time;
} RpClockMark;

typedef enum
{
  RP_RECORDING_CLEARED,
  RP_RECORDING_STOPPED,
  RP_RECORDING_SAVED_BY_KEY,
} RpRecordingEnd;

typedef enum
{
  RP_RECORDING_STARTED,
  RP_RECORDING_FINISHED, /* the run is over, but can still be discarded */
  RP_RECORDING_SPOOLED,
  RP_RECORDING_DISCARDED,
  RP_RECORDING_UNWRITABLE,
} RpRecordingState;

/* A recording is NAME.part, locked, while it is written, and then NAME.run. */
typedef struct
{
  uint32_t state; /* an RpRecordingState */
  char name[60];
} RpRecordingNotice;

typedef enum
{
  RP_LEVEL_KIND_CUSTOM,
  RP_LEVEL_KIND_OFFICIAL,
  RP_LEVEL_KIND_EDITOR,
} RpLevelKind;

typedef enum
{
  RP_CAPTURE_NOTHING,
  RP_CAPTURE_SCREEN,
  RP_CAPTURE_CAMERA,
} RpCaptureSource;

typedef struct
{
  uint32_t source;
  uint32_t width; /* of the camera */
  uint32_t height;
  uint32_t fps_n;
  uint32_t fps_d;
  uint32_t has_sound;
  uint32_t is_deterministic;
  RpLinkFile receiver;
} RpCaptureRequest;

typedef struct
{
  uint32_t switches; /* bits of RpStripSwitch */
  int32_t zoom;
  uint32_t may_save; /* the editor */
} RpStripRequest;

typedef struct
{
  uint64_t serial;
  double speed;  /* the speed-trial or editor factor */
  uint32_t kind; /* an RpLevelKind */
  int32_t start_floor;
  char judge_mode[32];
  char margin_limit[32];
  char level[256]; /* an official level's id, or a file's bare name in the stage folder */
  uint32_t is_traced;
  uint32_t is_recorded;
  uint32_t is_practice;   /* the player plays, and no plan follows */
  int32_t end_floor;      /* of the practice */
  char source_path[2048]; /* of the staged chart: a name for the recordings of the practice */
  RpStripRequest strip;
  RpCaptureRequest capture;
} RpOpenRequest;

typedef struct
{
  double rate; /* that the song must play at; 0 if unknown */
  uint32_t n_hits;
  uint32_t n_keys;
  uint32_t ends_in_death;
  uint32_t reserved;
} RpPlanHeader;

typedef struct
{
  double song_time;
} RpProgress;

typedef enum
{
  RP_END_CAUSE_FINISHED,
  RP_END_CAUSE_STOPPED,
  RP_END_CAUSE_DESYNC,
  RP_END_CAUSE_UNSUPPORTED, /* a member is missing, or threw */
  RP_END_CAUSE_UNSAVED_EDITOR,
  RP_END_CAUSE_CO_OP,
  RP_END_CAUSE_NOT_LOADED,
  RP_END_CAUSE_WRONG_SPEED,
  RP_END_CAUSE_PAUSED, /* this and the rest are a render's */
  RP_END_CAUSE_RESIZED,
  RP_END_CAUSE_NO_PICTURE,
  RP_END_CAUSE_NO_SOUND,
  RP_END_CAUSE_NOT_RECEIVED,
} RpEndCause;

typedef struct
{
  uint32_t cause;
  uint32_t n_hits;       /* that were played */
  uint32_t n_overridden; /* of those, how many the game itself judged otherwise */
  RpGameTotals totals;
  char member[128];
} RpPlaybackResult;

typedef struct
{
  double calibration; /* seconds by which the game's picture comes after its sound */
  uint32_t width;
  uint32_t height;
  uint32_t is_bottom_up;
  uint32_t sample_rate; /* 0 without sound */
  uint32_t n_channels;
  uint32_t reserved;
} RpCaptureFormat;

/* One frame of the game. Frame N shows the moment N frames after sample 0. Its sound is interleaved
 * floats, and its pixels are bytes of red, green, blue and alpha. */
typedef struct
{
  double song_time;     /* NaN until the song is scheduled */
  int64_t first_sample; /* skips ahead only where the capture of sound was restarted */
  uint32_t n_samples;   /* of each channel */
  uint32_t number;
} RpVideoFrame;
