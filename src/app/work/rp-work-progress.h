#pragma once

#include <gio/gio.h>

/* Carries progress from a working thread to the main one. The property "fraction" runs from 0 to 1.
 * At most one notification is pending, however often the work reports. */

#define RP_TYPE_WORK_PROGRESS (rp_work_progress_get_type ())
G_DECLARE_FINAL_TYPE (RpWorkProgress, rp_work_progress, RP, WORK_PROGRESS, GObject)

RpWorkProgress *rp_work_progress_new (void);
/* How long a notification waits after a report. Set it before the work starts. */
void rp_work_progress_set_delay (RpWorkProgress *self, guint delay_ms);
double rp_work_progress_get_fraction (RpWorkProgress *self);
/* An RpProgressFunc, for any thread. `data` is the RpWorkProgress. */
void rp_work_progress_report (double fraction, gpointer data);
