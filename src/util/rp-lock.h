#pragma once

#include "platform/rp-handle.h"

/* Locks between processes. Each is held until its handle is closed. */

/* Takes the lock `name` in the user's data folder. If another process has it, returns -1 with
 * G_IO_ERROR_BUSY, whose message is `busy_text` followed by that process's name. */
RpHandle rp_lock_take (const char *name, const char *busy_text, GError **error);

/* Any number may share a file, which is made if need be. Returns -1 where the lock cannot be had,
 * and work goes on without it. */
RpHandle rp_lock_share (const char *path);
gboolean rp_lock_is_shared (const char *path);
