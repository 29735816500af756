#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"
#include "model/edit/rp-history.h"
#include "ui/player/rp-playhead.h"

/* The bar that undoes, redoes and saves a run's edits, above the RpEditForm that makes them. A
 * run's page is made anew for each revision, and so is its editor.
 *
 * Signals: "revised" (RpRunPageData *), and "saved" (const char *path). */

#define RP_TYPE_EDITOR (rp_editor_get_type ())
G_DECLARE_FINAL_TYPE (RpEditor, rp_editor, RP, EDITOR, AdwBin)

RpEditor *rp_editor_new (RpLibraryService *library, RpOpenedRun *run);
/* Takes over the history. */
RpEditor *rp_editor_new_successor (RpEditor *previous);
/* That of the page which shows the present revision. */
void rp_editor_set_playhead (RpEditor *self, RpPlayhead *playhead);

gboolean rp_editor_is_unsaved (RpEditor *self);
/* Undoes everything. */
void rp_editor_discard (RpEditor *self);
