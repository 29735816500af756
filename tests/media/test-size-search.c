#include "rp-test.h"

#include "media/rp-size-search-private.h"

/* The search against made-up encoders, which answer far more or less than it expects. */

typedef struct
{
  double quantizers_per_halving;
  double area_power;
  gboolean takes_whole_quantizers;
  double sound_yield; /* how much of its bit rate the sound uses */
  double bytes;       /* of the first attempt's pictures */
  double rate_power;
} Encoder;

#define SECONDS 20

static RpEncodedSize
encode (const Encoder *encoder, const RpVideoSpec *spec, const RpAttempt *attempt)
{
  double quantizer = attempt->compression.quantizer;
  double area = (double) attempt->width * attempt->height / spec->width / spec->height;
  double halvings =
    ((encoder->takes_whole_quantizers ? round (quantizer) : quantizer) - RP_FINEST_QUANTIZER)
    / encoder->quantizers_per_halving;
  RpEncodedSize size = {
    .pictures = (guint64) (encoder->bytes * pow (area, encoder->area_power) / exp2 (halvings)
                           / pow (attempt->frame_step, encoder->rate_power)),
  };

  if (rp_video_spec_has_sound (spec))
    size.sound =
      (guint64) (encoder->sound_yield * attempt->compression.sound_bit_rate * SECONDS / 8);
  size.total = size.pictures + size.sound + 15 * spec->n_pictures / attempt->frame_step;
  return size;
}

/* Returns the number of attempts. */
static guint
assert_lands (const Encoder *encoder, RpVideoFormat format, double limit)
{
  const RpVideoSpec spec = { format,
                             RP_QUALITY_FAST,
                             1920,
                             1080,
                             30,
                             1,
                             .max_size = (guint64) limit,
                             .n_pictures = (guint64) 30 * SECONDS };
  RpSizeSearch search;
  RpEncodedSize size;

  rp_size_search_init (&search, &spec);
  do
    {
      size = encode (encoder, &spec, &search.attempt);
      g_assert_cmpuint (search.n_attempts, <, 20);
      g_assert_cmpint (search.attempt.width, <=, spec.width);
      g_assert_cmpint (search.attempt.frame_step, <=, format == RP_VIDEO_GIF ? 3 : 1);
    }
  while (rp_size_search_advance (&search, &size));

  g_assert_cmpuint (search.best_size, <=, spec.max_size);
  if (search.best_size == 0)
    {
      g_assert_cmpint (search.attempt.height, ==, format == RP_VIDEO_GIF ? 64 : 144);
      g_assert_true (format == RP_VIDEO_GIF ? search.attempt.frame_step == 3
                                            : search.attempt.compression.quantizer == 48);
    }
  else if (search.n_attempts > 1 && (double) search.best_size < 0.8 * limit)
    g_test_fail_printf ("%.0f of %.0f bytes in format %d, with %g, %g, %d, %g and %g",
                        (double) search.best_size, limit, format, encoder->quantizers_per_halving,
                        encoder->area_power, encoder->takes_whole_quantizers, encoder->sound_yield,
                        encoder->bytes);

  return search.n_attempts;
}

static void
test_any_encoder (void)
{
  const guint n_cases = 20000;
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint n_attempts = 0;

  for (guint i = 0; i < n_cases; i++)
    {
      Encoder encoder = { .takes_whole_quantizers = i % 2 == 1, .sound_yield = i % 3 / 2.0 };

      encoder.quantizers_per_halving = g_rand_double_range (dice, 2.5, 14);
      encoder.area_power = g_rand_double_range (dice, 0.4, 1.1);
      encoder.bytes = pow (10, g_rand_double_range (dice, 4.5, 9));
      encoder.rate_power = g_rand_double_range (dice, 0.3, 1.5);
      n_attempts += assert_lands (&encoder, i % 5 == 0 ? RP_VIDEO_GIF : RP_VIDEO_MP4,
                                  pow (10, g_rand_double_range (dice, 5, 7.5)));
    }

  g_test_message ("%.2f attempts on average", (double) n_attempts / n_cases);
  g_assert_cmpuint (n_attempts, <, (guint64) 4 * n_cases);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/size-search/any-encoder", test_any_encoder);

  return g_test_run ();
}
