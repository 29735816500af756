#include "rp-test.h"

#include "platform/rp-process.h"
#include "util/rp-file.h"

/* What every system's implementation of platform/ must do, and the helpers built on that. */

static const char *
make_file (const char *name, const char *text)
{
  rp_test_write_text (rp_test_home (name), text);
  return rp_test_home (name);
}

static void
assert_holds (RpHandle file, goffset offset, const char *expected)
{
  char text[16];
  gssize size = rp_handle_read (file, offset, text, sizeof text, NULL);

  g_assert_cmpmem (text, size, expected, strlen (expected));
}

static void
test_move (void)
{
  const char *old = make_file ("old", "old\r\n\x1a"), *new = make_file ("new", "new");
  g_auto (RpHandle) old_file = rp_handle_open (old, RP_OPEN_READ, NULL);
  g_auto (RpHandle) new_file = rp_handle_open (new, RP_OPEN_READ, NULL);
  g_auto (RpHandle) moved = -1;
  g_autoptr (GError) error = NULL;

  g_assert_false (rp_file_move (new, old, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);

  if (rp_process_is_on_windows && g_getenv ("RP_HAS_WINE_PREFIX") != NULL)
    {
      g_test_skip ("Wine 8 cannot replace a file that is open");
      return;
    }

  /* Both files are open. */
  g_assert_true (rp_file_move (new, old, TRUE, NULL));
  moved = rp_handle_open (old, RP_OPEN_READ, NULL);
  g_assert_true (rp_file_unlink (old, NULL));
  g_assert_false (g_file_test (old, G_FILE_TEST_EXISTS));
  g_assert_true (rp_file_unlink (old, NULL));

  assert_holds (old_file, 0, "old\r\n\x1a");
  assert_holds (new_file, 1, "ew");
  assert_holds (moved, 0, "new");
}

static void
test_locks (void)
{
  const char *path = make_file ("lock", "text");
  g_auto (RpHandle) first = rp_handle_open (path, RP_OPEN_UPDATE, NULL);
  g_auto (RpHandle) second = rp_handle_open (path, RP_OPEN_UPDATE, NULL);
  g_auto (RpHandle) third = rp_handle_open (path, RP_OPEN_UPDATE, NULL);

  rp_handle_lock_shared (first);
  g_assert_cmpint (rp_handle_try_lock (second), ==, RP_LOCK_BUSY);
  rp_handle_close (g_steal_fd (&first));
  g_assert_cmpint (rp_handle_try_lock (second), ==, RP_LOCK_FREE);

  g_assert_cmpint (rp_handle_try_lock (third), ==, RP_LOCK_BUSY);
  g_assert_true (rp_handle_write (third, 0, "n", 1, NULL));
  assert_holds (third, 0, "next");
}

static void
test_nameless (void)
{
  const goffset beyond_32_bits = (goffset) 5 << 30;
  const char *folder = rp_test_home ("cache");
  RpHandle file;

  g_assert_true (rp_file_make_directory (folder, NULL));
  file = rp_handle_create_nameless (folder, NULL);
  g_assert_true (rp_handle_write (file, beyond_32_bits, "far", 3, NULL));
  assert_holds (file, beyond_32_bits + 1, "ar");
  rp_handle_close (file);
  g_assert_true (rp_folder_remove_empty (folder, NULL));
}

static void
test_identity (void)
{
  const char *path = make_file ("a/file", "same");

  g_assert_true (rp_file_is_same (path, rp_test_home ("a/../a/file")));
  g_assert_false (rp_file_is_same (path, make_file ("a/twin", "same")));
  g_assert_false (rp_file_is_same (rp_test_home ("missing"), rp_test_home ("missing")));
}

static void
test_remove_tree (void)
{
  const char *outside = make_file ("outside/kept", "");

  make_file ("tree/a/.hidden", "");
  if (!rp_file_make_symbolic_link (rp_test_home ("tree/a/link"), rp_test_home ("outside"), NULL))
    {
      g_test_skip ("There are no symbolic links here");
      return;
    }

  g_assert_true (rp_file_remove_tree (rp_test_home ("tree"), NULL));
  g_assert_false (g_file_test (rp_test_home ("tree"), G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (outside, G_FILE_TEST_EXISTS));
  g_assert_true (rp_file_remove_tree (rp_test_home ("tree"), NULL));
}

static void
test_relative (void)
{
  const char *song = make_file ("charts/a/song.ogg", "");
  g_autofree char *below = rp_file_dup_relative (song, rp_test_home ("charts"));
  g_autofree char *beside = NULL;

  make_file ("charts/ab/c/chart", "");
  beside = rp_file_dup_relative (song, rp_test_home ("charts/ab/c"));
  g_assert_cmpstr (below, ==, "a/song.ogg");
  g_assert_cmpstr (beside, ==, "../../a/song.ogg");
}

static void
test_device_names (void)
{
  static const char *const names[][2] = {
    { "Con", "_Con" },
    { "nul .a", "_nul .a" },
    { "COM1", "_COM1" },
    { "Control", "Control" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = rp_file_name_from_text (names[i][0]);

      g_assert_cmpstr (name, ==, names[i][1]);
    }
}

static void
test_long_foreign_path (void)
{
  g_autofree char *long_name = g_strnfill (200, 'a');
  g_autofree char *name = g_strconcat ("얼불춤 冰与火/", long_name, "é.sprp", NULL);
  g_autoptr (GBytes) contents = g_bytes_new_static ("run", 3);
  g_autoptr (GBytes) read = NULL;

  g_assert_true (rp_file_publish (rp_test_home (name), contents, FALSE, NULL));
  read = rp_file_read (rp_test_home (name), 3, NULL);
  g_assert_true (g_bytes_equal (read, contents));
  g_assert_true (rp_file_remove_tree (rp_test_home ("얼불춤 冰与火"), NULL));
}

static void
test_stream (void)
{
  g_auto (RpHandle) file = rp_handle_open (rp_test_home ("file"), RP_OPEN_CREATE, NULL);
  g_autoptr (GOutputStream) stream = rp_handle_new_stream (file);

  g_assert_true (g_output_stream_write_all (stream, "one\n", 4, NULL, NULL, NULL));
  g_assert_true (g_output_stream_write_all (stream, "two", 3, NULL, NULL, NULL));
  assert_holds (file, 0, "one\ntwo");
}

static void
test_preferences_are_no_result (void)
{
  g_autofree char *path = rp_folder_dup_path (RP_FOLDER_CONFIG, "preferences.ini");
  g_autoptr (GError) error = NULL;

  g_assert_true (rp_file_make_parent (path, NULL));
  g_assert_false (rp_file_check_free (path, TRUE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/files/move", test_move);
  g_test_add_func ("/files/locks", test_locks);
  g_test_add_func ("/files/nameless", test_nameless);
  g_test_add_func ("/files/identity", test_identity);
  g_test_add_func ("/files/remove-tree", test_remove_tree);
  g_test_add_func ("/files/relative", test_relative);
  g_test_add_func ("/files/device-names", test_device_names);
  g_test_add_func ("/files/long-foreign-path", test_long_foreign_path);
  g_test_add_func ("/files/stream", test_stream);
  g_test_add_func ("/files/preferences-are-no-result", test_preferences_are_no_result);

  return g_test_run ();
}
