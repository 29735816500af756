#include "library/core/rp-db.h"

#include <glib/gi18n.h>
#include <math.h>

#include "platform/rp-files.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

#define BUSY_TIMEOUT_MS 60000

struct _RpDb
{
  sqlite3 *handle;
  GHashTable *statements; /* by the address of their SQL */
  GError *error;
};

/* clang-format off */
G_DEFINE_QUARK (rp-db-error-quark, rp_db_error)
/* clang-format on */

static gboolean
check (RpDb *self, int result)
{
  if (result != SQLITE_OK && result != SQLITE_DONE && self->error == NULL)
    g_set_error (&self->error, RP_DB_ERROR, result, _ ("The library’s database reports: %s"),
                 sqlite3_errmsg (self->handle));

  return self->error == NULL;
}

static void
finalize_statement (gpointer statement)
{
  sqlite3_finalize (statement);
}

static void
sql_fold (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  const char *text = (const char *) sqlite3_value_text (arguments[0]);

  if (text != NULL)
    sqlite3_result_text (context, rp_text_fold (text), -1, g_free);
}

RpDb *
rp_db_open (const char *path, GError **error)
{
  g_autoptr (RpDb) self = g_new0 (RpDb, 1);

  self->statements = g_hash_table_new_full (NULL, NULL, NULL, finalize_statement);
  if (check (self, sqlite3_open_v2 (
                     path, &self->handle,
                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL)))
    {
      sqlite3_busy_timeout (self->handle, BUSY_TIMEOUT_MS);
      sqlite3_create_function (self->handle, "fold", 1, SQLITE_UTF8, NULL, sql_fold, NULL, NULL);
    }

  return rp_db_finish (self, error) ? g_steal_pointer (&self) : NULL;
}

void
rp_db_close (RpDb *self)
{
  g_hash_table_unref (self->statements);
  sqlite3_close (self->handle);
  g_clear_error (&self->error);
  g_free (self);
}

void
rp_db_delete (const char *path)
{
  static const char *const suffixes[] = { "", "-wal", "-shm" };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *file = g_strconcat (path, suffixes[i], NULL);

      rp_file_unlink (file, NULL);
    }
}

/* Our SQL is sound, so a plain error means that a table is not as it should be. */
gboolean
rp_db_error_is_damage (const GError *error)
{
  return g_error_matches (error, RP_DB_ERROR, SQLITE_CORRUPT)
         || g_error_matches (error, RP_DB_ERROR, SQLITE_NOTADB)
         || g_error_matches (error, RP_DB_ERROR, SQLITE_ERROR);
}

sqlite3_stmt *
rp_db_prepare (RpDb *self, const char *sql)
{
  sqlite3_stmt *statement = NULL;

  if (self->error == NULL)
    check (self, sqlite3_prepare_v2 (self->handle, sql, -1, &statement, NULL));

  return statement;
}

static RpRows *
query_valist (RpDb *self, const char *sql, const char *types, va_list arguments)
{
  sqlite3_stmt *statement = g_hash_table_lookup (self->statements, sql);

  if (statement == NULL && (statement = rp_db_prepare (self, sql)) != NULL)
    g_hash_table_insert (self->statements, (gpointer) sql, statement);

  for (int index = 1; self->error == NULL && *types != '\0'; index++, types++)
    if (*types == 's')
      check (self, sqlite3_bind_text (statement, index, va_arg (arguments, const char *), -1,
                                      SQLITE_TRANSIENT));
    else if (*types == 'i')
      check (self, sqlite3_bind_int (statement, index, va_arg (arguments, int)));
    else if (*types == 'd')
      check (self, sqlite3_bind_double (statement, index, va_arg (arguments, double)));
    else if (*types == 'b')
      {
        GBytes *bytes = va_arg (arguments, GBytes *);

        check (self, sqlite3_bind_blob64 (statement, index, g_bytes_get_data (bytes, NULL),
                                          g_bytes_get_size (bytes), SQLITE_TRANSIENT));
      }
    else
      {
        gint64 number = va_arg (arguments, gint64);

        check (self, *types == 'k' && number == 0 ? sqlite3_bind_null (statement, index)
                                                  : sqlite3_bind_int64 (statement, index, number));
      }

  return statement;
}

