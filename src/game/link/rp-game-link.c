#include "game/link/rp-game-link.h"

#include <glib/gi18n.h>
#include <nettle/memops.h>

#include "game/link/rp-game-folder.h"
#include "platform/rp-memory.h"
#include "shared/rp-catalog.h"
#include "util/rp-lock.h"

#define GREETING_SECONDS 5
/* How long a game may take from loading the hook to its first frame. */
#define STARTING_SECONDS 60

struct _RpGameLink
{
  GObject parent_instance;

  char *folder;
  RpHandle lock;
  RpLinkFile secrets;
  GSocketService *service;
  GCancellable *closing;

  GSocketConnection *connection; /* of the client that knew the secret */
  GCancellable *hanging_up;
  GQueue outbox; /* of GBytes; the head is being written */
  RpHookStatus *status;
  guint starting_source;
  guint generation;
};

/* One client's reading. `link` is not valid once a read has been cancelled. */
typedef struct
{
  RpGameLink *link;
  GSocketConnection *connection;
  GCancellable *cancellable;
  RpMessage header;
  gpointer payload;
} Reader;

enum
{
  MESSAGE,
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RpGameLink, rp_game_link, G_TYPE_OBJECT)

/* No secret and no payload is logged: a payload may hold key presses. */
#define LOG_EVENT(event, ...)                                                                      \
  g_log_structured (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, "REPRISE_LINK_EVENT", event, "MESSAGE",       \
                    __VA_ARGS__)

static void
hang_up (RpGameLink *self)
{
  g_cancellable_cancel (self->hanging_up);
  if (self->connection != NULL)
    g_socket_shutdown (g_socket_connection_get_socket (self->connection), TRUE, TRUE, NULL);

  g_clear_object (&self->hanging_up);
  g_clear_object (&self->connection);
  g_clear_pointer (&self->status, g_free);
  g_clear_handle_id (&self->starting_source, g_source_remove);
  g_queue_clear_full (&self->outbox, (GDestroyNotify) g_bytes_unref);
}

static void write_next (RpGameLink *self);

/* A failed write needs no handling: the reader sees the same failure. */
static void
on_written (GObject *stream, GAsyncResult *result, gpointer data)
{
  gssize count = g_output_stream_write_bytes_finish (G_OUTPUT_STREAM (stream), result, NULL);
  g_autoptr (RpGameLink) self = data;
  g_autoptr (GBytes) message = NULL;

  if (count < 0 || self->connection == NULL
      || stream != G_OBJECT (g_io_stream_get_output_stream (G_IO_STREAM (self->connection))))
    return;

  message = g_queue_pop_head (&self->outbox);
  if ((gsize) count < g_bytes_get_size (message))
    g_queue_push_head (&self->outbox,
                       g_bytes_new_from_bytes (message, count, g_bytes_get_size (message) - count));
  if (self->outbox.length > 0)
    write_next (self);
}

static void
write_next (RpGameLink *self)
{
  g_output_stream_write_bytes_async (g_io_stream_get_output_stream (G_IO_STREAM (self->connection)),
                                     g_queue_peek_head (&self->outbox), G_PRIORITY_DEFAULT,
                                     self->hanging_up, on_written, g_object_ref (self));
}

void
rp_game_link_send (RpGameLink *self, RpMessageType type, gconstpointer payload, gsize size)
{
  RpMessage message = { type, size };
  GByteArray *bytes;

  if (self->connection == NULL)
    return;

  bytes = g_byte_array_new ();
  g_byte_array_append (bytes, (const guint8 *) &message, sizeof message);
  g_byte_array_append (bytes, payload, size);
  g_queue_push_tail (&self->outbox, g_byte_array_free_to_bytes (bytes));
  if (self->outbox.length == 1)
    write_next (self);
}

static void
stop_reading (Reader *reader)
{
  if (!g_cancellable_is_cancelled (reader->cancellable)
      && reader->link->connection == reader->connection)
    {
      LOG_EVENT ("left", "The game has left the link");
      hang_up (reader->link);
      g_signal_emit (reader->link, signals[CHANGED], 0);
    }

  g_object_unref (reader->connection);
  g_object_unref (reader->cancellable);
  g_free (reader->payload);
  g_free (reader);
}

