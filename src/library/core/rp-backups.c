#include "library/core/rp-backups.h"

#include <glib/gi18n.h>

#include "library/core/rp-library-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-lock.h"
#include "util/rp-macros.h"

#define FOLDER_NAME "backups"
/* Numbered rather than dated, as a clock can be set back. */
#define PREFIX "library-"
#define EXTENSION ".db"

/* The newest few are kept, and the last of each of a few days before them. */
#define N_RECENT 2
#define N_KEPT 5
#define DAY_SECONDS ((gint64) 24 * 60 * 60)

/* A small library is copied after every change by the user, and a larger one waits in proportion.
 */
#define SIZE_STEP ((gint64) 256 * 1024)
#define SECONDS_PER_STEP 2
/* What a scan adds, another can find again as long as the charts are unchanged. */
#define SECONDS_AFTER_SCAN 3600

typedef struct
{
  char *path;
  guint64 number;
  RpFileStatus file;
} Backup;

static void
backup_clear (gpointer data)
{
  g_free (((Backup *) data)->path);
}

RP_DEFINE_COMPARE (compare_newest_first, Backup, number, -1)

static GArray *
list_backups (void)
{
  GArray *backups = g_array_new (FALSE, FALSE, sizeof (Backup));
  g_autofree char *folder = rp_library_dup_path (RP_LIBRARY_PLAYER, RP_FOLDER_DATA, FOLDER_NAME);
  g_auto (GStrv) paths = rp_folder_list (folder, PREFIX "*", NULL);

  g_array_set_clear_func (backups, backup_clear);
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autofree char *name = g_path_get_basename (paths[i]);
      char *end;
      Backup backup = { .number = g_ascii_strtoull (name + strlen (PREFIX), &end, 10) };

      if (!g_str_equal (end, EXTENSION) || !rp_file_query (paths[i], &backup.file, NULL))
        continue;

      backup.path = g_strdup (paths[i]);
      g_array_append_val (backups, backup);
    }

  g_array_sort (backups, compare_newest_first);
  return backups;
}

static const Backup *
find_sound (GArray *backups)
{
  for (guint i = 0; i < backups->len; i++)
    if (rp_user_data_check (g_array_index (backups, Backup, i).path, NULL))
      return &g_array_index (backups, Backup, i);

  return NULL;
}

gboolean
rp_library_has_backup (void)
{
  g_autoptr (GArray) backups = list_backups ();

  return find_sound (backups) != NULL;
}

static gboolean
was_written_since (const char *path, const char *suffix, const Backup *backup)
{
  g_autofree char *file = g_strconcat (path, suffix, NULL);
  RpFileStatus status;

  return rp_file_query (file, &status, NULL) && status.size > 0
         && status.modified_ns > backup->file.modified_ns;
}

static gboolean
lacks_first_tag (RpLibrary *self, const Backup *newest)
{
  g_autoptr (RpDb) copy = rp_db_open (newest->path, NULL);

  return rp_db_get_int (self->db, "SELECT 1 FROM user.tags", "")
         && (copy == NULL || !rp_db_get_int (copy, "SELECT 1 FROM tags", ""));
}

static gboolean
is_due (RpLibrary *self, const Backup *newest, RpBackupOccasion occasion)
{
  gint64 age = ABS (g_get_real_time () / G_USEC_PER_SEC - newest->file.modified);
  gint64 size;

  if (occasion == RP_BACKUP_AFTER_SCAN)
    return age >= SECONDS_AFTER_SCAN
           && (was_written_since (self->user_path, "", newest)
               || was_written_since (self->user_path, "-wal", newest));

  size = rp_db_get_int (self->db, "PRAGMA user.page_count", "")
         * rp_db_get_int (self->db, "PRAGMA user.page_size", "");
  return age >= size / SIZE_STEP * SECONDS_PER_STEP || lacks_first_tag (self, newest);
}

