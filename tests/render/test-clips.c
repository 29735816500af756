#include "rp-test-media.h"

#include "render/video/rp-paint-crew.h"
#include "render/video/rp-render.h"

/* Limits on size, GIFs, slow motion, fades and the mix. ffmpeg and ffprobe read the results. */

#define N_LOGGED 32
#define BARE "--hide", "judgements,meter,keys,score,title,cards"
#define TINY "--size", "64x36", "--fps", "10"
#define VIDEO PROBE "-select_streams v -show_entries stream="

#define render(name, ...)                                                                          \
  cli_json (0, "render", "--json", "--cpu", rp_test_home ("run.psprp"), "-o", rp_test_home (name), \
            __VA_ARGS__)
#define render_well(name, ...) json_object_put (render (name, __VA_ARGS__))
#define assert_refused(status, part, ...)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_auto (RpOutput) output_ = cli (status, "render", rp_test_home ("run.psprp"), "-o",           \
                                     rp_test_home ("out/a.mp4"), __VA_ARGS__);                     \
    rp_assert_contains (output_.err, part);                                                        \
  }                                                                                                \
  G_STMT_END

/* The number after each `label` that a filter logs. NaNs follow the last. */
static double *
read_log (const char *name, const char *filter, const char *label)
{
  g_autofree char *text = shell (
    "ffmpeg -nostats -copyts -i %s %s -f null - 2>&1 | sed -n 's/.*%s *\\([-0-9.inf]*\\).*/\\1/p'",
    name, filter, label);
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  double *numbers = g_new0 (double, N_LOGGED);

  for (guint i = 0; i < N_LOGGED; i++)
    numbers[i] = i < g_strv_length (words) ? g_ascii_strtod (words[i], NULL) : NAN;
  return numbers;
}

#define read_onsets(name) read_log (name, "-af silencedetect=0.05:0.1", "silence_end:")
/* In decibels, for each quarter of a second. The clicks come in the middle of every other one. */
#define read_levels(name)                                                                          \
  read_log (name,                                                                                  \
            "-af adelay=125:all=1,asetnsamples=12000,astats=metadata=1:reset=1,ametadata=print",   \
            "Overall.RMS_level=")

static void
test_quantities (void)
{
  static const struct
  {
    const char *text;
    guint64 bytes;
  } sizes[] = {
    { "10MB", 10000000 },      { "10 mb", 10000000 },
    { "8M", 8000000 },         { "9,5 MB", 9500000 },
    { "25MiB", 26214400 },     { "500kB", 500000 },
    { "1.5 GiB", 1610612736 }, { "10,0\xc2\xa0Mo", 10000000 },
    { "1234567", 1234567 },    { "none", 0 },
  };
  static const char *const refused[] = { "10",      "0MB", "-5MB", "MB",
                                         "10 MBit", "nan", "1e99", "1.2.3M" };
  RpRenderOptions options = rp_default_render_options;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *stored = NULL;

      g_assert_true (rp_render_options_set (&options, "max-size", sizes[i].text, NULL));
      stored = rp_render_options_dup (&options, "max-size");
      g_assert_cmpuint (options.video.max_size, ==, sizes[i].bytes);
      g_assert_true (rp_render_options_set (&options, "max-size", stored, NULL));
      g_assert_cmpuint (options.video.max_size, ==, sizes[i].bytes);
    }

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (rp_render_options_set (&options, "max-size", refused[i], NULL));

  g_assert_true (rp_render_options_set (&options, "speed", "0,25×", NULL));
  g_assert_cmpfloat (options.speed, ==, 0.25);
  g_assert_true (rp_render_options_set (&options, "song-volume", "50 %", NULL));
  g_assert_cmpfloat (options.mix.song_volume, ==, 0.5);
  g_assert_true (rp_render_options_set (&options, "song-offset", "-125ms", NULL));
  g_assert_cmpfloat (options.mix.song_offset, ==, -0.125);
  g_assert_false (rp_render_options_set (&options, "speed", "0", NULL));
  g_assert_false (rp_render_options_set (&options, "song-volume", "50", NULL));
}

typedef struct
{
  const char *name;
  const char *option;
  const char *limit;
} Limited;

