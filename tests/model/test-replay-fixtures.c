/* Every replay fixture against its expected values: what the file holds, and what follows. */

#include "rp-test.h"

#include "model/analysis/rp-analysis.h"
#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-layout-private.h"
#include "util/rp-digest.h"

#define assert_number(actual, object, pointer)                                                     \
  rp_assert_near ((double) (actual), rp_test_get_number (object, pointer), 0)
#define assert_float(actual, object, pointer)                                                      \
  rp_assert_near (actual, (float) rp_test_get_number (object, pointer), 0)
#define assert_string(actual, object, pointer)                                                     \
  g_assert_cmpstr (actual, ==, rp_test_get_string (object, pointer))

static void
check_metadata (const RpRun *run, json_object *expected)
{
  const RpMetadata *meta = &run->meta;

  assert_number (meta->starting_floor_id, expected, "/StartingFloorId");
  assert_number (meta->total_floor_count, expected, "/TotalFloorCount");
  assert_string (meta->scene_name, expected, "/SceneName");
  assert_string (meta->song_name, expected, "/SongName");
  assert_string (meta->artist_name, expected, "/ArtistName");
  assert_string (meta->file_name, expected, "/FileName");
  assert_string (meta->judge_mode, expected, "/JudgeMode");
  assert_string (meta->level_path, expected, "/LevelPath");
  assert_string (meta->internal_level_name, expected, "/InternalLevelName");
  assert_string (meta->hit_margin_limit, expected, "/HitMarginLimit");
  assert_string (meta->hold_behavior, expected, "/HoldBehavior");
  assert_string (meta->loaded_mods, expected, "/LoadedMods");
  assert_string (meta->device_id, expected, "/DeviceID");
  assert_string (meta->mod_version, expected, "/ModVersion");
  assert_string (meta->audio_file_name, expected, "/KeybdSoundFileName");
  assert_string (meta->audio_hash, expected, "/KeybdSoundHash");
  assert_number (meta->start_floor, expected, "/StartTile");
  assert_number (meta->legacy_hashes.floor, expected, "/FloorHash");
  assert_number (meta->legacy_hashes.speed, expected, "/SpeedHash");
  assert_number (meta->legacy_hashes.time, expected, "/TimeHash");
  assert_number (meta->pitch, expected, "/Pitch");
  assert_number (meta->level_id, expected, "/LevelID");
  assert_number (meta->audio_buffer_size, expected, "/AudioBufferSize");
  assert_number (meta->bpm, expected, "/Bpm");
  assert_number (meta->speed_trial, expected, "/SpeedTrail");
  assert_number (meta->editor_speed, expected, "/PlaybackSpeed");
  assert_number (rp_run_get_audio_start (run), expected, "/KeybdSoundStartTick");
  assert_number (meta->is_official, expected, "/IsOfficialLevel");
  assert_number (meta->uses_speed_trial, expected, "/SpeedTrailMode");
  assert_number (meta->uses_editor_speed, expected, "/QuickPitched");
  assert_number (meta->no_fail, expected, "/IfNoFail");
  assert_number (meta->stored_x_accuracy, expected, "/PercentXacc");
  assert_number (meta->maximum_used_keys, expected, "/MaximumUsedKeys");
  assert_string (meta->judgement_list, expected, "/JudgmentList");
  assert_number (meta->start_time == RP_TIME_UNKNOWN ? NAN : (double) meta->start_time, expected,
                 "/StartTime");
  assert_string (meta->game_build, expected, "/SpVersion");
}

static void
check_key (const RpKeyEvent *key, json_object *expected)
{
  assert_number (key->song_time, expected, "/SongPosition");
  assert_number (key->code, expected, "/KeyCode");
  assert_number (key->pressed, expected, "/IsPressed");
}

