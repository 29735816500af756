#include "rp-test-footage.h"
#include "rp-test-game.h"

#define BARE "--hide", "meter,keys,score,title"
#define SMALL "--source", "camera", "--size", "96x96"
/* The stand-in's own settings, its frame's length, and no recording, texture or coroutine. */
#define UNTOUCHED "1 144 False 0 0.01666667 False 0 0"

/* With the course cleared as run.sprp, and the link free for the command line. */
static RpTestGame *
set_up_with (const char *variant, const char *chart_text)
{
  RpTestGame *test = rp_test_game_new (variant);

  if (chart_text != NULL)
    rp_test_write_text (test->chart, chart_text);
  rp_test_game_launch (test, TRUE);
  rp_test_copy (rp_test_game_record (test, "errors 12 -20"), rp_test_home ("run.sprp"));
  rp_game_disconnect (test->app);
  return test;
}

static RpTestGame *
set_up (void)
{
  return set_up_with ("r150", NULL);
}

#define start_render(name, ...)                                                                    \
  cli_start ("render", "--json", "--cpu", "--quality", "fastest", rp_test_home ("run.sprp"), "-o", \
             rp_test_home (name), __VA_ARGS__)

static json_object *
take_result (GSubprocess *started)
{
  g_autoptr (GSubprocess) process = started;

  return rp_test_parse_output (rp_test_finish (process, 0));
}

#define render(name, ...) take_result (start_render (name, __VA_ARGS__))
#define render_well(name, ...) json_object_put (render (name, __VA_ARGS__))

static void
assert_fails (GSubprocess *started, int status, const char *part)
{
  g_autoptr (GSubprocess) process = started;
  g_auto (RpOutput) output = rp_test_finish (process, status);

  rp_assert_contains (output.err, part);
  assert_prints ("", "ls -A | grep mp4 || true");
}

static void
assert_game_is_restored (RpTestGame *test)
{
  rp_stand_in_expect (test->game, "menu");
  rp_stand_in_say (test->game, "engine");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "engine "), ==, UNTOUCHED);
}

/* Returns the pictures. */
static GArray *
assert_whole (const char *name, double fps, double rate)
{
  GArray *pictures = rp_test_read_pictures (name);
  RpTestTone tone = rp_test_read_tone (name);
  double first = rp_test_get_blip_delay (pictures, fps, tone.first_blip),
         last = rp_test_get_blip_delay (pictures, fps, tone.last_blip);

  g_test_message ("%u frames; the first and last blips are off by %+.3f and %+.3f of one",
                  pictures->len, first, last);
  g_assert_true (rp_test_pictures_are_consecutive (pictures, 1000 * rate / fps));
  g_assert_cmpuint (tone.n_breaks, ==, 0);
  rp_assert_near (tone.length, pictures->len / fps, 0.15);
  g_assert_cmpfloat (tone.last_blip, >, tone.length - 1.1);
  rp_assert_near (first, 0, 0.25);
  rp_assert_near (last, 0, 0.25);
  return pictures;
}

static guint
count_hit_texts (GArray *pictures)
{
  guint count = 0;

  for (guint i = 0; i < pictures->len; i++)
    count += g_array_index (pictures, Picture, i).has_hit_text;
  return count;
}

static void
test_container (gconstpointer name)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (json_object) result =
    render (name, "--source", "camera", "--size", "192x120", "--supersample", "2", BARE);
  g_autoptr (GArray) pictures = assert_whole (name, 60, 1);

  rp_assert_near (pictures->len, rp_test_get_number (result, "/frames"), 0);
  rp_assert_near (g_array_index (pictures, Picture, 0).song_ms,
                  1000 * rp_test_get_number (result, "/start_song_time"), 0.51);
  g_assert_false (g_array_index (pictures, Picture, 0).has_interface);
  g_assert_cmpuint (count_hit_texts (pictures), ==, 0);
  assert_prints ("192 120", PROBE "-select_streams v -show_entries stream=width,height %s",
                 (const char *) name);
  assert_game_is_restored (test);
}

