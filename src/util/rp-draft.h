#pragma once

#include "platform/rp-handle.h"

/* Saving that never leaves half a file. A draft is a hidden file beside `path`. It is written,
 * flushed, and only then renamed to `path`. Clearing a draft that was not renamed deletes it, and
 * opening one deletes those that killed programs have left in the folder.
 *
 * Without `overwrite`, a name that is taken fails with G_IO_ERROR_EXISTS. With it, the new file has
 * the old one's permissions. A library that writes to the draft by its path must close it before
 * the rename. */
typedef struct
{
  char *path;
  RpHandle handle;
  gboolean is_flushed;
  gboolean is_renamed;
  gboolean is_in_batch; /* may be set after opening: rp_batch_run() then flushes the folder */
} RpDraft;

gboolean rp_draft_open (RpDraft *self, const char *path, GError **error);
/* `contents` is all of the file. */
gboolean rp_draft_write (RpDraft *self, GBytes *contents, GError **error);
gboolean rp_draft_rename (RpDraft *self, const char *path, gboolean overwrite, GError **error);
/* The same for long work. If only the renaming fails, the file is kept, and the error says where.
 */
gboolean rp_draft_publish (RpDraft *self, const char *path, gboolean overwrite, GError **error);
void rp_draft_clear (RpDraft *self);

/* All of those steps at once. */
gboolean rp_file_publish (const char *path, GBytes *contents, gboolean overwrite, GError **error);
/* The same for a path that the user chose: rp_file_check_free() comes first. */
gboolean rp_file_export (const char *path, GBytes *contents, gboolean overwrite, GError **error);

/* Fails with G_IO_ERROR_EXISTS where publishing would, before any work is spent. It also refuses
 * the library, its backups, the queue and the settings. */
gboolean rp_file_check_free (const char *path, gboolean overwrite, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpDraft, rp_draft_clear)
