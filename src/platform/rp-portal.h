#pragma once

#include <glib.h>

/* In a Flatpak, the files and folders that the user picks arrive through the document portal. That
 * is a file system with paths of its own, which has no locks and reports no changes. */

/* `path` is absolute. */
gboolean rp_portal_holds (const char *path);

/* Where a path of the portal's lies outside the sandbox, or NULL if the portal is too old to say.
 */
char *rp_portal_dup_host_path (const char *path);
