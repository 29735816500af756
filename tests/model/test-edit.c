#include "rp-test-media.h"

#include <glib/gstdio.h>

#include "library/browse/rp-opened-run.h"
#include "model/analysis/rp-presses.h"
#include "model/edit/rp-history.h"
#include "model/edit/rp-privacy.h"
#include "model/edit/rp-replay-save.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-payload.h"
#include "platform/rp-memory.h"

#define SIDECAR "20261120163946_Reprise Test_Short_8-31.wav"

static GBytes *
read_payload (const char *path)
{
  g_autoptr (GBytes) file = rp_test_read (path);

  return rp_replay_unpack (file, NULL, NULL);
}

static void
assert_payload (const RpRun *run, GBytes *expected)
{
  g_autoptr (GBytes) payload = rp_payload_encode (run);

  g_assert_true (g_bytes_equal (payload, expected));
}

static RpRevision *
open_revision (const char *path, const char *chart_path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpOpenedRun) run = rp_opened_run_new (NULL, path, chart_path, &error);

  g_assert_no_error (error);
  return rp_revision_new (run->analysis, run->path, run->chart_path);
}

static RpRevision *
open_fixture (const char *expected_path)
{
  g_autoptr (json_object) expected = rp_test_load_json (expected_path);
  const char *chart = rp_test_get_string (expected, "/planted/chart");
  g_autofree char *stem =
    g_strndup (expected_path, strlen (expected_path) - strlen ("expected.json"));
  g_autofree char *encrypted = g_strconcat (stem, "sprp", NULL);
  g_autofree char *plain = g_strconcat (stem, "psprp", NULL);

  return open_revision (g_file_test (plain, G_FILE_TEST_EXISTS) ? plain : encrypted,
                        chart != NULL ? rp_test_sibling (expected_path, chart) : NULL);
}

/* Through a file, as the next reader would have it. */
static RpRevision *
edit (const RpRevision *revision, RpEdit change)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRevision) edited = rp_revision_apply (revision, &change, &error);
  const char *path = rp_test_home (
    g_str_has_suffix (revision->source_path, "a.psprp") ? "out/b.psprp" : "out/a.psprp");

  g_assert_no_error (error);
  rp_revision_save (edited, path, TRUE, &error);
  g_assert_no_error (error);
  return open_revision (path, edited->chart_path);
}

static void
test_retitle (gconstpointer fixture)
{
  g_autoptr (RpRevision) original = open_fixture (fixture);
  g_autoptr (RpRevision) edited =
    edit (original, (RpEdit){ .kind = RP_EDIT_SONG, .text = "새 <b>title</b>" });
  g_autoptr (GBytes) before = read_payload (original->source_path);
  g_autoptr (GBytes) after = read_payload (edited->source_path);
  g_autoptr (RpRun) run = rp_payload_decode (after, NULL);
  const RpRun *old = original->analysis->run;
  gsize old_tail = old->tail != NULL ? g_bytes_get_size (old->tail) : 0;
  g_autofree char *source = rp_run_dup_source_id (run);
  g_autoptr (GBytes) tail = g_steal_pointer (&run->tail);
  g_autofree char *marker = g_strndup ((const char *) g_bytes_get_data (tail, NULL) + old_tail, 99);

  g_assert_cmpstr (run->meta.song_name, ==, "새 <b>title</b>");
  g_assert_cmpstr (source, ==, original->source_id);
  g_assert_cmpstr (edited->source_id, !=, original->source_id);
  g_assert_true (g_str_has_prefix (marker, "RpEdited{\"version\":1,\"operations\":[\"song\"]"));
  g_assert_true (g_str_has_prefix (run->meta.loaded_mods, old->meta.loaded_mods));
  rp_assert_contains (run->meta.loaded_mods + strlen (old->meta.loaded_mods),
                      "Edited with Reprise: song #");

  rp_run_set_string (&run->meta.song_name, old->meta.song_name);
  rp_run_set_string (&run->meta.loaded_mods, old->meta.loaded_mods);
  run->tail = g_bytes_new_from_bytes (tail, 0, old_tail);
  assert_payload (run, before);
}

