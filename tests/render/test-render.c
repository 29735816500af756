#include "rp-test-media.h"

#include "render/video/rp-render.h"

/* Results are checked with the ffmpeg and ffprobe programs. */

#define BARE "judgements,meter,keys,score,title,cards"
#define VIDEO PROBE "-select_streams v -show_entries stream="

#define render(status, name, ...)                                                                  \
  cli_json (status, "render", "--json", "--cpu", rp_test_home ("run.psprp"), "-o",                 \
            rp_test_home (name), __VA_ARGS__)
#define render_well(name, ...) json_object_put (render (0, name, __VA_ARGS__))
#define assert_refused(status, part, name, ...)                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_auto (RpOutput) output_ =                                                                    \
      cli (status, "render", rp_test_home ("run.psprp"), "-o", rp_test_home (name), __VA_ARGS__);  \
    rp_assert_contains (output_.err, part);                                                        \
  }                                                                                                \
  G_STMT_END

/* The picture is white from the first floor to the last, and the song has a click on each. */
static void
test_ten_minutes_in_sync (gconstpointer name)
{
  const double frame = 1001 / 60000.0, first = 2 / 1.3, last = first + 600;
  g_autoptr (json_object) result = NULL;
  double first_click, last_click;

  rp_test_write_level (
    "x1561",
    "'pitch': 130, 'songFilename': 'song.wav', 'hitsound': 'None', 'relativeTo': 'Global', 'position': [0, 99]",
    "{'floor': 1, 'eventType': 'CustomBackground', 'color': 'ffffff'} {'floor': 1561, 'eventType': 'CustomBackground', 'color': '000000'}");
  rp_test_write_clicks (1, 781);
  result =
    render (0, name, "--size", "32x18", "--fps", "60000/1001", "--hide", BARE, "--tail", "1");
  shell_succeeds (
    "ffmpeg -nostats -copyts -i %s -vf blackdetect=0.1:0.8:0.3 -af silencedetect=0.1:0.1 -f null - 2>log",
    (const char *) name);

  first_click = rp_test_take_number (shell ("sed -n 's/.*silence_end: //p' log | head -1"));
  last_click = rp_test_take_number (shell ("sed -n 's/.*silence_end: //p' log | sed -n 1561p"));
  g_test_message ("The clicks are off by %+.2f and %+.2f ms", (first_click - first) * 1000,
                  (last_click - last) * 1000);
  rp_assert_near (first_click, first, 0.003);
  rp_assert_near (last_click, last, 0.003);
  rp_assert_near (rp_test_take_number (shell ("sed -n 's/.*black_end://p' log | head -1")),
                  first_click, frame);
  rp_assert_near (rp_test_take_number (shell ("sed -n 's/.*black_start://p' log | tail -1")),
                  last_click, frame);
  rp_assert_near (
    rp_test_take_number (shell (VIDEO "nb_read_packets -count_packets %s", (const char *) name)),
    rp_test_get_number (result, "/frames"), 0);
  rp_assert_near (rp_test_get_number (result, "/frames"), (last + 1) / frame + 1, 1);
}

/* In decibels, over 10 ms of the decoded sound. Counting its samples shows any lead-in that is
 * left. */
static double
measure_level (const char *name, double start)
{
  return rp_test_take_number (shell (
    "ffmpeg -nostats -i %s -af asetpts=N/SR/TB,atrim=start=%dms:duration=10ms,volumedetect -vn -f null - 2>&1 | sed -n 's/.*mean_volume: //p'",
    name, (int) round (start * 1000)));
}

/* A range starts on a hit, and the same sound comes again half a second later. */
static void
test_first_hit (gconstpointer name)
{
  static const char *const others[] = { "--no-song", "--no-hit-sounds" };

  rp_test_write_level ("x12", "'songFilename': 'song.wav'", "");
  rp_test_write_clicks (1, 7);

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      double first, second;

      render_well (name, "--size", "64x36", "--floors", "4..6", "--overwrite", others[i]);
      first = measure_level (name, 0);
      second = measure_level (name, 0.5);
      g_test_message ("The first two hits have %.1f and %.1f dB", first, second);

      assert_prints ("0.000000", VIDEO "start_time %s", (const char *) name);
      g_assert_cmpfloat (second, >, -30);
      g_assert_cmpfloat (measure_level (name, 0.487), <, second - 20);
      rp_assert_near (first, second, 1);
    }
}

