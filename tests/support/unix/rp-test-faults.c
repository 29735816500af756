/* These stand in for the C library's calls, in GLib and SQLite too. */

#include "rp-test-faults.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

RpFaults rp_faults = { .steps_left = -1 };

static gboolean
step (gboolean needs_space)
{
  if (rp_faults_step (needs_space))
    return TRUE;

  errno = ENOSPC;
  return FALSE;
}

static gboolean
link_step (void)
{
  errno = EPERM;
  return step (TRUE) && !rp_faults.lacks_links;
}

static gboolean
is_type (int fd, mode_t type)
{
  struct stat status;

  return fstat (fd, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t
write (int fd, const void *data, size_t size)
{
  return !is_type (fd, S_IFREG) || step (TRUE) ? syscall (SYS_write, fd, data, size) : -1;
}

ssize_t
pwrite64 (int fd, const void *data, size_t size, off64_t offset)
{
  return step (TRUE) ? syscall (SYS_pwrite64, fd, data, size, offset) : -1;
}

/* A kill loses nothing that was written, so the disk need not be waited for. */
int
fsync (int fd)
{
  rp_faults.has_unflushed_rename &= !is_type (fd, S_IFDIR);
  return step (TRUE) ? 0 : -1;
}

int
fdatasync (int fd)
{
  return step (TRUE) ? 0 : -1;
}

int
mkdir (const char *path, mode_t mode)
{
  return access (path, F_OK) == 0 || step (TRUE) ? mkdirat (AT_FDCWD, path, mode) : -1;
}

int
rename (const char *from, const char *to)
{
  return step (TRUE) ? renameat (AT_FDCWD, from, AT_FDCWD, to) : -1;
}

int
renameat2 (int from_fd, const char *from, int to_fd, const char *to, unsigned int flags)
{
  rp_faults.has_unflushed_rename = TRUE;
  return step (TRUE) ? (int) syscall (SYS_renameat2, from_fd, from, to_fd, to, flags) : -1;
}

int
unlink (const char *path)
{
  return step (FALSE) ? unlinkat (AT_FDCWD, path, 0) : -1;
}

int
symlink (const char *target, const char *path)
{
  return link_step () ? symlinkat (target, AT_FDCWD, path) : -1;
}

int
link (const char *from, const char *to)
{
  return link_step () ? linkat (AT_FDCWD, from, AT_FDCWD, to, 0) : -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
