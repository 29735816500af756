#pragma once

#include "trace/rp-trace.h"

/* Reads all of a trace, and the replay and the evidence if they lie beside it. `window` limits only
 * the counts. Damage is no error, but one of the report's `issues`. */
json_object *rp_trace_check_health (const char *path, RpTickRange window, GCancellable *cancellable,
                                    GError **error);

/* In lines of text. */
char *rp_trace_describe_health (json_object *report);

static inline gboolean
rp_trace_report_is_healthy (json_object *report)
{
  return rp_json_get_boolean (report, "ok_for_parity_analysis");
}
