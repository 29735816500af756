#pragma once

#include <glib.h>
#include <sqlite3.h>

/* A SQLite connection for one thread at a time. The first error is kept, later statements do
 * nothing, and rp_db_finish() or rp_db_commit() reports it. SQL can call rp_text_fold() as fold().
 *
 * `types` has a letter for each parameter:
 *   s  const char *, or NULL      i  int      l  gint64
 *   d  double; NaN is NULL        b  GBytes *
 *   k  gint64 key; 0 is NULL */

#define RP_DB_ERROR (rp_db_error_quark ()) /* codes are SQLite's */

typedef struct _RpDb RpDb;
typedef sqlite3_stmt RpRows;

GQuark rp_db_error_quark (void);

RpDb *rp_db_open (const char *path, GError **error);
void rp_db_close (RpDb *self);
/* With its journal. */
void rp_db_delete (const char *path);

/* Whether the file is at fault, rather than a lock, the disk or its permissions. */
gboolean rp_db_error_is_damage (const GError *error);

/* `sql` must be a constant: it is compiled once, and may not be used again while its rows live. */
RpRows *rp_db_query (RpDb *self, const char *sql, const char *types, ...);
void rp_db_run (RpDb *self, const char *sql, const char *types, ...);
/* The first column of the first row; 0 or NULL without a row. */
gint64 rp_db_get_int (RpDb *self, const char *sql, const char *types, ...);
char *rp_db_dup_text (RpDb *self, const char *sql, const char *types, ...);
/* The first column of every row. */
GStrv rp_db_dup_strv (RpDb *self, const char *sql, const char *types, ...);

/* For SQL made at run time. Bind with SQLite's functions and end with sqlite3_finalize(). */
sqlite3_stmt *rp_db_prepare (RpDb *self, const char *sql);
void rp_db_run_script (RpDb *self, const char *sql);

/* Makes the database `schema` a copy of one of `from`'s, as that is at one moment. */
void rp_db_copy (RpDb *self, const char *schema, RpDb *from, const char *from_schema);

gboolean rp_db_step (RpDb *self, RpRows *rows);

void rp_db_begin_read (RpDb *self);
void rp_db_begin_write (RpDb *self);
void rp_db_roll_back (RpDb *self);
gboolean rp_db_commit (RpDb *self, GError **error);
gboolean rp_db_finish (RpDb *self, GError **error);

static inline const char *
rp_rows_text (RpRows *rows, int column)
{
  return (const char *) sqlite3_column_text (rows, column);
}

double rp_rows_double (RpRows *rows, int column);
GBytes *rp_rows_dup_bytes (RpRows *rows, int column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpDb, rp_db_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRows, sqlite3_reset)
