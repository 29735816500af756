#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/settings/rp-presets.h"
#include "app/video/rp-purposes.h"
#include "cli/media/rp-game-console.h"
#include "cli/media/rp-long-work.h"
#include "cli/media/rp-picture-options.h"
#include "cli/media/rp-queue-commands.h"
#include "cli/rp-output.h"
#include "util/rp-file.h"

static struct
{
  RpGameConsoleOptions session;
  char *chart;
  char *ghost;
  char *format;
  char *layout;
  char *output;
  char *preset;
  char *song;
  json_object *typed; /* the texts of the options that rp_render_options_set() takes */
  gboolean calm;
  gboolean overwrite;
  gboolean queue;
} options;

/* The default render options, as changed by the command line so far. */
static RpRenderOptions *
get_chosen (void)
{
  static RpRenderOptions *chosen;

  if (chosen == NULL)
    chosen = g_memdup2 (&rp_default_render_options, sizeof *chosen);
  return chosen;
}

static gboolean
set_value (const char *name, const char *text, gpointer data, GError **error)
{
  const char *key = name + strlen ("--");

  if (options.typed == NULL)
    options.typed = json_object_new_object ();
  rp_json_set_string (options.typed, key, text);
  return rp_render_options_set (get_chosen (), key, text, error);
}

static gboolean
set_switch (const char *name, const char *text, gpointer data, GError **error)
{
  RpRenderOptions *chosen = get_chosen ();

  if (g_str_equal (name, "--overlay"))
    chosen->video.has_alpha = TRUE;
  else if (g_str_equal (name, "--deterministic"))
    chosen->is_deterministic = TRUE;
  else if (g_str_equal (name, "--cpu"))
    chosen->video.cpu_only = TRUE;
  else if (g_str_equal (name, "--keyboard-audio"))
    chosen->sounds |= RP_SOUND_MICROPHONE;
  else
    chosen->sounds &= g_str_equal (name, "--no-song") ? ~RP_SOUND_SONG : ~RP_SOUND_HITS;

  return TRUE;
}

#define VALUE(name, description, placeholder)                                                      \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, set_value, description, placeholder    \
  }
#define SWITCH(name, description)                                                                  \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, set_switch, description, NULL            \
  }

static const GOptionEntry entries[] = {
  RP_CHART_OPTION (&options.chart),
  RP_OVERWRITE_OPTION (&options.overwrite),
  RP_FORMAT_OPTION (&options.format),
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The video, or a folder for it"),
    N_ ("OUT") },
  RP_QUEUE_OPTION (&options.queue),
  RP_REMOVE_OPTION (&options.session),
  RP_GAME_OPTION (&options.session),
  RP_LAUNCH_OPTION (&options.session),
  { "ghost", 0, 0, G_OPTION_ARG_FILENAME, &options.ghost,
    N_ ("Show another run of the chart beside this one"), N_ ("RUN") },
  { "preset", 0, 0, G_OPTION_ARG_FILENAME, &options.preset,
    N_ ("Settings for a purpose: youtube, short, chat or gif"), N_ ("NAME") },
  VALUE ("source", N_ ("What draws the picture: preview (the default), game or camera"),
         N_ ("SOURCE")),
  VALUE ("size", RP_SIZE_DESCRIPTION, N_ ("WxH")),
  VALUE ("fps", N_ ("The frame rate, such as 60 (the default) or 60000/1001"), N_ ("N[/D]")),
  VALUE ("quality", N_ ("fastest, fast (the default), balanced or best"), N_ ("TIER")),
  VALUE ("max-size", N_ ("A limit on the file’s size, such as 10MB or 25MiB"), N_ ("SIZE")),
  VALUE ("supersample", N_ ("Draw 2, 3 or 4 times as large, and scale down"), N_ ("N")),
  VALUE ("floors", N_ ("From standing on A to landing on B, counted from 0"), N_ ("A..B")),
  VALUE ("tail", N_ ("Seconds after the last hit; 2 by default"), N_ ("S")),
  VALUE ("speed", N_ ("How fast the run goes, such as 0.5 for slow motion"), N_ ("N")),
  VALUE ("fade-in", N_ ("Seconds in which picture and sound fade in"), N_ ("S")),
  VALUE ("fade-out", N_ ("Seconds in which picture and sound fade out"), N_ ("S")),
  VALUE ("hide", RP_HIDE_DESCRIPTION, N_ ("LIST")),
  RP_LAYOUT_OPTION (&options.layout),
  RP_CALM_OPTION (&options.calm),
  SWITCH ("overlay", N_ ("Only what lies over the track, with alpha and no sound, as a .mov")),
  SWITCH ("no-song", N_ ("Leave out the song")),
  SWITCH ("no-hit-sounds", N_ ("Leave out the hit sounds")),
  SWITCH ("keyboard-audio", N_ ("Include the replay’s microphone track")),
  VALUE ("song-volume", N_ ("The song’s volume, such as 0.5 or 50%"), N_ ("N")),
  VALUE ("hit-volume", N_ ("The volume of the hit sounds"), N_ ("N")),
  VALUE ("keyboard-volume", N_ ("The volume of the microphone track"), N_ ("N")),
  { "song", 0, 0, G_OPTION_ARG_FILENAME, &options.song,
    N_ ("Play this file in place of the chart’s song"), N_ ("FILE") },
  VALUE ("song-offset", N_ ("Seconds by which the song comes later, or below 0 earlier"), N_ ("S")),
  SWITCH ("deterministic",
          N_ ("Start the game’s clocks and chance from zero, so that renders repeat")),
  SWITCH ("cpu", N_ ("Do not encode on the graphics card")),
  G_OPTION_ENTRY_NULL,
};

