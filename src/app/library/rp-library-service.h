#pragma once

#include "model/timeline/rp-series.h"
#include "library/browse/rp-annotations.h"
#include "library/browse/rp-levels.h"
#include "library/browse/rp-overview.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/browse/rp-trace-rows.h"

G_BEGIN_DECLS

/* The window's way to a library. It scans and watches on one thread and serves requests in order
 * on another, so a question asked after a change sees that change.
 *
 * Signals: "changed" when what the library shows may be different, "scan-progress",
 * "failed" (message) when a scan or a change could not be done, and "damaged" when any work finds
 * that the library needs restoring. */

#define RP_TYPE_STORE (rp_store_get_type ())

G_DECLARE_FINAL_TYPE (RpStore, rp_store, RP, STORE, GObject)

RpStore *rp_store_new (RpLibraryKind kind, GError **error);
/* Stops scanning and waits for the changes that are under way. */
void rp_store_close (RpStore *self);
RpLibraryKind rp_store_get_kind (RpStore *self);

void rp_store_scan (RpStore *self);
void rp_store_cancel_scan (RpStore *self);
/* Whether a scan is running; `total` is 0 until it has found work. */
gboolean rp_store_get_scan_progress (RpStore *self, guint *done, guint *total);
/* Emits "changed" if another process has written to the library. */
void rp_store_check_for_changes (RpStore *self);

/* One indexed lookup, which no writer can block. */
RpRunRow *rp_store_get_row (RpStore *self, guint32 key);

/* Some runs: either keys from a search, or one id. */
typedef struct
{
  GArray *keys;
  const char *id;
} RpRuns;

/* A run with all that its page needs. */
typedef struct
{
  RpOpenedRun *opened;
  RpSeries *series;
} RpLoadedRun;

void rp_loaded_run_free (RpLoadedRun *loaded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLoadedRun, rp_loaded_run_free)

typedef struct
{
  RpLevelReport *report;
  RpSeries *series; /* of its shown run */
} RpLoadedLevel;

void rp_loaded_level_free (RpLoadedLevel *loaded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLoadedLevel, rp_loaded_level_free)

/* Questions. rp_store_finish() returns what the comment names, or NULL with an error. */
gpointer rp_store_finish (GAsyncResult *result, GError **error);
/* A GArray of keys. */
void rp_store_search (RpStore *self, const char *query, RpSort sort, gboolean descending,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
/* An RpOverview. */
void rp_store_get_overview (RpStore *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
/* An RpLoadedRun. `picked_chart`, unless NULL, is first linked to the run, and `rival` is as for
 * rp_opened_run_compare(). */
void rp_store_load_run (RpStore *self, const char *path, const char *picked_chart,
                        const char *rival, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
/* An RpRunRow, or NULL without an error if the library has no such run. */
void rp_store_find_run (RpStore *self, const char *run_id, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);
/* An RpAnnotations. */
void rp_store_get_annotations (RpStore *self, const char *run_id, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
/* A GArray as from rp_library_count_tags(). */
void rp_store_count_tags (RpStore *self, RpRuns runs, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
/* A GStrv of every copy and sidecar. */
void rp_store_list_files (RpStore *self, RpRuns runs, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
/* A GStrv of each one's main copy. */
void rp_store_list_replays (RpStore *self, RpRuns runs, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
/* A GArray of RpLevelRow. */
void rp_store_search_levels (RpStore *self, const char *query, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
/* An RpLoadedLevel, whose report is NULL if its stamp is the known one. */
void rp_store_load_level (RpStore *self, gint64 level, gint64 group, gint64 known_stamp,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
/* A GPtrArray of RpTraceRow. */
void rp_store_search_traces (RpStore *self, const char *query, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
/* A sentence on what was done. An export replaces the file. */
void rp_store_transfer_annotations (RpStore *self, const char *path, gboolean is_import,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    gpointer user_data);

/* Changes, which end in "changed" or "failed". */
void rp_store_set_source (RpStore *self, const char *path, gboolean wanted);
void rp_store_set_tagged (RpStore *self, RpRuns runs, const char *tag, gboolean tagged);
void rp_store_set_favourite (RpStore *self, RpRuns runs, gboolean favourite);
void rp_store_set_note (RpStore *self, const char *run_id, const char *note);
void rp_store_set_bookmark (RpStore *self, const char *run_id, guint hit, const char *label);
void rp_store_set_saved_search (RpStore *self, const char *name, const char *query);
void rp_store_link_chart (RpStore *self, RpAnalysis *analysis, const char *chart_path);
void rp_store_move_trace (RpStore *self, const char *path, const char *folder);
void rp_store_trash (RpStore *self, const char *const *paths);

G_END_DECLS
