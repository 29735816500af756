#include "library/rp-lock.h"

#include <fcntl.h>

#include <glib/gstdio.h>
#include <sys/file.h>

#include "library/rp-library.h"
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
