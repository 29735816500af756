#include "rp-test-game.h"

#include <glib/gstdio.h>
#include <gst/gst.h>

#include "game/recording/rp-collector.h"
#include "game/recording/rp-recording.h"
#include "library/core/rp-trash.h"
#include "model/analysis/rp-fit.h"
#include "model/replay/rp-audio.h"
#include "util/rp-file.h"

static char *
dup_only_spooled_file (RpTestGame *test)
{
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);
  g_autoptr (GDir) listing = g_dir_open (spool, 0, NULL);
  const char *name = listing != NULL ? g_dir_read_name (listing) : NULL;

  return name != NULL ? g_build_filename (spool, name, NULL) : NULL;
}

/* Plays up to `last_words`, and returns how many runs came of it. */
static guint
count_recordings (RpTestGame *test, const char *commands, const char *last_words)
{
  guint n_before = test->saved->len;

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";%s;play %s", commands, test->chart);
  rp_stand_in_expect (test->game, last_words);
  rp_stand_in_quit (test->game);
  rp_test_wait_for (rp_game_get_status (test->app) == NULL && !rp_game_is_collecting (test->app));

  g_assert_null (dup_only_spooled_file (test));
  return test->saved->len - n_before;
}

static void
test_file_follows_the_format (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (json_object) reference =
    rp_test_load_json (rp_test_data ("replays/clear-r150.expected.json"));
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOpenedRun) opened = NULL;
  g_autoptr (RpRunRow) row = NULL;
  g_autofree char *folder = rp_collector_dup_folder ();
  g_autofree char *totals = NULL;
  const RpRun *run;

  test->chart = rp_test_data ("replays/charts/basic.adofai");
  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, "robot true;fps 240;async true;errors -20 0 15;play %s",
                   test->chart);
  totals = g_strdup (rp_stand_in_expect (test->game, "cleared "));
  opened = rp_test_game_open (rp_test_game_leave_and_collect (test), NULL);
  run = opened->analysis->run;

  g_assert_true (rp_file_is_within (opened->path, folder));
  g_assert_true (g_regex_match_simple (
    "[/\\\\]\\d{14}_Zoë & 氷の楽団_불과 얼음 ~練習曲~ 🔥_100\\.00\\.sprp$", opened->path, 0, 0));
  g_assert_cmpint (opened->packaging.container.version, ==, RP_CONTAINER_V3);
  g_assert_true (g_str_has_prefix (totals, run->meta.judgement_list));
  g_assert_cmpstr (run->meta.game_build, ==, "r150");
  g_assert_cmpstr (run->meta.device_id, ==, "");
  g_assert_cmpstr (run->meta.song_name, ==, rp_test_get_string (reference, "/metadata/SongName"));
  g_assert_cmpint (run->meta.total_floor_count, ==, 55);
  g_assert_cmpint (rp_run_get_checkpoints_used (run), ==, 0);
  g_assert_true (run->hits[0].has_tick);
  g_assert_null (opened->notes[0]);

  /* The mod's own encoder wrote the reference, for the same chart. */
  g_assert_cmpint (run->hashes.floor, ==, rp_test_get_number (reference, "/hashesV2/Floor"));
  g_assert_cmpint (run->hashes.speed, ==, rp_test_get_number (reference, "/hashesV2/Speed"));
  g_assert_cmpint (run->hashes.time, ==, rp_test_get_number (reference, "/hashesV2/Time"));
  g_assert_cmpint (run->hashes.structure, ==,
                   rp_test_get_number (reference, "/hashesV2/Structure"));
  g_assert_cmpint (run->meta.legacy_hashes.floor, ==,
                   rp_test_get_number (reference, "/metadata/FloorHash"));
  g_assert_cmpint (run->meta.legacy_hashes.structure, ==,
                   rp_test_get_number (reference, "/structureHash"));

  rp_assert_near (opened->analysis->hits[0].error_ms, -20, 0.01);
  rp_assert_near (opened->analysis->hits[2].error_ms, 15, 0.01);

  rp_test_scan (library, NULL);
  row = rp_test_find (library, "is:clear");
  g_assert_cmpstr (row->id, ==, opened->id);
}

