#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/share/rp-share.h"
#include "cli/rp-output.h"
#include "util/rp-file-name.h"

static struct
{
  char *output;
  char *chart;
  gboolean with_level;
  gboolean overwrite;
} options;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The file to send"), N_ ("OUT") },
  { "with-level", 0, 0, G_OPTION_ARG_NONE, &options.with_level,
    N_ ("Include the chart, song and pictures, which are other people’s work"), NULL },
  RP_CHART_OPTION (&options.chart),
  RP_OVERWRITE_OPTION (&options.overwrite),
  G_OPTION_ENTRY_NULL,
};

static RpExit
command_share (const RpInvocation *invocation, GError **error)
{
  g_autoptr (json_object) root = json_object_new_object ();
  g_autoptr (RpOpenedRun) run = NULL;
  g_autofree char *path = NULL;
  g_auto (GStrv) notes = NULL;

  if (options.output == NULL || !rp_file_has_extension (options.output, ".zip"))
    return rp_cli_refuse_usage (error, _ ("Give -o with a file that ends in .zip"));

  path = g_canonicalize_filename (options.output, NULL);
  if ((run = rp_cli_open_run (invocation->arguments[0], options.chart, error)) == NULL
      || (notes =
            rp_share (&(RpShareOrder){ run, path, options.with_level, options.overwrite }, error))
           == NULL)
    return RP_EXIT_FAILED;

  rp_print_notes (notes);
  rp_json_set_string (root, "output", path);
  rp_json_set_strv (root, "notes", notes);
  rp_print_result (invocation->json, root, "%s", path);
  return RP_EXIT_DONE;
}

const RpCommand rp_share_commands[] = {
  { "share", command_share, entries, NULL },
  { 0 },
};
