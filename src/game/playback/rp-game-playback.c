#include "game/playback/rp-game-playback.h"

#include <glib/gi18n.h>

#include "game/link/rp-game-folder.h"
#include "game/playback/rp-level-copy.h"
#include "game/playback/rp-playback-result.h"
#include "shared/rp-catalog.h"
#include "util/rp-file.h"

/* Data on the link: the generation of the connection in which the saves were last backed up. */
#define BACKED_UP_KEY "rp-backed-up-generation"

struct _RpGamePlayback
{
  GObject parent_instance;

  RpGameLink *link;
  RpOpenedRun *opened; /* one of these two is NULL */
  RpPractice *practice;
  RpPlayOptions options;
  GCancellable *cancellable;

  RpPlaybackState state;
  RpOpenRequest request;
  guint generation; /* of the connection that it plays on */
  gboolean is_loaded;
  RpEra era; /* of the game */
  RpScore expected_totals;
  RpPlaybackResult result;
  GError *error;

  /* For verifying. */
  GString *rows;
  RpChart *planned_chart;
  GError *problem;
  RpVerification *verification;
};

enum
{
  PROP_STATE = 1,
  PROP_LOADED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint progress_signal;

G_DEFINE_ENUM_TYPE (RpPlaybackState, rp_playback_state,
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_PREPARING, "preparing"),
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_LOADING, "loading"),
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_PLAYING, "playing"),
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_COMPARING, "comparing"),
                    G_DEFINE_ENUM_VALUE (RP_PLAYBACK_ENDED, "ended"))

G_DEFINE_FINAL_TYPE (RpGamePlayback, rp_game_playback, G_TYPE_OBJECT)

static void
set_state (RpGamePlayback *self, RpPlaybackState state)
{
  g_autofree char *name = g_enum_to_string (RP_TYPE_PLAYBACK_STATE, state);

  g_log_structured (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, "REPRISE_PLAYBACK_STATE", name, "MESSAGE",
                    "The playback enters %s", name);
  self->state = state;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

static void
set_loaded (RpGamePlayback *self, gboolean is_loaded)
{
  self->is_loaded = is_loaded;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_LOADED]);
}

/* Takes the error, which is NULL for a playback that reached its end. */
static void
end (RpGamePlayback *self, GError *error)
{
  if (self->state == RP_PLAYBACK_ENDED)
    {
      g_clear_error (&error);
      return;
    }

  if (error != NULL && self->state >= RP_PLAYBACK_LOADING)
    rp_game_link_send (self->link, RP_MESSAGE_STOP, NULL, 0);

  self->error = error;
  g_cancellable_cancel (self->cancellable);
  set_state (self, RP_PLAYBACK_ENDED);
}

static GError *
explain_result (RpGamePlayback *self)
{
  const RpPlaybackResult *result = &self->result;
  GError *error = NULL;

  if (self->practice != NULL || result->cause != RP_END_CAUSE_FINISHED
      || result->totals.floor != rp_run_get_end_floor (self->opened->analysis->run))
    return rp_playback_result_explain (result, rp_game_link_get_status (self->link)->missing);

  rp_plan_check_totals (&self->expected_totals, &result->totals, self->era, &error);
  return error;
}

static void
run_step (RpGamePlayback *self, GTaskThreadFunc step, GBytes *input, GAsyncReadyCallback next)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, next, NULL);

  if (input != NULL)
    g_task_set_task_data (task, g_bytes_ref (input), (GDestroyNotify) g_bytes_unref);
  g_task_run_in_thread (task, step);
}

/* A verification goes on with a chart that has changed, to show where the change matters. */
static gboolean
check_chart (RpGamePlayback *self, RpChart *chart, RpChartOrigin origin, GError **error)
{
  if (self->practice != NULL)
    return rp_practice_check (self->practice, chart, error);
  if (!self->options.verify || self->opened->analysis->chart == NULL)
    return rp_plan_check_chart (self->opened, chart, origin, error);

  if (self->problem == NULL)
    rp_plan_check_chart (self->opened, chart, origin, &self->problem);
  return TRUE;
}

