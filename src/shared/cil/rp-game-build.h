#pragma once

#include "shared/cil/rp-assembly.h"

/* The build number in Assembly-CSharp, or 0. */
int rp_game_build_read (const RpAssembly *game);
/* The first build with the signatures that this one has, whatever its number. */
int rp_game_build_guess (const RpAssembly *game);
