#include "shared/cil/rp-buffer.h"

#include <stdlib.h>
#include <string.h>

void
rp_buffer_append (RpBuffer *self, const void *data, size_t size)
{
  if (size == 0 || self->failed)
    return;

  if (size > self->capacity - self->size)
    {
      size_t capacity = self->size + size + self->size / 2 + 256;
      uint8_t *grown = realloc (self->data, capacity);

      self->failed = grown == NULL;
      if (grown == NULL)
        return;

      self->data = grown;
      self->capacity = capacity;
    }

  if (data != NULL)
    memcpy (self->data + self->size, data, size);
  else
    memset (self->data + self->size, 0, size);
  self->size += size;
}

void
rp_buffer_append_int (RpBuffer *self, uint64_t value, size_t size)
{
  rp_buffer_append (self, &value, size);
}

void
rp_buffer_align (RpBuffer *self, size_t alignment)
{
  rp_buffer_append (self, NULL, (alignment - self->size % alignment) % alignment);
}

void
rp_buffer_set_u32 (RpBuffer *self, size_t offset, uint32_t value)
{
  if (offset + sizeof value <= self->size)
    memcpy (self->data + offset, &value, sizeof value);
}

void
rp_buffer_clear (RpBuffer *self)
{
  free (self->data);
  *self = (RpBuffer){ 0 };
}
