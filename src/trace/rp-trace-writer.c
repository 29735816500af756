#include "trace/rp-trace-writer.h"

#include "trace/rp-container-private.h"
#include "trace/rp-scratch.h"

#define TICKS_PER_BLOCK 256

struct _RpTraceWriter
{
  const RpTraceGame *game;
  const RpType *record_type;
  char *path;
  RpScratch chunks;
  GArray *headers;  /* of RpChunkHeader */
  GString *records; /* of the block that is being filled */
  gint32 n_written;
  gint32 n_waiting;
};

RpTraceWriter *
rp_trace_writer_new (const RpTraceGame *game, const char *path, GError **error)
{
  g_autoptr (RpTraceWriter) self = g_new (RpTraceWriter, 1);

  *self = (RpTraceWriter){ .game = game,
                           .record_type = rp_trace_game_get_type (game, "record"),
                           .path = g_strdup (path),
                           .headers = g_array_new (FALSE, FALSE, sizeof (RpChunkHeader)),
                           .records = g_string_new (NULL) };
  return rp_scratch_open (&self->chunks, path, error) ? g_steal_pointer (&self) : NULL;
}

void
rp_trace_writer_free (RpTraceWriter *self)
{
  rp_scratch_clear (&self->chunks);
  g_array_unref (self->headers);
  g_string_free (self->records, TRUE);
  g_free (self->path);
  g_free (self);
}

static RpChunkHeader
make_header (const char *kind, gint32 first_tick, gint32 last_tick, const GString *payload)
{
  RpChunkHeader header = { "",
                           first_tick,
                           last_tick,
                           RP_CHUNK_IS_MESSAGEPACK,
                           payload->len,
                           payload->len,
                           rp_chunk_checksum (payload->str, payload->len) };

  memcpy (header.kind, kind, sizeof header.kind);
  return header;
}

gboolean
rp_trace_writer_flush (RpTraceWriter *self, GError **error)
{
  gint32 first = self->n_written, last = first + self->n_waiting - 1;
  g_autoptr (GString) payload = NULL;
  RpChunkHeader header;

  if (self->n_waiting == 0)
    return TRUE;

  payload = rp_block_pack_head ((RpTickRange){ first, last });
  g_string_append_len (payload, self->records->str, (gssize) self->records->len);
  header = make_header ("TICK", first, last, payload);
  g_array_append_val (self->headers, header);

  g_string_free (self->records, TRUE);
  self->records = g_string_new (NULL);
  self->n_written += self->n_waiting;
  self->n_waiting = 0;
  return rp_trace_ensure (payload->len <= RP_TRACE_MAX_PIECE_SIZE, "a block is at most 256 MiB",
                          error)
         && rp_scratch_add (&self->chunks, &header, sizeof header, error)
         && rp_scratch_add (&self->chunks, payload->str, payload->len, error);
}

gboolean
rp_trace_writer_add (RpTraceWriter *self, const RpValue *meta, RpValue *record, GError **error)
{
  if (!rp_type_conform (self->record_type, record, FALSE, NULL, error)
      || !rp_trace_require (self->game->check_record (meta, record), error))
    return FALSE;

  rp_value_pack (record, self->records);
  return (++self->n_waiting < TICKS_PER_BLOCK && self->records->len < RP_TRACE_MAX_PIECE_SIZE / 2)
         || rp_trace_writer_flush (self, error);
}

static gboolean
add_chunk (RpScratch *file, const char *kind, const RpValue *value, GError **error)
{
  g_autoptr (GString) payload = g_string_new (NULL);
  RpChunkHeader header;

  rp_value_pack (value, payload);
  header = make_header (kind, -1, -1, payload);
  return rp_scratch_add (file, &header, sizeof header, error)
         && rp_scratch_add (file, payload->str, payload->len, error);
}

static RpValue
make_footer (const RpTraceWriter *self, RpZone *zone, goffset offset)
{
  RpValue entries = rp_value_new_array (zone, self->headers->len);

  for (guint i = 0; i < self->headers->len; i++)
    {
      const RpChunkHeader *header = &g_array_index (self->headers, RpChunkHeader, i);

      entries.via.array.ptr[i] = rp_value_new_map (
        zone, "start_tick", rp_value_new_int (header->first_tick), "end_tick",
        rp_value_new_int (header->last_tick), "file_offset", rp_value_new_int (offset),
        "compressed_len", rp_value_new_int (header->size), "uncompressed_len",
        rp_value_new_int (header->size), "checksum",
        (RpValue){ MSGPACK_OBJECT_POSITIVE_INTEGER, { .u64 = header->checksum } }, NULL);
      offset += (goffset) sizeof *header + header->size;
    }

  return rp_value_new_map (zone, "tick_blocks", entries, "tick_count",
                           rp_value_new_int (self->n_written), "first_tick", rp_value_new_int (0),
                           "last_tick", rp_value_new_int (self->n_written - 1), NULL);
}

static RpValue
make_meta (const RpTraceWriter *self, RpZone *zone, RpValue heads)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();

  return rp_value_extend (
    zone, heads, "trace_format_version", rp_value_new_int (RP_TRACE_FORMAT_VERSION),
    "trace_schema_version", rp_value_new_int (self->game->schema_version), "created_utc",
    rp_value_take_text (zone, g_date_time_format (now, "%Y-%m-%dT%H:%M:%S.%f+00:00")), "tick_range",
    rp_tick_range_to_value ((RpTickRange){ 0, self->n_written - 1 }, zone), NULL);
}

gboolean
rp_trace_writer_finish (RpTraceWriter *self, RpValue heads, gboolean overwrite, GError **error)
{
  const guint32 version = RP_TRACE_FORMAT_VERSION;
  g_autoptr (RpZone) zone = rp_zone_new ();
  g_autoptr (GInputStream) chunks = NULL;
  g_auto (RpScratch) file = { 0 };
  RpValue meta, footer;
  RpTrailer trailer;

  if (!rp_trace_writer_flush (self, error))
    return FALSE;

  meta = make_meta (self, zone, heads);
  if (!rp_trace_game_conform (self->game, "meta", &meta, error)
      || !rp_trace_require (self->game->check_meta (&meta), error)
      || !rp_scratch_open (&file, self->path, error)
      || !rp_scratch_add (&file, RP_CDT_MAGIC, strlen (RP_CDT_MAGIC), error)
      || !rp_scratch_add (&file, &version, sizeof version, error)
      || !add_chunk (&file, "META", &meta, error))
    return FALSE;

  footer = make_footer (self, zone, file.size);
  trailer.footer_offset = file.size + self->chunks.size;
  memcpy (trailer.magic, RP_CDT_END_MAGIC, sizeof trailer.magic);

  return (chunks = rp_scratch_read (&self->chunks, error)) != NULL
         && g_output_stream_splice (file.output, chunks, G_OUTPUT_STREAM_SPLICE_NONE, NULL, error)
              >= 0
         && add_chunk (&file, "FOTR", &footer, error)
         && rp_scratch_add (&file, &trailer, sizeof trailer, error)
         && rp_scratch_publish (&file, self->path, overwrite, error);
}
