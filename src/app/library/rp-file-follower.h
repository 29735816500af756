#pragma once

#include <gio/gio.h>

/* Follows the replays, charts and traces that a page shows. */
typedef struct _RpFileFollower RpFileFollower;

typedef void (*RpChangedFunc) (gpointer data);

/* Calls `changed` shortly after a file is rewritten, replaced, removed or brought back. */
RpFileFollower *rp_file_follower_new (RpChangedFunc changed, gpointer data);
void rp_file_follower_free (RpFileFollower *self);

/* Changes count from now on. NULL, a relative path and one that is followed already are ignored. */
void rp_file_follower_add (RpFileFollower *self, const char *path);
