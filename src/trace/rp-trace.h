#pragma once

#include <gio/gio.h>

#include "trace/rp-trace-game.h"
#include "util/rp-file.h"

/* A .cdt file, of which only the index is in memory. Immutable; may be shared between threads. */

#define RP_TRACE_EXTENSION ".cdt"
/* Of a chunk, or of a line of a raw capture. */
#define RP_TRACE_MAX_PIECE_SIZE ((gsize) 256 * 1024 * 1024)

/* Both ends are included. */
typedef struct
{
  gint64 first;
  gint64 last;
} RpTickRange;

#define RP_ALL_TICKS ((RpTickRange){ G_MININT64, G_MAXINT64 })

typedef struct
{
  RpTickRange ticks;
  goffset offset; /* of its payload */
  guint32 size;
  guint64 checksum;
} RpBlockEntry;

typedef struct
{
  char *path;
  char *id; /* a digest of what it holds */
  RpHandle file;
  const RpTraceGame *game;
  RpZone *zone;
  RpValue meta;
  RpTickRange ticks;  /* as its META has them */
  GArray *blocks;     /* of RpBlockEntry */
  GStrv range_issues; /* gaps, repeats and disagreements in its index */
} RpTrace;

static inline gboolean
rp_trace_has_extension (const char *path)
{
  return rp_file_has_extension (path, RP_TRACE_EXTENSION);
}

/* Errors name the file. */
RpTrace *rp_trace_open (const char *path, GError **error);
/* Also opens a trace that has `range_issues`. It can be read by block, but not by tick. */
RpTrace *rp_trace_open_leniently (const char *path, GError **error);
RpTrace *rp_trace_ref (RpTrace *self);
void rp_trace_unref (RpTrace *self);

char *rp_trace_dup_title (const RpTrace *self);

static inline gboolean
rp_tick_range_has (RpTickRange self, gint64 tick)
{
  return tick >= self.first && tick <= self.last;
}

static inline RpTickRange
rp_tick_range_intersect (RpTickRange self, RpTickRange other)
{
  return (RpTickRange){ MAX (self.first, other.first), MIN (self.last, other.last) };
}

/* Fails if it is reversed. */
gboolean rp_tick_range_check (RpTickRange self, GError **error);
/* An open end is null. */
json_object *rp_tick_to_json (gint64 tick);
/* {start_tick, end_tick, tick_count} */
RpValue rp_tick_range_to_value (RpTickRange self, RpZone *zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTrace, rp_trace_unref)
