#pragma once

#include "picture.h"
#include "rp-test-cli.h"

/* Reads back what the stand-in game drew and played, from a video in the test's home. */

/* Of Picture, one for each frame. Every frame must have its coloured mark in the top right corner.
 */
GArray *rp_test_read_pictures (const char *name);
/* Whether each frame is the one after the last, by its number and by its song time. */
gboolean rp_test_pictures_are_consecutive (GArray *pictures, double song_ms_per_frame);

typedef struct
{
  guint n_breaks;    /* tenths of a second in which the tone is off in phase or in strength */
  double first_blip; /* in seconds of the video; not counting its first half second */
  double last_blip;
  double length;
} RpTestTone;

RpTestTone rp_test_read_tone (const char *name);
/* How much later than the picture of the nearest whole second of the song a blip comes, in frames.
 */
double rp_test_get_blip_delay (GArray *pictures, double fps, double blip);
