#pragma once

#include "model/replay/rp-run.h"

G_BEGIN_DECLS

/* Other mods' replays, as runs. */

/* `file` starts with "CRP" and a digit. */
RpRun *rp_creplay_decode (GBytes *file, GError **error);

gboolean rp_ych_detect (GBytes *payload);
RpRun *rp_ych_decode (GBytes *payload, GError **error);

/* Fails with what SpectreReplay needs and an import lacks. */
gboolean rp_run_check_convertible (const RpRun *self, GError **error);
/* For a native run that is still being made. The line is no edit, so the run keeps its id. */
void rp_run_mark_converted (RpRun *self, RpOrigin origin);
/* The name of the mod that it was imported or converted from, or NULL. */
const char *rp_run_get_source_mod (const RpRun *self);

G_END_DECLS
