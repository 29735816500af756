#include "trace/rp-trace-cursor.h"

#include <glib/gi18n.h>

/* Checksums take about as long as all the rest, so a few threads keep up with the one reader. */
#define MAX_BLOCKS_AHEAD 3
#define MAX_SIZE_AHEAD (8 << 20)

typedef struct
{
  const RpTrace *trace;
  guint index;
  GThread *thread;
  GError *error;
} Reading;

static gpointer
read_block (gpointer data)
{
  Reading *self = data;

  return rp_block_new (self->trace, self->index, &self->error);
}

static RpBlock *
finish_reading (RpTraceCursor *self, GError **error)
{
  g_autofree Reading *reading = g_queue_pop_head (&self->ahead);
  RpBlock *block = g_thread_join (reading->thread);

  if (block == NULL)
    g_propagate_error (error, reading->error);
  return block;
}

static void
stop_reading (RpTraceCursor *self)
{
  while (self->ahead.length > 0)
    {
      RpBlock *unwanted = finish_reading (self, NULL);

      g_clear_pointer (&unwanted, rp_block_free);
    }
}

static void
read_ahead (RpTraceCursor *self, guint first)
{
  const GArray *blocks = self->trace->blocks;

  for (guint i = first + self->ahead.length;
       self->ahead.length < MAX_BLOCKS_AHEAD && i < blocks->len; i++)
    {
      const RpBlockEntry *entry = &g_array_index (blocks, RpBlockEntry, i);
      Reading *reading;

      if (entry->size > MAX_SIZE_AHEAD || !rp_tick_range_has (self->walk, entry->ticks.first))
        return;

      reading = g_memdup2 (&(Reading){ .trace = self->trace, .index = i }, sizeof *reading);
      reading->thread = g_thread_new ("trace", read_block, reading);
      g_queue_push_tail (&self->ahead, reading);
    }
}

RpBlock *
rp_trace_cursor_take_block (RpTraceCursor *self, guint index, GError **error)
{
  const Reading *first = g_queue_peek_head (&self->ahead);
  RpBlock *block;

  if (first != NULL && first->index != index)
    stop_reading (self);

  block = self->ahead.length > 0 ? finish_reading (self, error)
                                 : rp_block_new (self->trace, index, error);
  read_ahead (self, index + 1);
  return block;
}

static const RpValue *
read_up_to (RpTraceCursor *self, gint64 tick, GError **error)
{
  const RpBlock *twin = self->twin != NULL ? self->twin->block : NULL;
  const RpValue *record = NULL;

  if (tick < rp_block_get_next_tick (self->block))
    rp_block_rewind (self->block);

  while (rp_block_get_next_tick (self->block) <= tick)
    {
      g_autoptr (GError) flaw = NULL;

      record = rp_block_next (self->block, twin, &flaw, error);
      if (record != NULL && flaw == NULL)
        continue;

      if (record != NULL)
        g_set_error_literal (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED, flaw->message);
      g_clear_pointer (&self->block, rp_block_free);
      return rp_file_prefix_error_null (error, self->trace->path);
    }

  return record;
}

gboolean
rp_trace_cursor_finish (RpTraceCursor *self, GError **error)
{
  gint64 last = self->block != NULL ? rp_block_get_ticks (self->block).last : 0;

  return self->block == NULL || rp_block_get_next_tick (self->block) > last
         || read_up_to (self, last, error) != NULL;
}

static int
compare_with_block (const void *tick, const void *entry)
{
  RpTickRange ticks = ((const RpBlockEntry *) entry)->ticks;

  return (*(const gint64 *) tick > ticks.last) - (*(const gint64 *) tick < ticks.first);
}

static gboolean
load_block (RpTraceCursor *self, gint64 tick, GError **error)
{
  const RpTrace *trace = self->trace;
  const RpBlockEntry *entry =
    bsearch (&tick, trace->blocks->data, trace->blocks->len, sizeof *entry, compare_with_block);

  g_clear_pointer (&self->last_block, rp_block_free);
  self->last_block = g_steal_pointer (&self->block);
  if (entry == NULL)
    g_set_error (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED,
                 _ ("There is no tick %lld; the trace has %lld..%lld"), (long long) tick,
                 (long long) trace->ticks.first, (long long) trace->ticks.last);
  else
    self->block = rp_trace_cursor_take_block (
      self, entry - &g_array_index (trace->blocks, RpBlockEntry, 0), error);

  if (self->block == NULL)
    return rp_file_prefix_error (error, trace->path);

  return rp_tick_range_has (self->walk, entry->ticks.last) || rp_trace_cursor_finish (self, error);
}

const RpValue *
rp_trace_cursor_get (RpTraceCursor *self, gint64 tick, GError **error)
{
  if ((self->block == NULL || !rp_tick_range_has (rp_block_get_ticks (self->block), tick))
      && (g_cancellable_set_error_if_cancelled (self->cancellable, error)
          || !load_block (self, tick, error)))
    return NULL;

  return read_up_to (self, tick, error);
}

void
rp_trace_cursor_clear (RpTraceCursor *self)
{
  g_clear_pointer (&self->block, rp_block_free);
  g_clear_pointer (&self->last_block, rp_block_free);
  stop_reading (self);
}
