#include "game/self-test/rp-self-test-private.h"

#include "game/link/rp-doctor.h"
#include "util/rp-file.h"

#define LOOK_INTERVAL_MS 20
#define PATIENCE (5 * G_TIME_SPAN_MINUTE)
#define RECORDING_PATIENCE (20 * G_TIME_SPAN_SECOND)
/* The game writes a save half a second after it is asked to. */
#define SAVE_DELAY G_TIME_SPAN_SECOND
#define MIDWAY_FLOOR 7
#define OTHER_SPEED 1.5

typedef enum
{
  STARTING,
  PLAYING,
  UNLOADING,
  AWAITING_RECORDING,
  AWAITING_SAVE,
  DONE,
} Phase;

typedef struct
{
  RpGame *game;
  char *folder;
  char *scratch;
  json_object *doctor;
  RpStepResult results[RP_N_STEPS];
  char *saves; /* their digest before the first playback */

  RpStep step; /* whose playback is under way */
  Phase phase;
  gint64 phase_start;
  RpOpenedRun *run;
  RpGamePlayback *playback;

  RpReceiver *receiver; /* set while its thread runs */
  GCancellable *give_up;
  GError *capture_error;
} SelfTest;

static void
self_test_free (gpointer data)
{
  SelfTest *self = data;

  for (RpStep step = 0; step < RP_N_STEPS; step++)
    g_clear_error (&self->results[step].error);

  g_object_unref (self->game);
  g_free (self->folder);
  g_free (self->scratch);
  json_object_put (self->doctor);
  g_free (self->saves);
  g_clear_pointer (&self->run, rp_opened_run_unref);
  g_clear_object (&self->playback);
  g_clear_object (&self->give_up);
  g_clear_error (&self->capture_error);
  g_free (self);
}

static void
enter (SelfTest *self, Phase phase)
{
  self->phase = phase;
  self->phase_start = g_get_monotonic_time ();
}

static gboolean
has_waited (SelfTest *self, GTimeSpan span)
{
  return g_get_monotonic_time () - self->phase_start > span;
}

/* Marks the step as tried, and returns the place for its failure. Only the first is kept. */
static GError **
try_step (SelfTest *self, RpStep step)
{
  self->results[step].was_tried = TRUE;
  return self->results[step].error == NULL ? &self->results[step].error : NULL;
}

/* The first playback also stands for the steps that lead to it. */
static RpStep
get_present_step (SelfTest *self)
{
  for (RpStep step = RP_STEP_LINK; step < RP_STEP_PLAY; step++)
    if (!self->results[step].was_tried)
      return step;

  return self->step;
}

static void
note_status (SelfTest *self)
{
  const RpHookStatus *status = rp_game_get_status (self->game);

  if (status == NULL || self->results[RP_STEP_ATTACH].was_tried)
    return;

  try_step (self, RP_STEP_LINK);
  if (status->features & RP_FEATURE_LINK)
    {
      try_step (self, RP_STEP_ATTACH);
      self->saves = rp_self_test_digest_saves (self->folder);
    }
}

static void
note_progress (SelfTest *self)
{
  try_step (self, RP_STEP_LOAD);
}

static void
capture_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  SelfTest *self = data;

  g_task_return_boolean (
    task, rp_self_test_check_frames (self->receiver, self->give_up, &self->capture_error));
}

static void
on_captured (GObject *object, GAsyncResult *result, gpointer data)
{
  SelfTest *self = data;

  g_clear_pointer (&self->receiver, rp_receiver_free);
}

static gboolean
is_capture (RpStep step)
{
  return step == RP_STEP_FRAMES || step == RP_STEP_CAMERA;
}

