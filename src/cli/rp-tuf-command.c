#include "cli/rp-cli.h"

#include "cli/rp-output.h"
#include "model/analysis/rp-tuf.h"

static struct
{
  char *chart;
  char *base;
  gboolean no_hold_tap;
  gboolean hold_tap;
} options;

static const GOptionEntry entries[] = {
  RP_CHART_OPTION (&options.chart),
  { "base", 0, 0, G_OPTION_ARG_FILENAME, &options.base, N_ ("The level’s base score on the site"),
    N_ ("N") },
  { "no-hold-tap", 0, 0, G_OPTION_ARG_NONE, &options.no_hold_tap,
    N_ ("Score it as played with an easier setting for holds"), NULL },
  { "hold-tap", 0, 0, G_OPTION_ARG_NONE, &options.hold_tap,
    N_ ("Score it as played with the normal setting for holds"), NULL },
  G_OPTION_ENTRY_NULL,
};

static void
print_pass (const RpTufPass *pass, double base, gboolean json)
{
  g_autoptr (json_object) root = json_object_new_object ();
  g_autoptr (RpTable) table = rp_table_new ("lr");
  g_auto (GStrv) notes = rp_tuf_pass_dup_notes (pass);
  json_object *counts = json_object_new_array ();
  double score = rp_tuf_pass_get_score (pass, base);

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    {
      json_object_array_add (counts, json_object_new_int64 (pass->counts[i]));
      rp_table_take_field (table, rp_judgement_get_label (rp_tuf_count_get_judgement (i)),
                           g_strdup_printf ("%u", pass->counts[i]));
    }

  json_object_object_add (root, "counts", counts);
  rp_json_set_number (root, "score", score);
  rp_json_set_number (root, "base", base);
  rp_json_set_number (root, "accuracy", rp_tuf_pass_get_accuracy (pass));
  rp_json_set_number (root, "speed", pass->speed);
  rp_json_set_boolean (root, "no_hold_tap", pass->no_hold_tap);

  if (isfinite (pass->speed))
    rp_table_take_field (table, _ ("Speed"), g_strdup_printf ("%g×", pass->speed));
  if (pass->no_hold_tap)
    rp_table_take_field (table, _ ("No hold tap"), g_strdup ("×0.95"));
  if (isfinite (score))
    {
      rp_table_take_field (table, _ ("Base score"), g_strdup_printf ("%.10g", base));
      rp_table_take_field (table, _ ("Score"), g_strdup_printf ("%.2f", score));
    }

  rp_print_notes (notes);
  rp_print_table_result (json, root, table);
}

static RpExit
command_tuf (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpOpenedRun) opened = NULL;
  double base = NAN;
  RpTufPass pass;

  if (options.base != NULL && !rp_tuf_parse_base (options.base, '.', &base))
    return rp_cli_refuse_usage (error, _ ("The base score should be a number above 0"));
  if (options.hold_tap && options.no_hold_tap)
    return rp_cli_refuse_usage (error, _ ("Give only one of --hold-tap and --no-hold-tap"));

  opened = rp_cli_open_run (invocation->arguments[0], options.chart, error);
  if (opened == NULL || !rp_tuf_pass_read (&pass, opened->analysis, error))
    return RP_EXIT_FAILED;

  if (options.hold_tap || options.no_hold_tap)
    pass.no_hold_tap = options.no_hold_tap;

  print_pass (&pass, base, invocation->json);
  return RP_EXIT_DONE;
}

const RpCommand rp_tuf_commands[] = {
  { "tuf", command_tuf, entries, NULL },
  { 0 },
};
