#include "rp-test-media.h"

#include "app/game/rp-game-session.h"
#include "app/video/rp-clip.h"
#include "app/video/rp-conversion.h"
#include "app/video/rp-queue.h"
#include "app/video/rp-video-choices.h"
#include "app/work/rp-work.h"

#define SAVED_QUEUE "\"$XDG_DATA_HOME/reprise/queue.json\""

static RpJob *
get_job (RpQueue *queue, guint index)
{
  g_autoptr (RpJob) job = g_list_model_get_item (rp_queue_get_jobs (queue), index);

  return job;
}

/* An order for a video of a level with these `angles`. Free its run. */
static RpRenderOrder
make_order (const char *angles)
{
  RpRenderOrder order = { .options = rp_default_render_options,
                          .output = rp_test_home ("out"),
                          .is_folder = TRUE };

  rp_test_write_level (angles, "", "");
  order.run = rp_opened_run_load (rp_test_home ("run.psprp"), NULL, NULL);
  g_assert_true (rp_render_options_set (&order.options, "size", "64x36", NULL));
  return order;
}

/* The released Reprise wrote the file. */
static void
test_released_queue (void)
{
  const char *released = rp_test_data ("released-library/queue.json");
  static const RpJobState states[] = { RP_JOB_FAILED,  RP_JOB_DONE,    RP_JOB_SKIPPED,
                                       RP_JOB_WAITING, RP_JOB_WAITING, RP_JOB_CANCELLED };
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "reprise", "queue.json", NULL);
  g_autoptr (json_object) before = rp_test_load_json (released);
  g_autoptr (json_object) after = NULL;
  RpQueue *queue;

  shell_succeeds ("mkdir -p \"$XDG_DATA_HOME/reprise\"; cp '%s' " SAVED_QUEUE, released);
  queue = rp_queue_open (NULL);
  g_assert_null (rp_queue_get_notice (queue));
  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    g_assert_cmpint (rp_job_get_state (get_job (queue, i)), ==, states[i]);

  shell_succeeds ("rm " SAVED_QUEUE);
  g_assert_true (rp_queue_save (queue, NULL));
  after = rp_test_load_json (path);
  g_assert_true (json_object_equal (before, after));
  g_assert_finalize_object (queue);
}

