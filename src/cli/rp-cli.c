#include "config.h"

#include "cli/rp-cli.h"

#include <errno.h>
#include <glib/gi18n.h>

#include <stdio.h>

#include "app/library/rp-demo.h"
#include "app/settings/rp-language.h"
#include "cli/rp-output.h"
#include "platform/rp-process.h"
#include "util/rp-error.h"

#define PROGRAM "reprise-cli"
#define ANY G_MAXUINT

typedef struct
{
  const char *name; /* one word or two */
  const char *arguments;
  guint min_arguments;
  guint max_arguments;
  const char *summary;
  const char *details;
} Synopsis;

static const Synopsis synopses[] = {
  { "info", N_ ("RUN"), 1, 1, N_ ("Show a replay’s score and timing"), NULL },
  { "hits", N_ ("RUN"), 1, 1, N_ ("List every hit of a replay"),
    N_ ("A hit’s floor is the one being left, counted from 0. Positive errors are late.") },
  { "compare", N_ ("RUN [RUN]"), 1, 2, N_ ("Compare two runs, or one with the personal best"),
    NULL },
  { "insight", N_ ("CHART|OFFICIAL-ID"), 1, 1,
    N_ ("Show what all attempts at a chart say together"),
    N_ ("A run stands for its chart, speed and mode.") },
  { "tuf", N_ ("RUN --base N"), 1, 1, N_ ("Show a clear’s counts and score for the TUF ranking"),
    NULL },
  { "edit", N_ ("RUN -o OUT"), 1, 1,
    N_ ("Write a trimmed, retitled or anonymised copy of a replay"),
    N_ ("Edits are made in the order given. The copy is marked as edited.") },
  { "share", N_ ("RUN -o OUT.zip"), 1, 1,
    N_ ("Write one file with an anonymised run, to send to someone"),
    N_ (
      "It holds the chart’s floors, so the receiver sees the same timing. The file works wherever a RUN does.") },
  { "chart list", N_ ("[--] [QUERY]"), 0, ANY,
    N_ ("List the library’s charts, with or without runs"),
    N_ ("A search has any part of a title, artist or charter, or a term such as charter:NAME.") },
  { "chart info", N_ ("CHART"), 1, 1, N_ ("Show a chart’s title, length and hashes"), NULL },
  { "chart floors", N_ ("CHART"), 1, 1, N_ ("List every floor’s time and position"), NULL },
  { "chart strip", N_ ("CHART -o OUT --remove LIST"), 1, 1,
    N_ ("Write a chart without some of its effects"),
    N_ ("With CHART alone, it lists the switches and what each would remove.") },
  { "chart practice", N_ ("CHART --floors A..B -o OUT"), 1, 1,
    N_ ("Write a chart of one passage, with a lead-in"), NULL },
  { "chart link", N_ ("CHART RUN"), 2, 2,
    N_ ("Use this chart for the run and for all its other runs"), NULL },
  { "index", N_ ("[DIR…]"), 0, ANY,
    N_ ("Add folders of replays and charts to the library, or scan it again"), NULL },
  { "list", N_ ("[--] [QUERY]"), 0, ANY, N_ ("List the runs that match a search"),
    N_ ("A search has any part of a title or artist, and terms such as these:\n"
        "  tag:pb  xacc:>98  ur:<100  date:>2026-11  is:clear  is:best  judge:strict\n"
        "Put - before a term to negate it, and -- before a search that starts so.") },
  { "library restore", NULL, 0, 0,
    N_ ("Bring a damaged library back from its newest intact backup"),
    N_ ("The damaged file is kept. A library that is not damaged is left as it is.") },
  { "tag add", N_ ("TAG RUN…"), 2, ANY, N_ ("Tag runs"), NULL },
  { "tag remove", N_ ("TAG RUN…"), 2, ANY, N_ ("Take a tag off runs"), NULL },
  { "tag list", NULL, 0, 0, N_ ("List the tags in use"), NULL },
  { "tag export", N_ ("FILE"), 1, 1,
    N_ ("Save all tags, notes, favourites and bookmarks to a file"), NULL },
  { "tag import", N_ ("FILE"), 1, 1,
    N_ ("Add the tags, notes, favourites and bookmarks of an export"), NULL },
  { "convert", N_ ("--to FORMAT -o DIR PATH…"), 1, ANY,
    N_ ("Convert replays or videos, or folders of them"),
    N_ (
      "A replay’s payload and a video’s streams are copied where they can be. Sources are kept.") },
  { "render", N_ ("RUN|CHART -o OUT"), 1, 1,
    N_ ("Make a video of a run, or of a chart in autoplay"), NULL },
  { "frame", N_ ("RUN|CHART --floor N -o OUT"), 1, 1,
    N_ ("Save the picture at the landing on a floor"), NULL },
  { "video cut", N_ ("FILE --from TIME --to TIME -o OUT"), 1, 1,
    N_ ("Save a part of a video, exact to the frame"),
    N_ ("Frames are copied where they can be. Sources are kept.") },
  { "video join", N_ ("FILE… -o OUT"), 1, ANY, N_ ("Join videos, one after another"),
    N_ ("Frames are copied where they can be. Sources are kept.") },
  { "video overlay", N_ ("FILE RUN -o OUT"), 2, 2, N_ ("Put a run’s overlay on a recording of it"),
    N_ ("The run is found by its song or its hits. If no match is sure, nothing is written.") },
  { "queue list", NULL, 0, 0, N_ ("List the jobs in the queue"), NULL },
  { "queue run", NULL, 0, 0, N_ ("Do the jobs that are waiting"), NULL },
  { "queue cancel", N_ ("NUMBER…"), 1, ANY, N_ ("Cancel waiting jobs"), NULL },
  { "queue retry", N_ ("NUMBER…"), 1, ANY, N_ ("Let failed or cancelled jobs wait again"), NULL },
  { "queue clear", NULL, 0, 0, N_ ("Forget the jobs that are over"), NULL },
  { "game doctor", NULL, 0, 0, N_ ("Check the game’s files for what the hook needs"), NULL },
  { "game install", NULL, 0, 0, N_ ("Put the hook into the game’s folder"), NULL },
  { "game uninstall", NULL, 0, 0, N_ ("Take the hook out of the game’s folder"), NULL },
  { "game play", N_ ("RUN"), 1, 1, N_ ("Play a run in the game"), NULL },
  { "game practise", N_ ("CHART|OFFICIAL-ID --floors A..B"), 1, 1,
    N_ ("Open a passage in the game, for you to play"), N_ ("A run stands for its level.") },
  { "game record", NULL, 0, 0, N_ ("Save runs as they are played, until the game closes"), NULL },
  { "game self-test", NULL, 0, 0, N_ ("Try the hook in the game, and write a report"), NULL },
  { "trace capture", N_ ("--raw-path RAW -o DIR -- COMMAND…"), 1, ANY,
    N_ ("Run a capturing program until Ctrl+C, and finalize its raw file"), NULL },
  { "trace finalize", N_ ("RAW -o DIR"), 1, 1,
    N_ ("Check a raw capture, and publish a bundle for each run"), NULL },
  { "trace record", N_ ("RUN -o OUT"), 1, 1,
    N_ ("Write the trace that a faithful playback would give"), NULL },
  { "trace health", N_ ("TRACE"), 1, 1, N_ ("Check all of a trace and its bundle"), NULL },
  { "trace diff", N_ ("EXPECTED ACTUAL"), 2, 2, N_ ("Find where each channel first diverges"),
    NULL },
  { "trace bisect", N_ ("EXPECTED ACTUAL"), 2, 2,
    N_ ("Find the first bad tick, and a window around it"), NULL },
  { "trace focus", N_ ("EXPECTED ACTUAL --tick N"), 2, 2, N_ ("Compare every channel at one tick"),
    NULL },
  { "trace tick", N_ ("TRACE N"), 1, 2, N_ ("Show one tick"), NULL },
  { "trace entity", N_ ("TRACE UID"), 2, 2, N_ ("Follow one entity"), NULL },
  { "trace query", N_ ("TRACE QUERY"), 2, 2, N_ ("List the ticks or entities that match"),
    N_ (
      "For example: ticks where checkpoint.kills > prev(checkpoint.kills) and not dt_ms_i32 == 16") },
  { "trace verify", NULL, 0, 0,
    N_ ("Show the versions and channels of the formats, and check them"), NULL },
  { "trace import", N_ ("DIR -o DIR"), 1, 1,
    N_ ("Copy Crimsonland’s bundles as fixtures, with a manifest"), NULL },
  { "trace list", N_ ("[--] [QUERY]"), 0, ANY, N_ ("List the library’s traces"), NULL },
  { "demo list", N_ ("[--] [QUERY]"), 0, ANY, N_ ("Make the demo library if need be, and list it"),
    NULL },
  { "demo remove", NULL, 0, 0, N_ ("Delete the demo library"), NULL },
};

