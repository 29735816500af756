#pragma once

#include <gio/gio.h>

/* Files by their paths. GIO has no rename that refuses a taken name in one step, and it is too slow
 * for the many files of a scan.
 *
 * Errors are G_IO_ERRORs that leave the path out; callers know best how to name the file. */

/* Two paths with the same id lead to one file. */
typedef struct
{
  guint64 volume;
  guint64 index;
} RpFileId;

typedef struct
{
  GFileType type; /* regular, directory, symbolic link or special */
  gboolean is_writable;
  goffset size;
  gint64 modified;    /* in seconds since 1970 */
  gint64 modified_ns; /* the same moment in nanoseconds */
  gint64 stamp;       /* a number that changes whenever the file does */
  RpFileId id;
} RpFileStatus;

static inline gint64
rp_file_make_stamp (const gint64 *parts, guint n_parts)
{
  guint64 stamp = 0;

  for (guint i = 0; i < n_parts; i++)
    stamp = (stamp + parts[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  return (gint64) stamp;
}

gboolean rp_file_query (const char *path, RpFileStatus *status, GError **error);
/* The same, but of a symbolic link itself. */
gboolean rp_file_query_link (const char *path, RpFileStatus *status, GError **error);

typedef gboolean (*RpFileFilter) (const char *name);
typedef void (*RpFileVisitor) (const char *path, const RpFileStatus *status, gpointer data);

/* Visits the entries that are not hidden, without following symbolic links. It may leave out files
 * that `wants_file` refuses, and the entries' ids may be zero. */
gboolean rp_folder_visit (const char *path, RpFileFilter wants_file, RpFileVisitor visit,
                          gpointer data, GError **error);

/* Renames in one step. Without `overwrite`, a name that is taken fails with G_IO_ERROR_EXISTS. */
gboolean rp_file_move (const char *from, const char *to, gboolean overwrite, GError **error);
/* Until then, a power cut could undo a rename in the folder. Some drives cannot do this. */
void rp_folder_flush (const char *path);
/* Removes a file or a link. One that is missing counts as removed. */
gboolean rp_file_unlink (const char *path, GError **error);
/* Fails on a drive without a trash, rather than delete the file for good. */
gboolean rp_file_trash (const char *path, GError **error);
gboolean rp_folder_remove_empty (const char *path, GError **error);
gboolean rp_file_make_executable (const char *path, GError **error);

/* Some drives and systems have no links, so a caller needs another way when these fail. */
gboolean rp_file_make_symbolic_link (const char *path, const char *target, GError **error);
gboolean rp_file_make_hard_link (const char *path, const char *existing, GError **error);

/* An absolute path, with symbolic links resolved if the file exists. */
char *rp_file_resolve (const char *path);
/* Whether `path` is `root` or lies below it. Both are resolved paths. */
gboolean rp_file_is_within (const char *path, const char *root);
