#include "rp-test-cli.h"

#include <glib/gstdio.h>

/* Inputs come from the ffmpeg program, and results are checked with it and with ffprobe. */

#define PICTURE "-f lavfi -i testsrc2=size=160x90:duration=1:rate="
#define TONE " -f lavfi -i sine=duration=1:sample_rate=44100 "
#define H264 " -c:v libx264 -preset veryfast -pix_fmt yuv420p "

static json_object *
convert (int status, const char *format, const char *path)
{
  return cli_json (status, "convert", "--json", "--to", format, "-o", rp_test_home ("out"),
                   rp_test_home (path));
}

static void
convert_well (const char *format, const char *path)
{
  json_object_put (convert (0, format, path));
}

static void
assert_same (const char *command, const char *first, const char *second)
{
  g_autofree char *expected = shell ("f='%s'; %s", first, command);

  g_assert_cmpuint (strlen (expected), >, 0);
  assert_prints (expected, "f='%s'; %s", second, command);
}

#define FRAMES "ffmpeg -v error -i \"$f\" -map 0:v -fps_mode passthrough -f md5 -"
#define VIDEO_BYTES "ffmpeg -v error -i \"$f\" -map 0:v -c copy -f md5 -"

static void
test_constant_rate (gconstpointer rate)
{
  char *rest;
  double value = g_ascii_strtod (rate, &rest) / g_ascii_strtod (rest + 1, NULL);

  ffmpeg (PICTURE "%s" TONE H264 "-c:a aac a.mkv", (const char *) rate);
  convert_well ("mp4", "a.mkv");

  assert_same (FRAMES, "a.mkv", "out/a.mp4");
  assert_same (VIDEO_BYTES, "a.mkv", "out/a.mp4");
  rp_test_assert_evenly_spaced ("out/a.mp4", value, (guint) ceil (value));
  assert_prints (rate, PROBE "-select_streams v -show_entries stream=avg_frame_rate out/a.mp4");
  /* The last packet ends with the edit list, which is in milliseconds. */
  assert_prints ("1024", PROBE
                 "-select_streams a -show_entries packet=duration out/a.mp4 | sed '$d' | sort -u");
  assert_prints ("moov mdat", "grep -aoE 'moov|mdat' out/a.mp4 | head -2");
}

static void
test_variable_rate_stays (void)
{
  ffmpeg (PICTURE
          "30 -vf 'settb=1/1000,setpts=N*N*2+N*7' -fps_mode passthrough -enc_time_base 1:1000" H264
          "a.mkv");
  convert_well ("mov", "a.mkv");
  assert_same (PROBE "-show_entries frame=pts_time \"$f\"", "a.mkv", "out/a.mov");
}

static void
test_only_the_sound_is_encoded (void)
{
  g_autoptr (json_object) result = NULL;

  ffmpeg (
    PICTURE
    "30" TONE TONE "-map 0 -map 1 -map 2" H264
    "-c:a:0 pcm_s16le -c:a:1 aac -metadata:s:a:1 language=kor -metadata title=Run -color_primaries bt709 -color_trc bt709 -colorspace bt709 a.mov");
  result = convert (0, "mp4", "a.mov");

  assert_same (VIDEO_BYTES, "a.mov", "out/a.mp4");
  assert_same ("ffmpeg -v error -i \"$f\" -map 0:a:1 -c copy -f md5 -", "a.mov", "out/a.mp4");
  assert_prints (
    "h264 bt709 und aac und aac kor Run", PROBE
    "-show_entries stream=codec_name,color_space:stream_tags=language:format_tags=title out/a.mp4");
  g_assert_cmpuint (json_object_array_length (rp_test_get (result, "/0/notes")), ==, 1);
  rp_assert_contains (rp_test_get_string (result, "/0/notes/0"), "pcm_s16le to aac");
}

