#include "hook/mono/rp-weaver-private.h"

#include <string.h>

/* New bodies and a new copy of the metadata go at the end of the last section. Nothing that exists
 * moves, and rows are only appended, so every token stays valid. */

#define SECTION_HEADER_SIZE 40
#define CERTIFICATE_DIRECTORY 4
#define LOCALS_SIGNATURE 0x07
#define MAX_LOCALS 0xfffe

#define GATE_TYPE_FLAGS 0x100181   /* public abstract sealed beforefieldinit */
#define GATE_METHOD_FLAGS 0x96     /* public static hidebysig */
#define FRAMES_TYPE_FLAGS 0x100101 /* public sealed beforefieldinit */
#define FRAMES_METHOD_FLAGS 0x1e6  /* public final virtual hidebysig newslot */
#define INTERNAL_CALL 0x1000
#define CODE_TYPE_MASK 3

typedef struct
{
  RpAssembly *assembly;
  RpBuffer *image;
  RpBuffer strings;
  RpBuffer blobs;
  size_t section_header; /* of the last section */
  uint32_t section_address;
  uint32_t section_offset;
  uint32_t gate;
} Weaver;

static uint32_t
get_end_rva (const Weaver *self)
{
  return self->section_address + (self->image->size - self->section_offset);
}

static uint32_t
add_row (Weaver *self, unsigned table, RpRow row)
{
  rp_buffer_append (&self->assembly->tables[table], &row, sizeof row);
  return rp_assembly_count_rows (self->assembly, table);
}

static uint32_t
add_string (Weaver *self, const char *text)
{
  uint32_t index = self->strings.size;

  rp_buffer_append (&self->strings, text, strlen (text) + 1);
  return index;
}

static void
append_compressed (RpBuffer *out, uint32_t value)
{
  if (value < 0x80)
    rp_buffer_append_int (out, value, 1);
  else if (value < 0x4000)
    rp_buffer_append_int (out, __builtin_bswap16 (value | 0x8000), 2);
  else
    rp_buffer_append_int (out, __builtin_bswap32 (value | 0xc0000000), 4);
}

static uint32_t
add_blob (Weaver *self, const void *data, size_t size)
{
  uint32_t index = self->blobs.size;

  append_compressed (&self->blobs, size);
  rp_buffer_append (&self->blobs, data, size);
  return index;
}

/* As a coded index, or 0. */
static uint32_t
find_type_ref (const RpAssembly *assembly, const char *space, const char *name)
{
  for (uint32_t row = 1; row <= rp_assembly_count_rows (assembly, RP_TABLE_TYPE_REF); row++)
    if (strcmp (rp_assembly_get_string (assembly, RP_TABLE_TYPE_REF, row, RP_TYPE_NAME), name) == 0
        && strcmp (rp_assembly_get_string (assembly, RP_TABLE_TYPE_REF, row, RP_TYPE_NAMESPACE),
                   space)
             == 0)
      return row << 2 | 1;

  return 0;
}

/* It gets the methods that are added next. */
static uint32_t
add_type (Weaver *self, uint32_t flags, const char *name, uint32_t base)
{
  return add_row (self, RP_TABLE_TYPE_DEF,
                  (RpRow){ { flags, add_string (self, name), add_string (self, "Reprise"), base,
                             rp_assembly_count_rows (self->assembly, RP_TABLE_FIELD) + 1,
                             rp_assembly_count_rows (self->assembly, RP_TABLE_METHOD) + 1 } });
}

static uint32_t
add_internal_call (Weaver *self, uint32_t flags, const char *name, const uint8_t *signature)
{
  /* Its convention, its count of parameters, and a byte for each type. */
  uint32_t blob = add_blob (self, signature, 3 + signature[1]);

  return add_row (self, RP_TABLE_METHOD,
                  (RpRow){ { 0, INTERNAL_CALL, flags, add_string (self, name), blob,
                             rp_assembly_count_rows (self->assembly, RP_TABLE_PARAM) + 1 } });
}

