#include "cli/media/rp-game-session.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "app/settings/rp-language.h"
#include "cli/rp-output.h"
#include "game/recording/rp-collector.h"
#include "library/scan/rp-scan.h"

gboolean
rp_ask_steam_for_game (GError **error)
{
  g_autoptr (GAppLaunchContext) context = g_app_launch_context_new ();
  g_autoptr (GError) failure = NULL;

  rp_language_withhold_from (context);
  if (g_app_info_launch_default_for_uri (RP_GAME_LAUNCH_URI, context, &failure))
    return TRUE;

  g_set_error (error, failure->domain, failure->code, _ ("Steam could not be started: %s"),
               failure->message);
  return FALSE;
}

static void
on_changed (RpGameSession *self)
{
  RpGameLink *link = rp_game_get_link (self->game);
  g_autofree char *state = rp_game_dup_link_state (self->game);
  gboolean launches = self->launch && rp_game_is_awaited (self->game);
  g_autoptr (GError) error = NULL;

  if (launches && !self->has_launched && !rp_ask_steam_for_game (&error))
    {
      rp_print_message ("%s", error->message);
      g_cancellable_cancel (self->interrupt.cancellable);
    }

  self->has_launched = launches;
  if (link == NULL || g_strcmp0 (state, self->link_state) == 0)
    return;

  self->has_seen_game |= rp_game_link_get_status (link) != NULL;
  rp_print_lines (state, rp_print_message);
  g_free (self->link_state);
  self->link_state = g_steal_pointer (&state);
}

static void
on_saved (RpGameSession *self, const char *path)
{
  json_object_array_add (self->saved, rp_json_string (path));
  if (!self->json)
    {
      rp_print_line ("%s", path);
      fflush (stdout);
    }
}

static void
on_problem (RpGameSession *self, const char *message)
{
  rp_print_message ("%s", message);
  self->n_problems++;
}

gboolean
rp_game_session_open (RpGameSession *self, const RpGameSessionOptions *options, gboolean json,
                      GError **error)
{
  g_autoptr (RpGameSettings) settings = rp_game_settings_load (error);

  self->launch = options->launch;
  self->json = json;
  self->saved = json_object_new_array ();
  self->interrupt = rp_interrupt_catch ();
  if (settings == NULL)
    return FALSE;

  if (options->remove != NULL)
    g_object_set (settings, "effects", options->remove, NULL);

  self->game = rp_game_new (settings, options->game);
  g_signal_connect_swapped (self->game, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_swapped (self->game, "problem", G_CALLBACK (on_problem), self);
  return TRUE;
}

void
rp_game_session_follow (RpGameSession *self)
{
  g_signal_connect_swapped (self->game, "changed", G_CALLBACK (on_changed), self);
  on_changed (self);
}

gboolean
rp_game_session_settle (RpGameSession *self, GError **error)
{
  RpGameRecorder *recorder = self->game != NULL ? rp_game_get_recorder (self->game) : NULL;
  g_autofree char *folder = rp_collector_dup_folder ();
  g_auto (RpScanReport) report = { 0 };
  g_autoptr (RpLibrary) library = NULL;

  while (recorder != NULL && rp_game_recorder_is_collecting (recorder))
    g_main_context_iteration (NULL, TRUE);

  if (json_object_array_length (self->saved) == 0)
    return TRUE;

  library = rp_library_open (RP_LIBRARY_PLAYER, error);
  return library != NULL
         && rp_library_scan (library, (const char *const[]){ folder, NULL }, NULL, NULL, NULL,
                             &report, error);
}

void
rp_game_session_clear (RpGameSession *self)
{
  /* A render lets go of the game from the main context. */
  while (g_main_context_iteration (NULL, FALSE))
    ;

  rp_interrupt_clear (&self->interrupt);
  g_clear_object (&self->game);
  json_object_put (self->saved);
  g_free (self->link_state);
}
