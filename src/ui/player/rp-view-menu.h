#pragma once

#include <gtk/gtk.h>

#include "render/sound/rp-soundtrack.h"

/* The switches for what a picture shows, wherever they are offered. They use the settings' actions,
 * as the group "video". */

GMenuModel *rp_view_menu_new_for_video (void);
/* With the calm view, and these of the parts and sounds. */
GMenuModel *rp_view_menu_new_for_preview (RpSceneParts parts, RpSounds sounds);

/* The application's action for the preview's calm view. It starts on if the user left it so, or if
 * the desktop asks for less motion. */
#define RP_CALM_VIEW "calm-view"
GAction *rp_calm_view_action_new (void);
