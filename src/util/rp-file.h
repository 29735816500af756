#pragma once

#include "platform/rp-files.h"
#include "platform/rp-folders.h"
#include "util/rp-draft.h"
#include "util/rp-file-name.h"

/* Error messages leave the path out, unless a comment says otherwise. */

/* Opens a file for reading, and refuses a folder, a pipe or a device. */
RpHandle rp_file_open_regular (const char *path, RpFileStatus *status, GError **error);
/* Reads a regular file. One above `limit` fails with G_IO_ERROR_MESSAGE_TOO_LARGE, unread. */
GBytes *rp_file_read (const char *path, gsize limit, GError **error);

/* For a file too large to read at once. The error names the file. */
GInputStream *rp_file_open_stream (const char *path, GError **error);

/* Within one folder, which is then flushed. */
gboolean rp_file_rename (const char *from, const char *to, gboolean overwrite, GError **error);

/* Also makes its parents, for the user alone. The error names the directory. */
gboolean rp_file_make_directory (const char *path, GError **error);

/* The same for a folder of results, which is as open as the user's other folders. */
gboolean rp_file_make_result_folder (const char *path, GError **error);
/* Makes the folder of a result. */
gboolean rp_file_make_parent (const char *path, GError **error);

/* The paths of what a folder holds, in byte order. `pattern` is a glob for their names, or NULL.
 * The error names the folder. */
GStrv rp_folder_list (const char *path, const char *pattern, GError **error);
/* Deletes a folder of our own making, if it exists. Links are removed, not followed. */
gboolean rp_file_remove_tree (const char *path, GError **error);

/* A file that is missing counts as deleted. The error names the file. */
gboolean rp_file_delete (const char *path, GError **error);

/* Whether both paths lead to one file that exists. */
gboolean rp_file_is_same (const char *path, const char *other);

/* A number that changes whenever the file does; 0 while it is missing. */
gint64 rp_file_get_stamp (const char *path);

/* Puts the file's name before the message of `error`. Returns FALSE. */
gboolean rp_file_prefix_error (GError **error, const char *path);
/* The same as NULL, for a function that returns a pointer. */
#define rp_file_prefix_error_null(error, path) (rp_file_prefix_error (error, path), NULL)
