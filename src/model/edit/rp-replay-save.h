#pragma once

#include "model/edit/rp-edit.h"
#include "util/rp-batch.h"

/* A replay gets its final name only after it has been read back. Its sidecar, the keyboard audio in
 * a separate file, is written beside it. The extension says whether they are encrypted. */

/* Never writes over the source, even with `overwrite`. */
gboolean rp_revision_save (const RpRevision *self, const char *path, gboolean overwrite,
                           GError **error);
/* Takes the place of the source, as rp_file_replace() does, if that still holds `original`. Returns
 * the path, which changes if the edit removed the run's time and the old name shows it. */
char *rp_revision_replace_source (const RpRevision *self, const RpRun *original, GError **error);
/* Whether the edits changed the chart's path, so that only a chart link will find it. */
gboolean rp_revision_needs_chart_link (const RpRevision *self, const RpRun *original);
/* A free path for it in `folder`, of the source's kind. */
char *rp_revision_suggest_path (const RpRevision *self, const char *folder);

gboolean rp_revision_export_audio (const RpRevision *self, const char *path, gboolean overwrite,
                                   GError **error);

/* Saves another mod's run as SpectreReplay's. It marks the run, which must not be shared yet. */
gboolean rp_run_save_converted (RpRun *run, const char *from, const char *to, gboolean overwrite,
                                GError **error);

/* For "sprp" or "psprp": puts replays into today's container and wrapper, with their payloads as
 * they are. NULL for any other name. */
const RpBatchKind *rp_replay_batch_kind_find (const char *extension);
