#pragma once

#include "model/analysis/rp-analysis.h"
#include "util/rp-json.h"

/* What becomes of the hook's raw captures. Their traces go into the player's library. */

/* Returns the trace's path. `reason` is the capture's own. */
char *rp_game_trace_publish (const GString *rows, const RpRun *run, const char *reason,
                             GError **error);

/* A playback's trace, held against the one that its replay gives. */
typedef struct
{
  char *expected_path;
  char *actual_path;
  json_object *report; /* their diff */
  char *problem;       /* what else is wrong with the playback, or NULL */
} RpVerification;

RpVerification *rp_verification_new (const RpAnalysis *analysis, const GString *rows,
                                     const char *problem, GError **error);
void rp_verification_free (RpVerification *self);
gboolean rp_verification_has_passed (const RpVerification *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpVerification, rp_verification_free)
