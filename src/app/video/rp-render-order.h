#pragma once

#include "app/work/rp-work-progress.h"
#include "game/rp-game.h"
#include "library/browse/rp-run-row.h"
#include "render/video/rp-render.h"

/* The videos that the user asks for: of one opened `run`, or else of the library's `rows`. */
typedef struct
{
  RpRenderOptions options;
  RpOpenedRun *run;
  GPtrArray *rows;        /* of RpRunRow */
  const char *chart_path; /* NULL to look for the chart */
  const char *ghost_path; /* a second run to draw beside `run`, or NULL */
  const char *output;
  gboolean is_folder; /* whether `output` is one */
} RpRenderOrder;

/* Whether a video of the run can show a ghost. If not, the error is a G_OPTION_ERROR. */
gboolean rp_render_check_ghost (const RpOpenedRun *run, RpPictureSource source, GError **error);
/* Whether the game could draw it. */
gboolean rp_render_order_can_use_game (const RpRenderOrder *self);
/* For options that were chosen for another video: drops those that make no sense for this one, and
 * makes the run's rival the ghost if one can be shown. */
void rp_render_order_settle (RpRenderOrder *self);
/* Refuses an order that no job could carry out, with a G_OPTION_ERROR. */
gboolean rp_render_order_check (const RpRenderOrder *self, GError **error);
/* The path of the video of `row`, or of the order's run if that is NULL. In a folder, the video
 * gets a name that neither a file nor a path in the set `taken` has. `taken` may be NULL. */
char *rp_render_order_dup_output (const RpRenderOrder *self, const RpRunRow *row,
                                  GHashTable *taken);

/* Renders from the source that `options` name. It blocks, so call it on a thread. The game's
 * sources need the main context to run meanwhile; the preview needs no `game`. */
gboolean rp_render_run (RpGame *game, RpOpenedRun *run, const char *output,
                        const RpRenderOptions *options, RpWorkProgress *progress,
                        RpRenderResult *result, GCancellable *cancellable, GError **error);
