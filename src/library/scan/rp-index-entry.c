#include "library/scan/rp-index-entry.h"

#include <math.h>

#include "library/browse/rp-levels.h"
#include "library/browse/rp-run-row.h"
#include "library/core/rp-library-private.h"
#include "library/core/rp-outline.h"
#include "library/core/rp-twins.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-text.h"

/* The half-width of a row's histogram, in ms or, without a chart, in degrees. */
#define HISTOGRAM_REACH 60.0
#define RELINK_BATCH 64

struct _RpIndexEntry
{
  char *id;
  GBytes *outline;
  RpChartMatch match;
  RpAnalysis *analysis;
  RpStats timing;
  GBytes *histogram;
  char *song;
  char *artist;
  char *title;
  gint64 level;
  gint64 group;
  RpRunFlags flags;
};

static RpStats
measure_timing (const RpAnalysis *analysis)
{
  g_autofree double *errors = g_new (double, analysis->run->n_hits + 1);
  guint count = 0;

  for (guint i = 0; analysis->has_ms && i < analysis->run->n_hits; i++)
    if (analysis->hits[i].counted)
      errors[count++] = analysis->hits[i].error_ms;

  return rp_stats_compute_moments (errors, count);
}

static GBytes *
make_histogram (const RpAnalysis *analysis)
{
  guint counts[RP_ROW_HISTOGRAM_BINS] = { 0 };
  guint8 heights[RP_ROW_HISTOGRAM_BINS];
  guint tallest = 1;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      const RpHitInfo *hit = &analysis->hits[i];
      double error = analysis->has_ms ? hit->error_ms : hit->error_degrees;
      double bin = (error / HISTOGRAM_REACH + 1) / 2 * RP_ROW_HISTOGRAM_BINS;

      if (hit->counted)
        counts[(guint) CLAMP (bin, 0, RP_ROW_HISTOGRAM_BINS - 1)]++;
    }

  for (guint i = 0; i < RP_ROW_HISTOGRAM_BINS; i++)
    tallest = MAX (tallest, counts[i]);
  for (guint i = 0; i < RP_ROW_HISTOGRAM_BINS; i++)
    heights[i] = (guint8) ceil (255.0 * counts[i] / tallest);

  return g_bytes_new (heights, sizeof heights);
}

RpIndexEntry *
rp_index_entry_new (RpChartFinder *finder, const char *run_id, GBytes *outline, GError **error)
{
  g_autoptr (RpRun) run = rp_outline_unpack (outline, error);
  g_autofree char *title = NULL;
  RpIndexEntry *self;

  if (run == NULL)
    return NULL;

  self = g_new0 (RpIndexEntry, 1);
  self->id = g_strdup (run_id);
  self->outline = g_bytes_ref (outline);
  rp_chart_finder_find (finder, run, run_id, &self->match);
  self->analysis = rp_analysis_new_with_doubt (run, self->match.chart, self->match.doubt);
  self->timing = measure_timing (self->analysis);
  self->histogram = make_histogram (self->analysis);
  self->song = rp_text_strip_rich (run->meta.song_name);
  self->artist = rp_text_strip_rich (run->meta.artist_name);
  title = g_strconcat (self->song, "\n", self->artist, NULL);
  self->title = rp_text_fold (title);
  self->flags =
    (self->analysis->chart != NULL ? RP_RUN_HAS_CHART : 0) | self->match.doubt * RP_RUN_DOUBT_UNIT
    | (self->analysis->score.has_counts ? RP_RUN_HAS_TOTALS : 0)
    | (self->analysis->score.era == RP_ERA_NEW ? RP_RUN_NEW_ERA : 0)
    | (run->meta.is_official ? RP_RUN_OFFICIAL : 0) | (run->meta.no_fail ? RP_RUN_NO_FAIL : 0)
    | (rp_run_is_autoplay (run) ? RP_RUN_AUTOPLAY : 0)
    | (rp_run_is_edited (run) ? RP_RUN_EDITED : 0)
    | rp_analysis_find_end (self->analysis).cause * RP_RUN_END_UNIT
    | run->import.origin * RP_RUN_ORIGIN_UNIT;
  rp_analysis_identify (self->analysis, &self->level, &self->group);
  if (self->flags & (RP_RUN_AUTOPLAY | RP_RUN_EDITED))
    self->group = 0;

  return self;
}

void
rp_index_entry_free (RpIndexEntry *self)
{
  g_free (self->id);
  g_bytes_unref (self->outline);
  rp_chart_match_clear (&self->match);
  rp_analysis_unref (self->analysis);
  g_bytes_unref (self->histogram);
  g_free (self->song);
  g_free (self->artist);
  g_free (self->title);
  g_free (self);
}

