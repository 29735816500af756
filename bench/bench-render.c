#include "rp-bench.h"

#include <sys/wait.h>
#include <time.h>

#include "app/video/rp-viewer.h"
#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "render/level/rp-scene-painter.h"
#include "render/video/rp-render.h"
#include "util/rp-file.h"

#define N_SAMPLES 400
#define N_HEAVY_SAMPLES 20
#define N_HEAVY_FLOORS 1300
#define N_DECORATIONS 120
#define CLIP_SECONDS 15
#define PREVIEW_SECONDS 5
#define WIDTH 1920
#define HEIGHT 1080
#define SHARED_CHARTS RP_SOURCE_ROOT "/../shared/fixtures/charts/"
#define SHARED_LEVELS RP_SOURCE_ROOT "/../shared/fixtures/levels/"

#define VISUALS (RP_SCENE_BACKGROUND | RP_SCENE_DECORATIONS | RP_SCENE_FILTERS | RP_SCENE_FLASHES)

#define N_ROUNDS 3

typedef struct
{
  int width;
  int height;
  const char *quality;
  const char *preset; /* x264's, for that quality */
  double seconds;
  double target;
} Setting;

static const Setting usual = { WIDTH, HEIGHT, "fast", "veryfast", CLIP_SECONDS, 1.1 };

/* Against what a render at 60 fps does with the frames in raw.yuv. */
static void
compare_render (const char *home, const Setting *setting, const char *command, const char *label)
{
  g_autofree char *encode = g_strdup_printf (
    "ffmpeg -v error -y -f rawvideo -s %dx%d -r 60 -i raw.yuv -c:v libx264 -preset %s -crf 18 -g 240 bare.mp4",
    setting->width, setting->height, setting->preset);
  double bare[N_ROUNDS], ours[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      bare[i] = rp_bench_time_command (home, encode);
      ours[i] = rp_bench_time_command (home, command);
    }

  rp_bench_time_command (home, "rm raw.yuv");
  rp_bench_report (label, rp_bench_median (bare, N_ROUNDS), "s", NAN);
  rp_bench_report ("  reprise-cli render, with sound", rp_bench_median (ours, N_ROUNDS), "s", NAN);
  rp_bench_report ("  against ffmpeg",
                   rp_bench_median (ours, N_ROUNDS) / rp_bench_median (bare, N_ROUNDS), "×",
                   setting->target);
}

void
rp_bench_compare_render (const char *home, const char *command, const char *label)
{
  Setting in_the_game = usual;

  in_the_game.target = 1.4;
  compare_render (home, &in_the_game, command, label);
}

/* Also saves the run in `home`, as run.psprp. */
static RpScene *
play (const char *home, const char *chart_path, RpSceneParts hidden)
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
  return rp_scene_new (series, chart_path, hidden);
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

/* From opaque in the middle to `rim_alpha`. */
static void
write_picture (const char *home, const char *name, int width, int height, double rim_alpha)
{
  g_autoptr (cairo_surface_t) surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  g_autofree char *path = g_build_filename (home, name, NULL);
  cairo_pattern_t *pattern = cairo_pattern_create_radial (width / 2.0, height / 2.0, 0, width / 2.0,
                                                          height / 2.0, width / 2.0);

  cairo_pattern_add_color_stop_rgba (pattern, 0, 0.9, 0.5, 0.3, 1);
  cairo_pattern_add_color_stop_rgba (pattern, 1, 0.1, 0.1, 0.4, rim_alpha);
  cairo_set_source (cr, pattern);
  cairo_paint (cr);
  cairo_pattern_destroy (pattern);
  g_assert_cmpint (cairo_surface_write_to_png (surface, path), ==, CAIRO_STATUS_SUCCESS);
}

/* Eleven minutes with a background, turning decorations in every blend mode, a changing text,
 * flashes, bloom and three filters. */
