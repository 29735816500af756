#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Takes the lock `name` in the user's data folder, and returns a descriptor that holds it until it
 * is closed. If another process has it, returns -1 with G_IO_ERROR_BUSY, whose message is
 * `busy_text` followed by that process's name. */
int rp_lock_take (const char *name, const char *busy_text, GError **error);

/* Locks that are waited for. Each is -1 where it cannot be had, and work goes on without it. */
typedef int RpLock;

RpLock rp_lock_folder (const char *path);
/* Any number may share a file, which is made if need be. */
RpLock rp_lock_share (const char *path);
gboolean rp_lock_is_shared (const char *path);
void rp_lock_release (RpLock lock);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (RpLock, rp_lock_release, -1)

G_END_DECLS
