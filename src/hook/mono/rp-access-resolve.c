#include "hook/mono/rp-access-private.h"

#include <stdio.h>
#include <string.h>

#define FIELD_IS_STATIC 0x10
#define FIELD_IS_CONSTANT 0x40

RpResolved rp_resolved[RP_N_MEMBERS];

static void *images[RP_N_ASSEMBLIES];

static void
note_assembly (void *assembly, void *data)
{
  void *image = rp_mono.assembly_get_image (assembly);
  const char *name = rp_mono.image_get_name (image);

  for (RpAssemblyId id = 0; name != NULL && id < RP_N_ASSEMBLIES; id++)
    if (images[id] == NULL && strcmp (name, rp_assembly_names[id]) == 0)
      images[id] = image;
}

bool
rp_access_has_assembly (RpAssemblyId id)
{
  return images[id] != NULL;
}

void *
rp_find_class (RpAssemblyId id, const char *name)
{
  const char *dot = strrchr (name, '.');
  char space[128];
  void *klass = NULL;

  snprintf (space, sizeof space, "%.*s", dot != NULL ? (int) (dot - name) : 0, name);
  for (RpAssemblyId file = 0; klass == NULL && file < RP_N_ASSEMBLIES; file++)
    if (images[file] != NULL && rp_catalog_may_hold (file, id))
      klass = rp_mono.class_from_name (images[file], space, dot != NULL ? dot + 1 : name);

  return klass;
}

static char
get_letter (void *type)
{
  return (char) (rp_mono.type_is_byref (type) ? 'o'
                                              : rp_shape_get_letter (rp_mono.type_get_type (type)));
}

static bool
has_shape (void *method, const char *pattern)
{
  void *signature = rp_mono.method_signature (method);
  const char *type_name = strchr (pattern, ' ');
  char shape[RP_SHAPE_SIZE] = "";
  void *position = NULL, *type;
  size_t length = 0;

  if (signature == NULL)
    return false;

  shape[length++] = rp_mono.signature_is_instance (signature) ? '#' : '.';
  shape[length++] = get_letter (rp_mono.signature_get_return_type (signature));
  shape[length++] = '(';
  while (length < RP_SHAPE_SIZE - 2
         && (type = rp_mono.signature_get_params (signature, &position)) != NULL)
    {
      shape[length++] = get_letter (type);
      if (type_name != NULL
          && strcmp (rp_mono.class_get_name (rp_mono.class_from_mono_type (type)), type_name + 1)
               == 0)
        type_name = NULL;
    }
  shape[length] = ')';

  return type_name == NULL && rp_shape_matches (pattern, shape);
}

void *
rp_find_method (void *klass, const char *name, const char *shape)
{
  for (; klass != NULL; klass = rp_mono.class_get_parent (klass))
    {
      void *position = NULL, *method;

      while ((method = rp_mono.class_get_methods (klass, &position)) != NULL)
        if (strcmp (rp_mono.method_get_name (method), name) == 0 && has_shape (method, shape))
          return method;
    }

  return NULL;
}

static void *
find_accessor (void *klass, const char *prefix, const char *name, const char *shape)
{
  char full_name[128];

  snprintf (full_name, sizeof full_name, "%s%s", prefix, name);
  return rp_find_method (klass, full_name, shape);
}

