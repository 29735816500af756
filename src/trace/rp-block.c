#include "trace/rp-block.h"

#include <glib/gi18n.h>

#include "trace/rp-container-private.h"

/* Holds a usual record's values. A zone keeps its first piece when it is cleared. */
#define RECORD_ZONE_SIZE (128 << 10)

struct _RpBlock
{
  const RpTrace *trace;
  const RpType *type; /* of a record */
  RpTickRange ticks;
  GString *payload;
  gsize first_offset; /* of the first record */

  gint64 next_tick;
  gsize next_offset;
  RpZone *zones[2];         /* for even and odd ticks */
  const RpValue *shareable; /* the last record, unless it is flawed */
  gsize last_offset;
};

static gboolean
name_ticks (const RpBlock *self, GError **error)
{
  g_prefix_error (error, _ ("Ticks %lld..%lld: "), (long long) self->ticks.first,
                  (long long) self->ticks.last);
  return FALSE;
}

/* Another writer may order the keys or pack the numbers otherwise. */
static gboolean
pack_as_usual (RpBlock *self, GError **error)
{
  g_autoptr (RpZone) zone = rp_zone_new ();
  g_autoptr (GString) stored = g_steal_pointer (&self->payload);
  RpValue payload;

  self->payload = g_string_new (NULL);
  if (!rp_value_unpack (&payload, stored->str, stored->len, zone, error)
      || !rp_value_conform (&payload, "tick_block", error)
      || !rp_trace_ensure (rp_value_int (&payload, "start_tick") == self->ticks.first
                             && rp_value_int (&payload, "end_tick") == self->ticks.last
                             && rp_value_count (&payload, "ticks")
                                  == self->ticks.last - self->ticks.first + 1,
                           "start_tick, end_tick and the number of ticks are the chunk's", error))
    return FALSE;

  rp_value_pack (&payload, self->payload);
  return TRUE;
}

GString *
rp_block_pack_head (RpTickRange ticks)
{
  g_autoptr (RpZone) zone = rp_zone_new ();
  RpValue block = rp_value_new_map (zone, "start_tick", rp_value_new_int (ticks.first), "end_tick",
                                    rp_value_new_int (ticks.last), "ticks", RP_NIL, NULL);
  GString *head = g_string_new (NULL);

  rp_value_pack_around (&block, ticks.last - ticks.first + 1, head);
  return head;
}

static gboolean
read_payload (RpBlock *self, const RpBlockEntry *entry, GError **error)
{
  g_autoptr (GString) head = rp_block_pack_head (self->ticks);

  self->payload = g_string_set_size (g_string_new (NULL), entry->size);
  self->first_offset = head->len;

  return rp_chunk_read_payload (self->trace, entry->offset, self->payload->str, entry->size,
                                entry->checksum, error)
         && ((entry->size > head->len && memcmp (self->payload->str, head->str, head->len) == 0)
             || pack_as_usual (self, error));
}

RpBlock *
rp_block_new (const RpTrace *trace, guint index, GError **error)
{
  const RpBlockEntry *entry = &g_array_index (trace->blocks, RpBlockEntry, index);
  g_autoptr (RpBlock) self = g_new (RpBlock, 1);

  *self = (RpBlock){
    trace,
    rp_trace_game_get_type (trace->game, "record"),
    entry->ticks,
    .zones = { msgpack_zone_new (RECORD_ZONE_SIZE), msgpack_zone_new (RECORD_ZONE_SIZE) },
  };
  if (!read_payload (self, entry, error) && !name_ticks (self, error))
    return NULL;

  rp_block_rewind (self);
  return g_steal_pointer (&self);
}

void
rp_block_free (RpBlock *self)
{
  msgpack_zone_free (self->zones[0]);
  msgpack_zone_free (self->zones[1]);
  g_string_free (self->payload, TRUE);
  g_free (self);
}

RpTickRange
rp_block_get_ticks (const RpBlock *self)
{
  return self->ticks;
}

gint64
rp_block_get_next_tick (const RpBlock *self)
{
  return self->next_tick;
}

void
rp_block_rewind (RpBlock *self)
{
  self->next_tick = self->ticks.first;
  self->next_offset = self->first_offset;
  self->shareable = NULL;
}

static const RpValue *
share_record (RpBlock *self, const RpBlock *twin)
{
  gsize size = twin->next_offset - twin->last_offset;

  if (twin->shareable == NULL || size > self->payload->len - self->next_offset
      || memcmp (self->payload->str + self->next_offset, twin->payload->str + twin->last_offset,
                 size)
           != 0)
    return NULL;

  self->next_offset += size;
  return twin->shareable;
}

static const RpValue *
unpack_record (RpBlock *self, GError **flaw, GError **error)
{
  RpZone *zone = self->zones[self->next_tick & 1];
  RpValue *record;

  msgpack_zone_clear (zone);
  record = rp_zone_allocate (zone, sizeof *record);
  return rp_value_unpack_next (record, self->payload, &self->next_offset, zone, error)
             && rp_type_conform (self->type, record, FALSE, flaw, error)
           ? record
           : NULL;
}

const RpValue *
rp_block_next (RpBlock *self, const RpBlock *twin, GError **flaw, GError **error)
{
  const RpValue *record;

  self->last_offset = self->next_offset;
  self->shareable = NULL;
  if (twin == NULL || (record = share_record (self, twin)) == NULL)
    record = unpack_record (self, flaw, error);

  if (record != NULL && self->next_tick == self->ticks.last
      && self->next_offset != self->payload->len)
    record = rp_value_refuse_bytes (error);
  if (record == NULL && !name_ticks (self, error))
    return NULL;

  if (*flaw == NULL)
    rp_trace_require (rp_value_int (record, "tick_index") != self->next_tick
                        ? "tick_index counts up by 1"
                        : self->trace->game->check_record (&self->trace->meta, record),
                      flaw);

  if (*flaw != NULL)
    g_prefix_error (flaw, _ ("Tick %lld: "), (long long) self->next_tick);
  else
    self->shareable = record;

  self->next_tick++;
  return record;
}
