#pragma once

#include <glib.h>

/* A list view makes widgets for two hundred rows at once, which blocks the window. So a list that
 * is shorter than that grows in steps, with time for a frame between them. */

#define RP_GROWTH_INTERVAL_MS 20

/* The next length of a list that has `length` rows and should have `wanted`. */
static inline guint
rp_growth_step (guint length, guint wanted, guint step)
{
  const guint n_rows_with_widgets = 205;

  return length + step < n_rows_with_widgets ? MIN (length + step, wanted) : wanted;
}
