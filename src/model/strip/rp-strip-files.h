#pragma once

#include <glib.h>

/* Finds the names by which a copy of a chart in another folder refers to its song and images. A
 * name is a relative path. If that path would show the user's name, the file is copied beside the
 * new chart instead. */

typedef struct _RpStripFiles RpStripFiles;

RpStripFiles *rp_strip_files_new (const char *source_path, const char *new_path);
void rp_strip_files_free (RpStripFiles *self);

/* NULL if the name stays as it is. */
const char *rp_strip_files_rename (RpStripFiles *self, const char *name);
/* Copies the files that rp_strip_files_rename() has decided to copy. */
gboolean rp_strip_files_copy (RpStripFiles *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpStripFiles, rp_strip_files_free)
