#pragma once

#include <stdbool.h>

/* Whether the game folder's file "switches" or the variable RP_STAND_IN_SWITCHES has this word. */
bool is_switched_on (const char *name);
