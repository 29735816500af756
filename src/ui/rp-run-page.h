#pragma once

#include <adwaita.h>

#include "game/rp-game.h"
#include "ui/rp-editor.h"
#include "ui/rp-store.h"
#include "ui/rp-video-settings.h"

G_BEGIN_DECLS

/* One run: its figures, hits, notes and timeline. */

#define RP_TYPE_RUN_PAGE (rp_run_page_get_type ())

G_DECLARE_FINAL_TYPE (RpRunPage, rp_run_page, RP, RUN_PAGE, AdwBin)

RpRunPage *rp_run_page_new (RpStore *store, RpGame *game, RpVideoSettings *settings,
                            RpEditor *editor, const RpLoadedRun *run);
const char *rp_run_page_get_path (RpRunPage *self);

void rp_run_page_show_editor (RpRunPage *self);

G_END_DECLS