/* When the picture first turns white, less when the sound begins. */
static double
measure_lag (const char *path)
{
  g_autofree char *flash = shell (
    "ffmpeg -copyts -i %s -vf blackdetect=d=0.1 -an -f null - 2>&1 | grep -o 'black_end:[0-9.]*' | cut -d: -f2",
    path);
  g_autofree char *beep = shell (
    "ffmpeg -copyts -i %s -af silencedetect=d=0.1:n=0.03 -vn -f null - 2>&1 | grep -o 'silence_end: [0-9.]*' | cut -d: -f2",
    path);

  g_assert_cmpfloat (g_ascii_strtod (beep, NULL), >, 0.4);
  return g_ascii_strtod (flash, NULL) - g_ascii_strtod (beep, NULL);
}

static void
test_every_pair_of_formats (void)
{
  static const char *const formats[] = { "mp4", "mkv", "webm", "mov" };

  for (guint from = 0; from < G_N_ELEMENTS (formats); from++)
    {
      g_autofree char *input = g_strdup_printf ("%u.%s", from, formats[from]);

      ffmpeg (
        "-f lavfi -i 'color=0x3060c0:size=64x64:rate=60:duration=1,drawbox=c=black:t=fill:enable=lt(t\\,0.5)' -f lavfi -i 'sine=duration=0.5,adelay=500' %s",
        input);
      for (guint to = 0; to < G_N_ELEMENTS (formats); to++)
        {
          g_autofree char *output = g_strdup_printf ("out/%u.%s", from, formats[to]);
          g_autoptr (json_object) result = convert (0, formats[to], input);

          g_test_message ("%s to %s", input, output);
          g_assert_cmpstr (rp_test_get_string (result, "/0/status"), ==,
                           from == to ? "skipped" : "converted");
          if (from == to)
            continue;

          assert_prints (
            "60", PROBE "-count_frames -select_streams v -show_entries stream=nb_read_frames %s",
            output);
          rp_assert_near (measure_lag (output), measure_lag (input), 0.008);
        }
    }
}

static void
assert_first_pixel (const char *path, const guint8 *expected)
{
  g_autofree char *text = shell (
    "ffmpeg -v error -i %s -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo first.rgb -y; od -An -tu1 -N3 first.rgb",
    path);
  char *next = text;

  for (guint i = 0; i < 3; i++)
    rp_assert_near (g_ascii_strtod (next, &next), expected[i], 3);
}

static void
test_colours_and_odd_size (void)
{
  g_autoptr (json_object) result = NULL;

  ffmpeg (
    "-f lavfi -i color=0xd03060:size=66x34:duration=0.2,format=rgba,crop=65:33 -c:v qtrle a.mov");
  result = convert (0, "mp4", "a.mov");
  convert_well ("webm", "a.mov");

  assert_first_pixel ("out/a.mp4", (guint8[]){ 0xd0, 0x30, 0x60 });
  assert_first_pixel ("out/a.webm", (guint8[]){ 0xd0, 0x30, 0x60 });
  assert_prints ("66 34 tv bt709",
                 PROBE "-show_entries stream=width,height,color_range,color_space out/a.mp4");
  assert_prints ("65 33 1",
                 PROBE "-show_entries stream=width,height:stream_tags=alpha_mode out/a.webm");
  rp_assert_contains (rp_test_get_string (result, "/0/notes/1"), "transparency");
}

static void
test_rotation (void)
{
  ffmpeg (
    "-f lavfi -i color=black:size=64x32:duration=0.2,drawbox=w=32:h=16:c=white:t=fill,drawbox=x=32:w=32:h=16:c=gray:t=fill,drawbox=y=16:w=32:h=16:c=0x404040:t=fill" H264
    "flat.mp4");

  for (guint turn = 1; turn < 4; turn++)
    {
      static const guint8 corners[4][3] = {
        [1] = { 128, 128, 128 }, [2] = { 0, 0, 0 }, [3] = { 64, 64, 64 }
      };

      shell_succeeds ("rm -rf out; . '%s'; turn flat.mp4 %u a.mp4",
                      rp_test_data ("../convert-tools.sh"), turn * 90);
      convert_well ("mov", "a.mp4");
      convert_well ("mkv", "a.mp4");

      assert_same (VIDEO_BYTES, "a.mp4", "out/a.mov");
      assert_first_pixel ("a.mp4", corners[turn]);
      assert_first_pixel ("out/a.mov", corners[turn]);
      assert_first_pixel ("out/a.mkv", corners[turn]);
    }
}

