#pragma once

#include "app/work/rp-work-progress.h"

typedef gpointer (*RpLongWorkFunc) (gpointer data, RpWorkProgress *progress,
                                    GCancellable *cancellable, GError **error);

/* Runs `func` on a thread, and returns its result. Meanwhile it prints a bar with the time left and
 * keeps the machine awake. Ctrl+C cancels the work, so that no half-written file is left. */
gpointer rp_long_work_run (RpLongWorkFunc func, gpointer data, GError **error);
