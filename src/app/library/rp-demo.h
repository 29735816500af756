#pragma once

#include "library/core/rp-library.h"

/* A library of made-up charts, tunes and simulated attempts, for a first look. */

/* The demo while the player has no folders of their own and has not removed it. */
RpLibraryKind rp_demo_choose_library (void);

/* Makes the demo's files and tags unless they exist. `library` is the demo's. */
gboolean rp_demo_populate (RpLibrary *library, GError **error);

/* Deletes the demo, which then stays away until it is populated again. Close it first. */
gboolean rp_demo_remove (GError **error);
