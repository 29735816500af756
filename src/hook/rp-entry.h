#pragma once

#include "hook/system/rp-system.h"

/* Unity fetches Mono's functions by name. Each system has its way to come between, and then asks
 * here. */

typedef void *(*RpLookUp) (void *library, const char *name);

/* For when the system has loaded us. Returns false in a program that is not the game. */
bool rp_entry_arrive (void);

/* Returns our stand-in for the symbol, or NULL to let `look_up` answer. */
void *rp_entry_intercept (void *mono, const char *name, RpLookUp look_up);

/* Each system's own: finds our folder, or returns false in a program that is not the game. */
bool rp_entry_find_folder (char folder[RP_PATH_SIZE]);
