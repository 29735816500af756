#pragma once

#include <glib.h>

/* A file name from a title: valid on any drive, and short enough to take a suffix. */
char *rp_file_name_from_text (const char *text);

/* `stem` and `extension` in `folder`, with a number between them if that is taken on disk or is
 * in `taken`, a set that may be NULL. */
char *rp_file_dup_free_path (const char *folder, const char *stem, const char *extension,
                             GHashTable *taken);

/* A free path beside `path`, as "NAME (remark).EXTENSION". A long name is cut short. */
char *rp_file_dup_sibling_path (const char *path, const char *remark);

/* The way from `folder` to `path` as a chart writes it: with "/", and with ".." as needed. Both
 * exist. Where no way leads to another drive, it is the whole path. */
char *rp_file_dup_relative (const char *path, const char *folder);

/* What Windows would find below `folder`: letter case is ignored, and either slash separates names.
 * NULL if there is nothing. */
char *rp_file_find_in_any_case (const char *folder, const char *relative);

/* `extension` includes the dot; letter case is ignored. */
gboolean rp_file_has_extension (const char *path, const char *extension);