static void
test_game_view (gconstpointer commands)
{
  g_autoptr (RpTestGame) test = set_up_with ("r149", NULL);
  g_autoptr (json_object) result = NULL;
  g_autoptr (GArray) pictures = NULL;

  rp_stand_in_say (test->game, "%s;window 241x145;at 3 video-clock", (const char *) commands);
  result = render ("a.mp4", "--source", "game", "--fps", "144", BARE);
  pictures = assert_whole ("a.mp4", 144, 1);

  g_assert_true (g_array_index (pictures, Picture, 0).has_interface);
  g_assert_cmpuint (count_hit_texts (pictures), >, 20);
  rp_assert_contains (rp_test_get_string (result, "/notes/0"), "240×144");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "video-clock "), ==, "GameTime");
  assert_game_is_restored (test);
}

/* The game plays once, however often the video is encoded. */
static void
test_slow_motion_within_a_limit (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (GArray) pictures = NULL;
  RpTestTone tone;

  render_well ("a.mp4", SMALL, BARE, "--floors", "10..16", "--tail", "0.5", "--fps", "30",
               "--speed", "0.5", "--max-size", "150000");
  shell_succeeds ("size=$(wc -c <a.mp4); test $size -le 150000 -a $size -ge 120000");
  pictures = rp_test_read_pictures ("a.mp4");
  g_assert_true (rp_test_pictures_are_consecutive (pictures, 1000 * 0.5 / 30));
  tone = rp_test_read_tone ("a.mp4");
  rp_assert_near (rp_test_get_blip_delay (pictures, 30, tone.last_blip), 0, 0.25);
  rp_assert_near (tone.length, pictures->len / 30.0, 0.15);
  assert_game_is_restored (test);
}

static void
test_ten_minutes (void)
{
  g_autoptr (GString) chart = g_string_new (
    "{\"settings\": {\"version\": 15, \"bpm\": 30, \"pitch\": 130}, \"actions\": [], \"angleData\": [0");
  g_autoptr (RpTestGame) test = NULL;
  g_autoptr (GArray) pictures = NULL;

  for (guint i = 0; i < 390; i++)
    g_string_append (chart, ", 0");

  test = set_up_with ("r150", g_string_append (chart, "]}")->str);
  rp_stand_in_say (test->game, "sample-rate 44100");
  render_well ("a.mp4", SMALL, "--fps", "60000/1001", BARE);
  pictures = assert_whole ("a.mp4", 60000 / 1001.0, 1.3F);
  g_assert_cmpuint (pictures->len, >, 36000);
}

static void
test_range_and_overlay (void)
{
  G_GNUC_UNUSED g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (json_object) preview =
    render ("preview.mp4", "--size", "96x96", "--floors", "10..16", "--tail", "0.5");
  g_autoptr (json_object) bare =
    render ("bare.mp4", "--source", "camera", "--size", "480x240", "--floors", "10..16", "--tail",
            "0.5", BARE, "--deterministic");
  g_autoptr (GArray) pictures = assert_whole ("bare.mp4", 60, 1);
  g_autofree char *comparison = NULL;

  rp_assert_near (rp_test_get_number (bare, "/start_song_time"),
                  rp_test_get_number (preview, "/start_song_time"), 1 / 60.0);
  rp_assert_near (pictures->len, rp_test_get_number (preview, "/frames"), 1);

  /* The meter is at the bottom, in the middle. */
  render_well ("meter.mp4", "--source", "camera", "--size", "480x240", "--floors", "10..16",
               "--tail", "0.5", "--hide", "keys,score,title", "--deterministic");
  comparison = shell (
    "for y in 100 210; do ffmpeg -i bare.mp4 -i meter.mp4 -lavfi \"[0]crop=100:30:190:$y[a];[1]crop=100:30:190:$y[b];[a][b]psnr\" -f null - 2>&1 | sed -n 's/.*average:\\([^ ]*\\).*/\\1/p'; done");
  g_assert_cmpfloat (g_ascii_strtod (comparison, NULL), >, 35);
  g_assert_cmpfloat (g_ascii_strtod (strchr (comparison, ' '), NULL), <, 28);
}

