#include "cli/rp-cli.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "app/settings/rp-language.h"
#include "cli/rp-output.h"
#include "library/browse/rp-opened-run.h"
#include "model/analysis/rp-describe.h"
#include "model/analysis/rp-hits-csv.h"
#include "model/analysis/rp-run-end.h"
#include "model/formats/rp-import.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-text.h"

static struct
{
  char *chart;
  gboolean csv;
} options;

static const GOptionEntry info_entries[] = {
  RP_CHART_OPTION (&options.chart),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry hits_entries[] = {
  { "csv", 0, 0, G_OPTION_ARG_NONE, &options.csv, N_ ("Print CSV"), NULL },
  RP_CHART_OPTION (&options.chart),
  G_OPTION_ENTRY_NULL,
};

RpOpenedRun *
rp_cli_open_run (const char *path, const char *chart, GError **error)
{
  RpOpenedRun *opened = rp_opened_run_load (path, chart, error);

  if (opened == NULL)
    return NULL;

  rp_print_notes (opened->notes);
  if (opened->analysis->fitted == NULL && !opened->analysis->run->meta.is_official)
    rp_print_message (
      _ ("Name the chart with --chart, or add its folder with “reprise-cli index”."));

  return opened;
}

void
rp_cli_set_clear (json_object *object, RpOutcome outcome)
{
  json_object_object_add (
    object, "clear",
    outcome == RP_OUTCOME_UNKNOWN ? NULL : json_object_new_boolean (outcome == RP_OUTCOME_CLEAR));
}

static json_object *
stats_to_json (const RpStats *stats, const char *unit)
{
  const struct
  {
    const char *name;
    double value;
  } figures[] = {
    { "mean", stats->mean }, { "median", stats->median }, { "sigma", stats->sigma },
    { "min", stats->min },   { "max", stats->max },
  };
  json_object *object;

  if (stats->n == 0)
    return NULL;

  object = json_object_new_object ();
  rp_json_set_int (object, "n", stats->n);
  rp_json_set_int (object, "early", stats->n_early);
  rp_json_set_int (object, "late", stats->n - stats->n_early);

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree char *key = g_strconcat (figures[i].name, "_", unit, NULL);

      rp_json_set_number (object, key, figures[i].value);
    }

  if (g_str_equal (unit, "ms"))
    rp_json_set_number (object, "unstable_rate", rp_stats_get_unstable_rate (stats));

  return object;
}

static json_object *
counts_to_json (const RpScore *score)
{
  json_object *counts = score->has_counts ? json_object_new_object () : NULL;

  for (RpJudgement i = 0; counts != NULL && i < RP_N_JUDGEMENTS; i++)
    if (score->counts[i] > 0)
      rp_json_set_int (counts, rp_judgement_get_name (i), score->counts[i]);

  return counts;
}

