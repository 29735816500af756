#include "library/scan/rp-index-entry.h"

#include <math.h>

#include "library/browse/rp-levels.h"
#include "library/browse/rp-run-row.h"
#include "library/core/rp-outline.h"
#include "library/core/rp-twins.h"
#include "library/scan/rp-scan-private.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-text.h"

/* The half-width of a row's histogram, in ms or, without a chart, in degrees. */
#define HISTOGRAM_REACH 60.0
#define INTO_DETAILS " INTO details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

struct _RpIndexEntry
{
  char *id;
  GBytes *outline;
  RpChartMatch match;
  RpAnalysis *analysis; /* without the hits and keys, as many entries may be waiting */
  gint64 attempt;
  gint32 end_floor;
  gboolean knows_end;
  RpChartClue clue;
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

/* Nothing else has seen the analysis or its run. */
static void
drop_records (RpAnalysis *analysis)
{
  RpRun *run = analysis->run;

  run->n_hits = run->n_keys = 0;
  g_clear_pointer (&run->hits, g_free);
  g_clear_pointer (&run->keys, g_free);
  g_clear_pointer (&analysis->hits, g_free);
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

  self->attempt = rp_twins_identify_attempt (run);
  self->end_floor = rp_run_get_end_floor (run);
  self->knows_end = rp_run_knows_end (run);
  self->clue = rp_chart_clue_for_run (run);
  drop_records (self->analysis);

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

/* A new run gets plain insertions, as SQLite copies each page that a cleverer statement touches, in
 * case that is undone alone. `key` is 0 for such a run. */
static gint64
store_searchable (const RpIndexEntry *self, RpDb *db, gint64 key)
{
  const RpAnalysis *analysis = self->analysis;

  rp_db_run (
    db,
    key == 0
      ? "INSERT OR FAIL INTO runs VALUES (?1, 0, ?2, ?3, ?4, nullif (?5, ?15), ?6, ?7, ?8, ?9,"
        " ?10, ?11, ?12, ?13, ?14, NULL)"
      : "UPDATE runs SET title = ?2, x_accuracy = ?3, unstable_rate = ?4, date = nullif (?5, ?15),"
        " outcome = ?6, judge_mode = ?7, progress = ?8, mean_ms = ?9, accuracy = ?10,"
        " rate = ?11, flags = ?12, end_floor = ?13, contest = ?14 WHERE key = ?1",
    "ksddlisddddiikl", key, self->title, analysis->score.x_accuracy,
    rp_stats_get_unstable_rate (&self->timing), rp_run_get_date (analysis->run), analysis->outcome,
    analysis->run->meta.judge_mode, analysis->progress, self->timing.mean, analysis->score.accuracy,
    rp_analysis_get_known_rate (analysis), self->flags, self->end_floor,
    analysis->run->meta.start_floor == 0 && self->knows_end ? self->group : 0, RP_TIME_UNKNOWN);

  return key != 0 ? key : rp_db_get_int (db, "SELECT last_insert_rowid ()", "");
}

gint64
rp_index_entry_store (const RpIndexEntry *self, RpLibrary *library)
{
  const RpRun *run = self->analysis->run;
  RpChartClue clue = self->clue;
  gint64 old_key =
    rp_db_get_int (library->db, "SELECT key FROM details WHERE id = ?", "s", self->id);
  gint64 key = store_searchable (self, library->db, old_key);

  rp_db_run (library->db, old_key == 0 ? "INSERT OR FAIL" INTO_DETAILS : "REPLACE" INTO_DETAILS,
             "lsssdbsssiislkilks", key, self->id, self->song, self->artist,
             self->analysis->start_progress, self->histogram, run->meta.audio_file_name,
             run->meta.audio_hash, clue.level_path, clue.floor_hash, clue.legacy_floor_hash,
             self->match.path, self->match.search_stamp, self->attempt,
             g_str_has_prefix (run->meta.mod_version, RP_RECORDER_NAME), self->level, self->group,
             self->match.chart != NULL ? self->match.chart->author : "");
  rp_db_run (library->db,
             old_key == 0 ? "INSERT OR FAIL INTO outlines VALUES (?1, ?2)"
                          : "UPDATE outlines SET data = ?2 WHERE key = ?1 AND data != ?2",
             "lb", key, self->outline);
  rp_chart_match_save (&self->match, library, self->id);

  return key;
}

/* A run whose chart is looked for again. */
typedef struct
{
  gint64 key;
  char *id;
  GBytes *outline;
  RpIndexEntry *entry;
} Job;

typedef struct
{
  RpLibrary *library;
  RpChartFinder *finder;
} Pass;

static void
job_clear (Job *job)
{
  g_clear_pointer (&job->id, g_free);
  g_clear_pointer (&job->outline, g_bytes_unref);
  g_clear_pointer (&job->entry, rp_index_entry_free);
}

static void
job_free (gpointer job)
{
  job_clear (job);
  g_free (job);
}

static GPtrArray *
list_stale_runs (RpLibrary *self)
{
  GPtrArray *jobs = g_ptr_array_new_with_free_func (job_free);
  g_autoptr (RpChartFinder) finder = rp_chart_finder_new (self);
  g_autoptr (RpRows) rows = rp_db_query (
    self->db,
    "SELECT key, level_path, floor_hash, legacy_floor_hash, chart_path IS NOT NULL, search_stamp"
    " FROM details WHERE key NOT IN (SELECT key FROM runs WHERE NOT present)",
    "");

  while (rp_db_step (self->db, rows))
    {
      Job job = { .key = sqlite3_column_int64 (rows, 0) };
      RpChartClue clue = { rp_rows_text (rows, 1), sqlite3_column_int (rows, 2),
                           sqlite3_column_int (rows, 3) };

      if (rp_chart_finder_get_stamp (finder, clue, sqlite3_column_int (rows, 4))
          != sqlite3_column_int64 (rows, 5))
        g_ptr_array_add (jobs, g_memdup2 (&job, sizeof job));
    }

  return jobs;
}

static void
fetch_outline (gpointer data, gpointer pass)
{
  RpDb *db = ((Pass *) pass)->library->db;
  Job *job = data;
  g_autoptr (RpRows) rows = rp_db_query (
    db, "SELECT id, data FROM details JOIN outlines USING (key) WHERE key = ?", "l", job->key);

  if (rp_db_step (db, rows))
    {
      job->id = g_strdup (rp_rows_text (rows, 0));
      job->outline = rp_rows_dup_bytes (rows, 1);
    }
}

static void
remake_entry (gpointer data, gpointer pass)
{
  Job *job = data;

  if (job->outline != NULL)
    job->entry = rp_index_entry_new (((Pass *) pass)->finder, job->id, job->outline, NULL);
}

static void
store_entry (gpointer data, gpointer pass)
{
  Job *job = data;

  if (job->entry != NULL)
    rp_index_entry_store (job->entry, ((Pass *) pass)->library);
  job_clear (job);
}

gboolean
rp_library_relink (RpLibrary *self, GCancellable *cancellable, guint *n_relinked, GError **error)
{
  static const RpScanSteps steps = { .fetch = fetch_outline,
                                     .read = remake_entry,
                                     .store = store_entry };
  g_autoptr (GPtrArray) jobs = list_stale_runs (self);
  g_autoptr (RpLibrary) reader = NULL;
  g_autoptr (RpChartFinder) finder = NULL;
  RpScan scan = { .library = self, .cancellable = cancellable };

  *n_relinked = jobs->len;
  if (jobs->len == 0)
    return rp_library_finish (self, error);
  if ((reader = rp_library_open (self->kind, error)) == NULL)
    return FALSE;

  finder = rp_chart_finder_new (reader);
  return rp_scan_run_jobs (&scan, jobs, &steps, &(Pass){ self, finder }, error)
         && rp_library_finish (reader, error);
}