static void
test_official_level (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GArray) pictures = NULL;

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";official 1-X");
  rp_stand_in_expect (test->game, "cleared");
  rp_test_copy (rp_test_game_leave_and_collect (test), rp_test_home ("run.sprp"));
  rp_game_disconnect (test->app);

  /* As for a run of the mod's, the level's floors are not known beforehand. */
  shell_succeeds ("rm '%s'/reprise/*.db*", g_get_user_data_dir ());
  render_well ("a.mp4", SMALL, BARE);
  pictures = assert_whole ("a.mp4", 60, 1);
  g_assert_cmpuint (pictures->len, >, 900);
}

static char *
render_and_digest (RpTestGame *test, const char *clock)
{
  render_well ("a.mkv", SMALL, "--overwrite", "--floors", "0..8", clock);
  assert_game_is_restored (test);
  return shell ("ffmpeg -v error -i a.mkv -map v -f md5 -");
}

static void
test_deterministic_clock (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autofree char *first = render_and_digest (test, "--deterministic");
  g_autofree char *free_running = render_and_digest (test, NULL);
  g_autofree char *again = render_and_digest (test, NULL);
  g_autoptr (GArray) pictures = rp_test_read_pictures ("a.mkv");
  g_autofree char *second = NULL;

  rp_test_game_launch (test, FALSE);
  second = render_and_digest (test, "--deterministic");
  g_assert_cmpstr (first, ==, second);
  g_assert_cmpstr (free_running, !=, again);

  /* Either way they move by frames. The picture has the sum of two of them. */
  rp_assert_near (g_array_index (pictures, Picture, 60).clock_ms
                    - g_array_index (pictures, Picture, 0).clock_ms,
                  2000, 2);
}

static void
test_sound_is_restarted (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (json_object) result = NULL;
  g_autoptr (GArray) pictures = NULL;
  const char *note;
  RpTestTone tone;

  rp_stand_in_say (test->game, "at 5 kill-sound 2");
  result = render ("a.mp4", SMALL, BARE);
  note = rp_test_get_string (result, "/notes/0");
  rp_assert_contains (note, "s of it are missing");

  /* Three waits of 61 frames, give or take the mixer's block and the note's rounding. */
  rp_assert_near (g_ascii_strtod (strpbrk (note, "0123456789"), NULL), 3 * 61 / 60.0, 0.075);

  pictures = rp_test_read_pictures ("a.mp4");
  tone = rp_test_read_tone ("a.mp4");
  g_assert_true (rp_test_pictures_are_consecutive (pictures, 1000 / 60.0));
  rp_assert_near (tone.n_breaks, 32, 1);
  rp_assert_near (rp_test_get_blip_delay (pictures, 60, tone.last_blip), 0, 0.25);
}

static void
test_without_sound (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_auto (GStrv) captures = NULL;

  rp_stand_in_say (test->game, "volume 0");
  render_well ("a.mp4", SMALL, "--no-song", "--no-hit-sounds");
  assert_game_is_restored (test);
  captures = rp_stand_in_take (test->game, "recording sound");
  g_assert_cmpuint (g_strv_length (captures), ==, 0);
  g_assert_cmpfloat (rp_test_read_tone ("a.mp4").length, >, 15);
}

typedef struct
{
  const char *name;
  const char *commands;
  const char *message;
} Mishap;

static const Mishap mishaps[] = {
  { "dead-sound", "at 5 kill-sound 3", "sound cannot be captured" },
  { "muted", "volume 0", "made no sound" },
  { "paused", "at 5 pause true", "was paused" },
  { "resized", "at 5 window 640x360", "changed its size" },
  { "restarted", "at 5 restart", "left or restarted" },
  { "left", "at 5 menu", "left or restarted" },
  { "too-large", "max-texture 256", "pictures cannot be captured" },
};

