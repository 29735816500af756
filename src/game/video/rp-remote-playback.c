#include "game/video/rp-remote-playback.h"

#include "util/rp-error.h"

struct _RpRemotePlayback
{
  RpGame *game;
  RpOpenedRun *opened;
  RpPlayOptions options;
  GCancellable *on_failure;
  RpGamePlayback *playback;
  GError *error; /* set once, atomically */
};

static void
take_error (RpRemotePlayback *self, GError *error)
{
  g_atomic_pointer_set (&self->error, error);
  g_cancellable_cancel (self->on_failure);
}

static void
on_changed (RpRemotePlayback *self)
{
  GError *error = NULL;

  if (self->error == NULL && rp_game_playback_get_state (self->playback) == RP_PLAYBACK_ENDED
      && rp_game_playback_get_result (self->playback, &error) == NULL)
    take_error (self, error);
}

static void
start (gpointer data)
{
  RpRemotePlayback *self = data;
  GError *error = NULL;

  if (g_set_object (&self->playback,
                    rp_game_begin_render (self->game, self->opened, self->options, &error)))
    g_signal_connect_swapped (self->playback, "notify::state", G_CALLBACK (on_changed), self);
  else
    take_error (self, error);
}

static void
stop (gpointer data)
{
  RpRemotePlayback *self = data;

  if (self->playback != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->playback, self);
      rp_game_end_render (self->game);
      g_object_unref (self->playback);
    }

  g_object_unref (self->game);
  rp_opened_run_unref (self->opened);
  g_object_unref (self->on_failure);
  g_clear_error (&self->error);
  g_free (self);
}

RpRemotePlayback *
rp_remote_playback_start (RpGame *game, RpOpenedRun *opened, const RpPlayOptions *options,
                          GCancellable *on_failure)
{
  RpRemotePlayback *self = g_new (RpRemotePlayback, 1);

  *self = (RpRemotePlayback){ .game = g_object_ref (game),
                              .opened = rp_opened_run_ref (opened),
                              .options = *options,
                              .on_failure = g_object_ref (on_failure) };
  g_idle_add_once (start, self);
  return self;
}

/* Idle callbacks run in order, so this comes after the start, and before the next render's. */
void
rp_remote_playback_stop (RpRemotePlayback *self)
{
  g_idle_add_once (stop, self);
}

gboolean
rp_remote_playback_check (RpRemotePlayback *self, GError **error)
{
  const GError *failure = g_atomic_pointer_get (&self->error);

  return failure == NULL || rp_propagate (error, g_error_copy (failure));
}
