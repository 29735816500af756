#include "platform/rp-portal.h"

#include <limits.h>
#include <sys/xattr.h>

#include "platform/rp-files.h"

/* The sandbox mounts the portal here, and links to it from the runtime folder. */
#define SANDBOX_MOUNT "/run/flatpak/doc"

gboolean
rp_portal_holds (const char *path)
{
  g_autofree char *mount = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return rp_file_is_within (path, SANDBOX_MOUNT) || rp_file_is_within (path, mount);
}

/* Not through GIO, which would escape every byte that is not ASCII. */
char *
rp_portal_dup_host_path (const char *path)
{
  char host_path[PATH_MAX];
  gssize size = getxattr (path, "user.document-portal.host-path", host_path, sizeof host_path);

  return size > 0 ? g_strndup (host_path, size) : NULL;
}
