#pragma once

#include <stdio.h>

#include "platform/rp-files.h"

/* An open file, or -1. It carries bytes unchanged, no child inherits it, and threads may share it.
 * Its file can be renamed, replaced or deleted while it is open. Errors are as in rp-files.h. */
typedef int RpHandle;

typedef enum
{
  RP_OPEN_READ,   /* never waits, not even for a named pipe */
  RP_OPEN_UPDATE, /* for reading and writing; refuses a symbolic link */
  RP_OPEN_CREATE, /* for reading and writing; a missing file is made, for the user alone */
} RpOpenMode;

RpHandle rp_handle_open (const char *path, RpOpenMode mode, GError **error);
/* Makes a new file, whose name replaces the "XXXXXX" in `pattern`. If the file `like` exists, the
 * new one is at least as private. */
RpHandle rp_handle_create (char *pattern, const char *like, GError **error);
/* Makes a file in `folder` that is gone once it is closed, even if the program is killed. */
RpHandle rp_handle_create_nameless (const char *folder, GError **error);
/* Also releases its lock. */
void rp_handle_close (RpHandle self);

gboolean rp_handle_query (RpHandle self, RpFileStatus *status, GError **error);
/* Returns the number of bytes, which is less than `size` only at the file's end, or -1. */
gssize rp_handle_read (RpHandle self, goffset offset, gpointer buffer, gsize size, GError **error);
gboolean rp_handle_write (RpHandle self, goffset offset, gconstpointer data, gsize size,
                          GError **error);
/* Writes from the file's start. Closing the stream leaves the handle open. */
GOutputStream *rp_handle_new_stream (RpHandle self);
/* For a library that reads with stdio. Closing the result closes the handle. */
FILE *rp_handle_to_stdio (RpHandle self);
/* Waits until the bytes are on the drive. */
gboolean rp_handle_flush (RpHandle self, GError **error);

/* Takes over the owner and the permissions of `path`, as far as the user's rights allow. */
void rp_handle_copy_access (RpHandle self, const char *path);
void rp_handle_make_read_only (RpHandle self);

/* A lock holds off other locks only. Anyone may still read and write the file. */
typedef enum
{
  RP_LOCK_FREE,
  RP_LOCK_BUSY,
  RP_LOCK_UNSUPPORTED, /* on this drive */
} RpLockState;

/* Waits for a lock that any number of handles may hold at once. */
void rp_handle_lock_shared (RpHandle self);
/* Takes the only lock if the answer is RP_LOCK_FREE. */
RpLockState rp_handle_try_lock (RpHandle self);
/* Whether the hook holds its lock on a file that it writes, in a native game or under Wine. */
RpLockState rp_handle_probe_hook (RpHandle self);
/* Waits until no other handle from this function stands for the folder, in any process. Windows
 * cannot lock a folder itself, so a hidden file may lie in it meanwhile. */
RpHandle rp_handle_reserve_folder (const char *path, GError **error);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (RpHandle, rp_handle_close, -1)
