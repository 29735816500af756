#include "library/core/rp-library-private.h"

#include <glib/gi18n.h>

#include "library/rp-library-resources.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

#define USER_VERSION 1
#define INDEX_VERSION 8

/* clang-format off */
G_DEFINE_QUARK (rp-library-error-quark, rp_library_error)
/* clang-format on */

char *
rp_library_dup_path (RpLibraryKind kind, RpFolder folder, const char *name)
{
  g_autofree char *directory = rp_folder_dup_path (folder, kind == RP_LIBRARY_DEMO ? "demo" : NULL);

  return g_build_filename (directory, name, NULL);
}

char *
rp_library_dup_data_dir (RpLibraryKind kind)
{
  return rp_library_dup_path (kind, RP_FOLDER_DATA, NULL);
}

char *
rp_library_dup_cache_dir (RpLibraryKind kind)
{
  return rp_library_dup_path (kind, RP_FOLDER_CACHE, NULL);
}

gboolean
rp_library_exists (RpLibraryKind kind)
{
  g_autofree char *path = rp_library_dup_path (kind, RP_FOLDER_DATA, RP_USER_FILE_NAME);

  return g_file_test (path, G_FILE_TEST_EXISTS)
         || (kind == RP_LIBRARY_PLAYER && rp_library_has_backup ());
}

gboolean
rp_user_data_is_missing (const char *path)
{
  RpFileStatus status;

  return !rp_file_query (path, &status, NULL) || status.size == 0;
}

gboolean
rp_user_data_check (const char *path, GError **error)
{
  g_autoptr (RpDb) db = rp_db_open (path, error);
  g_autofree char *verdict = NULL;
  gint64 version;

  if (db == NULL)
    return FALSE;

  verdict = rp_db_dup_text (db, "PRAGMA integrity_check (1)", "");
  version = rp_db_get_int (db, "PRAGMA user_version", "");
  if (!rp_db_finish (db, error))
    return FALSE;

  return (g_strcmp0 (verdict, "ok") == 0 && version > 0)
         || rp_fail (error, RP_DB_ERROR, SQLITE_CORRUPT, "%s", sqlite3_errstr (SQLITE_CORRUPT));
}

