#include "cli/media/rp-queue-commands.h"

#include <glib/gi18n.h>

#include "cli/media/rp-game-console.h"
#include "cli/rp-output.h"

static RpGameConsoleOptions options;

static const GOptionEntry run_entries[] = {
  RP_GAME_OPTION (&options),
  RP_LAUNCH_OPTION (&options),
  G_OPTION_ENTRY_NULL,
};

/* `number` counts from 1. */
static void
print_job (RpJob *job, guint number, gboolean json)
{
  g_autofree char *status = rp_job_dup_status (job);
  gboolean has_output = rp_job_get_state (job) != RP_JOB_SKIPPED;
  json_object *object;

  if (!json)
    {
      rp_print_line ("%u  %s  %s%s%s  %s", number, status, rp_job_get_input (job),
                     has_output ? " → " : "", has_output ? rp_job_get_output (job) : "",
                     rp_job_get_message (job));
      return;
    }

  object = json_object_new_object ();
  rp_json_set_int (object, "number", number);
  rp_json_set_string (object, "kind", rp_job_get_kind (job));
  rp_json_set_string (object, "input", rp_job_get_input (job));
  rp_json_set_string (object, "output", has_output ? rp_job_get_output (job) : NULL);
  rp_json_set_string (object, "state", rp_job_state_get_name (rp_job_get_state (job)));
  rp_json_set_string (object, "message", rp_job_get_message (job));
  rp_print_json_item (number - 1, object);
}

RpExit
rp_cli_save_and_print_queue (RpQueue *queue, gboolean json, GError **error)
{
  GListModel *jobs = rp_queue_get_jobs (queue);

  rp_print_note (rp_queue_get_notice (queue));
  if (!rp_queue_save (queue, error))
    return RP_EXIT_FAILED;

  for (guint i = 0; i < g_list_model_get_n_items (jobs); i++)
    {
      g_autoptr (RpJob) job = g_list_model_get_item (jobs, i);

      print_job (job, i + 1, json);
    }

  if (json)
    rp_print_json_end (g_list_model_get_n_items (jobs));
  return RP_EXIT_DONE;
}

/* Every command but "queue run": makes its change, if it has one, and lists the jobs. */
static RpExit
command_queue (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpQueue) queue = rp_queue_open (error);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new_with_free_func (g_object_unref);

  if (queue == NULL)
    return RP_EXIT_FAILED;

  for (char **word = invocation->arguments; *word != NULL; word++)
    {
      guint64 number;
      RpJob *job = g_ascii_string_to_unsigned (*word, 10, 1, G_MAXUINT, &number, NULL)
                     ? g_list_model_get_item (rp_queue_get_jobs (queue), number - 1)
                     : NULL;

      if (job == NULL)
        {
          rp_print_note (rp_queue_get_notice (queue));
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("The queue has no job “%s”"), *word);
          return RP_EXIT_USAGE;
        }

      g_ptr_array_add (chosen, job);
    }

  for (guint i = 0; i < chosen->len; i++)
    (g_str_equal (invocation->name, "queue cancel") ? rp_job_cancel
                                                    : rp_job_retry) (chosen->pdata[i]);
  if (g_str_equal (invocation->name, "queue clear"))
    rp_queue_clear_finished (queue);

  return rp_cli_save_and_print_queue (queue, invocation->json, error);
}

static void
on_job_status (RpJob *job, GParamSpec *spec, gboolean *has_failure)
{
  g_autofree char *status = rp_job_dup_status (job);

  *has_failure |= rp_job_get_state (job) == RP_JOB_FAILED;
  rp_print_progress (rp_job_get_fraction (job), status);
}

static RpExit
command_queue_run (const RpInvocation *invocation, GError **error)
{
  gboolean has_failure = FALSE;
  g_autoptr (RpQueue) queue = rp_queue_open (error);
  g_auto (RpGameConsole) session = { 0 };

  if (queue == NULL)
    return RP_EXIT_FAILED;

  for (guint i = 0; i < g_list_model_get_n_items (rp_queue_get_jobs (queue)); i++)
    {
      g_autoptr (RpJob) job = g_list_model_get_item (rp_queue_get_jobs (queue), i);

      g_signal_connect (job, "notify::status", G_CALLBACK (on_job_status), &has_failure);
    }

  rp_game_console_open (&session, &options, invocation->json);
  rp_game_console_follow (&session);

  rp_queue_start (queue, session.game);
  g_signal_connect_object (session.interrupt.cancellable, "cancelled", G_CALLBACK (rp_queue_pause),
                           queue, G_CONNECT_SWAPPED);
  while (rp_queue_get_running (queue) != NULL)
    g_main_context_iteration (NULL, TRUE);
  rp_erase_progress ();

  return rp_cli_save_and_print_queue (queue, invocation->json, error) == RP_EXIT_DONE
             && rp_game_session_settle (session.session, error) && !has_failure
             && !rp_interrupt_has_come (&session.interrupt)
           ? RP_EXIT_DONE
           : RP_EXIT_FAILED;
}

const RpCommand rp_queue_commands[] = {
  { "queue list", command_queue, NULL, NULL },
  { "queue run", command_queue_run, run_entries, NULL },
  { "queue cancel", command_queue, NULL, NULL },
  { "queue retry", command_queue, NULL, NULL },
  { "queue clear", command_queue, NULL, NULL },
  { 0 },
};
