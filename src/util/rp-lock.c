#include "util/rp-lock.h"

#include "platform/rp-process.h"
#include "util/rp-file.h"

/* The file holds its owner's name, for whoever finds it locked. */
RpHandle
rp_lock_take (const char *name, const char *busy_text, GError **error)
{
  g_autofree char *data = rp_folder_dup_path (RP_FOLDER_DATA, NULL);
  g_autofree char *path = rp_folder_dup_path (RP_FOLDER_DATA, name);
  g_autofree char *holder = NULL;
  g_auto (RpHandle) file = -1;

  if (!rp_file_make_directory (data, error))
    return -1;

  file = rp_handle_open (path, RP_OPEN_CREATE, error);
  if (file < 0)
    rp_file_prefix_error (error, path);
  else if (rp_handle_try_lock (file) == RP_LOCK_FREE)
    {
      holder = g_strdup_printf ("%s, PID %d", g_get_prgname (), rp_process_get_id ());
      if (g_file_set_contents_full (path, holder, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return g_steal_fd (&file);
    }
  else if (g_file_get_contents (path, &holder, NULL, error))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, "%s (%s)", busy_text, holder);

  return -1;
}

RpHandle
rp_lock_share (const char *path)
{
  RpHandle file = rp_handle_open (path, RP_OPEN_CREATE, NULL);

  if (file >= 0)
    rp_handle_lock_shared (file);
  return file;
}

gboolean
rp_lock_is_shared (const char *path)
{
  g_auto (RpHandle) file =
    g_file_test (path, G_FILE_TEST_EXISTS) ? rp_handle_open (path, RP_OPEN_CREATE, NULL) : -1;

  return file >= 0 && rp_handle_try_lock (file) == RP_LOCK_BUSY;
}
