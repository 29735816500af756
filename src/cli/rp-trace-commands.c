#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/settings/rp-language.h"
#include "cli/rp-capture-host.h"
#include "cli/rp-output.h"
#include "library/browse/rp-trace-rows.h"
#include "trace/games/rp-expected-trace.h"
#include "trace/games/rp-trace-import.h"
#include "trace/rp-finalize.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-health.h"
#include "trace/rp-trace-inspect.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

static struct
{
  char *chart;
  char *output;
  char *json_out;
  char *raw_path;
  char *ticks;
  gboolean overwrite;
  gboolean keep_raw;
  gboolean delete_raw;
  RpTickRange window;
  int window_before;
  int window_after;
  gint64 tick; /* G_MININT64 unless it is given */
  gint64 limit;
} options = { .window = { G_MININT64, G_MAXINT64 },
              .window_before = RP_BISECT_BEFORE,
              .window_after = RP_BISECT_AFTER,
              .tick = G_MININT64,
              .limit = RP_QUERY_DEFAULT_LIMIT };

#define OVERWRITE_OPTION RP_OVERWRITE_OPTION (&options.overwrite)
#define JSON_OUT_OPTION                                                                            \
  {                                                                                                \
    "json-out", 0, 0, G_OPTION_ARG_FILENAME, &options.json_out,                                    \
      N_ ("Also save the report as JSON"), N_ ("FILE")                                             \
  }
#define TICK_START_OPTION                                                                          \
  {                                                                                                \
    "tick-start", 0, 0, G_OPTION_ARG_INT64, &options.window.first,                                 \
      N_ ("The first tick to look at"), "N"                                                        \
  }
#define TICK_END_OPTION                                                                            \
  {                                                                                                \
    "tick-end", 0, 0, G_OPTION_ARG_INT64, &options.window.last, N_ ("The last tick to look at"),   \
      "N"                                                                                          \
  }
#define KEEP_RAW_OPTION                                                                            \
  {                                                                                                \
    "keep-raw", 0, 0, G_OPTION_ARG_NONE, &options.keep_raw,                                        \
      N_ ("Keep the raw file, which is the default"), NULL                                         \
  }
#define DELETE_RAW_OPTION                                                                          \
  {                                                                                                \
    "delete-raw", 0, 0, G_OPTION_ARG_NONE, &options.delete_raw,                                    \
      N_ ("Delete the raw file once its bundles are published"), NULL                              \
  }

