#include "platform/rp-memory.h"

#include <unistd.h>

#include "platform/unix/rp-unix-private.h"

gboolean
rp_memory_randomize (gpointer data, gsize size, GError **error)
{
  return rp_unix_check (getentropy (data, size) == 0, error);
}

gconstpointer
rp_memory_find (gconstpointer data, gsize size, gconstpointer wanted, gsize wanted_size)
{
  return memmem (data, size, wanted, wanted_size);
}
