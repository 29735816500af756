#include "util/rp-number.h"

#include <math.h>

/* The first group has the digits before the fraction, and the last has the fraction's. */
#define GROUPED "^([1-9][0-9]{0,2}([., ])[0-9]{3}(?:\\2[0-9]{3})*)(?:(?!\\2)[.,]([0-9]*))?$"
#define PLAIN "^(?=.*[0-9])([0-9]*)()(?:[.,]([0-9]*))?$"

/* With ASCII digits and marks, and a space for any other way of setting thousands apart. */
static char *
dup_plain_text (const char *text)
{
  g_autofree char *narrow = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  GString *plain = g_string_new (NULL);

  for (const char *p = narrow; p != NULL && *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (g_unichar_isdigit (c))
        c = '0' + g_unichar_digit_value (c);
      else if (c == '\'' || c == 0x2019)
        c = ' ';
      else if (c == 0x3002) /* the full stop of Chinese and Japanese keyboards */
        c = '.';
      g_string_append_unichar (plain, c);
    }

  return g_strstrip (g_string_free (plain, FALSE));
}

static gboolean
read_as (const char *pattern, const char *text, double *number)
{
  g_auto (GStrv) groups = g_regex_split_simple (pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
  g_autoptr (GString) digits = g_string_new ("0");

  if (g_strv_length (groups) < 4)
    return FALSE;

  for (const char *p = groups[1]; *p != '\0'; p++)
    if (g_ascii_isdigit (*p))
      g_string_append_c (digits, *p);
  g_string_append_printf (digits, ".%s", groups[3]);

  *number = g_ascii_strtod (digits->str, NULL);
  return isfinite (*number);
}

gboolean
rp_number_parse (const char *text, char decimal_mark, double *number)
{
  g_autofree char *plain = dup_plain_text (text);

  return (strchr (plain, decimal_mark) != NULL && read_as (PLAIN, plain, number))
         || read_as (GROUPED, plain, number) || read_as (PLAIN, plain, number);
}
