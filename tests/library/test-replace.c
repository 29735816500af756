/* Writing in place. The program runs itself to make an edit, with a fault at a chosen step. */

#include "rp-test-cli.h"
#include "rp-test-faults.h"

#include <glib/gstdio.h>

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-opened-run.h"
#include "library/scan/rp-replace-run.h"
#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-audio.h"
#include "model/strip/rp-strip.h"
#include "util/rp-file.h"

#define SIDECAR "20261120163946_Reprise Test_Short_8-31.wav"
#define FOLDERS "~/runs ~/chart \"$XDG_DATA_HOME\" \"$XDG_CACHE_HOME\""
#define TRASH "\"$XDG_DATA_HOME/Trash/files\""

enum
{
  KILLED = -1,
  EXIT_FAULT_NOT_REACHED = 10,
  EXIT_SAVED,
  EXIT_REFUSED,
};

static const char *program;

static gboolean
replace_run (const RpOpenedRun *run, RpEdit edit, GError **error)
{
  g_autoptr (RpRevision) original = rp_revision_new (run->analysis, run->path, run->chart_path);
  g_autoptr (RpRevision) revision = rp_revision_apply (original, &edit, NULL);
  g_autoptr (RpSavedRun) result =
    rp_replace_run (RP_LIBRARY_PLAYER, run->analysis->run, revision, error);

  return result != NULL;
}

static gboolean
replace_chart (const RpStrip *strip, GError **error)
{
  return rp_strip_save (strip, &(RpStripOptions){ .switches = RP_STRIP_VISUAL },
                        rp_strip_get_path (strip), FALSE, TRUE, error);
}

static int
edit_with_fault (const char *path, int at)
{
  gboolean is_chart = rp_chart_has_extension (path), is_saved;
  g_autoptr (RpOpenedRun) run = is_chart ? NULL : rp_opened_run_load (path, NULL, NULL);
  g_autoptr (RpStrip) strip = is_chart ? rp_strip_load (path, NULL) : NULL;

  rp_faults.steps_left = at;
  is_saved = is_chart ? replace_chart (strip, NULL)
                      : replace_run (run, (RpEdit){ .kind = RP_EDIT_ANONYMIZE }, NULL);
  if (rp_faults.steps_left < 0)
    return is_saved ? EXIT_SAVED : EXIT_REFUSED;

  g_assert_true (is_saved);
  g_assert_false (rp_faults.has_unflushed_rename);
  return EXIT_FAULT_NOT_REACHED;
}

/* Not rp_test_write_level(), which would have each of the many starts load FFmpeg. */
static void
write_level (const char *angles)
{
  const char *path = rp_test_home ("chart/level.adofai");
  g_autofree char *text = rp_test_chart_text (angles, "{\"floor\": 1, \"eventType\": \"Flash\"}");
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);

  rp_test_write_text (path, text);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = path }, rp_test_home ("run.psprp"));
}

static gboolean
is_in_trash (GBytes *contents)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "Trash", "files", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) file = rp_test_read (path);

      if (g_bytes_equal (file, contents))
        return TRUE;
    }

  return FALSE;
}

static RpAnnotations *
read_annotations (const char *path)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpRun) run = rp_test_load_run (path);
  g_autofree char *id = rp_run_dup_id (run);

  return rp_library_get_annotations (library, id, NULL);
}

static void
assert_run_is_whole (const char *path)
{
  g_autoptr (RpAnnotations) annotations = read_annotations (path);
  g_autoptr (RpOpenedRun) run = rp_opened_run_load (path, NULL, NULL);
  g_autoptr (GBytes) audio = NULL;
  gint32 sample_rate;

  g_assert_cmpstrv (annotations->tags, ((const char *[]){ "golden", NULL }));
  g_assert_cmpstr (annotations->note, ==, "A note");
  g_assert_true (annotations->is_favourite);
  g_assert_cmpuint (annotations->bookmarks->len, ==, 1);
  g_assert_nonnull (run->analysis->chart);

  audio = rp_run_read_keyboard_audio (run->analysis->run, path, &sample_rate, NULL);
  g_assert_cmpint (audio != NULL, ==, rp_run_has_keyboard_audio (run->analysis->run));
}

static void
assert_chart_is_whole (const char *path)
{
  g_autoptr (RpChart) chart = rp_chart_load (path, NULL);

  g_assert_nonnull (chart);
}

