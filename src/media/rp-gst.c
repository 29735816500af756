#include "media/rp-gst-private.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"

static void
refuse_format (GError **error)
{
  g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                       _ ("It does not accept this size, rate or format"));
}

RpPipeline *
rp_pipeline_new (const char *description, GError **error)
{
  g_autoptr (GError) failure = NULL;
  RpPipeline *self =
    gst_init_check (NULL, NULL, &failure)
      ? gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &failure)
      : NULL;

  if (self != NULL)
    return gst_object_ref_sink (self);

  if (g_error_matches (failure, GST_PARSE_ERROR, GST_PARSE_ERROR_LINK))
    refuse_format (error);
  else
    g_set_error (
      error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
      _ ("GStreamer lacks a part (%s). Install its base, good, bad, ugly and libav plugins."),
      failure->message);
  return NULL;
}

void
rp_pipeline_free (RpPipeline *self)
{
  gst_element_set_state (self, GST_STATE_NULL);
  gst_object_unref (self);
}

gpointer
rp_pipeline_get (RpPipeline *self, const char *name)
{
  GstElement *element = gst_bin_get_by_name (GST_BIN (self), name);

  gst_object_unref (element);
  return element;
}

/* Its own text would be "Internal data stream error". */
static gboolean
is_failed_negotiation (GstMessage *error)
{
  const GstStructure *details = NULL;
  int flow;

  gst_message_parse_error_details (error, &details);
  return details != NULL && gst_structure_get_int (details, "flow-return", &flow)
         && flow == GST_FLOW_NOT_NEGOTIATED;
}

GstMessage *
rp_pipeline_pop (RpPipeline *self, GstClockTime timeout, GstMessageType types, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self);
  g_autoptr (GstMessage) message =
    gst_bus_timed_pop_filtered (bus, timeout, types | GST_MESSAGE_ERROR);

  if (message == NULL || GST_MESSAGE_TYPE (message) != GST_MESSAGE_ERROR)
    return g_steal_pointer (&message);

  if (is_failed_negotiation (message))
    refuse_format (error);
  else
    gst_message_parse_error (message, error, NULL);
  return NULL;
}

gboolean
rp_element_exists (const char *name)
{
  g_autoptr (GstElementFactory) factory =
    gst_init_check (NULL, NULL, NULL) ? gst_element_factory_find (name) : NULL;

  return factory != NULL;
}

static gboolean
apply_setting (GstElement *element, const char *setting)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);
  GParamSpec *property = g_object_class_find_property (G_OBJECT_GET_CLASS (element), parts[0]);
  g_auto (GValue) value = G_VALUE_INIT;

  if (property == NULL || !(property->flags & G_PARAM_WRITABLE))
    return FALSE;

  g_value_init (&value, property->value_type);
  if (!gst_value_deserialize (&value, parts[1]) || g_param_value_validate (property, &value))
    return FALSE;

  g_object_set_property (G_OBJECT (element), property->name, &value);
  return TRUE;
}

gboolean
rp_element_configure (GstElement *element, const char *settings, GError **error)
{
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    {
      gboolean is_optional = words[i][0] == '?';

      if (apply_setting (element, words[i] + is_optional))
        continue;

      if (!is_optional)
        return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                        _ ("It does not take the setting “%s”"), words[i]);

      g_debug ("%s goes without the setting %s", G_OBJECT_TYPE_NAME (element), words[i] + 1);
    }

  return TRUE;
}
