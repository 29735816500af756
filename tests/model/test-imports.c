#include "rp-launcher.h"
#include "rp-test-cli.h"

#include "library/browse/rp-opened-run.h"
#include "library/browse/rp-overview.h"
#include "library/core/rp-steam.h"
#include "model/analysis/rp-describe.h"
#include "model/formats/rp-import.h"
#include "model/formats/rp-replay-file.h"
#include "model/timeline/rp-series.h"

#define MODS ".local/share/Steam/steamapps/common/A Dance of Fire and Ice/Mods"

/* The speeds and times that the fixtures were made with, after `lead` more floors. */
static char *
make_chart_text (guint lead)
{
  GString *text = g_string_new (
    "{\"settings\": {\"version\": 15, \"bpm\": 150, \"song\": \"Sample 冰与火 얼음 🔥\"}, \"angleData\": [");

  for (guint i = 0; i < lead + 24; i++)
    g_string_append (text, i < lead + 9 ? "0," : i == lead + 9 ? "999," : "180,");
  g_string_append_printf (
    text,
    "], \"actions\": [{\"floor\": %u, \"eventType\": \"Twirl\"}, {\"floor\": %u, \"eventType\": \"SetSpeed\", \"speedType\": \"Multiplier\", \"bpmMultiplier\": 2}]}",
    lead + 12, lead + 16);
  return g_string_free (text, FALSE);
}

static const char *
find_replay (const char *expected_path)
{
  const char *const suffixes[] = { ".crpl2", ".pcrpl2",      ".sprp",
                                   ".psprp", ".ychreplaygz", ".ychreplay.gz" };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *path =
        g_strdup_printf ("%.*s%s", (int) (strlen (expected_path) - strlen (".expected.json")),
                         expected_path, suffixes[i]);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_intern_string (path);
    }

  return NULL;
}

static void
assert_metadata (const RpRun *run, json_object *expected)
{
  const RpMetadata *meta = &run->meta;
  const char *const texts[][2] = {
    { "song_name", meta->song_name },        { "song", meta->song_name },
    { "artist_name", meta->artist_name },    { "artist", meta->artist_name },
    { "level_path", meta->level_path },      { "chart_path", meta->level_path },
    { "scene_name", meta->scene_name },      { "judge_mode", meta->judge_mode },
    { "holdBehavior", meta->hold_behavior }, { "hitMarginLimit", meta->hit_margin_limit },
    { "LoadedMods", meta->loaded_mods },     { "mod_list", meta->loaded_mods },
    { "deviceID", meta->device_id },         { "ModVersion", meta->mod_version },
    { "version", meta->mod_version },        { "file_name", meta->file_name },
    { "save_time", meta->end_time }
  };
  const struct
  {
    const char *key;
    double value;
  } numbers[] = { { "start_tile", meta->start_floor },
                  { "start_floor", meta->start_floor },
                  { "end_tile",
                    rp_run_knows_end (run) ? (double) rp_run_get_end_floor (run) : NAN },
                  { "last_floor", run->import.last_floor },
                  { "floor_hash", meta->legacy_hashes.floor },
                  { "speed_hash", meta->legacy_hashes.speed },
                  { "time_hash", meta->legacy_hashes.time },
                  { "pitch", meta->pitch },
                  { "bpm", meta->bpm },
                  { "audioBufferSize", meta->audio_buffer_size },
                  { "audio_buffer", meta->audio_buffer_size },
                  { "maximumUsedKeys", meta->maximum_used_keys },
                  { "percentXacc", meta->stored_x_accuracy },
                  { "start_ms", (double) meta->start_time },
                  { "play_rate", rp_run_get_rate (run) } };
  json_object *value;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (json_object_object_get_ex (expected, texts[i][0], &value))
      g_assert_cmpstr (texts[i][1], ==, json_object_get_string (value));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (json_object_object_get_ex (expected, numbers[i].key, &value))
      rp_assert_near (numbers[i].value, value != NULL ? json_object_get_double (value) : NAN, 0);

  g_assert_cmpstr (meta->judge_mode, ==, "Strict");
  g_assert_true (meta->no_fail);
}

