#include "util/rp-lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "library/core/rp-library.h"
#include "util/rp-file.h"

/* The file holds its owner's name, for whoever finds it locked. */
int
rp_lock_take (const char *name, const char *busy_text, GError **error)
{
  g_autofree char *data = rp_library_dup_data_dir (RP_LIBRARY_PLAYER);
  g_autofree char *path = g_build_filename (data, name, NULL);
  g_autofree char *holder = NULL;
  int fd;

  if (!rp_file_make_directory (data, error))
    return -1;

  fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) == 0)
    {
      holder = g_strdup_printf ("%s, PID %d", g_get_prgname (), (int) getpid ());
      if (g_file_set_contents_full (path, holder, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return fd;
    }
  else if (g_file_get_contents (path, &holder, NULL, error))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, "%s (%s)", busy_text, holder);

  if (fd >= 0)
    close (fd);
  return -1;
}

RpLock
rp_lock_folder (const char *path)
{
  int fd = g_open (path, O_RDONLY | O_CLOEXEC, 0);

  if (fd >= 0)
    flock (fd, LOCK_EX);
  return fd;
}

RpLock
rp_lock_share (const char *path)
{
  int fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd >= 0)
    flock (fd, LOCK_SH);
  return fd;
}

gboolean
rp_lock_is_shared (const char *path)
{
  g_auto (RpLock) fd = g_open (path, O_RDWR | O_CLOEXEC, 0);

  return fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void
rp_lock_release (RpLock lock)
{
  if (lock >= 0)
    close (lock);
}
