#pragma once

#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"
#include "util/rp-zip.h"

/* A shared run: a zip with an anonymised replay, its floor table, and perhaps its level.
 * docs/formats.md has the layout. rp_replay_load() opens it. */

#define RP_SHARE_LEVEL_FOLDER "level/"

gboolean rp_share_is_in_zip (const RpZip *zip);

/* A zip can be either, so these look into one. */
gboolean rp_path_names_run (const char *path);
gboolean rp_path_names_chart (const char *path);

/* `chart` may be NULL. `level` has the items below RP_SHARE_LEVEL_FOLDER, or none. */
GBytes *rp_share_pack (const RpRun *run, const RpChart *chart, const RpZipItem *level,
                       guint n_level_items, GError **error);

/* The run and its table in one piece, which a scan can hash without reading the level. */
GBytes *rp_share_read (const char *path, GError **error);
gboolean rp_share_detect (GBytes *bytes);
RpRun *rp_share_decode (GBytes *bytes, GError **error);