static bool
add_types (Weaver *self)
{
  /* static int32 (int32, and seven native ints) */
  static const uint8_t gate[] = { 0x00, 8, 0x08, 0x08, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18 };
  /* bool (), object () and void (), of an instance */
  static const uint8_t move_next[] = { 0x20, 0, 0x02 }, current[] = { 0x20, 0, 0x1c },
                       reset[] = { 0x20, 0, 0x01 };
  uint32_t base = find_type_ref (self->assembly, "System", "Object");
  uint32_t enumerator = find_type_ref (self->assembly, "System.Collections", "IEnumerator");

  if (base == 0 || rp_assembly_find_type (self->assembly, "Reprise.Gate") != 0)
    return false;

  add_type (self, GATE_TYPE_FLAGS, "Gate", base);
  self->gate = add_internal_call (self, GATE_METHOD_FLAGS, "Call", gate);

  if (enumerator != 0)
    {
      add_row (self, RP_TABLE_INTERFACE,
               (RpRow){ { add_type (self, FRAMES_TYPE_FLAGS, "Frames", base), enumerator } });
      add_internal_call (self, FRAMES_METHOD_FLAGS, "MoveNext", move_next);
      add_internal_call (self, FRAMES_METHOD_FLAGS, "get_Current", current);
      add_internal_call (self, FRAMES_METHOD_FLAGS, "Reset", reset);
    }

  return true;
}

static bool
add_result_local (Weaver *self, RpGateSite *site)
{
  RP_AUTO_BUFFER signature = { 0 };
  RpByteSpan old = { 0 };

  if (site->locals != 0)
    {
      old = rp_assembly_get_blob (self->assembly, RP_TABLE_SIGNATURE, site->locals, 0);
      if (rp_byte_span_read (&old, 1) != LOCALS_SIGNATURE)
        return false;
      site->result = rp_byte_span_read_compressed (&old);
    }

  rp_buffer_append_int (&signature, LOCALS_SIGNATURE, 1);
  append_compressed (&signature, site->result + 1);
  rp_buffer_append (&signature, old.data, old.size);
  rp_buffer_append (&signature, site->signature->return_type.data,
                    site->signature->return_type.size);
  site->locals = add_row (self, RP_TABLE_SIGNATURE,
                          (RpRow){ { add_blob (self, signature.data, signature.size) } });

  return !old.overrun && !signature.failed && site->result < MAX_LOCALS;
}

static bool
weave_method (Weaver *self, const RpWeaveTarget *target)
{
  RpAssembly *assembly = self->assembly;
  RP_AUTO_BUFFER woven = { 0 };
  RpSignature signature;
  RpGateSite site = { .target = target, .signature = &signature, .gate = self->gate };
  uint32_t *cells;
  RpBody body;

  if (target->method == 0 || target->method >= self->gate)
    return false;

  cells = ((RpRow *) (void *) assembly->tables[RP_TABLE_METHOD].data)[target->method - 1].cells;
  if (cells[RP_METHOD_RVA] == 0 || (cells[RP_METHOD_IMPL_FLAGS] & CODE_TYPE_MASK) != 0
      || !rp_signature_parse (
        rp_assembly_get_blob (assembly, RP_TABLE_METHOD, target->method, RP_METHOD_SIGNATURE),
        &signature)
      || !rp_body_parse (rp_assembly_at_rva (assembly, cells[RP_METHOD_RVA]), &body))
    return false;

  site.locals = body.locals;
  if ((signature.returns_value && !add_result_local (self, &site))
      || !rp_body_weave (&body, &site, &woven) || woven.failed)
    return false;

  rp_buffer_align (self->image, 4);
  cells[RP_METHOD_RVA] = get_end_rva (self);
  rp_buffer_append (self->image, woven.data, woven.size);
  return true;
}

