#pragma once

#include "library/browse/rp-opened-run.h"
#include "render/video/rp-render-options.h"

/* One picture of a run, as a video would show it. */

typedef struct
{
  RpOpenedRun *run;
  double time;
  RpRenderOptions options; /* for the size, what is hidden, and whether to overwrite */
  const char *output;      /* a PNG file to save it as, or NULL */
} RpFrameOrder;

typedef struct
{
  GBytes *pixels; /* opaque, as Cairo's ARGB32, without padding */
  int width;
  int height;
  char *output; /* absolute, or NULL */
  GStrv notes;  /* on what is missing from it */
} RpFrame;

/* The time at which a video that starts on this floor does. */
gboolean rp_frame_find_landing (RpOpenedRun *run, int floor, double *time, GError **error);

RpFrame *rp_frame_draw (const RpFrameOrder *order, GError **error);
/* Works on a copy. */
void rp_frame_draw_async (const RpFrameOrder *order, GAsyncReadyCallback callback,
                          gpointer user_data);
RpFrame *rp_frame_draw_finish (GAsyncResult *result, GError **error);

void rp_frame_free (RpFrame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFrame, rp_frame_free)
