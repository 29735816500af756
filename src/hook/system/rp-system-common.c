#include "hook/system/rp-system.h"

static char hook_folder[RP_PATH_SIZE];

void
rp_system_set_folder (const char *folder)
{
  snprintf (hook_folder, sizeof hook_folder, "%s", folder);
}

void
rp_system_get_path (char *path, size_t size, const char *name, const char *more)
{
  if (snprintf (path, size, "%s" RP_SEPARATOR "%s%s%s", hook_folder, name,
                more != NULL ? RP_SEPARATOR : "", more != NULL ? more : "")
      >= (int) size)
    path[0] = '\0';
}

double
rp_system_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

int64_t
rp_system_wall_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_REALTIME, &now);
  return (int64_t) now.tv_sec * 1000000 + now.tv_nsec / 1000;
}
