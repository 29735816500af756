#include "util/rp-text.h"

#include <stdlib.h>

static GRegex *
rich_text_tag (void)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (
      &regex,
      g_regex_new ("</?(?:b|i|u|s|br|nobr|sub|sup|size|color|alpha|material|quad|mark|font|align"
                   "|cspace|mspace|space|voffset|pos|indent|rotate|line-height|smallcaps"
                   "|uppercase|lowercase|#[0-9a-f]{3,8})(?: *=[^<>]{0,200})?>",
                   G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL));

  return regex;
}

char *
rp_text_strip_rich (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *bare = g_regex_replace_literal (rich_text_tag (), valid, -1, 0, "", 0, NULL);
  GString *line = g_string_new (NULL);
  gboolean space_due = FALSE;

  for (const char *p = bare != NULL ? bare : valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == ' ' || g_unichar_iscntrl (c))
        {
          space_due = line->len > 0;
          continue;
        }

      if (space_due)
        g_string_append_c (line, ' ');
      g_string_append_unichar (line, c);
      space_due = FALSE;
    }

  return g_string_free (line, FALSE);
}

static gboolean
is_direction_override (gunichar c)
{
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
rp_text_printable (const char *text)
{
  char *printable = g_utf8_make_valid (text, -1), *out = printable;

  /* A space is never longer than what it replaces. */
  for (const char *p = printable; *p != '\0';)
    {
      const char *next = g_utf8_next_char (p);

      if (g_ascii_isprint (*p)
          || !(g_unichar_iscntrl (g_utf8_get_char (p))
               || is_direction_override (g_utf8_get_char (p))))
        while (p < next)
          *out++ = *p++;
      else
        *out++ = ' ';
      p = next;
    }

  *out = '\0';
  return printable;
}

typedef struct
{
  gunichar letter;
  const char *plain;
} PlainLetter;

static const PlainLetter plain_letters[] = {
#include "util/rp-plain-letters.inc"
};

static int
compare_letters (gconstpointer letter, gconstpointer row)
{
  return (int) *(const gunichar *) letter - (int) ((const PlainLetter *) row)->letter;
}

static char *
fold_unicode (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *decomposed = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);
  g_autofree char *lower = g_utf8_casefold (decomposed, -1);
  g_autoptr (GString) bare = g_string_new (NULL);

  for (const char *p = lower; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      const PlainLetter *row =
        bsearch (&c, plain_letters, G_N_ELEMENTS (plain_letters), sizeof *row, compare_letters);

      if (row != NULL)
        g_string_append (bare, row->plain);
      /* Only this block of accents goes: Japanese voicing marks change the word. */
      else if (c < 0x300 || c > 0x36f)
        g_string_append_unichar (bare, c);
    }

  /* Recomposed, so that one Hangul syllable does not match the start of another. */
  return g_utf8_normalize (bare->str, -1, G_NORMALIZE_NFC);
}

char *
rp_text_fold_case (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

char *
rp_text_fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : fold_unicode (text);
}

gboolean
rp_text_parse_flags (const char *text, const char *const *flag_names, guint *flags)
{
  g_auto (GStrv) names = g_strsplit (text, ",", -1);

  *flags = 0;
  for (char **name = names; *name != NULL; name++)
    {
      guint bit = 0;

      while (flag_names[bit] != NULL
             && g_ascii_strcasecmp (g_strstrip (*name), flag_names[bit]) != 0)
        bit++;
      if (flag_names[bit] == NULL)
        return FALSE;

      *flags |= 1 << bit;
    }

  return TRUE;
}

char *
rp_text_from_flags (guint flags, const char *const *flag_names)
{
  GString *text = g_string_new (NULL);

  for (guint bit = 0; flag_names[bit] != NULL; bit++)
    if (flags & 1 << bit)
      g_string_append_printf (text, text->len > 0 ? ",%s" : "%s", flag_names[bit]);

  return g_string_free (text, FALSE);
}

int
rp_text_compare_items (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

gboolean
rp_text_parse_int (const char *text, int min, int max, int *value)
{
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, min, max, &number, NULL))
    return FALSE;

  *value = (int) number;
  return TRUE;
}

gboolean
rp_text_parse_pair (const char *text, const char *separator, int *first, int *second)
{
  g_auto (GStrv) parts = g_regex_split_simple (separator, text, 0, 0);

  return g_strv_length (parts) == 2 && rp_text_parse_int (g_strstrip (parts[0]), 0, G_MAXINT, first)
         && rp_text_parse_int (g_strstrip (parts[1]), 0, G_MAXINT, second);
}

gboolean
rp_text_parse_range (const char *text, int *first, int *last)
{
  return rp_text_parse_pair (text, "\\.\\.", first, last) && *first < *last;
}

gboolean
rp_text_parse_time (const char *text, double *seconds)
{
  static const char pattern[] =
    "^ *([-+]|−)?(\\d{1,7}|(\\d{1,4}:)?\\d{1,4}:[0-5]?\\d|(?=[.,]\\d))([.,]\\d*)? *s? *$";
  g_autofree char *plain = g_strdelimit (g_strdup (text), ",", '.');
  char *rest = plain + strcspn (plain, ".0123456789");
  double sum = 0;

  if (!g_regex_match_simple (pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
    return FALSE;

  do
    sum = sum * 60 + g_ascii_strtod (rest, &rest);
  while (*rest++ == ':');

  *seconds = strchr (text, '-') != NULL || strstr (text, "−") != NULL ? -sum : sum;
  return TRUE;
}