static void
test_limit (gconstpointer data)
{
  const Limited *video = data;
  double limit = g_ascii_strtod (video->limit, NULL), size;
  g_autoptr (json_object) result = NULL;

  rp_test_write_level ("0, 90, 45, 270, 0, 135, 0, 300", "'songFilename': 'song.wav'", "");
  rp_test_write_clicks (1, 6);
  result = render (video->name, "--size", "480x270", "--fps", "15", "--floors", "2..6", "--tail",
                   "0", "--max-size", video->limit, video->option);

  size = rp_test_take_number (shell ("wc -c <%s", video->name));
  g_assert_cmpfloat (size, <=, limit);
  g_assert_cmpfloat (size, >=, 0.8 * limit);
  g_assert_cmpfloat (rp_test_get_number (result, "/width"), <, 480);
  rp_assert_contains (rp_json_get_text (result, "notes"), "The picture was shrunk");
  g_assert_cmpfloat (rp_test_take_number (shell (VIDEO "width %s", video->name)), ==,
                     rp_test_get_number (result, "/width"));
  g_assert_cmpfloat (
    rp_test_take_number (shell (VIDEO "nb_read_frames -count_frames %s", video->name)), ==,
    rp_test_get_number (result, "/frames"));
  assert_prints ("", "ls -A | grep part$ || true");
}

static void
test_limit_keeps_time_and_colour (void)
{
  g_autofree double *onsets = NULL;
  g_autofree char *quality = NULL;

  rp_test_write_level ("x8", "'songFilename': 'song.wav', 'hitsound': 'None'",
                       "{'floor': 1, 'eventType': 'CustomBackground', 'color': 'c03080'}");
  rp_test_write_clicks (1, 6);
  render_well ("a.mp4", "--size", "320x180", "--fps", "10", "--floors", "2..6", "--tail", "0.2",
               "--max-size", "20kB", BARE);

  rp_assert_contains (quality = shell ("grep -aoE 'crf=[0-9.]+' a.mp4 | grep -v crf=14"), "crf=");
  onsets = read_onsets ("a.mp4");
  rp_assert_near (onsets[0], 0.5, 0.015);
  rp_assert_near (onsets[3], 2, 0.015);
  for (int i = 0; i < 3; i++)
    rp_assert_near (
      rp_test_take_number (shell (
        "ffmpeg -v error -i a.mp4 -vf scale=flags=accurate_rnd+full_chroma_int,format=rgb24,crop=1:1:8:8 -frames:v 1 -f rawvideo - | od -An -tu1 -j%d -N1",
        i)),
      0xc03080 >> (16 - 8 * i) & 0xff, 6);
}

/* The encoders read some of their settings by the locale. The note shows that it is in force. */
static void
test_limit_with_a_decimal_comma (void)
{
  if (rp_test_skip_on_windows ("the German locale is not there to be chosen"))
    return;

  rp_test_write_level ("0, 90, 45, 270, 0, 135, 0, 300", "", "");
  assert_prints ("12,0",
                 "LOCPATH=$RP_LOCALES LC_ALL=de_DE.UTF-8 $RP_CLI render run.psprp -o a.mp4 "
                 "--size 320x180 --fps 10 --floors 2..4 --tail 0,2 --max-size 0,012MB 2>log >&2 "
                 "&& grep -o 12,0 log");
  rp_assert_near (rp_test_take_number (shell ("wc -c <a.mp4")), 10800, 1200);
}

static void
test_limit_too_high_or_low (void)
{
  g_autoptr (json_object) result = NULL;

  rp_test_write_level ("x8", "", "");
  result = render ("a.mp4", TINY, "--max-size", "10MB");
  g_assert_cmpfloat (rp_test_get_number (result, "/width"), ==, 64);
  assert_prints ("crf=14.0", "grep -aoE 'crf=[0-9.]+' a.mp4");

  /* The first is refused by its length alone, and the second after its attempts. */
  assert_refused (1, "cannot fit in 5.0", "--max-size", "5kB");
  assert_refused (1, "cannot fit in 2.5", TINY, "--no-song", "--max-size", "2.5kB");
  assert_refused (2, "like 10MB", "--max-size", "10");
  assert_prints ("", "ls -A out");
}

