#pragma once

#include "platform/rp-files.h"

/* Finds changes in folders that do not report them, the document portal's and a network drive's,
 * by listing them now and then on another thread. */

typedef struct _RpPoller RpPoller;

/* `wants_file` says whether a change to a file matters, and is called on any thread. `changed` is
 * called from the main loop, with `data`. */
RpPoller *rp_poller_new (RpFileFilter wants_file, GSourceOnceFunc changed, gpointer data);
void rp_poller_free (RpPoller *self);

/* Those that do report their changes are left out, and cost nothing afterwards. */
void rp_poller_set_directories (RpPoller *self, const char *const *directories);
