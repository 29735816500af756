#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/video/rp-conversion.h"
#include "cli/media/rp-long-work.h"
#include "cli/media/rp-queue-commands.h"
#include "cli/rp-output.h"
#include "model/edit/rp-replay-save.h"

static struct
{
  char *format;
  char *output;
  gboolean overwrite;
  gboolean queue;
} options;

static const GOptionEntry entries[] = {
  RP_OVERWRITE_OPTION (&options.overwrite),
  RP_FORMAT_OPTION (&options.format),
  RP_FOLDER_OPTION (&options.output),
  RP_QUEUE_OPTION (&options.queue),
  G_OPTION_ENTRY_NULL,
};

static gpointer
convert (gpointer data, RpWorkProgress *progress, GCancellable *cancellable, GError **error)
{
  RpConversion conversion = *(RpConversion *) data;

  conversion.progress = progress;
  return rp_conversion_run (&conversion, cancellable);
}

static RpExit
enqueue (GPtrArray *items, RpVideoFormat format, gboolean json, GError **error)
{
  g_autoptr (RpQueue) queue = rp_queue_new ();

  return rp_queue_add_conversions (queue, items, format, options.overwrite, error)
           ? rp_cli_save_and_print_queue (queue, json, error)
           : RP_EXIT_FAILED;
}

static json_object *
describe_item (const RpBatchItem *item)
{
  g_autoptr (GEnumClass) statuses = g_type_class_ref (RP_TYPE_BATCH_STATUS);
  json_object *object = json_object_new_object ();

  rp_json_set_string (object, "input", item->input);
  rp_json_set_string (object, "output", item->status == RP_BATCH_CONVERTED ? item->output : NULL);
  rp_json_set_string (object, "status",
                      g_enum_get_value (statuses, (int) item->status)->value_nick);
  rp_json_set_string (object, "reason", item->reason);
  rp_json_set_strv (object, "notes", item->notes);
  return object;
}

static void
print_item (const RpBatchItem *item)
{
  if (item->status == RP_BATCH_CONVERTED)
    rp_print_line ("%s → %s", item->input, item->output);
  else
    rp_print_line (item->status == RP_BATCH_SKIPPED ? _ ("%s: skipped. %s") : _ ("%s: FAILED. %s"),
                   item->input, item->reason);

  for (guint i = 0; item->notes != NULL && item->notes[i] != NULL; i++)
    rp_print_line ("  %s", item->notes[i]);
}

static RpExit
command_convert (const RpInvocation *invocation, GError **error)
{
  RpVideoFormat video_format;
  const char *format = options.format != NULL ? options.format : "";
  gboolean is_video = rp_video_format_parse (format, &video_format);
  const RpBatchKind *kind =
    is_video ? rp_video_format_get_batch_kind (video_format) : rp_replay_batch_kind_find (format);
  RpConversion conversion = { kind, invocation->arguments, options.output, options.overwrite,
                              NULL };
  g_autoptr (GPtrArray) items = NULL;
  RpExit status = RP_EXIT_DONE;

  if (kind == NULL || options.output == NULL)
    return rp_cli_refuse_usage (
      error, _ ("Give --to with sprp, psprp, mp4, mkv, webm or mov, and -o with a folder"));
  if (options.queue && !is_video)
    return rp_cli_refuse_usage (error, _ ("Only videos go into the queue"));

  items = options.queue ? rp_conversion_run (&conversion, NULL)
                        : rp_long_work_run (convert, &conversion, NULL);
  if (items->len == 0)
    rp_print_message ("%s", is_video ? _ ("There is no file in these folders.")
                                     : _ ("There is no .sprp or .psprp file in these folders."));
  if (options.queue)
    return enqueue (items, video_format, invocation->json, error);

  for (guint i = 0; i < items->len; i++)
    {
      const RpBatchItem *item = items->pdata[i];

      if (invocation->json)
        rp_print_json_item (i, describe_item (item));
      else
        print_item (item);

      if (item->status == RP_BATCH_FAILED)
        status = RP_EXIT_FAILED;
    }

  if (invocation->json)
    rp_print_json_end (items->len);

  return status;
}

const RpCommand rp_convert_commands[] = {
  { "convert", command_convert, entries, NULL },
  { 0 },
};
