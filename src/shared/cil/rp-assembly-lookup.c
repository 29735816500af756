#include "shared/cil/rp-assembly-private.h"

#include <stdio.h>
#include <string.h>

#define ELEMENT_INT32 0x08
#define MODULE_NAME 1 /* its column */
#define METHOD_IS_STATIC 0x10

const char *
rp_assembly_get_file_name (const RpAssembly *self)
{
  return rp_assembly_get_string (self, RP_TABLE_MODULE, 1, MODULE_NAME);
}

uint32_t
rp_assembly_count_methods (const RpAssembly *self)
{
  return rp_assembly_count_rows (self, RP_TABLE_METHOD);
}

static uint32_t
find_nested_type (const RpAssembly *self, uint32_t outer, const char *name)
{
  for (uint32_t row = 1; row <= rp_assembly_count_rows (self, RP_TABLE_NESTED_CLASS); row++)
    {
      uint32_t inner = rp_assembly_get_cell (self, RP_TABLE_NESTED_CLASS, row, 0);

      if (rp_assembly_get_cell (self, RP_TABLE_NESTED_CLASS, row, 1) == outer
          && strcmp (rp_assembly_get_string (self, RP_TABLE_TYPE_DEF, inner, RP_TYPE_NAME), name)
               == 0)
        return inner;
    }

  return 0;
}

uint32_t
rp_assembly_find_type (const RpAssembly *self, const char *name)
{
  size_t length = strcspn (name, "/");

  for (uint32_t type = 1; type <= rp_assembly_count_rows (self, RP_TABLE_TYPE_DEF); type++)
    {
      const char *space = rp_assembly_get_string (self, RP_TABLE_TYPE_DEF, type, RP_TYPE_NAMESPACE);
      bool is_nested = (rp_assembly_get_cell (self, RP_TABLE_TYPE_DEF, type, 0) & 7) > 1;
      char full_name[256];

      snprintf (full_name, sizeof full_name, "%s%s%s", space, *space != '\0' ? "." : "",
                rp_assembly_get_string (self, RP_TABLE_TYPE_DEF, type, RP_TYPE_NAME));
      if (!is_nested && strlen (full_name) == length && strncmp (full_name, name, length) == 0)
        return name[length] == '/' ? find_nested_type (self, type, name + length + 1) : type;
    }

  return 0;
}

uint32_t
rp_assembly_get_base (const RpAssembly *self, uint32_t type)
{
  uint32_t extends = rp_assembly_get_cell (self, RP_TABLE_TYPE_DEF, type, RP_TYPE_EXTENDS);

  return (extends & 3) == 0 ? extends >> 2 : 0;
}

/* A type's members run from its own first to the next type's. */
static uint32_t
get_list_end (const RpAssembly *self, uint32_t type, unsigned column, unsigned table)
{
  uint32_t next = rp_assembly_get_cell (self, RP_TABLE_TYPE_DEF, type + 1, column);
  uint32_t past_all = rp_assembly_count_rows (self, table) + 1;

  return type == 0 ? 0 : next != 0 && next < past_all ? next : past_all;
}

uint32_t
rp_assembly_find_field (const RpAssembly *self, uint32_t type, const char *name)
{
  uint32_t end = get_list_end (self, type, RP_TYPE_FIELDS, RP_TABLE_FIELD);

  for (uint32_t field = rp_assembly_get_cell (self, RP_TABLE_TYPE_DEF, type, RP_TYPE_FIELDS);
       field < end; field++)
    if (strcmp (rp_assembly_get_string (self, RP_TABLE_FIELD, field, 1), name) == 0)
      return field;

  return 0;
}

bool
rp_assembly_read_constant (const RpAssembly *self, uint32_t field, int32_t *value)
{
  for (uint32_t row = 1; field != 0 && row <= rp_assembly_count_rows (self, RP_TABLE_CONSTANT);
       row++)
    if (rp_assembly_get_cell (self, RP_TABLE_CONSTANT, row, 1) == field << 2
        && rp_assembly_get_cell (self, RP_TABLE_CONSTANT, row, 0) == ELEMENT_INT32)
      {
        *value = (int32_t) rp_byte_span_peek (
          rp_assembly_get_blob (self, RP_TABLE_CONSTANT, row, 2), 0, 4);
        return true;
      }

  return false;
}

bool
rp_assembly_method_is_static (const RpAssembly *self, uint32_t method)
{
  return (rp_assembly_get_cell (self, RP_TABLE_METHOD, method, RP_METHOD_FLAGS) & METHOD_IS_STATIC)
         != 0;
}

static bool
name_matches (const char *pattern, const char *name)
{
  size_t length = strcspn (pattern, "*");

  return strncmp (pattern, name, length) == 0 && (pattern[length] == '*' || name[length] == '\0');
}

uint32_t
rp_assembly_find_method (const RpAssembly *self, uint32_t type, const char *name, const char *shape,
                         uint32_t after)
{
  uint32_t end = get_list_end (self, type, RP_TYPE_METHODS, RP_TABLE_METHOD);
  uint32_t method =
    after != 0 ? after + 1 : rp_assembly_get_cell (self, RP_TABLE_TYPE_DEF, type, RP_TYPE_METHODS);
  RpSignature signature;

  for (; method < end; method++)
    if (name_matches (name, rp_assembly_get_string (self, RP_TABLE_METHOD, method, RP_METHOD_NAME))
        && rp_signature_parse (
          rp_assembly_get_blob (self, RP_TABLE_METHOD, method, RP_METHOD_SIGNATURE), &signature)
        && rp_shape_matches (shape, signature.shape))
      return method;

  return 0;
}