static void
test_each_press_has_its_key (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r149");
  g_autoptr (RpOpenedRun) opened = NULL;

  rp_test_game_launch (test, TRUE);
  opened = rp_test_game_open (rp_test_game_record (test, "fps 240"), NULL);

  for (guint i = 0; i < opened->analysis->run->n_hits; i++)
    g_assert_cmpint (rp_analysis_get_key (opened->analysis, i) != 0, ==,
                     rp_hit_needs_press (&opened->analysis->run->hits[i]));
}

static void
tap (RpTestGame *test, const char *before, const char *key)
{
  rp_stand_in_say (test->game, "%s;settings;tap %s", before, key);
  rp_stand_in_expect (test->game, "tapped");
}

static void
test_keys_only_while_playing (gconstpointer commands)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) run = NULL;
  guint n_events = 0;

  rp_test_game_launch (test, TRUE);
  tap (test, commands, "Q");
  rp_stand_in_say (test->game, RP_ROBOT ";halt 4;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  tap (test, "focus false", "Q");
  tap (test, "focus true;pause true", "Q");
  tap (test, "pause false", "Q");
  rp_stand_in_say (test->game, "halt -1");
  rp_stand_in_expect (test->game, "cleared");
  tap (test, "settings", "Q");

  run = rp_test_load_run (rp_test_game_leave_and_collect (test));
  for (guint i = 0; i < run->n_keys; i++)
    n_events += run->keys[i].code == 'Q';
  g_assert_cmpuint (n_events, ==, 2);
}

static void
test_filters (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r149");

  g_assert_cmpuint (count_recordings (test, "miss 5", "died"), ==, 1);
  g_assert_true (g_str_has_suffix (test->saved->pdata[0], "_Re_prise_코스_4-24.sprp"));

  g_settings_set_boolean (test->settings, "keep-failed", FALSE);
  g_settings_set_boolean (test->settings, "skip-autoplay", TRUE);
  g_settings_set_boolean (test->settings, "skip-misses", TRUE);
  g_assert_cmpuint (count_recordings (test, "miss 5", "died"), ==, 0);
  g_assert_cmpuint (count_recordings (test, "auto true", "cleared"), ==, 0);
  g_assert_cmpuint (count_recordings (test, "early 4", "cleared"), ==, 0);
  g_assert_cmpuint (count_recordings (test, "fps 60", "cleared"), ==, 1);

  g_settings_set_boolean (test->settings, "record", FALSE);
  g_assert_cmpuint (count_recordings (test, "fps 60", "cleared"), ==, 0);
}

static void
test_the_mods_playback_is_not_recorded (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");

  rp_stand_in_copy_part ("assemblies/SpectreReplay.dll", test->folder,
                         "Mods/SpectreReplay/SpectreReplay.dll");
  g_assert_cmpuint (count_recordings (test, "mod-plays", "cleared"), ==, 0);
  g_assert_cmpuint (count_recordings (test, "fps 60", "cleared"), ==, 1);
}

static void
test_hotkeys (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) run = NULL;

  /* F6 saves, whatever the filters say. */
  g_settings_set_boolean (test->settings, "keep-failed", FALSE);
  g_settings_set_uint (test->settings, "save-key", 117);
  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";halt 4;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  tap (test, "settings", "F7");
  rp_stand_in_say (test->game, "halt 6");
  rp_stand_in_expect (test->game, "halted");
  tap (test, "settings", "F6");
  rp_test_wait_for (test->saved->len == 1);

  run = rp_test_load_run (test->saved->pdata[0]);
  g_assert_cmpint (rp_run_get_end_floor (run), ==, 6);
  for (guint i = 0; i < run->n_keys; i++)
    g_assert_cmpuint (run->keys[i].code, !=, 117);

  rp_stand_in_say (test->game, "when started halt 3;restart all");
  rp_stand_in_expect (test->game, "halted");
  tap (test, "settings", "F8");
  rp_stand_in_say (test->game, "halt -1");
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_quit (test->game);
  g_assert_null (dup_only_spooled_file (test));
  g_assert_cmpuint (test->saved->len, ==, 1);
}

