#include "shared/cil/rp-assembly-private.h"

#include <stdlib.h>
#include <string.h>

#define METADATA_MAGIC 0x424a5342
#define SECTION_HEADER_SIZE 40
#define CLI_DIRECTORY 14

RpByteSpan
rp_byte_span_take (RpByteSpan *self, size_t size)
{
  RpByteSpan taken = { self->data, size, false };

  if (size > self->size || self->overrun)
    {
      self->overrun = true;
      self->size = 0;
      return (RpByteSpan){ .overrun = true };
    }

  self->data += size;
  self->size -= size;
  return taken;
}

uint32_t
rp_byte_span_read (RpByteSpan *self, size_t size)
{
  RpByteSpan bytes = rp_byte_span_take (self, size);
  uint32_t value = 0;

  for (size_t i = bytes.size; i > 0; i--)
    value = value << 8 | bytes.data[i - 1];

  return value;
}

/* One, two or four bytes, the highest first. */
uint32_t
rp_byte_span_read_compressed (RpByteSpan *self)
{
  uint32_t value = rp_byte_span_read (self, 1);
  unsigned more = value < 0x80 ? 0 : value < 0xc0 ? 1 : 3;

  for (value &= more > 0 ? 0x3f : 0x7f; more > 0; more--)
    value = value << 8 | rp_byte_span_read (self, 1);

  return value;
}

static RpByteSpan
span_at (RpByteSpan whole, size_t offset)
{
  rp_byte_span_take (&whole, offset);
  return whole;
}

uint32_t
rp_byte_span_peek (RpByteSpan whole, size_t offset, size_t size)
{
  rp_byte_span_take (&whole, offset);
  return rp_byte_span_read (&whole, size);
}

RpByteSpan
rp_assembly_at_rva (const RpAssembly *self, uint32_t rva)
{
  for (size_t i = 0; i < self->n_sections; i++)
    {
      RpByteSpan header = span_at (self->image, self->sections + i * SECTION_HEADER_SIZE + 12);
      uint32_t address = rp_byte_span_read (&header, 4), size = rp_byte_span_read (&header, 4);
      RpByteSpan rest = span_at (self->image, rp_byte_span_read (&header, 4));

      if (rva >= address && rva - address < size)
        return span_at (rp_byte_span_take (&rest, size), rva - address);
    }

  return (RpByteSpan){ .overrun = true };
}

static bool
read_pe_headers (RpAssembly *self)
{
  size_t pe = rp_byte_span_peek (self->image, 0x3c, 4);
  RpByteSpan cli;

  if (rp_byte_span_peek (self->image, 0, 2) != 0x5a4d
      || rp_byte_span_peek (self->image, pe, 4) != 0x4550)
    return false;

  self->optional_header = pe + 24;
  self->directories =
    self->optional_header
    + (rp_byte_span_peek (self->image, self->optional_header, 2) == 0x20b ? 112 : 96);
  self->sections = self->optional_header + rp_byte_span_peek (self->image, pe + 20, 2);
  self->n_sections = rp_byte_span_peek (self->image, pe + 6, 2);

  cli = rp_assembly_at_rva (
    self, rp_byte_span_peek (self->image, self->directories + (size_t) CLI_DIRECTORY * 8, 4));
  if (cli.size < 72)
    return false;

  self->cli_header = cli.data - self->image.data;
  return true;
}

static bool
read_streams (RpAssembly *self)
{
  RpByteSpan metadata =
    rp_assembly_at_rva (self, rp_byte_span_peek (self->image, self->cli_header + 8, 4));
  RpByteSpan cursor = metadata, tables = { .overrun = true };

  self->root = rp_byte_span_take (&cursor, 16 + (size_t) rp_byte_span_peek (metadata, 12, 4) + 2);
  self->n_streams = rp_byte_span_read (&cursor, 2);
  if (rp_byte_span_peek (metadata, 0, 4) != METADATA_MAGIC || self->n_streams > RP_MAX_STREAMS)
    return false;

  for (uint32_t i = 0; i < self->n_streams; i++)
    {
      RpByteSpan start = span_at (metadata, rp_byte_span_read (&cursor, 4));
      RpByteSpan bytes = rp_byte_span_take (&start, rp_byte_span_read (&cursor, 4));
      const char *name = (const char *) cursor.data;

      if (bytes.overrun || cursor.overrun
          || rp_byte_span_take (&cursor, strnlen (name, cursor.size) / 4 * 4 + 4).overrun)
        return false;

      self->streams[i].name = name;
      self->streams[i].bytes = bytes;
      if (strcmp (name, "#~") == 0)
        tables = bytes;
      else if (strcmp (name, "#Strings") == 0)
        self->strings = bytes;
      else if (strcmp (name, "#Blob") == 0)
        self->blobs = bytes;
    }

  return self->strings.size > 0 && self->strings.data[self->strings.size - 1] == 0
         && self->blobs.size > 0 && rp_tables_decode (self, tables);
}

RpAssembly *
rp_assembly_open (const void *image, size_t size)
{
  RpAssembly *self = calloc (1, sizeof *self);

  if (self == NULL)
    return NULL;

  self->image = (RpByteSpan){ image, size, image == NULL };
  if (read_pe_headers (self) && read_streams (self))
    return self;

  rp_assembly_close (self);
  return NULL;
}

void
rp_assembly_close (RpAssembly *self)
{
  for (unsigned i = 0; self != NULL && i < RP_N_TABLES; i++)
    rp_buffer_clear (&self->tables[i]);

  free (self);
}

const char *
rp_assembly_get_string (const RpAssembly *self, unsigned table, uint32_t row, unsigned column)
{
  uint32_t index = rp_assembly_get_cell (self, table, row, column);

  return index < self->strings.size ? (const char *) self->strings.data + index : "";
}

RpByteSpan
rp_assembly_get_blob (const RpAssembly *self, unsigned table, uint32_t row, unsigned column)
{
  RpByteSpan cursor = span_at (self->blobs, rp_assembly_get_cell (self, table, row, column));
  uint32_t size = rp_byte_span_read_compressed (&cursor);

  return rp_byte_span_take (&cursor, size);
}

uint32_t
rp_assembly_get_cell (const RpAssembly *self, unsigned table, uint32_t row, unsigned column)
{
  if (row == 0 || row > rp_assembly_count_rows (self, table))
    return 0;

  return ((const RpRow *) (const void *) self->tables[table].data)[row - 1].cells[column];
}
