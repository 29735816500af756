#include "library/core/rp-library-private.h"

#include <glib/gi18n.h>

#include "library/core/rp-twins.h"
#include "library/core/rp-walk.h"
#include "util/rp-file.h"

/* Matches a `path` column that no source covers. */
#define UNCOVERED(table)                                                                           \
  "NOT EXISTS (SELECT 1 FROM user.sources AS s WHERE " table ".path = s.path OR instr (" table     \
  ".path, " RP_SQL_INSIDE ("s.path") ") = 1)"

gboolean
rp_library_refuse_path (GError **error, const char *path, const char *reason)
{
  g_set_error_literal (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_INPUT, reason);
  return rp_file_prefix_error (error, path);
}

GStrv
rp_library_dup_sources (RpLibrary *self, GError **error)
{
  g_auto (GStrv) sources =
    rp_db_dup_strv (self->db, "SELECT path FROM user.sources ORDER BY path", "");

  return rp_library_finish (self, error) ? g_steal_pointer (&sources) : NULL;
}

gboolean
rp_library_has_source (RpLibrary *self, const char *path)
{
  return rp_db_get_int (self->db, "SELECT 1 FROM user.sources WHERE path = ?", "s", path) != 0;
}

gboolean
rp_library_add_source (RpLibrary *self, const char *path, GError **error)
{
  g_autofree char *resolved = rp_file_resolve (path);

  /* A known folder may be on a drive that is unplugged. */
  if (rp_library_has_source (self, resolved))
    return TRUE;

  if (!g_file_test (resolved, G_FILE_TEST_EXISTS))
    return rp_library_refuse_path (error, path, _ ("There is no such folder"));

  if (!g_file_test (resolved, G_FILE_TEST_IS_DIR) && !rp_walk_wants_file (resolved))
    return rp_library_refuse_path (
      error, path, _ ("Not a folder, a replay, an .adofai chart, a zip or a .cdt trace"));

  rp_db_run (self->db, "INSERT OR IGNORE INTO user.sources VALUES (?)", "s", resolved);
  return rp_library_finish (self, error);
}

gboolean
rp_library_forget_source (RpLibrary *self, const char *path, GError **error)
{
  g_autofree char *resolved =
    rp_library_has_source (self, path) ? g_strdup (path) : rp_file_resolve (path);

  if (!rp_library_has_source (self, resolved))
    return rp_library_finish (self, error)
           && rp_library_refuse_path (error, path, _ ("This folder is not in the library"));

  rp_db_run (self->db, "DELETE FROM user.sources WHERE path = ?", "s", resolved);
  return rp_library_drop_uncovered (self, error);
}

gboolean
rp_library_drop_uncovered (RpLibrary *self, GError **error)
{
  rp_db_begin_write (self->db);
  rp_db_run (
    self->db,
    "UPDATE files SET missing_since = unixepoch () WHERE missing_since IS NULL AND " UNCOVERED (
      "files"),
    "");
  rp_db_run (self->db, "DELETE FROM charts WHERE " UNCOVERED ("charts"), "");
  rp_db_run (self->db, "DELETE FROM traces WHERE " UNCOVERED ("traces"), "");
  rp_db_run (self->db, "DELETE FROM folder_problems WHERE " UNCOVERED ("folder_problems"), "");

  return rp_library_commit (self, error) && rp_twins_settle (self, error);
}