static void
test_switching_off_in_mid_run (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r149");
  g_autoptr (RpRun) run = NULL;

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";halt 4;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  g_settings_set_boolean (test->settings, "record", FALSE);
  rp_test_wait_for (test->saved->len == 1);

  rp_stand_in_say (test->game, "halt -1;restart");
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_quit (test->game);
  run = rp_test_load_run (test->saved->pdata[0]);
  g_assert_cmpuint (run->n_hits, ==, 4);
  g_assert_null (dup_only_spooled_file (test));
  g_assert_cmpuint (test->saved->len, ==, 1);
}

static gboolean
has_spooled_hits (RpTestGame *test, guint n_hits)
{
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);
  g_autoptr (GDir) listing = g_dir_open (spool, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (spool, name, NULL);
      g_autoptr (GBytes) bytes = rp_file_read (path, G_MAXINT, NULL);
      g_autoptr (RpRecording) recording =
        bytes != NULL ? rp_recording_parse (bytes, 0, NULL) : NULL;

      if (recording != NULL && recording->run->n_hits == n_hits)
        return TRUE;
    }

  return FALSE;
}

static void
test_with_the_app_closed (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (json_object) first = NULL;
  g_autoptr (json_object) second = NULL;

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_say (test->game, "miss 3;restart all");
  rp_stand_in_expect (test->game, "died");
  rp_stand_in_say (test->game, "miss -1;when started halt 5;restart all");
  rp_stand_in_expect (test->game, "halted");
  rp_test_wait_for (has_spooled_hits (test, 5));

  /* The run that is still being played is left alone, and saved once the game has crashed. */
  first = cli_json (0, "game", "record", "--once", "--json");
  rp_stand_in_kill (test->game);
  second = cli_json (0, "game", "record", "--once", "--json");

  g_assert_cmpuint (json_object_array_length (first), ==, 2);
  g_assert_cmpuint (json_object_array_length (second), ==, 1);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 3);
  g_assert_cmpuint (rp_test_count (library, "is:clear"), ==, 1);
  g_assert_null (dup_only_spooled_file (test));
}

static GBytes *
spool_a_clear (RpTestGame *test)
{
  g_autofree char *path = NULL;

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_quit (test->game);
  path = dup_only_spooled_file (test);
  return rp_test_read (path);
}

static void
test_nothing_is_lost_when_saving_fails (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GBytes) spooled = spool_a_clear (test);
  g_autofree char *folder = rp_collector_dup_folder ();
  g_autofree char *again = rp_game_folder_dup_hook_path (test->folder, "spool/again.run");
  g_autofree char *damaged = rp_game_folder_dup_hook_path (test->folder, "spool/bad.run");
  g_autofree char *aside = g_strconcat (damaged, ".damaged", NULL);
  g_autoptr (json_object) saved = NULL;
  g_auto (RpOutput) blocked = { 0 };
  g_auto (RpOutput) unreadable = { 0 };

  rp_library_close (rp_test_open_library ());
  rp_test_write_text (folder, "a file in the folder's place");
  blocked = cli (1, "game", "record", "--once");
  rp_assert_contains (blocked.err, "waits in the game’s folder");
  g_assert_no_errno (g_unlink (folder));

  /* Collected twice, as after a crash between saving and tidying up, it is one file. */
  rp_test_write (again, spooled);
  saved = cli_json (0, "game", "record", "--once", "--json");
  g_assert_cmpstr (rp_test_get_string (saved, "/0"), ==, rp_test_get_string (saved, "/1"));

  rp_test_write_text (damaged, "not a recording");
  unreadable = cli (1, "game", "record", "--once");
  rp_assert_contains (unreadable.err, "bad.run");
  g_assert_true (g_file_test (aside, G_FILE_TEST_EXISTS));

  for (gsize size = 0; size < g_bytes_get_size (spooled); size += 7)
    {
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (spooled, NULL), size);
      g_autoptr (RpRecording) recording = rp_recording_parse (cut, 0, NULL);

      if (recording != NULL)
        g_assert_cmpint (rp_run_get_end_floor (recording->run), ==, recording->run->n_hits);
    }
}

