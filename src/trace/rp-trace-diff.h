#pragma once

#include "trace/rp-trace.h"

/* The reports that compare two traces. Traces of different games or runs are refused. */

#define RP_BISECT_BEFORE 12
#define RP_BISECT_AFTER 6

/* Called for each tick and channel that differ. If one trace lacks a tick, every channel differs.
 */
typedef void (*RpDifferenceFunc) (guint channel, gint64 tick, gpointer data);

/* `on_difference` may be NULL. */
json_object *rp_trace_diff (const RpTrace *expected, const RpTrace *actual, RpTickRange window,
                            RpDifferenceFunc on_difference, gpointer data,
                            GCancellable *cancellable, GError **error);
/* The window around the first bad tick has `before` and `after` ticks beside it. */
json_object *rp_trace_bisect (const RpTrace *expected, const RpTrace *actual, RpTickRange window,
                              int before, int after, GError **error);
json_object *rp_trace_focus (const RpTrace *expected, const RpTrace *actual, gint64 tick,
                             GError **error);

/* For a diff or a bisection. */
gboolean rp_trace_report_has_diverged (json_object *report);
/* Each gives one line: whether a report diverged, and one of its mismatches or diagnostics. */
char *rp_trace_describe_verdict (json_object *report);
char *rp_trace_describe_first (const char *channel, json_object *entry, gboolean is_diagnostic);
/* The mismatches within an entry of a report, each on a line after the first. */
void rp_trace_describe_mismatches (GString *text, json_object *entry);
/* Which values were observed and which imposed, in the same way. `origins` may be NULL. */
void rp_trace_describe_origins (GString *text, json_object *origins);
/* A diff in lines of text. */
char *rp_trace_describe_diff (json_object *report);
