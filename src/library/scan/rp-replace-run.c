#include "library/scan/rp-replace-run.h"

#include <glib/gi18n.h>

#include "library/core/rp-chart-finder.h"
#include "library/core/rp-library-private.h"
#include "library/scan/rp-scan.h"
#include "model/edit/rp-replay-save.h"
#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-audio.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* A trim starts at the first hit of a floor. */
static int
count_hits_cut_from_start (const RpRun *original, const RpRun *edited)
{
  guint count = 0;

  while (edited->n_hits < original->n_hits - count
         && original->hits[count].floor < edited->hits[0].floor)
    count++;

  return (int) count;
}

/* The original keeps its own, for when it comes back from the trash. */
static gboolean
copy_annotations (RpLibrary *library, const RpRun *original, const RpRun *edited, const char *from,
                  const char *to, GError **error)
{
  static const char *const copies[] = {
    "INSERT OR IGNORE INTO user.tags SELECT folded, ?2, name FROM user.tags WHERE run_id = ?1",
    "INSERT OR IGNORE INTO user.favourites SELECT ?2 FROM user.favourites WHERE run_id = ?1",
    "INSERT INTO user.notes SELECT ?2, text FROM user.notes WHERE run_id = ?1 " RP_SQL_MERGE_NOTE,
    "REPLACE INTO user.chart_links SELECT ?2, digest, path FROM user.chart_links WHERE run_id = ?1",
  };

  rp_db_begin_write (library->db);
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    rp_db_run (library->db, copies[i], "ss", from, to);

  rp_db_run (library->db,
             "INSERT OR IGNORE INTO user.bookmarks SELECT ?2, hit - ?3, label FROM user.bookmarks"
             " WHERE run_id = ?1 AND hit >= ?3 AND hit < ?3 + ?4",
             "ssii", from, to, count_hits_cut_from_start (original, edited), (int) edited->n_hits);

  return rp_library_commit_change (library, error);
}

static void
drop_annotations (RpLibrary *library, const char *run_id)
{
  static const char *const deletions[] = {
    "DELETE FROM user.tags WHERE run_id = ?",
    "DELETE FROM user.favourites WHERE run_id = ?",
    "DELETE FROM user.notes WHERE run_id = ?",
    "DELETE FROM user.bookmarks WHERE run_id = ?",
  };

  rp_db_begin_write (library->db);
  for (guint i = 0; i < G_N_ELEMENTS (deletions); i++)
    rp_db_run (library->db, deletions[i], "s", run_id);
  rp_library_commit_change (library, NULL);
}

static gboolean
uses_sidecar (const RpRun *run, const char *name)
{
  return *name != '\0' && !run->sections[RP_SECTION_AUDIO].present
         && g_str_equal (run->meta.audio_file_name, name);
}

/* The index spares decrypting the replays that it knows to name other audio. */
static gboolean
file_uses_sidecar (RpLibrary *library, const char *path, const char *name)
{
  g_autoptr (RpRun) run = NULL;

  if (library != NULL
      && rp_db_get_int (library->db,
                        "SELECT 1 FROM files JOIN details ON key = run"
                        " WHERE path = ? AND stamp = ? AND audio_file_name != ?",
                        "sls", path, rp_file_get_stamp (path), name))
    return FALSE;

  run = rp_replay_load (path, NULL, NULL);
  return run != NULL && uses_sidecar (run, name);
}

static gboolean
trash_unused_sidecar (RpLibrary *library, const RpRun *original, const char *replay_path,
                      GError **error)
{
  const RpMetadata *meta = &original->meta;
  g_autofree char *sidecar =
    rp_audio_find_sidecar (replay_path, meta->audio_file_name, meta->audio_hash);
  g_autofree char *named_folder = g_path_get_dirname (replay_path);
  g_autofree char *folder = rp_file_resolve (named_folder);
  g_auto (GStrv) files = sidecar != NULL ? rp_folder_list (folder, NULL, error) : NULL;

  if (files == NULL)
    return sidecar == NULL;

  for (char **path = files; *path != NULL; path++)
    if (rp_replay_has_native_extension (*path)
        && file_uses_sidecar (library, *path, meta->audio_file_name))
      return rp_fail (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("Another replay needs it"));

  return rp_file_trash (sidecar, error);
}

