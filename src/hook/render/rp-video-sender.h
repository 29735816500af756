#pragma once

#include "hook/mono/rp-patcher.h"

/* Sends every frame of a playback to the app, with its sound, until it is stopped. */

typedef enum
{
  RP_SONG_AWAITED, /* its time is still that of the last level */
  RP_SONG_PLAYING,
  RP_SONG_OVER, /* the game may do with it as it likes */
} RpSongState;

/* Before the level is told to go. `fail` may come at once, and must stop the capture. */
void rp_video_sender_start (const RpCaptureRequest *request, void (*fail) (RpEndCause cause));
void rp_video_sender_set_song (RpSongState state);
/* Puts the game's clocks and settings back. Does nothing without a capture. */
void rp_video_sender_stop (const RpPlaybackResult *result);
