#pragma once

#include "util/rp-json.h"

/* What else has been put into the game's folder, as `game doctor` reports it. */

/* An array of names. */
json_object *rp_mods_list_loaders (const char *folder);
/* An array of objects with `name`, `version` and `may_replace`: the methods that the hook gates and
 * the mod names as it would to patch them. */
json_object *rp_mods_list (const char *folder);
