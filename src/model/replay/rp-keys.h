#pragma once

#include <glib.h>

/* Keys are Windows virtual-key codes. 0 is no key. */

/* The key's label; an unknown code is shown as its number. */
char *rp_key_dup_name (guint code);
/* For a file, which must mean the same in every language. */
char *rp_key_dup_english_name (guint code);

/* From such a label in any letter case, or from a code of two digits or more. 0 if it is neither.
 */
int rp_key_parse (const char *text);

/* A number that grows from left to right across a QWERTY keyboard. */
int rp_key_get_position (guint code);

/* Whether it types a letter, a digit or a sign. */
static inline gboolean
rp_key_is_character (guint code)
{
  return (code >= '0' && code <= 'Z') || (code >= 96 && code <= 111)
         || (code >= 186 && code <= 222);
}

/* Polling reports Shift, Ctrl and Alt twice: under these codes, and as the left or right key. */
static inline gboolean
rp_key_is_duplicate (guint code)
{
  return code >= 16 && code <= 18;
}
