#include <glib/gstdio.h>

#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-level-cache.h"
#include "model/chart/rp-zipped-level.h"
#include "model/strip/rp-strip.h"
#include "rp-test-zip.h"
#include "util/rp-file.h"

#define CHART(angles, title, song)                                                                 \
  "{\"angleData\":[" angles "],\"settings\":{\"version\":15,\"bpm\":120,\"song\":\"" title         \
  "\",\"songFilename\":\"" song "\"},\"actions\":[]}"
#define PLAIN_CHART CHART ("0,0", "Plain", "song.ogg")

static void
assert_finds (const char *chart_path, const char *name, const char *expected)
{
  g_autoptr (RpChartFiles) files = rp_chart_files_new (chart_path, NULL);
  g_autofree char *path = rp_chart_files_find_song (files, name);
  g_autofree char *cache = rp_folder_dup_path (RP_FOLDER_CACHE, "levels");
  g_autofree char *contents = NULL;

  g_assert_true (rp_chart_files_check (files, NULL));
  g_assert_true (path == NULL || rp_file_is_within (path, cache));
  g_assert_true (path == NULL || g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static void
assert_title (const char *path, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpChart) chart = rp_chart_load (path, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (chart->song, ==, expected);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rp_chart_load (path, &error));
  rp_assert_contains (error->message, cause);
}

static guint
count_files (const char *folder)
{
  g_auto (GStrv) children = rp_folder_list (folder, NULL, NULL);
  guint count = children == NULL && g_file_test (folder, G_FILE_TEST_EXISTS);

  for (guint i = 0; children != NULL && children[i] != NULL; i++)
    count += count_files (children[i]);

  return count;
}

static guint
count_cached (void)
{
  g_autofree char *cache = rp_folder_dup_path (RP_FOLDER_CACHE, "levels");

  return count_files (cache);
}

static void
test_layouts (void)
{
  const char *zip = rp_test_home ("Level.ADOZIP");
  g_autofree char *easy = g_build_filename (zip, "Top", "easy.adofai", NULL);
  g_autofree char *missing = g_build_filename (zip, "hard.adofai", NULL);
  g_autoptr (RpZippedLevel) level = NULL;
  const char *const *charts;

  write_zip (zip, { "__MACOSX/Top/._main.adofai", .text = "resource fork" },
             { "Top\\backup.adofai", .text = CHART ("0,0,0,0,0,0,0,0", "Backup", "a.ogg") },
             { "Top\\easy.adofai", .text = CHART ("0", "Easy", "a.ogg") },
             { "Top\\hard.adofai", .text = CHART ("0,0,0", "Hard", "a.ogg") },
             { "Top\\A.OGG", .text = "song" }, { "Top\\b.mp3", .text = "converted" },
             { "Top/art/./bg.png", .text = "picture" }, { "common.png", .text = "above" });

  assert_title (zip, "Hard");
  assert_title (easy, "Easy");
  assert_refused (missing, "no chart of that name");
  g_assert_cmpuint (count_cached (), ==, 0);

  level = rp_zipped_level_open (zip, NULL);
  charts = rp_zipped_level_get_charts (level);
  g_assert_cmpuint (g_strv_length ((GStrv) charts), ==, 3);
  g_assert_true (rp_chart_is_backup (charts[2]));

  assert_finds (zip, "a.ogg", "song");
  assert_finds (easy, "a.ogg", "song");
  g_assert_cmpuint (count_cached (), ==, 1);
  assert_finds (easy, "b.ogg", "converted");
  assert_finds (easy, "art\\BG.png", "picture");
  assert_finds (easy, "../common.png", "above");
  assert_finds (easy, "common.png", NULL);

  /* `level` still has it open. */
  g_assert_no_errno (g_rename (zip, rp_test_home ("older.zip")));
  write_zip (zip, { "big.adofai", .text = CHART ("0,0,0,0", "Big", "a.ogg") },
             { "main.adofai", .text = CHART ("0", "Main", "a.ogg") }, { "a.ogg", .text = "newer" });
  assert_title (zip, "Main");
  assert_finds (zip, "a.ogg", "newer");
}

/* The bytes are from the code pages' tables. */
static void
test_names (void)
{
  static const struct
  {
    const char *name;
    const char *stored;
    gboolean is_marked;
  } cases[] = {
    { "노래", "노래", TRUE },
    { "노래", "노래", FALSE },
    { "노래", "\xe1\x84\x82\xe1\x85\xa9\xe1\x84\x85\xe1\x85\xa2", FALSE }, /* macOS splits them */
    { "노래", "\xb3\xeb\xb7\xa1", FALSE },                                 /* CP949 */
    { "똠", "\x8c\x63", FALSE },                                           /* and not EUC-KR */
    { "音乐", "\xd2\xf4\xc0\xd6", FALSE },                                 /* GBK */
    { "茅", "\xc3\xa9", FALSE },                                           /* also UTF-8's é */
    { "乗", "\x81\x5c", FALSE },                                           /* half a backslash */
    { "ソ", "\x83\x5c", FALSE },                                           /* CP932 */
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *file_name = g_strdup_printf ("%u.zip", i);
      g_autofree char *chart = g_strdup_printf (CHART ("0", "T", "%s.ogg"), cases[i].name);
      g_autofree char *chart_entry = g_strconcat (cases[i].stored, "/main.adofai", NULL);
      g_autofree char *song_entry = g_strdup_printf ("%s/%s.ogg", cases[i].stored, cases[i].stored);
      g_autofree char *song = g_strconcat (cases[i].name, ".ogg", NULL);
      g_autofree char *found = NULL, *composed = NULL;
      const char *zip = rp_test_home (file_name);

      write_zip (zip, { chart_entry, chart, .is_marked_utf8 = cases[i].is_marked },
                 { song_entry, "song", .is_marked_utf8 = cases[i].is_marked });
      found = rp_chart_resolve_path (zip);
      composed = g_utf8_normalize (found, -1, G_NORMALIZE_NFC);
      rp_assert_contains (composed, cases[i].name);
      assert_finds (found, song, "song");
    }
}

/* The chart names only ASCII files. Python's json module writes a title as in the second case. */
static void
test_names_like_the_title (void)
{
  static const char *const cases[][3] = {
    { CHART ("0", "IU - 노래", "a.ogg"), "\xb3\xeb\xb7\xa1 \xb0\xa1.adofai", "노래 가.adofai" },
    { CHART ("0", "\\u97f3\\u4e50", "a.ogg"), "\xd2\xf4\xc0\xd6/\xb0\xa1.adofai", "啊.adofai" },
  };
  const char *zip = rp_test_home ("level.zip");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *found = NULL;

      write_zip (zip, { "backup.adofai", .text = CHART ("0", "다른", "a.ogg") },
                 { cases[i][1], .text = cases[i][0] });
      found = rp_chart_resolve_path (zip);
      rp_assert_contains (found, cases[i][2]);
    }
}