static void
assert_same_hit (const RpAnalysis *a, guint i, const RpAnalysis *b, guint j)
{
  const RpHit *x = &a->run->hits[i], *y = &b->run->hits[j];

  g_assert_true (x->floor == y->floor && x->error == y->error && x->angle == y->angle
                 && x->target_angle == y->target_angle && x->overload == y->overload
                 && x->midspin == y->midspin && x->is_auto == y->is_auto
                 && x->no_fail_miss == y->no_fail_miss);
  g_assert_cmpint (a->hits[i].judgement, ==, b->hits[j].judgement);
  if (a->chart != NULL)
    g_assert_cmpuint (rp_analysis_get_key (a, i), ==, rp_analysis_get_key (b, j));
}

static void
test_trim (gconstpointer fixture)
{
  g_autoptr (RpRevision) original = open_fixture (fixture);
  const RpAnalysis *whole = original->analysis;
  int start = whole->run->hits[0].floor, length = rp_run_get_end_floor (whole->run) - start;
  RpEdit trim = { RP_EDIT_TRIM, start + (length + 3) / 4, start + MAX (length * 3 / 4, 2), NULL };
  g_autoptr (RpRevision) trimmed = NULL;
  g_autoptr (GError) error = NULL;
  guint counts[RP_N_JUDGEMENTS] = { 0 }, n_hits = 0;
  const RpRun *run;

  if (length < 2 || whole->chart == NULL)
    {
      g_assert_null (rp_revision_apply (original, &trim, &error));
      g_assert_error (error, RP_EDIT_ERROR,
                      (length < 2 ? RP_EDIT_ERROR_REFUSED : RP_EDIT_ERROR_NEEDS_CHART));
      return;
    }

  trimmed = edit (original, trim);
  run = trimmed->analysis->run;
  for (guint i = 0; i < whole->run->n_hits; i++)
    if (whole->run->hits[i].floor >= trim.first && whole->run->hits[i].floor < trim.second)
      {
        g_assert_cmpint (whole->run->hits[i].tick, ==, run->hits[n_hits].tick);
        assert_same_hit (whole, i, trimmed->analysis, n_hits++);
        counts[whole->hits[i].judgement]++;
      }

  g_assert_cmpuint (run->n_hits, ==, n_hits);
  g_assert_cmpint (run->meta.start_floor, ==, trim.first);
  g_assert_cmpint (rp_run_get_end_floor (run), ==, trim.second);
  g_assert_cmpmem (&run->hashes, sizeof run->hashes, &whole->run->hashes, sizeof run->hashes);
  g_assert_cmpuint (run->n_keys, <, whole->run->n_keys);
  g_assert_true (g_regex_match_simple ("_\\d+-\\d+$", run->meta.file_name, 0, 0));
  if (run->sections[RP_SECTION_METADATA].version < 2)
    return;

  g_assert_cmpmem (counts, sizeof counts, trimmed->analysis->score.counts, sizeof counts);
  rp_assert_near (run->meta.stored_x_accuracy, fmax (trimmed->analysis->score.x_accuracy, 0), 0);
}

static void
assert_lacks (GBytes *payload, gconstpointer secret, gsize size)
{
  g_assert_true (
    size < 4
    || rp_memory_find (g_bytes_get_data (payload, NULL), g_bytes_get_size (payload), secret, size)
         == NULL);
}

static void
test_anonymize (gconstpointer fixture)
{
  g_autoptr (RpRevision) original = open_fixture (fixture);
  g_autoptr (RpRevision) titled = edit (original, (RpEdit){ .kind = RP_EDIT_ARTIST, .text = "X" });
  g_autoptr (RpRevision) shared = edit (titled, (RpEdit){ .kind = RP_EDIT_ANONYMIZE });
  g_autoptr (GBytes) payload = read_payload (shared->source_path);
  const RpAnalysis *before = original->analysis, *after = shared->analysis;
  const RpMetadata *meta = &before->run->meta;
  g_autofree char *stamp = g_strndup (meta->file_name, 14);
  g_autofree char *all =
    g_strjoin ("\n", meta->device_id, meta->loaded_mods, meta->is_official ? "" : meta->level_path,
               meta->end_time, meta->audio_file_name, meta->audio_hash, stamp, "지민", "Users",
               "/home/", original->source_id, titled->source_id, NULL);
  g_auto (GStrv) secrets = g_strsplit (all, "\n", -1);
  g_autofree char *name = rp_revision_suggest_path (shared, "/");

  for (char **secret = secrets; *secret != NULL; secret++)
    assert_lacks (payload, *secret, strlen (*secret));
  if (meta->start_time != RP_TIME_UNKNOWN)
    assert_lacks (payload, &meta->start_time, sizeof meta->start_time);
  g_assert_null (strstr (name, stamp));

  for (RpPersonalData what = 0; what < RP_N_PERSONAL_DATA; what++)
    {
      g_autofree char *left = rp_personal_data_describe (what, after);

      g_assert_true (left == NULL || (what == RP_PERSONAL_DATA_KEYS && after->chart == NULL));
    }

  g_assert_cmpuint (after->run->n_hits, ==, before->run->n_hits);
  for (guint i = 0; i < after->run->n_hits; i++)
    assert_same_hit (before, i, after, i);
  rp_assert_near (after->score.x_accuracy, before->score.x_accuracy, 0);
  rp_assert_near (after->summary.timing.sigma, before->summary.timing.sigma, 0);
  g_assert_cmpint (after->outcome, ==, before->outcome);
  g_assert_cmpint (rp_run_get_checkpoints_used (after->run), ==,
                   rp_run_get_checkpoints_used (before->run));
}

