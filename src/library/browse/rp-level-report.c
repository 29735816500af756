#include "library/browse/rp-levels.h"

#include <glib/gi18n.h>

#include "library/browse/rp-run-row.h"
#include "library/core/rp-chart-finder.h"
#include "library/core/rp-library-private.h"
#include "library/core/rp-outline.h"
#include "model/analysis/rp-describe.h"
#include "model/analysis/rp-presses.h"
#include "model/insight/rp-describe-insight.h"

/* Attempts are added up in batches, on all cores, and the batches in order. */
#define BATCH_SIZE 32
#define BATCHES_AHEAD 8
/* Two mods that record one attempt may date it differently. */
#define MAX_SECONDS_APART 600

typedef struct
{
  gint64 key;
  gint64 attempt;
  gint64 date;
  int recorder;
  gint32 end_floor;
  RpRunEndCause cause;
} Member;

typedef struct
{
  GPtrArray *outlines;
  RpDoubt doubt;
  RpInsight *insight;
  GAsyncQueue *done;
} Batch;

static void
group_clear (gpointer data)
{
  g_free (((RpRunGroup *) data)->conditions);
  g_free (((RpRunGroup *) data)->judge_mode);
}

static void
list_groups (RpLevelReport *report, RpDb *db, gint64 level, gint64 wanted)
{
  g_autoptr (RpRows) rows = rp_db_query (
    db,
    "SELECT alike, judge_mode, rate, flags, count (*), sum (key * key % 1000003), count (chart_path)"
    " FROM details JOIN runs USING (key) WHERE level = ?1 AND alike IS NOT NULL AND present"
    " GROUP BY alike ORDER BY 5 DESC, max (date) DESC",
    "l", level);
  guint64 stamp = 1;

  report->groups = g_array_new (FALSE, FALSE, sizeof (RpRunGroup));
  g_array_set_clear_func (report->groups, group_clear);
  while (rp_db_step (db, rows))
    {
      RpRunGroup group = { .key = sqlite3_column_int64 (rows, 0),
                           .judge_mode = g_strdup (rp_rows_text (rows, 1)),
                           .rate = rp_rows_double (rows, 2),
                           .no_fail = (sqlite3_column_int (rows, 3) & RP_RUN_NO_FAIL) != 0,
                           .doubt = rp_run_flags_get_doubt (sqlite3_column_int (rows, 3)),
                           .n_runs = sqlite3_column_int (rows, 4) };
      g_autofree char *conditions =
        rp_describe_conditions (group.judge_mode, group.rate, group.no_fail, FALSE, FALSE);

      group.conditions = g_strjoin (
        " · ", conditions, group.doubt != RP_DOUBT_NONE ? _ ("Timing unconfirmed") : NULL, NULL);
      if (group.key == wanted)
        report->group = report->groups->len;
      g_array_append_val (report->groups, group);
      stamp = (stamp * 1000003 + sqlite3_column_int64 (rows, 5)) * 1000003
              + sqlite3_column_int64 (rows, 6);
    }

  report->stamp = (gint64) (stamp * 1000003 + report->group);
}

static gboolean
is_duplicate (const GArray *members, const Member *member)
{
  for (guint i = members->len;
       i-- > 0 && member->date - g_array_index (members, Member, i).date <= MAX_SECONDS_APART;)
    if (g_array_index (members, Member, i).attempt == member->attempt
        && g_array_index (members, Member, i).recorder != member->recorder)
      return TRUE;

  return FALSE;
}

static GArray *
list_members (RpDb *db, gint64 level, gint64 group)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_autoptr (RpRows) rows = rp_db_query (
    db,
    "SELECT key, attempt, date, flags / ?3, end_floor, flags"
    " FROM details JOIN runs USING (key) WHERE level = ?1 AND alike = ?2 AND present ORDER BY date, key",
    "lli", level, group, RP_RUN_ORIGIN_UNIT);

  while (rp_db_step (db, rows))
    {
      Member member = {
        sqlite3_column_int64 (rows, 0), sqlite3_column_int64 (rows, 1),
        sqlite3_column_int64 (rows, 2), sqlite3_column_int (rows, 3),
        sqlite3_column_int (rows, 4),   rp_run_flags_get_end (sqlite3_column_int (rows, 5))
      };

      if (!is_duplicate (members, &member))
        g_array_append_val (members, member);
    }

  return members;
}

