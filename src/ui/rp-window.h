#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* Shows one library, the player's or the demo, as its list of runs or as one run. */

#define RP_TYPE_WINDOW (rp_window_get_type ())

G_DECLARE_FINAL_TYPE (RpWindow, rp_window, RP, WINDOW, AdwApplicationWindow)

RpWindow *rp_window_new (GtkApplication *application, RpLibraryKind kind);

/* A single replay is opened. Folders, charts and several replays join the player's library,
 * except that a single chart goes to the run that is open. */
void rp_window_open_files (RpWindow *self, GFile **files, guint n_files);
