#include "hook/link/rp-stream.h"

#include <pthread.h>

#define PATIENCE_SECONDS 60
/* One is sent while the next is filled. */
#define N_SLOTS 2

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static RpBuffer slots[N_SLOTS];
static size_t n_filled, n_sent;
static RpLinkFile address;
static enum
{
  CLOSED,
  OPEN,
  BROKEN,
  CLOSING
} state;

/* Under the lock, which it gives up while it sends. A message that cannot be sent still frees its
 * slot. */
static void
serve (void)
{
  RpSocket app;
  bool is_whole;

  pthread_mutex_unlock (&lock);
  app = rp_link_dial (&address, PATIENCE_SECONDS);
  is_whole = app != RP_NO_SOCKET;
  pthread_mutex_lock (&lock);

  while (state != CLOSING || n_sent < n_filled)
    {
      const RpBuffer *slot = &slots[n_sent % N_SLOTS];

      if (n_sent == n_filled)
        {
          pthread_cond_wait (&changed, &lock);
          continue;
        }

      pthread_mutex_unlock (&lock);
      is_whole = is_whole && !slot->failed && rp_socket_send (app, slot->data, slot->size);
      pthread_mutex_lock (&lock);

      if (!is_whole && state == OPEN)
        state = BROKEN;
      n_sent++;
      pthread_cond_broadcast (&changed);
    }

  if (app != RP_NO_SOCKET)
    rp_socket_close (app);
  for (size_t i = 0; i < N_SLOTS; i++)
    rp_buffer_clear (&slots[i]);
}

static void *
keep_serving (void *data)
{
  pthread_mutex_lock (&lock);
  for (;;)
    {
      while (state == CLOSED)
        pthread_cond_wait (&changed, &lock);

      serve ();
      state = CLOSED;
      pthread_cond_broadcast (&changed);
    }

  return NULL;
}

void
rp_stream_open (const RpLinkFile *receiver)
{
  static bool has_thread;

  has_thread = has_thread || rp_system_start_thread (keep_serving);

  pthread_mutex_lock (&lock);
  while (state != CLOSED)
    pthread_cond_wait (&changed, &lock);

  address = *receiver;
  state = has_thread ? OPEN : CLOSED;
  pthread_cond_broadcast (&changed);
  pthread_mutex_unlock (&lock);
}

bool
rp_stream_send (RpMessageType type, const RpPart *parts, size_t n_parts)
{
  RpBuffer *slot = &slots[n_filled % N_SLOTS];
  RpMessage message = { type, 0 };
  bool is_open;

  pthread_mutex_lock (&lock);
  while (state == OPEN && n_filled - n_sent == N_SLOTS)
    pthread_cond_wait (&changed, &lock);
  is_open = state == OPEN;
  pthread_mutex_unlock (&lock);

  if (!is_open)
    return false;

  for (size_t i = 0; i < n_parts; i++)
    message.size += parts[i].size;

  slot->size = 0;
  rp_buffer_append (slot, &message, sizeof message);
  for (size_t i = 0; i < n_parts; i++)
    rp_buffer_append (slot, parts[i].data, parts[i].size);

  pthread_mutex_lock (&lock);
  n_filled++;
  pthread_cond_broadcast (&changed);
  pthread_mutex_unlock (&lock);
  return true;
}

void
rp_stream_close (void)
{
  pthread_mutex_lock (&lock);
  if (state != CLOSED)
    state = CLOSING;
  pthread_cond_broadcast (&changed);
  pthread_mutex_unlock (&lock);
}
