#include "platform/rp-handle.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <sys/file.h>
#include <unistd.h>

#include "platform/unix/rp-unix-private.h"

static RpHandle
check_opened (int fd, GError **error)
{
  rp_unix_check (fd >= 0, error);
  return fd;
}

RpHandle
rp_handle_open (const char *path, RpOpenMode mode, GError **error)
{
  static const int flags[] = {
    [RP_OPEN_READ] = O_RDONLY,
    [RP_OPEN_UPDATE] = O_RDWR | O_NOFOLLOW,
    [RP_OPEN_CREATE] = O_RDWR | O_CREAT,
  };

  return check_opened (open (path, flags[mode] | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0600), error);
}

RpHandle
rp_handle_create (char *pattern, const char *like, GError **error)
{
  struct stat old;
  int mode = stat (like, &old) == 0 ? (int) (old.st_mode & 0666) | 0600 : 0666;

  return check_opened (g_mkstemp_full (pattern, O_RDWR | O_CLOEXEC, mode), error);
}

RpHandle
rp_handle_create_nameless (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "nameless-XXXXXX", NULL);
  RpHandle self = check_opened (g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600), error);

  if (self >= 0)
    unlink (path);
  return self;
}

void
rp_handle_close (RpHandle self)
{
  if (self >= 0)
    close (self);
}

gboolean
rp_handle_query (RpHandle self, RpFileStatus *status, GError **error)
{
  struct stat found;

  return rp_unix_take_status (fstat (self, &found), &found, status, error);
}

gssize
rp_handle_read (RpHandle self, goffset offset, gpointer buffer, gsize size, GError **error)
{
  gssize done = 0;

  for (gssize count = 1; count > 0 && (gsize) done < size; done += count)
    {
      count = TEMP_FAILURE_RETRY (pread (self, (char *) buffer + done, size - done, offset + done));
      if (!rp_unix_check (count >= 0, error))
        return -1;
    }

  return done;
}

gboolean
rp_handle_write (RpHandle self, goffset offset, gconstpointer data, gsize size, GError **error)
{
  for (gssize done = 0, count; (gsize) done < size; done += count)
    {
      count =
        TEMP_FAILURE_RETRY (pwrite (self, (const char *) data + done, size - done, offset + done));
      if (!rp_unix_check (count >= 0, error))
        return FALSE;
    }

  return TRUE;
}

GOutputStream *
rp_handle_new_stream (RpHandle self)
{
  return g_unix_output_stream_new (self, FALSE);
}

FILE *
rp_handle_to_stdio (RpHandle self)
{
  return fdopen (self, "r");
}

gboolean
rp_handle_flush (RpHandle self, GError **error)
{
  return rp_unix_check (fsync (self) == 0, error);
}

void
rp_handle_copy_access (RpHandle self, const char *path)
{
  struct stat old;

  if (stat (path, &old) != 0 || !S_ISREG (old.st_mode))
    return;

  if (fchown (self, old.st_uid, old.st_gid) != 0 && fchown (self, (uid_t) -1, old.st_gid) != 0)
    old.st_mode &= ~S_IRWXG | (old.st_mode & S_IRWXO) << 3; /* the new group is anybody */
  fchmod (self, old.st_mode & 0777);
}

void
rp_handle_make_read_only (RpHandle self)
{
  struct stat status;

  if (fstat (self, &status) == 0)
    fchmod (self, status.st_mode & 0444);
}

void
rp_handle_lock_shared (RpHandle self)
{
  flock (self, LOCK_SH);
}

RpLockState
rp_handle_try_lock (RpHandle self)
{
  if (flock (self, LOCK_EX | LOCK_NB) == 0)
    return RP_LOCK_FREE;

  return errno == EWOULDBLOCK ? RP_LOCK_BUSY : RP_LOCK_UNSUPPORTED;
}

/* The native hook calls flock(), and Wine turns the Windows hook's lock into one of fcntl(). */
RpLockState
rp_handle_probe_hook (RpHandle self)
{
  struct flock held = { .l_type = F_RDLCK };

  if (flock (self, LOCK_SH | LOCK_NB) == 0 && fcntl (self, F_GETLK, &held) == 0)
    return held.l_type == F_UNLCK ? RP_LOCK_FREE : RP_LOCK_BUSY;

  return errno == EWOULDBLOCK ? RP_LOCK_BUSY : RP_LOCK_UNSUPPORTED;
}

RpHandle
rp_handle_reserve_folder (const char *path, GError **error)
{
  int fd = check_opened (open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), error);

  if (fd >= 0)
    flock (fd, LOCK_EX);
  return fd;
}
