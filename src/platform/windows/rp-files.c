#include "platform/rp-files.h"

#include <glib/gi18n.h>

#include "platform/windows/rp-windows-private.h"

#include <shellapi.h>

#define LONG_PREFIX "\\\\?\\"
#define LONG_UNC_PREFIX "\\\\?\\UNC\\"
/* A folder's path must leave room for a short file name. */
#define MAX_PLAIN_PATH (MAX_PATH - 12)

/* A virus scanner or the search indexer opens a new file for a moment, and shares nothing. */
#define PATIENCE (2 * G_TIME_SPAN_SECOND)
#define RETRY_DELAY (20 * G_TIME_SPAN_MILLISECOND)

/* From Windows 10 on, NTFS can replace a file that is open. MinGW's headers lack these names. */
#define RENAME_INFO_EX ((FILE_INFO_BY_HANDLE_CLASS) 22)
#define RENAME_REPLACING_OPEN_FILE 0x3

/* GLib's own table has only the errors of sockets. */
static GIOErrorEnum
translate_error (DWORD code)
{
  switch (code)
    {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_NOT_READY:
      return G_IO_ERROR_NOT_FOUND;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return G_IO_ERROR_EXISTS;
    case ERROR_ACCESS_DENIED:
      return G_IO_ERROR_PERMISSION_DENIED;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return G_IO_ERROR_BUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return G_IO_ERROR_NO_SPACE;
    case ERROR_WRITE_PROTECT:
      return G_IO_ERROR_READ_ONLY;
    case ERROR_DIR_NOT_EMPTY:
      return G_IO_ERROR_NOT_EMPTY;
    case ERROR_DIRECTORY:
      return G_IO_ERROR_NOT_DIRECTORY;
    case ERROR_INVALID_NAME:
      return G_IO_ERROR_INVALID_FILENAME;
    case ERROR_FILENAME_EXCED_RANGE:
      return G_IO_ERROR_FILENAME_TOO_LONG;
    case ERROR_NOT_SUPPORTED:
      return G_IO_ERROR_NOT_SUPPORTED;
    default:
      return G_IO_ERROR_FAILED;
    }
}

gboolean
rp_windows_check (gboolean succeeded, GError **error)
{
  DWORD code = GetLastError ();

  if (!succeeded && error != NULL)
    {
      g_autofree char *message = g_win32_error_message ((int) code);

      g_set_error_literal (error, G_IO_ERROR, translate_error (code), message);
    }

  SetLastError (code);
  return succeeded;
}

wchar_t *
rp_windows_dup_wide_path (const char *path)
{
  g_autofree char *valid = g_utf8_make_valid (path, -1);
  g_autofree char *whole = g_strdelimit (g_canonicalize_filename (valid, NULL), "/", '\\');
  g_autofree char *prefixed = NULL;

  /* The prefix switches off Windows' own checks of the name, so only long paths get it. */
  if (strlen (whole) >= MAX_PLAIN_PATH && !g_str_has_prefix (whole, LONG_PREFIX))
    prefixed = g_str_has_prefix (whole, "\\\\") ? g_strconcat (LONG_UNC_PREFIX, whole + 2, NULL)
                                                : g_strconcat (LONG_PREFIX, whole, NULL);

  return g_utf8_to_utf16 (prefixed != NULL ? prefixed : whole, -1, NULL, NULL, NULL);
}

/* After a failure: waits a little and returns TRUE if another program may be in the way. */
static gboolean
should_retry (gint64 start_time)
{
  DWORD code = GetLastError ();
  gboolean may_pass = (code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED)
                      && g_get_monotonic_time () < start_time + PATIENCE;

  if (may_pass)
    g_usleep (RETRY_DELAY);
  SetLastError (code);
  return may_pass;
}

RpHandle
rp_windows_open (const char *path, DWORD access, DWORD disposition, DWORD flags, GError **error)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (path);
  gint64 start_time = g_get_monotonic_time ();
  HANDLE file;

  do
    file = CreateFileW (wide, access, RP_SHARE_ALL, NULL, disposition, flags, NULL);
  while (file == INVALID_HANDLE_VALUE && GetLastError () == ERROR_SHARING_VIOLATION
         && should_retry (start_time));

  rp_windows_check (file != INVALID_HANDLE_VALUE, error);
  return HandleToLong (file);
}

