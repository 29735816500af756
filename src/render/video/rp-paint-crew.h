#pragma once

#include "media/rp-pixels.h"
#include "render/level/rp-scene-painter.h"

/* Draws a video's frames ahead, with a thread for each painter, and hands them over in order. The
 * painters take turns, and none is more than two frames ahead. */

typedef struct _RpPaintCrew RpPaintCrew;

typedef struct
{
  double start; /* chart seconds */
  double frame_length;
  guint64 n_frames;
  /* Runs on a painter's thread, and makes a frame of a picture that does not last. */
  gpointer (*keep) (const RpPicture *picture, gpointer user_data);
  GDestroyNotify free_frame;
  gpointer user_data;
} RpPaintOrder;

/* The painters must be alike, and are the crew's to use until it is freed. */
RpPaintCrew *rp_paint_crew_new (GPtrArray *painters, const RpPaintOrder *order);
void rp_paint_crew_free (RpPaintCrew *self);

/* Waits for the next frame, which the caller must free. */
gpointer rp_paint_crew_take (RpPaintCrew *self);

/* The pixels of a painter's surface. */
RpPicture rp_paint_crew_view_surface (cairo_surface_t *surface);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPaintCrew, rp_paint_crew_free)
