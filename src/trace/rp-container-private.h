#pragma once

#include <blake2.h>

#include "trace/rp-trace.h"

/* The layout of a .cdt, for its reader and its writer. */

#define RP_CDT_MAGIC "crimson_debug_trace_v2\n"
#define RP_CDT_END_MAGIC "CDTFTR2\n"
#define RP_CDT_START_SIZE (sizeof RP_CDT_MAGIC - 1 + sizeof (guint32))
#define RP_CHUNK_IS_MESSAGEPACK 2

typedef struct
{
  char kind[4];
  gint32 first_tick;
  gint32 last_tick;
  guint32 flags;
  guint32 stored_size;
  guint32 size;
  guint64 checksum;
} RpChunkHeader;

typedef struct
{
  char magic[8];
  guint64 footer_offset;
} RpTrailer;

static inline guint64
rp_chunk_checksum (gconstpointer payload, gsize size)
{
  guint64 checksum;

  blake2b ((guint8 *) &checksum, payload, NULL, sizeof checksum, size, 0);
  return checksum;
}

gboolean rp_chunk_read_payload (const RpTrace *self, goffset offset, gpointer payload, guint32 size,
                                guint64 checksum, GError **error);

/* What a block's payload has before its first record. */
GString *rp_block_pack_head (RpTickRange ticks);
