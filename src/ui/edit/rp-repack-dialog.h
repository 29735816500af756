#pragma once

#include <adwaita.h>

/* Converts replays to .sprp or .psprp: it asks, shows progress, and tells what came of each. */

#define RP_TYPE_REPACK_DIALOG (rp_repack_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RpRepackDialog, rp_repack_dialog, RP, REPACK_DIALOG, AdwWindow)

/* Takes the paths. */
void rp_repack_dialog_present (GtkWidget *asker, GStrv paths);
