#pragma once

#include "library/core/rp-library.h"
#include "model/replay/rp-run.h"

/* With SpectreReplay installed, the mod and Reprise each write a replay of the same attempt. The
 * two differ in key events and start time, and so in their ids. We call them twins, and the library
 * shows only one. */

/* A hash that twins share; 0 for a run that can have none. */
gint64 rp_twins_identify_attempt (const RpRun *run);
gboolean rp_twins_settle (RpLibrary *library, GError **error);
