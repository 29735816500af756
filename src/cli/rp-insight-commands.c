#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/rp-output.h"
#include "library/browse/rp-levels.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-insight.h"
#include "model/insight/rp-describe-progress.h"
#include "model/replay/rp-keys.h"
#include "util/rp-file.h"

#define LISTED_LOSSES 10
#define LISTED_DAYS 7

static struct
{
  char *chart;
  int group;
} options = { .group = -1 };

static const GOptionEntry compare_entries[] = {
  RP_CHART_OPTION (&options.chart),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry insight_entries[] = {
  { "group", 0, 0, G_OPTION_ARG_INT, &options.group,
    N_ ("Which speed and mode, counted from 0; by default the most played"), "N" },
  G_OPTION_ENTRY_NULL,
};

static json_object *
add_item (json_object *array)
{
  json_object *item = json_object_new_object ();

  json_object_array_add (array, item);
  return item;
}

static json_object *
add_array (json_object *object, const char *key)
{
  json_object *array = json_object_new_array ();

  json_object_object_add (object, key, array);
  return array;
}

static void
add_shared_floors (json_object *array, const RpComparison *comparison, const GArray *floors)
{
  for (guint i = 0; i < floors->len; i++)
    {
      const RpSharedFloor *floor = &g_array_index (floors, RpSharedFloor, i);
      json_object *item = add_item (array);

      rp_json_set_int (item, "floor", floor->floor);
      rp_json_set_number (item, "a_ms", comparison->runs[0]->hits[floor->hits[0]].error_ms);
      rp_json_set_number (item, "b_ms", comparison->runs[1]->hits[floor->hits[1]].error_ms);
      rp_json_set_number (item, "x_accuracy_gap", floor->gap);
    }
}

static RpExit
command_compare (const RpInvocation *invocation, GError **error)
{
  const char *other = invocation->arguments[1];
  g_autoptr (RpOpenedRun) run = rp_cli_open_run (invocation->arguments[0], options.chart, error);
  g_autoptr (RpLibrary) library =
    run != NULL && other == NULL ? rp_library_open (RP_LIBRARY_PLAYER, error) : NULL;
  g_autoptr (json_object) root = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("ll");
  g_autofree char *gap = NULL;

  if (other != NULL && *other == '\0')
    return *error != NULL ? RP_EXIT_FAILED
                          : rp_cli_refuse_usage (error, _ ("A run’s path cannot be empty"));
  if (*error != NULL || run == NULL
      || !rp_opened_run_compare (run, library, other != NULL ? other : "", error))
    return RP_EXIT_FAILED;

  if (invocation->json)
    {
      rp_json_set_string (root, "a", run->path);
      rp_json_set_string (root, "b", run->rival->path);
      add_shared_floors (add_array (root, "floors"), run->comparison, run->comparison->floors);
      add_shared_floors (add_array (root, "losses"), run->comparison, run->comparison->losses);
      rp_print_json (root);
      return RP_EXIT_DONE;
    }

  for (guint i = 0; i < MIN (run->comparison->losses->len, LISTED_LOSSES); i++)
    {
      const RpSharedFloor *floor = &g_array_index (run->comparison->losses, RpSharedFloor, i);

      rp_table_take (table, rp_describe_tiles (floor->floor, floor->floor));
      rp_table_take (table, rp_comparison_describe_floor (run->comparison, floor));
    }

  rp_print_line (_ ("Compared with “%s”"), run->rival->path);
  gap = rp_comparison_describe_gap (run->comparison);
  rp_print_line ("%s", gap);
  rp_table_print (table);
  return RP_EXIT_DONE;
}

static void
add_findings (json_object *array, const GArray *findings)
{
  static const char *const amounts[] = { "mistake_rate", "drift_ms", "lag_ms", "x_accuracy_cost" };

  for (guint i = 0; i < findings->len; i++)
    {
      const RpFinding *finding = &g_array_index (findings, RpFinding, i);
      gboolean is_range = finding->kind == RP_FINDING_DRIFT || finding->kind == RP_FINDING_COST;
      json_object *item = add_item (array);

      rp_json_set_int (item,
                       is_range                          ? "first_floor"
                       : finding->kind == RP_FINDING_KEY ? "key"
                                                         : "floor",
                       finding->first);
      if (is_range)
        rp_json_set_int (item, "last_floor", finding->last);
      rp_json_set_number (item, amounts[finding->kind], finding->amount);
    }
}

static void
add_floors (json_object *array, const RpInsight *insight)
{
  for (guint i = 0; i < insight->floors->len; i++)
    {
      const RpFloorInsight *floor = &g_array_index (insight->floors, RpFloorInsight, i);
      json_object *item = add_item (array);

      rp_json_set_int (item, "floor", i);
      rp_json_set_int (item, "attempts", floor->attempts);
      rp_json_set_int (item, "stops", floor->stops);
      rp_json_set_int (item, "deaths", floor->deaths);
      rp_json_set_int (item, "mistakes", floor->mistakes);
      rp_json_set_number (item, "mean_ms", rp_moments_get_mean (&floor->errors));
      rp_json_set_number (item, "standard_error_ms",
                          rp_moments_get_standard_error (&floor->errors));
    }
}

static void
add_keys (json_object *array, const RpInsight *insight)
{
  for (guint i = 0; i < insight->keys->len; i++)
    {
      const RpKeyInsight *key = &g_array_index (insight->keys, RpKeyInsight, i);
      json_object *item = add_item (array);

      rp_json_set_int (item, "key", key->code);
      rp_json_set_int (item, "n", (gint64) key->errors.n);
      rp_json_set_number (item, "mean_ms", rp_moments_get_mean (&key->errors));
      rp_json_set_number (item, "sigma_ms", rp_moments_get_sigma (&key->errors));
      rp_json_set_number (item, "hold_ms", rp_moments_get_mean (&key->holds));
      rp_json_set_int (item, "presses", key->presses);
      rp_json_set_int (item, "chatters", key->chatters);
    }
}

static void
add_history (json_object *array, const RpInsight *insight)
{
  for (guint i = 0; i < insight->attempts->len; i++)
    {
      const RpAttempt *attempt = &g_array_index (insight->attempts, RpAttempt, i);
      json_object *item = add_item (array);

      rp_json_set_date (item, "date", attempt->date);
      rp_json_set_number (item, "x_accuracy", attempt->x_accuracy);
      rp_json_set_number (item, "unstable_rate", attempt->unstable_rate);
      rp_json_set_number (item, "progress", attempt->progress);
      rp_json_set_boolean (item, "best", attempt->was_best);
    }
}

static json_object *
chance_to_json (const RpChance *chance)
{
  json_object *object = json_object_new_object ();

  rp_json_set_number (object, "estimate", chance->estimate);
  rp_json_set_number (object, "low", chance->low);
  rp_json_set_number (object, "high", chance->high);
  return object;
}

static json_object *
add_day (json_object *array, gint32 day, guint attempts)
{
  json_object *item = add_item (array);
  g_autofree char *date = rp_day_format (day, "%F");

  rp_json_set_string (item, "date", date);
  rp_json_set_int (item, "attempts", attempts);
  return item;
}

static void
add_passage (json_object *array, const RpPassage *passage)
{
  static const char *const trends[] = { "better", NULL, "worse" }, *const leanings[] = { "early",
                                                                                         NULL,
                                                                                         "late" };
  json_object *item = add_item (array), *causes = json_object_new_object (), *days;

  rp_json_set_int (item, "first_floor", passage->first_floor);
  rp_json_set_int (item, "last_floor", passage->last_floor);
  rp_json_set_int (item, "stops", passage->stops);
  rp_json_set_int (item, "deaths", passage->deaths);
  rp_json_set_int (item, "attempts", passage->attempts);
  json_object_object_add (item, "death_chance", chance_to_json (&passage->chance));

  for (RpRunEndCause cause = 0; cause < RP_N_END_CAUSES; cause++)
    if (rp_end_cause_is_death (cause))
      rp_json_set_int (causes, rp_end_cause_get_name (cause), passage->causes[cause]);
  json_object_object_add (item, "causes", causes);

  rp_json_set_int (item, "early_mistakes", passage->n_early);
  rp_json_set_int (item, "late_mistakes", passage->n_late);
  rp_json_set_string (item, "leaning", leanings[passage->leaning + 1]);
  rp_json_set_number (item, "mean_ms", passage->mean_ms);
  json_object_object_add (item, "key",
                          passage->key != 0 ? json_object_new_int64 (passage->key) : NULL);
  rp_json_set_string (item, "trend", trends[passage->trend + 1]);

  days = add_array (item, "days");
  for (guint i = 0; i < passage->days->len; i++)
    {
      const RpPassageDay *day = &g_array_index (passage->days, RpPassageDay, i);

      rp_json_set_int (add_day (days, day->day, day->attempts), "deaths", day->deaths);
    }
}

static void
add_progress (json_object *root, const RpInsight *insight)
{
  json_object *passages = add_array (root, "passages"), *days = add_array (root, "days");

  json_object_object_add (root, "clear_chance", chance_to_json (&insight->clear_chance));
  for (guint i = 0; i < insight->passages->len; i++)
    add_passage (passages, &g_array_index (insight->passages, RpPassage, i));

  for (guint i = 0; i < insight->days->len; i++)
    {
      const RpDay *day = &g_array_index (insight->days, RpDay, i);
      json_object *item = add_day (days, day->day, day->attempts);

      rp_json_set_int (item, "other_attempts", day->other_attempts);
      rp_json_set_number (item, "seconds", day->seconds);
      rp_json_set_int (item, "clears", day->clears);
      rp_json_set_int (item, "new_bests", day->new_bests);
      rp_json_set_number (item, "furthest", day->furthest);
    }
}

static void
add_groups (json_object *array, const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const RpRunGroup *group = &g_array_index (groups, RpRunGroup, i);
      json_object *item = add_item (array);

      rp_json_set_string (item, "judge_mode", group->judge_mode);
      rp_json_set_number (item, "rate", group->rate);
      rp_json_set_boolean (item, "no_fail", group->no_fail);
      rp_json_set_int (item, "runs", group->n_runs);
      rp_json_set_string (item, "timing_doubt", rp_doubt_describe (group->doubt));
    }
}

