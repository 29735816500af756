#pragma once

#include <glib.h>
#include <string.h>

/* Reads little-endian values from a buffer. Reading past the end yields zeros and sets `overrun`,
 * so that a parser checks once per record rather than once per field. */
typedef struct
{
  const guint8 *data;
  gsize remaining;
  gboolean overrun;
} RpByteReader;

static inline RpByteReader
rp_byte_reader_for_bytes (GBytes *bytes)
{
  RpByteReader reader = { 0 };

  reader.data = g_bytes_get_data (bytes, &reader.remaining);
  return reader;
}

/* Returns the next `size` bytes in place, or NULL if there are fewer. */
static inline const guint8 *
rp_byte_reader_take (RpByteReader *self, gsize size)
{
  const guint8 *start = self->data;

  if (G_UNLIKELY (size > self->remaining))
    {
      self->overrun = TRUE;
      self->remaining = 0;
      return NULL;
    }

  self->data += size;
  self->remaining -= size;
  return start;
}

/* Copies a little-endian number of `size` bytes into `value`, which is left alone on overrun. */
static inline void
rp_byte_reader_number (RpByteReader *self, gpointer value, gsize size)
{
  const guint8 *start = rp_byte_reader_take (self, size);

  G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

  if (start != NULL)
    memcpy (value, start, size);
}

/* Reads as many bytes as the variable is wide. */
#define rp_byte_reader_read(self, variable)                                                        \
  rp_byte_reader_number ((self), &(variable), sizeof (variable))

static inline gint32
rp_byte_reader_i32 (RpByteReader *self)
{
  gint32 value = 0;

  rp_byte_reader_read (self, value);
  return value;
}

static inline guint8
rp_byte_reader_u8 (RpByteReader *self)
{
  guint8 value = 0;

  rp_byte_reader_read (self, value);
  return value;
}

/* Seven bits a byte, low group first, at most five bytes. */
static inline guint64
rp_byte_reader_varint (RpByteReader *self)
{
  guint64 value = 0;

  for (guint shift = 0; shift < 35; shift += 7)
    {
      guint8 byte = rp_byte_reader_u8 (self);

      value |= (guint64) (byte & 0x7f) << shift;
      if ((byte & 0x80) == 0)
        return value;
    }

  self->overrun = TRUE;
  return 0;
}

/* An i32 that counts records. More than the rest can hold is an overrun, before anything is
 * allocated. */
static inline guint
rp_byte_reader_count (RpByteReader *self, gsize record_size)
{
  gint32 count = rp_byte_reader_i32 (self);

  if (count >= 0 && (gsize) count <= self->remaining / record_size)
    return count;

  self->overrun = TRUE;
  return 0;
}

/* A .NET string, made valid UTF-8. Empty on overrun. */
static inline char *
rp_byte_reader_string (RpByteReader *self)
{
  gsize length = rp_byte_reader_varint (self);
  const char *text = (const char *) rp_byte_reader_take (self, length);

  return text != NULL ? g_utf8_make_valid (text, (gssize) length) : g_strdup ("");
}

static inline gboolean
rp_byte_reader_starts_with (const RpByteReader *self, const char *magic, gsize size)
{
  return self->remaining >= size && memcmp (self->data, magic, size) == 0;
}

/* `bytes` may be NULL. */
static inline gboolean
rp_bytes_start_with (GBytes *bytes, const char *magic)
{
  return bytes != NULL && g_bytes_get_size (bytes) >= strlen (magic)
         && memcmp (g_bytes_get_data (bytes, NULL), magic, strlen (magic)) == 0;
}
