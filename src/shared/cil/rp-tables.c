#include "shared/cil/rp-assembly-private.h"

/* The metadata tables of ECMA-335, partition II, section 22. How wide a column is depends on how
 * many rows the tables have, so adding a row means decoding and encoding all of them. */

#define HEADER_SIZE 24
#define END 0xff

/* A column is one of these, a coded index, or an index into one table. */
enum
{
  U2 = 1,
  U4,
  STRING,
  GUID,
  BLOB,
  TYPE_DEF_OR_REF,
  HAS_CONSTANT,
  HAS_ATTRIBUTE,
  HAS_MARSHAL,
  HAS_SECURITY,
  MEMBER_PARENT,
  HAS_SEMANTICS,
  METHOD_DEF_OR_REF,
  MEMBER_FORWARDED,
  IMPLEMENTATION,
  ATTRIBUTE_TYPE,
  RESOLUTION_SCOPE,
  TYPE_OR_METHOD,
  FIRST_ROW_COLUMN,
};

#define ROW(table) (FIRST_ROW_COLUMN + (table))

static const struct
{
  uint8_t tag_bits;
  uint8_t tables[23];
} coded_indexes[FIRST_ROW_COLUMN] = {
  [TYPE_DEF_OR_REF] = { 2, { 0x02, 0x01, 0x1b, END } },
  [HAS_CONSTANT] = { 2, { 0x04, 0x08, 0x17, END } },
  [HAS_ATTRIBUTE] = { 5, { 0x06, 0x04, 0x01, 0x02, 0x08, 0x09, 0x0a, 0x00, 0x0e, 0x17, 0x14, 0x11,
                           0x1a, 0x1b, 0x20, 0x23, 0x26, 0x27, 0x28, 0x2a, 0x2c, 0x2b, END } },
  [HAS_MARSHAL] = { 1, { 0x04, 0x08, END } },
  [HAS_SECURITY] = { 2, { 0x02, 0x06, 0x20, END } },
  [MEMBER_PARENT] = { 3, { 0x02, 0x01, 0x1a, 0x06, 0x1b, END } },
  [HAS_SEMANTICS] = { 1, { 0x14, 0x17, END } },
  [METHOD_DEF_OR_REF] = { 1, { 0x06, 0x0a, END } },
  [MEMBER_FORWARDED] = { 1, { 0x04, 0x06, END } },
  [IMPLEMENTATION] = { 2, { 0x26, 0x23, 0x27, END } },
  [ATTRIBUTE_TYPE] = { 3, { 0x06, 0x0a, END } },
  [RESOLUTION_SCOPE] = { 2, { 0x00, 0x1a, 0x23, 0x01, END } },
  [TYPE_OR_METHOD] = { 1, { 0x02, 0x06, END } },
};

/* Those without columns belong to unoptimised or edited metadata, and are refused. */
static const uint8_t schemas[RP_N_TABLES][RP_MAX_COLUMNS] = {
  [0x00] = { U2, STRING, GUID, GUID, GUID },                                /* Module */
  [0x01] = { RESOLUTION_SCOPE, STRING, STRING },                            /* TypeRef */
  [0x02] = { U4, STRING, STRING, TYPE_DEF_OR_REF, ROW (0x04), ROW (0x06) }, /* TypeDef */
  [0x04] = { U2, STRING, BLOB },                                            /* Field */
  [0x06] = { U4, U2, U2, STRING, BLOB, ROW (0x08) },                        /* MethodDef */
  [0x08] = { U2, U2, STRING },                                              /* Param */
  [0x09] = { ROW (0x02), TYPE_DEF_OR_REF },                                 /* InterfaceImpl */
  [0x0a] = { MEMBER_PARENT, STRING, BLOB },                                 /* MemberRef */
  [0x0b] = { U2, HAS_CONSTANT, BLOB },                                      /* Constant */
  [0x0c] = { HAS_ATTRIBUTE, ATTRIBUTE_TYPE, BLOB },                         /* CustomAttribute */
  [0x0d] = { HAS_MARSHAL, BLOB },                                           /* FieldMarshal */
  [0x0e] = { U2, HAS_SECURITY, BLOB },                                      /* DeclSecurity */
  [0x0f] = { U2, U4, ROW (0x02) },                                          /* ClassLayout */
  [0x10] = { U4, ROW (0x04) },                                              /* FieldLayout */
  [0x11] = { BLOB },                                                        /* StandAloneSig */
  [0x12] = { ROW (0x02), ROW (0x14) },                                      /* EventMap */
  [0x14] = { U2, STRING, TYPE_DEF_OR_REF },                                 /* Event */
  [0x15] = { ROW (0x02), ROW (0x17) },                                      /* PropertyMap */
  [0x17] = { U2, STRING, BLOB },                                            /* Property */
  [0x18] = { U2, ROW (0x06), HAS_SEMANTICS },                               /* MethodSemantics */
  [0x19] = { ROW (0x02), METHOD_DEF_OR_REF, METHOD_DEF_OR_REF },            /* MethodImpl */
  [0x1a] = { STRING },                                                      /* ModuleRef */
  [0x1b] = { BLOB },                                                        /* TypeSpec */
  [0x1c] = { U2, MEMBER_FORWARDED, STRING, ROW (0x1a) },                    /* ImplMap */
  [0x1d] = { U4, ROW (0x04) },                                              /* FieldRVA */
  [0x20] = { U4, U2, U2, U2, U2, U4, BLOB, STRING, STRING },                /* Assembly */
  [0x21] = { U4 },                                                          /* AssemblyProcessor */
  [0x22] = { U4, U4, U4 },                                                  /* AssemblyOS */
  [0x23] = { U2, U2, U2, U2, U4, BLOB, STRING, STRING, BLOB },              /* AssemblyRef */
  [0x24] = { U4, ROW (0x23) },                         /* AssemblyRefProcessor */
  [0x25] = { U4, U4, U4, ROW (0x23) },                 /* AssemblyRefOS */
  [0x26] = { U4, STRING, BLOB },                       /* File */
  [0x27] = { U4, U4, STRING, STRING, IMPLEMENTATION }, /* ExportedType */
  [0x28] = { U4, U4, STRING, IMPLEMENTATION },         /* ManifestResource */
  [0x29] = { ROW (0x02), ROW (0x02) },                 /* NestedClass */
  [0x2a] = { U2, U2, TYPE_OR_METHOD, STRING },         /* GenericParam */
  [0x2b] = { METHOD_DEF_OR_REF, BLOB },                /* MethodSpec */
  [0x2c] = { ROW (0x2a), TYPE_DEF_OR_REF },            /* GenericParamConstraint */
};

