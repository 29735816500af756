#pragma once

#include <glib.h>

/* These add the hook to the launch option that a player has, and keep all else in it. What already
 * has the hook comes back as it is. */

/* `script` is quoted for a shell. */
char *rp_launch_option_add_script (const char *option, const char *script);
/* `libraries` are those for Wine to take from the game's folder, without ".dll". */
char *rp_launch_option_add_overrides (const char *option, const char *const *libraries);