static void
check_hit (const RpHit *hit, json_object *expected)
{
  json_object *tick = rp_test_get (expected, "/HitTick");

  assert_number (hit->floor, expected, "/CurrentFloorID");
  assert_number (hit->error, expected, "/CurrAngle");
  assert_float (hit->overload, expected, "/OverloadCounter");
  assert_number (hit->no_fail_miss, expected, "/NoFailHit");
  assert_number (hit->is_auto, expected, "/IsAuto");
  assert_number (hit->next_floor_auto, expected, "/NextFloorAuto");
  assert_number (hit->angle, expected, "/CachedAngle");
  assert_number (hit->target_angle, expected, "/TargetExitAngle");
  assert_number (hit->midspin, expected, "/MidspinInfiniteMargin");
  assert_number (hit->autoplay, expected, "/RDC_auto");
  assert_number (hit->free_roam_section, expected, "/curFreeRoamSection");
  g_assert_cmpint (hit->has_tick, ==, tick != NULL);
  g_assert_cmpint (hit->tick, ==, json_object_get_int64 (tick));
}

static void
check_cursor (const RpCursorPoint *point, json_object *expected)
{
  assert_number (point->song_time, expected, "/SongPosition");
  assert_float (point->x, expected, "/X");
  assert_float (point->y, expected, "/Y");
}

static void
check_records (const RpRun *run, json_object *expected)
{
  assert_number (run->n_keys, expected, "/keyEvents/count");
  check_key (&run->keys[0], rp_test_get (expected, "/keyEvents/first"));
  check_key (&run->keys[run->n_keys - 1], rp_test_get (expected, "/keyEvents/last"));

  assert_number (run->n_hits, expected, "/hits/count");
  check_hit (&run->hits[0], rp_test_get (expected, "/hits/first"));
  check_hit (&run->hits[run->n_hits - 1], rp_test_get (expected, "/hits/last"));

  assert_number (run->n_cursor, expected, "/cursor/count");
  if (run->n_cursor > 0)
    {
      check_cursor (&run->cursor[0], rp_test_get (expected, "/cursor/first"));
      check_cursor (&run->cursor[run->n_cursor - 1], rp_test_get (expected, "/cursor/last"));
    }
}

static void
check_audio (const RpRun *run, json_object *audio, json_object *prefs)
{
  if (audio != NULL)
    {
      g_autoptr (GBytes) samples = rp_audio_decode (&run->audio, NULL);
      g_autofree char *digest = rp_digest_bytes_hex (samples);

      assert_number (run->audio.codec, audio, "/Codec");
      assert_number (run->audio.sample_rate, audio, "/SampleRate");
      assert_number (run->audio.channels, audio, "/Channels");
      assert_number (run->audio.n_samples, audio, "/SampleCount");
      assert_number (g_bytes_get_size (run->audio.data), audio, "/dataBytes");
      assert_string (digest, audio, "/decodedPcm16Sha256");
    }

  if (prefs != NULL)
    {
      assert_number (run->audio_prefs.flags & 1, prefs, "/HasVolume");
      assert_number (run->audio_prefs.flags >> 1 & 1, prefs, "/HasOffset");
      assert_number (run->audio_prefs.flags >> 2 & 1, prefs, "/IsMuted");
      assert_number (run->audio_prefs.volume, prefs, "/Volume");
      assert_number (run->audio_prefs.offset_ms, prefs, "/OffsetMs");
    }
}

