#include "hook/mono/rp-weaver-private.h"

#include <stdlib.h>

#define UNMAPPED UINT32_MAX
#define CLAUSE_IS_FILTER 1
#define FAT_CLAUSE_SIZE 24

enum
{
  HEADER_TINY = 2,
  HEADER_FAT = 3,
  HEADER_HAS_SECTIONS = 0x08,
  HEADER_ZEROES_LOCALS = 0x10,
  SECTION_CLAUSES = 0x01,
  SECTION_FAT = 0x40,
};

/* Two-byte opcodes are as they lie in memory. */
enum
{
  OP_LDARGA_S = 0x0f,
  OP_LDC_I4_0 = 0x16,
  OP_LDC_I4 = 0x20,
  OP_LDC_I8 = 0x21,
  OP_POP = 0x26,
  OP_JMP = 0x27,
  OP_CALL = 0x28,
  OP_RET = 0x2a,
  OP_BR_S = 0x2b,
  OP_BR = 0x38,
  OP_BRFALSE = 0x39,
  OP_BRTRUE = 0x3a,
  OP_SWITCH = 0x45,
  OP_LDIND_U1 = 0x47,
  OP_LEAVE = 0xdd,
  OP_LEAVE_S = 0xde,
  OP_CONV_U = 0xe0,
  OP_PREFIX = 0xfe,
  OP_LDLOC = 0x0cfe,
  OP_LDLOCA = 0x0dfe,
  OP_STLOC = 0x0efe,
  OP_VOLATILE = 0x13fe,
  OP_TAIL = 0x14fe,
};

static const struct
{
  uint16_t first;
  uint16_t last;
  uint8_t size;
} operands[] = {
  { 0x0e, 0x13, 1 },     { 0x1f, 0x1f, 1 },     { 0x20, 0x20, 4 },     { 0x21, 0x21, 8 },
  { 0x22, 0x22, 4 },     { 0x23, 0x23, 8 },     { 0x27, 0x29, 4 },     { 0x6f, 0x75, 4 },
  { 0x79, 0x79, 4 },     { 0x7b, 0x81, 4 },     { 0x8c, 0x8d, 4 },     { 0x8f, 0x8f, 4 },
  { 0xa3, 0xa5, 4 },     { 0xc2, 0xc2, 4 },     { 0xc6, 0xc6, 4 },     { 0xd0, 0xd0, 4 },
  { 0x06fe, 0x07fe, 4 }, { 0x09fe, 0x0efe, 2 }, { 0x12fe, 0x12fe, 1 }, { 0x15fe, 0x16fe, 4 },
  { 0x19fe, 0x19fe, 1 }, { 0x1cfe, 0x1cfe, 4 },
};

/* A branch whose target is known only once all the code is written. */
typedef struct
{
  uint32_t operand; /* in the new code */
  uint32_t origin;  /* what its distance counts from, in the new code */
  uint32_t target;  /* in the old code; its size stands for the epilogue */
} Branch;

typedef struct
{
  const RpBody *body;
  const RpGateSite *site;
  RpBuffer code;
  RpBuffer branches;
  uint32_t *new_offsets;
} Rewrite;

bool
rp_body_parse (RpByteSpan bytes, RpBody *body)
{
  const uint8_t *start = bytes.data;
  uint32_t flags = rp_byte_span_read (&bytes, 1), kind, size;

  *body = (RpBody){ .max_stack = 8 };
  if ((flags & 3) == HEADER_TINY)
    {
      body->code = rp_byte_span_take (&bytes, flags >> 2);
      return !bytes.overrun;
    }

  if ((flags & 3) != HEADER_FAT || rp_byte_span_read (&bytes, 1) >> 4 != 3)
    return false;

  body->max_stack = rp_byte_span_read (&bytes, 2);
  size = rp_byte_span_read (&bytes, 4);
  body->locals = rp_byte_span_read (&bytes, 4) & 0xffffff;
  body->code = rp_byte_span_take (&bytes, size);
  if (!(flags & HEADER_HAS_SECTIONS) || bytes.overrun)
    return !bytes.overrun;

  rp_byte_span_take (&bytes, (4 - (bytes.data - start) % 4) % 4);
  kind = rp_byte_span_read (&bytes, 1);
  size = rp_byte_span_read (&bytes, 3) & (kind & SECTION_FAT ? 0xffffff : 0xff);
  body->fat_clauses = (kind & SECTION_FAT) != 0;
  body->clauses = rp_byte_span_take (&bytes, size - 4);

  return !bytes.overrun && (kind & ~(uint32_t) SECTION_FAT) == SECTION_CLAUSES;
}

