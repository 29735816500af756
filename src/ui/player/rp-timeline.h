#pragma once

#include <adwaita.h>

#include "render/graph/rp-graph.h"
#include "ui/player/rp-playhead.h"

/* The graph of a run, to scrub, zoom and select on. Its keys activate the page's "playhead"
 * actions. */

#define RP_TYPE_TIMELINE (rp_timeline_get_type ())

G_DECLARE_FINAL_TYPE (RpTimeline, rp_timeline, RP, TIMELINE, GtkWidget)

void rp_timeline_set_playhead (RpTimeline *self, RpPlayhead *playhead);
/* `bookmarks` is a GArray of RpBookmark. */
void rp_timeline_set_bookmarks (RpTimeline *self, GArray *bookmarks);
/* Makes a plain drag select, as it otherwise does only with Shift. */
void rp_timeline_set_selecting (RpTimeline *self, gboolean selecting);

/* Tells a screen reader where the playhead is. */
void rp_timeline_announce (RpTimeline *self, double value, double most, const char *text);

/* The layout of the graph at the current size and zoom. */
RpGraph rp_timeline_get_graph (RpTimeline *self);
