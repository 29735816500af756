/* The user's data under damage: backups, restoring, and what must work meanwhile. */

#include "rp-test-media.h"

#include <sqlite3.h>

#define DATA "\"$XDG_DATA_HOME/reprise\""
#define OVERWRITE_HEAD "dd if=/dev/zero of=library.db bs=100 count=1 conv=notrunc 2>&1"

static void
tag (const char *name)
{
  cli_succeeds ("tag", "add", name, rp_test_home ("run.psprp"));
}

static void
set_up (void)
{
  rp_test_write_level ("x3", "", "");
  cli_succeeds ("index", g_get_home_dir ());
  tag ("a");
  tag ("b");
}

static void
assert_tags (const char *expected)
{
  assert_prints (expected, "\"$RP_CLI\" tag list | cut -c9-");
}

static void
test_restore (gconstpointer damage)
{
  g_auto (RpOutput) refused = { 0 };
  g_autoptr (json_object) result = NULL;
  g_autoptr (json_object) runs = NULL;
  const char *kept;

  set_up ();
  shell_succeeds ("cd " DATA "; %s; cp library.db ~/damaged || true; cksum backups/* > ~/backups",
                  (const char *) damage);

  refused = cli (1, "tag", "add", "c", rp_test_home ("run.psprp"));
  rp_assert_contains (refused.err, "library restore");
  shell_succeeds ("cd " DATA "; cksum backups/* | cmp - ~/backups");

  result = cli_json (0, "library", "restore", "--json");
  kept = rp_test_get_string (result, "/damaged");
  if (kept != NULL)
    shell_succeeds ("cmp damaged '%s'", kept);
  else
    shell_succeeds ("test ! -e damaged");

  tag ("d");
  assert_tags ("a b d");
  runs = cli_json (0, "list", "--json", "tag:a", "is:charted");
  g_assert_cmpuint (json_object_array_length (runs), ==, 1);
}

/* Adding a tag does not read the table of notes, so only the backup's check can see this. */
static void
test_damage_is_never_backed_up (void)
{
  g_auto (RpOutput) refused = { 0 };

  set_up ();
  shell_succeeds ("cd " DATA
                  "; dd if=/dev/zero of=library.db bs=4096 seek=5 count=1 conv=notrunc 2>&1;"
                  "cksum backups/* > ~/backups");
  refused = cli (1, "tag", "add", "c", rp_test_home ("run.psprp"));
  rp_assert_contains (refused.err, "library restore");
  assert_prints ("2", "cd " DATA "; cksum backups/* | cmp - ~/backups; ls -A backups | wc -l");
}

static void
test_newest_sound_backup (void)
{
  set_up ();
  shell_succeeds ("cd " DATA "; " OVERWRITE_HEAD
                  "; truncate -s 9000 \"backups/$(ls backups | tail -1)\"");
  cli_succeeds ("library", "restore");
  assert_tags ("a");
}

static void
test_nothing_to_restore (void)
{
  g_autoptr (json_object) result = NULL;
  g_auto (RpOutput) refused = { 0 };

  set_up ();
  shell_succeeds ("cd " DATA "; rm \"backups/$(ls backups | tail -1)\"");
  result = cli_json (0, "library", "restore", "--json");
  g_assert_null (rp_test_get (result, "/backup"));
  assert_tags ("a b");

  shell_succeeds ("cd " DATA "; rm -r backups; " OVERWRITE_HEAD "; cp library.db ~/damaged");
  refused = cli (1, "library", "restore");
  rp_assert_contains (refused.err, "no intact backup");
  shell_succeeds ("cd " DATA "; cmp library.db ~/damaged; rm library.db");
  assert_tags ("");
}

static void
test_not_while_in_use (void)
{
  G_GNUC_UNUSED g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_auto (RpOutput) refused = { 0 };

  set_up ();
  shell_succeeds ("cd " DATA "; " OVERWRITE_HEAD);
  refused = cli (1, "library", "restore");
  rp_assert_contains (refused.err, "in use");
}

static void
test_rotation (void)
{
  set_up ();
  for (guint day = 1; day <= 6; day++)
    {
      shell_succeeds ("cd " DATA "/backups; for f in *; do touch -r $f -d '-1 day' $f; done");
      tag ("c");
      tag ("d");
      tag ("e");
    }

  /* A scan made the first, and three of each day followed the first two tags. */
  assert_prints ("12 15 18 20 21", "ls -A " DATA "/backups | sed 's/library-0*//; s/.db//'");
}

static void
run_sql (const char *path, const char *sql, sqlite3 **db)
{
  g_assert_cmpint (sqlite3_open (path, db), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (*db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
}

/* The backup that the scan made would otherwise do for a minute. */
static void
test_first_tag_of_a_large_library (void)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "library.db", NULL);
  sqlite3 *db;

  rp_test_write_level ("x3", "", "");
  cli_succeeds ("index", g_get_home_dir ());
  run_sql (path, "INSERT INTO floor_tables VALUES ('', '', 0, 0, '', zeroblob (8000000))", &db);
  sqlite3_close (db);

  tag ("first");
  shell_succeeds ("cd " DATA "; " OVERWRITE_HEAD "; \"$RP_CLI\" library restore");
  assert_tags ("first");
}

