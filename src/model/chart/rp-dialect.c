#include "model/chart/rp-dialect.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DEPTH 64
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum
{
  WORD,
  BLANK,
  STRUCTURE,
};

static const guint8 classes[256] = {
  [' '] = BLANK,     ['\t'] = BLANK,    ['\n'] = BLANK,    ['\r'] = BLANK,
  [','] = BLANK,     ['{'] = STRUCTURE, ['}'] = STRUCTURE, ['['] = STRUCTURE,
  [']'] = STRUCTURE, [':'] = STRUCTURE, ['"'] = STRUCTURE,
};

/* clang-format off */
G_DEFINE_QUARK (rp-chart-error-quark, rp_chart_error)
/* clang-format on */

void
rp_dialect_init (RpDialect *self, GBytes *text)
{
  gsize size = g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";

  *self = (RpDialect){ .text = data,
                       .position = data,
                       .end = data + size,
                       .members = g_array_new (FALSE, FALSE, sizeof (RpMember)) };

  if (size >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0)
    self->position += 3;
}

void
rp_dialect_clear (RpDialect *self)
{
  g_clear_pointer (&self->members, g_array_unref);
  g_clear_error (&self->error);
}

void
rp_dialect_fail (RpDialect *self, RpChartError code, const char *where, const char *format, ...)
{
  va_list arguments;
  guint line = 1;

  self->position = self->end;
  if (self->error != NULL)
    return;

  for (const char *p = self->text; p < where; p++)
    line += *p == '\n';

  va_start (arguments, format);
  self->error = g_error_new_valist (RP_CHART_ERROR, code, format, arguments);
  va_end (arguments);
  g_prefix_error (&self->error, _ ("Line %u: "), line);
}

static void
fail_expecting (RpDialect *self, const char *complaint)
{
  rp_dialect_fail (self, RP_CHART_ERROR_INVALID, self->position, "%s",
                   self->position == self->end ? _ ("the chart is cut short") : complaint);
}

/* The next character that matters, or NUL at the end. */
static inline char
peek (RpDialect *self)
{
  const char *p = self->position;

  while (p < self->end && classes[(guint8) *p] == BLANK)
    p++;

  self->position = p;
  return (char) (p < self->end ? *p : '\0');
}

static inline void
skip_string (RpDialect *self)
{
  const char *p = self->position + 1;

  for (; p < self->end && *p != '"'; p++)
    if (G_UNLIKELY (*p == '\\') && p + 1 < self->end)
      p++;

  if (p < self->end)
    self->position = p + 1;
  else
    rp_dialect_fail (self, RP_CHART_ERROR_INVALID, self->position,
                     _ ("the chart is cut short inside a text"));
}

static inline void
skip_word (RpDialect *self)
{
  const char *p = self->position;

  while (p < self->end && classes[(guint8) *p] == WORD)
    p++;

  if (p == self->position)
    fail_expecting (self, _ ("a value is missing"));
  else
    self->position = p;
}

gboolean
rp_dialect_enter (RpDialect *self, char bracket)
{
  if (peek (self) != bracket)
    return FALSE;

  self->position++;
  if (++self->depth > MAX_DEPTH)
    rp_dialect_fail (self, RP_CHART_ERROR_OVER_LIMIT, self->position,
                     _ ("the chart is nested deeper than the limit of %d"), MAX_DEPTH);

  return TRUE;
}

static inline gboolean
leave (RpDialect *self, char bracket)
{
  if (peek (self) != bracket)
    return self->error != NULL;

  self->position++;
  self->depth--;
  return TRUE;
}

gboolean
rp_dialect_next_member (RpDialect *self, RpSpan *key)
{
  if (leave (self, '}'))
    return FALSE;

  if (peek (self) != '"')
    {
      fail_expecting (self, _ ("a name in straight double quotes is missing"));
      return FALSE;
    }

  key->start = self->position + 1;
  skip_string (self);
  key->length = self->position - 1 - key->start;

  if (peek (self) != ':')
    {
      fail_expecting (self, _ ("a colon is missing"));
      return FALSE;
    }

  self->position++;
  return TRUE;
}

gboolean
rp_dialect_next_item (RpDialect *self)
{
  return !leave (self, ']');
}

/* Recursion is bounded by MAX_DEPTH. */
RpSpan
rp_dialect_read_value (RpDialect *self)
{
  char first = peek (self);
  const char *start = self->position;
  RpSpan key;

  if (first == '"')
    skip_string (self);
  else if (first == '[' && rp_dialect_enter (self, '['))
    while (rp_dialect_next_item (self))
      rp_dialect_read_value (self);
  else if (first == '{' && rp_dialect_enter (self, '{'))
    while (rp_dialect_next_member (self, &key))
      rp_dialect_read_value (self);
  else
    skip_word (self);

  return (RpSpan){ start, self->error == NULL ? self->position - start : 0 };
}

void
rp_dialect_read_object (RpDialect *self)
{
  guint count = 0;
  RpSpan key;

  if (!rp_dialect_enter (self, '{'))
    rp_dialect_read_value (self);
  else
    while (rp_dialect_next_member (self, &key))
      {
        /* Grown in steps: appending one by one would double the time a chart takes. */
        if (count == self->members->len)
          g_array_set_size (self->members, 2 * count + 16);
        g_array_index (self->members, RpMember, count++) =
          (RpMember){ key, rp_dialect_read_value (self) };
      }

  g_array_set_size (self->members, count);
}