static RpEdit
draw_edit (GRand *random, const RpRevision *revision)
{
  const RpRun *run = revision->analysis->run;
  RpEdit change = { g_rand_int_range (random, 0, RP_N_EDITS), g_rand_int_range (random, 0, 256),
                    g_rand_int_range (random, 1, 256), g_rand_boolean (random) ? "" : "a, #b\n" };

  if (change.kind == RP_EDIT_TRIM)
    change = (RpEdit){ RP_EDIT_TRIM, run->meta.start_floor + change.first % 3,
                       rp_run_get_end_floor (run) - change.second % 3, NULL };
  else if (change.kind == RP_EDIT_CHART_PATH && revision->chart_path != NULL)
    change.text = revision->chart_path;
  else if ((change.kind == RP_EDIT_REMOVE_KEY || change.kind == RP_EDIT_RELABEL_KEY)
           && run->n_keys > 0)
    change.first = run->keys[change.first % run->n_keys].code;

  return change;
}

static void
test_random_edits (gconstpointer fixture)
{
  g_autoptr (RpHistory) history = rp_history_new (open_fixture (fixture));
  g_autoptr (GBytes) original = read_payload (rp_history_get (history)->source_path);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (strrchr (fixture, G_DIR_SEPARATOR)));
  guint n_made = 0;

  for (guint i = 0; i < 30; i++)
    {
      RpEdit change = draw_edit (random, rp_history_get (history));
      RpRevision *next = rp_revision_apply (rp_history_get (history), &change, NULL);
      int direction = g_rand_int_range (random, -1, 3);
      g_autoptr (GBytes) saved = NULL;

      if (next == NULL)
        continue;

      n_made++;
      rp_history_push (history, next);
      g_assert_true (rp_revision_save (next, rp_test_home ("a.psprp"), TRUE, NULL));
      saved = read_payload (rp_test_home ("a.psprp"));
      assert_payload (next->analysis->run, saved);
      rp_revision_unref (open_revision (rp_test_home ("a.psprp"), next->chart_path));

      for (; direction < 1; direction += 2)
        rp_history_step (history, -1);
    }

  g_assert_cmpuint (n_made, >, 5);
  while (rp_history_can_step (history, 1))
    rp_history_step (history, 1);
  g_assert_true (rp_run_is_edited (rp_history_get (history)->analysis->run));
  while (rp_history_is_changed (history))
    rp_history_step (history, -1);
  assert_payload (rp_history_get (history)->analysis->run, original);
}

/* The audio has a click at each floor, in chart time from 1 s; a Shift is pressed before the run.
 */
static RpRevision *
make_noisy_run (void)
{
  static gint16 clicks[8 * 16000];
  const RpKeyEvent idle[] = { { 0.5, 16, TRUE },   { 0.5, 160, TRUE },  { 0.6, 16, FALSE },
                              { 0.6, 160, FALSE }, { 4.25, 'P', TRUE }, { 4.3, 'P', FALSE } };
  g_autoptr (GBytes) samples = g_bytes_new_static (clicks, sizeof clicks);
  g_autoptr (RpRun) run = NULL;

  for (guint i = 16000; i < G_N_ELEMENTS (clicks); i++)
    clicks[i] = i % 8000 < 40 ? 20000 : 0;

  rp_test_write_level ("x12", "", "");
  run = rp_test_load_run (rp_test_home ("run.psprp"));
  run->meta.audio_start = 1;
  rp_run_embed_audio (run, samples, 16000);

  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + G_N_ELEMENTS (idle));
  memcpy (run->keys + run->n_keys, idle, sizeof idle);
  run->n_keys += G_N_ELEMENTS (idle);

  rp_run_add_section (run, RP_SECTION_CURSOR);
  run->cursor = g_renew (RpCursorPoint, run->cursor, run->n_cursor = 8);
  for (guint i = 0; i < 8; i++)
    run->cursor[i] = (RpCursorPoint){ i, 0, 0 };

  rp_test_save_run (run, rp_test_home ("run.psprp"));
  return open_revision (rp_test_home ("run.psprp"), NULL);
}

