#pragma once

#include "trace/rp-block.h"

/* Reads a trace's ticks, in any order. Zero what you do not set. */
typedef struct _RpTraceCursor RpTraceCursor;

struct _RpTraceCursor
{
  const RpTrace *trace;
  GCancellable *cancellable;
  /* Ticks that will all be asked for, in order. Other threads read ahead in them, and their records
   * are checked only as they come. */
  RpTickRange walk;
  const RpTraceCursor *twin; /* of a trace that mostly has the same records, and is asked first */

  RpBlock *block;
  RpBlock *last_block;
  GQueue ahead;
};

/* Fails if the tick is absent, or a record of its block is flawed. The record lasts until the next
 * call, and in a walk through one more. */
const RpValue *rp_trace_cursor_get (RpTraceCursor *self, gint64 tick, GError **error);
/* Checks the rest of the block, for a walk that stops early. */
gboolean rp_trace_cursor_finish (RpTraceCursor *self, GError **error);
/* For a reader of whole blocks, which also works with `range_issues`. */
RpBlock *rp_trace_cursor_take_block (RpTraceCursor *self, guint index, GError **error);
void rp_trace_cursor_clear (RpTraceCursor *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpTraceCursor, rp_trace_cursor_clear)