static void
fail_everywhere (RpFault kind, const char *path, void (*assert_whole) (const char *path))
{
  g_autoptr (GBytes) original = rp_test_read (path);
  guint n_old = 0, n_new = 0;

  shell_succeeds ("chmod 600 '%s'; mkdir -p " FOLDERS "; tar cPf \"$XDG_CONFIG_HOME.tar\" " FOLDERS,
                  path);
  for (int at = 0;; at++)
    {
      g_autofree char *number = g_strdup_printf ("%d", at);
      g_autoptr (GSubprocess) process =
        rp_test_spawn (program, (const char *const[]){ kind == RP_FAULT_KILL ? "--kill" : "--fill",
                                                       number, path, NULL });
      g_autoptr (GBytes) present = NULL;
      GStatBuf status;
      int result;

      g_assert_true (g_subprocess_wait (process, NULL, NULL));
      result = rp_test_was_killed (process) ? KILLED : g_subprocess_get_exit_status (process);
      present = rp_test_read (path);

      assert_whole (path);
      g_assert_no_errno (g_stat (path, &status));
      g_assert_true (rp_process_is_on_windows || (status.st_mode & 0777) == 0600);
      g_assert_true (g_bytes_equal (present, original) || is_in_trash (original));
      if (result == EXIT_FAULT_NOT_REACHED)
        break;

      g_assert_cmpint (result, ==,
                       kind == RP_FAULT_KILL               ? KILLED
                       : g_bytes_equal (present, original) ? EXIT_REFUSED
                                                           : EXIT_SAVED);
      *(g_bytes_equal (present, original) ? &n_old : &n_new) += 1;
      shell_succeeds ("rm -r " FOLDERS "; tar xPf \"$XDG_CONFIG_HOME.tar\"");
    }

  g_test_message ("%u faults left the old file, and %u the new", n_old, n_new);
  g_assert_cmpuint (n_old, >, 0);
  /* On Windows, nothing after the last rename needs space. */
  g_assert_true (n_new > 0 || (rp_process_is_on_windows && kind == RP_FAULT_FULL_DISK));
}

/* Unencrypted, to be quick. Its chart lies elsewhere and is linked. */
static const char *
set_up_run (void)
{
  const char *path = rp_test_home ("runs/a.psprp");
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("replays/audio-sidecar.sprp"));
  const char *id = rp_test_save_run (run, path);
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  rp_test_copy (rp_test_data ("replays/" SIDECAR), rp_test_home ("runs/" SIDECAR));
  cli_succeeds ("chart", "link", rp_test_data ("replays/charts/short.adofai"), path);
  rp_test_scan (library, rp_test_home ("runs"));
  rp_test_tag (library, id, "golden");
  g_assert_true (rp_library_set_note (library, id, "A note", NULL));
  g_assert_true (rp_library_set_favourite (library, (const char *const[]){ id, NULL }, TRUE, NULL));
  g_assert_true (rp_library_set_bookmark (library, id, 1, "here", NULL));
  return path;
}

static void
test_run_faults (gconstpointer kind)
{
  fail_everywhere (GPOINTER_TO_INT (kind), set_up_run (), assert_run_is_whole);
  assert_prints ("a.psprp", "ls -A runs; test -s " TRASH "/'" SIDECAR "'");
  assert_prints ("1", "\"$RP_CLI\" list tag:golden is:edited | grep -c a.psprp");
}

static void
test_chart_faults (gconstpointer kind)
{
  write_level ("0, 0, 0");
  fail_everywhere (GPOINTER_TO_INT (kind), rp_test_home ("chart/level.adofai"),
                   assert_chart_is_whole);
  assert_prints ("level.adofai", "ls -A chart; ! grep Flash chart/level.adofai");
}

