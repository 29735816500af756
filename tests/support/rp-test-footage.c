#include "rp-test-footage.h"

#include <complex.h>

#define RATE 48000
#define WINDOW 4800 /* a tenth of a second */
#define TONE_HERTZ 440
#define COLOUR_TOLERANCE 40

static GSubprocess *
decode (const char *name, const char *options)
{
  g_autofree char *command = g_strdup_printf ("exec ffmpeg -v error -i \"$0\" %s -", options);

  return g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "sh", "-c", command,
                           rp_test_home (name), NULL);
}

static gboolean
read_block (GSubprocess *decoder, gpointer block, gsize size)
{
  gsize count;

  g_assert_true (g_input_stream_read_all (g_subprocess_get_stdout_pipe (decoder), block, size,
                                          &count, NULL, NULL));
  if (count < size)
    g_assert_true (g_subprocess_wait_check (decoder, NULL, NULL));
  return count == size;
}

GArray *
rp_test_read_pictures (const char *name)
{
  g_autoptr (GSubprocess) decoder = decode (
    name,
    "-vsync passthrough -vf format=rgb24,scale=24:24:flags=neighbor+full_chroma_inp -f rawvideo");
  GArray *pictures = g_array_new (FALSE, FALSE, sizeof (Picture));
  guint8 cells[PICTURE_CELLS][PICTURE_CELLS][3];

  while (read_block (decoder, cells, sizeof cells))
    {
      gint32 values[PICTURE_ROWS] = { 0 };

      /* The top bit is the sign. */
      for (guint row = 0; row < PICTURE_ROWS; row++)
        for (guint bit = 0; bit < PICTURE_BITS; bit++)
          values[row] +=
            (cells[row][bit][1] > 128) * (bit + 1 < PICTURE_BITS ? 1 : -1) * (1 << bit);

      for (guint channel = 0; channel < 3; channel++)
        rp_assert_near (cells[1][PICTURE_BITS][channel], MARK_COLOUR >> (16 - 8 * channel) & 0xff,
                        COLOUR_TOLERANCE);
      g_array_append_vals (pictures, values, 1);
    }

  g_assert_cmpuint (pictures->len, >, 0);
  return pictures;
}

gboolean
rp_test_pictures_are_consecutive (GArray *pictures, double song_ms_per_frame)
{
  const Picture *first = &g_array_index (pictures, Picture, 0);

  for (guint i = 0; i < pictures->len; i++)
    if (first[i].number != first->number + (int) i
        || fabs (first[i].song_ms - first->song_ms - i * song_ms_per_frame) > 1.1)
      return FALSE;

  return TRUE;
}

RpTestTone
rp_test_read_tone (const char *name)
{
  g_autoptr (GSubprocess) decoder = decode (name, "-f f32le");
  static complex double turns[WINDOW];
  static float samples[WINDOW][2];
  RpTestTone tone = { .first_blip = NAN, .last_blip = -1 };
  complex double reference = 0, pending = 0;
  guint n_windows;

  for (guint i = 0; i < WINDOW; i++)
    turns[i] = cexp (2 * G_PI * I * TONE_HERTZ * i / RATE);

  /* A window is judged once there is another, as the first and the last hold the codec's fades. */
  for (n_windows = 0; read_block (decoder, samples, sizeof samples); n_windows++)
    {
      reference = n_windows == 2 ? pending : reference;
      /* One sample out is 5.8% of the tone. */
      tone.n_breaks += n_windows >= 2
                       && !(cabs (pending - reference) < 0.04 * cabs (reference)
                            && cabs (reference) > WINDOW / 20.0);
      pending = 0;

      for (guint i = 0; i < WINDOW; i++)
        {
          double time = (n_windows + (double) i / WINDOW) / 10;

          pending += samples[i][0] * turns[i];
          if (samples[i][1] > 0.12 && time > fmax (tone.last_blip + 0.1, 0.5))
            tone.last_blip = time;
          if (isnan (tone.first_blip) && tone.last_blip > 0)
            tone.first_blip = time;
        }
    }

  tone.length = n_windows / 10.0;
  return tone;
}

double
rp_test_get_blip_delay (GArray *pictures, double fps, double blip)
{
  guint frame = (guint) (blip * fps);
  const Picture *first = &g_array_index (pictures, Picture, 0);
  double ms_per_frame =
    (double) (first[pictures->len - 1].song_ms - first->song_ms) / (pictures->len - 1);

  g_assert_cmpuint (frame, <, pictures->len);
  return blip * fps - frame + remainder (first[frame].song_ms, 1000) / ms_per_frame;
}
