#pragma once

#include "util/rp-zip.h"

/* A level in a zip, as it is downloaded. A chart in it has the path that it would have if the zip
 * were a folder, such as Aurora.zip/Aurora/main.adofai. The zip's own path stands for its main
 * chart. For one thread at a time. */
typedef struct _RpZippedLevel RpZippedLevel;

/* The zip that `path` is or leads into. NULL if there is none. */
char *rp_zipped_level_dup_zip_path (const char *path);

/* It takes `zip`. One without a chart is no error. */
RpZippedLevel *rp_zipped_level_new (RpZip *zip, const char *zip_path, GError **error);
/* `path` is the zip's or a chart's, and that chart must be there. */
RpZippedLevel *rp_zipped_level_open (const char *path, GError **error);
void rp_zipped_level_free (RpZippedLevel *self);

/* The paths of its charts: the main one first, and the editor's backups last. */
const char *const *rp_zipped_level_get_charts (const RpZippedLevel *self);
/* The one of those that `path` means, or NULL. */
char *rp_zipped_level_dup_chart_path (const RpZippedLevel *self, const char *path);
GBytes *rp_zipped_level_read_chart (RpZippedLevel *self, const char *chart_path, GError **error);

/* Unpacks into the cache the file that a chart means by `name`, and returns its path there. NULL
 * without an error if the zip has no such file. */
char *rp_zipped_level_unpack (RpZippedLevel *self, const char *chart_path, const char *name,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpZippedLevel, rp_zipped_level_free)
