#include "cli/rp-cli.h"

#include <glib/gi18n.h>

#include "cli/rp-output.h"
#include "model/strip/rp-strip.h"

static RpExit
list_switches (const RpStrip *strip, gboolean json)
{
  g_autoptr (json_object) root = json_object_new_object ();
  json_object *counts = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("lrl");
  g_auto (GStrv) presets = rp_strip_presets_dup_names ();
  g_autofree char *names = g_strjoinv (", ", presets);

  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    {
      rp_json_set_int (counts, rp_strip_switch_get_name (i), rp_strip_count_switch (strip, i));
      rp_table_add (table, rp_strip_switch_get_name (i));
      rp_table_take (table, g_strdup_printf ("%u", rp_strip_count_switch (strip, i)));
      rp_table_take (table, rp_strip_switch_dup_description (i));
    }

  json_object_object_add (root, "switches", counts);
  json_object_object_add (root, "presets", rp_json_strv ((const char *const *) presets));

  if (json)
    rp_print_json (root);
  else
    {
      rp_table_print (table);
      rp_print_line (_ ("Presets: %s"), names);
    }

  return RP_EXIT_DONE;
}

static void
print_result (const RpStrip *strip, guint32 switches, const char *path, gboolean json)
{
  g_autoptr (json_object) root = json_object_new_object ();
  guint count = rp_strip_count (strip, switches);
  const char *warning = rp_strip_get_warning (strip, switches);

  if (warning != NULL)
    rp_print_message (_ ("Note: %s"), warning);

  rp_json_set_string (root, "output", path);
  json_object_object_add (root, "removed", rp_strip_count_by_type (strip, switches));

  if (json)
    rp_print_json (root);
  else
    rp_print_line (ngettext ("%s: %u event removed", "%s: %u events removed", count), path, count);
}

RpExit
rp_command_chart_strip (const RpInvocation *invocation, GError **error)
{
  const char *output = invocation->output != NULL ? invocation->output
                       : invocation->replace      ? invocation->arguments[0]
                                                  : NULL;
  g_autoptr (RpStrip) strip = NULL;
  g_autofree char *path = NULL;
  RpStripOptions options;

  if ((output == NULL) != (invocation->remove == NULL)
      || (invocation->preset != NULL && output == NULL))
    return rp_cli_refuse_usage (
      error, _ ("Give both --remove and -o, or neither to see what there is to remove"));
  if (output != NULL && !rp_chart_has_extension (output))
    return rp_cli_refuse_usage (error, _ ("A chart’s name should end in .adofai"));
  if (output != NULL && !rp_strip_options_parse (&options, invocation->remove, error))
    return RP_EXIT_FAILED;

  strip = rp_strip_load (invocation->arguments[0], error);
  if (strip == NULL)
    return RP_EXIT_FAILED;
  if (output == NULL)
    return list_switches (strip, invocation->json);

  path = g_canonicalize_filename (output, NULL);
  if ((invocation->preset != NULL && !rp_strip_preset_save (invocation->preset, &options, error))
      || !rp_strip_save (strip, &options, path, invocation->overwrite, invocation->replace, error))
    return RP_EXIT_FAILED;

  print_result (strip, options.switches, path, invocation->json);
  return RP_EXIT_DONE;
}
