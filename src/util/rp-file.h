#pragma once

#include <gio/gio.h>
#include <sys/stat.h>

G_BEGIN_DECLS

/* Error messages leave the path out; callers know best how to name the file. */

/* Reads a regular file. One above `limit` fails with G_IO_ERROR_MESSAGE_TOO_LARGE, unread. */
GBytes *rp_file_read (const char *path, gsize limit, GError **error);

/* Writes a temporary file, flushes it and renames it, so that `path` never holds half a file.
 * Without `overwrite`, a name that is taken fails with G_IO_ERROR_EXISTS. With it, the new file
 * has the old one's mode. */
gboolean rp_file_publish (const char *path, GBytes *contents, gboolean overwrite, GError **error);
/* For a path that the user chose: rp_file_check_free() comes first. */
gboolean rp_file_export (const char *path, GBytes *contents, gboolean overwrite, GError **error);
/* Within one folder, which is then flushed. */
gboolean rp_file_rename (const char *from, const char *to, gboolean overwrite, GError **error);

/* Publishing in two steps, for a file too large to hold in memory. A draft is an empty, hidden file
 * beside `path`, which is deleted when it is cleared unpublished. Opening one also deletes those
 * that killed programs have left in the folder. */
typedef struct
{
  char *path;
  int lock;
  gboolean is_flushed;
} RpDraft;

gboolean rp_draft_open (RpDraft *self, const char *path, GError **error);
/* `contents` is all of the file. */
gboolean rp_draft_write (RpDraft *self, GBytes *contents, GError **error);
gboolean rp_draft_rename (RpDraft *self, const char *path, gboolean overwrite, GError **error);
/* The same for long work. If only the renaming fails, the file is kept, and the error says where.
 */
gboolean rp_draft_publish (RpDraft *self, const char *path, gboolean overwrite, GError **error);
void rp_draft_clear (RpDraft *self);

/* Fails with G_IO_ERROR_EXISTS where publishing would, before any work is spent. It also refuses
 * the library, its backups, the queue and the settings. */
gboolean rp_file_check_free (const char *path, gboolean overwrite, GError **error);

/* A file name from a title: valid on any drive, and short enough to take a suffix. */
char *rp_file_name_from_text (const char *text);

/* `stem` and `extension` in `folder`, with a number between them if that is taken on disk or is
 * in `taken`, a set that may be NULL. */
char *rp_file_dup_free_path (const char *folder, const char *stem, const char *extension,
                             GHashTable *taken);

/* A free path beside `path`, as "NAME (remark).EXTENSION". A long name is cut short. */
char *rp_file_dup_sibling_path (const char *path, const char *remark);

/* Also makes its parents, for the user alone. The error names the directory. */
gboolean rp_file_make_directory (const char *path, GError **error);

/* The same for a folder of results, which is as open as the user's other folders. */
gboolean rp_file_make_parent (const char *path, GError **error);

/* Deletes a folder of our own making, if it exists. Links are removed, not followed. */
gboolean rp_file_remove_tree (const char *path, GError **error);

/* An absolute path, with symbolic links resolved if the file exists. */
char *rp_file_resolve (const char *path);

/* Whether both paths lead to one file that exists. */
gboolean rp_file_is_same (const char *path, const char *other);

/* The way from `folder` to `path`, with ".." as needed. Both exist. */
char *rp_file_dup_relative (const char *path, const char *folder);

/* `extension` includes the dot; letter case is ignored. */
gboolean rp_file_has_extension (const char *path, const char *extension);

/* Whether `path` is `root` or lies below it. Both are resolved paths. */
gboolean rp_file_is_within (const char *path, const char *root);

/* A number that changes whenever the file does. */
gint64 rp_file_stamp (const struct stat *status);

/* Sets `error` from errno, with the file's name. Returns FALSE. */
gboolean rp_file_fail_with_errno (const char *path, GError **error);

/* Puts the file's name before the message of `error`. */
void rp_file_prefix_error (GError **error, const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpDraft, rp_draft_clear)

G_END_DECLS
