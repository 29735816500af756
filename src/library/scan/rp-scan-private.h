#pragma once

#include "library/core/rp-library-private.h"
#include "library/core/rp-walk.h"
#include "library/scan/rp-scan.h"

typedef struct
{
  RpLibrary *library;
  const char *const *roots;
  const RpWalk *walk;
  RpScanReport *report;
  GCancellable *cancellable;
  RpScanProgress progress;
  gpointer progress_data;
  guint n_early; /* of the walk's replays, which went before the charts */
} RpScan;

/* The steps that each changed file goes through. */
typedef struct
{
  void (*read) (gpointer job, gpointer data);  /* on any core */
  void (*store) (gpointer job, gpointer data); /* on the scanning thread, inside a transaction */

  /* These may be NULL. The first comes before reading, on the scanning thread. The second takes the
   * place of `read`, for up to `group_size` jobs that save work together. */
  void (*fetch) (gpointer job, gpointer data);
  void (*read_group) (gpointer *jobs, guint n_jobs, gpointer data);
  guint group_size;
} RpScanSteps;

gboolean rp_scan_run_jobs (RpScan *scan, GPtrArray *jobs, const RpScanSteps *steps, gpointer data,
                           GError **error);

gboolean rp_scan_charts (RpScan *scan, GError **error);
gboolean rp_scan_traces (RpScan *scan, GError **error);
/* Only if many charts are still to be read, which would keep the list empty for a while. */
gboolean rp_scan_newest_replays (RpScan *scan, GError **error);
gboolean rp_scan_replays (RpScan *scan, GError **error);
