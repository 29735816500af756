#include "library/browse/rp-query.h"

#include <glib/gi18n.h>
#include <math.h>

#include "library/browse/rp-run-row.h"
#include "library/core/rp-library-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define MAX_TERMS 100
#define PERCENT 100

/* So that 98 / 100 still equals an X-accuracy computed as 0.98. */
#define SLACK 1e-9

#define KEYS_OF(table) "SELECT key FROM user." table " CROSS JOIN details ON id = run_id"
/* Many runs share a title, so this leaps through the index from each title to the next. */
#define KEYS_BY_WORD                                                                               \
  "WITH titles (found) AS (SELECT min (title) FROM runs UNION ALL"                                 \
  " SELECT (SELECT min (title) FROM runs WHERE title > found) FROM titles WHERE found NOT NULL)"   \
  " SELECT key FROM titles CROSS JOIN runs ON title = found WHERE instr (found, ?)"

/* The stretch that a typed value stands for: 2026-11 is all of November. A number is a point for
 * comparisons, and on its own whatever is shown as that number. */
typedef struct
{
  double start;
  double end;
  double shown_start;
  double shown_end;
} Extent;

typedef struct _Field Field;

struct _Field
{
  const char *name;
  gboolean (*parse) (const Field *field, const char *value, RpTerm *term, GError **error);
  const char *sql; /* a column, or a statement that selects keys */
  double scale;    /* typed units per stored unit */
  double shown_step;
  char *(*dup_argument) (const char *value); /* for that statement */
};

#define refuse(error, ...)                                                                         \
  rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_QUERY, __VA_ARGS__)

/* The least stored value that is shown as `number`, given how far rounding reaches. A percentage
 * is never rounded up to 100. */
static double
least_shown_as (const Field *field, double number, double reach)
{
  if (field->scale == PERCENT && fabs (number - 100) < SLACK)
    return 1 - SLACK;

  return (number - reach) / field->scale;
}

static gboolean
parse_number (const Field *field, const char *value, Extent *extent)
{
  g_autofree char *text = g_strdelimit (g_strdup (value), ",", '.');
  const char *point = strchr (text, '.');
  char *end;
  double number = g_ascii_strtod (text, &end);
  double typed_step = point != NULL && point < end ? pow (10, (double) (point + 1 - end)) : 1;
  double reach = MIN (field->shown_step, typed_step) / 2;

  if (end == text || !isfinite (number)
      || (*end != '\0' && !g_str_equal (end, "%") && !g_str_equal (end, "x")))
    return FALSE;

  extent->start = number / field->scale - SLACK;
  extent->end = number / field->scale + SLACK;
  extent->shown_start = least_shown_as (field, number, reach);
  extent->shown_end = least_shown_as (field, number + typed_step, reach);
  return TRUE;
}

/* The first second of a day in the user's time zone, where clocks may skip midnight or repeat it.
 */
static double
find_day_start (const GDate *day)
{
  g_autoptr (GDateTime) start = g_date_time_new_local (
    g_date_get_year (day), g_date_get_month (day), g_date_get_day (day), 0, 0, 0);
  g_autoptr (GDateTime) before = g_date_time_new_from_unix_local (g_date_time_to_unix (start) - 1);

  /* GLib takes the second of two midnights. */
  if (before != NULL && g_date_time_get_day_of_month (before) == g_date_get_day (day))
    return (double) g_date_time_to_unix (before) - g_date_time_get_hour (before) * 3600
           - g_date_time_get_minute (before) * 60 - g_date_time_get_second (before);

  return (double) g_date_time_to_unix (start);
}

/* Returns how many of year, month and day were given, or 0 if the text is no date. */
static guint
parse_first_day (const char *value, GDate *day)
{
  g_auto (GStrv) parts = g_strsplit_set (value, "-/.", 4);
  guint n_parts = g_strv_length (parts);
  gboolean is_yesterday = g_ascii_strcasecmp (value, "yesterday") == 0;
  guint64 numbers[3] = { 0, 1, 1 };

  if (is_yesterday || g_ascii_strcasecmp (value, "today") == 0)
    {
      g_autoptr (GDateTime) now = g_date_time_new_now_local ();

      g_date_set_dmy (day, g_date_time_get_day_of_month (now), g_date_time_get_month (now),
                      g_date_time_get_year (now));
      g_date_subtract_days (day, is_yesterday);
      return 3;
    }

  /* With the year anywhere but first, day and month could be mistaken for each other. */
  if (n_parts == 0 || n_parts > 3 || strlen (parts[0]) != 4)
    return 0;

  for (guint i = 0; i < n_parts; i++)
    if (!g_ascii_string_to_unsigned (parts[i], 10, i == 0 ? 1000 : 1, i == 0 ? 9998 : 31,
                                     &numbers[i], NULL))
      return 0;

  if (!g_date_valid_dmy (numbers[2], numbers[1], numbers[0]))
    return 0;

  g_date_set_dmy (day, numbers[2], numbers[1], numbers[0]);
  return n_parts;
}

