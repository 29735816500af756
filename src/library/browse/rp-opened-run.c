#include "library/browse/rp-opened-run.h"

#include "library/browse/rp-levels.h"
#include "library/browse/rp-run-row.h"
#include "library/core/rp-chart-finder.h"
#include "library/core/rp-library-private.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/formats/rp-tufreplay.h"
#include "model/replay/rp-edit-mark.h"
#include "model/simulate/rp-simulator.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"
#include "util/rp-zip.h"

static void
opened_run_clear (RpOpenedRun *self)
{

  g_free (self->path);
  g_free (self->id);
  g_free (self->chart_path);
  g_free (self->source_path);
  g_clear_pointer (&self->analysis, rp_analysis_unref);
  g_strfreev (self->notes);
  g_clear_pointer (&self->rival, rp_opened_run_unref);
  g_clear_pointer (&self->comparison, rp_comparison_unref);
}

RP_DEFINE_REF_COUNTING (RpOpenedRun, rp_opened_run, opened_run_clear)

static GStrv
gather_notes (const RpOpenedRun *self, const char *remark, const GError *library_error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) notes = rp_analysis_dup_notes (self->analysis);
  const char *misnamed = self->is_unsaved || self->analysis->run->import.origin != RP_ORIGIN_NATIVE
                             || rp_zip_has_extension (self->path)
                           ? NULL
                           : rp_replay_check_extension (
                             self->path, self->packaging.container.version != RP_CONTAINER_NONE);

  g_strv_builder_addv (builder, (const char **) notes);
  if (remark != NULL)
    g_strv_builder_add (builder, remark);
  if (library_error != NULL)
    g_strv_builder_add (builder, library_error->message);
  if (misnamed != NULL)
    g_strv_builder_add (builder, misnamed);

  return g_strv_builder_end (builder);
}

static char *
find_source (RpLibrary *library, const RpRun *run)
{
  g_autofree char *id = library != NULL ? rp_run_dup_source_id (run) : NULL;
  g_autoptr (RpRunRow) row = id != NULL ? rp_library_find_row (library, id) : NULL;

  return row != NULL ? g_strdup (row->path) : NULL;
}

RpOpenedRun *
rp_opened_run_new_unsaved (RpAnalysis *analysis, const char *path, const char *chart_path,
                           const char *note)
{
  RpOpenedRun *self = g_atomic_rc_box_new (RpOpenedRun);

  *self = (RpOpenedRun){ .path = g_strdup (path),
                         .id = rp_run_dup_id (analysis->run),
                         .chart_path = g_strdup (chart_path),
                         .is_unsaved = TRUE,
                         .analysis = rp_analysis_ref (analysis) };
  self->notes = gather_notes (self, note, NULL);
  return self;
}

RpOpenedRun *
rp_opened_run_new_autoplay (const char *chart_path, GError **error)
{
  g_autoptr (RpChart) chart = rp_chart_load (chart_path, error);
  g_autoptr (RpRun) run = NULL;
  RpOpenedRun *self;

  if (chart == NULL)
    {
      rp_file_prefix_error (error, chart_path);
      return NULL;
    }

  run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .is_autoplay = TRUE });
  run->meta.start_time = RP_TIME_UNKNOWN;
  rp_run_set_string (&run->meta.file_name, "");

  self = g_atomic_rc_box_new (RpOpenedRun);
  *self = (RpOpenedRun){ .path = g_canonicalize_filename (chart_path, NULL),
                         .id = rp_run_dup_id (run),
                         .chart_path = rp_chart_resolve_path (chart_path),
                         .is_chart = TRUE,
                         .analysis = rp_analysis_new_full (run, chart, RP_DOUBT_NONE),
                         .notes = g_new0 (char *, 1) };
  return self;
}

static void
find_chart (RpLibrary *library, RpRun *run, const char *run_id, RpChartMatch *match)
{
  g_autoptr (RpChartFinder) finder = rp_chart_finder_new (library);

  rp_chart_match_clear (match);
  rp_chart_finder_find (finder, run, run_id, match);
}

/* The level that came with a shared run, unless the receiver has it already. */
static void
use_shared_level (const char *path, RpChartMatch *match)
{
  g_autofree char *file = match->path != NULL ? rp_chart_dup_file_path (match->path) : NULL;
  g_autoptr (RpChart) chart =
    file == NULL || !g_file_test (file, G_FILE_TEST_EXISTS) ? rp_chart_load (path, NULL) : NULL;

  if (chart == NULL || !rp_chart_plays_alike (chart, match->chart))
    return;

  rp_chart_match_clear (match);
  match->chart = g_steal_pointer (&chart);
  match->path = rp_chart_resolve_path (path);
}

