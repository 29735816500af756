#pragma once

#include "model/insight/rp-insight.h"

/* What attempts say, in words, for the window and the terminal alike. */

/* The tiles or the key that it is about, and what was found there. */
char *rp_describe_finding_subject (const RpFinding *finding);
char *rp_describe_finding (const RpFinding *finding);
char *rp_describe_floor_insight (const RpInsight *insight, guint index);
char *rp_describe_key_insight (const RpKeyInsight *key);
char *rp_describe_key_matches (const RpInsight *insight);
/* The advice, and what it rests on. */
char *rp_describe_offset (const RpOffset *offset);
char *rp_describe_offset_basis (const RpOffset *offset);
const char *rp_describe_only_clears (void);
