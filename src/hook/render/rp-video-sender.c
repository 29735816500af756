#include "hook/render/rp-video-sender.h"

#include <math.h>

#include "hook/level/rp-level.h"
#include "hook/link/rp-stream.h"
#include "hook/mono/rp-frame-end.h"
#include "hook/render/rp-clock.h"
#include "hook/render/rp-mixdown.h"
#include "hook/render/rp-pictures.h"

static void (*on_failure) (RpEndCause cause); /* NULL without a capture */
static RpSongState song;
static bool has_sound;
static uint32_t n_frames;

/* RP_END_CAUSE_FINISHED if all went well. */
static RpEndCause
shoot (void)
{
  RpVideoFrame frame = { .number = n_frames++ };
  RP_AUTO_BUFFER samples = { 0 };
  RpPart pixels;

  if (rp_member_get (RP_M_PAUSED, rp_level_get_controller ()) && song == RP_SONG_PLAYING)
    return RP_END_CAUSE_PAUSED;
  if (rp_pictures_were_resized ())
    return RP_END_CAUSE_RESIZED;
  if (has_sound && !rp_mixdown_take (&frame, &samples))
    return RP_END_CAUSE_NO_SOUND;

  pixels.data = rp_pictures_take (&pixels.size);
  if (pixels.data == NULL)
    return RP_END_CAUSE_NO_PICTURE;

  rp_clock_pin_song (song == RP_SONG_PLAYING);
  frame.song_time = song != RP_SONG_AWAITED ? rp_level_get_song_time () : NAN;
  rp_clock_step ();

  return rp_stream_send (
           RP_MESSAGE_VIDEO_FRAME,
           (RpPart[]){ { &frame, sizeof frame }, { samples.data, samples.size }, pixels }, 3)
           ? RP_END_CAUSE_FINISHED
           : RP_END_CAUSE_NOT_RECEIVED;
}

static void
on_frame_end (void)
{
  RpEndCause cause = shoot ();

  if (cause != RP_END_CAUSE_FINISHED)
    on_failure (cause);
}

void
rp_video_sender_start (const RpCaptureRequest *request, void (*fail) (RpEndCause cause))
{
  RpCaptureFormat format = { .calibration = rp_member_get (RP_M_CALIBRATION, NULL) };
  bool hears, sees;

  on_failure = fail;
  song = RP_SONG_AWAITED;
  has_sound = request->has_sound;
  n_frames = 0;

  rp_stream_open (&request->receiver);
  sees = rp_pictures_start (request, &format);
  rp_clock_pin (request);
  hears = !has_sound || rp_mixdown_start (request, &format);
  rp_patcher_switch (RP_FEATURE_RENDER, true);
  rp_frame_end_call (on_frame_end);

  if (sees && hears)
    rp_stream_send (RP_MESSAGE_FORMAT, &(RpPart){ &format, sizeof format }, 1);
  else
    fail (sees ? RP_END_CAUSE_NO_SOUND : RP_END_CAUSE_NO_PICTURE);
}

void
rp_video_sender_set_song (RpSongState state)
{
  song = state;
}

void
rp_video_sender_stop (const RpPlaybackResult *result)
{
  if (on_failure == NULL)
    return;

  on_failure = NULL;
  rp_frame_end_call (NULL);
  rp_patcher_switch (RP_FEATURE_RENDER, false);
  rp_pictures_stop ();
  if (has_sound)
    rp_mixdown_stop ();
  rp_clock_release ();

  rp_stream_send (RP_MESSAGE_ENDED, &(RpPart){ result, sizeof *result }, 1);
  rp_stream_close ();
}
