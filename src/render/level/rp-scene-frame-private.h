#pragma once

#include "render/draw/rp-canvas.h"
#include "render/gl/rp-gl-sprites.h"

/* Icons and texts, drawn once for each doubling of their size. */
typedef struct
{
  GHashTable *icons; /* a number to its cairo_surface_t */
  GHashTable *texts; /* a description to its cairo_surface_t */
  gsize n_text_pixels;
} RpStamps;

/* A draw list, and what to draw it with. */
typedef struct
{
  const RpDrawList *list;
  const RpCanvas *canvas; /* for lettering; it may be larger than the list */
  RpStamps *stamps;
  RpPen *pen;
  RpGlSprites *sprites; /* NULL without OpenGL; pictures, texts and video are then left out */
} RpSceneFrame;

/* Draws the layers, but neither the background colour nor the passes. */
void rp_scene_frame_draw (const RpSceneFrame *frame);
/* Whether a layer covers the whole picture. */
gboolean rp_scene_frame_is_opaque (const RpSceneFrame *frame);

void rp_scene_frame_draw_tile (const RpSceneFrame *frame, const RpShownTile *tile);
void rp_scene_frame_draw_hold (const RpSceneFrame *frame, const RpShownHold *hold);
void rp_scene_frame_draw_icon (const RpSceneFrame *frame, const RpShownTile *tile);
void rp_scene_frame_draw_text (const RpSceneFrame *frame, const RpText *text);
void rp_scene_frame_draw_planets (const RpSceneFrame *frame, const RpShownPlanet *planets,
                                  guint n_planets);
/* The judgements and the ghost. */
void rp_scene_frame_draw_marks (const RpSceneFrame *frame);

static inline gboolean
rp_scene_frame_shows (const RpSceneFrame *frame, RpVector pixel, double radius)
{
  return pixel.x > -radius && pixel.x < frame->list->width + radius && pixel.y > -radius
         && pixel.y < frame->list->height + radius;
}

/* The least power of two from `size` on, within limits that are such powers. */
static inline int
rp_round_up_size (double size, int least, int most)
{
  return (int) exp2 (ceil (log2 (fmin (fmax (size, least), most))));
}
