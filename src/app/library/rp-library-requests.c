#include "app/library/rp-library-service-private.h"

#include "library/core/rp-chart-finder.h"
#include "library/core/rp-trash.h"

#define STRV(strv) ((const char *const *) (strv))

static RpRequest
request_for_runs (RpRuns runs)
{
  return (RpRequest){
    .keys = runs.keys != NULL ? g_array_ref (runs.keys) : NULL,
    .run_ids = runs.keys != NULL ? NULL : g_strdupv ((char *[]){ (char *) runs.id, NULL }),
  };
}

static gpointer
ask_search (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_search (library, request->text, request->number, request->flag, error);
}

void
rp_library_service_search (RpLibraryService *self, const char *query, RpSort sort,
                           gboolean descending, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = { .ask = ask_search,
                        .free_answer = (GDestroyNotify) g_array_unref,
                        .text = g_strdup (query),
                        .number = sort,
                        .flag = descending };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_overview (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_get_overview (library, error);
}

void
rp_library_service_get_overview (RpLibraryService *self, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = { .ask = ask_overview, .free_answer = (GDestroyNotify) rp_overview_free };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

void
rp_run_page_data_free (RpRunPageData *loaded)
{
  rp_opened_run_unref (loaded->opened);
  rp_series_unref (loaded->series);
  g_free (loaded);
}

static gpointer
ask_run (RpLibrary *library, const RpRequest *request, GError **error)
{
  RpRunPageData loaded;

  if (request->text != NULL)
    {
      g_autoptr (RpRun) run = rp_replay_load (request->name, NULL, error);

      if (run == NULL || !rp_library_pick_chart (library, run, request->text, error))
        return NULL;
    }

  loaded.opened = rp_opened_run_new (library, request->name, NULL, error);
  if (loaded.opened != NULL && request->paths[0] != NULL
      && !rp_opened_run_compare (loaded.opened, library, request->paths[0], error))
    g_clear_pointer (&loaded.opened, rp_opened_run_unref);
  if (loaded.opened == NULL)
    return NULL;

  loaded.series = rp_series_new_compared (loaded.opened->analysis, loaded.opened->comparison);
  return g_memdup2 (&loaded, sizeof loaded);
}

void
rp_library_service_load_run (RpLibraryService *self, const char *path, const char *picked_chart,
                             const char *rival, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = { .ask = ask_run,
                        .free_answer = (GDestroyNotify) rp_run_page_data_free,
                        .then_scan = picked_chart != NULL,
                        .paths = g_strdupv ((char *[]){ (char *) rival, NULL }),
                        .name = g_strdup (path),
                        .text = g_strdup (picked_chart) };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_row (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_find_row (library, request->name);
}

void
rp_library_service_find_run (RpLibraryService *self, const char *run_id, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = { .ask = ask_row,
                        .free_answer = (GDestroyNotify) rp_run_row_free,
                        .name = g_strdup (run_id) };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_annotations (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_get_annotations (library, request->name, error);
}

void
rp_library_service_get_annotations (RpLibraryService *self, const char *run_id,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    gpointer user_data)
{
  RpRequest request = { .ask = ask_annotations,
                        .free_answer = (GDestroyNotify) rp_annotations_free,
                        .name = g_strdup (run_id) };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_tags (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_count_tags (library, STRV (request->run_ids), error);
}

void
rp_library_service_count_tags (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = request_for_runs (runs);

  request.ask = ask_tags;
  request.free_answer = (GDestroyNotify) g_array_unref;
  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_files (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_list_run_files (library, STRV (request->run_ids), error);
}

void
rp_library_service_list_files (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = request_for_runs (runs);

  request.ask = ask_files;
  request.free_answer = (GDestroyNotify) g_strfreev;
  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_replays (RpLibrary *library, const RpRequest *request, GError **error)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (char **id = request->run_ids; *id != NULL; id++)
    {
      g_autoptr (RpRunRow) row = rp_library_find_row (library, *id);

      if (row != NULL)
        g_strv_builder_add (paths, row->path);
    }

  return g_strv_builder_end (paths);
}

void
rp_library_service_list_replays (RpLibraryService *self, RpRuns runs, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = request_for_runs (runs);

  request.ask = ask_replays;
  request.free_answer = (GDestroyNotify) g_strfreev;
  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_transfer (RpLibrary *library, const RpRequest *request, GError **error)
{
  guint n_runs;

  if (request->flag ? rp_library_import_annotations (library, request->name, &n_runs, error)
                    : rp_library_export_annotations (library, request->name, TRUE, &n_runs, error))
    return rp_annotations_describe_transfer (n_runs);

  return NULL;
}

void
rp_library_service_transfer_annotations (RpLibraryService *self, const char *path,
                                         gboolean is_import, GCancellable *cancellable,
                                         GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = {
    .ask = ask_transfer, .free_answer = g_free, .name = g_strdup (path), .flag = is_import
  };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gboolean
change_source (RpLibrary *library, const RpRequest *request, GError **error)
{
  return (request->flag ? rp_library_add_source : rp_library_forget_source) (library, request->name,
                                                                             error);
}

void
rp_library_service_set_source (RpLibraryService *self, const char *path, gboolean wanted)
{
  /* A scan that is under way would go on adding the folder's runs. */
  if (!wanted)
    rp_library_service_cancel_scan (self);

  rp_library_service_submit_change (
    self, (RpRequest){
            .change = change_source, .then_scan = TRUE, .name = g_strdup (path), .flag = wanted });
}

static gboolean
change_tagged (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_set_tagged (library, STRV (request->run_ids), request->name, request->flag,
                                error);
}

void
rp_library_service_set_tagged (RpLibraryService *self, RpRuns runs, const char *tag,
                               gboolean tagged)
{
  RpRequest request = request_for_runs (runs);

  request.change = change_tagged;
  request.name = g_strdup (tag);
  request.flag = tagged;
  rp_library_service_submit_change (self, request);
}

static gboolean
change_favourite (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_set_favourite (library, STRV (request->run_ids), request->flag, error);
}

void
rp_library_service_set_favourite (RpLibraryService *self, RpRuns runs, gboolean favourite)
{
  RpRequest request = request_for_runs (runs);

  request.change = change_favourite;
  request.flag = favourite;
  rp_library_service_submit_change (self, request);
}

static gboolean
change_note (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_set_note (library, request->name, request->text, error);
}

void
rp_library_service_set_note (RpLibraryService *self, const char *run_id, const char *note)
{
  rp_library_service_submit_change (
    self, (RpRequest){ .change = change_note, .name = g_strdup (run_id), .text = g_strdup (note) });
}

static gboolean
change_bookmark (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_set_bookmark (library, request->name, request->number, request->text, error);
}

void
rp_library_service_set_bookmark (RpLibraryService *self, const char *run_id, guint hit,
                                 const char *label)
{
  rp_library_service_submit_change (self, (RpRequest){ .change = change_bookmark,
                                                       .name = g_strdup (run_id),
                                                       .text = g_strdup (label),
                                                       .number = hit });
}

static gboolean
change_saved_search (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_set_saved_search (library, request->name, request->text, error);
}

void
rp_library_service_set_saved_search (RpLibraryService *self, const char *name, const char *query)
{
  rp_library_service_submit_change (self, (RpRequest){ .change = change_saved_search,
                                                       .name = g_strdup (name),
                                                       .text = g_strdup (query) });
}

static gboolean
change_trash (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_trash_files (library, STRV (request->paths), error);
}

void
rp_library_service_trash (RpLibraryService *self, const char *const *paths)
{
  rp_library_service_submit_change (
    self, (RpRequest){ .change = change_trash, .paths = g_strdupv ((GStrv) paths) });
}

static gboolean
change_link (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_link_chart (library, request->analysis, request->name, error);
}

void
rp_library_service_link_chart (RpLibraryService *self, RpAnalysis *analysis, const char *chart_path)
{
  rp_library_service_submit_change (self, (RpRequest){ .change = change_link,
                                                       .then_scan = TRUE,
                                                       .analysis = rp_analysis_ref (analysis),
                                                       .name = g_strdup (chart_path) });
}

static gpointer
ask_levels (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_search_levels (library, request->text, error);
}

void
rp_library_service_search_levels (RpLibraryService *self, const char *query,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data)
{
  RpRequest request = { .ask = ask_levels,
                        .free_answer = (GDestroyNotify) g_array_unref,
                        .text = g_strdup (query) };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

void
rp_loaded_level_free (RpLoadedLevel *loaded)
{
  g_clear_pointer (&loaded->report, rp_level_report_free);
  g_clear_pointer (&loaded->series, rp_series_unref);
  g_free (loaded);
}

static gpointer
ask_level (RpLibrary *library, const RpRequest *request, GError **error)
{
  RpLoadedLevel loaded = { .report =
                             rp_library_report_level (library, request->level[0], request->level[1],
                                                      request->level[2], error) };

  if (loaded.report != NULL && loaded.report->shown != NULL)
    loaded.series =
      rp_series_new_for_insight (loaded.report->shown->analysis, loaded.report->insight);
  return *error == NULL ? g_memdup2 (&loaded, sizeof loaded) : NULL;
}

void
rp_library_service_load_level (RpLibraryService *self, gint64 level, gint64 group,
                               gint64 known_stamp, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  RpRequest request = { .ask = ask_level,
                        .free_answer = (GDestroyNotify) rp_loaded_level_free,
                        .level = { level, group, known_stamp } };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gpointer
ask_traces (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_search_traces (library, request->text, error);
}

void
rp_library_service_search_traces (RpLibraryService *self, const char *query,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data)
{
  RpRequest request = { .ask = ask_traces,
                        .free_answer = (GDestroyNotify) g_ptr_array_unref,
                        .text = g_strdup (query) };

  rp_library_service_submit_question (self, request, cancellable, callback, user_data);
}

static gboolean
change_trace_folder (RpLibrary *library, const RpRequest *request, GError **error)
{
  return rp_library_move_trace (library, request->name, request->text, error);
}

void
rp_library_service_move_trace (RpLibraryService *self, const char *path, const char *folder)
{
  rp_library_service_submit_change (self, (RpRequest){ .change = change_trace_folder,
                                                       .then_scan = TRUE,
                                                       .name = g_strdup (path),
                                                       .text = g_strdup (folder) });
}
