#include "render/sound/rp-sound-match.h"
#include "rp-test.h"

#define SECONDS 40
#define FRAME (1.0 / 60)

static GArray *
create_noise (GRand *random, int level)
{
  GArray *heard = g_array_new (FALSE, FALSE, sizeof (gint16));

  for (guint i = 0; i < SECONDS * RP_MATCH_RATE; i++)
    g_array_append_vals (heard, &(gint16){ (gint16) g_rand_int_range (random, -level, level + 1) },
                         1);
  return heard;
}

/* A struck tone at each time, each of another pitch. */
static void
add_strikes (GArray *heard, GRand *random, const GArray *times, double offset)
{
  for (guint i = 0; i < times->len; i++)
    {
      gssize first = (gssize) round ((g_array_index (times, double, i) + offset) * RP_MATCH_RATE);
      double pitch = g_rand_double_range (random, 0.1, 1.2);

      for (gssize j = MAX (-first, 0); j < 600 && first + j < (gssize) heard->len; j++)
        g_array_index (heard, gint16, first + j) +=
          (gint16) (6000 * sin (pitch * (double) j) * exp ((double) -j / 120));
    }
}

/* On a grid of eighths of a second, as a chart's are. `most` is the longest gap. */
static GArray *
create_rhythm (GRand *random, int least, int most, double seconds)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));

  for (int beat = 0; beat < seconds * 8; beat += g_rand_int_range (random, least, most + 1))
    g_array_append_vals (times, &(double){ beat / 8.0 }, 1);
  return times;
}

static RpSoundMatch
match_rhythm (const GArray *heard, const GArray *times)
{
  return rp_sound_match_rhythm (heard, (const double *) times->data, times->len, NULL);
}

/* The song is the first `seconds` of `sound`. */
static RpSoundMatch
match_song (const GArray *heard, const GArray *sound, double seconds)
{
  g_autoptr (GBytes) samples = g_bytes_new (sound->data, sound->len * sizeof (gint16));
  RpSoundtrack *soundtrack = g_atomic_rc_box_new0 (RpSoundtrack);
  RpSoundMatch match;

  soundtrack->rate = 1;
  soundtrack->song = (RpRecordedSound){ rp_pcm_new (samples, RP_MATCH_RATE, NULL), 0, 1, 1 };
  match = rp_sound_match_song (heard, soundtrack, 0, seconds, NULL);
  rp_soundtrack_unref (soundtrack);
  return match;
}

static GArray *
create_song (GRand *random, const GArray *times)
{
  GArray *song = create_noise (random, 0);

  add_strikes (song, random, times, 0);
  return song;
}

static void
add_song (GArray *heard, const GArray *song, double offset, double seconds)
{
  gssize first = (gssize) round (offset * RP_MATCH_RATE);

  for (gssize i = MAX (-first, 0);
       (double) i < seconds * RP_MATCH_RATE && first + i < (gssize) heard->len; i++)
    g_array_index (heard, gint16, first + i) += g_array_index (song, gint16, i) / 2;
}

/* The recording may also start after the run does. */
static void
test_planted (void)
{
  static const double offsets[] = { 0, 7.3217, 17.001, -3.5 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      g_autoptr (GArray) times = create_rhythm (random, 1, 4, 20);
      g_autoptr (GArray) song = create_song (random, times);
      g_autoptr (GArray) with_hits = create_noise (random, 4000);
      g_autoptr (GArray) with_song = create_noise (random, 4000);
      RpSoundMatch matches[2];

      add_strikes (with_hits, random, times, offsets[i]);
      add_song (with_song, song, offsets[i], 20);
      matches[0] = match_rhythm (with_hits, times);
      matches[1] = match_song (with_song, song, 20);
      for (guint j = 0; j < 2; j++)
        {
          g_test_message ("%.4f for %.4f", matches[j].time, offsets[i]);
          rp_assert_near (matches[j].time, offsets[i], FRAME / 2);
          g_assert_true (matches[j].is_sure);
        }
    }
}

/* Silence, noise, and other music of the same tempo. Short runs are the easiest to mistake. */
static void
test_unrelated (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < (g_test_thorough () ? 120 : 9); i++)
    {
      double seconds = 4.2 + 2 * (i % 7);
      g_autoptr (GArray) times = create_rhythm (random, 1, 4, seconds);
      g_autoptr (GArray) others = create_rhythm (random, 1, 2 + (int) (i % 11), SECONDS);
      g_autoptr (GArray) song = create_song (random, times);
      g_autoptr (GArray) heard = create_noise (random, i % 2 == 0 ? 0 : 1000);

      if (i >= 2)
        add_strikes (heard, random, others, 0.123);
      g_assert_false (match_rhythm (heard, times).is_sure);
      g_assert_false (match_song (heard, song, seconds).is_sure);
    }
}

/* One beat on, they fit as well. */
static void
test_evenly_spaced (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GArray) times = create_rhythm (random, 4, 4, 20);
  g_autoptr (GArray) heard = create_noise (random, 100);
  g_autoptr (GArray) song = create_song (random, times);
  g_autoptr (GArray) with_song = create_noise (random, 100);
  RpSoundMatch matches[2];

  for (guint i = RP_MATCH_RATE / 2; i < song->len; i++)
    g_array_index (song, gint16, i) = g_array_index (song, gint16, i - RP_MATCH_RATE / 2);
  add_strikes (heard, random, times, 5.1);
  add_song (with_song, song, 5.1, 20);
  matches[0] = match_rhythm (heard, times);
  matches[1] = match_song (with_song, song, 20);

  for (guint i = 0; i < 2; i++)
    {
      g_assert_false (matches[i].is_sure);
      rp_assert_near (remainder (matches[i].time - 5.1, 0.5), 0, FRAME);
      rp_assert_near (remainder (matches[i].rival - 5.1, 0.5), 0, FRAME);
    }
}

/* A recording often has other attempts too. Only one that got much less far can be ruled out. */
static void
test_other_attempts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GArray) times = create_rhythm (random, 1, 4, 18);
  g_autoptr (GArray) song = create_song (random, times);
  g_autoptr (GArray) heard = create_noise (random, 500);
  RpSoundMatch match;

  add_song (heard, song, 1, 7);
  add_song (heard, song, 21, 18);
  match = match_song (heard, song, 18);
  g_assert_true (match.is_sure);
  rp_assert_near (match.time, 21, FRAME);

  match = match_song (heard, song, 7);
  g_assert_false (match.is_sure);
  rp_assert_near (fmin (match.time, match.rival), 1, FRAME);
  rp_assert_near (fmax (match.time, match.rival), 21, FRAME);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/sound-match/planted", test_planted);
  g_test_add_func ("/sound-match/unrelated", test_unrelated);
  g_test_add_func ("/sound-match/evenly-spaced", test_evenly_spaced);
  g_test_add_func ("/sound-match/other-attempts", test_other_attempts);
  return g_test_run ();
}
