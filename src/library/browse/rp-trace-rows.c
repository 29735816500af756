#include "library/browse/rp-trace-rows.h"

#include <glib/gi18n.h>

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-query.h"
#include "library/core/rp-library-private.h"
#include "util/rp-error.h"

void
rp_trace_row_clear (RpTraceRow *self)
{
  g_free (self->id);
  g_free (self->path);
  g_free (self->title);
  g_free (self->kind);
  g_strfreev (self->tags);
}

static void
row_free (gpointer row)
{
  rp_trace_row_clear (row);
  g_free (row);
}

static gboolean
matches (RpDb *db, const RpTraceRow *row, const GArray *terms)
{
  g_autofree char *name = g_path_get_basename (row->path);

  for (guint i = 0; i < terms->len; i++)
    {
      const RpTerm *term = &g_array_index (terms, RpTerm, i);
      gint64 holds =
        term->field != NULL
          ? rp_db_get_int (db,
                           "SELECT 1 FROM user.tags WHERE " RP_SQL_IS_MEANT_TAG " AND run_id = ?2",
                           "ss", term->text, row->id)
          : rp_db_get_int (db, "SELECT instr (fold (? || char (10) || ?), ?) > 0", "sss",
                           row->title, name, term->text);

      if (holds == term->negated)
        return FALSE;
    }

  return TRUE;
}

GPtrArray *
rp_library_search_traces (RpLibrary *self, const char *query, GError **error)
{
  g_autoptr (GArray) terms = rp_query_parse (query, error);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (row_free);
  g_autoptr (RpRows) rows = NULL;

  if (terms == NULL)
    return NULL;

  for (guint i = 0; i < terms->len; i++)
    {
      const char *field = g_array_index (terms, RpTerm, i).field;

      if (field != NULL && !g_str_equal (field, "tag"))
        return rp_fail_null (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_QUERY,
                             _ ("Traces are found by words and by “tag:”, not by “%s:”"), field);
    }

  rows = rp_db_query (
    self->db,
    "SELECT id, path, title, kind, date, tick_count FROM traces WHERE id IS NOT NULL ORDER BY date DESC, path",
    "");
  while (rp_db_step (self->db, rows))
    {
      RpTraceRow row = { g_strdup (rp_rows_text (rows, 0)),
                         g_strdup (rp_rows_text (rows, 1)),
                         g_strdup (rp_rows_text (rows, 2)),
                         g_strdup (rp_rows_text (rows, 3)),
                         rp_library_dup_tags (self, rp_rows_text (rows, 0)),
                         sqlite3_column_int64 (rows, 4),
                         sqlite3_column_int64 (rows, 5) };

      if (matches (self->db, &row, terms))
        g_ptr_array_add (found, g_memdup2 (&row, sizeof row));
      else
        rp_trace_row_clear (&row);
    }

  return rp_library_finish (self, error) ? g_steal_pointer (&found) : NULL;
}
