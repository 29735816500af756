#include "hook/record/rp-recorder.h"

#include <math.h>

#include "hook/level/rp-level.h"
#include "hook/level/rp-spectre.h"
#include "hook/level/rp-tracer.h"
#include "hook/link/rp-spool.h"
#include "hook/record/rp-key-recorder.h"

/* How long after a run its hotkeys still apply. */
#define GRACE_SECONDS 3.0

typedef enum
{
  IDLE,
  WAITING, /* for the countdown: the judge mode can still change at the start prompt */
  RUNNING,
  FINISHED,
} State;

static RpHookSettings settings;
static bool is_suspended, follows_playback;

static State state;
static RpHeld controller;
static double finish_time;
static bool has_cleared;
static unsigned ticks_since_play;
static bool hotkeys_down[2];

static unsigned n_hits;
static bool has_pending_hit;
static RpGameHit pending_hit;
static RpStanding before_hit;

/* A call of Hit that changed nothing was no attempt. */
static void
settle_pending_hit (void)
{
  RpStanding now;

  if (!has_pending_hit)
    return;

  has_pending_hit = false;
  now = rp_level_get_standing ();
  if (rp_standing_equal (&now, &before_hit))
    return;

  rp_spool_write (RP_MESSAGE_HIT, &pending_hit, sizeof pending_hit);
  rp_spool_write (RP_MESSAGE_TOTALS, &now.totals, sizeof now.totals);
  rp_tracer_end_hit ();
  n_hits++;
}

static void
finish (RpRecordingEnd how)
{
  if (state != RUNNING)
    return;

  if (rp_key_recorder_is_listening ())
    rp_key_recorder_sample (rp_level_get_song_time ());
  rp_key_recorder_stop ();

  state = FINISHED;
  finish_time = rp_system_now ();
  has_cleared = how == RP_RECORDING_CLEARED;
  rp_spool_write (RP_MESSAGE_END, &(uint32_t){ how }, sizeof (uint32_t));
  rp_spool_announce_finish ();
}

static void
close_recording (bool keep)
{
  finish (RP_RECORDING_STOPPED);
  if (state == FINISHED)
    {
      rp_tracer_stop (has_cleared);
      rp_spool_close (keep && n_hits > 0);
    }

  state = IDLE;
  has_pending_hit = false;
  rp_hold (&controller, NULL);
}

static void
begin (void)
{
  RP_AUTO_BUFFER level = { 0 };

  state = IDLE;
  if (rp_spectre_is_playing ())
    return;

  rp_level_describe (&level);
  if (level.failed)
    return;

  rp_spool_open (is_suspended);
  rp_spool_write (RP_MESSAGE_LEVEL, level.data, level.size);
  if (settings.record & RP_RECORD_TRACES)
    rp_tracer_start (rp_spool_write, "recording");
  state = RUNNING;
  n_hits = 0;
}

/* This also comes in menus, and for a restart that keeps the scene. */
bool
rp_recorder_on_rewind (const RpCall *call)
{
  close_recording (true);
  rp_spectre_look ();

  if (rp_member_get (RP_M_IN_LEVEL, call->self) && !rp_member_get (RP_M_CO_OP, call->self))
    {
      state = WAITING;
      rp_hold (&controller, call->self);
    }

  return false;
}

bool
rp_recorder_on_play_frame (const RpCall *call)
{
  RpClockMark mark;

  if (state == WAITING)
    begin ();
  if (state != RUNNING)
    return false;

  ticks_since_play = 0;
  if (rp_member_get (RP_M_PAUSED, call->self) || !rp_member_get (RP_M_IS_FOCUSED, NULL))
    {
      rp_key_recorder_stop ();
      return false;
    }

  mark.song_time = rp_level_get_song_time ();
  if (!rp_key_recorder_is_listening ())
    {
      mark.wall_time = rp_system_wall_time ();
      rp_spool_write (RP_MESSAGE_CLOCK, &mark, sizeof mark);
      rp_key_recorder_listen ((uint32_t[]){ settings.save_key, settings.discard_key });
    }

  rp_key_recorder_sample (mark.song_time);
  return false;
}

