#include "rp-bench.h"

#include <sys/wait.h>

#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "render/level/rp-scene-painter.h"
#include "render/video/rp-render.h"
#include "util/rp-file.h"

#define N_SAMPLES 400
#define CLIP_SECONDS 15
#define WIDTH 1920
#define HEIGHT 1080
#define SHARED_CHARTS RP_SOURCE_ROOT "/../shared/fixtures/charts/"

#define N_ROUNDS 3
/* What a render at 1080p60 "fast" does with the frames in raw.yuv. */
#define ENCODE                                                                                     \
  "ffmpeg -v error -y -f rawvideo -s 1920x1080 -r 60 -i raw.yuv -c:v libx264 -preset veryfast -crf 18 -g 240 bare.mp4"

void
rp_bench_compare_render (const char *home, const char *command, const char *label)
{
  double bare[N_ROUNDS], ours[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      bare[i] = rp_bench_time_command (home, ENCODE);
      ours[i] = rp_bench_time_command (home, command);
    }

  rp_bench_time_command (home, "rm raw.yuv");
  rp_bench_report (label, rp_bench_median (bare, N_ROUNDS), "s", NAN);
  rp_bench_report ("  reprise-cli render, with sound", rp_bench_median (ours, N_ROUNDS), "s", NAN);
  rp_bench_report ("  against ffmpeg",
                   rp_bench_median (ours, N_ROUNDS) / rp_bench_median (bare, N_ROUNDS), "×", 1.4);
}

/* Also saves the run in `home`, as run.psprp. */
static RpScene *
play (const char *home, const char *chart_path)
{
  g_autofree char *path = g_build_filename (home, "run.psprp", NULL);
  g_autoptr (RpChart) chart = rp_chart_load (chart_path, NULL);
  g_autoptr (RpRun) run =
    rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 15,
                                                  .slip_rate = 0.02,
                                                  .no_fail = TRUE,
                                                  .level_path = chart_path,
                                                  .stop_floor = MIN (chart->n_floors - 1, 50000) });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);

  g_assert_true (rp_replay_save (run, path, TRUE, NULL));
  return rp_scene_new (series, chart_path, 0);
}

static char *
compose (const char *home, guint n_floors, gboolean has_song)
{
  g_autoptr (GBytes) text =
    rp_compose_chart (&(RpComposition){ "Render", "Benchmark", "song.wav", 3, 180, n_floors, 2 });
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autoptr (GBytes) song = has_song ? rp_compose_tune (chart, 3) : NULL;
  g_autofree char *song_path = g_build_filename (home, "song.wav", NULL);
  char *path = g_build_filename (home, "level.adofai", NULL);

  g_assert_true (rp_file_publish (path, text, TRUE, NULL)
                 && (song == NULL || rp_file_publish (song_path, song, TRUE, NULL)));
  return path;
}

static void
write_raw_frames (RpScene *scene, const char *home, double start, double end)
{
  const gsize luma_size = (gsize) WIDTH * HEIGHT;
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, WIDTH, HEIGHT, FALSE);
  g_autofree char *path = g_build_filename (home, "raw.yuv", NULL);
  g_autofree guint8 *planes = g_malloc (luma_size * 3 / 2);
  FILE *file = fopen (path, "wb");

  for (int i = 0; i <= ceil ((end - start) / scene->rate * 60); i++)
    {
      guint32 *pixels = (guint32 *) cairo_image_surface_get_data (
        rp_scene_painter_draw (painter, start + i * scene->rate / 60));

      rp_picture_to_i420 (
        &(RpPicture){ pixels, WIDTH, HEIGHT, WIDTH },
        (guint8 *const[]){ planes, planes + luma_size, planes + luma_size * 5 / 4 },
        (const int[]){ WIDTH, WIDTH / 2, WIDTH / 2 });
      g_assert_cmpuint (fwrite (planes, luma_size * 3 / 2, 1, file), ==, 1);
    }

  fclose (file);
}

