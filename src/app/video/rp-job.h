#pragma once

#include "app/video/rp-footage-order.h"
#include "game/rp-game.h"
#include "media/convert/rp-video-convert.h"
#include "render/video/rp-render-options.h"

/* One video that is to be made, in the queue.
 *
 * Properties: "state", "message", "fraction" and "status", as their getters describe them. */

typedef enum
{
  RP_JOB_WAITING,
  RP_JOB_RUNNING,
  RP_JOB_DONE,
  RP_JOB_SKIPPED,
  RP_JOB_FAILED,
  RP_JOB_CANCELLED,
} RpJobState;

/* Its nicks are the names in queue.json and in the commands' JSON. */
#define RP_TYPE_JOB_STATE (rp_job_state_get_type ())
GType rp_job_state_get_type (void);

#define RP_TYPE_JOB (rp_job_get_type ())
G_DECLARE_FINAL_TYPE (RpJob, rp_job, RP, JOB, GObject)

RpJob *rp_job_new_conversion (const RpBatchItem *item, RpVideoFormat format, gboolean overwrite);
/* Without `chart_path`, the chart is looked for when the job's turn comes. `ghost_path` may be
 * NULL. */
RpJob *rp_job_new_render (const char *replay_path, const char *chart_path, const char *ghost_path,
                          const char *output, const RpRenderOptions *options);
RpJob *rp_job_new_footage (const RpFootageOrder *order);
/* NULL if that is not a job. One that was running is waiting again. */
RpJob *rp_job_from_json (json_object *stored);
json_object *rp_job_to_json (RpJob *self);

const char *rp_job_get_kind (RpJob *self);
const char *rp_job_get_input (RpJob *self);
const char *rp_job_get_output (RpJob *self);
RpJobState rp_job_get_state (RpJob *self);
const char *rp_job_state_get_name (RpJobState state);
/* Why it failed or was skipped, or the notes of one that is done; may be empty. */
const char *rp_job_get_message (RpJob *self);
double rp_job_get_fraction (RpJob *self);
/* Its state in words, with the time left once that can be told. */
char *rp_job_dup_status (RpJob *self);

static inline gboolean
rp_job_is_over (RpJob *self)
{
  return rp_job_get_state (self) > RP_JOB_RUNNING;
}

/* For the queue. */
void rp_job_start (RpJob *self, RpGame *game);
/* Asks a running job to stop. Once it has, it is waiting again. */
void rp_job_suspend (RpJob *self);

void rp_job_cancel (RpJob *self);
/* Lets a failed or cancelled job wait again. */
void rp_job_retry (RpJob *self);