static void
print_info_json (const RpOpenedRun *opened)
{
  const RpAnalysis *analysis = opened->analysis;
  const RpRun *run = analysis->run;
  g_autoptr (json_object) root = json_object_new_object ();
  g_autofree char *song = rp_text_strip_rich (run->meta.song_name);
  g_autofree char *artist = rp_text_strip_rich (run->meta.artist_name);
  g_auto (GStrv) edits = rp_run_dup_edits (run);
  g_autofree char *source_id = rp_run_dup_source_id (run);

  rp_json_set_string (root, "id", opened->id);
  rp_json_set_string (root, "path", opened->path);
  rp_json_set_string (root, "song", song);
  rp_json_set_string (root, "artist", artist);
  rp_json_set_string (root, "chart", opened->chart_path);
  rp_json_set_boolean (root, "timing_confirmed", analysis->chart != NULL);
  rp_json_set_date (root, "date", rp_run_get_date (run));
  rp_json_set_string (root, "game_build",
                      rp_text_is_empty (run->meta.game_build) ? NULL : run->meta.game_build);
  rp_json_set_string (root, "judge_mode", run->meta.judge_mode);
  rp_json_set_boolean (root, "official", run->meta.is_official);
  rp_json_set_boolean (root, "no_fail", run->meta.no_fail);
  rp_json_set_int (root, "hit_count", run->n_hits);
  rp_json_set_int (root, "key_event_count", run->n_keys);
  rp_json_set_number (root, "rate", rp_analysis_get_known_rate (analysis));
  rp_json_set_number (root, "duration", rp_run_get_duration (run) + analysis->key_shift);
  rp_json_set_int (root, "start_floor", run->meta.start_floor);
  json_object_object_add (root, "end_floor",
                          rp_run_knows_end (run) ? json_object_new_int (rp_run_get_end_floor (run))
                                                 : NULL);
  rp_json_set_number (root, "progress", analysis->progress);
  rp_cli_set_clear (root, analysis->outcome);
  rp_json_set_string (root, "ending",
                      rp_end_cause_get_name (rp_analysis_find_end (analysis).cause));
  json_object_object_add (root, "counts", counts_to_json (&analysis->score));
  rp_json_set_number (root, "accuracy", analysis->score.accuracy);
  rp_json_set_number (root, "x_accuracy", analysis->score.x_accuracy);
  rp_json_set_string (root, "accuracy_formula",
                      analysis->score.has_counts ? rp_era_get_name (analysis->score.era) : NULL);
  json_object_object_add (root, "timing", stats_to_json (&analysis->summary.timing, "ms"));
  json_object_object_add (root, "timing_landed", stats_to_json (&analysis->summary.landed, "ms"));
  json_object_object_add (root, "angles", stats_to_json (&analysis->summary.degrees, "deg"));
  rp_json_set_strv (root, "edits", edits);
  rp_json_set_string (root, "imported_from", rp_run_get_source_mod (run));
  rp_json_set_string (root, "other_fields", run->import.other_fields);
  rp_json_set_string (root, "source_id", source_id);
  rp_json_set_string (root, "source_path", opened->source_path);
  rp_json_set_strv (root, "notes", opened->notes);

  rp_print_json (root);
}

static void
print_info (const RpOpenedRun *opened)
{
  const RpAnalysis *analysis = opened->analysis;
  const RpRun *run = analysis->run;
  gboolean exact = analysis->has_ms;
  const RpStats *stats = exact ? &analysis->summary.timing : &analysis->summary.degrees;
  char *(*describe_error) (double) = exact ? rp_describe_signed_ms : rp_describe_signed_degrees;
  RpRunEnd end = rp_analysis_find_end (analysis);
  g_autoptr (RpTable) table = rp_table_new ("ll");
  g_auto (GStrv) edits = rp_run_dup_edits (run);

  rp_table_take_field (table, _ ("Song"), rp_describe_song (run->meta.song_name));
  rp_table_take_field (table, _ ("Artist"), rp_text_strip_rich (run->meta.artist_name));
  rp_table_take_field (table, _ ("Played"), rp_describe_date (rp_run_get_date (run)));
  rp_table_take_field (table, _ ("Conditions"), rp_describe_run_conditions (analysis));
  rp_table_take_field (
    table, _ ("Progress"),
    rp_describe_progress (analysis->outcome, analysis->start_progress, analysis->progress));
  if (rp_end_cause_get_label (end.cause) != NULL)
    rp_table_take_field (table, _ ("Ending"), rp_run_end_describe (&end));
  rp_table_take_field (table, _ ("X-accuracy"), rp_describe_percent (analysis->score.x_accuracy));
  rp_table_take_field (table, _ ("Accuracy"), rp_describe_percent (analysis->score.accuracy));
  if (analysis->score.has_counts)
    rp_table_take_field (table, _ ("Formula"),
                         g_strdup (rp_describe_formula (analysis->score.era)));
  rp_table_take_field (table, _ ("Hits"), rp_describe_whole (run->n_hits));

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    if (analysis->score.counts[i] > 0)
      {
        rp_table_take (table, g_strconcat ("  ", rp_judgement_get_label (i), NULL));
        rp_table_take (table, rp_describe_whole (analysis->score.counts[i]));
      }

  rp_table_take_field (table, _ ("Mean error"), describe_error (stats->mean));
  rp_table_take_field (table, _ ("Median error"), describe_error (stats->median));
  rp_table_take_field (table, _ ("Deviation"),
                       exact ? rp_describe_ms (stats->sigma) : rp_describe_degrees (stats->sigma));
  rp_table_take_field (table, _ ("Unstable rate"),
                       rp_describe_whole (rp_stats_get_unstable_rate (&analysis->summary.timing)));
  rp_table_take_field (
    table, _ ("Chart"),
    g_strdup (opened->chart_path != NULL ? opened->chart_path : RP_UNKNOWN_MARK));
  if (rp_run_get_source_mod (run) != NULL)
    rp_table_take_field (table, _ ("Recorded with"), g_strdup (rp_run_get_source_mod (run)));
  if (edits[0] != NULL)
    rp_table_take_field (table, _ ("Edits"), g_strjoinv (", ", edits));
  if (opened->source_path != NULL)
    rp_table_take_field (table, _ ("Original"), g_strdup (opened->source_path));
  rp_table_take_field (table, _ ("Id"), g_strdup (opened->id));
  rp_table_print (table);
}

