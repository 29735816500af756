#pragma once

#include "util/rp-zip.h"

/* The songs and pictures of zipped levels, unpacked one by one when they are needed. Each zip has a
 * folder, in which the files are numbered: no name from a zip ever becomes a path. */

#define RP_LEVEL_CACHE_MAX_SIZE RP_ZIP_MAX_SIZE

/* The path of the zip's folder, which changes when the zip does. */
char *rp_level_cache_dup_folder (const char *zip_path);
/* Makes the folder, and deletes those of the levels that were used longest ago until `size` bytes
 * fit beside the rest. */
gboolean rp_level_cache_make_room (const char *folder, guint64 size, GError **error);

/* Where the entry lies once it is unpacked. */
char *rp_level_cache_dup_path (const char *folder, const RpZipEntry *entry);
/* Whether it lies there. That counts as a use of the level. */
gboolean rp_level_cache_has (const char *folder, const RpZipEntry *entry);
gboolean rp_level_cache_add (const char *folder, RpZip *zip, const RpZipEntry *entry,
                             GError **error);
