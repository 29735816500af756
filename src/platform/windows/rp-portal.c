#include "platform/rp-portal.h"

/* Windows has no document portal. */

gboolean
rp_portal_holds (const char *path)
{
  return FALSE;
}

char *
rp_portal_dup_host_path (const char *path)
{
  return NULL;
}