/* Each stretch of it has other colours than the last, and together they have more than 256. */
static void
test_gif (void)
{
  g_autoptr (json_object) result = NULL;

  rp_test_write_level ("x12", "",
                       "{'floor': 2, 'eventType': 'CustomBackground', 'color': '204080'}"
                       "{'floor': 7, 'eventType': 'CustomBackground', 'color': 'e0a020'}");
  render_well ("a.gif", "--size", "161x91", "--fps", "30", "--floors", "2..11", "--tail", "0");
  assert_prints ("gif 161 91 136",
                 VIDEO "codec_name,width,height,nb_read_frames -count_frames a.gif");
  assert_prints ("0.000000 0.030000 0.070000 4.500000",
                 PROBE "-show_entries packet=pts_time a.gif | sed -n '1,3p;$p'");
  assert_prints ("1", "grep -ac NETSCAPE2.0 a.gif");

  /* Floor 4 is in the first stretch, and floor 11 in the third. */
  for (int floor = 4; floor <= 11; floor += 7)
    {
      g_autofree char *number = g_strdup_printf ("%d", floor);

      cli_succeeds ("frame", rp_test_home ("run.psprp"), "--floor", number, "--size", "161x91",
                    "--overwrite", "-o", rp_test_home ("a.png"));
      g_assert_cmpfloat (
        rp_test_take_number (shell (
          "ffmpeg -i a.gif -i a.png -lavfi '[0]select=eq(n\\,%d),setpts=0,format=rgb24[a];[1]format=rgb24[b];[a][b]psnr' -f null - 2>&1 | sed -n 's/.*average://p'",
          (floor - 2) * 15)),
        >, 38);
    }

  result = render ("b.gif", "--size", "32x18", "--fps", "60", "--floors", "2..3", "--tail", "0");
  rp_assert_contains (rp_json_get_text (result, "notes"), "The frame rate is 50");
  assert_prints ("0.520000", PROBE "-show_entries format=duration b.gif");

  render_well ("c.GIF", "--floors", "2..3", "--tail", "0");
  assert_prints ("640 25/1", VIDEO "width,r_frame_rate c.GIF");
}

/* Its frames are then those of a render at the lower rate, and it lasts as long. */
static void
test_limited_gif_drops_frames_first (void)
{
  g_autoptr (json_object) result = NULL;
  g_autofree char *limit = NULL;
  double full_size, size;

  rp_test_write_level ("0, 90, 45, 270, 0, 135, 0, 300", "", "");
  render_well ("full.gif", "--size", "480x270", "--fps", "25", "--floors", "2..4", "--tail", "0");
  full_size = rp_test_take_number (shell ("wc -c <full.gif"));
  limit = g_strdup_printf ("%.0f", full_size / 2.2);
  result = render ("a.gif", "--size", "480x270", "--fps", "25", "--floors", "2..4", "--tail", "0",
                   "--max-size", limit);

  size = rp_test_take_number (shell ("wc -c <a.gif"));
  rp_assert_near (size / (full_size / 2.2), 0.9, 0.1);
  rp_assert_contains (rp_json_get_text (result, "notes"), "lowered from 25 to 12.5");
  g_assert_cmpfloat (rp_test_get_number (result, "/width"), >, 320);
  g_assert_cmpfloat (rp_test_take_number (shell (VIDEO "nb_read_frames -count_frames a.gif")), ==,
                     rp_test_get_number (result, "/frames"));
  assert_prints ("0.080000", PROBE "-show_entries packet=duration_time a.gif | uniq");
  rp_assert_near (rp_test_take_number (shell (PROBE "-show_entries format=duration a.gif")),
                  rp_test_take_number (shell (PROBE "-show_entries format=duration full.gif")),
                  0.041);
  g_assert_cmpfloat (
    rp_test_take_number (shell (
      "ffmpeg -i full.gif -i a.gif -lavfi '[0]framestep=2,scale=40:22,format=rgb24[a];[1]scale=40:22,format=rgb24[b];[a][b]psnr' -f null - 2>&1 | sed -n 's/.*min://p'")),
    >, 35);
}

