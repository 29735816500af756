#pragma once

#include "render/video/rp-video-composer.h"

/* Draws the preview frame by frame. `output` appears only when it is whole. `progress` may be NULL.
 */
gboolean rp_render (const RpRenderSource *source, const char *output,
                    const RpRenderOptions *options, RpProgressFunc progress, gpointer progress_data,
                    RpRenderResult *result, GCancellable *cancellable, GError **error);
void rp_render_result_clear (RpRenderResult *self);

/* Checks the options against the run, and works out the video's time span and size. `output`
 * may be NULL. */
gboolean rp_render_plan (RpSeries *series, const char *output, const RpRenderOptions *options,
                         RpVideoComposerPlan *plan, GError **error);
/* The chart times from standing on the first floor to landing on the last, without the tail. */
gboolean rp_render_find_span (const RpSeries *series, const RpRenderOptions *options, double *start,
                              double *end, GError **error);

/* A file name for the run's video, without an extension. */
char *rp_render_dup_stem (const char *song, const char *artist, RpOutcome outcome,
                          double x_accuracy, const RpRenderOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpRenderResult, rp_render_result_clear)
