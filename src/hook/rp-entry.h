#pragma once

#include "hook/mono/rp-mono.h"
#include "hook/system/rp-system.h"

/* Unity fetches Mono's functions by name. The code in linux/ and windows/ intercepts that, and asks
 * here what to answer. */

/* Finds the hook's folder, or returns false in a program that is not the game. */
typedef bool RpFindFolder (char folder[RP_PATH_SIZE]);

/* For when the system has loaded the hook. Returns false in a program that is not the game. */
bool rp_entry_arrive (RpFindFolder *find_folder);

/* Returns our wrapper for the symbol, or NULL to let `look_up` answer. */
void *rp_entry_intercept (void *mono, const char *name, RpLookUp look_up,
                          RpFindFolder *find_folder);
