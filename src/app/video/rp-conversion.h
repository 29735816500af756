#pragma once

#include "app/work/rp-work-progress.h"
#include "util/rp-batch.h"

/* Converts replays or videos, and those in folders. Each file succeeds or fails alone. */

typedef struct
{
  const RpBatchKind *kind;
  GStrv paths;
  char *folder; /* for the results */
  gboolean overwrite;
  RpWorkProgress *progress; /* NULL only plans, as for rp_queue_add_conversions() */
} RpConversion;

/* Blocks, and returns RpBatchItems. Those that a cancellation reaches have failed. */
GPtrArray *rp_conversion_run (const RpConversion *self, GCancellable *cancellable);
/* Works on a copy. */
void rp_conversion_run_async (const RpConversion *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
/* NULL if it was cancelled. */
GPtrArray *rp_conversion_run_finish (GAsyncResult *result);
