#include "trace/rp-read-ahead.h"

/* A block's values take several times its size, so memory limits both. */
#define MAX_BLOCKS 3
#define MAX_BLOCK_SIZE (8 << 20)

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

  return rp_trace_read_block (self->trace, self->index, &self->error);
}

static RpBlock *
finish_first (GQueue *ahead, GError **error)
{
  g_autofree Reading *reading = g_queue_pop_head (ahead);
  RpBlock *block = g_thread_join (reading->thread);

  if (block == NULL)
    g_propagate_error (error, reading->error);
  return block;
}

static void
start_from (GQueue *ahead, const RpTrace *trace, guint index)
{
  for (index += ahead->length;
       ahead->length < MIN (g_get_num_processors (), MAX_BLOCKS) && index < trace->blocks->len
       && g_array_index (trace->blocks, RpBlockEntry, index).size <= MAX_BLOCK_SIZE;
       index++)
    {
      Reading *reading = g_memdup2 (&(Reading){ .trace = trace, .index = index }, sizeof *reading);

      reading->thread = g_thread_new ("trace", read_block, reading);
      g_queue_push_tail (ahead, reading);
    }
}

RpBlock *
rp_read_ahead_take (GQueue *ahead, const RpTrace *trace, guint index, gboolean is_in_order,
                    GError **error)
{
  const Reading *first = g_queue_peek_head (ahead);
  RpBlock *block;

  if (first != NULL && first->index != index)
    rp_read_ahead_clear (ahead);

  block =
    ahead->length > 0 ? finish_first (ahead, error) : rp_trace_read_block (trace, index, error);
  if (is_in_order)
    start_from (ahead, trace, index + 1);
  return block;
}

void
rp_read_ahead_clear (GQueue *ahead)
{
  while (ahead->length > 0)
    {
      RpBlock *unwanted = finish_first (ahead, NULL);

      g_clear_pointer (&unwanted, rp_block_free);
    }
}
