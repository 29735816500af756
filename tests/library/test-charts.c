#include "library/browse/rp-levels.h"
#include "library/browse/rp-overview.h"
#include "rp-test-cli.h"
#include "rp-test-zip.h"
#include "util/rp-file.h"

#define CHART(angles, song, author)                                                                \
  "{\"angleData\":[" angles "],\"settings\":{\"version\":15,\"bpm\":120,\"song\":\"" song          \
  "\",\"artist\":\"Band\",\"author\":\"" author "\",\"songFilename\":\"a.ogg\"},\"actions\":[]}"
#define AURORA CHART ("0,90,0,0,90,0", "Aurora", "<color=red>Zoë</color>")
#define BOREAL CHART ("0,0,45,0,0", "Boreal", "얼음")
#define COMET CHART ("0,0,0", "comet", "Zoe & Max")

static void
assert_lists (RpLibrary *library, const char *query, const char *expected)
{
  g_autoptr (GArray) levels = rp_library_search_levels (library, query, NULL);
  g_autoptr (GString) songs = g_string_new (NULL);

  for (guint i = 0; i < levels->len; i++)
    g_string_append_printf (songs, "%s%s", i > 0 ? " " : "",
                            g_array_index (levels, RpLevelRow, i).song);
  g_assert_cmpstr (songs->str, ==, expected);
}

static const char *
play (const char *text, const char *name)
{
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);

  return rp_test_simulate (
    chart, (RpSimulatedPlayer){ .sigma_ms = 5, .start_time = G_GINT64_CONSTANT (1790000000000) },
    rp_test_home (name));
}

static void
test_search (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (json_object) listed = NULL;
  const char *id = play (COMET, "in/comet.sprp");

  rp_test_write_text (rp_test_home ("in/b/main.adofai"), BOREAL);
  rp_test_write_text (rp_test_home ("in/b/backup.adofai"), CHART ("0", "Draft", ""));
  rp_test_write_text (rp_test_home ("in/comet.adofai"), COMET);
  write_zip (rp_test_home ("in/both.zip"), { "a.adofai", .text = AURORA },
             { "b.adofai", .text = BOREAL });
  g_assert_cmpuint (rp_test_scan (library, rp_test_home ("in")).charts, ==, 5);
  rp_test_tag (library, id, "pb");

  assert_lists (library, "", "comet Aurora Boreal");
  assert_lists (library, "band bor", "Boreal");
  assert_lists (library, "zoe", "comet Aurora");
  assert_lists (library, "-zoe", "Boreal");
  assert_lists (library, "charter:음", "Boreal");
  assert_lists (library, "charter:aurora", "");
  assert_lists (library, "charter:zoe tag:pb", "comet");
  g_assert_cmpuint (rp_test_count (library, "charter:MAX"), ==, 1);
  g_assert_cmpuint (rp_test_count (library, "charter:얼음"), ==, 0);

  listed = cli_json (0, "chart", "list", "boreal", "--json");
  g_assert_cmpuint (json_object_array_length (listed), ==, 1);
  g_assert_cmpstr (rp_test_get_string (listed, "/0/author"), ==, "얼음");
  g_assert_cmpfloat (rp_test_get_number (listed, "/0/floors"), ==, 6);
  g_assert_cmpfloat (rp_test_get_number (listed, "/0/runs"), ==, 0);
  g_assert_true (g_str_has_suffix (rp_test_get_string (listed, "/0/path"), "main.adofai"));
}

static void
test_runs_link_to_zips (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autofree char *cache = rp_folder_dup_path (RP_FOLDER_CACHE, "levels");
  const char *zip = rp_test_home ("in/level.adozip");
  g_autoptr (RpRunRow) row = NULL;
  g_autoptr (RpOverview) overview = NULL;

  play (BOREAL, "in/run.sprp");
  write_zip (zip, { "Top/main.adofai", .text = AURORA }, { "Top/a.ogg", .text = "song" });
  write_zip (rp_test_home ("in/photos.zip"), { "a.jpg", "a", .stated_size = G_MAXUINT32 - 1 });
  rp_test_scan (library, rp_test_home ("in"));
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 0);

  write_zip (zip, { "Top/main.adofai", .text = COMET }, { "Top/other.adofai", .text = BOREAL },
             { "Top/broken.adofai", .text = "{" }, { "Top/a.ogg", .text = "song" });
  rp_test_scan (library, NULL);
  row = rp_test_find (library, "is:charted");
  g_assert_true (g_str_has_suffix (row->chart_path, "other.adofai"));
  g_assert_false (g_file_test (cache, G_FILE_TEST_EXISTS));
  assert_lists (library, "", "Boreal comet");

  overview = rp_library_get_overview (library, NULL);
  g_assert_cmpuint (overview->problems->len, ==, 1);
  rp_assert_contains (g_array_index (overview->problems, RpOverviewItem, 0).name, "broken.adofai");

  g_assert_true (rp_file_delete (zip, NULL));
  g_assert_cmpuint (rp_test_scan (library, NULL).charts, ==, 0);
  assert_lists (library, "", "Boreal");
  g_assert_cmpuint (rp_test_count (library, "is:charted"), ==, 1);
}

static void
test_named_zip_gives_the_fitting_chart (void)
{
  const char *zip = rp_test_home ("level.zip");
  g_autoptr (RpOpenedRun) run = NULL;

  play (BOREAL, "run.sprp");
  write_zip (zip, { "main.adofai", .text = AURORA }, { "other.adofai", .text = BOREAL });
  run = rp_opened_run_new (NULL, rp_test_home ("run.sprp"), zip, NULL);
  g_assert_true (g_str_has_suffix (run->chart_path, "other.adofai"));
  g_assert_nonnull (run->analysis->chart);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/charts/search", test_search);
  g_test_add_func ("/charts/runs-link-to-zips", test_runs_link_to_zips);
  g_test_add_func ("/charts/named-zip", test_named_zip_gives_the_fitting_chart);

  return g_test_run ();
}
