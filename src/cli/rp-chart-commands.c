#include "cli/rp-cli.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/library/rp-index.h"
#include "app/library/rp-zip-survey.h"
#include "cli/rp-output.h"
#include "library/browse/rp-levels.h"
#include "library/core/rp-chart-finder.h"
#include "library/scan/rp-index-entry.h"
#include "model/analysis/rp-describe.h"
#include "util/rp-file.h"
#include "util/rp-zip.h"

#define MAX_WARNINGS 10

void
rp_cli_note_other_charts (const char *path)
{
  g_auto (GStrv) charts = rp_zip_has_extension (path) ? rp_zip_survey (path, NULL) : NULL;

  if (charts == NULL || g_strv_length (charts) < 2)
    return;

  rp_print_note (
    _ ("The zip has several charts, and the first is used. Give another’s path instead:"));
  for (guint i = 0; charts[i] != NULL; i++)
    rp_print_message ("  %s", charts[i]);
}

static RpChart *
open_chart (const char *path, GError **error)
{
  RpChart *chart = rp_chart_load (path, error);
  guint n_warnings = 0;

  if (chart == NULL)
    {
      rp_file_prefix_error (error, path);
      return NULL;
    }

  rp_cli_note_other_charts (path);
  if (chart->is_garbled)
    rp_print_note (rp_chart_explain_text (chart));

  for (guint i = 0; i + 1 < chart->n_floors; i++)
    if (!rp_floor_is_reached (&chart->floors[i + 1]))
      {
        rp_print_message (
          _ ("Note: the speed on floor %u is zero or less, so the floors after it have no time."),
          i);
        break;
      }

  for (guint i = 0; i < chart->n_floors && n_warnings < MAX_WARNINGS; i++)
    if (rp_floor_is_u_turn_pause (&chart->floors[i]))
      {
        rp_print_message (
          _ (
            "Note: floor %u has a Pause on a U-turn, which some builds of the game time one beat differently."),
          i);
        n_warnings++;
      }

  return chart;
}

static RpExit
command_chart_info (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpChart) chart = open_chart (invocation->arguments[0], error);
  double last_time;

  if (chart == NULL)
    return RP_EXIT_FAILED;

  last_time = rp_chart_get_time (chart, chart->n_floors - 1);

  if (invocation->json)
    {
      g_autoptr (json_object) root = json_object_new_object ();

      rp_json_set_string (root, "id", chart->id);
      rp_json_set_string (root, "song", chart->song);
      rp_json_set_string (root, "artist", chart->artist);
      rp_json_set_string (root, "author", chart->author);
      rp_json_set_int (root, "version", chart->format_version);
      rp_json_set_number (root, "bpm", chart->bpm);
      rp_json_set_int (root, "pitch", chart->pitch);
      rp_json_set_int (root, "floors", chart->n_floors);
      rp_json_set_int (root, "events", chart->n_events);
      rp_json_set_number (root, "last_floor_time", last_time);
      rp_json_set_int (root, "floor_hash", chart->floor_hash.current);
      rp_print_json (root);
    }
  else
    {
      g_autoptr (RpTable) table = rp_table_new ("ll");

      rp_table_take_field (table, _ ("Song"), rp_describe_song (chart->song));
      rp_table_take_field (table, _ ("Artist"), g_strdup (chart->artist));
      rp_table_take_field (table, _ ("Author"), g_strdup (chart->author));
      rp_table_take_field (table, _ ("Format"), rp_describe_whole (chart->format_version));
      rp_table_take_field (table, _ ("BPM"), g_strdup_printf ("%g", chart->bpm));
      rp_table_take_field (table, _ ("Floors"), rp_describe_whole (chart->n_floors));
      rp_table_take_field (table, _ ("Events"), rp_describe_whole (chart->n_events));
      rp_table_take_field (table, _ ("Last floor at"), rp_describe_time (last_time, 3));
      rp_table_take_field (table, _ ("Floor hash"), rp_describe_whole (chart->floor_hash.current));
      rp_table_take_field (table, _ ("Id"), g_strdup (chart->id));
      rp_table_print (table);
    }

  return RP_EXIT_DONE;
}

/* Drops the noise that sines and cosines leave, such as 6e-17 for 0. */
static double
tidy (double position)
{
  return round (position * 1e9) / 1e9 + 0.0;
}

static double
get_bpm (const RpFloor *floor)
{
  return floor->flags & RP_FLOOR_STOPPED ? 0 : floor->bpm;
}

