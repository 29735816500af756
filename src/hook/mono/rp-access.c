#include "hook/mono/rp-access-private.h"

#include <stdio.h>
#include <string.h>

/* Field offsets count from the object's header, even in a structure that has none. */
#define OBJECT_HEADER_SIZE (2 * sizeof (void *))

enum
{
  ELEMENT_BOOL = 0x02,
  ELEMENT_INT8 = 0x04,
  ELEMENT_UINT8,
  ELEMENT_INT16,
  ELEMENT_UINT16,
  ELEMENT_INT32,
  ELEMENT_UINT32,
  ELEMENT_INT64,
  ELEMENT_UINT64,
  ELEMENT_FLOAT,
  ELEMENT_DOUBLE,
  ELEMENT_STRING,
};

static RpMemberId thrower = RP_N_MEMBERS;

RpMemberId
rp_access_take_thrower (void)
{
  RpMemberId taken = thrower;

  thrower = RP_N_MEMBERS;
  return taken;
}

static bool
can_use (const RpResolved *member, void *owner)
{
  return member->owner_class != NULL
         && (member->is_static
             || (owner != NULL
                 && (member->owner_is_structure
                     || rp_mono.object_isinst (owner, member->owner_class) != NULL)));
}

static void *
invoke (RpMemberId id, void *method, void *owner, void **arguments)
{
  void *exception = NULL;
  void *result = rp_mono.runtime_invoke (method, rp_resolved[id].is_static ? NULL : owner,
                                         arguments, &exception);

  if (exception != NULL && thrower == RP_N_MEMBERS)
    thrower = id;

  return exception == NULL ? result : NULL;
}

static void *
get_vtable (const RpResolved *member)
{
  void *vtable =
    rp_mono.class_vtable (rp_mono.domain_get (), rp_mono.field_get_parent (member->field));

  rp_mono.runtime_class_init (vtable);
  return vtable;
}

/* Statics are read in place: mono_field_static_get_value() leaks on a reference. */
static uint8_t *
locate_field (RpResolved *member, void *owner)
{
  if (member->is_static && member->static_data == NULL)
    member->static_data = (uint8_t *) rp_mono.vtable_get_static_field_data (get_vtable (member))
                          + rp_mono.field_get_offset (member->field);
  else if (!member->is_static && member->offset == 0)
    member->offset = rp_mono.field_get_offset (member->field);

  return member->is_static ? member->static_data
                           : (uint8_t *) owner + member->offset
                               - (member->owner_is_structure ? OBJECT_HEADER_SIZE : 0);
}

static size_t
get_number_size (int element)
{
  static const uint8_t sizes[ELEMENT_STRING] = {
    [ELEMENT_BOOL] = 1, [ELEMENT_INT8] = 1, 1, 2, 2, 4, 4, 8, 8, 4, 8
  };

  return element < ELEMENT_STRING ? sizes[element] : 0;
}

typedef union
{
  int64_t whole;
  float single;
  double precise;
} Number;

static double
read_number (int element, const void *address)
{
  size_t size = get_number_size (element);
  Number number = { 0 };

  if (size == 0)
    return 0;

  memcpy (&number, address, size);
  if (element >= ELEMENT_FLOAT)
    return element == ELEMENT_FLOAT ? number.single : number.precise;

  /* The signed types have even codes. */
  if (element % 2 == 0 && size < sizeof number.whole && number.whole >> (size * 8 - 1) != 0)
    number.whole -= (int64_t) 1 << size * 8;

  return (double) number.whole;
}

void *
rp_member_call (RpMemberId id, void *owner, void **arguments)
{
  return can_use (&rp_resolved[id], owner) ? invoke (id, rp_resolved[id].method, owner, arguments)
                                           : NULL;
}

double
rp_member_call_for_number (RpMemberId id, void *owner, void **arguments)
{
  void *boxed = rp_member_call (id, owner, arguments);

  return boxed != NULL && !rp_resolved[id].is_reference
           ? read_number (rp_resolved[id].element, rp_mono.object_unbox (boxed))
           : 0;
}

void *
rp_object_call (void *object, const char *name, const char *shape, void **arguments)
{
  void *method =
    object != NULL ? rp_find_method (rp_mono.object_get_class (object), name, shape) : NULL;
  void *exception = NULL;

  return method != NULL ? rp_mono.runtime_invoke (method, object, arguments, &exception) : NULL;
}

void *
rp_member_construct (RpMemberId id, void **arguments)
{
  void *object = rp_member_has (id)
                   ? rp_mono.object_new (rp_mono.domain_get (), rp_resolved[id].owner_class)
                   : NULL;

  rp_member_call (id, object, arguments);
  return object;
}

/* What Unity has destroyed stays reachable, and the game's own null tests take it for gone. */
static bool
is_destroyed (void *object)
{
  RpResolved *native = &rp_resolved[RP_M_NATIVE_OBJECT];

  return native->field != NULL && can_use (native, object)
         && *(void **) (void *) locate_field (native, object) == NULL;
}

void *
rp_member_get_object (RpMemberId id, void *owner)
{
  RpResolved *member = &rp_resolved[id];
  void *object;

  if (!member->is_reference || !can_use (member, owner))
    return NULL;

  object = member->method != NULL ? invoke (id, member->method, owner, NULL)
                                  : *(void **) (void *) locate_field (member, owner);
  return is_destroyed (object) ? NULL : object;
}

