#pragma once

#include <float.h>
#include <math.h>
#include <msgpack.h>
#include <string.h>

#include "util/rp-error.h"
#include "util/rp-json.h"

/* An RpValue is a node of msgpack-c's tree, whether it came from a trace or from JSON. Values are
 * allocated in a zone, which frees them all at once. They may point into the bytes that they were
 * unpacked from. */

typedef msgpack_object RpValue;
typedef msgpack_zone RpZone;

#define RP_TRACE_ERROR (rp_trace_error_quark ())

typedef enum
{
  RP_TRACE_ERROR_DAMAGED,
  RP_TRACE_ERROR_REFUSED,
} RpTraceError;

GQuark rp_trace_error_quark (void);
#define rp_trace_fail(error, ...)                                                                  \
  rp_fail (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED, __VA_ARGS__)
#define rp_trace_refuse(error, ...)                                                                \
  rp_fail (error, RP_TRACE_ERROR, RP_TRACE_ERROR_REFUSED, __VA_ARGS__)

RpZone *rp_zone_new (void);
gpointer rp_zone_allocate (RpZone *zone, gsize size);

/* Reading. A path is keys with dots between them, or empty for the value itself; it also ends at a
 * space. What is absent is nil, and reads as 0, FALSE or empty, as does a value of another type. */

const RpValue *rp_value_find (const RpValue *self, const char *path);
/* NULL if it is absent. The key need not end in NUL. */
const RpValue *rp_value_lookup (const RpValue *self, const char *key, gsize length);
gint64 rp_value_int (const RpValue *self, const char *path);
double rp_value_real (const RpValue *self, const char *path);
gboolean rp_value_is_true (const RpValue *self, const char *path);
gboolean rp_value_is_nil (const RpValue *self, const char *path);
gboolean rp_value_is (const RpValue *self, const char *path, const char *text);
/* `words` has a space before and after each. */
gboolean rp_value_is_among (const RpValue *self, const char *path, const char *words);
char *rp_value_dup_text (const RpValue *self, const char *path);
/* Of an array's items, a map's members or a string's bytes. */
guint rp_value_count (const RpValue *self, const char *path);
/* `count` may be NULL. */
const RpValue *rp_value_items (const RpValue *self, const char *path, guint *count);

/* Floats by their bits, and members in order. */
gboolean rp_value_equal (const RpValue *self, const RpValue *other);
/* Whether both have the same at each of these paths, which have spaces between them. */
gboolean rp_value_agree (const RpValue *self, const RpValue *other, const char *paths);

/* Keys are short and come by the million, so a call of memcmp() would cost more than comparing. */
static inline gboolean
rp_value_has_text (const RpValue *self, const char *text, gsize length)
{
  const char *own = self->via.str.ptr;

  if (self->type != MSGPACK_OBJECT_STR || self->via.str.size != length)
    return FALSE;
  if (length >= 8 && length <= 16)
    return memcmp (own, text, 8) == 0 && memcmp (own + length - 8, text + length - 8, 8) == 0;
  if (length >= 4 && length < 8)
    return memcmp (own, text, 4) == 0 && memcmp (own + length - 4, text + length - 4, 4) == 0;

  return length == 0 || (*own == *text && (length == 1 || memcmp (own, text, length) == 0));
}

static inline gboolean
rp_is_exact_as_float (double number)
{
  return fabs (number) <= FLT_MAX && (float) number == number;
}

/* Building. Parts are shared rather than copied, strings too. */

#define RP_NIL ((RpValue){ .type = MSGPACK_OBJECT_NIL })

RpValue rp_value_new_int (gint64 number);
RpValue rp_value_new_real (double number);
RpValue rp_value_new_bool (gboolean truth);
/* NULL is nil. */
RpValue rp_value_new_text (const char *text);
/* Takes the string into the zone. */
RpValue rp_value_take_text (RpZone *zone, char *text);
/* Its items are nil. */
RpValue rp_value_new_array (RpZone *zone, guint count);
/* Takes keys and RpValues in turn. */
RpValue rp_value_new_map (RpZone *zone, ...) G_GNUC_NULL_TERMINATED;
/* The members with these keys, which have spaces between them. */
RpValue rp_value_pick (RpZone *zone, const RpValue *map, const char *keys);
RpValue rp_value_join (RpZone *zone, RpValue first, RpValue second);
/* The map with more members, which follow as for rp_value_new_map(). */
#define rp_value_extend(zone, map, ...)                                                            \
  rp_value_join (zone, map, rp_value_new_map (zone, __VA_ARGS__))

/* Converting. */

void rp_value_pack (const RpValue *self, GString *out);
/* Packs a map whose last value, nil, stands for an array of this many items. They are to follow. */
void rp_value_pack_around (const RpValue *self, guint n_items, GString *out);
/* The bytes must be exactly one value. */
gboolean rp_value_unpack (RpValue *self, gconstpointer data, gsize size, RpZone *zone,
                          GError **error);
/* One of several values, past which `offset` then moves. */
gboolean rp_value_unpack_next (RpValue *self, const GString *bytes, gsize *offset, RpZone *zone,
                               GError **error);
/* Says that bytes are not what they should be. Returns NULL. */
gpointer rp_value_refuse_bytes (GError **error);
/* Fails on a number that is not finite or was too large to read. */
gboolean rp_value_from_json (RpValue *self, json_object *json, RpZone *zone);
/* Floats are printed so that they read back to the bit. */
json_object *rp_value_to_json (const RpValue *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpZone, msgpack_zone_free)