static void
emit (Rewrite *self, unsigned opcode, uint64_t operand, size_t operand_size)
{
  rp_buffer_append_int (&self->code, opcode, opcode > 0xff ? 2 : 1);
  rp_buffer_append_int (&self->code, operand, operand_size);
}

static void
add_branch (Rewrite *self, size_t origin, uint32_t target)
{
  Branch branch = { self->code.size, origin, target };

  rp_buffer_append (&self->branches, &branch, sizeof branch);
  rp_buffer_append (&self->code, NULL, 4);
}

static void
emit_branch (Rewrite *self, unsigned opcode, uint32_t target)
{
  emit (self, opcode, 0, 0);
  add_branch (self, self->code.size + 4, target);
}

/* if (*armed) gate (id, &result, &arguments...), and then, before the body, a skip. */
static void
emit_gate (Rewrite *self, bool is_after)
{
  const RpSignature *signature = self->site->signature;
  size_t test_end;

  emit (self, OP_LDC_I8, (uintptr_t) self->site->target->armed, 8);
  emit (self, OP_CONV_U, 0, 0);
  emit (self, OP_VOLATILE, 0, 0);
  emit (self, OP_LDIND_U1, 0, 0);
  emit (self, OP_BRFALSE, 0, 4);
  test_end = self->code.size;

  emit (self, OP_LDC_I4, (uint32_t) self->site->target->id * 2 + is_after, 4);
  if (signature->returns_value)
    emit (self, OP_LDLOCA, self->site->result, 2);
  else
    emit (self, OP_LDC_I4_0, 0, 0);
  emit (self, OP_CONV_U, 0, 0);

  for (uint32_t i = 0; i < RP_GATE_ARGUMENTS; i++)
    {
      if (i < signature->n_parameters + signature->has_this)
        emit (self, OP_LDARGA_S, i, 1);
      else
        emit (self, OP_LDC_I4_0, 0, 0);
      emit (self, OP_CONV_U, 0, 0);
    }

  emit (self, OP_CALL, RP_TABLE_METHOD << 24 | self->site->gate, 4);
  if (is_after)
    emit (self, OP_POP, 0, 0);
  else
    emit_branch (self, OP_BRTRUE, self->body->code.size);

  rp_buffer_set_u32 (&self->code, test_end - 4, self->code.size - test_end);
}

static size_t
get_operand_size (unsigned opcode)
{
  for (size_t i = 0; i < RP_COUNT (operands); i++)
    if (opcode >= operands[i].first && opcode <= operands[i].last)
      return operands[i].size;

  return 0;
}

static void
rewrite_switch (Rewrite *self, RpByteSpan *old)
{
  uint32_t n_cases = rp_byte_span_read (old, 4);
  RpByteSpan cases = rp_byte_span_take (old, (size_t) n_cases * 4);
  size_t origin;

  emit (self, OP_SWITCH, n_cases, 4);
  origin = self->code.size + cases.size;
  while (cases.size > 0)
    add_branch (self, origin, self->body->code.size - old->size + rp_byte_span_read (&cases, 4));
}

/* Short branches become long, since what they span may grow. */
static bool
rewrite_instruction (Rewrite *self, RpByteSpan *old)
{
  unsigned opcode = rp_byte_span_read (old, 1);
  bool is_short = (opcode >= OP_BR_S && opcode < OP_BR) || opcode == OP_LEAVE_S;

  if (opcode == OP_PREFIX)
    opcode |= rp_byte_span_read (old, 1) << 8;

  if (is_short || (opcode >= OP_BR && opcode < OP_SWITCH) || opcode == OP_LEAVE)
    {
      uint32_t distance =
        is_short ? (uint32_t) (int8_t) rp_byte_span_read (old, 1) : rp_byte_span_read (old, 4);

      emit_branch (self,
                   opcode == OP_LEAVE_S ? OP_LEAVE : opcode + (is_short ? OP_BR - OP_BR_S : 0),
                   self->body->code.size - old->size + distance);
    }
  else if (opcode == OP_SWITCH)
    rewrite_switch (self, old);
  else if (opcode == OP_RET)
    {
      if (self->site->signature->returns_value)
        emit (self, OP_STLOC, self->site->result, 2);
      emit_branch (self, OP_BR, self->body->code.size);
    }
  else
    {
      RpByteSpan operand = rp_byte_span_take (old, get_operand_size (opcode));

      emit (self, opcode, 0, 0);
      rp_buffer_append (&self->code, operand.data, operand.size);
    }

  /* These two leave the method without passing its epilogue. */
  return !old->overrun && opcode != OP_JMP && opcode != OP_TAIL;
}