static bool
write_metadata (Weaver *self)
{
  const RpAssembly *assembly = self->assembly;
  uint8_t heap_sizes = assembly->heap_sizes | (self->strings.size > UINT16_MAX ? 1 : 0)
                       | (self->blobs.size > UINT16_MAX ? 4 : 0);
  RpBuffer *image = self->image;
  RP_AUTO_BUFFER tables = { 0 };
  size_t start, entries[RP_MAX_STREAMS];

  if (!rp_tables_encode (assembly, heap_sizes, &tables))
    return false;

  rp_buffer_align (image, 4);
  start = image->size;
  rp_buffer_set_u32 (image, assembly->cli_header + 8, get_end_rva (self));
  rp_buffer_append (image, assembly->root.data, assembly->root.size);
  rp_buffer_append_int (image, assembly->n_streams, 2);

  for (uint32_t i = 0; i < assembly->n_streams; i++)
    {
      entries[i] = image->size;
      rp_buffer_append (image, NULL, 8);
      rp_buffer_append (image, assembly->streams[i].name, strlen (assembly->streams[i].name) + 1);
      rp_buffer_align (image, 4);
    }

  for (uint32_t i = 0; i < assembly->n_streams; i++)
    {
      const char *name = assembly->streams[i].name;
      const RpBuffer *changed = strcmp (name, "#~") == 0         ? &tables
                                : strcmp (name, "#Strings") == 0 ? &self->strings
                                : strcmp (name, "#Blob") == 0    ? &self->blobs
                                                                 : NULL;
      size_t offset = image->size;

      if (changed != NULL)
        rp_buffer_append (image, changed->data, changed->size);
      else
        rp_buffer_append (image, assembly->streams[i].bytes.data, assembly->streams[i].bytes.size);

      rp_buffer_align (image, 4);
      rp_buffer_set_u32 (image, entries[i], offset - start);
      rp_buffer_set_u32 (image, entries[i] + 4, image->size - offset);
    }

  rp_buffer_set_u32 (image, assembly->cli_header + 12, image->size - start);
  return !self->strings.failed && !self->blobs.failed;
}

/* Copies the image up to the end of its last section, which must be last in memory too. A
 * signature after it would no longer hold, and is left behind. */
static bool
copy_image (Weaver *self)
{
  const RpAssembly *assembly = self->assembly;
  uint32_t stored_size, memory_size;

  self->section_header =
    assembly->sections + (size_t) (assembly->n_sections - 1) * SECTION_HEADER_SIZE;
  memory_size = rp_byte_span_peek (assembly->image, self->section_header + 8, 4);
  self->section_address = rp_byte_span_peek (assembly->image, self->section_header + 12, 4);
  stored_size = rp_byte_span_peek (assembly->image, self->section_header + 16, 4);
  self->section_offset = rp_byte_span_peek (assembly->image, self->section_header + 20, 4);

  for (size_t header = assembly->sections; header < self->section_header;
       header += SECTION_HEADER_SIZE)
    if (rp_byte_span_peek (assembly->image, header + 12, 4) > self->section_address
        || rp_byte_span_peek (assembly->image, header + 20, 4) > self->section_offset)
      return false;

  if ((size_t) self->section_offset + stored_size > assembly->image.size
      || self->section_offset < self->section_header || self->section_offset % 4 != 0
      || memory_size > stored_size)
    return false;

  rp_buffer_append (self->image, assembly->image.data, (size_t) self->section_offset + stored_size);
  rp_buffer_set_u32 (self->image, assembly->directories + (size_t) CERTIFICATE_DIRECTORY * 8, 0);
  rp_buffer_set_u32 (self->image, assembly->directories + (size_t) CERTIFICATE_DIRECTORY * 8 + 4,
                     0);
  return true;
}

static bool
close_section (Weaver *self)
{
  const RpAssembly *assembly = self->assembly;
  uint32_t in_memory = rp_byte_span_peek (assembly->image, assembly->optional_header + 32, 4);
  uint32_t in_file = rp_byte_span_peek (assembly->image, assembly->optional_header + 36, 4);

  if (in_memory == 0 || in_file == 0 || in_file > 0x10000)
    return false;

  rp_buffer_align (self->image, in_file);
  rp_buffer_set_u32 (self->image, self->section_header + 8,
                     self->image->size - self->section_offset);
  rp_buffer_set_u32 (self->image, self->section_header + 16,
                     self->image->size - self->section_offset);
  rp_buffer_set_u32 (self->image, assembly->optional_header + 56,
                     (get_end_rva (self) + in_memory - 1) / in_memory * in_memory);

  return !self->image->failed;
}

bool
rp_weave (RpAssembly *assembly, RpWeaveTarget *targets, size_t n_targets, RpBuffer *image)
{
  Weaver self = { .assembly = assembly, .image = image };
  bool success;

  rp_buffer_append (&self.strings, assembly->strings.data, assembly->strings.size);
  rp_buffer_append (&self.blobs, assembly->blobs.data, assembly->blobs.size);
  success = copy_image (&self) && add_types (&self);

  for (size_t i = 0; i < n_targets; i++)
    targets[i].woven = success && weave_method (&self, &targets[i]);

  success = success && write_metadata (&self) && close_section (&self);
  for (size_t i = 0; !success && i < n_targets; i++)
    targets[i].woven = false;

  rp_buffer_clear (&self.strings);
  rp_buffer_clear (&self.blobs);
  return success;
}
