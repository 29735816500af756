#pragma once

#include <glib.h>

/* Counts the items whose time is less than `time`. The items are `size` bytes each and in order,
 * and each has its time as a double at `offset`. */
static inline guint
rp_bisect (gconstpointer items, guint n_items, gsize size, gsize offset, double time)
{
  guint low = 0, high = n_items;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (G_STRUCT_MEMBER (double, items, middle *size + offset) < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}
