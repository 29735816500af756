#pragma once

#include "trace/rp-trace.h"

typedef struct
{
  gboolean overwrite; /* also bundles that came from another raw file */
  const char *run;    /* what the app knows of a capture of the hook's; both may be NULL */
  const char *song;
  GCancellable *cancellable;
} RpFinalizeOptions;

/* The rule that a capture breaks, and its line: 0 if that showed only after the last. */
typedef struct
{
  const char *rule;
  gint64 line;
} RpRejection;

/* Checks a raw capture, the JSON lines written while a game ran. Then it publishes a bundle for
 * every run in it, or for none. Returns the traces' paths. `rejection` may be NULL. */
GStrv rp_finalize (const char *raw_path, const char *folder, const RpFinalizeOptions *options,
                   RpRejection *rejection, GError **error);