typedef struct
{
  RpGame *game;
  const RpRenderOrder *order;
  const char *output;
  RpRenderResult result;
} Work;

/* What is typed outranks a preset, wherever it stands on the line. */
static void
apply_purpose (RpRenderOptions *chosen, RpPurpose purpose)
{
  gboolean is_overlay = chosen->video.has_alpha;
  struct json_object_iter option;

  rp_purpose_apply (purpose, chosen);
  chosen->video.has_alpha = is_overlay;
  if (options.typed != NULL)
    json_object_object_foreachC (options.typed, option)
      rp_render_options_set (chosen, option.key, json_object_get_string (option.val), NULL);
}

static gboolean
settle_preset (RpRenderOptions *chosen, GError **error)
{
  RpPurpose purpose;

  if (options.preset == NULL)
    return TRUE;
  if (!rp_purpose_parse (options.preset, &purpose, error))
    return FALSE;

  apply_purpose (chosen, purpose);
  return TRUE;
}

static gboolean
settle_format (RpRenderOptions *chosen, GError **error)
{
  const char *complaint = NULL, *dot;
  RpVideoFormat asked;

  if (chosen->video.has_alpha)
    chosen->video.format = RP_VIDEO_MOV;
  if (options.format != NULL && !rp_render_options_set (chosen, "format", options.format, error))
    return FALSE;

  asked = chosen->video.format;
  if (options.output == NULL)
    complaint = _ ("Give -o with a file or a folder");
  else if (rp_cli_names_folder (options.output))
    return TRUE;
  else if ((dot = strrchr (options.output, '.')) == NULL
           || !rp_render_options_set (chosen, "format", dot + 1, NULL))
    complaint = _ ("The output should end in .mp4, .mkv, .webm, .mov or .gif, or be a folder");
  else if (options.format != NULL && asked != chosen->video.format)
    complaint = _ ("The output’s extension and --to disagree");

  return complaint == NULL || !rp_cli_refuse_usage (error, complaint);
}

/* At a video's usual size and rate, a GIF would take megabytes a second. */
static void
shrink_gif (RpRenderOptions *chosen)
{
  RpRenderOptions small = *chosen;

  if (chosen->video.format != RP_VIDEO_GIF || options.preset != NULL)
    return;

  apply_purpose (&small, RP_PURPOSE_GIF);
  small.video.max_size = chosen->video.max_size;
  chosen->video = small.video;
}

/* A queued job would otherwise fail only when its turn comes. */
static gboolean
settle_song (RpRenderOptions *chosen, GError **error)
{
  g_autofree char *path = NULL;
  RpFileStatus status;

  if (options.song == NULL)
    return TRUE;

  path = g_canonicalize_filename (options.song, NULL);
  chosen->mix.song = g_intern_string (path);
  return rp_file_query (path, &status, error) || rp_file_prefix_error (error, options.song);
}

/* The game removes the effects that the preferences name, unless others are given. */
static gboolean
settle_game (const RpInvocation *invocation, RpGameConsole *session, RpRenderOptions *chosen,
             GError **error)
{
  if (options.queue && (options.session.game != NULL || options.session.launch))
    return !rp_cli_refuse_usage (error, _ ("Give --game and --launch to “queue run” instead"));
  if (chosen->source == RP_SOURCE_PREVIEW)
    return options.session.remove == NULL
           || rp_presets_parse (&chosen->removed, options.session.remove, error);

  rp_game_console_open (session, &options.session, invocation->json);
  return rp_game_get_removed (session->game, &chosen->removed, error);
}

