#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RP_COUNT(array) (sizeof (array) / sizeof *(array))

/* Growing bytes; zero it to start. Out of memory sets `failed` rather than ending the game. */
typedef struct
{
  uint8_t *data;
  size_t size;
  size_t capacity;
  bool failed;
} RpBuffer;

/* NULL appends zeros. */
void rp_buffer_append (RpBuffer *self, const void *data, size_t size);
/* The lowest `size` bytes, little-endian. */
void rp_buffer_append_int (RpBuffer *self, uint64_t value, size_t size);
void rp_buffer_align (RpBuffer *self, size_t alignment);
void rp_buffer_set_u32 (RpBuffer *self, size_t offset, uint32_t value);
void rp_buffer_clear (RpBuffer *self);

#define RP_AUTO_BUFFER __attribute__ ((cleanup (rp_buffer_clear))) RpBuffer