/* Slow motion at 10 frames a second has the very frames of the run at 20. */
static void
test_slow_motion (void)
{
  g_autofree double *onsets = NULL;

  rp_test_write_level ("x8", "'songFilename': 'song.wav'", "");
  rp_test_write_clicks (1, 6);
  render_well ("slow.mkv", TINY, "--floors", "2..5", "--tail", "0.2", "--speed", "0.5");
  onsets = read_onsets ("slow.mkv");
  for (int i = 0; i < 3; i++)
    rp_assert_near (onsets[i], i + 1, 0.005);

  render_well ("slow.mov", "--overlay", "--size", "320x180", "--fps", "10", "--floors", "2..3",
               "--tail", "0", "--speed", "50%");
  render_well ("quick.mov", "--overlay", "--size", "320x180", "--fps", "20", "--floors", "2..3",
               "--tail", "0");
  assert_prints (
    "1",
    "for f in slow quick; do ffmpeg -v error -i $f.mov -f rawvideo - | cksum; done | uniq | wc -l");
  assert_prints ("1.100000", PROBE "-show_entries format=duration slow.mov");
}

static void
test_fades (void)
{
  static const double shares[] = { 0, 0.5, 1, 1, 1, 0.75, 0.5, 0.25, 0 };
  static const char *const names[] = { "a.mkv", "a.gif" };
  g_autofree double *levels = NULL;

  rp_test_write_level (
    "x12",
    "'songFilename': 'song.wav', 'hitsound': 'None', 'relativeTo': 'Global', 'position': [0, 99]",
    "{'floor': 1, 'eventType': 'CustomBackground', 'color': 'ffffff'}");
  rp_test_write_clicks (1, 8);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree double *lights = NULL;

      render_well (names[i], "--size", "32x18", "--fps", "2", "--floors", "2..10", "--tail", "0",
                   "--fade-in", "1", "--fade-out", "2", BARE);
      lights = read_log (names[i], "-vf format=yuv420p,signalstats,metadata=print", "YAVG=");
      for (guint frame = 0; frame < G_N_ELEMENTS (shares); frame++)
        rp_assert_near (lights[frame], 16 + 219 * shares[frame], 3);
    }

  levels = read_levels ("a.mkv");
  for (gsize click = 1; click < 8; click++)
    rp_assert_near (levels[2 * click] - levels[6], 20 * log10 (shares[click]), 0.7);
}

static void
test_volumes (void)
{
  static const char *const options[][2] = { { "--no-hit-sounds", "--song-volume" },
                                            { "--no-song", "--hit-volume" } };

  rp_test_write_level ("x6", "'songFilename': 'song.wav'", "");
  rp_test_write_clicks (1, 4);
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autofree double *full = NULL, *quarter = NULL;

      render_well ("a.mkv", TINY, "--floors", "2..4", "--overwrite", options[i][0]);
      render_well ("b.mkv", TINY, "--floors", "2..4", "--overwrite", options[i][0], options[i][1],
                   "25%");
      full = read_levels ("a.mkv");
      quarter = read_levels ("b.mkv");
      rp_assert_near (quarter[2] - full[2], -12.04, 0.5);
    }
}

/* Through the queue, which must keep every option. */
static void
test_other_song (void)
{
  g_autofree double *onsets = NULL;

  rp_test_write_level ("x6", "'songFilename': 'gone.ogg', 'hitsound': 'None'", "");
  rp_test_write_clicks (1, 6);
  shell_succeeds ("mv chart/song.wav mine.wav; echo no >bad.ogg");
  render_well ("a.mp4", TINY, "--queue", "--floors", "2..5", "--tail", "0", "--song",
               rp_test_home ("mine.wav"), "--song-offset", "-200ms", "--speed", "0.5", "--max-size",
               "25kB");
  cli_succeeds ("queue", "run");

  onsets = read_onsets ("a.mp4");
  rp_assert_near (onsets[0], 0.6, 0.015);
  rp_assert_near (onsets[1], 1.6, 0.015);
  g_assert_cmpfloat (rp_test_take_number (shell ("wc -c <a.mp4")), <=, 25000);

  assert_refused (1, "gone.ogg", "--queue", "--song", rp_test_home ("gone.ogg"));
  assert_refused (1, "The song “bad.ogg” cannot be decoded", "--song", rp_test_home ("bad.ogg"));
}

