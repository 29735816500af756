#include "app/library/rp-index.h"

#include "app/library/rp-demo.h"
#include "library/core/rp-chart-finder.h"
#include "library/core/rp-library-private.h"
#include "model/formats/rp-replay-file.h"
#include "util/rp-file.h"

gboolean
rp_index_update (RpLibrary *library, const char *const *sources, RpScanProgress progress,
                 gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                 GError **error)
{
  /* A new index is built from every source, or the others' runs would seem to be gone. */
  if (sources != NULL && (sources[0] == NULL || rp_library_index_is_empty (library)))
    sources = NULL;

  return (library->kind != RP_LIBRARY_DEMO || rp_demo_populate (library, error))
         && rp_library_scan (library, sources, progress, progress_data, cancellable, report, error);
}

gboolean
rp_index_pick_chart (RpLibrary *library, const char *run_path, const char *chart_path,
                     GError **error)
{
  g_autoptr (RpRun) run = rp_replay_load (run_path, NULL, error);

  if (run == NULL)
    rp_file_prefix_error (error, run_path);

  return run != NULL && rp_library_pick_chart (library, run, chart_path, error);
}
