#include "rp-test-cli.h"

#include "library/browse/rp-opened-run.h"
#include "render/level/rp-scene-painter.h"

/* What a player does with Reprise, through the command line, on the real charts: index the runs,
 * read their timing, render a passage and convert the video. */

#define N_CHARTS 24
#define BIAS_MS 4

/* The passage is of "highscore". Its fixture puts floor 14 at the first time, and 16 at the second.
 */
#define FLOORS "14..18"
#define START_TIME 22.736364
#define BEEP_TIME 23.281818

static const char *
get_run_path (const char *name, const char *machine)
{
  g_autofree char *path = g_strdup_printf ("game/replays/%s-%s.sprp", name, machine);

  return rp_test_home (path);
}

static const char *
get_chart_path (const char *name)
{
  g_autofree char *path = g_strdup_printf ("game/charts/%s/level.adofai", name);

  return rp_test_home (path);
}

/* One run was played here. The other comes from another machine, whose path is of no help. */
static void
play (const char *fixtures, const char *name, guint32 seed)
{
  g_autofree char *fixture = g_strdup_printf ("%s/%s.adofai", fixtures, name);
  g_autoptr (RpChart) chart = rp_chart_load (fixture, NULL);
  RpSimulatedPlayer player = {
    .seed = seed, .bias_ms = BIAS_MS, .sigma_ms = 1, .level_path = get_chart_path (name)
  };

  rp_test_copy (fixture, player.level_path);
  rp_test_simulate (chart, player, get_run_path (name, "here"));

  player.seed += N_CHARTS;
  player.level_path = "D:\\Levels\\main.adofai";
  rp_test_simulate (chart, player, get_run_path (name, "elsewhere"));
}

static void
index_game (guint n_runs)
{
  g_auto (RpOutput) output = cli (0, "index", "--json", rp_test_home ("game"));
  g_autoptr (json_object) counts = json_tokener_parse (output.out);

  g_assert_cmpstr (output.err, ==, "");
  g_assert_cmpfloat (rp_test_get_number (counts, "/added"), ==, n_runs);
  g_assert_cmpfloat (rp_test_get_number (counts, "/failed"), ==, 0);
}

/* Returns the path of its chart. */
static char *
inspect (const char *run)
{
  g_auto (RpOutput) output = cli (0, "info", "--json", run);
  g_autoptr (json_object) info = json_tokener_parse (output.out);

  g_test_message ("%s", strrchr (run, G_DIR_SEPARATOR) + 1);
  g_assert_cmpstr (output.err, ==, "");
  g_assert_cmpstr (rp_json_get_text (info, "notes"), ==, "[ ]");
  rp_assert_near (rp_test_get_number (info, "/timing/median_ms"), BIAS_MS, 1);
  rp_assert_near (rp_test_get_number (info, "/timing/sigma_ms"), 1, 0.5);
  return g_strdup (rp_test_get_string (info, "/chart"));
}

/* Two of the charts differ only in their visuals, and either will do for the other. */
static void
assert_same_chart (const char *path, const char *expected_path)
{
  g_autoptr (json_object) found = cli_json (0, "chart", "info", "--json", path);
  g_autoptr (json_object) expected = cli_json (0, "chart", "info", "--json", expected_path);

  g_assert_cmpstr (rp_test_get_string (found, "/id"), ==, rp_test_get_string (expected, "/id"));
}

static void
test_index (void)
{
  const char *fixtures = rp_test_shared ("charts");
  g_autoptr (json_object) rows = NULL;
  g_autofree char *listing = NULL;
  g_auto (GStrv) names = NULL;

  if (fixtures == NULL)
    return;

  listing = shell ("basename -s .adofai '%s'/*.adofai", fixtures);
  names = g_strsplit (listing, " ", -1);
  g_assert_cmpuint (g_strv_length (names), ==, N_CHARTS);
  for (guint i = 0; i < N_CHARTS; i++)
    play (fixtures, names[i], i);
  index_game (2 * N_CHARTS);

  rows = cli_json (0, "list", "--json");
  g_assert_cmpuint (json_object_array_length (rows), ==, 2 * (gsize) N_CHARTS);
  for (gsize i = 0; i < json_object_array_length (rows); i++)
    {
      g_assert_nonnull (rp_test_get_string (json_object_array_get_idx (rows, i), "/chart"));
      rp_assert_near (rp_test_get_number (json_object_array_get_idx (rows, i), "/mean_ms"), BIAS_MS,
                      1);
    }

  for (guint i = 0; i < N_CHARTS; i++)
    {
      g_autofree char *own = inspect (get_run_path (names[i], "here"));
      g_autofree char *found = inspect (get_run_path (names[i], "elsewhere"));

      g_assert_cmpstr (own, ==, get_chart_path (names[i]));
      if (!g_str_equal (found, own))
        assert_same_chart (found, own);
    }
}