static guint
count_key (const RpRevision *revision, guint code)
{
  guint count = 0;

  for (guint i = 0; i < revision->analysis->run->n_keys; i++)
    count += revision->analysis->run->keys[i].code == code;
  return count;
}

static void
test_the_rest_follows_a_trim (void)
{
  g_autoptr (RpRevision) original = make_noisy_run ();
  g_autoptr (RpRevision) trimmed = edit (original, (RpEdit){ RP_EDIT_TRIM, 4, 8, NULL });
  const RpRun *run = trimmed->analysis->run;
  g_autoptr (GBytes) samples = rp_audio_decode (&run->audio, NULL);
  const gint16 *values = g_bytes_get_data (samples, NULL);

  g_assert_cmpuint (run->n_keys, ==, 2 * 4 + 2);
  g_assert_cmpuint (count_key (trimmed, 'P'), ==, 2);
  g_assert_cmpuint (run->n_cursor, ==, 3);
  rp_assert_near (run->cursor[0].song_time, 3, 0);

  rp_assert_near (run->meta.audio_start, 3.5, 1e-4);
  rp_assert_near (run->audio.n_samples, 2.25 * 16000, 2);
  g_assert_cmpint (values[8030], >, 10000);
  g_assert_cmpint (ABS (values[7970]), <, 100);
}

static void
test_keys (void)
{
  g_autoptr (RpRevision) original = make_noisy_run ();
  g_autoptr (RpRevision) relabelled =
    rp_revision_apply (original, &(RpEdit){ RP_EDIT_RELABEL_KEY, 160, 'Z', NULL }, NULL);
  g_autoptr (RpRevision) removed =
    rp_revision_apply (original, &(RpEdit){ RP_EDIT_REMOVE_KEY, 'J', 0, NULL }, NULL);
  g_autoptr (RpRevision) certain =
    rp_revision_apply (original, &(RpEdit){ .kind = RP_EDIT_ANONYMIZE }, NULL);
  g_autoptr (RpRevision) uncertain =
    rp_revision_apply (removed, &(RpEdit){ .kind = RP_EDIT_ANONYMIZE }, NULL);
  g_autoptr (RpRevision) kept = rp_revision_apply (
    original, &(RpEdit){ .kind = RP_EDIT_ANONYMIZE, .first = 1 << RP_PERSONAL_DATA_KEYS }, NULL);

  g_assert_cmpuint (count_key (relabelled, 'Z'), ==, 2);
  g_assert_cmpuint (count_key (relabelled, 16), ==, 0);
  g_assert_cmpuint (count_key (removed, 'J'), ==, 0);
  g_assert_cmpuint (count_key (removed, 16), ==, 2);
  g_assert_null (
    rp_revision_apply (original, &(RpEdit){ RP_EDIT_RELABEL_KEY, 'J', 'F', NULL }, NULL));

  g_assert_cmpuint (certain->analysis->run->n_keys, ==, 24);
  g_assert_null (certain->note);
  g_assert_cmpuint (count_key (uncertain, 'P'), ==, 0);
  g_assert_cmpuint (count_key (uncertain, 160) + count_key (uncertain, 16), ==, 0);
  g_assert_cmpuint (count_key (uncertain, 'F'), ==, 12);
  g_assert_cmpuint (kept->analysis->run->n_keys, ==, original->analysis->run->n_keys);
}

