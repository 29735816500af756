#include "util/rp-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

json_object *
rp_json_load (const char *path, gsize limit, GError **error)
{
  g_autoptr (GBytes) bytes = rp_file_read (path, limit, error);
  enum json_tokener_error problem = json_tokener_success;
  g_autofree char *text = NULL;
  json_object *root;

  if (bytes == NULL)
    return NULL;

  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  root = json_tokener_parse_verbose (text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? 3 : 0),
                                     &problem);
  if (root == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Not valid JSON in UTF-8: %s"),
                 json_tokener_error_desc (problem));

  return root;
}

json_object *
rp_json_string (const char *text)
{
  g_autofree char *valid = NULL;

  if (text == NULL)
    return NULL;

  valid = g_utf8_make_valid (text, -1);
  return json_object_new_string (valid);
}

json_object *
rp_json_strv (const char *const *strings)
{
  json_object *array = json_object_new_array ();

  for (; strings != NULL && *strings != NULL; strings++)
    json_object_array_add (array, rp_json_string (*strings));

  return array;
}

void
rp_json_set_string (json_object *object, const char *key, const char *text)
{
  json_object_object_add (object, key, rp_json_string (text));
}

void
rp_json_set_strv (json_object *object, const char *key, GStrv strings)
{
  json_object_object_add (object, key, rp_json_strv ((const char *const *) strings));
}

void
rp_json_set_number (json_object *object, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", value);
  json_object_object_add (object, key,
                          isfinite (value) ? json_object_new_double_s (value, text) : NULL);
}

void
rp_json_set_int (json_object *object, const char *key, gint64 value)
{
  json_object_object_add (object, key, json_object_new_int64 (value));
}

void
rp_json_set_boolean (json_object *object, const char *key, gboolean value)
{
  json_object_object_add (object, key, json_object_new_boolean (value));
}

void
rp_json_set_date (json_object *object, const char *key, gint64 seconds)
{
  g_autoptr (GDateTime) date =
    seconds != G_MININT64 ? g_date_time_new_from_unix_utc (seconds) : NULL;
  g_autofree char *text = date != NULL ? g_date_time_format_iso8601 (date) : NULL;

  rp_json_set_string (object, key, text);
}

const char *
rp_json_format (json_object *value)
{
  return json_object_to_json_string_ext (value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED
                                                  | JSON_C_TO_STRING_NOSLASHESCAPE);
}

gboolean
rp_json_save (json_object *root, const char *path, GError **error)
{
  return rp_json_save_text (rp_json_format (root), path, error);
}

gboolean
rp_json_save_text (const char *text, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return rp_file_publish (path, bytes, TRUE, error) || rp_file_prefix_error (error, path);
}

const char *
rp_json_get_text (json_object *object, const char *key)
{
  const char *text = json_object_get_string (json_object_object_get (object, key));

  return text != NULL ? text : "";
}

gboolean
rp_json_get_boolean (json_object *object, const char *key)
{
  return json_object_get_boolean (json_object_object_get (object, key));
}

void
rp_json_set_path (json_object *object, const char *key, const char *path)
{
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree char *uri = path != NULL ? g_filename_to_uri (absolute, NULL, NULL) : NULL;

  rp_json_set_string (object, key, uri);
}

char *
rp_json_dup_path (json_object *object, const char *key)
{
  return g_filename_from_uri (rp_json_get_text (object, key), NULL, NULL);
}

void
rp_json_increase (json_object *object, const char *key, gint64 amount)
{
  if (!json_object_int_inc (json_object_object_get (object, key), amount))
    rp_json_set_int (object, key, amount);
}

gint64
rp_json_get_int (json_object *object, const char *key)
{
  return json_object_get_int64 (json_object_object_get (object, key));
}

void
rp_json_free (gpointer value)
{
  json_object_put (value);
}
