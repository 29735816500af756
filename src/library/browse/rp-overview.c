#include "library/browse/rp-overview.h"

#include "library/core/rp-library-private.h"
#include "library/core/rp-steam.h"
#include "util/rp-file.h"
#include "util/rp-json.h"
#include "util/rp-retranslate.h"

#define PRESENT(table)                                                                             \
  "user." table " CROSS JOIN details ON id = run_id CROSS JOIN runs USING (key) WHERE present"

static void
item_clear (gpointer data)
{
  RpOverviewItem *item = data;

  g_free (item->name);
  g_free (item->detail);
}

/* `sql` selects a name, a detail and a count. `argument` is NULL if it takes none. */
static GArray *
list_items (RpDb *db, const char *sql, const char *argument)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (RpOverviewItem));
  g_autoptr (RpRows) rows = rp_db_query (db, sql, argument != NULL ? "s" : "", argument);

  g_array_set_clear_func (items, item_clear);
  while (rp_db_step (db, rows))
    {
      RpOverviewItem item = { g_strdup (rp_rows_text (rows, 0)), g_strdup (rp_rows_text (rows, 1)),
                              sqlite3_column_int (rows, 2) };

      g_array_append_val (items, item);
    }

  return items;
}

static GStrv
list_offers (GArray *sources)
{
  g_autoptr (GStrvBuilder) offers = g_strv_builder_new ();
  g_auto (GStrv) folders = rp_steam_find_replay_folders ();

  for (GStrv folder = folders; *folder != NULL; folder++)
    {
      gboolean covered = FALSE;

      for (guint i = 0; i < sources->len; i++)
        covered |= rp_file_is_within (*folder, g_array_index (sources, RpOverviewItem, i).name);

      if (!covered)
        g_strv_builder_add (offers, *folder);
    }

  return g_strv_builder_end (offers);
}

static void
retranslate_details (GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      RpOverviewItem *item = &g_array_index (items, RpOverviewItem, i);
      g_autofree char *stored = item->detail;

      item->detail = rp_retranslate (stored);
    }
}

RpOverview *
rp_library_get_overview (RpLibrary *self, GError **error)
{
  g_autoptr (RpOverview) overview = g_new0 (RpOverview, 1);
  RpDb *db = self->db;

  rp_db_begin_read (db);
  overview->n_runs = rp_db_get_int (db, "SELECT count (*) FROM runs WHERE present", "");
  overview->n_bests = rp_db_get_int (db, "SELECT count (*) FROM bests", "");
  overview->n_favourites = rp_db_get_int (db, "SELECT count (*) FROM " PRESENT ("favourites"), "");
  overview->n_traces = rp_db_get_int (db, "SELECT count (id) FROM traces", "");
  overview->tags =
    list_items (db, "SELECT name, NULL, count (*) FROM " PRESENT ("tags") " GROUP BY folded", NULL);
  overview->searches =
    list_items (db, "SELECT name, query, 0 FROM user.saved_searches ORDER BY fold (name)", NULL);
  overview->sources = list_items (db, "SELECT path, NULL, 0 FROM user.sources ORDER BY path", NULL);
  overview->problems =
    list_items (db,
                "SELECT path, problem, 0 FROM folder_problems"
                " UNION ALL SELECT path, problem, 0 FROM files INDEXED BY files_with_problems"
                "   WHERE problem IS NOT NULL AND missing_since IS NULL"
                " UNION ALL SELECT path, problem, 0 FROM charts WHERE problem IS NOT NULL"
                " UNION ALL SELECT path, problem, 0 FROM traces WHERE problem IS NOT NULL"
                " ORDER BY path",
                NULL);
  retranslate_details (overview->problems);

  overview->offers = list_offers (overview->sources);

  return rp_library_commit (self, error) ? g_steal_pointer (&overview) : NULL;
}

void
rp_overview_free (RpOverview *overview)
{
  g_array_unref (overview->tags);
  g_array_unref (overview->searches);
  g_array_unref (overview->sources);
  g_array_unref (overview->problems);
  g_strfreev (overview->offers);
  g_free (overview);
}

GArray *
rp_library_count_tags (RpLibrary *self, const char *const *run_ids, GError **error)
{
  g_autoptr (json_object) ids = rp_json_strv (run_ids);
  g_autoptr (GArray) tags =
    list_items (self->db,
                "SELECT name, NULL, sum (run_id IN (SELECT value FROM json_each (?)))"
                " FROM user.tags GROUP BY folded",
                rp_json_format (ids));

  return rp_library_finish (self, error) ? g_steal_pointer (&tags) : NULL;
}

GArray *
rp_library_list_tags (RpLibrary *self, GError **error)
{
  g_autoptr (GArray) tags =
    list_items (self->db, "SELECT name, NULL, count (*) FROM user.tags GROUP BY folded", NULL);

  return rp_library_finish (self, error) ? g_steal_pointer (&tags) : NULL;
}
