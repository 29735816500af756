#include "model/strip/rp-practice-private.h"

#include "model/strip/rp-strict-json.h"

/* More than the reader of charts allows. */
#define MAX_DEPTH 1024

json_object *
rp_cut_read (const RpCut *self, RpSpan value)
{
  g_auto (RpDialect) reader = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  json_tokener *tokener = json_tokener_new_ex (MAX_DEPTH);
  json_object *result;

  rp_dialect_init (&reader, self->level->text);
  reader.position = value.start;
  rp_strict_json_copy (text, &reader);

  result = json_tokener_parse_ex (tokener, text->str, -1);
  json_tokener_free (tokener);
  return result;
}

json_object *
rp_event_add (json_object *actions, guint floor, const char *type)
{
  json_object *event = json_object_new_object ();

  rp_json_set_int (event, "floor", floor);
  rp_json_set_string (event, "eventType", type);
  json_object_array_add (actions, event);
  return event;
}

gboolean
rp_event_is_among (json_object *event, const char *const *types)
{
  return g_strv_contains (types, rp_json_get_text (event, "eventType"));
}

gboolean
rp_event_is_on (json_object *event, const char *key)
{
  return g_strv_contains (RP_WORDS ("true", "Enabled"), rp_json_get_text (event, key));
}

static double
to_number (json_object *value, double fallback)
{
  const char *text = json_object_get_string (value);
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : NAN;

  return end != text && isfinite (number) ? number : fallback;
}

double
rp_event_get_number (json_object *event, const char *key, double fallback)
{
  return to_number (json_object_object_get (event, key), fallback);
}

/* Twelve digits leave out the noise of our own arithmetic. */
json_object *
rp_event_number_new (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    return NULL;

  g_ascii_formatd (text, sizeof text, "%.12g", fabs (value) < 1e-9 ? 0 : value);
  return json_object_new_double_s (value, text);
}

void
rp_event_set_number (json_object *event, const char *key, double value)
{
  json_object_object_add (event, key, rp_event_number_new (value));
}

void
rp_event_get_pair (json_object *event, const char *key, double pair[2])
{
  json_object *value = json_object_object_get (event, key);
  gboolean is_list = json_object_is_type (value, json_type_array);

  for (guint i = 0; i < 2; i++)
    pair[i] = to_number (is_list ? json_object_array_get_idx (value, i) : value, NAN);
}

void
rp_event_set_pair (json_object *event, const char *key, const double pair[2])
{
  json_object *value = json_object_new_array ();

  for (guint i = 0; i < 2; i++)
    json_object_array_add (value, rp_event_number_new (pair[i]));
  json_object_object_add (event, key, value);
}