static size_t
get_width (unsigned column, const uint32_t *n_rows, uint8_t heap_sizes)
{
  if (column <= U4)
    return (size_t) column * 2;
  if (column <= BLOB)
    return heap_sizes >> (column - STRING) & 1 ? 4 : 2;
  if (column >= FIRST_ROW_COLUMN)
    return n_rows[column - FIRST_ROW_COLUMN] > UINT16_MAX ? 4 : 2;

  for (const uint8_t *table = coded_indexes[column].tables; *table != END; table++)
    if (n_rows[*table] >= 1u << (16 - coded_indexes[column].tag_bits))
      return 4;

  return 2;
}

static void
get_widths (unsigned table, const uint32_t *n_rows, uint8_t heap_sizes, size_t *widths)
{
  for (unsigned i = 0; i < RP_MAX_COLUMNS; i++)
    widths[i] = get_width (schemas[table][i], n_rows, heap_sizes);
}

bool
rp_tables_decode (RpAssembly *self, RpByteSpan stream)
{
  uint32_t n_rows[RP_N_TABLES] = { 0 };
  uint64_t present;

  self->tables_header = rp_byte_span_take (&stream, HEADER_SIZE);
  self->heap_sizes = rp_byte_span_peek (self->tables_header, 6, 1);
  present = rp_byte_span_peek (self->tables_header, 8, 4)
            | (uint64_t) rp_byte_span_peek (self->tables_header, 12, 4) << 32;
  if (present >> RP_N_TABLES != 0 || self->heap_sizes > 7)
    return false;

  for (unsigned table = 0; table < RP_N_TABLES; table++)
    n_rows[table] = present >> table & 1 ? rp_byte_span_read (&stream, 4) : 0;

  for (unsigned table = 0; table < RP_N_TABLES; table++)
    {
      size_t widths[RP_MAX_COLUMNS];

      get_widths (table, n_rows, self->heap_sizes, widths);
      if (n_rows[table] > (widths[0] > 0 ? stream.size / 2 : 0))
        return false;

      for (uint32_t i = 0; i < n_rows[table] && !stream.overrun; i++)
        {
          RpRow row;

          for (unsigned column = 0; column < RP_MAX_COLUMNS; column++)
            row.cells[column] = rp_byte_span_read (&stream, widths[column]);
          rp_buffer_append (&self->tables[table], &row, sizeof row);
        }

      if (self->tables[table].failed)
        return false;
    }

  return !stream.overrun;
}

bool
rp_tables_encode (const RpAssembly *self, uint8_t heap_sizes, RpBuffer *out)
{
  uint32_t n_rows[RP_N_TABLES];
  uint64_t present = 0;

  for (unsigned table = 0; table < RP_N_TABLES; table++)
    {
      n_rows[table] = rp_assembly_count_rows (self, table);
      present |= (uint64_t) (n_rows[table] > 0) << table;
      out->failed |= self->tables[table].failed;
    }

  rp_buffer_append (out, self->tables_header.data, 6);
  rp_buffer_append_int (out, heap_sizes, 1);
  rp_buffer_append (out, self->tables_header.data + 7, 1);
  rp_buffer_append_int (out, present, 8);
  rp_buffer_append (out, self->tables_header.data + 16, 8);

  for (unsigned table = 0; table < RP_N_TABLES; table++)
    if (n_rows[table] > 0)
      rp_buffer_append_int (out, n_rows[table], 4);

  for (unsigned table = 0; table < RP_N_TABLES; table++)
    {
      size_t widths[RP_MAX_COLUMNS];

      get_widths (table, n_rows, heap_sizes, widths);
      for (uint32_t row = 1; row <= n_rows[table]; row++)
        for (unsigned column = 0; column < RP_MAX_COLUMNS; column++)
          {
            uint32_t cell = rp_assembly_get_cell (self, table, row, column);

            /* "One past the last row" can be too large for a table of exactly 65,535. */
            if (widths[column] == 2 && cell > UINT16_MAX)
              return false;
            rp_buffer_append_int (out, cell, widths[column]);
          }
    }

  return !out->failed;
}