static gboolean
add_ghost (RpRenderOrder *order, GError **error)
{
  if (options.ghost == NULL || *options.ghost == '\0')
    return TRUE;
  if (!rp_render_check_ghost (order->run, order->options.source, error)
      || !rp_opened_run_compare (order->run, NULL, options.ghost, error))
    return FALSE;

  order->ghost_path = order->run->rival->path;
  return TRUE;
}

static RpExit
enqueue (const RpRenderOrder *order, RpGame *game, gboolean json, GError **error)
{
  g_autoptr (RpQueue) queue = rp_queue_new ();
  g_autoptr (GError) no_hook = NULL;

  if (!rp_queue_add_renders (queue, order, error))
    return RP_EXIT_FAILED;

  /* This is no failure, because "queue run" may be given another game. */
  if (game != NULL)
    g_free (rp_game_find_hook (game, &no_hook));
  if (no_hook != NULL)
    rp_print_note (no_hook->message);

  return rp_cli_save_and_print_queue (queue, json, error);
}

static gpointer
render (gpointer data, RpWorkProgress *progress, GCancellable *cancellable, GError **error)
{
  Work *work = data;

  rp_render_run (work->game, work->order->run, work->output, &work->order->options, progress,
                 &work->result, cancellable, error);
  return NULL;
}

static void
print_result (const Work *work, gboolean json)
{
  const RpRenderResult *result = &work->result;
  g_autoptr (json_object) object = json_object_new_object ();
  g_autofree char *encoder = rp_encoder_describe (result->encoder.name);

  rp_print_notes (result->notes);

  rp_json_set_string (object, "output", work->output);
  rp_json_set_int (object, "frames", (gint64) result->n_frames);
  rp_json_set_int (object, "width", result->width);
  rp_json_set_int (object, "height", result->height);
  rp_json_set_string (object, "encoder", result->encoder.name);
  rp_json_set_string (object, "encoder_reason", result->encoder.reason);
  rp_json_set_number (object, "start_song_time", result->start);
  rp_json_set_strv (object, "notes", result->notes);

  if (json)
    {
      rp_print_json (object);
      return;
    }

  rp_print_line (ngettext ("%s: %u frame. %s", "%s: %u frames. %s", result->n_frames), work->output,
                 (guint) result->n_frames, encoder);
  rp_print_lines (result->encoder.reason, rp_print_line);
}

static RpExit
command_render (const RpInvocation *invocation, GError **error)
{
  RpRenderOrder order = { .options = *get_chosen (),
                          .chart_path = options.chart,
                          .output = options.output };
  g_autoptr (RpOpenedRun) run = NULL;
  g_autofree char *output = NULL;
  g_auto (RpGameConsole) session = { 0 };
  Work work;

  order.options.overwrite = options.overwrite;
  order.options.hidden |= options.calm ? RP_SCENE_RESTLESS : 0;
  if (!settle_preset (&order.options, error) || !settle_format (&order.options, error))
    return RP_EXIT_FAILED;

  shrink_gif (&order.options);
  if (!settle_song (&order.options, error)
      || !rp_cli_read_layout (options.layout, &order.options.layout, error)
      || !settle_game (invocation, &session, &order.options, error)
      || !rp_render_options_check (&order.options, error))
    return RP_EXIT_FAILED;

  run = rp_cli_open_run_or_chart (invocation->arguments[0], options.chart, error);
  order.run = run;
  if (run == NULL || !add_ghost (&order, error) || !rp_render_order_check (&order, error))
    return RP_EXIT_FAILED;

  order.is_folder = rp_cli_names_folder (options.output);
  if (options.queue)
    return enqueue (&order, session.game, invocation->json, error);

  output = rp_render_order_dup_output (&order, NULL, NULL);
  if (session.game != NULL)
    rp_game_console_follow (&session);

  work = (Work){ .game = session.game, .order = &order, .output = output };
  rp_long_work_run (render, &work, error);
  if (*error != NULL)
    return RP_EXIT_FAILED;

  print_result (&work, invocation->json);
  rp_render_result_clear (&work.result);
  return session.game == NULL || rp_game_session_settle (session.session, error) ? RP_EXIT_DONE
                                                                                 : RP_EXIT_FAILED;
}

const RpCommand rp_render_commands[] = {
  { "render", command_render, entries, NULL },
  { 0 },
};
