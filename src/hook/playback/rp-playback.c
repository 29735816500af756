#include "hook/playback/rp-playback.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "hook/level/rp-level.h"
#include "hook/level/rp-spectre.h"
#include "hook/level/rp-tracer.h"
#include "hook/link/rp-link.h"
#include "hook/playback/rp-guard.h"
#include "hook/playback/rp-injector.h"
#include "hook/playback/rp-key-playback.h"
#include "hook/playback/rp-level-loader.h"
#include "hook/playback/rp-practice.h"
#include "hook/playback/rp-stripper.h"
#include "hook/record/rp-recorder.h"
#include "hook/render/rp-video-sender.h"

#define SETTLING_FRAMES 12
#define LOADING_SECONDS 120
/* Of the game's time: longer than a wipe, and than the delay of a save. */
#define WAITING_SECONDS 0.6
/* A frame counts for no more, so that several follow whatever one long frame has set off. */
#define LONGEST_FRAME_SECONDS 0.05
#define MAX_REQUESTS 25
#define PROGRESS_SECONDS 0.02
#define RATE_TOLERANCE 0.002

typedef enum
{
  IDLE,
  SAVING, /* the game may have a save of the player's waiting */
  LOADING,
  CHECKING, /* the app has the level, and answers with a plan or a stop */
  STARTING,
  PLAYING,
  SHOWING_RESULT,
  PRACTISING, /* in place of the four above */
  LEAVING,
} State;

static State state;
static RpOpenRequest request;
static RpOpenRequest waiting_request; /* for the last playback's level to go */
static bool has_waiting_request;
static RpBuffer plan;
static RpHeld controller; /* of the scene that was there, until the playback's own arrives */
static bool has_arrived;
static bool has_ended; /* the app has been told; a level that is still loading is then just left */
static bool has_rewound;
static unsigned settled_frames, n_requests;
static double seconds_left; /* until the next request for a scene */
static double deadline, next_progress;

static void
set_guard (bool up)
{
  if (up)
    rp_guard_raise (request.is_practice);
  else
    rp_guard_lower ();

  rp_patcher_switch (RP_FEATURE_OFFICIAL, up);
  rp_patcher_switch (
    request.is_practice ? RP_FEATURE_PRACTICE : RP_FEATURE_PLAYBACK | RP_FEATURE_EDITOR, up);
  rp_stripper_switch (up ? &request.strip : NULL);
  rp_spectre_block (up);
  rp_recorder_suspend (up && !request.is_practice, request.is_recorded);
}

static RpPlaybackResult
make_result (RpEndCause cause, RpMemberId member)
{
  RpPlaybackResult result = { .cause = cause };

  if (state == PLAYING)
    {
      result.totals = rp_level_get_totals ();
      rp_injector_report (&result);
    }

  if (member < RP_N_MEMBERS)
    snprintf (result.member, sizeof result.member, "%s.%s", rp_members[member].type,
              rp_members[member].name);

  return result;
}

/* A capture goes on after the last hit, until the app has enough. */
static void
end (RpEndCause cause, RpMemberId member)
{
  RpPlaybackResult result = make_result (cause, member);

  /* In practice, the trace is the recorder's. */
  if (!request.is_practice)
    rp_tracer_stop (cause == RP_END_CAUSE_FINISHED);
  if (!has_ended)
    rp_link_send (RP_MESSAGE_ENDED, &result, sizeof result);
  if (cause != RP_END_CAUSE_FINISHED)
    rp_video_sender_stop (&result);

  has_ended = true;
  rp_key_playback_stop ();
  rp_video_sender_set_song (RP_SONG_OVER);
}

/* The menu is asked for on the next tick, outside whatever the game is in the middle of. */
static void
leave (RpEndCause cause, RpMemberId member)
{
  end (cause, member);
  state = LEAVING;
  seconds_left = 0;
  rp_guard_admit_settings (false);
}

static void
on_capture_failed (RpEndCause cause)
{
  leave (cause, rp_access_take_thrower ());
}

