#include "library/browse/rp-levels.h"

#include <glib/gi18n.h>

#include "library/browse/rp-query.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/core/rp-library-private.h"
#include "util/rp-digest.h"
#include "util/rp-text.h"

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

  name = rp_run_knows_length (run) || run->import.origin == RP_ORIGIN_TUFREPLAY
           ? g_strdup_printf ("%d %s", run->import.last_floor, meta->song_name)
           : g_strdup_printf ("%d %d %s", meta->legacy_hashes.floor, meta->legacy_hashes.speed,
                              g_ascii_dtostr (number, sizeof number, meta->bpm));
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
  g_free (row->charter);
  g_free (row->path);
}

static gboolean
has_term_on_runs (const GArray *terms)
{
  for (guint i = 0; i < terms->len; i++)
    {
      const char *field = g_array_index (terms, RpTerm, i).field;

      if (field != NULL && !g_str_equal (field, "charter"))
        return TRUE;
    }

  return FALSE;
}

/* `titles` has the row's song and artist, and those of its chart, which may differ. */
static gboolean
matches_words (const GArray *terms, const char *titles, const char *charter)
{
  g_autofree char *folded_titles = terms->len > 0 ? rp_text_fold (titles) : NULL;
  g_autofree char *folded_charter = terms->len > 0 ? rp_text_fold (charter) : NULL;

  for (guint i = 0; i < terms->len; i++)
    {
      const RpTerm *term = &g_array_index (terms, RpTerm, i);
      gboolean is_found = strstr (folded_charter, term->text) != NULL
                          || (term->field == NULL && strstr (folded_titles, term->text) != NULL);

      if (is_found == term->negated)
        return FALSE;
    }

  return TRUE;
}

/* A JSON array. */
static char *
list_matching_runs (RpLibrary *self, const char *query, GError **error)
{
  g_autoptr (GArray) keys = rp_library_search (self, query, RP_SORT_DATE, TRUE, error);
  GString *list;

  if (keys == NULL)
    return NULL;

  list = g_string_new ("[0");
  for (guint i = 0; i < keys->len; i++)
    g_string_append_printf (list, ",%u", g_array_index (keys, guint32, i));
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

static void
add_level_row (GArray *levels, RpRows *rows)
{
  RpLevelRow row = { .key = sqlite3_column_int64 (rows, 0),
                     .song = g_strdup (rp_rows_text (rows, 1)),
                     .artist = g_strdup (rp_rows_text (rows, 2)),
                     .charter = g_strdup (rp_rows_text (rows, 3)),
                     .path = g_strdup (rp_rows_text (rows, 4)),
                     .n_floors = sqlite3_column_int (rows, 5),
                     .n_runs = sqlite3_column_int (rows, 6),
                     .n_clears = sqlite3_column_int (rows, 7),
                     .best_x_accuracy = rp_rows_double (rows, 8),
                     .date = sqlite3_column_int64 (rows, 9) };

  g_array_append_val (levels, row);
}

GArray *
rp_library_search_levels (RpLibrary *self, const char *query, GError **error)
{
  g_autoptr (GArray) terms = rp_query_parse (query, error);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (RpLevelRow));
  g_autoptr (RpRows) rows = NULL;
  g_autofree char *runs = NULL;

  if (terms == NULL
      || (has_term_on_runs (terms) && (runs = list_matching_runs (self, query, error)) == NULL))
    return NULL;

  g_array_set_clear_func (levels, level_row_clear);
  rows = rp_db_query (
    self->db,
    "WITH played AS MATERIALIZED ("
    "  SELECT level, min (song) AS song, min (artist) AS artist, max (charter) AS charter,"
    "    count (*) AS n_runs, sum (outcome = ?2) AS n_clears, max (date) AS date,"
    "    max (iif (outcome = ?2, x_accuracy, NULL)) AS best, max (song) || ' ' || max (artist) AS other"
    "  FROM details JOIN runs USING (key) WHERE present AND alike IS NOT NULL"
    "  GROUP BY level HAVING ?1 IS NULL OR max (key IN (SELECT value FROM json_each (?1)))),"
    " found AS MATERIALIZED ("
    "  SELECT level, song, artist, charter, path, n_floors, max (preference) AS preference"
    "  FROM charts WHERE level IS NOT NULL GROUP BY level)"
    " SELECT level, played.song, played.artist, played.charter, path, n_floors, n_runs, n_clears,"
    "   best, coalesce (date, ?3), printf ('%s\n%s\n%s\n%s\n%s', played.song, played.artist, other,"
    "   found.song, found.artist), '' FROM played LEFT JOIN found USING (level)"
    " UNION ALL SELECT level, song, artist, charter, path, n_floors, 0, 0, NULL, ?3,"
    "   printf ('%s\n%s', song, artist), fold (song) || ' ' || path FROM found"
    "   WHERE ?1 IS NULL AND preference >= 0 AND level NOT IN (SELECT level FROM played)"
    " ORDER BY 10 DESC, 12",
    "sil", runs, RP_OUTCOME_CLEAR, RP_TIME_UNKNOWN);
  while (rp_db_step (self->db, rows))
    if (runs != NULL || matches_words (terms, rp_rows_text (rows, 10), rp_rows_text (rows, 3)))
      add_level_row (levels, rows);

  return rp_library_finish (self, error) ? g_steal_pointer (&levels) : NULL;
}

char *
rp_library_dup_chart_path (RpLibrary *self, gint64 level)
{
  return rp_db_dup_text (
    self->db, "SELECT path FROM charts WHERE level = ? ORDER BY preference DESC, path LIMIT 1", "l",
    level);
}

gint64
rp_library_find_level (RpLibrary *self, const RpChart *chart, const char *path)
{
  g_autofree char *resolved = rp_chart_resolve_path (path);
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