static const RpCommand *const families[] = {
  rp_chart_commands,    rp_edit_commands,  rp_insight_commands, rp_library_commands,
  rp_practice_commands, rp_run_commands,   rp_share_commands,   rp_strip_commands,
  rp_tag_commands,      rp_trace_commands, rp_tuf_commands,     NULL,
};

static const RpCommand *
find_command (const RpCommand *const *among, const char *name)
{
  for (; *among != NULL; among++)
    for (const RpCommand *command = *among; command->name != NULL; command++)
      if (g_str_equal (command->name, name))
        return command;

  return NULL;
}

static gboolean
is_in_group (const Synopsis *synopsis, const char *word)
{
  return word != NULL && g_str_has_prefix (synopsis->name, word)
         && synopsis->name[strlen (word)] == ' ';
}

/* Moves `argv` on to the command's last word. */
static const Synopsis *
find_synopsis (char ***argv)
{
  char **words = *argv + 1;

  for (guint i = 0; i < G_N_ELEMENTS (synopses) && words[0] != NULL; i++)
    {
      const Synopsis *synopsis = &synopses[i];

      if (g_str_equal (synopsis->name, words[0])
          || (is_in_group (synopsis, words[0])
              && g_strcmp0 (strchr (synopsis->name, ' ') + 1, words[1]) == 0))
        {
          *argv = is_in_group (synopsis, words[0]) ? words + 1 : words;
          return synopsis;
        }
    }

  return NULL;
}

