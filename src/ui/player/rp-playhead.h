#pragma once

#include <gio/gio.h>

#include "model/timeline/rp-series.h"

/* Where the user is in a run or a trace. Times are chart seconds, or ticks in a trace.
 *
 * Read-only properties: "time", "hit", and the ranges "view" and "selection", each as (dd).
 *
 * A page inserts it as the action group "playhead", which has "step" (i), "extend" (i),
 * "go-to-hit" (u), "zoom" (i) and "zoom-to-fit". To extend is to step and take the selection's
 * free end along. */

#define RP_TYPE_PLAYHEAD (rp_playhead_get_type ())

G_DECLARE_FINAL_TYPE (RpPlayhead, rp_playhead, RP, PLAYHEAD, GSimpleActionGroup)

#define RP_NO_HIT G_MAXUINT

typedef struct
{
  double start;
  double end;
} RpTimeRange;

RpPlayhead *rp_playhead_new (RpSeries *series);
RpSeries *rp_playhead_get_series (RpPlayhead *self);

double rp_playhead_get_time (RpPlayhead *self);
/* The hit nearest to the playhead; RP_NO_HIT only in a run without hits. */
guint rp_playhead_get_hit (RpPlayhead *self);
void rp_playhead_move_to (RpPlayhead *self, double time);
/* The same, and moves the view if the playhead would leave it. */
void rp_playhead_follow (RpPlayhead *self, double time);

/* Takes the time, the view and the selection from a playhead in another version of the run, or in
 * another attempt at its level. */
void rp_playhead_take_over (RpPlayhead *self, RpPlayhead *previous);

/* These bring the hit into view. `direction` is 1 or -1. */
void rp_playhead_go_to_hit (RpPlayhead *self, guint hit);
gboolean rp_playhead_go_to_mistake (RpPlayhead *self, int direction);
/* Goes to a few seconds before the run ended, and zooms in on those. */
void rp_playhead_go_to_last_seconds (RpPlayhead *self);

RpTimeRange rp_playhead_get_view (RpPlayhead *self);
void rp_playhead_set_view (RpPlayhead *self, double start, double length);
/* A factor above 1 zooms in, keeping `anchor` where it is. */
void rp_playhead_zoom (RpPlayhead *self, double factor, double anchor);

/* Both ends are NaN if nothing is selected. */
RpTimeRange rp_playhead_get_selection (RpPlayhead *self);
void rp_playhead_select (RpPlayhead *self, double anchor, double end);
/* Returns how many hits the selection holds. */
guint rp_playhead_get_selected_hits (RpPlayhead *self, guint *first);
/* The floors on which the selected hits begin and end. FALSE if they advance no floor. */
gboolean rp_playhead_get_selected_floors (RpPlayhead *self, int *first, int *last);