static void
test_names_without_a_clue (void)
{
  const char *zip = rp_test_home ("level.zip");
  g_autoptr (RpZippedLevel) level = NULL;

  write_zip (zip, { "\xb0\xa1/\xb3\xaa.adofai", .text = CHART ("0,0", "One", "song.ogg") },
             { "\xb0\xa1/\xb4\xd9.adofai", .text = CHART ("0", "Two", "song.ogg") },
             { "\xb0\xa1/song.ogg", .text = "song" });
  level = rp_zipped_level_open (zip, NULL);
  assert_title (rp_zipped_level_get_charts (level)[0], "One");
  assert_title (rp_zipped_level_get_charts (level)[1], "Two");
  assert_finds (rp_zipped_level_get_charts (level)[1], "song.ogg", "song");
}

static void
test_stays_in_cache (void)
{
  const char *zip = rp_test_home ("levels/level.zip");

  rp_test_write_text (rp_test_home ("levels/private.png"), "the user's");
  write_zip (zip, { "main.adofai", .text = PLAIN_CHART }, { "../out.png", .text = "out" },
             { "/root.png", .text = "rooted" }, { "a.png/..\\..\\b.png", .text = "out" },
             { "link.png", "../private.png", .is_link = TRUE });

  assert_finds (zip, "../out.png", NULL);
  assert_finds (zip, "../b.png", NULL);
  assert_finds (zip, "../private.png", NULL);
  assert_finds (zip, "link.png", NULL);
  assert_finds (zip, "/root.png", "rooted");
  g_assert_cmpuint (count_cached (), ==, 1);
  g_assert_cmpuint (count_files (rp_test_home ("levels")), ==, 2);
}

static void
test_limits (void)
{
  const char *zip = rp_test_home ("level.zip");
  g_autofree RpTestZipEntry *many = g_new (RpTestZipEntry, RP_ZIP_MAX_ENTRIES + 1);
  g_autoptr (GStringChunk) names = g_string_chunk_new (4096);

  write_zip (zip, { "main.adofai", .text = PLAIN_CHART }, { "a.png", "a", .stated_size = 1U << 30 },
             { "b.png", "b", .stated_size = 1U << 30 });
  assert_refused (zip, "unpacks to more than the limit of 2.0");

  many[0] = (RpTestZipEntry){ "main.adofai", .text = PLAIN_CHART };
  for (guint i = 1; i <= RP_ZIP_MAX_ENTRIES; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      many[i] = (RpTestZipEntry){ g_string_chunk_insert (names, name), .text = "x" };
    }
  rp_test_write_zip (zip, many, RP_ZIP_MAX_ENTRIES + 1);
  assert_refused (zip, "more files than the limit of 50000");

  write_zip (zip, { "notes.txt", .text = "text" });
  assert_refused (zip, "no .adofai chart");
  rp_test_write_text (zip, "PK\3\4 and then the download broke off");
  assert_refused (zip, "The zip cannot be read");
}