static void
check_sections (const RpRun *run, json_object *expected)
{
  g_autoptr (GString) tail = g_string_new (NULL);
  gint32 checkpoints = rp_run_get_checkpoints_used (run);

  assert_number (run->format_version, expected, "/formatVersion");
  for (RpSection i = 0; i < RP_N_SECTIONS; i++)
    g_assert_cmpint (run->sections[i].version, ==,
                     json_object_get_int (json_object_object_get (
                       rp_test_get (expected, "/sections"), rp_section_layouts[i].magic)));

  assert_string (*run->meta.end_time != '\0' ? run->meta.end_time : NULL, expected, "/endTime");
  assert_number (run->sections[RP_SECTION_STRUCTURE_HASH].present
                   ? (double) run->meta.legacy_hashes.structure
                   : NAN,
                 expected, "/structureHash");
  assert_number (checkpoints >= 0 ? (double) checkpoints : NAN, expected, "/checkpointsUsed");
  assert_number (rp_run_get_duration (run), expected, "/durationSeconds");

  if (rp_test_get (expected, "/hashesV2") != NULL)
    {
      assert_number (run->hashes.floor, expected, "/hashesV2/Floor");
      assert_number (run->hashes.speed, expected, "/hashesV2/Speed");
      assert_number (run->hashes.time, expected, "/hashesV2/Time");
      assert_number (run->hashes.structure, expected, "/hashesV2/Structure");
    }

  for (gsize i = 0; run->tail != NULL && i < g_bytes_get_size (run->tail); i++)
    g_string_append_printf (tail, "%02x", ((const guint8 *) g_bytes_get_data (run->tail, NULL))[i]);
  assert_string (tail->str, expected, "/bytesAfterConfirmedSectionsHex");
}

static void
check_packaging (RpPackaging packaging, json_object *expected)
{
  static const char *const wrappers[] = { [RP_WRAPPER_RAW] = "raw",
                                          [RP_WRAPPER_GZIP] = "gzip",
                                          [RP_WRAPPER_BROTLI] = "brotli",
                                          [RP_WRAPPER_BARE_GZIP] = "bare-gzip" };

  assert_string (wrappers[packaging.wrapper], expected, "/wrapper");
  if (rp_test_get (expected, "/container") == NULL)
    g_assert_cmpint (packaging.container.version, ==, RP_CONTAINER_NONE);
  else
    {
      assert_number (packaging.container.version, expected, "/container/version");
      assert_number (packaging.container.iterations, expected, "/container/iterations");
    }
}

static void
test_contents (gconstpointer path)
{
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autoptr (GError) error = NULL;
  RpPackaging packaging;
  g_autoptr (RpRun) run = rp_replay_load (
    rp_test_sibling (path, rp_test_get_string (expected, "/file")), &packaging, &error);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) payload = NULL;
  g_autofree char *digest = NULL;

  g_assert_no_error (error);
  check_packaging (packaging, expected);
  check_metadata (run, rp_test_get (expected, "/metadata"));
  check_records (run, expected);
  check_sections (run, expected);
  check_audio (run, rp_test_get (expected, "/keyboardAudio"),
               rp_test_get (expected, "/keyboardPrefs"));

  saved = rp_replay_encode (run, packaging, NULL);
  payload = rp_replay_unpack (saved, &packaging, NULL);
  digest = rp_digest_bytes_hex (payload);
  check_packaging (packaging, expected);
  assert_number (g_bytes_get_size (payload), expected, "/payloadBytes");
  assert_string (digest, expected, "/payloadSha256");
}

static void
check_score (const RpScore *score, json_object *expected)
{
  g_assert_cmpint (score->has_counts, ==, expected != NULL);
  if (expected == NULL)
    {
      g_assert_true (isnan (score->accuracy) && isnan (score->x_accuracy));
      return;
    }

  assert_string (score->era == RP_ERA_OLD ? "old" : "new", expected, "/era");
  rp_assert_near (score->accuracy, rp_test_get_number (expected, "/accuracy"), 1e-12);
  rp_assert_near (score->x_accuracy, rp_test_get_number (expected, "/xAccuracy"), 1e-12);

  for (RpJudgement i = 0; i < RP_N_JUDGEMENTS; i++)
    g_assert_cmpint (score->counts[i], ==,
                     json_object_get_int (json_object_object_get (rp_test_get (expected, "/counts"),
                                                                  rp_judgement_get_name (i))));
}

