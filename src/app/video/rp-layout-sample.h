#pragma once

#include "library/browse/rp-opened-run.h"
#include "render/scene/rp-scene.h"

/* A scene on which a layout can be tried out, with every part of the overlay showing. It is of
 * `run`, unless that is NULL or lacks the chart or the keys. A made-up run then stands in. */

/* Of `hidden`, only the chart's parts count. The result is NULL only if it is cancelled. */
void rp_layout_sample_load_async (RpOpenedRun *run, RpSceneParts hidden, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data);
RpScene *rp_layout_sample_load_finish (GAsyncResult *result, GError **error);
