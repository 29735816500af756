#pragma once

#include <glib.h>

/* In a Steam library. */
#define RP_STEAM_GAME_FOLDER "steamapps/common/A Dance of Fire and Ice"

/* The folders that hold a `steamapps`: native Steam's, Flatpak's, Snap's and their extra ones. */
GStrv rp_steam_find_libraries (void);

/* The game's launch option for the account that used Steam last: empty if it has none, and NULL if
 * Steam's settings cannot be read. */
char *rp_steam_dup_launch_option (void);

/* Where the replay mods save, for each copy of the game: folders, and TUFReplay's database. */
GStrv rp_steam_find_replay_folders (void);

/* Finds the local file for a path that was recorded on Windows, under Proton or on Linux. Letter
 * case is ignored. Returns NULL if there is none. */
char *rp_steam_translate_path (const char *recorded, const char *const *libraries);
