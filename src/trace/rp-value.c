#include "trace/rp-value.h"

#include <glib/gi18n.h>
#include <math.h>

static const RpValue nil = { .type = MSGPACK_OBJECT_NIL };

/* clang-format off */
G_DEFINE_QUARK (rp-trace-error-quark, rp_trace_error)
/* clang-format on */

RpZone *
rp_zone_new (void)
{
  return msgpack_zone_new (MSGPACK_ZONE_CHUNK_SIZE);
}

gpointer
rp_zone_allocate (RpZone *zone, gsize size)
{
  gpointer memory = msgpack_zone_malloc (zone, size + 1);

  if (memory == NULL)
    g_error ("Out of memory");
  return memory;
}

const RpValue *
rp_value_lookup (const RpValue *self, const char *key, gsize length)
{
  for (guint i = 0; self->type == MSGPACK_OBJECT_MAP && i < self->via.map.size; i++)
    if (rp_value_has_text (&self->via.map.ptr[i].key, key, length))
      return &self->via.map.ptr[i].val;

  return NULL;
}

const RpValue *
rp_value_find (const RpValue *self, const char *path)
{
  while (self != NULL && *path > ' ')
    {
      gsize length = 1;

      while (path[length] > ' ' && path[length] != '.')
        length++;
      self = rp_value_lookup (self, path, length);
      path += length + (path[length] == '.');
    }

  return self != NULL ? self : &nil;
}

gint64
rp_value_int (const RpValue *self, const char *path)
{
  self = rp_value_find (self, path);
  return self->type == MSGPACK_OBJECT_POSITIVE_INTEGER
             || self->type == MSGPACK_OBJECT_NEGATIVE_INTEGER
           ? self->via.i64
           : 0;
}

double
rp_value_real (const RpValue *self, const char *path)
{
  self = rp_value_find (self, path);
  return self->type == MSGPACK_OBJECT_FLOAT64 ? self->via.f64 : (double) rp_value_int (self, "");
}

gboolean
rp_value_is_true (const RpValue *self, const char *path)
{
  self = rp_value_find (self, path);
  return self->type == MSGPACK_OBJECT_BOOLEAN && self->via.boolean;
}

gboolean
rp_value_is_nil (const RpValue *self, const char *path)
{
  return rp_value_find (self, path)->type == MSGPACK_OBJECT_NIL;
}

gboolean
rp_value_is (const RpValue *self, const char *path, const char *text)
{
  return rp_value_has_text (rp_value_find (self, path), text, strlen (text));
}

gboolean
rp_value_is_among (const RpValue *self, const char *path, const char *words)
{
  self = rp_value_find (self, path);
  for (words++; *words != '\0'; words += strcspn (words, " ") + 1)
    if (rp_value_has_text (self, words, strcspn (words, " ")))
      return TRUE;

  return FALSE;
}

char *
rp_value_dup_text (const RpValue *self, const char *path)
{
  self = rp_value_find (self, path);
  return self->type == MSGPACK_OBJECT_STR && self->via.str.size > 0
           ? g_utf8_make_valid (self->via.str.ptr, self->via.str.size)
           : g_strdup ("");
}

guint
rp_value_count (const RpValue *self, const char *path)
{
  self = rp_value_find (self, path);
  return self->type == MSGPACK_OBJECT_ARRAY ? self->via.array.size
         : self->type == MSGPACK_OBJECT_MAP ? self->via.map.size
         : self->type == MSGPACK_OBJECT_STR ? self->via.str.size
                                            : 0;
}

const RpValue *
rp_value_items (const RpValue *self, const char *path, guint *count)
{
  self = rp_value_find (self, path);
  if (count != NULL)
    *count = self->type == MSGPACK_OBJECT_ARRAY ? self->via.array.size : 0;
  return self->type == MSGPACK_OBJECT_ARRAY ? self->via.array.ptr : NULL;
}

static gboolean have_equal_parts (const RpValue *self, const RpValue *other);

static inline gboolean
are_equal (const RpValue *self, const RpValue *other)
{
  if (self->type != other->type)
    return FALSE;

  switch (self->type)
    {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
    case MSGPACK_OBJECT_FLOAT64:
      return self->via.u64 == other->via.u64;
    case MSGPACK_OBJECT_STR:
      return rp_value_has_text (self, other->via.str.ptr, other->via.str.size);
    case MSGPACK_OBJECT_MAP:
    case MSGPACK_OBJECT_ARRAY:
      return have_equal_parts (self, other);
    default:
      return msgpack_object_equal (*self, *other);
    }
}