static char *
compose_heavy (const char *home)
{
  static const char *const modes[] = { "None",    "Screen",    "LinearDodge", "Multiply",
                                       "Overlay", "SoftLight", "Difference" };
  static const char *const filters[] = { "Arcade", "Aberration", "Contrast" };
  g_autoptr (GString) text = g_string_new ("{'angleData': [");
  char *path = g_build_filename (home, "heavy.adofai", NULL);

  for (guint i = 0; i < N_HEAVY_FLOORS; i++)
    g_string_append (text, i % 4 == 1 ? "90," : i % 4 == 3 ? "270," : "0,");
  g_string_append (
    text, "], 'settings': {'version': 15, 'bpm': 120, 'zoom': 160, 'bgImage': 'sky.png',"
          " 'parallax': [100, 100], 'trackStyle': 'Neon'}, 'actions': ["
          "{'floor': 0, 'eventType': 'AddText', 'tag': 'text', 'relativeTo': 'Camera'},"
          "{'floor': 0, 'eventType': 'Bloom', 'enabled': true, 'threshold': 50, 'intensity': 80},");

  for (guint i = 0; i < G_N_ELEMENTS (filters); i++)
    g_string_append_printf (
      text,
      "{'floor': 0, 'eventType': 'SetFilter', 'filter': '%s', 'intensity': 60, 'enabled': true},",
      filters[i]);
  for (int i = 0; i < N_DECORATIONS; i++)
    g_string_append_printf (
      text,
      "{'floor': 0, 'eventType': 'AddDecoration', 'decorationImage': 'orb.png', 'tag': 'orb',"
      " 'relativeTo': 'Camera', 'position': [%d, %d], 'depth': 9, 'blendMode': '%s'},",
      i * 7 % 19 - 9, i * 5 % 17 - 8, modes[i % G_N_ELEMENTS (modes)]);
  for (guint i = 0; i < N_HEAVY_FLOORS; i += 4)
    g_string_append_printf (
      text,
      "{'floor': %u, 'eventType': 'MoveDecorations', 'tag': 'orb', 'duration': 4, 'rotationOffset': %u},"
      "{'floor': %u, 'eventType': 'SetText', 'tag': 'text', 'decText': 'Bar %u'},"
      "{'floor': %u, 'eventType': 'Flash', 'duration': 2, 'startOpacity': 60, 'endOpacity': 0},",
      i, 10 * i, i, i / 4, i);
  g_string_append (text, "]}");

  write_picture (home, "sky.png", WIDTH, HEIGHT, 1);
  write_picture (home, "orb.png", 256, 256, 0);
  g_assert_true (g_file_set_contents (path, g_strdelimit (text->str, "'", '"'), -1, NULL));
  return path;
}

static void
write_raw_frames (RpScene *scene, const char *home, int width, int height, double start, double end)
{
  const gsize luma_size = (gsize) width * height;
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, width, height, FALSE);
  g_autofree char *path = g_build_filename (home, "raw.yuv", NULL);
  g_autofree guint8 *planes = g_malloc (luma_size * 3 / 2);
  FILE *file = fopen (path, "wb");

  for (int i = 0; i <= ceil ((end - start) / scene->rate * 60); i++)
    {
      guint32 *pixels = (guint32 *) cairo_image_surface_get_data (
        rp_scene_painter_draw (painter, start + i * scene->rate / 60));

      rp_picture_to_i420 (
        &(RpPicture){ pixels, width, height, width },
        (guint8 *const[]){ planes, planes + luma_size, planes + luma_size * 5 / 4 },
        (const int[]){ width, width / 2, width / 2 });
      g_assert_cmpuint (fwrite (planes, luma_size * 3 / 2, 1, file), ==, 1);
    }

  fclose (file);
}

