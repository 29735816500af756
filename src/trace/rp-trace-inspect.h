#pragma once

#include "trace/rp-trace.h"

G_BEGIN_DECLS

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

/* `limit` is on the rows, not on their count. A bad expression is a G_OPTION_ERROR. */
json_object *rp_trace_query (const RpTrace *trace, const char *text, gint64 limit,
                             GCancellable *cancellable, GError **error);

/* How much each channel changes: for each, one after another, the number of its values that differ
 * from the tick before, at every tick of the trace. */
float *rp_trace_measure_activity (const RpTrace *trace, GCancellable *cancellable, GError **error);

G_END_DECLS
