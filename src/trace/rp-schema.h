#pragma once

#include "trace/rp-value.h"

/* The types of the .schema files, whose notation container.schema explains. */

typedef struct _RpType RpType;

/* A type of this name must exist. */
const RpType *rp_type_find (const char *name);
/* The keys of the map that is this member, with spaces between them. */
char *rp_type_dup_keys (const RpType *self, const char *key);

/* Fails unless the value has the type's keys and kinds. It puts keys into the type's order and
 * makes all floats doubles; `from_json` lets an integer stand for one.
 *
 * A value of the right kind may still be out of range, inexact, or of the wrong length. The first
 * such fault goes to `flaw`, or fails the call if `flaw` is NULL. */
gboolean rp_type_conform (const RpType *self, RpValue *value, gboolean from_json, GError **flaw,
                          GError **error);

static inline gboolean
rp_value_conform (RpValue *self, const char *type, GError **error)
{
  return rp_type_conform (rp_type_find (type), self, FALSE, NULL, error);
}