static void
test_mishap (gconstpointer data)
{
  const Mishap *mishap = data;
  g_autoptr (RpTestGame) test = set_up ();
  g_autofree char *before = shell ("cat '%s'/User/data.sav", test->folder);

  rp_stand_in_say (test->game, "%s", mishap->commands);
  assert_fails (start_render ("a.mp4", "--source", "game"), 1, mishap->message);
  assert_game_is_restored (test);
  assert_prints (before, "cat '%s'/User/data.sav", test->folder);
}

static void
test_level_leaves_in_the_tail (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (json_object) result = NULL;
  g_autoptr (GArray) pictures = NULL;

  rp_stand_in_say (test->game, "at 18 menu");
  result = render ("a.mp4", SMALL, "--floors", "10..16", "--tail", "30", BARE);
  pictures = rp_test_read_pictures ("a.mp4");
  rp_assert_contains (rp_test_get_string (result, "/notes/0"), "tail is cut short");
  g_assert_true (rp_test_pictures_are_consecutive (pictures, 1000 / 60.0));
}

static void
test_app_is_ended (gconstpointer is_killed)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (GSubprocess) process = NULL;

  rp_stand_in_say (test->game, "at 5 say midway");
  process = start_render ("a.mp4", SMALL, "--tail", "600");
  rp_stand_in_expect (test->game, "midway");
  (is_killed != NULL ? g_subprocess_force_exit : rp_test_interrupt) (process);
  g_assert_false (g_subprocess_wait_check (process, NULL, NULL));

  assert_game_is_restored (test);
  g_assert_false (g_file_test (rp_test_home ("a.mp4"), G_FILE_TEST_EXISTS));
}

static void
enqueue (const char *name, const char *source)
{
  cli_succeeds ("render", "--queue", "--cpu", rp_test_home ("run.sprp"), "-o", rp_test_home (name),
                "--size", "96x96", "--source", source, BARE);
}

static void
test_queue_outlives_both_sides (void)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (json_object) jobs = NULL;
  g_autoptr (GArray) pictures = NULL;
  const char *message;

  enqueue ("a.mp4", "camera");
  enqueue ("b.mp4", "preview");
  enqueue ("c.mp4", "camera");
  enqueue ("d.mp4", "game");

  rp_stand_in_say (test->game, "at 5 freeze");
  process = cli_start ("queue", "run");
  rp_stand_in_expect (test->game, "frozen");
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_clear_object (&process);

  /* The first job is started again, and now the game dies. */
  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, "at 5 freeze");
  process = cli_start ("queue", "run", "--json");
  rp_stand_in_expect (test->game, "frozen");
  rp_test_game_launch (test, FALSE);
  jobs = rp_test_parse_output (rp_test_finish (process, 1));

  /* Wine can keep the socket of a killed program open, and the app then gives up by itself. */
  message = rp_test_get_string (jobs, "/0/message");
  if (!rp_process_is_on_windows || strstr (message, "no frame for two minutes") == NULL)
    rp_assert_contains (message, "The game closed during the");
  g_assert_cmpstr (rp_test_get_string (jobs, "/3/state"), ==, "done");
  assert_prints ("b.mp4 c.mp4 d.mp4", "ls -A | grep mp4");
  pictures = assert_whole ("c.mp4", 60, 1);
  g_assert_cmpuint (pictures->len, >, 900);
}

static void
use_broken_hook (RpTestGame *test, const char *name)
{
  g_clear_pointer (&test->game, rp_stand_in_free);
  rp_stand_in_copy_part (name, test->folder, "Reprise/libreprise-hook.so");
  rp_test_game_launch (test, FALSE);
}

static void
test_over_reading_is_noticed (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = set_up ();

  use_broken_hook (test, "libover-reading-hook.so");
  assert_fails (start_render ("a.mp4", SMALL), 1, "The game closed during the");
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 70);
}

