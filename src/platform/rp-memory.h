#pragma once

#include <glib.h>

/* Fills up to 256 bytes with the system's randomness, which is fit for secrets. */
gboolean rp_memory_randomize (gpointer data, gsize size, GError **error);

/* Where `wanted` first stands in `data`, or NULL. */
gconstpointer rp_memory_find (gconstpointer data, gsize size, gconstpointer wanted,
                              gsize wanted_size);
