#pragma once

#include <glib.h>

/* A folder of files that come with the program, found from where the program lies. So a build
 * folder and a moved installation both work. `built` is relative to the build folder, and
 * `installed` to the program's. */
char *rp_dup_shipped_folder (const char *built, const char *installed);
