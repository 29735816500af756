#pragma once

#include "shared/cil/rp-assembly.h"

#define RP_N_TABLES 0x2d
#define RP_MAX_COLUMNS 9
#define RP_MAX_STREAMS 8

enum
{
  RP_TABLE_MODULE = 0x00,
  RP_TABLE_TYPE_REF = 0x01,
  RP_TABLE_TYPE_DEF = 0x02,
  RP_TABLE_FIELD = 0x04,
  RP_TABLE_METHOD = 0x06,
  RP_TABLE_PARAM = 0x08,
  RP_TABLE_INTERFACE = 0x09,
  RP_TABLE_CONSTANT = 0x0b,
  RP_TABLE_SIGNATURE = 0x11,
  RP_TABLE_NESTED_CLASS = 0x29,
};

/* Columns. A TypeRef has its name where a TypeDef does. */
enum
{
  RP_TYPE_NAME = 1,
  RP_TYPE_NAMESPACE,
  RP_TYPE_EXTENDS,
  RP_TYPE_FIELDS,
  RP_TYPE_METHODS,
};

enum
{
  RP_METHOD_RVA,
  RP_METHOD_IMPL_FLAGS,
  RP_METHOD_FLAGS,
  RP_METHOD_NAME,
  RP_METHOD_SIGNATURE,
};

/* Bytes to read through. Reading past the end gives zeros and sets `overrun`. */
typedef struct
{
  const uint8_t *data;
  size_t size;
  bool overrun;
} RpByteSpan;

typedef struct
{
  uint32_t cells[RP_MAX_COLUMNS];
} RpRow;

struct RpAssembly
{
  RpByteSpan image;
  size_t optional_header; /* offsets into the image */
  size_t directories;
  size_t sections;
  size_t cli_header;
  uint32_t n_sections;

  RpByteSpan root; /* the metadata's header, up to its count of streams */
  struct
  {
    const char *name;
    RpByteSpan bytes;
  } streams[RP_MAX_STREAMS];
  uint32_t n_streams;
  RpByteSpan strings;
  RpByteSpan blobs;

  RpByteSpan tables_header;
  uint8_t heap_sizes;
  RpBuffer tables[RP_N_TABLES]; /* of RpRow */
};

typedef struct
{
  bool has_this;
  bool returns_value;
  uint32_t n_parameters;
  RpByteSpan return_type;
  char shape[RP_SHAPE_SIZE];
} RpSignature;

RpByteSpan rp_byte_span_take (RpByteSpan *self, size_t size);
uint32_t rp_byte_span_read (RpByteSpan *self, size_t size);
uint32_t rp_byte_span_read_compressed (RpByteSpan *self);
uint32_t rp_byte_span_peek (RpByteSpan whole, size_t offset, size_t size);

/* From that address to the end of its section. */
RpByteSpan rp_assembly_at_rva (const RpAssembly *self, uint32_t rva);

static inline uint32_t
rp_assembly_count_rows (const RpAssembly *self, unsigned table)
{
  return self->tables[table].size / sizeof (RpRow);
}

/* 0 for a row that does not exist. */
uint32_t rp_assembly_get_cell (const RpAssembly *self, unsigned table, uint32_t row,
                               unsigned column);
/* What a cell refers to. */
const char *rp_assembly_get_string (const RpAssembly *self, unsigned table, uint32_t row,
                                    unsigned column);
RpByteSpan rp_assembly_get_blob (const RpAssembly *self, unsigned table, uint32_t row,
                                 unsigned column);

bool rp_tables_decode (RpAssembly *self, RpByteSpan stream);
bool rp_tables_encode (const RpAssembly *self, uint8_t heap_sizes, RpBuffer *out);

bool rp_signature_parse (RpByteSpan blob, RpSignature *signature);
