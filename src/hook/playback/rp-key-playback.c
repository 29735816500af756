#include "hook/playback/rp-key-playback.h"

#include <string.h>

#include "hook/level/rp-level.h"
#include "hook/level/rp-tracer.h"
#include "shared/rp-key-codes.h"

#define MAX_EVENT_SIZE 64

/* Keys that work the game or its mods rather than play it: Escape, and F1 to F24. */
#define IS_COMMAND_KEY(code) ((code) == 27 || ((code) >= 112 && (code) <= 135))

typedef enum
{
  IS_DOWN,
  WENT_DOWN,
  WENT_UP,
  N_QUESTIONS,
} Question;

typedef uint8_t (*KeyFunc) (int32_t unity);

static KeyFunc originals[N_QUESTIONS];
static bool answers[N_QUESTIONS][RP_N_KEY_CODES];
static const RpGameKey *next_key, *end_key;
static bool has_advanced;

/* The player's own keys still count, so that Escape works. */
static uint8_t
answer (Question question, int32_t unity)
{
  return originals[question](unity)
         || (next_key != NULL && answers[question][rp_key_from_unity (unity)]);
}

static uint8_t
get_key (int32_t unity)
{
  return answer (IS_DOWN, unity);
}

static uint8_t
get_key_down (int32_t unity)
{
  return answer (WENT_DOWN, unity);
}

static uint8_t
get_key_up (int32_t unity)
{
  return answer (WENT_UP, unity);
}

const void *
rp_key_playback_wrap (const char *name, const void *function)
{
  static const struct
  {
    const char *name;
    KeyFunc wrapper;
  } calls[N_QUESTIONS] = {
    [IS_DOWN] = { "UnityEngine.Input::GetKeyInt", get_key },
    [WENT_DOWN] = { "UnityEngine.Input::GetKeyDownInt", get_key_down },
    [WENT_UP] = { "UnityEngine.Input::GetKeyUpInt", get_key_up },
  };

  for (Question i = 0; i < N_QUESTIONS; i++)
    if (strcmp (name, calls[i].name) == 0)
      {
        originals[i] = (KeyFunc) function;
        return (const void *) calls[i].wrapper;
      }

  return function;
}

/* RDInput.GetMain counts the keys in a state, on whichever input path is in use. */
bool
rp_key_playback_on_count (const RpCall *call)
{
  static const char *const states[N_QUESTIONS] = { "IsDown", "WentDown", "WentUp" };

  for (Question i = 0; i < N_QUESTIONS; i++)
    {
      int32_t state;

      if (!rp_enum_find_in (RP_IN_GAME, "ButtonState", states[i], &state)
          || state != *(const int32_t *) call->arguments[0])
        continue;

      for (unsigned code = 0; code < RP_N_KEY_CODES; code++)
        *(int32_t *) call->result += answers[i][code];
      return true;
    }

  return false;
}

static void
broadcast (unsigned code, bool pressed)
{
  _Alignas(8) uint8_t event[MAX_EVENT_SIZE] = { 0 };
  int32_t unity = rp_key_to_unity (code), type;
  int64_t microseconds = rp_system_wall_time (), label;
  time_t seconds = microseconds / 1000000;

  if (!rp_patcher_supports (RP_FEATURE_ASYNC_KEYS)
      || rp_member_get_owner_size (RP_M_EVENT_TYPE) > sizeof event
      || !rp_enum_find (RP_M_EVENT_TYPE, pressed ? "KeyPressed" : "KeyReleased", &type))
    return;

  /* SpectreReplay stamps such events with local time. */

  label = (int64_t) rp_member_call_for_number (RP_M_UNITY_TO_LABEL, NULL, (void *[]){ &unity });
  rp_member_set (RP_M_EVENT_SECONDS, event, (double) (seconds + rp_system_get_time_zone (seconds)));
  rp_member_set (RP_M_EVENT_NANOSECONDS, event, (double) (microseconds % 1000000 * 1000));
  rp_member_set (RP_M_EVENT_TYPE, event, type);
  rp_member_set (RP_M_EVENT_LABEL, event, (double) label);
  rp_member_set (RP_M_EVENT_KEY, event,
                 rp_member_call_for_number (RP_M_LABEL_TO_NATIVE, NULL, (void *[]){ &label }));
  rp_object_call (rp_member_get_object (RP_M_KEY_UPDATED, NULL), "Invoke", "#-(?)",
                  (void *[]){ event });

  /* The game has queued it too, and with its input muted would act on it after the playback. */
  rp_object_call (rp_member_get_object (RP_M_KEY_QUEUE, NULL), "Clear", "#-()", NULL);
}

static void
set_key (unsigned code, bool pressed)
{
  if (answers[IS_DOWN][code] == pressed)
    return;

  answers[IS_DOWN][code] = pressed;
  answers[pressed ? WENT_DOWN : WENT_UP][code] = true;
  if (!pressed || rp_member_get (RP_M_IS_FOCUSED, NULL))
    broadcast (code, pressed);
}

void
rp_key_playback_start (const RpGameKey *keys, size_t n_keys)
{
  next_key = n_keys > 0 ? keys : NULL;
  end_key = n_keys > 0 ? keys + n_keys : NULL;
  has_advanced = false;
  rp_patcher_switch (RP_FEATURE_SYNC_KEYS, n_keys > 0);
}

void
rp_key_playback_advance (double song_time)
{
  memset (answers[WENT_DOWN], 0, sizeof answers[WENT_DOWN]);
  memset (answers[WENT_UP], 0, sizeof answers[WENT_UP]);

  /* Keys from before the first frame belong to a part of the run that is not played. */
  for (; next_key != end_key && next_key->song_time <= song_time; next_key++)
    {
      bool reaches_game = has_advanced && !next_key->is_withheld
                          && rp_key_to_unity (next_key->code) != 0
                          && !IS_COMMAND_KEY (next_key->code);

      rp_tracer_note_key (next_key, reaches_game);
      if (reaches_game)
        set_key (next_key->code, next_key->pressed);
    }

  has_advanced = true;
}

void
rp_key_playback_stop (void)
{
  for (unsigned code = 0; code < RP_N_KEY_CODES; code++)
    set_key (code, false);

  memset (answers, 0, sizeof answers);
  rp_key_playback_start (NULL, 0);
}
