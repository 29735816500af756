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
} RpScan;

/* The steps that each changed file goes through. `prepare` may be NULL. */
typedef struct
{
  void (*read) (gpointer job, gpointer data);    /* on any core */
  void (*prepare) (gpointer job, gpointer data); /* on the scanning thread */
  void (*store) (gpointer job, gpointer data);   /* there too, inside a transaction */
} RpScanSteps;

gboolean rp_scan_run_jobs (RpScan *scan, GPtrArray *jobs, const RpScanSteps *steps, gpointer data,
                           GError **error);

gboolean rp_scan_charts (RpScan *scan, GError **error);
gboolean rp_scan_traces (RpScan *scan, GError **error);
gboolean rp_scan_replays (RpScan *scan, GError **error);
