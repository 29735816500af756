#pragma once

#include "trace/rp-trace.h"

/* The lines of a JSONL file as values. */

typedef struct _RpRowReader RpRowReader;

RpRowReader *rp_row_reader_new (const char *path, GError **error);
void rp_row_reader_free (RpRowReader *self);

/* Skips blank lines. `has_row` is FALSE after the last. A line that is no JSON fails in
 * RP_TRACE_ERROR. */
gboolean rp_row_reader_next (RpRowReader *self, RpZone *zone, RpValue *row, gboolean *has_row,
                             GError **error);
/* From 1. */
gint64 rp_row_reader_get_line (RpRowReader *self);
/* After the last row: {path, sha256, size, mtime_ns}. */
RpValue rp_row_reader_describe_file (RpRowReader *self, RpZone *zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRowReader, rp_row_reader_free)
