#pragma once

#include "library/core/rp-library.h"

typedef struct
{
  /* Replay files. */
  guint added;
  guint updated;
  guint unchanged;
  guint missing; /* since the last scan */
  guint failed;

  guint decoded; /* replays whose bytes were new to the index */
  guint charts;

  GStrv directories; /* to watch for the next change */
} RpScanReport;

/* Called on the scanning thread each time more files have reached the index. */
typedef void (*RpScanProgress) (guint done, guint total, gpointer user_data);

/* Brings the index up to date with the sources `roots`, or with all if that is NULL, on all cores.
 * A bad file becomes a problem and stops nothing. What a cancelled scan has done is kept. */
gboolean rp_library_scan (RpLibrary *self, const char *const *roots, RpScanProgress progress,
                          gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                          GError **error);

/* Moves all of a trace's bundle, and keeps it in the library. */
gboolean rp_library_move_trace (RpLibrary *self, const char *path, const char *folder,
                                GError **error);

void rp_scan_report_clear (RpScanReport *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpScanReport, rp_scan_report_clear)