static void
test_second_copy (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *folder = rp_test_home ("Copies/");
  g_autofree char *name = NULL;
  g_autofree char *copy_path = NULL;
  g_autoptr (GBytes) original = NULL;
  g_autoptr (GBytes) copy = NULL;

  rp_settings_set_path (test->settings, "copy-folder", folder);
  g_settings_set_boolean (test->settings, "encrypt", FALSE);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_cmpuint (count_recordings (test, "fps 60", "cleared"), ==, 1);

  name = g_path_get_basename (test->saved->pdata[0]);
  copy_path = g_build_filename (folder, name, NULL);
  original = rp_test_read (test->saved->pdata[0]);
  copy = rp_test_read (copy_path);
  g_assert_true (g_str_has_suffix (name, ".psprp"));
  g_assert_true (g_bytes_equal (original, copy));

  g_assert_true (rp_file_remove_tree (folder, NULL));
  g_assert_cmpuint (count_recordings (test, "fps 60", "cleared"), ==, 1);
  rp_assert_contains ((const char *) test->problems->pdata[0], "second copy");
  g_ptr_array_set_size (test->problems, 0);
}

/* Leaves GStreamer no input but a test tone, and without a rank not even that. */
static void
set_source_ranks (guint rank)
{
  GList *sources;

  gst_init (NULL, NULL);
  sources = gst_element_factory_list_get_elements (GST_ELEMENT_FACTORY_TYPE_SRC, GST_RANK_NONE);
  for (GList *item = sources; item != NULL; item = item->next)
    gst_plugin_feature_set_rank (
      item->data,
      g_str_equal (GST_OBJECT_NAME (item->data), "audiotestsrc") ? rank : GST_RANK_NONE);
  gst_plugin_feature_list_free (sources);
}

static gboolean
note_emission (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer flag)
{
  g_atomic_int_set ((gboolean *) flag, TRUE);
  return FALSE;
}

/* The game stands still in mid-run until the microphone's pipeline has delivered its first sound.
 */
static const char *
record_with_microphone (RpTestGame *test)
{
  g_autoptr (GstElement) sink = gst_object_ref_sink (gst_element_factory_make ("fakesink", NULL));
  gboolean has_heard = FALSE;

  g_signal_add_emission_hook (g_signal_lookup ("handoff", G_OBJECT_TYPE (sink)), 0, note_emission,
                              &has_heard, NULL);
  rp_stand_in_say (test->game, RP_ROBOT ";pace;from 20;halt 22;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  rp_test_wait_for (g_atomic_int_get (&has_heard));
  rp_stand_in_say (test->game, "halt -1");
  rp_stand_in_expect (test->game, "cleared");
  return rp_test_game_leave_and_collect (test);
}

static void
test_microphone (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) silent = NULL;
  g_autoptr (RpRun) run = NULL;
  g_autoptr (GBytes) samples = NULL;
  const gint16 *values;
  int peak = 0;

  gst_init (NULL, NULL);
  if (!gst_registry_check_feature_version (gst_registry_get (), "audiotestsrc", 1, 0, 0)
      && rp_test_skip_on_windows ("GStreamer is built without its test tone"))
    return;

  rp_test_game_launch (test, TRUE);
  silent = rp_test_load_run (rp_test_game_record (test, "fps 60"));
  g_assert_false (silent->sections[RP_SECTION_AUDIO].present);

  set_source_ranks (GST_RANK_PRIMARY);
  g_settings_set_boolean (test->settings, "microphone", TRUE);
  run = rp_test_load_run (record_with_microphone (test));
  g_assert_true (run->sections[RP_SECTION_AUDIO].present);
  g_assert_cmpfloat (rp_run_get_audio_start (run), <, run->keys[0].song_time);

  samples = rp_audio_decode (&run->audio, NULL);
  values = g_bytes_get_data (samples, NULL);
  for (int i = 0; i < run->audio.n_samples; i++)
    peak = MAX (peak, values[i]);
  g_assert_cmpint (peak, >, 20000);
}