static gboolean
start_capture (SelfTest *self, RpCaptureRequest *request, GError **error)
{
  g_autoptr (GTask) task = NULL;

  g_clear_object (&self->give_up);
  g_clear_error (&self->capture_error);
  self->give_up = g_cancellable_new ();
  self->receiver = rp_receiver_new (self->give_up, error);
  if (self->receiver == NULL)
    return FALSE;

  *request = (RpCaptureRequest){
    .source = self->step == RP_STEP_FRAMES ? RP_CAPTURE_SCREEN : RP_CAPTURE_CAMERA,
    .width = 320,
    .height = 180,
    .fps_n = RP_SELF_TEST_FPS,
    .fps_d = 1,
    .has_sound = self->step == RP_STEP_FRAMES,
    .receiver = *rp_receiver_get_address (self->receiver),
  };

  task = g_task_new (NULL, NULL, on_captured, self);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, capture_in_thread);
  return TRUE;
}

/* As a render, it has the game to itself and keeps the level's effects. */
static gboolean
start_playback (SelfTest *self, GError **error)
{
  RpPlayOptions options = { .from_floor = self->step == RP_STEP_MIDWAY ? MIDWAY_FLOOR : 0,
                            .record = self->step == RP_STEP_RECORD };

  g_clear_object (&self->playback);
  g_clear_pointer (&self->run, rp_opened_run_unref);
  self->run =
    rp_self_test_make_run (self->scratch, self->step == RP_STEP_SPEED ? OTHER_SPEED : 0, error);
  if (self->run == NULL
      || (is_capture (self->step) && !start_capture (self, &options.capture, error))
      || !g_set_object (&self->playback,
                        rp_game_begin_render (self->game, self->run, options, error)))
    return FALSE;

  g_signal_connect_swapped (self->playback, "progress", G_CALLBACK (note_progress), self);
  note_status (self);
  return TRUE;
}

static void
stop_playback (SelfTest *self)
{
  g_cancellable_cancel (self->give_up);
  if (self->playback != NULL && g_signal_handlers_disconnect_by_data (self->playback, self) > 0)
    rp_game_end_render (self->game);
}

static gboolean
is_playback_over (SelfTest *self)
{
  return rp_game_playback_get_state (self->playback) == RP_PLAYBACK_ENDED;
}