static json_object *
offset_to_json (const RpOffset *offset)
{
  json_object *object = json_object_new_object ();

  rp_json_set_number (object, "median_ms", offset->median_ms);
  rp_json_set_number (object, "low_ms", offset->low_ms);
  rp_json_set_number (object, "high_ms", offset->high_ms);
  rp_json_set_int (object, "runs", offset->n_runs);
  rp_json_set_int (object, "hits", offset->n_hits);
  return object;
}

static void
print_report_json (const RpLevelReport *report, GStrv notes)
{
  const RpInsight *insight = report->insight;
  g_autoptr (json_object) root = json_object_new_object ();

  rp_json_set_int (root, "runs", insight->attempts->len);
  rp_json_set_int (root, "group", report->group);
  rp_json_set_strv (root, "notes", notes);
  add_groups (add_array (root, "groups"), report->groups);
  rp_json_set_string (root, "best",
                      insight->best >= 0 && report->shown != NULL ? report->shown->path : NULL);
  json_object_object_add (root, "offset",
                          insight->offset.is_advised ? offset_to_json (&insight->offset) : NULL);
  json_object_object_add (root, "offset_estimate", offset_to_json (&insight->offset));
  add_progress (root, insight);
  add_findings (add_array (root, "hard_floors"), insight->hard_floors);
  add_findings (add_array (root, "drifts"), insight->drifts);
  add_findings (add_array (root, "odd_keys"), insight->odd_keys);
  add_findings (add_array (root, "sections"), insight->costly_sections);
  rp_json_set_int (root, "pressed_hits", insight->n_pressed);
  rp_json_set_int (root, "matched_hits", insight->n_matched);
  add_keys (add_array (root, "keys"), insight);
  add_floors (add_array (root, "floors"), insight);
  add_history (add_array (root, "history"), insight);
  rp_print_json (root);
}

