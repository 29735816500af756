#include "game/playback/rp-playback-result.h"

#include <glib/gi18n.h>

#include "game/link/rp-game-folder.h"
#include "util/rp-text.h"

static const char *
describe_refusal (RpEndCause cause)
{
  switch (cause)
    {
    case RP_END_CAUSE_UNSAVED_EDITOR:
      return _ (
        "The game’s editor may have unsaved changes. Save the level or leave the editor first.");
    case RP_END_CAUSE_CO_OP:
      return _ ("Runs cannot be played in co-op mode");
    case RP_END_CAUSE_WRONG_SPEED:
      return _ ("The game did not start the level at the run’s speed");
    case RP_END_CAUSE_PAUSED:
      return _ ("The game was paused during the render");
    case RP_END_CAUSE_RESIZED:
      return _ ("The game’s window changed its size during the render");
    case RP_END_CAUSE_NO_PICTURE:
      return _ (
        "The game’s pictures cannot be captured. The size may be too much for the graphics card.");
    case RP_END_CAUSE_NO_SOUND:
      return _ ("The game’s sound cannot be captured, and restarting the capture did not help");
    case RP_END_CAUSE_NOT_RECEIVED:
      return _ ("The game gave up waiting for its frames to be taken");
    default:
      return _ ("The game did not open the level");
    }
}

GError *
rp_playback_result_explain (const RpPlaybackResult *result, const char *missing)
{
  g_autofree char *member = g_strndup (result->member, sizeof result->member);
  g_autofree char *members = rp_text_printable (*member != '\0' ? member : missing);

  switch (result->cause)
    {
    case RP_END_CAUSE_FINISHED:
    case RP_END_CAUSE_DESYNC:
      return g_error_new (RP_GAME_ERROR, RP_GAME_ERROR_DESYNC,
                          _ ("The game lost step with the run on floor %d"), result->totals.floor);
    case RP_END_CAUSE_STOPPED:
      return g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The playback was stopped"));
    case RP_END_CAUSE_UNSUPPORTED:
      return g_error_new (
        RP_GAME_ERROR, RP_GAME_ERROR_REFUSED,
        _ ("This build of the game cannot play runs safely. Missing or failing: %s"),
        g_strstrip (members));
    default:
      return g_error_new_literal (RP_GAME_ERROR, RP_GAME_ERROR_REFUSED,
                                  describe_refusal (result->cause));
    }
}
