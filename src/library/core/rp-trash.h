#pragma once

#include "library/core/rp-library.h"

/* Every copy of these runs in the library, and the sidecars that no other run needs. */
GStrv rp_library_list_run_files (RpLibrary *self, const char *const *run_ids, GError **error);

/* Moves files to the trash, never deleting them. One that cannot go does not stop the rest; the
 * error names the first. Tags and notes stay, for when a file is restored. */
gboolean rp_library_trash_files (RpLibrary *self, const char *const *paths, GError **error);