/* So that it can be edited, converted and played in the game like any other run. */
static void
complete_row (RpRun *run, const RpAnalysis *analysis)
{
  g_autofree char *name =
    run->meta.start_time != RP_TIME_UNKNOWN ? rp_analysis_dup_file_name (analysis) : g_strdup ("");

  rp_tufreplay_complete (run, analysis->chart);
  rp_run_set_string (&run->meta.file_name, name);
}

/* A library that fails is only a note, in `library_error`: the replay can be read without it. */
static RpOpenedRun *
open_run (RpLibrary *library, GError **library_error, const char *path, const char *chart_path,
          GError **error)
{
  g_autoptr (RpOpenedRun) self = g_atomic_rc_box_new0 (RpOpenedRun);
  g_autoptr (RpRun) run = rp_run_load (path, &self->packaging, error);
  g_auto (RpChartMatch) match = { 0 };

  if (run == NULL)
    {
      rp_file_prefix_error (error, path);
      return NULL;
    }

  self->path = g_canonicalize_filename (path, NULL);
  self->id = rp_run_dup_id (run);

  if (chart_path != NULL)
    {
      match.path = rp_doubt_choose_chart (run, chart_path);
      match.chart = rp_chart_load (match.path, error);
    }
  else
    {
      find_chart (library, run, self->id, &match);
      if (library != NULL && !rp_library_finish (library, library_error))
        find_chart (library = NULL, run, self->id, &match);
      if (run->floor_table != NULL && match.chart != NULL)
        use_shared_level (path, &match);
    }

  if (chart_path == NULL || match.chart != NULL)
    self->analysis = rp_analysis_new (run, match.chart, error);

  if (self->analysis == NULL)
    {
      rp_file_prefix_error (error, match.path);
      return NULL;
    }

  if (run->import.origin == RP_ORIGIN_TUFREPLAY && self->analysis->chart != NULL)
    complete_row (run, self->analysis);

  self->chart_path = g_steal_pointer (&match.path);
  self->source_path = find_source (library, run);
  if (library != NULL)
    rp_library_finish (library, library_error);

  self->notes = gather_notes (self, match.refusal, *library_error);
  return g_steal_pointer (&self);
}

RpOpenedRun *
rp_opened_run_new (RpLibrary *library, const char *path, const char *chart_path, GError **error)
{
  g_autoptr (GError) library_error = NULL;

  return open_run (library, &library_error, path, chart_path, error);
}

RpOpenedRun *
rp_opened_run_load (const char *path, const char *chart_path, GError **error)
{
  g_autoptr (GError) library_error = NULL;
  g_autoptr (RpLibrary) library = chart_path == NULL && rp_library_exists (RP_LIBRARY_PLAYER)
                                    ? rp_library_open (RP_LIBRARY_PLAYER, &library_error)
                                    : NULL;

  return open_run (library, &library_error, path, chart_path, error);
}

gboolean
rp_opened_run_compare (RpOpenedRun *self, RpLibrary *library, const char *path, GError **error)
{
  g_autofree char *best = *path == '\0' ? rp_library_find_rival (library, self, error) : NULL;
  g_autoptr (RpAnalysis) fitted = NULL;

  if (*path == '\0' && best == NULL)
    return FALSE;

  self->rival = library != NULL
                  ? rp_opened_run_new (library, best != NULL ? best : path, NULL, error)
                  : rp_opened_run_load (path, NULL, error);
  if (self->rival == NULL)
    return FALSE;

  /* This run's chart may have been named, and so not be found for the other. The table of a
   * shared run, which has no path, is for that run alone. */
  if (self->rival->analysis->chart == NULL && self->analysis->chart != NULL
      && self->chart_path != NULL)
    fitted = rp_analysis_new (self->rival->analysis->run, self->analysis->chart, NULL);
  if (fitted != NULL && fitted->chart != NULL)
    {
      rp_analysis_unref (self->rival->analysis);
      self->rival->analysis = g_steal_pointer (&fitted);
    }

  self->comparison = rp_comparison_new (self->analysis, self->rival->analysis, error);
  return self->comparison != NULL;
}
