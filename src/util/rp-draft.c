#include "util/rp-draft.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-file.h"

/* An empty draft may be one that is about to be locked. */
#define EMPTY_DRAFT_SECONDS 60

/* A live draft is locked as soon as it is made, and before its first byte is written. One that is
 * read-only is a finished file that could not be given a name. */
static void
sweep_drafts (const char *directory)
{
  g_auto (GStrv) drafts = rp_folder_list (directory, ".reprise-??????.part", NULL);

  for (guint i = 0; drafts != NULL && drafts[i] != NULL; i++)
    {
      g_auto (RpHandle) file = rp_handle_open (drafts[i], RP_OPEN_UPDATE, NULL);
      RpFileStatus status;

      if (file >= 0 && rp_handle_query (file, &status, NULL) && status.is_writable
          && (status.size > 0
              || status.modified + EMPTY_DRAFT_SECONDS < g_get_real_time () / G_USEC_PER_SEC)
          && rp_handle_try_lock (file) == RP_LOCK_FREE)
        rp_file_unlink (drafts[i], NULL);
    }
}

static gboolean
open_draft (RpDraft *self, const char *path, GError **error)
{
  /* A batch would otherwise list its growing folder again for every file. */
  static GPrivate swept = G_PRIVATE_INIT (g_free);
  g_autofree char *directory = g_path_get_dirname (path);
  g_autofree char *draft = g_build_filename (directory, ".reprise-XXXXXX.part", NULL);

  if (g_strcmp0 (g_private_get (&swept), directory) != 0)
    sweep_drafts (directory);
  g_private_replace (&swept, g_strdup (directory));

  *self = (RpDraft){ .handle = rp_handle_create (draft, path, error) };
  if (self->handle < 0)
    return FALSE;

  /* Shared, since a network drive would keep our own writer out of an exclusive lock. */
  rp_handle_lock_shared (self->handle);
  self->path = g_steal_pointer (&draft);
  return TRUE;
}

gboolean
rp_draft_open (RpDraft *self, const char *path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);

  return open_draft (self, path, error) || rp_file_prefix_error (error, directory);
}

gboolean
rp_draft_write (RpDraft *self, GBytes *contents, GError **error)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (contents, &size);

  self->is_flushed =
    rp_handle_write (self->handle, 0, data, size, error) && rp_handle_flush (self->handle, error);
  return self->is_flushed;
}

gboolean
rp_draft_rename (RpDraft *self, const char *path, gboolean overwrite, GError **error)
{
  if (overwrite)
    rp_handle_copy_access (self->handle, path);

  self->is_flushed = self->is_flushed || rp_handle_flush (self->handle, error);
  self->is_renamed =
    self->is_flushed
    && (self->is_in_batch ? rp_file_move : rp_file_rename) (self->path, path, overwrite, error);
  return self->is_renamed;
}

/* Returns where it now is. */
static char *
keep_draft (RpDraft *self, const char *wanted_path)
{
  g_autofree char *path = rp_file_dup_sibling_path (wanted_path, C_ ("file name", "kept"));

  if (rp_file_rename (self->path, path, FALSE, NULL))
    return g_steal_pointer (&path);
  if (!g_file_test (self->path, G_FILE_TEST_EXISTS))
    return NULL;

  rp_handle_make_read_only (self->handle);
  rp_handle_close (self->handle);
  return g_steal_pointer (&self->path);
}

gboolean
rp_draft_publish (RpDraft *self, const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *kept = NULL, *shown = NULL;

  if (rp_draft_rename (self, path, overwrite, &failure))
    return TRUE;

  if (!self->is_flushed || (kept = keep_draft (self, path)) == NULL)
    return rp_propagate (error, g_steal_pointer (&failure));

  shown = g_filename_display_name (kept);
  return rp_fail (error, failure->domain, failure->code,
                  _ ("The result could not be given its name (%s). It is kept as “%s”."),
                  failure->message, shown);
}

void
rp_draft_clear (RpDraft *self)
{
  if (self->path == NULL)
    return;

  if (!self->is_renamed)
    rp_file_unlink (self->path, NULL);
  rp_handle_close (self->handle);
  g_clear_pointer (&self->path, g_free);
}

/* By name, so that a missing one counts, and by identity, for one that is a link to elsewhere. */
static gboolean
is_own_file (const char *path)
{
  const struct
  {
    RpFolder base;
    const char *folder;
    const char *pattern;
  } files[] = {
    { RP_FOLDER_DATA, "", "library.db" },     { RP_FOLDER_DATA, "", "library.db-*" },
    { RP_FOLDER_DATA, "", "queue.json" },     { RP_FOLDER_DATA, "backups", "*" },
    { RP_FOLDER_CACHE, "", "index.db*" },     { RP_FOLDER_CONFIG, "", "preferences.ini" },
    { RP_FOLDER_CONFIG, "", "settings.ini" }, { RP_FOLDER_CONFIG, "", "presets.json" },
    { RP_FOLDER_CONFIG, "", "video.json" },
  };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *own_folder = rp_folder_dup_path (files[i].base, files[i].folder);
      g_autofree char *own = g_build_filename (own_folder, files[i].pattern, NULL);

      if ((g_pattern_match_simple (files[i].pattern, name) && rp_file_is_same (folder, own_folder))
          || (exists && rp_file_is_same (path, own)))
        return TRUE;
    }

  return FALSE;
}

gboolean
rp_file_check_free (const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (GError) failure = NULL;
  RpFileStatus status;

  if (is_own_file (path))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    _ ("Reprise keeps its own data under that name. Choose another."));

  if (rp_file_query_link (path, &status, &failure)
        ? overwrite && status.type != G_FILE_TYPE_DIRECTORY
        : g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return TRUE;

  if (failure != NULL)
    return rp_propagate (error, g_steal_pointer (&failure));

  return rp_fail (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("A file with the result’s name exists"));
}

gboolean
rp_file_publish (const char *path, GBytes *contents, gboolean overwrite, GError **error)
{
  g_auto (RpDraft) draft = { 0 };

  return open_draft (&draft, path, error) && rp_draft_write (&draft, contents, error)
         && rp_draft_rename (&draft, path, overwrite, error);
}

gboolean
rp_file_export (const char *path, GBytes *contents, gboolean overwrite, GError **error)
{
  return rp_file_check_free (path, overwrite, error)
         && rp_file_publish (path, contents, overwrite, error);
}
