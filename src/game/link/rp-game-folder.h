#pragma once

#include <gio/gio.h>

/* The player's copy of the game, and our files in it. `folder` is the one with its executable. */

#define RP_GAME_ERROR (rp_game_error_quark ())

typedef enum
{
  RP_GAME_ERROR_NOT_FOUND,
  RP_GAME_ERROR_NOT_INSTALLED,

  RP_GAME_ERROR_REFUSED,
  RP_GAME_ERROR_DESYNC,
  RP_GAME_ERROR_LOST,
  RP_GAME_ERROR_DAMAGED,
} RpGameError;

GQuark rp_game_error_quark (void);
/* Sets RP_GAME_ERROR_REFUSED, and returns FALSE. */
gboolean rp_game_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Checks `chosen`, or looks through Steam's libraries if that is NULL or empty. */
char *rp_game_folder_find (const char *chosen, GError **error);
gboolean rp_game_folder_has (const char *folder, const char *name);
gboolean rp_game_folder_is_for_windows (const char *folder);
char *rp_game_folder_dup_assembly_path (const char *folder, const char *assembly);
/* `name` is in our folder inside the game's; NULL gives that folder. */
char *rp_game_folder_dup_hook_path (const char *folder, const char *name);

gboolean rp_game_folder_has_hook (const char *folder);
/* Also brings an installed hook up to date. */
gboolean rp_game_folder_install (const char *folder, GError **error);
/* Recordings that have not been collected stay. */
gboolean rp_game_folder_uninstall (const char *folder, GError **error);
/* What the player pastes into the game's properties in Steam: their own option, with the hook.
 * NULL on Windows, where the game loads the hook unasked. */
char *rp_game_folder_dup_launch_option (const char *folder);

/* If the hook stays off because the game died in its work, the name of that work; else NULL. */
char *rp_game_folder_dup_fault (const char *folder);
char *rp_game_explain_fault (const char *fault);
gboolean rp_game_folder_clear_fault (const char *folder, GError **error);

char *rp_game_dup_backup_folder (void);
/* Their paths, from each place where the game may keep them. */
GPtrArray *rp_game_folder_list_saves (const char *folder);
/* Finding no save is no failure, as a new player has none, but it is no copy either. */
gboolean rp_game_folder_back_up_saves (const char *folder, gboolean *has_copied, GError **error);

#define RP_GAME_LAUNCH_URI "steam://rungameid/977950"