/* A clip from the middle of the run, with the visuals off. */
static void
compare_with_ffmpeg (const char *home, const char *name, const char *chart_path,
                     const Setting *setting)
{
  g_autoptr (RpScene) scene = play (home, chart_path, VISUALS);
  const RpPlanets *planets = scene->planets;
  RpRenderOptions options = { .first_floor = (int) planets->floors[planets->n_landings / 2] };
  g_autofree char *label = g_strdup_printf ("%s: ffmpeg on its raw frames", name);
  g_autofree char *command = NULL;
  double start, end;

  options.last_floor = (int) planets->floors[rp_planets_find_landing (
    planets, planets->times[planets->n_landings / 2] + setting->seconds * scene->rate)];
  command = g_strdup_printf (
    "\"$1\" render run.psprp -o ours.mp4 --overwrite --cpu --tail 0 --floors %d..%d --size %dx%d --quality %s"
    " --hide background,decorations,filters,flashes >/dev/null 2>&1",
    options.first_floor, options.last_floor, setting->width, setting->height, setting->quality);
  g_assert_true (rp_render_find_span (scene->series, &options, &start, &end, NULL));
  write_raw_frames (scene, home, setting->width, setting->height, start, end);
  rp_bench_time_command (home, "sync");

  compare_render (home, setting, command, label);
}

/* The mean over the first `n_hits`, in ms of all threads' processor time. Each sample follows on a
 * frame, as in a video, and that one has met the pictures and shaders first. */
static double
time_frames (const char *home, const char *name, const char *chart_path, RpSceneParts hidden,
             guint n_hits)
{
  g_autoptr (RpScene) scene = play (home, chart_path, hidden);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, WIDTH, HEIGHT, FALSE);
  g_autofree char *label =
    g_strdup_printf ("Drawing a frame of %s (%u floors)", name, scene->chart->n_floors);
  double length = scene->series->times[MIN (n_hits, scene->series->n_points - 1)], ms = 0;
  guint n_samples = scene->has_visuals ? N_HEAVY_SAMPLES : N_SAMPLES;

  for (guint i = 0; i < n_samples; i++)
    {
      clock_t start;

      rp_scene_painter_draw (painter, length * i / n_samples);
      start = clock ();
      rp_scene_painter_draw (painter, length * i / n_samples + scene->rate / 60);
      ms += 1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC / n_samples;
    }

  rp_bench_report (label, ms, "ms", NAN);
  return ms;
}

static void
count_picture (const RpViewerView *view, GBytes *pixels, GStrv notes, gpointer count)
{
  ++*(guint *) count;
}

static void
run_main_loop_until (double time)
{
  while (rp_bench_now () < time)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (200);
}

/* Asks for 60 pictures a second, as the window does, and counts those that come once it has
 * settled. */
static void
time_preview (const char *home, const char *chart_path)
{
  g_autoptr (RpScene) scene = play (home, chart_path, 0);
  const RpSeries *series = scene->series;
  RpViewerView view = { .scene = scene, .width = 1280, .height = 720, .legible_height = 720 };
  guint count = 0;
  RpViewer *viewer = rp_viewer_new (count_picture, &count);
  double start = rp_bench_now ();

  for (int tick = -2 * 60; tick < PREVIEW_SECONDS * 60; tick++)
    {
      count = tick == 0 ? 0 : count;
      view.time = series->times[series->n_points / 3] + tick * scene->rate / 60;
      rp_viewer_ask (viewer, &view);
      run_main_loop_until (start += 1 / 60.0);
    }

  rp_bench_report ("  playing in a preview of 1280×720", (double) count / PREVIEW_SECONDS, "fps",
                   NAN);
  rp_viewer_free (viewer);
  run_main_loop_until (rp_bench_now () + 1);
}