static void
plan_in_thread (GTask *task, gpointer object, gpointer payload, GCancellable *cancellable)
{
  RpGamePlayback *self = object;
  GError *error = NULL;
  g_autoptr (RpGameLevel) level = rp_game_level_parse (payload, &error);

  if (level == NULL || !check_chart (self, level->chart, RP_CHART_FROM_GAME, &error)
      || !rp_game_level_keep_floors (level, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  if (self->practice != NULL)
    {
      g_task_return_pointer (task, NULL, NULL);
      return;
    }

  self->era = rp_game_level_get_era (level);
  self->planned_chart =
    rp_chart_ref (self->problem != NULL ? self->opened->analysis->chart : level->chart);
  g_task_return_pointer (task,
                         rp_plan_make (self->opened, self->options, self->planned_chart, self->era,
                                       &self->expected_totals),
                         (GDestroyNotify) g_bytes_unref);
}

static void
on_planned (GObject *object, GAsyncResult *result, gpointer data)
{
  RpGamePlayback *self = RP_GAME_PLAYBACK (object);
  GError *error = NULL;
  g_autoptr (GBytes) plan = g_task_propagate_pointer (G_TASK (result), &error);

  if (error != NULL)
    end (self, error);
  else if (self->practice != NULL)
    set_state (self, RP_PLAYBACK_PLAYING);
  else
    rp_game_link_send (self->link, RP_MESSAGE_PLAN, g_bytes_get_data (plan, NULL),
                       g_bytes_get_size (plan));
}

static void
compare_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  RpGamePlayback *self = object;
  RpAnalysis *known = self->opened->analysis;
  GError *error = NULL;
  g_autoptr (RpAnalysis) analysis = known->chart != NULL
                                      ? rp_analysis_ref (known)
                                      : rp_analysis_new (known->run, self->planned_chart, &error);
  RpVerification *verification =
    analysis != NULL ? rp_verification_new (
      analysis, self->rows, self->problem != NULL ? self->problem->message : NULL, &error)
                     : NULL;

  if (verification != NULL)
    g_task_return_pointer (task, verification, (GDestroyNotify) rp_verification_free);
  else
    g_task_return_error (task, error);
}

static void
on_compared (GObject *object, GAsyncResult *result, gpointer data)
{
  RpGamePlayback *self = RP_GAME_PLAYBACK (object);
  GError *error = NULL;

  self->verification = g_task_propagate_pointer (G_TASK (result), &error);
  end (self,
       self->verification != NULL && self->problem != NULL ? g_error_copy (self->problem) : error);
}

static void
on_ended (RpGamePlayback *self)
{
  GError *error = explain_result (self);

  if (self->rows->len == 0 || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      end (self, error);
      return;
    }

  if (self->problem == NULL)
    self->problem = g_steal_pointer (&error);
  g_clear_error (&error);
  run_step (self, compare_in_thread, NULL, on_compared);
  set_state (self, RP_PLAYBACK_COMPARING);
}

static void
on_message (RpGamePlayback *self, guint type, GBytes *payload)
{
  gconstpointer data = g_bytes_get_data (payload, NULL);

  /* Until the hook says that it opens our level, its messages are about the previous playback. */
  if (type == RP_MESSAGE_OPENING)
    set_loaded (self, *(const guint64 *) data == self->request.serial);
  if (!self->is_loaded)
    return;

  if (type == RP_MESSAGE_UNLOADED)
    set_loaded (self, FALSE);
  else if (self->state >= RP_PLAYBACK_COMPARING)
    return;
  else if (type == RP_MESSAGE_TRACE && self->options.verify)
    g_string_append_len (self->rows, data, (gssize) g_bytes_get_size (payload));
  else if (type == RP_MESSAGE_LEVEL && self->planned_chart == NULL)
    run_step (self, plan_in_thread, payload, on_planned);
  else if (type == RP_MESSAGE_PROGRESS)
    {
      if (self->state != RP_PLAYBACK_PLAYING)
        set_state (self, RP_PLAYBACK_PLAYING);
      g_signal_emit (self, progress_signal, 0, ((const RpProgress *) data)->song_time);
    }
  else if (type == RP_MESSAGE_ENDED)
    {
      self->result = *(const RpPlaybackResult *) data;
      on_ended (self);
    }
}

static void
back_up_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  gboolean has_copied;

  if (rp_game_folder_back_up_saves (rp_game_link_get_folder (RP_GAME_PLAYBACK (object)->link),
                                    &has_copied, &error))
    g_task_return_boolean (task, has_copied);
  else
    g_task_return_error (task, error);
}