static void
print_floors_json (const RpChart *chart)
{
  for (guint i = 0; i < chart->n_floors; i++)
    {
      json_object *floor = json_object_new_object ();

      rp_json_set_int (floor, "floor", i);
      rp_json_set_number (floor, "time", rp_chart_get_time (chart, i));
      rp_json_set_number (floor, "x", tidy (chart->floors[i].x));
      rp_json_set_number (floor, "y", tidy (chart->floors[i].y));
      rp_json_set_number (floor, "bpm", get_bpm (&chart->floors[i]));
      rp_print_json_item (i, floor);
    }

  rp_print_json_end (chart->n_floors);
}

static void
print_floors (const RpChart *chart)
{
  rp_print_line ("%8s %12s %12s %12s %10s", _ ("Floor"), _ ("Time"), "x", "y", _ ("BPM"));

  for (guint i = 0; i < chart->n_floors; i++)
    {
      const RpFloor *floor = &chart->floors[i];
      g_autofree char *time =
        i > 0 ? rp_describe_time (rp_chart_get_time (chart, i), 3) : g_strdup ("");

      rp_print_line ("%8u %12s %12.3f %12.3f %10g", i, time, tidy (floor->x), tidy (floor->y),
                     get_bpm (floor));
    }
}

static RpExit
command_chart_floors (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpChart) chart = open_chart (invocation->arguments[0], error);

  if (chart == NULL)
    return RP_EXIT_FAILED;

  if (invocation->json)
    print_floors_json (chart);
  else
    print_floors (chart);

  return RP_EXIT_DONE;
}

static RpExit
command_chart_link (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpRun) run = rp_index_read_run (invocation->arguments[1], error);
  g_autoptr (RpLibrary) library = run != NULL ? rp_library_open (RP_LIBRARY_PLAYER, error) : NULL;
  guint n_relinked;

  if (library == NULL || !rp_library_pick_chart (library, run, invocation->arguments[0], error)
      || !rp_library_relink (library, NULL, &n_relinked, error))
    return RP_EXIT_FAILED;

  if (invocation->json)
    rp_print_json_count ("updated", n_relinked);
  else
    rp_print_line (_ ("The chart is linked."));

  return RP_EXIT_DONE;
}

static json_object *
level_to_json (const RpLevelRow *row)
{
  json_object *object = json_object_new_object ();

  rp_json_set_string (object, "path", row->path);
  rp_json_set_string (object, "song", row->song);
  rp_json_set_string (object, "artist", row->artist);
  rp_json_set_string (object, "author", *row->charter != '\0' ? row->charter : NULL);
  json_object_object_add (object, "floors",
                          row->n_floors > 0 ? json_object_new_int64 (row->n_floors) : NULL);
  rp_json_set_int (object, "runs", row->n_runs);
  rp_json_set_int (object, "clears", row->n_clears);
  rp_json_set_number (object, "best_x_accuracy", row->best_x_accuracy);
  rp_json_set_date (object, "last_played", row->date);
  return object;
}

static void
print_levels (const GArray *levels)
{
  const char *const headings[] = { _ ("Song"),     _ ("Artist"), _ ("Author"),
                                   _ ("Attempts"), _ ("X-Acc"),  _ ("File") };
  g_autoptr (RpTable) table = rp_table_new ("lllrrl");

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    rp_table_add (table, headings[i]);

  for (guint i = 0; i < levels->len; i++)
    {
      const RpLevelRow *row = &g_array_index (levels, RpLevelRow, i);

      rp_table_take (table, rp_describe_song (row->song));
      rp_table_add (table, row->artist);
      rp_table_add (table, row->charter);
      rp_table_take (table, rp_describe_whole (row->n_runs));
      rp_table_take (table, rp_describe_percent (row->best_x_accuracy));
      rp_table_add (table, row->path != NULL ? row->path : RP_UNKNOWN_MARK);
    }

  rp_table_print (table);
}

static RpExit
command_chart_list (const RpInvocation *invocation, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_autofree char *query = g_strjoinv (" ", invocation->arguments);
  g_autoptr (GArray) levels = NULL;

  if (library == NULL || !rp_cli_fill_index (library, error)
      || (levels = rp_library_search_levels (library, query, error)) == NULL)
    return RP_EXIT_FAILED;

  for (guint i = 0; invocation->json && i < levels->len; i++)
    rp_print_json_item (i, level_to_json (&g_array_index (levels, RpLevelRow, i)));

  if (invocation->json)
    rp_print_json_end (levels->len);
  else if (levels->len > 0)
    print_levels (levels);
  else
    rp_print_message (_ ("No charts match. Add their folder with “reprise-cli index DIR”."));

  return RP_EXIT_DONE;
}

const RpCommand rp_chart_commands[] = {
  { "chart list", command_chart_list, NULL, NULL },
  { "chart info", command_chart_info, NULL, NULL },
  { "chart floors", command_chart_floors, NULL, NULL },
  { "chart link", command_chart_link, NULL, NULL },
  { 0 },
};