static uint32_t
map_offset (Rewrite *self, uint32_t old_offset)
{
  uint32_t offset = old_offset <= self->body->code.size ? self->new_offsets[old_offset] : UNMAPPED;

  self->code.failed |= offset == UNMAPPED;
  return offset;
}

static bool
rewrite_code (Rewrite *self)
{
  RpByteSpan old = self->body->code;
  const Branch *branches;

  for (size_t i = 0; i <= old.size; i++)
    self->new_offsets[i] = UNMAPPED;

  emit_gate (self, false);
  while (old.size > 0)
    {
      self->new_offsets[self->body->code.size - old.size] = self->code.size;
      if (!rewrite_instruction (self, &old))
        return false;
    }

  self->new_offsets[self->body->code.size] = self->code.size;
  emit_gate (self, true);
  if (self->site->signature->returns_value)
    emit (self, OP_LDLOC, self->site->result, 2);
  emit (self, OP_RET, 0, 0);

  branches = (const Branch *) (const void *) self->branches.data;
  for (size_t i = 0; i < self->branches.size / sizeof (Branch); i++)
    rp_buffer_set_u32 (&self->code, branches[i].operand,
                       map_offset (self, branches[i].target) - branches[i].origin);

  return !self->branches.failed;
}

static void
write_clauses (Rewrite *self, RpBuffer *out)
{
  RpByteSpan clauses = self->body->clauses;
  bool fat = self->body->fat_clauses;
  size_t n_clauses = clauses.size / (fat ? FAT_CLAUSE_SIZE : 12);

  rp_buffer_align (out, 4);
  rp_buffer_append_int (out, SECTION_CLAUSES | SECTION_FAT, 1);
  rp_buffer_append_int (out, 4 + n_clauses * FAT_CLAUSE_SIZE, 3);

  for (size_t i = 0; i < n_clauses; i++)
    {
      uint32_t flags = rp_byte_span_read (&clauses, fat ? 4 : 2), last;

      rp_buffer_append_int (out, flags, 4);

      /* The protected range, then the handler's. */
      for (unsigned range = 0; range < 2; range++)
        {
          uint32_t start = rp_byte_span_read (&clauses, fat ? 4 : 2);
          uint32_t end = start + rp_byte_span_read (&clauses, fat ? 4 : 1);

          rp_buffer_append_int (out, map_offset (self, start), 4);
          rp_buffer_append_int (out, map_offset (self, end) - map_offset (self, start), 4);
        }

      last = rp_byte_span_read (&clauses, 4);
      rp_buffer_append_int (out, flags & CLAUSE_IS_FILTER ? map_offset (self, last) : last, 4);
    }
}

bool
rp_body_weave (const RpBody *body, const RpGateSite *site, RpBuffer *out)
{
  Rewrite self = { .body = body,
                   .site = site,
                   .new_offsets = calloc (body->code.size + 1, sizeof (uint32_t)) };
  bool success = self.new_offsets != NULL && rewrite_code (&self);

  if (success)
    {
      rp_buffer_append_int (out,
                            3 << 12 | HEADER_FAT | HEADER_ZEROES_LOCALS
                              | (body->clauses.size > 0 ? HEADER_HAS_SECTIONS : 0),
                            2);
      rp_buffer_append_int (
        out, body->max_stack > RP_GATE_ARGUMENTS + 2 ? body->max_stack : RP_GATE_ARGUMENTS + 2, 2);
      rp_buffer_append_int (out, self.code.size, 4);
      rp_buffer_append_int (out, site->locals != 0 ? RP_TABLE_SIGNATURE << 24 | site->locals : 0,
                            4);
      rp_buffer_append (out, self.code.data, self.code.size);
      if (body->clauses.size > 0)
        write_clauses (&self, out);
    }

  success &= !self.code.failed;
  rp_buffer_clear (&self.code);
  rp_buffer_clear (&self.branches);
  free (self.new_offsets);

  return success;
}
