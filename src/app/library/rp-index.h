#pragma once

#include "library/scan/rp-scan.h"
#include "model/replay/rp-run.h"

/* Keeping a library's index up to date. These block; RpLibraryService calls them on its threads. */

/* Scans the named sources, or all of them if there are no names or the index is new. The demo's
 * files are made first if need be. The rest is as for rp_library_scan(). */
gboolean rp_index_update (RpLibrary *library, const char *const *sources, RpScanProgress progress,
                          gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                          GError **error);

/* Reads a run to look it up or to link it. The error names the file. */
RpRun *rp_index_read_run (const char *path, GError **error);