/* SQLite cannot open its shared memory, which stands for any failure that is not the index's. */
static void
test_index_outlives_a_failed_read (void)
{
  set_up ();
  shell_succeeds ("cd \"$RP_CACHE\"; cp index.db ~/index; ln -s nowhere/else index.db-shm");
  rp_output_clear ((RpOutput[]){ cli (1, "list") });
  shell_succeeds ("cd \"$RP_CACHE\"; cmp index.db ~/index");
}

/* Past a limit on file sizes, a write fails as on a full disk. */
static void
test_replays_are_still_read (void)
{
  static const char *const harms[] = {
    "trap '' XFSZ; ulimit -f 0",
    "dd if=/dev/zero of=library.db bs=4096 seek=1 count=20 conv=notrunc 2>/dev/null",
    OVERWRITE_HEAD,
  };

  set_up ();
  /* Windows has no such limit. */
  for (guint i = rp_process_is_on_windows; i < G_N_ELEMENTS (harms); i++)
    assert_prints (
      "2",
      "cd " DATA
      "; { %s; } >/dev/null; \"$RP_CLI\" info ~/run.psprp 2>&1 | grep -c 'library.db\\|Unstable rate.*[0-9]'",
      harms[i]);
}

static void
test_tags_without_an_index (void)
{
  rp_test_write_level ("x3", "", "");
  tag ("a");
  assert_prints ("     1  a", "\"$RP_CLI\" tag list");
}

static void
test_own_files_are_no_output (void)
{
  set_up ();
  assert_prints (
    "1 1 1 1 1 1",
    "ln -s " DATA
    " link; for f in link/library.db link/library.db-wal link/queue.json link/backups/$(ls link/backups | tail -1) \"$RP_CACHE/index.db\"; do"
    " \"$RP_CLI\" tag export --overwrite \"$f\" 2>&1 | grep -c 'its own data'; done;"
    "\"$RP_CLI\" trace verify --overwrite --json-out link/library.db 2>&1 | grep -c 'its own data'");
  assert_tags ("a b");
}

static void
test_damaged_queue (void)
{
  static const char *const texts[] = { "", "{\"version\": 1, \"jo", "[]",
                                       "{\"version\": 1, \"jobs\": [7]}" };
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "queue.json", NULL);

  shell_succeeds ("mkdir -p " DATA);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_auto (RpOutput) first = { 0 }, second = { 0 };

      rp_test_write_text (path, texts[i]);
      first = cli (0, "queue", "list");
      second = cli (0, "queue", "list");
      rp_assert_contains (first.err, "queue (damaged).json");
      g_assert_cmpstr (second.err, ==, "");
      assert_prints (texts[i],
                     "cd " DATA "; cat 'queue (damaged).json'; rm 'queue (damaged).json'");
    }

  rp_test_write_text (path, "{\"version\": 2}");
  rp_output_clear ((RpOutput[]){ cli (1, "queue", "list") });
  assert_prints ("{\"version\": 2}", "cat " DATA "/queue.json");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/backups/restore/head", OVERWRITE_HEAD, test_restore);
  g_test_add_data_func ("/backups/restore/tags",
                        "dd if=/dev/zero of=library.db bs=4096 seek=2 count=2 conv=notrunc 2>&1",
                        test_restore);
  g_test_add_data_func ("/backups/restore/cut-short", "truncate -s 6000 library.db", test_restore);
  g_test_add_data_func ("/backups/restore/emptied", "truncate -s 0 library.db", test_restore);
  g_test_add_data_func ("/backups/restore/deleted", "rm library.db", test_restore);
  g_test_add_func ("/backups/damage-is-never-backed-up", test_damage_is_never_backed_up);
  g_test_add_func ("/backups/newest-sound-backup", test_newest_sound_backup);
  g_test_add_func ("/backups/nothing-to-restore", test_nothing_to_restore);
  g_test_add_func ("/backups/not-while-in-use", test_not_while_in_use);
  g_test_add_func ("/backups/rotation", test_rotation);
  g_test_add_func ("/backups/first-tag-of-a-large-library", test_first_tag_of_a_large_library);
  g_test_add_func ("/backups/index-outlives-a-failed-read", test_index_outlives_a_failed_read);
  g_test_add_func ("/backups/replays-are-still-read", test_replays_are_still_read);
  g_test_add_func ("/backups/tags-without-an-index", test_tags_without_an_index);
  g_test_add_func ("/backups/own-files-are-no-output", test_own_files_are_no_output);
  g_test_add_func ("/backups/damaged-queue", test_damaged_queue);

  return g_test_run ();
}
