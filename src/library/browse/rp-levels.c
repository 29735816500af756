#include "library/browse/rp-levels.h"

#include <glib/gi18n.h>

#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/core/rp-library-private.h"
#include "util/rp-digest.h"
#include "util/rp-file.h"

gint64
rp_level_key (const char *id)
{
  g_autofree char *digest = rp_digest_hex (id, strlen (id));

  digest[15] = '\0';
  return g_ascii_strtoll (digest, NULL, 16) + 1;
}

static gint64
identify_level (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  const RpMetadata *meta = &run->meta;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *name = NULL;

  if (meta->is_official)
    return rp_level_key (*meta->internal_level_name != '\0' ? meta->internal_level_name
                                                            : meta->song_name);
  if (analysis->fitted != NULL)
    return rp_level_key (analysis->fitted->id);

  name = rp_run_has_angles (run)
           ? g_strdup_printf ("%d %d %s", meta->legacy_hashes.floor, meta->legacy_hashes.speed,
                              g_ascii_dtostr (number, sizeof number, meta->bpm))
           : g_strdup_printf ("%d %s", run->import.last_floor, meta->song_name);
  return rp_level_key (name);
}

void
rp_analysis_identify (const RpAnalysis *analysis, gint64 *level, gint64 *group)
{
  const RpMetadata *meta = &analysis->run->meta;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *terms = NULL;

  *level = identify_level (analysis);
  /* Runs on other versions of a chart compete only among themselves. */
  terms = g_strdup_printf (
    "%" G_GINT64_FORMAT " %d %d %s %s %d", *level, analysis->doubt,
    analysis->doubt != RP_DOUBT_NONE ? meta->legacy_hashes.speed : 0,
    g_ascii_formatd (number, sizeof number, "%.4f", rp_analysis_get_known_rate (analysis)),
    meta->judge_mode, meta->no_fail != 0);
  *group = rp_level_key (terms);
}

static void
level_row_clear (gpointer data)
{
  RpLevelRow *row = data;

  g_free (row->song);
  g_free (row->artist);
}

GArray *
rp_library_search_levels (RpLibrary *self, const char *query, GError **error)
{
  g_autoptr (GArray) keys = rp_library_search (self, query, RP_SORT_DATE, TRUE, error);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (RpLevelRow));
  g_autoptr (GString) list = g_string_new ("[0");
  g_autoptr (RpRows) rows = NULL;

  if (keys == NULL)
    return NULL;

  for (guint i = 0; i < keys->len; i++)
    g_string_append_printf (list, ",%u", g_array_index (keys, guint32, i));
  g_string_append_c (list, ']');

  g_array_set_clear_func (levels, level_row_clear);
  rows = rp_db_query (
    self->db,
    "SELECT level, min (song), min (artist), count (*), sum (outcome = ?2),"
    " max (iif (outcome = ?2, x_accuracy, NULL)), coalesce (max (date), ?3)"
    " FROM details JOIN runs USING (key) WHERE present AND alike IS NOT NULL"
    " GROUP BY level HAVING max (key IN (SELECT value FROM json_each (?1))) ORDER BY 7 DESC",
    "sil", list->str, RP_OUTCOME_CLEAR, RP_TIME_UNKNOWN);
  while (rp_db_step (self->db, rows))
    {
      RpLevelRow row = { sqlite3_column_int64 (rows, 0),    g_strdup (rp_rows_text (rows, 1)),
                         g_strdup (rp_rows_text (rows, 2)), sqlite3_column_int (rows, 3),
                         sqlite3_column_int (rows, 4),      rp_rows_double (rows, 5),
                         sqlite3_column_int64 (rows, 6) };

      g_array_append_val (levels, row);
    }

  return rp_library_finish (self, error) ? g_steal_pointer (&levels) : NULL;
}

gint64
rp_library_find_level (RpLibrary *self, const RpChart *chart, const char *path)
{
  g_autofree char *resolved = rp_file_resolve (path);
  gint64 own = rp_level_key (chart->id);
  gint64 found =
    rp_db_get_int (self->db,
                   "SELECT level FROM details JOIN runs USING (key)"
                   " WHERE present AND alike IS NOT NULL AND (level = ?1 OR chart_path = ?2)"
                   " ORDER BY level = ?1 DESC, date DESC LIMIT 1",
                   "ls", own, resolved);

  return found != 0 ? found : own;
}

char *
rp_library_find_rival (RpLibrary *self, const RpOpenedRun *run, GError **error)
{
  g_autoptr (RpRunRow) row = NULL;
  gint64 level, group;

  rp_analysis_identify (run->analysis, &level, &group);
  row = rp_library_get_row (
    self,
    rp_db_get_int (
      self->db,
      "SELECT key FROM runs JOIN details USING (key) WHERE contest = ? AND present = 1 AND id != ? ORDER BY end_floor DESC, x_accuracy DESC, date LIMIT 1",
      "ls", group, run->id));
  if (row == NULL)
    g_set_error_literal (
      error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
      _ (
        "The library has no other run of this chart from the start, at this speed and in this mode"));

  return row != NULL ? g_strdup (row->path) : NULL;
}