static bool
is_sound (RpOpenRequest *asked)
{
  asked->judge_mode[sizeof asked->judge_mode - 1] = '\0';
  asked->margin_limit[sizeof asked->margin_limit - 1] = '\0';
  asked->level[sizeof asked->level - 1] = '\0';
  asked->source_path[sizeof asked->source_path - 1] = '\0';

  return asked->kind <= RP_LEVEL_KIND_EDITOR && asked->speed > 0 && asked->start_floor >= 0
         && (!asked->is_practice
             || (asked->kind != RP_LEVEL_KIND_EDITOR && asked->end_floor > asked->start_floor))
         && asked->capture.source <= RP_CAPTURE_CAMERA
         && (asked->capture.source == RP_CAPTURE_NOTHING
             || (asked->capture.fps_n > 0 && asked->capture.fps_d > 0))
         && asked->level[0] != '.' && strpbrk (asked->level, "/\\") == NULL;
}

/* RP_END_CAUSE_FINISHED if there is no objection. */
static RpEndCause
find_objection (RpOpenRequest *asked)
{
  static const unsigned capture_needs[] = { [RP_CAPTURE_SCREEN] =
                                              RP_FEATURE_RENDER | RP_FEATURE_SCREEN,
                                            [RP_CAPTURE_CAMERA] =
                                              RP_FEATURE_RENDER | RP_FEATURE_CAMERA };
  static const unsigned needs[] = {
    [RP_LEVEL_KIND_OFFICIAL] = RP_FEATURE_OFFICIAL, [RP_LEVEL_KIND_EDITOR] = RP_FEATURE_EDITOR
  };
  void *editor = rp_member_get_object (RP_M_EDITOR, NULL);

  if (!is_sound (asked))
    return RP_END_CAUSE_NOT_LOADED;
  if (!rp_patcher_supports (RP_FEATURE_PLAYBACK | RP_FEATURE_GUARD | needs[asked->kind]
                            | capture_needs[asked->capture.source]
                            | (asked->is_practice ? RP_FEATURE_PRACTICE : 0)
                            | (asked->strip.switches != 0 ? RP_FEATURE_STRIP : 0)))
    return RP_END_CAUSE_UNSUPPORTED;
  /* Loading a level closes the editor without asking. */
  if (editor != NULL
      && (!rp_member_has (RP_M_EDITOR_UNSAVED) || rp_member_get (RP_M_EDITOR_UNSAVED, editor)))
    return RP_END_CAUSE_UNSAVED_EDITOR;
  if (rp_member_get (RP_M_CO_OP, rp_level_get_controller ()))
    return RP_END_CAUSE_CO_OP;

  return RP_END_CAUSE_FINISHED;
}

void
rp_playback_open (const RpOpenRequest *payload)
{
  RpOpenRequest asked = *payload;
  RpEndCause objection;

  if (state != IDLE)
    {
      rp_playback_stop ();
      waiting_request = asked;
      has_waiting_request = true;
      return;
    }

  has_waiting_request = false;
  rp_link_send (RP_MESSAGE_OPENING, &asked.serial, sizeof asked.serial);
  rp_spectre_look ();
  objection = find_objection (&asked);
  if (objection != RP_END_CAUSE_FINISHED)
    {
      rp_link_send (RP_MESSAGE_ENDED, &(RpPlaybackResult){ .cause = objection },
                    sizeof (RpPlaybackResult));
      rp_link_send (RP_MESSAGE_UNLOADED, NULL, 0);
      return;
    }

  request = asked;
  state = SAVING;
  has_arrived = has_ended = has_rewound = false;
  settled_frames = n_requests = 0;
  seconds_left = WAITING_SECONDS;
  deadline = rp_system_now () + LOADING_SECONDS;
  rp_access_take_thrower ();

  set_guard (true);
  rp_level_loader_save_settings ();
}

