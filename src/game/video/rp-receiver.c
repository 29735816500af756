#include "game/video/rp-receiver.h"

#include <glib/gi18n.h>
#include <math.h>
#include <nettle/memops.h>

#include "game/link/rp-game-folder.h"
#include "game/link/rp-game-link.h"
#include "game/playback/rp-playback-result.h"
#include "media/rp-video-format.h"
#include "platform/rp-process.h"
#include "util/rp-error.h"

#define GREETING_SECONDS 5
#define STARTING_SECONDS 300
#define STALL_SECONDS 120
/* Few enough to stay in the processor's cache between the socket and the picture. */
#define PIXELS_AT_ONCE 65536
#define MAX_SAMPLE_RATE 384000
#define MAX_CHANNELS 8

struct _RpReceiver
{
  GCancellable *cancellable;
  GSocket *listener;
  GSocketConnection *connection;
  RpLinkFile address;
  RpCaptureFormat format;
  float *samples;
  guint32 *rows;
  guint32 n_shots;
};

RpReceiver *
rp_receiver_new (GCancellable *cancellable, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (RpReceiver) self = g_new0 (RpReceiver, 1);
  g_autoptr (GSocketAddress) address = NULL;

  g_set_object (&self->cancellable, cancellable);
  self->listener =
    g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  if (self->listener == NULL || !g_socket_bind (self->listener, wanted, FALSE, error)
      || !g_socket_listen (self->listener, error)
      || (address = g_socket_get_local_address (self->listener, error)) == NULL)
    return NULL;

  self->address = rp_link_file_make (address);
  return g_steal_pointer (&self);
}

void
rp_receiver_free (RpReceiver *self)
{
  g_clear_object (&self->cancellable);
  g_clear_object (&self->listener);
  g_clear_object (&self->connection);
  g_free (self->samples);
  g_free (self->rows);
  g_free (self);
}

const RpLinkFile *
rp_receiver_get_address (RpReceiver *self)
{
  return &self->address;
}

static gboolean
refuse (GError **error)
{
  return rp_fail (error, RP_GAME_ERROR, RP_GAME_ERROR_DAMAGED,
                  _ ("The game sent frames that make no sense"));
}

static gboolean
read_exactly (RpReceiver *self, gpointer buffer, gsize size, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gsize count;

  if (size == 0
      || (g_input_stream_read_all (g_io_stream_get_input_stream (G_IO_STREAM (self->connection)),
                                   buffer, size, &count, self->cancellable, &failure)
          && count == size))
    return TRUE;

  return !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && rp_fail (error, RP_GAME_ERROR, RP_GAME_ERROR_LOST,
                     g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
                       ? _ ("The game has sent no frame for two minutes")
                       : _ ("The game closed during the render"));
}

/* Reads the start of a frame, and says how much of it is left. */
static gboolean
read_frame (RpReceiver *self, RpMessageType type, gpointer start, gsize size, gsize *rest,
            GError **error)
{
  RpPlaybackResult ending;
  RpMessage frame;

  if (!read_exactly (self, &frame, sizeof frame, error))
    return FALSE;

  *rest = frame.size - size;
  if (frame.type == type && frame.size >= size)
    return read_exactly (self, start, size, error);
  if (frame.type != RP_MESSAGE_ENDED || frame.size != sizeof ending)
    return refuse (error);

  if (read_exactly (self, &ending, sizeof ending, error))
    g_propagate_error (error, rp_playback_result_explain (&ending, ""));
  return FALSE;
}

static gboolean
greet (RpReceiver *self, GSocket *socket)
{
  struct
  {
    RpMessage frame;
    RpGreeting greeting;
  } answer = { { RP_MESSAGE_WELCOME, sizeof (RpGreeting) }, self->address.welcome };
  RpGreeting hello;
  gsize rest;

  g_clear_object (&self->connection);
  self->connection = g_socket_connection_factory_create_connection (socket);
  g_socket_set_timeout (socket, GREETING_SECONDS);
  if (!read_frame (self, RP_MESSAGE_HELLO, &hello, sizeof hello, &rest, NULL) || rest != 0
      || !memeql_sec (&hello, &self->address.hello, sizeof hello))
    return FALSE;

  g_socket_set_timeout (socket, STALL_SECONDS);
  return g_socket_send (socket, (const char *) &answer, sizeof answer, NULL, NULL) == sizeof answer;
}

static gboolean
is_sound (const RpCaptureFormat *format)
{
  return MIN (format->width, format->height) >= 2
         && MAX (format->width, format->height) <= PIXELS_AT_ONCE
         && (double) format->width * format->height
              <= 4.1 * RP_VIDEO_MAX_WIDTH * RP_VIDEO_MAX_HEIGHT
         && format->sample_rate <= MAX_SAMPLE_RATE && format->n_channels <= MAX_CHANNELS
         && (format->sample_rate == 0) == (format->n_channels == 0)
         && isfinite (format->calibration);
}

const RpCaptureFormat *
rp_receiver_accept (RpReceiver *self, GCancellable *give_up, GError **error)
{
  gboolean has_hook = FALSE;
  gsize rest;

  g_socket_set_timeout (self->listener, STARTING_SECONDS);
  while (!has_hook)
    {
      g_autoptr (GSocket) socket = g_socket_accept (self->listener, give_up, NULL);

      if (socket == NULL)
        {
          if (!g_cancellable_set_error_if_cancelled (give_up, error))
            g_set_error_literal (
              error, RP_GAME_ERROR, RP_GAME_ERROR_LOST,
              rp_process_is_on_windows
                ? _ ("The game did not start the level within five minutes")
                : _ (
                  "The game did not start the level within five minutes. It needs Reprise’s launch option."));
          return NULL;
        }

      has_hook = greet (self, socket);
    }

  if (!read_frame (self, RP_MESSAGE_FORMAT, &self->format, sizeof self->format, &rest, error)
      || !((rest == 0 && is_sound (&self->format)) || refuse (error)))
    return NULL;

  self->rows = g_new (guint32, PIXELS_AT_ONCE);
  return &self->format;
}

gboolean
rp_receiver_read_shot (RpReceiver *self, RpVideoFrame *shot, const float **samples, GError **error)
{
  const RpCaptureFormat *format = &self->format;
  gsize rest, sound_size;

  if (!read_frame (self, RP_MESSAGE_VIDEO_FRAME, shot, sizeof *shot, &rest, error))
    return FALSE;

  sound_size = sizeof (float) * shot->n_samples * format->n_channels;
  if (shot->number != self->n_shots++ || shot->n_samples > 2 * format->sample_rate
      || rest != sound_size + sizeof (guint32) * format->width * format->height)
    return refuse (error);

  *samples = self->samples = g_realloc (self->samples, sound_size + 1);
  return read_exactly (self, self->samples, sound_size, error);
}

gboolean
rp_receiver_read_picture (RpReceiver *self, const RpPicture *picture, GError **error)
{
  const gsize width = self->format.width, height = self->format.height;

  for (gsize first = 0; first < height; first += PIXELS_AT_ONCE / width)
    {
      gsize n_rows = MIN (PIXELS_AT_ONCE / width, height - first);

      if (!read_exactly (self, self->rows, n_rows * width * sizeof *self->rows, error))
        return FALSE;

      for (gsize i = 0; picture != NULL && i < n_rows; i++)
        {
          gssize y = (gssize) (self->format.is_bottom_up ? height - 1 - (first + i) : first + i);

          if (y < picture->height)
            rp_pixels_from_rgba (self->rows + i * width, picture->width,
                                 picture->pixels + y * picture->stride);
        }
    }

  return TRUE;
}
