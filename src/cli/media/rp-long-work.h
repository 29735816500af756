#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Until it is cleared, the desktop is asked not to suspend. Where none answers, nothing happens. */
typedef struct
{
  GDBusConnection *bus;
} RpAwake;

RpAwake rp_awake_keep (void);
void rp_awake_clear (RpAwake *self);

typedef void (*RpLongWorkFunc) (gpointer data, GCancellable *cancellable);

/* Does the work on a thread, so that Ctrl+C can be heard and leaves no half-written file behind,
 * and keeps the machine awake meanwhile. */
void rp_long_work_run (RpLongWorkFunc work, gpointer data);
/* An RpProgressFunc for that work: a bar with the time left. */
void rp_long_work_report (double fraction, gpointer unused);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpAwake, rp_awake_clear)

G_END_DECLS