/* The group's runs may be linked to copies of a chart, but these have the same floors and times. */
static RpChart *
load_chart (RpLibrary *self, gint64 level, gint64 group)
{
  g_autofree char *digest = rp_db_dup_text (
    self->db,
    "SELECT digest FROM details JOIN user.chart_links ON run_id = id"
    " WHERE level = ? AND alike = ? AND chart_path IS NOT NULL ORDER BY key DESC LIMIT 1",
    "ll", level, group);

  return digest != NULL ? rp_library_load_table (self, digest, NULL) : NULL;
}

static GBytes *
load_outline (RpDb *db, gint64 key)
{
  g_autoptr (RpRows) rows = rp_db_query (db, "SELECT data FROM outlines WHERE key = ?", "l", key);

  return rp_db_step (db, rows) ? rp_rows_dup_bytes (rows, 0) : g_bytes_new (NULL, 0);
}

static void
add_up (gpointer data, gpointer user_data)
{
  Batch *batch = data;

  for (guint i = 0; i < batch->outlines->len; i++)
    {
      g_autoptr (RpRun) run = rp_outline_unpack (batch->outlines->pdata[i], NULL);
      g_autoptr (RpAnalysis) analysis = NULL;
      g_autoptr (GArray) presses = NULL;

      if (run == NULL)
        run = rp_run_new ();

      analysis = rp_analysis_new_with_doubt (run, batch->insight->chart, batch->doubt);
      presses = analysis->chart != NULL || !rp_run_has_angles (run)
                  ? rp_analysis_pair_keys (analysis)
                  : rp_presses_collect (run);
      rp_insight_add (batch->insight, analysis, presses);
    }

  g_async_queue_push (batch->done, batch);
}

static Batch *
read_batch (RpDb *db, const GArray *members, guint first, const RpInsight *whole, RpDoubt doubt)
{
  Batch *batch = g_new (Batch, 1);

  *batch = (Batch){ g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref), doubt,
                    rp_insight_new (whole->chart, whole->floors->len), g_async_queue_new () };
  for (guint i = first; i < MIN (first + BATCH_SIZE, members->len); i++)
    g_ptr_array_add (batch->outlines, load_outline (db, g_array_index (members, Member, i).key));
  return batch;
}

static void
take_batch (RpInsight *whole, Batch *batch)
{
  g_async_queue_pop (batch->done);
  rp_insight_merge (whole, batch->insight);
  g_ptr_array_unref (batch->outlines);
  rp_insight_unref (batch->insight);
  g_async_queue_unref (batch->done);
  g_free (batch);
}

static void
add_members (RpInsight *whole, RpDb *db, const GArray *members, RpDoubt doubt)
{
  GThreadPool *pool = g_thread_pool_new (
    add_up, NULL, (int) MIN (g_get_num_processors (), BATCHES_AHEAD), FALSE, NULL);
  GQueue batches = G_QUEUE_INIT;

  for (guint first = 0; first < members->len; first += BATCH_SIZE)
    {
      g_queue_push_tail (&batches, read_batch (db, members, first, whole, doubt));
      g_thread_pool_push (pool, g_queue_peek_tail (&batches), NULL);
      if (batches.length > BATCHES_AHEAD)
        take_batch (whole, g_queue_pop_head (&batches));
    }

  g_thread_pool_free (pool, FALSE, TRUE);
  for (Batch *batch; (batch = g_queue_pop_head (&batches)) != NULL;)
    take_batch (whole, batch);
}

/* Slowed and no-fail runs are part of a day's practice too. */
static void
add_other_groups (RpLevelReport *report, RpDb *db, gint64 level)
{
  for (guint group = 0; group < report->groups->len; group++)
    {
      g_autoptr (GArray) members =
        group != report->group
          ? list_members (db, level, g_array_index (report->groups, RpRunGroup, group).key)
          : NULL;

      for (guint i = 0; members != NULL && i < members->len; i++)
        {
          g_autoptr (GBytes) outline = load_outline (db, g_array_index (members, Member, i).key);
          g_autoptr (RpRun) run = rp_outline_unpack (outline, NULL);

          if (run != NULL)
            rp_insight_add_other_run (report->insight, run);
        }
    }
}

static char *
find_last_death (RpLibrary *self, const GArray *members, const RpPassage *passage)
{
  for (guint i = members->len; i-- > 0;)
    {
      const Member *member = &g_array_index (members, Member, i);
      g_autoptr (RpRunRow) row = NULL;

      if (rp_end_cause_is_death (member->cause)
          && member->end_floor >= (gint32) passage->first_floor
          && member->end_floor <= (gint32) passage->last_floor
          && (row = rp_library_get_row (self, member->key)) != NULL)
        return g_strdup (row->path);
    }

  return NULL;
}

