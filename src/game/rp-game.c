#include "game/rp-game.h"

#include <glib/gi18n.h>

#include "game/link/rp-doctor.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

enum
{
  PROP_LINK_STATE = 1,
  PROP_RUNNING,
  PROP_INCOMPLETE,
  PROP_LANGUAGE,
  PROP_FAULT,
  PROP_COLLECTING,
  PROP_AWAITED,
  PROP_PLAYBACK_STATE,
  PROP_PLAYBACK_ACTIVE,
  N_PROPS
};

struct _RpGame
{
  GObject parent_instance;

  RpGameOptions *options;
  RpGameLink *link;
  GError *link_error; /* why the link could not be taken, although the hook is installed */
  RpGameRecorder *recorder;
  GFileMonitor *fault_monitor;
  char *fault;
  RpGamePlayback *playback;
  RpGamePlayback *render;
  GValue notified[N_PROPS];
};

enum
{
  PROGRESS,
  SAVED,
  PROBLEM,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RpGame, rp_game, G_TYPE_OBJECT)

static void
rp_game_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  RpGame *self = RP_GAME (object);
  const RpHookStatus *status = rp_game_get_status (self);
  RpPlaybackState state =
    self->playback != NULL ? rp_game_playback_get_state (self->playback) : RP_PLAYBACK_ENDED;

  switch (id)
    {
    case PROP_LINK_STATE:
      g_value_take_string (value, rp_game_dup_link_state (self));
      break;
    case PROP_RUNNING:
      g_value_set_boolean (value, status != NULL);
      break;
    case PROP_INCOMPLETE:
      /* A game that is still starting has no features yet. */
      g_value_set_boolean (value, status != NULL && status->features != RP_ALL_FEATURES
                                    && (status->features != 0 || status->is_hopeless));
      break;
    case PROP_LANGUAGE:
      g_value_set_string (value, status != NULL ? status->language : NULL);
      break;
    case PROP_FAULT:
      g_value_set_string (value, self->fault);
      break;
    case PROP_COLLECTING:
      g_value_set_boolean (value, rp_game_is_collecting (self));
      break;
    case PROP_AWAITED:
      g_value_set_boolean (value, rp_game_is_awaited (self));
      break;
    case PROP_PLAYBACK_STATE:
      g_value_set_enum (value, state);
      break;
    case PROP_PLAYBACK_ACTIVE:
      g_value_set_boolean (
        value, state != RP_PLAYBACK_ENDED
                 || (self->playback != NULL && rp_game_playback_is_loaded (self->playback)));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

/* Every property is derived from the link, the recorder and the playbacks. When one of those has
 * changed, this notifies the properties whose values are new. */
static void
update (RpGame *self)
{
  g_object_freeze_notify (G_OBJECT (self));
  for (guint id = 1; id < N_PROPS; id++)
    {
      g_auto (GValue) previous = self->notified[id];

      self->notified[id] = (GValue) G_VALUE_INIT;
      g_object_get_property (G_OBJECT (self), properties[id]->name, &self->notified[id]);
      if (G_IS_VALUE (&previous)
          && g_param_values_cmp (properties[id], &previous, &self->notified[id]) != 0)
        g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
    }
  g_object_thaw_notify (G_OBJECT (self));
}

static void
emit_progress (RpGame *self, double song_time)
{
  g_signal_emit (self, signals[PROGRESS], 0, song_time);
}

static void
emit_saved (RpGame *self, const char *path)
{
  g_signal_emit (self, signals[SAVED], 0, path);
}

static void
emit_problem (RpGame *self, const char *message)
{
  g_signal_emit (self, signals[PROBLEM], 0, message);
}

static void
drop_playback (RpGame *self, RpGamePlayback **playback)
{
  if (*playback == NULL)
    return;

  g_signal_handlers_disconnect_by_data (*playback, self);
  rp_game_playback_stop (*playback);
  g_clear_object (playback);
}

static void
drop_link (RpGame *self)
{
  drop_playback (self, &self->playback);
  drop_playback (self, &self->render);
  g_clear_error (&self->link_error);
  if (self->link == NULL)
    return;

  if (self->fault_monitor != NULL)
    g_signal_handlers_disconnect_by_data (self->fault_monitor, self);
  g_clear_object (&self->fault_monitor);
  g_clear_pointer (&self->fault, g_free);
  g_object_run_dispose (G_OBJECT (self->recorder));
  g_object_run_dispose (G_OBJECT (self->link));
  g_clear_object (&self->recorder);
  g_clear_object (&self->link);
}

static void
rp_game_finalize (GObject *object)
{
  RpGame *self = RP_GAME (object);

  drop_link (self);
  rp_game_options_unref (self->options);
  for (guint id = 1; id < N_PROPS; id++)
    g_value_unset (&self->notified[id]);

  G_OBJECT_CLASS (rp_game_parent_class)->finalize (object);
}

static void
rp_game_class_init (RpGameClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->finalize = rp_game_finalize;
  G_OBJECT_CLASS (klass)->get_property = rp_game_get_property;

  properties[PROP_LINK_STATE] = g_param_spec_string ("link-state", NULL, NULL, NULL, flags);
  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, flags);
  properties[PROP_INCOMPLETE] = g_param_spec_boolean ("incomplete", NULL, NULL, FALSE, flags);
  properties[PROP_LANGUAGE] = g_param_spec_string ("language", NULL, NULL, NULL, flags);
  properties[PROP_FAULT] = g_param_spec_string ("fault", NULL, NULL, NULL, flags);
  properties[PROP_COLLECTING] = g_param_spec_boolean ("collecting", NULL, NULL, FALSE, flags);
  properties[PROP_AWAITED] = g_param_spec_boolean ("awaited", NULL, NULL, FALSE, flags);
  properties[PROP_PLAYBACK_STATE] = g_param_spec_enum (
    "playback-state", NULL, NULL, RP_TYPE_PLAYBACK_STATE, RP_PLAYBACK_ENDED, flags);
  properties[PROP_PLAYBACK_ACTIVE] =
    g_param_spec_boolean ("playback-active", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  signals[PROGRESS] = g_signal_new ("progress", RP_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  signals[SAVED] = g_signal_new ("saved", RP_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[PROBLEM] = g_signal_new ("problem", RP_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rp_game_init (RpGame *self)
{
  update (self);
}

RpGame *
rp_game_new (RpGameOptions *options)
{
  RpGame *self = g_object_new (RP_TYPE_GAME, NULL);

  self->options = rp_game_options_ref (options);
  return self;
}

void
rp_game_set_options (RpGame *self, RpGameOptions *options)
{
  rp_game_options_ref (options);
  rp_game_options_unref (self->options);
  self->options = options;
  if (self->recorder != NULL)
    rp_game_recorder_set_options (self->recorder, options);
}

const RpGameOptions *
rp_game_get_options (RpGame *self)
{
  return self->options;
}

static gboolean
check (const GError *failure, GError **error)
{
  return failure == NULL || rp_propagate (error, g_error_copy (failure));
}

gboolean
rp_game_get_removed (RpGame *self, RpStripOptions *removed, GError **error)
{
  *removed = self->options->removed;
  return check (self->options->error, error) && check (self->options->removed_error, error);
}

char *
rp_game_find_folder (RpGame *self, GError **error)
{
  return check (self->options->error, error) ? rp_game_folder_find (self->options->folder, error)
                                             : NULL;
}

char *
rp_game_find_hook (RpGame *self, GError **error)
{
  g_autofree char *folder = rp_game_find_folder (self, error);

  if (folder == NULL || rp_game_folder_has_hook (folder))
    return g_steal_pointer (&folder);

  g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED,
                       _ ("The hook is not installed in the game yet"));
  return NULL;
}

/* A hook that stays off never connects, so nothing may wait for it. */
static void
read_fault (RpGame *self)
{
  RpGamePlayback *playback = self->render != NULL ? self->render : self->playback;
  g_autofree char *work = rp_game_folder_dup_fault (rp_game_link_get_folder (self->link));

  if ((work != NULL) == (self->fault != NULL))
    return;

  g_free (self->fault);
  self->fault = work != NULL ? rp_game_explain_fault (work) : NULL;
  update (self);
  if (self->fault != NULL && playback != NULL)
    rp_game_playback_stop (playback);
}

static void
watch_for_fault (RpGame *self, const char *folder)
{
  g_autofree char *path = rp_game_folder_dup_hook_path (folder, RP_OFF_FILE);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  self->fault_monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->fault_monitor != NULL)
    g_signal_connect_swapped (self->fault_monitor, "changed", G_CALLBACK (read_fault), self);
  read_fault (self);
}

const char *
rp_game_get_fault (RpGame *self)
{
  return self->fault;
}

gboolean
rp_game_connect (RpGame *self, GError **error)
{
  g_autofree char *folder = NULL;

  if (self->link != NULL)
    return TRUE;

  g_clear_error (&self->link_error);
  folder = rp_game_find_hook (self, error);
  if (folder != NULL && rp_game_folder_install (folder, &self->link_error))
    self->link = rp_game_link_new (folder, &self->link_error);
  if (self->link == NULL)
    {
      check (self->link_error, error);
      update (self);
      return FALSE;
    }

  self->recorder = rp_game_recorder_new (self->link);
  g_signal_connect_swapped (self->link, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->recorder, "notify", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->recorder, "saved", G_CALLBACK (emit_saved), self);
  g_signal_connect_swapped (self->recorder, "problem", G_CALLBACK (emit_problem), self);
  rp_game_recorder_set_options (self->recorder, self->options);
  watch_for_fault (self, folder);
  update (self);
  return TRUE;
}

void
rp_game_disconnect (RpGame *self)
{
  drop_link (self);
  update (self);
}

RpGameLink *
rp_game_get_link (RpGame *self)
{
  return self->link;
}

const RpHookStatus *
rp_game_get_status (RpGame *self)
{
  return self->link != NULL ? rp_game_link_get_status (self->link) : NULL;
}

gboolean
rp_game_is_collecting (RpGame *self)
{
  return self->recorder != NULL && rp_game_recorder_is_collecting (self->recorder);
}

char *
rp_game_dup_link_state (RpGame *self)
{
  const RpHookStatus *status = rp_game_get_status (self);
  g_autofree char *missing =
    status != NULL ? g_strstrip (rp_text_printable (status->missing)) : NULL;
  GString *text;

  if (self->link_error != NULL)
    return g_utf8_make_valid (self->link_error->message, -1);
  if (status == NULL && self->fault != NULL)
    return g_strdup (self->fault);
  if (status == NULL)
    return g_strdup (self->link != NULL ? _ ("Waiting for the game") : _ ("Not connected"));
  if (status->is_hopeless)
    return g_strdup (
      _ ("The hook could not attach to this build of the game, which runs without it"));
  if (!(status->features & RP_FEATURE_LINK))
    return g_strdup (_ ("The game is starting"));

  text = g_string_new (NULL);
  if (status->build > 0)
    g_string_printf (text, _ ("Connected to game build r%d"), status->build);
  else
    g_string_assign (text, _ ("Connected to an unknown build of the game"));

  for (guint i = 0; i < RP_N_FEATURES; i++)
    if (!(status->features & (1u << i)))
      {
        g_string_append_c (text, '\n');
        g_string_append_printf (text, _ ("Unavailable: %s"), rp_feature_get_label (1 << i));
      }

  if (*missing != '\0')
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Not found in the game: %s"), missing);
    }

  return g_string_free (text, FALSE);
}

gboolean
rp_game_install (RpGame *self, GError **error)
{
  g_autofree char *folder = rp_game_find_folder (self, error);
  gboolean success = folder != NULL && rp_game_folder_install (folder, error)
                     && rp_game_folder_clear_fault (folder, error);

  if (self->link != NULL)
    read_fault (self);
  return success;
}

/* Connects, and stops the previous playback. */
static gboolean
make_way (RpGame *self, GError **error)
{
  if (self->render != NULL)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                    _ ("The game is rendering a video. Wait for it, or cancel it under Videos."));

  if (!rp_game_connect (self, error))
    return FALSE;

  read_fault (self);
  if (self->fault != NULL)
    return rp_game_refuse (error, "%s", self->fault);

  drop_playback (self, &self->playback);
  return TRUE;
}

static void
follow_playback (RpGame *self, RpGamePlayback *playback)
{
  g_signal_connect_swapped (playback, "notify", G_CALLBACK (update), self);
  update (self);
}

static gboolean
start_playback (RpGame *self, RpGamePlayback **playback, RpOpenedRun *opened, RpPlayOptions options,
                GError **error)
{
  if (!make_way (self, error))
    return FALSE;

  options.inject_keys = self->options->inject_keys;
  options.strip.may_save = self->options->save_stripped;
  *playback = rp_game_playback_start (self->link, opened, options);
  follow_playback (self, *playback);
  return TRUE;
}

gboolean
rp_game_play (RpGame *self, RpOpenedRun *opened, RpPlayOptions options, GError **error)
{
  RpStripOptions removed;

  if (!rp_game_get_removed (self, &removed, error))
    return FALSE;

  options.strip = (RpStripRequest){ .switches = removed.switches, .zoom = removed.zoom };
  if (!start_playback (self, &self->playback, opened, options, error))
    return FALSE;

  g_signal_connect_swapped (self->playback, "progress", G_CALLBACK (emit_progress), self);
  return TRUE;
}

gboolean
rp_game_practise (RpGame *self, RpPractice *practice, GError **error)
{
  RpStripOptions removed;

  if (!rp_game_get_removed (self, &removed, error) || !make_way (self, error))
    return FALSE;

  self->playback = rp_game_playback_start_practice (
    self->link, practice, (RpStripRequest){ .switches = removed.switches, .zoom = removed.zoom });
  follow_playback (self, self->playback);
  return TRUE;
}

RpGamePlayback *
rp_game_begin_render (RpGame *self, RpOpenedRun *opened, RpPlayOptions options, GError **error)
{
  return start_playback (self, &self->render, opened, options, error) ? self->render : NULL;
}

void
rp_game_end_render (RpGame *self)
{
  drop_playback (self, &self->render);
  update (self);
}

gboolean
rp_game_is_awaited (RpGame *self)
{
  RpGamePlayback *playback = self->render != NULL ? self->render : self->playback;

  return playback != NULL && rp_game_playback_get_state (playback) == RP_PLAYBACK_WAITING
         && rp_game_link_get_status (self->link) == NULL;
}

RpGamePlayback *
rp_game_get_playback (RpGame *self)
{
  return self->playback;
}
