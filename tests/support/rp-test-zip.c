#include "rp-test-zip.h"

#include "util/rp-byte-writer.h"

#define GZIP_HEADER_SIZE 10
#define GZIP_TRAILER_SIZE 8

static void
write_u16 (GString *out, guint16 value)
{
  rp_byte_writer_write (out, value);
}

/* A gzip stream has all that an entry needs: the deflated bytes, and then their CRC-32. */
static GBytes *
gzip (GBytes *contents)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream =
    g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  g_assert_true (g_output_stream_write_all (stream, g_bytes_get_data (contents, NULL),
                                            g_bytes_get_size (contents), NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

/* The fields that an entry's two headers share. */
static void
write_fields (GString *out, const RpTestZipEntry *entry, GBytes *packed)
{
  gsize size;
  const char *trailer = (const char *) g_bytes_get_data (packed, &size) + size - GZIP_TRAILER_SIZE;

  write_u16 (out, 20);
  write_u16 (out, entry->is_marked_utf8 ? 1 << 11 : 0);
  write_u16 (out, 8);
  rp_byte_writer_i32 (out, 0x210000);
  g_string_append_len (out, trailer, 4);
  rp_byte_writer_i32 (out, (gint32) (size - GZIP_HEADER_SIZE - GZIP_TRAILER_SIZE));
  if (entry->stated_size > 0)
    rp_byte_writer_write (out, entry->stated_size);
  else
    g_string_append_len (out, trailer + 4, 4);
  write_u16 (out, strlen (entry->name));
  write_u16 (out, 0);
}

static void
write_entry (GString *out, GString *directory, const RpTestZipEntry *entry, GBytes *packed)
{
  g_string_append (directory, "PK\1\2");
  write_u16 (directory, entry->is_link ? 3 << 8 | 20 : 20);
  write_fields (directory, entry, packed);
  write_u16 (directory, 0);
  rp_byte_writer_i32 (directory, 0);
  write_u16 (directory, 0);
  write_u16 (directory, entry->is_link ? 0120777 : 0);
  rp_byte_writer_i32 (directory, (gint32) out->len);
  g_string_append (directory, entry->name);

  g_string_append (out, "PK\3\4");
  write_fields (out, entry, packed);
  g_string_append (out, entry->name);
  rp_byte_writer_append (out, (const char *) g_bytes_get_data (packed, NULL) + GZIP_HEADER_SIZE,
                         g_bytes_get_size (packed) - GZIP_HEADER_SIZE - GZIP_TRAILER_SIZE);
}

void
rp_test_write_zip (const char *path, const RpTestZipEntry *entries, guint n_entries)
{
  g_autoptr (GString) out = g_string_new (NULL), directory = g_string_new (NULL);
  g_autoptr (GBytes) packed = NULL, whole = NULL;
  gsize start;

  for (guint i = 0; i < n_entries; i++)
    {
      if (i == 0 || entries[i].file != NULL || entries[i].text != entries[i - 1].text)
        {
          g_autoptr (GBytes) contents = entries[i].file != NULL
                                          ? rp_test_read (entries[i].file)
                                          : g_bytes_new (entries[i].text, strlen (entries[i].text));

          g_clear_pointer (&packed, g_bytes_unref);
          packed = gzip (contents);
        }

      write_entry (out, directory, &entries[i], packed);
    }

  start = out->len;
  rp_byte_writer_append (out, directory->str, directory->len);
  g_string_append (out, "PK\5\6");
  rp_byte_writer_i32 (out, 0);
  write_u16 (out, n_entries);
  write_u16 (out, n_entries);
  rp_byte_writer_i32 (out, (gint32) directory->len);
  rp_byte_writer_i32 (out, (gint32) start);
  write_u16 (out, 0);

  whole = g_bytes_new_static (out->str, out->len);
  rp_test_write (path, whole);
}