static void
assert_hit (const RpAnalysis *analysis, guint i, json_object *expected)
{
  const RpRun *run = analysis->run;
  const RpHit *hit = &run->hits[i];
  double error_ms = rp_test_get_number (expected, "/error_ms");

  g_assert_cmpint (hit->floor, ==, rp_json_get_int (expected, "floor"));
  rp_assert_near (hit->error, rp_test_get_number (expected, "/angle_error"), 0);
  g_assert_cmpint (analysis->hits[i].counted && !hit->no_fail_miss, ==, !isnan (error_ms));
  if (!isnan (error_ms))
    rp_assert_near (analysis->hits[i].error_ms, error_ms, 0.001);

  if (!rp_run_has_angles (run))
    {
      g_assert_cmpuint (rp_run_get_verdict (run, i), ==, rp_json_get_int (expected, "judgement"));
      return;
    }

  rp_assert_near (hit->angle, rp_test_get_number (expected, "/cached_angle"), 0);
  rp_assert_near (hit->target_angle, rp_test_get_number (expected, "/target_exit_angle"), 0);
  rp_assert_near (hit->overload, rp_test_get_number (expected, "/overload"), 0);
  g_assert_cmpint (hit->no_fail_miss | hit->is_auto << 1 | hit->next_floor_auto << 2
                     | hit->midspin << 3 | hit->autoplay << 4
                     | (run->import.hits != NULL ? run->import.hits[i].other_flags : 0),
                   ==, rp_json_get_int (expected, "flags"));
}

static void
test_fixture (gconstpointer expected_path)
{
  g_autoptr (json_object) expected = rp_test_load_json (expected_path);
  g_autoptr (RpRun) run = rp_test_load_run (find_replay (expected_path));
  g_autofree char *text = make_chart_text (run->meta.start_floor);
  g_autoptr (RpChart) chart = rp_test_parse_chart (text, NULL);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, chart);
  json_object *keys = rp_test_get (expected, "/keys"), *hits = rp_test_get (expected, "/hits"),
              *totals = rp_test_get (expected, "/totals/judgements");
  g_autofree char *list = analysis->score.has_counts ? rp_score_to_list (&analysis->score) : NULL;

  assert_metadata (run, rp_test_get (expected, "/metadata"));
  g_assert_cmpuint (run->n_keys, ==, json_object_array_length (keys));
  g_assert_cmpuint (run->n_hits, ==, json_object_array_length (hits));
  g_assert_cmpstr (list, ==,
                   totals != NULL ? json_object_to_json_string_ext (totals, JSON_C_TO_STRING_PLAIN)
                                  : NULL);
  rp_assert_near (analysis->score.x_accuracy,
                  analysis->score.era == RP_ERA_NEW
                    ? 0.836957
                    : rp_test_get_number (expected, "/totals/x_accuracy"),
                  1e-6);

  for (guint i = 0; i < run->n_keys; i++)
    {
      json_object *key = json_object_array_get_idx (keys, i);

      rp_assert_near (
        run->keys[i].song_time,
        rp_test_get_number (key, rp_run_has_angles (run) ? "/song_position" : "/seconds"), 0);
      g_assert_cmpint (run->keys[i].code, ==, rp_json_get_int (key, "vk"));
      g_assert_cmpint (run->keys[i].pressed, ==, rp_json_get_boolean (key, "down"));
      g_assert_cmpint (run->import.key_floors != NULL ? run->import.key_floors[i] : 0, ==,
                       rp_json_get_int (key, "floor"));
    }
  for (guint i = 0; i < run->n_hits; i++)
    assert_hit (analysis, i, json_object_array_get_idx (hits, i));
}

static void
test_if_replay (gconstpointer expected_path)
{
  if (find_replay (expected_path) != NULL)
    test_fixture (expected_path);
  else
    g_assert_true (g_str_has_suffix (expected_path, "real-timing-log.expected.json"));
}

static void
assert_every_cut_is_refused (GBytes *good, RpRun *(*decode) (GBytes *, GError **) )
{
  for (gsize size = 8; size < g_bytes_get_size (good); size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new_from_bytes (good, 0, size);
      g_autoptr (GError) error = NULL;

      g_assert_null (decode (cut, &error));
      g_assert_true (error->domain == RP_REPLAY_ERROR);
    }
}

static void
test_cut (void)
{
  g_autoptr (GBytes) creplay = rp_test_read (rp_test_data ("imports/crp4.crpl2"));
  g_autoptr (GBytes) file = rp_test_read (rp_test_data ("imports/ych-v3.ychreplaygz"));
  g_autoptr (GBytes) ych = rp_replay_unpack (file, NULL, NULL);

  assert_every_cut_is_refused (creplay, rp_creplay_decode);
  assert_every_cut_is_refused (ych, rp_ych_decode);
}

