#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef void (*RpLongWorkFunc) (gpointer data, GCancellable *cancellable);

/* Does the work on a thread, so that Ctrl+C can be heard and leaves no half-written file behind,
 * and keeps the machine awake meanwhile. */
void rp_long_work_run (RpLongWorkFunc work, gpointer data);
/* An RpProgressFunc for that work: a bar with the time left. */
void rp_long_work_report (double fraction, gpointer unused);

G_END_DECLS
