#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* Adds and removes the tags of some runs. */

#define RP_TYPE_TAG_POPOVER (rp_tag_popover_get_type ())

G_DECLARE_FINAL_TYPE (RpTagPopover, rp_tag_popover, RP, TAG_POPOVER, GtkPopover)

/* Call it before the popover is first shown. Their tags are read each time that it is. */
void rp_tag_popover_set_runs (RpTagPopover *self, RpLibraryService *library, RpRuns runs);