static void
check_stats (const RpStats *stats, json_object *expected)
{
  assert_number (stats->n, expected, "/n");
  assert_number (stats->n_early, expected, "/early");
  rp_assert_near (stats->mean, rp_test_get_number (expected, "/meanMs"), 0.001);
  rp_assert_near (stats->median, rp_test_get_number (expected, "/medianMs"), 0.001);
  rp_assert_near (stats->sigma, rp_test_get_number (expected, "/sigmaMs"), 0.001);
  rp_assert_near (stats->min, rp_test_get_number (expected, "/minMs"), 0.001);
  rp_assert_near (stats->max, rp_test_get_number (expected, "/maxMs"), 0.001);
}

/* Without the chart, times are those of the presses: up to a frame late. */
static void
check_planted_hits (const RpAnalysis *analysis, json_object *planted)
{
  json_object *all = json_object_object_get (planted, "hits");
  json_object *rows = all != NULL ? all : rp_test_get (planted, "/everyThousandthHit");
  gsize stride = all != NULL ? 1 : 1000;

  g_assert_cmpuint (json_object_array_length (rows) * stride, ==, analysis->run->n_hits);

  for (gsize i = 0; i < json_object_array_length (rows); i++)
    {
      json_object *row = json_object_array_get_idx (rows, i);
      const RpHitInfo *hit = &analysis->hits[i * stride];

      rp_assert_near (analysis->run->hits[i * stride].floor, rp_test_item_number (row, 0), 0);
      rp_assert_near (hit->error_ms, analysis->chart != NULL ? rp_test_item_number (row, 1) : NAN,
                      0.001);
      rp_assert_near (hit->error_degrees, rp_test_item_number (row, 2), 0.0001);
      rp_assert_near (hit->song_time, rp_test_item_number (row, 3),
                      analysis->chart != NULL ? 2e-6 : 0.02 * analysis->rate);
      rp_assert_near (hit->counted, rp_test_item_number (row, 5), 0);
      rp_assert_near (hit->key_event != RP_NO_KEY_EVENT ? (double) hit->key_event : NAN,
                      rp_test_item_number (row, 6), 0);

      if (analysis->chart != NULL || hit->judgement != RP_JUDGEMENT_UNKNOWN)
        assert_string (rp_judgement_get_name (hit->judgement), row, "/4");
    }
}

static void
check_analysis (RpRun *run, RpChart *chart, json_object *expected)
{
  json_object *planted = rp_test_get (expected, "/planted");
  gboolean cleared =
    g_str_equal (rp_test_get_string (planted, "/outcome"), "clear") && run->meta.start_floor == 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, &error);

  g_assert_no_error (error);
  rp_assert_near (analysis->rate, rp_test_get_number (planted, "/rate"), 1e-12);
  g_assert_cmpint (analysis->outcome, ==, cleared ? RP_OUTCOME_CLEAR : RP_OUTCOME_PARTIAL);
  check_score (&analysis->score, rp_test_get (expected, "/score"));
  check_planted_hits (analysis, planted);

  if (chart != NULL)
    {
      g_auto (GStrv) notes = rp_analysis_dup_notes (analysis);

      check_stats (&analysis->summary.timing, rp_test_get (planted, "/errorStats"));
      g_assert_cmpstr (notes[0], ==, NULL);
    }
  else
    g_assert_cmpuint (analysis->summary.timing.n, ==, 0);
}

static void
test_analysis (gconstpointer path)
{
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autoptr (RpRun) run =
    rp_test_load_run (rp_test_sibling (path, rp_test_get_string (expected, "/file")));
  const char *chart_name = rp_test_get_string (expected, "/planted/chart");

  check_analysis (run, NULL, expected);

  if (chart_name != NULL)
    {
      g_autoptr (RpChart) chart = rp_chart_load (rp_test_sibling (path, chart_name), NULL);

      g_assert_nonnull (chart);
      check_analysis (run, chart, expected);
    }
}

