#include "trace/rp-zstd.h"

#include <glib/gi18n.h>
#include <zstd.h>

#include "trace/rp-trace.h"

#define CHUNK_SIZE 65536

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZSTD_CCtx, ZSTD_freeCCtx)

struct _RpZstdReader
{
  GInputStream *file;
  ZSTD_DCtx *context;
  ZSTD_inBuffer stored;
  gboolean has_ended;
  guint64 limit;
  guint64 n_decoded;
  GByteArray *decoded;
  gsize n_taken;
  RpZone *zone;
  guint8 chunk[CHUNK_SIZE];
};

/* Nothing ends the frame. */
static gboolean
compress (ZSTD_CCtx *context, gconstpointer data, gsize size, RpScratch *file, GError **error)
{
  ZSTD_inBuffer in = { data, size, 0 };
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  gsize left;

  do
    {
      ZSTD_outBuffer out = { chunk, CHUNK_SIZE, 0 };

      left = ZSTD_compressStream2 (context, &out, &in, size > 0 ? ZSTD_e_continue : ZSTD_e_end);
      if (ZSTD_isError (left))
        return rp_trace_fail (error, "zstd: %s", ZSTD_getErrorName (left));
      if (!rp_scratch_add (file, chunk, out.pos, error))
        return FALSE;
    }
  while (size > 0 ? in.pos < size : left > 0);

  return TRUE;
}

gboolean
rp_zstd_write (const char *path, int level, const GString *head, RpScratch *body, GError **error)
{
  g_autoptr (ZSTD_CCtx) context = ZSTD_createCCtx ();
  g_autoptr (GInputStream) input = rp_scratch_read (body, error);
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  g_auto (RpScratch) file = { 0 };
  gssize count;

  ZSTD_CCtx_setParameter (context, ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setPledgedSrcSize (context, head->len + body->size);
  if (input == NULL || !rp_scratch_open (&file, path, error)
      || !compress (context, head->str, head->len, &file, error))
    return FALSE;

  do
    if ((count = g_input_stream_read (input, chunk, CHUNK_SIZE, NULL, error)) < 0
        || !compress (context, chunk, count, &file, error))
      return FALSE;
  while (count > 0);

  return rp_scratch_publish (&file, path, FALSE, error);
}

RpZstdReader *
rp_zstd_reader_new (const char *path, guint64 limit, GError **error)
{
  g_autoptr (RpZstdReader) self = g_new0 (RpZstdReader, 1);

  self->context = ZSTD_createDCtx ();
  self->stored.src = self->chunk;
  self->limit = limit;
  self->decoded = g_byte_array_new ();
  self->zone = rp_zone_new ();
  self->file = rp_file_open_stream (path, error);
  return self->file != NULL ? g_steal_pointer (&self) : NULL;
}

void
rp_zstd_reader_free (RpZstdReader *self)
{
  g_clear_object (&self->file);
  ZSTD_freeDCtx (self->context);
  g_byte_array_unref (self->decoded);
  msgpack_zone_free (self->zone);
  g_free (self);
}

static gsize
count_ready (const RpZstdReader *self)
{
  return self->decoded->len - self->n_taken;
}

static gboolean
load (RpZstdReader *self, GError **error)
{
  gssize count;

  if (self->stored.pos < self->stored.size)
    return TRUE;

  count = g_input_stream_read (self->file, self->chunk, CHUNK_SIZE, NULL, error);
  self->stored = (ZSTD_inBuffer){ self->chunk, MAX (count, 0), 0 };
  return count >= 0;
}

/* Until that much is ready or the frame has ended. */
static gboolean
decode (RpZstdReader *self, gsize wanted, GError **error)
{
  if (wanted > 2 * RP_TRACE_MAX_PIECE_SIZE)
    return rp_trace_fail (error, _ ("A chunk is larger than the limit of 256 MiB"));

  while (count_ready (self) < wanted && !self->has_ended)
    {
      ZSTD_outBuffer out;
      gsize hint;

      if (self->n_taken > 0)
        g_byte_array_remove_range (self->decoded, 0, self->n_taken);
      self->n_taken = 0;
      if (!load (self, error))
        return FALSE;

      g_byte_array_set_size (self->decoded, self->decoded->len + CHUNK_SIZE);
      out =
        (ZSTD_outBuffer){ self->decoded->data + self->decoded->len - CHUNK_SIZE, CHUNK_SIZE, 0 };
      hint = ZSTD_decompressStream (self->context, &out, &self->stored);
      g_byte_array_set_size (self->decoded, self->decoded->len - CHUNK_SIZE + out.pos);
      self->has_ended = hint == 0;
      self->n_decoded += out.pos;

      if (ZSTD_isError (hint))
        return rp_trace_fail (error, "zstd: %s", ZSTD_getErrorName (hint));
      if (self->stored.size == 0 && out.pos == 0 && !self->has_ended)
        return rp_trace_fail (error, _ ("It is cut short"));
      if (self->n_decoded > self->limit)
        return rp_trace_fail (error, _ ("It holds more than the limit of %u MiB"),
                              (guint) (self->limit >> 20));
    }

  return TRUE;
}

gconstpointer
rp_zstd_reader_take (RpZstdReader *self, gsize size, GError **error)
{
  if (!decode (self, size, error)
      || !(count_ready (self) >= size || rp_trace_fail (error, _ ("It is cut short"))))
    return NULL;

  self->n_taken += size;
  return self->decoded->data + self->n_taken - size;
}

gboolean
rp_zstd_reader_take_value (RpZstdReader *self, RpValue *value, GError **error)
{
  for (gsize wanted = 1; decode (self, wanted, error); wanted = 2 * count_ready (self) + 1)
    {
      msgpack_unpack_return result;
      size_t end = self->n_taken;

      msgpack_zone_clear (self->zone);
      result = msgpack_unpack ((const char *) self->decoded->data, self->decoded->len, &end,
                               self->zone, value);
      if (result > 0)
        {
          self->n_taken = end;
          return TRUE;
        }

      if (result != MSGPACK_UNPACK_CONTINUE || self->has_ended)
        return rp_trace_fail (error, _ ("It is not one MessagePack value"));
    }

  return FALSE;
}

/* msgpack-c reads only whole values, and a replay's ticks are too many for that. */
gboolean
rp_zstd_reader_enter (RpZstdReader *self, msgpack_object_type type, guint32 *count, GError **error)
{
  const guint8 small = type == MSGPACK_OBJECT_MAP ? 0x80 : 0x90,
               large = type == MSGPACK_OBJECT_MAP ? 0xde : 0xdc;
  const guint8 *bytes = rp_zstd_reader_take (self, 1, error);
  gsize size;

  if (bytes == NULL)
    return FALSE;

  *count = *bytes & 0x0f;
  if ((*bytes & 0xf0) == small)
    return TRUE;
  if ((*bytes & 0xfe) != large)
    return rp_trace_fail (error, "%s", _ ("wrong type"));

  size = *bytes == large ? 2 : 4;
  bytes = rp_zstd_reader_take (self, size, error);
  *count = 0;
  for (gsize i = 0; bytes != NULL && i < size; i++)
    *count = *count << 8 | bytes[i];
  return bytes != NULL;
}

gboolean
rp_zstd_reader_finish (RpZstdReader *self, GError **error)
{
  if (!decode (self, 1, error) || !load (self, error))
    return FALSE;
  if (count_ready (self) > 0)
    return rp_trace_fail (error, _ ("There is more after its last value"));

  return self->stored.pos == self->stored.size
         || rp_trace_fail (error, _ ("A second zstd frame or other bytes follow its frame"));
}
