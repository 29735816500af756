#include "game/self-test/rp-self-test-private.h"

#include <math.h>

#include "game/recording/rp-recording.h"
#include "model/simulate/rp-composer.h"
#include "model/simulate/rp-simulator.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)
#define N_SONG_SHOTS (3 * RP_SELF_TEST_FPS)
#define MAX_SHOTS (60 * RP_SELF_TEST_FPS)
#define ANGLE_TOLERANCE 1e-4

/* Its second half is fast enough for the judge mode to matter. */
static const char chart_text[] =
  "{\"angleData\": [0, 0, 0, 90, 0, 0, 270, 0, 0, 0, 0, 0, 0, 0, 0, 0],\n"
  "\"settings\": {\"version\": 15, \"artist\": \"Reprise\", \"song\": \"Self-Test\",\n"
  "  \"author\": \"Reprise\", \"songFilename\": \"tune.wav\", \"bpm\": 150, \"volume\": 100,\n"
  "  \"offset\": 0, \"pitch\": 100, \"countdownTicks\": 4},\n"
  "\"actions\": [{\"floor\": 5, \"eventType\": \"Twirl\"},\n"
  "  {\"floor\": 9, \"eventType\": \"SetSpeed\", \"speedType\": \"Multiplier\",\n"
  "   \"beatsPerMinute\": 100, \"bpmMultiplier\": 3}],\n"
  "\"decorations\": []}\n";

static double
add_error (guint floor, guint key, GRand *random)
{
  static const double errors_ms[] = { 0, 42, -42, 12, -55, 55 };

  return errors_ms[floor % G_N_ELEMENTS (errors_ms)];
}

RpOpenedRun *
rp_self_test_make_run (const char *folder, double speed, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "self-test.adofai", NULL);
  g_autofree char *tune_path = g_build_filename (folder, "tune.wav", NULL);
  g_autoptr (GBytes) text = g_bytes_new_static (chart_text, strlen (chart_text));
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autoptr (GBytes) tune = rp_compose_tune (chart, 1);
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .speed_trial = speed, .level_path = path, .add_ms = add_error });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, error);

  return analysis != NULL && rp_file_make_directory (folder, error)
             && rp_file_publish (path, text, TRUE, error)
             && rp_file_publish (tune_path, tune, TRUE, error)
           ? rp_opened_run_new_unsaved (analysis, path, path, NULL)
           : NULL;
}

gboolean
rp_self_test_check_files (json_object *doctor, GError **error)
{
  g_autoptr (GString) broken = g_string_new (NULL);

  json_object_object_foreach (json_object_object_get (doctor, "features"), name, feature)
  {
    if (!rp_json_get_boolean (feature, "works"))
      g_string_append_printf (broken, " %s", name);
  }

  return broken->len == 0 || rp_game_refuse (error, "Members are missing for:%s", broken->str);
}

gboolean
rp_self_test_check_recording (const char *path, const RpRun *played, GError **error)
{
  g_autoptr (GBytes) spooled = rp_file_read (path, MAX_FILE_SIZE, NULL);
  g_autoptr (RpRecording) recording = NULL;
  const RpRun *run;

  if (spooled == NULL)
    return rp_game_refuse (error, "No recording was written");
  if ((recording = rp_recording_parse (spooled, 0, error)) == NULL)
    return FALSE;

  run = recording->run;
  if (run->n_hits != played->n_hits)
    return rp_game_refuse (error, "%u of %u hits were recorded", run->n_hits, played->n_hits);

  for (guint i = 0; i < run->n_hits; i++)
    if (run->hits[i].floor != played->hits[i].floor
        || !(fabs (run->hits[i].error - played->hits[i].error) < ANGLE_TOLERANCE))
      return rp_game_refuse (error, "Hit %u was recorded on floor %d, off by %d microradians", i,
                             run->hits[i].floor,
                             (int) ((run->hits[i].error - played->hits[i].error) * 1e6));

  return recording->how == RP_RECORDING_CLEARED
         || rp_game_refuse (error, "The level's end was not noticed");
}

static gboolean
has_sound (const float *samples, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (samples[i] != 0)
      return TRUE;

  return FALSE;
}

gboolean
rp_self_test_check_frames (RpReceiver *receiver, GCancellable *give_up, GError **error)
{
  const RpCaptureFormat *format = rp_receiver_accept (receiver, give_up, error);
  gsize n_pixels = format != NULL ? (gsize) format->width * format->height : 0;
  g_autofree guint32 *pixels = g_new0 (guint32, 2 * n_pixels + 1);
  gboolean has_moved = FALSE, was_heard = FALSE;
  double last_time = NAN;

  if (format == NULL)
    return FALSE;

  for (guint n_in_song = 0; n_in_song < N_SONG_SHOTS;)
    {
      const RpPicture picture = { .pixels = pixels + n_in_song % 2 * n_pixels,
                                  .width = (int) format->width,
                                  .height = (int) format->height,
                                  .stride = (int) format->width };
      const float *samples;
      RpVideoFrame shot;

      if (!rp_receiver_read_shot (receiver, &shot, &samples, error)
          || !rp_receiver_read_picture (receiver, &picture, error))
        return FALSE;
      if (shot.number > MAX_SHOTS)
        return rp_game_refuse (error, "The song did not start");
      if (fabs ((shot.song_time - last_time) * RP_SELF_TEST_FPS - 1) > 0.5)
        return rp_game_refuse (error, "The song did not move on by one frame");

      was_heard |= has_sound (samples, (gsize) shot.n_samples * format->n_channels);
      has_moved |=
        n_in_song > 0 && memcmp (pixels, pixels + n_pixels, n_pixels * sizeof *pixels) != 0;
      last_time = shot.song_time;
      n_in_song += !isnan (shot.song_time);
    }

  return (has_moved || rp_game_refuse (error, "All pictures are the same"))
         && (was_heard || format->n_channels == 0 || rp_game_refuse (error, "The sound is silent"));
}

char *
rp_self_test_digest_saves (const char *game_folder)
{
  g_autoptr (GPtrArray) saves = rp_game_folder_list_saves (game_folder);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  g_ptr_array_sort (saves, rp_text_compare_items);
  for (guint i = 0; i < saves->len; i++)
    {
      g_autoptr (GBytes) save = rp_file_read (saves->pdata[i], MAX_FILE_SIZE, NULL);

      if (save != NULL)
        g_checksum_update (checksum, g_bytes_get_data (save, NULL),
                           (gssize) g_bytes_get_size (save));
    }

  return saves->len > 0 ? g_strdup (g_checksum_get_string (checksum)) : NULL;
}
