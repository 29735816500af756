#pragma once

#include <gio/gio.h>

/* A publication puts several files into a folder at once. Even if the program is killed, their
 * names lead either all to the old files or all to the new. */

typedef struct _RpPublication RpPublication;

/* Waits for any other publication in that folder, and tidies up after one that was killed. */
RpPublication *rp_publication_new (const char *folder, GError **error);
/* Unless it was committed, the folder is as before. */
void rp_publication_free (RpPublication *self);

/* Where to write the file that is to have this name. */
char *rp_publication_dup_path (RpPublication *self, const char *name);
/* Under the same name, which must be free in the folder unless `overwrite` is set. */
gboolean rp_publication_add_copy (RpPublication *self, const char *path, gboolean overwrite,
                                  GError **error);
/* It replaces what has those names, unless that is not a file. */
gboolean rp_publication_commit (RpPublication *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPublication, rp_publication_free)
