#include "rp-test-cli.h"

#include <glib/gstdio.h>

#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-keys.h"
#include "model/replay/rp-layout-private.h"
#include "model/replay/rp-payload.h"
#include "platform/rp-memory.h"

#define N_SEEDS 200

static void
fill_randomly (GRand *random, gpointer data, gsize size)
{
  for (gsize i = 0; i < size; i++)
    ((guint8 *) data)[i] = g_rand_int (random);
}

static gpointer
make_random (GRand *random, guint count, gsize size)
{
  gpointer data = g_malloc_n (count, size);

  fill_randomly (random, data, count * size);
  return data;
}

static char *
make_random_text (GRand *random)
{
  static const gunichar letters[] = { 'a', ' ', '\n', '"', 0xe9, 0xbd88, 0x1f525 };
  GString *text = g_string_new (NULL);

  for (int n = g_rand_int_range (random, 0, 120); n > 0; n--)
    g_string_append_unichar (text, letters[g_rand_int_range (random, 0, G_N_ELEMENTS (letters))]);

  return g_string_free (text, FALSE);
}

/* Any bits in any field, any version and any set of sections. */
static RpRun *
make_random_run (GRand *random)
{
  RpRun *run = rp_run_new ();
  guint audio_size = g_rand_int_range (random, 0, 50);

  run->format_version = g_rand_int_range (random, 1, 3);
  for (RpSection i = 0; i < RP_N_SECTIONS; i++)
    {
      run->sections[i].present |= g_rand_boolean (random);
      run->sections[i].version =
        g_rand_int_range (random, 1, rp_section_layouts[i].newest_version + 1);
    }

  for (guint i = 0; i < rp_n_field_layouts; i++)
    {
      gpointer field = G_STRUCT_MEMBER_P (run, rp_field_layouts[i].offset);
      g_autofree char *text = make_random_text (random);

      if (rp_field_layouts[i].size == 0)
        rp_run_set_string (field, text);
      else
        fill_randomly (random, field, rp_field_layouts[i].size);
    }

  run->meta.start_time = g_rand_int (random);
  run->n_keys = g_rand_int_range (random, 0, 40);
  run->keys = make_random (random, run->n_keys, sizeof (RpKeyEvent));
  run->n_hits = g_rand_int_range (random, 1, 40);
  run->hits = make_random (random, run->n_hits, sizeof (RpHit));
  run->n_cursor = g_rand_int_range (random, 0, 10);
  run->cursor = make_random (random, run->n_cursor, sizeof (RpCursorPoint));
  run->audio.data = g_bytes_new_take (make_random (random, audio_size, 1), audio_size);
  if (g_rand_boolean (random))
    run->tail = g_bytes_new_take (make_random (random, 30, 1), 30);

  return run;
}

static RpPackaging
pick_packaging (guint seed)
{
  static const RpWrapper wrappers[] = { RP_WRAPPER_RAW, RP_WRAPPER_GZIP, RP_WRAPPER_BROTLI,
                                        RP_WRAPPER_BARE_GZIP };
  RpContainerVersion version = seed < 4       ? RP_CONTAINER_V2
                               : seed / 4 % 2 ? RP_CONTAINER_V3
                                              : RP_CONTAINER_NONE;

  return (RpPackaging){ { version, 1000 }, wrappers[seed % 4] };
}

static void
test_round_trip (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (RpRun) run = make_random_run (random);
      g_autoptr (GBytes) file = rp_replay_encode (run, pick_packaging (seed), NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (RpRun) loaded = rp_replay_decode (file, NULL, &error);
      g_autoptr (GBytes) before = rp_payload_encode (run);
      g_autoptr (GBytes) after = NULL;

      g_assert_no_error (error);
      after = rp_payload_encode (loaded);
      g_assert_true (g_bytes_equal (before, after));
      g_assert_cmpstr (loaded->meta.song_name, ==, run->meta.song_name);
      g_assert_cmpuint (loaded->n_hits, ==, run->n_hits);
      g_assert_cmpint (loaded->hits[run->n_hits - 1].floor, ==, run->hits[run->n_hits - 1].floor);
    }
}

