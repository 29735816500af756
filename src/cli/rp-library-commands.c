#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/library/rp-demo.h"
#include "app/library/rp-index.h"
#include "cli/rp-output.h"
#include "library/browse/rp-overview.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "library/core/rp-backups.h"
#include "library/core/rp-steam.h"
#include "model/analysis/rp-describe.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* Rows are read in batches, so that a pager never keeps a transaction open. */
#define BATCH_SIZE 256

static struct
{
  char *sort;
  gboolean reverse;
  gboolean forget;
} options;

static const GOptionEntry index_entries[] = {
  { "forget", 0, 0, G_OPTION_ARG_NONE, &options.forget,
    N_ ("Drop the folders from the library; files and tags stay"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry list_entries[] = {
  { "sort", 0, 0, G_OPTION_ARG_FILENAME, &options.sort,
    N_ ("Sort by date (the default), song, xacc, ur, progress, mean, tags or favourite"),
    N_ ("COLUMN") },
  { "reverse", 0, 0, G_OPTION_ARG_NONE, &options.reverse,
    N_ ("Reverse the order, which has the newest or best first"), NULL },
  G_OPTION_ENTRY_NULL,
};

static void
draw_progress (guint done, guint total, gpointer user_data)
{
  g_autofree char *count = g_strdup_printf ("%u/%u", done, total);

  rp_print_progress ((double) done / total, count);
}

static gboolean
scan (RpLibrary *library, const char *const *roots, RpScanReport *report, GError **error)
{
  gboolean success = rp_index_update (library, roots, draw_progress, NULL, NULL, report, error);

  rp_erase_progress ();
  return success;
}

static gboolean
is_within_any (const char *path, GStrv roots)
{
  for (; *roots != NULL; roots++)
    {
      g_autofree char *root = rp_file_resolve (*roots);

      if (rp_file_is_within (path, root))
        return TRUE;
    }

  return FALSE;
}

static void
suggest_folders (void)
{
  g_auto (GStrv) folders = rp_steam_find_replay_folders ();

  rp_print_message (_ ("The library has no folders yet. Add one with “reprise-cli index DIR”."));
  for (guint i = 0; folders[i] != NULL; i++)
    rp_print_message (_ ("A replay mod saves to: %s"), folders[i]);
}

static gboolean
report_problems (RpLibrary *library, GStrv roots, GError **error)
{
  g_autoptr (RpOverview) overview = rp_library_get_overview (library, error);

  if (overview == NULL)
    return FALSE;

  if (overview->sources->len == 0)
    suggest_folders ();

  for (guint i = 0; i < overview->problems->len; i++)
    {
      const RpOverviewItem *problem = &g_array_index (overview->problems, RpOverviewItem, i);

      if (roots[0] == NULL || is_within_any (problem->name, roots))
        rp_print_message ("%s: %s", problem->name, problem->detail);
    }

  return TRUE;
}

static void
print_report (const RpScanReport *report, gboolean as_json)
{
  g_autoptr (json_object) root = json_object_new_object ();

  rp_json_set_int (root, "added", report->added);
  rp_json_set_int (root, "updated", report->updated);
  rp_json_set_int (root, "unchanged", report->unchanged);
  rp_json_set_int (root, "missing", report->missing);
  rp_json_set_int (root, "failed", report->failed);
  rp_json_set_int (root, "charts", report->charts);

  rp_print_result (
    as_json, root,
    _ ("Replays: %u added, %u updated, %u unchanged, %u missing, %u failed. Charts: %u."),
    report->added, report->updated, report->unchanged, report->missing, report->failed,
    report->charts);
}

static RpExit
command_index (const RpInvocation *invocation, GError **error)
{
  GStrv folders = invocation->arguments;
  g_autoptr (RpLibrary) library = NULL;
  g_auto (RpScanReport) report = { 0 };

  if (options.forget && folders[0] == NULL)
    return rp_cli_refuse_usage (error, _ ("--forget needs a folder"));

  library = rp_library_open (RP_LIBRARY_PLAYER, error);
  if (library == NULL)
    return RP_EXIT_FAILED;

  for (guint i = 0; folders[i] != NULL; i++)
    if (!(options.forget ? rp_library_forget_source : rp_library_add_source) (library, folders[i],
                                                                              error))
      return RP_EXIT_FAILED;

  if (!scan (library, options.forget ? NULL : (const char *const *) folders, &report, error)
      || !report_problems (library, folders, error))
    return RP_EXIT_FAILED;

  print_report (&report, invocation->json);
  return report.failed > 0 && !options.forget ? RP_EXIT_FAILED : RP_EXIT_DONE;
}

static gboolean
parse_sort (const char *name, RpSort *sort, GError **error)
{
  for (*sort = 0; *sort < RP_N_SORTS; ++*sort)
    if (name == NULL || g_str_equal (name, rp_sort_get_name (*sort)))
      return TRUE;

  return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                  _ ("There is no column “%s” to sort by"), name);
}

static json_object *
row_to_json (const RpRunRow *row)
{
  json_object *object = json_object_new_object ();

  rp_json_set_string (object, "id", row->id);
  rp_json_set_string (object, "path", row->path);
  rp_json_set_string (object, "song", row->song);
  rp_json_set_string (object, "artist", row->artist);
  rp_json_set_date (object, "date", row->date);
  rp_json_set_number (object, "x_accuracy", row->x_accuracy);
  rp_json_set_number (object, "accuracy", row->accuracy);
  rp_json_set_string (
    object, "accuracy_formula",
    row->flags & RP_RUN_HAS_TOTALS ? rp_era_get_name (rp_run_flags_get_era (row->flags)) : NULL);
  rp_json_set_number (object, "unstable_rate", row->unstable_rate);
  rp_json_set_number (object, "mean_ms", row->mean_ms);
  rp_json_set_number (object, "progress", row->progress);
  rp_cli_set_clear (object, row->outcome);
  rp_json_set_string (object, "ending", rp_end_cause_get_name (rp_run_flags_get_end (row->flags)));
  rp_json_set_number (object, "rate", row->rate);
  rp_json_set_string (object, "judge_mode", row->judge_mode);
  rp_json_set_boolean (object, "best", row->is_best);
  rp_json_set_boolean (object, "edited", (row->flags & RP_RUN_EDITED) != 0);
  rp_json_set_boolean (object, "favourite", row->is_favourite);
  rp_json_set_strv (object, "tags", row->tags);
  rp_json_set_string (object, "chart", row->chart_path);
  rp_json_set_boolean (object, "timing_confirmed", (row->flags & RP_RUN_HAS_CHART) != 0);
  rp_json_set_string (object, "timing_doubt",
                      rp_doubt_describe (rp_run_flags_get_doubt (row->flags)));

  return object;
}

static void
add_table_row (RpTable *table, const RpRunRow *row)
{
  const char *ending = rp_end_cause_get_label (rp_run_flags_get_end (row->flags));

  rp_table_take (table, rp_describe_date (row->date));
  rp_table_take (table, rp_describe_song (row->song));
  rp_table_add (table, row->artist);
  rp_table_take (table, rp_describe_percent (row->x_accuracy));
  rp_table_take (table, rp_describe_whole (row->unstable_rate));
  rp_table_take (table, rp_describe_progress (row->outcome, row->start_progress, row->progress));
  rp_table_add (table, ending != NULL ? ending : "");
  rp_table_take (table, g_strjoinv (", ", row->tags));
  rp_table_add (table, row->path);
}

static void
explain_doubts (const guint *counts)
{
  for (RpDoubt doubt = RP_DOUBT_NONE + 1; doubt < RP_N_DOUBTS; doubt++)
    if (counts[doubt] > 0)
      rp_print_message (ngettext ("Note: %u run has no milliseconds. %s",
                                  "Note: %u runs have no milliseconds. %s", counts[doubt]),
                        counts[doubt], rp_doubt_describe (doubt));
}

static void
print_rows (RpLibrary *library, GArray *keys, gboolean as_json)
{
  const char *const headings[] = { _ ("Date"),   _ ("Song"), _ ("Artist"),
                                   _ ("X-Acc"),  _ ("UR"),   _ ("Progress"),
                                   _ ("Ending"), _ ("Tags"), _ ("File") };
  g_autoptr (RpTable) table = rp_table_new ("lllrrrlll");
  guint n_printed = 0, n_doubted[RP_N_DOUBTS] = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    rp_table_add (table, headings[i]);

  for (guint first = 0; first < keys->len; first += BATCH_SIZE)
    {
      g_autoptr (GPtrArray) rows = rp_library_get_rows (
        library, &g_array_index (keys, guint32, first), MIN (keys->len - first, BATCH_SIZE));

      for (guint i = 0; i < rows->len; i++)
        {
          const RpRunRow *row = rows->pdata[i];

          if (isnan (row->unstable_rate))
            n_doubted[rp_run_flags_get_doubt (row->flags)]++;

          if (as_json)
            rp_print_json_item (n_printed++, row_to_json (row));
          else
            add_table_row (table, row);
        }
    }

  if (as_json)
    rp_print_json_end (n_printed);
  else if (keys->len > 0)
    rp_table_print (table);
  else if (rp_library_index_is_empty (library))
    suggest_folders ();
  else
    rp_print_message (_ ("No runs match."));

  explain_doubts (n_doubted);
}

gboolean
rp_cli_fill_index (RpLibrary *library, GError **error)
{
  g_auto (RpScanReport) report = { 0 };

  return !rp_library_index_is_empty (library) || scan (library, NULL, &report, error);
}

static RpExit
command_list (const RpInvocation *invocation, GError **error)
{
  gboolean is_demo = g_str_equal (invocation->name, "demo list");
  g_autoptr (RpLibrary) library =
    rp_library_open (is_demo ? RP_LIBRARY_DEMO : RP_LIBRARY_PLAYER, error);
  g_autofree char *query = g_strjoinv (" ", invocation->arguments);
  g_autoptr (GArray) keys = NULL;
  gboolean descending;
  RpSort sort;

  if (library == NULL || (is_demo && !rp_demo_populate (library, error)))
    return RP_EXIT_FAILED;
  if (is_demo)
    rp_print_message (_ (
      "This is the demo: simulated runs of made-up charts, kept apart from yours. Add your own with “reprise-cli index DIR”."));

  if (!parse_sort (options.sort, &sort, error) || !rp_cli_fill_index (library, error))
    return RP_EXIT_FAILED;

  descending = sort == RP_SORT_DATE || sort == RP_SORT_X_ACCURACY || sort == RP_SORT_PROGRESS;
  keys = rp_library_search (library, query, sort, descending != options.reverse, error);
  if (keys == NULL)
    return RP_EXIT_FAILED;

  print_rows (library, keys, invocation->json);
  return RP_EXIT_DONE;
}

static RpExit
command_library_restore (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpRestoration) restoration = rp_library_restore (error);
  g_autoptr (json_object) root = json_object_new_object ();
  g_autofree char *sentences = NULL;

  if (restoration == NULL)
    return RP_EXIT_FAILED;

  sentences = rp_restoration_describe (restoration);
  rp_json_set_string (root, "backup", restoration->backup_path);
  rp_json_set_string (root, "damaged", restoration->kept_path);

  rp_print_result (invocation->json, root, "%s", sentences);

  return RP_EXIT_DONE;
}

static RpExit
command_demo_remove (const RpInvocation *invocation, GError **error)
{
  guint n_removed = rp_library_exists (RP_LIBRARY_DEMO);

  if (!rp_demo_remove (error))
    return RP_EXIT_FAILED;

  if (invocation->json)
    rp_print_json_count ("removed", n_removed);

  return RP_EXIT_DONE;
}

const RpCommand rp_library_commands[] = {
  { "index", command_index, index_entries, NULL },
  { "list", command_list, list_entries, NULL },
  { "library restore", command_library_restore, NULL, NULL },
  { "demo list", command_list, list_entries, NULL },
  { "demo remove", command_demo_remove, NULL, NULL },
  { 0 },
};
