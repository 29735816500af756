#include "library/scan/rp-scan-private.h"

#include <glib/gi18n.h>

#include "library/core/rp-twins.h"
#include "library/scan/rp-index-entry.h"
#include "trace/rp-bundle.h"
#include "util/rp-file.h"

static gboolean
store_folder_problems (RpScan *scan, GError **error)
{
  RpDb *db = scan->library->db;
  gint64 n_before = rp_db_get_int (db, "SELECT count (*) FROM folder_problems", "");

  if (n_before == 0 && scan->walk->unreadable->len == 0)
    return rp_library_finish (scan->library, error);

  rp_db_begin_write (db);
  for (guint i = 0; scan->roots[i] != NULL; i++)
    rp_db_run (db, "DELETE FROM folder_problems WHERE " RP_SQL_WITHIN, "s", scan->roots[i]);

  for (guint i = 0; i < scan->walk->unreadable->len; i++)
    {
      const RpUnreadable *unreadable = &g_array_index (scan->walk->unreadable, RpUnreadable, i);
      g_autofree char *problem = g_strdup_printf (
        _ ("Cannot be read: %s. Its runs come back, with their tags, when it does."),
        unreadable->reason);

      rp_db_run (db, "REPLACE INTO folder_problems VALUES (?, ?)", "ss", unreadable->path, problem);
    }

  return rp_library_commit (scan->library, error);
}

static gboolean
settle_twins (RpScan *scan, GError **error)
{
  return rp_twins_settle (scan->library, error);
}

static gboolean
relink (RpScan *scan, GError **error)
{
  return rp_library_relink (scan->library, scan->cancellable, &(guint){ 0 }, error);
}

static gboolean
back_up (RpScan *scan, GError **error)
{
  return rp_library_back_up (scan->library, RP_BACKUP_AFTER_SCAN, error);
}

/* Charts go before replays, so that rows appear with their milliseconds. The benchmark takes its
 * times from the messages. */
static gboolean
run_stages (RpScan *scan, GError **error)
{
  static const struct
  {
    const char *name;
    gboolean (*run) (RpScan *scan, GError **error);
  } stages[] = {
    { "folders", store_folder_problems },
    { "newest replays", rp_scan_newest_replays },
    { "charts", rp_scan_charts },
    { "replays", rp_scan_replays },
    { "traces", rp_scan_traces },
    { "twins", settle_twins },
    { "chart links", relink },
    { "backup", back_up },
  };

  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    {
      if (!stages[i].run (scan, error))
        return FALSE;
      g_debug ("Scan stage done: %s", stages[i].name);
    }

  return TRUE;
}

static void
log_scan (const RpScan *scan, gint64 start, gboolean success)
{
  const RpScanReport *report = scan->report;

  g_log_structured (
    G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, "REPRISE_SCAN", success ? "done" : "stopped", "MESSAGE",
    "Scanned %u folders in %.3f s: %u replays added, %u updated, %u unchanged, "
    "%u missing, %u failed, %u decoded; %u charts",
    scan->walk->directories->len, (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC,
    report->added, report->updated, report->unchanged, report->missing, report->failed,
    report->decoded, report->charts);
}

gboolean
rp_library_scan (RpLibrary *self, const char *const *roots, RpScanProgress progress,
                 gpointer progress_data, GCancellable *cancellable, RpScanReport *report,
                 GError **error)
{
  g_autofree char *demo_dir = rp_library_dup_data_dir (RP_LIBRARY_DEMO);
  g_autofree char *excluded = self->kind == RP_LIBRARY_PLAYER ? rp_file_resolve (demo_dir) : NULL;
  g_auto (GStrv) resolved =
    roots != NULL ? g_strdupv ((GStrv) roots) : rp_library_dup_sources (self, error);
  g_autoptr (RpWalk) walk = NULL;
  RpScan scan = { .library = self,
                  .roots = (const char *const *) resolved,
                  .report = report,
                  .cancellable = cancellable,
                  .progress = progress,
                  .progress_data = progress_data };
  gint64 start = g_get_monotonic_time ();
  gboolean success;

  *report = (RpScanReport){ 0 };
  if (resolved == NULL || self->kind == RP_LIBRARY_STAND_IN)
    return resolved != NULL;

  for (guint i = 0; roots != NULL && roots[i] != NULL; i++)
    {
      g_free (resolved[i]);
      resolved[i] = rp_file_resolve (roots[i]);
    }

  scan.walk = walk = rp_walk_new (scan.roots, excluded, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  report->directories = g_strdupv ((GStrv) walk->directories->pdata);

  success = run_stages (&scan, error);
  log_scan (&scan, start, success);

  /* A folder that was forgotten meanwhile has had rows added since. */
  for (guint i = 0; resolved[i] != NULL; i++)
    if (!rp_library_has_source (self, resolved[i]))
      return rp_library_drop_uncovered (self, success ? error : NULL) && success;

  return success;
}

void
rp_scan_report_clear (RpScanReport *report)
{
  g_clear_pointer (&report->directories, g_strfreev);
}

gboolean
rp_library_move_trace (RpLibrary *self, const char *path, const char *folder, GError **error)
{
  g_autofree char *moved = rp_trace_bundle_move (path, folder, error);
  g_autofree char *resolved = moved != NULL ? rp_file_resolve (moved) : NULL;
  g_auto (RpScanReport) report = { 0 };

  if (moved == NULL)
    return FALSE;

  rp_db_run (self->db, "DELETE FROM traces WHERE path = ?", "s", path);
  rp_db_run (self->db, "DELETE FROM user.sources WHERE path = ?", "s", path);
  return (rp_db_get_int (
            self->db, "SELECT 1 FROM user.sources WHERE instr (?, " RP_SQL_INSIDE ("path") ") = 1",
            "s", resolved)
          || rp_library_add_source (self, resolved, error))
         && rp_library_scan (self, (const char *const[]){ resolved, NULL }, NULL, NULL, NULL,
                             &report, error);
}
