#pragma once

#include <gio/gio.h>

typedef struct
{
  const char *path;
  gint64 stamp;
  gint64 modified;
} RpFoundFile;

typedef struct
{
  const char *path;
  const char *reason;
} RpUnreadable;

/* The replays, charts and traces under some folders. */
typedef struct
{
  GArray *replays;        /* of RpFoundFile, the newest first; also TUFReplay's rows */
  GArray *charts;         /* of RpFoundFile */
  GArray *traces;         /* of RpFoundFile */
  GArray *unreadable;     /* of RpUnreadable */
  GPtrArray *directories; /* of paths, and NULL: where a change could matter */
  GStringChunk *strings;
} RpWalk;

/* By its name. */
gboolean rp_walk_wants_file (const char *path);
/* Whether a change to it can change what a walk finds. */
gboolean rp_walk_heeds_file (const char *path);

/* Visits each folder once, and leaves out hidden names and the folder `excluded`, which may be
 * NULL. It follows a symbolic link only if that is a root. Any other link leads out of the user's
 * folders, or to something that is found anyway. */
RpWalk *rp_walk_new (const char *const *roots, const char *excluded, GCancellable *cancellable);
void rp_walk_free (RpWalk *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpWalk, rp_walk_free)
