#include "shared/cil/rp-assembly-private.h"

#include <string.h>

#define MAX_TYPE_DEPTH 32

enum
{
  HAS_THIS = 0x20,
  GENERIC = 0x10,
  CONVENTION_MASK = 0x0f,
};

enum
{
  ELEMENT_VOID = 0x01,
  ELEMENT_STRING = 0x0e,
  ELEMENT_POINTER = 0x0f,
  ELEMENT_BY_REFERENCE = 0x10,
  ELEMENT_VALUE_TYPE = 0x11,
  ELEMENT_CLASS = 0x12,
  ELEMENT_TYPE_PARAMETER = 0x13,
  ELEMENT_ARRAY = 0x14,
  ELEMENT_GENERIC = 0x15,
  ELEMENT_TYPED_REFERENCE = 0x16,
  ELEMENT_NATIVE_INT = 0x18,
  ELEMENT_NATIVE_UINT = 0x19,
  ELEMENT_OBJECT = 0x1c,
  ELEMENT_VECTOR = 0x1d,
  ELEMENT_METHOD_PARAMETER = 0x1e,
  ELEMENT_REQUIRED_MODIFIER = 0x1f,
  ELEMENT_OPTIONAL_MODIFIER = 0x20,
};

char
rp_shape_get_letter (unsigned element_type)
{
  static const char letters[] = "o-bvvvvvivvvfdsoovooog";

  return (char) (element_type < sizeof letters - 1 ? letters[element_type] : 'o');
}

bool
rp_shape_matches (const char *pattern, const char *shape)
{
  for (; strchr ("* ", *pattern) == NULL; pattern++, shape++)
    if (*shape == '\0' || (*pattern != *shape && (*pattern != '?' || *shape == ')')))
      return false;

  return true;
}

static void
skip_numbers (RpByteSpan *cursor)
{
  for (uint32_t n = rp_byte_span_read_compressed (cursor); n > 0 && !cursor->overrun; n--)
    rp_byte_span_read_compressed (cursor);
}

/* Steps over a type and returns its element type. One that is not understood is an overrun. */
static unsigned
read_type (RpByteSpan *cursor, unsigned depth)
{
  unsigned element = rp_byte_span_read (cursor, 1);

  if (depth > MAX_TYPE_DEPTH || element == 0)
    {
      cursor->overrun = true;
      return 0;
    }

  switch (element)
    {
    case ELEMENT_REQUIRED_MODIFIER:
    case ELEMENT_OPTIONAL_MODIFIER:
      rp_byte_span_read_compressed (cursor);
      return read_type (cursor, depth + 1);

    case ELEMENT_POINTER:
    case ELEMENT_BY_REFERENCE:
    case ELEMENT_VECTOR:
      read_type (cursor, depth + 1);
      break;

    case ELEMENT_VALUE_TYPE:
    case ELEMENT_CLASS:
    case ELEMENT_TYPE_PARAMETER:
    case ELEMENT_METHOD_PARAMETER:
      rp_byte_span_read_compressed (cursor);
      break;

    case ELEMENT_ARRAY:
      read_type (cursor, depth + 1);
      rp_byte_span_read_compressed (cursor);
      skip_numbers (cursor);
      skip_numbers (cursor);
      break;

    case ELEMENT_GENERIC:
      read_type (cursor, depth + 1);
      for (uint32_t n = rp_byte_span_read_compressed (cursor); n > 0 && !cursor->overrun; n--)
        read_type (cursor, depth + 1);
      break;

    case ELEMENT_TYPED_REFERENCE:
    case ELEMENT_NATIVE_INT:
    case ELEMENT_NATIVE_UINT:
    case ELEMENT_OBJECT:
      break;

    default:
      cursor->overrun |= element > ELEMENT_STRING;
      break;
    }

  return element;
}

bool
rp_signature_parse (RpByteSpan blob, RpSignature *signature)
{
  unsigned flags = rp_byte_span_read (&blob, 1);
  size_t length = 0;
  unsigned returned;

  memset (signature, 0, sizeof *signature);
  if (flags & GENERIC)
    rp_byte_span_read_compressed (&blob);

  signature->has_this = (flags & HAS_THIS) != 0;
  signature->n_parameters = rp_byte_span_read_compressed (&blob);
  signature->return_type = blob;
  returned = read_type (&blob, 0);
  signature->return_type.size -= blob.size;
  signature->returns_value = returned != ELEMENT_VOID;

  signature->shape[length++] = signature->has_this ? '#' : '.';
  signature->shape[length++] = rp_shape_get_letter (returned);
  signature->shape[length++] = '(';
  for (uint32_t i = 0; i < signature->n_parameters && length < RP_SHAPE_SIZE - 2; i++)
    signature->shape[length++] = rp_shape_get_letter (read_type (&blob, 0));
  signature->shape[length] = ')';

  /* Other conventions include variable arguments. */
  return !blob.overrun && (flags & CONVENTION_MASK) == 0;
}
