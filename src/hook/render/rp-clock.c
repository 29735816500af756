#include "hook/render/rp-clock.h"

#include <math.h>
#include <string.h>

#include "hook/level/rp-level.h"

#define LEAP_SECONDS 0.05
#define ANCHOR_PRECISION 1e6

/* X (function, type, the engine's name) */
#define CLOCKS(X)                                                                                  \
  X (mixer, double, "AudioSettings::get_dspTime")                                                  \
  X (delta, float, "Time::get_deltaTime")                                                          \
  X (unscaled_delta, float, "Time::get_unscaledDeltaTime")                                         \
  X (scaled, float, "Time::get_time")                                                              \
  X (scaled_precise, double, "Time::get_timeAsDouble")                                             \
  X (level, float, "Time::get_timeSinceLevelLoad")                                                 \
  X (unscaled, float, "Time::get_unscaledTime")                                                    \
  X (unscaled_precise, double, "Time::get_unscaledTimeAsDouble")                                   \
  X (real, float, "Time::get_realtimeSinceStartup")                                                \
  X (real_precise, double, "Time::get_realtimeSinceStartupAsDouble")

typedef struct
{
  const char *name;
  const void *wrapper;
  const void *original;
  bool is_precise;
  double start;
} Clock;

enum
{
#define X(function, type, name) ID_##function,
  CLOCKS (X)
#undef X
  N_CLOCKS
};

static double read_clock (unsigned id);

#define X(function, type, name)                                                                    \
  static type get_##function (void) { return (type) read_clock (ID_##function); }
CLOCKS (X)
#undef X

static Clock clocks[N_CLOCKS] = {
#define X(function, type, name)                                                                    \
  { "UnityEngine." name, (const void *) get_##function, NULL, sizeof (type) == sizeof (double), 0 },
  CLOCKS (X)
#undef X
};

static const RpMemberId engine_settings[] = { RP_M_V_SYNC, RP_M_FRAME_LIMIT, RP_M_IN_BACKGROUND,
                                              RP_M_FRAME_STEP };
static double saved[RP_COUNT (engine_settings)];

static bool is_pinned, is_deterministic;
static double step;
static uint64_t frame;

static struct
{
  bool is_pinned;
  double games_time;
  double anchor;
  uint64_t anchor_frame;
  double rate;
} song;

static double
read_original (const Clock *clock)
{
  return clock->is_precise ? ((double (*) (void)) clock->original) ()
                           : ((float (*) (void)) clock->original) ();
}

static double
read_clock (unsigned id)
{
  if (!is_pinned)
    return read_original (&clocks[id]);

  return id == ID_delta || id == ID_unscaled_delta ? step
                                                   : clocks[id].start + (double) frame * step;
}

const void *
rp_clock_wrap (const char *name, const void *function)
{
  for (Clock *clock = clocks; clock < clocks + N_CLOCKS; clock++)
    if (strcmp (name, clock->name) == 0)
      {
        clock->original = function;
        return clock->wrapper;
      }

  return function;
}

bool
rp_clock_can_pin (void)
{
  return clocks[ID_mixer].original != NULL;
}

static void
seed (int32_t value)
{
  if (is_deterministic)
    rp_member_call (RP_M_SEED, NULL, (void *[]){ &value });
}

/* On game time, the engine waits for each frame of a background video. The level does not outlast
 * the render. */
static void
pin_video (void)
{
  int32_t game_time;

  if (rp_enum_find (RP_M_VIDEO_CLOCK, "GameTime", &game_time))
    rp_member_set (RP_M_VIDEO_CLOCK,
                   rp_member_get_object (RP_M_VIDEO, rp_member_get_object (RP_M_GAME_SCENE, NULL)),
                   game_time);
}

void
rp_clock_pin (const RpCaptureRequest *request)
{
  const double wanted[RP_COUNT (saved)] = { 0, -1, true, (double) request->fps_d / request->fps_n };

  for (size_t i = 0; i < RP_COUNT (saved); i++)
    {
      saved[i] = rp_member_get (engine_settings[i], NULL);
      rp_member_set (engine_settings[i], NULL, wanted[i]);
    }

  /* Sounds are scheduled by the mixer's clock, so that one always goes on from where it is. */
  is_deterministic = request->is_deterministic;
  for (unsigned id = 0; id < N_CLOCKS; id++)
    clocks[id].start = clocks[id].original != NULL && (id == ID_mixer || !is_deterministic)
                         ? read_original (&clocks[id])
                         : 0;

  step = (double) request->fps_d / request->fps_n;
  frame = 0;
  song.is_pinned = false;
  is_pinned = true;
  seed (0);
  pin_video ();
}

void
rp_clock_release (void)
{
  is_pinned = false;
  seed ((int32_t) rp_system_wall_time ());

  for (size_t i = 0; i < RP_COUNT (saved); i++)
    rp_member_set (engine_settings[i], NULL, saved[i]);
}

void
rp_clock_step (void)
{
  frame++;
}

bool
rp_clock_on_song_time (const RpCall *call)
{
  double *time = call->result;

  song.games_time = *time;
  if (song.is_pinned)
    *time = song.anchor + (double) (frame - song.anchor_frame) * step * song.rate;

  return false;
}

/* The anchor is rounded, as its last bits depend on how long the game has been running. */
void
rp_clock_pin_song (bool pinned)
{
  double time = rp_level_get_song_time ();

  if (!song.is_pinned || !(fabs (time - song.games_time) < LEAP_SECONDS * song.rate))
    {
      song.anchor = rint (song.games_time * ANCHOR_PRECISION) / ANCHOR_PRECISION;
      song.anchor_frame = frame;
      song.rate = rp_level_get_rate ();
    }

  song.is_pinned = pinned;
}

double
rp_clock_get_mixer_seconds (void)
{
  return read_original (&clocks[ID_mixer]) - clocks[ID_mixer].start;
}