/* `tick` is NULL if the game gave none. */
static void
note_hit (void *player, bool is_auto, const int64_t *tick)
{
  RpHitObjects at = rp_level_get_hit_objects ();

  if (state != RUNNING || player != at.player)
    return;

  settle_pending_hit ();
  before_hit = rp_level_get_standing ();
  has_pending_hit = true;
  pending_hit = rp_level_describe_hit (&at, is_auto);
  if (tick != NULL)
    {
      pending_hit.tick = *tick;
      pending_hit.flags |= RP_GAME_HIT_HAS_TICK;
    }

  rp_tracer_begin_hit (&pending_hit, NAN);
}

bool
rp_recorder_on_hit (const RpCall *call)
{
  note_hit (call->self, *(const uint8_t *) call->arguments[0], NULL);
  return false;
}

bool
rp_recorder_on_ticked_hit (const RpCall *call)
{
  int64_t tick;
  bool has_tick = rp_member_read_nullable (RP_M_HIT, call->arguments[0], &tick);

  note_hit (call->self, *(const uint8_t *) call->arguments[1], has_tick ? &tick : NULL);
  return false;
}

/* This comes from inside the last Hit, which the next tick settles. */
bool
rp_recorder_on_portal (const RpCall *call)
{
  int32_t end_of_level;

  if (rp_enum_find_in (RP_IN_GAME, "Portal", "EndOfLevel", &end_of_level)
      && *(const int32_t *) call->arguments[1] == end_of_level)
    finish (RP_RECORDING_CLEARED);

  return false;
}

bool
rp_recorder_on_stop (const RpCall *call)
{
  settle_pending_hit ();
  finish (RP_RECORDING_STOPPED);
  return false;
}

static bool
hotkey_went_down (unsigned index, unsigned code)
{
  bool was_down = hotkeys_down[index];

  hotkeys_down[index] = rp_key_is_down (code);
  return hotkeys_down[index] && !was_down;
}

void
rp_recorder_tick (void)
{
  if (state == IDLE)
    return;

  /* The scene has gone without a word, and its totals with it. */
  if (rp_level_get_controller () != rp_held (controller))
    {
      rp_key_recorder_stop ();
      close_recording (true);
      return;
    }

  if (state == WAITING)
    return;

  settle_pending_hit ();
  if (++ticks_since_play > 2 && rp_key_recorder_is_listening ())
    rp_key_recorder_stop ();

  if (hotkey_went_down (0, settings.save_key))
    {
      finish (RP_RECORDING_SAVED_BY_KEY);
      rp_spool_write (RP_MESSAGE_END, &(uint32_t){ RP_RECORDING_SAVED_BY_KEY }, sizeof (uint32_t));
      close_recording (true);
    }
  else if (hotkey_went_down (1, settings.discard_key) || rp_spectre_is_playing ())
    close_recording (false);
  else if (state == FINISHED && rp_system_now () > finish_time + GRACE_SECONDS)
    close_recording (true);
}

static void
apply_switch (void)
{
  bool on = (is_suspended ? follows_playback : settings.record & RP_RECORD_RUNS)
            && rp_patcher_supports (RP_FEATURE_RECORD);

  if (!on)
    {
      settle_pending_hit ();
      close_recording (true);
    }

  rp_patcher_switch (RP_FEATURE_RECORD | RP_FEATURE_RECORD_ASYNC, on);
}

void
rp_recorder_configure (const RpHookSettings *new_settings)
{
  settings = *new_settings;
  apply_switch ();
}

void
rp_recorder_suspend (bool suspended, bool records_trial)
{
  is_suspended = suspended;
  follows_playback = records_trial;
  apply_switch ();
}
