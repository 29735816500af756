#include "config.h"

#include "cli/rp-cli.h"

#include <errno.h>
#include <glib/gi18n.h>

#include <stdio.h>

#include "app/library/rp-demo.h"
#include "cli/rp-output.h"
#include "util/rp-language.h"

#define PROGRAM "reprise-cli"
#define ANY G_MAXUINT
#define REPORT (RP_OPTION_REPORT | RP_OPTION_OVERWRITE)

typedef struct
{
  const char *name; /* one word or two */
  const char *arguments;
  guint min_arguments;
  guint max_arguments;
  RpOptions options;
  RpCommandFunc run;
  const char *summary;
  const char *details;
} Command;

static const Command commands[] = {
  { "info", N_ ("RUN"), 1, 1, RP_OPTION_CHART, rp_command_info,
    N_ ("Show a replay’s score and timing"), NULL },
  { "hits", N_ ("RUN"), 1, 1, RP_OPTION_CHART | RP_OPTION_CSV, rp_command_hits,
    N_ ("List every hit of a replay"),
    N_ ("A hit’s floor is the one being left, counted from 0. Positive errors are late.") },
  { "compare", N_ ("RUN [RUN]"), 1, 2, RP_OPTION_CHART, rp_command_compare,
    N_ ("Compare two runs, or one with the personal best"), NULL },
  { "insight", N_ ("CHART|OFFICIAL-ID"), 1, 1, RP_OPTION_GROUP, rp_command_insight,
    N_ ("Show what all attempts at a chart say together"),
    N_ ("A run stands for its chart, speed and mode.") },
  { "edit", N_ ("RUN -o OUT"), 1, 1, RP_OPTION_EDIT | RP_OPTION_CHART | RP_OPTION_OVERWRITE,
    rp_command_edit, N_ ("Write a trimmed, retitled or anonymised copy of a replay"),
    N_ ("Edits are made in the order given. The copy is marked as edited.") },
  { "chart info", N_ ("CHART"), 1, 1, 0, rp_command_chart_info,
    N_ ("Show a chart’s title, length and hashes"), NULL },
  { "chart floors", N_ ("CHART"), 1, 1, 0, rp_command_chart_floors,
    N_ ("List every floor’s time and position"), NULL },
  { "chart strip", N_ ("CHART -o OUT --remove LIST"), 1, 1, RP_OPTION_STRIP | RP_OPTION_OVERWRITE,
    rp_command_chart_strip, N_ ("Write a chart without some of its effects"),
    N_ ("With CHART alone, it lists the switches and what each would remove.") },
  { "chart link", N_ ("CHART RUN"), 2, 2, 0, rp_command_chart_link,
    N_ ("Use this chart for the run and for all its other runs"), NULL },
  { "index", N_ ("[DIR…]"), 0, ANY, RP_OPTION_FORGET, rp_command_index,
    N_ ("Add folders of replays and charts to the library, or scan it again"), NULL },
  { "list", N_ ("[--] [QUERY]"), 0, ANY, RP_OPTION_SORT, rp_command_list,
    N_ ("List the runs that match a search"),
    N_ ("A search has any part of a title or artist, and terms such as these:\n"
        "  tag:pb  xacc:>98  ur:<100  date:>2026-11  is:clear  is:best  judge:strict\n"
        "Put - before a term to negate it, and -- before a search that starts so.") },
  { "library restore", NULL, 0, 0, 0, rp_command_library_restore,
    N_ ("Bring a damaged library back from its newest intact backup"),
    N_ ("The damaged file is kept. A library that is not damaged is left as it is.") },
  { "tag add", N_ ("TAG RUN…"), 2, ANY, 0, rp_command_tag_add, N_ ("Tag runs"), NULL },
  { "tag remove", N_ ("TAG RUN…"), 2, ANY, 0, rp_command_tag_remove, N_ ("Take a tag off runs"),
    NULL },
  { "tag list", NULL, 0, 0, 0, rp_command_tag_list, N_ ("List the tags in use"), NULL },
  { "tag export", N_ ("FILE"), 1, 1, RP_OPTION_OVERWRITE, rp_command_tag_export,
    N_ ("Save all tags, notes, favourites and bookmarks to a file"), NULL },
  { "tag import", N_ ("FILE"), 1, 1, 0, rp_command_tag_import,
    N_ ("Add the tags, notes, favourites and bookmarks of an export"), NULL },
  { "convert", N_ ("--to FORMAT -o DIR PATH…"), 1, ANY,
    RP_OPTION_FOLDER | RP_OPTION_VIDEO | RP_OPTION_OVERWRITE, rp_command_convert,
    N_ ("Convert replays or videos, or folders of them"),
    N_ (
      "A replay’s payload and a video’s streams are copied where they can be. Sources are kept.") },
  { "render", N_ ("RUN -o OUT"), 1, 1,
    RP_OPTION_RENDER | RP_OPTION_VIDEO | RP_OPTION_CHART | RP_OPTION_OVERWRITE | RP_OPTION_GAME
      | RP_OPTION_LAUNCH | RP_OPTION_REMOVE,
    rp_command_render, N_ ("Make a video of a run"),
    N_ (
      "The preview is drawn without the game, and so without its filters and decorations. The sources game and camera have them.") },
  { "queue list", NULL, 0, 0, 0, rp_command_queue_list, N_ ("List the jobs in the queue"), NULL },
  { "queue run", NULL, 0, 0, RP_OPTION_GAME | RP_OPTION_LAUNCH, rp_command_queue_run,
    N_ ("Do the jobs that are waiting"), NULL },
  { "queue cancel", N_ ("NUMBER…"), 1, ANY, 0, rp_command_queue_cancel, N_ ("Cancel waiting jobs"),
    NULL },
  { "queue retry", N_ ("NUMBER…"), 1, ANY, 0, rp_command_queue_retry,
    N_ ("Let failed or cancelled jobs wait again"), NULL },
  { "queue clear", NULL, 0, 0, 0, rp_command_queue_clear, N_ ("Forget the jobs that are over"),
    NULL },
  { "game doctor", NULL, 0, 0, RP_OPTION_GAME, rp_command_game_doctor,
    N_ ("Check the game’s files for what the hook needs"), NULL },
  { "game install", NULL, 0, 0, RP_OPTION_GAME, rp_command_game_install,
    N_ ("Put the hook into the game’s folder"), NULL },
  { "game uninstall", NULL, 0, 0, RP_OPTION_GAME, rp_command_game_uninstall,
    N_ ("Take the hook out of the game’s folder"), NULL },
  { "game play", N_ ("RUN"), 1, 1,
    RP_OPTION_GAME | RP_OPTION_LAUNCH | RP_OPTION_PLAY | RP_OPTION_CHART | RP_OPTION_REMOVE,
    rp_command_game_play, N_ ("Play a run in the game"), NULL },
  { "game record", NULL, 0, 0, RP_OPTION_GAME | RP_OPTION_LAUNCH | RP_OPTION_ONCE,
    rp_command_game_record, N_ ("Save runs as they are played, until the game closes"), NULL },
  { "game self-test", NULL, 0, 0, RP_OPTION_GAME | RP_OPTION_LAUNCH, rp_command_game_self_test,
    N_ ("Try the hook in the game, and write a report"), NULL },
  { "trace capture", N_ ("--raw-path RAW -o DIR -- COMMAND…"), 1, G_MAXUINT,
    RP_OPTION_FOLDER | RP_OPTION_RAW | RP_OPTION_RAW_PATH | REPORT, rp_command_trace_capture,
    N_ ("Run a capturing program until Ctrl+C, and finalize its raw file"), NULL },
  { "trace finalize", N_ ("RAW -o DIR"), 1, 1, RP_OPTION_FOLDER | RP_OPTION_RAW | REPORT,
    rp_command_trace_finalize, N_ ("Check a raw capture, and publish a bundle for each run"),
    NULL },
  { "trace record", N_ ("RUN -o OUT"), 1, 1,
    RP_OPTION_TRACE | RP_OPTION_CHART | RP_OPTION_OVERWRITE, rp_command_trace_record,
    N_ ("Write the trace that a faithful playback would give"), NULL },
  { "trace health", N_ ("TRACE"), 1, 1, RP_OPTION_WINDOW | REPORT, rp_command_trace_health,
    N_ ("Check all of a trace and its bundle"), NULL },
  { "trace diff", N_ ("EXPECTED ACTUAL"), 2, 2, RP_OPTION_WINDOW | REPORT, rp_command_trace_diff,
    N_ ("Find where each channel first diverges"), NULL },
  { "trace bisect", N_ ("EXPECTED ACTUAL"), 2, 2, RP_OPTION_WINDOW | RP_OPTION_BISECT | REPORT,
    rp_command_trace_bisect, N_ ("Find the first bad tick, and a window around it"), NULL },
  { "trace focus", N_ ("EXPECTED ACTUAL --tick N"), 2, 2, RP_OPTION_TICK | REPORT,
    rp_command_trace_focus, N_ ("Compare every channel at one tick"), NULL },
  { "trace tick", N_ ("TRACE N"), 1, 2, RP_OPTION_TICK | REPORT, rp_command_trace_tick,
    N_ ("Show one tick"), NULL },
  { "trace entity", N_ ("TRACE UID"), 2, 2, RP_OPTION_TICKS | REPORT, rp_command_trace_entity,
    N_ ("Follow one entity"), NULL },
  { "trace query", N_ ("TRACE QUERY"), 2, 2, RP_OPTION_LIMIT | REPORT, rp_command_trace_query,
    N_ ("List the ticks or entities that match"),
    N_ (
      "For example: ticks where checkpoint.kills > prev(checkpoint.kills) and not dt_ms_i32 == 16") },
  { "trace verify", NULL, 0, 0, REPORT, rp_command_trace_verify,
    N_ ("Show the versions and channels of the formats, and check them"), NULL },
  { "trace import", N_ ("DIR -o DIR"), 1, 1, RP_OPTION_FOLDER | RP_OPTION_OVERWRITE,
    rp_command_trace_import, N_ ("Copy Crimsonland’s bundles as fixtures, with a manifest"), NULL },
  { "trace list", N_ ("[--] [QUERY]"), 0, ANY, 0, rp_command_trace_list,
    N_ ("List the library’s traces"), NULL },
  { "demo list", N_ ("[--] [QUERY]"), 0, ANY, RP_OPTION_SORT, rp_command_demo_list,
    N_ ("Make the demo library if need be, and list it"), NULL },
  { "demo remove", NULL, 0, 0, 0, rp_command_demo_remove, N_ ("Delete the demo library"), NULL },
};