/* Within the run the app itself refuses it. In the tail only the check of the other tests does. */
static void
test_skipping_is_noticed (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = set_up ();
  g_autoptr (GArray) pictures = NULL;

  use_broken_hook (test, "libskipping-hook.so");
  assert_fails (start_render ("a.mp4", SMALL), 1, "exactly one frame");

  use_broken_hook (test, "libskipping-hook.so");
  render_well ("a.mp4", SMALL, BARE, "--floors", "10..11", "--tail", "5");
  pictures = rp_test_read_pictures ("a.mp4");
  g_assert_false (rp_test_pictures_are_consecutive (pictures, 1000 / 60.0));
}

static void
test_refusals (void)
{
  g_autoptr (RpTestGame) test = set_up_with ("no-guard", NULL);

  assert_fails (start_render ("a.mp4", SMALL), 1, "SaveCustom");
  assert_fails (start_render ("a.mp4", SMALL, "--floors", "3..99"), 1, "only the floors");
  assert_fails (start_render ("a.mp4", SMALL, "--no-song"), 2, "both or neither");
  assert_fails (start_render ("a.mov", SMALL, "--overlay"), 2, "its source is the preview");
  assert_fails (start_render ("a.mp4", SMALL, "--remove", "sparkles"), 2,
                "“sparkles” is no switch");
  assert_fails (start_render ("a.mp4", "--remove", "filters"), 2, "need the source game or camera");
  assert_fails (start_render ("a.mp4", SMALL, "--queue", "--launch"), 2, "queue run");

  rp_stand_in_quit (test->game);
  g_assert_true (rp_game_folder_uninstall (test->folder, NULL));
  assert_fails (start_render ("a.mp4", SMALL), 1, "not installed");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/game-render/slow-motion-within-a-limit", test_slow_motion_within_a_limit);
  g_test_add_data_func ("/game-render/container/mp4", "a.mp4", test_container);
  g_test_add_data_func ("/game-render/container/mkv", "a.mkv", test_container);
  g_test_add_data_func ("/game-render/container/webm", "a.webm", test_container);
  g_test_add_data_func ("/game-render/container/mov", "a.mov", test_container);
  g_test_add_data_func ("/game-render/game-view/opengl", "calibration -0.2;pause-sound",
                        test_game_view);
  g_test_add_data_func ("/game-render/game-view/direct3d", "direct3d;calibration 0.15;surround",
                        test_game_view);
  g_test_add_func ("/game-render/ten-minutes", test_ten_minutes);
  g_test_add_func ("/game-render/range-and-overlay", test_range_and_overlay);
  g_test_add_func ("/game-render/official-level", test_official_level);
  g_test_add_func ("/game-render/deterministic-clock", test_deterministic_clock);
  g_test_add_func ("/game-render/sound-is-restarted", test_sound_is_restarted);
  g_test_add_func ("/game-render/without-sound", test_without_sound);
  g_test_add_func ("/game-render/level-leaves-in-the-tail", test_level_leaves_in_the_tail);
  g_test_add_data_func ("/game-render/app-is-killed", GINT_TO_POINTER (TRUE), test_app_is_ended);
  g_test_add_data_func ("/game-render/app-is-interrupted", NULL, test_app_is_ended);
  g_test_add_func ("/game-render/queue-outlives-both-sides", test_queue_outlives_both_sides);
  rp_test_add_for_linux ("/game-render/over-reading-is-noticed", NULL, test_over_reading_is_noticed,
                         RP_NO_FAULTY_HOOKS);
  rp_test_add_for_linux ("/game-render/skipping-is-noticed", NULL, test_skipping_is_noticed,
                         RP_NO_FAULTY_HOOKS);
  g_test_add_func ("/game-render/refusals", test_refusals);

  for (guint i = 0; i < G_N_ELEMENTS (mishaps); i++)
    {
      g_autofree char *path = g_strconcat ("/game-render/mishap/", mishaps[i].name, NULL);

      g_test_add_data_func (path, &mishaps[i], test_mishap);
    }

  return g_test_run ();
}
