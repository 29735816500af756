#pragma once

#include "trace/rp-trace.h"

/* Reads blocks as rp_trace_read_block() does. While they are asked for in order, other threads
 * already read the next few. `ahead` starts as an empty queue. */
RpBlock *rp_read_ahead_take (GQueue *ahead, const RpTrace *trace, guint index, gboolean is_in_order,
                             GError **error);
void rp_read_ahead_clear (GQueue *ahead);
