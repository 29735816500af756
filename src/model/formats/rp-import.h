#pragma once

#include "model/replay/rp-run.h"

/* The table of replay formats, and the importers that read other mods' replays as runs.
 * To add a format, write its importer in a file of its own, give it an RpOrigin, and add its row to
 * the table in rp-import.c. */

/* Where a format's own bytes are found. */
typedef enum
{
  RP_LAYER_FILE,    /* they are the file */
  RP_LAYER_PAYLOAD, /* they are compressed, and perhaps encrypted, as SpectreReplay's are */
} RpFileLayer;

typedef RpRun *(*RpDecoder) (GBytes *bytes, GError **error);

/* Returns the importer that recognises these bytes, or NULL. */
RpDecoder rp_import_find_decoder (GBytes *bytes, RpFileLayer layer);

/* The endings of all formats' file names, without the first dot. NULL past the last. */
const char *rp_replay_get_suffix (guint index);
/* Whether the name has the ending of any mod's replays, or of SpectreReplay's. */
gboolean rp_replay_has_extension (const char *path);
gboolean rp_replay_has_native_extension (const char *path);

/* Each importer decodes only what it has detected. */
gboolean rp_creplay_detect (GBytes *file);
RpRun *rp_creplay_decode (GBytes *file, GError **error);
gboolean rp_ych_detect (GBytes *payload);
RpRun *rp_ych_decode (GBytes *payload, GError **error);

/* Fails with what SpectreReplay needs and an import lacks. */
gboolean rp_run_check_convertible (const RpRun *self, GError **error);
/* Adds a line to the mod list of a run that is not shared yet. The run keeps its id. */
void rp_run_mark_converted (RpRun *self, RpOrigin origin);
/* The name of the mod that it was imported or converted from, or NULL. */
const char *rp_run_get_source_mod (const RpRun *self);
