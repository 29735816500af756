#include "app/game/rp-game-session.h"

#include <glib/gi18n.h>

#include "app/settings/rp-language.h"
#include "app/settings/rp-presets.h"
#include "app/settings/rp-settings.h"
#include "game/recording/rp-collector.h"
#include "library/scan/rp-scan.h"
#include "platform/rp-file-manager.h"
#include "util/rp-error.h"

/* A game that is already running finds the link well within this time. */
#define LAUNCH_DELAY_MS 1000

struct _RpGameSession
{
  GObject parent_instance;

  GSettings *settings;
  char *folder;
  char *effects;
  RpGame *game;
  GPtrArray *saved;
  GAppLaunchContext *launch_context; /* NULL until a launch is allowed */
  guint launch_source;
};

static guint launch_failed_signal;

G_DEFINE_FINAL_TYPE (RpGameSession, rp_game_session, G_TYPE_OBJECT)

static RpGameOptions *
read_options (RpGameSession *self)
{
  GSettings *settings = self->settings;
  g_autofree char *effects = g_settings_get_string (settings, "effects");
  RpGameOptions *options = rp_game_options_new ();

  rp_settings_check (&options->error);
  options->folder =
    self->folder != NULL ? g_strdup (self->folder) : rp_settings_dup_path (settings, "game-folder");
  options->record = g_settings_get_boolean (settings, "record");
  options->keep_failed = g_settings_get_boolean (settings, "keep-failed");
  options->skip_autoplay = g_settings_get_boolean (settings, "skip-autoplay");
  options->skip_misses = g_settings_get_boolean (settings, "skip-misses");
  options->encrypt = g_settings_get_boolean (settings, "encrypt");
  options->microphone = g_settings_get_boolean (settings, "microphone");
  options->capture_traces = g_settings_get_boolean (settings, "capture-traces");
  options->copy_folder = rp_settings_dup_path (settings, "copy-folder");
  options->save_key = g_settings_get_uint (settings, "save-key");
  options->discard_key = g_settings_get_uint (settings, "discard-key");
  options->inject_keys = g_settings_get_boolean (settings, "inject-keys");
  options->follow = g_settings_get_boolean (settings, "follow");
  options->save_stripped = g_settings_get_boolean (settings, "save-stripped");
  rp_presets_parse (&options->removed, self->effects != NULL ? self->effects : effects,
                    &options->removed_error);
  return options;
}

/* A file that has become damaged reads as the defaults, so the game keeps the options it has. If
 * the user then changes one, such as the microphone, those no longer hold, and the game is let go.
 */
static void
settings_changed_cb (RpGameSession *self)
{
  g_autoptr (RpGameOptions) options = read_options (self);

  if (options->error != NULL && !g_settings_get_has_unapplied (self->settings))
    return;

  rp_game_set_options (self->game, options);
  if (options->error != NULL)
    rp_game_disconnect (self->game);
}

/* A failure only leaves Reprise in the language that it has. */
static void
language_changed_cb (RpGameSession *self)
{
  g_autofree char *language = NULL;

  g_object_get (self->game, "language", &language, NULL);
  if (language == NULL)
    return;

  rp_language_remember_game (self->settings, language);
  rp_settings_save (self->settings, NULL);
}

static void
saved_cb (RpGameSession *self, const char *path)
{
  g_ptr_array_add (self->saved, g_strdup (path));
}

gboolean
rp_game_launch (GAppLaunchContext *context, GError **error)
{
  g_autoptr (GError) failure = NULL;

  rp_language_withhold_from (context);
  if (rp_desktop_open_link (RP_GAME_LAUNCH_URI, context, &failure))
    return TRUE;

  return rp_fail (error, failure->domain, failure->code, _ ("Steam could not be started: %s"),
                  failure->message);
}

static void
launch_cb (gpointer data)
{
  RpGameSession *self = data;
  g_autoptr (GError) error = NULL;

  self->launch_source = 0;
  if (rp_game_get_status (self->game) == NULL && !rp_game_launch (self->launch_context, &error))
    g_signal_emit (self, launch_failed_signal, 0, error);
}

void
rp_game_session_launch (RpGameSession *self)
{
  g_return_if_fail (self->launch_context != NULL);

  if (self->launch_source == 0)
    self->launch_source = g_timeout_add_once (LAUNCH_DELAY_MS, launch_cb, self);
}

static void
awaited_changed_cb (RpGameSession *self)
{
  g_clear_handle_id (&self->launch_source, g_source_remove);
  if (self->launch_context != NULL && rp_game_is_awaited (self->game))
    rp_game_session_launch (self);
}

void
rp_game_session_allow_launch (RpGameSession *self, GAppLaunchContext *context)
{
  g_set_object (&self->launch_context, context);
  awaited_changed_cb (self);
}

static void
rp_game_session_finalize (GObject *object)
{
  RpGameSession *self = RP_GAME_SESSION (object);

  g_clear_handle_id (&self->launch_source, g_source_remove);
  rp_game_disconnect (self->game);
  g_object_unref (self->game);
  g_object_unref (self->settings);
  g_clear_object (&self->launch_context);
  g_ptr_array_unref (self->saved);
  g_free (self->folder);
  g_free (self->effects);

  G_OBJECT_CLASS (rp_game_session_parent_class)->finalize (object);
}

static void
rp_game_session_class_init (RpGameSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_game_session_finalize;

  launch_failed_signal = g_signal_new ("launch-failed", RP_TYPE_GAME_SESSION, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
rp_game_session_init (RpGameSession *self)
{
  self->settings = rp_settings_dup ();
  self->saved = g_ptr_array_new_with_free_func (g_free);
}

RpGameSession *
rp_game_session_new (const char *folder, const char *effects)
{
  RpGameSession *self = g_object_new (RP_TYPE_GAME_SESSION, NULL);
  g_autoptr (RpGameOptions) options = NULL;

  self->folder = g_strdup (folder);
  self->effects = g_strdup (effects);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (settings_changed_cb), self,
                           G_CONNECT_SWAPPED);
  options = read_options (self);
  self->game = rp_game_new (options);

  g_signal_connect_object (self->game, "notify::language", G_CALLBACK (language_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->game, "notify::awaited", G_CALLBACK (awaited_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->game, "saved", G_CALLBACK (saved_cb), self, G_CONNECT_SWAPPED);
  return self;
}

RpGame *
rp_game_session_get_game (RpGameSession *self)
{
  return self->game;
}

const GPtrArray *
rp_game_session_get_saved (RpGameSession *self)
{
  return self->saved;
}

gboolean
rp_game_session_settle (RpGameSession *self, GError **error)
{
  g_autofree char *folder = rp_collector_dup_folder ();
  g_auto (RpScanReport) report = { 0 };
  g_autoptr (RpLibrary) library = NULL;

  while (rp_game_is_collecting (self->game))
    g_main_context_iteration (NULL, TRUE);

  if (self->saved->len == 0)
    return TRUE;

  library = rp_library_open (RP_LIBRARY_PLAYER, error);
  return library != NULL
         && rp_library_scan (library, (const char *const[]){ folder, NULL }, NULL, NULL, NULL,
                             &report, error);
}
