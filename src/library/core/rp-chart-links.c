#include "library/core/rp-chart-finder.h"

#include "library/core/rp-library-private.h"
#include "model/analysis/rp-fit.h"
#include "util/rp-file.h"

/* The links from runs to charts, and the floor tables behind them, in the user's data. */

RpChart *
rp_library_load_table (RpLibrary *self, const char *digest, GError **error)
{
  g_autoptr (RpRows) rows =
    rp_db_query (self->db, "SELECT data FROM user.floor_tables WHERE digest = ?", "s", digest);
  g_autoptr (GBytes) table =
    rp_db_step (self->db, rows) ? rp_rows_dup_bytes (rows, 0) : g_bytes_new (NULL, 0);

  return rp_chart_from_table (table, error);
}

static void
save_table (RpDb *db, const RpChart *chart, const char *digest, const char *path)
{
  g_autoptr (GBytes) table = NULL;

  if (rp_db_get_int (db, "SELECT 1 FROM user.floor_tables WHERE digest = ?", "s", digest))
    return;

  table = rp_chart_to_table (chart);
  rp_db_run (db, "INSERT INTO user.floor_tables VALUES (?, ?, ?, ?, ?, ?)", "ssiisb", digest,
             chart->id, chart->floor_hash.current, chart->floor_hash.legacy, path, table);
}

void
rp_chart_match_save (const RpChartMatch *match, RpLibrary *library, const char *run_id)
{
  if (!match->is_new_link)
    return;

  save_table (library->db, match->chart, match->digest, match->path);
  rp_db_run (library->db, "REPLACE INTO user.chart_links VALUES (?, ?, ?)", "sss", run_id,
             match->digest, match->path);
}

gboolean
rp_library_pick_chart (RpLibrary *self, RpRun *run, const char *chart_path, GError **error)
{
  g_autoptr (RpChartFinder) finder = rp_chart_finder_new (self);
  g_auto (RpChartMatch)
    pick = { .path = rp_doubt_choose_chart (run, chart_path), .is_new_link = TRUE };
  g_auto (RpChartMatch) present = { 0 };
  g_autofree char *run_id = rp_run_dup_id (run);

  pick.chart = rp_chart_load (pick.path, error);
  if (pick.chart == NULL || !rp_fit_check (run, pick.chart, error))
    return rp_file_prefix_error (error, chart_path);

  rp_chart_finder_find (finder, run, run_id, &present);
  if (present.chart != NULL && present.doubt == RP_DOUBT_NONE
      && !rp_doubt_check (run, pick.chart, error))
    return rp_file_prefix_error (error, chart_path);

  pick.digest = rp_chart_dup_table_digest (pick.chart);

  rp_db_begin_write (self->db);
  rp_chart_match_save (&pick, self, run_id);
  rp_db_run (self->db, "REPLACE INTO user.chart_picks VALUES (?, ?, ?, ?)", "siss",
             run->meta.level_path,
             rp_run_knows_length (run) ? rp_chart_clue_for_run (run).floor_hash
                                       : run->meta.legacy_hashes.floor,
             pick.digest, pick.path);

  return rp_library_commit (self, error);
}

gboolean
rp_library_link_chart (RpLibrary *self, const RpAnalysis *analysis, const char *chart_path,
                       GError **error)
{
  g_autofree char *run_id = rp_run_dup_id (analysis->run);
  g_auto (RpChartMatch) match = { .chart = rp_chart_ref (analysis->fitted),
                                  .path = g_strdup (chart_path),
                                  .digest = rp_chart_dup_table_digest (analysis->fitted),
                                  .is_new_link = TRUE };

  /* The table of a shared run has no file, and is not ours to keep. */
  if (chart_path == NULL)
    return TRUE;

  rp_db_begin_write (self->db);
  rp_chart_match_save (&match, self, run_id);
  return rp_library_commit (self, error);
}

gboolean
rp_library_keep_official_chart (RpLibrary *self, const char *level_path, RpChart *chart,
                                GError **error)
{
  g_autofree char *digest = rp_chart_dup_table_digest (chart);

  rp_db_begin_write (self->db);
  save_table (self->db, chart, digest, level_path);
  rp_db_run (self->db, "REPLACE INTO user.chart_picks VALUES (?1, 0, ?2, ?1)", "ss", level_path,
             digest);

  return rp_library_commit (self, error);
}
