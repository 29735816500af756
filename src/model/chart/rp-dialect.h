#pragma once

#include <glib.h>

/* A pull reader for the game's dialect of JSON: commas are white space, strings may hold any raw
 * character, and the last of duplicate keys wins. It builds no tree; values are spans of the text,
 * so the effects that make up most of a chart cost only a scan. */

#define RP_CHART_ERROR (rp_chart_error_quark ())

typedef enum
{
  RP_CHART_ERROR_INVALID,
  RP_CHART_ERROR_OVER_LIMIT,
  RP_CHART_ERROR_MISFIT,
} RpChartError;

GQuark rp_chart_error_quark (void);

/* The text of a value, with its quotes or brackets; a key has no quotes. Empty if absent. */
typedef struct
{
  const char *start;
  gsize length;
} RpSpan;

typedef struct
{
  RpSpan key;
  RpSpan value;
} RpMember;

/* The first error is kept and ends every loop, so callers check once, at the end. */
typedef struct
{
  const char *text;
  const char *position;
  const char *end;
  guint depth;
  GError *error;
  GArray *members; /* of RpMember: the object read last */
} RpDialect;

void rp_dialect_init (RpDialect *self, GBytes *text);
void rp_dialect_clear (RpDialect *self);
void rp_dialect_fail (RpDialect *self, RpChartError code, const char *where, const char *format,
                      ...) G_GNUC_PRINTF (4, 5);

/* Steps into the next value if it opens with `bracket`. */
gboolean rp_dialect_enter (RpDialect *self, char bracket);
/* These return FALSE once they have stepped out of the object or array. */
gboolean rp_dialect_next_member (RpDialect *self, RpSpan *key);
gboolean rp_dialect_next_item (RpDialect *self);
RpSpan rp_dialect_read_value (RpDialect *self);

/* Reads the next value, for the getters below. Anything but an object has no members. */
void rp_dialect_read_object (RpDialect *self);
RpSpan rp_dialect_get (const RpDialect *self, const char *key);
double rp_dialect_get_number (RpDialect *self, const char *key, double fallback);
int rp_dialect_get_int (RpDialect *self, const char *key, int fallback);
gboolean rp_dialect_get_toggle (RpDialect *self, const char *key, gboolean fallback);
void rp_dialect_get_pair (const RpDialect *self, const char *key, RpSpan pair[2]);

/* An absent or null value gives the fallback; any other that is no number is an error. */
double rp_dialect_to_number (RpDialect *self, RpSpan value, double fallback);
int rp_dialect_to_int (RpDialect *self, RpSpan value, int fallback);

/* Bytes that are not UTF-8 become U+FFFD. */
char *rp_span_dup_string (RpSpan value);
gboolean rp_span_is_utf8 (RpSpan span);

static inline gboolean
rp_span_equal (RpSpan span, const char *text)
{
  return span.length == strlen (text) && memcmp (span.start, text, span.length) == 0;
}

static inline gboolean
rp_span_is_string (RpSpan value)
{
  return value.length >= 2 && value.start[0] == '"';
}

static inline RpSpan
rp_span_unquote (RpSpan value)
{
  return rp_span_is_string (value) ? (RpSpan){ value.start + 1, value.length - 2 } : value;
}

static inline gboolean
rp_span_is_word (RpSpan value, const char *word)
{
  return rp_span_equal (rp_span_unquote (value), word);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpDialect, rp_dialect_clear)