void
rp_playback_take_plan (const void *payload, size_t size)
{
  const RpPlanHeader *header = payload;
  const RpGameHit *hits;

  if (state != CHECKING)
    return;

  rp_buffer_clear (&plan);
  rp_buffer_append (&plan, payload, size);
  if (plan.failed || size < sizeof *header || header->n_hits == 0
      || size
           != sizeof *header + header->n_hits * sizeof (RpGameHit)
                + header->n_keys * sizeof (RpGameKey))
    {
      leave (RP_END_CAUSE_NOT_LOADED, RP_N_MEMBERS);
      return;
    }

  hits = (const RpGameHit *) (const void *) (plan.data + sizeof *header);
  rp_injector_start (hits, header->n_hits, header->ends_in_death);
  rp_key_playback_start ((const RpGameKey *) (const void *) (hits + header->n_hits),
                         header->n_keys);

  state = STARTING;
  rp_level_loader_apply (&request);
  if (request.capture.source != RP_CAPTURE_NOTHING)
    rp_video_sender_start (&request.capture, on_capture_failed);
  if (state == STARTING && request.kind == RP_LEVEL_KIND_EDITOR)
    rp_level_loader_play_in_editor (&request);
}

void
rp_playback_stop (void)
{
  has_waiting_request = false;

  if (state == SAVING || state == LOADING)
    end (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);
  else if (state != IDLE && state != LEAVING)
    leave (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);
}

bool
rp_playback_on_rewind (const RpCall *call)
{
  has_rewound = true;

  /* Playing on from here would be for real, with nothing saved. */
  if (state == PLAYING || state == SHOWING_RESULT)
    leave (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);
  else if (state == STARTING)
    rp_level_loader_apply (&request);

  return false;
}

bool
rp_playback_on_abort (const RpCall *call)
{
  if (state == PLAYING || state == SHOWING_RESULT || state == PRACTISING)
    leave (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);

  return false;
}

/* The level is gone, and the settings are the player's again. */
static void
finish (void)
{
  set_guard (false);
  rp_level_set_source_path (NULL);
  rp_hold (&controller, NULL);
  rp_buffer_clear (&plan);
  rp_link_send (RP_MESSAGE_UNLOADED, NULL, 0);
  state = IDLE;
}

/* This is a scene's first act, so another level starts as if there had been no practice. */
bool
rp_playback_on_practice_scene (const RpCall *call)
{
  if (state != PRACTISING)
    return false;

  if (rp_practice_goes_on ())
    rp_hold (&controller, call->self);
  else
    {
      end (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);
      rp_level_loader_hand_over ();
      finish ();
    }

  return false;
}

/* The pause menu can end practice mode and keep the scene. Playing on would save nothing. */
bool
rp_playback_on_practice_rewind (const RpCall *call)
{
  if (state == PRACTISING && !rp_practice_goes_on ())
    leave (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);

  return false;
}

bool
rp_playback_on_way_on (const RpCall *call)
{
  return state != PRACTISING && rp_patcher_own_calls == 0;
}

bool
rp_playback_on_song_setup (const RpCall *call)
{
  if (state == STARTING && request.kind == RP_LEVEL_KIND_EDITOR)
    rp_level_loader_set_editor_speed (&request);

  return false;
}

/* The start prompt is answered by us, and never by the player. */
bool
rp_playback_on_prompt (const RpCall *call)
{
  *(uint8_t *) call->result = state == STARTING;
  return true;
}

/* The tick may come after this in a frame, and the mod must not see a single hit. */
static void
end_spectre_recording (void)
{
  if (has_rewound)
    rp_spectre_end_recording ();
  has_rewound = false;
}

static bool
has_planned_rate (void)
{
  double rate = ((const RpPlanHeader *) (const void *) plan.data)->rate;

  return rate == 0 || fabs (rp_level_get_rate () / rate - 1) < RATE_TOLERANCE;
}

