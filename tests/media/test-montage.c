#include <glib/gstdio.h>

#include "media/cut/rp-montage.h"
#include "media/rp-movie.h"
#include "rp-test-clip.h"

/* Each frame shows its number in twelve cells, above a patch of colour. The sound beeps twice a
 * second. What a result should hold is taken from ffmpeg's reading of its sources. */
#define PICTURE(rate, seconds)                                                                     \
  "-f lavfi -i \"color=s=6x6:r=" #rate ":d=" #seconds ",format=yuv444p,"                           \
  "geq='if(lt(Y,2),30+190*mod(floor(N/pow(2,X+6*Y)),2),70)':'if(lt(Y,2),128,100)':"                \
  "'if(lt(Y,2),128,190)',scale=96:48:flags=neighbor,format=yuv420p,setsar=1\" "
#define SOUND(seconds)                                                                             \
  "-f lavfi -i \"aevalsrc='0.7*cos(6000*t)*lt(mod(t+0.1,0.5),0.03)':c=stereo:s=48000:d=" #seconds  \
  "\" "
#define X264(settings)                                                                             \
  "-c:v libx264 -threads 1 -preset veryfast -x264-params scenecut=0:b-adapt=0:" settings " "
#define USUAL X264 ("keyint=60")
#define N_BITS 12
#define ALL INFINITY

static guint
read_number (const RpClipFrame *frame)
{
  guint number = 0;

  for (gsize bit = 0; bit < N_BITS; bit++)
    number |= (guint) (frame->cells[bit * 3 + 1] > 128) << bit;
  return number;
}

static const RpClipFrame *
get_frame (const RpClip *clip, guint index)
{
  g_assert_cmpuint (index, <, clip->frames->len);
  return &g_array_index (clip->frames, RpClipFrame, index);
}

