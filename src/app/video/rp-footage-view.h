#pragma once

#include "render/video/rp-footage-overlay.h"

/* Draws the frames of the user's own video for scrubbing: upright, and with a run's overlay if one
 * is asked for. The file is opened for the first frame. Wait for a frame before asking for the
 * next.
 */
typedef struct _RpFootageView RpFootageView;

typedef struct
{
  double time; /* as in an RpPiece */
  int longest_side;
  RpAnalysis *analysis; /* NULL for no overlay */
  RpLayout layout;
  double offset;
} RpFootageRequest;

typedef struct
{
  GBytes *pixels; /* as Cairo has them */
  int width;
  int height;
  double start; /* when it is on show */
  double end;
  double length; /* of the video */
} RpFootageFrame;

RpFootageView *rp_footage_view_new (const char *path);
RpFootageView *rp_footage_view_ref (RpFootageView *self);
void rp_footage_view_unref (RpFootageView *self);

void rp_footage_view_draw_async (RpFootageView *self, const RpFootageRequest *request,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data);
RpFootageFrame *rp_footage_view_draw_finish (GAsyncResult *result, GError **error);
void rp_footage_frame_free (RpFootageFrame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFootageView, rp_footage_view_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpFootageFrame, rp_footage_frame_free)