static void
test_unknowns (void)
{
  g_autoptr (json_object) creplay =
    cli_json (0, "info", "--json", rp_test_data ("imports/crp4.crpl2"));
  g_autoptr (json_object) spectre =
    cli_json (0, "info", "--json", rp_test_data ("imports/spectre-v1.sprp"));
  g_autoptr (json_object) ych =
    cli_json (0, "info", "--json", rp_test_data ("imports/ych-v2.ychreplaygz"));

  g_assert_cmpfloat (rp_test_get_number (creplay, "/timing/n"), ==, 23);
  g_assert_cmpfloat (rp_test_get_number (creplay, "/timing_landed/n"), ==, 21);
  g_assert_cmpstr (rp_test_get_string (creplay, "/other_fields"), ==, "GameVersion=3.4.0\n");
  g_assert_null (rp_test_get (spectre, "/end_floor"));
  g_assert_null (rp_test_get (spectre, "/x_accuracy"));
  g_assert_null (rp_test_get (spectre, "/clear"));
  g_assert_null (rp_test_get (ych, "/rate"));
  g_assert_null (rp_test_get (ych, "/timing"));
  g_assert_cmpfloat (rp_test_get_number (ych, "/end_floor"), ==, 324);
  g_assert_cmpstr (rp_test_get_string (ych, "/imported_from"), ==, "YCH");
}

/* By its title and length alone; and the keys' own clock is tied to the chart's. */
static void
test_ych_finds_its_chart (void)
{
  g_autofree char *text = make_chart_text (0);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpSeries) series = NULL;
  g_autoptr (json_object) insight = NULL;

  rp_test_copy (rp_test_data ("imports/ych-v3.ychreplaygz"), rp_test_home ("in/a.ychreplaygz"));
  rp_test_scan (library, rp_test_home ("in"));
  rp_test_write_text (rp_test_home ("in/main.adofai"), text);
  rp_test_scan (library, NULL);
  g_assert_cmpuint (rp_test_count (library, "is:charted is:clear is:best xacc:85"), ==, 1);

  run = rp_opened_run_new (library, rp_test_home ("in/a.ychreplaygz"), NULL, NULL);
  series = rp_series_new (run->analysis);
  g_assert_cmpuint (rp_analysis_get_key (run->analysis, 0), ==, 'F');
  rp_assert_near (g_array_index (g_array_index (series->lanes, RpKeyLane, 0).downs, double, 0),
                  run->analysis->hits[0].song_time, 1e-4);

  insight = cli_json (0, "insight", "--json", rp_test_home ("in/main.adofai"));
  g_assert_cmpfloat (rp_test_get_number (insight, "/matched_hits"), ==, 22);
  rp_assert_near (rp_test_get_number (insight, "/floors/5/mean_ms"), 2.2, 1e-4);
  cli_succeeds ("render", run->path, "-o", rp_test_home ("a.mp4"), "--size", "160x90", "--fps",
                "2");
}

/* Creplay may leave out any of its fields. */
static void
test_unknown_pitch (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (rp_test_data ("imports/crp2.crpl2"));
  g_autoptr (RpAnalysis) analysis = NULL;
  g_autofree char *conditions = NULL;
  g_auto (GStrv) notes = NULL;

  run->meta.pitch = 0;
  analysis = rp_analysis_new (run, NULL, NULL);
  conditions = rp_describe_run_conditions (analysis);
  notes = rp_analysis_dup_notes (analysis);

  rp_assert_near (rp_analysis_get_known_rate (analysis), NAN, 0);
  rp_assert_contains (conditions, "Unknown speed");
  rp_assert_contains (notes[1], "does not store its pitch");
}

