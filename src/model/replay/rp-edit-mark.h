#pragma once

#include "model/replay/rp-run.h"

/* An edited run says so twice: in a marker at the very end of its payload, and in a line of its mod
 * list, which alone survives when the mod rewrites the file. docs/formats.md has both. */

gboolean rp_run_is_edited (const RpRun *self);
/* The operations, oldest first. */
GStrv rp_run_dup_edits (const RpRun *self);
/* The id of the run that it was made from; NULL if it does not say. */
char *rp_run_dup_source_id (const RpRun *self);
/* The marker's size, or 0. */
gsize rp_run_get_marker_size (const RpRun *self);

/* For a run that is still being made. Operations hold no comma. `source_id` may be NULL. */
void rp_run_unmark (RpRun *self);
void rp_run_mark (RpRun *self, const char *const *operations, const char *source_id);