bool
rp_playback_on_play_frame (const RpCall *call)
{
  RpProgress progress = { rp_level_get_song_time () };
  RpInjectorResult result;

  /* There is no beat while the conductor is rewound. */
  if ((state != STARTING && state != PLAYING) || rp_member_get (RP_M_PAUSED, call->self)
      || !(rp_member_get (RP_M_BEAT, rp_member_get_object (RP_M_CONDUCTOR, NULL)) > 0))
    return false;

  end_spectre_recording ();
  if (state == STARTING && !has_planned_rate ())
    {
      leave (RP_END_CAUSE_WRONG_SPEED, RP_N_MEMBERS);
      return false;
    }

  if (state == STARTING && request.is_traced)
    rp_tracer_start (rp_link_send, "playback");

  state = PLAYING;
  rp_guard_admit_settings (true);

  rp_video_sender_set_song (RP_SONG_PLAYING);
  rp_key_playback_advance (progress.song_time);
  result = rp_injector_advance (progress.song_time);

  if (result != RP_INJECTOR_GOING || rp_system_now () >= next_progress)
    {
      next_progress = rp_system_now () + PROGRESS_SECONDS;
      rp_link_send (RP_MESSAGE_PROGRESS, &progress, sizeof progress);
    }

  if (result == RP_INJECTOR_DESYNC)
    leave (RP_END_CAUSE_DESYNC, RP_N_MEMBERS);
  else if (result == RP_INJECTOR_FINISHED && state == PLAYING)
    {
      end (RP_END_CAUSE_FINISHED, RP_N_MEMBERS);
      state = SHOWING_RESULT;
    }

  return false;
}

/* To be called once a frame. It is true at the end of each wait, and starts the next. */
static bool
has_waited (void)
{
  seconds_left -= fmin (rp_member_get (RP_M_FRAME_SECONDS, NULL), LONGEST_FRAME_SECONDS);
  if (seconds_left > 0)
    return false;

  seconds_left = WAITING_SECONDS;
  return true;
}

static void
request_level (void *present)
{
  state = LOADING;
  n_requests++;
  rp_guard_seal ();
  rp_hold (&controller, present);
  rp_level_loader_open (&request);
  if (request.is_practice)
    rp_practice_enter (&request);
}

static void
await_scene (void *present)
{
  if (present != NULL && present != rp_held (controller) && rp_level_loader_is_in_level ())
    {
      has_arrived = true;
      settled_frames = 0;
      rp_hold (&controller, present);
    }
  else if (has_arrived || n_requests > MAX_REQUESTS)
    leave (RP_END_CAUSE_NOT_LOADED, RP_N_MEMBERS);
  else if (has_waited ())
    request_level (present);
}

static void
begin_practice (void)
{
  rp_practice_begin (&request);
  rp_guard_admit_settings (true);
  rp_level_set_source_path (request.source_path[0] != '\0' ? request.source_path : NULL);
}

static void
await_level (void)
{
  /* In practice, the player can answer the prompt at once. */
  unsigned settling_frames = request.is_practice ? 0 : SETTLING_FRAMES;
  RP_AUTO_BUFFER level = { 0 };

  settled_frames = rp_level_loader_is_loaded (&request) ? settled_frames + 1 : 0;
  if (settled_frames <= settling_frames && rp_system_now () < deadline)
    return;

  if (has_ended || settled_frames <= settling_frames)
    {
      leave (RP_END_CAUSE_NOT_LOADED, RP_N_MEMBERS);
      return;
    }

  rp_level_describe (&level);
  rp_link_send (RP_MESSAGE_LEVEL, level.data, level.size);
  state = request.is_practice ? PRACTISING : CHECKING;
  if (state == PRACTISING)
    begin_practice ();
}

static void
await_menu (void *present)
{
  if (present != NULL && present != rp_held (controller) && rp_level_loader_is_in_menu ())
    {
      rp_level_loader_restore_settings (&request);
      finish ();
    }
  else if (has_waited ())
    rp_level_loader_open_menu ();
}

void
rp_playback_tick (void)
{
  RpMemberId thrower;
  void *present;

  if (state == IDLE && has_waiting_request)
    rp_playback_open (&waiting_request);
  if (state == IDLE || state == PRACTISING)
    return;

  end_spectre_recording ();
  thrower = rp_access_take_thrower ();
  present = rp_level_get_controller ();

  if (state == LEAVING)
    await_menu (present);
  else if (state == SAVING)
    {
      if (has_waited ())
        request_level (present);
    }
  else if (state != LOADING && present != rp_held (controller))
    leave (RP_END_CAUSE_STOPPED, RP_N_MEMBERS);
  else if (thrower != RP_N_MEMBERS && (state != LOADING || rp_members[thrower].shape != NULL))
    leave (RP_END_CAUSE_UNSUPPORTED, thrower);
  else if (state == LOADING && (!has_arrived || present != rp_held (controller)))
    await_scene (present);
  else if (state == LOADING)
    await_level ();
}
