/* Tags and notes survive whatever happens to files, the index and other processes. */

#include "rp-test.h"

#include <glib/gstdio.h>

#include "library/browse/rp-annotations.h"
#include "library/core/rp-library-private.h"
#include "model/formats/rp-replay-file.h"

#define N_WRITERS 4
#define TAGS_PER_WRITER 8

/* A library with one run in "runs/run.sprp", tagged "pb". */
static RpLibrary *
make_library (const char **run_id)
{
  RpLibrary *library = rp_test_open_library ();
  g_autoptr (RpRunRow) row = NULL;

  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), rp_test_home ("runs/run.sprp"));
  rp_test_scan (library, rp_test_home ("runs"));
  row = rp_test_find (library, "");
  rp_test_tag (library, row->id, "pb");

  if (run_id != NULL)
    *run_id = g_intern_string (row->id);

  return library;
}

static void
assert_tagged_at (RpLibrary *library, const char *path)
{
  g_autoptr (RpRunRow) row = NULL;

  rp_test_scan (library, NULL);
  row = rp_test_find (library, "tag:pb");
  g_assert_cmpstr (row->path, ==, rp_test_home (path));
}

static void
test_move_and_rename (void)
{
  g_autoptr (RpLibrary) library = make_library (NULL);

  rp_test_move (rp_test_home ("runs/run.sprp"), rp_test_home ("runs/renamed.sprp"));
  assert_tagged_at (library, "runs/renamed.sprp");

  rp_test_move (rp_test_home ("runs/renamed.sprp"), rp_test_home ("other/moved.sprp"));
  rp_test_scan (library, rp_test_home ("other"));
  assert_tagged_at (library, "other/moved.sprp");
}

static void
test_reencryption (void)
{
  g_autoptr (RpLibrary) library = make_library (NULL);
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_home ("runs/run.sprp"));

  g_assert_true (rp_replay_save (run, rp_test_home ("runs/run.sprp"), TRUE, NULL));
  g_assert_cmpuint (rp_test_scan (library, NULL).updated, ==, 1);
  assert_tagged_at (library, "runs/run.sprp");

  g_assert_true (rp_replay_save (run, rp_test_home ("runs/run.psprp"), FALSE, NULL));
  g_assert_no_errno (g_unlink (rp_test_home ("runs/run.sprp")));
  assert_tagged_at (library, "runs/run.psprp");
}

static void
test_folder_vanishes_and_returns (void)
{
  g_autoptr (RpLibrary) library = make_library (NULL);

  rp_test_move (rp_test_home ("runs"), rp_test_home ("unplugged"));
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 0);

  rp_test_move (rp_test_home ("unplugged"), rp_test_home ("runs"));
  assert_tagged_at (library, "runs/run.sprp");
}

static const char *
get_index_path (void)
{
  g_autofree char *path = rp_folder_dup_path (RP_FOLDER_CACHE, "index.db");

  return g_intern_string (path);
}

static void
test_index_deleted_or_ruined (void)
{
  g_autoptr (RpLibrary) library = make_library (NULL);

  g_clear_pointer (&library, rp_library_close);
  g_assert_no_errno (g_unlink (get_index_path ()));
  library = rp_test_open_library ();
  g_assert_true (rp_library_index_is_empty (library));
  assert_tagged_at (library, "runs/run.sprp");

  g_clear_pointer (&library, rp_library_close);
  rp_test_write_text (get_index_path (), "This is no database, however long it goes on for.");
  library = rp_test_open_library ();
  assert_tagged_at (library, "runs/run.sprp");
}

