#pragma once

#include <adwaita.h>

#include "app/video/rp-queue.h"
#include "ui/player/rp-playhead.h"

/* Asks how runs should be rendered, and queues them. */

#define RP_TYPE_RENDER_DIALOG (rp_render_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RpRenderDialog, rp_render_dialog, RP, RENDER_DIALOG, AdwWindow)

/* The range starts out as the playhead's selection. */
void rp_render_dialog_present_for_run (GtkWidget *asker, RpQueue *queue, RpOpenedRun *run,
                                       RpPlayhead *playhead);
/* `rows` are RpRunRows. */
void rp_render_dialog_present_for_rows (GtkWidget *asker, RpQueue *queue, GPtrArray *rows);
