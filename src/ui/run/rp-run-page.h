#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"
#include "app/video/rp-queue.h"
#include "game/rp-game.h"
#include "ui/edit/rp-editor.h"

/* One run: its figures, hits, notes and timeline. */

#define RP_TYPE_RUN_PAGE (rp_run_page_get_type ())

G_DECLARE_FINAL_TYPE (RpRunPage, rp_run_page, RP, RUN_PAGE, AdwBin)

/* A page takes long to make, so that can be done while its run loads. The run is set once, before
 * the page is shown. */
RpRunPage *rp_run_page_new (void);
void rp_run_page_set_run (RpRunPage *self, RpLibraryService *library, RpGame *game, RpQueue *queue,
                          RpEditor *editor, const RpRunPageData *run);
const RpOpenedRun *rp_run_page_get_run (RpRunPage *self);

void rp_run_page_show_editor (RpRunPage *self);

/* Whether a new page in its place would cost the user an edit, typed text or a dialog's answer. */
gboolean rp_run_page_is_in_use (RpRunPage *self);
/* Takes the place in the run and the layout from the page that it is about to replace. */
void rp_run_page_take_over (RpRunPage *self, RpRunPage *previous);
/* Says how the files differ from what the page shows. `text` may be NULL. */
void rp_run_page_show_file_notice (RpRunPage *self, const char *text, gboolean can_reload);