static gboolean
parse_date (const char *value, Extent *extent)
{
  GDate day = { 0 };
  guint n_parts = parse_first_day (value, &day);

  if (n_parts == 0)
    return FALSE;

  extent->start = extent->shown_start = find_day_start (&day);
  g_date_add_years (&day, n_parts == 1);
  g_date_add_months (&day, n_parts == 2);
  g_date_add_days (&day, n_parts == 3);
  extent->end = extent->shown_end = find_day_start (&day);
  return TRUE;
}

static gboolean
parse_extent (const Field *field, const char *value, Extent *extent, GError **error)
{
  if (field->scale == 0)
    return parse_date (value, extent)
           || refuse (error, _ ("“%s” is not a date such as 2026, 2026-11 or 2026-11-17"), value);

  return parse_number (field, value, extent)
         || refuse (error, _ ("“%s:” needs a number, as in %s:>98, not “%s”"), field->name,
                    field->name, value);
}

static gboolean
parse_comparison (const Field *field, const char *value, RpTerm *term, GError **error)
{
  gboolean above = value[0] == '>', below = value[0] == '<';
  gboolean or_equal = value[above || below] == '=';
  g_auto (GStrv) ends =
    g_strsplit (value + (above || below) + or_equal, "..", above || below ? 1 : 2);
  Extent first = { 0 }, last = { 0 };

  if (!parse_extent (field, ends[0] != NULL ? ends[0] : "", &first, error)
      || !parse_extent (field, ends[1] != NULL ? ends[1] : ends[0], &last, error))
    return FALSE;

  term->is_range = TRUE;
  term->sql = g_strdup_printf ("+%s >= ? AND +%s < ?", field->sql, field->sql);
  term->low = ends[1] != NULL ? first.start : first.shown_start;
  term->high = ends[1] != NULL ? last.end : first.shown_end;

  if (above || below)
    {
      term->low = below ? -INFINITY : or_equal ? first.start : first.end;
      term->high = above ? INFINITY : or_equal ? first.end : first.start;
    }

  return TRUE;
}

static gboolean
set_term (RpTerm *term, RpTermKind kind, const char *sql, char *text)
{
  term->kind = kind;
  term->sql = g_strdup (sql);
  term->text = text;
  return TRUE;
}

static gboolean
parse_keys (const Field *field, const char *value, RpTerm *term, GError **error)
{
  return set_term (term, RP_TERM_KEYS, field->sql, field->dup_argument (value));
}

static gboolean
parse_judge (const Field *field, const char *value, RpTerm *term, GError **error)
{
  static const char *const modes[] = { "Lenient", "Normal", "Strict" };

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    if (g_ascii_strcasecmp (value, modes[i]) == 0)
      return set_term (term, RP_TERM_CONDITION, "judge_mode = ?", g_strdup (modes[i]));

  return refuse (error, _ ("“%s:” takes %s, not “%s”"), field->name, "lenient, normal, strict",
                 value);
}

static gboolean
parse_state (const Field *field, const char *value, RpTerm *term, GError **error)
{
  static const struct
  {
    const char *name;
    RpTermKind kind;
    guint argument;
    const char *sql;
  } states[] = {
    { "clear", RP_TERM_CONDITION, RP_OUTCOME_CLEAR, "outcome =" },
    { "best", RP_TERM_KEYS, 0, "SELECT run FROM bests" },
    { "favourite", RP_TERM_KEYS, 0, KEYS_OF ("favourites") },
    { "noted", RP_TERM_KEYS, 0, KEYS_OF ("notes") },
    { "tagged", RP_TERM_KEYS, 0, KEYS_OF ("tags") },
    { "charted", RP_TERM_CONDITION, RP_RUN_HAS_CHART, "flags &" },
    { "official", RP_TERM_CONDITION, RP_RUN_OFFICIAL, "flags &" },
    { "nofail", RP_TERM_CONDITION, RP_RUN_NO_FAIL, "flags &" },
    { "auto", RP_TERM_CONDITION, RP_RUN_AUTOPLAY, "flags &" },
    { "edited", RP_TERM_CONDITION, RP_RUN_EDITED, "flags &" },
  };
  g_autoptr (GString) names = g_string_new (NULL);
  const char *wanted = g_ascii_strcasecmp (value, "favorite") == 0 ? "favourite" : value;

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    {
      if (g_ascii_strcasecmp (wanted, states[i].name) == 0)
        {
          term->kind = states[i].kind;
          term->sql = states[i].kind == RP_TERM_KEYS
                        ? g_strdup (states[i].sql)
                        : g_strdup_printf ("%s %u", states[i].sql, states[i].argument);
          return TRUE;
        }

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", states[i].name);
    }

  return refuse (error, _ ("“%s:” takes %s, not “%s”"), field->name, names->str, value);
}

