#include "platform/rp-handle.h"

#include <fcntl.h>
#include <io.h>

#include "platform/rp-folders.h"
#include "platform/windows/rp-windows-private.h"

/* Windows' locks keep others from the bytes that they cover, so ours cover a byte that no file has.
 */
#define LOCKED_BYTE (G_GINT64_CONSTANT (1) << 62)
#define MAX_TRANSFER (1 << 30)
/* From 1601 to 1970, in steps of 100 ns. */
#define UNIX_EPOCH G_GINT64_CONSTANT (116444736000000000)
#define PLACEHOLDER "XXXXXX"

static OVERLAPPED
at (goffset offset)
{
  return (OVERLAPPED){ .Offset = (DWORD) offset, .OffsetHigh = (DWORD) (offset >> 32) };
}

/* A file takes its permissions from its folder, and those of a profile admit only the user. */
RpHandle
rp_handle_open (const char *path, RpOpenMode mode, GError **error)
{
  static const DWORD flags[] = {
    /* So that a folder opens, and the caller can say that it is one. */
    [RP_OPEN_READ] = FILE_FLAG_BACKUP_SEMANTICS,
    [RP_OPEN_UPDATE] = FILE_FLAG_OPEN_REPARSE_POINT,
    [RP_OPEN_CREATE] = 0,
  };

  return rp_windows_open (path, GENERIC_READ | (mode != RP_OPEN_READ ? GENERIC_WRITE : 0),
                          mode == RP_OPEN_CREATE ? OPEN_ALWAYS : OPEN_EXISTING, flags[mode], error);
}

/* g_mkstemp() would open the file so that nobody can rename it. */
static RpHandle
create_new (char *pattern, DWORD flags, GError **error)
{
  static const char letters[] = G_CSET_A_2_Z G_CSET_DIGITS;
  char *place = g_strrstr (pattern, PLACEHOLDER);

  while (TRUE)
    {
      g_autoptr (GError) failure = NULL;
      RpHandle self;

      for (gsize i = 0; i < strlen (PLACEHOLDER); i++)
        place[i] = letters[g_random_int_range (0, sizeof letters - 1)];

      self = rp_windows_open (pattern, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, flags, &failure);
      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
        continue;

      if (failure != NULL)
        g_propagate_error (error, g_steal_pointer (&failure));
      return self;
    }
}

RpHandle
rp_handle_create (char *pattern, const char *like, GError **error)
{
  return create_new (pattern, 0, error);
}

RpHandle
rp_handle_create_nameless (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "nameless-" PLACEHOLDER, NULL);

  return create_new (path, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, error);
}

void
rp_handle_close (RpHandle self)
{
  if (self >= 0)
    CloseHandle (rp_windows_handle (self));
}

static RpFileStatus
make_status (const BY_HANDLE_FILE_INFORMATION *info, const FILE_BASIC_INFO *basic)
{
  goffset size = (goffset) info->nFileSizeHigh << 32 | info->nFileSizeLow;
  gint64 modified = basic->LastWriteTime.QuadPart - UNIX_EPOCH;
  /* The change time catches a rewrite that restores the modification time. */
  const gint64 parts[] = { size, modified, basic->ChangeTime.QuadPart };

  return (RpFileStatus){
    .type = basic->FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? G_FILE_TYPE_DIRECTORY
                                                             : G_FILE_TYPE_REGULAR,
    .is_writable = !(basic->FileAttributes & FILE_ATTRIBUTE_READONLY),
    .size = size,
    .modified = modified / 10000000,
    .modified_ns = (gint64) ((guint64) modified * 100),
    .stamp = rp_file_make_stamp (parts, G_N_ELEMENTS (parts)),
    .id = { info->dwVolumeSerialNumber,
            (guint64) info->nFileIndexHigh << 32 | info->nFileIndexLow },
  };
}