static void
open_level (RpGamePlayback *self)
{
  rp_game_link_send (self->link, RP_MESSAGE_OPEN, &self->request, sizeof self->request);
}

static void
on_backed_up (GObject *object, GAsyncResult *result, gpointer data)
{
  RpGamePlayback *self = RP_GAME_PLAYBACK (object);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_object_set_data (G_OBJECT (self->link), BACKED_UP_KEY, GUINT_TO_POINTER (self->generation));

  if (error == NULL)
    open_level (self);
  else
    end (self, error);
}

static void
on_link_changed (RpGamePlayback *self)
{
  const RpHookStatus *status = rp_game_link_get_status (self->link);

  if (status == NULL && self->state >= RP_PLAYBACK_LOADING)
    {
      set_loaded (self, FALSE);
      if (self->practice != NULL && self->state == RP_PLAYBACK_PLAYING)
        rp_game_playback_stop (self);
      else if (self->state < RP_PLAYBACK_COMPARING)
        end (self, g_error_new_literal (RP_GAME_ERROR, RP_GAME_ERROR_LOST,
                                        _ ("The game closed during the playback")));
    }
  else if (status != NULL && status->is_hopeless && self->state == RP_PLAYBACK_WAITING)
    end (self, g_error_new_literal (RP_GAME_ERROR, RP_GAME_ERROR_REFUSED,
                                    _ ("The hook could not attach to this build of the game")));
  else if (status != NULL && (status->features & RP_FEATURE_LINK)
           && self->state == RP_PLAYBACK_WAITING)
    {
      self->generation = rp_game_link_get_generation (self->link);
      if (GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (self->link), BACKED_UP_KEY))
          == self->generation)
        open_level (self);
      else
        run_step (self, back_up_in_thread, NULL, on_backed_up);
      set_state (self, RP_PLAYBACK_LOADING);
    }
}

/* The file is read again: the run's chart may be floors that were saved from an older version. */
static gboolean
copy_level (RpGamePlayback *self, GError **error)
{
  static GMutex copy_lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&copy_lock);
  const char *path = self->practice != NULL ? self->practice->chart_path : self->opened->chart_path;
  g_autoptr (GBytes) text = rp_chart_read_text (path, error);
  g_autoptr (RpChart) chart = text != NULL ? rp_chart_parse (text, error) : NULL;

  if (chart == NULL || !check_chart (self, chart, RP_CHART_FROM_FILE, error))
    return rp_file_prefix_error (error, path);

  g_strlcpy (self->request.level, RP_LEVEL_COPY_CHART, sizeof self->request.level);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && rp_level_copy_to_game (rp_game_link_get_folder (self->link), path, text,
                                   self->cancellable, error);
}

static void
prepare_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  RpGamePlayback *self = object;
  GError *error = NULL;

  if ((self->practice != NULL
         ? rp_plan_request_practice (self->practice, self->options.strip, &self->request, &error)
         : rp_plan_request (self->opened, self->options, &self->request, &error))
      && (self->request.kind == RP_LEVEL_KIND_OFFICIAL || copy_level (self, &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_prepared (GObject *object, GAsyncResult *result, gpointer data)
{
  RpGamePlayback *self = RP_GAME_PLAYBACK (object);
  GError *error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      end (self, error);
      return;
    }

  self->request.serial = g_get_monotonic_time ();
  g_signal_connect_object (self->link, "message", G_CALLBACK (on_message), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->link, "changed", G_CALLBACK (on_link_changed), self,
                           G_CONNECT_SWAPPED);

  set_state (self, RP_PLAYBACK_WAITING);
  on_link_changed (self);
}

static void
rp_game_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_STATE)
    g_value_set_enum (value, RP_GAME_PLAYBACK (object)->state);
  else
    g_value_set_boolean (value, RP_GAME_PLAYBACK (object)->is_loaded);
}