static const GOptionEntry capture_entries[] = {
  OVERWRITE_OPTION,
  RP_FOLDER_OPTION (&options.output),
  JSON_OUT_OPTION,
  { "raw-path", 0, 0, G_OPTION_ARG_FILENAME, &options.raw_path,
    N_ ("The raw file that the command writes"), N_ ("FILE") },
  KEEP_RAW_OPTION,
  DELETE_RAW_OPTION,
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry finalize_entries[] = {
  OVERWRITE_OPTION,  RP_FOLDER_OPTION (&options.output),
  JSON_OUT_OPTION,   KEEP_RAW_OPTION,
  DELETE_RAW_OPTION, G_OPTION_ENTRY_NULL,
};

static const GOptionEntry record_entries[] = {
  RP_CHART_OPTION (&options.chart),
  OVERWRITE_OPTION,
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The trace"), N_ ("OUT") },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry window_entries[] = {
  OVERWRITE_OPTION, JSON_OUT_OPTION, TICK_START_OPTION, TICK_END_OPTION, G_OPTION_ENTRY_NULL,
};

static const GOptionEntry bisect_entries[] = {
  OVERWRITE_OPTION,
  JSON_OUT_OPTION,
  TICK_START_OPTION,
  TICK_END_OPTION,
  { "window-before", 0, 0, G_OPTION_ARG_INT, &options.window_before,
    N_ ("Ticks before the first bad one, by default 12"), "N" },
  { "window-after", 0, 0, G_OPTION_ARG_INT, &options.window_after,
    N_ ("Ticks after it, by default 6"), "N" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry tick_entries[] = {
  OVERWRITE_OPTION,
  JSON_OUT_OPTION,
  { "tick", 0, 0, G_OPTION_ARG_INT64, &options.tick, N_ ("The tick"), "N" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry entity_entries[] = {
  OVERWRITE_OPTION,
  JSON_OUT_OPTION,
  { "ticks", 0, 0, G_OPTION_ARG_FILENAME, &options.ticks,
    N_ ("Only these ticks: A..B, A.., ..B or N"), N_ ("RANGE") },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry query_entries[] = {
  OVERWRITE_OPTION,
  JSON_OUT_OPTION,
  { "limit", 0, 0, G_OPTION_ARG_INT64, &options.limit, N_ ("The most rows to give, by default 256"),
    "N" },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry verify_entries[] = {
  OVERWRITE_OPTION,
  JSON_OUT_OPTION,
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry import_entries[] = {
  OVERWRITE_OPTION,
  RP_FOLDER_OPTION (&options.output),
  G_OPTION_ENTRY_NULL,
};

static gboolean
prepare_report (const RpInvocation *invocation, GError **error)
{
  if (options.json_out != NULL)
    rp_language_switch_off ();
  return TRUE;
}

static gboolean
can_save (const RpInvocation *invocation, GError **error)
{
  for (char **path = invocation->arguments; options.json_out != NULL && *path != NULL; path++)
    if (rp_file_is_same (*path, options.json_out))
      return !rp_cli_refuse_usage (error, _ ("The report cannot take the place of its input"));

  return options.json_out == NULL
         || rp_file_check_free (options.json_out, options.overwrite, error);
}

/* A report is made to be passed on, so its paths do not name the user's home. */
static gboolean
save_report (json_object *report, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (rp_json_format (report));
  g_autoptr (json_object) home = rp_json_string (g_get_home_dir ());
  /* As JSON spells it, which doubles the backslashes of Windows. */
  const char *quoted = rp_json_format (home);
  g_autofree char *spelled =
    g_strdup_printf ("%.*s%c", (int) strlen (quoted) - 2, quoted + 1, G_DIR_SEPARATOR);

  g_string_replace (text, spelled, "~" G_DIR_SEPARATOR_S, 0);
  return rp_file_make_parent (path, error) && rp_json_save_text (text->str, path, error);
}

/* Prints and frees a report and its text for people. Without a text, they get the JSON. */
static RpExit
present (const RpInvocation *invocation, json_object *owned_report, char *owned_text,
         gboolean is_good, GError **error)
{
  g_autoptr (json_object) report = owned_report;
  g_autofree char *text = owned_text;

  if (report == NULL)
    return RP_EXIT_FAILED;

  if (invocation->json || text == NULL)
    rp_print_json (report);
  else
    rp_print_lines (text, rp_print_line);

  if (options.json_out != NULL && !save_report (report, options.json_out, error))
    return RP_EXIT_FAILED;

  return is_good ? RP_EXIT_DONE : RP_EXIT_FAILED;
}

static gboolean
has_output (GError **error)
{
  return options.output != NULL
         || !rp_cli_refuse_usage (error, _ ("Say where the result goes with -o"));
}

static RpTrace *
open_trace (const RpInvocation *invocation, GError **error)
{
  return can_save (invocation, error) ? rp_trace_open (invocation->arguments[0], error) : NULL;
}

static gboolean
can_finalize (const RpInvocation *invocation, GError **error)
{
  if (options.keep_raw && options.delete_raw)
    return !rp_cli_refuse_usage (error, _ ("Choose either --keep-raw or --delete-raw"));

  return has_output (error) && can_save (invocation, error);
}

static RpExit
finalize (const RpInvocation *invocation, const char *raw, GError **error)
{
  g_autoptr (GError) failure = NULL;
  RpRejection rejection = { 0 };
  g_auto (GStrv) paths = NULL;
  json_object *report;

  paths = rp_finalize (raw, options.output, &(RpFinalizeOptions){ .overwrite = options.overwrite },
                       &rejection, &failure);
  if (paths != NULL && options.delete_raw)
    rp_file_delete (raw, &failure);
  if (failure != NULL)
    rp_print_message ("%s", failure->message);
  if (paths == NULL && rejection.rule == NULL)
    return RP_EXIT_FAILED;

  report = json_object_new_object ();
  rp_json_set_strv (report, "traces", paths);
  rp_json_set_string (report, "rule", rejection.rule);
  json_object_object_add (report, "line",
                          rejection.line > 0 ? json_object_new_int64 (rejection.line) : NULL);
  return present (invocation, report, paths != NULL ? g_strjoinv ("\n", paths) : g_strdup (""),
                  failure == NULL, error);
}

static RpExit
command_trace_finalize (const RpInvocation *invocation, GError **error)
{
  return can_finalize (invocation, error) ? finalize (invocation, invocation->arguments[0], error)
                                          : RP_EXIT_FAILED;
}

static RpExit
command_trace_capture (const RpInvocation *invocation, GError **error)
{
  const char *raw = options.raw_path;
  gboolean has_run;

  if (raw == NULL)
    return rp_cli_refuse_usage (error, _ ("Say which file the command writes with --raw-path"));
  if (options.json_out != NULL && g_str_equal (raw, options.json_out))
    return rp_cli_refuse_usage (error, _ ("The report cannot take the place of its input"));
  if (!can_finalize (invocation, error) || !rp_file_check_free (raw, options.overwrite, error)
      || !rp_file_make_parent (raw, error))
    return RP_EXIT_FAILED;

  /* An earlier capture must not pass for this one. */
  if (!rp_file_delete (raw, error))
    return RP_EXIT_FAILED;

  has_run = rp_capture_host_run ((const char *const *) invocation->arguments, raw, error);
  if (!has_run && g_file_test (raw, G_FILE_TEST_EXISTS))
    rp_print_message (_ ("Nothing is published. The raw file stays at “%s”."), raw);

  return has_run ? finalize (invocation, raw, error) : RP_EXIT_FAILED;
}

static RpExit
command_trace_record (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened =
    has_output (error) ? rp_cli_open_run (invocation->arguments[0], options.chart, error) : NULL;
  json_object *report;

  if (opened == NULL)
    return RP_EXIT_FAILED;
  if (!rp_trace_has_extension (options.output))
    return rp_cli_refuse_usage (error, _ ("A trace’s name ends in .cdt"));
  if (!rp_file_make_parent (options.output, error)
      || !rp_expected_trace_write (opened->analysis, options.output, options.overwrite, error))
    return RP_EXIT_FAILED;

  report = json_object_new_object ();
  rp_json_set_string (report, "output", options.output);
  rp_json_set_int (report, "tick_count", opened->analysis->run->n_hits);
  return present (invocation, report, g_strdup (options.output), TRUE, error);
}

static RpExit
command_trace_health (const RpInvocation *invocation, GError **error)
{
  json_object *report =
    can_save (invocation, error)
      ? rp_trace_check_health (invocation->arguments[0], options.window, NULL, error)
      : NULL;

  return report == NULL ? RP_EXIT_FAILED
                        : present (invocation, report, rp_trace_describe_health (report),
                                   rp_trace_report_is_healthy (report), error);
}

static RpExit
command_trace_compare (const RpInvocation *invocation, GError **error)
{
  gboolean is_focus = g_str_equal (invocation->name, "trace focus");
  g_autoptr (RpTrace) expected = NULL;
  g_autoptr (RpTrace) actual = NULL;
  json_object *report;

  if (options.window_before < 0 || options.window_after < 0)
    return rp_cli_refuse_usage (error, _ ("A number of ticks or rows cannot be negative"));
  if (is_focus && options.tick == G_MININT64)
    return rp_cli_refuse_usage (error, _ ("Name one tick"));
  if ((expected = open_trace (invocation, error)) == NULL
      || (actual = rp_trace_open (invocation->arguments[1], error)) == NULL)
    return RP_EXIT_FAILED;
  if (is_focus)
    return present (invocation, rp_trace_focus (expected, actual, options.tick, error), NULL, TRUE,
                    error);

  report = g_str_equal (invocation->name, "trace diff")
             ? rp_trace_diff (expected, actual, options.window, NULL, NULL, NULL, error)
             : rp_trace_bisect (expected, actual, options.window, options.window_before,
                                options.window_after, error);
  return report == NULL ? RP_EXIT_FAILED
                        : present (invocation, report, rp_trace_describe_diff (report),
                                   !rp_trace_report_has_diverged (report), error);
}

/* An empty text leaves the number as it is, if it `may_be_empty`. */
static gboolean
parse_number (const char *text, gboolean may_be_empty, gint64 *number, GError **error)
{
  if ((may_be_empty && *text == '\0')
      || g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, number, NULL))
    return TRUE;

  return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("“%s” is not a whole number"),
                  text);
}

static RpExit
command_trace_tick (const RpInvocation *invocation, GError **error)
{
  const char *typed = invocation->arguments[1];
  g_autoptr (RpTrace) trace = NULL;
  gint64 tick = options.tick;

  if ((typed == NULL) == (tick == G_MININT64))
    return rp_cli_refuse_usage (error, _ ("Name one tick"));
  if ((typed != NULL && !parse_number (typed, FALSE, &tick, error))
      || (trace = open_trace (invocation, error)) == NULL)
    return RP_EXIT_FAILED;

  return present (invocation, rp_trace_report_tick (trace, tick, error), NULL, TRUE, error);
}

static RpExit
command_trace_entity (const RpInvocation *invocation, GError **error)
{
  g_auto (GStrv) ends =
    g_strsplit (options.ticks != NULL && *options.ticks != '\0' ? options.ticks : "..", "..", 2);
  g_autoptr (RpTrace) trace = NULL;
  RpTickRange window = RP_ALL_TICKS;
  gint64 uid = 0;

  if (!parse_number (invocation->arguments[1], FALSE, &uid, error)
      || !parse_number (ends[0], TRUE, &window.first, error)
      || !parse_number (ends[ends[1] != NULL], TRUE, &window.last, error)
      || (trace = open_trace (invocation, error)) == NULL)
    return RP_EXIT_FAILED;

  return present (invocation, rp_trace_report_entity (trace, uid, window, NULL, error), NULL, TRUE,
                  error);
}

static RpExit
command_trace_query (const RpInvocation *invocation, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (RpTrace) trace = NULL;

  if (options.limit < 0)
    return rp_cli_refuse_usage (error, _ ("A number of ticks or rows cannot be negative"));

  trace = open_trace (invocation, &failure);
  if (trace != NULL
      && present (invocation,
                  rp_trace_query (trace, invocation->arguments[1], options.limit, NULL, &failure),
                  NULL, TRUE, &failure)
           == RP_EXIT_DONE)
    return RP_EXIT_DONE;

  /* The format's own tools give 2 for any failure of a query. */
  rp_print_message ("%s", failure->message);
  return RP_EXIT_USAGE;
}

static void
add_fact (json_object *report, GString *text, const char *prefix, const char *name,
          json_object *value)
{
  g_autofree char *key = g_strconcat (prefix, name, NULL);

  g_string_append_printf (text, "%s%s=%s", text->len > 0 ? "\n" : "", key,
                          json_object_get_string (value));
  json_object_object_add (report, key, value);
}

static RpExit
command_trace_verify (const RpInvocation *invocation, GError **error)
{
  json_object *report;
  GString *text;
  gboolean agree = TRUE;

  if (!can_save (invocation, error))
    return RP_EXIT_FAILED;

  report = json_object_new_object ();
  text = g_string_new (NULL);
  add_fact (report, text, "", "trace_format_version",
            json_object_new_int (RP_TRACE_FORMAT_VERSION));
  for (const RpTraceGame *const *game = rp_trace_games; *game != NULL; game++)
    {
      g_autofree char *prefix =
        game == rp_trace_games ? g_strdup ("") : g_strconcat ((*game)->prefix, "_", NULL);
      g_autofree char *channels =
        rp_type_dup_keys (rp_trace_game_get_type (*game, "record"), "channels");

      add_fact (report, text, prefix, "trace_schema_version",
                json_object_new_int ((*game)->schema_version));
      add_fact (report, text, prefix, "replay_format_version",
                json_object_new_int ((*game)->replay_version));
      add_fact (report, text, prefix, "capture_format_version",
                json_object_new_int ((*game)->capture_version));
      add_fact (report, text, prefix, "evidence_format_version",
                json_object_new_int ((*game)->evidence_version));
      add_fact (report, text, prefix, "required_channels",
                rp_json_string (g_strdelimit (channels, " ", ',')));
      agree &= rp_trace_game_verify (*game);
    }

  add_fact (report, text, "", "result", rp_json_string (agree ? "ok" : "failed"));
  return present (invocation, report, g_string_free (text, FALSE), agree, error);
}

static RpExit
command_trace_import (const RpInvocation *invocation, GError **error)
{
  json_object *manifest =
    has_output (error)
      ? rp_trace_import (invocation->arguments[0], options.output, options.overwrite, error)
      : NULL;

  return manifest == NULL
           ? RP_EXIT_FAILED
           : present (invocation, manifest,
                      g_build_filename (options.output, "manifest.json", NULL), TRUE, error);
}

static RpExit
command_trace_list (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_autofree char *query = g_strjoinv (" ", invocation->arguments);
  g_autoptr (GPtrArray) rows = library != NULL && rp_cli_fill_index (library, error)
                                 ? rp_library_search_traces (library, query, error)
                                 : NULL;
  g_autoptr (RpTable) table = rp_table_new ("lrll");

  if (rows == NULL)
    return RP_EXIT_FAILED;

  for (guint i = 0; i < rows->len; i++)
    {
      const RpTraceRow *row = rows->pdata[i];
      g_autoptr (json_object) item = json_object_new_object ();

      rp_json_set_string (item, "id", row->id);
      rp_json_set_string (item, "path", row->path);
      rp_json_set_string (item, "title", row->title);
      rp_json_set_string (item, "kind", row->kind);
      rp_json_set_int (item, "tick_count", row->n_ticks);
      rp_json_set_strv (item, "tags", row->tags);
      if (invocation->json)
        rp_print_json_item (i, g_steal_pointer (&item));

      rp_table_add (table, row->title);
      rp_table_take (table, g_strdup_printf ("%lld", (long long) row->n_ticks));
      rp_table_take (table, g_strjoinv (", ", row->tags));
      rp_table_add (table, row->path);
    }

  if (invocation->json)
    rp_print_json_end (rows->len);
  else
    rp_table_print (table);
  return RP_EXIT_DONE;
}

const RpCommand rp_trace_commands[] = {
  { "trace capture", command_trace_capture, capture_entries, prepare_report },
  { "trace finalize", command_trace_finalize, finalize_entries, prepare_report },
  { "trace record", command_trace_record, record_entries, NULL },
  { "trace health", command_trace_health, window_entries, prepare_report },
  { "trace diff", command_trace_compare, window_entries, prepare_report },
  { "trace bisect", command_trace_compare, bisect_entries, prepare_report },
  { "trace focus", command_trace_compare, tick_entries, prepare_report },
  { "trace tick", command_trace_tick, tick_entries, prepare_report },
  { "trace entity", command_trace_entity, entity_entries, prepare_report },
  { "trace query", command_trace_query, query_entries, prepare_report },
  { "trace verify", command_trace_verify, verify_entries, prepare_report },
  { "trace import", command_trace_import, import_entries, NULL },
  { "trace list", command_trace_list, NULL, NULL },
  { 0 },
};