gboolean
rp_handle_query (RpHandle self, RpFileStatus *status, GError **error)
{
  HANDLE file = rp_windows_handle (self);
  BY_HANDLE_FILE_INFORMATION info;
  FILE_BASIC_INFO basic;

  /* Names such as CON and NUL open devices. */
  if (GetFileType (file) != FILE_TYPE_DISK)
    {
      *status = (RpFileStatus){ .type = G_FILE_TYPE_SPECIAL };
      return TRUE;
    }

  if (!GetFileInformationByHandle (file, &info)
      || !GetFileInformationByHandleEx (file, FileBasicInfo, &basic, sizeof basic))
    return rp_windows_check (FALSE, error);

  *status = make_status (&info, &basic);
  return TRUE;
}

gssize
rp_handle_read (RpHandle self, goffset offset, gpointer buffer, gsize size, GError **error)
{
  gssize done = 0;

  for (DWORD count = 1; count > 0 && (gsize) done < size; done += count)
    {
      OVERLAPPED place = at (offset + done);

      if (!ReadFile (rp_windows_handle (self), (char *) buffer + done,
                     MIN (size - done, MAX_TRANSFER), &count, &place))
        return rp_windows_check (GetLastError () == ERROR_HANDLE_EOF, error) ? done : -1;
    }

  return done;
}

gboolean
rp_handle_write (RpHandle self, goffset offset, gconstpointer data, gsize size, GError **error)
{
  DWORD count;

  for (gssize done = 0; (gsize) done < size; done += count)
    {
      OVERLAPPED place = at (offset + done);

      if (!WriteFile (rp_windows_handle (self), (const char *) data + done,
                      MIN (size - done, MAX_TRANSFER), &count, &place))
        return rp_windows_check (FALSE, error);
    }

  return TRUE;
}

FILE *
rp_handle_to_stdio (RpHandle self)
{
  return _fdopen (_open_osfhandle (self, _O_RDONLY | _O_NOINHERIT), "rb");
}

gboolean
rp_handle_flush (RpHandle self, GError **error)
{
  return rp_windows_check (FlushFileBuffers (rp_windows_handle (self)), error);
}

/* The new file has its folder's permissions, as nearly every old one has. */
void
rp_handle_copy_access (RpHandle self, const char *path)
{
  RpFileStatus status;

  if (rp_file_query (path, &status, NULL) && !status.is_writable)
    rp_handle_make_read_only (self);
}

void
rp_handle_make_read_only (RpHandle self)
{
  FILE_BASIC_INFO basic = { .FileAttributes = FILE_ATTRIBUTE_READONLY };

  SetFileInformationByHandle (rp_windows_handle (self), FileBasicInfo, &basic, sizeof basic);
}

static RpLockState
lock (RpHandle self, goffset byte, DWORD flags)
{
  OVERLAPPED place = at (byte);

  if (LockFileEx (rp_windows_handle (self), flags, 0, 1, 0, &place))
    return RP_LOCK_FREE;

  return GetLastError () == ERROR_LOCK_VIOLATION ? RP_LOCK_BUSY : RP_LOCK_UNSUPPORTED;
}

void
rp_handle_lock_shared (RpHandle self)
{
  lock (self, LOCKED_BYTE, 0);
}

RpLockState
rp_handle_try_lock (RpHandle self)
{
  return lock (self, LOCKED_BYTE, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
}

RpLockState
rp_handle_probe_hook (RpHandle self)
{
  return lock (self, LOCKED_BYTE, LOCKFILE_FAIL_IMMEDIATELY);
}

/* A folder cannot be locked, so each has a byte of its own in one file of our cache. */
RpHandle
rp_handle_reserve_folder (const char *path, GError **error)
{
  g_autofree char *cache = rp_folder_dup_path (RP_FOLDER_CACHE, NULL);
  g_autofree char *locks = rp_folder_dup_path (RP_FOLDER_CACHE, "folders.lock");
  RpFileStatus status;
  RpHandle self;

  if (!rp_file_query (path, &status, error))
    return -1;

  g_mkdir_with_parents (cache, 0700);
  self = rp_handle_open (locks, RP_OPEN_CREATE, error);
  if (self >= 0)
    lock (self, (goffset) ((status.id.volume ^ status.id.index) % LOCKED_BYTE),
          LOCKFILE_EXCLUSIVE_LOCK);
  return self;
}