static RpExit
command_info (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened = rp_cli_open_run (invocation->arguments[0], options.chart, error);

  if (opened == NULL)
    return RP_EXIT_FAILED;

  if (invocation->json)
    print_info_json (opened);
  else
    print_info (opened);

  return RP_EXIT_DONE;
}

static json_object *
hit_to_json (const RpAnalysis *analysis, guint index)
{
  const RpHitInfo *hit = &analysis->hits[index];
  guint code = rp_analysis_get_played_key (analysis, index);
  double key = code != 0 ? (double) code : NAN;
  gboolean exact = analysis->chart != NULL;
  json_object *object = json_object_new_object ();

  rp_json_set_int (object, "floor", analysis->run->hits[index].floor);
  rp_json_set_number (object, "error_deg", hit->error_degrees);
  rp_json_set_number (object, "error_ms", hit->error_ms);
  rp_json_set_number (object, "song_time", exact ? hit->song_time : NAN);
  rp_json_set_string (object, "judgement", rp_judgement_get_name (hit->judgement));
  rp_json_set_number (object, "key", exact ? key : NAN);
  rp_json_set_number (object, "estimated_song_time", exact ? NAN : hit->song_time);
  rp_json_set_number (object, "estimated_key", exact ? NAN : key);
  rp_json_set_boolean (object, "advanced", hit->advanced);
  rp_json_set_boolean (object, "counted", hit->counted);
  if (analysis->run->import.origin == RP_ORIGIN_CREPLAY)
    rp_json_set_int (object, "other_flags", analysis->run->import.hits[index].other_flags);

  return object;
}

static void
print_hits (const RpAnalysis *analysis)
{
  g_autoptr (RpTable) table = rp_table_new ("rrrrll");

  rp_table_add (table, _ ("Floor"));
  rp_table_add (table, _ ("Time"));
  rp_table_add (table, _ ("Error"));
  rp_table_add (table, _ ("Angle"));
  rp_table_add (table, _ ("Judgement"));
  rp_table_add (table, _ ("Key"));

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      rp_table_take (table, rp_describe_whole (analysis->run->hits[i].floor));
      rp_table_take (table, rp_describe_hit_time (analysis, i));
      rp_table_take (table, rp_describe_signed_ms (analysis->hits[i].error_ms));
      rp_table_take (table, rp_describe_signed_degrees (analysis->hits[i].error_degrees));
      rp_table_take (table, rp_describe_hit_judgement (analysis, i));
      rp_table_take (table, rp_describe_hit_key (analysis, i));
    }

  rp_table_print (table);
}

static gboolean
prepare_csv (const RpInvocation *invocation, GError **error)
{
  if (options.csv && invocation->json)
    return !rp_cli_refuse_usage (error, _ ("Choose either --json or --csv"));

  if (options.csv)
    rp_language_switch_off ();
  return TRUE;
}

static RpExit
command_hits (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened = rp_cli_open_run (invocation->arguments[0], options.chart, error);

  if (opened == NULL)
    return RP_EXIT_FAILED;

  if (invocation->json)
    {
      for (guint i = 0; i < opened->analysis->run->n_hits; i++)
        rp_print_json_item (i, hit_to_json (opened->analysis, i));
      rp_print_json_end (opened->analysis->run->n_hits);
    }
  else if (options.csv)
    {
      g_autoptr (GBytes) csv = rp_hits_to_csv (opened->analysis);

      fwrite (g_bytes_get_data (csv, NULL), 1, g_bytes_get_size (csv), stdout);
    }
  else
    print_hits (opened->analysis);

  return RP_EXIT_DONE;
}

const RpCommand rp_run_commands[] = {
  { "info", command_info, info_entries, NULL },
  { "hits", command_hits, hits_entries, prepare_csv },
  { 0 },
};
