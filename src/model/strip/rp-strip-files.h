#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Names a chart's song and images for a copy of it at another path. A name is the way to the file,
 * unless that way tells who the user is; then the file is copied beside the new chart. */

typedef struct _RpStripFiles RpStripFiles;

RpStripFiles *rp_strip_files_new (const char *source_path, const char *new_path);
void rp_strip_files_free (RpStripFiles *self);

/* NULL if the name stays as it is. */
const char *rp_strip_files_rename (RpStripFiles *self, const char *name);
/* Makes the copies that the names given so far stand for. */
gboolean rp_strip_files_copy (RpStripFiles *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpStripFiles, rp_strip_files_free)

G_END_DECLS
