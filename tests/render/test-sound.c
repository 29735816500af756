#include "rp-test-media.h"

#include <glib/gstdio.h>

#include "media/rp-video-format.h"
#include "model/chart/rp-chart-files.h"
#include "model/replay/rp-audio.h"
#include "render/sound/rp-mixer.h"
#include "render/sound/rp-speaker.h"
#include "util/rp-digest.h"
#include "util/rp-file.h"

static RpSoundtrack *
load (RpSounds sounds)
{
  g_autoptr (RpScene) scene = rp_test_load_scene (0);

  return rp_soundtrack_new (scene, rp_test_home ("run.psprp"), rp_test_home ("chart/level.adofai"),
                            sounds, INFINITY, NULL);
}

/* The real times at which sounds begin after silence, in ms with spaces between. */
static void
assert_onsets (RpSounds sounds, double start, double speed, const char *expected,
               double tolerance_ms)
{
  g_autoptr (RpSoundtrack) soundtrack = load (sounds);
  g_autoptr (RpMixer) mixer = rp_mixer_new (soundtrack, sounds, start, speed);
  char *next = (char *) expected;
  gint64 last_heard = -RP_MIX_RATE;
  float samples[2 * 777];

  g_assert_no_error (soundtrack->failure);
  for (gint64 frame = 0; frame < (gint64) 8 * RP_MIX_RATE; frame++)
    {
      if (frame % 777 == 0)
        rp_mixer_read (mixer, samples, 777);
      if (fabsf (samples[2 * (frame % 777)]) < 0.1)
        continue;

      if (frame - last_heard > RP_MIX_RATE / 10)
        rp_assert_near (1000.0 * (double) frame / RP_MIX_RATE, g_ascii_strtod (next, &next),
                        tolerance_ms);
      last_heard = frame;
    }

  g_assert_cmpstr (next, ==, "");
}

static void
test_song_kind (gconstpointer extension)
{
  g_autofree char *settings =
    g_strdup_printf ("'songFilename': 'Sub\\\\MÜSIC.%s', 'pitch': 125", (const char *) extension);

  rp_test_write_level ("x3", settings, "");
  rp_test_write_clicks (1, 2);
  ffmpeg ("-i chart/song.wav a.%s; mkdir chart/sub; mv a.* chart/sub/mu\u0308sic.%s",
          (const char *) extension, (const char *) extension);

  assert_onsets (RP_SOUND_SONG, 0, 1, "1600 2000 2400", 1);
  assert_onsets (RP_SOUND_SONG, 2.25, 0.1, "2000 6000", 10);
  assert_onsets (RP_SOUND_SONG, 2.25, 2, "100 300", 1);
}

/* The time of the first loud sample from 7.3 s on. */
static double
find_last_click (const RpPcm *pcm)
{
  for (gint64 frame = pcm->rate * 73 / 10; frame < pcm->n_frames; frame++)
    {
      gint16 samples[2];

      rp_pcm_read (pcm, frame, 1, samples);
      if (abs (samples[0]) > 6000)
        return (double) frame / pcm->rate;
    }

  return NAN;
}

/* `ending` is ffmpeg's options for the song, and its file's name. */
static void
test_damaged_song (gconstpointer ending)
{
  const char *name = strrchr (ending, ' ') + 1;
  g_autoptr (RpPcm) whole = NULL;

  ffmpeg (
    "-f lavfi -i \"aevalsrc='0.8*cos(5000*(t-7.5))*between(t,7.5,7.52)+random(0)*0.01*mod(t,1)':d=9\" %s",
    (const char *) ending);
  whole = rp_pcm_decode (rp_test_home (name), 9, NULL, NULL);
  g_assert_cmpfloat (whole->first_damage, ==, 0);
  rp_assert_near (find_last_click (whole), 7.5, 0.001);

  for (guint size = 100; size < 3000; size *= 3)
    {
      g_autoptr (RpPcm) damaged = NULL;

      shell_succeeds (
        "cp %s b; dd if=/dev/zero of=b bs=1 count=%u conv=notrunc seek=$(ffprobe -v error -show_entries packet=pos -read_intervals %%2.5 -of default=nw=1:nk=1 b | grep -v N/A | tail -1)",
        name, size);
      damaged = rp_pcm_decode (rp_test_home ("b"), 9, NULL, NULL);
      rp_assert_near (find_last_click (damaged), 7.5, 0.001);
      rp_assert_near (damaged->first_damage, 2.5, 0.6);
    }
}