static void
test_headers_that_lie (void)
{
  const char *zip = rp_test_home ("level.zip");
  g_autofree char *long_text = g_strnfill ((gsize) 4 * 1024 * 1024, 'x');
  g_autoptr (GError) error = NULL;

  write_zip (zip, { "main.adofai", long_text, .stated_size = 10 });
  assert_refused (zip, "The zip ");
  write_zip (zip, { "main.adofai", PLAIN_CHART, .stated_size = 100000 });
  assert_refused (zip, "The zip ");

  write_zip (zip, { "main.adofai", .text = PLAIN_CHART },
             { "song.ogg", long_text, .stated_size = 300000 });
  g_assert_null (rp_chart_find_song (zip, "song.ogg", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  g_assert_cmpuint (count_cached (), ==, 0);
}

/* Room is made for a level's stated size, so none of these needs to be large. */
static void
test_cache_is_bounded (void)
{
  const char *zips[] = { rp_test_home ("a.zip"), rp_test_home ("b.zip"), rp_test_home ("c.zip") };
  g_autofree char *song = g_strnfill (100000, 's');
  g_autofree char *resolved = NULL, *oldest = NULL;
  g_autoptr (GFile) folder = NULL;

  for (guint i = 0; i < 2; i++)
    {
      write_zip (zips[i], { "main.adofai", .text = PLAIN_CHART }, { "song.ogg", .text = song });
      assert_finds (zips[i], "song.ogg", song);
    }

  g_assert_cmpuint (count_cached (), ==, 2);
  resolved = rp_file_resolve (zips[1]);
  oldest = rp_level_cache_dup_folder (resolved);
  folder = g_file_new_for_path (oldest);
  g_assert_true (g_file_set_attribute_uint64 (folder, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000000000,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));

  write_zip (zips[2], { "main.adofai", .text = PLAIN_CHART }, { "song.ogg", .text = "third" },
             { "video.mp4", "v", .stated_size = RP_LEVEL_CACHE_MAX_SIZE - 150000 });
  assert_finds (zips[2], "song.ogg", "third");
  g_assert_cmpuint (count_cached (), ==, 2);
  g_assert_false (g_file_test (oldest, G_FILE_TEST_EXISTS));
}

static void
test_strip (void)
{
  const char *zip = rp_test_home ("level.zip");
  const char *again = rp_test_home ("out/b.adofai");
  const RpStripOptions options = { 0 };
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (RpStrip) strip = NULL;
  g_autoptr (GBytes) before = NULL, after = NULL;
  g_autofree char *song = NULL;

  write_zip (
    zip, { "Top/main.adofai", .text = CHART ("0,0", "T", "song.ogg\",\"bgVideo\":\"a:/song.wmv") },
    { "Top/song.ogg", .text = "song" }, { "Top/a:/song.wmv", .text = "video" });
  before = rp_test_read (zip);
  strip = rp_strip_load (zip, NULL);

  g_assert_false (rp_strip_save (strip, &options, zip, TRUE, TRUE, NULL));
  after = rp_test_read (zip);
  g_assert_true (g_bytes_equal (before, after));

  g_assert_true (
    rp_strip_save (strip, &options, rp_test_home ("out/a.adofai"), FALSE, FALSE, NULL));
  g_assert_true (
    g_file_get_contents (rp_test_home ("out/level files/song.ogg"), &song, NULL, NULL));
  g_assert_cmpstr (song, ==, "song");
  g_assert_true (
    g_file_test (rp_test_home ("out/level files/a_/song.wmv"), G_FILE_TEST_IS_REGULAR));

  /* The next chart takes the same copies. */
  g_assert_true (rp_strip_save (strip, &options, again, FALSE, FALSE, NULL));
  g_assert_cmpuint (count_files (rp_test_home ("out")), ==, 4);
  chart = rp_chart_load (again, NULL);
  g_assert_cmpstr (chart->song_file_name, ==, "level files/song.ogg");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/zipped-level/layouts", test_layouts);
  g_test_add_func ("/zipped-level/names", test_names);
  g_test_add_func ("/zipped-level/names-like-the-title", test_names_like_the_title);
  g_test_add_func ("/zipped-level/names-without-a-clue", test_names_without_a_clue);
  g_test_add_func ("/zipped-level/stays-in-cache", test_stays_in_cache);
  g_test_add_func ("/zipped-level/limits", test_limits);
  g_test_add_func ("/zipped-level/headers-that-lie", test_headers_that_lie);
  g_test_add_func ("/zipped-level/cache-is-bounded", test_cache_is_bounded);
  g_test_add_func ("/zipped-level/strip", test_strip);

  return g_test_run ();
}
