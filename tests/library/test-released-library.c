#include "rp-test-cli.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

/* Commit 9c5a909 wrote the files in data/released-library. Its library has the runs of data/rules
 * and two more, in /home/player. Each is tagged, and one has its chart picked by hand. */

#define N_RUNS 14

static void
copy_folder (const char *from, const char *to)
{
  g_autoptr (GDir) folder = g_dir_open (from, 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *source = g_build_filename (from, name, NULL);

      rp_test_copy (source, rp_test_sibling (to, name));
    }
}

static void
install_library (void)
{
  static const char *const tables[] = { "sources", "floor_tables", "chart_links", "chart_picks" };
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise/library.db", NULL);
  g_autofree char *index = rp_folder_dup_path (RP_FOLDER_CACHE, "index.db");
  sqlite3 *db = NULL;
  g_autofree char *data = g_path_get_dirname (path), *cache = g_path_get_dirname (index);

  g_mkdir_with_parents (data, 0700);
  g_mkdir_with_parents (cache, 0700);
  copy_folder (rp_test_data ("rules"), rp_test_home ("runs/any"));
  rp_test_copy (rp_test_data ("faults/changed-chart/run.sprp"), rp_test_home ("runs/run.sprp"));
  rp_test_copy (rp_test_data ("faults/changed-chart/right.adofai"),
                rp_test_home ("runs/right.adofai"));
  rp_test_copy (rp_test_data ("replays/audio-embedded.sprp"),
                rp_test_home ("runs/audio-embedded.sprp"));
  rp_test_copy (rp_test_data ("released-library/library.db"), path);
  rp_test_copy (rp_test_data ("released-library/index.db"), index);

  g_assert_cmpint (sqlite3_open (path, &db), ==, SQLITE_OK);
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      char *sql = sqlite3_mprintf (
        "UPDATE %s SET path = replace (replace (path, '/home/player', %Q), '/', %Q)", tables[i],
        g_get_home_dir (), G_DIR_SEPARATOR_S);

      g_assert_cmpint (sqlite3_exec (db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
      sqlite3_free (sql);
    }
  sqlite3_close (db);
}

static json_object *
find_row (json_object *list, const char *name)
{
  for (guint i = 0; i < json_object_array_length (list); i++)
    if (strstr (rp_test_get_string (json_object_array_get_idx (list, i), "/path"), name) != NULL)
      return json_object_array_get_idx (list, i);

  g_error ("%s is not listed", name);
}

static json_object *
list_whole_library (void)
{
  json_object *list = cli_json (0, "list", "--json", "tag:\"연습 łódź\"");
  g_autoptr (json_object) before =
    rp_test_load_json (rp_test_data ("released-library/annotations.json"));
  g_autoptr (json_object) after = NULL;

  cli_succeeds ("tag", "export", rp_test_home ("annotations.json"));
  after = rp_test_load_json (rp_test_home ("annotations.json"));
  g_assert_true (json_object_equal (before, after));

  g_assert_cmpuint (json_object_array_length (list), ==, N_RUNS);
  g_assert_cmpstr (rp_test_get_string (find_row (list, "audio-embedded"), "/chart"), ==,
                   rp_test_home ("elsewhere/short.adofai"));
  return list;
}

static double
get_unstable_rate (json_object *list, const char *name)
{
  return rp_test_get_number (find_row (list, name), "/unstable_rate");
}

static void
assert_long_pause (void)
{
  g_autoptr (json_object) hits =
    cli_json (0, "hits", "--json", rp_test_home ("runs/u-turn-pause.psprp"));

  rp_assert_near (rp_test_get_number (hits, "/2/song_time"), 2 + 2, 0.01);
}

static void
test_with_its_charts (void)
{
  g_autoptr (json_object) list = NULL;

  install_library ();
  list = list_whole_library ();

  for (guint i = 0; i < N_RUNS; i++)
    g_assert_true (json_object_get_boolean (
      rp_test_get (json_object_array_get_idx (list, i), "/timing_confirmed")));
  rp_assert_near (get_unstable_rate (list, "free-roam-moves"), 34.29, 0.01);
  assert_long_pause ();
}

static void
test_without_its_charts (void)
{
  static const char *const linked[] = {
    "right", "plain", "free-roam-moves", "u-turn-pause", "speed-multiplier", "planets-speed-offset"
  };
  g_autoptr (json_object) list = NULL;

  install_library ();
  for (guint i = 0; i < G_N_ELEMENTS (linked); i++)
    {
      g_autofree char *name = g_strdup_printf ("runs/%s.adofai", linked[i]);

      g_assert_cmpint (g_unlink (rp_test_home (name)), ==, 0);
    }
  list = list_whole_library ();

  rp_assert_near (get_unstable_rate (list, "run.sprp"), 320, 0.5);
  rp_assert_near (get_unstable_rate (list, "free-roam-moves"), 34.29, 0.01);
  g_assert_cmpfloat (get_unstable_rate (list, "speed-multiplier"), >, 0);
  assert_long_pause ();

  /* The table has the wrong speed and not the event behind it, so only the link can stay. */
  rp_assert_near (get_unstable_rate (list, "planets-speed-offset"), NAN, 0);
  g_assert_nonnull (rp_test_get (find_row (list, "planets-speed-offset"), "/chart"));
}

static void
test_floor_table (gconstpointer name)
{
  g_autofree char *table_name =
    g_strdup_printf ("released-library/%s.floor-table-1", (char *) name);
  g_autofree char *chart_name = g_strdup_printf ("rules/%s.adofai", (char *) name);
  g_autoptr (GBytes) table = rp_test_read (rp_test_data (table_name));
  g_autoptr (RpChart) chart = rp_chart_load (rp_test_data (chart_name), NULL);
  g_autoptr (RpChart) upgraded = rp_chart_from_table (table, NULL);
  g_autoptr (GBytes) saved = rp_chart_to_table (upgraded);
  g_autoptr (RpChart) reread = rp_chart_from_table (saved, NULL);

  g_assert_true (rp_chart_plays_alike (upgraded, chart));
  g_assert_true (rp_chart_plays_alike (reread, chart));
  g_assert_cmpstr (upgraded->id, ==, chart->id);
  g_assert_cmpint (upgraded->time_hash.current, ==, chart->time_hash.current);
  for (guint i = 0; i < chart->n_floors; i++)
    rp_assert_near (upgraded->floors[i].target_angle, chart->floors[i].target_angle, 1e-6);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/released-library/with-its-charts", test_with_its_charts);
  g_test_add_func ("/released-library/without-its-charts", test_without_its_charts);
  g_test_add_data_func ("/released-library/table/first-floor", "first-floor-back",
                        test_floor_table);
  g_test_add_data_func ("/released-library/table/free-roam", "free-roam-turned", test_floor_table);
  g_test_add_data_func ("/released-library/table/planets", "planets-midspin-twirl",
                        test_floor_table);
  g_test_add_data_func ("/released-library/table/u-turn", "u-turn-pause", test_floor_table);

  return g_test_run ();
}