static void
test_truncated_file (void)
{
  for (guint seed = 4; seed < 12; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (RpRun) run = make_random_run (random);
      g_autoptr (GBytes) file = rp_replay_encode (run, pick_packaging (seed), NULL);

      for (gsize size = 0; size < g_bytes_get_size (file); size++)
        {
          g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (file, NULL), size);
          g_autoptr (GError) error = NULL;

          g_assert_null (rp_replay_decode (cut, NULL, &error));
          g_assert_error (error, RP_REPLAY_ERROR, RP_REPLAY_ERROR_DAMAGED);
        }
    }
}

/* Whatever is accepted must be saved as it was; returns whether it was accepted. */
static gboolean
check_refused_or_kept (GBytes *payload)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRun) run = rp_payload_decode (payload, &error);
  g_autoptr (GBytes) saved = run != NULL ? rp_payload_encode (run) : NULL;

  g_assert_true (run != NULL ? g_bytes_equal (saved, payload) : error->domain == RP_REPLAY_ERROR);
  return run != NULL;
}

static GBytes *
load_payload (const char *name)
{
  g_autoptr (GBytes) file = rp_test_read (rp_test_data (name));

  return rp_replay_unpack (file, NULL, NULL);
}

static void
test_truncated_payload (void)
{
  g_autoptr (GBytes) payload = load_payload ("replays/unknown-tail.sprp");
  const char *data = g_bytes_get_data (payload, NULL);
  gsize required =
    (const char *) rp_memory_find (data, g_bytes_get_size (payload), "MousePts", 8) - data;

  for (gsize size = 0; size <= g_bytes_get_size (payload); size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new (data, size);
      gboolean accepted = check_refused_or_kept (cut);

      if (size <= required)
        g_assert_cmpint (accepted, ==, size == required);
    }
}

/* Reaches broken UTF-8, flags other than 0 and 1, and odd NaNs. */
static void
test_altered_payload (void)
{
  g_autoptr (GBytes) payload = load_payload ("replays/unknown-tail.sprp");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gsize size = g_bytes_get_size (payload);
  guint n_accepted = 0;

  for (guint i = 0; i < 5000; i++)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (payload, NULL), size);
      g_autoptr (GBytes) altered = g_bytes_new_take (data, size);

      fill_randomly (random, data + g_rand_int_range (random, 0, (int) size - 2), 2);
      n_accepted += check_refused_or_kept (altered);
    }

  g_assert_cmpuint (n_accepted, >, 2500);
}

static void
test_every_byte_is_authenticated (void)
{
  g_autoptr (RpRun) run = rp_run_new ();
  g_autoptr (GBytes) file = rp_replay_encode (run, pick_packaging (4), NULL);
  gsize size = g_bytes_get_size (file);

  /* From the salt on; the fields before it have errors of their own. */
  for (gsize i = 9; i < size; i++)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (file, NULL), size);
      g_autoptr (GBytes) altered = g_bytes_new_take (data, size);
      g_autoptr (GError) error = NULL;

      data[i] ^= 1;
      g_assert_null (rp_replay_decode (altered, NULL, &error));
      rp_assert_contains (error->message, "integrity check");
    }
}

static void
test_changed_odd_string (void)
{
  g_autoptr (GBytes) payload = load_payload ("replays/plain-raw.psprp");
  gsize size = g_bytes_get_size (payload);
  char *data = g_memdup2 (g_bytes_get_data (payload, NULL), size);
  g_autoptr (GBytes) broken = g_bytes_new_take (data, size);
  g_autoptr (RpRun) run = NULL;
  g_autoptr (RpRun) reread = NULL;
  g_autoptr (GBytes) saved = NULL;

  *(char *) rp_memory_find (data, size, "Short", 5) = '\xff';
  run = rp_payload_decode (broken, NULL);
  g_assert_cmpstr (run->meta.song_name, ==, "\ufffdhort");

  rp_run_set_string (&run->meta.song_name, "Renamed");
  saved = rp_payload_encode (run);
  reread = rp_payload_decode (saved, NULL);
  g_assert_cmpstr (reread->meta.song_name, ==, "Renamed");
}

