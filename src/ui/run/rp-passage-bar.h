#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"
#include "ui/player/rp-playhead.h"

/* The buttons that practise and clip a passage: the selection, or else the last seconds before a
 * death. It is hidden while there is neither. */

#define RP_TYPE_PASSAGE_BAR (rp_passage_bar_get_type ())
G_DECLARE_FINAL_TYPE (RpPassageBar, rp_passage_bar, RP, PASSAGE_BAR, AdwBin)

void rp_passage_bar_set_run (RpPassageBar *self, RpOpenedRun *run, RpPlayhead *playhead);

/* What its buttons do, for shortcuts. FALSE if there is no passage to do it to. */
gboolean rp_passage_bar_practise (RpPassageBar *self);
gboolean rp_passage_bar_clip (RpPassageBar *self);