static void
list_passage (RpTable *table, const RpPassage *passage)
{
  g_autofree char *tiles =
    rp_describe_tiles ((int) passage->first_floor, (int) passage->last_floor);
  g_autofree char *chance = rp_describe_chance (passage->chance.estimate),
                  *deaths = rp_describe_deaths (passage->deaths, passage->attempts);
  char *remarks[] = { rp_describe_passage_causes (passage), rp_describe_passage_leaning (passage),
                      rp_describe_passage_key (passage), rp_describe_passage_trend (passage) };

  rp_table_take_field (table, tiles, g_strjoin (" · ", chance, deaths, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    if (remarks[i] != NULL)
      rp_table_take_field (table, "", remarks[i]);
}

static void
list_progress (RpTable *table, const RpInsight *insight)
{
  g_autofree char *chance = rp_describe_chance (insight->clear_chance.estimate),
                  *basis = rp_describe_clear_chance_basis (insight);

  rp_table_take_field (table, _ ("Chance of a Clear"), g_strjoin (" · ", chance, basis, NULL));
  for (guint i = 0; i < insight->passages->len; i++)
    list_passage (table, &g_array_index (insight->passages, RpPassage, i));
  if (insight->passages->len == 0)
    rp_table_take_field (table, _ ("No Passage Stands Out"), rp_describe_no_passages (insight));

  for (guint i = 1; i <= MIN (insight->days->len, LISTED_DAYS); i++)
    {
      const RpDay *day = &g_array_index (insight->days, RpDay, insight->days->len - i);

      rp_table_take (table, rp_describe_day (day->day));
      rp_table_take (table, rp_describe_practice (day));
    }
}

static void
print_report (const RpLevelReport *report)
{
  const RpInsight *insight = report->insight;
  const GArray *const lists[] = { insight->hard_floors, insight->drifts, insight->odd_keys,
                                  insight->costly_sections };
  g_autoptr (RpTable) table = rp_table_new ("ll");
  g_autofree char *offset = rp_describe_offset (&insight->offset),
                  *matches = rp_describe_key_matches (insight);

  for (guint i = 0; i < report->groups->len; i++)
    {
      const RpRunGroup *group = &g_array_index (report->groups, RpRunGroup, i);

      rp_table_take (
        table, g_strdup_printf ("%c %u  %s", i == report->group ? '*' : ' ', i, group->conditions));
      rp_table_take (table, g_strdup_printf (ngettext ("%u attempt", "%u attempts", group->n_runs),
                                             group->n_runs));
    }

  if (insight->best >= 0 && report->shown != NULL)
    rp_table_take_field (table, _ ("Personal Best"), g_strdup (report->shown->path));
  list_progress (table, insight);
  rp_table_take_field (table, offset, rp_describe_offset_basis (&insight->offset));

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < lists[list]->len; i++)
      {
        rp_table_take (table,
                       rp_describe_finding_subject (&g_array_index (lists[list], RpFinding, i)));
        rp_table_take (table, rp_describe_finding (&g_array_index (lists[list], RpFinding, i)));
      }

  for (guint i = 0; i < insight->keys->len; i++)
    {
      rp_table_take (table, rp_key_dup_name (g_array_index (insight->keys, RpKeyInsight, i).code));
      rp_table_take (table,
                     rp_describe_key_insight (&g_array_index (insight->keys, RpKeyInsight, i)));
    }

  rp_table_print (table);
  rp_print_line ("%s", matches);
}

static gboolean
identify (RpLibrary *library, const char *name, gint64 *level, gint64 *group, GError **error)
{
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpChart) chart = NULL;
  gboolean is_run = rp_path_names_any_run (name);

  if (is_run && (run = rp_opened_run_new (library, name, NULL, error)) != NULL)
    rp_analysis_identify (run->analysis, level, group);
  else if (*error == NULL && !rp_chart_has_extension (name)
           && !g_file_test (name, G_FILE_TEST_IS_REGULAR))
    *level = rp_level_key (name);
  else if (*error == NULL && (chart = rp_chart_load (name, error)) != NULL)
    *level = rp_library_find_level (library, chart, name);
  else if (!is_run)
    rp_file_prefix_error (error, name);

  if (chart != NULL && *level != rp_level_key (chart->id))
    rp_print_note (_ (
      "The chart has changed since its last run. These figures are of the version that was played."));

  return *error == NULL;
}

