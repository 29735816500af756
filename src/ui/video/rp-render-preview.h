#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"
#include "render/video/rp-render-options.h"

/* Shows and plays a video that is yet to be rendered, in its shape and at its speed. */

#define RP_TYPE_RENDER_PREVIEW (rp_render_preview_get_type ())
G_DECLARE_FINAL_TYPE (RpRenderPreview, rp_render_preview, RP, RENDER_PREVIEW, AdwBin)

/* Call one of these once. */
void rp_render_preview_set_run (RpRenderPreview *self, RpOpenedRun *run);
void rp_render_preview_load_run (RpRenderPreview *self, const char *path);

void rp_render_preview_set_options (RpRenderPreview *self, const RpRenderOptions *options);
/* The chart time that it shows; NaN until it shows one. */
double rp_render_preview_get_time (RpRenderPreview *self);
