#pragma once

#include "app/video/rp-job.h"

G_BEGIN_DECLS

/* The user's long work, done one job at a time and saved as it goes. One process at a time has it.
 *
 * Signals: "changed" when any job's state has, "job-ended" (RpJob *job), and "problem" (const char
 * *message) when the queue could not be saved. */

#define RP_TYPE_QUEUE (rp_queue_get_type ())
G_DECLARE_FINAL_TYPE (RpQueue, rp_queue, RP, QUEUE, GObject)

/* It stands still until it is started. */
RpQueue *rp_queue_open (GError **error);
/* If the saved queue was damaged, sentences that say where it was set aside; otherwise NULL. */
const char *rp_queue_get_notice (RpQueue *self);
/* `game` is as for rp_game_render(). */
void rp_queue_start (RpQueue *self, RpGame *game);
/* The job that is running goes back to waiting, as it does when the queue is freed. */
void rp_queue_pause (RpQueue *self);
/* Does at once what it would do within a second. */
gboolean rp_queue_save (RpQueue *self, GError **error);

/* Of RpJob, the oldest first. */
GListModel *rp_queue_get_jobs (RpQueue *self);
/* Those that are running or waiting. */
guint rp_queue_count_unfinished (RpQueue *self);

/* Adds RpJobs. */
void rp_queue_add (RpQueue *self, GPtrArray *jobs);
/* Adds RpBatchItems, as planned. */
void rp_queue_add_conversions (RpQueue *self, GPtrArray *items, const RpConvertOptions *options);
/* The set of the paths that jobs have yet to write. */
GHashTable *rp_queue_dup_outputs (RpQueue *self);
void rp_queue_clear_finished (RpQueue *self);

G_END_DECLS
