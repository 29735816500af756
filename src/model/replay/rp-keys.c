#include "model/replay/rp-keys.h"

#include <glib/gi18n.h>

static const char *const names[] = {
  [1] = NC_ ("key", "Left Click"),    [2] = NC_ ("key", "Right Click"),
  [4] = NC_ ("key", "Middle Click"),  [5] = NC_ ("key", "Mouse 4"),
  [6] = NC_ ("key", "Mouse 5"),       [8] = NC_ ("key", "Backspace"),
  [9] = NC_ ("key", "Tab"),           [13] = NC_ ("key", "Enter"),
  [16] = NC_ ("key", "Shift"),        [17] = NC_ ("key", "Ctrl"),
  [18] = NC_ ("key", "Alt"),          [19] = NC_ ("key", "Pause"),
  [20] = NC_ ("key", "Caps Lock"),    [21] = NC_ ("key", "Hangul"),
  [25] = NC_ ("key", "Hanja"),        [27] = NC_ ("key", "Esc"),
  [32] = NC_ ("key", "Space"),        [33] = NC_ ("key", "Page Up"),
  [34] = NC_ ("key", "Page Down"),    [35] = NC_ ("key", "End"),
  [36] = NC_ ("key", "Home"),         [37] = NC_ ("key", "Left"),
  [38] = NC_ ("key", "Up"),           [39] = NC_ ("key", "Right"),
  [40] = NC_ ("key", "Down"),         [44] = NC_ ("key", "Print Screen"),
  [45] = NC_ ("key", "Insert"),       [46] = NC_ ("key", "Delete"),
  [91] = NC_ ("key", "Left Super"),   [92] = NC_ ("key", "Right Super"),
  [93] = NC_ ("key", "Menu"),         [144] = NC_ ("key", "Num Lock"),
  [145] = NC_ ("key", "Scroll Lock"), [160] = NC_ ("key", "Left Shift"),
  [161] = NC_ ("key", "Right Shift"), [162] = NC_ ("key", "Left Ctrl"),
  [163] = NC_ ("key", "Right Ctrl"),  [164] = NC_ ("key", "Left Alt"),
  [165] = NC_ ("key", "Right Alt"),
};

static char *
dup_name (guint code, gboolean is_translated)
{
  if (code < G_N_ELEMENTS (names) && names[code] != NULL)
    return g_strdup (is_translated ? g_dpgettext2 (NULL, "key", names[code]) : names[code]);

  if ((code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z'))
    return g_strdup_printf ("%c", (int) code);

  if (code >= 96 && code <= 111 && code != 108)
    /* Translators: a key of the numeric keypad. */
    return g_strdup_printf (is_translated ? C_ ("key", "Num %c") : "Num %c",
                            "0123456789*+ -./"[code - 96]);

  if (code >= 112 && code <= 135)
    return g_strdup_printf ("F%u", code - 111);

  /* Punctuation as on a US keyboard; the file does not record the layout. */
  if (code >= 186 && code <= 192)
    return g_strdup_printf ("%c", ";=,-./`"[code - 186]);
  if (code >= 219 && code <= 222)
    return g_strdup_printf ("%c", "[\\]'"[code - 219]);

  return g_strdup_printf ("#%u", code);
}

char *
rp_key_dup_name (guint code)
{
  return dup_name (code, TRUE);
}

char *
rp_key_dup_english_name (guint code)
{
  return dup_name (code, FALSE);
}

int
rp_key_get_position (guint code)
{
  /* The escapes are Esc, Tab, Caps Lock, the left modifiers and punctuation. */
  static const char keys[] = "\x1b\xc0\x09\x14\xa0\xa2"
                             "1QAZ\xa4"
                             "2WSX3EDC4RFV5TGB 6YHN7UJM8IK\xbc"
                             "9OL\xbe"
                             "0P\xba\xbf\xbd\xdb\xde\xbb\xdd\xdc";
  const char *found = code <= G_MAXUINT8 ? memchr (keys, (int) code, sizeof keys - 1) : NULL;

  return (int) (found != NULL ? (gsize) (found - keys) : sizeof keys + code);
}

int
rp_key_parse (const char *text)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (text, -1));
  g_autofree char *wanted = g_utf8_casefold (valid, -1);
  guint64 number;

  /* English comes first, so that a script means the same in every language. */
  for (gboolean is_translated = FALSE; is_translated <= TRUE; is_translated++)
    for (int code = 1; code <= G_MAXUINT8; code++)
      {
        g_autofree char *name = dup_name (code, is_translated);
        g_autofree char *folded = g_utf8_casefold (name, -1);

        if (g_str_equal (folded, wanted))
          return code;
      }

  return g_ascii_string_to_unsigned (wanted + (*wanted == '#'), 10, 1, G_MAXUINT16, &number, NULL)
           ? (int) number
           : 0;
}
