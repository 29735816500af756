#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/media/rp-game-session.h"
#include "cli/rp-output.h"
#include "game/link/rp-doctor.h"
#include "game/self-test/rp-self-test.h"
#include "trace/rp-trace-diff.h"

static struct
{
  RpGameSessionOptions session;
  char *chart;
  int from_floor;
  gboolean editor;
  gboolean verify;
  gboolean once;
} options;

static const GOptionEntry folder_entries[] = {
  RP_GAME_OPTION (&options.session),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry play_entries[] = {
  RP_CHART_OPTION (&options.chart),
  RP_REMOVE_OPTION (&options.session),
  RP_GAME_OPTION (&options.session),
  RP_LAUNCH_OPTION (&options.session),
  { "from", 0, 0, G_OPTION_ARG_INT, &options.from_floor, N_ ("Start on this floor, counted from 0"),
    N_ ("FLOOR") },
  { "editor", 0, 0, G_OPTION_ARG_NONE, &options.editor, N_ ("Play in the game’s editor"), NULL },
  { "verify", 0, 0, G_OPTION_ARG_NONE, &options.verify,
    N_ ("Capture the playback, and compare it with the replay"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry record_entries[] = {
  RP_GAME_OPTION (&options.session),
  RP_LAUNCH_OPTION (&options.session),
  { "once", 0, 0, G_OPTION_ARG_NONE, &options.once, N_ ("Only collect the runs that are waiting"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry self_test_entries[] = {
  RP_GAME_OPTION (&options.session),
  RP_LAUNCH_OPTION (&options.session),
  G_OPTION_ENTRY_NULL,
};

static RpGame *
open_game (GError **error)
{
  g_autoptr (RpGameSettings) settings = rp_game_settings_load (error);

  return settings != NULL ? rp_game_new (settings, options.session.game) : NULL;
}

static RpExit
command_game_doctor (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpGame) game = open_game (error);
  g_autofree char *folder = game != NULL ? rp_game_find_folder (game, error) : NULL;
  g_autoptr (json_object) report = folder != NULL ? rp_doctor_examine (folder, error) : NULL;
  g_autofree char *text = report != NULL ? rp_doctor_format (report) : NULL;

  if (report == NULL)
    return RP_EXIT_FAILED;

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
  g_autoptr (RpGame) game = open_game (error);
  g_autofree char *folder =
    game != NULL && rp_game_install (game, error) ? rp_game_find_folder (game, error) : NULL;
  g_autofree char *option = folder != NULL ? rp_game_folder_dup_launch_option (folder) : NULL;
  g_autoptr (json_object) result = json_object_new_object ();

  if (folder == NULL)
    return RP_EXIT_FAILED;

  if (options.session.game != NULL)
    {
      g_object_set (rp_game_get_settings (game), "folder", folder, NULL);
      if (!rp_game_settings_save (rp_game_get_settings (game), error))
        return RP_EXIT_FAILED;
    }

  rp_json_set_string (result, "folder", folder);
  rp_json_set_string (result, "launch_option", option);
  rp_print_message ("%s", _ ("The hook is installed. In Steam, set the game’s launch options to:"));
  if (invocation->json)
    rp_print_json (result);
  else
    rp_print_line ("%s", option);

  return RP_EXIT_DONE;
}

static RpExit
command_game_uninstall (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameSession) self = { 0 };
  g_autoptr (GError) failure = NULL;

  /* Runs that are waiting are collected first. */
  if (rp_game_session_open (&self, &options.session, invocation->json, &failure)
      && rp_game_connect (self.game, &failure))
    rp_game_session_settle (&self, &failure);

  if (failure != NULL && !g_error_matches (failure, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return RP_EXIT_FAILED;
    }

  if (!rp_game_uninstall (self.game, error))
    return RP_EXIT_FAILED;

  rp_print_message (
    "%s",
    _ (
      "The hook is gone. Take it out of the game’s launch options in Steam, or the game will not start."));
  if (invocation->json)
    rp_print_json_count ("collected", json_object_array_length (self.saved));

  return RP_EXIT_DONE;
}

static void
print_ending (const RpPlaybackResult *ending, gboolean json)
{
  g_autoptr (json_object) result = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("ll");
  json_object *counts = json_object_new_object ();

  rp_json_set_int (result, "hits", ending->n_hits);
  rp_json_set_int (result, "overridden", ending->n_overridden);
  rp_json_set_int (result, "end_floor", ending->totals.floor);
  json_object_object_add (result, "counts", counts);
  rp_table_take_field (table, _ ("Hits played"), g_strdup_printf ("%u", ending->n_hits));
  rp_table_take_field (table, _ ("Judged otherwise by the game"),
                       g_strdup_printf ("%u", ending->n_overridden));

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    if (ending->totals.counts[i] != 0)
      {
        rp_json_set_int (counts, rp_judgement_get_name (i), ending->totals.counts[i]);
        rp_table_take_field (table, rp_judgement_get_label (i),
                             g_strdup_printf ("%d", ending->totals.counts[i]));
      }

  if (json)
    rp_print_json (result);
  else
    rp_table_print (table);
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

static RpExit
command_game_play (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened = NULL;
  g_auto (RpGameSession) self = { 0 };
  RpGamePlayback *playback;
  const RpPlaybackResult *ending;

  if (options.verify && options.from_floor != 0)
    return rp_cli_refuse_usage (error,
                                _ ("A verification plays all of the run, so it takes no --from"));

  opened = rp_cli_open_run (invocation->arguments[0], options.chart, error);
  if (opened == NULL || !rp_game_session_open (&self, &options.session, invocation->json, error)
      || !rp_game_play (self.game, opened,
                        (RpPlayOptions){ .from_floor = options.from_floor,
                                         .in_editor = options.editor,
                                         .verify = options.verify },
                        error))
    return RP_EXIT_FAILED;

  playback = rp_game_get_playback (self.game);
  while (rp_game_playback_get_state (playback) == RP_PLAYBACK_PREPARING)
    g_main_context_iteration (NULL, TRUE);

  if (rp_game_playback_get_state (playback) != RP_PLAYBACK_ENDED)
    rp_game_session_follow (&self);

  while (rp_game_playback_get_state (playback) != RP_PLAYBACK_ENDED
         && !rp_interrupt_has_come (&self.interrupt))
    g_main_context_iteration (NULL, TRUE);

  rp_game_playback_stop (playback);
  if (!rp_game_session_settle (&self, error))
    return RP_EXIT_FAILED;
  if (rp_game_playback_get_verification (playback) != NULL)
    return print_verification (rp_game_playback_get_verification (playback), invocation->json);

  ending = rp_game_playback_get_result (playback, error);

  if (ending == NULL)
    return RP_EXIT_FAILED;

  print_ending (ending, invocation->json);
  return RP_EXIT_DONE;
}

static RpExit
command_game_record (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameSession) self = { 0 };

  if (!rp_game_session_open (&self, &options.session, invocation->json, error)
      || !rp_game_connect (self.game, error))
    return RP_EXIT_FAILED;

  if (!options.once)
    rp_game_session_follow (&self);
  if (!options.once && options.session.launch && !rp_ask_steam_for_game (error))
    return RP_EXIT_FAILED;

  if (!options.once && !rp_game_settings_get (rp_game_get_settings (self.game))->record)
    {
      g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED,
                           _ ("Recording is switched off in the preferences"));
      return RP_EXIT_FAILED;
    }

  while (!options.once && !rp_interrupt_has_come (&self.interrupt)
         && (!self.has_seen_game || rp_game_link_get_status (rp_game_get_link (self.game)) != NULL))
    g_main_context_iteration (NULL, TRUE);

  if (!rp_game_session_settle (&self, error))
    return RP_EXIT_FAILED;

  if (invocation->json)
    rp_print_json (self.saved);

  return self.n_problems > 0 ? RP_EXIT_FAILED : RP_EXIT_DONE;
}

static void
keep_result (GObject *object, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static RpExit
command_game_self_test (const RpInvocation *invocation, GError **error)
{
  g_auto (RpGameSession) self = { 0 };
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (json_object) outcome = NULL;
  g_autofree char *summary = NULL;

  if (!rp_game_session_open (&self, &options.session, invocation->json, error))
    return RP_EXIT_FAILED;

  rp_self_test_run (self.game, self.interrupt.cancellable, keep_result, &result);
  rp_game_session_follow (&self);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  outcome = rp_self_test_finish (result, error);
  if (outcome == NULL || !rp_game_session_settle (&self, error))
    return RP_EXIT_FAILED;

  summary = rp_self_test_summarize (outcome);
  rp_print_message ("%s", summary);
  if (invocation->json)
    rp_print_json (outcome);
  else
    rp_print_line ("%s", rp_json_get_text (outcome, "report"));

  return rp_json_get_boolean (outcome, "passed") ? RP_EXIT_DONE : RP_EXIT_FAILED;
}

const RpCommand rp_game_commands[] = {
  { "game doctor", command_game_doctor, folder_entries, NULL },
  { "game install", command_game_install, folder_entries, NULL },
  { "game uninstall", command_game_uninstall, folder_entries, NULL },
  { "game play", command_game_play, play_entries, NULL },
  { "game record", command_game_record, record_entries, NULL },
  { "game self-test", command_game_self_test, self_test_entries, NULL },
  { NULL },
};