static gboolean
have_equal_parts (const RpValue *self, const RpValue *other)
{
  gboolean is_map = self->type == MSGPACK_OBJECT_MAP;
  guint count = is_map ? self->via.map.size : self->via.array.size;

  if (count != (is_map ? other->via.map.size : other->via.array.size))
    return FALSE;

  for (guint i = 0; i < count; i++)
    if (is_map ? !are_equal (&self->via.map.ptr[i].val, &other->via.map.ptr[i].val)
                   || !are_equal (&self->via.map.ptr[i].key, &other->via.map.ptr[i].key)
               : !are_equal (&self->via.array.ptr[i], &other->via.array.ptr[i]))
      return FALSE;

  return TRUE;
}

gboolean
rp_value_equal (const RpValue *self, const RpValue *other)
{
  return are_equal (self, other);
}

static const char *
skip_word (const char *words)
{
  words += strcspn (words, " ");
  return words + (*words == ' ');
}

gboolean
rp_value_agree (const RpValue *self, const RpValue *other, const char *paths)
{
  for (; *paths != '\0'; paths = skip_word (paths))
    if (!rp_value_equal (rp_value_find (self, paths), rp_value_find (other, paths)))
      return FALSE;

  return TRUE;
}

RpValue
rp_value_new_int (gint64 number)
{
  return (RpValue){ number < 0 ? MSGPACK_OBJECT_NEGATIVE_INTEGER : MSGPACK_OBJECT_POSITIVE_INTEGER,
                    { .i64 = number } };
}

RpValue
rp_value_new_real (double number)
{
  return (RpValue){ MSGPACK_OBJECT_FLOAT64, { .f64 = number } };
}

RpValue
rp_value_new_bool (gboolean truth)
{
  return (RpValue){ MSGPACK_OBJECT_BOOLEAN, { .boolean = truth } };
}

RpValue
rp_value_new_text (const char *text)
{
  return text != NULL ? (RpValue){ MSGPACK_OBJECT_STR, { .str = { strlen (text), text } } } : nil;
}

RpValue
rp_value_take_text (RpZone *zone, char *text)
{
  msgpack_zone_push_finalizer (zone, g_free, text);
  return rp_value_new_text (text);
}

RpValue
rp_value_new_array (RpZone *zone, guint count)
{
  gsize size = count * sizeof (RpValue);

  return (RpValue){ MSGPACK_OBJECT_ARRAY,
                    { .array = { count, memset (rp_zone_allocate (zone, size), 0, size) } } };
}

/* Empty, with room for that many. */
static RpValue
start_map (RpZone *zone, guint room)
{
  return (RpValue){ MSGPACK_OBJECT_MAP,
                    { .map = { 0, rp_zone_allocate (zone, room * sizeof (msgpack_object_kv)) } } };
}

static void
add_member (RpValue *map, RpValue key, RpValue value)
{
  map->via.map.ptr[map->via.map.size++] = (msgpack_object_kv){ key, value };
}

RpValue
rp_value_new_map (RpZone *zone, ...)
{
  va_list arguments;
  guint count = 0;
  RpValue map;

  va_start (arguments, zone);
  for (; va_arg (arguments, const char *) != NULL; count++)
    (void) va_arg (arguments, RpValue);
  va_end (arguments);

  map = start_map (zone, count);
  va_start (arguments, zone);
  while (map.via.map.size < count)
    {
      RpValue key = rp_value_new_text (va_arg (arguments, const char *));

      add_member (&map, key, va_arg (arguments, RpValue));
    }
  va_end (arguments);

  return map;
}

RpValue
rp_value_pick (RpZone *zone, const RpValue *map, const char *keys)
{
  guint count = 0;
  RpValue picked;

  for (const char *key = keys; *key != '\0'; key = skip_word (key))
    count++;

  picked = start_map (zone, count);
  for (; *keys != '\0'; keys = skip_word (keys))
    add_member (&picked, (RpValue){ MSGPACK_OBJECT_STR, { .str = { strcspn (keys, " "), keys } } },
                *rp_value_find (map, keys));

  return picked;
}

RpValue
rp_value_join (RpZone *zone, RpValue first, RpValue second)
{
  RpValue map = start_map (zone, first.via.map.size + second.via.map.size);

  for (guint i = 0; i < first.via.map.size; i++)
    add_member (&map, first.via.map.ptr[i].key, first.via.map.ptr[i].val);
  for (guint i = 0; i < second.via.map.size; i++)
    add_member (&map, second.via.map.ptr[i].key, second.via.map.ptr[i].val);

  return map;
}

static int
append (void *out, const char *bytes, size_t size)
{
  g_string_append_len (out, bytes, (gssize) size);
  return 0;
}

