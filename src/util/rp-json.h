#pragma once

#include <glib.h>
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)

/* A GDestroyNotify. */
void rp_json_free (gpointer value);

/* Reads a file that holds one JSON object or array, with or without a byte order mark. */
json_object *rp_json_load (const char *path, gsize limit, GError **error);

/* These replace the file. */
gboolean rp_json_save (json_object *root, const char *path, GError **error);
gboolean rp_json_save_text (const char *text, const char *path, GError **error);

/* NULL and non-finite values become JSON's null, which stands for "unknown". */
json_object *rp_json_string (const char *text);
json_object *rp_json_strv (const char *const *strings);

void rp_json_set_string (json_object *object, const char *key, const char *text);
/* NULL is an empty array. */
void rp_json_set_strv (json_object *object, const char *key, GStrv strings);
void rp_json_set_number (json_object *object, const char *key, double value);
void rp_json_set_int (json_object *object, const char *key, gint64 value);
void rp_json_set_boolean (json_object *object, const char *key, gboolean value);
/* A member that is absent counts from 0. */
void rp_json_increase (json_object *object, const char *key, gint64 amount);
/* Unix seconds as ISO 8601 in UTC; null if they are no date. */
void rp_json_set_date (json_object *object, const char *key, gint64 seconds);

/* A member that is absent gives "", 0 or FALSE. */
gint64 rp_json_get_int (json_object *object, const char *key);
const char *rp_json_get_text (json_object *object, const char *key);
gboolean rp_json_get_boolean (json_object *object, const char *key);

/* Paths are stored as URIs, since they need not be UTF-8. NULL is null. */
void rp_json_set_path (json_object *object, const char *key, const char *path);
char *rp_json_dup_path (json_object *object, const char *key);

/* Indented text, owned by `value`. */
const char *rp_json_format (json_object *value);