static void
test_what_was_cut_stays_out (void)
{
  ffmpeg ("-f lavfi -i testsrc2=size=160x90:duration=3:rate=30 -f lavfi -i sine=duration=3" H264
          "whole.mp4");
  ffmpeg ("-ss 2 -i whole.mp4 -c copy a.mp4");
  convert_well ("mkv", "a.mp4");
  convert_well ("mov", "a.mp4");

  assert_same (FRAMES, "a.mp4", "out/a.mov");
  assert_prints ("30", PROBE
                 "-count_frames -select_streams v -show_entries stream=nb_read_frames out/a.mkv");
  assert_prints ("1", PROBE "-show_entries format=duration out/a.mkv | cut -d. -f1");
}

static gboolean
copy_fixture (const char *name)
{
  const char *videos = rp_test_shared ("faults/videos");

  if (videos != NULL)
    shell_succeeds ("cp '%s/%s' .", videos, name);
  return videos != NULL;
}

static void
test_square_stays_square (void)
{
  if (!copy_fixture ("size-change.webm"))
    return;

  convert_well ("mp4", "size-change.webm");
  assert_prints ("32x32 18x18", "ffmpeg -i out/size-change.mp4 -vf bbox=128 -f null - 2>&1"
                                " | sed -nE 's/.* w:([0-9]+) h:([0-9]+) .*/\\1x\\2/p' | uniq");
}

/* The idet filter finds combing in the pixels, whatever the file says. */
static void
test_combing_is_gone (void)
{
  static const char command[] =
    "ffmpeg -i %s -vf idet -f null - 2>&1 | grep 'Multi frame' | tail -1"
    " | grep -cE 'TFF: +0 BFF: +0 ' || true";

  if (!copy_fixture ("interlaced.mkv"))
    return;

  convert_well ("mp4", "interlaced.mkv");
  assert_prints ("0", command, "interlaced.mkv");
  assert_prints ("1", command, "out/interlaced.mp4");
}

static void
test_what_is_dropped_is_named (void)
{
  g_autoptr (json_object) result = NULL;

  ffmpeg (PICTURE "1 cover.png");
  ffmpeg (PICTURE "10" H264 "-attach cover.png -metadata:s:t mimetype=image/png a.mkv");
  result = convert (0, "mp4", "a.mkv");

  g_assert_cmpstr (rp_test_get_string (result, "/0/notes/0"), ==, "Left out stream 1 (video, png)");
}

static void
test_every_file_is_accounted_for (void)
{
  ffmpeg (PICTURE "10" H264 "-f flv a");
  shell_succeeds ("mkdir -p in/sub in/.old; cd in; cp ../a a.flv; cp ../a .b.flv;"
                  "cp ../a sub/no-extension; echo Notes >c.txt; mkfifo f;"
                  "ffmpeg -v error -i a.flv -frames 1 g.jpg -c:v mpeg4 h.avi -c copy i.mp4;"
                  "ffmpeg -v error" TONE "j.mp3; echo no >k.wmv");

  assert_prints (
    "in/.b.flv: skipped. It is hidden in/.old: skipped. It is hidden in/a.flv → out/a.mp4 "
    "in/c.txt: skipped. It is not a video in/f: skipped. It is not a video "
    "in/g.jpg: skipped. It is not a video in/h.avi → out/h.mp4 "
    "in/i.mp4: skipped. It is already in this format in/j.mp3: skipped. It is not a video "
    "in/k.wmv: FAILED. It is damaged, or not a video in/sub/no-extension → out/sub/no-extension.mp4",
    "\"$RP_CLI\" convert --to mp4 -o out in | tr '\\\\' / | sed -E \"s,(.:)?$(pwd -P)/,,\"");
}

static void
test_links_are_accounted_for (void)
{
  if (rp_test_skip_on_windows ("Wine hides the host’s symbolic links"))
    return;

  ffmpeg (PICTURE "10" H264 "a.flv");
  shell_succeeds (
    "mkdir in other; cp a.flv in; cp a.flv other; ln -s ../other in/d; ln -s a.flv in/e.flv");
  assert_prints ("in/a.flv → out/a.mp4 in/d: skipped. It is a link to a folder "
                 "in/e.flv: skipped. It is a link to another of these files",
                 "\"$RP_CLI\" convert --to mp4 -o out in | sed \"s,$(pwd -P)/,,\"");
}

