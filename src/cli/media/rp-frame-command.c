#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/video/rp-frame.h"
#include "cli/media/rp-picture-options.h"
#include "cli/rp-output.h"
#include "util/rp-text.h"

static struct
{
  char *chart;
  char *floor;
  char *size;
  char *hide;
  char *layout;
  char *output;
  gboolean calm;
  gboolean overwrite;
} options;

static const GOptionEntry entries[] = {
  RP_CHART_OPTION (&options.chart),
  RP_OVERWRITE_OPTION (&options.overwrite),
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The picture, a .png file"),
    N_ ("OUT") },
  { "floor", 0, 0, G_OPTION_ARG_FILENAME, &options.floor,
    N_ ("The floor that the planets land on, counted from 0"), N_ ("N") },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &options.size, RP_SIZE_DESCRIPTION, N_ ("WxH") },
  { "hide", 0, 0, G_OPTION_ARG_FILENAME, &options.hide, RP_HIDE_DESCRIPTION, N_ ("LIST") },
  RP_LAYOUT_OPTION (&options.layout),
  RP_CALM_OPTION (&options.calm),
  G_OPTION_ENTRY_NULL,
};

static gboolean
read_options (RpRenderOptions *chosen, int *floor, GError **error)
{
  g_autofree char *output = g_ascii_strdown (options.output != NULL ? options.output : "", -1);

  if (!g_str_has_suffix (output, ".png"))
    return !rp_cli_refuse_usage (error, _ ("Give -o with a file that ends in .png"));
  if (options.floor == NULL || !rp_text_parse_int (options.floor, 0, G_MAXINT, floor))
    return !rp_cli_refuse_usage (error, _ ("Give --floor with a number, counted from 0"));
  if ((options.size != NULL && !rp_render_options_set (chosen, "size", options.size, error))
      || (options.hide != NULL && !rp_render_options_set (chosen, "hide", options.hide, error)))
    return FALSE;

  chosen->hidden |= options.calm ? RP_SCENE_RESTLESS : 0;
  chosen->overwrite = options.overwrite;
  return rp_cli_read_layout (options.layout, &chosen->layout, error);
}

static RpExit
command_frame (const RpInvocation *invocation, GError **error)
{
  RpFrameOrder order = { .options = rp_default_render_options, .output = options.output };
  g_autoptr (json_object) object = json_object_new_object ();
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpFrame) frame = NULL;
  int floor = 0;

  if (!read_options (&order.options, &floor, error))
    return RP_EXIT_FAILED;

  order.run = run = rp_cli_open_run_or_chart (invocation->arguments[0], options.chart, error);
  if (run == NULL || !rp_frame_find_landing (run, floor, &order.time, error)
      || (frame = rp_frame_draw (&order, error)) == NULL)
    return RP_EXIT_FAILED;

  rp_print_notes (frame->notes);
  rp_json_set_string (object, "output", frame->output);
  rp_json_set_number (object, "song_time", order.time);
  rp_json_set_strv (object, "notes", frame->notes);
  rp_print_result (invocation->json, object, "%s", frame->output);
  return RP_EXIT_DONE;
}

const RpCommand rp_frame_commands[] = {
  { "frame", command_frame, entries, NULL },
  { 0 },
};
