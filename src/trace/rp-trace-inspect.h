#pragma once

#include "trace/rp-trace.h"

/* The reports that look into one trace. */

json_object *rp_trace_report_tick (const RpTrace *trace, gint64 tick, GError **error);
/* A line for each value within it, with its path. */
void rp_trace_describe_value (GString *text, const RpValue *value);
/* The entities of a record, of all pools, as RpValue pointers. */
GPtrArray *rp_trace_list_entities (const RpTrace *trace, const RpValue *record);

/* Fails if the entity is not seen in the window. */
json_object *rp_trace_report_entity (const RpTrace *trace, gint64 uid, RpTickRange window,
                                     GCancellable *cancellable, GError **error);

#define RP_QUERY_DEFAULT_LIMIT 256

/* The report lists at most `limit` matches, but counts them all. A bad expression is a
 * G_OPTION_ERROR. */
json_object *rp_trace_query (const RpTrace *trace, const char *text, gint64 limit,
                             GCancellable *cancellable, GError **error);

/* How much each channel changes. For each channel in turn, the result has a number for every tick:
 * how many of its values differ from the tick before. */
float *rp_trace_measure_activity (const RpTrace *trace, GCancellable *cancellable, GError **error);