static double
take_number (char *text)
{
  g_autofree char *taken = text;

  g_assert_cmpstr (taken, !=, "");
  return g_ascii_strtod (taken, NULL);
}

static void
draw_still (const char *path, double time)
{
  g_autoptr (RpOpenedRun) run = rp_opened_run_load (path, NULL, NULL);
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, run->chart_path, 0);
  RpScenePainter *painter = rp_scene_painter_new (scene, 320, 180, FALSE);

  rp_scene_painter_draw (painter, time);
  cairo_surface_write_to_png (rp_scene_painter_get_surface (painter), rp_test_home ("still.png"));
  rp_scene_painter_free (painter);
}

/* It decodes whole, starts with the still, and beeps in step with its picture. */
static void
check_video (const char *name, guint n_frames)
{
  double start =
    take_number (shell (PROBE "-select_streams v -show_entries stream=start_time %s", name));
  double beep = take_number (shell (
    "ffmpeg -nostats -xerror -copyts -i %s -af silencedetect=0.1:0.1 -f null - 2>log; sed -n 's/.*silence_end: //p' log | head -1",
    name));
  double likeness = take_number (shell (
    "ffmpeg -nostats -i %s -i still.png -lavfi '[0]trim=end_frame=1,setpts=0,format=rgb24[a];[1]format=rgb24[b];[a][b]psnr' -an -f null - 2>&1 | sed -n 's/.*average://p'",
    name));

  g_test_message ("%s: the beep is off by %+.2f ms, and the picture has %.1f dB", name,
                  (beep - start - (BEEP_TIME - START_TIME)) * 1000 + BIAS_MS, likeness);
  rp_assert_near (beep - start, BEEP_TIME - START_TIME - BIAS_MS / 1000.0, 0.003);
  g_assert_cmpfloat (likeness, >, 30);
  rp_test_assert_evenly_spaced (name, 25, n_frames);
  assert_prints ("320 180", PROBE "-select_streams v -show_entries stream=width,height %s", name);
  assert_prints ("1", PROBE "-show_entries format_tags=title %s | grep -c HighScore", name);
}

static void
test_render_and_convert (void)
{
  static const char *const conversions[][2] = {
    { "mp4", "mkv" }, { "mkv", "mov" }, { "mov", "webm" }, { "webm", "mp4" }
  };
  const char *fixtures = rp_test_shared ("charts");
  const char *run = get_run_path ("highscore", "elsewhere");

  if (fixtures == NULL)
    return;

  play (fixtures, "highscore", 0);
  ffmpeg (
    "-f lavfi -i 'aevalsrc=between(t\\,%.6f\\,%.6f)*cos(3000*(t-%.6f))/2:d=26' game/charts/highscore/hightsocore.ogg",
    BEEP_TIME, BEEP_TIME + 0.05, BEEP_TIME);
  ffmpeg ("-f lavfi -i color=black:16x16 -frames:v 1 game/charts/highscore/black.png");
  index_game (2);

  for (guint i = 0; i < G_N_ELEMENTS (conversions); i++)
    {
      g_autofree char *rendered = g_strconcat ("passage.", conversions[i][0], NULL);
      g_autofree char *converted = g_strconcat ("out/passage.", conversions[i][1], NULL);
      g_autoptr (json_object) result =
        cli_json (0, "render", "--json", run, "-o", rp_test_home (rendered), "--floors", FLOORS,
                  "--tail", "0", "--size", "320x180", "--fps", "25", "--no-hit-sounds");
      guint n_frames = (guint) rp_test_get_number (result, "/frames");

      g_assert_cmpstr (rp_json_get_text (result, "notes"), ==, "[ ]");
      /* Four floors of 3/11 s each, and the frame that shows the last landing. */
      g_assert_cmpuint (n_frames, ==, 29);
      draw_still (run, rp_test_get_number (result, "/start_song_time"));
      check_video (rendered, n_frames);

      cli_succeeds ("convert", "--to", conversions[i][1], "-o", rp_test_home ("out"),
                    rp_test_home (rendered));
      check_video (converted, n_frames);
    }
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/main-job/index", test_index);
  g_test_add_func ("/main-job/render-and-convert", test_render_and_convert);

  return g_test_run ();
}
