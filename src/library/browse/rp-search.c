#include "library/browse/rp-search.h"

#include "library/browse/rp-query.h"
#include "library/core/rp-library-private.h"

/* Filtering marks keys in a flat array, and sorting walks an index and keeps the marked ones. Both
 * are sequential scans, several times faster than one statement that filters and sorts. A
 * connection keeps what it has read until the library changes, so a key press costs only the term
 * that it changes. */

#define MAX_KEY_LISTS 32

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
  GHashTable *key_lists;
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

/* The keys that `sql` selects, with the parameters of these terms. */
static const GArray *
select_keys (const Search *search, const char *sql, const RpTerm *const *terms, guint n_terms)
{
  g_autoptr (GString) name = g_string_new (sql);
  sqlite3_stmt *statement;
  GArray *keys;
  int index = 0;

  for (guint i = 0; i < n_terms; i++)
    {
      const char *text = terms[i]->text != NULL ? terms[i]->text : "";

      g_string_append_printf (name, " %.17g %.17g %u %s", terms[i]->low, terms[i]->high,
                              (guint) strlen (text), text);
    }

  if ((keys = g_hash_table_lookup (search->key_lists, name->str)) != NULL)
    return keys;

  statement = rp_db_prepare (search->db, sql);
  for (guint i = 0; statement != NULL && i < n_terms; i++)
    bind_term (statement, terms[i], &index);

  keys = g_array_sized_new (FALSE, FALSE, sizeof (guint32), search->n_keys);
  for (guint32 chunk[1024], count = G_N_ELEMENTS (chunk); count == G_N_ELEMENTS (chunk);)
    {
      for (count = 0; count < G_N_ELEMENTS (chunk) && rp_db_step (search->db, statement); count++)
        chunk[count] = sqlite3_column_int (statement, 0);
      g_array_append_vals (keys, chunk, count);
    }

  sqlite3_finalize (statement);
  g_hash_table_insert (search->key_lists, g_strdup (name->str), keys);
  return keys;
}

static void
narrow (const Search *search, const GArray *keys, gboolean negated)
{
  g_autofree guint8 *marks = g_malloc0 (search->n_keys);

  for (guint i = 0; i < keys->len; i++)
    if (g_array_index (keys, guint32, i) < search->n_keys)
      marks[g_array_index (keys, guint32, i)] = TRUE;

  for (gsize key = 0; key < search->n_keys; key++)
    search->matches[key] &= marks[key] != negated;
}

/* All the conditions share one reading of the table. */
static void
match_terms (const Search *search, GArray *terms)
{
  g_autoptr (GString) sql = g_string_new ("SELECT key FROM runs NOT INDEXED WHERE TRUE");
  g_autoptr (GPtrArray) conditions = g_ptr_array_new ();

  for (guint i = 0; i < terms->len; i++)
    {
      const RpTerm *term = &g_array_index (terms, RpTerm, i);

      if (term->kind == RP_TERM_KEYS)
        narrow (search, select_keys (search, term->sql, &term, 1), term->negated);
      else
        {
          /* An unknown value matches no comparison, and so matches its negation. */
          g_string_append_printf (sql, " AND (%s)%s", term->sql,
                                  term->negated ? " IS NOT TRUE" : "");
          g_ptr_array_add (conditions, (gpointer) term);
        }
    }

  narrow (search, select_keys (search, "SELECT key FROM runs WHERE NOT present", NULL, 0), TRUE);
  if (conditions->len > 0)
    narrow (
      search,
      select_keys (search, sql->str, (const RpTerm *const *) conditions->pdata, conditions->len),
      FALSE);
}

static void
take_in_order (Search *search, const char *sql, GArray *keys)
{
  const GArray *order = keys->len < search->n_matches ? select_keys (search, sql, NULL, 0) : NULL;
  guint count = keys->len;

  g_array_set_size (keys, search->n_matches);
  for (guint i = 0; order != NULL && i < order->len; i++)
    {
      guint32 key = g_array_index (order, guint32, i);

      if (key < search->n_keys && search->matches[key])
        {
          search->matches[key] = FALSE;
          g_array_index (keys, guint32, count++) = key;
        }
    }

  g_array_set_size (keys, count);
}

/* Call it inside a transaction. */
static GHashTable *
get_key_lists (RpLibrary *self)
{
  gint64 revision =
    rp_library_get_revision (self) + rp_db_get_int (self->db, "SELECT total_changes ()", "");

  if (self->key_lists == NULL)
    self->key_lists =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  if (revision != self->key_lists_revision || g_hash_table_size (self->key_lists) > MAX_KEY_LISTS)
    g_hash_table_remove_all (self->key_lists);

  self->key_lists_revision = revision;
  return self->key_lists;
}

GArray *
rp_library_search (RpLibrary *self, const char *query, RpSort sort, gboolean descending,
                   GError **error)
{
  g_autoptr (GArray) terms = rp_query_parse (query, error);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint8 *matches = NULL;
  Search search = { .db = self->db };

  if (terms == NULL)
    return NULL;

  rp_db_begin_read (self->db);
  search.key_lists = get_key_lists (self);
  search.n_keys = rp_db_get_int (self->db, "SELECT max (key) FROM runs", "") + 1;
  search.matches = matches = memset (g_malloc (search.n_keys), TRUE, search.n_keys);
  matches[0] = FALSE;
  match_terms (&search, terms);

  for (gsize key = 0; key < search.n_keys; key++)
    search.n_matches += matches[key];

  take_in_order (&search, descending ? sorts[sort].descending : sorts[sort].ascending, keys);
  take_in_order (&search, "SELECT key FROM runs ORDER BY date DESC", keys);
  if (rp_library_commit (self, error))
    return g_steal_pointer (&keys);

  g_hash_table_remove_all (self->key_lists);
  return NULL;
}