static void
resolve (const RpGameMember *member, RpResolved *found)
{
  void *klass = rp_find_class (member->assembly, member->type);

  if (klass == NULL)
    return;

  found->method = member->shape != NULL ? rp_find_method (klass, member->name, member->shape)
                                        : find_accessor (klass, "get_", member->name, "?\?()");
  if (member->shape == NULL && found->method != NULL)
    found->setter = find_accessor (klass, "set_", member->name, "?-(?)");
  else if (member->shape == NULL)
    found->field = rp_mono.class_get_field_from_name (klass, member->name);

  if (found->method != NULL)
    {
      found->type = rp_mono.signature_get_return_type (rp_mono.method_signature (found->method));
      found->is_static = !rp_mono.signature_is_instance (rp_mono.method_signature (found->method));
    }
  else if (found->field != NULL && !(rp_mono.field_get_flags (found->field) & FIELD_IS_CONSTANT))
    {
      found->type = rp_mono.field_get_type (found->field);
      found->is_static = (rp_mono.field_get_flags (found->field) & FIELD_IS_STATIC) != 0;
    }
  else
    return;

  found->owner_class = klass;
  found->owner_is_structure = rp_mono.class_is_valuetype (klass);
  found->element = rp_mono.type_get_type (rp_mono.type_get_underlying_type (found->type));
  found->is_reference = !rp_mono.class_is_valuetype (rp_mono.class_from_mono_type (found->type));
}

void
rp_access_resolve (void)
{
  rp_mono.assembly_foreach (note_assembly, NULL);

  for (RpMemberId id = 0; id < RP_N_MEMBERS; id++)
    if (!rp_member_has (id))
      resolve (&rp_members[id], &rp_resolved[id]);
}

bool
rp_member_has (RpMemberId id)
{
  return rp_resolved[id].owner_class != NULL;
}

unsigned
rp_member_count_parameters (RpMemberId id)
{
  void *position = NULL;
  unsigned count = 0;

  while (
    rp_member_has (id)
    && rp_mono.signature_get_params (rp_mono.method_signature (rp_resolved[id].method), &position)
         != NULL)
    count++;

  return count;
}

void *
rp_member_get_thunk (RpMemberId id)
{
  return rp_member_has (id) ? rp_mono.method_get_unmanaged_thunk (rp_resolved[id].method) : NULL;
}

size_t
rp_member_get_owner_size (RpMemberId id)
{
  return rp_resolved[id].owner_is_structure
           ? rp_mono.class_value_size (rp_resolved[id].owner_class, NULL)
           : 0;
}

void *
rp_member_get_value_class (RpMemberId id)
{
  void *type = rp_resolved[id].type, *position = NULL;

  if (rp_member_has (id) && rp_members[id].shape != NULL)
    type =
      rp_mono.signature_get_params (rp_mono.method_signature (rp_resolved[id].method), &position);

  return rp_member_has (id) && type != NULL ? rp_mono.class_from_mono_type (type) : NULL;
}

/* Returns the name of the member that has `name`, or else `*value`, and sets `*value`. */
static const char *
search_enum (void *klass, const char *name, int32_t *value)
{
  void *position = NULL, *field;

  while (klass != NULL && (field = rp_mono.class_get_fields (klass, &position)) != NULL)
    {
      int64_t constant = 0;

      if (!(rp_mono.field_get_flags (field) & FIELD_IS_CONSTANT))
        continue;

      rp_mono.field_static_get_value (rp_mono.class_vtable (rp_mono.domain_get (), klass), field,
                                      &constant);
      if (name != NULL ? strcmp (rp_mono.field_get_name (field), name) == 0
                       : (int32_t) constant == *value)
        {
          *value = (int32_t) constant;
          return rp_mono.field_get_name (field);
        }
    }

  return NULL;
}

bool
rp_enum_find (RpMemberId id, const char *name, int32_t *value)
{
  return search_enum (rp_member_get_value_class (id), name, value) != NULL;
}

bool
rp_enum_find_in (RpAssemblyId assembly, const char *type, const char *name, int32_t *value)
{
  return search_enum (rp_find_class (assembly, type), name, value) != NULL;
}

void
rp_member_get_enum_name (RpMemberId id, void *owner, char *name, size_t size)
{
  int32_t value = (int32_t) rp_member_get (id, owner);
  const char *found = search_enum (rp_member_get_value_class (id), NULL, &value);

  snprintf (name, size, "%s", found != NULL ? found : "");
}
