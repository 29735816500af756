#include <stdint.h>
#include <stdlib.h>

#include "native.h"

/* Unity's Mono where it differs from Debian's: a GC handle is an address. Every other function
 * comes from Debian's library, on which this one depends or to which it forwards. */

/* Cut to 32 bits, the address of any slot lies in the first 64 KiB, which nothing can map. */
#define SLOTS_ADDRESS 0x200000000000
#define N_SLOTS (65536 / sizeof (uint32_t))

void *mono_gchandle_new_v2 (void *object, int32_t is_pinned);
void *mono_gchandle_new_weakref_v2 (void *object, int32_t tracks_resurrection);
void *mono_gchandle_get_target_v2 (void *handle);
void mono_gchandle_free_v2 (void *handle);
uint32_t mono_gchandle_new (void *object, int32_t is_pinned);
uint32_t mono_gchandle_new_weakref (void *object, int32_t tracks_resurrection);
void *mono_gchandle_get_target (uint32_t handle);
void mono_gchandle_free (uint32_t handle);

/* Each holds one of Debian's handles, or zero. */
static uint32_t *slots;
static uint32_t (*new_strong) (void *, int32_t), (*new_weak) (void *, int32_t);
static void *(*get_target) (uint32_t);
static void (*release) (uint32_t);

__attribute__ ((constructor)) static void
set_up (void)
{
  void *mono = open_library (DEBIAN_MONO, 0);

  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  slots = allocate_at ((void *) SLOTS_ADDRESS, N_SLOTS * sizeof *slots);
  if ((uintptr_t) slots != SLOTS_ADDRESS)
    abort ();

  new_strong = find_function (mono, "mono_gchandle_new");
  new_weak = find_function (mono, "mono_gchandle_new_weakref");
  get_target = find_function (mono, "mono_gchandle_get_target");
  release = find_function (mono, "mono_gchandle_free");
}

/* The first slot stays empty, as its address would be cut to "no handle". */
static void *
store (uint32_t small_handle)
{
  for (size_t i = 1; i < N_SLOTS; i++)
    if (__sync_bool_compare_and_swap (&slots[i], 0, small_handle))
      return &slots[i];

  abort ();
}

static void *
widen (uint32_t handle)
{
  return (void *) (uintptr_t) handle; /* NOLINT(performance-no-int-to-ptr) */
}

void *
mono_gchandle_new_v2 (void *object, int32_t is_pinned)
{
  return store (new_strong (object, is_pinned));
}

void *
mono_gchandle_new_weakref_v2 (void *object, int32_t tracks_resurrection)
{
  return store (new_weak (object, tracks_resurrection));
}

void *
mono_gchandle_get_target_v2 (void *handle)
{
  return handle != NULL ? get_target (*(uint32_t *) handle) : NULL;
}

void
mono_gchandle_free_v2 (void *handle)
{
  if (handle != NULL)
    release (__sync_lock_test_and_set ((uint32_t *) handle, 0));
}

uint32_t
mono_gchandle_new (void *object, int32_t is_pinned)
{
  return (uint32_t) (uintptr_t) store (new_strong (object, is_pinned));
}

uint32_t
mono_gchandle_new_weakref (void *object, int32_t tracks_resurrection)
{
  return (uint32_t) (uintptr_t) store (new_weak (object, tracks_resurrection));
}

void *
mono_gchandle_get_target (uint32_t handle)
{
  return mono_gchandle_get_target_v2 (widen (handle));
}

void
mono_gchandle_free (uint32_t handle)
{
  mono_gchandle_free_v2 (widen (handle));
}
