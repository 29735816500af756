#include "model/replay/rp-audio.h"
#include "model/simulate/rp-composer.h"
#include "rp-test-cli.h"
#include "util/rp-text.h"

#define FRAME (1.0 / 60)
#define CLICK_RATE 16000
#define SPEED 1.25
#define DELAY 2.345
#define PLAIN(seconds) "-f lavfi -i color=0x204060:s=320x180:r=10:d=" #seconds " "
#define QUICK "-preset ultrafast -threads 1 -c:a pcm_s16le "
#define AS_PLAYED "aresample=16000,asetrate=20000,aresample=16000,volume=0.3,adelay=2345:all=1"
#define COUNT PROBE "-select_streams v -count_packets -show_entries stream=nb_read_packets "

static void
test_times (void)
{
  static const struct
  {
    const char *text;
    double seconds;
  } times[] = {
    { "3.2", 3.2 },     { "3,2", 3.2 },      { "1:03.5", 63.5 },      { "1:03,5", 63.5 },
    { "90", 90 },       { "1:02:03", 3723 }, { ".5", 0.5 },           { " 3.2 s", 3.2 },
    { "-0.05", -0.05 }, { "−1:00", -60 },    { "75:00.250", 4500.25 }
  };
  static const char *const others[] = { "",      ".",       "s",   "1:75", "1:",
                                        ":30",   "1.5:00",  "1e3", "0x10", "nan",
                                        "3.2.1", "1:2:3:4", "3 2", "--1",  "\xff" };
  double seconds;

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_assert_true (rp_text_parse_time (times[i].text, &seconds));
      rp_assert_near (seconds, times[i].seconds, 1e-9);
    }
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (rp_text_parse_time (others[i], &seconds));
}

static void
assert_fails (int status, const char *cause, const char *const *arguments)
{
  g_auto (RpOutput) output = rp_test_run ("RP_CLI", status, arguments);

  rp_assert_contains (output.err, cause);
}

#define fails(status, cause, ...)                                                                  \
  assert_fails (status, cause, (const char *const[]){ "video", __VA_ARGS__, NULL })

static void
test_cut_and_join (void)
{
  const char *source = rp_test_home ("a b.mkv"), *cut = rp_test_home ("new/cut.mp4");
  const char *joined = rp_test_home ("joined.mp4");
  g_autoptr (json_object) result = NULL;
  g_autoptr (json_object) jobs = NULL;

  ffmpeg (PLAIN (4) QUICK "-g 10 'a b.mkv'; cp a\\ b.mkv kept");
  result =
    cli_json (0, "video", "cut", source, "--from", "0,5", "--to", "0:02.7", "-o", cut, "--json");
  g_assert_true (g_str_has_suffix (rp_test_get_string (result, "/output"), "cut.mp4"));
  g_assert_cmpfloat (rp_test_get_number (result, "/frames_encoded"), ==, 5);
  g_assert_cmpfloat (rp_test_get_number (result, "/frames_copied"), ==, 17);

  fails (2, "Give --to with a time", "cut", source, "--to", "soon", "-o", joined);
  fails (1, "exists", "cut", source, "--from", "1", "-o", cut);
  fails (1, "It is a source", "join", cut, source, "-o", source, "--overwrite", "--queue");

  cli_succeeds ("video", "join", cut, source, "-o", joined, "--queue");
  cli_succeeds ("video", "cut", source, "--from", "3", "-o", rp_test_home ("end.mkv"), "--queue");
  jobs = cli_json (0, "queue", "run", "--json");
  g_assert_cmpstr (rp_test_get_string (jobs, "/0/kind"), ==, "join");
  assert_prints ("22 62 10",
                 "cmp a\\ b.mkv kept; for f in new/cut.mp4 joined.mp4 end.mkv; do " COUNT
                 "$f; done");
}

static void
write_clicks (const RpChart *chart)
{
  gsize n_samples =
    (gsize) (chart->floors[chart->n_floors - 1].entry_time - chart->clock_lead + 2) * CLICK_RATE;
  gint16 *samples = g_new0 (gint16, n_samples);
  g_autoptr (GBytes) bytes = g_bytes_new_take (samples, n_samples * sizeof *samples);
  g_autoptr (GBytes) wav = NULL;

  for (guint floor = 1; floor < chart->n_floors; floor++)
    for (gsize i = 0; i < 200; i++)
      samples[(gsize) ((chart->floors[floor].entry_time - chart->clock_lead) * CLICK_RATE) + i] =
        (gint16) (150 * (200 - (double) i) * cos ((double) i / 2));

  wav = rp_audio_to_wav (bytes, CLICK_RATE);
  rp_test_write (rp_test_home ("hits.wav"), wav);
}

/* Writes a level with a tune, its hit sounds, and a run of it at SPEED. Returns the real seconds
 * from the tune's start to the first hit. */
