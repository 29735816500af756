#include "hook/render/rp-mixdown.h"

#include <math.h>
#include <string.h>

#include "hook/mono/rp-access.h"
#include "hook/render/rp-clock.h"

#define MAX_RESTARTS 3

static uint32_t sample_rate, n_channels;
static int64_t position;
static unsigned frames_per_second, n_empty_frames, n_restarts;
static bool was_paused;

static uint32_t
count_channels (void)
{
  static const char *const modes[] = {
    [1] = "Mono", [4] = "Quad", [5] = "Surround", [6] = "Mode5point1", [8] = "Mode7point1"
  };
  char mode[32];

  rp_member_get_enum_name (RP_M_SPEAKERS, NULL, mode, sizeof mode);
  for (uint32_t i = 0; i < RP_COUNT (modes); i++)
    if (modes[i] != NULL && strcmp (mode, modes[i]) == 0)
      return i;

  return 2;
}

/* The mixer may have run on or stood still meanwhile; its own clock tells. */
static void
start_capture (void)
{
  rp_member_call (RP_M_SOUND_START, NULL, NULL);
  position = (int64_t) rint (rp_clock_get_mixer_seconds () * sample_rate);
  n_empty_frames = 0;
}

bool
rp_mixdown_start (const RpCaptureRequest *request, RpCaptureFormat *format)
{
  format->sample_rate = sample_rate = (uint32_t) rp_member_get (RP_M_SAMPLE_RATE, NULL);
  format->n_channels = n_channels = count_channels ();
  frames_per_second = (request->fps_n + request->fps_d - 1) / request->fps_d;
  was_paused = rp_member_get (RP_M_SOUND_PAUSED, NULL) != 0;
  n_restarts = 0;
  start_capture ();

  return sample_rate > 0;
}

void
rp_mixdown_stop (void)
{
  rp_member_call (RP_M_SOUND_STOP, NULL, NULL);
  rp_member_set (RP_M_SOUND_PAUSED, NULL, was_paused);
}

/* Asking for more than the frame's count crashes the engine, and not asking when it is zero stalls
 * the mixer. */
bool
rp_mixdown_take (RpVideoFrame *frame, RpBuffer *samples)
{
  int32_t count, n_floats;

  rp_member_set (RP_M_SOUND_PAUSED, NULL, false);
  count = (int32_t) rp_member_call_for_number (RP_M_SOUND_COUNT, NULL, NULL);
  if (count < 0 || (uint32_t) count > 2 * sample_rate)
    return false;

  n_floats = count * (int32_t) n_channels;
  rp_buffer_append (samples, NULL, (n_floats + 1) * sizeof (float));
  if (samples->failed
      || !rp_member_call_for_number (RP_M_SOUND_MIX, NULL, (void *[]){ samples->data, &n_floats }))
    count = 0;

  samples->size = (size_t) count * n_channels * sizeof (float);
  frame->first_sample = position;
  frame->n_samples = count;
  position += count;

  n_empty_frames = count == 0 ? n_empty_frames + 1 : 0;
  if (n_empty_frames <= frames_per_second)
    return true;
  if (n_restarts++ == MAX_RESTARTS)
    return false;

  rp_member_call (RP_M_SOUND_STOP, NULL, NULL);
  start_capture ();
  return true;
}
