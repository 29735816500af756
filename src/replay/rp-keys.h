#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Keys are Windows virtual-key codes. 0 is no key. */

/* The key's label; an unknown code is shown as its number. */
char *rp_key_dup_name (guint code);

/* A number that grows from left to right across a QWERTY keyboard. */
int rp_key_get_position (guint code);

/* Polling reports Shift, Ctrl and Alt twice: under these codes, and as the left or right key. */
static inline gboolean
rp_key_is_duplicate (guint code)
{
  return code >= 16 && code <= 18;
}

G_END_DECLS