static void
test_without_a_microphone (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpRun) run = NULL;

  set_source_ranks (GST_RANK_NONE);
  g_settings_set_boolean (test->settings, "microphone", TRUE);
  rp_test_game_launch (test, TRUE);
  run = rp_test_load_run (rp_test_game_record (test, "fps 60"));

  g_assert_false (run->sections[RP_SECTION_AUDIO].present);
  g_assert_cmpuint (test->problems->len, ==, 1);
  rp_assert_contains ((const char *) test->problems->pdata[0], "microphone could not be recorded");
  g_ptr_array_set_size (test->problems, 0);
}

static RpMicrophoneAudio *
make_take (guint n_samples, gint64 start_time)
{
  gint16 *samples = g_new (gint16, n_samples);

  for (guint i = 0; i < n_samples; i++)
    samples[i] = (gint16) (i / RP_TAKE_SAMPLE_RATE % 30 * 1000 + 200 * sin (i / 10.0));

  return g_memdup2 (
    &(RpMicrophoneAudio){ g_bytes_new_take (samples, n_samples * sizeof *samples), start_time },
    sizeof (RpMicrophoneAudio));
}

static void
test_take_leaves_out_pauses (void)
{
  static const RpClockMark marks[] = { { 1000000, -1 }, { 6000000, 1 } };
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GBytes) spooled = spool_a_clear (test);
  g_autoptr (RpRecording) recording = rp_recording_parse (spooled, 0, NULL);
  g_autoptr (RpRecording) long_one = rp_recording_parse (spooled, 0, NULL);
  g_autoptr (RpMicrophoneAudio) take = make_take (8 * RP_TAKE_SAMPLE_RATE, 0);
  g_autoptr (RpMicrophoneAudio) long_take = make_take (
    600 * RP_TAKE_SAMPLE_RATE, g_array_index (long_one->clock, RpClockMark, 0).wall_time);
  g_autoptr (GBytes) samples = NULL;
  g_autofree char *sidecar = NULL;
  const char *path;

  g_array_append_vals (g_array_set_size (recording->clock, 0), marks, G_N_ELEMENTS (marks));
  rp_recording_add_take (recording, take);
  samples = rp_audio_decode (&recording->run->audio, NULL);

  /* Seconds 1, 2, 6 and 7 remain. */
  g_assert_cmpfloat ((double) recording->run->audio.n_samples / RP_TAKE_SAMPLE_RATE, ==, 4);
  for (guint second = 0; second < 4; second++)
    for (guint i = 100; i < RP_TAKE_SAMPLE_RATE; i++)
      rp_assert_near (
        ((const gint16 *) g_bytes_get_data (samples, NULL))[second * RP_TAKE_SAMPLE_RATE + i],
        ((const gint16 *) g_bytes_get_data (
          take->samples, NULL))[(second + (second < 2 ? 1 : 4)) * RP_TAKE_SAMPLE_RATE + i],
        20);

  rp_recording_add_take (long_one, long_take);
  g_assert_false (long_one->run->sections[RP_SECTION_AUDIO].present);
  path = rp_test_home (long_one->run->meta.audio_file_name);
  rp_test_write (path, long_one->sidecar);
  sidecar = rp_audio_find_sidecar (path, long_one->run->meta.audio_file_name,
                                   long_one->run->meta.audio_hash);
  g_assert_cmpstr (sidecar, ==, path);
}

