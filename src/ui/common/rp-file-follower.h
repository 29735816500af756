#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Follows the replays, charts and traces that a page shows. Emits "changed" shortly after one of
 * them is rewritten, replaced, removed or brought back. */

#define RP_TYPE_FILE_FOLLOWER (rp_file_follower_get_type ())

G_DECLARE_FINAL_TYPE (RpFileFollower, rp_file_follower, RP, FILE_FOLLOWER, GObject)

RpFileFollower *rp_file_follower_new (void);

/* Changes count from now on. NULL, a relative path and one that is followed already are ignored. */
void rp_file_follower_add (RpFileFollower *self, const char *path);

G_END_DECLS
