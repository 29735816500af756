#pragma once

#include "hook/mono/rp-patcher.h"

/* Takes the game into a playback's level and out again, and the player's settings with it. */

void rp_level_loader_save_settings (void);
/* In the menu. After practice, the rules of judging stay as the player has set them meanwhile. */
void rp_level_loader_restore_settings (const RpOpenRequest *request);
/* For another scene that the player has chosen from practice, before it reads them. */
void rp_level_loader_hand_over (void);

/* The game loses this, and the request for the menu, if it comes during an opening wipe. */
void rp_level_loader_open (const RpOpenRequest *request);
/* Whether the scene has the name of the one last opened. */
bool rp_level_loader_is_in_level (void);
bool rp_level_loader_is_in_menu (void);
bool rp_level_loader_is_loaded (const RpOpenRequest *request);
/* Sets the judge mode and so on. The level resets some of them each time it rewinds. */
void rp_level_loader_apply (const RpOpenRequest *request);
void rp_level_loader_reset_totals (int checkpoints_used);
void rp_level_loader_play_in_editor (const RpOpenRequest *request);
/* Only from inside the editor's Play, which begins by overwriting it. */
void rp_level_loader_set_editor_speed (const RpOpenRequest *request);
void rp_level_loader_open_menu (void);
