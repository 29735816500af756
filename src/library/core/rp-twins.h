#pragma once

#include "library/core/rp-library.h"
#include "model/replay/rp-run.h"

G_BEGIN_DECLS

/* With SpectreReplay installed, the mod and Reprise each write a file of one attempt, with other
 * keys and start times and so another id. The library shows only one of such twins. */

/* A hash that twins share; 0 for a run that can have none. */
gint64 rp_twins_identify_attempt (const RpRun *run);
gboolean rp_twins_settle (RpLibrary *library, GError **error);

G_END_DECLS
