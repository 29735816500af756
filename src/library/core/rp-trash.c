#include "library/core/rp-trash.h"

#include <glib/gi18n.h>

#include "library/core/rp-library-private.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/replay/rp-audio.h"
#include "trace/rp-trace.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-json.h"

GStrv
rp_library_list_run_files (RpLibrary *self, const char *const *run_ids, GError **error)
{
  g_autoptr (json_object) ids = rp_json_strv (run_ids);
  g_autoptr (GHashTable) sidecars = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (RpRows) rows =
    rp_db_query (self->db,
                 "WITH chosen AS (SELECT value FROM json_each (?))"
                 " SELECT path, audio_file_name, audio_hash, audio_hash != '' AND audio_hash NOT IN"
                 "   (SELECT audio_hash FROM details JOIN runs USING (key)"
                 "    WHERE present AND audio_hash != '' AND id NOT IN chosen)"
                 " FROM details JOIN files ON run = key JOIN runs USING (key)"
                 " WHERE coalesce (twin, key) IN (SELECT key FROM details WHERE id IN chosen)"
                 "   AND missing_since IS NULL ORDER BY path",
                 "s", rp_json_format (ids));

  while (rp_db_step (self->db, rows))
    {
      const char *path = rp_rows_text (rows, 0);
      g_autofree char *sidecar =
        sqlite3_column_int (rows, 3)
          ? rp_audio_find_sidecar (path, rp_rows_text (rows, 1), rp_rows_text (rows, 2))
          : NULL;

      g_strv_builder_add (paths, path);
      if (sidecar != NULL && g_hash_table_add (sidecars, g_strdup (sidecar)))
        g_strv_builder_add (paths, sidecar);
    }

  return rp_library_finish (self, error) ? g_strv_builder_end (paths) : NULL;
}

/* A folder may have become a link since it was scanned. */
static gboolean
check_trashable (GStrv sources, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real_folder = rp_file_resolve (folder);
  gboolean seems_inside = FALSE;

  if (rp_tufreplay_is_row (path) || rp_tufreplay_is_database (path))
    return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT, "%s",
                    rp_tufreplay_explain_refusal ());

  for (; *sources != NULL; sources++)
    {
      g_autofree char *real_source = rp_file_resolve (*sources);

      if (rp_file_is_within (real_folder, real_source))
        return TRUE;
      seems_inside |= rp_file_is_within (folder, *sources);
    }

  return !seems_inside
         || rp_library_refuse_path (
           error, path, _ ("A link leads out of the library’s folders to this file, so it stays"));
}

gboolean
rp_library_trash_files (RpLibrary *self, const char *const *paths, GError **error)
{
  g_autoptr (GError) first_error = NULL;
  g_auto (GStrv) sources = rp_library_dup_sources (self, error);

  if (sources == NULL)
    return FALSE;

  for (; *paths != NULL; paths++)
    {
      GError **file_error = first_error == NULL ? &first_error : NULL;

      if (check_trashable (sources, *paths, file_error) && rp_file_trash (*paths, file_error))
        rp_db_run (self->db,
                   rp_trace_has_extension (*paths)
                     ? "DELETE FROM traces WHERE path = ?"
                     : "UPDATE files SET missing_since = unixepoch () WHERE path = ?",
                   "s", *paths);
    }

  return rp_library_finish (self, error)
         && (first_error == NULL || rp_propagate (error, g_steal_pointer (&first_error)));
}
