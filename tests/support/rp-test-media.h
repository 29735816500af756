#pragma once

#include "render/scene/rp-scene.h"
#include "rp-test-cli.h"

/* Writes chart/level.adofai, at 120 BPM with floor 1 a second into the song, and run.psprp, which
 * hits every floor dead on. In the JSON, ' stands for ". `angles` may be a count of straight floors
 * after an "x". */
void rp_test_write_level (const char *angles, const char *settings, const char *actions);
RpScene *rp_test_load_scene (RpSceneParts hidden);

/* chart/song.wav: 44.1 kHz, with a click at every half second from `first` to `last`. */
void rp_test_write_clicks (double first, double last);

/* Leaves GStreamer no sound device but, if `pace` is not 0, a mock that plays that fast. */
void rp_test_set_speakers (double pace);
/* The loudest sample that the mock has been given. */
float rp_test_get_loudest (void);

/* The number that starts what a program printed. Frees the text. */
double rp_test_take_number (char *text);

/* Skips the test where GStreamer lacks x264. */
gboolean rp_test_can_render (void);

/* Owns the name of the desktop portal on the bus at `address`, and takes requests to stay awake.
 */
typedef struct
{
  GDBusConnection *bus;
  const char *requester;
} RpTestPortal;

void rp_test_portal_open (RpTestPortal *self, const char *address);
/* Whether one has come, and its sender is still there. */
gboolean rp_test_portal_is_inhibited (RpTestPortal *self);
void rp_test_portal_clear (RpTestPortal *self);
