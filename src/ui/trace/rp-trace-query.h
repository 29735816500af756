#pragma once

#include <adwaita.h>

#include "trace/rp-trace.h"

/* A query on a trace. A match activates "trace.go-to" with its tick and its entity's uid, or 0. */

#define RP_TYPE_TRACE_QUERY (rp_trace_query_get_type ())

G_DECLARE_FINAL_TYPE (RpTraceQuery, rp_trace_query, RP, TRACE_QUERY, AdwBin)

void rp_trace_query_set_trace (RpTraceQuery *self, RpTrace *trace);

/* Takes the text that was typed. */
void rp_trace_query_take_over (RpTraceQuery *self, RpTraceQuery *previous);