static void
test_title (gconstpointer name)
{
  rp_test_write_level ("x2", "'song': '<b>불 \\'A\\'</b>, 100% \\\\', 'artist': 'Łódź'", "");
  render_well (name, "--size", "64x36", "--fps", "2");
  assert_prints ("Łódź - 불 \"A\", 100% \\", PROBE "-show_entries format_tags=title %s",
                 (const char *) name);
}

/* As a player would decode it, by the file's tags. */
static void
assert_pixel (const char *name, guint frame, guint x, guint y, guint32 expected)
{
  g_autofree char *text = shell (
    "ffmpeg -v error -i %s -vf 'select=eq(n\\,%u),scale=flags=accurate_rnd+full_chroma_int,format=rgba,crop=1:1:%u:%u' -frames:v 1 -f rawvideo - | od -An -tx1 | tr -d ' '",
    name, frame, x, y);
  guint64 actual = g_ascii_strtoull (text, NULL, 16);

  g_assert_cmpuint (strlen (text), ==, 8);
  for (guint shift = 0; shift < 32; shift += 8)
    rp_assert_near ((double) (actual >> shift & 0xff), expected >> shift & 0xff, 3);
}

static void
test_colours (gconstpointer name)
{
  static const guint32 patches[] = { 0xff0000, 0x00ff00, 0x0000ff, 0xffffff,
                                     0x000000, 0x808080, 0xdebb7b, 0x20c0e0 };
  gboolean is_webm = g_str_has_suffix (name, "webm");
  g_autoptr (GString) actions = g_string_new (NULL);
  g_autoptr (json_object) result = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (patches); i++)
    g_string_append_printf (actions,
                            "{'floor': %u, 'eventType': 'CustomBackground', 'color': '%06x'}",
                            i + 1, patches[i]);
  rp_test_write_level (
    "x12", "'relativeTo': 'Global', 'position': [11, 0], 'zoom': 30, 'trackColor': 'c03080'",
    actions->str);
  result = render (0, name, "--size", "321x181", "--fps", "2", "--hide", BARE, "--tail", "0");

  for (guint i = 0; i < G_N_ELEMENTS (patches); i++)
    assert_pixel (name, 4 + i, 160, 30, patches[i] << 8 | 0xff);
  assert_pixel (name, 1, 161, 91, 0xc03080ff);

  assert_prints ("322 182 yuv420p tv bt709 bt709 bt709",
                 VIDEO
                 "width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries %s",
                 (const char *) name);
  assert_prints (is_webm ? "vp9 opus" : "h264 aac", PROBE "-show_entries stream=codec_name %s",
                 (const char *) name);
  g_assert_cmpstr (rp_test_get_string (result, "/encoder"), ==, is_webm ? "vp9" : "x264");
  rp_assert_contains (rp_json_get_text (result, "notes"), "322×182");
}

static void
test_range_and_rate (void)
{
  g_autoptr (json_object) result = NULL;

  rp_test_write_level ("x12", "", "");
  result =
    render (0, "a.mp4", "--size", "64x36", "--fps", "59,94", "--floors", "4..6", "--tail", "0.5");

  rp_assert_near (rp_test_get_number (result, "/start_song_time"), 3.5, 1e-6);
  rp_test_assert_evenly_spaced ("a.mp4", 60000 / 1001.0, 91);
  assert_prints ("60000/1001 60000/1001", VIDEO "r_frame_rate,avg_frame_rate a.mp4");
  assert_prints ("moov mdat", "grep -aoE 'moov|mdat' a.mp4 | head -2");

  render_well ("b.mov", "--size", "16x16", "--fps", "240", "--floors", "4..5", "--tail", "0");
  rp_test_assert_evenly_spaced ("b.mov", 240,
                                (guint) rp_test_take_number (shell (VIDEO "nb_frames b.mov")));
  render_well ("c.webm", "--size", "16x16", "--fps", "1", "--quality", "best");
  assert_prints ("11", VIDEO "nb_read_frames -count_frames c.webm");
  assert_prints (
    "0.000000 4.000000 8.000000",
    "ffprobe -v error -select_streams v -show_entries packet=pts_time,flags -of csv=p=0 c.webm | grep K | cut -d, -f1");
}

