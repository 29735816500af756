#pragma once

#include "game/rp-game.h"

/* A render's playback, as its thread sees it. The playback itself lives in the main context, for
 * which none of this waits. */

typedef struct _RpRemotePlayback RpRemotePlayback;

/* `on_failure` is cancelled if the playback fails. */
RpRemotePlayback *rp_remote_playback_start (RpGame *game, RpOpenedRun *opened,
                                            const RpPlayOptions *options, GCancellable *on_failure);
/* Stops and frees it. */
void rp_remote_playback_stop (RpRemotePlayback *self);

/* Fails if the playback has. */
gboolean rp_remote_playback_check (RpRemotePlayback *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRemotePlayback, rp_remote_playback_stop)
