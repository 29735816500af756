#pragma once

#include "model/replay/rp-run.h"

/* The game's practice mode ends a run at the end of its passage, which in a replay looks like a
 * death there. So our recorder adds this to the mod version of such a run. */
#define RP_PASSED_PRACTICE_MARK " (passage cleared)"

static inline gboolean
rp_run_has_passed_practice (const RpRun *self)
{
  return g_str_has_suffix (self->meta.mod_version, RP_PASSED_PRACTICE_MARK);
}
