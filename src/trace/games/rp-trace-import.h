#pragma once

#include "trace/rp-trace.h"

/* Copies the traces and replays of Crimsonland's captures in `from` to `to`, with a manifest.json,
 * which it returns. One bad case, and nothing is copied. */
json_object *rp_trace_import (const char *from, const char *to, gboolean overwrite, GError **error);