void
rp_value_pack (const RpValue *self, GString *out)
{
  msgpack_pack_object (&(msgpack_packer){ out, append }, *self);
}

void
rp_value_pack_around (const RpValue *self, guint n_items, GString *out)
{
  rp_value_pack (self, out);
  g_string_truncate (out, out->len - 1);
  msgpack_pack_array (&(msgpack_packer){ out, append }, n_items);
}

gpointer
rp_value_refuse_bytes (GError **error)
{
  return rp_fail_null (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED,
                       _ ("It is not one MessagePack value"));
}

gboolean
rp_value_unpack (RpValue *self, gconstpointer data, gsize size, RpZone *zone, GError **error)
{
  return (size > 0 && msgpack_unpack (data, size, NULL, zone, self) == MSGPACK_UNPACK_SUCCESS)
         || rp_value_refuse_bytes (error) != NULL;
}

gboolean
rp_value_unpack_next (RpValue *self, const GString *bytes, gsize *offset, RpZone *zone,
                      GError **error)
{
  return msgpack_unpack (bytes->str, bytes->len, offset, zone, self) > MSGPACK_UNPACK_CONTINUE
         || rp_value_refuse_bytes (error) != NULL;
}

static RpValue
copy_text (RpZone *zone, const char *text, gsize length)
{
  return (RpValue){ MSGPACK_OBJECT_STR,
                    { .str = { length, memcpy (rp_zone_allocate (zone, length), text, length) } } };
}

gboolean
rp_value_from_json (RpValue *self, json_object *json, RpZone *zone)
{
  struct json_object_iter member;
  gboolean success = TRUE;

  switch (json_object_get_type (json))
    {
    case json_type_boolean:
      *self = rp_value_new_bool (json_object_get_boolean (json));
      return TRUE;
    case json_type_double:
      *self = rp_value_new_real (json_object_get_double (json));
      return isfinite (self->via.f64);
    case json_type_int:
      /* json-c stops at the limits. */
      *self = rp_value_new_int (json_object_get_int64 (json));
      if (self->via.i64 == G_MAXINT64)
        self->via.u64 = json_object_get_uint64 (json);
      return self->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ? self->via.i64 != G_MININT64
                                                           : self->via.u64 != G_MAXUINT64;
    case json_type_string:
      *self = copy_text (zone, json_object_get_string (json), json_object_get_string_len (json));
      return TRUE;
    case json_type_array:
      *self = rp_value_new_array (zone, json_object_array_length (json));
      for (guint i = 0; i < self->via.array.size; i++)
        success &=
          rp_value_from_json (&self->via.array.ptr[i], json_object_array_get_idx (json, i), zone);
      return success;
    case json_type_object:
      *self = start_map (zone, json_object_object_length (json));
      json_object_object_foreachC (json, member)
      {
        add_member (self, copy_text (zone, member.key, strlen (member.key)), nil);
        success &=
          rp_value_from_json (&self->via.map.ptr[self->via.map.size - 1].val, member.val, zone);
      }
      return success;
    default:
      *self = nil;
      return TRUE;
    }
}

static json_object *
format_real (double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "";

  for (guint i = 0; i < G_N_ELEMENTS (formats) && (i == 0 || g_ascii_strtod (text, NULL) != number);
       i++)
    g_ascii_formatd (text, sizeof text, formats[i], number);
  if (strpbrk (text, ".e") == NULL)
    g_strlcat (text, ".0", sizeof text);

  return isfinite (number) ? json_object_new_double_s (number, text) : NULL;
}

json_object *
rp_value_to_json (const RpValue *self)
{
  g_autofree char *text = NULL;
  json_object *json;

  switch (self->type)
    {
    case MSGPACK_OBJECT_BOOLEAN:
      return json_object_new_boolean (self->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
      return json_object_new_uint64 (self->via.u64);
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
      return json_object_new_int64 (self->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
      return format_real (self->via.f64);
    case MSGPACK_OBJECT_STR:
      text = rp_value_dup_text (self, "");
      return json_object_new_string (text);
    case MSGPACK_OBJECT_ARRAY:
      json = json_object_new_array ();
      for (guint i = 0; i < self->via.array.size; i++)
        json_object_array_add (json, rp_value_to_json (&self->via.array.ptr[i]));
      return json;
    case MSGPACK_OBJECT_MAP:
      json = json_object_new_object ();
      for (guint i = 0; i < self->via.map.size; i++)
        {
          g_autofree char *key = rp_value_dup_text (&self->via.map.ptr[i].key, "");

          json_object_object_add (json, key, rp_value_to_json (&self->via.map.ptr[i].val));
        }
      return json;
    default:
      return NULL;
    }
}
