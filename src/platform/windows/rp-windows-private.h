#pragma once

#include <gio/gio.h>
#include <windows.h>

#include "platform/rp-handle.h"

/* Every handle lets others read, write, rename and delete its file, as on Unix. */
#define RP_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Returns `succeeded`. If that is FALSE, sets `error` from GetLastError(). */
gboolean rp_windows_check (gboolean succeeded, GError **error);

/* An absolute path for the wide functions, which may be longer than MAX_PATH. */
wchar_t *rp_windows_dup_wide_path (const char *path);

/* CreateFileW() with RP_SHARE_ALL. */
RpHandle rp_windows_open (const char *path, DWORD access, DWORD disposition, DWORD flags,
                          GError **error);

/* Only the low 32 bits of a kernel handle count, also in a 64-bit program. */
static inline HANDLE
rp_windows_handle (RpHandle handle)
{
  return LongToHandle (handle);
}