RpSpan
rp_dialect_get (const RpDialect *self, const char *key)
{
  gsize length = strlen (key);

  for (guint i = self->members->len; i > 0; i--)
    {
      const RpMember *member = &g_array_index (self->members, RpMember, i - 1);

      if (member->key.length == length && memcmp (member->key.start, key, length) == 0)
        return member->value;
    }

  return (RpSpan){ self->position, 0 };
}

static gboolean
parse_number (RpSpan text, double *number)
{
  char buffer[128];
  guint32 whole = 0;
  gsize digits = 0;
  char *end;

  /* Nearly every number in a chart is a small whole one. */
  for (; digits < text.length && digits < 9 && g_ascii_isdigit (text.start[digits]); digits++)
    whole = whole * 10 + (text.start[digits] - '0');

  *number = whole;
  if (digits == text.length)
    return digits > 0;

  if (text.length >= sizeof buffer)
    return FALSE;

  memcpy (buffer, text.start, text.length);
  buffer[text.length] = '\0';
  *number = g_ascii_strtod (buffer, &end);

  return end == buffer + text.length && isfinite (*number);
}

static gboolean
is_absent (RpSpan value)
{
  return rp_span_unquote (value).length == 0 || rp_span_equal (value, "null");
}

static void
fail_on_value (RpDialect *self, RpSpan value, const char *wanted)
{
  g_autofree char *shown = g_utf8_make_valid (value.start, (gssize) MIN (value.length, 40));

  /* Translators: a value from the chart, then “a number” or “on or off”. */
  rp_dialect_fail (self, RP_CHART_ERROR_INVALID, value.start, _ ("%s should be %s"), shown, wanted);
}

double
rp_dialect_to_number (RpDialect *self, RpSpan value, double fallback)
{
  double number;

  if (parse_number (rp_span_unquote (value), &number))
    return number;

  if (!is_absent (value))
    fail_on_value (self, value, _ ("a number"));

  return fallback;
}

int
rp_dialect_to_int (RpDialect *self, RpSpan value, int fallback)
{
  double number = rp_dialect_to_number (self, value, fallback);

  /* Half the range, so that two of them can be added. */
  return (int) CLAMP (number, G_MININT / 2, G_MAXINT / 2);
}

double
rp_dialect_get_number (RpDialect *self, const char *key, double fallback)
{
  return rp_dialect_to_number (self, rp_dialect_get (self, key), fallback);
}

int
rp_dialect_get_int (RpDialect *self, const char *key, int fallback)
{
  return rp_dialect_to_int (self, rp_dialect_get (self, key), fallback);
}

gboolean
rp_dialect_get_toggle (RpDialect *self, const char *key, gboolean fallback)
{
  RpSpan value = rp_dialect_get (self, key);
  RpSpan word = rp_span_unquote (value);

  if (rp_span_equal (word, "true") || rp_span_equal (word, "Enabled"))
    return TRUE;
  if (rp_span_equal (word, "false") || rp_span_equal (word, "Disabled"))
    return FALSE;

  if (!is_absent (value))
    fail_on_value (self, value, _ ("on or off"));

  return fallback;
}

void
rp_dialect_get_pair (const RpDialect *self, const char *key, RpSpan pair[2])
{
  RpSpan value = rp_dialect_get (self, key);
  /* The span has been read once already, so this second reading cannot fail. */
  RpDialect inner = { .text = self->text,
                      .position = value.start,
                      .end = value.start + value.length };

  pair[0] = pair[1] = (RpSpan){ value.start, 0 };

  if (rp_dialect_enter (&inner, '['))
    for (guint i = 0; i < 2 && rp_dialect_next_item (&inner); i++)
      pair[i] = rp_dialect_read_value (&inner);
}

/* Reads the \uXXXX at `p`, or returns 0. */
static gunichar2
read_code_unit (const char *p, const char *end)
{
  gunichar2 unit = 0;

  if (end - p < 6 || p[0] != '\\' || p[1] != 'u')
    return 0;

  for (guint i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return 0;
      unit = unit << 4 | g_ascii_xdigit_value (p[i]);
    }

  return unit;
}

/* Appends the escape at `p` and returns what follows it. */
static const char *
unescape (GString *out, const char *p, const char *end)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  gunichar2 units[2] = { read_code_unit (p, end), 0 };
  const char *letter = memchr (letters, p[1], sizeof letters - 1);
  g_autofree char *character = NULL;

  if (units[0] == 0)
    {
      if (letter != NULL)
        g_string_append_c (out, meanings[letter - letters]);
      return p + 2;
    }

  if (g_unichar_type (units[0]) == G_UNICODE_SURROGATE)
    units[1] = read_code_unit (p + 6, end);

  character = g_utf16_to_utf8 (units, 2, NULL, NULL, NULL);
  g_string_append (out, character != NULL ? character : "\ufffd");

  return p + (units[1] != 0 ? 12 : 6);
}

char *
rp_span_dup_string (RpSpan value)
{
  g_autoptr (GString) out = g_string_new (NULL);
  RpSpan text = rp_span_unquote (value);
  const char *end = text.start + text.length;

  if (rp_span_equal (value, "null"))
    return g_strdup ("");

  for (const char *p = text.start; p < end;)
    if (*p == '\\' && p + 1 < end)
      p = unescape (out, p, end);
    else
      g_string_append_c (out, *p++);

  return g_utf8_make_valid (out->str, (gssize) out->len);
}

/* GLib stops at a NUL, which a file may be padded with. */
gboolean
rp_span_is_utf8 (RpSpan span)
{
  const char *end = span.start + span.length;

  for (const char *p = span.start; !g_utf8_validate_len (p, end - p, &p); p++)
    if (*p != '\0')
      return FALSE;

  return TRUE;
}
