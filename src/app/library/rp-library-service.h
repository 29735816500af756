#pragma once

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-levels.h"
#include "library/browse/rp-overview.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/browse/rp-trace-rows.h"
#include "model/timeline/rp-series.h"

G_BEGIN_DECLS

/* The window's way to a library. It scans and watches on one thread and serves requests in order
 * on another, so a question asked after a change sees that change.
 *
 * Signals: "changed" when what the library shows may be different, "scan-progress",
 * "failed" (message) when a scan or a change could not be done, and "damaged" when any work finds
 * that the library needs restoring. */

#define RP_TYPE_LIBRARY_SERVICE (rp_library_service_get_type ())

G_DECLARE_FINAL_TYPE (RpLibraryService, rp_library_service, RP, LIBRARY_SERVICE, GObject)

RpLibraryService *rp_library_service_new (RpLibraryKind kind, GError **error);
/* Stops scanning and waits for the changes that are under way. */
void rp_library_service_close (RpLibraryService *self);
RpLibraryKind rp_library_service_get_kind (RpLibraryService *self);

void rp_library_service_scan (RpLibraryService *self);
void rp_library_service_cancel_scan (RpLibraryService *self);
/* Whether a scan is running; `total` is 0 until it has found work. */
gboolean rp_library_service_get_scan_progress (RpLibraryService *self, guint *done, guint *total);
/* Emits "changed" if another process has written to the library. */
void rp_library_service_check_for_changes (RpLibraryService *self);

/* One indexed lookup, which no writer can block. */
RpRunRow *rp_library_service_get_row (RpLibraryService *self, guint32 key);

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
} RpRunPageData;

void rp_run_page_data_free (RpRunPageData *loaded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRunPageData, rp_run_page_data_free)

typedef struct
{
  RpLevelReport *report;
  RpSeries *series; /* of its shown run */
} RpLoadedLevel;

void rp_loaded_level_free (RpLoadedLevel *loaded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLoadedLevel, rp_loaded_level_free)

/* Questions. rp_library_service_finish() returns what the comment names, or NULL with an error. */
gpointer rp_library_service_finish (GAsyncResult *result, GError **error);
/* A GArray of keys. */
void rp_library_service_search (RpLibraryService *self, const char *query, RpSort sort,
                                gboolean descending, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
/* An RpOverview. */
void rp_library_service_get_overview (RpLibraryService *self, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data);
/* An RpRunPageData. `picked_chart`, unless NULL, is first linked to the run, and `rival` is as for
 * rp_opened_run_compare(). */
void rp_library_service_load_run (RpLibraryService *self, const char *path,
                                  const char *picked_chart, const char *rival,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data);
/* An RpRunRow, or NULL without an error if the library has no such run. */
void rp_library_service_find_run (RpLibraryService *self, const char *run_id,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data);
/* An RpAnnotations. */
void rp_library_service_get_annotations (RpLibraryService *self, const char *run_id,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         gpointer user_data);
/* A GArray as from rp_library_count_tags(). */
void rp_library_service_count_tags (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
/* A GStrv of every copy and sidecar. */
void rp_library_service_list_files (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
/* A GStrv of each one's main copy. */
void rp_library_service_list_replays (RpLibraryService *self, RpRuns runs,
                                      GCancellable *cancellable, GAsyncReadyCallback callback,
                                      gpointer user_data);
/* A GArray of RpLevelRow. */
void rp_library_service_search_levels (RpLibraryService *self, const char *query,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       gpointer user_data);
/* An RpLoadedLevel, whose report is NULL if its stamp is the known one. */
void rp_library_service_load_level (RpLibraryService *self, gint64 level, gint64 group,
                                    gint64 known_stamp, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
/* A GPtrArray of RpTraceRow. */
void rp_library_service_search_traces (RpLibraryService *self, const char *query,
                                       GCancellable *cancellable, GAsyncReadyCallback callback,
                                       gpointer user_data);
/* A sentence on what was done. An export replaces the file. */
void rp_library_service_transfer_annotations (RpLibraryService *self, const char *path,
                                              gboolean is_import, GCancellable *cancellable,
                                              GAsyncReadyCallback callback, gpointer user_data);

/* Changes, which end in "changed" or "failed". */
void rp_library_service_set_source (RpLibraryService *self, const char *path, gboolean wanted);
void rp_library_service_set_tagged (RpLibraryService *self, RpRuns runs, const char *tag,
                                    gboolean tagged);
void rp_library_service_set_favourite (RpLibraryService *self, RpRuns runs, gboolean favourite);
void rp_library_service_set_note (RpLibraryService *self, const char *run_id, const char *note);
void rp_library_service_set_bookmark (RpLibraryService *self, const char *run_id, guint hit,
                                      const char *label);
void rp_library_service_set_saved_search (RpLibraryService *self, const char *name,
                                          const char *query);
void rp_library_service_link_chart (RpLibraryService *self, RpAnalysis *analysis,
                                    const char *chart_path);
void rp_library_service_move_trace (RpLibraryService *self, const char *path, const char *folder);
void rp_library_service_trash (RpLibraryService *self, const char *const *paths);

G_END_DECLS