static RpOpenedRun *
open_outline (RpLibrary *self, GBytes *outline, gint64 key, RpChart *chart, RpDoubt doubt)
{
  g_autoptr (RpRun) run = rp_outline_unpack (outline, NULL);
  g_autoptr (RpRunRow) row = rp_library_get_row (self, key);
  g_autoptr (RpAnalysis) analysis = NULL;

  if (run == NULL || row == NULL)
    return NULL;

  analysis = rp_analysis_new_full (run, chart, doubt);
  return rp_opened_run_new_unsaved (analysis, row->path, row->chart_path, NULL);
}

/* A chart that nobody has played shows its autoplay. */
static gboolean
report_unplayed (RpLevelReport *report, RpLibrary *self, gint64 level, GError **error)
{
  g_autofree char *path = rp_library_dup_chart_path (self, level);

  if (!rp_library_commit (self, error)
      || (path != NULL && (report->shown = rp_opened_run_new_autoplay (path, error)) == NULL))
    return FALSE;

  report->insight = rp_insight_new (path != NULL ? report->shown->analysis->chart : NULL, 0);
  rp_insight_finish (report->insight);
  return TRUE;
}

RpLevelReport *
rp_library_report_level (RpLibrary *self, gint64 level, gint64 group, gint64 known_stamp,
                         GError **error)
{
  g_autoptr (RpLevelReport) report = g_new0 (RpLevelReport, 1);
  g_autoptr (GArray) members = NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (GBytes) outline = NULL;
  const Member *shown = NULL;
  RpRunGroup chosen;

  report->last_deaths = g_ptr_array_new_with_free_func (g_free);
  rp_db_begin_read (self->db);
  list_groups (report, self->db, level, group);
  if (report->stamp == known_stamp)
    {
      rp_library_commit (self, error);
      return NULL;
    }

  if (report->groups->len == 0)
    return report_unplayed (report, self, level, error) ? g_steal_pointer (&report) : NULL;

  chosen = g_array_index (report->groups, RpRunGroup, report->group);
  members = list_members (self->db, level, chosen.key);
  for (guint i = 0; i < members->len; i++)
    if (i == 0 || g_array_index (members, Member, i).end_floor >= shown->end_floor)
      shown = &g_array_index (members, Member, i);

  chart = load_chart (self, level, chosen.key);
  report->insight = rp_insight_new (chart, members->len > 0 ? shown->end_floor + 1U : 0);
  add_members (report->insight, self->db, members, chosen.doubt);
  add_other_groups (report, self->db, level);
  rp_insight_finish (report->insight);
  for (guint i = 0; i < report->insight->passages->len; i++)
    g_ptr_array_add (
      report->last_deaths,
      find_last_death (self, members, &g_array_index (report->insight->passages, RpPassage, i)));

  if (report->insight->best >= 0)
    shown = &g_array_index (members, Member, report->insight->best);
  outline = shown != NULL ? load_outline (self->db, shown->key) : NULL;
  if (!rp_library_commit (self, error))
    return NULL;

  report->shown =
    shown != NULL ? open_outline (self, outline, shown->key, chart, chosen.doubt) : NULL;
  return g_steal_pointer (&report);
}

GStrv
rp_level_report_dup_notes (const RpLevelReport *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  const RpAnalysis *shown = self->shown != NULL ? self->shown->analysis : NULL;

  if (shown != NULL && shown->doubt != RP_DOUBT_NONE)
    {
      g_autofree char *note = g_strjoin (
        " ", rp_doubt_describe (shown->doubt),
        shown->has_ms ? NULL : _ ("Milliseconds need the version of the chart that was played."),
        NULL);

      g_strv_builder_add (notes, note);
    }
  else if (shown != NULL && !shown->has_ms)
    g_strv_builder_add (
      notes, _ ("Milliseconds and the track need the chart. Open one of its runs to locate it."));

  if (rp_insight_has_only_clears (self->insight))
    g_strv_builder_add (notes, rp_describe_only_clears ());

  return g_strv_builder_end (notes);
}

void
rp_level_report_free (RpLevelReport *self)
{
  g_array_unref (self->groups);
  g_ptr_array_unref (self->last_deaths);
  g_clear_pointer (&self->insight, rp_insight_unref);
  g_clear_pointer (&self->shown, rp_opened_run_unref);
  g_free (self);
}
