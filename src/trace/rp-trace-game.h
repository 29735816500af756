#pragma once

#include "trace/rp-schema.h"

/* One engine handles the traces of every game, and an RpTraceGame tells it about one game. The
 * game's .schema file defines the types PREFIX_meta, _record, _row, _tick_row, _replay_header,
 * _step, _evidence_header and _evidence_tick.
 *
 * A check_*() function gets values that already conform to their types. It returns NULL if all is
 * well, or else the condition that does not hold. Conditions are written in the format's own names,
 * and so are not translated. */

#define RP_TRACE_FORMAT_VERSION 2
#define RP_TRACE_MAX_CHANNELS 6

#define RP_REQUIRE(condition, text)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      return text;                                                                                 \
  }                                                                                                \
  G_STMT_END

typedef struct _RpTraceChannel RpTraceChannel;

/* Each is NULL or the `detail` of a report's entry. */
typedef struct
{
  json_object *mismatch;
  json_object *diagnostic;
} RpChannelDiff;

struct _RpTraceChannel
{
  const char *name;
  const char *mismatch_kind;
  const char *diagnostic_kind;
  RpChannelDiff (*compare) (const RpTraceChannel *self, const RpValue *expected,
                            const RpValue *actual);
};

/* A run of a raw capture, while it is read. */
typedef struct
{
  const RpValue *session; /* the rows that began the session and the run */
  const RpValue *start;
  gint64 n_ticks;
  guint32 rng_state;            /* where the last row left it */
  json_object *outside_callers; /* random numbers drawn between ticks, by caller */
} RpCapturedRun;

typedef struct
{
  const char *event;
  const char *name;
  const char *(*check) (RpCapturedRun *run, const RpValue *row);
} RpCaptureRule;

/* What a run adds to the parts of its bundle that all games have. */
typedef struct
{
  RpValue producer;
  RpValue source;
  RpValue status;
  RpValue replay_header;
  RpValue evidence_header;
} RpTraceBundleHeads;

typedef struct
{
  const char *name;
  const char *format_owner; /* the project that defines its files */
  const char *prefix;
  int capture_version;
  int schema_version;
  int replay_version;
  int evidence_version;

  /* Traces */
  const RpTraceChannel *channels; /* in the order of reports */
  guint n_channels;
  const char *const *pools; /* the members of "entity_samples"; ends in NULL */
  const char *(*check_meta) (const RpValue *meta);
  const char *(*check_record) (const RpValue *meta, const RpValue *record);
  /* Returns the key in the sources that shows two traces to be of different runs, or NULL. */
  const char *(*find_other_identity) (const RpValue *expected_source, const RpValue *actual_source);
  char *(*dup_title) (const RpValue *source);

  /* Reports */
  const char *example_query;
  RpValue (*summarize_tick) (RpZone *zone, const RpValue *record);
  /* These three may be NULL. Given a NULL record, count_rows() only creates its keys. focus()
   * reshapes the report. */
  void (*count_rows) (json_object *metrics, const RpValue *record);
  void (*focus) (json_object *report, const RpValue *expected, const RpValue *actual);

  json_object *(*describe_origins) (const RpValue *source);

  /* Replays. The first two may be NULL. */
  const char *(*check_replay_header) (const RpValue *header);
  const char *(*check_step) (const RpValue *header, const RpValue *step);
  const char *(*check_replay_fits) (const RpValue *header, const RpValue *source);

  /* Captures. Counters are checked before the rules of a tick or an end. */
  const RpCaptureRule *rules; /* in order; ends in an empty one */
  const char *identity_keys;  /* that each row repeats from its run's start */
  const char *record_keys;    /* of a tick's row */
  const char *report_suffix;
  gboolean names_its_run; /* its source has the id and the song of a replay */
  RpValue (*make_step) (RpZone *zone, const RpValue *row);
  char *(*dup_label) (const RpCapturedRun *run);
  RpTraceBundleHeads (*make_heads) (RpZone *zone, const RpCapturedRun *run);
  json_object *(*make_report) (const RpCapturedRun *run);
} RpTraceGame;

/* Ends in NULL. A file that does not say whose it is gets checked as one of the first game. */
extern const RpTraceGame *const rp_trace_games[];

/* The game whose traces have this schema version, or whose captures have this format version. */
const RpTraceGame *rp_trace_game_find (gint64 version, gboolean of_capture, GError **error);

const RpType *rp_trace_game_get_type (const RpTraceGame *self, const char *name);
/* rp_type_conform() with the game's type of that name. */
gboolean rp_trace_game_conform (const RpTraceGame *self, const char *name, RpValue *value,
                                GError **error);

/* Turns what a check returned into an error. */
gboolean rp_trace_require (const char *condition, GError **error);
#define rp_trace_ensure(holds, condition, error)                                                   \
  rp_trace_require ((holds) ? NULL : (condition), error)

/* Refuses another number at `key`, and names both. Call it before any check of types: a file of
 * another version has other keys too. */
gboolean rp_trace_check_version (const RpValue *holder, const char *key, int version,
                                 GError **error);

/* Whether captures, traces and the comparison agree on the channels. */
gboolean rp_trace_game_verify (const RpTraceGame *self);
