#include "trace/rp-mismatch.h"

#include <glib/gi18n.h>

#include "util/rp-text.h"

typedef struct
{
  json_object *mismatches;
  GString *path;
  RpMismatchFlags flags;
} Walk;

/* A side that is NULL is left out. */
static json_object *
add (const Walk *walk, const char *kind, const RpValue *expected, const RpValue *actual)
{
  json_object *mismatch = json_object_new_object ();

  rp_json_set_string (mismatch, "path", walk->path->str);
  rp_json_set_string (mismatch, "kind", kind);
  if (expected != NULL)
    json_object_object_add (mismatch, "expected", rp_value_to_json (expected));
  if (actual != NULL)
    json_object_object_add (mismatch, "actual", rp_value_to_json (actual));

  json_object_array_add (walk->mismatches, mismatch);
  return mismatch;
}

static guint64
get_bits (const RpValue *value, int width)
{
  float single = (float) value->via.f64;
  guint32 bits;

  memcpy (&bits, &single, sizeof bits);
  return width == 32 ? bits : value->via.u64;
}

/* Counts up through all floats, with -0 just before 0. */
static guint64
get_rank (guint64 bits, int width)
{
  guint64 sign = G_GUINT64_CONSTANT (1) << (width - 1);

  return bits & sign ? ~bits & (sign - 1) : bits | sign;
}

static void
add_floats (const Walk *walk, const RpValue *expected, const RpValue *actual)
{
  static const char *const keys[][3] = {
    { "expected_f32_hex", "actual_f32_hex", "f32_ulp_distance" },
    { "expected_f64_hex", "actual_f64_hex", "f64_ulp_distance" }
  };
  gboolean is_double = (walk->flags & RP_MISMATCH_DOUBLES) != 0;
  int width = is_double ? 64 : 32;
  json_object *mismatch = add (walk, "value_mismatch", expected, actual);
  RpValue delta = rp_value_new_real (actual->via.f64 - expected->via.f64);
  guint64 ranks[2];

  json_object_object_add (mismatch, "numeric_delta", rp_value_to_json (&delta));
  for (guint i = 0; i < 2; i++)
    {
      guint64 bits = get_bits (i == 0 ? expected : actual, width);
      g_autofree char *hex = g_strdup_printf ("0x%0*" G_GINT64_MODIFIER "x", width / 4, bits);

      rp_json_set_string (mismatch, keys[is_double][i], hex);
      ranks[i] = get_rank (bits, width);
    }

  json_object_object_add (
    mismatch, keys[is_double][2],
    json_object_new_uint64 (MAX (ranks[0], ranks[1]) - MIN (ranks[0], ranks[1])));
}

/* An operation goes by its own type. */
static RpValue
name_type (const RpValue *value)
{
  static const char *const names[] = { [MSGPACK_OBJECT_NIL] = "null",
                                       [MSGPACK_OBJECT_BOOLEAN] = "bool",
                                       [MSGPACK_OBJECT_POSITIVE_INTEGER] = "int",
                                       [MSGPACK_OBJECT_NEGATIVE_INTEGER] = "int",
                                       [MSGPACK_OBJECT_FLOAT32] = "float",
                                       [MSGPACK_OBJECT_FLOAT64] = "float",
                                       [MSGPACK_OBJECT_STR] = "str",
                                       [MSGPACK_OBJECT_ARRAY] = "array",
                                       [MSGPACK_OBJECT_MAP] = "map",
                                       [MSGPACK_OBJECT_BIN] = "bytes",
                                       [MSGPACK_OBJECT_EXT] = "extension" };
  const RpValue *own = rp_value_find (value, "type");

  return own->type == MSGPACK_OBJECT_STR ? *own : rp_value_new_text (names[value->type]);
}

static void compare (const Walk *walk, const RpValue *expected, const RpValue *actual);

static void
compare_arrays (const Walk *walk, const msgpack_object_array *expected,
                const msgpack_object_array *actual)
{
  gsize length = walk->path->len;

  if (expected->size != actual->size)
    add (walk, "length_mismatch", (RpValue[]){ rp_value_new_int (expected->size) },
         (RpValue[]){ rp_value_new_int (actual->size) });

  for (guint i = 0; i < MAX (expected->size, actual->size); i++)
    {
      g_string_append_printf (walk->path, "[%u]", i);
      compare (walk, i < expected->size ? &expected->ptr[i] : NULL,
               i < actual->size ? &actual->ptr[i] : NULL);
      g_string_truncate (walk->path, length);
    }
}

