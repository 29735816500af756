#include "game/recording/rp-microphone.h"

#include <glib/gi18n.h>
#include <gst/gst.h>

#include "model/replay/rp-audio.h"

#define PIPELINE                                                                                          \
  "autoaudiosrc ! audioconvert ! audioresample ! audio/x-raw,format=S16LE,channels=1,rate=" G_STRINGIFY ( \
    RP_TAKE_SAMPLE_RATE) " ! fakesink name=sink signal-handoffs=true sync=true"
#define POLL_INTERVAL (20 * GST_MSECOND)

struct _RpMicrophone
{
  GThread *thread;
  gboolean is_stopped; /* atomic */
  GByteArray *samples;
  gint64 start_time;
  GError *error;
};

static void
on_buffer (GstElement *sink, GstBuffer *buffer, GstPad *pad, RpMicrophone *self)
{
  gsize size = gst_buffer_get_size (buffer);
  guint length = self->samples->len;

  if (length == 0)
    self->start_time = g_get_real_time ()
                       - (gint64) GST_TIME_AS_USECONDS (gst_element_get_current_running_time (sink)
                                                        - GST_BUFFER_PTS (buffer));
  if (length >= RP_AUDIO_MAX_SAMPLES * sizeof (gint16) || g_atomic_int_get (&self->is_stopped))
    return;

  g_byte_array_set_size (self->samples, length + size);
  gst_buffer_extract (buffer, 0, self->samples->data + length, size);
}

/* Without a device, autoaudiosrc only warns, and makes silence. */
static void
capture (RpMicrophone *self, GstElement *pipeline)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

  g_signal_connect (sink, "handoff", G_CALLBACK (on_buffer), self);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  do
    {
      g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (bus, POLL_INTERVAL, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

      if (message != NULL && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
        gst_message_parse_error (message, &self->error, NULL);
      else if (message != NULL && g_str_has_prefix (GST_MESSAGE_SRC_NAME (message), "autoaudiosrc")
               && GST_IS_BIN (GST_MESSAGE_SRC (message)))
        gst_message_parse_warning (message, &self->error, NULL);
    }
  while (self->error == NULL && !g_atomic_int_get (&self->is_stopped));

  gst_element_set_state (pipeline, GST_STATE_NULL);
}

static gpointer
run (gpointer data)
{
  RpMicrophone *self = data;
  g_autoptr (GstElement) pipeline =
    gst_init_check (NULL, NULL, &self->error)
      ? gst_parse_launch_full (PIPELINE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &self->error)
      : NULL;

  if (pipeline != NULL)
    capture (self, pipeline);

  return NULL;
}

RpMicrophone *
rp_microphone_start (void)
{
  RpMicrophone *self = g_new0 (RpMicrophone, 1);

  self->samples = g_byte_array_new ();
  self->thread = g_thread_new ("microphone", run, self);
  return self;
}

void
rp_microphone_stop (RpMicrophone *self)
{
  g_atomic_int_set (&self->is_stopped, TRUE);
}

RpMicrophoneAudio *
rp_microphone_finish (RpMicrophone *self, GError **error)
{
  g_autoptr (RpMicrophoneAudio) audio = g_new (RpMicrophoneAudio, 1);
  GError *failure;

  rp_microphone_stop (self);
  g_thread_join (self->thread);
  *audio = (RpMicrophoneAudio){ g_byte_array_free_to_bytes (self->samples), self->start_time };
  failure = self->error;
  g_free (self);

  if (failure == NULL)
    return g_steal_pointer (&audio);

  g_propagate_prefixed_error (error, failure, "%s ", _ ("The microphone could not be recorded."));
  return NULL;
}

void
rp_microphone_discard (RpMicrophone *self)
{
  RpMicrophoneAudio *audio = rp_microphone_finish (self, NULL);

  g_clear_pointer (&audio, rp_microphone_audio_free);
}

void
rp_microphone_audio_free (RpMicrophoneAudio *self)
{
  g_bytes_unref (self->samples);
  g_free (self);
}