/* OneDrive's files are reparse points too, but only links and junctions stand for another name. */
static gboolean
is_link (DWORD attributes, DWORD reparse_tag)
{
  return attributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate (reparse_tag);
}

static RpHandle
open_for_status (const char *path, DWORD flags, GError **error)
{
  return rp_windows_open (path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS | flags, error);
}

gboolean
rp_file_query (const char *path, RpFileStatus *status, GError **error)
{
  g_auto (RpHandle) file = open_for_status (path, 0, error);

  return file >= 0 && rp_handle_query (file, status, error);
}

gboolean
rp_file_query_link (const char *path, RpFileStatus *status, GError **error)
{
  g_auto (RpHandle) file = open_for_status (path, FILE_FLAG_OPEN_REPARSE_POINT, error);
  FILE_ATTRIBUTE_TAG_INFO tag;

  if (file < 0 || !rp_handle_query (file, status, error))
    return FALSE;

  if (GetFileInformationByHandleEx (rp_windows_handle (file), FileAttributeTagInfo, &tag,
                                    sizeof tag)
      && is_link (tag.FileAttributes, tag.ReparseTag))
    status->type = G_FILE_TYPE_SYMBOLIC_LINK;
  return TRUE;
}

/* A listing's sizes and times may lag behind the files', so each wanted file is asked itself. */
gboolean
rp_folder_visit (const char *path, RpFileFilter wants_file, RpFileVisitor visit, gpointer data,
                 GError **error)
{
  g_autofree char *pattern = g_build_filename (path, "*", NULL);
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (pattern);
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileExW (wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);

  /* The root of an empty drive has not even the entry ".". */
  if (listing == INVALID_HANDLE_VALUE)
    return rp_windows_check (GetLastError () == ERROR_FILE_NOT_FOUND, error);

  do
    {
      g_autofree char *name = g_utf16_to_utf8 (entry.cFileName, -1, NULL, NULL, NULL);
      g_autofree char *child = g_build_filename (path, name, NULL);
      RpFileStatus status;

      if (name != NULL && name[0] != '.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)
          && (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY || wants_file (name))
          && rp_file_query_link (child, &status, NULL))
        visit (child, &status, data);
    }
  while (FindNextFileW (listing, &entry));

  FindClose (listing);
  return TRUE;
}

/* Windows neither deletes nor replaces a file that is read-only. */
static void
allow_removal (const wchar_t *path)
{
  DWORD attributes = GetFileAttributesW (path);

  if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY)
    SetFileAttributesW (path, attributes & ~FILE_ATTRIBUTE_READONLY);
}

/* MoveFileExW() refuses to replace a file that is open. This fails on FAT and on network drives. */
static gboolean
replace_open_file (const char *from, const wchar_t *to)
{
  g_auto (RpHandle) file = rp_windows_open (from, DELETE, OPEN_EXISTING, 0, NULL);
  gsize name_size = wcslen (to) * sizeof *to;
  g_autofree FILE_RENAME_INFO *info = g_malloc0 (sizeof *info + name_size);

  /* The flags take the place of this byte and its padding. */
  info->ReplaceIfExists = RENAME_REPLACING_OPEN_FILE;
  info->FileNameLength = name_size;
  memcpy (info->FileName, to, name_size);
  return file >= 0
         && SetFileInformationByHandle (rp_windows_handle (file), RENAME_INFO_EX, info,
                                        sizeof *info + name_size);
}

gboolean
rp_file_move (const char *from, const char *to, gboolean overwrite, GError **error)
{
  g_autofree wchar_t *wide_from = rp_windows_dup_wide_path (from);
  g_autofree wchar_t *wide_to = rp_windows_dup_wide_path (to);
  DWORD flags = MOVEFILE_WRITE_THROUGH | (overwrite ? MOVEFILE_REPLACE_EXISTING : 0);
  gint64 start_time = g_get_monotonic_time ();

  if (overwrite)
    allow_removal (wide_to);

  while (!MoveFileExW (wide_from, wide_to, flags))
    {
      DWORD code = GetLastError ();

      if (overwrite && code == ERROR_ACCESS_DENIED && replace_open_file (from, wide_to))
        break;

      SetLastError (code);
      if (!should_retry (start_time))
        return rp_windows_check (FALSE, error);
    }

  return TRUE;
}