/* Each names a good video beside it, and the ffmpeg program would play that. */
static void
test_lists_lead_nowhere (void)
{
  g_autoptr (json_object) result = NULL;

  ffmpeg (PICTURE "10" H264 "good.ts");
  rp_test_write_text (rp_test_home ("a.mkv"), "ffconcat version 1.0\nfile good.ts\n");
  rp_test_write_text (rp_test_home ("b.m3u8"),
                      "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\ngood.ts\n#EXT-X-ENDLIST\n");
  assert_same (FRAMES, "a.mkv", "b.m3u8");

  result = cli_json (1, "convert", "--json", "--to", "mp4", "-o", rp_test_home ("out"),
                     rp_test_home ("a.mkv"), rp_test_home ("b.m3u8"));
  rp_assert_contains (rp_test_get_string (result, "/0/reason"), "not a video");
  rp_assert_contains (rp_test_get_string (result, "/1/reason"), "not a video");
  g_assert_false (g_file_test (rp_test_home ("out"), G_FILE_TEST_EXISTS));
}

/* FFmpeg looks for streams in the first seconds alone. */
static void
test_stream_that_starts_late (void)
{
  ffmpeg ("-f lavfi -i testsrc2=size=32x32:rate=10:duration=20 -itsoffset 12" TONE H264
          "-c:a aac a.ts");
  convert_well ("mp4", "a.ts");
  assert_prints (
    "44100 12", PROBE
    "-select_streams a -show_entries stream=sample_rate,start_time out/a.mp4 | awk '{ printf \"%%.0f\\n\", $1 }'");
}

static void
test_unfinished_is_mended (void)
{
  ffmpeg (PICTURE "30" H264 "-bf 0 -g 10 -movflags frag_keyframe+empty_moov whole.mp4");
  assert_prints ("converted skipped",
                 "head -c -999 whole.mp4 >a.mp4; \"$RP_CLI\" convert --json --to mp4 -o out a.mp4 "
                 "whole.mp4 | grep -oE 'converted|skipped'");
  assert_prints ("0", "grep -c moof out/a.mp4 || true");
}

static void
test_bad_files_fail_alone (void)
{
  g_autoptr (json_object) result = NULL;

  ffmpeg ("-f lavfi -i testsrc2=size=160x90:duration=4" H264 "good.mkv");
  ffmpeg ("-i good.mkv -c copy -movflags faststart whole.mov");
  g_free (shell (
    "mkdir in; cp good.mkv in/e.mkv; head -c 20000 good.mkv >in/a.mkv; head -c 20000 whole.mov >in/b.mov;"
    "printf \"ffconcat version 1.0\\nfile e.mkv\\n\" >in/c.mkv; : >in/d.webm"));
  result = convert (1, "mp4", "in");

  rp_assert_contains (rp_test_get_string (result, "/0/reason"), "cut short");
  rp_assert_contains (rp_test_get_string (result, "/1/reason"), "cut short");
  rp_assert_contains (rp_test_get_string (result, "/2/reason"), "not a video");
  rp_assert_contains (rp_test_get_string (result, "/3/reason"), "not a video");
  assert_prints ("e.mp4", "ls -A out");
}

/* What a screen recorder leaves when it crashes. */
static void
test_unfinished_recording (void)
{
  ffmpeg ("-f lavfi -i testsrc2=size=160x90:duration=4:rate=30" TONE H264
          "-c:a aac -g 30 -live 1 -f matroska - | head -c 30000 >a.mkv; true");
  convert_well ("mp4", "a.mkv");
  assert_same (FRAMES, "a.mkv", "out/a.mp4");
}