static void
test_convert (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (json_object) results = NULL, source = NULL, converted = NULL, edited = NULL;
  g_auto (RpOutput) refused = { 0 };

  shell_succeeds ("mkdir in; cp '%s'/*[!n] in", rp_test_data ("imports"));
  results = cli_json (1, "convert", "--to", "sprp", "-o", rp_test_home ("in/out"),
                      rp_test_home ("in"), "--json");
  assert_prints ("crp2.sprp crp4.sprp spectre-v2.sprp", "ls in/out");
  rp_assert_contains (rp_test_get_string (results, "/2/reason"), "the floor that was reached");
  rp_assert_contains (rp_test_get_string (results, "/4/reason"), "the planets’ angles");

  source = cli_json (0, "info", "--json", rp_test_home ("in/crp4.crpl2"));
  converted = cli_json (0, "info", "--json", rp_test_home ("in/out/crp4.sprp"));
  g_assert_cmpstr (rp_test_get_string (converted, "/imported_from"), ==, "Creplay");
  g_assert_cmpstr (rp_test_get_string (converted, "/id"), ==, rp_test_get_string (source, "/id"));
  g_assert_true (
    json_object_equal (rp_test_get (source, "/counts"), rp_test_get (converted, "/counts")));

  /* The fixtures of Creplay and Spectre all hold one run. */
  rp_test_scan (library, rp_test_home ("in"));
  g_assert_cmpuint (rp_test_count (library, ""), ==, 3);

  edited = cli_json (0, "edit", rp_test_home ("in/crp2.crpl2"), "--anonymize", "-o",
                     rp_test_home ("a.sprp"), "--json");
  g_assert_cmpstr (rp_test_get_string (edited, "/edits/0"), ==, "convert");
  refused = cli (1, "edit", rp_test_home ("in/ych-v3.ychreplaygz"), "--song", "x", "-o",
                 rp_test_home ("b.sprp"));
  rp_assert_contains (refused.err, "the chart’s hash");
  shell_succeeds (
    "if \"$RP_CLI\" edit in/crp2.crpl2 --song x --replace; then exit 1; fi; cmp in/crp2.crpl2 '%s'",
    rp_test_data ("imports/crp2.crpl2"));
}

static void
test_problems_and_folders (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOverview) overview = NULL;
  g_auto (GStrv) offers = NULL;
  /* "{}" under the old mods' key. */
  g_autoptr (GBytes) json =
    g_bytes_new_static ("\xc7\xfa\xdc\x1a\xe9\x8d\x27\x08\x96\xb0\x45\x17\x63\xc0\xc5\x44", 16);

  rp_test_write (rp_test_home (MODS "/CReplay/a.crpl"), json);
  rp_test_write_text (rp_test_home (MODS "/CReplay/b.crpl2"), "CRP7 and so on");
  rp_test_copy (rp_test_data ("imports/crp2.crpl2"), rp_test_home (MODS "/CReplay/misnamed.sprp"));
  rp_test_write_text (rp_test_home (MODS "/Spectre/Configs.json"), "{}");
  rp_test_write_text (rp_test_home (MODS "/Other/info.json"), "{}");
  rp_test_write_text (
    rp_test_home (
      ".local/share/Steam/steamapps/compatdata/977950/pfx/drive_c/users/steamuser/Documents/YCH ADOFAI Replays/a"),
    "");
  rp_launcher_adopt_home ();
  offers = rp_steam_find_replay_folders ();
  g_assert_cmpuint (g_strv_length (offers), ==, 3);

  rp_test_scan (library, rp_test_home (MODS));
  overview = rp_library_get_overview (library, NULL);
  g_assert_cmpuint (overview->n_runs, ==, 1);
  rp_assert_contains (g_array_index (overview->problems, RpOverviewItem, 0).detail,
                      "Creplay before 1.14");
  rp_assert_contains (g_array_index (overview->problems, RpOverviewItem, 1).detail,
                      "Creplay version 7");
}

static void
test_names (void)
{
  const char *replays[] = { "a.sprp",   "a.PSPRP",       "a.crpl",          "a.crpl2",
                            "a.pcrpl2", "a.ychreplaygz", "a.b.ychreplay.gz" };
  const char *others[] = { "", "sprp", "asprp", "a.gz", "a.sprp.txt", "aychreplay.gz" };

  for (guint i = 0; i < G_N_ELEMENTS (replays); i++)
    {
      g_assert_true (rp_replay_has_extension (replays[i]));
      g_assert_cmpint (rp_replay_has_native_extension (replays[i]), ==, i < 2);
    }
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (rp_replay_has_extension (others[i]));

  g_assert_cmpstr (rp_replay_get_suffix (G_N_ELEMENTS (replays) - 1), ==, "ychreplay.gz");
  g_assert_null (rp_replay_get_suffix (G_N_ELEMENTS (replays)));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  rp_test_add_fixtures ("/imports", "imports", test_if_replay);
  g_test_add_func ("/imports/names", test_names);
  g_test_add_func ("/imports/cut", test_cut);
  g_test_add_func ("/imports/unknowns", test_unknowns);
  g_test_add_func ("/imports/ych-finds-its-chart", test_ych_finds_its_chart);
  g_test_add_func ("/imports/convert", test_convert);
  g_test_add_func ("/imports/problems-and-folders", test_problems_and_folders);
  g_test_add_func ("/imports/unknown-pitch", test_unknown_pitch);

  return g_test_run ();
}
