/* A program calls a DLL's function through a pointer named __imp_NAME, so these take the place of
 * Windows' own in Reprise's code. SQLite's calls are out of reach. */

#include "rp-test-faults.h"

#include <windows.h>

RpFaults rp_faults = { .steps_left = -1 };

#define REAL(name)                                                                                 \
  ((__typeof__ (name) *) (gpointer) GetProcAddress (GetModuleHandleA ("kernel32"), #name))

static gboolean
step (gboolean needs_space)
{
  SetLastError (ERROR_DISK_FULL);
  return rp_faults_step (needs_space);
}

static BOOL WINAPI
write_file (HANDLE file, const void *data, DWORD size, DWORD *count, OVERLAPPED *place)
{
  return step (TRUE) && REAL (WriteFile) (file, data, size, count, place);
}

static BOOL WINAPI
flush_file (HANDLE file)
{
  return step (TRUE);
}

static BOOL WINAPI
move_file (const wchar_t *from, const wchar_t *to, DWORD flags)
{
  rp_faults.has_unflushed_rename |= !(flags & MOVEFILE_WRITE_THROUGH);
  return step (TRUE) && REAL (MoveFileExW) (from, to, flags) && step (FALSE);
}

static BOOL WINAPI
delete_file (const wchar_t *path)
{
  return step (FALSE) && REAL (DeleteFileW) (path);
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
gpointer __imp_WriteFile = write_file;
gpointer __imp_FlushFileBuffers = flush_file;
gpointer __imp_MoveFileExW = move_file;
gpointer __imp_DeleteFileW = delete_file;
/* NOLINTEND(bugprone-reserved-identifier) */