static void
test_damaged_song_is_named (void)
{
  const char *fixture = rp_test_shared ("faults/damaged-song/a.mp3");
  g_autoptr (RpSoundtrack) soundtrack = NULL;

  if (fixture == NULL)
    return;

  rp_test_write_level ("x3", "'songFilename': 'a.mp3'", "");
  shell_succeeds ("cp '%s' chart", fixture);
  soundtrack = load (RP_SOUND_SONG);
  rp_assert_near (find_last_click (soundtrack->song.pcm), 7.5, 0.001);
  rp_assert_contains (soundtrack->notes[0], "damaged at 0:02.");
}

static void
test_finding_the_song (void)
{
  const char *chart = rp_test_home ("chart/level.adofai");
  g_autofree char *converted = NULL;
  g_autofree char *exact = NULL;

  shell_succeeds (
    "mkdir -p chart/folder.ogg; touch diary.ogg; cd chart; touch A.OGG b.mp3 B.mp3; mkfifo pipe.wav");
  converted = rp_chart_find_song (chart, "a.mp3", NULL);
  exact = rp_chart_find_song (chart, "B.mp3", NULL);

  g_assert_true (rp_file_is_same (converted, rp_test_home ("chart/A.OGG")));
  g_assert_cmpstr (exact, ==, rp_test_home ("chart/B.mp3"));
  g_assert_null (rp_chart_find_song (chart, "folder.ogg", NULL));
  /* Wine shows a named pipe as a file. */
  if (!rp_process_is_on_windows)
    g_assert_null (rp_chart_find_song (chart, "pipe.wav", NULL));
  g_assert_null (rp_chart_find_song (chart, "../diary.ogg", NULL));
  g_assert_null (rp_chart_find_song (chart, "missing/a.ogg", NULL));
}

static void
test_song_problems (void)
{
  static const char *const makers[] = {
    ": >song.wav", "head -c 99999 /dev/zero | tr '\\0' x >song.wav",
    "printf '#EXTM3U\\n#EXT-X-TARGETDURATION:9\\n#EXTINF:9,\\nother.wav\\n' >song.wav"
  };
  g_autoptr (RpSoundtrack) missing = NULL;
  g_autoptr (RpSoundtrack) brief = NULL;

  rp_test_write_level ("x40", "'songFilename': 'song.wav'", "");
  missing = load (RP_SOUND_SONG);
  rp_assert_contains (missing->notes[0], "“song.wav” is not in");

  rp_test_write_clicks (1, 2);
  brief = load (RP_SOUND_SONG);
  rp_assert_contains (brief->notes[0], "ends after 0:03");

  shell_succeeds ("mv chart/song.wav chart/other.wav");
  for (guint i = 0; i < G_N_ELEMENTS (makers); i++)
    {
      g_autoptr (RpSoundtrack) broken = NULL;

      shell_succeeds ("cd chart; %s", makers[i]);
      broken = load (RP_SOUND_SONG);
      g_assert_error (broken->failure, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED);
    }
}

static void
test_hit_sounds (void)
{
  /* Floors 2 and 3 are a midspin pair, and floor 5 is silent. */
  rp_test_write_level (
    "0, 0, 999, 180, 180, 180, 180", "'hitsound': 'Hat'",
    "{'floor': 5, 'eventType': 'SetHitsound', 'hitsound': 'None'} {'floor': 6, 'eventType': 'SetHitsound', 'hitsound': 'Unheard Of'} {'floor': 7, 'eventType': 'SetHitsound', 'hitsoundVolume': 0}");
  assert_onsets (RP_SOUND_HITS, 0, 1, "2000 2500 3000 4000", 1);
}