/* Users' tags hang on these. */
static void
test_pinned_ids (void)
{
  static const char *const ids[][2] = {
    { "replays/clear-r150.sprp",
      "2ae4c31645a35b93b95230f0359917e0433a6eb29110f2dfd3ad174abbc1f478" },
    { "replays/format-v1.psprp",
      "d00da3cdf5092bf2f4a55182bbfb3a9ba8f0233aa27534d464ca80fefbb4898a" },
    { "replays/plain-raw.psprp",
      "d37f2b8bf4181b527df0ae2df55f356dcd4385ef4dddd293bc59f70fa6ae0459" },
    { "replays/plain-gzip.psprp",
      "d37f2b8bf4181b527df0ae2df55f356dcd4385ef4dddd293bc59f70fa6ae0459" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autoptr (RpRun) run = rp_test_load_run (rp_test_data (ids[i][0]));
      g_autofree char *id = rp_run_dup_id (run);

      g_assert_cmpstr (id, ==, ids[i][1]);
    }
}

static void
test_what_changes_an_id (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("replays/format-v1.psprp"));
  const char *path = rp_test_home ("run.sprp");
  const char *original = rp_test_save_run (run, path);
  g_autoptr (RpRun) upgraded = NULL;

  /* What the mod does when it rewrites an old file. */
  run->format_version = 2;
  rp_run_add_section (run, RP_SECTION_HITS);
  rp_run_add_section (run, RP_SECTION_AUDIO_PREFS);
  rp_run_set_string (&run->meta.end_time, "2026-12-01T10:00:00.0000000+00:00");
  rp_test_save_run (run, path);
  upgraded = rp_test_load_run (path);
  g_assert_cmpstr (rp_test_save_run (upgraded, path), ==, original);

  rp_run_set_string (&upgraded->meta.loaded_mods, "[a] A v1\n" RP_EDIT_LINE_PREFIX "trim");
  g_assert_cmpstr (rp_test_save_run (upgraded, path), !=, original);

  run->keys[3].code++;
  g_assert_cmpstr (rp_test_save_run (run, path), !=, original);
}

