#pragma once

#include <glib.h>

/* A title without the game's rich-text tags, on one line. Other angle brackets stay. */
char *rp_text_strip_rich (const char *text);

/* Valid UTF-8 on one line, with no character that could steer a terminal. */
char *rp_text_printable (const char *text);

/* The same for texts that differ only in letter case, or in how their accents are encoded. */
char *rp_text_fold_case (const char *text);
/* The form in which text is searched: letter case, width and accents make no difference, and
 * Latin letters are spelled as on an English keyboard (ł as l, æ as ae). It ignores the locale. */
char *rp_text_fold (const char *text);

/* Names with commas between them, as a bit for each name's place in `flag_names`. */
gboolean rp_text_parse_flags (const char *text, const char *const *flag_names, guint *flags);
char *rp_text_from_flags (guint flags, const char *const *flag_names);

gboolean rp_text_parse_int (const char *text, int min, int max, int *value);
/* Reads two numbers, neither negative. `separator` is a regular expression. */
gboolean rp_text_parse_pair (const char *text, const char *separator, int *first, int *second);
/* Reads "A..B", with A below B. */
gboolean rp_text_parse_range (const char *text, int *first, int *last);

/* Seconds, as in "3.2", "3,2", "3.2s", "-0.05", "1:03.5" or "1:02:03". */
gboolean rp_text_parse_time (const char *text, double *seconds);

/* For g_ptr_array_sort(): by bytes, so that the order is the same in every locale. */
int rp_text_compare_items (gconstpointer a, gconstpointer b);

static inline gboolean
rp_text_is_empty (const char *text)
{
  return text == NULL || *text == '\0';
}
