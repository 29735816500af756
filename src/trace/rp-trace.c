#include "trace/rp-trace.h"

#include <glib/gi18n.h>

#include "trace/rp-container-private.h"
#include "util/rp-digest.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

#define ID_VERSION "reprise trace id 1"

static gboolean
read_at (const RpTrace *self, goffset offset, gpointer buffer, gsize size, GError **error)
{
  return rp_handle_read (self->file, offset, buffer, size, NULL) == (gssize) size
         || rp_trace_fail (error, _ ("The trace is cut short"));
}

static gboolean
read_header (const RpTrace *self, goffset offset, const char *kind, RpChunkHeader *header,
             GError **error)
{
  if (!read_at (self, offset, header, sizeof *header, error))
    return FALSE;

  if (memcmp (header->kind, kind, sizeof header->kind) != 0 || header->size != header->stored_size
      || (!g_str_equal (kind, "TICK") && (header->first_tick != -1 || header->last_tick != -1)))
    return rp_trace_fail (error, _ ("There is no sound %s chunk where one should be"), kind);
  if (header->flags != RP_CHUNK_IS_MESSAGEPACK)
    return rp_trace_fail (
      error, _ ("A chunk has the flags %u, and only plain MessagePack (2) is read"), header->flags);

  return header->size <= RP_TRACE_MAX_PIECE_SIZE
         || rp_trace_fail (error, _ ("A chunk is larger than the limit of 256 MiB"));
}

gboolean
rp_chunk_read_payload (const RpTrace *self, goffset offset, gpointer payload, guint32 size,
                       guint64 checksum, GError **error)
{
  return read_at (self, offset, payload, size, error)
         && (rp_chunk_checksum (payload, size) == checksum
             || rp_trace_fail (error, _ ("Its checksum is wrong")));
}

/* The zone gets the bytes too. */
static gboolean
read_chunk (const RpTrace *self, goffset offset, const char *kind, RpZone *zone,
            RpChunkHeader *header, RpValue *value, GError **error)
{
  gpointer payload;

  if (!read_header (self, offset, kind, header, error))
    return FALSE;

  payload = rp_zone_allocate (zone, header->size);
  return rp_chunk_read_payload (self, offset + (goffset) sizeof *header, payload, header->size,
                                header->checksum, error)
         && rp_value_unpack (value, payload, header->size, zone, error);
}

static gboolean
read_start (const RpTrace *self, GError **error)
{
  char start[RP_CDT_START_SIZE];
  guint32 version;

  if (!read_at (self, 0, start, sizeof start, NULL)
      || memcmp (start, RP_CDT_MAGIC, strlen (RP_CDT_MAGIC) - strlen ("2\n")) != 0)
    return rp_trace_fail (error, _ ("This is not a trace"));

  memcpy (&version, start + strlen (RP_CDT_MAGIC), sizeof version);
  if (version != RP_TRACE_FORMAT_VERSION)
    return rp_trace_fail (
      error, _ ("This is version %u of the trace container, and only version 2 is read"), version);

  return memcmp (start, RP_CDT_MAGIC, strlen (RP_CDT_MAGIC)) == 0
         || rp_trace_fail (error, _ ("This is not a trace"));
}

static gboolean
check_meta (RpTrace *self, GError **error)
{
  gint64 version = rp_value_int (&self->meta, "trace_schema_version");

  if (!rp_trace_check_version (&self->meta, "trace_format_version", RP_TRACE_FORMAT_VERSION, error))
    return FALSE;

  if (version == 0)
    return rp_trace_fail (error, _ ("This trace does not say which schema it has"));
  if ((self->game = rp_trace_game_find (version, FALSE, error)) == NULL)
    return FALSE;

  self->ticks = (RpTickRange){ rp_value_int (&self->meta, "tick_range.start_tick"),
                               rp_value_int (&self->meta, "tick_range.end_tick") };
  if (rp_trace_game_conform (self->game, "meta", &self->meta, error)
      && rp_trace_require (self->game->check_meta (&self->meta), error))
    return TRUE;

  g_prefix_error (error, "META: ");
  return FALSE;
}

/* The chunks must fill the file from `offset` to `end`. */
static gboolean
read_index (RpTrace *self, const RpValue *footer, goffset offset, goffset end, GError **error)
{
  guint count;
  const RpValue *entries = rp_value_items (footer, "tick_blocks", &count);

  for (const RpValue *entry = entries; entry < entries + count && offset < end; entry++)
    {
      RpBlockEntry block = { { rp_value_int (entry, "start_tick"),
                               rp_value_int (entry, "end_tick") },
                             offset + (goffset) sizeof (RpChunkHeader),
                             rp_value_int (entry, "compressed_len"),
                             rp_value_int (entry, "checksum") };
      RpChunkHeader header;

      if (rp_value_int (entry, "file_offset") != offset)
        break;
      if (!read_header (self, offset, "TICK", &header, error))
        return FALSE;
      if (header.first_tick != block.ticks.first || header.last_tick != block.ticks.last
          || header.first_tick > header.last_tick || header.checksum != block.checksum
          || header.size != rp_value_int (entry, "compressed_len")
          || header.size != rp_value_int (entry, "uncompressed_len"))
        return rp_trace_fail (error, _ ("The index and the chunk of tick %d disagree"),
                              header.first_tick);

      g_array_append_val (self->blocks, block);
      offset = block.offset + block.size;
    }

  return (offset == end && self->blocks->len == count)
         || rp_trace_fail (error, _ ("The indexed chunks do not exactly fill the trace"));
}