/* Through a link, it may lie beside either name. Returns a note if it stays. */
static char *
tidy_sidecar (RpLibrary *library, const RpRun *original, const RpRun *edited, const char *path)
{
  const char *name = original->meta.audio_file_name;
  g_autofree char *real_path = rp_file_resolve (path);
  g_autoptr (GError) error = NULL;

  if (!uses_sidecar (original, name) || uses_sidecar (edited, name)
      || (trash_unused_sidecar (library, original, path, &error)
          && trash_unused_sidecar (library, original, real_path, &error)))
    return NULL;

  return g_strdup_printf (_ ("The keyboard audio’s file “%s” stays: %s"), name, error->message);
}

/* The next scan would do the same, so a failure here loses nothing. */
static void
update_index (RpLibrary *library, const char *old_path, const char *path)
{
  g_autofree char *new_path = rp_file_resolve (path);
  g_auto (RpScanReport) report = { 0 };
  gboolean is_indexed =
    rp_db_get_int (library->db, "SELECT 1 FROM files WHERE path = ? AND missing_since IS NULL", "s",
                   old_path)
    != 0;

  if (!g_str_equal (old_path, new_path))
    {
      rp_db_run (library->db, "UPDATE OR REPLACE user.sources SET path = ? WHERE path = ?", "ss",
                 new_path, old_path);
      rp_db_run (library->db, "UPDATE files SET missing_since = unixepoch () WHERE path = ?", "s",
                 old_path);
    }

  if (rp_library_finish (library, NULL) && is_indexed)
    rp_library_scan (library, (const char *const[]){ new_path, NULL }, NULL, NULL, NULL, &report,
                     NULL);
}

static char *
replace_with_library (RpLibrary *library, const RpRun *original, const RpRevision *revision,
                      GError **error)
{
  const RpRun *edited = revision->analysis->run;
  g_autofree char *id = rp_run_dup_id (edited);
  g_autofree char *old_path = rp_file_resolve (revision->source_path);
  gboolean had_annotations =
    rp_db_get_int (library->db, "SELECT 1 FROM (" RP_SQL_ANNOTATED ") WHERE run_id = ?", "s", id)
    != 0;
  char *path = NULL;

  if (copy_annotations (library, original, edited, revision->source_id, id, error)
      && (revision->analysis->fitted == NULL
          || rp_library_link_chart (library, revision->analysis, revision->chart_path, error)))
    path = rp_revision_replace_source (revision, original, error);

  if (path != NULL)
    update_index (library, old_path, path);
  else if (!had_annotations)
    drop_annotations (library, id);

  return path;
}

RpSavedRun *
rp_replace_run (RpLibraryKind kind, const RpRun *original, const RpRevision *revision,
                GError **error)
{
  g_autoptr (RpLibrary) library = NULL;
  RpSavedRun result;

  if ((rp_library_exists (kind) || rp_revision_needs_chart_link (revision, original))
      && (library = rp_library_open (kind, error)) == NULL)
    {
      g_prefix_error (error, "%s ",
                      _ ("The run was not replaced, as its tags could not be copied."));
      return NULL;
    }

  result.path = library != NULL ? replace_with_library (library, original, revision, error)
                                : rp_revision_replace_source (revision, original, error);
  if (result.path == NULL)
    return NULL;

  result.note = tidy_sidecar (library, original, revision->analysis->run, result.path);
  return g_memdup2 (&result, sizeof result);
}

void
rp_saved_run_free (RpSavedRun *self)
{
  g_free (self->path);
  g_free (self->note);
  g_free (self);
}
