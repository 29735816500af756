#pragma once

#include <gio/gio.h>

#include "model/chart/rp-dialect.h"

/* Of the sounds, pictures and videos that a chart can use, as a regular expression. */
#define RP_CHART_FILE_EXTENSIONS                                                                   \
  "ogg|mp3|wav|aiff?|flac|png|jpe?g|webp|bmp|gif|mp4|m4v|webm|mov|avi|mkv|ogv|wmv|asf|mpe?g|flv"

/* The file that a chart means by `name`, as written on Windows or macOS: in any letter case. NULL
 * if there is none. */
char *rp_chart_find_file (const char *chart_path, const char *name);
/* As rp_chart_files_find() below, or else that name as another kind of sound file. The error is set
 * only if the song could not be unpacked. */
char *rp_chart_find_song (const char *chart_path, const char *name, GError **error);

/* The quoted names of sounds, pictures and videos in a chart's text, as RpSpans. */
GArray *rp_chart_find_file_names (GBytes *chart);
char *rp_chart_unquote_file_name (RpSpan quoted);
/* With "/" between its parts, and without "." and "..". NULL if it leads out of its folder. */
char *rp_chart_tidy_file_name (const char *name);

/* Whether it is the earlier save that the game's editor keeps beside a chart. */
gboolean rp_chart_is_backup (const char *path);

/* A chart is anyone's text, so it may have only a level's files: those below its own folder, and
 * those that another chart uses below its own, as a stripped chart shares its source's. */
typedef struct _RpChartFiles RpChartFiles;

/* Both arguments must outlast it. */
RpChartFiles *rp_chart_files_new (const char *chart_path, GCancellable *cancellable);
void rp_chart_files_free (RpChartFiles *self);
/* As rp_chart_find_file(), but with links resolved, and NULL for a file of no level. A zipped
 * level's file is unpacked, and its path is one in the cache: copy it, rather than refer to it. */
char *rp_chart_files_find (RpChartFiles *self, const char *name);
char *rp_chart_files_find_song (RpChartFiles *files, const char *name);
/* Fails if a file was not found because it could not be unpacked. */
gboolean rp_chart_files_check (const RpChartFiles *self, GError **error);

/* For a copy of the level that stands alone. `paths` maps each name in the copy to its file.
 * Returns the chart's text, in which no name leads out of the copy's folder any more. */
GBytes *rp_chart_files_gather (RpChartFiles *self, GBytes *chart, GHashTable **paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpChartFiles, rp_chart_files_free)