static void
compare_maps (const Walk *walk, const RpValue *expected, const RpValue *actual)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  gsize length = walk->path->len;

  for (guint i = 0; i < expected->via.map.size; i++)
    g_ptr_array_add (keys, rp_value_dup_text (&expected->via.map.ptr[i].key, ""));
  for (const msgpack_object_kv *member = actual->via.map.ptr;
       member < actual->via.map.ptr + actual->via.map.size; member++)
    if (rp_value_lookup (expected, member->key.via.str.ptr, member->key.via.str.size) == NULL)
      g_ptr_array_add (keys, rp_value_dup_text (&member->key, ""));
  if (walk->flags & RP_MISMATCH_SORTED)
    g_ptr_array_sort (keys, rp_text_compare_items);

  for (guint i = 0; i < keys->len; i++)
    {
      const char *key = keys->pdata[i];
      gboolean is_word = g_ascii_isalpha (key[0])
                         && key[strspn (key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0';

      g_string_append_printf (walk->path, !is_word ? "[\"%s\"]" : length > 0 ? ".%s" : "%s", key);
      compare (walk, rp_value_lookup (expected, key, strlen (key)),
               rp_value_lookup (actual, key, strlen (key)));
      g_string_truncate (walk->path, length);
    }
}

static void
compare (const Walk *walk, const RpValue *expected, const RpValue *actual)
{
  RpValue types[2];

  if (expected == NULL || actual == NULL)
    {
      add (walk, actual == NULL ? "missing_actual" : "missing_expected", expected, actual);
      return;
    }

  if (rp_value_equal (expected, actual))
    return;

  types[0] = name_type (expected);
  types[1] = name_type (actual);
  if (!rp_value_equal (&types[0], &types[1]))
    add (walk, "type_mismatch", &types[0], &types[1]);
  else if (expected->type == MSGPACK_OBJECT_MAP)
    compare_maps (walk, expected, actual);
  else if (expected->type == MSGPACK_OBJECT_ARRAY)
    compare_arrays (walk, &expected->via.array, &actual->via.array);
  else if (expected->type == MSGPACK_OBJECT_FLOAT64)
    add_floats (walk, expected, actual);
  else
    add (walk, "value_mismatch", expected, actual);
}

void
rp_mismatches_add (json_object *mismatches, const char *path, const RpValue *expected,
                   const RpValue *actual, RpMismatchFlags flags)
{
  g_autoptr (GString) text = g_string_new (path);

  compare (&(Walk){ mismatches, text, flags }, expected, actual);
}

json_object *
rp_mismatches_wrap (json_object *mismatches)
{
  json_object *detail;

  if (json_object_array_length (mismatches) == 0)
    {
      json_object_put (mismatches);
      return NULL;
    }

  detail = json_object_new_object ();
  rp_json_set_int (detail, "diff_count", (gint64) json_object_array_length (mismatches));
  json_object_object_add (detail, "mismatches", mismatches);
  return detail;
}

static json_object *
get (json_object *object, const char *key)
{
  return json_object_object_get (object, key);
}

static void
add_pair (json_object *found, const char *path, json_object *expected, json_object *actual)
{
  json_object *pair = json_object_new_object ();

  rp_json_set_string (pair, "path", path);
  json_object_object_add (pair, "expected", json_object_get (expected));
  json_object_object_add (pair, "actual", json_object_get (actual));
  json_object_array_add (found, pair);
}

/* Draws and pools have details of their own shape. */
static void
gather (json_object *part, const char *key, json_object *found)
{
  struct json_object_iter member;

  if (json_object_is_type (part, json_type_array))
    for (gsize i = 0; i < json_object_array_length (part); i++)
      gather (json_object_array_get_idx (part, i), key, found);
  else if (get (part, "path") != NULL && get (part, "kind") != NULL)
    json_object_array_add (found, json_object_get (part));
  else if (get (part, "expected_calls") != NULL)
    add_pair (found, "rng_stream", get (part, "expected_first_mismatch"),
              get (part, "actual_first_mismatch"));
  else if (g_str_has_suffix (key, "_uids") && get (part, "missing") != NULL)
    add_pair (found, key, get (part, "missing"), get (part, "extra"));
  else if (json_object_is_type (part, json_type_object))
    json_object_object_foreachC (part, member) gather (member.val, member.key, found);
}

json_object *
rp_mismatches_gather (json_object *report)
{
  json_object *found = json_object_new_array ();

  gather (report, "", found);
  return found;
}

static char *
describe_side (json_object *mismatch, const char *side)
{
  json_object *value;
  const char *text;

  if (!json_object_object_get_ex (mismatch, side, &value))
    return g_strdup (_ ("nothing"));

  text = json_object_to_json_string_ext (value, JSON_C_TO_STRING_NOSLASHESCAPE);
  for (int width = 32; width <= 64; width *= 2)
    {
      g_autofree char *key = g_strdup_printf ("%s_f%d_hex", side, width);

      if (get (mismatch, key) != NULL)
        return g_strdup_printf ("%s (%s)", text, rp_json_get_text (mismatch, key));
    }

  return g_strdup (text);
}

char *
rp_mismatch_describe (json_object *mismatch)
{
  g_autofree char *expected = describe_side (mismatch, "expected");
  g_autofree char *actual = describe_side (mismatch, "actual");
  json_object *distance = get (
    mismatch, get (mismatch, "f64_ulp_distance") != NULL ? "f64_ulp_distance" : "f32_ulp_distance");

  if (distance == NULL)
    return g_strdup_printf (_ ("%s: expected %s, got %s"), rp_json_get_text (mismatch, "path"),
                            expected, actual);

  return g_strdup_printf (_ ("%s: expected %s, got %s; %s ULP apart"),
                          rp_json_get_text (mismatch, "path"), expected, actual,
                          json_object_get_string (distance));
}