static gboolean
check_playback (SelfTest *self, GError **error)
{
  const RpPlaybackResult *ending;

  /* A capture that has had enough hangs up, which the playback takes for a failure. */
  if (is_capture (self->step)
      && !g_error_matches (self->capture_error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return self->capture_error == NULL
           || rp_game_refuse (error, "%s", self->capture_error->message);

  ending = rp_game_playback_get_result (self->playback, error);
  return ending != NULL
         && (ending->n_overridden == 0 || self->step == RP_STEP_RECORD
             || rp_game_refuse (error, "The game would have judged %u of %u hits otherwise",
                                ending->n_overridden, ending->n_hits));
}

static void
follow_playback (SelfTest *self)
{
  if (self->receiver != NULL)
    {
      if (is_playback_over (self) && rp_game_playback_get_result (self->playback, NULL) == NULL
          && !rp_game_playback_is_loaded (self->playback))
        g_cancellable_cancel (self->give_up);
    }
  else if (is_capture (self->step) || is_playback_over (self))
    {
      check_playback (self, try_step (self, get_present_step (self)));
      stop_playback (self);
      enter (self, UNLOADING);
    }
}

static void
go_on (SelfTest *self)
{
  if (rp_game_get_status (self->game) == NULL || !self->results[RP_STEP_PLAY].was_tried)
    enter (self, DONE);
  else
    enter (self, ++self->step == RP_STEP_SAVE ? AWAITING_SAVE : STARTING);
}

static void
await_recording (SelfTest *self)
{
  g_autofree char *path =
    rp_game_folder_dup_hook_path (self->folder, RP_LEVEL_COPY_FOLDER "/" RP_TRIAL_RECORDING ".run");

  if (!g_file_test (path, G_FILE_TEST_EXISTS) && !has_waited (self, RECORDING_PATIENCE))
    return;

  rp_self_test_check_recording (path, self->run->analysis->run, try_step (self, RP_STEP_RECORD));
  go_on (self);
}

static void
check_saves (SelfTest *self)
{
  g_autofree char *saves = rp_self_test_digest_saves (self->folder);
  GError **error = try_step (self, RP_STEP_SAVE);

  if (g_strcmp0 (saves, self->saves) != 0)
    rp_game_refuse (error, "The save has changed");
  else if (saves == NULL)
    rp_game_refuse (error, "No save was found");
}

static void
break_off (SelfTest *self, const char *reason)
{
  rp_game_refuse (try_step (self, get_present_step (self)), "%s", reason);
  stop_playback (self);
  enter (self, DONE);
}

static gboolean
advance (gpointer task)
{
  SelfTest *self = g_task_get_task_data (task);
  g_autoptr (GError) failure = NULL;
  GError *error = NULL;
  json_object *outcome;

  if (self->phase != DONE && g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    break_off (self, "It was still waiting when the self-test was stopped");
  else if (self->phase != DONE && has_waited (self, PATIENCE))
    break_off (self, "It was still waiting after five minutes");

  switch (self->phase)
    {
    case STARTING:
      if (start_playback (self, &failure))
        enter (self, PLAYING);
      else
        {
          g_propagate_error (try_step (self, get_present_step (self)), g_steal_pointer (&failure));
          stop_playback (self);
          enter (self, DONE);
        }
      break;
    case PLAYING:
      follow_playback (self);
      break;
    case UNLOADING:
      if (rp_game_get_status (self->game) != NULL && rp_game_playback_is_loaded (self->playback))
        break;
      if (self->step == RP_STEP_RECORD && self->results[RP_STEP_RECORD].error == NULL)
        enter (self, AWAITING_RECORDING);
      else
        go_on (self);
      break;
    case AWAITING_RECORDING:
      await_recording (self);
      break;
    case AWAITING_SAVE:
      if (has_waited (self, SAVE_DELAY))
        {
          check_saves (self);
          enter (self, DONE);
        }
      break;
    case DONE:
    default:
      break;
    }

  if (self->phase != DONE || self->receiver != NULL)
    return G_SOURCE_CONTINUE;

  g_signal_handlers_disconnect_by_data (self->game, self);
  rp_file_remove_tree (self->scratch, NULL);
  outcome = rp_self_test_report (self->results, self->doctor, self->folder, &error);
  if (outcome != NULL)
    g_task_return_pointer (task, outcome, rp_json_free);
  else
    g_task_return_error (task, error);

  return G_SOURCE_REMOVE;
}

static void
examine_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  SelfTest *self = data;
  GError **error = try_step (self, RP_STEP_FILES);

  self->doctor = rp_doctor_examine (self->folder, error);
  g_task_return_boolean (task,
                         self->doctor != NULL && rp_self_test_check_files (self->doctor, error));
}

static void
on_examined (GObject *object, GAsyncResult *result, gpointer task)
{
  SelfTest *self = g_task_get_task_data (task);

  g_signal_connect_swapped (self->game, "notify::link-state", G_CALLBACK (note_status), self);
  enter (self, STARTING);
  g_timeout_add_full (G_PRIORITY_DEFAULT, LOOK_INTERVAL_MS, advance, task, g_object_unref);
}

void
rp_self_test_run (RpGame *game, GCancellable *cancellable, GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (game, cancellable, callback, user_data);
  g_autoptr (GTask) examination = NULL;
  GError *error = NULL;
  SelfTest *self;

  g_task_set_check_cancellable (task, FALSE);
  if (!rp_game_connect (game, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  self = g_new0 (SelfTest, 1);
  self->game = g_object_ref (game);
  self->folder = g_strdup (rp_game_link_get_folder (rp_game_get_link (game)));
  self->scratch = rp_folder_dup_path (RP_FOLDER_CACHE, "self-test");
  self->step = RP_STEP_PLAY;
  g_task_set_task_data (task, self, self_test_free);

  examination = g_task_new (NULL, NULL, on_examined, g_steal_pointer (&task));
  g_task_set_task_data (examination, self, NULL);
  g_task_run_in_thread (examination, examine_in_thread);
}

json_object *
rp_self_test_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