static GStrv
find_range_issues (const RpTrace *self, const RpValue *footer)
{
  g_autoptr (GStrvBuilder) issues = g_strv_builder_new ();
  const RpBlockEntry *blocks = &g_array_index (self->blocks, RpBlockEntry, 0);
  RpTickRange whole = { blocks[0].ticks.first, blocks[self->blocks->len - 1].ticks.last };
  gint64 count = 0;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      gint64 due = i > 0 ? blocks[i - 1].ticks.last + 1 : whole.first;
      g_autofree char *issue = NULL;

      count += blocks[i].ticks.last - blocks[i].ticks.first + 1;
      if (blocks[i].ticks.first > due)
        issue = g_strdup_printf (_ ("The ticks %lld..%lld are absent"), (long long) due,
                                 (long long) blocks[i].ticks.first - 1);
      else if (blocks[i].ticks.first < due)
        issue = g_strdup_printf (_ ("Tick %lld is repeated or out of order"),
                                 (long long) blocks[i].ticks.first);
      if (issue != NULL)
        g_strv_builder_add (issues, issue);
    }

  if (self->ticks.first != whole.first || self->ticks.last != whole.last
      || rp_value_int (footer, "first_tick") != whole.first
      || rp_value_int (footer, "last_tick") != whole.last
      || rp_value_int (footer, "tick_count") != count
      || rp_value_int (&self->meta, "tick_range.tick_count") != count)
    g_strv_builder_add (issues, _ ("META, FOTR and the chunks disagree on the range of ticks"));

  return g_strv_builder_end (issues);
}

static gboolean
read_container (RpTrace *self, GError **error)
{
  g_autoptr (RpZone) zone = rp_zone_new ();
  RpChunkHeader meta, index;
  RpTrailer trailer;
  RpFileStatus status;
  RpValue footer;
  goffset end;
  struct sha256_ctx id;

  if (!rp_handle_query (self->file, &status, NULL) || status.type != G_FILE_TYPE_REGULAR)
    return rp_trace_fail (error, _ ("This is not a trace"));
  if (!read_start (self, error)
      || !read_chunk (self, RP_CDT_START_SIZE, "META", self->zone, &meta, &self->meta, error)
      || !check_meta (self, error))
    return FALSE;

  end = status.size - (goffset) sizeof trailer;
  if (!read_at (self, end, &trailer, sizeof trailer, NULL)
      || memcmp (trailer.magic, RP_CDT_END_MAGIC, sizeof trailer.magic) != 0
      || trailer.footer_offset > (guint64) end)
    return rp_trace_fail (error, _ ("The trace is cut short"));

  if (!read_chunk (self, (goffset) trailer.footer_offset, "FOTR", zone, &index, &footer, error)
      || !rp_value_conform (&footer, "footer", error))
    return FALSE;
  if (trailer.footer_offset + sizeof index + index.size != (guint64) end)
    return rp_trace_fail (error, _ ("The indexed chunks do not exactly fill the trace"));
  if (!read_index (self, &footer, (goffset) (RP_CDT_START_SIZE + sizeof meta + meta.size),
                   (goffset) trailer.footer_offset, error))
    return FALSE;

  /* The index has every block's checksum. */
  sha256_init (&id);
  sha256_update (&id, sizeof ID_VERSION, (const guint8 *) ID_VERSION);
  sha256_update (&id, sizeof meta, (const guint8 *) &meta);
  sha256_update (&id, sizeof index, (const guint8 *) &index);
  self->id = rp_digest_finish (&id);
  self->range_issues = find_range_issues (self, &footer);
  return TRUE;
}

RpTrace *
rp_trace_open_leniently (const char *path, GError **error)
{
  g_autoptr (RpTrace) self = g_atomic_rc_box_new0 (RpTrace);

  self->path = g_canonicalize_filename (path, NULL);
  self->zone = rp_zone_new ();
  self->blocks = g_array_new (FALSE, FALSE, sizeof (RpBlockEntry));
  self->file = rp_handle_open (path, RP_OPEN_READ, error);
  if (self->file >= 0 && read_container (self, error))
    return g_steal_pointer (&self);

  return rp_file_prefix_error_null (error, path);
}

RpTrace *
rp_trace_open (const char *path, GError **error)
{
  g_autoptr (RpTrace) self = rp_trace_open_leniently (path, error);

  if (self == NULL || self->range_issues[0] == NULL)
    return g_steal_pointer (&self);

  g_set_error_literal (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED, self->range_issues[0]);
  return rp_file_prefix_error_null (error, path);
}

static void
trace_clear (RpTrace *self)
{
  rp_handle_close (self->file);
  msgpack_zone_free (self->zone);
  g_array_unref (self->blocks);
  g_strfreev (self->range_issues);
  g_free (self->path);
  g_free (self->id);
}

RP_DEFINE_REF_COUNTING (RpTrace, rp_trace, trace_clear)

char *
rp_trace_dup_title (const RpTrace *self)
{
  return self->game->dup_title (rp_value_find (&self->meta, "source"));
}

gboolean
rp_tick_range_check (RpTickRange self, GError **error)
{
  return self.first <= self.last
         || rp_trace_fail (error, _ ("The first tick, %lld, comes after the last, %lld"),
                           (long long) self.first, (long long) self.last);
}

json_object *
rp_tick_to_json (gint64 tick)
{
  return tick != G_MININT64 && tick != G_MAXINT64 ? json_object_new_int64 (tick) : NULL;
}

RpValue
rp_tick_range_to_value (RpTickRange self, RpZone *zone)
{
  return rp_value_new_map (zone, "start_tick", rp_value_new_int (self.first), "end_tick",
                           rp_value_new_int (self.last), "tick_count",
                           rp_value_new_int (self.last - self.first + 1), NULL);
}