static gboolean
is_in_group (const Command *command, const char *word)
{
  return word != NULL && g_str_has_prefix (command->name, word)
         && command->name[strlen (word)] == ' ';
}

/* Moves `argv` on to the command's last word. */
static const Command *
find_command (char ***argv)
{
  char **words = *argv + 1;

  for (guint i = 0; i < G_N_ELEMENTS (commands) && words[0] != NULL; i++)
    {
      const Command *command = &commands[i];

      if (g_str_equal (command->name, words[0])
          || (is_in_group (command, words[0])
              && g_strcmp0 (strchr (command->name, ' ') + 1, words[1]) == 0))
        {
          *argv = is_in_group (command, words[0]) ? words + 1 : words;
          return command;
        }
    }

  return NULL;
}

/* Lists the commands of `group`, or all of them. */
static void
print_commands (const char *group)
{
  g_autoptr (RpTable) table = rp_table_new ("ll");

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (group == NULL || is_in_group (&commands[i], group))
      {
        rp_table_take (
          table, g_strdup_printf ("  %s %s", commands[i].name,
                                  commands[i].arguments != NULL ? _ (commands[i].arguments) : ""));
        rp_table_add (table, _ (commands[i].summary));
      }

  printf ("%s\n\n", _ ("Usage: reprise-cli COMMAND [OPTION…]"));
  rp_table_print (table);
  printf ("\n%s\n", _ ("RUN is the path of a replay. Every command takes --json and --help."));
}

