#pragma once

#include <glib.h>

/* The most that a replay may hold, stored or decoded. */
#define RP_REPLAY_MAX_SIZE ((gsize) 64 * 1024 * 1024)

#define RP_REPLAY_ERROR (rp_replay_error_quark ())

typedef enum
{
  RP_REPLAY_ERROR_NOT_A_REPLAY,
  RP_REPLAY_ERROR_DAMAGED,
  RP_REPLAY_ERROR_TOO_NEW,
  RP_REPLAY_ERROR_OVER_LIMIT,
} RpReplayError;

GQuark rp_replay_error_quark (void);

/* Words the error as its cause followed by the detail. Returns FALSE. */
gboolean rp_replay_refuse (GError **error, RpReplayError cause, const char *detail_format, ...)
  G_GNUC_PRINTF (3, 4);
/* The same as NULL, for a function that returns a pointer. */
#define rp_replay_refuse_null(...) (rp_replay_refuse (__VA_ARGS__), NULL)
