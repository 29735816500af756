#include "library/rp-library-private.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "library/rp-library-resources.h"
#include "util/rp-file.h"

#define USER_FILE_NAME "library.db"
#define INDEX_FILE_NAME "index.db"
#define USER_VERSION 1
#define INDEX_VERSION 4

/* clang-format off */
G_DEFINE_QUARK (rp-library-error-quark, rp_library_error)
/* clang-format on */

static char *
dup_directory (const char *base, RpLibraryKind kind)
{
  return g_build_filename (base, "reprise", kind == RP_LIBRARY_DEMO ? "demo" : NULL, NULL);
}

char *
rp_library_dup_data_dir (RpLibraryKind kind)
{
  return dup_directory (g_get_user_data_dir (), kind);
}

char *
rp_library_dup_cache_dir (RpLibraryKind kind)
{
  return dup_directory (g_get_user_cache_dir (), kind);
}

gboolean
rp_library_exists (RpLibraryKind kind)
{
  g_autofree char *directory = rp_library_dup_data_dir (kind);
  g_autofree char *path = g_build_filename (directory, USER_FILE_NAME, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
apply_schema (RpDb *db, const char *name, int version)
{
  g_autofree char *path = g_strconcat ("/io/github/reprise/Reprise/library/", name, NULL);
  g_autoptr (GBytes) script = g_resource_lookup_data (rp_library_get_resource (), path, 0, NULL);
  g_autofree char *set_version = g_strdup_printf ("PRAGMA user_version = %d", version);

  rp_db_run_script (db, g_bytes_get_data (script, NULL));
  rp_db_run_script (db, set_version);
}

static gboolean
prepare_user_data (const char *path, GError **error)
{
  g_autoptr (RpDb) db = rp_db_open (path, error);
  gint64 version;

  if (db == NULL)
    return FALSE;

  version = rp_db_get_int (db, "PRAGMA user_version", "");
  if (version > USER_VERSION)
    {
      g_set_error_literal (
        error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_TOO_NEW,
        _ ("The library was saved by a newer Reprise. Update Reprise to open it."));
      return FALSE;
    }

  if (version == USER_VERSION)
    return TRUE;

  rp_db_run_script (db, "PRAGMA journal_mode = WAL");
  rp_db_begin_write (db);
  while (++version <= USER_VERSION)
    {
      g_autofree char *name = g_strdup_printf ("user-schema-%d.sql", (int) version);

      apply_schema (db, name, (int) version);
    }

  return rp_db_commit (db, error);
}

static void
discard_index (const char *path)
{
  static const char *const suffixes[] = { "", "-wal", "-shm" };

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *file = g_strconcat (path, suffixes[i], NULL);

      g_unlink (file);
    }
}

static RpDb *
open_index (const char *path, GError **error)
{
  g_autoptr (RpDb) db = rp_db_open (path, NULL);

  if (db != NULL)
    {
      /* Naming a table makes SQLite read the schema, and so notice if that is damaged. */
      rp_db_get_int (db, "SELECT max (key) FROM runs", "");
      if (rp_db_get_int (db, "PRAGMA user_version", "") == INDEX_VERSION)
        return g_steal_pointer (&db);
    }

  g_clear_pointer (&db, rp_db_close);
  discard_index (path);

  db = rp_db_open (path, error);
  if (db == NULL)
    return NULL;

  rp_db_run_script (db, "PRAGMA journal_mode = WAL");
  rp_db_begin_write (db);
  apply_schema (db, "index-schema.sql", INDEX_VERSION);

  return rp_db_commit (db, error) ? g_steal_pointer (&db) : NULL;
}

static gboolean
connect_databases (RpLibrary *self, const char *user_path, GError **error)
{
  if (!prepare_user_data (user_path, error))
    {
      rp_file_prefix_error (error, user_path);
      return FALSE;
    }

  self->db = open_index (self->index_path, error);
  if (self->db == NULL)
    {
      rp_file_prefix_error (error, self->index_path);
      return FALSE;
    }

  rp_db_run (self->db, "ATTACH ? AS user", "s", user_path);
  rp_db_run_script (self->db, "PRAGMA main.synchronous = NORMAL; PRAGMA user.synchronous = FULL;"
                              "PRAGMA main.cache_size = -32768; PRAGMA user.cache_size = -8192;"
                              "PRAGMA wal_autocheckpoint = 8000");

  return rp_db_finish (self->db, error);
}

RpLibrary *
rp_library_open (RpLibraryKind kind, GError **error)
{
  g_autoptr (RpLibrary) self = g_new0 (RpLibrary, 1);
  g_autofree char *data_dir = rp_library_dup_data_dir (kind);
  g_autofree char *cache_dir = rp_library_dup_cache_dir (kind);
  g_autofree char *user_path = g_build_filename (data_dir, USER_FILE_NAME, NULL);
  gboolean connected;
  int lock;

  self->kind = kind;
  self->index_path = g_build_filename (cache_dir, INDEX_FILE_NAME, NULL);

  if (!rp_file_make_directory (data_dir, error) || !rp_file_make_directory (cache_dir, error))
    return NULL;

  /* Two first starts at once must not both create, or discard, a database. */
  lock = g_open (data_dir, O_RDONLY | O_CLOEXEC, 0);
  flock (lock, LOCK_EX);
  connected = connect_databases (self, user_path, error);
  if (lock >= 0)
    g_close (lock, NULL);

  return connected ? g_steal_pointer (&self) : NULL;
}

void
rp_library_close (RpLibrary *self)
{
  g_clear_pointer (&self->db, rp_db_close);
  g_free (self->index_path);
  g_free (self);
}

static gboolean
report (RpLibrary *self, GError *failure, GError **error)
{
  if (g_error_matches (failure, RP_DB_ERROR, SQLITE_CORRUPT))
    {
      g_autofree char *verdict = rp_db_dup_text (self->db, "PRAGMA user.quick_check", "");

      rp_db_finish (self->db, NULL);
      if (g_strcmp0 (verdict, "ok") == 0)
        {
          discard_index (self->index_path);
          g_clear_error (&failure);
          failure = g_error_new_literal (
            RP_DB_ERROR, SQLITE_CORRUPT,
            _ ("The index was damaged. Start Reprise again to rebuild it; nothing is lost."));
        }
    }

  g_propagate_error (error, failure);
  return FALSE;
}

gboolean
rp_library_commit (RpLibrary *self, GError **error)
{
  GError *failure = NULL;

  return rp_db_commit (self->db, &failure) || report (self, failure, error);
}

gboolean
rp_library_finish (RpLibrary *self, GError **error)
{
  GError *failure = NULL;

  return rp_db_finish (self->db, &failure) || report (self, failure, error);
}

gboolean
rp_library_index_is_empty (RpLibrary *self)
{
  return !rp_db_get_int (self->db,
                         "SELECT EXISTS (SELECT 1 FROM files UNION ALL SELECT 1 FROM traces)", "");
}

gint64
rp_library_get_revision (RpLibrary *self)
{
  return rp_db_get_int (self->db, "PRAGMA main.data_version", "")
         + rp_db_get_int (self->db, "PRAGMA user.data_version", "");
}
