#include "trace/rp-schema-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Where a value lies, as a list from the inside out. */
typedef struct Place Place;
struct Place
{
  const Place *outer;
  const char *key; /* NULL for an item */
  guint index;
};

typedef struct
{
  gboolean from_json;
  GError **flaw;
  GError **error;
} Check;

static void
append_place (GString *text, const Place *place)
{
  if (place == NULL)
    return;

  append_place (text, place->outer);
  if (place->key == NULL)
    g_string_append_printf (text, "[%u]", place->index);
  else
    g_string_append_printf (text, text->len > 0 ? ".%s" : "%s", place->key);
}

static gboolean
fail (GError **error, const Place *place, const char *complaint, const char *key)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_place (text, key != NULL ? &(Place){ place, key, 0 } : place);
  return rp_trace_fail (error, "%s%s%s", text->str, text->len > 0 ? ": " : "", complaint);
}

static gboolean
fail_kind (const Check *check, const Place *place)
{
  return fail (check->error, place, _ ("wrong type"), NULL);
}

static inline gboolean
check_flaw (const Check *check, gboolean is_sound, const Place *place, const char *complaint)
{
  if (is_sound || (check->flaw != NULL && *check->flaw != NULL))
    return TRUE;

  fail (check->flaw != NULL ? check->flaw : check->error, place, _ (complaint), NULL);
  return check->flaw != NULL;
}

static gboolean
check_length (const Check *check, const RpType *type, gint64 length, const Place *place)
{
  return check_flaw (check, length >= type->min && length <= type->max, place, N_ ("wrong length"));
}

static gboolean
is_integer (const RpValue *value)
{
  return value->type == MSGPACK_OBJECT_POSITIVE_INTEGER
         || value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER;
}

static inline gboolean
conform_float (const Check *check, const RpType *type, RpValue *value, const Place *place)
{
  if (check->from_json && is_integer (value))
    value->via.f64 = value->type == MSGPACK_OBJECT_POSITIVE_INTEGER ? (double) value->via.u64
                                                                    : (double) value->via.i64;
  else if (value->type != MSGPACK_OBJECT_FLOAT64 && value->type != MSGPACK_OBJECT_FLOAT32)
    return fail_kind (check, place);

  value->type = MSGPACK_OBJECT_FLOAT64;
  if (type->kind == RP_KIND_SINGLE)
    return check_flaw (check, rp_is_exact_as_float (value->via.f64), place,
                       N_ ("not exact as a 32-bit float"));

  return check_flaw (check, isfinite (value->via.f64), place, N_ ("wrong value"));
}

static gboolean conform (const Check *check, const RpType *type, RpValue *value,
                         const Place *place);

static gboolean
conform_map (const Check *check, const RpType *type, const msgpack_object_map *map,
             const Place *place)
{
  g_autofree char *surplus = NULL;

  for (guint i = 0; i < type->n_fields; i++)
    {
      const RpField *field = &type->fields[i];
      guint found = i;

      while (found < map->size
             && !rp_value_has_text (&map->ptr[found].key, field->key, field->key_length))
        found++;
      if (found >= map->size)
        return fail (check->error, place, _ ("missing"), field->key);

      if (found != i)
        {
          msgpack_object_kv member = map->ptr[found];

          map->ptr[found] = map->ptr[i];
          map->ptr[i] = member;
        }

      if (!conform (check, field->type, &map->ptr[i].val, &(Place){ place, field->key, 0 }))
        return FALSE;
    }

  if (map->size == type->n_fields)
    return TRUE;

  surplus = rp_value_dup_text (&map->ptr[type->n_fields].key, "");
  return fail (check->error, place, _ ("unknown or repeated key"), surplus);
}