static gboolean
is_expected (const Reader *reader)
{
  const RpMessage *message = &reader->header;

  if (reader->link->connection != reader->connection)
    return message->type == RP_MESSAGE_HELLO && message->size == sizeof (RpGreeting);

  switch (message->type)
    {
    case RP_MESSAGE_STATUS:
      return message->size == sizeof (RpHookStatus);
    case RP_MESSAGE_OPENING:
      return message->size == sizeof (guint64);
    case RP_MESSAGE_LEVEL:
    case RP_MESSAGE_TRACE:
      return message->size <= RP_MAX_MESSAGE_SIZE;
    case RP_MESSAGE_PROGRESS:
      return message->size == sizeof (RpProgress);
    case RP_MESSAGE_ENDED:
      return message->size == sizeof (RpPlaybackResult);
    case RP_MESSAGE_UNLOADED:
      return message->size == 0;
    case RP_MESSAGE_RECORDING:
      return message->size == sizeof (RpRecordingNotice);
    default:
      return FALSE;
    }
}

/* If the engine loads the game's code some other way, the hook never learns of it. */
static gboolean
check_start (gpointer data)
{
  RpGameLink *self = data;

  self->starting_source = 0;
  if (self->status != NULL && !(self->status->features & RP_FEATURE_LINK))
    {
      self->status->is_hopeless = TRUE;
      g_signal_emit (self, signals[CHANGED], 0);
    }

  return G_SOURCE_REMOVE;
}

static gboolean
admit (RpGameLink *self, GSocketConnection *connection, const RpGreeting *hello)
{
  if (!memeql_sec (hello, &self->secrets.hello, sizeof *hello) || self->connection != NULL)
    {
      LOG_EVENT ("refused", "A client was turned away");
      return FALSE;
    }

  g_socket_set_timeout (g_socket_connection_get_socket (connection), 0);
  self->connection = g_object_ref (connection);
  self->hanging_up = g_cancellable_new ();
  self->generation++;
  LOG_EVENT ("admitted", "The game has connected, as connection %u", self->generation);
  self->starting_source = g_timeout_add_seconds (STARTING_SECONDS, check_start, self);
  rp_game_link_send (self, RP_MESSAGE_WELCOME, &self->secrets.welcome, sizeof (RpGreeting));
  return TRUE;
}

static gboolean
take_message (Reader *reader)
{
  g_autoptr (RpGameLink) self = g_object_ref (reader->link);
  g_autoptr (GBytes) payload =
    g_bytes_new_take (g_steal_pointer (&reader->payload), reader->header.size);

  if (reader->header.type == RP_MESSAGE_HELLO)
    return admit (self, reader->connection, g_bytes_get_data (payload, NULL));

  if (reader->header.type == RP_MESSAGE_STATUS)
    {
      g_free (self->status);
      self->status = g_memdup2 (g_bytes_get_data (payload, NULL), sizeof (RpHookStatus));
      self->status->missing[sizeof self->status->missing - 1] = '\0';
      self->status->language[sizeof self->status->language - 1] = '\0';
      LOG_EVENT ("status", "The hook reports build %d and features %#x", self->status->build,
                 self->status->features);
      g_signal_emit (self, signals[CHANGED], 0);
    }
  else
    g_signal_emit (self, signals[MESSAGE], 0, reader->header.type, payload);

  return TRUE;
}

static void
read_exactly (Reader *reader, gpointer buffer, gsize size, GAsyncReadyCallback callback)
{
  g_input_stream_read_all_async (g_io_stream_get_input_stream (G_IO_STREAM (reader->connection)),
                                 buffer, size, G_PRIORITY_DEFAULT, reader->cancellable, callback,
                                 reader);
}

static gboolean
has_read (Reader *reader, GObject *stream, GAsyncResult *result, gsize size)
{
  gsize count;

  return g_input_stream_read_all_finish (G_INPUT_STREAM (stream), result, &count, NULL)
         && count == size && !g_cancellable_is_cancelled (reader->cancellable);
}

static void on_header (GObject *stream, GAsyncResult *result, gpointer data);

static void
on_payload (GObject *stream, GAsyncResult *result, gpointer data)
{
  Reader *reader = data;

  if (has_read (reader, stream, result, reader->header.size) && take_message (reader))
    read_exactly (reader, &reader->header, sizeof reader->header, on_header);
  else
    stop_reading (reader);
}

