#include "rp-test-media.h"

#include <gst/audio/audio.h>

#include "library/browse/rp-opened-run.h"
#include "model/replay/rp-audio.h"

#define SONG_RATE 44100

void
rp_test_write_level (const char *angles, const char *settings, const char *actions)
{
  const char *path = rp_test_home ("chart/level.adofai");
  g_autoptr (GString) text = g_string_new ("{'angleData': [");
  g_autoptr (GError) error = NULL;
  g_autoptr (RpChart) chart = NULL;

  if (angles[0] != 'x')
    g_string_append (text, angles);
  for (guint64 i = angles[0] == 'x' ? g_ascii_strtoull (angles + 1, NULL, 10) : 0; i > 0; i--)
    g_string_append (text, "0,");
  g_string_append_printf (
    text,
    "], 'settings': {'version': 15, 'bpm': 120, 'offset': 1000, 'song': 'Song', %s}, 'actions': [%s]}",
    settings, actions);
  rp_test_write_text (path, g_strdelimit (text->str, "'", '"'));

  chart = rp_chart_load (path, &error);
  g_assert_no_error (error);
  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = path }, rp_test_home ("run.psprp"));
}

RpScene *
rp_test_load_scene (RpSceneParts hidden)
{
  g_autoptr (RpOpenedRun) run = rp_opened_run_load (rp_test_home ("run.psprp"), NULL, NULL);
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);

  return rp_scene_new (series, run->chart_path, hidden);
}

void
rp_test_write_clicks (double first, double last)
{
  gsize n_samples = (gsize) ((last + 1) * SONG_RATE);
  gint16 *samples = g_new0 (gint16, n_samples);
  g_autoptr (GBytes) bytes = g_bytes_new_take (samples, n_samples * sizeof *samples);
  g_autoptr (GBytes) wav = NULL;

  for (gsize click = (gsize) (first * SONG_RATE); (double) click <= last * SONG_RATE;
       click += SONG_RATE / 2)
    for (int i = 0; i < 400; i++)
      samples[click + i] = (gint16) (25000 * cos (i / 4.0) * (400 - i) / 400);

  wav = rp_audio_to_wav (bytes, SONG_RATE);
  rp_test_write (rp_test_home ("chart/song.wav"), wav);
}

static double speaker_pace;
static int loudest; /* in thousandths, atomically */

static gboolean
prepare_speaker (GstAudioSink *sink, GstAudioRingBufferSpec *spec)
{
  return TRUE;
}

static gboolean
unprepare_speaker (GstAudioSink *sink)
{
  return TRUE;
}

static int
play_samples (GstAudioSink *sink, gpointer data, guint size)
{
  for (gsize i = 0; i < size / sizeof (float); i++)
    g_atomic_int_set (&loudest,
                      MAX (g_atomic_int_get (&loudest), (int) (((float *) data)[i] * 1000)));

  g_usleep ((gulong) (size / (8.0 * 48000 * speaker_pace) * G_USEC_PER_SEC));
  return (int) size;
}

static void
speaker_class_init (gpointer klass, gpointer data)
{
  g_autoptr (GstCaps) caps =
    gst_caps_from_string ("audio/x-raw,format=F32LE,rate=48000,channels=2,layout=interleaved");

  gst_element_class_set_static_metadata (klass, "Mock", "Sink/Audio", "A sound device", "Reprise");
  gst_element_class_add_pad_template (
    klass, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  GST_AUDIO_SINK_CLASS (klass)->prepare = prepare_speaker;
  GST_AUDIO_SINK_CLASS (klass)->unprepare = unprepare_speaker;
  GST_AUDIO_SINK_CLASS (klass)->write = play_samples;
}

void
rp_test_set_speakers (double pace)
{
  GList *sinks;

  gst_init (NULL, NULL);
  speaker_pace = pace;
  g_atomic_int_set (&loudest, 0);
  if (g_type_from_name ("RpTestSpeaker") == 0)
    gst_element_register (NULL, "mockspeaker", GST_RANK_NONE,
                          g_type_register_static_simple (
                            GST_TYPE_AUDIO_SINK, "RpTestSpeaker", sizeof (GstAudioSinkClass),
                            speaker_class_init, sizeof (GstAudioSink), NULL, 0));

  sinks = gst_element_factory_list_get_elements (GST_ELEMENT_FACTORY_TYPE_SINK, GST_RANK_NONE);
  for (GList *item = sinks; item != NULL; item = item->next)
    gst_plugin_feature_set_rank (
      item->data, pace > 0 && g_str_equal (GST_OBJECT_NAME (item->data), "mockspeaker")
                    ? GST_RANK_PRIMARY
                    : GST_RANK_NONE);
  gst_plugin_feature_list_free (sinks);
}

float
rp_test_get_loudest (void)
{
  return (float) g_atomic_int_get (&loudest) / 1000;
}

/* On GDBus's own thread, so that it answers a caller that blocks this process's main one. */
static GDBusMessage *
portal_filter (GDBusConnection *bus, GDBusMessage *message, gboolean is_incoming, gpointer data)
{
  g_autoptr (GDBusMessage) reply = NULL;
  RpTestPortal *self = data;
  guint flags;

  if (g_strcmp0 (g_dbus_message_get_interface (message), "org.freedesktop.portal.Inhibit") != 0)
    return message;

  if (g_str_equal (g_dbus_message_get_member (message), "Inhibit"))
    {
      g_variant_get (g_dbus_message_get_body (message), "(&su@a{sv})", NULL, &flags, NULL);
      g_assert_cmpuint (flags, ==, 4 /* suspend */);
      g_atomic_pointer_set (&self->requester,
                            g_intern_string (g_dbus_message_get_sender (message)));
    }

  reply = g_dbus_message_new_method_reply (message);
  g_dbus_message_set_body (reply, g_variant_new ("(o)", "/request"));
  g_dbus_connection_send_message (bus, reply, 0, NULL, NULL);
  g_object_unref (message);
  return NULL;
}

double
rp_test_take_number (char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  g_assert_true (end != text);
  g_free (text);
  return number;
}

gboolean
rp_test_can_render (void)
{
  gst_init (NULL, NULL);
  if (gst_registry_check_feature_version (gst_registry_get (), "x264enc", 1, 0, 0))
    return TRUE;

  g_test_skip ("needs GStreamer’s x264enc");
  return FALSE;
}

static GVariant *
call_bus (RpTestPortal *self, const char *method, GVariant *parameters)
{
  return g_dbus_connection_call_sync (self->bus, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                                      "org.freedesktop.DBus", method, parameters, NULL, 0, -1, NULL,
                                      NULL);
}

void
rp_test_portal_open (RpTestPortal *self, const char *address)
{
  self->bus = g_dbus_connection_new_for_address_sync (
    address,
    G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
    NULL, NULL, NULL);
  g_dbus_connection_add_filter (self->bus, portal_filter, self, NULL);
  g_variant_unref (
    call_bus (self, "RequestName", g_variant_new ("(su)", "org.freedesktop.portal.Desktop", 0)));
}

gboolean
rp_test_portal_is_inhibited (RpTestPortal *self)
{
  const char *requester = g_atomic_pointer_get (&self->requester);
  g_autoptr (GVariant) owner =
    requester != NULL ? call_bus (self, "GetNameOwner", g_variant_new ("(s)", requester)) : NULL;

  return owner != NULL;
}

void
rp_test_portal_clear (RpTestPortal *self)
{
  g_dbus_connection_close_sync (self->bus, NULL, NULL);
  g_object_unref (self->bus);
}
