#pragma once

#include "model/strip/rp-strip-options.h"

/* The user's choices for recording and playback. They never change once they are filled in, so
 * threads share them freely. */
typedef struct
{
  GError *error; /* set if the choices could not be read; the game then refuses all work */
  char *folder;  /* of the game; NULL or empty to look in Steam */

  gboolean record;
  gboolean keep_failed;
  gboolean skip_autoplay;
  gboolean skip_misses;
  gboolean encrypt;
  gboolean microphone;
  gboolean capture_traces;
  char *copy_folder; /* NULL or empty for no second copy */
  guint save_key;    /* virtual-key codes */
  guint discard_key;

  gboolean inject_keys;
  gboolean follow;
  gboolean save_stripped;
  RpStripOptions removed;
  GError *removed_error; /* set if the list of effects to remove could not be parsed */
} RpGameOptions;

/* Every field starts as zero. */
RpGameOptions *rp_game_options_new (void);
RpGameOptions *rp_game_options_ref (RpGameOptions *self);
void rp_game_options_unref (RpGameOptions *self);

/* Whether the game can see the key, and SpectreReplay does not use it. */
gboolean rp_game_is_hotkey (guint code);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpGameOptions, rp_game_options_unref)
