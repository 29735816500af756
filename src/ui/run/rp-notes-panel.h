#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"
#include "ui/player/rp-playhead.h"

/* A run's note and bookmarks. What is typed is saved by itself. */

#define RP_TYPE_NOTES_PANEL (rp_notes_panel_get_type ())

G_DECLARE_FINAL_TYPE (RpNotesPanel, rp_notes_panel, RP, NOTES_PANEL, AdwBin)

void rp_notes_panel_set_run (RpNotesPanel *self, RpLibraryService *library, const char *run_id,
                             RpPlayhead *playhead);
void rp_notes_panel_show_annotations (RpNotesPanel *self, const RpAnnotations *annotations);

/* At the playhead. */
void rp_notes_panel_toggle_bookmark (RpNotesPanel *self);
gboolean rp_notes_panel_go_to_bookmark (RpNotesPanel *self, int direction);
