#pragma once

#include <gio/gio.h>

#include "render/overlay/rp-layout.h"
#include "render/scene/rp-scene.h"

/* Draws the pictures of a preview off the main thread, one at a time. Of the views that are asked
 * for meanwhile, only the last is drawn. While they come faster than that, the level is drawn
 * smaller and stretched; once they stop, the last is drawn in full. */

typedef struct _RpViewer RpViewer;

typedef struct
{
  RpScene *scene;
  double time;
  int width;
  int height;
  int legible_height; /* as for rp_scene_painter_keep_legible() */
  RpLayout layout;
} RpViewerView;

/* `pixels` are Cairo's ARGB32, with no gap between the rows. */
typedef void (*RpViewerFunc) (const RpViewerView *view, GBytes *pixels, GStrv notes,
                              gpointer user_data);

RpViewer *rp_viewer_new (RpViewerFunc show, gpointer user_data);
/* It returns at once, and `show` is not called again. */
void rp_viewer_free (RpViewer *self);

/* Does nothing if the view is the one that was last asked for. */
void rp_viewer_ask (RpViewer *self, const RpViewerView *view);

/* The program must not end while this is true. Viewers hold the default GApplication meanwhile, so
 * only a program that does not use g_application_run() needs to ask. */
gboolean rp_viewer_is_any_at_work (void);
