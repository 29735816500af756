#include "cli/rp-practice-options.h"

#include "cli/rp-output.h"
#include "library/browse/rp-run-level.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/strip/rp-practice-chart.h"
#include "util/rp-number.h"
#include "util/rp-text.h"

static struct
{
  RpPracticeOptions practice;
  char *output;
  gboolean overwrite;
} options;

static const GOptionEntry entries[] = {
  RP_PASSAGE_OPTION (&options.practice),
  RP_PRACTICE_SPEED_OPTION (&options.practice),
  RP_OVERWRITE_OPTION (&options.overwrite),
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The new chart"), N_ ("OUT") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
parse_speed (const char *text, double *speed)
{
  gboolean is_percent = g_str_has_suffix (text, "%");
  g_autofree char *number = g_strndup (text, strlen (text) - is_percent);

  if (!rp_number_parse (number, '.', speed))
    return FALSE;

  *speed /= is_percent ? 100 : 1;
  return *speed >= RP_PRACTICE_MIN_SPEED && *speed <= RP_PRACTICE_MAX_SPEED;
}

static gboolean
is_official_id (const char *name)
{
  return g_regex_match_simple ("^[[:alnum:]]+-[[:alnum:]]+$", name, G_REGEX_RAW, 0)
         && !g_file_test (name, G_FILE_TEST_EXISTS);
}

RpPractice *
rp_practice_options_read (const RpPracticeOptions *self, const char *level, GError **error)
{
  RpPractice wanted = { .speed = 1 };
  g_autoptr (RpOpenedRun) opened = NULL;
  int first, last;

  if (self->floors == NULL || !rp_text_parse_range (self->floors, &first, &last))
    rp_cli_refuse_usage (error, _ ("Give the passage as --floors A..B, with A below B"));
  else if (self->speed != NULL && !parse_speed (self->speed, &wanted.speed))
    rp_cli_refuse_usage (error, _ ("The speed should be from 0.1 to 10, or from 10% to 1000%"));
  else if (!rp_path_names_any_run (level)
           || (opened = rp_opened_run_load (level, NULL, error)) != NULL)
    {
      wanted.first_floor = first;
      wanted.last_floor = last;

      if (opened != NULL)
        rp_opened_run_name_level (opened, &wanted);
      else if (is_official_id (level))
        wanted.official_id = level;
      else
        wanted.chart_path = level;

      return rp_practice_new (&wanted);
    }

  return NULL;
}

static RpExit
command_chart_practice (const RpInvocation *invocation, GError **error)
{
  g_autoptr (json_object) result = json_object_new_object ();
  g_autoptr (RpPractice) practice = NULL;
  g_autofree char *path = NULL;
  g_autofree char *note = NULL;
  RpPracticeChart saved;

  if (options.output == NULL || !rp_chart_has_extension (options.output))
    return rp_cli_refuse_usage (error, _ ("Name the new chart with -o, ending in .adofai"));

  path = g_canonicalize_filename (options.output, NULL);
  practice = rp_practice_options_read (&options.practice, invocation->arguments[0], error);
  if (practice == NULL
      || !rp_practice_chart_save (practice, path, options.overwrite, &saved, error))
    return RP_EXIT_FAILED;

  note = rp_practice_chart_dup_note (&saved);
  rp_print_note (note);
  rp_json_set_string (result, "output", path);
  rp_json_set_int (result, "first_floor", saved.first_floor);
  rp_print_result (invocation->json, result, "%s", path);
  return RP_EXIT_DONE;
}

const RpCommand rp_practice_commands[] = {
  { "chart practice", command_chart_practice, entries, NULL },
  { 0 },
};
