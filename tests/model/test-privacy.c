#include "rp-test-cli.h"
#include "rp-test-media.h"

#include "platform/rp-memory.h"
#include "render/graph/rp-graph.h"

#define TYPED_KEYS "HUNTER2"
/* It has none of the simulator's keys, and some letters many times. */
#define PASSPHRASE "CORRECTHORSEBATTERYSTAPLECORRECTHORSEBATTERYSTAPLE"

static const char *
fixture (const char *name)
{
  return rp_test_sibling (rp_test_data ("faults/changed-chart/run.sprp"), name);
}

static guint
count_events (const RpRun *run, const char *codes)
{
  guint count = 0;

  for (guint i = 0; i < run->n_keys; i++)
    count += run->keys[i].code < 128 && strchr (codes, run->keys[i].code) != NULL;
  return count;
}

static RpRun *
anonymize (const char *path, const char *chart)
{
  const char *output = rp_test_home ("shared.sprp");

  cli_succeeds ("edit", path, "--anonymize", "--overwrite", "-o", output,
                chart != NULL ? "--chart" : NULL, chart);
  return rp_test_load_run (output);
}

static void
test_anonymize (void)
{
  const char *const charts[] = { fixture ("right.adofai"), fixture ("pause.adofai"), NULL };
  const char *const runs[] = { fixture ("typed.sprp"), rp_test_home ("unpaired.sprp") };
  g_autoptr (RpRun) typed = rp_test_load_run (runs[0]);
  guint n_played = typed->n_keys - count_events (typed, TYPED_KEYS);

  g_assert_cmpuint (count_events (typed, TYPED_KEYS), ==, 2 * strlen (TYPED_KEYS));
  typed->n_keys -= 2;
  rp_test_save_run (typed, runs[1]);

  for (guint run = 0; run < G_N_ELEMENTS (runs); run++)
    for (guint chart = 0; chart < G_N_ELEMENTS (charts); chart++)
      {
        g_autoptr (RpRun) shared = anonymize (runs[run], charts[chart]);

        g_assert_cmpuint (count_events (shared, TYPED_KEYS), ==, 0);
        g_assert_cmpuint (shared->n_keys, >, n_played * 3 / 4);
      }
}

static void
type_text (RpRun *run, const char *text, double time, GRand *random)
{
  run->keys = g_renew (RpKeyEvent, run->keys, run->n_keys + 2 * strlen (text));
  for (; *text != '\0'; text++)
    {
      time += g_rand_double_range (random, 0.08, 0.25);
      run->keys[run->n_keys++] = (RpKeyEvent){ time, (guchar) *text, TRUE };
      run->keys[run->n_keys++] = (RpKeyEvent){ time + 0.05, (guchar) *text, FALSE };
    }
}

static guint
count_played (RpRun *run, RpChart *chart, const char *codes)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autofree guint8 *is_played = rp_analysis_find_played_keys (analysis);
  guint count = 0;

  for (guint i = 0; i < run->n_keys; i++)
    count += is_played[i] && run->keys[i].pressed && strchr (codes, run->keys[i].code) != NULL;
  return count;
}

/* In a dense passage, some of the typed keys come just when a hit does. */
static void
test_typing_during_play (gconstpointer path)
{
  g_autoptr (json_object) expected = rp_test_load_json (path);
  g_autoptr (RpChart) chart =
    rp_chart_load (rp_test_sibling (path, rp_test_get_string (expected, "/chart")), NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint seed = 0; seed < 3; seed++)
    {
      g_autoptr (RpRun) run = rp_simulate_run (
        chart,
        &(RpSimulatedPlayer){ .seed = seed, .sigma_ms = 15, .stop_floor = 400, .no_fail = TRUE });
      guint n_presses = run->n_keys / 2;

      type_text (run, PASSPHRASE, rp_run_get_duration (run) * seed / 3, random);
      g_assert_cmpuint (count_played (run, chart, PASSPHRASE), ==, 0);
      g_assert_cmpuint (count_played (run, NULL, PASSPHRASE), ==, 0);
      if (n_presses > 100)
        g_assert_cmpuint (count_played (run, chart, "JFKD"), >, n_presses * 9 / 10);
    }
}

/* The mod's exact mode records no mouse button, so the only keys may be typed ones. */
static void
test_played_on_something_else (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Mouse", 120, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (RpRun) run = rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 15 });

  run->n_keys = 0;
  type_text (run, PASSPHRASE, 3, random);
  g_assert_cmpuint (count_played (run, chart, PASSPHRASE), ==, 0);
  g_assert_cmpuint (count_played (run, NULL, PASSPHRASE), ==, 0);
}

static void
forget_typing (RpRun *run)
{
  guint n_kept = 0;

  for (guint i = 0; i < run->n_keys; i++)
    if (strchr (TYPED_KEYS, run->keys[i].code) == NULL)
      run->keys[n_kept++] = run->keys[i];
  run->n_keys = n_kept;
}

static GBytes *
export_graph (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);

  g_assert_cmpuint (series->played_lanes->len, >, 0);
  return rp_graph_export (series, 0, 30, rp_palette_get (FALSE), RP_GRAPH_FORMAT_PNG, NULL);
}

static void
test_exported_graph (void)
{
  g_autoptr (RpChart) chart = rp_chart_load (fixture ("right.adofai"), NULL);
  g_autoptr (RpRun) typed = rp_test_load_run (fixture ("typed.sprp"));
  g_autoptr (RpRun) clean = rp_test_load_run (fixture ("typed.sprp"));

  forget_typing (clean);
  for (int has_chart = FALSE; has_chart <= TRUE; has_chart++)
    {
      g_autoptr (GBytes) expected = export_graph (clean, has_chart ? chart : NULL);
      g_autoptr (GBytes) picture = export_graph (typed, has_chart ? chart : NULL);

      g_assert_true (g_bytes_equal (picture, expected));
    }
}