static double
write_run (void)
{
  const char *path = rp_test_home ("level.adofai");
  g_autoptr (GBytes) text =
    rp_compose_chart (&(RpComposition){ "Song", "Artist", "song.wav", 7, 200, 80, 2 });
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (GBytes) tune = NULL;

  rp_test_write (path, text);
  chart = rp_chart_load (path, NULL);
  tune = rp_compose_tune (chart, 7);
  rp_test_write (rp_test_home ("song.wav"), tune);
  write_clicks (chart);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = path, .speed_trial = SPEED },
                    rp_test_home ("run.sprp"));
  return (chart->floors[1].entry_time - chart->clock_lead) / SPEED;
}

/* The numbers of the first and the last frame that differ from the plain colour. */
#define FIND_DRAWN                                                                                 \
  "ffmpeg -v error -i %s -an -vf signalstats,metadata=print:file=- -f null - | "                   \
  "awk -F'[:= ]' '/^frame/ { n = $2 } /YMAX/ && $2 > 120 { print n }' | sed -n '1p;$p'"

static void
test_overlay (void)
{
  const char *recording = rp_test_home ("screen.mkv"), *run = rp_test_home ("run.sprp");
  const char *output = rp_test_home ("out.mkv");
  double first_hit = DELAY + write_run ();
  g_autoptr (json_object) by_song = NULL;
  g_autoptr (json_object) by_hits = NULL;
  g_autofree char *drawn = NULL;

  /* The game is in the second track, faster and higher as it plays a speed trial. */
  ffmpeg (PLAIN (
    25) "-f lavfi -i anoisesrc=d=25:c=pink:a=0.3:seed=1:r=16000 -i song.wav -i hits.wav "
        "-filter_complex '[2]" AS_PLAYED "[song];[3]" AS_PLAYED
        "[hits]' -map 0 -map 1 -map [song] " QUICK "screen.mkv -map 0 -map 1 -map [hits] " QUICK
        "hits.mkv -map 0 -map 1 -t 12 " QUICK "noise.mkv "
        "-map 0 -t 1 " QUICK "silent.mkv");

  by_song = cli_json (0, "video", "overlay", recording, run, "-o", output, "--to", "6", "--json");
  rp_assert_near (rp_test_get_number (by_song, "/offset"), first_hit, FRAME);
  rp_assert_contains (rp_test_get_string (by_song, "/notes/0"), "The song puts");
  drawn = shell (FIND_DRAWN, "out.mkv");
  g_assert_cmpstr (drawn, ==, "24 59");
  assert_prints ("h264 pcm_s16le pcm_s16le", PROBE "-show_entries stream=codec_name out.mkv");

  shell_succeeds ("rm out.mkv");
  by_hits = cli_json (0, "video", "overlay", rp_test_home ("hits.mkv"), run, "-o",
                      rp_test_home ("b.mkv"), "--to", "0.2", "--nudge", "-0,5", "--json");
  rp_assert_near (rp_test_get_number (by_hits, "/offset"), first_hit - 0.5, FRAME);

  fails (1, "No match is sure: neither", "overlay", rp_test_home ("noise.mkv"), run, "-o", output);
  fails (1, "has no sound", "overlay", rp_test_home ("silent.mkv"), run, "-o", output);
  g_assert_false (g_file_test (output, G_FILE_TEST_EXISTS));

  fails (1, "gone.sprp", "overlay", rp_test_home ("silent.mkv"), rp_test_home ("gone.sprp"), "-o",
         output, "--queue");
  cli_succeeds ("video", "overlay", rp_test_home ("silent.mkv"), run, "-o", output, "--offset",
                "-2", "--layout", "neon", "--queue");
  cli_succeeds ("queue", "run");
  assert_prints ("0 9", FIND_DRAWN, "out.mkv");
}

/* Stretched as a player shows it, the result is like that of a recording with square pixels. */
static void
test_overlay_on_wide_pixels (void)
{
  g_autofree char *likeness = NULL;

  write_run ();
  ffmpeg (PLAIN (1) QUICK "-vf scale=640:360 square.mkv " QUICK "-vf scale=320:360 wide.mkv");
  shell_succeeds ("for name in square wide; do \"$RP_CLI\" video overlay $name.mkv run.sprp"
                  " --offset -2 -o $name-out.mkv; done");
  likeness = shell ("ffmpeg -i square-out.mkv -i wide-out.mkv -lavfi"
                    " '[0]scale=320:360[a];[a][1]psnr' -f null - 2>&1 | sed -n 's/.*PSNR y://p'");
  g_assert_cmpfloat (g_ascii_strtod (likeness, NULL), >, 35);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/video-commands/times", test_times);
  g_test_add_func ("/video-commands/cut-and-join", test_cut_and_join);
  g_test_add_func ("/video-commands/overlay", test_overlay);
  g_test_add_func ("/video-commands/overlay-on-wide-pixels", test_overlay_on_wide_pixels);
  return g_test_run ();
}