static void
test_the_mods_copy_is_not_a_second_run (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  const char *mods_path = rp_test_home ("Mod/run.sprp");
  g_autoptr (RpRun) run = NULL;
  g_autoptr (RpRunRow) ours = NULL;
  g_autoptr (RpRunRow) tagged = NULL;
  g_auto (GStrv) files = NULL;
  const char *mods_id;

  /* The robot's second clear has the very same hits, and still is a run of its own. */
  count_recordings (test, "fps 60", "cleared");
  count_recordings (test, "fps 60", "cleared");
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, ""), ==, 2);
  g_assert_no_errno (g_unlink (test->saved->pdata[1]));

  run = rp_test_load_run (test->saved->pdata[0]);
  rp_run_set_string (&run->meta.mod_version, "0.3.2");
  run->meta.start_time -= 4000;
  run->n_keys--;
  mods_id = rp_test_save_run (run, mods_path);
  rp_test_scan (library, rp_test_home ("Mod"));
  rp_test_scan (library, NULL);

  ours = rp_test_find (library, "");
  g_assert_cmpstr (ours->path, ==, test->saved->pdata[0]);
  g_assert_cmpuint (rp_test_count (library, "is:best"), ==, 1);
  files = rp_library_list_run_files (library, (const char *const[]){ ours->id, NULL }, NULL);
  g_assert_cmpuint (g_strv_length (files), ==, 2);

  rp_test_tag (library, mods_id, "kept");
  rp_test_scan (library, NULL);
  tagged = rp_test_find (library, "");
  g_assert_cmpstr (tagged->id, ==, mods_id);

  g_assert_no_errno (g_unlink (mods_path));
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, "-tag:kept"), ==, 1);
}

static void
test_unwritable_hook_settings_are_reported (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *path = rp_game_folder_dup_hook_path (test->folder, RP_SETTINGS_FILE);

  shell_succeeds ("rm -f '%s'; mkdir '%s'", path, path);
  rp_test_game_launch (test, TRUE);

  g_assert_cmpuint (test->problems->len, ==, 1);
  rp_assert_contains ((const char *) test->problems->pdata[0], RP_SETTINGS_FILE);
  g_ptr_array_set_size (test->problems, 0);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/recording/keys-only-while-playing/polled", "async false",
                        test_keys_only_while_playing);
  g_test_add_data_func ("/recording/keys-only-while-playing/async", "async true",
                        test_keys_only_while_playing);
  g_test_add_func ("/recording/file-follows-the-format", test_file_follows_the_format);
  g_test_add_func ("/recording/each-press-has-its-key", test_each_press_has_its_key);
  g_test_add_func ("/recording/filters", test_filters);
  g_test_add_func ("/recording/the-mods-playback-is-not-recorded",
                   test_the_mods_playback_is_not_recorded);
  g_test_add_func ("/recording/switching-off-in-mid-run", test_switching_off_in_mid_run);
  g_test_add_func ("/recording/hotkeys", test_hotkeys);
  g_test_add_func ("/recording/with-the-app-closed", test_with_the_app_closed);
  g_test_add_func ("/recording/nothing-is-lost-when-saving-fails",
                   test_nothing_is_lost_when_saving_fails);
  g_test_add_func ("/recording/second-copy", test_second_copy);
  g_test_add_func ("/recording/without-a-microphone", test_without_a_microphone);
  g_test_add_func ("/recording/microphone", test_microphone);
  g_test_add_func ("/recording/take-leaves-out-pauses", test_take_leaves_out_pauses);
  g_test_add_func ("/recording/the-mods-copy-is-not-a-second-run",
                   test_the_mods_copy_is_not_a_second_run);
  g_test_add_func ("/recording/unwritable-hook-settings-are-reported",
                   test_unwritable_hook_settings_are_reported);

  return g_test_run ();
}
