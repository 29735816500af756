#pragma once

#include "shared/rp-catalog.h"

/* Reads, writes and calls the members of rp-members.inc, on the main thread.
 *
 * `owner` is ignored for a static member. A member that is missing, or whose owner is NULL or of
 * another type, reads as 0 and ignores writes, so a scene that is half gone does no harm. A field
 * of a structure takes the structure's address as its owner. */

/* Looks up whatever is still missing. */
void rp_access_resolve (void);
bool rp_access_has_assembly (RpAssemblyId id);
bool rp_member_has (RpMemberId id);

/* The first member to throw since the last time of asking, or RP_N_MEMBERS. */
RpMemberId rp_access_take_thrower (void);

/* NULL also for an object that Unity has destroyed. */
void *rp_member_get_object (RpMemberId id, void *owner);
/* Any number, bool or enum. */
double rp_member_get (RpMemberId id, void *owner);
void rp_member_set (RpMemberId id, void *owner, double value);
void rp_member_set_object (RpMemberId id, void *owner, void *value);

/* Cut to fit; empty for null. */
void rp_member_get_text (RpMemberId id, void *owner, char *text, size_t size);

/* A value type's argument is its address. Returns a value type boxed. */
void *rp_member_call (RpMemberId id, void *owner, void **arguments);
double rp_member_call_for_number (RpMemberId id, void *owner, void **arguments);
/* Calls a constructor. */
void *rp_member_construct (RpMemberId id, void **arguments);
/* For the methods of library types, which the catalog does not list. */
void *rp_object_call (void *object, const char *name, const char *shape, void **arguments);
unsigned rp_member_count_parameters (RpMemberId id);
/* A C function pointer that takes the arguments and then a place for an exception. */
void *rp_member_get_thunk (RpMemberId id);

/* Enums go by name, as builds renumber them. The enum is a value's type, or that of a method's
 * first parameter. */
bool rp_enum_find (RpMemberId id, const char *name, int32_t *value);
void rp_member_get_enum_name (RpMemberId id, void *owner, char *name, size_t size);
/* The same for an enum that is known only by its name. */
bool rp_enum_find_in (RpAssemblyId assembly, const char *type, const char *name, int32_t *value);

/* Reads a long? that is passed as the first argument of this method. */
bool rp_member_read_nullable (RpMemberId id, const void *argument, int64_t *value);

/* The size of the structure that has this field. */
size_t rp_member_get_owner_size (RpMemberId id);

void *rp_box_int (int32_t value);
void *rp_box_bool (bool value);
bool rp_is_boxed_true (void *object);
/* The address of the value, or NULL for NULL. */
void *rp_unbox (void *boxed);

void *rp_string_new (const char *text);
/* Returns false for anything but a string. */
bool rp_string_append_to (void *string, RpBuffer *text);
void *rp_string_array_new (const char *only_item);
/* An empty one of the same type. */
void *rp_list_new_like (void *list);
/* The items of an array or a List<T>, valid until managed code runs again. */
const void *rp_collection_get_items (void *collection, size_t *count);

/* Keeps an object from being collected, so that no other can take its address. */
typedef struct
{
  uintptr_t handle;
} RpHeld;

void rp_hold (RpHeld *held, void *object);
void *rp_held (RpHeld held);
