#include "util/rp-replace.h"

#include <glib/gi18n.h>

gboolean
rp_file_refuse_changed (const char *path, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("The file has changed since it was read, so it was not replaced"));
  return rp_file_prefix_error (error, path);
}

static gboolean
check_unchanged (const char *path, GBytes *original, GError **error)
{
  g_autoptr (GBytes) present = rp_file_read (path, g_bytes_get_size (original), NULL);

  return (present != NULL && g_bytes_equal (present, original))
         || rp_file_refuse_changed (path, error);
}

/* Trashing the file itself would leave its name empty for a moment. The copy's name also lets it
 * come back from the trash beside the file that replaced it. */
static gboolean
trash_copy (const char *path, GBytes *original, GError **error)
{
  g_autofree char *copy_path = rp_file_dup_sibling_path (path, C_ ("file name", "original"));
  g_autoptr (GFile) copy = g_file_new_for_path (copy_path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (RpDraft) draft = { 0 };

  if (!rp_draft_open (&draft, path, error) || !rp_draft_write (&draft, original, error)
      || !rp_draft_rename (&draft, copy_path, FALSE, error))
    return FALSE;

  rp_draft_clear (&draft);
  g_file_copy_attributes (file, copy, G_FILE_COPY_ALL_METADATA, NULL, NULL);
  if (rp_file_trash (copy_path, error))
    return TRUE;

  rp_file_unlink (copy_path, NULL);
  g_prefix_error (error, _ ("The original cannot go to the trash, so it was not replaced: "));
  return FALSE;
}

gboolean
rp_file_replace (const char *path, GBytes *original, RpDraft *draft, GError **error)
{
  GError *failure = NULL;

  /* Again after the slow step, which another program may have overtaken. */
  if (check_unchanged (path, original, &failure) && trash_copy (path, original, &failure)
      && check_unchanged (path, original, &failure)
      && rp_draft_rename (draft, path, TRUE, &failure))
    return TRUE;

  if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    rp_file_prefix_error (&failure, path);
  g_propagate_error (error, failure);
  return FALSE;
}