static float
find_peak_of_microphone (double volume)
{
  g_autoptr (RpScene) scene = rp_test_load_scene (0);
  g_autoptr (RpSoundtrack) soundtrack =
    rp_soundtrack_new_mixed (scene, rp_test_home ("run.psprp"), NULL, RP_SOUND_MICROPHONE,
                             &(RpMix){ .microphone_volume = volume }, INFINITY, NULL);
  g_autoptr (RpMixer) mixer = rp_mixer_new (soundtrack, RP_SOUND_MICROPHONE, 0, 1);
  const gsize n_frames = (gsize) 2 * RP_MIX_RATE;
  g_autofree float *samples = g_new (float, 2 * n_frames);
  float peak = 0;

  rp_mixer_read (mixer, samples, n_frames);
  for (gsize i = 0; i < 2 * n_frames; i++)
    peak = fmaxf (peak, samples[i]);
  return peak;
}

static void
test_keyboard_audio (void)
{
  static gint16 click[16000] = { [8000] = 30000, 30000, 30000 };
  g_autoptr (GBytes) samples = g_bytes_new_static (click, sizeof click);
  g_autoptr (GBytes) wav = rp_audio_to_wav (samples, 16000);
  g_autofree char *hash = rp_digest_hex ((gconstpointer) click, sizeof click);
  g_autoptr (RpSoundtrack) changed = NULL;
  g_autoptr (RpRun) run = NULL;

  rp_test_write_level ("x3", "'pitch': 200", "");
  run = rp_test_load_run (rp_test_home ("run.psprp"));
  run->meta.audio_start = 1;
  rp_run_set_string (&run->meta.audio_file_name, "keys.wav");
  rp_run_set_string (&run->meta.audio_hash, hash);
  rp_test_save_run (run, rp_test_home ("run.psprp"));
  rp_test_write (rp_test_home ("keys.wav"), wav);
  assert_onsets (RP_SOUND_MICROPHONE, 0, 1, "1000", 1);
  rp_assert_near (find_peak_of_microphone (0.25) / find_peak_of_microphone (0.5), 0.5, 0.001);

  rp_test_write_text (rp_test_home ("keys.wav"), "another");
  changed = load (RP_SOUND_MICROPHONE);
  rp_assert_contains (changed->notes[0], "has changed");

  rp_run_add_section (run, RP_SECTION_AUDIO);
  rp_run_add_section (run, RP_SECTION_AUDIO_PREFS);
  run->audio =
    (RpAudio){ RP_AUDIO_CODEC_PCM16, 16000, 1, G_N_ELEMENTS (click), g_bytes_ref (samples) };
  run->audio_prefs = (RpAudioPrefs){ .flags = 2, .offset_ms = 100 };
  rp_test_save_run (run, rp_test_home ("run.psprp"));
  assert_onsets (RP_SOUND_MICROPHONE, 0, 0.5, "1800", 1);

  run->audio_prefs.flags = 4;
  rp_test_save_run (run, rp_test_home ("run.psprp"));
  assert_onsets (RP_SOUND_MICROPHONE, 0, 1, "", 0);
}

static RpSpeaker *
start_speaker (double pace, RpPlayRange passage)
{
  g_autoptr (RpSoundtrack) soundtrack = NULL;
  RpSpeaker *speaker;

  rp_test_set_speakers (pace);
  rp_test_write_level ("x3", "", "");
  soundtrack = load (RP_SOUND_HITS);
  speaker = rp_speaker_new (soundtrack);
  rp_speaker_play (speaker, &passage);
  return speaker;
}

