#pragma once

#include <glib.h>

#include "model/analysis/rp-judgement.h"

/* What the window's terms mean, in a player's words. Every tooltip on a term comes from here.
 * A term has a name such as "unstable-rate", so that templates can give it. */

const char *rp_term_get_label (const char *term);
const char *rp_term_explain (const char *term);

/* NULL for an unknown judgement. */
const char *rp_judgement_explain (RpJudgement judgement);