static void
test_presets (void)
{
  rp_test_write_level ("x3", "", "");
  shell_succeeds ("mkdir out");
  render_well ("out", "--fps", "1", "--preset", "Short", "--floors", "1..2", "--tail", "0");
  render_well ("out", "--preset", "gif", "--size", "32x18", "--floors", "1..2");
  assert_prints ("gif 32 18 25/1 h264 1080 1920 1/1",
                 "for f in out/*; do " VIDEO "codec_name,width,height,r_frame_rate \"$f\"; done");
  assert_refused (2, "youtube, short, chat or gif", "--preset", "cinema");
}

static gpointer
digest (const RpPicture *picture, gpointer data)
{
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, (gconstpointer) picture->pixels,
                                      sizeof (guint32) * picture->width * picture->height);
}

static RpPaintCrew *
start_crew (RpScene *scene, GPtrArray *painters, guint n_painters, guint64 n_frames)
{
  while (painters->len < n_painters)
    g_ptr_array_add (painters, rp_scene_painter_new (scene, 480, 270, FALSE));
  return rp_paint_crew_new (painters, &(RpPaintOrder){ -1, 0.047, n_frames, digest, g_free, NULL });
}

/* From the countdown to the result. No picture may depend on what its painter drew before. */
static void
test_many_painters_draw_as_one (void)
{
  const guint n_frames = 180;
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (GPtrArray) one =
    g_ptr_array_new_with_free_func ((GDestroyNotify) rp_scene_painter_free);
  g_autoptr (GPtrArray) many =
    g_ptr_array_new_with_free_func ((GDestroyNotify) rp_scene_painter_free);
  g_autoptr (RpPaintCrew) alone = NULL, together = NULL;

  rp_test_write_level (
    "0, 90, 45, 270, 0, 135", "",
    "{'floor': 2, 'eventType': 'Twirl'} {'floor': 1, 'eventType': 'MoveCamera', 'zoom': 250, 'rotation': 40, 'duration': 4}");
  scene = rp_test_load_scene (0);
  alone = start_crew (scene, one, 1, n_frames);
  /* It is freed with frames still to come. */
  together = start_crew (scene, many, 5, n_frames + 20);

  for (guint i = 0; i < n_frames; i++)
    {
      g_autofree char *expected = rp_paint_crew_take (alone);
      g_autofree char *actual = rp_paint_crew_take (together);

      g_assert_cmpstr (actual, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  static const Limited limited[] = {
    { "a.mp4", NULL, "24000" },
    { "a.webm", NULL, "24000" },
    { "a.gif", NULL, "90000" },
    { "a.mov", "--overlay", "250000" },
  };

  rp_test_init (&argc, &argv);

  g_test_add_func ("/clips/quantities", test_quantities);
  for (guint i = 0; i < G_N_ELEMENTS (limited); i++)
    {
      g_autofree char *path = g_strconcat ("/clips/limit/", limited[i].name + 2, NULL);

      g_test_add_data_func (path, &limited[i], test_limit);
    }
  g_test_add_func ("/clips/limit-keeps-time-and-colour", test_limit_keeps_time_and_colour);
  g_test_add_func ("/clips/limit-with-a-decimal-comma", test_limit_with_a_decimal_comma);
  g_test_add_func ("/clips/limit-too-high-or-low", test_limit_too_high_or_low);
  g_test_add_func ("/clips/gif", test_gif);
  g_test_add_func ("/clips/limited-gif-drops-frames-first", test_limited_gif_drops_frames_first);
  g_test_add_func ("/clips/slow-motion", test_slow_motion);
  g_test_add_func ("/clips/fades", test_fades);
  g_test_add_func ("/clips/volumes", test_volumes);
  g_test_add_func ("/clips/other-song", test_other_song);
  g_test_add_func ("/clips/presets", test_presets);
  g_test_add_func ("/clips/many-painters-draw-as-one", test_many_painters_draw_as_one);

  return g_test_run ();
}
