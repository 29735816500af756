#pragma once

#include "platform/rp-files.h"

G_BEGIN_DECLS

/* Finds changes in folders that do not report them, the document portal's and a network drive's,
 * by listing them now and then on another thread. Emits "changed". */

#define RP_TYPE_POLLER (rp_poller_get_type ())

G_DECLARE_FINAL_TYPE (RpPoller, rp_poller, RP, POLLER, GObject)

/* `wants_file` says whether a change to a file matters. It is called on any thread. */
RpPoller *rp_poller_new (RpFileFilter wants_file);

/* Those that do report their changes are left out, and cost nothing afterwards. */
void rp_poller_set_directories (RpPoller *self, const char *const *directories);

G_END_DECLS