static void
test_tiers (void)
{
  static const char *const tiers[][2] = { { "fastest", "subme=0" },
                                          { "fast", "subme=2" },
                                          { "balanced", "subme=7" },
                                          { "best", "subme=8" } };

  rp_test_write_level ("x3", "", "");
  for (guint i = 0; i < G_N_ELEMENTS (tiers); i++)
    {
      render_well ("a.mkv", "--size", "64x36", "--fps", "5", "--quality", tiers[i][0],
                   "--overwrite");
      assert_prints (tiers[i][1], "grep -aoE 'subme=[0-9]+|vbv_maxrate' a.mkv");
    }
}

static void
test_supersampling (void)
{
  guint32 fine[6 * 3], coarse[2];

  for (guint i = 0; i < G_N_ELEMENTS (fine); i++)
    fine[i] = i % 6 < 3 ? 0xffffffff : i < 6 ? 0xff906030 : 0;
  rp_picture_shrink (&(RpPicture){ fine, 6, 3, 6 }, 3, &(RpPicture){ coarse, 2, 1, 2 });
  g_assert_cmphex (coarse[0], ==, 0xffffffff);
  g_assert_cmphex (coarse[1], ==, 0x55302010);

  rp_test_write_level (
    "x12", "'relativeTo': 'Global', 'position': [11, 0], 'zoom': 30, 'trackColor': 'c03080'", "");
  render_well ("a.mp4", "--size", "320x180", "--fps", "2", "--supersample", "3", "--hide", BARE);
  assert_prints ("320 180", VIDEO "width,height a.mp4");
  assert_pixel ("a.mp4", 1, 160, 90, 0xc03080ff);
}

static void
test_overlay (void)
{
  rp_test_write_level ("x12", "", "");
  render_well ("a.mov", "--overlay", "--size", "1280x720", "--fps", "2", "--floors", "2..3",
               "--tail", "0");

  assert_prints ("prores 4444 yuva444p12le bt709",
                 PROBE "-show_entries stream=codec_name,profile,pix_fmt,color_space a.mov");
  assert_pixel ("a.mov", 0, 640, 360, 0x00000000);
  assert_pixel ("a.mov", 0, 520, 612, 0x191a26ff); /* the meter's panel */
  assert_pixel ("a.mov", 0, 610, 642, 0x57e389ff); /* its green band */
  assert_refused (2, "needs a .mov", "a.mp4", "--overlay");
}

static void
render_titled (const char *title, const char *expected_name)
{
  g_autofree char *settings = g_strdup_printf ("'song': '%s', 'artist': ''", title);
  g_autofree char *expected =
    g_build_filename (rp_test_home ("new folder/100%d"), expected_name, NULL);
  g_autoptr (json_object) result = NULL;

  rp_test_write_level ("x2", settings, "");
  shell_succeeds ("mkdir -p 'new folder/100%%d'");
  result = render (0, "new folder/100%d", "--size", "320x180", "--fps", "2");
  g_assert_cmpstr (rp_test_get_string (result, "/output"), ==, expected);
  ffmpeg ("-xerror -i 'file:%s' -f null -", expected);
}

static void
test_names (void)
{
  g_autoptr (GString) hangul = g_string_new (NULL);
  g_autofree char *shortened = NULL;

  render_titled ("<color=#f00>A/B: \\'C\\'</color> 100%", "A_B_ _C_ 100% 100.00.mp4");
  assert_prints ("A/B: \"C\" 100%", PROBE "-show_entries format_tags=title new*/*/A*");
  render_titled ("<color=#f00>A/B: \\'C\\'</color> 100%", "A_B_ _C_ 100% 100.00 (2).mp4");
  render_titled ("../..", "_._.. 100.00.mp4");

  while (hangul->len < 246)
    g_string_append (hangul, "불");
  shortened = g_strdup_printf ("%.180s 100.00.mp4", hangul->str);
  render_titled (hangul->str, shortened);

  g_string_append (hangul, ".webm");
  render_well (hangul->str, "--size", "64x36", "--fps", "2");
  ffmpeg ("-xerror -i %s -f null -", hangul->str);
}

