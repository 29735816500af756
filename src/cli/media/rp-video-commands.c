#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/media/rp-long-work.h"
#include "cli/media/rp-picture-options.h"
#include "cli/media/rp-queue-commands.h"
#include "cli/rp-output.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

static struct
{
  char *output;
  char *from;
  char *to;
  char *chart;
  char *layout;
  char *offset;
  char *nudge;
  gboolean overwrite;
  gboolean queue;
} options;

#define OUTPUT_OPTION                                                                              \
  {                                                                                                \
    "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,                                      \
      N_ ("The result: an .mp4, .mkv, .webm or .mov file"), N_ ("OUT")                             \
  }
#define FROM_OPTION                                                                                \
  {                                                                                                \
    "from", 0, 0, G_OPTION_ARG_FILENAME, &options.from,                                            \
      N_ ("Start at this time, such as 3.2 or 1:03.5"), N_ ("TIME")                                \
  }
#define TO_OPTION                                                                                  \
  {                                                                                                \
    "to", 0, 0, G_OPTION_ARG_FILENAME, &options.to, N_ ("Stop before this time"), N_ ("TIME")      \
  }

static const GOptionEntry cut_entries[] = {
  OUTPUT_OPTION,
  FROM_OPTION,
  TO_OPTION,
  RP_OVERWRITE_OPTION (&options.overwrite),
  RP_QUEUE_OPTION (&options.queue),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry join_entries[] = {
  OUTPUT_OPTION,
  RP_OVERWRITE_OPTION (&options.overwrite),
  RP_QUEUE_OPTION (&options.queue),
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry overlay_entries[] = {
  OUTPUT_OPTION,
  RP_CHART_OPTION (&options.chart),
  RP_LAYOUT_OPTION (&options.layout),
  { "offset", 0, 0, G_OPTION_ARG_FILENAME, &options.offset,
    N_ ("The time of the run’s first hit in the video; by default found from its sound"),
    N_ ("TIME") },
  { "nudge", 0, 0, G_OPTION_ARG_FILENAME, &options.nudge,
    N_ ("Show the overlay this much later, such as 0.05, or earlier, such as -0.05"), N_ ("TIME") },
  FROM_OPTION,
  TO_OPTION,
  RP_OVERWRITE_OPTION (&options.overwrite),
  RP_QUEUE_OPTION (&options.queue),
  G_OPTION_ENTRY_NULL,
};

/* Leaves `seconds` as it is if the option was not given. */
static gboolean
read_time (const char *option, const char *text, double least, double *seconds, GError **error)
{
  return text == NULL || (rp_text_parse_time (text, seconds) && *seconds >= least)
         || rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("Give %s with a time such as 3.2 or 1:03.5"), option);
}

static gboolean
read_options (RpFootageOrder *order, GError **error)
{
  if (options.output == NULL)
    return !rp_cli_refuse_usage (error, _ ("Give -o with a file for the result"));
  if (order->task == RP_FOOTAGE_CUT && options.from == NULL && options.to == NULL)
    return !rp_cli_refuse_usage (error, _ ("Give --from, --to or both"));

  order->output = options.output;
  order->overwrite = options.overwrite;
  order->chart_path = options.chart;
  order->to = INFINITY;
  order->offset = NAN;
  return read_time ("--from", options.from, 0, &order->from, error)
         && read_time ("--to", options.to, 0, &order->to, error)
         && read_time ("--offset", options.offset, -INFINITY, &order->offset, error)
         && read_time ("--nudge", options.nudge, -INFINITY, &order->nudge, error)
         && rp_cli_read_layout (options.layout, &order->layout, error);
}

static gpointer
work (gpointer order, RpWorkProgress *progress, GCancellable *cancellable, GError **error)
{
  RpFootageResult result;

  return rp_footage_order_run (order, progress, &result, cancellable, error)
           ? g_memdup2 (&result, sizeof result)
           : NULL;
}

/* A queued job would otherwise fail only when its turn comes. */
static gboolean
check_run (const RpFootageOrder *order, GError **error)
{
  g_autoptr (RpOpenedRun) run = NULL;

  if (order->task != RP_FOOTAGE_OVERLAY)
    return TRUE;

  run = rp_opened_run_load (order->replay_path, order->chart_path, error);
  return run != NULL;
}

static RpExit
enqueue (const RpFootageOrder *order, gboolean json, GError **error)
{
  g_autoptr (RpQueue) queue = rp_queue_new ();

  return check_run (order, error) && rp_queue_add_footage (queue, order, error)
           ? rp_cli_save_and_print_queue (queue, json, error)
           : RP_EXIT_FAILED;
}

static RpExit
carry_out (RpFootageOrder *order, gboolean json, GError **error)
{
  g_autoptr (json_object) object = json_object_new_object ();
  g_autofree RpFootageResult *result = NULL;
  g_autofree char *output = NULL;

  if (!read_options (order, error))
    return RP_EXIT_FAILED;
  if (options.queue)
    return enqueue (order, json, error);
  if ((result = rp_long_work_run (work, order, error)) == NULL)
    return RP_EXIT_FAILED;

  output = g_canonicalize_filename (order->output, NULL);
  rp_print_notes (result->montage.notes);
  rp_json_set_string (object, "output", output);
  rp_json_set_int (object, "frames_copied", result->montage.n_copied);
  rp_json_set_int (object, "frames_encoded", result->montage.n_encoded);
  if (order->task == RP_FOOTAGE_OVERLAY)
    rp_json_set_number (object, "offset", result->offset);
  rp_json_set_strv (object, "notes", result->montage.notes);
  rp_print_result (json, object, "%s", output);
  rp_montage_result_clear (&result->montage);
  return RP_EXIT_DONE;
}

static RpExit
command_cut (const RpInvocation *invocation, GError **error)
{
  return carry_out (&(RpFootageOrder){ .task = RP_FOOTAGE_CUT,
                                       .sources = (const char *const *) invocation->arguments },
                    invocation->json, error);
}

static RpExit
command_join (const RpInvocation *invocation, GError **error)
{
  return carry_out (&(RpFootageOrder){ .task = RP_FOOTAGE_JOIN,
                                       .sources = (const char *const *) invocation->arguments },
                    invocation->json, error);
}

static RpExit
command_overlay (const RpInvocation *invocation, GError **error)
{
  return carry_out (
    &(RpFootageOrder){ .task = RP_FOOTAGE_OVERLAY,
                       .sources = (const char *const[]){ invocation->arguments[0], NULL },
                       .replay_path = invocation->arguments[1] },
    invocation->json, error);
}

const RpCommand rp_video_commands[] = {
  { "video cut", command_cut, cut_entries, NULL },
  { "video join", command_join, join_entries, NULL },
  { "video overlay", command_overlay, overlay_entries, NULL },
  { 0 },
};
