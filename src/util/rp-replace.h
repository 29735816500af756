#pragma once

#include "util/rp-file.h"

/* Changes a user's file in place. The original goes to the trash as "NAME (original)", and `path`
 * holds one whole file or the other at every moment. `path` is no symbolic link.
 *
 * `draft` was opened for `path`, and is written. `original` is what the caller read there; a file
 * that no longer holds it fails with G_IO_ERROR_WRONG_ETAG. Errors name the file. */
gboolean rp_file_replace (const char *path, GBytes *original, RpDraft *draft, GError **error);

/* That same failure, for a caller that sees the change for itself. Returns FALSE. */
gboolean rp_file_refuse_changed (const char *path, GError **error);
