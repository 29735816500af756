#pragma once

#include <adwaita.h>

/* The videos to join, which the user puts in order.
 *
 * Signals: "changed", when the videos or the selected one have. */

#define RP_TYPE_SOURCE_LIST (rp_source_list_get_type ())
G_DECLARE_FINAL_TYPE (RpSourceList, rp_source_list, RP, SOURCE_LIST, AdwBin)

/* At the end, and selects it. */
void rp_source_list_add (RpSourceList *self, const char *path);
void rp_source_list_clear (RpSourceList *self);
const char *const *rp_source_list_get_paths (RpSourceList *self);
/* NULL if the list is empty. */
const char *rp_source_list_get_selected (RpSourceList *self);