/* Lists the commands of `group`, or all of them. */
static void
print_commands (const char *group)
{
  g_autoptr (RpTable) table = rp_table_new ("ll");

  for (guint i = 0; i < G_N_ELEMENTS (synopses); i++)
    if (group == NULL || is_in_group (&synopses[i], group))
      {
        rp_table_take (
          table, g_strdup_printf ("  %s %s", synopses[i].name,
                                  synopses[i].arguments != NULL ? _ (synopses[i].arguments) : ""));
        rp_table_add (table, _ (synopses[i].summary));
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

  for (guint i = 0; i < G_N_ELEMENTS (synopses); i++)
    if (is_in_group (&synopses[i], words[0]))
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
parse_options (const Synopsis *synopsis, const RpCommand *command, char **argv,
               RpInvocation *invocation, GError **error)
{
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &invocation->json, N_ ("Print one JSON value"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->arguments, NULL,
      synopsis->arguments },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) copy = g_strdupv (argv);
  guint n_arguments;

  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, synopsis->summary);
  g_option_context_set_description (context, synopsis->details);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (command->entries != NULL)
    g_option_context_add_main_entries (context, command->entries, GETTEXT_PACKAGE);

  if (!g_option_context_parse_strv (context, &copy, error))
    return FALSE;

  if (invocation->arguments == NULL)
    invocation->arguments = g_new0 (char *, 1);

  n_arguments = g_strv_length (invocation->arguments);
  if (n_arguments < synopsis->min_arguments || n_arguments > synopsis->max_arguments)
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Usage: %s %s"),
                    g_get_prgname (), synopsis->arguments != NULL ? _ (synopsis->arguments) : "");

  return command->prepare == NULL || command->prepare (invocation, error);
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

/* Loading FFmpeg's libraries takes longer than most commands do. So reprise-cli does not link the
 * commands that need them, and lets reprise-media, which lies beside it, take its place. */
static RpExit
hand_over (char **argv)
{
  g_auto (GStrv) environment = rp_language_dup_environ_without_choice ();
  g_autoptr (GError) error = NULL;

  rp_process_hand_over ("reprise-media", argv, environment, &error);
  return conclude (RP_EXIT_FAILED, error);
}

RpExit
rp_cli_main (char **argv, const RpCommand *const *media_families)
{
  char **rest = argv;
  const Synopsis *synopsis = find_synopsis (&rest);
  const RpCommand *command;
  g_autofree char *name = NULL;
  g_autoptr (GError) error = NULL;
  RpInvocation invocation = { 0 };
  RpExit status = RP_EXIT_USAGE;

  if (synopsis == NULL)
    return run_without_command (argv + 1);

  command = find_command (families, synopsis->name);
  if (command == NULL && media_families == NULL)
    return hand_over (argv);
  if (command == NULL)
    command = find_command (media_families, synopsis->name);
  g_assert (command != NULL);

  invocation.name = command->name;
  name = g_strconcat (PROGRAM " ", command->name, NULL);
  g_set_prgname (name);

  if (parse_options (synopsis, command, rest, &invocation, &error))
    {
      /* What a program reads is the same on every desktop, down to its sentences. */
      if (invocation.json)
        rp_language_switch_off ();
      status = command->run (&invocation, &error);
    }

  g_strfreev (invocation.arguments);
  return conclude (status, error);
}

static gboolean
run_command (const char *name, const char *const *arguments, GError **error)
{
  find_command (families, name)->run (&(RpInvocation){ name, (GStrv) arguments, FALSE }, error);
  return *error == NULL;
}

RpExit
rp_cli_stand_in_for_window (const char *const *paths)
{
  const char *const nothing[] = { NULL };
  g_autoptr (GError) error = NULL;

  rp_print_message (_ (
    "There is no display to open a window on, so here is the library as a list. See “reprise-cli --help” for more."));

  /* Bad files are reported on the way and stop nothing, as in the window. */
  if (paths[0] == NULL && rp_demo_choose_library () == RP_LIBRARY_DEMO)
    run_command ("demo list", nothing, &error);
  else if (run_command ("index", paths, &error))
    run_command ("list", nothing, &error);

  return conclude (RP_EXIT_DONE, error);
}

RpExit
rp_cli_refuse_usage (GError **error, const char *complaint)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, complaint);
  return RP_EXIT_USAGE;
}

gboolean
rp_cli_names_folder (const char *output)
{
  return (*output != '\0' && G_IS_DIR_SEPARATOR (output[strlen (output) - 1]))
         || g_file_test (output, G_FILE_TEST_IS_DIR);
}