static gint64
store_searchable (const RpIndexEntry *self, RpDb *db)
{
  const RpAnalysis *analysis = self->analysis;
  gint64 key = rp_db_get_int (db, "SELECT key FROM details WHERE id = ?", "s", self->id);

  return rp_db_get_int (
    db,
    "INSERT INTO runs VALUES (?1, 0, ?2, ?3, ?4, nullif (?5, ?15), ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, NULL)"
    " ON CONFLICT DO UPDATE SET title = ?2, x_accuracy = ?3, unstable_rate = ?4,"
    "  date = excluded.date, outcome = ?6, judge_mode = ?7, progress = ?8, mean_ms = ?9,"
    "  accuracy = ?10, rate = ?11, flags = ?12, end_floor = ?13, contest = ?14"
    " RETURNING key",
    "ksddlisddddiikl", key, self->title, analysis->score.x_accuracy,
    rp_stats_get_unstable_rate (&self->timing), rp_run_get_date (analysis->run), analysis->outcome,
    analysis->run->meta.judge_mode, analysis->progress, self->timing.mean, analysis->score.accuracy,
    rp_analysis_get_known_rate (analysis), self->flags, rp_run_get_end_floor (analysis->run),
    analysis->run->meta.start_floor == 0 && rp_run_knows_end (analysis->run) ? self->group : 0,
    RP_TIME_UNKNOWN);
}

gint64
rp_index_entry_store (const RpIndexEntry *self, RpLibrary *library)
{
  const RpRun *run = self->analysis->run;
  RpChartClue clue = rp_chart_clue_for_run (run);
  gint64 key = store_searchable (self, library->db);

  rp_db_run (library->db,
             "REPLACE INTO details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             "lsssdbsssiislkilks", key, self->id, self->song, self->artist,
             self->analysis->start_progress, self->histogram, run->meta.audio_file_name,
             run->meta.audio_hash, clue.level_path, clue.floor_hash, clue.legacy_floor_hash,
             self->match.path, self->match.search_stamp, rp_twins_identify_attempt (run),
             g_str_has_prefix (run->meta.mod_version, RP_RECORDER_NAME), self->level, self->group,
             self->match.chart != NULL ? self->match.chart->author : "");
  rp_db_run (
    library->db,
    "INSERT INTO outlines VALUES (?1, ?2) ON CONFLICT DO UPDATE SET data = ?2 WHERE data != ?2",
    "lb", key, self->outline);
  rp_chart_match_save (&self->match, library, self->id);

  return key;
}

static GArray *
list_stale_runs (RpLibrary *self, RpChartFinder *finder)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (RpRows) rows = rp_db_query (
    self->db,
    "SELECT key, level_path, floor_hash, legacy_floor_hash, chart_path IS NOT NULL, search_stamp"
    " FROM details JOIN runs USING (key) WHERE present",
    "");

  while (rp_db_step (self->db, rows))
    {
      gint64 key = sqlite3_column_int64 (rows, 0);
      RpChartClue clue = { rp_rows_text (rows, 1), sqlite3_column_int (rows, 2),
                           sqlite3_column_int (rows, 3) };

      if (rp_chart_finder_get_stamp (finder, clue, sqlite3_column_int (rows, 4))
          != sqlite3_column_int64 (rows, 5))
        g_array_append_val (keys, key);
    }

  return keys;
}

static RpIndexEntry *
remake_entry (RpLibrary *self, RpChartFinder *finder, gint64 key)
{
  g_autoptr (RpRows) rows = rp_db_query (
    self->db, "SELECT id, data FROM details JOIN outlines USING (key) WHERE key = ?", "l", key);
  g_autoptr (GBytes) outline = NULL;

  if (!rp_db_step (self->db, rows))
    return NULL;

  outline = rp_rows_dup_bytes (rows, 1);
  return rp_index_entry_new (finder, rp_rows_text (rows, 0), outline, NULL);
}

gboolean
rp_library_relink (RpLibrary *self, GCancellable *cancellable, guint *n_relinked, GError **error)
{
  g_autoptr (RpChartFinder) finder = rp_chart_finder_new (self);
  g_autoptr (GArray) keys = list_stale_runs (self, finder);

  *n_relinked = keys->len;

  for (guint next = 0; next < keys->len;)
    {
      g_autoptr (GPtrArray) entries =
        g_ptr_array_new_with_free_func ((GDestroyNotify) rp_index_entry_free);

      while (next < keys->len && entries->len < RELINK_BATCH)
        {
          RpIndexEntry *entry = remake_entry (self, finder, g_array_index (keys, gint64, next++));

          if (entry != NULL)
            g_ptr_array_add (entries, entry);
        }

      rp_db_begin_write (self->db);
      for (guint i = 0; i < entries->len; i++)
        rp_index_entry_store (entries->pdata[i], self);

      if (!rp_library_commit (self, error)
          || g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
    }

  return rp_library_finish (self, error);
}
