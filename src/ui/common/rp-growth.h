#pragma once

#include <glib.h>

/* A list view makes or frees widgets for two hundred rows at once, which blocks the window. So a
 * list that is shorter than that grows and shrinks in steps, with time for a frame between them. */

#define RP_GROWTH_INTERVAL_MS 20

/* The next length of a list that has `length` rows and should have `wanted`. Freeing a row takes
 * half as long as making one. */
static inline guint
rp_growth_step (guint length, guint wanted, guint step)
{
  const guint n_rows_with_widgets = 205;

  length = MIN (length, n_rows_with_widgets);
  if (wanted < length - MIN (length, 2 * step))
    return length - 2 * step;

  return length + step < n_rows_with_widgets ? MIN (length + step, wanted) : wanted;
}