static void
test_bookmarks_follow_a_trim (void)
{
  const char *path = rp_test_home ("run.psprp");
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpAnnotations) annotations = NULL;
  g_autoptr (RpRun) run = NULL;
  g_autofree char *id = NULL;

  /* One hit leaves each floor. */
  write_level ("0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0");
  run = rp_test_load_run (path);
  id = rp_run_dup_id (run);
  rp_library_set_bookmark (library, id, 2, "before", NULL);
  rp_library_set_bookmark (library, id, 5, "inside", NULL);
  rp_library_set_bookmark (library, id, 7, "after", NULL);

  cli_succeeds ("edit", path, "--replace", "--floors", "3..7");
  annotations = read_annotations (path);
  g_assert_cmpuint (annotations->bookmarks->len, ==, 1);
  g_assert_cmpuint (g_array_index (annotations->bookmarks, RpBookmark, 0).hit, ==, 2);
  g_assert_cmpstr (g_array_index (annotations->bookmarks, RpBookmark, 0).label, ==, "inside");
}

static void
test_through_links (void)
{
  g_autoptr (RpRun) run = NULL;

  if (rp_test_skip_on_windows ("Wine hides the host’s symbolic links"))
    return;

  rp_test_copy (rp_test_data ("replays/audio-sidecar.sprp"), rp_test_home ("runs/a.sprp"));
  rp_test_copy (rp_test_data ("replays/" SIDECAR), rp_test_home ("runs/" SIDECAR));
  write_level ("0, 0, 0");
  shell_succeeds (
    "ln -s runs/a.sprp link.sprp; ln -s chart/level.adofai link.adofai; chmod 440 runs/a.sprp;"
    "\"$RP_CLI\" edit link.sprp --replace --anonymize;"
    "\"$RP_CLI\" chart strip link.adofai --overwrite-source --remove calm;"
    "test -L link.sprp; test -L link.adofai; ! grep Flash chart/level.adofai");

  run = rp_test_load_run (rp_test_home ("runs/a.sprp"));
  g_assert_cmpstr (run->meta.device_id, ==, "");
  assert_prints ("a.sprp 440", "ls -A runs; stat -c %%a runs/a.sprp");
}

static void
test_name_that_tells_the_time (void)
{
  rp_test_copy (rp_test_data ("replays/audio-sidecar.sprp"),
                rp_test_home ("runs/20261120163946_a.sprp"));
  assert_prints (
    rp_process_is_on_windows ? "644 1" : "600 1",
    "cd runs; chmod 600 ./*; { \"$RP_CLI\" index 2026*; \"$RP_CLI\" tag add golden 2026*; \"$RP_CLI\" edit 2026* --replace --anonymize; \"$RP_CLI\" index; } >/dev/null;"
    "test ! -e 2026*; stat -c %%a ./*; \"$RP_CLI\" list tag:golden | grep -c edited");
}

static void
test_long_names (void)
{
  write_level ("0, 0, 0");
  for (guint size = 246; size <= 255; size += 9)
    shell_succeeds (
      "name=$(printf '한%%.0s' $(seq 79))$(printf 'x%%.0s' $(seq %u)); cp run.psprp \"x$name.psprp\"; cp chart/level.adofai \"$name.adofai\";"
      "\"$RP_CLI\" edit \"x$name.psprp\" --replace --song New;"
      "\"$RP_CLI\" chart strip \"$name.adofai\" --overwrite-source --remove calm; ! cmp -s run.psprp \"x$name.psprp\"",
      size - 79 * 3 - 7);

  assert_prints ("4", "ls " TRASH " | iconv -f UTF-8 -t UTF-8 | wc -l");
}