static void
test_killed_during_a_scan (void)
{
  g_autoptr (RpLibrary) library = make_library (NULL);
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Many", 30, rp_test_home ("runs/many.adofai"));
  g_autoptr (GSubprocess) scanner = NULL;
  const guint n_runs = 300;
  RpScanReport report;

  for (guint i = 0; i < n_runs; i++)
    {
      g_autofree char *name = g_strdup_printf ("runs/many-%u.sprp", i);

      rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = i, .sigma_ms = 10 },
                        rp_test_home (name));
    }

  /* The scan gets stuck in a write after its first batch, however fast the machine is. */
  rp_db_run_script (
    library->db,
    "CREATE TRIGGER stall AFTER INSERT ON files WHEN (SELECT count (*) FROM files) > 280 BEGIN"
    " SELECT (WITH RECURSIVE endless AS (SELECT 1 UNION ALL SELECT 1 FROM endless) SELECT count (*) FROM endless);"
    " END");
  scanner = rp_test_spawn (g_getenv ("RP_CLI"), (const char *const[]){ "index", NULL });
  rp_test_wait_for (rp_test_count (library, "") > 1);
  g_subprocess_force_exit (scanner);
  g_assert_true (g_subprocess_wait (scanner, NULL, NULL));
  g_assert_true (rp_test_was_killed (scanner));

  rp_db_run_script (library->db, "DROP TRIGGER stall");
  g_assert_true (rp_library_finish (library, NULL));
  g_clear_pointer (&library, rp_library_close);
  library = rp_test_open_library ();
  report = rp_test_scan (library, NULL);
  g_assert_cmpuint (report.unchanged, >, 1);
  g_assert_cmpuint (report.added, >, 0);
  g_assert_cmpuint (rp_test_count (library, "many is:charted"), ==, n_runs);
  assert_tagged_at (library, "runs/run.sprp");
}

/* Starts with no databases, so the processes also race to create them. */
static void
test_writers_at_once (void)
{
  const char *path = rp_test_home ("runs/run.sprp");
  g_autoptr (RpLibrary) library = NULL;
  g_autoptr (RpRunRow) row = NULL;

  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), path);

  for (guint round = 0; round < TAGS_PER_WRITER; round++)
    {
      g_autoptr (GPtrArray) processes = g_ptr_array_new_with_free_func (g_object_unref);

      for (guint i = 0; i < N_WRITERS; i++)
        {
          g_autofree char *tag = g_strdup_printf ("tag %u %u", round, i);

          g_ptr_array_add (processes,
                           rp_test_spawn (g_getenv ("RP_CLI"),
                                          (const char *const[]){ "tag", "add", tag, path, NULL }));
          g_ptr_array_add (processes, rp_test_spawn (g_getenv ("RP_CLI"),
                                                     (const char *const[]){
                                                       "index", rp_test_home ("runs"), NULL }));
        }

      for (guint i = 0; i < processes->len; i++)
        g_assert_true (g_subprocess_wait_check (processes->pdata[i], NULL, NULL));
    }

  library = rp_test_open_library ();
  row = rp_test_find (library, "");
  g_assert_cmpuint (g_strv_length (row->tags), ==, (gsize) N_WRITERS * TAGS_PER_WRITER);
}

static void
test_tag_names (void)
{
  const char *id;
  g_autoptr (RpLibrary) library = make_library (&id);
  const char *const ids[] = { id, NULL };
  g_autofree char *too_long = g_strnfill (RP_TAG_MAX_LENGTH + 1, 'x');
  g_autoptr (RpAnnotations) annotations = NULL;

  rp_test_tag (library, id, "  PB ");
  rp_test_tag (library, id, "Éclair");
  rp_test_tag (library, id, "gone");
  g_assert_true (rp_library_set_tagged (library, ids, "GONE", FALSE, NULL));
  g_assert_false (rp_library_set_tagged (library, ids, " \n", TRUE, NULL));
  g_assert_false (rp_library_set_tagged (library, ids, too_long, TRUE, NULL));

  annotations = rp_library_get_annotations (library, id, NULL);
  g_assert_cmpstrv (annotations->tags, ((const char *[]){ "pb", "Éclair", NULL }));
}

