#pragma once

#include "trace/rp-trace.h"

/* The ticks of one chunk of a trace. A record's values take several times its bytes, so they are
 * unpacked one record at a time, and stay in the processor's cache. */

typedef struct _RpBlock RpBlock;

/* Reads the bytes and checks their checksum. Errors name the block's ticks. */
RpBlock *rp_block_new (const RpTrace *trace, guint index, GError **error);
void rp_block_free (RpBlock *self);

RpTickRange rp_block_get_ticks (const RpBlock *self);
/* Of the record that comes next. */
gint64 rp_block_get_next_tick (const RpBlock *self);
void rp_block_rewind (RpBlock *self);

/* The next record, which lasts through one more call. It fails unless the record has its type's
 * keys and kinds. `flaw` is set if it breaks a rule.
 *
 * `twin` may be NULL, or a block of the same game. If its last record has the same bytes, that
 * record is returned. */
const RpValue *rp_block_next (RpBlock *self, const RpBlock *twin, GError **flaw, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpBlock, rp_block_free)