static RpExit
run_without_command (char **words)
{
  const char *group = NULL;
  const char *word;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (is_in_group (&commands[i], words[0]))
      group = words[0];

  word = group != NULL ? words[1] : words[0];

  if (g_strcmp0 (word, "--version") == 0)
    puts (PROGRAM " " PACKAGE_VERSION);
  else if (word != NULL
           && g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word))
    print_commands (group);
  else
    {
      if (word != NULL)
        rp_print_message (_ ("Unknown command “%s”."), word);
      rp_print_message (_ ("Run “%s %s%s--help” for the commands."), PROGRAM,
                        group != NULL ? group : "", group != NULL ? " " : "");
      return RP_EXIT_USAGE;
    }

  return RP_EXIT_DONE;
}

static gboolean
parse_options (const Command *command, char **argv, RpInvocation *invocation, GError **error)
{
  g_autoptr (GOptionContext) context =
    rp_invocation_make_context (invocation, command->options, command->arguments);
  g_auto (GStrv) copy = g_strdupv (argv);
  guint n_arguments;

  g_option_context_set_summary (context, command->summary);
  g_option_context_set_description (context, command->details);

  if (!g_option_context_parse_strv (context, &copy, error))
    return FALSE;

  if (invocation->arguments == NULL)
    invocation->arguments = g_new0 (char *, 1);

  n_arguments = g_strv_length (invocation->arguments);
  if (n_arguments < command->min_arguments || n_arguments > command->max_arguments)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Usage: %s %s"), g_get_prgname (),
                 command->arguments != NULL ? _ (command->arguments) : "");
  else if (invocation->json && invocation->csv)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("Choose either --json or --csv"));
  else
    return TRUE;

  return FALSE;
}