/* A clip from the middle of the run. */
static void
compare_with_ffmpeg (const char *home, const char *name, const char *chart_path)
{
  g_autoptr (RpScene) scene = play (home, chart_path);
  const RpPlanets *planets = scene->planets;
  RpRenderOptions options = { .first_floor = (int) planets->floors[planets->n_landings / 2] };
  g_autofree char *label = g_strdup_printf ("%s: ffmpeg on its raw frames", name);
  g_autofree char *command = NULL;
  double start, end;

  options.last_floor = (int) planets->floors[rp_planets_find_landing (
    planets, planets->times[planets->n_landings / 2] + CLIP_SECONDS * scene->rate)];
  command = g_strdup_printf (
    "\"$1\" render run.psprp -o ours.mp4 --overwrite --cpu --tail 0 --floors %d..%d >/dev/null 2>&1",
    options.first_floor, options.last_floor);
  g_assert_true (rp_render_find_span (scene->series, &options, &start, &end, NULL));
  write_raw_frames (scene, home, start, end);
  rp_bench_time_command (home, "sync");

  rp_bench_compare_render (home, command, label);
}

/* The mean over the first `n_hits`, in ms. */
static double
time_frames (const char *home, const char *name, const char *chart_path, guint n_hits)
{
  g_autoptr (RpScene) scene = play (home, chart_path);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, WIDTH, HEIGHT, FALSE);
  g_autofree char *label =
    g_strdup_printf ("Drawing a frame of %s (%u floors)", name, scene->chart->n_floors);
  double length = scene->series->times[MIN (n_hits, scene->series->n_points - 1)], start, ms;

  rp_scene_painter_draw (painter, length);
  start = rp_bench_now ();
  for (guint i = 0; i < N_SAMPLES; i++)
    rp_scene_painter_draw (painter, length * i / N_SAMPLES);

  ms = 1000 * (rp_bench_now () - start) / N_SAMPLES;
  rp_bench_report (label, ms, "ms", NAN);
  return ms;
}

/* Read from /proc, since the figure of wait4() starts out as this process's own. */
static double
measure_peak_mb (const char *home, const char *floors)
{
  const char *const argv[] = { RP_CLI,        "render",   "run.psprp", "-o",      "long.mp4",
                               "--overwrite", "--cpu",    "--size",    "640x360", "--fps",
                               "30",          "--floors", floors,      NULL };
  g_autofree char *path = NULL;
  double peak = 0;
  int status;
  GPid pid;

  g_assert_true (g_spawn_async (home, (char **) argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &pid, NULL));
  path = g_strdup_printf ("/proc/%d/status", pid);

  while (waitpid (pid, &status, WNOHANG) == 0)
    {
      g_autofree char *text = NULL;

      g_usleep (10000);
      if (g_file_get_contents (path, &text, NULL, NULL) && strstr (text, "VmHWM:") != NULL)
        peak = g_ascii_strtod (strstr (text, "VmHWM:") + strlen ("VmHWM:"), NULL) * 1024 / 1e6;
    }

  g_assert_cmpint (status, ==, 0);
  return peak;
}

static void
compare_memory (const char *home, const char *chart_path)
{
  g_autoptr (RpScene) scene = play (home, chart_path);
  g_autofree char *minute =
    g_strdup_printf ("0..%u", scene->planets->floors[rp_planets_find_landing (scene->planets, 60)]);
  g_autofree char *ten_minutes = g_strdup_printf (
    "0..%u", scene->planets->floors[rp_planets_find_landing (scene->planets, 600)]);
  double brief = measure_peak_mb (home, minute), lengthy = measure_peak_mb (home, ten_minutes);

  rp_bench_report ("Peak memory for one minute at 360p30", brief, "MB", NAN);
  rp_bench_report ("  for ten minutes", lengthy, "MB", NAN);
  rp_bench_report ("  against one", lengthy / brief, "×", 1.1);
}

void
rp_bench_render (void)
{
  static const char *const real_names[] = { "idplma", "voids-blossom" };
  g_autofree char *home = rp_bench_enter_home ("render");
  g_autofree char *chart = compose (home, 1000, TRUE);
  double brief;

  compare_with_ffmpeg (home, "A composed chart", chart);
  brief = time_frames (home, "a composed chart", chart, 900);
  g_free (compose (home, 1000000, FALSE));
  rp_bench_report ("  against the short one",
                   time_frames (home, "the same, extended", chart, 900) / brief, "×", 1.2);
  g_free (compose (home, 3500, TRUE));
  compare_memory (home, chart);

  for (guint i = 0; i < G_N_ELEMENTS (real_names); i++)
    {
      g_autofree char *path = g_strconcat (SHARED_CHARTS, real_names[i], ".adofai", NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        printf ("  Skipped %s: it needs ../shared/fixtures/charts.\n", real_names[i]);
      else
        {
          compare_with_ffmpeg (home, real_names[i], path);
          time_frames (home, real_names[i], path, G_MAXUINT);
        }
    }
}
