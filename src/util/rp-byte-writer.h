#pragma once

#include <glib.h>

/* The counterpart of RpByteReader. It appends to a GString, whose appends are cheap and whose
 * length is not limited to 32 bits. */

static inline void
rp_byte_writer_append (GString *out, gconstpointer data, gsize size)
{
  G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

  if (G_LIKELY (size > 0 && out->len + size < out->allocated_len))
    {
      char *end = out->str + out->len;

      out->len += size;
      memcpy (end, data, size);
      end[size] = '\0';
    }
  else
    g_string_append_len (out, data, (gssize) size);
}

/* Writes as many bytes as the variable is wide. */
#define rp_byte_writer_write(out, variable)                                                        \
  rp_byte_writer_append ((out), &(variable), sizeof (variable))

static inline void
rp_byte_writer_i32 (GString *out, gint32 value)
{
  rp_byte_writer_write (out, value);
}

static inline void
rp_byte_writer_u8 (GString *out, guint8 value)
{
  rp_byte_writer_write (out, value);
}

static inline void
rp_byte_writer_varint (GString *out, guint32 value)
{
  for (; value >= 0x80; value >>= 7)
    rp_byte_writer_u8 (out, (value & 0x7f) | 0x80);
  rp_byte_writer_u8 (out, value);
}

static inline void
rp_byte_writer_bytes (GString *out, GBytes *bytes)
{
  if (bytes != NULL)
    rp_byte_writer_append (out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}
