#include "library/browse/rp-search.h"

#include "library/browse/rp-query.h"
#include "library/core/rp-library-private.h"

/* Filtering marks keys in a flat array, and sorting walks an index and keeps the marked ones. Both
 * are sequential scans, several times faster than one statement that filters and sorts. */

#define BY_COLUMN(column) "SELECT key FROM runs WHERE " column " IS NOT NULL ORDER BY " column
#define BY_TAG "SELECT key FROM user.tags CROSS JOIN details ON id = run_id ORDER BY folded"
#define FAVOURITES_BY_DATE                                                                         \
  "SELECT key FROM user.favourites CROSS JOIN details ON id = run_id CROSS JOIN runs USING (key)"  \
  " ORDER BY date"

static const struct
{
  const char *name;
  const char *ascending;
  const char *descending;
} sorts[RP_N_SORTS] = {
  [RP_SORT_DATE] = { "date", BY_COLUMN ("date"), BY_COLUMN ("date") " DESC" },
  [RP_SORT_SONG] = { "song", BY_COLUMN ("title"), BY_COLUMN ("title") " DESC" },
  [RP_SORT_X_ACCURACY] = { "xacc", BY_COLUMN ("x_accuracy"), BY_COLUMN ("x_accuracy") " DESC" },
  [RP_SORT_UNSTABLE_RATE] = { "ur", BY_COLUMN ("unstable_rate"),
                              BY_COLUMN ("unstable_rate") " DESC" },
  [RP_SORT_PROGRESS] = { "progress", BY_COLUMN ("progress") ", outcome",
                         BY_COLUMN ("progress") " DESC, outcome DESC" },
  [RP_SORT_MEAN_ERROR] = { "mean", BY_COLUMN ("mean_ms"), BY_COLUMN ("mean_ms") " DESC" },
  [RP_SORT_TAGS] = { "tags", BY_TAG, BY_TAG " DESC" },
  [RP_SORT_FAVOURITE] = { "favourite", FAVOURITES_BY_DATE " DESC", FAVOURITES_BY_DATE },
};

typedef struct
{
  RpDb *db;
  gsize n_keys;
  guint8 *matches; /* by key */
  gsize n_matches;
} Search;

const char *
rp_sort_get_name (RpSort sort)
{
  return sorts[sort].name;
}

static void
bind_term (sqlite3_stmt *statement, const RpTerm *term, int *index)
{
  if (term->text != NULL)
    sqlite3_bind_text (statement, ++*index, term->text, -1, SQLITE_STATIC);

  if (term->is_range)
    {
      sqlite3_bind_double (statement, ++*index, term->low);
      sqlite3_bind_double (statement, ++*index, term->high);
    }
}

/* Runs and finalizes a statement that selects keys. */
static guint8 *
mark_keys (const Search *search, sqlite3_stmt *statement)
{
  guint8 *marks = g_malloc0 (search->n_keys);

  while (rp_db_step (search->db, statement))
    {
      guint64 key = sqlite3_column_int64 (statement, 0);

      if (key < search->n_keys)
        marks[key] = TRUE;
    }

  sqlite3_finalize (statement);
  return marks;
}

static guint8 *
match_conditions (const Search *search, GArray *terms)
{
  g_autoptr (GString) sql = g_string_new ("SELECT key FROM runs NOT INDEXED WHERE present");
  const RpTerm *term = &g_array_index (terms, RpTerm, 0);
  sqlite3_stmt *statement;
  int index = 0;

  /* An unknown value matches no comparison, and so matches its negation. */
  for (guint i = 0; i < terms->len; i++)
    if (term[i].kind == RP_TERM_CONDITION)
      g_string_append_printf (sql, " AND (%s)%s", term[i].sql,
                              term[i].negated ? " IS NOT TRUE" : "");

  statement = rp_db_prepare (search->db, sql->str);
  for (guint i = 0; statement != NULL && i < terms->len; i++)
    if (term[i].kind == RP_TERM_CONDITION)
      bind_term (statement, &term[i], &index);

  return mark_keys (search, statement);
}

static void
match_keys (const Search *search, const RpTerm *term)
{
  sqlite3_stmt *statement = rp_db_prepare (search->db, term->sql);
  g_autofree guint8 *marks = NULL;
  int index = 0;

  if (statement != NULL)
    bind_term (statement, term, &index);

  marks = mark_keys (search, statement);
  for (gsize key = 0; key < search->n_keys; key++)
    search->matches[key] &= marks[key] != term->negated;
}

static void
take_in_order (Search *search, const char *sql, GArray *keys)
{
  g_autoptr (RpRows) rows = rp_db_query (search->db, sql, "");

  while (keys->len < search->n_matches && rp_db_step (search->db, rows))
    {
      guint32 key = sqlite3_column_int (rows, 0);

      if (key < search->n_keys && search->matches[key])
        {
          search->matches[key] = FALSE;
          g_array_append_val (keys, key);
        }
    }
}

GArray *
rp_library_search (RpLibrary *self, const char *query, RpSort sort, gboolean descending,
                   GError **error)
{
  g_autoptr (GArray) terms = rp_query_parse (query, error);
  g_autoptr (GArray) keys = NULL;
  g_autofree guint8 *matches = NULL;
  Search search = { .db = self->db };

  if (terms == NULL)
    return NULL;

  rp_db_begin_read (self->db);
  search.n_keys = rp_db_get_int (self->db, "SELECT max (key) FROM runs", "") + 1;
  search.matches = matches = match_conditions (&search, terms);

  for (guint i = 0; i < terms->len; i++)
    if (g_array_index (terms, RpTerm, i).kind == RP_TERM_KEYS)
      match_keys (&search, &g_array_index (terms, RpTerm, i));

  for (gsize key = 0; key < search.n_keys; key++)
    search.n_matches += matches[key];

  keys = g_array_sized_new (FALSE, FALSE, sizeof (guint32), search.n_matches);
  take_in_order (&search, descending ? sorts[sort].descending : sorts[sort].ascending, keys);
  take_in_order (&search, "SELECT key FROM runs ORDER BY date DESC", keys);

  return rp_library_commit (self, error) ? g_steal_pointer (&keys) : NULL;
}
