#pragma once

#include "trace/rp-trace.h"

/* Writes a .cdt. Its META comes first but is known last, so the ticks wait in a file. */

typedef struct _RpTraceWriter RpTraceWriter;

/* That file is a draft beside `path`. */
RpTraceWriter *rp_trace_writer_new (const RpTraceGame *game, const char *path, GError **error);
void rp_trace_writer_free (RpTraceWriter *self);

/* Ticks count from 0. Of `meta`, the check of a record needs only the game's own part. */
gboolean rp_trace_writer_add (RpTraceWriter *self, const RpValue *meta, RpValue *record,
                              GError **error);
/* Writes out the ticks that it holds in memory. */
gboolean rp_trace_writer_flush (RpTraceWriter *self, GError **error);
/* `heads` is a map of "producer", "source" and "status". */
gboolean rp_trace_writer_finish (RpTraceWriter *self, RpValue heads, gboolean overwrite,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTraceWriter, rp_trace_writer_free)
