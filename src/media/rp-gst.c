#include "media/rp-gst-private.h"

#include <glib/gi18n.h>

RpPipeline *
rp_pipeline_new (const char *description, GError **error)
{
  g_autoptr (GError) failure = NULL;
  RpPipeline *self =
    gst_init_check (NULL, NULL, &failure)
      ? gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &failure)
      : NULL;

  if (self == NULL)
    g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                 _ ("GStreamer lacks a part (%s). Install its base, good, ugly and libav plugins."),
                 failure->message);

  return self != NULL ? gst_object_ref_sink (self) : NULL;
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

GstMessage *
rp_pipeline_pop (RpPipeline *self, GstClockTime timeout, GstMessageType types, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self);
  g_autoptr (GstMessage) message =
    gst_bus_timed_pop_filtered (bus, timeout, types | GST_MESSAGE_ERROR);

  if (message == NULL || GST_MESSAGE_TYPE (message) != GST_MESSAGE_ERROR)
    return g_steal_pointer (&message);

  gst_message_parse_error (message, error, NULL);
  return NULL;
}