static void
test_save (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("replays/clear-r150.sprp"));
  g_autoptr (GBytes) first = NULL;
  g_autoptr (GBytes) second = NULL;
  g_autoptr (GBytes) plain = NULL;
  g_autoptr (GDir) folder = NULL;
  g_autoptr (GError) error = NULL;
  const char *path = rp_test_home ("out/run.sprp");

  g_assert_true (rp_replay_save (run, path, FALSE, NULL));
  first = rp_test_read (path);
  g_assert_cmpmem (g_bytes_get_data (first, NULL), 9, "SRC2\3\x10\x27\0\0", 9);

  g_assert_false (rp_replay_save (run, path, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  folder = g_dir_open (rp_test_home ("out"), 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "run.sprp");
  g_assert_null (g_dir_read_name (folder));

  /* Salt and IV are fresh each time. */
  g_assert_true (rp_replay_save (run, path, TRUE, NULL));
  second = rp_test_read (path);
  g_assert_false (g_bytes_equal (first, second));

  g_assert_true (rp_replay_save (run, rp_test_home ("run.PSPRP"), FALSE, NULL));
  plain = rp_test_read (rp_test_home ("run.PSPRP"));
  g_assert_false (rp_container_detect (plain));
}

static void
test_unreadable_files (void)
{
  const char *huge = rp_test_home ("huge.sprp");
  const char *pipe = rp_process_is_on_windows ? "\\\\.\\NUL" : rp_test_home ("pipe.sprp");
  g_autoptr (GError) error = NULL;

  rp_test_write_text (huge, "SRC2");
  shell_succeeds ("truncate -s %d huge.sprp; mkfifo pipe.sprp", (int) RP_REPLAY_MAX_SIZE + 1);
  g_assert_null (rp_replay_load (huge, NULL, &error));
  rp_assert_contains (error->message, "limit of 64");
  g_clear_error (&error);

  g_assert_null (rp_replay_load (pipe, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
}

static GBytes *
decode_audio (RpAudioCodec codec, gint32 n_samples, const char *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return rp_audio_decode (&(RpAudio){ codec, 8000, 1, n_samples, bytes }, NULL);
}

static void
test_audio_codecs (void)
{
  static const gint16 mu_law[] = { 0, -32124, 32124 }, pcm[] = { 1, -2 }, adpcm[] = { 100, 111 };
  g_autoptr (GBytes) from_mu_law = decode_audio (RP_AUDIO_CODEC_MU_LAW, 3, "\xff\x00\x80", 3);
  g_autoptr (GBytes) from_pcm = decode_audio (RP_AUDIO_CODEC_PCM16, 2, "\x01\x00\xfe\xff", 4);
  g_autoptr (GBytes) from_adpcm = decode_audio (RP_AUDIO_CODEC_ADPCM, 2, "\x64\x00\x00\x02\x07", 5);

  g_assert_cmpmem (g_bytes_get_data (from_mu_law, NULL), g_bytes_get_size (from_mu_law), mu_law,
                   sizeof mu_law);
  g_assert_cmpmem (g_bytes_get_data (from_pcm, NULL), g_bytes_get_size (from_pcm), pcm, sizeof pcm);
  g_assert_cmpmem (g_bytes_get_data (from_adpcm, NULL), g_bytes_get_size (from_adpcm), adpcm,
                   sizeof adpcm);

  g_assert_null (decode_audio (RP_AUDIO_CODEC_ADPCM, 2, "\x64\x00\x00\x00\x07", 5));
  g_assert_null (decode_audio (RP_AUDIO_CODEC_ADPCM, 2, "\x64\x00\x00\x02\x07\x00", 6));
  g_assert_null (decode_audio (RP_AUDIO_CODEC_PCM16, 16000001, "", 0));
}

static void
test_sidecar (void)
{
  const char *path = rp_test_data ("replays/audio-sidecar.sprp");
  g_autoptr (RpRun) run = rp_test_load_run (path);
  g_autofree char *found =
    rp_audio_find_sidecar (path, run->meta.audio_file_name, run->meta.audio_hash);
  g_autofree char *indirect = g_strconcat ("../replays/", run->meta.audio_file_name, NULL);

  g_assert_cmpstr (found, ==, rp_test_sibling (path, run->meta.audio_file_name));
  g_assert_null (rp_audio_find_sidecar (path, indirect, run->meta.audio_hash));
  g_assert_null (rp_audio_find_sidecar (path, run->meta.audio_file_name, "00"));
}

static void
test_key_names (void)
{
  static const struct
  {
    guint code;
    const char *name;
  } keys[] = { { 74, "J" },      { 32, "Space" }, { 101, "Num 5" },
               { 111, "Num /" }, { 135, "F24" },  { 161, "Right Shift" },
               { 192, "`" },     { 220, "\\" },   { 4000, "#4000" } };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *name = rp_key_dup_name (keys[i].code);

      g_assert_cmpstr (name, ==, keys[i].name);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/replay/round-trip", test_round_trip);
  g_test_add_func ("/replay/truncated-file", test_truncated_file);
  g_test_add_func ("/replay/truncated-payload", test_truncated_payload);
  g_test_add_func ("/replay/altered-payload", test_altered_payload);
  g_test_add_func ("/replay/every-byte-is-authenticated", test_every_byte_is_authenticated);
  g_test_add_func ("/replay/changed-odd-string", test_changed_odd_string);
  g_test_add_func ("/replay/pinned-ids", test_pinned_ids);
  g_test_add_func ("/replay/what-changes-an-id", test_what_changes_an_id);
  g_test_add_func ("/replay/save", test_save);
  g_test_add_func ("/replay/unreadable-files", test_unreadable_files);
  g_test_add_func ("/replay/audio-codecs", test_audio_codecs);
  g_test_add_func ("/replay/sidecar", test_sidecar);
  g_test_add_func ("/replay/key-names", test_key_names);

  return g_test_run ();
}
