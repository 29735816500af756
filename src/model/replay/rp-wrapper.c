#include "model/replay/rp-wrapper.h"

#include <brotli/decode.h>
#include <brotli/encode.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "model/replay/rp-replay-error.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"

#define HEADER_SIZE 5
#define BROTLI_QUALITY 6
#define BROTLI_WINDOW 22
#define BROTLI_MIN_PAYLOAD 512

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BrotliDecoderState, BrotliDecoderDestroyInstance)

typedef enum
{
  STEP_DONE,
  STEP_MORE,
  STEP_BROKEN,
} Step;

/* A step decompresses into `out` until it is full or the input ends, advancing both. */
static Step
step_brotli (BrotliDecoderState *decoder, RpByteReader *in, guint8 **out, gsize *room)
{
  BrotliDecoderResult result =
    BrotliDecoderDecompressStream (decoder, &in->remaining, &in->data, room, out, NULL);

  if (result == BROTLI_DECODER_RESULT_SUCCESS)
    return STEP_DONE;

  return result == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT ? STEP_MORE : STEP_BROKEN;
}

static Step
step_gzip (GConverter *decoder, RpByteReader *in, guint8 **out, gsize *room)
{
  gsize read = 0, written = 0;
  GConverterResult result = g_converter_convert (decoder, in->data, in->remaining, *out, *room,
                                                 G_CONVERTER_INPUT_AT_END, &read, &written, NULL);

  if (result == G_CONVERTER_ERROR)
    return STEP_BROKEN;

  rp_byte_reader_take (in, read);
  *out += written;
  *room -= written;
  return result == G_CONVERTER_FINISHED ? STEP_DONE : STEP_MORE;
}

static GBytes *
refuse_size (GError **error)
{
  return rp_replay_refuse_null (error, RP_REPLAY_ERROR_OVER_LIMIT,
                                _ ("its data is larger than 64 MiB"));
}

/* The declared size is only a first guess at the buffer: the mod does not hold files to it. */
static GBytes *
decompress (gboolean is_gzip, RpByteReader *in, gsize declared_size, GError **error)
{
  g_autoptr (GZlibDecompressor) gzip =
    is_gzip ? g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP) : NULL;
  g_autoptr (BrotliDecoderState) brotli =
    is_gzip ? NULL : BrotliDecoderCreateInstance (NULL, NULL, NULL);
  g_autofree guint8 *buffer = NULL;
  gsize capacity = 0, size = 0;
  Step state = STEP_MORE;

  while (state == STEP_MORE && size <= RP_REPLAY_MAX_SIZE)
    {
      guint8 *out;
      gsize room;

      if (size == capacity)
        {
          capacity = MIN (MAX (declared_size + 1, 2 * capacity + 4096), RP_REPLAY_MAX_SIZE + 1);
          buffer = g_realloc (buffer, capacity);
        }

      out = buffer + size;
      room = capacity - size;
      state = is_gzip ? step_gzip (G_CONVERTER (gzip), in, &out, &room)
                      : step_brotli (brotli, in, &out, &room);
      size = capacity - room;
    }

  if (size > RP_REPLAY_MAX_SIZE)
    return refuse_size (error);

  if (state == STEP_BROKEN)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("its compressed data is cut short or broken"));

  return g_bytes_new_take (g_steal_pointer (&buffer), size);
}

GBytes *
rp_wrapper_unwrap (GBytes *wrapped, RpWrapper *wrapper, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (wrapped);
  guint32 size;
  guint8 tag;

  if (rp_byte_reader_starts_with (&reader, "\x1f\x8b", 2))
    {
      *wrapper = RP_WRAPPER_BARE_GZIP;
      return decompress (TRUE, &reader, 0, error);
    }

  tag = rp_byte_reader_u8 (&reader);
  if (tag > RP_WRAPPER_BROTLI)
    return rp_replay_refuse_null (
      error, RP_REPLAY_ERROR_NOT_A_REPLAY,
      _ ("it has the header of none of SpectreReplay, Spectre, Creplay and YCH"));

  *wrapper = tag;
  size = rp_byte_reader_i32 (&reader);
  if (size > RP_REPLAY_MAX_SIZE)
    return refuse_size (error);

  if (tag != RP_WRAPPER_RAW)
    return decompress (tag == RP_WRAPPER_GZIP, &reader, size, error);

  if (reader.overrun || size != reader.remaining)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("its length is not the one it declares"));

  return g_bytes_new_from_bytes (wrapped, HEADER_SIZE, size);
}

static GBytes *
compress_gzip (GBytes *payload, GError **error)
{
  g_autoptr (GZlibCompressor) encoder = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (payload);
  g_autoptr (GInputStream) compressed =
    g_converter_input_stream_new (source, G_CONVERTER (encoder));
  g_autoptr (GOutputStream) sink = g_memory_output_stream_new_resizable ();

  if (g_output_stream_splice (sink, compressed, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error)
      < 0)
    return NULL;

  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (sink));
}

/* Returns NULL where compressing is not worth it. */
static GBytes *
compress_brotli (GBytes *payload)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (payload, &size);
  g_autofree guint8 *buffer = g_malloc (size);
  gsize compressed_size = size - 1;

  if (size < BROTLI_MIN_PAYLOAD
      || !BrotliEncoderCompress (BROTLI_QUALITY, BROTLI_WINDOW, BROTLI_MODE_GENERIC, size, data,
                                 &compressed_size, buffer))
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&buffer), compressed_size);
}

GBytes *
rp_wrapper_wrap (GBytes *payload, RpWrapper wrapper, GError **error)
{
  g_autoptr (GBytes) compressed = NULL;
  GString *out;

  if (g_bytes_get_size (payload) > RP_REPLAY_MAX_SIZE)
    return refuse_size (error);

  if (wrapper == RP_WRAPPER_BARE_GZIP)
    return compress_gzip (payload, error);

  if (wrapper == RP_WRAPPER_GZIP && (compressed = compress_gzip (payload, error)) == NULL)
    return NULL;
  if (wrapper == RP_WRAPPER_BROTLI)
    compressed = compress_brotli (payload);

  out = g_string_new (NULL);
  rp_byte_writer_u8 (out, compressed != NULL ? wrapper : RP_WRAPPER_RAW);
  rp_byte_writer_i32 (out, (gint32) g_bytes_get_size (payload));
  rp_byte_writer_bytes (out, compressed != NULL ? compressed : payload);

  return g_string_free_to_bytes (out);
}
