#include "model/replay/rp-replay-error.h"

#include <glib/gi18n.h>

/* clang-format off */
G_DEFINE_QUARK (rp-replay-error-quark, rp_replay_error)
/* clang-format on */

gboolean
rp_replay_refuse (GError **error, RpReplayError cause, const char *detail_format, ...)
{
  static const char *const causes[] = {
    [RP_REPLAY_ERROR_NOT_A_REPLAY] = N_ ("This is not a replay that Reprise can read"),
    [RP_REPLAY_ERROR_DAMAGED] = N_ ("The replay is altered or incomplete"),
    [RP_REPLAY_ERROR_TOO_NEW] = N_ ("The replay comes from a newer version of the mod"),
    [RP_REPLAY_ERROR_OVER_LIMIT] = N_ ("The replay is altered or past a limit"),
  };
  g_autofree char *detail = NULL;
  va_list arguments;

  va_start (arguments, detail_format);
  detail = g_strdup_vprintf (detail_format, arguments);
  va_end (arguments);

  /* Translators: why a file was refused, then the detail. */
  g_set_error (error, RP_REPLAY_ERROR, cause, C_ ("cause and detail", "%s: %s"), _ (causes[cause]),
               detail);
  return FALSE;
}
