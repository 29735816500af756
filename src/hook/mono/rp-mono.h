#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The part of Mono's embedding API that the hook uses, taken from the copy that the game loaded.
 * Only the main thread may call it. Mono's own types are all opaque pointers here, and a GC handle
 * is as wide as a register, which carries it whether a build makes it 32 bits or a pointer. */

#define RP_MONO_FUNCTIONS(F)                                                                       \
  F (void *, image_open_from_data_with_name, (char *, uint32_t, int, int *, int, const char *) )   \
  F (void *, image_open_from_data_full, (char *, uint32_t, int, int *, int) )                      \
  F (void, add_internal_call, (const char *, const void *) )                                       \
  F (void *, domain_get, (void) )                                                                  \
  F (void, assembly_foreach, (void (*) (void *, void *), void *) )                                 \
  F (void *, assembly_get_image, (void *) )                                                        \
  F (const char *, image_get_name, (void *) )                                                      \
  F (void *, class_from_name, (void *, const char *, const char *) )                               \
  F (void *, class_from_mono_type, (void *) )                                                      \
  F (const char *, class_get_name, (void *) )                                                      \
  F (void *, class_get_parent, (void *) )                                                          \
  F (void *, class_get_methods, (void *, void **) )                                                \
  F (void *, class_get_fields, (void *, void **) )                                                 \
  F (void *, class_get_field_from_name, (void *, const char *) )                                   \
  F (int, class_is_valuetype, (void *) )                                                           \
  F (int, class_get_rank, (void *) )                                                               \
  F (int32_t, class_value_size, (void *, uint32_t *) )                                             \
  F (void *, class_vtable, (void *, void *) )                                                      \
  F (void, runtime_class_init, (void *) )                                                          \
  F (void *, vtable_get_static_field_data, (void *) )                                              \
  F (const char *, field_get_name, (void *) )                                                      \
  F (void *, field_get_type, (void *) )                                                            \
  F (void *, field_get_parent, (void *) )                                                          \
  F (uint32_t, field_get_flags, (void *) )                                                         \
  F (uint32_t, field_get_offset, (void *) )                                                        \
  F (void, field_static_get_value, (void *, void *, void *) )                                      \
  F (void, field_static_set_value, (void *, void *, void *) )                                      \
  F (const char *, method_get_name, (void *) )                                                     \
  F (void *, method_signature, (void *) )                                                          \
  F (void *, method_get_unmanaged_thunk, (void *) )                                                \
  F (void *, signature_get_return_type, (void *) )                                                 \
  F (void *, signature_get_params, (void *, void **) )                                             \
  F (int, signature_is_instance, (void *) )                                                        \
  F (int, type_get_type, (void *) )                                                                \
  F (int, type_is_byref, (void *) )                                                                \
  F (void *, type_get_underlying_type, (void *) )                                                  \
  F (void *, runtime_invoke, (void *, void *, void **, void **) )                                  \
  F (void *, object_new, (void *, void *) )                                                        \
  F (void *, object_get_class, (void *) )                                                          \
  F (void *, object_isinst, (void *, void *) )                                                     \
  F (void *, object_unbox, (void *) )                                                              \
  F (void *, string_new, (void *, const char *) )                                                  \
  F (char *, string_to_utf8, (void *) )                                                            \
  F (void *, get_string_class, (void) )                                                            \
  F (void *, get_int32_class, (void) )                                                             \
  F (void *, get_boolean_class, (void) )                                                           \
  F (void *, value_box, (void *, void *, void *) )                                                 \
  F (void, free, (void *) )                                                                        \
  F (void *, array_new, (void *, void *, uintptr_t))                                               \
  F (uintptr_t, array_length, (void *) )                                                           \
  F (char *, array_addr_with_size, (void *, int, uintptr_t))                                       \
  F (void, gc_wbarrier_set_arrayref, (void *, void *, void *) )                                    \
  F (uintptr_t, gchandle_new, (void *, int) )                                                      \
  F (void *, gchandle_get_target, (uintptr_t))                                                     \
  F (void, gchandle_free, (uintptr_t))

typedef struct
{
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are declarators. */
#define RP_DECLARE(result, name, parameters) result (*name) parameters;
  RP_MONO_FUNCTIONS (RP_DECLARE)
#undef RP_DECLARE
} RpMono;

extern RpMono rp_mono;

typedef void *(*RpLookUp) (void *library, const char *name);

/* Fills in rp_mono. Returns false if this Mono lacks one of the functions. */
bool rp_mono_load (void *mono, RpLookUp look_up);
