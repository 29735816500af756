#pragma once

#include <sys/stat.h>

#include "platform/rp-files.h"

/* Returns `succeeded`. If that is FALSE, it sets `error` from errno. */
gboolean rp_unix_check (gboolean succeeded, GError **error);
/* Converts what stat() or one of its kin found, if its `result` is 0. */
gboolean rp_unix_take_status (int result, const struct stat *found, RpFileStatus *status,
                              GError **error);
