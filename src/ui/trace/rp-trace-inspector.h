#pragma once

#include <adwaita.h>

#include "app/library/rp-loaded-trace.h"
#include "ui/player/rp-playhead.h"

/* The values of the tick under the playhead, or of one entity there. */

#define RP_TYPE_TRACE_INSPECTOR (rp_trace_inspector_get_type ())

G_DECLARE_FINAL_TYPE (RpTraceInspector, rp_trace_inspector, RP, TRACE_INSPECTOR, AdwBin)

void rp_trace_inspector_set_trace (RpTraceInspector *self, RpLoadedTrace *loaded,
                                   RpPlayhead *playhead);
/* Also selects its life on the timeline. 0 is the whole tick. */
void rp_trace_inspector_follow (RpTraceInspector *self, gint64 uid);
