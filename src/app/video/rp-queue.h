#pragma once

#include "app/video/rp-job.h"
#include "app/video/rp-render-order.h"

/* Runs the user's renders and conversions one at a time, and keeps the machine awake meanwhile. The
 * jobs are saved in queue.json, which one process at a time may take.
 *
 * Properties: "running", "n-unfinished", "failure" and "notice", as their getters describe them.
 * Signals: "renders-added" (guint n_jobs), "job-ended" (RpJob *job), and "problem" (const char
 * *message) when the queue could not be saved. */

#define RP_TYPE_QUEUE (rp_queue_get_type ())
G_DECLARE_FINAL_TYPE (RpQueue, rp_queue, RP, QUEUE, GObject)

/* It is empty until it is taken, and stands still until it is started. */
RpQueue *rp_queue_new (void);
/* Locks and reads the saved queue, unless it has done so. A failed attempt can be repeated. */
gboolean rp_queue_take (RpQueue *self, GError **error);
/* Both of the above. */
RpQueue *rp_queue_open (GError **error);
/* Why the last attempt to take it failed, or NULL. */
const char *rp_queue_get_failure (RpQueue *self);
/* If the saved queue was damaged, sentences that say where it was set aside; otherwise NULL. */
const char *rp_queue_get_notice (RpQueue *self);
/* Saves now. Otherwise each change is saved within a second. */
gboolean rp_queue_save (RpQueue *self, GError **error);

void rp_queue_start (RpQueue *self, RpGame *game);
/* Returns at once. "running" becomes NULL when the running job has stopped and is waiting again.
 * Wait for that before the program ends, or the job leaves a half-written file. */
void rp_queue_pause (RpQueue *self);
RpGame *rp_queue_get_game (RpQueue *self);
RpJob *rp_queue_get_running (RpQueue *self);

/* Of RpJob, the oldest first. */
GListModel *rp_queue_get_jobs (RpQueue *self);
/* Those that are running or waiting. */
guint rp_queue_count_unfinished (RpQueue *self);

/* These take the queue first. `items` are RpBatchItems, as planned. */
gboolean rp_queue_add_conversions (RpQueue *self, GPtrArray *items, RpVideoFormat format,
                                   gboolean overwrite, GError **error);
gboolean rp_queue_add_renders (RpQueue *self, const RpRenderOrder *order, GError **error);
gboolean rp_queue_add_footage (RpQueue *self, const RpFootageOrder *order, GError **error);
/* The set of the paths that unfinished jobs will write. */
GHashTable *rp_queue_dup_outputs (RpQueue *self);
void rp_queue_clear_finished (RpQueue *self);
