#pragma once

#include <gio/gio.h>

#include "model/strip/rp-practice-chart.h"

/* rp_practice_chart_save() off the main thread. */

/* A path beside the level's chart, which must be known. */
char *rp_practice_suggest_path (const RpPractice *practice);

/* Overwrites any other file, as a file chooser has asked already. */
void rp_practice_chart_save_async (RpPractice *practice, const char *path,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer user_data);
RpPracticeChart *rp_practice_chart_save_finish (GAsyncResult *result, GError **error);
