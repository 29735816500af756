#pragma once

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-levels.h"
#include "library/browse/rp-neighbours.h"
#include "library/browse/rp-overview.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/browse/rp-trace-rows.h"
#include "library/core/rp-backups.h"
#include "model/timeline/rp-series.h"

/* Keeps a library up to date, and works on it without blocking the main thread. One thread scans
 * whenever a folder changes. Another makes the calls below in order, so a question that is asked
 * after a change sees that change.
 *
 * Properties: "scanning" and "scan-fraction". They are notified a few times a second at most, so a
 * quick scan is over before it is shown.
 *
 * Signals: "changed" when what the library shows may be different, "failed" (message) when a scan
 * or a change could not be done, and "damaged" when the library needs restoring. */

#define RP_TYPE_LIBRARY_SERVICE (rp_library_service_get_type ())

G_DECLARE_FINAL_TYPE (RpLibraryService, rp_library_service, RP, LIBRARY_SERVICE, GObject)

RpLibraryService *rp_library_service_new (RpLibraryKind kind, GError **error);
/* Stops scanning and waits for the changes that are under way. */
void rp_library_service_close (RpLibraryService *self);
RpLibraryKind rp_library_service_get_kind (RpLibraryService *self);

/* rp_library_restore() off the main thread. Close the library's service first. */
void rp_library_restore_async (GAsyncReadyCallback callback, gpointer user_data);
RpRestoration *rp_library_restore_finish (GAsyncResult *result, GError **error);

void rp_library_service_scan (RpLibraryService *self);
void rp_library_service_cancel_scan (RpLibraryService *self);
/* Whether a scan is running; `total` is 0 until it has found work. */
gboolean rp_library_service_get_scan_progress (RpLibraryService *self, guint *done, guint *total);
/* Emits "changed" if another process has written to the library. */
void rp_library_service_check_for_changes (RpLibraryService *self);

/* One indexed lookup, which no writer can block. */
RpRunRow *rp_library_service_get_row (RpLibraryService *self, guint32 key);
GPtrArray *rp_library_service_get_rows (RpLibraryService *self, GArray *keys);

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

/* Questions. */

/* The keys of the runs that match. */
void rp_library_service_search_async (RpLibraryService *self, const char *query, RpSort sort,
                                      gboolean descending, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data);
GArray *rp_library_service_search_finish (GAsyncResult *result, GError **error);
/* An array of RpLevelRow. */
void rp_library_service_search_levels_async (RpLibraryService *self, const char *query,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback, gpointer user_data);
GArray *rp_library_service_search_levels_finish (GAsyncResult *result, GError **error);
/* An array of RpTraceRow. */
void rp_library_service_search_traces_async (RpLibraryService *self, const char *query,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *rp_library_service_search_traces_finish (GAsyncResult *result, GError **error);
void rp_library_service_get_overview_async (RpLibraryService *self, GCancellable *cancellable,
                                            GAsyncReadyCallback callback, gpointer user_data);
RpOverview *rp_library_service_get_overview_finish (GAsyncResult *result, GError **error);
/* NULL without an error if the library has no such run. */
void rp_library_service_find_run_async (RpLibraryService *self, const char *run_id,
                                        GCancellable *cancellable, GAsyncReadyCallback callback,
                                        gpointer user_data);
RpRunRow *rp_library_service_find_run_finish (GAsyncResult *result, GError **error);
void rp_library_service_find_neighbours_async (RpLibraryService *self, const RpOpenedRun *run,
                                               GCancellable *cancellable,
                                               GAsyncReadyCallback callback, gpointer user_data);
RpNeighbours *rp_library_service_find_neighbours_finish (GAsyncResult *result, GError **error);
void rp_library_service_get_annotations_async (RpLibraryService *self, const char *run_id,
                                               GCancellable *cancellable,
                                               GAsyncReadyCallback callback, gpointer user_data);
RpAnnotations *rp_library_service_get_annotations_finish (GAsyncResult *result, GError **error);
/* See rp_library_count_tags(). */
void rp_library_service_count_tags_async (RpLibraryService *self, RpRuns runs,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer user_data);
GArray *rp_library_service_count_tags_finish (GAsyncResult *result, GError **error);
/* Each run's main file or, with `all`, every copy and the keyboard audio too. */
void rp_library_service_list_files_async (RpLibraryService *self, RpRuns runs, gboolean all,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer user_data);
GStrv rp_library_service_list_files_finish (GAsyncResult *result, GError **error);

/* Of RpRunRow, without the runs that are gone. */
void rp_library_service_list_rows_async (RpLibraryService *self, GArray *keys,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         gpointer user_data);
GPtrArray *rp_library_service_list_rows_finish (GAsyncResult *result, GError **error);
/* Gives a sentence on what was done. An export replaces the file. */
void rp_library_service_transfer_annotations_async (RpLibraryService *self, const char *path,
                                                    gboolean is_import, GCancellable *cancellable,
                                                    GAsyncReadyCallback callback,
                                                    gpointer user_data);
char *rp_library_service_transfer_annotations_finish (GAsyncResult *result, GError **error);
/* `picked_chart`, unless NULL, is first linked to the run, and `rival` is as for
 * rp_opened_run_compare(). */
void rp_library_service_load_run_async (RpLibraryService *self, const char *path,
                                        const char *picked_chart, const char *rival,
                                        GCancellable *cancellable, GAsyncReadyCallback callback,
                                        gpointer user_data);
RpRunPageData *rp_library_service_load_run_finish (GAsyncResult *result, GError **error);
/* The result's report is NULL if its stamp is the known one. */
void rp_library_service_load_level_async (RpLibraryService *self, gint64 level, gint64 group,
                                          gint64 known_stamp, GCancellable *cancellable,
                                          GAsyncReadyCallback callback, gpointer user_data);
RpLoadedLevel *rp_library_service_load_level_finish (GAsyncResult *result, GError **error);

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
void rp_library_service_move_trace (RpLibraryService *self, const char *path, const char *folder);
void rp_library_service_trash (RpLibraryService *self, const char *const *paths);
