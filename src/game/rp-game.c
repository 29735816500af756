#include "game/rp-game.h"

#include <glib/gi18n.h>

#include "app/settings/rp-language.h"
#include "app/settings/rp-presets.h"
#include "app/settings/rp-settings.h"
#include "game/link/rp-doctor.h"
#include "model/strip/rp-strip-options.h"
#include "util/rp-text.h"

struct _RpGame
{
  GObject parent_instance;

  RpGameSettings *settings;
  char *chosen_folder;
  RpGameLink *link;
  RpGameRecorder *recorder;
  GFileMonitor *fault_monitor;
  char *fault;
  RpGamePlayback *playback;
  RpGamePlayback *render;
};

enum
{
  CHANGED,
  PROGRESS,
  SAVED,
  PROBLEM,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RpGame, rp_game, G_TYPE_OBJECT)

static void
emit_changed (RpGame *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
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
link_changed_cb (RpGame *self)
{
  const RpHookStatus *status = rp_game_link_get_status (self->link);

  /* Failing only leaves Reprise in the language that it has. */
  if (status != NULL)
    {
      g_autoptr (GSettings) settings = rp_settings_dup ();

      rp_language_remember_game (settings, status->language);
      rp_settings_save (settings, NULL);
    }
  emit_changed (self);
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
rp_game_dispose (GObject *object)
{
  RpGame *self = RP_GAME (object);

  drop_link (self);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->chosen_folder, g_free);

  G_OBJECT_CLASS (rp_game_parent_class)->dispose (object);
}

static void
rp_game_class_init (RpGameClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rp_game_dispose;

  signals[CHANGED] =
    g_signal_new ("changed", RP_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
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
}

RpGame *
rp_game_new (RpGameSettings *settings, const char *folder)
{
  RpGame *self = g_object_new (RP_TYPE_GAME, NULL);

  self->settings = g_object_ref (settings);
  self->chosen_folder = g_strdup (folder);
  return self;
}

RpGameSettings *
rp_game_get_settings (RpGame *self)
{
  return self->settings;
}

char *
rp_game_find_folder (RpGame *self, GError **error)
{
  if (!rp_game_settings_check (self->settings, error))
    return NULL;

  return rp_game_folder_find (self->chosen_folder != NULL
                                ? self->chosen_folder
                                : rp_game_settings_get (self->settings)->folder,
                              error);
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
  emit_changed (self);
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

  folder = rp_game_find_folder (self, error);
  if (folder == NULL)
    return FALSE;

  if (!rp_game_folder_has_hook (folder))
    {
      g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED,
                           _ ("The hook is not installed in the game yet"));
      return FALSE;
    }

  self->link = rp_game_folder_install (folder, error) ? rp_game_link_new (folder, error) : NULL;
  if (self->link == NULL)
    return FALSE;

  self->recorder = rp_game_recorder_new (self->link, self->settings);
  g_signal_connect_swapped (self->link, "changed", G_CALLBACK (link_changed_cb), self);
  g_signal_connect_swapped (self->recorder, "saved", G_CALLBACK (emit_saved), self);
  g_signal_connect_swapped (self->recorder, "problem", G_CALLBACK (emit_problem), self);
  rp_game_recorder_start (self->recorder);
  watch_for_fault (self, folder);
  emit_changed (self);
  return TRUE;
}

void
rp_game_disconnect (RpGame *self)
{
  drop_link (self);
  emit_changed (self);
}

RpGameLink *
rp_game_get_link (RpGame *self)
{
  return self->link;
}

RpGameRecorder *
rp_game_get_recorder (RpGame *self)
{
  return self->recorder;
}

char *
rp_game_dup_link_state (RpGame *self)
{
  const RpHookStatus *status = self->link != NULL ? rp_game_link_get_status (self->link) : NULL;
  g_autofree char *missing =
    status != NULL ? g_strstrip (rp_text_printable (status->missing)) : NULL;
  GString *text;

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
  emit_changed (self);
  return success;
}

gboolean
rp_game_uninstall (RpGame *self, GError **error)
{
  g_autofree char *folder = rp_game_find_folder (self, error);
  gboolean success;

  drop_link (self);
  success = folder != NULL && rp_game_folder_uninstall (folder, error);
  emit_changed (self);
  return success;
}

static gboolean
start_playback (RpGame *self, RpGamePlayback **playback, RpOpenedRun *opened, RpPlayOptions options,
                GError **error)
{
  if (self->render != NULL)
    {
      g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_BUSY,
        _ ("The game is rendering a video. Wait for it, or cancel it under Videos."));
      return FALSE;
    }

  if (!rp_game_connect (self, error))
    return FALSE;

  read_fault (self);
  if (self->fault != NULL)
    {
      g_set_error_literal (error, RP_GAME_ERROR, RP_GAME_ERROR_REFUSED, self->fault);
      return FALSE;
    }

  options.inject_keys = rp_game_settings_get (self->settings)->inject_keys;
  options.strip.may_save = rp_game_settings_get (self->settings)->save_stripped;
  drop_playback (self, &self->playback);
  *playback = rp_game_playback_start (self->link, opened, options);
  g_signal_connect_swapped (*playback, "changed", G_CALLBACK (emit_changed), self);
  emit_changed (self);
  return TRUE;
}

gboolean
rp_game_play (RpGame *self, RpOpenedRun *opened, RpPlayOptions options, GError **error)
{
  RpStripOptions removed;

  if (!rp_presets_parse (&removed, rp_game_settings_get (self->settings)->effects, error))
    return FALSE;

  options.strip = (RpStripRequest){ .switches = removed.switches, .zoom = removed.zoom };
  if (!start_playback (self, &self->playback, opened, options, error))
    return FALSE;

  g_signal_connect_swapped (self->playback, "progress", G_CALLBACK (emit_progress), self);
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
  emit_changed (self);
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