double
rp_member_get (RpMemberId id, void *owner)
{
  RpResolved *member = &rp_resolved[id];

  if (member->method != NULL)
    return rp_member_call_for_number (id, owner, NULL);

  return can_use (member, owner) ? read_number (member->element, locate_field (member, owner)) : 0;
}

void
rp_member_set (RpMemberId id, void *owner, double value)
{
  RpResolved *member = &rp_resolved[id];
  size_t size = get_number_size (member->element);
  Number number = { .precise = value };

  if (size == 0 || !can_use (member, owner))
    return;

  if (member->element == ELEMENT_FLOAT)
    number.single = (float) value;
  else if (member->element != ELEMENT_DOUBLE)
    number.whole = (int64_t) value;

  if (member->setter != NULL)
    invoke (id, member->setter, owner, (void *[]){ &number });
  else if (member->field != NULL)
    memcpy (locate_field (member, owner), &number, size);
}

/* Of fields, the hook sets only static ones. */
void
rp_member_set_object (RpMemberId id, void *owner, void *value)
{
  RpResolved *member = &rp_resolved[id];

  if (!member->is_reference || !can_use (member, owner))
    return;

  if (member->setter != NULL)
    invoke (id, member->setter, owner, (void *[]){ value });
  else if (member->field != NULL && member->is_static)
    rp_mono.field_static_set_value (get_vtable (member), member->field, value);
}

void *
rp_box_int (int32_t value)
{
  return rp_mono.value_box (rp_mono.domain_get (), rp_mono.get_int32_class (), &value);
}

void *
rp_box_bool (bool value)
{
  return rp_mono.value_box (rp_mono.domain_get (), rp_mono.get_boolean_class (), &value);
}

bool
rp_is_boxed_true (void *object)
{
  return object != NULL && rp_mono.object_get_class (object) == rp_mono.get_boolean_class ()
         && *(bool *) rp_unbox (object);
}

void *
rp_unbox (void *boxed)
{
  return boxed != NULL ? rp_mono.object_unbox (boxed) : NULL;
}

bool
rp_string_append_to (void *string, RpBuffer *text)
{
  char *utf8 = string != NULL && rp_mono.object_get_class (string) == rp_mono.get_string_class ()
                 ? rp_mono.string_to_utf8 (string)
                 : NULL;

  if (utf8 == NULL)
    return false;

  rp_buffer_append (text, utf8, strlen (utf8));
  rp_mono.free (utf8);
  return true;
}

void
rp_member_get_text (RpMemberId id, void *owner, char *text, size_t size)
{
  RP_AUTO_BUFFER whole = { 0 };

  rp_string_append_to (rp_member_get_object (id, owner), &whole);
  snprintf (text, size, "%.*s", (int) whole.size, whole.size > 0 ? (const char *) whole.data : "");
}

void *
rp_string_new (const char *text)
{
  return rp_mono.string_new (rp_mono.domain_get (), text);
}

void *
rp_string_array_new (const char *only_item)
{
  void *array = rp_mono.array_new (rp_mono.domain_get (), rp_mono.get_string_class (), 1);

  rp_mono.gc_wbarrier_set_arrayref (array, rp_mono.array_addr_with_size (array, sizeof (void *), 0),
                                    rp_string_new (only_item));
  return array;
}

void *
rp_list_new_like (void *list)
{
  void *empty = rp_mono.object_new (rp_mono.domain_get (), rp_mono.object_get_class (list));

  rp_object_call (empty, ".ctor", "#-()", NULL);
  return empty;
}

static const void *
locate_by_name (void *object, const char *name)
{
  void *field = rp_mono.class_get_field_from_name (rp_mono.object_get_class (object), name);

  return field != NULL ? (uint8_t *) object + rp_mono.field_get_offset (field) : NULL;
}

const void *
rp_collection_get_items (void *collection, size_t *count)
{
  void *const *items = collection != NULL ? locate_by_name (collection, "_items") : NULL;
  const int32_t *size = items != NULL ? locate_by_name (collection, "_size") : NULL;
  void *array = size != NULL ? *items : collection;
  bool is_array = array != NULL && rp_mono.class_get_rank (rp_mono.object_get_class (array)) == 1;

  *count = !is_array ? 0 : size != NULL ? (size_t) *size : rp_mono.array_length (array);
  return is_array ? rp_mono.array_addr_with_size (array, 1, 0) : NULL;
}

void
rp_hold (RpHeld *held, void *object)
{
  if (held->handle != 0)
    rp_mono.gchandle_free (held->handle);

  held->handle = object != NULL ? rp_mono.gchandle_new (object, false) : 0;
}

void *
rp_held (RpHeld held)
{
  return held.handle != 0 ? rp_mono.gchandle_get_target (held.handle) : NULL;
}

/* Class libraries differ in the order of its two fields and in how they spell the first. */
bool
rp_member_read_nullable (RpMemberId id, const void *argument, int64_t *value)
{
  void *klass = rp_member_get_value_class (id), *position = NULL, *field;
  bool has_value = false;

  *value = 0;
  while (klass != NULL && (field = rp_mono.class_get_fields (klass, &position)) != NULL)
    {
      const uint8_t *address =
        (const uint8_t *) argument + rp_mono.field_get_offset (field) - OBJECT_HEADER_SIZE;

      if (rp_mono.type_get_type (rp_mono.field_get_type (field)) == ELEMENT_BOOL)
        has_value = *address != 0;
      else
        memcpy (value, address, sizeof *value);
    }

  return has_value;
}