static void
test_refusals (void)
{
  rp_test_write_level ("x12", "'songFilename': 'song.ogg'", "");
  rp_test_write_text (rp_test_home ("out/taken.mp4"), "precious");

  assert_refused (2, "limit of 7680x4320", "out/a.mp4", "--size", "7682x4320");
  assert_refused (2, "limit of 240", "out/a.mp4", "--fps", "241");
  assert_refused (2, "limit of 240", "out/a.mp4", "--fps", "60/0");
  assert_refused (2, "limit of 15360x8640", "out/a.mp4", "--size", "7680x4320", "--supersample",
                  "3");
  assert_refused (2, "the lower first", "out/a.mp4", "--floors", "5..5");
  assert_refused (2, "should end in", "out/a.avi", "--cpu");
  assert_refused (1, "only the floors 0..12", "out/a.mp4", "--floors", "5..13");
  assert_refused (1, "exists", "out/taken.mp4", "--cpu");

  rp_test_write_text (rp_test_home ("chart/song.ogg"), "OggS and nothing more");
  assert_refused (1, "The song “song.ogg” cannot be decoded", "out/a.mp4", "--cpu");
  assert_prints ("taken.mp4 precious", "ls -A out; cat out/*");
  render_well ("out/a.mp4", "--no-song", "--size", "64x36", "--fps", "2");
}

static gboolean
has_written (void)
{
  g_autofree char *drafts = shell ("mkdir -p out; find out -name '.reprise-*' -size +0");

  return *drafts != '\0';
}

static void
test_interruptions_leave_no_result (void)
{
  static const char *const extensions[] = { "mp4", "mkv" };

  rp_test_write_level ("x2000", "", "");

  /* A limit on file sizes fails a write as a full disk does. */
  render_well ("registry.mp4", "--size", "16x16", "--floors", "1..2");
  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    assert_prints (
      "1",
      "trap '' XFSZ; ulimit -f 100; \"$RP_CLI\" render run.psprp --cpu --size 320x180 -o out/a.%s 2>&1 | grep -c 'cannot be written'; ls -A out",
      extensions[i]);

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GSubprocess) process = cli_start ("render", rp_test_home ("run.psprp"), "--size",
                                                   "640x360", "-o", rp_test_home ("out/a.mkv"));

      rp_test_wait_for (has_written ());
      render_well ("out/b.mkv", "--size", "16x16", "--floors", "1..2", "--overwrite");
      g_assert_true (has_written ());

      (i == 0 ? rp_test_interrupt : g_subprocess_force_exit) (process);
      g_assert_false (g_subprocess_wait_check (process, NULL, NULL));
      assert_prints ("b.mkv", "ls %s out", i == 0 ? "-A" : "");
    }

  render_well ("out/a.mkv", "--size", "16x16", "--floors", "1..2");
  assert_prints ("a.mkv b.mkv", "ls -A out");
}

static const char *
get_uri (const char *name)
{
  g_autofree char *uri = g_filename_to_uri (rp_test_home (name), NULL, NULL);

  return g_intern_string (uri);
}

static void
test_queue (void)
{
  g_autoptr (json_object) jobs = NULL;
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "queue.json", NULL);
  g_autofree char *stored = g_strdup_printf (
    "{\"version\": 1, \"jobs\": [{\"kind\": \"convert\", \"input\": \"%s\", \"output\": \"%s\", \"format\": \"mov\", \"overwrite\": false, \"state\": \"waiting\", \"message\": \"\"}]}",
    get_uri ("in.mkv"), get_uri ("in.mov"));

  /* A job as the first release stored it. */
  ffmpeg ("-f lavfi -i testsrc2=duration=0.1 in.mkv; mkdir -p '%s/reprise'",
          g_get_user_data_dir ());
  rp_test_write_text (path, stored);

  rp_test_write_level ("x12", "", "");
  shell_succeeds ("mv chart elsewhere; mkdir out");
  render_well ("out", "--queue", "--floors", "1..99");
  for (guint i = 0; i < 2; i++)
    render_well ("out", "--queue", "--to", "webm", "--size", "64x36", "--fps", "5", "--chart",
                 rp_test_home ("elsewhere/level.adofai"));
  jobs = cli_json (1, "queue", "run", "--json");

  g_assert_cmpstr (rp_test_get_string (jobs, "/0/state"), ==, "done");
  g_assert_cmpstr (rp_test_get_string (jobs, "/1/state"), ==, "failed");
  g_assert_cmpstr (
    rp_test_get_string (jobs, "/3/message"), ==,
    "Encoded on the CPU, with vp9.\nThe graphics card is used only for H.264.\nThe chart names no song.");
  assert_prints ("64 5/1 64 5/1", "for f in out/*; do " VIDEO "width,r_frame_rate \"$f\"; done");
}