/* Read from /proc, since the figure of wait4() starts out as this process's own. */
static double
measure_peak_mb (const char *home, const char *size, const char *fps, const char *floors)
{
  const char *const argv[] = { RP_CLI,        "render",   "run.psprp", "-o", "long.mp4",
                               "--overwrite", "--cpu",    "--size",    size, "--fps",
                               fps,           "--floors", floors,      NULL };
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
compare_memory (const char *home, const char *label, const char *chart_path, const char *size,
                const char *fps)
{
  g_autoptr (RpScene) scene = play (home, chart_path, 0);
  g_autofree char *minute =
    g_strdup_printf ("0..%u", scene->planets->floors[rp_planets_find_landing (scene->planets, 60)]);
  g_autofree char *ten_minutes = g_strdup_printf (
    "0..%u", scene->planets->floors[rp_planets_find_landing (scene->planets, 600)]);
  double brief = measure_peak_mb (home, size, fps, minute),
         lengthy = measure_peak_mb (home, size, fps, ten_minutes);

  rp_bench_report (label, brief, "MB", NAN);
  rp_bench_report ("  for ten minutes", lengthy, "MB", NAN);
  rp_bench_report ("  against one", lengthy / brief, "×", 1.1);
}

static void
time_overlays (const char *home, const char *chart_path)
{
  g_autoptr (RpScene) scene = play (home, chart_path, 0);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, WIDTH, HEIGHT, TRUE);
  guint n_layouts;
  const RpLayout *layouts = rp_layout_list_shipped (&n_layouts);

  for (guint i = 0; i < n_layouts; i++)
    {
      g_autofree char *label = g_strdup_printf ("Drawing the overlay %s", layouts[i].name);
      double time = scene->series->times[scene->series->n_points / 2];
      clock_t start;

      rp_scene_painter_set_layout (painter, &layouts[i]);
      rp_scene_painter_draw (painter, time);
      start = clock ();
      for (guint frame = 0; frame < N_SAMPLES; frame++)
        rp_scene_painter_draw_over (painter, time + frame / 60.0);
      rp_bench_report (label, 1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC / N_SAMPLES,
                       "ms", NAN);
    }
}

void
rp_bench_render (void)
{
  static const char *const real_levels[] = { "super-gamer-girl-3d/meganeko - Super Gamer Girl 3D",
                                             "future-downloader/future_downloader",
                                             "flower-rocket/Flower_Rocket" };
  static const char *const real_names[] = { "idplma", "voids-blossom" };
  g_autofree char *home = rp_bench_enter_home ("render");
  g_autofree char *chart = compose (home, 1000, TRUE);
  g_autofree char *heavy = compose_heavy (home);
  double brief;

  compare_with_ffmpeg (home, "A composed chart", chart, &usual);
  compare_with_ffmpeg (home, "The same at fastest", chart,
                       &(Setting){ WIDTH, HEIGHT, "fastest", "ultrafast", CLIP_SECONDS, 1.5 });
  compare_with_ffmpeg (home, "The same in 4K", chart,
                       &(Setting){ 3840, 2160, "fastest", "ultrafast", CLIP_SECONDS / 3.0, 1.5 });
  brief = time_frames (home, "a composed chart", chart, 0, 900);
  time_overlays (home, chart);
  g_free (compose (home, 1000000, FALSE));
  rp_bench_report ("  against the short one",
                   time_frames (home, "the same, extended", chart, 0, 900) / brief, "×", 1.2);
  g_free (compose (home, 3500, TRUE));
  compare_memory (home, "Peak memory for one minute at 360p30", chart, "640x360", "30");

  rp_bench_report ("  against the composed chart",
                   time_frames (home, "a heavy level", heavy, 0, G_MAXUINT) / brief, "×", NAN);
  time_preview (home, heavy);
  time_frames (home, "the same, visuals off", heavy, VISUALS, G_MAXUINT);
  compare_memory (home, "Peak memory for one minute of it at 360p5", heavy, "640x360", "5");

  for (guint i = 0; i < G_N_ELEMENTS (real_levels); i++)
    {
      g_autofree char *path = g_strconcat (SHARED_LEVELS, real_levels[i], ".adofai", NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        printf ("  Skipped %s: it needs ../shared/fixtures/levels.\n", real_levels[i]);
      else
        {
          time_frames (home, strchr (real_levels[i], '/') + 1, path, 0, G_MAXUINT);
          time_preview (home, path);
        }
    }

  for (guint i = 0; i < G_N_ELEMENTS (real_names); i++)
    {
      g_autofree char *path = g_strconcat (SHARED_CHARTS, real_names[i], ".adofai", NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        printf ("  Skipped %s: it needs ../shared/fixtures/charts.\n", real_names[i]);
      else
        {
          compare_with_ffmpeg (home, real_names[i], path, &usual);
          time_frames (home, real_names[i], path, VISUALS, G_MAXUINT);
          time_frames (home, "the same, visuals on", path, 0, G_MAXUINT);
        }
    }
}
