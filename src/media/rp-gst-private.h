#pragma once

#include <gio/gio.h>
#include <gst/app/app.h>

#include "media/rp-video-format.h"

#define RP_MIX_CAPS                                                                                \
  "audio/x-raw,format=F32LE,layout=interleaved,channels=2,rate=" G_STRINGIFY (RP_MIX_RATE)

typedef GstElement RpPipeline;

/* The description must hold no text from the user. It may name only properties that every GStreamer
 * has; an encoder's are left to rp_element_configure(). */
RpPipeline *rp_pipeline_new (const char *description, GError **error);
/* Stops it first. */
void rp_pipeline_free (RpPipeline *self);

/* The pipeline keeps the element alive. */
gpointer rp_pipeline_get (RpPipeline *self, const char *name);

/* Waits up to `timeout` for the next of these messages. An error message sets `error`. Any other
 * message is dropped, or the bus would grow without end. */
GstMessage *rp_pipeline_pop (RpPipeline *self, GstClockTime timeout, GstMessageType types,
                             GError **error);

gboolean rp_element_exists (const char *name);
/* Takes settings such as "pass=qual ?threads=2". Properties come, go and change their types with
 * the versions of GStreamer, FFmpeg and drivers. A setting that this element does not take is an
 * error, unless a "?" marks it as one that the result can do without. */
gboolean rp_element_configure (GstElement *element, const char *settings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPipeline, rp_pipeline_free)