gboolean
rp_library_refuse_damaged (const char *path, GError **error)
{
  g_set_error_literal (
    error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_DAMAGED,
    _ (
      "The library is damaged or lost. Restore it from its backup, in the window or with “reprise-cli library restore”."));
  return rp_file_prefix_error (error, path);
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
prepare_user_data (RpDb *db, GError **error)
{
  gint64 version = rp_db_get_int (db, "PRAGMA user_version", "");

  if (version > USER_VERSION)
    return rp_fail (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_TOO_NEW,
                    _ ("The library was saved by a newer Reprise. Update Reprise to open it."));

  /* A backup comes without it. */
  rp_db_run_script (db, "PRAGMA journal_mode = WAL");
  if (version == USER_VERSION)
    return rp_db_finish (db, error);

  rp_db_begin_write (db);
  for (version = MAX (version, 0) + 1; version <= USER_VERSION; version++)
    {
      g_autofree char *name = g_strdup_printf ("user-schema-%d.sql", (int) version);

      apply_schema (db, name, (int) version);
    }

  return rp_db_commit (db, error);
}

static gboolean
open_user_data (RpLibrary *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (RpDb) db = NULL;

  /* An empty library in its place would push the backups out. */
  if (self->kind == RP_LIBRARY_PLAYER && rp_user_data_is_missing (self->user_path)
      && rp_library_has_backup ())
    return rp_library_refuse_damaged (self->user_path, error);

  db = rp_db_open (self->user_path, &failure);
  if (db != NULL && prepare_user_data (db, &failure))
    return TRUE;
  if (self->kind == RP_LIBRARY_PLAYER && rp_db_error_is_damage (failure))
    return rp_library_refuse_damaged (self->user_path, error);

  rp_file_prefix_error (&failure, self->user_path);
  return rp_propagate (error, g_steal_pointer (&failure));
}

static RpDb *
create_index (const char *path, GError **error)
{
  g_autoptr (RpDb) db = rp_db_open (path, error);

  if (db == NULL)
    return NULL;

  /* Most of the file is outlines, which larger pages store with fewer system calls. */
  rp_db_run_script (db, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
  rp_db_begin_write (db);
  apply_schema (db, "index-schema.sql", INDEX_VERSION);

  return rp_db_commit (db, error) ? g_steal_pointer (&db) : NULL;
}

static RpDb *
open_index (const char *path, GError **error)
{
  g_autoptr (RpDb) db = rp_db_open (path, error);
  g_autoptr (GError) failure = NULL;
  gint64 version;

  if (db == NULL)
    return NULL;

  /* Naming a table makes SQLite read the schema, and so notice if that is damaged. */
  rp_db_get_int (db, "SELECT max (key) FROM runs", "");
  version = rp_db_get_int (db, "PRAGMA user_version", "");
  if (rp_db_finish (db, &failure) && version == INDEX_VERSION)
    return g_steal_pointer (&db);

  /* One that is busy, or on a disk that is full, is still good. */
  if (failure != NULL && !rp_db_error_is_damage (failure))
    return rp_propagate_null (error, g_steal_pointer (&failure));

  g_clear_pointer (&db, rp_db_close);
  rp_db_delete (path);
  return create_index (path, error);
}

static gboolean
connect_files (RpLibrary *self, GError **error)
{
  g_autofree char *data_dir = rp_library_dup_data_dir (self->kind);
  g_autofree char *cache_dir = rp_library_dup_cache_dir (self->kind);
  g_autofree char *lock_path = rp_library_dup_path (self->kind, RP_FOLDER_DATA, RP_USE_LOCK_NAME);
  G_GNUC_UNUSED g_auto (RpHandle) opening = -1;

  if (!rp_file_make_directory (data_dir, error) || !rp_file_make_directory (cache_dir, error))
    return FALSE;

  /* Two first starts at once must not both create, or discard, a database. */
  opening = rp_handle_reserve_folder (data_dir, NULL);
  self->use = rp_lock_share (lock_path);
  self->user_path = rp_library_dup_path (self->kind, RP_FOLDER_DATA, RP_USER_FILE_NAME);
  self->index_path = rp_library_dup_path (self->kind, RP_FOLDER_CACHE, RP_INDEX_FILE_NAME);
  if (!open_user_data (self, error))
    return FALSE;

  self->db = open_index (self->index_path, error);
  if (self->db == NULL)
    return rp_file_prefix_error (error, self->index_path);

  rp_db_run (self->db, "ATTACH ? AS user", "s", self->user_path);
  rp_db_run_script (self->db, "PRAGMA main.synchronous = NORMAL; PRAGMA user.synchronous = FULL;"
                              "PRAGMA main.cache_size = -32768; PRAGMA user.cache_size = -8192;"
                              "PRAGMA wal_autocheckpoint = 2000; PRAGMA temp_store = MEMORY");

  return rp_library_finish (self, error);
}

static gboolean
connect_stand_in (RpLibrary *self, GError **error)
{
  g_autoptr (RpDb) user = rp_db_open (":memory:", error);

  if (user == NULL || !prepare_user_data (user, error)
      || (self->db = create_index (":memory:", error)) == NULL)
    return FALSE;

  rp_db_run_script (self->db, "ATTACH ':memory:' AS user");
  rp_db_copy (self->db, "user", user, "main");
  rp_db_run_script (self->db, "PRAGMA query_only = ON");
  return rp_db_finish (self->db, error);
}

RpLibrary *
rp_library_open (RpLibraryKind kind, GError **error)
{
  g_autoptr (RpLibrary) self = g_new (RpLibrary, 1);

  *self = (RpLibrary){ .kind = kind, .use = -1 };
  return (kind == RP_LIBRARY_STAND_IN ? connect_stand_in : connect_files) (self, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
rp_library_close (RpLibrary *self)
{
  g_clear_pointer (&self->db, rp_db_close);
  g_clear_pointer (&self->key_lists, g_hash_table_unref);
  rp_handle_close (self->use);
  g_free (self->index_path);
  g_free (self->user_path);
  g_free (self);
}

/* SQLite does not say which of the two files is damaged. */
static gboolean
report (RpLibrary *self, const GError *failure, GError **error)
{
  gboolean is_damage = rp_db_error_is_damage (failure) && failure->code != SQLITE_ERROR;
  g_autoptr (GError) user_failure = NULL;

  if (self->kind == RP_LIBRARY_STAND_IN)
    g_set_error_literal (error, RP_DB_ERROR, failure->code,
                         _ ("Nothing can be saved in the library until it can be opened again."));
  else if (is_damage && rp_user_data_check (self->user_path, &user_failure))
    {
      rp_db_delete (self->index_path);
      g_set_error_literal (
        error, RP_DB_ERROR, SQLITE_CORRUPT,
        _ ("The index was damaged. Start Reprise again to rebuild it; nothing is lost."));
    }
  else if (self->kind == RP_LIBRARY_PLAYER && rp_db_error_is_damage (user_failure))
    rp_library_refuse_damaged (self->user_path, error);
  else
    g_propagate_error (error, g_error_copy (failure));

  return FALSE;
}

gboolean
rp_library_commit (RpLibrary *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  return rp_db_commit (self->db, &failure) || report (self, failure, error);
}

gboolean
rp_library_finish (RpLibrary *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  return rp_db_finish (self->db, &failure) || report (self, failure, error);
}

gboolean
rp_library_commit_change (RpLibrary *self, GError **error)
{
  return rp_library_commit (self, error)
         && rp_library_back_up (self, RP_BACKUP_AFTER_CHANGE, error);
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
