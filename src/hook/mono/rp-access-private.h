#pragma once

#include "hook/mono/rp-access.h"
#include "hook/mono/rp-mono.h"

/* A member as found in the running game: a field, or a method, which for a property is its getter.
 */
typedef struct
{
  void *owner_class;
  void *field;
  void *method;
  void *setter;
  void *type;  /* of the value or the result */
  int element; /* that type's element type; an enum's is its base's */
  bool is_static;
  bool is_reference;
  bool owner_is_structure;
  uint32_t offset;
  uint8_t *static_data; /* fetched at first use, since that runs the type's constructor */
} RpResolved;

extern RpResolved rp_resolved[RP_N_MEMBERS];

/* The class of a value, or of a method's first parameter. */
void *rp_member_get_value_class (RpMemberId id);
void *rp_find_class (RpAssemblyId id, const char *name);
/* Also searches the base classes. */
void *rp_find_method (void *klass, const char *name, const char *shape);