/* As the first release stored it. */
static void
test_stored_job (void)
{
  g_autoptr (json_object) jobs = NULL;
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "queue.json", NULL);
  g_autofree char *stored = g_strdup_printf (
    "{'version':1,'jobs':[{'source':'preview','format':'mkv','size':'320x180','fps':'5','quality':'fast','supersample':'1','floors':'2..6','tail':'2','hide':'','remove':'',"
    "'overlay':false,'cpu':true,'no-song':false,'no-hit-sounds':false,'keyboard-audio':false,'deterministic':false,'overwrite':false,'chart':null,'ghost':null,"
    "'kind':'render','input':'%s','output':'%s','state':'waiting','message':''}]}",
    get_uri ("run.psprp"), get_uri ("a.mkv"));

  rp_test_write_level ("x12", "", "");
  rp_test_write_text (rp_test_home (path), g_strdelimit (stored, "'", '"'));
  jobs = cli_json (0, "queue", "run", "--json");

  rp_assert_contains (rp_test_get_string (jobs, "/0/message"), "switched off");
  assert_prints ("320 5/1", VIDEO "width,r_frame_rate a.mkv");
}

static void
stay_awake_through_the_portal (void)
{
  g_autofree char *option =
    g_strconcat ("--config-file=", rp_test_data ("../session-bus.conf"), NULL);
  g_autoptr (GSubprocess) daemon = rp_test_spawn (
    "dbus-daemon", (const char *const[]){ option, "--print-address", "--nofork", NULL });
  g_autoptr (GDataInputStream) lines =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (daemon));
  g_autofree char *address = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  g_autofree char *variable = g_strconcat ("DBUS_SESSION_BUS_ADDRESS=", address, NULL);
  g_autoptr (GSubprocess) process = NULL;
  RpTestPortal portal = { 0 };

  rp_test_portal_open (&portal, address);
  rp_test_write_level ("x2000", "", "");
  render_well ("a.mkv", "--queue");
  process = rp_test_spawn (
    "env", (const char *const[]){ variable, g_getenv ("RP_CLI"), "queue", "run", NULL });

  rp_test_wait_for (rp_test_portal_is_inhibited (&portal));
  rp_test_interrupt (process);
  rp_test_wait_for (!rp_test_portal_is_inhibited (&portal));

  g_subprocess_wait (process, NULL, NULL);
  rp_test_portal_clear (&portal);
  rp_test_interrupt (daemon);
  g_subprocess_wait (daemon, NULL, NULL);
}

static void
test_the_machine_stays_awake (void)
{
  if (!rp_test_skip_on_windows ("Wine does not report requests to stay awake"))
    stay_awake_through_the_portal ();
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "a.mp4", "a.mkv", "a.webm", "a.mov" };

  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *sync = g_strconcat ("/render/ten-minutes-in-sync/", names[i] + 2, NULL);
      g_autofree char *colours = g_strconcat ("/render/colours/", names[i] + 2, NULL);
      g_autofree char *first_hit = g_strconcat ("/render/first-hit/", names[i] + 2, NULL);
      g_autofree char *title = g_strconcat ("/render/title/", names[i] + 2, NULL);

      g_test_add_data_func (first_hit, names[i], test_first_hit);
      g_test_add_data_func (title, names[i], test_title);
      g_test_add_data_func (sync, names[i], test_ten_minutes_in_sync);
      g_test_add_data_func (colours, names[i], test_colours);
    }

  g_test_add_func ("/render/range-and-rate", test_range_and_rate);
  g_test_add_func ("/render/tiers", test_tiers);
  g_test_add_func ("/render/supersampling", test_supersampling);
  g_test_add_func ("/render/overlay", test_overlay);
  g_test_add_func ("/render/names", test_names);
  g_test_add_func ("/render/refusals", test_refusals);
  g_test_add_func ("/render/interruptions-leave-no-result", test_interruptions_leave_no_result);
  g_test_add_func ("/render/queue", test_queue);
  g_test_add_func ("/render/stored-job", test_stored_job);
  g_test_add_func ("/render/the-machine-stays-awake", test_the_machine_stays_awake);

  return g_test_run ();
}
