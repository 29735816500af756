#include "app/library/rp-index.h"

#include "app/library/rp-demo.h"
#include "library/core/rp-library-private.h"
#include "library/core/rp-tufreplay-db.h"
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

RpRun *
rp_index_read_run (const char *path, GError **error)
{
  RpRun *run = rp_run_load (path, NULL, error);

  if (run == NULL)
    rp_file_prefix_error (error, path);
  return run;
}
