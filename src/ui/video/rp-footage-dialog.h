#pragma once

#include <adwaita.h>

#include "app/video/rp-queue.h"

/* Cuts or joins the user's own videos, or puts a run's overlay on one, through the queue. */

#define RP_TYPE_FOOTAGE_DIALOG (rp_footage_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RpFootageDialog, rp_footage_dialog, RP, FOOTAGE_DIALOG, AdwWindow)

/* `run` is for an overlay. If it is NULL, the user chooses one. */
void rp_footage_dialog_present (GtkWidget *asker, RpQueue *queue, RpFootageTask task,
                                const RpOpenedRun *run);
