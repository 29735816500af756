#include "hook/link/rp-link.h"

#include <pthread.h>
#include <unistd.h>

#include "hook/system/rp-log.h"

#define RETRY_MICROSECONDS 250000
#define SEND_INTERVAL_MS 5
#define STALL_SECONDS 10

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static RpBuffer outbox, inbox;
static RpHookStatus latest_status;
static bool is_connected;
static bool has_mail; /* lets a frame without any skip the lock */

void
rp_message_append (RpBuffer *messages, uint32_t type, const void *payload, size_t size)
{
  RpMessage message = { type, size };

  rp_buffer_append (messages, &message, sizeof message);
  rp_buffer_append (messages, payload, size);
}

void
rp_link_send (RpMessageType type, const void *payload, size_t size)
{
  rp_log_message (type, payload);
  pthread_mutex_lock (&lock);
  if (is_connected)
    rp_message_append (&outbox, type, payload, size);
  pthread_mutex_unlock (&lock);
}

void
rp_link_set_status (const RpHookStatus *status)
{
  pthread_mutex_lock (&lock);
  latest_status = *status;
  pthread_mutex_unlock (&lock);

  rp_link_send (RP_MESSAGE_STATUS, status, sizeof *status);
}

static RpBuffer
take (RpBuffer *box)
{
  RpBuffer taken;

  pthread_mutex_lock (&lock);
  taken = *box;
  *box = (RpBuffer){ 0 };
  pthread_mutex_unlock (&lock);

  return taken;
}

/* Messages in the inbox are padded, so that each payload can be used where it lies. */
static void
deliver (uint32_t type, const void *payload, size_t size)
{
  pthread_mutex_lock (&lock);
  rp_message_append (&inbox, type, payload, size);
  rp_buffer_align (&inbox, sizeof (RpMessage));
  pthread_mutex_unlock (&lock);

  __atomic_store_n (&has_mail, true, __ATOMIC_RELEASE);
}

void
rp_link_receive (void (*obey) (const RpMessage *message, const void *payload))
{
  RP_AUTO_BUFFER mail = { 0 };

  if (__atomic_exchange_n (&has_mail, false, __ATOMIC_ACQUIRE))
    mail = take (&inbox);

  for (size_t offset = 0; offset < mail.size && !mail.failed;)
    {
      const RpMessage *message = (const RpMessage *) (const void *) (mail.data + offset);

      obey (message, message + 1);
      offset += (2 * sizeof *message + message->size - 1) / sizeof *message * sizeof *message;
    }
}

/* Whoever has the port must know the second secret before it is told anything more, or obeyed. */
RpSocket
rp_link_dial (const RpLinkFile *link, int patience)
{
  struct
  {
    RpMessage message;
    RpGreeting greeting;
  } hello = { { RP_MESSAGE_HELLO, sizeof (RpGreeting) }, link->hello }, answer = { 0 };
  RpSocket app = rp_socket_connect (link->port, patience);
  uint8_t difference;

  if (app == RP_NO_SOCKET)
    return app;

  hello.greeting.version = RP_PROTOCOL_VERSION;
  difference =
    !rp_socket_send (app, &hello, sizeof hello) || !rp_socket_receive (app, &answer, sizeof answer);
  for (size_t i = 0; i < RP_SECRET_SIZE; i++)
    difference |= answer.greeting.secret[i] ^ link->welcome.secret[i];

  if (difference == 0 && answer.message.type == RP_MESSAGE_WELCOME
      && answer.greeting.version == RP_PROTOCOL_VERSION)
    return app;

  rp_socket_close (app);
  return RP_NO_SOCKET;
}

static bool
receive_message (RpSocket app)
{
  RP_AUTO_BUFFER payload = { 0 };
  RpMessage message;

  if (!rp_socket_receive (app, &message, sizeof message)
      || message.size
           > (message.type == RP_MESSAGE_PLAN ? RP_MAX_MESSAGE_SIZE : sizeof (RpOpenRequest)))
    return false;

  rp_buffer_append (&payload, NULL, message.size);
  if (payload.failed || !rp_socket_receive (app, payload.data, payload.size))
    return false;

  deliver (message.type, payload.data, payload.size);
  return true;
}

static void
set_connected (bool connected)
{
  pthread_mutex_lock (&lock);
  is_connected = connected;
  rp_buffer_clear (&outbox);
  if (connected)
    rp_message_append (&outbox, RP_MESSAGE_STATUS, &latest_status, sizeof latest_status);
  pthread_mutex_unlock (&lock);
}

/* Looking for outgoing messages on a timer spares the game's thread a system call for each. */
static void
converse (RpSocket app)
{
  bool is_open = true;

  set_connected (true);

  while (is_open)
    {
      RP_AUTO_BUFFER outgoing = take (&outbox);

      is_open = !outgoing.failed && rp_socket_send (app, outgoing.data, outgoing.size);
      if (is_open && rp_socket_wait (app, SEND_INTERVAL_MS))
        is_open = receive_message (app);
    }

  set_connected (false);
  deliver (RP_MESSAGE_STOP, NULL, 0);
}

static void *
keep_connecting (void *data)
{
  char path[RP_PATH_SIZE];

  rp_system_get_path (path, sizeof path, RP_LINK_FILE, NULL);
  for (;; usleep (RETRY_MICROSECONDS))
    {
      RpLinkFile link;
      RpSocket app = rp_system_read (path, &link, sizeof link) ? rp_link_dial (&link, STALL_SECONDS)
                                                               : RP_NO_SOCKET;

      if (app == RP_NO_SOCKET)
        continue;

      converse (app);
      rp_socket_close (app);
    }

  return NULL;
}

void
rp_link_start (void)
{
  rp_system_start_thread (keep_connecting);
}