static void
test_export_and_import (void)
{
  const char *id, *path = rp_test_home ("tags.json");
  g_autoptr (RpLibrary) library = make_library (&id);
  g_autofree char *folder = rp_library_dup_data_dir (RP_LIBRARY_PLAYER);
  g_autoptr (RpAnnotations) annotations = NULL;
  g_autoptr (GBytes) exported = NULL;
  g_autofree char *from_notepad = NULL;
  guint n_runs;

  rp_library_set_note (library, id, "첫 줄\n\"second\"", NULL);
  rp_library_set_favourite (library, (const char *const[]){ id, NULL }, TRUE, NULL);
  rp_library_set_bookmark (library, id, 10, "early", NULL);
  g_assert_true (rp_library_export_annotations (library, path, FALSE, &n_runs, NULL));
  exported = rp_test_read (path);
  from_notepad = g_strdup_printf ("\xef\xbb\xbf%.*s", (int) g_bytes_get_size (exported),
                                  (const char *) g_bytes_get_data (exported, NULL));
  rp_test_write_text (path, from_notepad);

  g_clear_pointer (&library, rp_library_close);
  rp_test_move (folder, rp_test_home ("other computer"));
  library = rp_test_open_library ();
  rp_test_tag (library, id, "local");
  rp_library_set_note (library, id, "Mine", NULL);

  for (guint i = 0; i < 2; i++)
    g_assert_true (rp_library_import_annotations (library, path, &n_runs, NULL));

  annotations = rp_library_get_annotations (library, id, NULL);
  g_assert_cmpstrv (annotations->tags, ((const char *[]){ "local", "pb", NULL }));
  g_assert_cmpstr (annotations->note, ==, "Mine\n\n첫 줄\n\"second\"");
  g_assert_true (annotations->is_favourite);
  g_assert_cmpuint (annotations->bookmarks->len, ==, 1);
  g_assert_cmpstr (g_array_index (annotations->bookmarks, RpBookmark, 0).label, ==, "early");
}

static void
test_bad_import_changes_nothing (void)
{
  static const char *const cases[][2] = {
    { "{'id': 'abc'}]}", "Run 2: “id”" },
    { "{'id': '@', 'tags': 'pb'}]}", "“tags”" },
    { "{'id': '@', 'bookmarks': [{'hit': -1}]}]}", "“hit”" },
    { "7]}", "“id”" },
    { "{'id': '@'", "Not valid JSON" },
    { "{}], 'version': 2}", "newer Reprise" },
  };
  const char *id, *path = rp_test_home ("tags.json");
  g_autoptr (RpLibrary) library = make_library (&id);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text =
        g_string_new ("{'format': 'reprise-annotations', 'runs': [{'id': '@', 'tags': ['new']}, ");
      g_autoptr (GError) error = NULL;
      guint n_runs;

      g_string_append (text, cases[i][0]);
      g_string_replace (text, "@", id, 0);
      g_string_replace (text, "'", "\"", 0);
      rp_test_write_text (path, text->str);

      g_assert_false (rp_library_import_annotations (library, path, &n_runs, &error));
      rp_assert_contains (error->message, cases[i][1]);
      g_assert_cmpuint (rp_test_count (library, "tag:new"), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/annotations/move-and-rename", test_move_and_rename);
  g_test_add_func ("/annotations/reencryption", test_reencryption);
  g_test_add_func ("/annotations/folder-vanishes-and-returns", test_folder_vanishes_and_returns);
  g_test_add_func ("/annotations/index-deleted-or-ruined", test_index_deleted_or_ruined);
  g_test_add_func ("/annotations/killed-during-a-scan", test_killed_during_a_scan);
  g_test_add_func ("/annotations/writers-at-once", test_writers_at_once);
  g_test_add_func ("/annotations/tag-names", test_tag_names);
  g_test_add_func ("/annotations/export-and-import", test_export_and_import);
  g_test_add_func ("/annotations/bad-import-changes-nothing", test_bad_import_changes_nothing);

  return g_test_run ();
}
