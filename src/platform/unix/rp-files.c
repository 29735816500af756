#include "platform/rp-files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "platform/unix/rp-unix-private.h"

gboolean
rp_unix_check (gboolean succeeded, GError **error)
{
  int code = errno;

  if (!succeeded)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return succeeded;
}

static gint64
make_stamp (const struct stat *status)
{
  /* The change time catches a rewrite that restores the modification time. */
  const gint64 parts[] = { status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           status->st_ctim.tv_sec, status->st_ctim.tv_nsec };

  return rp_file_make_stamp (parts, G_N_ELEMENTS (parts));
}

gboolean
rp_unix_take_status (int result, const struct stat *found, RpFileStatus *status, GError **error)
{
  if (result != 0)
    return rp_unix_check (FALSE, error);

  *status = (RpFileStatus){
    .type = S_ISREG (found->st_mode)   ? G_FILE_TYPE_REGULAR
            : S_ISDIR (found->st_mode) ? G_FILE_TYPE_DIRECTORY
            : S_ISLNK (found->st_mode) ? G_FILE_TYPE_SYMBOLIC_LINK
                                       : G_FILE_TYPE_SPECIAL,
    .is_writable = (found->st_mode & S_IWUSR) != 0,
    .size = found->st_size,
    .modified = found->st_mtim.tv_sec,
    .modified_ns = (gint64) ((guint64) found->st_mtim.tv_sec * 1000000000 + found->st_mtim.tv_nsec),
    .stamp = make_stamp (found),
    .id = { found->st_dev, found->st_ino },
  };
  return TRUE;
}

gboolean
rp_file_query (const char *path, RpFileStatus *status, GError **error)
{
  struct stat found;

  return rp_unix_take_status (stat (path, &found), &found, status, error);
}

gboolean
rp_file_query_link (const char *path, RpFileStatus *status, GError **error)
{
  struct stat found;

  return rp_unix_take_status (lstat (path, &found), &found, status, error);
}

gboolean
rp_folder_visit (const char *path, RpFileFilter wants_file, RpFileVisitor visit, gpointer data,
                 GError **error)
{
  DIR *listing = opendir (path);
  const struct dirent *entry;

  if (listing == NULL)
    return rp_unix_check (FALSE, error);

  /* Chart folders are full of images and songs, which need no stat(). */
  while ((entry = readdir (listing)) != NULL)
    if (entry->d_name[0] != '.' && (entry->d_type != DT_REG || wants_file (entry->d_name)))
      {
        g_autofree char *child = g_build_filename (path, entry->d_name, NULL);
        struct stat found;
        int result = fstatat (dirfd (listing), entry->d_name, &found, AT_SYMLINK_NOFOLLOW);
        RpFileStatus status;

        if (rp_unix_take_status (result, &found, &status, NULL))
          visit (child, &status, data);
      }

  closedir (listing);
  return TRUE;
}

/* NFS and FUSE lack RENAME_NOREPLACE. A hard link refuses a taken name just the same; on a drive
 * without those either, only looking first is left. */
static gboolean
rename_without_flag (const char *from, const char *to)
{
  struct stat status;

  if (link (from, to) == 0)
    {
      unlink (from);
      return TRUE;
    }

  if (errno != EPERM && errno != ENOTSUP && errno != ENOSYS)
    return FALSE;
  if (lstat (to, &status) != 0)
    return rename (from, to) == 0;

  errno = EEXIST;
  return FALSE;
}

gboolean
rp_file_move (const char *from, const char *to, gboolean overwrite, GError **error)
{
  int flags = overwrite ? 0 : RENAME_NOREPLACE;

  return rp_unix_check (renameat2 (AT_FDCWD, from, AT_FDCWD, to, flags) == 0
                          || (errno == EINVAL && !overwrite && rename_without_flag (from, to)),
                        error);
}

void
rp_folder_flush (const char *path)
{
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd < 0)
    return;

  fsync (fd);
  close (fd);
}

gboolean
rp_file_unlink (const char *path, GError **error)
{
  return rp_unix_check (unlink (path) == 0 || errno == ENOENT, error);
}

gboolean
rp_file_trash (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_trash (file, NULL, error);
}

gboolean
rp_folder_remove_empty (const char *path, GError **error)
{
  return rp_unix_check (rmdir (path) == 0, error);
}

gboolean
rp_file_make_executable (const char *path, GError **error)
{
  return rp_unix_check (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE) || chmod (path, 0755) == 0,
                        error);
}

gboolean
rp_file_make_symbolic_link (const char *path, const char *target, GError **error)
{
  return rp_unix_check (symlink (target, path) == 0, error);
}

gboolean
rp_file_make_hard_link (const char *path, const char *existing, GError **error)
{
  return rp_unix_check (link (existing, path) == 0, error);
}

char *
rp_file_resolve (const char *path)
{
  char *resolved = realpath (path, NULL);

  return resolved != NULL ? resolved : g_canonicalize_filename (path, NULL);
}

gboolean
rp_file_is_within (const char *path, const char *root)
{
  gsize length = g_str_equal (root, "/") ? 0 : strlen (root);

  return strncmp (path, root, length) == 0 && (path[length] == '\0' || path[length] == '/');
}
