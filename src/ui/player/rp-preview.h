#pragma once

#include <gtk/gtk.h>

#include "library/browse/rp-opened-run.h"
#include "render/scene/rp-scene.h"
#include "ui/player/rp-playhead.h"

/* The picture of a run at the playhead. Notes over it say what cannot be seen or heard. */

#define RP_TYPE_PREVIEW (rp_preview_get_type ())
G_DECLARE_FINAL_TYPE (RpPreview, rp_preview, RP, PREVIEW, GtkWidget)

void rp_preview_set_run (RpPreview *self, RpOpenedRun *run, RpPlayhead *playhead);
/* Shows the picture of `previous` until it has its own, and keeps the same notes dismissed. */
void rp_preview_take_over (RpPreview *self, RpPreview *previous);
/* Takes `notes`. */
void rp_preview_take_sound_notes (RpPreview *self, GStrv notes);
/* NULL at first. */
RpScene *rp_preview_get_scene (RpPreview *self);