static void
test_names (void)
{
  /* It would mean something to FFmpeg. Windows allows neither a colon nor quotes. */
  const char *odd = rp_process_is_on_windows ? "pipe 100%d" : "pipe:1 \"100%d\"";
  g_autofree char *both = g_strdup_printf ("%s.MKV %s.mp4", odd, odd);
  g_autoptr (GString) hangul = g_string_new (NULL);
  g_autoptr (json_object) again = NULL;
  g_autoptr (json_object) result = NULL;

  while (hangul->len < 251 - 3)
    g_string_append (hangul, "불");

  ffmpeg (PICTURE "10" H264 "a.mkv");
  g_free (shell (
    "mkdir -p in/sub; cd in; ffmpeg -v error -i ../a.mkv -c copy a.mov -c copy a.mp4 -c copy %s.mov;"
    "cp ../a.mkv .; cp a.mkv 'sub/%s.MKV'; cp a.mkv %s.mkv; cp a.mkv misnamed.mp4; cksum a.* misnamed.mp4 >../before",
    hangul->str, odd, hangul->str));

  /* Into the sources' own folder, where not even --overwrite may touch one. */
  result = cli_json (0, "convert", "--json", "--overwrite", "--to", "MP4", "-o",
                     rp_test_home ("in"), rp_test_home ("in"), rp_test_home ("in/a.mkv"));
  g_assert_cmpuint (json_object_array_length (result), ==, 7);
  g_free (shell ("cd in; cksum a.mkv a.mov a.mp4 misnamed.mp4 | cmp - ../before"));
  assert_prints ("a.mkv a.mkv.mp4 a.mov a.mov.mp4 a.mp4 misnamed.mp4 misnamed.mp4.mp4",
                 "cd in; ls a* m*");
  assert_prints (both, "ls in/sub");
  assert_prints ("4", "ls in | grep -c 불");

  convert_well ("mov", "a.mkv");
  rp_test_write_text (rp_test_home ("out/a.mov"), "precious");
  again = convert (1, "mov", "a.mkv");
  rp_assert_contains (rp_test_get_string (again, "/0/reason"), "exists");
  assert_prints ("precious", "cat out/a.mov");

  assert_prints (
    "a.mov",
    "mkdir own; cd own; cp ../a.mkv .; for i in 1 2; do \"$RP_CLI\" convert --overwrite --to mov -o done . >/dev/null; done; ls done");
}

static gboolean
has_draft (void)
{
  g_autoptr (GDir) listing = g_dir_open (rp_test_home ("out"), 0, NULL);

  return listing != NULL && g_dir_read_name (listing) != NULL;
}

static void
test_interruptions_leave_no_result (void)
{
  ffmpeg ("-f lavfi -i testsrc2=size=640x360:duration=1" H264 "one.mkv");
  ffmpeg ("-stream_loop 300 -i one.mkv -c copy a.mkv");

  /* A limit on file sizes fails a write as a full disk does. */
  assert_prints (
    "1",
    "trap '' XFSZ; ulimit -f 100; \"$RP_CLI\" convert --to mp4 -o out a.mkv | grep -c 'cannot be written'; ls -A out");

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GSubprocess) process =
        cli_start ("convert", "--to", "webm", "-o", rp_test_home ("out"), rp_test_home ("a.mkv"));

      rp_test_wait_for (has_draft ());
      (i == 0 ? rp_test_interrupt : g_subprocess_force_exit) (process);
      g_assert_false (g_subprocess_wait_check (process, NULL, NULL));
      assert_prints ("", "ls %s out", i == 0 ? "-A" : "");
    }
}

static void
assert_states (json_object *jobs, const char *expected)
{
  g_autoptr (GString) states = g_string_new (NULL);

  for (gsize i = 0; i < json_object_array_length (jobs); i++)
    g_string_append_printf (states, "%s%s", i > 0 ? " " : "",
                            rp_test_get_string (json_object_array_get_idx (jobs, i), "/state"));

  g_assert_cmpstr (states->str, ==, expected);
  json_object_put (jobs);
}

