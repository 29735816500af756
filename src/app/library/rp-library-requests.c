/* What the library service can be asked. Each question has three parts: the function for the
 * service's thread, the one that queues it, and the one that hands over its result. */

#include "app/library/rp-library-service-private.h"

#include "app/library/rp-index.h"
#include "library/core/rp-chart-finder.h"
#include "library/core/rp-library-private.h"
#include "library/core/rp-trash.h"
#include "model/formats/rp-share-file.h"

#define DEFINE_FINISH(Type, name)                                                                  \
  Type name (GAsyncResult *result, GError **error)                                                 \
  {                                                                                                \
    return rp_library_service_call_finish (result, error);                                         \
  }

void
rp_run_page_data_free (RpRunPageData *loaded)
{
  rp_opened_run_unref (loaded->opened);
  rp_series_unref (loaded->series);
  g_free (loaded);
}

void
rp_loaded_level_free (RpLoadedLevel *loaded)
{
  g_clear_pointer (&loaded->report, rp_level_report_free);
  g_clear_pointer (&loaded->series, rp_series_unref);
  g_free (loaded);
}

static gpointer
search (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_search (library, call->texts[0], (RpSort) call->numbers[0],
                            call->numbers[1] != 0, error);
}

void
rp_library_service_search_async (RpLibraryService *self, const char *query, RpSort sort,
                                 gboolean descending, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { search, (GDestroyNotify) g_array_unref, .texts = { query },
                         .numbers = { sort, descending } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GArray *, rp_library_service_search_finish)

static gpointer
search_levels (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_search_levels (library, call->texts[0], error);
}

void
rp_library_service_search_levels_async (RpLibraryService *self, const char *query,
                                        GCancellable *cancellable, GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  RpLibraryCall call = { search_levels, (GDestroyNotify) g_array_unref, .texts = { query } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GArray *, rp_library_service_search_levels_finish)

static gpointer
search_traces (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_search_traces (library, call->texts[0], error);
}

void
rp_library_service_search_traces_async (RpLibraryService *self, const char *query,
                                        GCancellable *cancellable, GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  RpLibraryCall call = { search_traces, (GDestroyNotify) g_ptr_array_unref, .texts = { query } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GPtrArray *, rp_library_service_search_traces_finish)

static gpointer
get_overview (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_get_overview (library, error);
}

void
rp_library_service_get_overview_async (RpLibraryService *self, GCancellable *cancellable,
                                       GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { get_overview, (GDestroyNotify) rp_overview_free, .then_scan = FALSE };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpOverview *, rp_library_service_get_overview_finish)

static gpointer
find_run (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_find_row (library, call->texts[0]);
}

void
rp_library_service_find_run_async (RpLibraryService *self, const char *run_id,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer user_data)
{
  RpLibraryCall call = { find_run, (GDestroyNotify) rp_run_row_free, .texts = { run_id } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpRunRow *, rp_library_service_find_run_finish)

static gpointer
find_neighbours (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_find_neighbours (library, call->numbers[0], call->texts[0], call->numbers[1],
                                     error);
}

void
rp_library_service_find_neighbours_async (RpLibraryService *self, const RpOpenedRun *run,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer user_data)
{
  RpLibraryCall call = { find_neighbours, (GDestroyNotify) rp_neighbours_free,
                         .texts = { run->id } };
  gint64 group;

  rp_analysis_identify (run->analysis, &call.numbers[0], &group);
  call.numbers[1] = rp_run_get_date (run->analysis->run);
  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpNeighbours *, rp_library_service_find_neighbours_finish)

static gpointer
get_annotations (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_get_annotations (library, call->texts[0], error);
}

void
rp_library_service_get_annotations_async (RpLibraryService *self, const char *run_id,
                                          GCancellable *cancellable, GAsyncReadyCallback callback,
                                          gpointer user_data)
{
  RpLibraryCall call = { get_annotations, (GDestroyNotify) rp_annotations_free,
                         .texts = { run_id } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpAnnotations *, rp_library_service_get_annotations_finish)

static gpointer
count_tags (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_count_tags (library, call->strings, error);
}

void
rp_library_service_count_tags_async (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                                     GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { count_tags, (GDestroyNotify) g_array_unref, .runs = runs };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GArray *, rp_library_service_count_tags_finish)

static gpointer
list_files (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  if (call->numbers[0])
    return rp_library_list_run_files (library, call->strings, error);

  rp_db_begin_read (library->db);
  for (guint i = 0; call->strings[i] != NULL; i++)
    {
      g_autoptr (RpRunRow) row = rp_library_find_row (library, call->strings[i]);

      if (row != NULL)
        g_strv_builder_add (paths, row->path);
    }

  return rp_library_commit (library, error) ? g_strv_builder_end (paths) : NULL;
}

void
rp_library_service_list_files_async (RpLibraryService *self, RpRuns runs, gboolean all,
                                     GCancellable *cancellable, GAsyncReadyCallback callback,
                                     gpointer user_data)
{
  RpLibraryCall call = { list_files, (GDestroyNotify) g_strfreev, .runs = runs,
                         .numbers = { all } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GStrv, rp_library_service_list_files_finish)

static gpointer
list_rows (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return rp_library_get_rows (library, (const guint32 *) call->runs.keys->data,
                              call->runs.keys->len);
}

void
rp_library_service_list_rows_async (RpLibraryService *self, GArray *keys, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { list_rows, (GDestroyNotify) g_ptr_array_unref, .runs = { .keys = keys } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (GPtrArray *, rp_library_service_list_rows_finish)

static gpointer
transfer_annotations (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  const char *path = call->texts[0];
  guint n_runs;

  if (call->numbers[0] ? rp_library_import_annotations (library, path, &n_runs, error)
                       : rp_library_export_annotations (library, path, TRUE, &n_runs, error))
    return rp_annotations_describe_transfer (n_runs);

  return NULL;
}

void
rp_library_service_transfer_annotations_async (RpLibraryService *self, const char *path,
                                               gboolean is_import, GCancellable *cancellable,
                                               GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { transfer_annotations, g_free, .texts = { path },
                         .numbers = { is_import } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (char *, rp_library_service_transfer_annotations_finish)

static gpointer
load_run (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  const char *path = call->texts[0], *picked_chart = call->texts[1], *rival = call->texts[2];
  g_autoptr (RpRun) run = picked_chart != NULL ? rp_index_read_run (path, error) : NULL;
  g_autoptr (RpOpenedRun) opened = NULL;
  RpRunPageData loaded;

  if (*error != NULL || (run != NULL && !rp_library_pick_chart (library, run, picked_chart, error))
      || (opened = rp_path_names_chart (path) ? rp_opened_run_new_autoplay (path, error)
                                              : rp_opened_run_new (library, path, NULL, error))
           == NULL
      || (rival != NULL && !rp_opened_run_compare (opened, library, rival, error)))
    return NULL;

  loaded = (RpRunPageData){ rp_opened_run_ref (opened),
                            rp_series_new_compared (opened->analysis, opened->comparison) };
  return g_memdup2 (&loaded, sizeof loaded);
}

void
rp_library_service_load_run_async (RpLibraryService *self, const char *path,
                                   const char *picked_chart, const char *rival,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer user_data)
{
  RpLibraryCall call = { load_run, (GDestroyNotify) rp_run_page_data_free,
                         .then_scan = picked_chart != NULL,
                         .texts = { path, picked_chart, rival } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpRunPageData *, rp_library_service_load_run_finish)

static gpointer
load_level (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  RpLoadedLevel loaded = { .report =
                             rp_library_report_level (library, call->numbers[0], call->numbers[1],
                                                      call->numbers[2], error) };

  if (loaded.report != NULL && loaded.report->shown != NULL)
    loaded.series =
      rp_series_new_for_insight (loaded.report->shown->analysis, loaded.report->insight);
  return *error == NULL ? g_memdup2 (&loaded, sizeof loaded) : NULL;
}

void
rp_library_service_load_level_async (RpLibraryService *self, gint64 level, gint64 group,
                                     gint64 known_stamp, GCancellable *cancellable,
                                     GAsyncReadyCallback callback, gpointer user_data)
{
  RpLibraryCall call = { load_level, (GDestroyNotify) rp_loaded_level_free,
                         .numbers = { level, group, known_stamp } };

  rp_library_service_call (self, call, cancellable, callback, user_data);
}

DEFINE_FINISH (RpLoadedLevel *, rp_library_service_load_level_finish)

/* Changes have no result, so one function makes them all. */

typedef enum
{
  SET_SOURCE,
  SET_TAGGED,
  SET_FAVOURITE,
  SET_NOTE,
  SET_BOOKMARK,
  SET_SAVED_SEARCH,
  MOVE_TRACE,
  TRASH,
} Change;

static gboolean
make_change (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  const char *name = call->texts[0], *text = call->texts[1];
  gboolean flag = call->numbers[1] != 0;

  switch ((Change) call->numbers[0])
    {
    case SET_SOURCE:
      return (flag ? rp_library_add_source : rp_library_forget_source) (library, name, error);
    case SET_TAGGED:
      return rp_library_set_tagged (library, call->strings, name, flag, error);
    case SET_FAVOURITE:
      return rp_library_set_favourite (library, call->strings, flag, error);
    case SET_NOTE:
      return rp_library_set_note (library, name, text, error);
    case SET_BOOKMARK:
      return rp_library_set_bookmark (library, name, (guint) call->numbers[1], text, error);
    case SET_SAVED_SEARCH:
      return rp_library_set_saved_search (library, name, text, error);
    case MOVE_TRACE:
      return rp_library_move_trace (library, name, text, error);
    case TRASH:
      return rp_library_trash_files (library, call->strings, error);
    default:
      g_assert_not_reached ();
    }
}

static gpointer
run_change (RpLibrary *library, const RpLibraryCall *call, GError **error)
{
  return GINT_TO_POINTER (make_change (library, call, error));
}

#define QUEUE_CHANGE(self, ...)                                                                    \
  rp_library_service_call (self, (RpLibraryCall){ run_change, __VA_ARGS__ }, NULL, NULL, NULL)

void
rp_library_service_set_source (RpLibraryService *self, const char *path, gboolean wanted)
{
  /* A scan that is under way would go on adding the folder's runs. */
  if (!wanted)
    rp_library_service_cancel_scan (self);

  QUEUE_CHANGE (self, .numbers = { SET_SOURCE, wanted }, .then_scan = TRUE, .texts = { path });
}

void
rp_library_service_set_tagged (RpLibraryService *self, RpRuns runs, const char *tag,
                               gboolean tagged)
{
  QUEUE_CHANGE (self, .numbers = { SET_TAGGED, tagged }, .runs = runs, .texts = { tag });
}

void
rp_library_service_set_favourite (RpLibraryService *self, RpRuns runs, gboolean favourite)
{
  QUEUE_CHANGE (self, .numbers = { SET_FAVOURITE, favourite }, .runs = runs);
}

void
rp_library_service_set_note (RpLibraryService *self, const char *run_id, const char *note)
{
  QUEUE_CHANGE (self, .numbers = { SET_NOTE }, .texts = { run_id, note });
}

void
rp_library_service_set_bookmark (RpLibraryService *self, const char *run_id, guint hit,
                                 const char *label)
{
  QUEUE_CHANGE (self, .numbers = { SET_BOOKMARK, hit }, .texts = { run_id, label });
}

void
rp_library_service_set_saved_search (RpLibraryService *self, const char *name, const char *query)
{
  QUEUE_CHANGE (self, .numbers = { SET_SAVED_SEARCH }, .texts = { name, query });
}

void
rp_library_service_move_trace (RpLibraryService *self, const char *path, const char *folder)
{
  QUEUE_CHANGE (self, .numbers = { MOVE_TRACE }, .then_scan = TRUE, .texts = { path, folder });
}

void
rp_library_service_trash (RpLibraryService *self, const char *const *paths)
{
  QUEUE_CHANGE (self, .numbers = { TRASH }, .strings = paths);
}