static RpMontageResult
write_pieces (const char *output, const RpPiece *pieces, guint n_pieces)
{
  g_autofree RpPiece *at_home = g_memdup2 (pieces, n_pieces * sizeof *pieces);
  g_autoptr (GError) error = NULL;
  RpMontageResult result;

  for (guint i = 0; i < n_pieces; i++)
    at_home[i].path = rp_test_home (pieces[i].path);
  rp_montage_write (&(RpMontage){ .pieces = at_home, .n_pieces = n_pieces }, rp_test_home (output),
                    &result, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static RpMontageResult
cut (const char *source, double from, double to, const char *output)
{
  return write_pieces (output, &(RpPiece){ source, from, to }, 1);
}

static RpMontageResult
join (const char *output, const char *const *sources)
{
  RpPiece pieces[8];
  guint n_pieces;

  for (n_pieces = 0; sources[n_pieces] != NULL; n_pieces++)
    pieces[n_pieces] = (RpPiece){ sources[n_pieces], 0, ALL };
  return write_pieces (output, pieces, n_pieces);
}

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Where a result is compared with the next piece. */
typedef struct
{
  const RpClip *result;
  guint frame;
  guint beep;
  double time;
} Place;

static void
assert_beeps (Place *place, const RpClip *source, double start, double end)
{
  const GArray *heard = place->result->beeps[0];

  for (guint i = 0; i < source->beeps[0]->len; i++)
    {
      double time = g_array_index (source->beeps[0], double, i);

      if (time < start || time >= end)
        continue;

      g_assert_cmpuint (place->beep, <, heard->len);
      rp_assert_near (g_array_index (heard, double, place->beep), place->time + time - start,
                      0.003);
      place->beep++;
    }
}

/* `end` is also where the piece's last frame ends. */
static void
assert_piece (Place *place, const RpClip *source, double from, double end, gboolean is_alike)
{
  double start = NAN;

  for (guint i = 0; i < source->frames->len; i++)
    {
      const RpClipFrame *expected = get_frame (source, i), *frame;

      if (expected->time < from - 0.002 || expected->time >= end - 0.002)
        continue;

      start = isnan (start) ? expected->time : start;
      frame = get_frame (place->result, place->frame++);
      g_assert_cmpuint (read_number (frame), ==, read_number (expected));
      rp_assert_near (frame->time, place->time + expected->time - start, 0.002);
      for (gsize j = sizeof frame->cells - 3; is_alike && j < sizeof frame->cells; j++)
        rp_assert_near (frame->cells[j], expected->cells[j], 4);
    }

  assert_beeps (place, source, start, end);
  place->time += end - start;
}

static void
assert_end (const Place *place)
{
  g_assert_cmpuint (place->frame, ==, place->result->frames->len);
  g_assert_cmpuint (place->beep, ==, place->result->beeps[0]->len);
  rp_assert_near (place->result->length, place->time, 0.035);
}

/* Any complaint of a decoder is in the log of rp_clips_read(). */
static void
read_cleanly (const char *const *names, RpClip *clips)
{
  rp_clips_read (names, TRUE, clips);
  assert_prints (
    "", "grep -E '^\\[(h264|hevc|vp9|aac|opus|mov|matroska|NULL)|rror|nvalid' log || true");
}

static void
clear_clips (RpClip *clips, guint n_clips)
{
  for (guint i = 0; i < n_clips; i++)
    rp_clip_clear (&clips[i]);
}

static void
test_cut_and_join (void)
{
  g_auto (RpMontageResult) first = { 0 };
  g_auto (RpMontageResult) second = { 0 };
  g_auto (RpMontageResult) third = { 0 };
  RpClip clips[4];
  Place place = { .result = &clips[1] };

  ffmpeg (PICTURE (60, 10) SOUND (10) X264 ("keyint=120") "a.mp4; cp a.mp4 kept");
  first = cut ("a.mp4", 3.2, 7.7, "cut.mp4");
  second = join ("joined.mp4", NAMES ("cut.mp4", "a.mp4"));
  third = cut ("joined.mp4", 0.5, 5.1, "again.mp4");
  read_cleanly (NAMES ("a.mp4", "cut.mp4", "joined.mp4", "again.mp4"), clips);

  g_assert_cmpuint (clips[1].frames->len, ==, 270);
  g_assert_cmpuint (read_number (get_frame (&clips[1], 0)), ==, 192);
  assert_piece (&place, &clips[0], 3.2, 7.7, TRUE);
  assert_end (&place);

  g_assert_cmpuint (clips[2].frames->len, ==, 870);
  place = (Place){ .result = &clips[2] };
  assert_piece (&place, &clips[0], 3.2, 7.7, TRUE);
  assert_piece (&place, &clips[0], 0, 10, TRUE);
  assert_end (&place);
  rp_test_assert_evenly_spaced ("joined.mp4", 60, 870);

  place = (Place){ .result = &clips[3] };
  assert_piece (&place, &clips[2], 0.5, 5.1, TRUE);
  assert_end (&place);

  /* The 48 frames before the key frame at 4 s, and at most three B-frames at the end. */
  g_assert_cmpuint (first.n_encoded, >=, 48);
  g_assert_cmpuint (first.n_encoded, <=, 51);
  g_assert_cmpuint (second.n_encoded, ==, 0);
  g_assert_cmpuint (third.n_encoded, <=, 21);

  /* Copied frames decode to the same bits. A player can also start at any key frame. */
  assert_prints (
    "218 60", "ffmpeg -v error -i a.mp4 -i cut.mp4 -ss 4 -i joined.mp4 -map 0:v -f framemd5 0.md5 "
              "-map 1:v -f framemd5 1.md5 -map 2:v -ss 0.5 -frames 60 -f framemd5 2.md5; "
              "sums() { grep -v '^#' $1 | sed -n \"$2s/.* //p\"; }; sums 0.md5 241,458 >body; "
              "sums 0.md5 1,60 >start; sums 1.md5 | grep -cFf body; sums 2.md5 | grep -cFf start");
  shell_succeeds ("cmp a.mp4 kept");
  clear_clips (clips, G_N_ELEMENTS (clips));
}

typedef struct
{
  const char *source;
  const char *recipe;
  const char *output;
  gboolean is_copied; /* in part */
} Kind;

static const Kind kinds[] = {
  { "obs.mkv", USUAL "-map 0 -map 1 -map 1 -c:a aac -metadata:s:a:1 title=Microphone", "mp4",
    TRUE },
  { "same.mkv", USUAL "-c:a libopus", "mkv", TRUE },
  { "aac.mp4", USUAL, "mkv", TRUE },
  { "late.ts", USUAL "-c:a aac -output_ts_offset 100", "mp4", TRUE },
  { "old.flv", X264 ("keyint=60") "-profile:v baseline -c:a aac", "mov", TRUE },
  { "fragments.mp4", USUAL "-movflags frag_keyframe+delay_moov", "mp4", TRUE },
  { "uneven.mp4", USUAL "-vf \"select='lt(mod(n,7),5)'\" -fps_mode passthrough", "mp4", TRUE },
  { "full.mp4",
    USUAL "-vf scale=out_range=pc:out_color_matrix=bt709,"
          "setparams=range=pc:colorspace=bt709:color_primaries=bt709:color_trc=bt709",
    "mp4", TRUE },
  { "deep.mov", USUAL "-pix_fmt yuv422p10 -c:a pcm_s16le", "mov", TRUE },
  { "vp9.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -g 60 -c:a libopus", "webm", TRUE },
  { "intra.mov", "-c:v mjpeg -q:v 2", "mov", TRUE },
  { "open.mp4", X264 ("keyint=40:open-gop=1"), "mp4", FALSE },
  { "refresh.mp4", X264 ("keyint=20:intra-refresh=1:bframes=0"), "mp4", FALSE },
  { "mpeg4.mp4", "-c:v mpeg4 -q:v 2 -g 60 -bf 2", "mp4", FALSE },
  { "hevc.mp4", "-c:v libx265 -preset ultrafast -x265-params keyint=60:log-level=none:pools=none",
    "mp4", FALSE },
};

static void
test_kinds (void)
{
  g_autoptr (GString) recipes = g_string_new (NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  RpClip clips[2 * G_N_ELEMENTS (kinds)];

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_string_append_printf (recipes, " %s -aac_coder fast %s", kinds[i].recipe, kinds[i].source);
  ffmpeg (PICTURE (60, 4) SOUND (4) "%s", recipes->str);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *output = g_strconcat (kinds[i].source, ".", kinds[i].output, NULL);
      g_auto (RpMontageResult) result = cut (kinds[i].source, 1.3, 3.5, output);

      g_test_message ("%s: %u copied, %u encoded", output, result.n_copied, result.n_encoded);
      g_assert_cmpint (result.n_copied > 0, ==, kinds[i].is_copied);
      g_strv_builder_add_many (builder, kinds[i].source, output, NULL);
    }

  names = g_strv_builder_end (builder);
  read_cleanly ((const char *const *) names, clips);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      Place place = { .result = &clips[2 * i + 1] };

      g_test_message ("%s", names[2 * i + 1]);
      assert_piece (&place, &clips[2 * i], 1.3, 3.5, TRUE);
      assert_end (&place);
    }

  assert_prints (
    "h264 aac aac Microphone",
    PROBE "-show_entries stream=codec_name:stream_tags=handler_name obs.mkv.mp4 | grep -v Handler");
  assert_prints (
    "132 pc,bt709,bt709,bt709",
    "ffprobe -v error -select_streams v -of csv=p=0 -show_entries "
    "frame=color_range,color_space,color_primaries,color_transfer full.mp4.mp4 | cut -c1-20 | grep . | uniq -c | xargs");
  clear_clips (clips, G_N_ELEMENTS (clips));
}

/* These have no times of their own, hide frames, or are turned. */
static void
test_odd_sources (void)
{
  static const char *const names[] = { "plain.mp4",      "untimed.mp4", "hiding.mp4",
                                       "hiding-cut.mp4", "turned.mp4",  "turned-cut.mp4",
                                       "turned-cut.mkv", NULL };
  RpClip clips[G_N_ELEMENTS (names) - 1];
  RpMontageResult results[4];
  Place place = { .result = &clips[3] };

  ffmpeg (PICTURE (60, 3) SOUND (3) USUAL "plain.mp4 " USUAL "-c:a pcm_s16le untimed.avi");
  ffmpeg ("-ss 0.3 -i plain.mp4 -c copy hiding.mp4");
  /* The matrix of the first track's header, turned by a quarter. */
  shell_succeeds ("cp plain.mp4 turned.mp4; at=$(grep -abo tkhd turned.mp4 | sed 's/:.*//;q');"
                  "printf '\\0\\0\\0\\0\\0\\1\\0\\0\\0\\0\\0\\0\\377\\377\\0\\0\\0\\0\\0\\0' |"
                  "dd of=turned.mp4 bs=1 seek=$((at + 44)) conv=notrunc 2>/dev/null");
  results[0] = cut ("untimed.avi", 1.2, ALL, "untimed.mp4");
  results[1] = cut ("hiding.mp4", 0, 2, "hiding-cut.mp4");
  results[2] = cut ("turned.mp4", 0.5, 2.5, "turned-cut.mp4");
  results[3] = cut ("turned.mp4", 0.5, 2.5, "turned-cut.mkv");
  read_cleanly (names, clips);

  g_assert_cmpuint (clips[1].frames->len, ==, 108);
  for (guint i = 0; i < 108; i++)
    g_assert_cmpuint (read_number (get_frame (&clips[1], i)), ==, 72 + i);

  assert_piece (&place, &clips[0], 0.3, 2.3, TRUE);
  assert_end (&place);
  g_assert_cmpuint (results[1].n_copied, >, 70);

  g_assert_cmpuint (results[2].n_copied, >, 80);
  for (guint i = 4; i <= 6; i++)
    rp_assert_near (clips[i].shape, 0.5, 0.01);
  for (guint i = 5; i <= 6; i++)
    {
      place = (Place){ .result = &clips[i] };
      assert_piece (&place, &clips[4], 0.5, 2.5, TRUE);
      assert_end (&place);
    }

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    rp_montage_result_clear (&results[i]);
  clear_clips (clips, G_N_ELEMENTS (clips));
}

/* A recorder of variable rate stores nothing while the screen stands still. */
static void
test_pause (void)
{
  g_auto (RpMontageResult) first = { 0 };
  g_auto (RpMontageResult) second = { 0 };
  RpClip clips[2];

  ffmpeg (PICTURE (60, 4) SOUND (4) USUAL
          "-vf \"select='not(between(n,61,179))'\" -fps_mode passthrough a.mkv");
  first = cut ("a.mkv", 2, 3.5, "from.mp4");
  second = cut ("a.mkv", 0.5, 2, "to.mp4");
  read_cleanly (NAMES ("from.mp4", "to.mp4"), clips);

  /* The still frame is a key frame. */
  g_assert_cmpuint (first.n_copied, >, 25);
  g_assert_cmpuint (second.n_copied, ==, 1);
  g_assert_cmpuint (clips[0].frames->len, ==, 31);
  g_assert_cmpuint (read_number (get_frame (&clips[0], 0)), ==, 60);
  rp_assert_near (get_frame (&clips[0], 1)->time, 1, 0.002);
  rp_assert_near (g_array_index (clips[0].beeps[0], double, 0), 0.4, 0.003);
  g_assert_cmpuint (clips[1].frames->len, ==, 31);
  assert_prints ("1.5", PROBE "-select_streams v -show_entries stream=duration to.mp4 | cut -c1-3");
  clear_clips (clips, G_N_ELEMENTS (clips));
}

/* A player's clock starts with the sound, and the last frame stays until the sound ends. */
static void
test_longer_sound (void)
{
  g_auto (RpMontageResult) part = { 0 };
  g_auto (RpMontageResult) twice = { 0 };
  RpClip clips[3];
  Place place = { .result = &clips[1] };

  ffmpeg ("-itsoffset 0.5 " PICTURE (60, 2) SOUND (3) USUAL "-fps_mode passthrough a.mp4");
  part = cut ("a.mp4", 1, 2, "part.mp4");
  twice = join ("twice.mp4", NAMES ("a.mp4", "a.mp4"));
  read_cleanly (NAMES ("a.mp4", "part.mp4", "twice.mp4"), clips);

  g_assert_cmpuint (part.n_copied + part.n_encoded, ==, 60);
  assert_piece (&place, &clips[0], 0.5, 1.5, TRUE);
  assert_end (&place);

  g_assert_cmpuint (twice.n_copied, ==, 240);
  g_assert_cmpuint (clips[2].frames->len, ==, 240);
  rp_assert_near (get_frame (&clips[2], 120)->time, 3, 0.02);
  g_assert_cmpuint (clips[2].beeps[0]->len, ==, 12);
  rp_assert_near (g_array_index (clips[2].beeps[0], double, 7) - get_frame (&clips[2], 120)->time,
                  0.4, 0.003);
  clear_clips (clips, G_N_ELEMENTS (clips));
}

static void
test_join_unlike (void)
{
  static const char *const sources[] = { "small.webm", "a.mp4", "silent.mp4",
                                         "other.mkv",  "a.mp4", NULL };
  static const char *const names[] = { "small.webm", "a.mp4",    "other.mkv",
                                       "all.mp4",    "all.webm", NULL };
  g_auto (RpMontageResult) copied = { 0 };
  g_auto (RpMontageResult) encoded = { 0 };
  RpClip clips[G_N_ELEMENTS (names)];

  ffmpeg (PICTURE (60, 1) SOUND (1) PICTURE (
    25, 1) "-map 0 -map 1 " USUAL "a.mp4 -map 0 " USUAL
           "silent.mp4 -map 2 -map 1 -s 48x24 -c:v libvpx -b:v 1M -c:a libopus small.webm "
           "-map 2 -map 1 " X264 ("crf=10:cabac=0") "-ar 44100 -c:a flac other.mkv");
  copied = join ("all.mp4", sources);
  encoded = join ("all.webm", sources);
  read_cleanly (names, clips);
  rp_clips_read (NAMES ("silent.mp4"), FALSE, &clips[5]);

  g_assert_cmpuint (copied.n_copied, ==, 180);
  g_assert_cmpuint (encoded.n_encoded, ==, 230);
  for (guint i = 3; i <= 4; i++)
    {
      Place place = { .result = &clips[i] };

      assert_piece (&place, &clips[0], 0, 1, FALSE);
      assert_piece (&place, &clips[1], 0, 1, FALSE);
      assert_piece (&place, &clips[5], 0, 1, FALSE);
      assert_piece (&place, &clips[2], 0, 1, FALSE);
      assert_piece (&place, &clips[1], 0, 1, FALSE);
      assert_end (&place);
    }

  clear_clips (clips, G_N_ELEMENTS (clips));
}

static void
test_chapters_and_subtitles (void)
{
  g_auto (RpMontageResult) result = { 0 };

  rp_test_write_text (rp_test_home ("tags"),
                      ";FFMETADATA1\ntitle=Clear\nlocation=+48.8577+002.2950/\n"
                      "[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=5\ntitle=Menu\n"
                      "[CHAPTER]\nTIMEBASE=1/10\nSTART=5\nEND=15\ntitle=Intro\n"
                      "[CHAPTER]\nTIMEBASE=1/10\nSTART=15\nEND=25\ntitle=Drop\n"
                      "[CHAPTER]\nTIMEBASE=1/10\nSTART=25\nEND=30\ntitle=Result\n");
  rp_test_write_text (rp_test_home ("a.srt"), "1\n00:00:00,100 --> 00:00:00,400\nGone\n\n"
                                              "2\n00:00:00,800 --> 00:00:01,300\nKept\n\n"
                                              "3\n00:00:02,500 --> 00:00:02,900\nGone\n");
  ffmpeg (PICTURE (60, 3) "-i a.srt -i tags -map_metadata 2 " USUAL "-c:s srt a.mkv");
  result = cut ("a.mkv", 1, 2, "cut.mkv");

  g_assert_true (g_strv_contains ((const char *const *) result.notes,
                                  "Left out the location: the place where it was shot"));
  assert_prints (
    "0.000000 0.500000 Intro 0.500000 1.000000 Drop Clear", PROBE
    "-show_entries chapter=start_time,end_time:chapter_tags:format_tags=title,location cut.mkv");
  assert_prints ("1 00:00:00,000 --> 00:00:00,300 Kept",
                 "ffmpeg -v error -i cut.mkv -f srt - | grep .");
}

static void
assert_refused (const RpPiece *piece, const char *output, const char *cause)
{
  const RpPiece at_home = { rp_test_home (piece->path), piece->from, piece->to };
  g_autoptr (GError) error = NULL;
  RpMontageResult result;

  g_assert_false (
    rp_montage_write (&(RpMontage){ .pieces = &at_home, .n_pieces = 1, .overwrite = TRUE },
                      rp_test_home (output), &result, NULL, &error));
  rp_assert_contains (error->message, cause);
}

static void
test_refusals (void)
{
  ffmpeg (
    PICTURE (60, 4) SOUND (1) USUAL
    "-movflags faststart in.mp4 -vn song.m4a; cp in.mp4 kept; "
    "ln in.mp4 link.mp4; echo no >text.mp4; head -c $(($(wc -c <in.mp4) / 2)) in.mp4 >half.mp4");

  assert_refused (&(RpPiece){ "in.mp4", 0, 1 }, "in.mp4", "It is a source");
  assert_refused (&(RpPiece){ "in.mp4", 0, 1 }, "link.mp4", "It is a source");
  assert_refused (&(RpPiece){ "in.mp4", 0, 1 }, "out/a.avi", "must end in .mp4");
  assert_refused (&(RpPiece){ "in.mp4", 2, 1 }, "out/a.mp4", "must end after it starts");
  assert_refused (&(RpPiece){ "in.mp4", 4, 5 }, "out/a.mp4", "It ends at 4.000 s");
  assert_refused (&(RpPiece){ "in.mp4", 500, ALL }, "out/a.mp4", "It ends at 4.000 s");
  assert_refused (&(RpPiece){ "in.mp4", 1.002, 1.01 }, "out/a.mp4", "No frame starts");
  assert_refused (&(RpPiece){ "gone.mp4", 0, 1 }, "out/a.mp4", "gone.mp4: There is no such file");
  assert_refused (&(RpPiece){ "text.mp4", 0, 1 }, "out/a.mp4", "not a video");
  assert_refused (&(RpPiece){ "song.m4a", 0, 1 }, "out/a.mp4", "not a video");
  assert_refused (&(RpPiece){ "half.mp4", 0, ALL }, "out/a.mp4", "cut short");
  shell_succeeds ("cmp in.mp4 kept; rmdir out");
}

static void
test_shown_source_can_move (void)
{
  g_autoptr (RpMovie) movie = NULL;
  double start, end;
  gboolean is_new;

  ffmpeg (PICTURE (60, 4) USUAL "in.mp4");
  movie = rp_movie_open_footage (rp_test_home ("in.mp4"), NULL);
  g_assert_no_errno (g_rename (rp_test_home ("in.mp4"), rp_test_home ("moved.mp4")));

  g_assert_nonnull (rp_movie_get_picture (movie, 3.01, 96, 48, &is_new));
  rp_movie_get_frame_span (movie, &start, &end);
  g_assert_cmpfloat_with_epsilon (start, 3, 0.001);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/montage/cut-and-join", test_cut_and_join);
  g_test_add_func ("/montage/kinds", test_kinds);
  g_test_add_func ("/montage/odd-sources", test_odd_sources);
  g_test_add_func ("/montage/pause", test_pause);
  g_test_add_func ("/montage/longer-sound", test_longer_sound);
  g_test_add_func ("/montage/join-unlike", test_join_unlike);
  g_test_add_func ("/montage/chapters-and-subtitles", test_chapters_and_subtitles);
  g_test_add_func ("/montage/refusals", test_refusals);
  g_test_add_func ("/montage/shown-source-can-move", test_shown_source_can_move);
  return g_test_run ();
}
