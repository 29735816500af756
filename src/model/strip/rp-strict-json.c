#include "model/strip/rp-strict-json.h"

#include <math.h>

#include "util/rp-json.h"

/* Enough for the smallest double. */
#define MAX_DECIMALS 340

void
rp_strict_json_add_string (GString *out, const char *text)
{
  g_autoptr (json_object) string = rp_json_string (text);

  g_string_append (out, json_object_to_json_string_ext (string, JSON_C_TO_STRING_NOSLASHESCAPE));
}

void
rp_strict_json_copy_text (GString *out, RpSpan inside)
{
  g_autofree char *text = rp_span_dup_string ((RpSpan){ inside.start - 1, inside.length + 2 });

  rp_strict_json_add_string (out, text);
}

static gboolean
is_plain_number (const char *word)
{
  const char *whole = word + (*word == '-');
  const char *point = whole + strspn (whole, "0123456789");

  if (point == whole || (*whole == '0' && point > whole + 1))
    return FALSE;

  return *point == '\0'
         || (*point == '.' && point[1] != '\0'
             && point[1 + strspn (point + 1, "0123456789")] == '\0');
}

static void
add_decimal (GString *out, double number)
{
  char text[2 * MAX_DECIMALS];

  for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++)
    {
      char format[16];

      g_snprintf (format, sizeof format, "%%.%df", decimals);
      if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, number), NULL) == number)
        break;
    }

  g_string_append (out, text);
}

static void
copy_word (GString *out, RpSpan value)
{
  g_autofree char *word = g_utf8_make_valid (value.start, (gssize) value.length);
  char *end;
  double number = g_ascii_strtod (word, &end);

  if (is_plain_number (word)
      || g_strv_contains ((const char *const[]){ "true", "false", "null", NULL }, word))
    g_string_append (out, word);
  else if (*end == '\0' && isfinite (number))
    add_decimal (out, number);
  else
    rp_strict_json_add_string (out, word);
}

/* Recursion is bounded by the reader. */
void
rp_strict_json_copy (GString *out, RpDialect *reader)
{
  gboolean is_object = rp_dialect_enter (reader, '{');
  RpSpan key, value;

  if (is_object || rp_dialect_enter (reader, '['))
    {
      g_string_append_c (out, is_object ? '{' : '[');
      for (guint i = 0;
           is_object ? rp_dialect_next_member (reader, &key) : rp_dialect_next_item (reader); i++)
        {
          g_string_append (out, i > 0 ? ", " : "");
          if (is_object)
            {
              rp_strict_json_copy_text (out, key);
              g_string_append (out, ": ");
            }
          rp_strict_json_copy (out, reader);
        }
      g_string_append_c (out, is_object ? '}' : ']');
      return;
    }

  value = rp_dialect_read_value (reader);
  if (rp_span_is_string (value))
    rp_strict_json_copy_text (out, rp_span_unquote (value));
  else
    copy_word (out, value);
}
