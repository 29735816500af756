#pragma once

#include "library/scan/rp-scan.h"

/* Keeping a library's index up to date. These block; RpLibraryService calls them on its threads. */

/* Scans the named sources, or all of them if there are no names or the index is new. The demo's
 * files are made first if need be. The rest is as for rp_library_scan(). */
gboolean rp_index_update (RpLibrary *library, const char *const *sources, RpScanProgress progress,
                          gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                          GError **error);

/* Makes the file the chart of the run and of every run like it, if it fits. Their rows follow at
 * rp_library_relink(), which is also the last step of a scan. */
gboolean rp_index_pick_chart (RpLibrary *library, const char *run_path, const char *chart_path,
                              GError **error);