/* By the system's clock this would take half a second, and on a device that plays slowly it takes
 * two. A slow machine can only make it longer. */
static void
test_the_device_keeps_time (void)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (RpSpeaker) speaker =
    start_speaker (0.25, (RpPlayRange){ RP_SOUND_HITS, 1.9, 1, .loop_end = INFINITY });

  rp_test_wait_for (rp_speaker_get_time (speaker) > 2.4);
  g_assert_cmpint (g_get_monotonic_time () - start, >, 3 * G_TIME_SPAN_SECOND / 2);
  g_assert_null (rp_speaker_get_problem (speaker));
}

static void
test_loop_without_a_device (void)
{
  g_autoptr (RpSpeaker) speaker =
    start_speaker (0, (RpPlayRange){ RP_SOUND_HITS, 2.6, 2, 2, .loop_end = 3 });

  rp_test_wait_for (rp_speaker_get_time (speaker) < 2.5);
  rp_test_wait_for (rp_speaker_get_time (speaker) > 2.6);
  rp_assert_near (rp_speaker_get_time (speaker), 2.5, 0.5);
  rp_assert_contains (rp_speaker_get_problem (speaker), "No sound device");
}

/* Only its second lap has a sound in it. */
static void
test_loop_is_heard (void)
{
  g_autoptr (RpSpeaker) speaker =
    start_speaker (1, (RpPlayRange){ RP_SOUND_HITS, 2.3, 1, 1.9, .loop_end = 2.4 });

  rp_test_wait_for (rp_test_get_loudest () > 0.2);
  rp_assert_near (rp_speaker_get_time (speaker), 2.15, 0.25);
}

/* The loop's one hit comes at most a sixth of the way into the fade. Unfaded, it passes 0.2. */
static void
test_fades_are_heard (void)
{
  g_autoptr (RpSpeaker) speaker =
    start_speaker (1, (RpPlayRange){ RP_SOUND_HITS, 1.95, 1, 1.9, 2.4, { .in = 3 } });

  rp_test_wait_for (rp_test_get_loudest () > 0.005 && rp_speaker_get_time (speaker) > 2.1);
  g_assert_cmpfloat (rp_test_get_loudest (), <, 0.1);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/sound/song/ogg", "ogg", test_song_kind);
  g_test_add_data_func ("/sound/song/mp3", "mp3", test_song_kind);
  g_test_add_data_func ("/sound/damaged/mp3", "-b:a 64k a.mp3", test_damaged_song);
  g_test_add_data_func ("/sound/damaged/mp3-uncounted",
                        "-write_xing 0 -af atrim=start_sample=1105,asetpts=N a.mp3",
                        test_damaged_song);
  g_test_add_data_func ("/sound/damaged/mp3-variable", "-q:a 2 a.mp3", test_damaged_song);
  g_test_add_data_func ("/sound/damaged/flac", "-frame_size 1152 a.flac", test_damaged_song);
  g_test_add_data_func ("/sound/damaged/ogg", "-page_duration 200000 a.ogg", test_damaged_song);
  g_test_add_func ("/sound/damaged/is-named", test_damaged_song_is_named);
  g_test_add_data_func ("/sound/song/wav", "wav", test_song_kind);
  g_test_add_data_func ("/sound/song/flac", "flac", test_song_kind);
  g_test_add_func ("/sound/finding-the-song", test_finding_the_song);
  g_test_add_func ("/sound/song-problems", test_song_problems);
  g_test_add_func ("/sound/hit-sounds", test_hit_sounds);
  g_test_add_func ("/sound/keyboard-audio", test_keyboard_audio);
  g_test_add_func ("/sound/the-device-keeps-time", test_the_device_keeps_time);
  g_test_add_func ("/sound/fades-are-heard", test_fades_are_heard);
  g_test_add_func ("/sound/loop-without-a-device", test_loop_without_a_device);
  g_test_add_func ("/sound/loop-is-heard", test_loop_is_heard);

  return g_test_run ();
}