static void
test_changed_file_stays (void)
{
  g_autoptr (GError) run_error = NULL, chart_error = NULL;
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpStrip) strip = NULL;

  write_level ("0, 0, 0");
  shell_succeeds ("\"$RP_CLI\" tag add golden run.psprp");
  run = rp_opened_run_load (rp_test_home ("run.psprp"), NULL, NULL);
  strip = rp_strip_load (rp_test_home ("chart/level.adofai"), NULL);
  write_level ("0, 0, 0, 0");
  shell_succeeds ("cat run.psprp chart/level.adofai > newer");

  g_assert_false (replace_run (run, (RpEdit){ .kind = RP_EDIT_SONG, .text = "New" }, &run_error));
  g_assert_false (replace_chart (strip, &chart_error));
  g_assert_error (run_error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  g_assert_error (chart_error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  assert_prints ("     1  golden",
                 "cat run.psprp chart/level.adofai | cmp - newer; test ! -e " TRASH
                 "; \"$RP_CLI\" tag list");
}

static void
test_without_a_trash (void)
{
  if (rp_test_skip_on_windows ("the system asks the user when the Recycle Bin fails"))
    return;

  write_level ("0, 0, 0");
  assert_prints (
    "1 chart copy run.psprp",
    "cp run.psprp copy; mkdir -p \"$XDG_DATA_HOME\"; touch \"$XDG_DATA_HOME/Trash\"; \"$RP_CLI\" edit run.psprp --replace --song New 2>&1 | grep -c 'cannot go to the trash'; cmp copy run.psprp; ls -A");
}

static void
test_sidecar_that_is_needed (void)
{
  set_up_run ();
  assert_prints (
    "1",
    "cd runs; \"$RP_CLI\" edit a.psprp --replace --song New >/dev/null; \"$RP_CLI\" edit a.psprp -o b.psprp --mute-audio >/dev/null;"
    "\"$RP_CLI\" edit a.psprp --replace --remove-audio 2>&1 | grep -c 'Another replay needs it'; test -s ./*.wav");
  assert_prints ("a.psprp b.psprp",
                 "cd runs; \"$RP_CLI\" edit b.psprp --replace --remove-audio >/dev/null; ls -A");
}

static GError *
publish_long_work (const char *path, gboolean fills_disk)
{
  g_autoptr (GBytes) composer = g_bytes_new_static ("film", 4);
  g_auto (RpDraft) draft = { 0 };
  GError *error = NULL;

  g_assert_true (rp_draft_open (&draft, path, NULL) && rp_draft_write (&draft, composer, NULL));
  rp_faults.is_disk_full = fills_disk;
  rp_draft_publish (&draft, path, FALSE, &error);
  rp_faults.is_disk_full = FALSE;
  return error;
}

static void
test_long_work_is_kept (void)
{
  g_autoptr (GError) taken = NULL, stuck = NULL;
  g_autofree char *hidden = NULL;

  rp_test_write_text (rp_test_home ("out/a.mp4"), "mine ");
  taken = publish_long_work (rp_test_home ("out/a.mp4"), FALSE);
  rp_assert_contains (taken->message, rp_test_home ("out/a (kept).mp4"));
  assert_prints ("mine film", "cat out/a.mp4 'out/a (kept).mp4'");

  /* Later work in the folder clears away only what was never finished. */
  stuck = publish_long_work (rp_test_home ("out/b.mp4"), TRUE);
  hidden =
    shell ("\"$RP_CLI\" tag export out/tags.json >/dev/null; cd out; grep -l film .reprise-*");
  rp_assert_contains (stuck->message, rp_test_sibling (rp_test_home ("out/b.mp4"), hidden));
}

int
main (int argc, char **argv)
{
  g_autofree char *path = rp_file_resolve (argv[0]);

  if (argc == 4 && (g_str_equal (argv[1], "--kill") || g_str_equal (argv[1], "--fill")))
    {
      rp_faults.kind = g_str_equal (argv[1], "--kill") ? RP_FAULT_KILL : RP_FAULT_FULL_DISK;
      _Exit (edit_with_fault (argv[3], (int) g_ascii_strtoll (argv[2], NULL, 10)));
    }

  program = path;
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/replace/run/kill", GINT_TO_POINTER (RP_FAULT_KILL), test_run_faults);
  g_test_add_data_func ("/replace/run/full-disk", GINT_TO_POINTER (RP_FAULT_FULL_DISK),
                        test_run_faults);
  g_test_add_data_func ("/replace/chart/kill", GINT_TO_POINTER (RP_FAULT_KILL), test_chart_faults);
  g_test_add_data_func ("/replace/chart/full-disk", GINT_TO_POINTER (RP_FAULT_FULL_DISK),
                        test_chart_faults);
  g_test_add_func ("/replace/bookmarks-follow-a-trim", test_bookmarks_follow_a_trim);
  g_test_add_func ("/replace/through-links", test_through_links);
  g_test_add_func ("/replace/name-that-tells-the-time", test_name_that_tells_the_time);
  g_test_add_func ("/replace/long-names", test_long_names);
  g_test_add_func ("/replace/changed-file-stays", test_changed_file_stays);
  g_test_add_func ("/replace/without-a-trash", test_without_a_trash);
  g_test_add_func ("/replace/sidecar-that-is-needed", test_sidecar_that_is_needed);
  g_test_add_func ("/replace/long-work-is-kept", test_long_work_is_kept);

  return g_test_run ();
}