static void
test_audio_commands (void)
{
  g_autoptr (RpRun) shifted = NULL;
  g_autoptr (RpRun) shared = NULL;

  rp_test_copy (rp_test_data ("replays/audio-sidecar.sprp"), rp_test_home ("in/a.sprp"));
  rp_test_copy (rp_test_data ("replays/" SIDECAR), rp_test_home ("in/" SIDECAR));

  shell_succeeds (
    "\"$RP_CLI\" edit in/a.sprp -o out/a.sprp --mute-audio --shift-audio 30 --shift-audio -5; cmp in/*.wav out/*.wav");
  shifted = rp_test_load_run (rp_test_home ("out/a.sprp"));
  g_assert_cmpint (shifted->audio_prefs.flags & RP_AUDIO_IS_MUTED, !=, 0);
  g_assert_cmpint (shifted->audio_prefs.offset_ms, ==, -25);

  assert_prints (
    "a.sprp",
    "\"$RP_CLI\" edit in/a.sprp -o gone/a.sprp --remove-audio --export-audio x.wav >/dev/null; cmp x.wav in/*.wav; ls gone");
  assert_prints (
    "Reprise Test_Short_8-31 (edited).sprp",
    "\"$RP_CLI\" edit in/a.sprp -o shared/ --anonymize --keep microphone >/dev/null; ls shared; mv shared/* b.sprp");
  shared = rp_test_load_run (rp_test_home ("b.sprp"));
  g_assert_true (shared->sections[RP_SECTION_AUDIO].present);
  g_assert_null (strstr (shared->meta.audio_file_name, "2026"));
}

static void
test_the_library_knows_edits (void)
{
  g_autoptr (json_object) runs = NULL;
  g_autoptr (json_object) info = NULL;
  g_autoptr (json_object) shared = NULL;
  g_autoptr (json_object) moved = NULL;
  g_autoptr (RpRun) run = NULL;
  g_auto (GStrv) edits = NULL;

  rp_test_write_level ("x12", "", "");
  shell_succeeds ("\"$RP_CLI\" edit run.psprp -o shared.sprp --anonymize");
  shared = cli_json (0, "info", "--json", rp_test_home ("shared.sprp"));
  g_assert_cmpstr (rp_test_get_string (shared, "/chart"), ==, rp_test_home ("chart/level.adofai"));
  g_assert_null (rp_test_get (shared, "/source_id"));

  shell_succeeds (
    "\"$RP_CLI\" edit run.psprp -o a.sprp --song New --floors 0..11; \"$RP_CLI\" index .");
  runs = cli_json (0, "list", "--json", "is:edited");
  info = cli_json (0, "info", "--json", rp_test_home ("a.sprp"));
  g_assert_cmpuint (json_object_array_length (runs), ==, 2);
  g_assert_cmpstr (rp_test_get_string (info, "/edits/1"), ==, "trim 0..11");
  g_assert_cmpstr (rp_test_get_string (info, "/source_path"), ==, rp_test_home ("run.psprp"));
  assert_prints (
    "[]",
    "rm run.psprp; \"$RP_CLI\" index >/dev/null; \"$RP_CLI\" list --json is:best | tr -d ' \\n'");

  shell_succeeds (
    "mv chart moved; \"$RP_CLI\" edit a.sprp -o b.sprp --chart-path moved/level.adofai; rm -r \"$XDG_DATA_HOME/reprise\"");
  moved = cli_json (0, "info", "--json", rp_test_home ("b.sprp"));
  g_assert_cmpstr (rp_test_get_string (moved, "/chart"), ==, rp_test_home ("moved/level.adofai"));

  /* The mod drops the marker when it rewrites a file. */
  run = rp_test_load_run (rp_test_home ("b.sprp"));
  g_clear_pointer (&run->tail, g_bytes_unref);
  edits = rp_run_dup_edits (run);
  g_assert_cmpstrv (edits, ((const char *[]){ "song", "trim 0..11", "chart-path", NULL }));
}

static void
test_no_room (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Long", 3000, NULL);

  if (rp_test_skip_on_windows ("there is no limit on file sizes"))
    return;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 10 }, rp_test_home ("runs/a.sprp"));
  shell_succeeds ("cp runs/a.sprp copy");
  /* Past a limit on file sizes, a write fails as on a full disk, or else kills the program. */
  assert_prints (
    "1 a.sprp",
    "trap '' XFSZ; ulimit -f 8; \"$RP_CLI\" edit runs/a.sprp --replace --song X 2>&1 | grep -c 'too large'; ls -A runs; cmp copy runs/a.sprp");
  assert_prints (
    "XFSZ a.sprp",
    "ulimit -c 0; ulimit -f 8; \"$RP_CLI\" edit runs/a.sprp --replace --song X || kill -l $?; ls runs; cmp copy runs/a.sprp");
}