static RpExit
conclude (RpExit status, const GError *error)
{
  if (error != NULL)
    {
      gboolean is_usage = error->domain == G_OPTION_ERROR
                          || g_error_matches (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_QUERY);

      rp_print_message ("%s", error->message);
      if (is_usage)
        rp_print_message (_ ("Run “%s --help” for more."), g_get_prgname ());

      return is_usage ? RP_EXIT_USAGE : RP_EXIT_FAILED;
    }

  if (fflush (stdout) != 0 || ferror (stdout))
    {
      rp_print_message (_ ("The output could not be written: %s"), g_strerror (errno));
      return RP_EXIT_FAILED;
    }

  return status;
}

RpExit
rp_cli_main (char **argv)
{
  char **whole = argv;
  const Command *command = find_command (&argv);
  g_autofree char *name = NULL;
  g_autoptr (GError) error = NULL;
  RpInvocation invocation;
  RpExit status = RP_EXIT_USAGE;

  if (command == NULL)
    return run_without_command (argv + 1);

  name = g_strconcat (PROGRAM " ", command->name, NULL);
  g_set_prgname (name);
  rp_invocation_init (&invocation);
  invocation.argv = whole;

  if (parse_options (command, argv, &invocation, &error))
    {
      /* What a program reads is the same on every desktop, down to its sentences. */
      if (invocation.json || invocation.csv || invocation.json_out != NULL)
        rp_language_switch_off ();
      status = command->run (&invocation, &error);
    }

  rp_invocation_clear (&invocation);
  return conclude (status, error);
}

RpExit
rp_cli_stand_in_for_window (const char *const *paths)
{
  const RpInvocation with_paths = { .arguments = (GStrv) paths };
  const RpInvocation plain = { .arguments = (char *[]){ NULL } };
  g_autoptr (GError) error = NULL;

  rp_print_message (_ (
    "There is no display to open a window on, so here is the library as a list. See “reprise-cli --help” for more."));

  if (paths[0] == NULL && rp_demo_choose_library () == RP_LIBRARY_DEMO)
    rp_command_demo_list (&plain, &error);
  else
    {
      /* Bad files are reported on the way and stop nothing, as in the window. */
      rp_command_index (&with_paths, &error);
      if (error == NULL)
        rp_command_list (&plain, &error);
    }

  return conclude (RP_EXIT_DONE, error);
}