static gboolean
conform_items (const Check *check, const RpType *type, const msgpack_object_array *array,
               const Place *place)
{
  if (type->kind == RP_KIND_TUPLE && array->size != type->n_fields)
    return fail (check->error, place, _ ("wrong length"), NULL);

  for (guint i = 0; i < array->size; i++)
    if (!conform (check, type->kind == RP_KIND_TUPLE ? type->fields[i].type : type->item,
                  &array->ptr[i], &(Place){ place, NULL, i }))
      return FALSE;

  return type->kind == RP_KIND_TUPLE || check_length (check, type, array->size, place);
}

static gboolean
conform_dictionary (const Check *check, const RpType *type, const msgpack_object_map *map,
                    const Place *place)
{
  for (guint i = 0; i < map->size; i++)
    if (map->ptr[i].key.type != MSGPACK_OBJECT_STR
          ? !fail_kind (check, place)
          : !conform (check, type->item, &map->ptr[i].val, &(Place){ place, NULL, i }))
      return FALSE;

  return TRUE;
}

static gboolean
conform_union (const Check *check, const RpType *type, RpValue *value, const Place *place)
{
  for (guint i = 0; i < type->n_fields; i++)
    {
      const RpField *tag = type->fields[i].type->fields;

      if (rp_value_is (value, tag->key, tag->type->literal))
        return conform (check, type->fields[i].type, value, place);
    }

  return fail (check->error, place, _ ("wrong value"), type->fields[0].type->fields->key);
}

static gboolean
conform_string (const Check *check, const RpType *type, const RpValue *value, const Place *place)
{
  if (value->type != MSGPACK_OBJECT_STR)
    return fail_kind (check, place);
  if (type->literal != NULL)
    return check_flaw (check, rp_value_is (value, "", type->literal), place, N_ ("wrong value"));

  return check_length (check, type, value->via.str.size, place);
}

static gboolean
conform (const Check *check, const RpType *type, RpValue *value, const Place *place)
{
  if (value->type == MSGPACK_OBJECT_NIL && type->is_nullable)
    return TRUE;

  switch (type->kind)
    {
    case RP_KIND_INT:
      if (!is_integer (value)
          || (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER && value->via.i64 < 0))
        break;
      return check_flaw (check, value->via.i64 >= type->min && value->via.i64 <= type->max, place,
                         N_ ("wrong value"));
    case RP_KIND_UNSIGNED:
      return value->type == MSGPACK_OBJECT_POSITIVE_INTEGER || fail_kind (check, place);
    case RP_KIND_NUMBER:
      return is_integer (value) || conform_float (check, type, value, place);
    case RP_KIND_SINGLE:
    case RP_KIND_DOUBLE:
      return conform_float (check, type, value, place);
    case RP_KIND_BOOL:
      if (value->type != MSGPACK_OBJECT_BOOLEAN)
        break;
      return check_flaw (check, value->via.boolean >= type->min, place, N_ ("wrong value"));
    case RP_KIND_STRING:
      return conform_string (check, type, value, place);
    case RP_KIND_BYTES:
      if (value->type != MSGPACK_OBJECT_BIN)
        break;
      return check_length (check, type, value->via.bin.size, place);
    case RP_KIND_ARRAY:
    case RP_KIND_TUPLE:
      if (value->type != MSGPACK_OBJECT_ARRAY)
        break;
      return conform_items (check, type, &value->via.array, place);
    case RP_KIND_MAP:
    case RP_KIND_DICTIONARY:
      if (value->type != MSGPACK_OBJECT_MAP)
        break;
      return (type->kind == RP_KIND_MAP ? conform_map
                                        : conform_dictionary) (check, type, &value->via.map, place);
    case RP_KIND_UNION:
      return conform_union (check, type, value, place);
    case RP_KIND_ANY:
    default:
      return TRUE;
    }

  return fail_kind (check, place);
}

gboolean
rp_type_conform (const RpType *self, RpValue *value, gboolean from_json, GError **flaw,
                 GError **error)
{
  return conform (&(Check){ from_json, flaw, error }, self, value, NULL);
}
