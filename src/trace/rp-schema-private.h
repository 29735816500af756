#pragma once

#include "trace/rp-schema.h"

typedef enum
{
  RP_KIND_INT,
  RP_KIND_UNSIGNED,
  RP_KIND_SINGLE,
  RP_KIND_DOUBLE,
  RP_KIND_NUMBER,
  RP_KIND_BOOL,
  RP_KIND_STRING,
  RP_KIND_BYTES,
  RP_KIND_ANY,
  RP_KIND_ARRAY,
  RP_KIND_DICTIONARY,
  RP_KIND_TUPLE,
  RP_KIND_MAP,
  RP_KIND_UNION,
} RpTypeKind;

typedef struct
{
  const char *key;
  gsize key_length;
  const RpType *type;
} RpField;

struct _RpType
{
  RpTypeKind kind;
  gboolean is_nullable;
  gint64 min; /* of an integer or a bool, or else of the length */
  gint64 max;
  const char *literal;   /* that a string must be */
  const RpType *item;    /* of an array or a dictionary */
  const RpField *fields; /* of a map; without keys, a tuple's items or a union's choices */
  guint n_fields;
};
