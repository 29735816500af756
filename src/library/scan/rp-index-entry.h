#pragma once

#include "library/core/rp-chart-finder.h"

/* A run on its way into the index. Making an entry does the computing and takes no lock; storing
 * it is quick, so that a scan never keeps other writers waiting. */
typedef struct _RpIndexEntry RpIndexEntry;

RpIndexEntry *rp_index_entry_new (RpChartFinder *finder, const char *run_id, GBytes *outline,
                                  GError **error);
void rp_index_entry_free (RpIndexEntry *self);

/* Call it inside a transaction. Returns the run's key. */
gint64 rp_index_entry_store (const RpIndexEntry *self, RpLibrary *library);

/* Looks for a chart again for every run whose possible charts have changed. */
gboolean rp_library_relink (RpLibrary *self, GCancellable *cancellable, guint *n_relinked,
                            GError **error);
