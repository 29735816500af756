#include "library/browse/rp-neighbours.h"

#include "library/browse/rp-run-row.h"
#include "library/core/rp-library-private.h"

static char *
dup_path (RpLibrary *self, gint64 key)
{
  g_autoptr (RpRunRow) row = rp_library_get_row (self, (guint32) key);

  return row != NULL ? g_steal_pointer (&row->path) : NULL;
}

RpNeighbours *
rp_library_find_neighbours (RpLibrary *self, gint64 level, const char *run_id, gint64 date,
                            GError **error)
{
  g_autoptr (RpNeighbours) found = g_new0 (RpNeighbours, 1);
  gint64 previous = 0, next = 0;
  g_autoptr (RpRows) rows = rp_db_query (
    self->db,
    "SELECT key, id = ?2, (coalesce (date, ?4), id) < (?3, ?2) FROM details JOIN runs USING (key)"
    " WHERE level = ?1 AND alike IS NOT NULL AND present ORDER BY date, id",
    "lsll", level, run_id, date, RP_TIME_UNKNOWN);

  while (rp_db_step (self->db, rows))
    {
      found->n_attempts++;
      if (sqlite3_column_int (rows, 1))
        found->number = found->n_attempts;
      else if (sqlite3_column_int (rows, 2))
        previous = sqlite3_column_int64 (rows, 0);
      else if (next == 0)
        next = sqlite3_column_int64 (rows, 0);
    }

  if (!rp_library_finish (self, error))
    return NULL;

  found->previous = dup_path (self, previous);
  found->next = dup_path (self, next);
  return g_steal_pointer (&found);
}

void
rp_neighbours_free (RpNeighbours *self)
{
  g_free (self->previous);
  g_free (self->next);
  g_free (self);
}