#define QUERY_ARGUMENTS(rows)                                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    va_list arguments;                                                                             \
    va_start (arguments, types);                                                                   \
    (rows) = query_valist (self, sql, types, arguments);                                           \
    va_end (arguments);                                                                            \
  }                                                                                                \
  G_STMT_END

RpRows *
rp_db_query (RpDb *self, const char *sql, const char *types, ...)
{
  RpRows *rows;

  QUERY_ARGUMENTS (rows);
  return rows;
}

void
rp_db_run (RpDb *self, const char *sql, const char *types, ...)
{
  g_autoptr (RpRows) rows = NULL;

  QUERY_ARGUMENTS (rows);
  rp_db_step (self, rows);
}

gint64
rp_db_get_int (RpDb *self, const char *sql, const char *types, ...)
{
  g_autoptr (RpRows) rows = NULL;

  QUERY_ARGUMENTS (rows);
  return rp_db_step (self, rows) ? sqlite3_column_int64 (rows, 0) : 0;
}

char *
rp_db_dup_text (RpDb *self, const char *sql, const char *types, ...)
{
  g_autoptr (RpRows) rows = NULL;

  QUERY_ARGUMENTS (rows);
  return rp_db_step (self, rows) ? g_strdup (rp_rows_text (rows, 0)) : NULL;
}

GStrv
rp_db_dup_strv (RpDb *self, const char *sql, const char *types, ...)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RpRows) rows = NULL;

  QUERY_ARGUMENTS (rows);
  while (rp_db_step (self, rows))
    g_strv_builder_add (builder, rp_rows_text (rows, 0));

  return g_strv_builder_end (builder);
}

void
rp_db_run_script (RpDb *self, const char *sql)
{
  if (self->error == NULL)
    check (self, sqlite3_exec (self->handle, sql, NULL, NULL, NULL));
}

void
rp_db_copy (RpDb *self, const char *schema, RpDb *from, const char *from_schema)
{
  sqlite3_backup *backup = self->error == NULL
                             ? sqlite3_backup_init (self->handle, schema, from->handle, from_schema)
                             : NULL;

  if (backup != NULL)
    sqlite3_backup_step (backup, -1);
  check (self, backup != NULL ? sqlite3_backup_finish (backup) : SQLITE_ERROR);
}

gboolean
rp_db_step (RpDb *self, RpRows *rows)
{
  int result;

  if (self->error != NULL)
    return FALSE;

  result = sqlite3_step (rows);
  if (result != SQLITE_ROW)
    check (self, result);

  return result == SQLITE_ROW;
}

void
rp_db_begin_read (RpDb *self)
{
  rp_db_run (self, "BEGIN", "");
}

/* Taking the lock up front lets a second writer wait for it; upgrading a read would fail. */
void
rp_db_begin_write (RpDb *self)
{
  rp_db_run (self, "BEGIN IMMEDIATE", "");
}

void
rp_db_roll_back (RpDb *self)
{
  if (!sqlite3_get_autocommit (self->handle))
    sqlite3_exec (self->handle, "ROLLBACK", NULL, NULL, NULL);
}

gboolean
rp_db_commit (RpDb *self, GError **error)
{
  if (!sqlite3_get_autocommit (self->handle))
    rp_db_run (self, "COMMIT", "");
  rp_db_roll_back (self); /* only a commit that failed leaves something to undo */

  return rp_db_finish (self, error);
}

gboolean
rp_db_finish (RpDb *self, GError **error)
{
  return self->error == NULL || rp_propagate (error, g_steal_pointer (&self->error));
}

double
rp_rows_double (RpRows *rows, int column)
{
  return sqlite3_column_type (rows, column) == SQLITE_NULL ? NAN
                                                           : sqlite3_column_double (rows, column);
}

GBytes *
rp_rows_dup_bytes (RpRows *rows, int column)
{
  gconstpointer data = sqlite3_column_blob (rows, column);

  return g_bytes_new (data, sqlite3_column_bytes (rows, column));
}