static void
test_queue (void)
{
  ffmpeg (PICTURE "10" H264 "b.mkv");
  g_free (shell (
    "mkdir in; echo no >in/a.mkv; cp b.mkv \"in/b$(printf '\\377').mkv\"; cp b.mkv in/c.mkv"));

  assert_states (cli_json (0, "convert", "--queue", "--json", "--to", "mp4", "-o",
                           rp_test_home ("out"), rp_test_home ("in")),
                 "waiting waiting waiting");
  assert_states (cli_json (0, "queue", "cancel", "3", "--json"), "waiting waiting cancelled");
  assert_states (cli_json (1, "queue", "run", "--json"), "failed done cancelled");

  g_free (shell ("cp b.mkv in/a.mkv"));
  assert_states (cli_json (0, "queue", "retry", "1", "2", "--json"), "waiting done cancelled");
  assert_states (cli_json (0, "queue", "clear", "--json"), "waiting");
  assert_states (cli_json (0, "queue", "run", "--json"), "done");
  assert_same (FRAMES, "b.mkv", "out/a.mp4");
  assert_prints ("2", "ls -A out | wc -l");
}

static void
test_queue_survives_a_restart (void)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "queue.json", NULL);
  g_auto (RpOutput) newer = { 0 };

  ffmpeg ("-f lavfi -i testsrc2=size=640x360:duration=1" H264 "one.mkv");
  ffmpeg ("-stream_loop 300 -i one.mkv -c copy a.mkv");
  cli_succeeds ("convert", "--queue", "--to", "webm", "-o", rp_test_home ("out"),
                rp_test_home ("a.mkv"));

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GSubprocess) process = cli_start ("queue", "run");
      g_auto (RpOutput) busy = { 0 };

      rp_test_wait_for (has_draft ());
      busy = cli (1, "queue", "list");
      rp_assert_contains (busy.err, "in use (reprise-cli queue run");

      (i == 0 ? rp_test_interrupt : g_subprocess_force_exit) (process);
      g_assert_false (g_subprocess_wait_check (process, NULL, NULL));
      assert_states (cli_json (0, "queue", "list", "--json"), "waiting");
    }

  g_free (shell ("cp one.mkv a.mkv"));
  assert_states (cli_json (0, "queue", "run", "--json"), "done");

  rp_test_write_text (path, "{\"version\": 2, \"jobs\": []}");
  newer = cli (1, "queue", "clear");
  rp_assert_contains (newer.err, "newer Reprise");
  assert_prints ("1", "grep -c ': 2' '%s'", path);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/convert/constant-rate/60", "60/1", test_constant_rate);
  g_test_add_data_func ("/convert/constant-rate/240", "240/1", test_constant_rate);
  g_test_add_data_func ("/convert/constant-rate/59.94", "60000/1001", test_constant_rate);
  g_test_add_func ("/convert/variable-rate-stays", test_variable_rate_stays);
  g_test_add_func ("/convert/only-the-sound-is-encoded", test_only_the_sound_is_encoded);
  g_test_add_func ("/convert/every-pair-of-formats", test_every_pair_of_formats);
  g_test_add_func ("/convert/colours-and-odd-size", test_colours_and_odd_size);
  g_test_add_func ("/convert/rotation", test_rotation);
  g_test_add_func ("/convert/what-is-dropped-is-named", test_what_is_dropped_is_named);
  g_test_add_func ("/convert/bad-files-fail-alone", test_bad_files_fail_alone);
  g_test_add_func ("/convert/unfinished-recording", test_unfinished_recording);
  g_test_add_func ("/convert/queue", test_queue);
  g_test_add_func ("/convert/queue-survives-a-restart", test_queue_survives_a_restart);
  g_test_add_func ("/convert/what-was-cut-stays-out", test_what_was_cut_stays_out);
  g_test_add_func ("/convert/square-stays-square", test_square_stays_square);
  g_test_add_func ("/convert/combing-is-gone", test_combing_is_gone);
  g_test_add_func ("/convert/every-file-is-accounted-for", test_every_file_is_accounted_for);
  g_test_add_func ("/convert/links-are-accounted-for", test_links_are_accounted_for);
  g_test_add_func ("/convert/lists-lead-nowhere", test_lists_lead_nowhere);
  g_test_add_func ("/convert/unfinished-is-mended", test_unfinished_is_mended);
  g_test_add_func ("/convert/stream-that-starts-late", test_stream_that_starts_late);
  g_test_add_func ("/convert/names", test_names);
  g_test_add_func ("/convert/interruptions-leave-no-result", test_interruptions_leave_no_result);

  return g_test_run ();
}
