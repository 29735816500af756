#include "hook/record/rp-key-recorder.h"

#include <pthread.h>
#include <string.h>

#include "hook/level/rp-level.h"
#include "hook/level/rp-tracer.h"
#include "hook/link/rp-spool.h"
#include "shared/rp-key-codes.h"

#define MAX_EVENT_SIZE 64
#define MAX_QUEUED_EVENTS 256

/* The game's SkyHookEvent, unread. It is stamped here: its own stamp has an unconfirmed epoch. */
typedef struct
{
  double time;
  uint8_t bytes[MAX_EVENT_SIZE];
} Event;

typedef enum
{
  KEY_UP,
  KEY_DOWN,
  KEY_DOWN_FROM_BEFORE,
  KEY_IGNORED,
} KeyState;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Event events[MAX_QUEUED_EVENTS];
static size_t n_events;
static size_t event_size; /* 0 while not listening */

static bool is_listening;
static bool has_async_keys; /* from the first such event on, only the mouse is polled */
static uint8_t states[RP_N_KEY_CODES];
static short unity_codes[RP_N_KEY_CODES];

/* On the input hook's thread, which must not call Mono. */
bool
rp_key_recorder_on_event (const RpCall *call)
{
  pthread_mutex_lock (&lock);
  if (event_size > 0 && n_events < MAX_QUEUED_EVENTS)
    {
      events[n_events].time = rp_system_now ();
      memcpy (events[n_events++].bytes, call->arguments[0], event_size);
    }
  pthread_mutex_unlock (&lock);

  return false;
}

/* A hundred keys a frame are too many for mono_runtime_invoke(). */
static bool
is_unity_key_down (int unity)
{
  static uint8_t (*get_key) (int32_t, void **);
  void *exception = NULL;

  if (get_key == NULL)
    get_key = rp_member_get_thunk (RP_M_GET_KEY);

  return unity != 0 && get_key != NULL && get_key (unity, &exception) && exception == NULL;
}

bool
rp_key_is_down (unsigned code)
{
  return is_unity_key_down (rp_key_to_unity (code));
}

static void
reset_queue (size_t size)
{
  pthread_mutex_lock (&lock);
  event_size = size <= MAX_EVENT_SIZE ? size : 0;
  n_events = 0;
  pthread_mutex_unlock (&lock);
}

void
rp_key_recorder_listen (const uint32_t ignored[2])
{
  for (unsigned code = 0; code < RP_N_KEY_CODES; code++)
    {
      unity_codes[code] = (short) rp_key_to_unity (code);
      states[code] = code == 0 || code == ignored[0] || code == ignored[1] ? KEY_IGNORED
                     : is_unity_key_down (unity_codes[code])               ? KEY_DOWN_FROM_BEFORE
                                                                           : KEY_UP;
    }

  is_listening = true;
  has_async_keys = false;
  reset_queue (
    rp_patcher_supports (RP_FEATURE_RECORD_ASYNC) ? rp_member_get_owner_size (RP_M_EVENT_TYPE) : 0);
}

void
rp_key_recorder_stop (void)
{
  is_listening = false;
  reset_queue (0);
}

bool
rp_key_recorder_is_listening (void)
{
  return is_listening;
}

static void
note_key (unsigned code, bool pressed, double song_time)
{
  RpGameKey key = { song_time, code, pressed, false };

  if (states[code] == KEY_IGNORED || pressed != (states[code] == KEY_UP))
    return;

  if (states[code] != KEY_DOWN_FROM_BEFORE)
    {
      rp_spool_write (RP_MESSAGE_KEY, &key, sizeof key);
      rp_tracer_note_key (&key, true);
    }

  states[code] = pressed ? KEY_DOWN : KEY_UP;
}

static void
take_async_events (double song_time)
{
  static Event taken[MAX_QUEUED_EVENTS];
  double now, rate;
  int32_t pressed = 0;
  size_t count;

  pthread_mutex_lock (&lock);
  count = n_events;
  memcpy (taken, events, count * sizeof *events);
  n_events = 0;
  pthread_mutex_unlock (&lock);

  if (count == 0 || !rp_enum_find (RP_M_EVENT_TYPE, "KeyPressed", &pressed))
    return;

  now = rp_system_now ();
  rate = rp_level_get_rate ();
  has_async_keys = true;

  for (size_t i = 0; i < count; i++)
    {
      int64_t label = (int64_t) rp_member_get (RP_M_EVENT_LABEL, taken[i].bytes);
      unsigned code = rp_key_from_unity (
        (int) rp_member_call_for_number (RP_M_LABEL_TO_UNITY, NULL, (void *[]){ &label }));

      if (!rp_key_is_mouse (code))
        note_key (code, rp_member_get (RP_M_EVENT_TYPE, taken[i].bytes) == pressed,
                  song_time - (now - taken[i].time) * rate);
    }
}

void
rp_key_recorder_sample (double song_time)
{
  take_async_events (song_time);

  for (unsigned code = 1; code < RP_N_KEY_CODES && (!has_async_keys || rp_key_is_mouse (code));
       code++)
    if (unity_codes[code] != 0)
      note_key (code, is_unity_key_down (unity_codes[code]), song_time);
}
