#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Each is a property of RpGameSettings, and a key in its file. */
typedef struct
{
  char *folder; /* of the game; empty to look in Steam */
  gboolean record;
  gboolean keep_failed;
  gboolean skip_autoplay;
  gboolean skip_misses;
  gboolean encrypt;
  gboolean microphone;
  gboolean capture_traces;
  char *copy_folder; /* empty for no second copy */
  guint save_key;    /* virtual-key codes */
  guint discard_key;
  gboolean inject_keys;
  gboolean follow;
  char *effects; /* to remove, as rp_strip_options_parse() reads them */
  gboolean save_stripped;
} RpGameOptions;

#define RP_TYPE_GAME_SETTINGS (rp_game_settings_get_type ())
G_DECLARE_FINAL_TYPE (RpGameSettings, rp_game_settings, RP, GAME_SETTINGS, GObject)

/* Reads the user's file. One that cannot be read is an error, as its choices would be ignored. */
RpGameSettings *rp_game_settings_load (GError **error);
/* Defaults for a window to show after such an error. They fail the check with it, so that they are
 * neither saved over the user's choices nor given to the game. */
RpGameSettings *rp_game_settings_new_unread (const GError *cause);
gboolean rp_game_settings_check (RpGameSettings *self, GError **error);
/* Takes in what another program has saved since. */
void rp_game_settings_reload (RpGameSettings *self);
/* Writes only what was changed here, so that another program's changes stay. */
gboolean rp_game_settings_save (RpGameSettings *self, GError **error);
const RpGameOptions *rp_game_settings_get (RpGameSettings *self);

/* For use on another thread. */
RpGameOptions rp_game_options_copy (const RpGameOptions *options);
void rp_game_options_clear (RpGameOptions *options);

/* Whether the game can see the key, and SpectreReplay does not use it. */
gboolean rp_game_is_hotkey (guint code);

G_END_DECLS
