#pragma once

#include "app/work/rp-work-progress.h"
#include "library/browse/rp-opened-run.h"
#include "media/cut/rp-montage.h"
#include "render/video/rp-footage-overlay.h"

/* Cuts or joins the user's own videos, or puts a run's overlay on one. */

typedef enum
{
  RP_FOOTAGE_CUT,
  RP_FOOTAGE_JOIN,
  RP_FOOTAGE_OVERLAY,
} RpFootageTask;

/* It owns nothing. */
typedef struct
{
  RpFootageTask task;
  const char *const *sources; /* one, unless they are joined */
  double from;                /* as in an RpPiece */
  double to;
  const char *output;
  gboolean overwrite;

  /* For an overlay. */
  const char *replay_path;
  const char *chart_path; /* NULL to look for the chart */
  RpLayout layout;
  double offset; /* NaN to have it found; the work then fails unless the match is sure */
  double nudge;  /* seconds that are added to it */
} RpFootageOrder;

typedef struct
{
  RpMontageResult montage;
  double offset; /* that was used; NaN without an overlay */
} RpFootageResult;

/* The name of its kind of job. */
const char *rp_footage_task_get_name (RpFootageTask task);

/* A path in `folder` that is named after the first source. Neither a file nor a path in the set
 * `taken` has it. */
char *rp_footage_order_dup_output (const RpFootageOrder *self, const char *folder,
                                   RpVideoFormat format, GHashTable *taken);
/* What can be refused before a source is read. */
gboolean rp_footage_order_check (const RpFootageOrder *self, GError **error);
/* Blocks. */
gboolean rp_footage_order_run (const RpFootageOrder *self, RpWorkProgress *progress,
                               RpFootageResult *result, GCancellable *cancellable, GError **error);

/* For a job, which stores the output itself. */
json_object *rp_footage_order_to_json (const RpFootageOrder *self);
/* Returns the notes. */
GStrv rp_footage_order_run_stored (json_object *stored, const char *output,
                                   RpWorkProgress *progress, GCancellable *cancellable,
                                   GError **error);

/* The run of an overlay, and where it lies in the footage. */
typedef struct
{
  RpOpenedRun *run;
  RpFootageOffset offset;
} RpFootageRun;

void rp_footage_run_find_async (const char *footage_path, const char *replay_path,
                                GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);
RpFootageRun *rp_footage_run_find_finish (GAsyncResult *result, GError **error);
void rp_footage_run_free (RpFootageRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFootageRun, rp_footage_run_free)
