#pragma once

#include "game/link/rp-game-options.h"
#include "game/recording/rp-microphone.h"

/* Turns what the hook has spooled into replays in the library. */

typedef struct
{
  GPtrArray *saved;       /* of paths */
  GPtrArray *problems;    /* of messages */
  gboolean has_undecided; /* a recording of which only time will tell whether its game has gone */
} RpCollection;

/* Hands over the microphone that listened to a recording, or returns NULL. */
typedef RpMicrophone *(*RpMicrophoneClaim) (const char *name, gpointer user_data);

char *rp_collector_dup_folder (void);

/* A recording leaves the spool only once its replay is safe, or the options say to drop it.
 * `claim` may be NULL. */
RpCollection *rp_collect (const char *game_folder, const RpGameOptions *options,
                          RpMicrophoneClaim claim, gpointer claim_data);
void rp_collection_free (RpCollection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpCollection, rp_collection_free)