static const Field fields[] = {
  { "tag", parse_keys, KEYS_OF ("tags") " WHERE " RP_SQL_IS_MEANT_TAG,
    .dup_argument = rp_tag_dup_key },
  { "note", parse_keys, KEYS_OF ("notes") " WHERE instr (fold (text), ?)",
    .dup_argument = rp_text_fold },
  { "folder", parse_keys, "SELECT run FROM files WHERE missing_since IS NULL AND " RP_SQL_WITHIN,
    .dup_argument = rp_file_resolve },
  { "charter", parse_keys,
    "SELECT key FROM details WHERE charter IN"
    " (SELECT charter FROM details GROUP BY charter HAVING instr (fold (min (charter)), ?))",
    .dup_argument = rp_text_fold },
  { "judge", .parse = parse_judge },
  { "is", .parse = parse_state },
  { "date", parse_comparison, .sql = "date" },
  { "xacc", parse_comparison, "x_accuracy", PERCENT, .shown_step = 0.01 },
  { "acc", parse_comparison, "accuracy", PERCENT, .shown_step = 0.01 },
  { "ur", parse_comparison, "unstable_rate", 1, .shown_step = 1 },
  { "progress", parse_comparison, "progress", PERCENT, .shown_step = 1 },
  { "rate", parse_comparison, "rate", 1, .shown_step = 0.01 },
};

/* Any other word with a colon, such as Re:Zero, is part of a title. */
static const Field *
read_field (const char **position)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      gsize length = strlen (fields[i].name);

      if (g_ascii_strncasecmp (*position, fields[i].name, length) == 0
          && (*position)[length] == ':')
        {
          *position += length + 1;
          return &fields[i];
        }
    }

  return NULL;
}

static gboolean
is_space (const char *position)
{
  return g_unichar_isspace (g_utf8_get_char_validated (position, -1));
}

static const char *
next_character (const char *position)
{
  return g_utf8_find_next_char (position, NULL);
}

/* Reads up to the next space outside quotes. Inside them, "" is one quote. */
static char *
read_value (const char **position)
{
  GString *value = g_string_new (NULL);
  gboolean quoted = FALSE;
  const char *p = *position;

  for (; *p != '\0' && (quoted || !is_space (p)); p = next_character (p))
    if (quoted && p[0] == '"' && p[1] == '"')
      g_string_append_c (value, *p++);
    else if (*p == '"')
      quoted = !quoted;
    else
      g_string_append_len (value, p, next_character (p) - p);

  *position = p;
  return g_string_free (value, FALSE);
}

static void
term_clear (gpointer data)
{
  RpTerm *term = data;

  g_free (term->sql);
  g_free (term->text);
}

static gboolean
read_term (const char **position, guint n_before, RpTerm *term, GError **error)
{
  g_autofree char *value = NULL;
  const Field *field;

  if (n_before == MAX_TERMS)
    return refuse (error, _ ("The search has more terms than the limit of %d"), MAX_TERMS);

  term->negated = **position == '-';
  *position += term->negated;

  field = read_field (position);
  value = read_value (position);

  if (field == NULL)
    return set_term (term, RP_TERM_KEYS, KEYS_BY_WORD, rp_text_fold (value));

  term->field = field->name;
  if (*value == '\0')
    return refuse (error, _ ("“%s:” needs a value right after the colon"), field->name);

  return field->parse (field, value, term, error);
}

GArray *
rp_query_parse (const char *query, GError **error)
{
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (RpTerm));

  g_array_set_clear_func (terms, term_clear);

  while (*query != '\0')
    {
      RpTerm term = { 0 };

      /* The dash of a pasted "Artist - Song" is no part of either. */
      if (is_space (query) || (query[0] == '-' && (query[1] == '\0' || is_space (query + 1))))
        {
          query = next_character (query);
          continue;
        }

      if (!read_term (&query, terms->len, &term, error))
        return NULL;

      g_array_append_val (terms, term);
    }

  return g_steal_pointer (&terms);
}

char *
rp_query_make_term (const char *field, const char *value)
{
  g_autoptr (GString) escaped = g_string_new (value);

  g_string_replace (escaped, "\"", "\"\"", 0);
  return g_strdup_printf ("%s:\"%s\"", field, escaped->str);
}

char *
rp_tag_dup_key (const char *name)
{
  g_autofree char *printable = g_strstrip (rp_text_printable (name));

  return rp_text_fold_case (printable);
}