static void
on_header (GObject *stream, GAsyncResult *result, gpointer data)
{
  Reader *reader = data;

  if (!has_read (reader, stream, result, sizeof reader->header) || !is_expected (reader))
    {
      stop_reading (reader);
      return;
    }

  reader->payload = g_malloc (reader->header.size + 1);
  read_exactly (reader, reader->payload, reader->header.size, on_payload);
}

static gboolean
on_incoming (RpGameLink *self, GSocketConnection *connection)
{
  Reader *reader = g_new (Reader, 1);

  *reader = (Reader){ .link = self,
                      .connection = g_object_ref (connection),
                      .cancellable = g_object_ref (self->closing) };
  g_socket_set_timeout (g_socket_connection_get_socket (connection), GREETING_SECONDS);
  read_exactly (reader, &reader->header, sizeof reader->header, on_header);
  return TRUE;
}

static void
rp_game_link_dispose (GObject *object)
{
  RpGameLink *self = RP_GAME_LINK (object);

  g_cancellable_cancel (self->closing);
  hang_up (self);

  if (self->service != NULL)
    {
      g_autofree char *path = rp_game_folder_dup_hook_path (self->folder, RP_LINK_FILE);

      rp_file_unlink (path, NULL);
      g_socket_service_stop (self->service);
      g_socket_listener_close (G_SOCKET_LISTENER (self->service));
      g_clear_object (&self->service);
    }

  rp_handle_close (g_steal_fd (&self->lock));

  G_OBJECT_CLASS (rp_game_link_parent_class)->dispose (object);
}

static void
rp_game_link_finalize (GObject *object)
{
  RpGameLink *self = RP_GAME_LINK (object);

  g_object_unref (self->closing);
  g_free (self->folder);

  G_OBJECT_CLASS (rp_game_link_parent_class)->finalize (object);
}

static void
rp_game_link_class_init (RpGameLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rp_game_link_dispose;
  G_OBJECT_CLASS (klass)->finalize = rp_game_link_finalize;

  signals[MESSAGE] = g_signal_new ("message", RP_TYPE_GAME_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BYTES);
  signals[CHANGED] = g_signal_new ("changed", RP_TYPE_GAME_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void
rp_game_link_init (RpGameLink *self)
{
  self->lock = -1;
  self->closing = g_cancellable_new ();
}

RpLinkFile
rp_link_file_make (GSocketAddress *address)
{
  RpLinkFile file;

  if (!rp_memory_randomize (&file, sizeof file, NULL))
    g_error ("The system has no randomness");

  file.port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
  file.hello.version = file.welcome.version = RP_PROTOCOL_VERSION;
  return file;
}

static gboolean
start_listening (RpGameLink *self, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autofree char *path = rp_game_folder_dup_hook_path (self->folder, RP_LINK_FILE);
  g_autoptr (GSocketAddress) address = NULL;

  self->service = g_socket_service_new ();
  g_signal_connect_object (self->service, "incoming", G_CALLBACK (on_incoming), self,
                           G_CONNECT_SWAPPED);
  if (!g_socket_listener_add_address (G_SOCKET_LISTENER (self->service), wanted,
                                      G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL, &address,
                                      error))
    return FALSE;

  self->secrets = rp_link_file_make (address);
  LOG_EVENT ("listening", "Waiting for the game on port %u", self->secrets.port);

  /* GLib would carry over the permissions of a file that is there. */
  rp_file_unlink (path, NULL);
  return g_file_set_contents_full (path, (const char *) &self->secrets, sizeof self->secrets,
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

RpGameLink *
rp_game_link_new (const char *folder, GError **error)
{
  g_autoptr (RpGameLink) self = g_object_new (RP_TYPE_GAME_LINK, NULL);

  self->folder = g_strdup (folder);
  self->lock = rp_lock_take ("game.lock", _ ("The link to the game is in use"), error);
  return self->lock >= 0 && start_listening (self, error) ? g_steal_pointer (&self) : NULL;
}

const char *
rp_game_link_get_folder (RpGameLink *self)
{
  return self->folder;
}

const RpHookStatus *
rp_game_link_get_status (RpGameLink *self)
{
  return self->status;
}

guint
rp_game_link_get_generation (RpGameLink *self)
{
  return self->generation;
}