static void
test_taken_later (void)
{
  RpQueue *first = rp_queue_open (NULL);
  RpQueue *second = rp_queue_new ();
  g_autoptr (GError) error = NULL;

  g_assert_false (rp_queue_take (second, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_cmpstr (rp_queue_get_failure (second), ==, error->message);

  g_assert_finalize_object (first);
  g_assert_true (rp_queue_take (second, NULL));
  g_assert_null (rp_queue_get_failure (second));
  g_assert_finalize_object (second);
}

static void
test_add_renders (void)
{
  RpRenderOrder order = make_order ("x4");
  RpQueue *queue = rp_queue_new ();
  g_autoptr (GError) error = NULL;

  g_assert_true (rp_queue_add_renders (queue, &order, NULL));
  g_assert_true (rp_queue_add_renders (queue, &order, NULL));
  g_assert_cmpstr (rp_job_get_output (get_job (queue, 0)), ==,
                   rp_test_home ("out/Song 100.00.mp4"));
  g_assert_cmpstr (rp_job_get_output (get_job (queue, 1)), !=,
                   rp_job_get_output (get_job (queue, 0)));

  order.ghost_path = order.run->path;
  order.options.source = RP_SOURCE_CAMERA;
  g_assert_false (rp_queue_add_renders (queue, &order, &error));
  rp_assert_contains (error->message, "ghost");
  g_assert_cmpuint (rp_queue_count_unfinished (queue), ==, 2);

  rp_opened_run_unref (order.run);
  g_assert_finalize_object (queue);
}

static void
copy_fraction (RpJob *job, GParamSpec *spec, double *fraction)
{
  g_object_get (job, "fraction", fraction, NULL);
}

static void
test_pause_and_cancel (void)
{
  RpRenderOrder order = make_order ("x20000");
  RpGameSession *session = rp_game_session_new (NULL, NULL);
  RpQueue *queue = rp_queue_new ();
  double fraction = 0;
  RpJob *job;

  g_assert_true (rp_queue_add_renders (queue, &order, NULL));
  job = get_job (queue, 0);
  g_signal_connect (job, "notify::fraction", G_CALLBACK (copy_fraction), &fraction);
  rp_queue_start (queue, rp_game_session_get_game (session));
  rp_test_wait_for (fraction > 0 || rp_job_is_over (job));

  rp_queue_pause (queue);
  g_assert_true (rp_queue_get_running (queue) == job);
  rp_test_wait_for (rp_queue_get_running (queue) == NULL);
  g_assert_cmpint (rp_job_get_state (job), ==, RP_JOB_WAITING);
  assert_prints ("", "ls -A out");

  /* Quitting right after a cancellation must not bring the job back. */
  rp_queue_start (queue, rp_game_session_get_game (session));
  rp_job_cancel (job);
  rp_queue_pause (queue);
  rp_test_wait_for (rp_queue_get_running (queue) == NULL);
  g_assert_cmpint (rp_job_get_state (job), ==, RP_JOB_CANCELLED);

  rp_opened_run_unref (order.run);
  g_assert_finalize_object (queue);
  g_assert_finalize_object (session);
}

static GPtrArray *
convert (const RpConversion *conversion)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_conversion_run_async (conversion, NULL, rp_work_store_result, &result);
  return rp_conversion_run_finish (rp_work_wait (&result));
}

static void
test_conversion (void)
{
  g_autoptr (RpWorkProgress) progress = rp_work_progress_new ();
  RpConversion conversion = { .kind = rp_video_format_get_batch_kind (RP_VIDEO_MKV),
                              .paths = (char *[]){ (char *) rp_test_home ("in"), NULL },
                              .folder = (char *) rp_test_home ("out") };
  g_autoptr (GPtrArray) planned = NULL;
  g_autoptr (GPtrArray) done = NULL;

  shell_succeeds (
    "mkdir in; echo no >in/a.flv; ffmpeg -v error -f lavfi -i testsrc2=d=0.1 in/b.flv");
  planned = convert (&conversion);
  g_assert_cmpint (((RpBatchItem *) planned->pdata[1])->status, ==, RP_BATCH_WAITING);
  shell_succeeds ("test ! -e out");

  conversion.progress = progress;
  done = convert (&conversion);
  g_assert_cmpint (((RpBatchItem *) done->pdata[0])->status, ==, RP_BATCH_FAILED);
  assert_prints ("b.mkv", "ls -A out");
  rp_assert_near (rp_work_progress_get_fraction (progress), 1, 1e-9);
}

static void
test_choices (void)
{
  GSettings *settings = rp_settings_dup ();
  RpRenderOptions options = rp_video_choices_get_render (settings);

  g_assert_true (rp_render_options_set (&options, "fps", "59.94", NULL));
  g_assert_true (rp_render_options_set (&options, "floors", "2..4", NULL));
  options.sounds = RP_SOUND_HITS | RP_SOUND_MICROPHONE;
  rp_video_choices_set_render (settings, &options);
  g_settings_set_boolean (settings, "show-camera", FALSE);
  g_settings_set_string (settings, "render-size", "huge");

  options = rp_video_choices_get_render (settings);
  g_assert_cmpint (options.video.fps_n, ==, 60000);
  g_assert_cmpint (options.video.width, ==, 1920);
  g_assert_cmpint (options.first_floor, ==, -1);
  g_assert_cmpint (options.sounds, ==, RP_SOUND_HITS);
  g_assert_cmpint (options.hidden, ==, RP_SCENE_CAMERA);
  g_assert_finalize_object (settings);
}

/* The run dies on floor 4, where a beat takes six seconds. */
static void
test_clip_of_a_death (void)
{
  g_autoptr (RpGameSession) session = rp_game_session_new (NULL, NULL);
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autoptr (RpQueue) queue = rp_queue_new ();
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpSeries) series = NULL;
  g_autoptr (json_object) passage = NULL, death = NULL;

  rp_test_write_level (
    "x8", "", "{'floor': 4, 'eventType': 'SetSpeed', 'speedType': 'Bpm', 'beatsPerMinute': 10}");
  chart = rp_chart_load (rp_test_home ("chart/level.adofai"), NULL);
  rp_test_simulate (
    chart,
    (RpSimulatedPlayer){ .level_path = rp_test_home ("chart/level.adofai"), .stop_floor = 4 },
    rp_test_home ("failed.psprp"));
  run = rp_opened_run_load (rp_test_home ("failed.psprp"), NULL, NULL);
  series = rp_series_new (run->analysis);
  rp_video_choices_set_song (settings, run->analysis, &(RpMix){ .song_offset = 0.25 });
  rp_queue_start (queue, rp_game_session_get_game (session));
  rp_queue_pause (queue);

  passage = rp_job_to_json (rp_clip_add (queue, settings, run, series, 2, 4, NULL));
  death = rp_job_to_json (rp_clip_add (queue, settings, run, series, 2, G_MAXINT, NULL));
  g_assert_cmpstr (rp_json_get_text (passage, "tail"), ==, "2");
  g_assert_cmpstr (rp_json_get_text (death, "floors"), ==, "2..4");
  g_assert_cmpfloat (g_ascii_strtod (rp_json_get_text (death, "tail"), NULL), >, 6 + 2);
  g_assert_cmpstr (rp_json_get_text (death, "song-offset"), ==, "0.25");
  g_assert_cmpstr (rp_json_get_text (death, "output"), !=, rp_json_get_text (passage, "output"));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/queue/released", test_released_queue);
  g_test_add_func ("/queue/taken-later", test_taken_later);
  g_test_add_func ("/queue/add-renders", test_add_renders);
  g_test_add_func ("/queue/pause-and-cancel", test_pause_and_cancel);
  g_test_add_func ("/queue/conversion", test_conversion);
  g_test_add_func ("/queue/choices", test_choices);
  g_test_add_func ("/queue/clip-of-a-death", test_clip_of_a_death);

  return g_test_run ();
}
