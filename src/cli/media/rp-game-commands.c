#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/game/rp-game-setup.h"
#include "app/work/rp-work.h"
#include "cli/media/rp-game-console.h"
#include "cli/rp-output.h"
#include "cli/rp-practice-options.h"
#include "game/link/rp-doctor.h"
#include "game/self-test/rp-self-test.h"
#include "platform/rp-process.h"
#include "trace/rp-trace-diff.h"

static struct
{
  RpGameConsoleOptions console;
  RpPracticeOptions practice;
  char *chart;
  int from_floor;
  gboolean editor;
  gboolean verify;
  gboolean once;
} options;

static const GOptionEntry folder_entries[] = {
  RP_GAME_OPTION (&options.console),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry play_entries[] = {
  RP_CHART_OPTION (&options.chart),
  RP_REMOVE_OPTION (&options.console),
  RP_GAME_OPTION (&options.console),
  RP_LAUNCH_OPTION (&options.console),
  { "from", 0, 0, G_OPTION_ARG_INT, &options.from_floor, N_ ("Start on this floor, counted from 0"),
    N_ ("FLOOR") },
  { "editor", 0, 0, G_OPTION_ARG_NONE, &options.editor, N_ ("Play in the game’s editor"), NULL },
  { "verify", 0, 0, G_OPTION_ARG_NONE, &options.verify,
    N_ ("Capture the playback, and compare it with the replay"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry practise_entries[] = {
  RP_PASSAGE_OPTION (&options.practice), RP_PRACTICE_SPEED_OPTION (&options.practice),
  RP_REMOVE_OPTION (&options.console),   RP_GAME_OPTION (&options.console),
  RP_LAUNCH_OPTION (&options.console),   G_OPTION_ENTRY_NULL,
};

static const GOptionEntry record_entries[] = {
  RP_GAME_OPTION (&options.console),
  RP_LAUNCH_OPTION (&options.console),
  { "once", 0, 0, G_OPTION_ARG_NONE, &options.once, N_ ("Only collect the runs that are waiting"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry self_test_entries[] = {
  RP_GAME_OPTION (&options.console),
  RP_LAUNCH_OPTION (&options.console),
  G_OPTION_ENTRY_NULL,
};

static RpExit
command_game_doctor (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpGameSession) session = rp_game_session_new (options.console.game, NULL);
  g_autofree char *folder = rp_game_find_folder (rp_game_session_get_game (session), error);
  g_autoptr (json_object) report = folder != NULL ? rp_doctor_examine (folder, error) : NULL;
  g_autofree char *text = NULL;

  if (report == NULL)
    return RP_EXIT_FAILED;

  text = rp_doctor_format (report);
  if (invocation->json)
    rp_print_json (report);
  else
    rp_print_lines (text, rp_print_line);

  return RP_EXIT_DONE;
}

/* A folder that was named is remembered, so that the window and later commands use it too. */
static RpExit
command_game_install (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpGameSession) session = rp_game_session_new (options.console.game, NULL);
  RpGame *game = rp_game_session_get_game (session);
  g_autofree char *folder =
    rp_game_install (game, error) ? rp_game_find_folder (game, error) : NULL;
  g_autofree char *option = folder != NULL ? rp_game_folder_dup_launch_option (folder) : NULL;
  g_autoptr (json_object) result = json_object_new_object ();

  if (folder == NULL
      || (options.console.game != NULL && !rp_game_choose_folder (game, folder, error)))
    return RP_EXIT_FAILED;

  rp_json_set_string (result, "folder", folder);
  rp_json_set_string (result, "launch_option", option);
  if (option != NULL)
    rp_print_message ("%s",
                      _ ("The hook is installed. In Steam, set the game’s launch options to:"));
  rp_print_result (invocation->json, result, "%s", option != NULL ? option : _ ("Installed"));

  return RP_EXIT_DONE;
}

static RpExit
command_game_uninstall (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameConsole) console = { 0 };
  g_autoptr (GAsyncResult) result = NULL;

  rp_game_console_open (&console, &options.console, invocation->json);
  rp_game_uninstall_async (console.game, rp_work_store_result, &result);
  if (!rp_game_uninstall_finish (rp_work_wait (&result), error)
      || !rp_game_session_settle (console.session, error))
    return RP_EXIT_FAILED;

  if (!rp_process_is_on_windows)
    rp_print_message (
      "%s",
      _ (
        "The hook is gone. Take it out of the game’s launch options in Steam, or the game will not start."));
  if (invocation->json)
    rp_print_json_count ("collected", rp_game_session_get_saved (console.session)->len);

  return RP_EXIT_DONE;
}

static void
print_result (const RpPlaybackResult *played, gboolean json)
{
  g_autoptr (json_object) result = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("ll");
  json_object *counts = json_object_new_object ();

  rp_json_set_int (result, "hits", played->n_hits);
  rp_json_set_int (result, "overridden", played->n_overridden);
  rp_json_set_int (result, "end_floor", played->totals.floor);
  json_object_object_add (result, "counts", counts);
  rp_table_take_field (table, _ ("Hits played"), g_strdup_printf ("%u", played->n_hits));
  rp_table_take_field (table, _ ("Judged otherwise by the game"),
                       g_strdup_printf ("%u", played->n_overridden));

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    if (played->totals.counts[i] != 0)
      {
        rp_json_set_int (counts, rp_judgement_get_name (i), played->totals.counts[i]);
        rp_table_take_field (table, rp_judgement_get_label (i),
                             g_strdup_printf ("%d", played->totals.counts[i]));
      }

  rp_print_table_result (json, result, table);
}

static RpExit
print_verification (const RpVerification *verification, gboolean json)
{
  g_autoptr (json_object) result = json_object_new_object ();
  g_autofree char *text = rp_trace_describe_diff (verification->report);

  rp_json_set_boolean (result, "verified", rp_verification_has_passed (verification));
  rp_json_set_string (result, "problem", verification->problem);
  rp_json_set_string (result, "expected", verification->expected_path);
  rp_json_set_string (result, "actual", verification->actual_path);
  json_object_object_add (result, "diff", json_object_get (verification->report));

  if (verification->problem != NULL)
    rp_print_message ("%s", verification->problem);
  if (json)
    rp_print_json (result);
  else
    {
      rp_print_lines (text, rp_print_line);
      rp_print_line ("%s", verification->expected_path);
      rp_print_line ("%s", verification->actual_path);
    }

  return rp_verification_has_passed (verification) ? RP_EXIT_DONE : RP_EXIT_FAILED;
}

/* Or until the command is interrupted. */
static RpGamePlayback *
follow_to_end (RpGameConsole *console)
{
  RpGamePlayback *playback = rp_game_get_playback (console->game);

  while (rp_game_playback_get_state (playback) == RP_PLAYBACK_PREPARING)
    g_main_context_iteration (NULL, TRUE);

  if (rp_game_playback_get_state (playback) != RP_PLAYBACK_ENDED)
    rp_game_console_follow (console);

  while (rp_game_playback_get_state (playback) != RP_PLAYBACK_ENDED
         && !rp_interrupt_has_come (&console->interrupt))
    g_main_context_iteration (NULL, TRUE);

  rp_game_playback_stop (playback);
  return playback;
}

static RpExit
command_game_play (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened = NULL;
  g_auto (RpGameConsole) console = { 0 };
  RpGamePlayback *playback;
  const RpPlaybackResult *played;

  if (options.verify && options.from_floor != 0)
    return rp_cli_refuse_usage (error,
                                _ ("A verification plays all of the run, so it takes no --from"));

  opened = rp_cli_open_run (invocation->arguments[0], options.chart, error);
  if (opened == NULL)
    return RP_EXIT_FAILED;

  rp_game_console_open (&console, &options.console, invocation->json);
  if (!rp_game_play (console.game, opened,
                     (RpPlayOptions){ .from_floor = options.from_floor,
                                      .in_editor = options.editor,
                                      .verify = options.verify },
                     error))
    return RP_EXIT_FAILED;

  playback = follow_to_end (&console);
  if (!rp_game_session_settle (console.session, error))
    return RP_EXIT_FAILED;
  if (rp_game_playback_get_verification (playback) != NULL)
    return print_verification (rp_game_playback_get_verification (playback), invocation->json);

  played = rp_game_playback_get_result (playback, error);
  if (played == NULL)
    return RP_EXIT_FAILED;

  print_result (played, invocation->json);
  return RP_EXIT_DONE;
}

static json_object *
list_saved (const RpGameConsole *console)
{
  const GPtrArray *saved = rp_game_session_get_saved (console->session);
  json_object *paths = json_object_new_array ();

  for (guint i = 0; i < saved->len; i++)
    json_object_array_add (paths, rp_json_string (saved->pdata[i]));

  return paths;
}

static void
announce_practice (RpGame *game)
{
  RpGamePlayback *playback = rp_game_get_playback (game);

  if (playback != NULL && rp_game_playback_get_state (playback) == RP_PLAYBACK_PLAYING)
    rp_print_message ("%s", _ ("The passage is open. Leave the level, or press Ctrl+C, to stop."));
}

static RpExit
command_game_practise (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpPractice) practice =
    rp_practice_options_read (&options.practice, invocation->arguments[0], error);
  g_auto (RpGameConsole) console = { 0 };
  g_autoptr (json_object) paths = NULL;
  g_autoptr (GError) ending = NULL;
  RpGamePlayback *playback;

  if (practice == NULL)
    return RP_EXIT_FAILED;

  rp_game_console_open (&console, &options.console, invocation->json);
  g_signal_connect (console.game, "notify::playback-state", G_CALLBACK (announce_practice), NULL);
  if (!rp_game_practise (console.game, practice, error))
    return RP_EXIT_FAILED;

  /* The last attempt's recording comes as the level goes. */
  playback = follow_to_end (&console);
  while (rp_game_playback_is_loaded (playback) && !rp_interrupt_has_come (&console.interrupt))
    g_main_context_iteration (NULL, TRUE);
  if (!rp_game_session_settle (console.session, error))
    return RP_EXIT_FAILED;

  rp_game_playback_get_result (playback, &ending);
  if (!rp_error_is_cancelled (ending))
    {
      g_propagate_error (error, g_steal_pointer (&ending));
      return RP_EXIT_FAILED;
    }

  paths = list_saved (&console);
  if (invocation->json)
    rp_print_json (paths);

  return console.n_problems > 0 ? RP_EXIT_FAILED : RP_EXIT_DONE;
}

/* Until the game has come and gone, or the command is interrupted. */
static gboolean
record_while_game_runs (RpGameConsole *console, GError **error)
{
  if (!rp_game_get_options (console->game)->record)
    return rp_game_refuse (error, _ ("Recording is switched off in the preferences"));

  rp_game_console_follow (console);
  if (console->launch)
    rp_game_session_launch (console->session);

  while (!rp_interrupt_has_come (&console->interrupt) && rp_game_get_status (console->game) == NULL)
    g_main_context_iteration (NULL, TRUE);
  while (!rp_interrupt_has_come (&console->interrupt) && rp_game_get_status (console->game) != NULL)
    g_main_context_iteration (NULL, TRUE);
  return TRUE;
}

static RpExit
command_game_record (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameConsole) console = { 0 };
  g_autoptr (json_object) paths = NULL;

  rp_game_console_open (&console, &options.console, invocation->json);
  if (!rp_game_connect (console.game, error)
      || (!options.once && !record_while_game_runs (&console, error))
      || !rp_game_session_settle (console.session, error))
    return RP_EXIT_FAILED;

  paths = list_saved (&console);
  if (invocation->json)
    rp_print_json (paths);

  return console.n_problems > 0 ? RP_EXIT_FAILED : RP_EXIT_DONE;
}

static RpExit
command_game_self_test (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameConsole) console = { 0 };
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (json_object) outcome = NULL;
  g_autofree char *summary = NULL;

  rp_game_console_open (&console, &options.console, invocation->json);
  rp_self_test_run (console.game, console.interrupt.cancellable, rp_work_store_result, &result);
  rp_game_console_follow (&console);
  outcome = rp_self_test_finish (rp_work_wait (&result), error);
  if (outcome == NULL || !rp_game_session_settle (console.session, error))
    return RP_EXIT_FAILED;

  summary = rp_self_test_summarize (outcome);
  rp_print_message ("%s", summary);
  rp_print_result (invocation->json, outcome, "%s", rp_json_get_text (outcome, "report"));

  return rp_json_get_boolean (outcome, "passed") ? RP_EXIT_DONE : RP_EXIT_FAILED;
}

const RpCommand rp_game_commands[] = {
  { "game doctor", command_game_doctor, folder_entries, NULL },
  { "game install", command_game_install, folder_entries, NULL },
  { "game uninstall", command_game_uninstall, folder_entries, NULL },
  { "game play", command_game_play, play_entries, NULL },
  { "game practise", command_game_practise, practise_entries, NULL },
  { "game record", command_game_record, record_entries, NULL },
  { "game self-test", command_game_self_test, self_test_entries, NULL },
  { 0 },
};
