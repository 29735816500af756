#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "app/settings/rp-presets.h"
#include "cli/rp-output.h"
#include "model/strip/rp-strip.h"

static struct
{
  char *output;
  char *remove;
  char *preset;
  gboolean overwrite;
  gboolean overwrite_source;
} options;

static const GOptionEntry entries[] = {
  RP_OVERWRITE_OPTION (&options.overwrite),
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The new chart"), N_ ("OUT") },
  { "remove", 0, 0, G_OPTION_ARG_FILENAME, &options.remove,
    N_ ("Switches and presets, such as visual,zoom=250"), N_ ("LIST") },
  { "save-preset", 0, 0, G_OPTION_ARG_FILENAME, &options.preset,
    N_ ("Keep the list under this name"), N_ ("NAME") },
  { "overwrite-source", 0, 0, G_OPTION_ARG_NONE, &options.overwrite_source,
    N_ ("Write over CHART itself"), NULL },
  G_OPTION_ENTRY_NULL,
};

static RpExit
list_switches (const RpStrip *strip, gboolean json)
{
  g_autoptr (json_object) root = json_object_new_object ();
  json_object *counts = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("lrl");
  g_auto (GStrv) presets = rp_presets_dup_names ();
  g_autofree char *names = g_strjoinv (", ", presets);

  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    {
      rp_json_set_int (counts, rp_strip_switch_get_name (i), rp_strip_count_switch (strip, i));
      rp_table_add (table, rp_strip_switch_get_name (i));
      rp_table_take (table, g_strdup_printf ("%u", rp_strip_count_switch (strip, i)));
      rp_table_take (table, rp_strip_switch_dup_description (i));
    }

  json_object_object_add (root, "switches", counts);
  rp_json_set_strv (root, "presets", presets);

  rp_print_table_result (json, root, table);
  if (!json)
    rp_print_line (_ ("Presets: %s"), names);

  return RP_EXIT_DONE;
}

static void
print_result (const RpStrip *strip, guint32 switches, const char *path, gboolean json)
{
  g_autoptr (json_object) root = json_object_new_object ();
  guint count = rp_strip_count (strip, switches);

  rp_print_note (rp_strip_get_warning (strip, switches));

  rp_json_set_string (root, "output", path);
  json_object_object_add (root, "removed", rp_strip_count_by_type (strip, switches));

  rp_print_result (json, root, ngettext ("%s: %u event removed", "%s: %u events removed", count),
                   path, count);
}

static RpExit
command_chart_strip (const RpInvocation *invocation, GError **error)
{
  const char *output = options.output != NULL     ? options.output
                       : options.overwrite_source ? invocation->arguments[0]
                                                  : NULL;
  g_autoptr (RpStrip) strip = NULL;
  g_autofree char *path = NULL;
  RpStripOptions removed;

  if ((output == NULL) != (options.remove == NULL) || (options.preset != NULL && output == NULL))
    return rp_cli_refuse_usage (
      error, _ ("Give both --remove and -o, or neither to see what there is to remove"));
  if (output != NULL && !rp_chart_has_extension (output))
    return rp_cli_refuse_usage (error, _ ("A chart’s name should end in .adofai"));
  if (output != NULL && !rp_presets_parse (&removed, options.remove, error))
    return RP_EXIT_FAILED;

  strip = rp_strip_load (invocation->arguments[0], error);
  if (strip == NULL)
    return RP_EXIT_FAILED;
  if (output == NULL)
    return list_switches (strip, invocation->json);

  path = g_canonicalize_filename (output, NULL);
  if ((options.preset != NULL && !rp_presets_save (options.preset, &removed, error))
      || !rp_strip_save (strip, &removed, path, options.overwrite, options.overwrite_source, error))
    return RP_EXIT_FAILED;

  print_result (strip, removed.switches, path, invocation->json);
  return RP_EXIT_DONE;
}

const RpCommand rp_strip_commands[] = {
  { "chart strip", command_chart_strip, entries, NULL },
  { 0 },
};