static void
test_the_original_stays_whole (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Long", 3000, NULL);

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 10 }, rp_test_home ("runs/a.sprp"));
  shell_succeeds ("cp runs/a.sprp copy; ln -s runs/a.sprp link.sprp");

  assert_prints (
    "1",
    "\"$RP_CLI\" edit runs/a.sprp -o link.sprp --overwrite --song X 2>&1 | grep -c 'the original'");

  shell_succeeds (
    "\"$RP_CLI\" edit runs/a.sprp --replace --song X; cmp copy \"$XDG_DATA_HOME/Trash/files/a (original).sprp\"");
  assert_prints ("a.sprp", "ls -A runs; ! cmp -s copy runs/a.sprp");
}

static void
test_bulk_conversion (gconstpointer extension)
{
  const char *folder = rp_test_shared ("replays");
  g_autoptr (json_object) items =
    folder != NULL
      ? cli_json (1, "convert", "--json", "--to", extension, "-o", rp_test_home ("out"), folder)
      : NULL;
  g_autoptr (GString) skipped = g_string_new (NULL);
  gboolean is_plain = g_str_equal (extension, "psprp");

  for (gsize i = 0; items != NULL && i < json_object_array_length (items); i++)
    {
      json_object *item = json_object_array_get_idx (items, i);
      const char *input = rp_test_get_string (item, "/input"),
                 *output = rp_test_get_string (item, "/output");
      g_autoptr (GBytes) before = read_payload (input);
      g_autoptr (GBytes) file = rp_test_read (output != NULL ? output : input);
      g_autoptr (GBytes) after = NULL;
      RpPackaging packaging;

      if (g_str_equal (rp_test_get_string (item, "/status"), "failed"))
        {
          rp_assert_contains (input, G_DIR_SEPARATOR_S "damaged" G_DIR_SEPARATOR_S);
          continue;
        }

      after = rp_replay_unpack (file, &packaging, NULL);
      g_assert_true (g_bytes_equal (before, after));
      g_assert_cmpint (packaging.container.version, ==,
                       is_plain ? RP_CONTAINER_NONE : RP_CONTAINER_V3);
      g_assert_true (packaging.wrapper == RP_WRAPPER_BROTLI || g_bytes_get_size (after) < 512);
      if (output == NULL)
        g_string_append (skipped, strrchr (input, G_DIR_SEPARATOR));
    }

  if (items != NULL)
    rp_assert_contains (skipped->str, is_plain ? G_DIR_SEPARATOR_S "plain-brotli.psprp"
                                               : G_DIR_SEPARATOR_S "clear-r150.sprp");
}

static void
test_conversion_carries_audio (void)
{
  rp_test_copy (rp_test_data ("replays/audio-sidecar.sprp"), rp_test_home ("in/a.sprp"));
  rp_test_copy (rp_test_data ("replays/" SIDECAR), rp_test_home ("in/" SIDECAR));
  rp_test_write_text (rp_test_home ("in/bad.sprp"), "nothing of the kind");
  rp_test_write_text (rp_test_home ("taken/" SIDECAR), "precious");

  assert_prints (
    "1 " SIDECAR " a.psprp",
    "\"$RP_CLI\" convert --to psprp -o out in >/dev/null || echo $?; ls -A out; cmp in/*.wav out/*.wav");
  assert_prints (
    "1 precious",
    "\"$RP_CLI\" convert --to psprp -o taken in/a.sprp | grep -c 'keyboard audio'; cat taken/*");
  assert_prints ("1",
                 "\"$RP_CLI\" convert --to psprp -o again out | grep -c skipped; ! test -e again");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  rp_test_add_fixtures ("/edit/retitle", "replays", test_retitle);
  rp_test_add_fixtures ("/edit/trim", "replays", test_trim);
  rp_test_add_fixtures ("/edit/anonymize", "replays", test_anonymize);
  rp_test_add_fixtures ("/edit/random", "replays", test_random_edits);
  g_test_add_data_func ("/edit/convert/sprp", "sprp", test_bulk_conversion);
  g_test_add_data_func ("/edit/convert/psprp", "psprp", test_bulk_conversion);
  g_test_add_func ("/edit/the-rest-follows-a-trim", test_the_rest_follows_a_trim);
  g_test_add_func ("/edit/keys", test_keys);
  g_test_add_func ("/edit/audio-commands", test_audio_commands);
  g_test_add_func ("/edit/the-library-knows-edits", test_the_library_knows_edits);
  g_test_add_func ("/edit/no-room", test_no_room);
  g_test_add_func ("/edit/the-original-stays-whole", test_the_original_stays_whole);
  g_test_add_func ("/edit/conversion-carries-audio", test_conversion_carries_audio);

  return g_test_run ();
}
