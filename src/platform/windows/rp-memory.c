#include "platform/rp-memory.h"

#include "platform/windows/rp-windows-private.h"

#include <bcrypt.h>

gboolean
rp_memory_randomize (gpointer data, gsize size, GError **error)
{
  NTSTATUS status = BCryptGenRandom (NULL, data, size, BCRYPT_USE_SYSTEM_PREFERRED_RNG);

  SetLastError (ERROR_GEN_FAILURE);
  return rp_windows_check (BCRYPT_SUCCESS (status), error);
}

gconstpointer
rp_memory_find (gconstpointer data, gsize size, gconstpointer wanted, gsize wanted_size)
{
  for (gsize i = 0; i + wanted_size <= size; i++)
    if (memcmp ((const char *) data + i, wanted, wanted_size) == 0)
      return (const char *) data + i;

  return NULL;
}