static RpExit
command_insight (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_autoptr (RpLevelReport) report = NULL;
  g_auto (GStrv) notes = NULL;
  gint64 level = 0, group = 0;

  if (library == NULL || !rp_cli_fill_index (library, error)
      || !identify (library, invocation->arguments[0], &level, &group, error)
      || (report = rp_library_report_level (library, level, group, 0, error)) == NULL)
    return RP_EXIT_FAILED;

  if (report->groups->len == 0)
    {
      g_set_error (
        error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT,
        _ (
          "The library has no played and unedited run of “%s”. Add the folder with “reprise-cli index”."),
        invocation->arguments[0]);
      return RP_EXIT_FAILED;
    }

  if (options.group < -1 || options.group >= (int) report->groups->len)
    return rp_cli_refuse_usage (error, _ ("This chart has no group with that number"));
  if (options.group >= 0 && options.group != (int) report->group)
    {
      group = g_array_index (report->groups, RpRunGroup, options.group).key;
      rp_level_report_free (report);
      if ((report = rp_library_report_level (library, level, group, 0, error)) == NULL)
        return RP_EXIT_FAILED;
    }

  notes = rp_level_report_dup_notes (report);
  rp_print_notes (notes);

  if (invocation->json)
    print_report_json (report, notes);
  else
    print_report (report);

  return RP_EXIT_DONE;
}

const RpCommand rp_insight_commands[] = {
  { "compare", command_compare, compare_entries, NULL },
  { "insight", command_insight, insight_entries, NULL },
  { 0 },
};