/* The copy is one file, which needs no journal: nobody sees it before it is whole. */
static gboolean
write_copy (RpDb *from, const char *schema, const RpDraft *draft, GError **error)
{
  g_autoptr (RpDb) copy = rp_db_open (draft->path, error);

  if (copy == NULL)
    return FALSE;

  rp_db_run_script (copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  rp_db_copy (copy, "main", from, schema);
  /* The copy took over the mark of a database with a log. Reading it makes SQLite notice. */
  rp_db_run_script (copy, "PRAGMA user_version; PRAGMA journal_mode = DELETE");
  if (!rp_db_finish (copy, error))
    return FALSE;

  g_clear_pointer (&copy, rp_db_close);
  return rp_user_data_check (draft->path, error);
}

/* `backups` are those from before the one just made. */
static void
prune (GArray *backups)
{
  gint64 day = g_get_real_time () / G_USEC_PER_SEC / DAY_SECONDS;
  guint n_kept = 1;

  for (guint i = 0; i < backups->len; i++)
    {
      const Backup *backup = &g_array_index (backups, Backup, i);

      if (n_kept < N_RECENT || (n_kept < N_KEPT && backup->file.modified / DAY_SECONDS != day))
        {
          day = backup->file.modified / DAY_SECONDS;
          n_kept++;
        }
      else
        rp_file_unlink (backup->path, NULL);
    }
}

static gboolean
make_backup (RpLibrary *self, GError **error)
{
  g_autofree char *folder = rp_library_dup_path (RP_LIBRARY_PLAYER, RP_FOLDER_DATA, FOLDER_NAME);
  G_GNUC_UNUSED g_auto (RpHandle) lock =
    rp_file_make_directory (folder, NULL) ? rp_handle_reserve_folder (folder, NULL) : -1;
  g_autoptr (GArray) backups = list_backups ();
  g_autofree char *name =
    g_strdup_printf (PREFIX "%06" G_GUINT64_FORMAT EXTENSION,
                     backups->len > 0 ? g_array_index (backups, Backup, 0).number + 1 : 1);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_auto (RpDraft) draft = { 0 };

  /* Left until closing, this would make the library look newer than its backup. */
  rp_db_run_script (self->db, "PRAGMA user.wal_checkpoint");

  if (!rp_db_finish (self->db, error) || !rp_draft_open (&draft, path, error)
      || !write_copy (self->db, "user", &draft, error)
      || !rp_draft_rename (&draft, path, FALSE, error))
    return FALSE;

  prune (backups);
  return TRUE;
}

gboolean
rp_library_back_up (RpLibrary *self, RpBackupOccasion occasion, GError **error)
{
  g_autoptr (GArray) backups = self->kind == RP_LIBRARY_PLAYER ? list_backups () : NULL;
  g_autoptr (GError) failure = NULL;

  if (backups == NULL
      || (backups->len > 0 && !is_due (self, &g_array_index (backups, Backup, 0), occasion)))
    return rp_library_finish (self, error);

  /* The change itself stands, and the next one tries again. Only damage must be heard of. */
  return make_backup (self, &failure) || !rp_db_error_is_damage (failure)
         || rp_user_data_check (self->user_path, NULL)
         || rp_library_refuse_damaged (self->user_path, error);
}

/* Its journal goes first, as it would otherwise be applied to the file that takes its place. */
static gboolean
set_aside (const char *path, char **kept_path, GError **error)
{
  static const char *const suffixes[] = { "-wal", "-shm", "-journal", "" };
  g_autofree char *aside = rp_file_dup_sibling_path (path, C_ ("file name", "damaged"));
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);

  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *from = g_strconcat (path, suffixes[i], NULL);
      g_autofree char *to = g_strconcat (aside, suffixes[i], NULL);

      if (g_file_test (from, G_FILE_TEST_EXISTS) && !rp_file_rename (from, to, TRUE, error))
        return FALSE;
    }

  *kept_path = exists ? g_steal_pointer (&aside) : NULL;
  return TRUE;
}

static gboolean
bring_back (const char *path, RpRestoration *result, GError **error)
{
  g_autoptr (GArray) backups = list_backups ();
  const Backup *backup = find_sound (backups);
  g_autoptr (RpDb) source = NULL;
  g_auto (RpDraft) draft = { 0 };

  if (backup == NULL)
    return rp_fail (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s",
      g_file_test (path, G_FILE_TEST_EXISTS)
        ? _ ("There is no intact backup. To start an empty library, move this file elsewhere.")
        : _ ("There is no library and no backup."));

  result->backup_path = g_strdup (backup->path);
  result->date = backup->file.modified;
  source = rp_db_open (backup->path, error);

  return source != NULL && rp_draft_open (&draft, path, error)
         && write_copy (source, "main", &draft, error)
         && set_aside (path, &result->kept_path, error)
         && rp_draft_rename (&draft, path, FALSE, error);
}

static gboolean
restore (const char *path, RpRestoration *result, GError **error)
{
  g_autofree char *folder = rp_library_dup_data_dir (RP_LIBRARY_PLAYER);
  g_autofree char *lock_path =
    rp_library_dup_path (RP_LIBRARY_PLAYER, RP_FOLDER_DATA, RP_USE_LOCK_NAME);
  g_autofree char *index_path =
    rp_library_dup_path (RP_LIBRARY_PLAYER, RP_FOLDER_CACHE, RP_INDEX_FILE_NAME);
  G_GNUC_UNUSED g_auto (RpHandle) opening = rp_handle_reserve_folder (folder, NULL);
  g_autoptr (GError) failure = NULL;

  if (!rp_user_data_is_missing (path) && rp_user_data_check (path, &failure))
    return TRUE;

  if (failure != NULL && !rp_db_error_is_damage (failure))
    return rp_propagate (error, g_steal_pointer (&failure));

  /* Whoever has it open would go on writing to the file that is set aside. */
  if (rp_lock_is_shared (lock_path))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                    _ ("The library is in use. Close Reprise’s window, and let its commands end."));

  if (!bring_back (path, result, error))
    return FALSE;

  /* It would not look again for the charts that were linked after the backup. */
  rp_db_delete (index_path);
  return TRUE;
}

RpRestoration *
rp_library_restore (GError **error)
{
  g_autoptr (RpRestoration) result = g_new0 (RpRestoration, 1);
  g_autofree char *name =
    rp_library_dup_path (RP_LIBRARY_PLAYER, RP_FOLDER_DATA, RP_USER_FILE_NAME);
  g_autofree char *path = rp_file_resolve (name);

  if (restore (path, result, error))
    return g_steal_pointer (&result);

  return rp_file_prefix_error_null (error, path);
}

char *
rp_restoration_describe (const RpRestoration *self)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (self->date);
  g_autofree char *when = date != NULL ? g_date_time_format (date, "%F %R") : g_strdup ("?");
  g_autofree char *kept =
    self->kept_path != NULL ? g_filename_display_name (self->kept_path) : NULL;

  if (self->backup_path == NULL)
    return g_strdup (_ ("The library is not damaged, so it was left as it is."));
  if (kept == NULL)
    return g_strdup_printf (_ ("The library is back as it was on %s."), when);

  return g_strdup_printf (
    _ ("The library is back as it was on %s. The damaged file is kept as “%s”."), when, kept);
}

void
rp_restoration_free (RpRestoration *self)
{
  g_free (self->backup_path);
  g_free (self->kept_path);
  g_free (self);
}
