#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/rp-long-work.h"
#include "cli/rp-output.h"
#include "media/rp-convert-batch.h"

typedef struct
{
  GPtrArray *items;
  const RpConvertOptions *options;
} Work;

static const char *const status_names[] = { [RP_CONVERT_CONVERTED] = "converted",
                                            [RP_CONVERT_SKIPPED] = "skipped",
                                            [RP_CONVERT_FAILED] = "failed" };

static void
convert (gpointer data, GCancellable *cancellable)
{
  const Work *work = data;

  rp_convert_batch_run (work->items, work->options, cancellable);
}

static RpExit
enqueue (GPtrArray *items, const RpConvertOptions *options, gboolean json, GError **error)
{
  g_autoptr (RpQueue) queue = rp_queue_open (error);

  if (queue == NULL)
    return RP_EXIT_FAILED;

  rp_queue_add_conversions (queue, items, options);
  return rp_cli_save_and_print_queue (queue, json, error);
}

static json_object *
describe_item (const RpConvertItem *item)
{
  json_object *object = json_object_new_object ();

  rp_json_set_string (object, "input", item->input);
  rp_json_set_string (object, "output", item->status == RP_CONVERT_CONVERTED ? item->output : NULL);
  rp_json_set_string (object, "status", status_names[item->status]);
  rp_json_set_string (object, "reason", item->reason);
  json_object_object_add (object, "notes",
                          item->notes != NULL ? rp_json_strv ((const char *const *) item->notes)
                                              : json_object_new_array ());
  return object;
}

static void
print_item (const RpConvertItem *item)
{
  if (item->status == RP_CONVERT_CONVERTED)
    rp_print_line ("%s → %s", item->input, item->output);
  else
    rp_print_line (item->status == RP_CONVERT_SKIPPED ? _ ("%s: skipped. %s")
                                                      : _ ("%s: FAILED. %s"),
                   item->input, item->reason);

  for (guint i = 0; item->notes != NULL && item->notes[i] != NULL; i++)
    rp_print_line ("  %s", item->notes[i]);
}

RpExit
rp_command_convert (const RpInvocation *invocation, GError **error)
{
  RpConvertOptions options = { .overwrite = invocation->overwrite,
                               .progress = rp_long_work_report };
  g_autoptr (GPtrArray) items = NULL;
  RpExit status = RP_EXIT_DONE;

  if (invocation->format == NULL || !rp_video_format_parse (invocation->format, &options.format)
      || invocation->output == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give --to with mp4, mkv, webm or mov, and -o with a folder"));
      return RP_EXIT_USAGE;
    }

  items = rp_convert_batch_plan ((const char *const *) invocation->arguments, invocation->output,
                                 options.format);
  if (items->len == 0)
    rp_print_message ("%s", _ ("There is no .mp4, .mkv, .webm or .mov file in these folders."));
  if (invocation->queue)
    return enqueue (items, &options, invocation->json, error);

  rp_long_work_run (convert, &(Work){ items, &options });

  for (guint i = 0; i < items->len; i++)
    {
      const RpConvertItem *item = items->pdata[i];

      if (invocation->json)
        rp_print_json_item (i, describe_item (item));
      else
        print_item (item);

      if (item->status == RP_CONVERT_FAILED)
        status = RP_EXIT_FAILED;
    }

  if (invocation->json)
    rp_print_json_end (items->len);

  return status;
}