static void
test_damaged (gconstpointer path)
{
  static const struct
  {
    const char *reason;
    RpReplayError code;
  } causes[] = {
    { "too-new", RP_REPLAY_ERROR_TOO_NEW },
    { "too-large", RP_REPLAY_ERROR_OVER_LIMIT },
    { "bad-iterations", RP_REPLAY_ERROR_OVER_LIMIT },
    { "bad-magic", RP_REPLAY_ERROR_NOT_A_REPLAY },
    { "foreign.sprp", RP_REPLAY_ERROR_NOT_A_REPLAY },
    { "wrapper-unknown.psprp", RP_REPLAY_ERROR_NOT_A_REPLAY },
  };
  g_autoptr (json_object) expected = rp_test_load_json (path);
  const char *name = rp_test_get_string (expected, "/file");
  RpReplayError code = RP_REPLAY_ERROR_DAMAGED;
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRun) run = rp_replay_load (rp_test_sibling (path, name), NULL, &error);

  if (g_str_equal (name, "plain-named-sprp.sprp"))
    {
      g_assert_no_error (error);
      rp_assert_contains (rp_replay_check_extension (name, FALSE), "would refuse");
      return;
    }

  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    if (g_str_equal (causes[i].reason, name)
        || g_str_equal (causes[i].reason, rp_test_get_string (expected, "/reason")))
      code = causes[i].code;

  g_assert_null (run);
  g_assert_error (error, RP_REPLAY_ERROR, (int) code);
}

static void
test_chart (gconstpointer path)
{
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autofree char *chart_path = g_strdup_printf (
    "%.*s.adofai", (int) (strlen (path) - strlen (".expected.json")), (const char *) path);
  g_autoptr (RpChart) chart = rp_chart_load (chart_path, NULL);
  json_object *tiles = json_object_object_get (expected, "tiles");

  assert_number (chart->n_floors, expected, "/tileCount");
  assert_number (chart->floor_hash.current, expected, "/stableHashes/floor");
  assert_number (chart->floor_hash.legacy, expected, "/legacyHashes/floor");
  assert_number (chart->speed_hash.current, expected, "/stableHashes/speed");
  assert_number (chart->speed_hash.legacy, expected, "/legacyHashes/speed");
  rp_assert_near (chart->floors[chart->n_floors - 1].entry_time,
                  rp_test_get_number (expected, "/lastEntryTime"), 2e-6);

  /* The marathon lists no tiles, and has gaps on a rounding tie. */
  if (tiles == NULL)
    return;

  assert_number (chart->time_hash.current, expected, "/stableHashes/time");
  assert_number (chart->time_hash.legacy, expected, "/legacyHashes/time");

  for (guint i = 0; i < chart->n_floors; i++)
    {
      json_object *row = json_object_array_get_idx (tiles, i);
      const RpFloor *floor = &chart->floors[i];

      rp_assert_near (floor->entry_time, rp_test_item_number (row, 0), 2e-6);
      rp_assert_near (i + 1 < chart->n_floors ? floor->turn : NAN, rp_test_item_number (row, 1),
                      1e-4);
      rp_assert_near (floor->bpm / chart->bpm, rp_test_item_number (row, 2), 1e-6);
      rp_assert_near (rp_floor_get_spin (floor) < 0, rp_test_item_number (row, 3), 0);
      rp_assert_near ((floor->flags & RP_FLOOR_MIDSPIN) != 0, rp_test_item_number (row, 4), 0);
      rp_assert_near (floor->margin_scale, rp_test_item_number (row, 5), 1e-6);
      rp_assert_near ((floor->flags & RP_FLOOR_AUTO) != 0, rp_test_item_number (row, 6), 0);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  rp_test_add_fixtures ("/fixtures/contents", "replays", test_contents);
  rp_test_add_fixtures ("/fixtures/analysis", "replays", test_analysis);
  rp_test_add_fixtures ("/fixtures/damaged", "replays/damaged", test_damaged);
  rp_test_add_fixtures ("/fixtures/chart", "replays/charts", test_chart);

  return g_test_run ();
}