static char *
hash_video (const char *run, const char *options)
{
  return shell ("\"$RP_CLI\" render '%s' %s -o v.mov --overwrite --size 320x180 --fps 1 "
                "--quality fastest >/dev/null && ffmpeg -v error -i v.mov -an -f md5 -",
                run, options);
}

static void
test_video (void)
{
  g_autoptr (RpRun) clean = rp_test_load_run (fixture ("typed.sprp"));
  g_autofree char *with_chart = g_strdup_printf ("--chart '%s'", fixture ("right.adofai"));
  const char *const options[] = { with_chart, "" };

  if (!rp_test_can_render ())
    return;

  forget_typing (clean);
  rp_test_save_run (clean, rp_test_home ("clean.sprp"));
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autofree char *expected = hash_video (rp_test_home ("clean.sprp"), options[i]);
      g_autofree char *video = hash_video (fixture ("typed.sprp"), options[i]);

      g_assert_cmpstr (video, ==, expected);
    }
}

static void
test_trace (void)
{
  const char *trace = rp_test_home ("run.cdt");
  g_autoptr (RpRun) run = rp_test_load_run (fixture ("typed.sprp"));
  guint n_edges = 0;

  cli_succeeds ("trace", "record", fixture ("typed.sprp"), "--chart", fixture ("right.adofai"),
                "-o", trace);
  for (guint tick = 0; tick < run->n_hits; tick++)
    {
      g_autofree char *number = g_strdup_printf ("%u", tick);
      g_autoptr (json_object) record = cli_json (0, "trace", "tick", "--json", trace, number);
      json_object *keys = rp_test_get (record, "/step/keys");

      for (guint i = 0; i < json_object_array_length (keys); i++, n_edges++)
        g_assert_null (strchr (
          TYPED_KEYS, (int) rp_test_get_number (json_object_array_get_idx (keys, i), "/code")));
    }

  g_assert_cmpuint (n_edges, >, run->n_hits);
}

/* Looks into zstd frames too, wherever in the file they begin. */
static void
assert_lacks (const char *path, const char *secret)
{
  static const guint8 magic[] = { 0x28, 0xb5, 0x2f, 0xfd };
  g_autoptr (GBytes) file = rp_test_read (path);
  gsize size;
  const guint8 *data = g_bytes_get_data (file, &size), *frame = data;

  g_test_message ("%s", path);
  g_assert_null (rp_memory_find (data, size, secret, strlen (secret)));
  for (; (frame = rp_memory_find (frame, size - (frame - data), magic, sizeof magic)) != NULL;
       frame++)
    assert_prints ("0", "tail -c +%td '%s' | zstd -dc 2>/dev/null | grep -acF '%s' || true",
                   frame - data + 1, path, secret);
}

/* Every input lies in the home folder and is named by its whole path. */
static void
test_no_file_names_the_home (void)
{
  g_autoptr (RpRun) run = NULL;
  g_autofree char *listing = NULL;
  g_auto (GStrv) paths = NULL;

  if (!rp_test_can_render ())
    return;

  rp_test_write_level ("x4", "", "");
  run = rp_test_load_run (rp_test_home ("run.psprp"));
  rp_run_set_string (&run->meta.device_id, "device-4711");
  rp_test_save_run (run, rp_test_home ("run.sprp"));
  shell_succeeds ("sed \"s|\\\"out_path\\\":\\\"|&$HOME/|g\" '%s' > gameplay_diff_capture.jsonl",
                  rp_test_data ("traces/capture.jsonl"));

  shell_succeeds (
    "set -e; R=$HOME/run.sprp O=$HOME/out; mkdir out; c () { \"$RP_CLI\" \"$@\"; };"
    "c edit $R --anonymize -o $O/shared.psprp; c hits $R --csv > $O/hits.csv;"
    "c tag add best $R; c tag export $O/tags.json;"
    "c chart strip $HOME/chart/level.adofai --remove visual -o $O/stripped.adofai;"
    "for to in mp4 mkv webm mov; do c render $R --size 64x36 --fps 2 -o $O/video.$to; done;"
    "c convert --to mkv -o $O/converted $O/video.mp4; c trace record $R -o $O/run.cdt;"
    "c trace finalize $HOME/gameplay_diff_capture.jsonl -o $O/bundle --json-out $O/finalize.json;"
    "c trace import $O/bundle -o $O/imported;"
    "c trace diff $O/run.cdt $O/run.cdt --json-out $O/diff.json;"
    "c trace health $O/run.cdt --json-out $O/health.json");

  listing = shell ("find -L $HOME/out -type f");
  paths = g_strsplit (listing, " ", -1);
  g_assert_cmpuint (g_strv_length (paths), >=, 20);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      assert_lacks (paths[i], g_get_home_dir ());
      assert_lacks (paths[i], "device-4711");
    }

  g_clear_pointer (&run, rp_run_unref);
  run = rp_test_load_run (rp_test_home ("out/shared.psprp"));
  g_assert_cmpstr (run->meta.level_path, ==, "level.adofai");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/privacy/anonymize", test_anonymize);
  rp_test_add_fixtures ("/privacy/typing-during-play", "charts", test_typing_during_play);
  g_test_add_func ("/privacy/played-on-something-else", test_played_on_something_else);
  g_test_add_func ("/privacy/exported-graph", test_exported_graph);
  g_test_add_func ("/privacy/video", test_video);
  g_test_add_func ("/privacy/trace", test_trace);
  g_test_add_func ("/privacy/no-file-names-the-home", test_no_file_names_the_home);

  return g_test_run ();
}
