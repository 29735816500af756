#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/media/rp-game-session.h"
#include "cli/media/rp-long-work.h"
#include "cli/rp-output.h"
#include "game/video/rp-game-render.h"
#include "util/rp-file.h"

typedef struct
{
  RpGameSession *session;
  RpOpenedRun *run;
  const char *output;
  const RpRenderOptions *options;
  RpRenderResult result;
  GError **error;
} Work;

static gboolean
settle_format (const RpInvocation *invocation, RpRenderOptions *options, GError **error)
{
  const char *complaint = NULL;
  RpVideoFormat named;

  options->video.format = options->video.has_alpha ? RP_VIDEO_MOV : RP_VIDEO_MP4;
  if (invocation->format != NULL
      && !rp_render_options_set (options, "format", invocation->format, error))
    return FALSE;

  if (invocation->output == NULL)
    complaint = _ ("Give -o with a file or a folder");
  else if (rp_cli_names_folder (invocation->output))
    return TRUE;
  else if (!rp_video_format_for_path (invocation->output, &named))
    complaint = _ ("The output should end in .mp4, .mkv, .webm or .mov, or be a folder");
  else if (invocation->format != NULL && named != options->video.format)
    complaint = _ ("The output’s extension and --to disagree");
  else
    options->video.format = named;

  if (complaint != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, complaint);
  return complaint == NULL;
}

/* The game removes the effects that the preferences name, unless others are given. */
static gboolean
settle_game (const RpInvocation *invocation, RpGameSession *session, RpRenderOptions *options,
             GError **error)
{
  if (invocation->queue && (invocation->game != NULL || invocation->launch))
    return !rp_cli_refuse_usage (error, _ ("Give --game and --launch to “queue run” instead"));
  if (options->source == RP_SOURCE_PREVIEW)
    return invocation->remove == NULL
           || rp_strip_options_parse (&options->removed, invocation->remove, error);

  return rp_game_session_open (session, invocation, error)
         && rp_strip_options_parse (
           &options->removed, rp_game_settings_get (rp_game_get_settings (session->game))->effects,
           error);
}

static gboolean
add_ghost (const RpInvocation *invocation, RpOpenedRun *run, GError **error)
{
  if (invocation->ghost == NULL || *invocation->ghost == '\0')
    return TRUE;
  if (invocation->render.source != RP_SOURCE_PREVIEW || run->analysis->chart == NULL)
    return !rp_cli_refuse_usage (error,
                                 _ ("A ghost is drawn only in the preview, and needs the chart"));

  return rp_opened_run_compare (run, NULL, invocation->ghost, error);
}

static char *
dup_output (const char *output, const RpOpenedRun *run, const RpRenderOptions *options,
            RpQueue *queue)
{
  g_autofree char *path = g_canonicalize_filename (output, NULL);
  const RpAnalysis *analysis = run->analysis;
  g_autofree char *stem =
    rp_render_dup_stem (analysis->run->meta.song_name, analysis->run->meta.artist_name,
                        analysis->outcome, analysis->score.x_accuracy, options);
  g_autoptr (GHashTable) taken = queue != NULL ? rp_queue_dup_outputs (queue) : NULL;

  return rp_cli_names_folder (output) ? rp_file_dup_free_path (
           path, stem, rp_video_format_get_name (options->video.format), taken)
                                      : g_steal_pointer (&path);
}

static RpExit
enqueue (const RpInvocation *invocation, const RpOpenedRun *run, const RpRenderOptions *options,
         GError **error)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (RpQueue) queue = rp_queue_open (error);
  g_autofree char *output = dup_output (invocation->output, run, options, queue);

  if (queue == NULL)
    return RP_EXIT_FAILED;

  g_ptr_array_add (jobs, rp_job_new_render (run->path, invocation->chart,
                                            run->rival != NULL ? run->rival->path : NULL, output,
                                            options));
  rp_queue_add (queue, jobs);
  return rp_cli_save_and_print_queue (queue, invocation->json, error);
}

static void
render (gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  rp_game_render (work->session->game, work->run, work->output, work->options, rp_long_work_report,
                  NULL, &work->result, cancellable, work->error);
}

static void
print_result (const Work *work, gboolean json)
{
  const RpRenderResult *result = &work->result;
  g_autoptr (json_object) object = json_object_new_object ();
  g_autofree char *encoder = rp_render_describe_encoder (result->encoder.name);

  for (guint i = 0; result->notes[i] != NULL; i++)
    rp_print_message (_ ("Note: %s"), result->notes[i]);

  rp_json_set_string (object, "output", work->output);
  rp_json_set_int (object, "frames", (gint64) result->n_frames);
  rp_json_set_string (object, "encoder", result->encoder.name);
  rp_json_set_string (object, "encoder_reason", result->encoder.reason);
  rp_json_set_number (object, "start_song_time", result->start);
  json_object_object_add (object, "notes", rp_json_strv ((const char *const *) result->notes));

  if (json)
    {
      rp_print_json (object);
      return;
    }

  rp_print_line (ngettext ("%s: %u frame. %s", "%s: %u frames. %s", result->n_frames), work->output,
                 (guint) result->n_frames, encoder);
  rp_print_lines (result->encoder.reason, rp_print_line);
}

RpExit
rp_command_render (const RpInvocation *invocation, GError **error)
{
  RpRenderOptions options = invocation->render;
  g_autoptr (RpOpenedRun) run = NULL;
  g_autofree char *output = NULL;
  g_auto (RpGameSession) session = { 0 };
  Work work;

  options.overwrite = invocation->overwrite;
  if (!settle_format (invocation, &options, error)
      || !settle_game (invocation, &session, &options, error)
      || !rp_render_options_check (&options, error)
      || (run = rp_cli_open_run (invocation, error)) == NULL || !add_ghost (invocation, run, error))
    return RP_EXIT_FAILED;
  if (invocation->queue)
    return enqueue (invocation, run, &options, error);

  output = dup_output (invocation->output, run, &options, NULL);
  if (session.game != NULL)
    rp_game_session_follow (&session);

  work = (Work){
    .session = &session, .run = run, .output = output, .options = &options, .error = error
  };
  rp_long_work_run (render, &work);
  if (*error != NULL)
    return RP_EXIT_FAILED;

  print_result (&work, invocation->json);
  rp_render_result_clear (&work.result);
  return session.game == NULL || rp_game_session_settle (&session, error) ? RP_EXIT_DONE
                                                                          : RP_EXIT_FAILED;
}