static void
rp_game_playback_finalize (GObject *object)
{
  RpGamePlayback *self = RP_GAME_PLAYBACK (object);

  g_object_unref (self->link);
  g_object_unref (self->cancellable);
  g_clear_pointer (&self->opened, rp_opened_run_unref);
  g_clear_pointer (&self->practice, rp_practice_unref);
  g_clear_error (&self->error);
  g_string_free (self->rows, TRUE);
  g_clear_pointer (&self->planned_chart, rp_chart_unref);
  g_clear_error (&self->problem);
  g_clear_pointer (&self->verification, rp_verification_free);

  G_OBJECT_CLASS (rp_game_playback_parent_class)->finalize (object);
}

static void
rp_game_playback_class_init (RpGamePlaybackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_game_playback_finalize;
  G_OBJECT_CLASS (klass)->get_property = rp_game_playback_get_property;

  properties[PROP_STATE] = g_param_spec_enum ("state", NULL, NULL, RP_TYPE_PLAYBACK_STATE,
                                              RP_PLAYBACK_PREPARING, G_PARAM_READABLE);
  properties[PROP_LOADED] = g_param_spec_boolean ("loaded", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  progress_signal = g_signal_new ("progress", RP_TYPE_GAME_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
rp_game_playback_init (RpGamePlayback *self)
{
  self->cancellable = g_cancellable_new ();
  self->rows = g_string_new (NULL);
}

RpGamePlayback *
rp_game_playback_start (RpGameLink *link, RpOpenedRun *opened, RpPlayOptions options)
{
  RpGamePlayback *self = g_object_new (RP_TYPE_GAME_PLAYBACK, NULL);

  self->link = g_object_ref (link);
  self->opened = rp_opened_run_ref (opened);
  self->options = options;
  run_step (self, prepare_in_thread, NULL, on_prepared);

  return self;
}

RpGamePlayback *
rp_game_playback_start_practice (RpGameLink *link, RpPractice *practice, RpStripRequest strip)
{
  RpGamePlayback *self = g_object_new (RP_TYPE_GAME_PLAYBACK, NULL);

  self->link = g_object_ref (link);
  self->practice = rp_practice_ref (practice);
  self->options.strip = strip;
  run_step (self, prepare_in_thread, NULL, on_prepared);

  return self;
}

void
rp_game_playback_stop (RpGamePlayback *self)
{
  if (self->state == RP_PLAYBACK_ENDED && self->is_loaded)
    rp_game_link_send (self->link, RP_MESSAGE_STOP, NULL, 0);

  end (self, rp_playback_result_explain (&(RpPlaybackResult){ .cause = RP_END_CAUSE_STOPPED }, ""));
}

const RpOpenedRun *
rp_game_playback_get_run (RpGamePlayback *self)
{
  return self->opened;
}

RpPractice *
rp_game_playback_get_practice (RpGamePlayback *self)
{
  return self->practice;
}

RpPlaybackState
rp_game_playback_get_state (RpGamePlayback *self)
{
  return self->state;
}

gboolean
rp_game_playback_is_loaded (RpGamePlayback *self)
{
  return self->is_loaded;
}

const RpPlaybackResult *
rp_game_playback_get_result (RpGamePlayback *self, GError **error)
{
  g_return_val_if_fail (self->state == RP_PLAYBACK_ENDED, NULL);

  if (self->error == NULL)
    return &self->result;

  g_propagate_error (error, g_error_copy (self->error));
  return NULL;
}

const RpVerification *
rp_game_playback_get_verification (RpGamePlayback *self)
{
  return self->verification;
}
