#pragma once

#include "trace/games/rp-games.h"

enum
{
  RP_MODE_SURVIVAL = 1,
  RP_MODE_RUSH,
  RP_MODE_QUESTS,
  RP_MODE_TYPO,
  RP_MODE_TUTORIAL = 8,
};

extern const char *const rp_crimson_pools[];

/* rp-crimson-records.c */
guint32 rp_crimson_advance_rng (guint32 state, guint64 n_steps);
/* Checks that the draws follow the generator and each other from `*state`, and moves that on. */
const char *rp_crimson_check_chain (const RpValue *draws, guint32 *state);
const char *rp_crimson_check_operations (const RpValue *operations, gint64 n_players);
gboolean rp_crimson_is_exact (const RpValue *value, const char *path);
/* The first such timing sample, or NULL. */
const RpValue *rp_crimson_find_frame_entry (const RpValue *record, guint *count);
gboolean rp_crimson_entry_has_deltas (const RpValue *entry, const RpValue *record);

const char *rp_crimson_check_meta (const RpValue *meta);
const char *rp_crimson_check_record (const RpValue *meta, const RpValue *record);
const char *rp_crimson_check_replay_header (const RpValue *header);
const char *rp_crimson_check_step (const RpValue *header, const RpValue *step);
const char *rp_crimson_check_replay_fits (const RpValue *header, const RpValue *source);

/* rp-crimson-capture.c */
extern const RpCaptureRule rp_crimson_rules[];

/* rp-crimson-bundle.c */
RpValue rp_crimson_make_step (RpZone *zone, const RpValue *row);
char *rp_crimson_dup_label (const RpCapturedRun *run);
RpTraceBundleHeads rp_crimson_make_heads (RpZone *zone, const RpCapturedRun *run);
json_object *rp_crimson_make_report (const RpCapturedRun *run);

/* rp-crimson-compare.c */
extern const RpTraceChannel rp_crimson_channels[RP_TRACE_MAX_CHANNELS];
void rp_crimson_focus (json_object *report, const RpValue *expected, const RpValue *actual);