/* MOVEFILE_WRITE_THROUGH has done it. */
void
rp_folder_flush (const char *path)
{
}

gboolean
rp_file_unlink (const char *path, GError **error)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (path);
  DWORD attributes = GetFileAttributesW (wide);
  gint64 start_time = g_get_monotonic_time ();
  RpFileStatus status;

  if (attributes == INVALID_FILE_ATTRIBUTES)
    return rp_windows_check (translate_error (GetLastError ()) == G_IO_ERROR_NOT_FOUND, error);

  /* A link to a folder is removed as a folder. */
  if (attributes & FILE_ATTRIBUTE_DIRECTORY && rp_file_query_link (path, &status, NULL)
      && status.type == G_FILE_TYPE_SYMBOLIC_LINK)
    return rp_folder_remove_empty (path, error);

  allow_removal (wide);
  while (!DeleteFileW (wide))
    if (attributes & FILE_ATTRIBUTE_DIRECTORY || !should_retry (start_time))
      return rp_windows_check (GetLastError () == ERROR_FILE_NOT_FOUND, error);

  return TRUE;
}

/* g_file_trash() would ask in a dialog, and deletes for good on a drive without a Recycle Bin. Only
 * fixed drives have one. If it is switched off or too small, Windows warns before it deletes. */
gboolean
rp_file_trash (const char *path, GError **error)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (path);
  /* A list of paths ends with an empty one. */
  g_autofree wchar_t *list = wcscpy (g_new0 (wchar_t, wcslen (wide) + 2), wide);
  SHFILEOPSTRUCTW operation = {
    .wFunc = FO_DELETE,
    .pFrom = list,
    .fFlags = FOF_ALLOWUNDO | FOF_WANTNUKEWARNING | FOF_NOCONFIRMATION | FOF_NOERRORUI | FOF_SILENT,
  };
  wchar_t volume[MAX_PATH];
  RpFileStatus status;

  if (!rp_file_query_link (path, &status, error))
    return FALSE;

  if (GetVolumePathNameW (wide, volume, MAX_PATH) && GetDriveTypeW (volume) == DRIVE_FIXED
      && SHFileOperationW (&operation) == 0 && !operation.fAnyOperationsAborted)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("The file cannot be moved to the Recycle Bin"));
  return FALSE;
}

gboolean
rp_folder_remove_empty (const char *path, GError **error)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (path);

  return rp_windows_check (RemoveDirectoryW (wide), error);
}

/* Windows goes by the name's suffix. */
gboolean
rp_file_make_executable (const char *path, GError **error)
{
  return TRUE;
}

/* They need a privilege that players do not have. */
gboolean
rp_file_make_symbolic_link (const char *path, const char *target, GError **error)
{
  SetLastError (ERROR_NOT_SUPPORTED);
  return rp_windows_check (FALSE, error);
}

gboolean
rp_file_make_hard_link (const char *path, const char *existing, GError **error)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (path);
  g_autofree wchar_t *wide_existing = rp_windows_dup_wide_path (existing);

  return rp_windows_check (CreateHardLinkW (wide, wide_existing, NULL), error);
}

/* The result also has each name in the letter case that it has on the drive. */
char *
rp_file_resolve (const char *path)
{
  g_auto (RpHandle) file = open_for_status (path, 0, NULL);
  DWORD size = GetFinalPathNameByHandleW (rp_windows_handle (file), NULL, 0, 0);
  g_autofree wchar_t *wide = g_new0 (wchar_t, size + 1);
  g_autofree char *final = NULL;

  if (file >= 0 && GetFinalPathNameByHandleW (rp_windows_handle (file), wide, size, 0) > 0)
    final = g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL);

  if (final == NULL || !g_str_has_prefix (final, LONG_PREFIX))
    return g_strdelimit (g_canonicalize_filename (path, NULL), "/", '\\');

  return g_str_has_prefix (final, LONG_UNC_PREFIX)
           ? g_strconcat ("\\\\", final + strlen (LONG_UNC_PREFIX), NULL)
           : g_strdup (final + strlen (LONG_PREFIX));
}

gboolean
rp_file_is_within (const char *path, const char *root)
{
  gsize length = strlen (root) - g_str_has_suffix (root, "\\");

  return g_ascii_strncasecmp (path, root, length) == 0
         && (path[length] == '\0' || G_IS_DIR_SEPARATOR (path[length]));
}
